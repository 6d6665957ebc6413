use std::path::PathBuf;

use super::Exit;
use crate::dataset;
use crate::plumbing::error::Result;
use crate::report::console;

/// Check that files are exactly what a contest may ship
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter validate mazes.in
  tempter validate data more.zip")]
pub struct Args {
    /// Input files, folders or zips; - is standard input
    #[arg(value_name = "FILE|DATA", default_value = "-")]
    data: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (mut files, mut unreadable) = (Vec::new(), false);
    for data in &args.data {
        let checked = dataset::gather(data).and_then(|(sources, notes)| {
            notes.iter().for_each(console::note);
            sources
                .iter()
                .try_for_each(|source| dataset::validate(source).map(|file| files.push(file)))
        });
        unreadable |= checked.map_err(console::error).is_err();
    }
    console::show(&files, args.json)?;
    Ok(if unreadable {
        Exit::FAILED
    } else {
        Exit::ok_if(files.iter().all(|file| file.outcome.is_ok()))
    })
}
