//! `gen`: a seed's bytes do not change by accident, and impossible requests are refused.

use crate::common::{Desk, each, sha256};

/// Each line is a command's arguments and the SHA-256 of what it gives. Update one when a change is meant.
const PINNED: &str = include_str!("../stored/generated.sha256");

#[test]
fn every_family_gives_its_pinned_bytes_at_any_jobs() {
    let desk = Desk::new();
    for (hash, command) in PINNED.lines().map(|line| line.split_once("  ").unwrap()) {
        for jobs in [1, 8] {
            assert_eq!(
                sha256(desk.line(&format!("{command} --jobs {jobs}")).exits(0).out),
                hash,
                "{command}"
            );
        }
    }
    for family in each(&desk.line("gen list --json").json()["families"]) {
        assert!(
            PINNED.contains(&format!(" {} ", family["name"].as_str().unwrap())),
            "{family} is not pinned"
        );
    }
}

#[test]
fn what_is_generated_may_be_shipped() {
    let desk = Desk::new();
    for kind in [
        "random --cases 2000",
        "edge",
        "adversarial --cases 45",
        "exhaustive --rows 2 --cols 2",
    ] {
        desk.line(&format!("gen {kind} --seed 3 -o out.in"))
            .exits(0);
        desk.line("validate out.in").exits(0);
    }
}

#[test]
fn a_drawn_seed_is_printed_and_repeats_the_run() {
    let desk = Desk::new();
    let first = desk.line("gen random").exits(0);
    let seed = first.err.trim().strip_prefix("seed: ").unwrap();
    assert_eq!(
        desk.line(&format!("gen random --seed {seed}")).out,
        first.out
    );
    assert_ne!(desk.line("gen random").out, first.out);
}

#[test]
fn an_impossible_request_gives_its_reason_and_keeps_the_old_file() {
    let desk = Desk::new();
    desk.write("old.in", "precious");
    for (request, reason) in [
        (
            "random --rows 2 --cols 2 --time 40 --yes 100",
            "no path is longer than 3",
        ),
        ("random --rows 9", "rows is 9"),
        ("random --rows 5..3", "did you mean 3..5?"),
        ("random --rows 1 --cols 1", "no room"),
        ("random --time 0..4", "at least 1"),
        ("random --yes 101", "yes is 101"),
        (
            "adversarial --family gaps --rows 2 --cols 2 --cases 1",
            "found no `gaps` case",
        ),
        (
            "adversarial --family corners",
            "belongs to `tempter gen edge`",
        ),
        ("edge --family nonsense", "no family `nonsense`"),
        ("exhaustive --rows 6 --cols 6", "the most is"),
    ] {
        desk.line(&format!("gen {request} -o old.in"))
            .exits(2)
            .says(reason);
    }
    assert_eq!(
        desk.tree("").into_iter().collect::<Vec<_>>(),
        [("old.in".into(), b"precious".into())]
    );
}

#[test]
fn says_what_is_coming_and_what_a_contest_could_not_use() {
    let desk = Desk::new();
    desk.line("gen exhaustive --rows 2 --cols 3")
        .exits(0)
        .says("writing 2,880 cases")
        .says("limit is 2,000");
    desk.line("gen random --rows 1..8 --cols 1..8 --time 1..1000")
        .exits(0)
        .says("outside the contest's limits");
}
