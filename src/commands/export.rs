//! `export`: a package for a contest system.

use std::path::PathBuf;

use serde::Serialize;

use super::options::{DataSource, refuse_program};
use crate::export::{Contents, Format, Target};
use crate::plumbing::error::Result;
use crate::plumbing::notes::{Notes, WarningLog};
use crate::plumbing::wording::count;
use crate::run::Languages;

pub struct ExportOptions {
    pub format: &'static Format,
    pub output: PathBuf,
    pub data: DataSource,
    pub seed: Option<u64>,
    pub force: bool,
}

#[derive(Serialize)]
pub struct ExportResult {
    pub format: &'static str,
    pub path: String,
    /// Those that earn points.
    pub tests: usize,
    /// Files of the data that are in no subtask: the sample, and any that are left out.
    #[serde(skip)]
    pub unscored: usize,
    pub files: Vec<String>,
    pub warnings: Vec<String>,
    /// The systems that take it.
    #[serde(skip)]
    pub systems: &'static str,
}

pub fn export(options: &ExportOptions, notes: &dyn Notes) -> Result<ExportResult> {
    let notes = WarningLog::new(notes);
    let data = options.data.find(options.seed, &notes)?;
    refuse_program(&options.output, &Languages::load(None, None)?)?;
    let target = Target::claim(
        options.format,
        &options.output,
        options.force,
        data.inputs(),
    )?;
    let dataset = data.load(options.seed, &notes)?;
    let contents = Contents::new(&dataset, &notes)?;
    if dataset.messy_count() > 0 {
        let inputs = count(dataset.messy_count(), "messy input");
        notes.remark(format!("the package has the canonical form of {inputs}"));
    }
    let package = target.write(&contents)?;
    let tests = contents.test_count();
    Ok(ExportResult {
        format: options.format.name,
        path: options.output.to_string_lossy().into(),
        tests,
        unscored: dataset.tests.len() - tests,
        files: package.files.into_keys().collect(),
        warnings: notes.into_warnings(),
        systems: options.format.systems,
    })
}
