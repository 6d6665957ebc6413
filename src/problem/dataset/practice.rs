//! Tests for students to try, which are like a subtask's own and give none of those away.

use std::collections::HashSet;

use rayon::prelude::*;

use super::steady::steady_files;
use super::{Plan, Test, fitted_files};
use crate::Edition;
use tempter_faults::enough_of;
use tempter_generators::{FilePlan, Key, make_file};
use tempter_maze::Case;
use tempter_maze::solve::cost::{FAIR_COST, is_fair, plain_cost};
use tempter_plumbing::error::Result;

/// From each kind of file but a subtask's only one, which is kept whole.
const CASES_PER_KIND: usize = 20;
/// For a kind whose files hold one case.
const DRAWS: usize = 5;
/// A case that costs more is drawn only once.
const CHEAP: u64 = FAIR_COST / 100;
/// Where a file holds few cases.
const MAX_TESTS: usize = 5;
/// Any data has most of the mazes that are this small.
const COMMON_AREA: u32 = 9;

/// For each of the edition's stages. `secret` are the tests that are known already.
pub fn practice_tests(
    edition: &Edition,
    plan: Option<&Plan>,
    secret: &[Test],
    seed: u64,
) -> Result<Vec<Vec<Test>>> {
    let key = Key::new(seed).child("practice");
    let secret: HashSet<Case> = secret
        .iter()
        .flat_map(|test| test.cases.clone())
        .filter(|case| case.maze.size().area() > COMMON_AREA)
        .collect();
    let mut all = Vec::new();
    for (index, stage) in edition.stages() {
        if let Some(plan) = plan.filter(|plan| plan.catches.contains_key(&index)) {
            all.push(at_another_seed(plan, index, edition, &secret, key)?);
            continue;
        }
        let listed = plan
            .iter()
            .flat_map(|plan| &plan.files)
            .filter(|file| file.subtask == index && file.is_drawn());
        let mut kinds: Vec<FilePlan> = listed.map(|file| file.plan.clone()).collect();
        if kinds.is_empty() {
            kinds = fitted_files(edition, &stage)?
                .into_iter()
                .filter(FilePlan::is_drawn)
                .collect();
        }
        let most = if kinds.len() == 1 {
            stage.bounds.max_cases.max(MAX_TESTS)
        } else {
            CASES_PER_KIND
        };
        let drawn: Vec<Vec<Case>> = kinds
            .par_iter()
            .map(|kind| draw(kind, key, most))
            .collect::<Result<_>>()?;
        let mut cases: Vec<Case> = Vec::new();
        for more in drawn {
            let more: Vec<Case> = more
                .into_iter()
                .filter(|case| !secret.contains(case))
                .collect();
            // A right program has to finish them all in the time of one test.
            if cases.is_empty() || is_fair(&[&cases[..], &more].concat()) {
                cases.extend(more);
            }
        }
        let holds_few = stage.bounds.max_cases < CASES_PER_KIND;
        let files = cases.chunks(stage.bounds.max_cases);
        let files = files.take(if holds_few { MAX_TESTS } else { 1 });
        all.push(files.map(|cases| edition.test(cases.into())).collect());
    }
    Ok(all)
}

/// Saves a student many runs. `None` unless there are several, and they make a valid and fair file.
pub fn single_cases_together(edition: &Edition, practice: &[Vec<Test>]) -> Option<Test> {
    let singles = practice
        .iter()
        .flatten()
        .filter(|test| test.cases.len() == 1);
    let cases: Vec<Case> = singles.map(|test| test.cases[0]).collect();
    let fits = (2..=edition.bounds.max_cases).contains(&cases.len()) && is_fair(&cases);
    fits.then(|| edition.test(cases))
}

/// As few of the subtask's own files as catch the same faults. The one with most cases is among them, for the
/// student to time.
fn at_another_seed(
    plan: &Plan,
    subtask: Option<usize>,
    edition: &Edition,
    secret: &HashSet<Case>,
    key: Key,
) -> Result<Vec<Test>> {
    let mut tests = Vec::new();
    for (_, mut file) in steady_files(plan, subtask, key)? {
        file.cases.retain(|case| !secret.contains(case));
        if !file.cases.is_empty() {
            tests.push(edition.test(file.cases));
        }
    }
    tests.sort_by_key(|test| std::cmp::Reverse(test.cases.len()));
    let kept = usize::from(tests.first().is_some_and(|test| test.cases.len() > 1));
    let chosen = enough_of(&tests, kept).into_iter().rev();
    Ok(chosen.map(|index| tests[index].clone()).collect())
}

fn draw(kind: &FilePlan, key: Key, most: usize) -> Result<Vec<Case>> {
    let mut cases = make_file(kind, key)?.cases;
    let is_cheap_single = cases.len() == 1 && plain_cost(&cases, CHEAP).is_some();
    for number in (1..DRAWS).filter(|_| is_cheap_single) {
        cases.extend(make_file(kind, key.child(&number.to_string()))?.cases);
    }
    cases.truncate(most);
    Ok(cases)
}
