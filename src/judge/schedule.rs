//! The one scheduler. It judges many submissions on many tests in parallel, with results that do not
//! depend on the order in which they finish.
//!
//! Programs that run side by side slow each other. So each may run past its time limit, and one that
//! ends just over the limit is a close call: it is run again with nothing else running.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use crate::run::{Ending, Limit, Limits, Outcome, Prepared, Program, Runner, Submission};
use crate::score::subtask_results;
use crate::{Habits, Judged, Status, TestResult, Verdict, assess, run_test};
use tempter_plumbing::error::Result;
use tempter_plumbing::hash::sha256;
use tempter_plumbing::messages::Message;
use tempter_plumbing::notes::{Notes, Progress};
use tempter_plumbing::{escape, lock};
use tempter_problem::Edition;
use tempter_problem::dataset::Test;

/// A program that ends within this many times its limit is a close call.
const CLOSE_CALL_FACTOR: u32 = 2;
const CLOSE_CALL_RERUNS: usize = 2;

/// How the tests are run.
#[derive(Clone, Copy, Default)]
pub struct TestOptions<'a> {
    /// Go on after a failure, where otherwise the rest of that subtask is skipped.
    pub all: bool,
    /// Hand over the files' own bytes, not their canonical form.
    pub raw: bool,
    /// Where the data lies, to warn if a contestant can read it.
    pub data: Option<&'a Path>,
    /// Multiplies the time limit, to see how slow a program is. Nothing is run again then.
    pub time_factor: Option<u32>,
}

#[derive(Clone, Copy)]
pub struct Schedule<'a> {
    pub runner: &'a Runner,
    pub edition: &'a Edition,
    pub tests: &'a [Test],
    pub options: TestOptions<'a>,
    pub notes: &'a dyn Notes,
}

/// Takes a submission's index, its result, and the program if it could be built.
pub type OnJudged<'a> = &'a (dyn Fn(usize, Judged, Option<&Program>) + Sync);

/// A submission while its tests are under way.
struct Pending<'a> {
    index: usize,
    submission: &'a Submission,
    prepared: OnceLock<Result<Prepared>>,
    /// With these, its slips of input and output are looked past.
    habits: Option<&'a Habits>,
    next_test: AtomicUsize,
    /// Compiling is one step, and each test is another.
    steps_done: AtomicUsize,
    runs: Mutex<Runs>,
}

impl<'a> Pending<'a> {
    fn new(index: usize, submission: &'a Submission) -> Self {
        Self {
            index,
            submission,
            prepared: OnceLock::new(),
            habits: None,
            next_test: AtomicUsize::new(0),
            steps_done: AtomicUsize::new(0),
            runs: Mutex::default(),
        }
    }
}

#[derive(Default)]
struct Runs {
    /// By the test's index. A close call has none.
    results: BTreeMap<usize, Result<TestResult>>,
    /// By subtask, the index of the first test that has failed or was a close call.
    stops: HashMap<Option<usize>, usize>,
    is_concluded: bool,
}

impl Schedule<'_> {
    /// Equal sources are judged once. Each distinct failure of the tool is sent to `notes` as well.
    pub fn judge(self, submissions: &[Submission]) -> Vec<Judged> {
        let mut distinct = Vec::new();
        let mut places = Vec::new();
        let mut seen = HashMap::new();
        for submission in submissions {
            let mut place = distinct.len();
            if let Some((language, bytes)) = self.runner.source_of(submission) {
                let extension = tempter_plumbing::files::extension(&submission.name());
                place = *seen
                    .entry((&language.key, extension, sha256(&bytes)))
                    .or_insert(place);
            }
            if place == distinct.len() {
                distinct.push(submission.clone());
            }
            places.push(place);
        }

        let results = Mutex::new(BTreeMap::new());
        self.judge_each(&distinct, &|index, judged, _| {
            lock(&results).insert(index, judged);
        });
        let results = lock(&results);
        let mut all_judged = Vec::new();
        let mut errors = BTreeSet::new();
        for (submission, place) in submissions.iter().zip(places) {
            let mut judged = results[&place].clone();
            judged.program = submission.clone();
            if let Status::Error(message) = &judged.status
                && errors.insert(message.clone())
            {
                self.notes.error(message.clone());
            }
            all_judged.push(judged);
        }
        all_judged
    }

    /// Hands over each result as soon as it is known, from any thread.
    ///
    /// A program is judged as it was sent. If it fails and can be mended, it is judged again, and the mended one
    /// counts unless it does worse.
    pub fn judge_each(self, submissions: &[Submission], on_judged: OnJudged) {
        let hand_over = |index: usize, mut judged: Judged, program: Option<&Program>| {
            if let Some(program) = program {
                self.note_missing_return(program, &mut judged);
            }
            on_judged(index, judged, program);
        };
        let failed = Mutex::new(Vec::new());
        let all = submissions
            .iter()
            .enumerate()
            .map(|(index, submission)| Pending::new(index, submission));
        self.run_all(all.collect(), &|index, judged, program| match program {
            Some(
                as_sent @ Program {
                    mended: Some(mended),
                    ..
                },
            ) if !judged.is_accepted() => {
                lock(&failed).push((index, judged, as_sent.clone(), mended.clone()));
            }
            _ => hand_over(index, judged, program),
        });

        let failed = std::mem::take(&mut *lock(&failed));
        let again = failed
            .iter()
            .enumerate()
            .map(|(place, (index, .., mended))| Pending {
                prepared: Ok(Prepared::Ready(mended.clone())).into(),
                ..Pending::new(place, &submissions[*index])
            });
        self.run_all(again.collect(), &|place, judged, mended| {
            let (index, first, as_sent, _) = &failed[place];
            let merit = |it: &Judged| (it.score, it.tests_passed());
            if merit(&judged) < merit(first) {
                hand_over(*index, first.clone(), Some(as_sent));
            } else {
                hand_over(*index, judged, mended);
            }
        });
    }

    fn note_missing_return(self, program: &Program, judged: &mut Judged) {
        let is_failed = |test: &&Test| {
            judged
                .first_failure()
                .is_some_and(|it| it.name == test.name)
        };
        let Some(test) = self.tests.iter().find(is_failed) else {
            return;
        };
        let passes = |variant: &Program| {
            let outcome = self.run(variant, None, test, CLOSE_CALL_FACTOR);
            outcome.is_ok_and(|outcome| !assess(variant, test, &outcome).has_failed())
        };
        if let Some(place) = self.runner.missing_return(&judged.program, program, passes) {
            let note = Message::new("note-missing-return")
                .with("file", escape::visible(&place.file))
                .with("line", place.line.to_string());
            judged.notes.push(note.text(self.runner.settings.lang));
            judged.lacks_return = true;
        }
    }

    /// The same for programs that have been built, each spoken to in its own style.
    pub fn judge_past_slips(self, programs: &[(Submission, Program, Habits)], on_judged: OnJudged) {
        let mut all = Vec::new();
        for (index, (submission, program, habits)) in programs.iter().enumerate() {
            let prepared = Ok(Prepared::Ready(program.clone().into())).into();
            all.push(Pending {
                prepared,
                habits: Some(habits),
                ..Pending::new(index, submission)
            });
        }
        self.run_all(all, on_judged);
    }

    fn run_all(self, all_pending: Vec<Pending>, on_judged: OnJudged) {
        let steps_each = self.tests.len() + 1;
        let all_steps_done = AtomicUsize::new(0);
        let count_step = |pending: &Pending| {
            self.notes.progress(Progress::Steps {
                stage: "judging",
                done: all_steps_done.fetch_add(1, Relaxed) + 1,
                total: all_pending.len() * steps_each,
            });
            if pending.steps_done.fetch_add(1, Relaxed) + 1 == steps_each {
                self.conclude(pending, false, on_judged);
            }
        };

        let next = AtomicUsize::new(0);
        rayon::broadcast(|_| {
            while let Some(pending) = all_pending.get(next.fetch_add(1, Relaxed)) {
                self.prepare(pending);
                count_step(pending);
                self.run_remaining_tests(pending, &count_step);
            }
            // With no submission left for itself, a thread helps with the others.
            for pending in &all_pending {
                self.run_remaining_tests(pending, &count_step);
            }
        });
        self.notes.progress(Progress::Finished);

        for pending in &all_pending {
            if !lock(&pending.runs).is_concluded {
                self.notes
                    .progress(Progress::Stage("running a close call again, alone".into()));
                self.conclude(pending, true, on_judged);
            }
        }
        self.notes.progress(Progress::Finished);
    }

    /// Waits if another thread is compiling it.
    fn prepare<'p>(self, pending: &'p Pending) -> &'p Result<Prepared> {
        pending
            .prepared
            .get_or_init(|| self.runner.prepare_as_sent(pending.submission))
    }

    fn run_remaining_tests(self, pending: &Pending, count_step: &dyn Fn(&Pending)) {
        loop {
            let index = pending.next_test.fetch_add(1, Relaxed);
            let Some(test) = self.tests.get(index) else {
                return;
            };
            if let Ok(Prepared::Ready(program)) = self.prepare(pending)
                && lock(&pending.runs)
                    .stops
                    .get(&test.subtask)
                    .is_none_or(|&stop| index < stop)
            {
                let result = self
                    .run_among_others(program, pending.habits, test)
                    .transpose();
                let mut runs = lock(&pending.runs);
                if result
                    .as_ref()
                    .is_none_or(|result| self.ends_subtask(result))
                {
                    let stop = runs.stops.entry(test.subtask).or_insert(index);
                    *stop = index.min(*stop);
                }
                runs.results.extend(result.map(|result| (index, result)));
            }
            count_step(pending);
        }
    }

    fn ends_subtask(self, result: &Result<TestResult>) -> bool {
        match result {
            Ok(result) => result.has_failed() && !self.options.all,
            Err(_) => true,
        }
    }

    fn run(
        self,
        program: &Program,
        habits: Option<&Habits>,
        test: &Test,
        time_factor: u32,
    ) -> Result<Outcome> {
        let input = if self.options.raw {
            test.raw()
        } else {
            test.input.as_bytes()
        };
        let mut limits = program.limits();
        limits.cpu *= time_factor;
        match habits {
            Some(habits) => habits.run(self.runner, program, test, limits),
            None => run_test(self.runner, program, test, input, limits),
        }
    }

    /// `None` for a close call.
    fn run_among_others(
        self,
        program: &Program,
        habits: Option<&Habits>,
        test: &Test,
    ) -> Result<Option<TestResult>> {
        let time_factor = self.options.time_factor;
        let outcome = self.run(
            program,
            habits,
            test,
            time_factor.unwrap_or(CLOSE_CALL_FACTOR),
        )?;
        if time_factor.is_none() && is_close_call(&outcome, program.limits()) {
            return Ok(None);
        }
        Ok(Some(assess(program, test, &outcome)))
    }

    fn run_alone(
        self,
        program: &Program,
        habits: Option<&Habits>,
        test: &Test,
    ) -> Result<TestResult> {
        let mut result = assess(program, test, &self.run(program, habits, test, 1)?);
        for _ in 1..CLOSE_CALL_RERUNS {
            if result.verdict == Verdict::TimeLimit {
                result = assess(program, test, &self.run(program, habits, test, 1)?);
            }
        }
        Ok(result)
    }

    /// Hands over the result, unless a close call stands in the way and other programs are running.
    fn conclude(self, pending: &Pending, is_alone: bool, on_judged: OnJudged) {
        let mut judged = Judged::new(pending.submission.clone(), self.edition.max_score());
        let mut runs = lock(&pending.runs);
        let mut built = None;
        match self.prepare(pending) {
            Err(error) => judged.status = Status::Error(error.to_string()),
            Ok(Prepared::CompileError(message)) => {
                judged.verdict = Some(Verdict::CompileError);
                judged.status = Status::CompileError(message.clone());
                judged.subtasks = subtask_results(self.edition, None);
            }
            Ok(Prepared::Ready(program)) => {
                let mut ended = BTreeSet::new();
                for (index, test) in self.tests.iter().enumerate() {
                    if ended.contains(&test.subtask) {
                        continue;
                    }
                    if !is_alone && !runs.results.contains_key(&index) {
                        return;
                    }
                    let result = runs
                        .results
                        .entry(index)
                        .or_insert_with(|| self.run_alone(program, pending.habits, test));
                    if self.ends_subtask(result) {
                        ended.insert(test.subtask);
                    }
                    match result {
                        Ok(result) => judged.tests.push(result.clone()),
                        Err(error) => judged.status = Status::Error(error.to_string()),
                    }
                }
                judged.close_call = is_alone;
                self.describe(program, &mut judged);
                built = Some(&**program);
            }
        }
        if judged.verdict.is_some() {
            judged.score = Some(judged.subtasks.iter().map(|subtask| subtask.score).sum());
        }
        runs.results.clear();
        runs.is_concluded = true;
        on_judged(pending.index, judged, built);
    }

    /// Fills in what follows from the program and the results of its tests.
    fn describe(self, program: &Program, judged: &mut Judged) {
        if matches!(judged.status, Status::Ran) {
            let failure = judged.first_failure();
            judged.verdict = Some(failure.map_or(Verdict::Accepted, |test| test.verdict));
            judged.subtasks = subtask_results(self.edition, Some(&judged.tests));
        }
        if self
            .options
            .data
            .is_some_and(|data| program.is_granted(data))
        {
            judged
                .notes
                .push("the dataset lies under a path that it may read".into());
        }
        judged.time_limit = Some(program.limits().cpu);
        judged.memory_limit = Some(program.limits().memory);
        judged.language.clone_from(&program.language);
        judged.notes.extend(program.notes.iter().cloned());
    }
}

/// Whether the run ended by itself, but after `limits` would have stopped it.
fn is_close_call(outcome: &Outcome, limits: Limits) -> bool {
    let was_stopped = matches!(outcome.ending, Ending::Exceeded(Limit::Cpu | Limit::Wall));
    !was_stopped && (outcome.usage.cpu > limits.cpu || outcome.usage.wall > limits.wall())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use bytesize::ByteSize;
    use tempter_sandbox::Usage;

    use super::*;

    #[test]
    fn a_close_call_ends_by_itself_but_late() {
        let limits = Limits {
            cpu: Duration::from_secs(1),
            memory: ByteSize::mib(64),
            output: ByteSize::mib(4),
        };
        for (cpu_ms, wall_ms, ending, expected) in [
            (900, 1000, Ending::Exited(0), false),
            (1100, 1200, Ending::Exited(0), true),
            (1100, 1200, Ending::Exceeded(Limit::Output), true),
            (10, 5000, Ending::Exited(0), true),
            (2001, 2100, Ending::Exceeded(Limit::Cpu), false),
        ] {
            let usage = Usage {
                cpu: Duration::from_millis(cpu_ms),
                wall: Duration::from_millis(wall_ms),
                ..Usage::default()
            };
            let (stdout, stderr) = Default::default();
            let outcome = Outcome {
                ending,
                usage,
                stdout,
                stderr,
            };
            assert_eq!(
                is_close_call(&outcome, limits),
                expected,
                "{cpu_ms} {wall_ms}"
            );
        }
    }
}
