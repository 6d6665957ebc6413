//! `export`: a package for a contest system.

use std::path::PathBuf;

use serde::Serialize;

use super::own_solutions::{self, PARTIAL, belongs_to};
use super::stale::warn_if_stale;
use tempter_judge::refuse_program;
use tempter_judge::run::Languages;
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::escape;
use tempter_plumbing::notes::{Notes, WarningLog};
use tempter_plumbing::wording::count;
use tempter_problem::dataset::Dataset;
use tempter_problem::dataset::{DataSource, FoundData};
use tempter_problem::export::{Contents, Format, Target};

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
    options.format.check_style(&data.edition().io)?;
    if let FoundData::Files(gathered) = &data {
        warn_if_stale(gathered, &notes);
    }
    refuse_program(&options.output, &Languages::load(None, None)?)?;
    let target = Target::claim(
        options.format,
        &options.output,
        options.force,
        data.inputs(),
    )?;
    let mut dataset = data.load(options.seed, &notes)?;
    if options.format.ships_solutions {
        keep_earned_solutions(&mut dataset, &notes)?;
    }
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

fn keep_earned_solutions(dataset: &mut Dataset, notes: &dyn Notes) -> Result<()> {
    let Dataset { edition, tests } = dataset;
    for solution in own_solutions::judge(edition, tests, notes)? {
        let is_own = |path: &String, _: &mut String| belongs_to(path, &solution.program);
        let earns_part = solution.score > Some(0) && solution.score < Some(edition.max_score());
        match &solution.complaint {
            Some(complaint) if solution.breaks_promise() => {
                return Err(Error::Invalid(format!(
                    "{complaint}\nFix it or move it, and run `tempter build --keep-data`"
                )));
            }
            Some(complaint) => {
                notes.warn(format!("{complaint}. It is left out"));
                edition.solutions.extract_if(.., is_own).for_each(drop);
            }
            // To a verifier, a program that earns any points is neither wrong nor too slow.
            None if earns_part && solution.folder != PARTIAL => {
                let name = escape::visible(&solution.program);
                notes.remark(format!(
                    "the solution {name} earns some points, so it is shipped as partially accepted"
                ));
                let files: Vec<_> = edition.solutions.extract_if(.., is_own).collect();
                for (path, text) in files {
                    let (_, name) = path.split_once('/').unwrap_or_default();
                    edition
                        .solutions
                        .entry(format!("{PARTIAL}/{name}"))
                        .or_insert(text);
                }
            }
            None => {}
        }
    }
    Ok(())
}
