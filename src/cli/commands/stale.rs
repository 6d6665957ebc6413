//! Tells whether a plan has changed since data was built from it.

use std::path::Path;

use tempter_plumbing::escape;
use tempter_plumbing::notes::{Notes, Silent};
use tempter_problem::Edition;
use tempter_problem::dataset::{Gathered, Plan};

/// Says nothing of data that has been moved away from its plan.
pub fn warn_if_stale(data: &Gathered, notes: &dyn Notes) {
    let Some((folder, path)) = data.built_from.as_ref().filter(|(_, plan)| plan.is_file()) else {
        return;
    };
    let word = |path: &Path| escape::shell_word(path.as_ref());
    let changes = match Plan::find(path, &Silent) {
        Ok(plan) => [
            changes(&data.edition, &plan.edition_for(&data.edition)),
            new_hacks(data, &plan),
        ]
        .concat(),
        Err(error) => {
            return notes.warn(format!(
                "cannot tell whether the data is up to date: {error}"
            ));
        }
    };
    if !changes.is_empty() {
        notes.warn(format!(
            "changed since `build`, and not in the data: {}. To take that up with the same tests:\n    \
             tempter build --suite {} -o {} --keep-data",
            escape::visible(changes.join(", ")),
            word(path),
            word(folder)
        ));
    }
}

fn new_hacks(data: &Gathered, plan: &Plan) -> Vec<String> {
    let is_built = |name: &str| {
        let mut names = data
            .tests
            .iter()
            .filter_map(|test| test.name.split_once('-'));
        names.any(|(_number, built)| built == name)
    };
    let hacks = plan
        .files
        .iter()
        .filter(|file| file.hack().is_some() && !is_built(&file.plan.name));
    hacks
        .map(|file| format!("the test {}", file.plan.name))
        .collect()
}

fn changes(built: &Edition, now: &Edition) -> Vec<String> {
    let mut changes = Vec::new();
    for code in built.statements.keys().chain(now.statements.keys()) {
        if built.statements.get(code) != now.statements.get(code) {
            changes.push(format!("the `{code}` story"));
        }
    }
    for name in built.solutions.keys().chain(now.solutions.keys()) {
        if built.solutions.get(name) != now.solutions.get(name) {
            changes.push(format!("the solution {name}"));
        }
    }
    changes.sort();
    changes.dedup();
    let with_same_texts = Edition {
        statements: built.statements.clone(),
        solutions: built.solutions.clone(),
        ..now.clone()
    };
    if with_same_texts != *built {
        changes.push("the plan".into());
    }
    changes
}
