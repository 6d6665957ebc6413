//! What a setter should know of the data that their plan gave.

use std::path::Path;

use tempter_plumbing::escape;
use tempter_plumbing::wording::{count, duration};
use tempter_problem::Edition;
use tempter_problem::dataset::{Ladder, Pace, Plan, Strength, Test};

const SURVIVORS_NAMED: usize = 3;

/// A sentence for each.
pub fn of(plan: &Plan, tests: &[Test], ladder: Option<&Ladder>) -> Vec<String> {
    let edition = &plan.edition;
    let mut warnings = Vec::new();
    for (index, (subtask, stage)) in edition.stages().into_iter().enumerate() {
        let place = match subtask {
            Some(_) => format!("the subtask `{}`", stage.name),
            None => "this data".into(),
        };
        if tests
            .iter()
            .all(|test| test.subtask != subtask || test.yes() == 0)
        {
            let area = stage.bounds.largest().area();
            let cause = if stage.bounds.time.low() >= area.into() {
                format!(
                    ". No path on {} has more than {} steps, so allow a smaller T",
                    stage.bounds.largest(),
                    area - 1
                )
            } else {
                String::new()
            };
            warnings.push(format!(
                "every answer in {place} is {0}, so a program that always prints {0} passes{cause}",
                edition.io.no
            ));
        }
        for rung in ladder.iter().flat_map(|ladder| &ladder.rungs) {
            if let Some(too_slow) = stage
                .goal
                .too_slow
                .filter(|&too_slow| rung.solution < too_slow)
                && rung.subtasks[index].pace != Pace::TooSlow
            {
                warnings.push(format!(
                    "`{too_slow}` is too slow on {place}, but `{}` is not: it counts the open cells, and `{too_slow}` does not",
                    rung.solution
                ));
            }
        }
    }
    let scored = tests
        .iter()
        .filter(|test| test.subtask.is_some() || edition.subtasks.is_empty())
        .count();
    if !plan.fillings.is_empty() && scored > edition.room_on_sites() {
        warnings.push(format!(
            "the data has {}, but at {} each a stock Hydro takes only {}. For that site, allow more cases in a file, \
             use fewer subtasks, or lower the time limit",
            count(scored, "test"),
            duration(edition.time_limit()),
            edition.room_on_sites()
        ));
    }
    warnings
}

/// `folder` holds the tests.
pub fn survivors(edition: &Edition, tests: &[Test], folder: &Path) -> Option<String> {
    let mut survivors = Strength::of(edition, tests);
    survivors.retain(Strength::survives);
    let names: Vec<&str> = survivors
        .iter()
        .take(SURVIVORS_NAMED)
        .map(|it| it.fault.name)
        .collect();
    (!survivors.is_empty()).then(|| {
        format!(
            "the data is weak: it lets {} through, such as {}. `tempter audit {}` lists them. With \
             `fill = true`, `build --force` adds what is missing",
            count(survivors.len(), "known fault"),
            names.join(", "),
            escape::shell_word(folder.as_ref())
        )
    })
}
