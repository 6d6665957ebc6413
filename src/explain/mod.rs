//! From a counter-example to what is wrong: clues, a likely fault, suspect lines and a patch.
//!
//! Every clue reports an experiment on the user's own program, and says no more than that showed.

mod behaviour;
mod catalogue;
mod check;
mod clue;
mod mutants;
mod pattern;
mod printing;
mod probes;
mod repair;
mod rungs;
mod slowness;
mod tools;
mod trial;

pub use clue::{Clue, ClueKind};
pub use mutants::{Mutants, mutants};
pub use repair::Patch;

use std::time::Duration;

use serde::Serialize;

use crate::faults::Fault;
use crate::maze::Framing;
use crate::plumbing::error::Result;
use crate::plumbing::notes::Progress;
use crate::plumbing::{encoding, escape};
use crate::run::Language;
use crate::source::{self, Source, Syntax};
use crate::stress::{CounterExample, Run, Subject};
use catalogue::Matches;
use probes::Probes;
use repair::Repair;
use tools::Findings;

const MOST_SUSPECT_LINES: usize = 3;

#[derive(Default)]
pub struct Explanation {
    /// The most telling first.
    pub clues: Vec<Clue>,
    pub fault: Option<&'static Fault>,
    /// The line of a sanitizer's first finding.
    pub sanitizer: Option<String>,
    /// The best first.
    pub suspect_lines: Vec<SuspectLine>,
    pub patch: Option<Patch>,
    /// The budget ended the search before it had a patch.
    pub ran_out_of_time: bool,
}

#[derive(Serialize)]
#[serde(transparent)]
pub struct SuspectLine {
    pub number: usize,
    /// Safe to print.
    #[serde(skip)]
    pub text: String,
}

/// How far to go.
#[derive(Clone, Copy)]
pub enum Depth {
    /// Only what running the program shows. Nothing more is compiled.
    Behaviour,
    /// Also what sanitizers, the compiler and another build say.
    Tools,
    /// Also a search for a patch, for at most this long.
    Patch(Duration),
}

/// A subject that is one source file, in a language that can be edited.
#[derive(Clone, Copy)]
struct Editable<'a> {
    subject: Subject<'a>,
    language: &'a Language,
    syntax: Syntax,
}

impl<'a> Editable<'a> {
    fn of(subject: Subject<'a>) -> Option<(Self, Source)> {
        let (language, bytes) = subject.runner.source_of(subject.submission)?;
        let syntax = Syntax::of(&language.key)?;
        Some((
            Self {
                subject,
                language,
                syntax,
            },
            Source::parse(syntax, bytes)?,
        ))
    }
}

/// `original` is the failure that `example` was shrunk from.
pub fn explain(
    subject: Subject,
    example: &CounterExample,
    original: &Run,
    depth: Depth,
) -> Result<Explanation> {
    subject.notes.progress(Progress::Stage("diagnosing".into()));
    let probes = Probes::for_edition(subject.edition)?;
    let probed = probes.run_on(subject)?;
    let editable = Editable::of(subject);
    let (experiments, findings) = rayon::join(
        || -> Result<_> {
            let mut clues = printing::clues(&example.run, &probed);
            let misprints = !clues.is_empty();
            clues.extend(behaviour::clues(subject, example)?);
            let lacking = slowness::missing_cuts(subject, &example.run)?;
            clues.extend(lacking.iter().map(|lack| lack.clue.clone()));
            if !misprints && example.flaky.is_none() {
                clues.extend(pattern::clues(&probed, original));
            }
            // Many faults together would mimic a program that answers another question, or none.
            let is_settled = clues.iter().any(|clue| clue.kind.rules_out_catalogue());
            let matches = if is_settled {
                Matches::default()
            } else {
                catalogue::matches(subject, example, original)?
            };
            Ok((clues, lacking, matches))
        },
        || match depth {
            Depth::Behaviour => Findings::default(),
            Depth::Tools | Depth::Patch(_) => Findings::gather(subject, example, &probed),
        },
    );
    let (mut clues, lacking, matches) = experiments?;

    let mut repair = Repair::default();
    // The harness that tries edits hands over many cases at once, on standard input.
    let io = &subject.edition.io;
    let fits_harness = !io.has_named_files() && io.cases != Framing::Single;
    if matches!(depth, Depth::Patch(_)) && !fits_harness {
        let remark =
            "no patch is looked for in an edition with named files, or with one case to a file";
        subject.notes.remark(remark.into());
    } else if let (Depth::Patch(budget), Some((editable, source))) = (depth, &editable) {
        let symptoms = repair::Symptoms {
            example: &example.run,
            probes: &probes,
            lacking: &lacking,
            lines: findings.lines(),
            leaves_board: matches.include(&["stale-door", "stale-floor", "no-bounds-check"]),
        };
        repair = repair::search(*editable, source, &symptoms, budget)?;
    }
    let source = editable.as_ref().map(|(_, source)| source);
    let (fault, catalogue_clue) = matches.conclude(source, repair.patch.as_ref());
    clues.extend(catalogue_clue);

    let mut lines = Vec::new();
    if let (Some(source), Some(edited)) = (
        source,
        repair
            .patch
            .as_ref()
            .map(|patch| &patch.text)
            .or(repair.partial.as_ref()),
    ) {
        lines = source::changed_lines(&source.bytes, edited);
    }
    let has_patch = repair.patch.is_some();
    let sanitizer = findings.sanitizer.clone();
    for clue in findings.into_clues(&lines, has_patch) {
        // Another clue of that kind came from an experiment, and this one knows the line.
        clues.retain(|earlier| earlier.kind != clue.kind || earlier.line.is_some());
        if clue.is_related && !has_patch {
            lines.extend(clue.line);
        }
        clues.push(clue);
    }
    clues.sort_by_key(|clue| (!clue.is_related, clue.kind));
    Ok(Explanation {
        clues,
        fault,
        sanitizer,
        suspect_lines: suspect_lines(subject, lines),
        patch: repair.patch,
        ran_out_of_time: repair.ran_out_of_time,
    })
}

fn suspect_lines(subject: Subject, numbers: Vec<usize>) -> Vec<SuspectLine> {
    let Some((_, bytes)) = subject.runner.source_of(subject.submission) else {
        return Vec::new();
    };
    let bytes = encoding::decode(&bytes);
    let texts: Vec<&[u8]> = bytes.split(|&byte| byte == b'\n').collect();
    let mut lines: Vec<SuspectLine> = Vec::new();
    for number in numbers {
        if let Some(text) = texts.get(number.wrapping_sub(1))
            && lines.iter().all(|line| line.number != number)
        {
            lines.push(SuspectLine {
                number,
                text: escape::clipped(text.trim_ascii(), 100),
            });
        }
    }
    lines.truncate(MOST_SUSPECT_LINES);
    lines
}
