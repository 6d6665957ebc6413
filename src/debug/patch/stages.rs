//! The small files that an edit has to pass in turn, and how far it gets.

use std::cmp::Reverse;

use crate::stress::Subject;
use tempter_judge::{Printed, replies};
use tempter_maze::Case;
use tempter_maze::solve::cost::ReferenceSolution;
use tempter_plumbing::error::Result;
use tempter_problem::dataset::Test;

/// Fuel for starting, for reading a case, and for each cell that a search with no pruning would enter.
const FUEL_TO_START: u64 = 20_000;
const FUEL_PER_CASE: u64 = 500;
const FUEL_PER_CELL: u64 = 40;
const MAX_CELLS: u64 = 2_000_000;
/// A failure that needs more is tried last.
const LIGHT_FUEL: u64 = 500_000;
/// More than any path has, and even.
const ENDLESS_TIME: u32 = 64;
/// The error of a file whose answers are all wrong, and what a bad form or a bad ending adds.
const ALL_WRONG: usize = 1000;
const ILL_FORMED: usize = 20;

/// Where a program first fails.
#[derive(Clone, Default, PartialEq)]
pub struct Fitness {
    pub stage: usize,
    pub error: usize,
    /// Whether it ended well, with something other than a line for each case.
    pub is_misprinted: bool,
    /// Its smallest wrong case there, and the answer that it gave.
    pub witness: Option<(Case, Option<bool>)>,
}

impl Fitness {
    /// The lower, the better.
    pub fn rank(&self) -> (Reverse<usize>, usize) {
        (Reverse(self.stage), self.error)
    }
}

pub struct Stage {
    pub test: Test,
    pub fuel: u64,
    /// Whether a right search with no pruning would need more than that.
    pub needs_pruning: bool,
}

impl Stage {
    pub fn new(test: Test) -> Self {
        // With the right parity, this reference solution walks every path from the start.
        let mut cells = 0;
        for case in &test.cases {
            let endless = Case::new(case.maze, (case.maze.manhattan() + ENDLESS_TIME).into());
            let cost =
                ReferenceSolution::Plain.cost(endless.as_slice(), MAX_CELLS.saturating_sub(cells));
            cells = cost.map_or(MAX_CELLS, |cost| cells + cost.worst());
        }
        Self {
            fuel: FUEL_TO_START + FUEL_PER_CASE * test.cases.len() as u64 + FUEL_PER_CELL * cells,
            needs_pruning: cells >= MAX_CELLS,
            test,
        }
    }

    /// `None` for a pass. YES and NO weigh the same, so that always giving one of them is no progress.
    pub fn fitness(&self, stage: usize, stdout: &[u8], has_ended_well: bool) -> Option<Fitness> {
        let test = &self.test;
        if has_ended_well && stdout == test.answer_text().as_bytes() {
            return None;
        }
        let exact = replies(stdout, &test.io).filter(|answers| answers.len() == test.cases.len());
        if has_ended_well && exact.as_ref() == Some(&test.answers) {
            return None;
        }
        let mut error = ILL_FORMED * (usize::from(exact.is_none()) + usize::from(!has_ended_well));
        let is_misprinted = has_ended_well && exact.is_none();
        let answers =
            exact.unwrap_or_else(|| Printed::of(stdout, &test.io, test.cases.len()).answers);
        let wrong: Vec<usize> = (0..test.cases.len())
            .filter(|&index| answers.get(index) != Some(&test.answers[index]))
            .collect();
        for (answer, all) in [(true, test.yes()), (false, test.cases.len() - test.yes())] {
            error += (ALL_WRONG / 2
                * wrong
                    .iter()
                    .filter(|&&index| test.answers[index] == answer)
                    .count())
            .div_ceil(all.max(1));
        }
        let smallest = wrong
            .iter()
            .filter(|&&index| index <= answers.len())
            .min_by_key(|&&index| test.cases[index].maze.open_count());
        Some(Fitness {
            stage,
            is_misprinted,
            error,
            witness: smallest.map(|&index| (test.cases[index], answers.get(index).copied())),
        })
    }
}

pub struct Stages(pub Vec<Stage>);

impl Stages {
    pub fn new(probes: Vec<Test>) -> Self {
        Self(probes.into_iter().map(Stage::new).collect())
    }

    /// The counter-example goes early if it is cheap.
    pub fn add_first_failure(&mut self, test: Test) {
        let stage = Stage::new(test);
        let place = if stage.fuel <= LIGHT_FUEL {
            self.0.len().min(1)
        } else {
            self.0.len()
        };
        self.0.insert(place, stage);
    }

    /// Of a real build. `None` if it passes them all.
    pub fn fitness_of(&self, subject: Subject) -> Result<Option<Fitness>> {
        for (index, stage) in self.0.iter().enumerate() {
            let limits = if stage.fuel <= LIGHT_FUEL {
                subject.program.short_limits()
            } else {
                subject.program.limits()
            };
            let run = subject.run_test(stage.test.clone(), limits)?;
            let fitness = stage.fitness(
                index,
                &run.stdout,
                run.result.ending == tempter_judge::run::Ending::Exited(0),
            );
            if fitness.is_some() {
                return Ok(fitness);
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use tempter_maze::shorthand;

    #[test]
    fn always_giving_one_answer_is_half_wrong() {
        let stage = Stage::new(Test::unnamed(shorthand(
            "2 2 1 SD/.. + 2 2 2 SD/.. + 2 2 4 SD/XX",
        )));
        for (output, has_ended_well, expected) in [
            ("YES\nNO\nNO\n", true, None),
            ("YES\nNO\nNO\n", false, Some(20)),
            ("Yes\nNo\nNo\n", true, Some(20)),
            ("YES\nNO\nYES\n", true, Some(250)),
            ("NO\nNO\nNO\n", true, Some(500)),
            ("YES\nYES\nYES\n", true, Some(500)),
            ("", false, Some(1040)),
        ] {
            let fitness = stage.fitness(0, output.as_bytes(), has_ended_well);
            assert_eq!(fitness.map(|it| it.error), expected, "{output}");
        }
    }
}
