use std::path::PathBuf;

use rayon::prelude::*;

use super::{Exit, options};
use crate::plumbing::error::Result;
use crate::report::console;
use crate::report::doctor::Checkup;
use crate::run::{Languages, Runner};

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
    let runner = Runner::new(options::default_settings(Languages::load(
        args.languages.as_deref(),
    )?))?;
    let languages: Vec<_> = runner.settings.languages.iter().collect();
    let languages = languages
        .into_par_iter()
        .map(|language| (language, runner.version(language)))
        .collect();
    console::show(
        &Checkup {
            confinement: runner.confinement,
            languages,
        },
        args.json,
    )?;
    Ok(Exit::OK)
}
