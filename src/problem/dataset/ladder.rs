//! Which reference solution gets through which subtask, shown by counting cells.

use rayon::prelude::*;
use serde::Serialize;

use super::Test;
use crate::Edition;
use tempter_maze::solve::cost::ReferenceSolution;
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::wording::number;

#[derive(Serialize)]
#[serde(transparent)]
pub struct Ladder {
    /// The weakest first.
    pub rungs: Vec<Rung>,
}

#[derive(Serialize)]
pub struct Rung {
    #[serde(rename = "yardstick")]
    pub solution: ReferenceSolution,
    /// From the subtasks that it surely passes.
    pub score: u32,
    /// The most that it may earn.
    pub best_score: u32,
    pub subtasks: Vec<Step>,
}

#[derive(Clone, Serialize)]
pub struct Step {
    pub name: String,
    pub pace: Pace,
    /// The file that decides.
    pub file: String,
    /// For a pass, its cost in the worst direction order. Otherwise a cost that it is known to reach.
    pub cells: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pace {
    Passes,
    /// It depends on the machine, or on the order of the directions.
    Unsure,
    TooSlow,
}

impl Ladder {
    pub fn of(edition: &Edition, tests: &[Test]) -> Self {
        let stages = edition.stages();
        let columns: Vec<Vec<Step>> = stages
            .par_iter()
            .with_max_len(1)
            .map(|(subtask, stage)| {
                let tests: Vec<&Test> = tests
                    .iter()
                    .filter(|test| test.subtask == *subtask)
                    .collect();
                column(edition, &stage.name, &tests)
            })
            .collect();

        let mut rungs = Vec::new();
        for (row, solution) in ReferenceSolution::LADDER.into_iter().enumerate() {
            let mut rung = Rung {
                solution,
                score: 0,
                best_score: 0,
                subtasks: Vec::new(),
            };
            for (column, (_, stage)) in columns.iter().zip(&stages) {
                let step = column[row].clone();
                if step.pace == Pace::Passes {
                    rung.score += stage.points;
                }
                if step.pace != Pace::TooSlow {
                    rung.best_score += stage.points;
                }
                rung.subtasks.push(step);
            }
            rungs.push(rung);
        }
        Self { rungs }
    }

    /// `None` for an edition that makes no promise about any reference solution.
    pub fn if_promised(edition: &Edition, tests: &[Test]) -> Option<Self> {
        let has_promise = !edition.subtasks.is_empty() || edition.goal != Default::default();
        has_promise.then(|| Self::of(edition, tests))
    }

    /// Fails unless each subtask's goal is met.
    pub fn check(&self, edition: &Edition) -> Result<()> {
        for (index, (_, stage)) in edition.stages().iter().enumerate() {
            for Rung {
                solution, subtasks, ..
            } in &self.rungs
            {
                let Step {
                    name,
                    pace,
                    file,
                    cells,
                } = &subtasks[index];
                let cause = if stage
                    .goal
                    .intended
                    .is_some_and(|intended| solution.passes_with(intended))
                    && *pace != Pace::Passes
                {
                    format!(
                        "`{solution}` has to pass, but enters over {} cells on {file}",
                        number(cells)
                    )
                } else if stage.goal.too_slow == Some(*solution) && *pace != Pace::TooSlow {
                    let needed = number(solution.hopeless_cost(edition.time_limit()));
                    format!(
                        "`{solution}` has to be too slow, but no file's NOs cost it {needed} cells"
                    )
                } else {
                    continue;
                };
                return Err(Error::Impossible(format!("subtask `{name}`: {cause}")));
            }
        }
        Ok(())
    }
}

/// A step for each reference solution of the ladder.
fn column(edition: &Edition, name: &str, tests: &[&Test]) -> Vec<Step> {
    let step = |solution| measure(edition, solution, name, tests);
    let textbook = step(ReferenceSolution::Textbook);
    // The two weaker ones enter every cell that it does, and as fast.
    let weaker = |solution| {
        if textbook.pace == Pace::TooSlow {
            textbook.clone()
        } else {
            step(solution)
        }
    };
    let (no_parity, plain) = rayon::join(
        || weaker(ReferenceSolution::NoParity),
        || weaker(ReferenceSolution::Plain),
    );
    vec![
        no_parity,
        plain,
        textbook,
        step(ReferenceSolution::Pruned),
        step(ReferenceSolution::Frontier),
    ]
}

fn measure(edition: &Edition, solution: ReferenceSolution, name: &str, tests: &[&Test]) -> Step {
    let safe = solution.safe_cost(edition.time_limit());
    let hopeless = solution.hopeless_cost(edition.time_limit());
    let step = |pace, test: &Test, cells| Step {
        name: name.into(),
        pace,
        file: test.name.clone(),
        cells,
    };
    let mut worst = Step {
        name: name.into(),
        pace: Pace::Passes,
        file: String::new(),
        cells: 0,
    };
    // The files that test speed come last as a rule, so they are tried first.
    for test in tests.iter().rev() {
        match solution.cost(&test.cases, safe) {
            Some(cost) if worst.pace == Pace::Passes && cost.worst() >= worst.cells => {
                worst = step(Pace::Passes, test, cost.worst())
            }
            Some(_) => {}
            None if solution.always_reaches(&test.nos(), hopeless) => {
                return step(Pace::TooSlow, test, hopeless);
            }
            None => worst = step(Pace::Unsure, test, safe),
        }
    }
    worst
}
