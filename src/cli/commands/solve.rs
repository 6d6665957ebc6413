//! `solve`: answers, written as the input is read.

use std::io::{IsTerminal, Read};
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use crate::Exit;
use crate::report::console::Console;
use crate::report::solve::{Answer, AnswerPrinter, Explanation, PathCount};
use tempter_judge::{Picture, why_not};
use tempter_maze::solve::{self, Evidence, frontier};
use tempter_maze::{Batch, Case, IoStyle, Reader};
use tempter_plumbing::error::Result;
use tempter_plumbing::files::DataFile;
use tempter_plumbing::messages::Lang;
use tempter_plumbing::notes::Notes;
use tempter_problem::Edition;
use tempter_problem::dataset::Problem;

/// Cases read ahead, which bounds the memory used.
const BATCH: usize = 16_384;
/// Cases that one thread takes at a time.
const CHUNK: usize = 256;
/// An explanation is far longer, and takes far longer.
const EXPLAINED_BATCH: usize = 256;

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
    /// A plan or a dataset whose bounds and I/O style to go by
    #[arg(long, value_name = "PLAN")]
    problem: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Engine {
    /// The reference search
    Dfs,
    /// The independent cross-check
    Frontier,
}

pub fn run(args: &Args, console: &Console) -> Result<Exit> {
    let edition = Problem::find(args.problem.as_deref(), console)?.edition;
    let printer = AnswerPrinter::new(args.json);
    let solved = solve(args, &edition, &printer, console);
    let ended = printer.end(solved.as_ref().err());
    Exit::after_stream(solved.and(ended))
}

/// The cases before an error are still answered.
fn solve(args: &Args, edition: &Edition, printer: &AnswerPrinter, notes: &dyn Notes) -> Result<()> {
    let bounds = edition.bounds;
    let input = DataFile::at(&args.file);
    let mut stream = input.stream()?;
    let source: &mut (dyn Read + Send) = &mut stream;
    let mut reader = Reader::in_style(source, &input.label, &edition.io);
    let size = batch_size(args);
    let mut batch = Batch::read(&mut reader, size);
    let mut done = 0;
    let mut is_within_bounds = true;
    printer.begin()?;

    while !batch.cases.is_empty() || batch.error.is_some() {
        let (written, next) = rayon::join(
            || write_answers(args, &edition.io, &batch.cases, done, printer),
            || Batch::read(&mut reader, size),
        );
        written?;
        if let Some(error) = batch.error {
            return Err(error.into());
        }
        done += batch.cases.len() as u64;
        is_within_bounds &= bounds.allow_each(&batch.cases);
        batch = next;
    }

    if done == 0 {
        notes.remark("the input holds no case".into());
    }
    if !is_within_bounds {
        notes.remark(bounds.exceeded());
    }
    Ok(())
}

fn batch_size(args: &Args) -> usize {
    let is_typed = args.file.as_os_str() == "-" && std::io::stdin().is_terminal();
    if is_typed {
        1
    } else if args.explain {
        EXPLAINED_BATCH
    } else {
        BATCH
    }
}

/// `before` is how many cases came before these.
fn write_answers(
    args: &Args,
    io: &Arc<IoStyle>,
    cases: &[Case],
    before: u64,
    printer: &AnswerPrinter,
) -> Result<()> {
    if !args.json && !args.explain && args.engine == Engine::Dfs {
        let chunks = cases.par_chunks(CHUNK).with_max_len(1);
        let text: String = chunks
            .map(|chunk| io.answer_text(&solve::answers(chunk)))
            .collect();
        return printer.write(&text);
    }
    let engine = match args.engine {
        Engine::Dfs => solve::solve,
        Engine::Frontier => frontier::solve,
    };
    let add_answer = |mut text: String, (index, case): (usize, &Case)| {
        let answer = Answer {
            case: before + index as u64 + 1,
            answer: io.word(engine(case)),
            explanation: args.explain.then(|| explain(case, io).into()),
        };
        printer.word(&answer, &mut text);
        text
    };
    let numbered = cases.par_iter().enumerate().with_max_len(CHUNK);
    let text: String = numbered.fold(String::new, add_answer).collect();
    printer.write(&text)
}

fn explain(case: &Case, io: &Arc<IoStyle>) -> Explanation {
    let picture = Picture::of(*case, io);
    let (mut path, mut reason) = (None, None);
    match &picture.evidence {
        Evidence::Yes(cells) => {
            path = Some(cells.iter().map(|at| [at.row + 1, at.col + 1]).collect())
        }
        Evidence::No(why) => reason = Some(*why),
    }
    let mut lengths = Vec::new();
    for (time, paths) in frontier::count_paths(&case.maze).into_iter().enumerate() {
        if paths > 0 {
            lengths.push(PathCount { time, paths });
        }
    }
    Explanation {
        path,
        reason: reason.map(|reason| reason.name()),
        detail: reason.map(|reason| why_not(reason, io.letters()).text(Lang::English)),
        lengths,
        picture,
    }
}
