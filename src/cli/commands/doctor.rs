//! `doctor`: what this machine can judge, and how safely.

use std::path::PathBuf;

use rayon::prelude::*;
use serde::Serialize;

use tempter_judge::run::{Language, Runner};
use tempter_judge::{Enforced, RunOptions};
use tempter_plumbing::error::Result;
use tempter_problem::Edition;

#[derive(Serialize)]
pub struct DoctorResult {
    pub sandbox: Enforced,
    pub languages: Vec<LanguageHere>,
}

#[derive(Serialize)]
pub struct LanguageHere {
    pub name: String,
    #[serde(skip)]
    pub title: String,
    pub extensions: Vec<String>,
    pub time_factor: f64,
    pub extra_memory_mib: u32,
    pub found: bool,
    pub version: Option<String>,
    /// What is missing.
    pub error: Option<String>,
    /// What does not work with this compiler. No verdict depends on any of it.
    pub lacks: Vec<&'static str>,
}

/// `languages` is the user's own table.
pub fn doctor(languages: Option<PathBuf>) -> Result<DoctorResult> {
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
