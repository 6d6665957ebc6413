//! Judges each different program once, and keeps each mark as it comes. Feedback is worked out after
//! that, so that it can cost no mark.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use rayon::prelude::*;

use crate::feedback::Feedback;
use crate::grade::{Attempt, Mark, Store};
use crate::judge::{Habits, Schedule, Verdict};
use crate::maze::Framing;
use crate::plumbing::error::{Error, Result};
use crate::plumbing::escape;
use crate::plumbing::hash::sha256;
use crate::plumbing::lock;
use crate::plumbing::notes::{Progress, Silent};
use crate::plumbing::wording::{count, number};
use crate::run::{Prepared, Program, Submission};
use crate::stress::Subject;

/// By the hash of the attempt: its mark, or why the tool could give none.
pub type Marks = BTreeMap<String, std::result::Result<Mark, String>>;

pub struct Grader<'a> {
    pub schedule: Schedule<'a>,
    /// A hash of all that a mark depends on, apart from the program.
    pub conditions: String,
    pub shows_fixes: bool,
    /// The wrong programs that were built, by hash, for their feedback.
    pub built: Mutex<BTreeMap<String, Program>>,
}

impl Grader<'_> {
    fn key(&self, hash: &str) -> String {
        sha256(format!("{}{hash}", self.conditions))
    }

    pub fn mark(&self, attempts: &[&Attempt], store: &Store) -> Result<Marks> {
        let Schedule { runner, notes, .. } = self.schedule;
        let mut marks = Marks::new();
        let mut waiting = Vec::new();
        let mut kept = 0;
        for (hash, attempt) in distinct(attempts) {
            let mark = store.mark(&self.key(&hash));
            kept += usize::from(mark.is_some());
            // A compile error may be the compiler's fault, and that may have been mended since.
            match mark.filter(|mark| mark.verdict != Verdict::CompileError) {
                Some(mark) => _ = marks.insert(hash, Ok(mark)),
                None => waiting.push((hash, attempt)),
            }
        }
        let retried = kept - marks.len();
        let mut status = format!(
            "{} to judge; {} kept from before",
            count(waiting.len() - retried, "program"),
            number(kept)
        );
        if retried > 0 {
            status += &format!(
                ", of which {} that did not compile will be tried again",
                number(retried)
            );
        }
        notes.status(status);
        runner.expect_builds_with_pch(
            waiting
                .iter()
                .filter(|(_, attempt)| attempt.uses_pch())
                .count(),
        );

        let marks = Mutex::new(marks);
        let unsaved = OnceLock::new();
        let submissions: Vec<_> = waiting
            .iter()
            .map(|(_, attempt)| attempt.submission())
            .collect();
        self.schedule
            .judge_each(&submissions, &|index, judged, program| {
                let hash = &waiting[index].0;
                match program {
                    Some(program) if judged.is_accepted() => program.discard(),
                    Some(program) => _ = lock(&self.built).insert(hash.clone(), program.clone()),
                    None => {}
                }
                // A failure of the tool is not kept.
                let mark = Mark::of(judged);
                if let Ok(mark) = &mark
                    && let Err(error) = store.keep_mark(&self.key(hash), mark)
                {
                    let _ = unsaved.set(error);
                }
                lock(&marks).insert(hash.clone(), mark);
            });
        if let Some(error) = unsaved.into_inner() {
            return Err(error);
        }
        let marks = std::mem::take(&mut *lock(&marks));
        let failures: BTreeSet<&String> = marks
            .values()
            .filter_map(|mark| mark.as_ref().err())
            .collect();
        for failure in failures {
            notes.warn(format!("not judged: {failure}"));
        }
        Ok(marks)
    }

    /// Gives each of these attempts' marks that lacks it the score with its slips looked past.
    pub fn add_forgiven_scores(
        &self,
        attempts: &[&Attempt],
        marks: &mut Marks,
        store: &Store,
    ) -> Result<()> {
        let mut waiting = distinct(attempts);
        waiting.retain(|hash, _| {
            marks[hash]
                .as_ref()
                .is_ok_and(|mark| mark.forgiven_score.is_none())
        });
        let observe = |(hash, attempt): (&String, &&Attempt)| match &marks[hash] {
            Ok(mark) if mark.has_failed_a_test() => Ok(self
                .with_habits(hash, attempt)?
                .map(|program| (hash.clone(), program))),
            _ => Ok(None),
        };
        let observed: Vec<Option<_>> = waiting.par_iter().map(observe).collect::<Result<_>>()?;
        let (hashes, programs): (Vec<String>, Vec<_>) = observed.into_iter().flatten().unzip();
        let scores = Mutex::new(BTreeMap::new());
        self.schedule
            .judge_past_slips(&programs, &|index, judged, _| {
                _ = lock(&scores).insert(&hashes[index], judged.score)
            });
        for hash in waiting.keys() {
            if let Some(Ok(mark)) = marks.get_mut(hash) {
                // A failure of the tool is not kept.
                mark.forgiven_score = lock(&scores)
                    .get(hash)
                    .map_or(Some(mark.score), |score| score.map(|it| it.max(mark.score)));
                store.keep_mark(&self.key(hash), mark)?;
            }
        }
        Ok(())
    }

    /// `None` if it answers the sample in no style.
    fn with_habits(
        &self,
        hash: &str,
        attempt: &Attempt,
    ) -> Result<Option<(Submission, Program, Habits)>> {
        let Schedule {
            runner, edition, ..
        } = self.schedule;
        let Some(program) = self.program(hash, attempt)? else {
            return Ok(None);
        };
        let source = attempt
            .sources()
            .values()
            .flatten()
            .copied()
            .collect::<Vec<u8>>();
        let Some((mut habits, _)) = Habits::observe(runner, &program, edition, &source)? else {
            return Ok(None);
        };
        // Reading many cases is a skill that is marked.
        if habits.framing == Framing::Single {
            habits.framing = edition.io.cases;
        }
        Ok(Some((attempt.submission(), program, habits)))
    }

    /// As it was built for its mark, or else built now.
    fn program(&self, hash: &str, attempt: &Attempt) -> Result<Option<Program>> {
        if !lock(&self.built).contains_key(hash)
            && let Prepared::Ready(program) = self.schedule.runner.prepare(&attempt.submission())?
        {
            lock(&self.built).insert(hash.into(), *program);
        }
        Ok(lock(&self.built).get(hash).cloned())
    }

    /// Adds feedback to each of these attempts' marks that lacks it.
    pub fn add_feedback(
        &self,
        attempts: &[&Attempt],
        marks: &mut Marks,
        store: &Store,
    ) -> Result<()> {
        let notes = self.schedule.notes;
        let mut waiting = Vec::new();
        for (hash, attempt) in distinct(attempts) {
            if let Some(Ok(mark)) = marks.get(&hash)
                && mark.needs_feedback()
            {
                waiting.push((hash, attempt, mark.clone()));
            }
        }
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let by_thread = rayon::broadcast(|_| -> Result<Marks> {
            let mut finished = Marks::new();
            while let Some((hash, attempt, mark)) = waiting.get(next.fetch_add(1, Relaxed)) {
                let outcome = catch_unwind(AssertUnwindSafe(|| self.feedback(hash, attempt, mark)));
                match outcome.unwrap_or_else(|_| Err(Error::Bug("it stopped short".into()))) {
                    Ok(feedback) => {
                        let mark = Mark {
                            feedback,
                            ..mark.clone()
                        };
                        store.keep_mark(&self.key(hash), &mark)?;
                        finished.insert(hash.clone(), Ok(mark));
                    }
                    Err(error) => {
                        let name = escape::visible(&attempt.names()[0]);
                        notes.warn(format!("{name} has its mark, but no feedback: {error}"));
                    }
                }
                notes.progress(Progress::Steps {
                    stage: "feedback",
                    done: done.fetch_add(1, Relaxed) + 1,
                    total: waiting.len(),
                });
            }
            Ok(finished)
        });
        notes.progress(Progress::Finished);
        for finished in by_thread {
            marks.extend(finished?);
        }
        Ok(())
    }

    fn feedback(&self, hash: &str, attempt: &Attempt, mark: &Mark) -> Result<Option<Feedback>> {
        let Schedule {
            runner,
            edition,
            tests,
            ..
        } = self.schedule;
        let submission = attempt.submission();
        let Some(program) = self.program(hash, attempt)? else {
            return Ok(None);
        };
        let subject = Subject {
            runner,
            submission: &submission,
            program: &program,
            edition,
            habits: None,
            notes: &Silent,
        };
        let feedback = Feedback::of(
            subject,
            mark.verdict,
            &mark.subtasks,
            tests,
            self.shows_fixes,
        );
        program.discard();
        feedback.map(Some)
    }
}

/// By their hashes.
fn distinct<'a>(attempts: &[&'a Attempt]) -> BTreeMap<String, &'a Attempt> {
    attempts
        .iter()
        .map(|&attempt| (attempt.hash.clone(), attempt))
        .collect()
}
