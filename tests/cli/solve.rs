//! `solve`: answers, explanations and streaming.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::common::{Desk, SAMPLE, input};
use serde_json::json;

#[test]
fn inputs_that_expose_public_solutions_are_answered_correctly() {
    let desk = Desk::new();
    for (cases, answers) in [
        ("2 2 3 SD/..", "YES\n"),
        ("3 2 1 ../../DS + 2 3 1 ..D/S..", "YES\nNO\n"),
        ("2 2 3 DS/..", "YES\n"),
        ("3 2 1 ../DS/..", "YES\n"),
        ("2 4 1 S.D./.... + 2 3 4 XS./..D", "NO\nNO\n"),
        ("2 3 2 .../D.S", "YES\n"),
        ("2 2 3 SD/.X", "NO\n"),
        ("2 2 4 S./.D", "NO\n"),
        ("6 6 27 ....../....../.....S/....XX/...X../.D....", "NO\n"),
        ("6 6 34 .....X/S...../....../....../....../D.....", "NO\n"),
        (
            "8 8 56 ..X...../......../X......./......../D......./......../....S.X./........",
            "NO\n",
        ),
    ] {
        for engine in ["dfs", "frontier"] {
            assert_eq!(
                desk.feed(&["solve", "--engine", engine], input(cases)).out,
                answers,
                "{cases}"
            );
        }
    }
}

#[test]
fn explains_with_the_plainest_reason_and_every_time_that_works() {
    let cases = "2 2 2 SX/XD + 2 3 1 S../..D + 2 2 2 SD/.. + 2 3 3 SD./X.. + 3 3 7 .S./D../... + 3 3 3 SD./.X./...";
    let json = Desk::new()
        .feed(&["solve", "--explain", "--json"], input(cases))
        .exits(0)
        .json();
    let reasons: Vec<_> = crate::common::each(&json["cases"])
        .map(|case| case["reason"].as_str().unwrap())
        .collect();
    assert_eq!(
        reasons,
        [
            "door-cut-off",
            "too-far",
            "parity",
            "too-few-cells",
            "parity",
            "no-path-of-this-length"
        ]
    );
    assert_eq!(
        json["cases"][5]["lengths"],
        json!([{"time": 1, "paths": 1}, {"time": 7, "paths": 1}])
    );

    let desk = Desk::new();
    desk.feed(&["solve", "--explain"], input("3 3 8 .S./D../..."))
        .says("too few cells of one colour");
    let ring = input("2 2 3 SD/..");
    desk.feed(&["solve", "--explain"], &ring)
        .says("  S  D\n  1  2\nT that would work: 1 (1 path), 3 (1 path)");
    let json = desk.feed(&["solve", "--explain", "--json"], ring).json();
    assert_eq!(
        json["cases"][0]["path"],
        json!([[1, 1], [2, 1], [2, 2], [1, 2]])
    );
}

#[test]
fn a_large_input_is_answered_in_order_at_any_jobs() {
    let desk = Desk::new();
    desk.line("gen random --cases 40000 --seed 1 -o big.in")
        .exits(0);
    let cases = tempter::Reader::new(std::fs::File::open(desk.path("big.in")).unwrap(), "big.in");
    let expected: String = cases
        .map(|case| {
            if tempter::solve(&case.unwrap()) {
                "YES\n"
            } else {
                "NO\n"
            }
        })
        .collect();
    for jobs in ["1", "8"] {
        assert!(desk.run(&["solve", "big.in", "--jobs", jobs]).exits(0).out == expected);
    }
}

#[test]
fn answers_before_an_error_are_not_lost() {
    let text = std::fs::read_to_string(SAMPLE)
        .unwrap()
        .replace("0 0 0", "2 2");
    assert_eq!(
        Desk::new()
            .feed(&["solve"], text)
            .exits(2)
            .says("case 3")
            .out,
        "NO\nYES\n"
    );
}

#[test]
fn an_empty_input_is_remarked_on() {
    assert_eq!(
        Desk::new()
            .feed(&["solve"], "")
            .exits(0)
            .says("holds no case")
            .out,
        ""
    );
}

#[test]
fn a_pipeline_ends_quietly_when_its_reader_does() {
    let desk = Desk::new();
    let piped = |args: &[&str], stdin| {
        desk.command(args)
            .stdin(stdin)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    let mut generator = piped(
        &["gen", "random", "--cases", "10000000", "--seed", "1"],
        Stdio::null(),
    );
    let mut solver = piped(&["solve"], generator.stdout.take().unwrap().into());
    assert_eq!(
        BufReader::new(solver.stdout.take().unwrap())
            .lines()
            .take(3)
            .count(),
        3
    );
    for child in [solver, generator] {
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), &output.stderr[..]),
            (Some(0), &b""[..])
        );
    }
}
