//! `solve`: answers, written as the input is read.

use std::io::{IsTerminal, Read};
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

use tempter_judge::{Picture, why_not};
use tempter_maze::solve::{self, Evidence, frontier};
use tempter_maze::{Batch, Case, IoStyle, Reader};
use tempter_plumbing::error::Result;
use tempter_plumbing::files::DataFile;
use tempter_plumbing::messages::Lang;
use tempter_plumbing::notes::Notes;
use tempter_problem::Edition;

/// Cases read ahead, which bounds the memory used.
const BATCH: usize = 16_384;
/// Cases that one thread takes at a time.
const CHUNK: usize = 256;
/// An explanation is far longer, and takes far longer.
const EXPLAINED_BATCH: usize = 256;

pub struct SolveOptions {
    pub file: PathBuf,
    pub edition: Edition,
    pub explain: bool,
    /// Whether the cross-check answers, in place of the reference.
    pub by_frontier: bool,
}

#[derive(Serialize)]
pub struct Answer<'a> {
    /// From 1.
    pub case: u64,
    pub answer: &'a str,
    #[serde(flatten)]
    pub explanation: Option<Box<Explanation>>,
}

#[derive(Serialize)]
pub struct Explanation {
    /// Rows and columns from 1.
    path: Option<Vec<[u32; 2]>>,
    reason: Option<&'static str>,
    detail: Option<String>,
    pub lengths: Vec<PathCount>,
    #[serde(skip)]
    pub picture: Picture,
}

/// A T that would work.
#[derive(Serialize)]
pub struct PathCount {
    pub time: usize,
    pub paths: u64,
}

/// Where answers go. They are too many to return, and are worded on all cores.
pub trait AnswerSink: Sync {
    /// Called once the input has been opened.
    fn begin(&self) -> Result<()>;
    /// Whether it wants just the answer file.
    fn is_plain(&self) -> bool;
    fn word(&self, answer: &Answer, text: &mut String);
    /// Takes the worded answers, in order.
    fn write(&self, text: &str) -> Result<()>;
}

#[derive(Serialize)]
pub struct SolveResult {
    pub cases: u64,
}

/// The cases before an error are still answered.
pub fn solve(
    options: &SolveOptions,
    sink: &impl AnswerSink,
    notes: &dyn Notes,
) -> Result<SolveResult> {
    let bounds = options.edition.bounds;
    let input = DataFile::at(&options.file);
    let mut stream = input.stream()?;
    let source: &mut (dyn Read + Send) = &mut stream;
    let mut reader = Reader::in_style(source, &input.label, &options.edition.io);
    let size = batch_size(options);
    let mut batch = Batch::read(&mut reader, size);
    let mut done = 0;
    let mut is_within_bounds = true;
    sink.begin()?;

    while !batch.cases.is_empty() || batch.error.is_some() {
        let (written, next) = rayon::join(
            || write_answers(options, &batch.cases, done, sink),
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
    Ok(SolveResult { cases: done })
}

fn batch_size(options: &SolveOptions) -> usize {
    let is_typed = options.file.as_os_str() == "-" && std::io::stdin().is_terminal();
    if is_typed {
        1
    } else if options.explain {
        EXPLAINED_BATCH
    } else {
        BATCH
    }
}

/// `before` is how many cases came before these.
fn write_answers(
    options: &SolveOptions,
    cases: &[Case],
    before: u64,
    sink: &impl AnswerSink,
) -> Result<()> {
    let io = &options.edition.io;
    if sink.is_plain() && !options.explain && !options.by_frontier {
        let chunks = cases.par_chunks(CHUNK).with_max_len(1);
        let text: String = chunks
            .map(|chunk| io.answer_text(&solve::answers(chunk)))
            .collect();
        return sink.write(&text);
    }
    let engine = if options.by_frontier {
        frontier::solve
    } else {
        solve::solve
    };
    let add_answer = |mut text: String, (index, case): (usize, &Case)| {
        let answer = Answer {
            case: before + index as u64 + 1,
            answer: io.word(engine(case)),
            explanation: options.explain.then(|| explain(case, io).into()),
        };
        sink.word(&answer, &mut text);
        text
    };
    let numbered = cases.par_iter().enumerate().with_max_len(CHUNK);
    let text: String = numbered.fold(String::new, add_answer).collect();
    sink.write(&text)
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
