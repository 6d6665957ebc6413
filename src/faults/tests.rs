//! The models do what their names say, and the built-in suites leave none of them alive.

use std::collections::HashMap;

use rayon::prelude::*;

use super::*;
use crate::dataset::{Plan, build};
use crate::maze::{limits, shorthand};
use crate::solve::cost::{Yardstick, plain_cost};

/// Each line is a fault, an input that exposes it, and one that it gets right.
const WITNESSES: &str = include_str!("witnesses.txt");

/// As in `2 2 3 SD/.. + 2 2 1 SD/..`, where `300 × ` before it all repeats it.
fn test(text: &str) -> Test {
    let (copies, text) = text.split_once(" × ").unwrap_or(("1", text));
    Test::unnamed(shorthand(text).repeat(copies.parse().unwrap()))
}

fn witnesses() -> impl Iterator<Item = (&'static Fault, Test, Test)> {
    catalogue().map(|fault| {
        let line = WITNESSES
            .lines()
            .find_map(|line| line.strip_prefix(&format!("{} | ", fault.name)));
        let (exposing, harmless) = line
            .and_then(|line| line.split_once(" | "))
            .expect(fault.name);
        (fault, test(exposing), test(harmless))
    })
}

#[test]
fn each_model_is_exposed_by_one_input_and_right_on_another() {
    for (fault, exposing, harmless) in witnesses() {
        assert!(
            fault.mistakes(&exposing, 0).next().is_some(),
            "{}",
            fault.name
        );
        let right: Vec<_> = harmless.answers.iter().copied().map(Some).collect();
        assert_eq!(
            fault.replies(&harmless, 0).collect::<Vec<_>>(),
            right,
            "{}",
            fault.name
        );
    }
}

#[test]
fn no_two_faults_are_caught_by_the_same_inputs() {
    let mut inputs: Vec<_> = witnesses().map(|(_, exposing, _)| exposing).collect();
    let plan = Plan::parse(
        "[[file]]\nfamily = 'random'\ncases = 500\nmax_cost = 100_000",
        "",
        "".as_ref(),
    );
    let random = build(&plan.unwrap(), 0).unwrap().tests.remove(0).cases;
    inputs.extend(random.into_iter().map(|case| Test::unnamed(vec![case])));
    let mut seen = HashMap::new();
    for fault in catalogue() {
        let caught: Vec<_> = inputs
            .par_iter()
            .map(|test| fault.mistakes(test, 0).next().is_some())
            .collect();
        assert_eq!(seen.insert(caught, fault.name), None, "{}", fault.name);
    }
    assert!(seen.len() >= 40);
}

fn suite(name: &str, seed: u64) -> Vec<Test> {
    build(&Plan::built_in(name).unwrap(), seed).unwrap().tests
}

/// Cells that the yardsticks, built by `gcc -O2`, cannot enter in five seconds.
const FIVE_LIMITS: u64 = 1_000_000_000;

fn check_standard(seed: u64) {
    let tests = suite("standard", seed);
    assert!(tests.len() <= 30);
    tests.par_iter().for_each(|test| {
        assert!(
            plain_cost(&test.cases, limits::FAIR_COST).is_some(),
            "seed {seed}, {}",
            test.name
        )
    });
    let variants: Vec<_> = catalogue()
        .flat_map(|fault| fault.variants().map(move |v| (fault, v)))
        .collect();
    let is_weak = |(fault, variant): &&(&Fault, usize)| {
        tests
            .iter()
            .flat_map(|test| fault.mistakes(test, *variant))
            .nth(2)
            .is_none()
    };
    let weak: Vec<_> = variants
        .par_iter()
        .filter(is_weak)
        .map(|(fault, v)| (fault.name, v))
        .collect();
    assert!(
        weak.is_empty(),
        "seed {seed} catches these fewer than three times: {weak:?}"
    );
    for end in [<[bool]>::first, <[bool]>::last] {
        assert!([true, false].iter().all(|answer| {
            tests[1..]
                .iter()
                .any(|test| end(&test.answers) == Some(answer))
        }));
    }
}

#[test]
fn standard_is_fair_and_catches_every_fault_three_times() {
    check_standard(0);
}

#[test]
#[ignore = "slow: builds and audits twenty suites"]
fn standard_is_fair_and_strong_on_twenty_seeds() {
    (1..=20).for_each(check_standard);
}

#[test]
#[ignore = "slow: counts billions of cells"]
fn the_timing_files_cost_five_limits_in_every_order() {
    let tests = suite("hard", 0);
    for (name, yardstick) in [
        ("30-parity", Yardstick::NoParity),
        ("31-exhausting", Yardstick::Textbook),
        ("32-exhausting-mixed", Yardstick::Textbook),
    ] {
        let test = tests.iter().find(|test| test.name == name).unwrap();
        assert!(yardstick.always_exceeds(&test.nos(), FIVE_LIMITS), "{name}");
    }
}
