//! The search for a patch.
//!
//! Slips of input and output are fixed first, each by the rule that it picks. Then the queue chooses a source,
//! and its edits race through small files. One that passes them all is built by itself and checked. A patch that
//! is right but slow gets the pruning that it lacks. Last, each step that can be left out is.

mod batches;
mod checks;
mod faults;
mod form;
mod speed;
mod trials;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use self::batches::{Batches, Hints};
use self::trials::Successor;
use super::candidate::Candidate;
use super::queue::{self, Gain, Trials};
use super::rules::Sign;
use super::stages::{Fitness, Stages};
use super::verify::{self, Patch};
use super::work::Work;
use crate::diagnose::{Builder, ClueKind, Diagnosis, Observation, Tracer, probes};
use crate::stress::{LastCheck, Subject};
use tempter_judge::run::uses_pch;
use tempter_plumbing::error::Result;
use tempter_plumbing::messages::Message;
use tempter_plumbing::notes::Progress;
use tempter_problem::dataset::Test;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum NoPatch {
    NoneFound,
    NeedsRewrite,
    OutOfTime,
    CouldNotBuild,
    Flaky,
    NotAsked,
    /// To JSON, these are one.
    #[serde(rename = "unsupported")]
    NoSource,
    #[serde(rename = "unsupported")]
    SeveralFiles,
    #[serde(rename = "unsupported")]
    OtherLanguage,
    #[serde(rename = "unsupported")]
    Utf16,
    #[serde(rename = "unsupported")]
    TooLarge,
}

impl NoPatch {
    pub fn message(self) -> Message {
        match self {
            Self::NoneFound => Message::new("no-patch-none-found"),
            Self::NeedsRewrite => Message::new("no-patch-needs-rewrite"),
            Self::OutOfTime => Message::new("no-patch-out-of-time"),
            Self::CouldNotBuild => Message::new("no-patch-could-not-build"),
            Self::Flaky => Message::new("no-patch-flaky"),
            Self::NoSource => Message::new("no-patch-no-source"),
            Self::SeveralFiles => Message::new("no-patch-several-files"),
            Self::OtherLanguage => Message::new("no-patch-other-language"),
            Self::Utf16 => Message::new("no-patch-utf16"),
            Self::TooLarge => Message::new("no-patch-too-large"),
            Self::NotAsked => Message::new("no-patch-not-asked"),
        }
    }
}

pub struct Repair {
    pub patch: std::result::Result<Patch, NoPatch>,
    /// Without a patch, the lines of edits that mend a slip, or most of the failures.
    pub lines: Vec<usize>,
}

/// What is known when the search begins.
pub struct Start<'a> {
    pub source: &'a [u8],
    pub diagnosis: &'a Diagnosis,
    pub tracer: Option<&'a Tracer>,
    pub observation: &'a Observation,
    /// Those that tools point at, and the kinds of their clues.
    pub lines: Vec<usize>,
    pub kinds: Vec<ClueKind>,
    pub last_check: LastCheck<'a>,
}

struct Search<'a> {
    subject: Subject<'a>,
    builder: Builder<'a>,
    last_check: LastCheck<'a>,
    /// With nothing mended but its slips.
    unmended: Candidate,
    /// What the diagnosis of that points at. The lines are the user's own.
    hints: Hints,
    stages: Stages,
    /// The failure as it was found, which the last check repeats.
    found: Option<Test>,
    /// For the next check. Once one has failed, its files have fed the search.
    unseen: Option<Vec<Test>>,
    checks_failed: usize,
    work: &'a Work,
    /// Texts that are known not to pass the last check as they are.
    failed: HashSet<Vec<u8>>,
    /// Those of each text that has been watched.
    edits: HashMap<Vec<u8>, Arc<Batches>>,
    /// Since the queue last took them.
    successors: Vec<Successor>,
    /// Sources that pass, but switch another test off. A plain deletion would be more honest.
    last_resorts: Vec<Candidate>,
    /// One that is right but too slow. Only the other single edits of its source are still tried.
    slow_patch: Option<Patch>,
    has_failed_to_build: bool,
    lines: Vec<usize>,
}

pub fn search(
    subject: Subject,
    builder: Builder,
    start: Start,
    budget: Duration,
) -> Result<Repair> {
    let failure = start.diagnosis.failure.as_ref();
    let walk = start.observation.walk.as_ref();
    let refusal = if failure.is_some_and(|failure| failure.example.flaky.is_some()) {
        Some(NoPatch::Flaky)
    } else {
        start.observation.one_way.map(|_| NoPatch::NeedsRewrite)
    };
    if let Some(reason) = refusal {
        return Ok(Repair {
            patch: Err(reason),
            lines: Vec::new(),
        });
    }
    let work = Work::new(budget, builder.syntax);
    let mut search = Search {
        subject,
        builder,
        last_check: start.last_check,
        unmended: Candidate::new(start.source),
        hints: Hints {
            signs: start
                .kinds
                .iter()
                .map(|&kind| Sign::Clue(kind))
                .chain(walk.map(|it| Sign::Walk(it.reason)))
                .collect(),
            lines: start
                .lines
                .iter()
                .copied()
                .chain(walk.and_then(|it| it.line))
                .collect(),
        },
        stages: Stages::new(probes(subject.edition)?),
        found: failure
            .filter(|it| !it.original.stalls())
            .map(|it| subject.edition.test(it.original.test.cases.clone())),
        unseen: None,
        checks_failed: 0,
        work: &work,
        failed: HashSet::from([start.source.into()]),
        edits: HashMap::new(),
        successors: Vec::new(),
        last_resorts: Vec::new(),
        slow_patch: None,
        has_failed_to_build: false,
        lines: Vec::new(),
    };
    subject.runner.expect_many_builds_in(builder.language);
    if uses_pch([&start.source.to_vec()]) {
        subject.runner.expect_builds_with_pch(usize::MAX);
    }
    let mut patch = search.begin(&start)?;
    if let (None, Some(first)) = (&patch, search.successors.pop()) {
        patch = queue::first_patch(&mut search, first)?;
    }
    let patch = patch
        .map(|patch| search.minimised(patch))
        .transpose()?
        .flatten();
    let patch = patch.ok_or(if !search.has_budget() {
        NoPatch::OutOfTime
    } else if search.has_failed_to_build {
        NoPatch::CouldNotBuild
    } else {
        NoPatch::NoneFound
    });
    Ok(Repair {
        patch,
        lines: search.lines,
    })
}

impl<'a> Search<'a> {
    fn say(&self, stage: &str) {
        self.subject.notes.progress(Progress::Stage(stage.into()));
    }

    /// What needs no queue: slips, and missing pruning. Without a patch, it leaves the queue its first source.
    fn begin(&mut self, start: &Start) -> Result<Option<Patch>> {
        let (diagnosis, candidate) = (start.diagnosis, self.unmended.clone());
        let example = diagnosis
            .failure
            .as_ref()
            .map(|failure| &failure.example.run);
        let is_only_slow = example.is_some_and(|run| run.stalls())
            && diagnosis.probed.iter().all(|run| !run.result.has_failed())
            && !start.kinds.contains(&ClueKind::EndlessLoop);
        if let Some(run) = example.filter(|_| !is_only_slow) {
            self.stages
                .add_first_failure(self.subject.edition.test(run.test.cases.clone()));
        }
        if let Some(style) = &diagnosis.style {
            let roles = Some(&start.observation.roles);
            // Without a fix it may be a fault of another kind that looks like a slip, as when it reads a row too many.
            if let Some(mended) = self.mend_form(candidate.clone(), style, roles)? {
                self.unmended = mended.clone();
                return self.go_on_from(&mended);
            }
        } else if let Some(tracer) = start.tracer {
            if is_only_slow {
                return self.speed_up(&candidate, tracer, &start.observation.roles);
            }
            self.list_edits(&candidate, &tracer.source, start.observation);
        }
        self.successors.push(Successor {
            candidate,
            fitness: Fitness::default(),
            gain: Gain::Lead,
        });
        Ok(None)
    }

    /// For a source that has not been tried on the stages.
    fn go_on_from(&mut self, candidate: &Candidate) -> Result<Option<Patch>> {
        let known = self.stages.0.len();
        if let Some(patch) = self.confirm(candidate)? {
            return Ok(Some(patch));
        }
        let Some(Some(fitness)) = self.fitness_of(candidate)? else {
            return Ok(None);
        };
        // The check's large file would only slow the trials down, if a small one shows the fault.
        self.stages.0.truncate(known.max(fitness.stage + 1));
        self.successors.push(Successor {
            candidate: candidate.clone(),
            fitness,
            gain: Gain::Lead,
        });
        Ok(None)
    }

    /// Of its real build, if it has one.
    fn fitness_of(&self, candidate: &Candidate) -> Result<Option<Option<Fitness>>> {
        if candidate.steps.is_empty() {
            return self.stages.fitness_of(self.subject).map(Some);
        }
        self.work.count_builds(1);
        let Some(program) = verify::build(self.builder, &candidate.text)? else {
            return Ok(None);
        };
        let fitness = self.stages.fitness_of(Subject {
            program: &program,
            ..self.subject
        });
        program.discard();
        fitness.map(Some)
    }
}
