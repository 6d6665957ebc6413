//! Judges the solutions that a plan names, against what their folders promise.

use std::collections::BTreeMap;

use serde::Serialize;

use tempter_judge::run::{Finder, Runner, Submission};
use tempter_judge::{
    Judged, Promise, RunOptions, Schedule, Status, TestOptions, Verdict, promise_of,
};
use tempter_plumbing::error::Result;
use tempter_plumbing::escape;
use tempter_plumbing::files::{DataFile, Entry, Listing};
use tempter_plumbing::notes::{Notes, Silent};
use tempter_problem::Edition;
use tempter_problem::dataset::Test;

pub const PARTIAL: &str = "partially_accepted";

#[derive(Serialize)]
pub struct OwnSolution {
    /// A file or a folder, after the folder of its verdict.
    pub program: String,
    pub folder: &'static str,
    /// `None` if it could not be judged.
    pub verdict: Option<Verdict>,
    pub score: Option<u32>,
    pub as_promised: bool,
    /// Why it is not as promised, in words that are safe to print.
    pub complaint: Option<String>,
}

/// Whether the file at this path is the program, or a part of it.
pub fn belongs_to(path: &str, program: &str) -> bool {
    path.strip_prefix(program)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// As in a package, a folder within a verdict's folder is one program.
fn programs(edition: &Edition) -> BTreeMap<String, (Promise, Listing)> {
    let mut programs = BTreeMap::new();
    for (path, text) in &edition.solutions {
        let (folder, rest) = path.split_once('/').unwrap_or_default();
        let (child, within) = rest.split_once('/').unwrap_or((rest, rest));
        if let Some(promise) = promise_of(folder) {
            let (_, files) = programs
                .entry(format!("{folder}/{child}"))
                .or_insert((promise, Listing::new()));
            files.insert(
                within.into(),
                Entry::File(DataFile::in_memory(path.clone(), text.clone().into())),
            );
        }
    }
    programs
}

pub fn judge(edition: &Edition, tests: &[Test], notes: &dyn Notes) -> Result<Vec<OwnSolution>> {
    let programs = programs(edition);
    if programs.is_empty() {
        return Ok(Vec::new());
    }
    let runner = Runner::new(RunOptions::default().settings(edition)?)?;
    if !runner.confinement.is_complete() {
        notes.remark(format!("sandbox: {}", runner.confinement));
    }
    let (mut solutions, mut submissions, mut promises) = (Vec::new(), Vec::new(), Vec::new());
    for (name, (promise, files)) in programs {
        match Finder::new(&files, &runner.settings.languages).project() {
            Ok(found) => {
                submissions.push(Submission::Found(found.into()));
                promises.push((name, promise));
            }
            Err(cause) => {
                solutions.push(OwnSolution::untried(name, promise, &escape::visible(cause)))
            }
        }
    }
    runner.make_pch_for(&submissions);
    let schedule = Schedule {
        runner: &runner,
        edition,
        tests,
        options: TestOptions::default(),
        // A failure of the tool is told as the solution's complaint.
        notes: &Silent,
    };
    for ((name, promise), judged) in promises.into_iter().zip(schedule.judge(&submissions)) {
        solutions.push(OwnSolution::of(name, promise, &judged));
    }
    solutions.sort_by(|a, b| a.program.cmp(&b.program));
    Ok(solutions)
}

impl OwnSolution {
    fn untried(program: String, (folder, _): Promise, cause: &str) -> Self {
        Self {
            complaint: Some(format!(
                "the solution {} could not be judged: {cause}",
                escape::visible(&program)
            )),
            program,
            folder,
            verdict: None,
            score: None,
            as_promised: false,
        }
    }

    fn of(program: String, promise: Promise, judged: &Judged) -> Self {
        let (folder, allowed) = promise;
        let (Some(verdict), Some(score)) = (judged.verdict, judged.score) else {
            let cause = match &judged.status {
                Status::Error(message) => message,
                _ => "",
            };
            return Self::untried(program, promise, cause);
        };
        let as_promised = allowed.contains(&verdict)
            && (folder != PARTIAL || score > 0 || judged.subtasks.len() == 1);
        let mut complaint = format!("the solution {} gets {verdict}", escape::visible(&program));
        if let Some(test) = judged.first_failure() {
            complaint += &format!(" on {}", escape::visible(&test.name));
        }
        complaint += &format!(
            " and scores {score} of {}, which its folder does not promise",
            judged.max_score
        );
        if let Status::CompileError(message) = &judged.status {
            complaint += &format!(":\n{message}");
        }
        Self {
            program,
            folder,
            verdict: Some(verdict),
            score: Some(score),
            as_promised,
            complaint: (!as_promised).then_some(complaint),
        }
    }

    /// It was judged, and did not earn its folder.
    pub fn breaks_promise(&self) -> bool {
        self.verdict.is_some() && !self.as_promised
    }
}
