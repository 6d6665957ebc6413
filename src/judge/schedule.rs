//! Judges many submissions on many tests in parallel, with results that do not depend on the order
//! in which they finish.

use std::collections::HashMap;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use bytesize::ByteSize;
use rayon::prelude::*;
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use super::{TestResult, Verdict, assess, run_test};
use crate::dataset::Test;
use crate::plumbing::error::Result;
use crate::plumbing::hash::sha256;
use crate::plumbing::json;
use crate::plumbing::notes::{Notes, Progress};
use crate::problem::Edition;
use crate::run::{Prepared, Runner, Submission};

/// How the tests are run.
#[derive(Clone, Copy)]
pub struct Manner<'a> {
    /// Go on after a failure, where otherwise the rest of that subtask is skipped.
    pub all: bool,
    /// Hand over the files' own bytes, not their canonical form.
    pub raw: bool,
    /// Where the data lies, to warn if a contestant can read it.
    pub data: Option<&'a Path>,
    /// Let programs run for this many times their limit.
    pub stretch: u32,
}

impl Default for Manner<'_> {
    fn default() -> Self {
        Self {
            all: false,
            raw: false,
            data: None,
            stretch: 1,
        }
    }
}

/// One submission's results.
#[derive(Clone, Serialize)]
pub struct Judged {
    pub program: Submission,
    /// `None` if it could not be judged.
    pub verdict: Option<Verdict>,
    pub language: Option<String>,
    #[serde(rename = "time_limit_ms", serialize_with = "json::millis")]
    pub time_limit: Option<Duration>,
    #[serde(rename = "memory_limit_kib", serialize_with = "json::kibibytes")]
    pub memory_limit: Option<ByteSize>,
    pub notes: Vec<String>,
    #[serde(flatten)]
    pub status: Status,
    /// `None` if it could not be judged.
    pub score: Option<u32>,
    pub max_score: u32,
    pub subtasks: Vec<SubtaskResult>,
    /// In dataset order, up to each subtask's first failure unless all were asked for.
    pub tests: Vec<TestResult>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SubtaskResult {
    pub name: String,
    pub points: u32,
    pub score: u32,
    /// That of its first failing test.
    pub verdict: Verdict,
}

#[derive(Clone)]
pub enum Status {
    Ran,
    /// What the compiler said.
    CompileError(String),
    /// The tool could not do its job. This is no verdict.
    Error(String),
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let (compiler_message, error) = match self {
            Self::Ran => (None, None),
            Self::CompileError(message) => (Some(message), None),
            Self::Error(message) => (None, Some(message)),
        };
        let mut keys = serializer.serialize_map(None)?;
        keys.serialize_entry("compiler_message", &compiler_message)?;
        keys.serialize_entry("error", &error)?;
        keys.end()
    }
}

impl Judged {
    fn add_up(&mut self, edition: &Edition) {
        self.max_score = edition.max_score();
        let Some(overall) = self.verdict else {
            return;
        };
        if edition.subtasks.is_empty() {
            self.score = Some(if self.is_accepted() {
                self.max_score
            } else {
                0
            });
            return;
        }
        for (index, subtask) in edition.subtasks.iter().enumerate() {
            let failure = self
                .tests
                .iter()
                .find(|test| test.subtask == Some(index) && test.has_failed());
            let verdict = match failure {
                Some(test) => test.verdict,
                None if overall == Verdict::CompileError => overall,
                None => Verdict::Accepted,
            };
            let score = if verdict == Verdict::Accepted {
                subtask.points
            } else {
                0
            };
            self.subtasks.push(SubtaskResult {
                name: subtask.name.clone(),
                points: subtask.points,
                score,
                verdict,
            });
        }
        self.score = Some(self.subtasks.iter().map(|subtask| subtask.score).sum());
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Some(Verdict::Accepted)
    }

    pub fn first_failure(&self) -> Option<&TestResult> {
        self.tests.iter().find(|test| test.has_failed())
    }

    /// The CPU time of the slowest test.
    pub fn peak_cpu(&self) -> Option<Duration> {
        self.tests.iter().map(|test| test.cpu).max()
    }

    pub fn peak_memory(&self) -> Option<ByteSize> {
        self.tests.iter().map(|test| test.memory).max()
    }
}

/// A submission while its tests are under way.
struct Pending {
    prepared: Result<Prepared>,
    results: Vec<OnceLock<Result<TestResult>>>,
    /// For the tests in no subtask, and then for each subtask: none after this one matters.
    last_needed: Vec<AtomicUsize>,
}

/// Equal sources are judged once. Each distinct failure of the tool is sent to `notes` as well.
pub fn judge(
    runner: &Runner,
    submissions: &[Submission],
    edition: &Edition,
    tests: &[Test],
    manner: Manner,
    notes: &dyn Notes,
) -> Vec<Judged> {
    let mut distinct = Vec::new();
    let mut places = Vec::new();
    let mut seen = HashMap::new();

    for submission in submissions {
        let mut place = distinct.len();
        if let (Some((language, bytes)), Submission::File(path)) =
            (runner.source_of(submission), submission)
        {
            place = *seen
                .entry((&language.key, path.extension(), sha256(&bytes)))
                .or_insert(place);
        }
        if place == distinct.len() {
            distinct.push(submission.clone());
        }
        places.push(place);
    }

    let judged = judge_each(runner, &distinct, edition, tests, manner, notes);
    let own = |(submission, place): (&Submission, usize)| Judged {
        program: submission.clone(),
        ..judged[place].clone()
    };
    submissions.iter().zip(places).map(own).collect()
}

fn judge_each(
    runner: &Runner,
    submissions: &[Submission],
    edition: &Edition,
    tests: &[Test],
    manner: Manner,
    notes: &dyn Notes,
) -> Vec<Judged> {
    let total = submissions.len() * (tests.len() + 1);
    let steps_done = AtomicUsize::new(0);
    let step = |stage| {
        let done = steps_done.fetch_add(1, Relaxed) + 1;
        notes.progress(Progress::Steps { stage, done, total });
    };
    notes.progress(Progress::Steps {
        stage: "compiling",
        done: 0,
        total,
    });

    let prepare = |submission| {
        let prepared = runner.prepare(submission);
        step("compiling");
        Pending {
            prepared,
            results: tests.iter().map(|_| OnceLock::new()).collect(),
            last_needed: (0..=edition.subtasks.len())
                .map(|_| usize::MAX.into())
                .collect(),
        }
    };
    let pending: Vec<Pending> = submissions
        .par_iter()
        .with_max_len(1)
        .map(prepare)
        .collect();

    // Test by test across the submissions, so that a failure is usually known before the same
    // submission's next test would start.
    let next_task = AtomicUsize::new(0);
    rayon::broadcast(|_| {
        loop {
            let task = next_task.fetch_add(1, Relaxed);
            if task >= pending.len() * tests.len() {
                break;
            }
            let index = task / pending.len();
            pending[task % pending.len()].run(runner, index, &tests[index], manner);
            step("judging");
        }
    });
    notes.progress(Progress::Finished);

    let mut all_judged = Vec::new();
    let mut errors = std::collections::BTreeSet::new();
    for (submission, pending) in submissions.iter().zip(pending) {
        let mut judged = pending.conclude(submission, tests, manner);
        judged.add_up(edition);
        if let Status::Error(message) = &judged.status
            && errors.insert(message.clone())
        {
            notes.error(message.clone());
        }
        all_judged.push(judged);
    }
    all_judged
}

impl Pending {
    fn last_needed(&self, test: &Test) -> &AtomicUsize {
        &self.last_needed[test.subtask.map_or(0, |index| index + 1)]
    }

    fn run(&self, runner: &Runner, index: usize, test: &Test, manner: Manner) {
        let Ok(Prepared::Ready(program)) = &self.prepared else {
            return;
        };
        if index > self.last_needed(test).load(Relaxed) {
            return;
        }
        let input = if manner.raw {
            test.raw()
        } else {
            test.input.as_bytes()
        };
        let mut limits = program.limits();
        limits.cpu *= manner.stretch;
        let outcome = run_test(runner, program, test, input, limits);
        let result = outcome.map(|outcome| assess(program, test, &outcome));
        let is_last = match &result {
            Ok(result) => result.has_failed() && !manner.all,
            Err(_) => true,
        };
        if is_last {
            self.last_needed(test).fetch_min(index, Relaxed);
        }
        let _ = self.results[index].set(result);
    }

    fn conclude(mut self, submission: &Submission, tests: &[Test], manner: Manner) -> Judged {
        let mut judged = Judged {
            program: submission.clone(),
            verdict: None,
            language: None,
            time_limit: None,
            memory_limit: None,
            notes: Vec::new(),
            status: Status::Ran,
            score: None,
            max_score: 0,
            subtasks: Vec::new(),
            tests: Vec::new(),
        };
        let mut needed = Vec::new();
        for (index, result) in std::mem::take(&mut self.results).into_iter().enumerate() {
            if index <= self.last_needed(&tests[index]).load(Relaxed) {
                needed.push(result);
            }
        }
        let program = match self.prepared {
            Ok(Prepared::Ready(program)) => program,
            Ok(Prepared::CompileError(message)) => {
                judged.verdict = Some(Verdict::CompileError);
                judged.status = Status::CompileError(message);
                return judged;
            }
            Err(error) => {
                judged.status = Status::Error(error.to_string());
                return judged;
            }
        };

        for result in needed {
            match result.into_inner() {
                Some(Ok(result)) => judged.tests.push(result),
                Some(Err(error)) => judged.status = Status::Error(error.to_string()),
                None => {}
            }
        }
        if matches!(judged.status, Status::Ran) {
            let failure = judged.first_failure();
            judged.verdict = Some(failure.map_or(Verdict::Accepted, |test| test.verdict));
        }
        if manner.data.is_some_and(|data| program.is_granted(data)) {
            judged
                .notes
                .push("the dataset lies under a path that it may read".into());
        }
        judged.time_limit = Some(program.limits().cpu);
        judged.memory_limit = Some(program.limits().memory);
        judged.language = program.language;
        judged.notes.extend(program.notes);
        judged
    }
}
