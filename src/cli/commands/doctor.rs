//! `doctor`: what this machine can judge, and how safely.

use std::path::PathBuf;

use rayon::prelude::*;
use serde::Serialize;

use crate::Exit;
use crate::report::Report;
use crate::report::console::{self, CAUTION, paint};
use crate::report::table::Table;
use tempter_judge::run::{Language, Runner};
use tempter_judge::{Enforced, RunOptions};
use tempter_plumbing::error::Result;
use tempter_problem::Edition;

/// Show the compilers found and the confinement in force
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tempter doctor\n  tempter doctor --json")]
pub struct Args {
    /// A TOML file that extends or overrides the language table
    #[arg(long, value_name = "FILE")]
    languages: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    console::show(&doctor(args.languages.clone())?, args.json)?;
    Ok(Exit::OK)
}

#[derive(Serialize)]
struct DoctorResult {
    sandbox: Enforced,
    languages: Vec<LanguageHere>,
}

#[derive(Serialize)]
struct LanguageHere {
    name: String,
    #[serde(skip)]
    title: String,
    extensions: Vec<String>,
    time_factor: f64,
    extra_memory_mib: u32,
    found: bool,
    version: Option<String>,
    /// What is missing.
    error: Option<String>,
    /// What does not work with this compiler. No verdict depends on any of it.
    lacks: Vec<&'static str>,
}

/// `languages` is the user's own table.
fn doctor(languages: Option<PathBuf>) -> Result<DoctorResult> {
    let options = RunOptions {
        languages,
        ..RunOptions::default()
    };
    let runner = Runner::new(options.settings(&Edition::default())?)?;
    let languages: Vec<_> = runner.settings.languages.iter().collect();
    Ok(DoctorResult {
        sandbox: runner.confinement.into(),
        languages: languages
            .into_par_iter()
            .map(|language| look_for(&runner, language))
            .collect(),
    })
}

fn look_for(runner: &Runner, language: &Language) -> LanguageHere {
    let (version, error) = match runner.version(language) {
        Ok(version) => (Some(version), None),
        Err(error) => (None, Some(error.to_string())),
    };
    let mut lacks = Vec::new();
    if version.is_some() && language.is_c() {
        if !runner.has_sanitizers(language) {
            lacks.push("sanitizers");
        }
        if language.is_cpp() && !runner.can_precompile(language) {
            lacks.push("precompiled header");
        }
    }
    LanguageHere {
        lacks,
        name: language.key.clone(),
        title: language.title.clone(),
        extensions: language.extensions.clone(),
        time_factor: language.time_factor,
        extra_memory_mib: language.extra_memory_mib,
        found: version.is_some(),
        version,
        error,
    }
}

impl Report for DoctorResult {
    fn text(&self) -> String {
        let mut table = Table::new(&["language", "extensions", ">time", ">memory", "version"]);
        for language in &self.languages {
            let version = match &language.error {
                Some(missing) => paint(CAUTION, missing),
                None => language.version.clone().unwrap_or_default(),
            };
            table.add([
                language.title.clone(),
                format!(".{}", language.extensions.join(" .")),
                format!("×{}", language.time_factor),
                format!("+{} MiB", language.extra_memory_mib),
                version,
            ]);
        }
        let mut text = table.text();
        for language in self.languages.iter().filter(|it| !it.lacks.is_empty()) {
            let lacks = language.lacks.join(" and no ");
            text += &format!(
                "\n{} has no {lacks} here. That changes no verdict.\n",
                language.title
            );
        }
        format!(
            "{text}\nConfinement, by self-test: {}\n",
            self.sandbox.summary
        )
    }
}
