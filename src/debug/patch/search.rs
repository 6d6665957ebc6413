//! The search for a patch.
//!
//! Slips of input and output are mended first, each by the rule that it picks. Then the source's edits race
//! through small files, tier by tier. One that passes them all is built by itself and checked. If none is
//! right, the search goes on from a named edit that mends most failures, then tries pairs, and last goes on from
//! any other gain. It watches each new source afresh, so a mended fault uncovers the next.
//! A patch that is right but slow gets the pruning that it lacks.

mod batches;
mod checks;
mod faults;
mod form;
mod speed;
mod trials;

use std::collections::HashSet;
use std::time::{Duration, Instant};

use serde::Serialize;

use self::batches::Hints;
use super::candidate::Candidate;
use super::rules::Sign;
use super::stages::Stages;
use super::verify::{self, Patch};
use crate::diagnose::{Builder, Diagnosis, Observation, Reason, Tracer, probes};
use crate::stress::Subject;
use tempter_generators::Key;
use tempter_judge::run::uses_pch;
use tempter_maze::Framing;
use tempter_plumbing::error::Result;
use tempter_plumbing::messages::Message;
use tempter_plumbing::notes::Progress;
use tempter_problem::dataset::Test;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum NoPatch {
    NoneFound,
    /// To JSON, none was found.
    #[serde(rename = "none-found")]
    NeedsRewrite,
    OutOfTime,
    CouldNotBuild,
    Flaky,
    Unsupported,
    NotAsked,
}

impl NoPatch {
    pub fn message(self) -> Message {
        match self {
            Self::NoneFound => Message::new("no-patch-none-found"),
            Self::NeedsRewrite => Message::new("no-patch-needs-rewrite"),
            Self::OutOfTime => Message::new("no-patch-out-of-time"),
            Self::CouldNotBuild => Message::new("no-patch-could-not-build"),
            Self::Flaky => Message::new("no-patch-flaky"),
            Self::Unsupported => Message::new("no-patch-unsupported"),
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
    pub kinds: Vec<crate::diagnose::ClueKind>,
    /// For the last check. It has fed nothing else.
    pub key: Key,
}

struct Search<'a> {
    subject: Subject<'a>,
    builder: Builder<'a>,
    key: Key,
    /// With nothing mended but its slips.
    unmended: Candidate<'a>,
    /// What the diagnosis of that points at. The lines are the user's own.
    hints: Hints,
    stages: Stages,
    /// The failure as it was found, which the last check repeats.
    found: Option<Test>,
    /// For the next check. Once one has failed, its files have fed the search.
    unseen: Option<Vec<Test>>,
    checks_failed: usize,
    deadline: Instant,
    expanded: HashSet<Vec<u8>>,
    /// One that is right but too slow. Only the other single edits of its source are still tried.
    slow_patch: Option<Patch>,
    pair_races: usize,
    /// Whether the source in hand comes from an edit that mended only a few failures.
    is_on_small_gain: bool,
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
    } else if walk.is_some_and(|walk| walk.reason == Reason::NeverBacktracks) {
        Some(NoPatch::NeedsRewrite)
    } else {
        (subject.edition.io.cases == Framing::Single).then_some(NoPatch::Unsupported)
    };
    if let Some(reason) = refusal {
        return Ok(Repair {
            patch: Err(reason),
            lines: Vec::new(),
        });
    }
    let mut search = Search {
        subject,
        builder,
        key: start.key,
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
        deadline: Instant::now() + budget,
        expanded: HashSet::new(),
        slow_patch: None,
        pair_races: 0,
        is_on_small_gain: false,
        has_failed_to_build: false,
        lines: Vec::new(),
    };
    if uses_pch([&start.source.to_vec()]) {
        subject.runner.expect_builds_with_pch(usize::MAX);
    }
    let patch = search.run(&start)?.or(search.slow_patch.take());
    let patch = patch.ok_or(if !search.has_time() {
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
    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    fn say(&self, stage: &str) {
        self.subject.notes.progress(Progress::Stage(stage.into()));
    }

    fn run(&mut self, start: &Start) -> Result<Option<Patch>> {
        let (diagnosis, mut candidate) = (start.diagnosis, self.unmended.clone());
        let example = diagnosis
            .failure
            .as_ref()
            .map(|failure| &failure.example.run);
        let is_only_slow = example.is_some_and(|run| run.stalls())
            && diagnosis.probed.iter().all(|run| !run.result.has_failed())
            && !start
                .kinds
                .contains(&crate::diagnose::ClueKind::EndlessLoop);
        if let Some(run) = example.filter(|_| !is_only_slow) {
            self.stages
                .add_first_failure(self.subject.edition.test(run.test.cases.clone()));
        }
        if let Some(style) = &diagnosis.style {
            let Some(mended) =
                self.mend_form(candidate.clone(), style, Some(&start.observation.roles))?
            else {
                // A fault of another kind can look like a slip, as when it reads a row too many.
                return self.watch_and_mend(&candidate, None);
            };
            candidate = mended;
            self.unmended = candidate.clone();
            self.lines = candidate.steps.iter().map(|step| step.line).collect();
            return self.go_on_from(&candidate);
        }
        let Some(tracer) = start.tracer else {
            return self.watch_and_mend(&candidate, None);
        };
        if is_only_slow {
            return self.speed_up(&candidate, tracer, &start.observation.roles);
        }
        self.mend(&candidate, &tracer.source, start.observation)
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
        self.watch_and_mend(candidate, Some(&fitness))
    }

    /// Of its real build, if it has one.
    fn fitness_of(&self, candidate: &Candidate) -> Result<Option<Option<super::stages::Fitness>>> {
        if candidate.steps.is_empty() {
            return self.stages.fitness_of(self.subject).map(Some);
        }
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
