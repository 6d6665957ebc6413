//! Judges each different program once, and keeps each mark as it comes. Feedback is worked out after
//! that, so that it can cost no mark.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use rayon::prelude::*;

use crate::list::Attempt;
use crate::mark::Mark;
use crate::record::Store;
use tempter_debug::feedback::Feedback;
use tempter_debug::stress::Subject;
use tempter_judge::run::{Prepared, Program, Runner, Submission};
use tempter_judge::{Habits, Schedule, Verdict};
use tempter_maze::Framing;
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::notes::{Notes, Progress, Silent};
use tempter_plumbing::wording::{count, number};
use tempter_plumbing::{escape, lock};

/// By the hash of the attempt: its mark, or why the tool could give none.
pub type Marks = BTreeMap<String, std::result::Result<Arc<Mark>, String>>;

/// Where the marks of the present round are kept.
#[derive(Clone, Copy)]
pub struct Shelf<'a> {
    pub store: &'a Store,
    pub round: u32,
}

impl Shelf<'_> {
    fn keep(self, hash: &str, mark: &Mark) -> Result<()> {
        self.store.keep_mark(self.round, hash, mark)
    }
}

pub struct Grader {
    shows_fixes: bool,
    /// The wrong programs that were built, by hash, for their feedback.
    built: Mutex<BTreeMap<String, Program>>,
}

impl Grader {
    pub fn new(shows_fixes: bool) -> Self {
        Self {
            shows_fixes,
            built: Mutex::default(),
        }
    }

    /// Without feedback that shows more, or less, than is asked for now.
    pub fn kept_marks(&self, attempts: &[&Attempt], shelf: Shelf) -> Marks {
        let mut marks = Marks::new();
        for hash in distinct(attempts).into_keys() {
            if let Some(mut mark) = shelf.store.mark(shelf.round, &hash) {
                mark.feedback
                    .take_if(|_| mark.feedback_shows_fixes != self.shows_fixes);
                marks.insert(hash, Ok(mark.into()));
            }
        }
        marks
    }

    /// Those with no mark. A compile error may be the compiler's fault, so it is tried again with another compiler.
    pub fn waiting<'a>(
        attempts: &[&'a Attempt],
        marks: &Marks,
        runner: &Runner,
        notes: &dyn Notes,
    ) -> Vec<&'a Attempt> {
        let (kept, mut waiting): (Vec<&Attempt>, Vec<&Attempt>) = distinct(attempts)
            .into_values()
            .partition(|it| marks.contains_key(&it.hash));
        let mut status = format!(
            "{} to judge; {} kept from before",
            count(waiting.len(), "program"),
            number(kept.len())
        );
        let has_new_compiler = |attempt: &&Attempt| {
            marks[&attempt.hash].as_ref().is_ok_and(|mark| {
                mark.verdict == Verdict::CompileError
                    && compiler_of(attempt, runner).is_some_and(|it| mark.compiler != Some(it))
            })
        };
        let retried: Vec<&Attempt> = kept.into_iter().filter(has_new_compiler).collect();
        if !retried.is_empty() {
            status += &format!(
                ", of which {} that did not compile will be tried again",
                number(retried.len())
            );
        }
        notes.status(status);
        waiting.extend(retried);
        waiting
    }

    pub fn mark(&self, schedule: Schedule, waiting: &[&Attempt], shelf: Shelf) -> Result<Marks> {
        let Schedule { runner, notes, .. } = schedule;
        runner.expect_builds_with_pch(waiting.iter().filter(|attempt| attempt.uses_pch()).count());

        let marks = Mutex::new(Marks::new());
        let unsaved = OnceLock::new();
        let submissions: Vec<_> = waiting.iter().map(|attempt| attempt.submission()).collect();
        schedule.judge_each(&submissions, &|index, judged, program| {
            let hash = &waiting[index].hash;
            match program {
                Some(program) if judged.is_accepted() => program.discard(),
                Some(program) => _ = lock(&self.built).insert(hash.clone(), program.clone()),
                None => {}
            }
            // A failure of the tool is not kept.
            let mark = Mark::of(judged).map(|mut mark| {
                if mark.verdict == Verdict::CompileError {
                    mark.compiler = compiler_of(waiting[index], runner);
                }
                Arc::new(mark)
            });
            if let Ok(mark) = &mark
                && let Err(error) = shelf.keep(hash, mark)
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
        schedule: Schedule,
        attempts: &[&Attempt],
        marks: &mut Marks,
        shelf: Shelf,
    ) -> Result<()> {
        let mut waiting = distinct(attempts);
        waiting.retain(|hash, _| {
            marks[hash]
                .as_ref()
                .is_ok_and(|mark| mark.forgiven_score.is_none())
        });
        let observe = |(hash, attempt): (&String, &&Attempt)| match &marks[hash] {
            Ok(mark) if mark.has_failed_a_test() => Ok(self
                .with_habits(schedule, attempt, mark)?
                .map(|program| (hash.clone(), program))),
            _ => Ok(None),
        };
        let observed: Vec<Option<_>> = waiting.par_iter().map(observe).collect::<Result<_>>()?;
        let (hashes, programs): (Vec<String>, Vec<_>) = observed.into_iter().flatten().unzip();
        let scores = Mutex::new(BTreeMap::new());
        schedule.judge_past_slips(&programs, &|index, judged, _| {
            _ = lock(&scores).insert(&hashes[index], judged.score)
        });
        for hash in waiting.keys() {
            if let Some(Ok(mark)) = marks.get_mut(hash) {
                let mark = Arc::make_mut(mark);
                // A failure of the tool is not kept.
                mark.forgiven_score = lock(&scores)
                    .get(hash)
                    .map_or(Some(mark.score), |score| score.map(|it| it.max(mark.score)));
                shelf.keep(hash, mark)?;
            }
        }
        Ok(())
    }

    /// `None` if it answers the sample in no style.
    fn with_habits(
        &self,
        schedule: Schedule,
        attempt: &Attempt,
        mark: &Mark,
    ) -> Result<Option<(Submission, Program, Habits)>> {
        let Schedule {
            runner, edition, ..
        } = schedule;
        let Some(mut program) = self.program(runner, attempt)? else {
            return Ok(None);
        };
        if mark.lacks_return
            && let Some(unoptimised) = runner.prepare_unoptimised(&attempt.submission(), &program)
        {
            program = *unoptimised;
        }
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
    fn program(&self, runner: &Runner, attempt: &Attempt) -> Result<Option<Program>> {
        let hash = &attempt.hash;
        if !lock(&self.built).contains_key(hash)
            && let Prepared::Ready(program) = runner.prepare(&attempt.submission())?
        {
            lock(&self.built).insert(hash.into(), *program);
        }
        Ok(lock(&self.built).get(hash).cloned())
    }

    /// Adds feedback to each of these attempts' marks that lacks it.
    pub fn add_feedback(
        &self,
        schedule: Schedule,
        attempts: &[&Attempt],
        marks: &mut Marks,
        shelf: Shelf,
    ) -> Result<()> {
        let notes = schedule.notes;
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
                let outcome =
                    catch_unwind(AssertUnwindSafe(|| self.feedback(schedule, attempt, mark)));
                match outcome.unwrap_or_else(|_| Err(Error::Bug("it stopped short".into()))) {
                    Ok(feedback) => {
                        let mark = Mark {
                            feedback,
                            feedback_shows_fixes: self.shows_fixes,
                            ..Mark::clone(mark)
                        };
                        shelf.keep(hash, &mark)?;
                        finished.insert(hash.clone(), Ok(mark.into()));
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

    fn feedback(
        &self,
        schedule: Schedule,
        attempt: &Attempt,
        mark: &Mark,
    ) -> Result<Option<Feedback>> {
        let Schedule {
            runner,
            edition,
            tests,
            ..
        } = schedule;
        let submission = attempt.submission();
        let Some(program) = self.program(runner, attempt)? else {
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
        let feedback = Feedback::of(subject, &mark.lost_subtasks(tests), tests, self.shows_fixes);
        program.discard();
        feedback.map(Some)
    }
}

fn compiler_of(attempt: &Attempt, runner: &Runner) -> Option<String> {
    runner.stamp(runner.settings.languages.named(attempt.language_key()))
}

/// By their hashes.
fn distinct<'a>(attempts: &[&'a Attempt]) -> BTreeMap<String, &'a Attempt> {
    attempts
        .iter()
        .map(|&attempt| (attempt.hash.clone(), attempt))
        .collect()
}
