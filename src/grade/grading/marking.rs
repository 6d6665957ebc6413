//! Judges the programs that have no mark yet, and explains those that have no feedback.

use super::Grading;
use crate::list::Attempt;
use crate::marks::{Grader, Marks, Shelf};
use crate::result::GradeResult;
use crate::rounds::NO_TESTS;
use crate::test_data::TestData;
use tempter_judge::run::Runner;
use tempter_judge::{Schedule, TestOptions, Verdict};
use tempter_plumbing::error::Result;
use tempter_plumbing::notes::{Notes, Silent};

impl Grading<'_> {
    /// An attempt that does not compile gives way to the first of its fallbacks that does.
    pub(super) fn mark(&mut self) -> Result<()> {
        let rule = self.intake.record.options.attempt();
        let students = self.intake.list.students.iter();
        let mut next: Vec<Attempt> = students
            .flat_map(|it| rule.candidates(&it.attempts))
            .cloned()
            .collect();
        let mut counts = self.notes;
        loop {
            self.mark_each(next.iter().collect(), counts)?;
            next.retain(|attempt| {
                !attempt.fallbacks.is_empty() && does_not_compile(attempt, &self.marks)
            });
            if next.is_empty() {
                break;
            }
            next.iter_mut().for_each(Attempt::fall_back);
            counts = &Silent;
        }
        for attempt in self
            .intake
            .list
            .students
            .iter_mut()
            .flat_map(|it| &mut it.attempts)
        {
            let built = attempt
                .selections()
                .find(|it| !does_not_compile(it, &self.marks));
            if let Some(built) = built.cloned() {
                *attempt = built;
            }
        }
        Ok(())
    }

    /// `counts` is told how many there are to judge.
    fn mark_each(&mut self, candidates: Vec<&Attempt>, counts: &dyn Notes) -> Result<()> {
        let record = &self.intake.record;
        let shelf = Shelf {
            store: &self.store,
            round: record.round,
        };
        self.marks
            .extend(self.grader.kept_marks(&candidates, shelf));
        let Some(kept) = &record.tests else {
            for attempt in candidates {
                self.marks
                    .entry(attempt.hash.clone())
                    .or_insert(Err(NO_TESTS.into()));
            }
            return Ok(());
        };
        let waiting = Grader::waiting(&candidates, &self.marks, &self.runner, counts);
        let lacks_forgiven_score = self
            .marks
            .values()
            .flatten()
            .any(|mark| mark.forgiven_score.is_none());
        if !waiting.is_empty() || lacks_forgiven_score {
            self.data.load(kept, &self.store)?;
            let schedule = schedule(&self.runner, &self.data, self.notes);
            self.marks
                .extend(self.grader.mark(schedule, &waiting, shelf)?);
            self.grader
                .add_forgiven_scores(schedule, &candidates, &mut self.marks, shelf)?;
        }
        Ok(())
    }

    fn lacking_feedback<'r>(&self, result: &'r GradeResult) -> Vec<&'r Attempt> {
        let chosen = result
            .students
            .iter()
            .filter_map(|row| row.attempt.as_ref());
        let is_lacking = |it: &&Attempt| {
            self.marks[&it.hash]
                .as_ref()
                .is_ok_and(|mark| mark.needs_feedback())
        };
        chosen
            .filter(|it| self.intake.record.tests.is_some() && is_lacking(it))
            .collect()
    }

    pub fn needs_feedback(&self, result: &GradeResult) -> bool {
        !self.lacking_feedback(result).is_empty()
    }

    pub fn add_feedback(&mut self, result: &mut GradeResult) -> Result<()> {
        let record = &self.intake.record;
        if let Some(kept) = &record.tests {
            self.data.load(kept, &self.store)?;
        }
        let attempts = self.lacking_feedback(result);
        let shelf = Shelf {
            store: &self.store,
            round: record.round,
        };
        self.grader.add_feedback(
            schedule(&self.runner, &self.data, self.notes),
            &attempts,
            &mut self.marks,
            shelf,
        )?;
        for row in result.students.iter_mut().chain(&mut result.view.groups) {
            if let Some(Ok(mark)) = row.attempt.as_ref().map(|it| &self.marks[&it.hash]) {
                row.take_feedback(mark.clone());
            }
        }
        Ok(())
    }
}

fn does_not_compile(attempt: &Attempt, marks: &Marks) -> bool {
    matches!(marks.get(&attempt.hash), Some(Ok(mark)) if mark.verdict == Verdict::CompileError)
}

fn schedule<'s>(runner: &'s Runner, data: &'s TestData, notes: &'s dyn Notes) -> Schedule<'s> {
    Schedule {
        runner,
        edition: &data.edition,
        tests: data.tests().unwrap_or_default(),
        options: TestOptions::default(),
        notes,
    }
}
