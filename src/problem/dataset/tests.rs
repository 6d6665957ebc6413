//! The fault models do what their names say, and the built-in suites leave none of them alive.

use std::collections::HashMap;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;

use rayon::prelude::*;

use super::{Plan, Test, build};
use crate::Edition;
use tempter_faults::cheats::Reach;
use tempter_faults::{Fault, Reply, catalogue, cheats};
use tempter_maze::shorthand;
use tempter_maze::solve::cost::{ReferenceSolution, is_fair};
use tempter_maze::solve::{Dog, TreeSize};
use tempter_maze::{Case, ORDERS};
use tempter_plumbing::notes::Silent;

/// Each line is a fault, an input that exposes it, and one that it gets right.
const WITNESSES: &str = include_str!("../../../fixtures/witnesses.txt");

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
    let plan = Plan::own("[[file]]\nfamily = 'random'\ncases = 500\nmax_cost = 100_000");
    let random = build(&plan.unwrap(), 0, &Silent)
        .unwrap()
        .tests
        .remove(0)
        .cases;
    inputs.extend(random.into_iter().map(|case| Test::unnamed(vec![case])));
    // Its path is rare, but quick to find.
    inputs.push(test("5 6 25 ....../..D.../....../X..X../....S."));
    let mut seen = HashMap::new();
    for fault in catalogue() {
        let caught: Vec<_> = inputs
            .par_iter()
            .map(|test| fault.mistakes(test, 0).next().is_some())
            .collect();
        assert_eq!(seen.insert(caught, fault.name), None, "{}", fault.name);
    }
    assert_eq!(seen.len(), 71);
    assert_eq!(WITNESSES.lines().count(), 71);
}

/// The answers of `fixtures/every_fault.cpp`, built as `program`.
fn real_replies(program: &Path, fault: &Fault, variant: usize, test: &Test) -> Vec<bool> {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(test.input.as_bytes()).unwrap();
    input.rewind().unwrap();
    let mut command = Command::new(program);
    command
        .args([fault.name, &variant.to_string()])
        .stdin(input);
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", fault.name);
    let answer = |line| match line {
        "YES" => true,
        "NO" => false,
        _ => panic!("{} printed {line}", fault.name),
    };
    str::from_utf8(&output.stdout)
        .unwrap()
        .lines()
        .map(answer)
        .collect()
}

fn planned(parts: &str) -> Test {
    let plan = format!("[[file]]\nmax_cost = 300_000\nparts = [{parts}]");
    let plan = Plan::own(&plan).unwrap();
    build(&plan, 0, &Silent).unwrap().tests.remove(0)
}

#[test]
fn each_model_answers_as_a_real_program_with_its_fault_does() {
    if which::which("g++").is_err() {
        assert!(std::env::var_os("TEMPTER_TEST_ALL").is_none(), "no g++");
        // Straight to the stream, because the harness hides what a passing test prints.
        std::io::stderr()
            .write_all(b"SKIPPED the real faults: no g++\n")
            .unwrap();
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("every_fault");
    let source = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../fixtures/every_fault.cpp"
    );
    let compiled = Command::new("g++")
        .args(["-O1", source, "-o"])
        .arg(&program)
        .status();
    assert!(compiled.unwrap().success());

    let small =
        planned("{ family = 'random', cases = 500, rows = '2..4', cols = '2..4', time = '1..9' }");
    let large = planned(
        "{ family = 'random', cases = 150, walls = '20..45' },
         { family = 'needle', cases = 60, walls = '20..30' },
         { family = 'hamiltonian', cases = 30, rows = 6, cols = 6, walls = '25..30' },
         { family = 'big-time', cases = 20 }",
    );
    witnesses()
        .par_bridge()
        .for_each(|(fault, exposing, harmless)| {
            let mut tests = vec![&exposing, &harmless, &small];
            // With more moves allowed, the naive program would take hours. With other dice, it finds
            // other rare paths.
            let too_wide = fault.is_lenient() || fault.name == "stale-door";
            if !too_wide && fault.name != "random-walks" {
                tests.push(&large);
            }
            for variant in fault.variants() {
                for test in &tests {
                    let real = real_replies(&program, fault, variant, test);
                    let modelled: Vec<Reply> = fault.replies(test, variant).collect();
                    assert_eq!(modelled.len(), real.len(), "{}", fault.name);
                    for ((modelled, real), case) in modelled.into_iter().zip(real).zip(&test.cases)
                    {
                        assert_eq!(modelled, Some(real), "{} {variant}: {case:?}", fault.name);
                    }
                }
            }
        });
}

fn suite(name: &str, seed: u64) -> Vec<Test> {
    build(&Plan::find(name.as_ref(), &Silent).unwrap(), seed, &Silent)
        .unwrap()
        .tests
}

/// Cells that the reference solutions, built by `gcc -O2`, cannot enter in five seconds.
const FIVE_LIMITS: u64 = 1_000_000_000;

fn check_standard(seed: u64) {
    let tests = suite("standard", seed);
    let listed = tests.iter().filter(|test| !test.name.ends_with("cheats"));
    assert_eq!(listed.count(), 27);
    assert!(
        tests.len() <= Edition::default().room_on_sites(),
        "seed {seed}"
    );
    for cheat in [cheats::GIVES_UP_WITH_NO, cheats::GIVES_UP_WITH_YES] {
        assert!(
            cheat.caught(&tests, 4_000_000).limit == 4_000_000,
            "seed {seed}, {}",
            cheat.name
        );
    }
    tests.par_iter().for_each(|test| {
        assert!(is_fair(&test.cases), "seed {seed}, {}", test.name);
        for careless in ReferenceSolution::CARELESS {
            let cost = careless.cost(&test.cases, 10_000_000);
            assert!(cost.is_some(), "seed {seed}, {}: {careless}", test.name);
        }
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
    for answer in [true, false] {
        assert!(
            tests[1..]
                .iter()
                .any(|test| test.answers.first() == Some(&answer))
        );
        assert!(
            tests[1..]
                .iter()
                .any(|test| test.answers.last() == Some(&answer))
        );
    }
}

#[test]
fn standard_is_fair_and_catches_every_fault_three_times() {
    check_standard(0);
}

#[test]
#[ignore = "slow: builds and audits twenty suites"]
fn standard_is_fair_and_strong_on_twenty_seeds() {
    for seed in 1..=20 {
        check_standard(seed);
    }
}

#[test]
#[ignore = "slow: counts billions of cells"]
fn the_timing_files_cost_five_limits_in_every_order() {
    let tests = suite("hard", 0);
    for (name, solution) in [
        ("27-parity", ReferenceSolution::NoParity),
        ("28-exhausting", ReferenceSolution::Textbook),
        ("29-exhausting-mixed", ReferenceSolution::Textbook),
    ] {
        let test = tests.iter().find(|test| test.name == name).unwrap();
        assert!(solution.always_reaches(&test.nos(), FIVE_LIMITS), "{name}");
    }
}

#[test]
fn too_slow_times_out_on_a_yes_and_on_a_no_in_every_order_and_from_either_end() {
    let plan = "[problem]\nrows = '2..7'\ncols = '2..7'\nmax_cases = 40\ntime_limit = '100ms'\n\
        intended = 'pruned'\ntoo_slow = 'textbook'";
    let plan = Plan::own(plan).unwrap();
    let tests = build(&plan, 1, &Silent).unwrap().tests;
    let textbook = ReferenceSolution::Textbook;
    let needed = textbook.hopeless_cost(plan.edition.time_limit());
    [(false, false), (false, true), (true, false), (true, true)]
        .par_iter()
        .for_each(|&(answer, is_from_door)| {
            let mut worst = [0; 24];
            for test in tests.iter().filter(|test| test.name.contains("timing")) {
                let mut total = Reach::default();
                for (case, _) in test.answered().filter(|(_, yes)| *yes == answer) {
                    if total.0[0].iter().any(|&cells| cells < needed) {
                        let case = if is_from_door { case.reversed() } else { *case };
                        total = total.plus(&Reach([cells_in_each_order(&case, needed); 2]));
                    }
                }
                worst = std::array::from_fn(|order| worst[order].max(total.0[0][order]));
            }
            assert!(
                worst.iter().all(|&cells| cells >= needed),
                "{answer} {is_from_door}: {worst:?}"
            );
        });
}

/// Of the textbook DFS, up to `cap`. They are counted, where `build` may go by an estimate.
fn cells_in_each_order(case: &Case, cap: u64) -> [u64; 24] {
    let mut tree = TreeSize::new(ReferenceSolution::Textbook, case.maze.door());
    let mut losses = HashMap::new();
    ORDERS.map(|order| {
        let (mut dog, mut cells) = (Dog::at_start(case), 0);
        'path: while dog.left > 0 && cells < cap && !case.is_trivial_no() {
            for next in order.map(|direction| dog.at.step(direction) & dog.free) {
                if next.is_empty() || cells >= cap {
                    continue;
                }
                let moved = dog.moved_to(next);
                if moved.can_arrive(&case.maze) {
                    dog = moved;
                    continue 'path;
                }
                cells += *losses
                    .entry(moved)
                    .or_insert_with(|| tree.count(moved, cap));
            }
            break;
        }
        cells
    })
}

fn course() -> Plan {
    Plan::find(Path::new("course"), &Silent).unwrap()
}

/// Each variant of each fault loses just the subtasks that list it, and each subtask has a YES and a NO.
fn catch_just_the_listed_faults(plan: &Plan, by_subtask: &[Vec<Test>]) {
    for ((subtask, listed), tests) in plan.catches.iter().zip(by_subtask) {
        for answer in [true, false] {
            assert!(
                tests.iter().any(|test| test.answers.contains(&answer)),
                "{subtask:?}"
            );
        }
        for fault in catalogue() {
            let is_listed = listed.iter().any(|it| it.name == fault.name);
            let loses = |variant| {
                tests
                    .iter()
                    .any(|test| fault.mistakes(test, variant).next().is_some())
            };
            let variants = fault.variants().into_par_iter();
            assert!(
                variants.all(|variant| loses(variant) == is_listed),
                "{subtask:?} {}",
                fault.name
            );
        }
    }
}

fn check_course_and_practice(seed: u64) {
    let plan = course();
    assert_eq!(plan.catches.len(), plan.edition.subtasks.len());
    let tests = build(&plan, seed, &Silent).unwrap().tests;
    let own = |subtask: &Option<usize>| {
        tests
            .iter()
            .filter(|test| test.subtask == *subtask)
            .cloned()
            .collect()
    };
    catch_just_the_listed_faults(&plan, &Vec::from_iter(plan.catches.keys().map(own)));
    let practice = super::practice_tests(&plan.edition, Some(&plan), &[], seed).unwrap();
    catch_just_the_listed_faults(&plan, &practice);
}

#[test]
fn the_course_and_its_practice_catch_just_the_listed_faults() {
    check_course_and_practice(1);
}

#[test]
fn the_course_needs_backtracking_and_spares_a_slip_in_the_rules() {
    let never_backtrack = "shortest-path-only revisits-allowed mark-never-undone \
        first-branch-returned fewest-exits-greedy shortest-path-stretched counting-is-enough";
    let slips = "start-not-marked door-crossed beside-door-must-enter only-last-cell-avoided \
        steps-marked-not-cells diagonal-steps no-bounds-check wraps-to-next-row wraps-to-far-side \
        bounds-too-tight rows-and-columns-swapped adjacent-means-one-step cell-count-off-by-one \
        distance-cut-off-by-one signed-parity parity-ignores-start found-flag-not-reset stale-floor";
    let plan = course();
    let mark = |name: &str| -> u32 {
        let stages = plan.edition.stages().into_iter();
        let earned =
            stages.filter(|(index, _)| plan.catches[index].iter().all(|it| it.name != name));
        earned.map(|(_, subtask)| subtask.points).sum()
    };
    for (names, range) in [(never_backtrack, 0..=35), (slips, 60..=90)] {
        for name in names.split_whitespace() {
            assert!(range.contains(&mark(name)), "{name} {}", mark(name));
        }
    }
    assert!(catalogue().all(|fault| mark(fault.name) < 100));
}

#[test]
#[ignore = "slow"]
fn each_fault_gets_one_mark_on_twenty_seeds() {
    (1..=20).for_each(check_course_and_practice);
}

#[test]
#[ignore = "slow"]
fn ten_seeds_of_the_course_share_only_the_sample() {
    let (plan, mut seeds) = (course(), std::collections::HashMap::new());
    for seed in 1..=10 {
        for test in super::suite(&plan, seed, false, &Silent).unwrap().tests {
            let first = *seeds.entry(test.input).or_insert(seed);
            let is_sample = test.cases == plan.edition.sample;
            assert!(
                first == seed || is_sample,
                "{} of seed {seed} is in seed {first} too",
                test.name
            );
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_table_of_five_seeds_earns_a_shortest_path_nothing_at_a_sixth() {
    let plan = course();
    let tests_at = |seed| build(&plan, seed, &Silent).unwrap().tests;
    let known: std::collections::HashSet<Case> = (1..=5)
        .flat_map(tests_at)
        .flat_map(|test| test.cases)
        .collect();
    let (tests, search) = (
        tests_at(6),
        tempter_faults::named("shortest-path-only").unwrap(),
    );
    for (subtask, listed) in &plan.catches {
        let own = tests.iter().filter(|test| test.subtask == *subtask);
        let mut mistakes =
            own.flat_map(|test| search.mistakes(test, 0).map(|index| test.cases[index]));
        let loses = mistakes.any(|case| !known.contains(&case));
        assert_eq!(
            loses,
            listed.iter().any(|it| it.name == search.name),
            "{subtask:?}"
        );
    }
}
