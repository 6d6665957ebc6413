use std::io::{IsTerminal, Read};
use std::path::PathBuf;

use rayon::prelude::*;

use super::Exit;
use crate::dataset::Blob;
use crate::maze::{Case, ReadError, Reader, limits};
use crate::plumbing::error::Result;
use crate::report::console;
use crate::report::explain::Layout;
use crate::solve::{frontier, solve};

/// Print YES or NO for each case
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter solve mazes.in
  tempter gen random --cases 3 | tempter solve --explain")]
pub struct Args {
    /// The input, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Draw the path or give the reason, and list every T that would work
    #[arg(long)]
    explain: bool,
    /// Which engine answers
    #[arg(long, default_value = "dfs")]
    engine: Engine,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Engine {
    /// The reference search
    Dfs,
    /// The independent cross-check
    Frontier,
}

/// Cases read ahead, which bounds the memory used.
const BATCH: usize = 16_384;

pub fn run(args: &Args) -> Result<Exit> {
    let input = Blob::at(&args.file);
    let mut reader = Reader::new(input.open()?, &input.label);
    let layout = Layout {
        explain: args.explain,
        json: args.json,
    };
    let engine = match args.engine {
        Engine::Dfs => solve,
        Engine::Frontier => frontier::solve,
    };
    let is_typed = args.file.as_os_str() == "-" && std::io::stdin().is_terminal();
    let size = if is_typed {
        1
    } else if args.explain {
        BATCH / 64
    } else {
        BATCH
    };

    let (mut batch, mut failure) = read_batch(&mut reader, size);
    let (mut done, mut is_within_limits) = (0, true);
    console::data(layout.opening().as_bytes())?;
    while !batch.is_empty() {
        let answer = || {
            let text = (batch.par_iter().enumerate().with_max_len(256))
                .fold(String::new, |mut text, (index, case)| {
                    layout.write(&mut text, done + index as u64 + 1, case, engine(case));
                    text
                })
                .collect::<String>();
            console::data(text.as_bytes())
        };
        let (written, (next, error)) = rayon::join(answer, || read_batch(&mut reader, size));
        written?;
        done += batch.len() as u64;
        is_within_limits &= batch.iter().all(Case::is_within_limits);
        (batch, failure) = (next, failure.or(error));
    }
    failure.map_or(Ok(()), Err)?;
    console::data(layout.closing().as_bytes())?;
    if done == 0 {
        console::note("the input holds no case");
    }
    if !is_within_limits {
        console::note(limits::beyond());
    }
    Ok(Exit::OK)
}

/// The cases before an error are still answered.
fn read_batch(reader: &mut Reader<impl Read>, size: usize) -> (Vec<Case>, Option<ReadError>) {
    let mut batch = Vec::with_capacity(size);
    let error = reader
        .take(size)
        .try_for_each(|case| case.map(|case| batch.push(case)))
        .err();
    (batch, error)
}
