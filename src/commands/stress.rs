//! `stress`: the smallest input on which a program fails, or the one that takes it longest.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;

use super::options::{
    DataSource, Enforced, FoundData, RunOptions, claim_file, problem_plan, seed_or_fresh,
};
use crate::dataset::Test;
use crate::generators::Key;
use crate::judge::{Picture, Verdict};
use crate::maze::{Size, answer_text};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::input::Inputs;
use crate::plumbing::notes::{Notes, Progress};
use crate::plumbing::{escape, json, wording};

use crate::run::{Prepared, Submission};
use crate::stress::{self, Coverage, Hunt, Repetition, Run, Subject};

const BUDGET: Duration = Duration::from_secs(10);
/// Of the program's output. A program stopped for its output has written megabytes.
const BYTES_KEPT: usize = 64 * 1024;

pub struct StressOptions {
    pub submission: Submission,
    pub seed: Option<u64>,
    pub budget: Option<Duration>,
    pub slow: bool,
    /// Tests to run first, whatever the budget. The edition is theirs too.
    pub data: Option<DataSource>,
    /// The only one of them to run.
    pub test: Option<String>,
    /// A plan whose edition beats that of the data.
    pub problem: Option<PathBuf>,
    /// Where to save the input that is found.
    pub output: Option<PathBuf>,
    pub run: RunOptions,
}

#[derive(Serialize)]
pub struct StressResult {
    pub verdict: Verdict,
    pub cases_run: usize,
    #[serde(flatten)]
    pub finding: Finding,
    pub files_run: usize,
    pub families: BTreeSet<String>,
    pub sizes: BTreeSet<Size>,
    pub seed: Option<u64>,
    /// The command that repeats the run.
    pub command: Option<String>,
    pub sandbox: Enforced,
    pub compiler_message: Option<String>,
    /// `false` if nothing was found, but the time ran out before every kind of file was tried.
    pub finished: bool,
}

/// What was found. A key that does not apply to this kind of finding is `None`.
#[derive(Default, Serialize)]
pub struct Finding {
    pub input: Option<String>,
    pub expected: Option<String>,
    pub got: Option<String>,
    pub likely_fault: Option<&'static str>,
    pub hint: Option<&'static str>,
    /// The line of a sanitizer's first finding.
    pub sanitizer: Option<String>,
    pub minimal: Option<bool>,
    pub flaky: Option<Repetition>,
    pub slow: Option<Slowness>,
    /// The untidy forms of input on which a right program breaks.
    pub breaks_on: Vec<&'static str>,
    #[serde(skip)]
    pub exhibit: Option<Exhibit>,
}

#[derive(Serialize)]
pub struct Slowness {
    #[serde(rename = "cpu_us", serialize_with = "json::micros")]
    pub cpu: Duration,
    /// How many copies in one file break the limit; `None` if a full file does not.
    pub copies: Option<usize>,
    #[serde(skip)]
    pub max_cases: usize,
}

/// The run to show, and the one case of it to draw.
pub struct Exhibit {
    pub run: Run,
    pub case_number: usize,
    pub picture: Picture,
}

impl Finding {
    fn showing(run: Run) -> Self {
        let case_number = run.result.wrong_case.unwrap_or(run.test.cases.len());
        let kept = &run.stdout[..run.stdout.len().min(BYTES_KEPT)];
        Self {
            input: Some(run.test.input.clone()),
            expected: Some(answer_text(&run.test.answers)),
            got: Some(String::from_utf8_lossy(kept).into()),
            exhibit: Some(Exhibit {
                picture: Picture::of(run.test.cases[case_number - 1]),
                case_number,
                run,
            }),
            ..Self::default()
        }
    }
}

pub fn stress(options: &StressOptions, notes: &dyn Notes) -> Result<StressResult> {
    let data = options
        .data
        .as_ref()
        .map(|data| data.find(None, notes))
        .transpose()?;
    let problem = problem_plan(options.problem.as_deref(), notes)?.map(FoundData::Plan);
    let stating = problem.as_ref().or(data.as_ref());
    let edition = stating.map(FoundData::edition).cloned().unwrap_or_default();
    let runner = options
        .run
        .runner(&edition, stating.and_then(FoundData::limits_from), notes)?;
    let mut output = None;
    if let Some(path) = &options.output {
        let mut data_inputs = Inputs::default();
        for found in data.iter().chain(&problem) {
            data_inputs.add_all(found.inputs());
        }
        let inputs = options
            .run
            .inputs_with(&data_inputs, std::slice::from_ref(&options.submission));
        output = Some((
            claim_file(path, &inputs, &runner.settings.languages)?,
            escape::path(path),
        ));
    }
    let mut result = StressResult {
        verdict: Verdict::Accepted,
        cases_run: 0,
        finding: Finding::default(),
        files_run: 0,
        families: BTreeSet::new(),
        sizes: BTreeSet::new(),
        seed: None,
        command: None,
        sandbox: runner.confinement.into(),
        compiler_message: None,
        finished: true,
    };
    let program = match runner.prepare(&options.submission)? {
        Prepared::Ready(program) => program,
        Prepared::CompileError(message) => {
            result.verdict = Verdict::CompileError;
            result.compiler_message = Some(message);
            return Ok(result);
        }
    };
    for note in &program.notes {
        notes.remark(note.clone());
    }

    let seed = seed_or_fresh(options.seed, notes);
    let subject = Subject {
        runner: &runner,
        submission: &options.submission,
        program: &program,
        edition: &edition,
        notes,
    };
    let mut coverage = Coverage::default();
    let first_tests = first_tests(data.as_ref(), options, seed, notes)?;
    result.finding = match stress::first_failure(subject, first_tests, &mut coverage)? {
        Some(run) => explain(subject, &run)?,
        None => find(
            subject,
            options,
            Key::new(seed).child("stress"),
            &mut coverage,
        )?,
    };
    notes.progress(Progress::Finished);

    if let Some(Exhibit { run, .. }) = &result.finding.exhibit {
        result.verdict = run.verdict();
        if let Some((file, name)) = output {
            file.commit(run.test.input.as_bytes())?;
            notes.status(format!("saved the input to {name}"));
        }
    } else if let Some((_, name)) = output {
        notes.remark(format!("nothing was found, so {name} was not written"));
    }
    Ok(StressResult {
        cases_run: coverage.cases,
        files_run: coverage.files,
        families: coverage.families,
        sizes: coverage.sizes,
        finished: !coverage.is_partial || result.finding.exhibit.is_some(),
        seed: Some(seed),
        command: Some(command_to_repeat(options, seed)),
        ..result
    })
}

fn first_tests(
    data: Option<&FoundData>,
    options: &StressOptions,
    seed: u64,
    notes: &dyn Notes,
) -> Result<Vec<Test>> {
    // `--slow` takes only the edition from the data.
    let Some(data) = data.filter(|_| !options.slow) else {
        return Ok(Vec::new());
    };
    let mut tests = data.load(Some(seed), notes)?.tests;
    tests.retain(|test| !test.cases.is_empty());
    if let Some(name) = &options.test {
        tests.retain(|test| test.name == *name);
        if tests.is_empty() {
            return Err(Error::Invalid(format!(
                "the data has no test named `{}`",
                escape::visible(name)
            )));
        }
    }
    Ok(tests)
}

fn find(
    subject: Subject,
    options: &StressOptions,
    key: Key,
    coverage: &mut Coverage,
) -> Result<Finding> {
    let budget = options.budget.unwrap_or(BUDGET);
    if options.slow {
        return match stress::hunt(subject, key, budget, coverage)? {
            Hunt::Failure(run) => explain(subject, &run),
            Hunt::Slowest { run, time, copies } => {
                let max_cases = subject.edition.bounds.max_cases;
                Ok(Finding {
                    slow: Some(Slowness {
                        cpu: time,
                        copies,
                        max_cases,
                    }),
                    ..Finding::showing(run)
                })
            }
        };
    }
    let searched = stress::search(subject, key, budget)?;
    coverage.absorb(searched.coverage);
    match searched.failure {
        Some(run) => explain(subject, &run),
        None => Ok(Finding {
            breaks_on: stress::intolerances(subject)?,
            ..Finding::default()
        }),
    }
}

fn explain(subject: Subject, failure: &Run) -> Result<Finding> {
    subject.notes.progress(Progress::Stage("shrinking".into()));
    let example = stress::counter_example(subject, failure)?;
    subject.notes.progress(Progress::Stage("diagnosing".into()));
    let (fault, sanitizer) = rayon::join(
        || stress::likely_fault(subject, &example, failure),
        || stress::sanitizer_finding(subject, &example.run),
    );
    let fault = fault?;
    Ok(Finding {
        likely_fault: fault.map(|fault| fault.name),
        hint: fault.map(|fault| fault.hint).or(example.run.result.hint),
        sanitizer,
        minimal: Some(example.is_minimal),
        flaky: example.flaky,
        ..Finding::showing(example.run)
    })
}

fn command_to_repeat(options: &StressOptions, seed: u64) -> String {
    let mut words = vec![format!("tempter stress --seed {seed}")];
    if let Some(budget) = options.budget {
        words.push(format!("--budget {}", wording::duration(budget)));
    }
    if options.slow {
        words.push("--slow".into());
    }
    words.extend(options.data.as_ref().map(DataSource::shell_words));
    if let Some(name) = &options.test {
        words.push(format!("--test={}", escape::shell_word(name.as_ref())));
    }
    if let Some(plan) = &options.problem {
        words.push(format!("--problem {}", escape::shell_word(plan.as_ref())));
    }
    words.extend(options.run.shell_words());
    words.push(options.submission.shell_words());
    words.join(" ")
}
