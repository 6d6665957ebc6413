//! The files that an edit has to pass in turn, and how far it gets.

use std::time::Instant;

use super::printing::Printed;
use super::probes::{Probes, short_limits};
use super::slowness::MissingCut;
use super::trial::{Harness, TrialEnding};
use crate::dataset::Test;
use crate::judge::Verdict;
use crate::plumbing::error::Result;
use crate::solve::cost::ReferenceSolution;
use crate::stress::{Run, Subject};

/// Fuel for reading a case, and for each cell that a search with no cut at all would enter.
const FUEL_A_CASE: u64 = 500;
const FUEL_A_CELL: u64 = 30;
const MOST_CELLS: u64 = 1_000_000;
/// Enough for one case of an experiment on speed, if the program has the cut.
const FUEL_WITH_THE_CUT: u64 = 250_000;
/// A counter-example with more cases is too dear to go first.
const SHORT_EXAMPLE: usize = 20;
/// The share of a file that is wrong, in thousandths.
const ALL_WRONG: u32 = 1000;
const ERROR_A_COST: u32 = 12;

/// The lower, the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Standing {
    /// Counted down from a large number, so that more rungs can be added.
    rungs_left: usize,
    /// On the first rung that it fails.
    error: u32,
}

impl Standing {
    const TOP: Self = Self {
        rungs_left: 0,
        error: 0,
    };
    pub const BOTTOM: Self = Self::on(0, u32::MAX);

    const fn on(rung: usize, error: u32) -> Self {
        Self {
            rungs_left: usize::MAX - rung,
            error,
        }
    }

    pub fn is_at_top(self) -> bool {
        self == Self::TOP
    }

    pub fn short_of_top(self) -> Self {
        Self {
            rungs_left: self.rungs_left.max(1),
            ..self
        }
    }

    /// Many odd edits lower the error a little by luck, so an edit's cost counts against it.
    pub fn at_cost(self, cost: u32) -> Self {
        Self {
            error: self.error.saturating_add(ERROR_A_COST * cost),
            ..self
        }
    }

    pub fn mends_most_of(self, before: Self) -> bool {
        self.rungs_left < before.rungs_left
            || (self.rungs_left == before.rungs_left && self.error * 4 < before.error)
    }
}

struct Rung {
    test: Test,
    fuel: u64,
}

impl Rung {
    fn new(test: Test) -> Self {
        // With the right parity, this reference solution walks every path from the start.
        let mut cells = 0;
        for case in &test.cases {
            let right_parity =
                crate::maze::Case::new(case.maze, (case.maze.manhattan() + 64).into());
            let cost = ReferenceSolution::Plain
                .cost(right_parity.as_slice(), MOST_CELLS.saturating_sub(cells));
            cells += cost.map_or(MOST_CELLS - cells, |cost| cost.worst());
        }
        Self {
            fuel: 20_000 + FUEL_A_CASE * test.cases.len() as u64 + FUEL_A_CELL * cells,
            test,
        }
    }

    /// YES and NO weigh the same, so that always giving one of them is no progress. A word about
    /// the form of the output weighs a little, so that mending that is.
    fn error(&self, stdout: &[u8], has_ended_well: bool) -> u32 {
        let answers = Printed::of(stdout, &self.test.io).answers;
        let mut error = 0;
        for answer in [true, false] {
            let cases =
                (0..self.test.cases.len()).filter(|&index| self.test.answers[index] == answer);
            let (all, wrong) = (
                cases.clone().count(),
                cases
                    .filter(|&index| answers.get(index) != Some(&answer))
                    .count(),
            );
            error += (ALL_WRONG as usize / 2 * wrong).div_ceil(all.max(1)) as u32;
        }
        let is_well_formed = crate::judge::replies(stdout, &self.test.io)
            .is_some_and(|replies| replies.len() == self.test.cases.len());
        1 + error + if is_well_formed { 0 } else { 20 } + if has_ended_well { 0 } else { 20 }
    }
}

pub struct Rungs {
    answers: Vec<Rung>,
    /// One for each cut that the program lacks. They come after the others.
    speed: Vec<Rung>,
}

impl Rungs {
    pub fn new(example: &Run, probes: &Probes, lacking: &[MissingCut]) -> Self {
        let mut tests = probes.0.clone();
        let is_only_slow = !lacking.is_empty();
        if !is_only_slow {
            let place = if example.test.cases.len() <= SHORT_EXAMPLE {
                1
            } else {
                2
            };
            tests.insert(place.min(tests.len()), example.test.clone());
        }
        // Of several cases, it is not known which one the cut would make quick.
        let speed = lacking
            .iter()
            .filter(|lack| lack.cases.len() == 1)
            .map(|lack| Rung {
                test: Test::new(String::new(), lack.cases.clone(), &example.test.io),
                fuel: FUEL_WITH_THE_CUT,
            });
        Self {
            answers: tests.into_iter().map(Rung::new).collect(),
            speed: speed.collect(),
        }
    }

    /// A failure that the rungs let through.
    pub fn add(&mut self, failure: &Run) {
        let cases = &failure.test.cases[..failure
            .result
            .wrong_case
            .unwrap_or(failure.test.cases.len())];
        let test = Test::new(String::new(), cases.into(), &failure.test.io);
        self.answers.push(Rung::new(test));
    }

    /// Of a real build, and whether it passes all the rungs but those of speed.
    pub fn standing_of_program(&self, subject: Subject) -> Result<(Standing, bool)> {
        for (index, rung) in self.answers.iter().enumerate() {
            let run = subject.run_test(rung.test.clone(), short_limits(subject))?;
            let is_just_slow = run.stalls() && index > 2;
            if run.result.has_failed() && !is_just_slow {
                let has_ended_well =
                    matches!(run.verdict(), Verdict::WrongAnswer | Verdict::Presentation);
                return Ok((
                    Standing::on(index, rung.error(&run.stdout, has_ended_well)),
                    false,
                ));
            }
        }
        Ok((Standing::TOP, true))
    }

    /// The edits that get further than their source. `None` if that passes every rung itself.
    pub fn better_edits(
        &self,
        harness: &Harness,
        deadline: Instant,
    ) -> Result<Option<Vec<(usize, Standing)>>> {
        let mut better = Vec::new();
        let mut climbing = harness.numbers.clone();
        let mut is_source_climbing = true;
        for (index, rung) in self.answers.iter().chain(&self.speed).enumerate() {
            let is_speed = index >= self.answers.len();
            // Once an edit has supplied one cut, the real check tells whether another is needed.
            if climbing.is_empty() || (is_speed && !is_source_climbing) {
                break;
            }
            let mut fuel = rung.fuel;
            let mut to_beat = Standing::BOTTOM;
            if is_source_climbing {
                let generous = if is_speed { fuel } else { 10 * fuel };
                let Some(own) = harness.run(&[0], &rung.test, generous, deadline)?.pop() else {
                    return Ok(Some(better));
                };
                if own.ending == TrialEnding::Finished {
                    fuel = fuel.max(3 * own.fuel_used);
                }
                is_source_climbing = own.passes(&rung.test);
                to_beat = Standing::on(
                    index,
                    if is_source_climbing || is_speed {
                        0
                    } else {
                        rung.error(&own.stdout, own.ending == TrialEnding::Finished)
                    },
                );
            }
            let trials = harness.run(&climbing, &rung.test, fuel, deadline)?;
            for (number, trial) in std::mem::take(&mut climbing).into_iter().zip(trials) {
                let standing = Standing::on(
                    index,
                    rung.error(&trial.stdout, trial.ending == TrialEnding::Finished),
                );
                if trial.passes(&rung.test) {
                    climbing.push(number);
                } else if standing < to_beat {
                    better.push((number, standing));
                }
            }
        }
        if is_source_climbing && !climbing.is_empty() {
            return Ok(None);
        }
        better.extend(climbing.into_iter().map(|number| (number, Standing::TOP)));
        Ok(Some(better))
    }
}
