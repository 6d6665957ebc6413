//! Runs an instrumented program many times on one input, with one start of its runtime.
//!
//! A harness reads one line and then the input. In C and Java the line is `CLASS FUEL ROOM TRIAL...`, and a
//! trial is `COUNT INDEX VALUE...`: the entries to set in the table of choices. In Python it is
//! `[FUEL, ROOM, [[SOURCE, [[INDEX, VALUE]...]]...]]`. For each trial, the harness prints the line
//! `ENDING FUEL-USED LENGTH LENGTH`, then at most ROOM bytes of the program's output, and then its log.
//!
//! Undefined behaviour may show here and not in the real build, or the other way round. So a trial only
//! picks out edits, and nothing is claimed of one until it has been built by itself.

use std::collections::BTreeSet;
use std::time::Duration;

use bytesize::ByteSize;

use tempter_judge::compare;
use tempter_judge::run::{Language, Limits, Program, Runner, Sources};
use tempter_plumbing::error::Result;
use tempter_problem::dataset::Test;
use tempter_source::{Instrumented, Owner, Setting, Syntax};

/// The number of the test whose result is to be reversed, from 1.
pub const FLIP: usize = 0;
/// With 1 here, everything is logged. Otherwise it is only the first time that a clause has each result.
pub const LOGS_ALL: usize = 1;

/// Each build drops what the last one's errors point at. Java reports them in stages.
const MAX_BUILDS: usize = 5;
/// The most CPU time that a unit of fuel takes in any harness, to limit the harness itself.
const MAX_TIME_PER_FUEL: Duration = Duration::from_nanos(500);
const START_UP: Duration = Duration::from_secs(2);
/// For prompts and debugging lines.
const SPARE_OUTPUT: usize = 200;
const MAX_REPORT: ByteSize = ByteSize::mib(32);
/// With those macros, a header that was precompiled at `-O2` still fits.
pub const UNOPTIMISED: [&str; 3] = ["-O0", "-D__OPTIMIZE__", "-U__NO_INLINE__"];
/// The compiler need not verify its own classes.
const QUICK_JAVAC: [&str; 3] = [
    "-J-XX:+IgnoreUnrecognizedVMOptions",
    "-J-XX:+UnlockDiagnosticVMOptions",
    "-J-XX:-BytecodeVerificationRemote",
];
pub const PRELUDE: &str = include_str!("prelude.h");
const C_HARNESS: &str = include_str!("harness.c");

/// How to build other forms of one program.
#[derive(Clone, Copy)]
pub struct Builder<'a> {
    pub runner: &'a Runner,
    pub language: &'a Language,
    pub syntax: Syntax,
    /// It tells what had to be forgiven. Until it has been built, one try is made with nothing forgiven.
    pub original: Option<&'a Program>,
}

#[derive(Default)]
pub struct Request {
    pub settings: Vec<Setting>,
    /// Only for Python.
    pub source: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TrialEnding {
    Finished,
    #[default]
    Crashed,
    OutOfFuel,
}

#[derive(Default)]
pub struct Trial {
    pub ending: TrialEnding,
    pub fuel_used: u64,
    pub stdout: Vec<u8>,
    pub log: String,
}

impl Trial {
    pub fn passes(&self, test: &Test) -> bool {
        self.ending == TrialEnding::Finished && compare(test, &self.stdout).is_none()
    }
}

pub struct Harness {
    program: Box<Program>,
    pub instrumented: Instrumented,
}

impl Harness {
    /// `instrument` is told what to leave out. The flags are for C and C++.
    pub fn build(
        builder: Builder,
        flags: &[&str],
        instrument: impl Fn(&BTreeSet<Owner>) -> Instrumented,
    ) -> Result<Option<Self>> {
        let flags = match builder.syntax {
            Syntax::C => [&["-w", "-O0"], flags].concat(),
            Syntax::Cpp => [&["-w", "-pipe", "-fpermissive"][..], &UNOPTIMISED, flags].concat(),
            Syntax::Java => [
                &["-nowarn", "-Xmaxerrs", "10000", "-XDstringConcat=inline"][..],
                &QUICK_JAVAC,
            ]
            .concat(),
            Syntax::Python => Vec::new(),
        };
        let mut object_file = None;
        if builder.syntax.is_c() {
            object_file = builder.runner.object_file(builder.language, C_HARNESS);
        }
        let mut left_out = BTreeSet::new();
        for _ in 0..MAX_BUILDS {
            let instrumented = instrument(&left_out);
            let text = instrumented
                .text
                .replace("System.exit(", "tempter.Harness.exit(");
            let mut sources = Sources::single(builder.language, text.into(), "");
            let own_file = sources.named[0].clone();
            if object_file.is_none() {
                add_harness(builder.syntax, &mut sources);
            }
            let built = builder.runner.prepare_variant(
                builder.original,
                builder.language,
                sources,
                object_file.clone(),
                &flags,
            )?;
            if let Some(mut program) = built.program {
                program.serve_as_harness(builder.syntax.is_c());

                return Ok(Some(Self {
                    program,
                    instrumented,
                }));
            }
            let before = left_out.len();

            left_out.extend(
                error_lines(&built.messages, &own_file).filter_map(|line| instrumented.owner(line)),
            );
            if left_out.len() == before || builder.original.is_none() {
                break;
            }
        }
        Ok(None)
    }

    /// One trial for each request.
    pub fn run(
        &self,
        builder: Builder,
        requests: &[Request],
        test: &Test,
        fuel: u64,
    ) -> Result<Vec<Trial>> {
        let room = test.io.answer_bytes() * test.cases.len()
            + SPARE_OUTPUT * (1 + test.cases.len().min(SPARE_OUTPUT));
        let mut trials = Vec::new();
        while trials.len() < requests.len() {
            let left = &requests[trials.len()..];
            let input = format!("{}\n{}", first_line(builder, fuel, room, left), test.input);
            let limits = Limits {
                cpu: START_UP + MAX_TIME_PER_FUEL.mul_f64(fuel as f64),
                memory: self.program.limits().memory * 2_u32,
                output: MAX_REPORT,
            };
            let reported = parse(
                &builder
                    .runner
                    .run(&self.program, input.as_bytes(), limits)?
                    .stdout,
            );
            // A trial that ends the harness itself is first in the next run, and reports nothing there.
            if reported.is_empty() {
                trials.push(Trial::default());
            }
            trials.extend(reported.into_iter().take(left.len()));
        }
        Ok(trials)
    }
}

impl Drop for Harness {
    fn drop(&mut self) {
        self.program.discard();
    }
}

fn add_harness(syntax: Syntax, sources: &mut Sources) {
    let (name, harness) = match syntax {
        Syntax::C | Syntax::Cpp => ("harness.c", C_HARNESS),
        Syntax::Java => ("tempter/Harness.java", include_str!("Harness.java")),
        Syntax::Python => ("harness.py", include_str!("harness.py")),
    };
    sources.files.insert(name.into(), harness.into());
    sources.named.insert(0, name.into());
}

fn first_line(builder: Builder, fuel: u64, room: usize, requests: &[Request]) -> String {
    if builder.syntax == Syntax::Python {
        let trials: Vec<_> = requests
            .iter()
            .map(|request| (&request.source, &request.settings))
            .collect();
        return serde_json::json!([fuel, room, trials]).to_string();
    }
    let class = builder
        .original
        .and_then(|program| program.main_class.as_deref());
    let mut line = format!("{} {fuel} {room}", class.unwrap_or("-"));
    for request in requests {
        line += &format!(" {}", request.settings.len());
        for (index, value) in &request.settings {
            line += &format!(" {index} {value}");
        }
    }
    line
}

/// The lines of `file` that a compiler's errors point at.
fn error_lines<'a>(messages: &'a str, file: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_error = |line: &&str| {
        ["error", "required from here", "in expansion of"]
            .iter()
            .any(|sign| line.contains(sign))
    };
    messages
        .lines()
        .filter(is_error)
        .filter_map(move |line| line.strip_prefix(file)?.split(':').nth(1)?.parse().ok())
}

/// As far as the report is whole.
fn parse(mut report: &[u8]) -> Vec<Trial> {
    let mut trials = Vec::new();
    while let Some(end) = memchr::memchr(b'\n', report) {
        let line = String::from_utf8_lossy(&report[..end]);
        let numbers: Option<Vec<usize>> = line.split(' ').map(|word| word.parse().ok()).collect();
        let Some(&[ending, fuel_used, output_length, log_length]) = numbers.as_deref() else {
            break;
        };
        let Some((body, rest)) =
            report[end + 1..].split_at_checked(output_length.saturating_add(log_length))
        else {
            break;
        };
        let endings = [
            TrialEnding::Finished,
            TrialEnding::Crashed,
            TrialEnding::OutOfFuel,
        ];
        trials.push(Trial {
            ending: endings.get(ending).copied().unwrap_or_default(),
            fuel_used: fuel_used as u64,
            stdout: body[..output_length].into(),
            log: String::from_utf8_lossy(&body[output_length..]).into(),
        });
        report = rest;
    }
    trials
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_is_read_as_far_as_it_is_whole() {
        let trials = parse(b"0 7 3 4\nNO\nt 5\n2 9 0 0\n1 1 99999999999999999 5\nYES");
        let found: Vec<_> = trials
            .iter()
            .map(|it| (it.ending, it.fuel_used, &it.stdout[..], it.log.as_str()))
            .collect();
        assert_eq!(
            found,
            [
                (TrialEnding::Finished, 7, &b"NO\n"[..], "t 5\n"),
                (TrialEnding::OutOfFuel, 9, b"", "")
            ]
        );
    }
}
