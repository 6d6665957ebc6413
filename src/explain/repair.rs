//! Searches for up to three small edits that make a program right.
//!
//! All of a source's edits are tried on small files, the *rungs*, and an edit's *standing* is how far
//! it gets. One that gets to the top is built by itself and checked; a file that it then fails joins
//! them. If none is right, the search goes on from those that stand better than their source.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::Editable;
use super::check::{Checked, Checker};
use super::probes::Probes;
use super::rungs::{Rungs, Standing};
use super::slowness::MissingCut;
use super::trial::Harness;
use crate::plumbing::error::Result;
use crate::plumbing::notes::Progress;
use crate::plumbing::wording::count;
use crate::run::{Prepared, Program, uses_pch};
use crate::source::{self, Edit, EditKind, Source, Syntax};
use crate::stress::{Run, Subject};

const MOST_EDITS: usize = 3;
/// Edits in one build. A Java method holds only 64 KiB of code.
const BATCH: usize = 300;
/// How many better sources are kept from each one.
const MOST_SUCCESSORS: usize = 3;
/// Edits that pass their trials and then fail, before the rest of a round's are given up.
const MOST_FALSE_HOPES: usize = 4;
/// An edit this near a line that a tool points at is preferred.
const NEAR_LINES: usize = 2;

pub struct Patch {
    /// The whole source, before and after.
    pub original: Vec<u8>,
    pub text: Vec<u8>,
    pub kinds: Vec<EditKind>,
    pub checked_on: usize,
    pub is_too_slow: bool,
}

#[derive(Default)]
pub struct Repair {
    pub patch: Option<Patch>,
    /// Without a patch, the source after one edit that mends most of the failures.
    pub partial: Option<Vec<u8>>,
    /// The budget ended the search before it had a patch.
    pub ran_out_of_time: bool,
}

pub struct Symptoms<'a> {
    pub example: &'a Run,
    pub probes: &'a Probes,
    pub lacking: &'a [MissingCut],
    /// Those that a tool points at.
    pub lines: Vec<usize>,
    /// Whether it seems to step off the board.
    pub leaves_board: bool,
}

/// The user's source after some edits.
#[derive(Clone)]
struct Draft {
    text: Vec<u8>,
    kinds: Vec<EditKind>,
    cost: u32,
    standing: Standing,
}

impl Draft {
    fn after(&self, source: &Source, edit: &Edit, standing: Standing) -> Self {
        Self {
            text: edit.apply(source),
            kinds: [&self.kinds[..], &[edit.kind]].concat(),
            cost: self.cost + edit.cost,
            standing,
        }
    }
}

struct Search<'a> {
    editable: Editable<'a>,
    original: &'a [u8],
    symptoms: &'a Symptoms<'a>,
    rungs: Rungs,
    checker: Checker,
    deadline: Instant,
    tried: usize,
}

/// What came of one source's edits.
enum Expansion {
    Patched(Patch),
    Better(Vec<Draft>),
}

pub fn search(
    editable: Editable,
    source: &Source,
    symptoms: &Symptoms,
    budget: Duration,
) -> Result<Repair> {
    let mut search = Search {
        editable,
        original: &source.bytes,
        symptoms,
        rungs: Rungs::new(symptoms.example, symptoms.probes, symptoms.lacking),
        checker: Checker::default(),
        deadline: Instant::now() + budget,
        tried: 0,
    };
    if uses_pch([&source.bytes]) {
        editable.subject.runner.expect_builds_with_pch(usize::MAX);
    }
    let (standing, _) = search.rungs.standing_of_program(editable.subject)?;
    let mut waiting = vec![Draft {
        text: source.bytes.clone(),
        kinds: Vec::new(),
        cost: 0,
        standing,
    }];
    let mut seen = HashSet::from([source.bytes.clone()]);
    let mut partial = None;
    while let Some(draft) = waiting.pop().filter(|_| search.has_time()) {
        match search.expand(&draft)? {
            Expansion::Patched(patch) => {
                let patch = search.without_needless_changes(patch)?;
                return Ok(Repair {
                    patch: Some(patch),
                    ..Repair::default()
                });
            }
            Expansion::Better(mut drafts) => {
                if let Some(best) = drafts
                    .first()
                    .filter(|best| draft.kinds.is_empty() && best.standing.mends_most_of(standing))
                {
                    partial = Some(best.text.clone());
                }
                drafts.retain(|draft| {
                    draft.kinds.len() < MOST_EDITS && seen.insert(draft.text.clone())
                });
                waiting.extend(drafts.into_iter().take(MOST_SUCCESSORS));
                waiting.sort_by_key(|draft| std::cmp::Reverse(draft.standing.at_cost(draft.cost)));
            }
        }
    }
    Ok(Repair {
        patch: None,
        partial,
        ran_out_of_time: !search.has_time(),
    })
}

impl Search<'_> {
    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    fn expand(&mut self, draft: &Draft) -> Result<Expansion> {
        let mut better: Vec<Draft> = Vec::new();
        let Some(source) = Source::parse(self.editable.syntax, draft.text.clone()) else {
            return Ok(Expansion::Better(better));
        };
        let mut false_hopes = 0;
        for round in self.batches(&source).chunks(rayon::current_num_threads()) {
            if !self.has_time() {
                break;
            }
            let stage = format!("searching for a patch: {} tried", count(self.tried, "edit"));
            self.editable.subject.notes.progress(Progress::Stage(stage));
            self.tried += round.iter().map(Vec::len).sum::<usize>();
            let results: Result<Vec<_>> = round
                .par_iter()
                .map(|batch| self.try_batch(draft, &source, batch))
                .collect();
            let mut hopes: Vec<Draft> = results?.into_iter().flatten().collect();
            hopes.sort_by_key(|hope| (hope.standing, hope.cost));
            for mut hope in hopes {
                if hope.standing.is_at_top() {
                    if false_hopes == MOST_FALSE_HOPES {
                        continue;
                    }
                    if let Some(patch) = self.confirm(&mut hope)? {
                        return Ok(Expansion::Patched(patch));
                    }
                    false_hopes += 1;
                }
                better.push(hope);
            }
            false_hopes = false_hopes.min(MOST_FALSE_HOPES - 1);
        }
        better.sort_by_key(|hope| hope.standing.at_cost(hope.cost));
        // Edits that stand just alike are most likely one change in several forms.
        better.dedup_by_key(|hope| (hope.standing, hope.kinds.last().copied()));
        Ok(Expansion::Better(better))
    }

    /// The source's edits as they are built together, the most natural first.
    fn batches(&self, source: &Source) -> Vec<Vec<Edit>> {
        let mut edits = source.edits(&self.editable.subject.edition.bounds);
        let needs_room =
            self.symptoms.example.test.cases.len() > 50 || !self.symptoms.lines.is_empty();
        for edit in &mut edits {
            let line = source.line_at(edit.position());
            if self
                .symptoms
                .lines
                .iter()
                .any(|suspect| suspect.abs_diff(line) <= NEAR_LINES)
            {
                edit.cost -= 1;
            }
            if edit.kind == EditKind::Room && needs_room {
                edit.cost -= 9;
            }
            // Clearing the board would only hide what it does there.
            if edit.kind == EditKind::Reset && self.symptoms.leaves_board {
                edit.cost += 8;
            }
            if edit.kind == EditKind::Cut && !self.symptoms.lacking.is_empty() {
                edit.cost -= 4;
            }
        }
        edits.sort_by_key(|edit| edit.cost);
        let is_alone = |edit: &Edit| edit.needs_own_build && source.syntax != Syntax::Python;
        let (alone, together): (Vec<Edit>, Vec<Edit>) = edits.into_iter().partition(is_alone);
        let mut batches: Vec<Vec<Edit>> = together.chunks(BATCH).map(<[Edit]>::to_vec).collect();
        batches.extend(alone.into_iter().map(|edit| vec![edit]));
        batches.sort_by_key(|batch| batch[0].cost);
        for batch in &mut batches {
            batch.sort_by_key(Edit::position);
        }
        batches
    }

    /// The edits that stand better than their source.
    fn try_batch(&self, draft: &Draft, source: &Source, edits: &[Edit]) -> Result<Vec<Draft>> {
        if let [edit] = edits {
            let Some(program) = self.build(edit.apply(source))? else {
                return Ok(Vec::new());
            };
            let (standing, _) = self.rungs.standing_of_program(self.running(&program))?;
            // A reason in the source is enough to go on from, since two faults can hide each other.
            let is_worth_it =
                standing < draft.standing || (standing == draft.standing && edit.cost < 10);
            return Ok(is_worth_it
                .then(|| draft.after(source, edit, standing))
                .into_iter()
                .collect());
        }

        // A failure that does not show in a trial may come from an index out of bounds, or from a
        // variable without a value.
        let traps = [
            "-O0",
            "-fsanitize=bounds",
            "-fsanitize-undefined-trap-on-error",
            "-ftrivial-auto-var-init=pattern",
        ];
        for flags in [&traps[..1], &traps[..]] {
            let Some(harness) = Harness::build(self.editable, source, edits, flags)? else {
                break;
            };
            if let Some(standings) = self.rungs.better_edits(&harness, self.deadline)? {
                return Ok(standings
                    .into_iter()
                    .map(|(number, standing)| draft.after(source, &edits[number - 1], standing))
                    .collect());
            }
            if !source.syntax.is_c() {
                break;
            }
        }
        Ok(Vec::new())
    }

    fn build(&self, text: Vec<u8>) -> Result<Option<Box<Program>>> {
        match self
            .editable
            .subject
            .runner
            .prepare_source(self.editable.language, text)?
        {
            Prepared::Ready(program) => Ok(Some(program)),
            Prepared::CompileError(_) => Ok(None),
        }
    }

    fn running<'p>(&'p self, program: &'p Program) -> Subject<'p> {
        Subject {
            program,
            ..self.editable.subject
        }
    }

    /// Builds the draft by itself. Unless that is the patch, it gets its real standing.
    fn confirm(&mut self, draft: &mut Draft) -> Result<Option<Patch>> {
        draft.standing = Standing::BOTTOM;
        if !self.has_time() {
            return Ok(None);
        }
        self.editable
            .subject
            .notes
            .progress(Progress::Stage("checking a patch".into()));
        let Some(program) = self.build(draft.text.clone())? else {
            return Ok(None);
        };
        let (standing, has_right_answers) =
            self.rungs.standing_of_program(self.running(&program))?;
        draft.standing = standing;
        if !has_right_answers {
            return Ok(None);
        }
        match self.checker.check(self.running(&program), self.deadline)? {
            Checked::Right { cases, is_too_slow } => {
                let patch = Patch {
                    original: self.original.into(),
                    text: draft.text.clone(),
                    kinds: draft.kinds.clone(),
                    checked_on: cases,
                    is_too_slow,
                };
                // For a program that was only slow, right answers are nothing new.
                if !is_too_slow || self.symptoms.lacking.is_empty() {
                    return Ok(Some(patch));
                }
                draft.standing = standing.short_of_top();
            }
            Checked::Wrong(run) => {
                self.rungs.add(&run);
                draft.standing = standing.short_of_top();
            }
            Checked::OutOfTime => {}
        }
        Ok(None)
    }

    /// An early edit may have helped only until a later one was made.
    fn without_needless_changes(&mut self, patch: Patch) -> Result<Patch> {
        if patch.kinds.len() == 1 {
            return Ok(patch);
        }
        for text in source::without_each_change(self.original, &patch.text) {
            let mut draft = Draft {
                text,
                kinds: patch.kinds.clone(),
                cost: 0,
                standing: Standing::BOTTOM,
            };
            if draft.text != self.original
                && let Some(smaller) = self
                    .confirm(&mut draft)?
                    .filter(|smaller| smaller.is_too_slow <= patch.is_too_slow)
            {
                return self.without_needless_changes(smaller);
            }
        }
        Ok(patch)
    }
}
