//! Tries hundreds of edits with one build, and one start of the runtime for each input.
//!
//! A harness reads the line `FUEL ROOM NUMBER...` and then an input. It runs the program on that
//! once for each number, with that edit made; 0 is none. For each it prints the line
//! `ENDING FUEL-USED LENGTH`, and then that many bytes of the output, at most ROOM.
//!
//! A trial only picks out edits. Undefined behaviour may show here and not in the real build, or the
//! other way round, so nothing is claimed of an edit until it has been built by itself.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use bytesize::ByteSize;

use super::Editable;
use crate::dataset::Test;
use crate::judge::compare;
use crate::plumbing::error::Result;
use crate::run::{Limits, Program, Sources};
use crate::source::{Edit, Source, Switched, Syntax};

/// Each build drops the edits that the last one's errors point at. Java reports them in stages.
const MOST_BUILDS: usize = 4;
/// The most CPU time that a unit of fuel takes in any harness, to limit the harness itself.
const DEAREST_FUEL: Duration = Duration::from_nanos(500);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TrialEnding {
    Finished,
    Crashed,
    OutOfFuel,
}

pub struct Trial {
    pub ending: TrialEnding,
    pub fuel_used: u64,
    pub stdout: Vec<u8>,
}

impl Trial {
    pub fn passes(&self, test: &Test) -> bool {
        self.ending == TrialEnding::Finished && compare(test, &self.stdout).is_none()
    }
}

pub struct Harness<'a> {
    editable: Editable<'a>,
    program: Box<Program>,
    /// Of the edits that compile: an edit's number is its index plus one.
    pub numbers: Vec<usize>,
}

impl<'a> Harness<'a> {
    /// `None` if it cannot be built even without the edits at fault. The flags are for C and C++.
    pub fn build(
        editable: Editable<'a>,
        source: &Source,
        edits: &[Edit],
        flags: &[&str],
    ) -> Result<Option<Self>> {
        let mut numbered: Vec<(usize, &Edit)> = (1..).zip(edits).collect();
        for _ in 0..MOST_BUILDS {
            let mut switched = None;
            let sources = if source.syntax == Syntax::Python {
                python_sources(source, &numbered)
            } else {
                let switched = switched.insert(Switched::new(source, &numbered));
                numbered.retain(|(number, _)| switched.holds(*number));
                compiled_sources(editable, source.syntax, &switched.text)
            };
            let flags = match source.syntax {
                Syntax::C => [&["-w"], flags].concat(),
                // With those macros, a header that was precompiled at `-O2` still fits.
                Syntax::Cpp => [
                    &["-w", "-fpermissive", "-D__OPTIMIZE__", "-U__NO_INLINE__"],
                    flags,
                ]
                .concat(),
                Syntax::Java => vec!["-nowarn", "-Xmaxerrs", "10000"],
                Syntax::Python => Vec::new(),
            };
            let subject = editable.subject;
            let built = subject.runner.prepare_variant(
                subject.program,
                editable.language,
                sources,
                &flags,
            )?;
            if let Some(mut program) = built.program {
                if source.syntax.is_c() {
                    program.let_fork();
                }
                let numbers = numbered.iter().map(|(number, _)| *number).collect();
                return Ok(Some(Self {
                    editable,
                    program,
                    numbers,
                }));
            }

            let at_fault: BTreeSet<usize> = error_lines(&built.messages)
                .filter_map(|line| switched.as_ref()?.owner(line))
                .collect();
            if at_fault.is_empty() {
                break;
            }
            numbered.retain(|(number, _)| !at_fault.contains(number));
        }
        Ok(None)
    }

    /// One trial for each number, or fewer if the deadline comes first.
    pub fn run(
        &self,
        numbers: &[usize],
        test: &Test,
        fuel: u64,
        deadline: Instant,
    ) -> Result<Vec<Trial>> {
        let room = test.io.answer_bytes() * test.cases.len() + 200;
        let mut trials = Vec::new();
        while trials.len() < numbers.len() && Instant::now() < deadline {
            let left = &numbers[trials.len()..];
            let listed: String = left.iter().map(|number| format!(" {number}")).collect();
            let input = format!("{fuel} {room}{listed}\n{}", test.input);
            let enough = Duration::from_secs(2) + DEAREST_FUEL.mul_f64(fuel as f64);
            let limits = Limits {
                cpu: enough.min(deadline.saturating_duration_since(Instant::now())),
                memory: self.program.limits().memory * 2_u32,
                output: ByteSize(((room + 64) * left.len()) as u64),
            };
            let outcome =
                self.editable
                    .subject
                    .runner
                    .run(&self.program, input.as_bytes(), limits)?;
            let reported = parse(&outcome.stdout);
            // An edit that ends the harness itself is first in the next run, and reports nothing there.
            if reported.is_empty() && Instant::now() < deadline {
                trials.push(Trial {
                    ending: TrialEnding::Crashed,
                    fuel_used: 0,
                    stdout: Vec::new(),
                });
            }
            trials.extend(reported.into_iter().take(left.len()));
        }
        Ok(trials)
    }
}

impl Drop for Harness<'_> {
    fn drop(&mut self) {
        self.program.discard();
    }
}

fn python_sources(source: &Source, numbered: &[(usize, &Edit)]) -> Sources {
    let text = |bytes: &[u8]| {
        String::from_utf8_lossy(bytes)
            .trim_start_matches('\u{feff}')
            .to_owned()
    };
    let mut variants = BTreeMap::from([(0, text(&source.bytes))]);
    variants.extend(
        numbered
            .iter()
            .map(|(number, edit)| (*number, text(&edit.apply(source)))),
    );
    let variants = serde_json::to_vec(&variants).expect("numbers and text make JSON");
    Sources {
        files: [
            (
                "harness.py".into(),
                include_str!("harness/harness.py").into(),
            ),
            ("variants.json".into(), variants),
        ]
        .into(),
        named: vec!["harness.py".into()],
    }
}

fn compiled_sources(editable: Editable, syntax: Syntax, switched: &str) -> Sources {
    if syntax.is_c() {
        let mut sources = Sources::single(editable.language, switched.into(), "");
        sources
            .files
            .insert("harness.c".into(), include_str!("harness/harness.c").into());
        sources.named.push("harness.c".into());
        return sources;
    }
    let switched = switched.replace("System.exit(", "tempter.Harness.exit(");
    let mut sources = Sources::single(editable.language, switched.into(), "");
    let main_class = editable
        .subject
        .program
        .main_class
        .clone()
        .unwrap_or_default();
    sources
        .files
        .insert("main-class.txt".into(), main_class.into());
    sources.files.insert(
        "tempter/Harness.java".into(),
        include_str!("harness/Harness.java").into(),
    );
    sources.named.insert(0, "tempter/Harness.java".into());
    sources
}

/// The line numbers that a compiler's errors point at, in whichever file.
fn error_lines(messages: &str) -> impl Iterator<Item = usize> {
    let is_error = |line: &&str| {
        (line.contains("error") || line.contains("required from here")) && !line.starts_with('/')
    };
    messages
        .lines()
        .filter(is_error)
        .filter_map(|line| line.split(':').nth(1)?.parse().ok())
}

/// As far as the report is whole.
fn parse(mut report: &[u8]) -> Vec<Trial> {
    let mut trials = Vec::new();
    while let Some(end) = memchr::memchr(b'\n', report) {
        let line = String::from_utf8_lossy(&report[..end]);
        let numbers: Option<Vec<u64>> = line.split(' ').map(|word| word.parse().ok()).collect();
        let Some(&[ending, fuel_used, length]) = numbers.as_deref() else {
            break;
        };
        let Some((stdout, rest)) = report[end + 1..].split_at_checked(length as usize) else {
            break;
        };
        let ending = match ending {
            0 => TrialEnding::Finished,
            2 => TrialEnding::OutOfFuel,
            _ => TrialEnding::Crashed,
        };
        trials.push(Trial {
            ending,
            fuel_used,
            stdout: stdout.into(),
        });
        report = rest;
    }
    trials
}
