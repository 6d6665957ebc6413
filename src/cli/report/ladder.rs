//! Reference solution by subtask, and the score that each earns.

use super::console::{BAD, CAUTION, GOOD, paint};
use super::table::Table;
use tempter_plumbing::wording::number;
use tempter_problem::dataset::{Ladder, Pace};

pub fn text(ladder: &Ladder) -> String {
    let mut headings = vec!["solution"];
    headings.extend(
        ladder.rungs[0]
            .subtasks
            .iter()
            .map(|step| step.name.as_str()),
    );
    headings.push(">score");
    let mut table = Table::new(&headings);
    for rung in &ladder.rungs {
        let mut row = vec![rung.solution.to_string()];
        for step in &rung.subtasks {
            let cells = number(step.cells);
            row.push(match step.pace {
                Pace::Passes => format!("{} {cells}", paint(GOOD, "passes")),
                Pace::Unsure => format!("{} over {cells}", paint(CAUTION, "unsure")),
                Pace::TooSlow => format!("{} over {cells}", paint(BAD, "too slow")),
            });
        }
        row.push(if rung.score == rung.best_score {
            rung.score.to_string()
        } else {
            format!("{} to {}", rung.score, rung.best_score)
        });
        table.add(row);
    }
    table.text()
        + "The figures are cells entered on the most expensive file, in the worst direction order.\n"
}
