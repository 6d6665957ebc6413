//! Measures data without the catalogue: makes mistakes in a right solution, and sees which it lets through.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;
use serde::Serialize;

use super::rules::{Offer, Rule, offers};
use super::schema::{Combination, Schema};
use super::solution::Solution;
use crate::diagnose::{Builder, Roles, TrialEnding, probes};
use crate::stress::{self, Batches, Subject};
use tempter_generators::Key;
use tempter_judge::run::{Prepared, Runner, Submission};
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::escape;
use tempter_plumbing::notes::{Notes, Progress};
use tempter_problem::Edition;
use tempter_problem::dataset::Test;
use tempter_source::{Edit, Source, Syntax};

const BATCH: usize = 100;
/// With a suite from another seed, these make the stronger search.
const FRESH_FILES: usize = 30;
/// A mutant that needs this many times the solution's work on a file is not waited for.
const SLOWER: u64 = 3;
const SPARE_FUEL: u64 = 200_000;
/// For the solution itself, which is known to finish.
const AMPLE_FUEL: u64 = 2_000_000_000;

#[derive(Default, Serialize)]
pub struct Mutants {
    /// Those that compile.
    pub made: usize,
    /// Those that were seen to fail. The others are right, or only slower, as far as is known.
    pub wrong: usize,
    pub caught: usize,
    pub survivors: Vec<Survivor>,
}

#[derive(Serialize)]
pub struct Survivor {
    pub line: usize,
    /// From the solution to the mutant.
    pub patch: String,
    /// One that catches it.
    pub input: String,
}

pub fn mutants(
    runner: &Runner,
    solution: &Path,
    edition: &Edition,
    data: &[Test],
    notes: &dyn Notes,
) -> Result<Mutants> {
    let name = escape::path(solution);
    let submission = Submission::File(solution.into());
    let program = match runner.prepare(&submission)? {
        Prepared::Ready(program) => program,
        Prepared::CompileError(message) => {
            return Err(Error::Invalid(format!(
                "{name} does not compile:\n{message}"
            )));
        }
    };
    let subject = Subject {
        runner,
        submission: &submission,
        program: &program,
        edition,
        habits: None,
        notes,
    };
    let parsed = runner.source_of(&submission).and_then(|(language, bytes)| {
        Some((language, Source::parse(Syntax::of(&language.key)?, bytes)?))
    });
    let Some((language, source)) = parsed else {
        return Err(Error::Invalid(format!(
            "{name}: mutants need one source file of up to 64 KiB, in C, C++, Java or Python"
        )));
    };
    subject
        .notes
        .progress(Progress::Stage("making a stronger search".into()));
    let probes = probes(subject.edition)?;
    let batches = Batches::new(Key::new(1).child("mutants"), subject.edition)?;
    let numbers = (0..FRESH_FILES + batches.first_pass()).into_par_iter();
    let make = |number: usize| match number.checked_sub(FRESH_FILES) {
        None => batches.fresh(number),
        Some(index) => Ok(edition.tests(&batches.get(index)?.files.concat())),
    };
    let stronger = numbers.map(make).collect::<Result<Vec<_>>>()?.concat();
    for test in probes.iter().chain(data) {
        let result = subject
            .run_test(test.clone(), subject.program.limits())?
            .result;
        if result.has_failed() {
            let place = if test.name.is_empty() {
                "tempter's own cases".into()
            } else {
                escape::visible(&test.name)
            };
            return Err(Error::Invalid(format!(
                "{name}: mutants need a right solution, and this gets {} on {place}",
                result.verdict
            )));
        }
    }

    let roles = Roles::default();
    let is_mistake = |rule: &Rule| rule.tier.is_blind();
    let mut edits = offers(&Solution::new(&source, &roles, edition), is_mistake);
    edits.sort_by_key(|offer| offer.edit.position());
    let audit = Audit {
        subject,
        builder: Builder {
            runner,
            language,
            syntax: source.syntax,
            original: Some(&program),
        },
        source: &source,
        probes: &probes,
        data,
        stronger: &stronger,
        done: 0.into(),
        total: edits.len(),
    };
    let parts: Result<Vec<Mutants>> = edits
        .par_chunks(BATCH)
        .map(|edits| audit.run(edits))
        .collect();
    subject.notes.progress(Progress::Finished);
    let mut all = Mutants::default();
    for part in parts? {
        all.made += part.made;
        all.wrong += part.wrong;
        all.caught += part.caught;
        all.survivors.extend(part.survivors);
    }
    Ok(all)
}

struct Audit<'a> {
    subject: Subject<'a>,
    builder: Builder<'a>,
    source: &'a Source,
    probes: &'a [Test],
    data: &'a [Test],
    stronger: &'a [Test],
    done: AtomicUsize,
    total: usize,
}

impl Audit<'_> {
    fn run(&self, edits: &[Offer]) -> Result<Mutants> {
        let subject = self.subject;
        let Some(harness) = Schema::build(self.builder, self.source, edits, &["-O1"])? else {
            let name = escape::visible(subject.submission.name());
            return Err(Error::Invalid(format!(
                "{name}: its mutants cannot be built together; try a plainer solution"
            )));
        };
        let mut alive: Vec<usize> = (0..edits.len())
            .filter(|&number| harness.holds(&[number]))
            .collect();
        if self.source.syntax == Syntax::Python {
            let parse = |number: usize| {
                Source::parse(Syntax::Python, edits[number].edit.apply(&self.source.bytes))
            };
            alive.retain(|&number| parse(number).is_some_and(|mutant| !mutant.root().is_broken()));
        }
        let mut mutants = Mutants {
            made: alive.len(),
            ..Mutants::default()
        };

        // Small files first, where an endless mutant is cheap to tell from a slow one.
        let mut wrong = self.take_failing(&harness, &mut alive, self.probes, true)?;
        let mut known: Vec<usize> = wrong.iter().map(|(number, _)| *number).collect();
        mutants.caught += self
            .take_failing(&harness, &mut known, self.data, false)?
            .len();
        mutants.caught += self
            .take_failing(&harness, &mut alive, self.data, false)?
            .len();
        wrong.retain(|(number, _)| known.contains(number));
        wrong.extend(self.take_failing(&harness, &mut alive, self.stronger, false)?);

        mutants.wrong = mutants.caught;
        for (number, failed) in wrong {
            self.judge(&edits[number].edit, failed, &mut mutants)?;
        }
        let done = self.done.fetch_add(edits.len(), Relaxed) + edits.len();
        subject.notes.progress(Progress::Stage(format!(
            "trying mutants: {done} of {}",
            self.total
        )));
        Ok(mutants)
    }

    /// Removes those that fail, and gives each with the file that it failed.
    fn take_failing<'t>(
        &self,
        harness: &Schema,
        numbers: &mut Vec<usize>,
        tests: &'t [Test],
        are_tiny: bool,
    ) -> Result<Vec<(usize, &'t Test)>> {
        let mut failed = Vec::new();

        for test in tests {
            if numbers.is_empty() {
                break;
            }
            let own = harness.run(&[Vec::new()], test, AMPLE_FUEL)?;
            let Some(own) = own.first().filter(|own| own.passes(test)) else {
                continue;
            };
            let fuel = SPARE_FUEL + own.fuel_used * if are_tiny { 100 } else { SLOWER };
            let singles: Vec<Combination> = numbers.iter().map(|&number| vec![number]).collect();
            let trials = harness.run(&singles, test, fuel)?;
            for (number, trial) in std::mem::take(numbers).into_iter().zip(trials) {
                let is_only_slow = trial.ending == TrialEnding::OutOfFuel && !are_tiny;
                if is_only_slow || trial.passes(test) {
                    numbers.push(number);
                } else {
                    failed.push((number, test));
                }
            }
        }
        Ok(failed)
    }

    /// A mutant that seems to survive is built and judged like any submission.
    fn judge(&self, edit: &Edit, failed: &Test, mutants: &mut Mutants) -> Result<()> {
        let text = edit.tidied(self.source).apply(&self.source.bytes);
        let subject = self.subject;
        let Prepared::Ready(program) = subject
            .runner
            .prepare_source(self.builder.language, text.clone())?
        else {
            mutants.made -= 1;
            return Ok(());
        };
        let subject = Subject {
            program: &program,
            ..subject
        };
        let failure = subject.run_test(failed.clone(), program.limits())?;
        if !failure.result.has_failed() {
            return Ok(());
        }
        mutants.wrong += 1;
        for test in self.data {
            if subject
                .run_test(test.clone(), program.limits())?
                .result
                .has_failed()
            {
                mutants.caught += 1;
                return Ok(());
            }
        }
        let diff =
            tempter_source::unified_diff(&subject.submission.name(), &self.source.bytes, &text);
        mutants.survivors.push(Survivor {
            line: self.source.line_at(edit.position()),
            patch: String::from_utf8_lossy(&diff).into(),
            input: stress::counter_example(subject, &failure)?.run.test.input,
        });
        program.discard();
        Ok(())
    }
}
