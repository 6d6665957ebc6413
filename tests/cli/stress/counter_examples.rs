//! `stress`: finding, shrinking and diagnosing the mistakes of real programs.

use crate::common::{Desk, Run, each, fixture, have, solution};
use serde_json::{Value, json};

/// Far more than is needed, so that a busy machine changes nothing. A failure ends the search.
const STRESS: [&str; 6] = ["stress", "--json", "--seed", "1", "--budget", "300s"];

fn stress(desk: &Desk, args: &[&str]) -> Value {
    desk.run(&[&STRESS, args].concat()).exits(1).json()
}

/// Every valid file with one case, one row or one column fewer.
fn reductions(input: &str) -> Vec<String> {
    let cases = tempter::validate(input.as_bytes(), "counter-example").unwrap();
    let texts: Vec<String> = cases.iter().map(ToString::to_string).collect();
    let mut files = Vec::new();
    // Among equal neighbours it makes no difference which is taken, or little.
    for (at, case) in cases
        .iter()
        .enumerate()
        .filter(|(at, case)| *at < 2 || cases.get(at + 1) != Some(case))
    {
        let rows: Vec<String> = case.maze().to_string().lines().map(String::from).collect();
        let without_row = |gone| [&rows[..gone], &rows[gone + 1..]].concat();
        let without_col = |gone| {
            rows.iter()
                .map(|row| format!("{}{}", &row[..gone], &row[gone + 1..]))
                .collect()
        };
        let boards = (0..rows.len())
            .map(without_row)
            .chain((0..rows[0].len()).map(without_col));
        let smaller = boards.map(|rows| {
            format!(
                "{} {} {}\n{}\n",
                rows.len(),
                rows[0].len(),
                case.time(),
                rows.join("\n")
            )
        });
        files.extend(
            smaller
                .chain([String::new()])
                .map(|new| texts[..at].concat() + &new + &texts[at + 1..].concat() + "0 0 0\n"),
        );
    }
    files.retain(|file| tempter::validate(file.as_bytes(), "").is_ok());
    files
}

fn is_shrunk_and_diagnosed(name: &str, verdict: &str, cases: usize, fault: Option<&str>) {
    let desk = Desk::new();
    let program = desk.compile(&format!("solutions/{name}"));
    let json = stress(&desk, &[&program, "-o", "data/found.in"]);
    let input = desk.read("data/found.in");
    assert_eq!(
        (&json["verdict"], &json["likely_fault"], &json["resembles"]),
        // An executable shows no walk and gets no patch, so nothing bears a likeness out.
        (&json!(verdict), &Value::Null, &json!(Vec::from_iter(fault))),
        "{name}: {json}"
    );
    assert_eq!(
        (
            &json["input"],
            json["expected"].as_str().unwrap().lines().count()
        ),
        (&json!(input), cases),
        "{name}"
    );
    for (index, file) in reductions(&input).iter().enumerate() {
        desk.write(&format!("data/less-{index}.in"), file);
    }
    let judged = desk
        .run(&["judge", "--json", "--all", "--data", "data", &program])
        .json();
    let failing =
        each(&judged["submissions"][0]["tests"]).filter(|test| test["verdict"] == verdict);
    assert_eq!(
        failing.map(|test| &test["name"]).collect::<Vec<_>>(),
        ["found"],
        "{name}: {input}"
    );
}

#[test]
fn a_rust_source_is_shrunk_and_diagnosed() {
    is_shrunk_and_diagnosed(
        "wrong_answer/start_reentered.rs",
        "WA",
        1,
        Some("start-not-marked"),
    );
}

#[test]
fn catalogued_faults_are_shrunk_and_their_likeness_is_found() {
    if !have(&["gcc", "g++"]) {
        return;
    }
    for (name, cases, fault) in [
        ("cell_count_off_by_one.c", 1, "cell-count-off-by-one"),
        ("door_crossed.c", 1, "door-crossed"),
        ("found_flag_not_reset.c", 2, "found-flag-not-reset"),
        ("mark_never_undone.c", 1, "mark-never-undone"),
        ("memo_on_cell_and_time.c", 1, "memo-on-cell-and-time"),
        ("room_for_1000_cases.c", 1001, "room-for-1000-cases"),
        ("rows_and_columns_swapped.c", 1, "rows-and-columns-swapped"),
        ("shortest_path.cpp", 1, "shortest-path-only"),
        ("signed_parity.c", 1, "signed-parity"),
        ("stale_floor.c", 2, "stale-floor"),
        ("start_not_marked.c", 1, "start-not-marked"),
    ] {
        is_shrunk_and_diagnosed(&format!("wrong_answer/{name}"), "WA", cases, Some(fault));
    }
}

#[test]
fn faults_that_need_a_large_board_are_found_too() {
    if have(&["gcc"]) {
        is_shrunk_and_diagnosed(
            "wrong_answer/gives_up_with_no.c",
            "WA",
            1,
            Some("gives-up-with-no"),
        );
        is_shrunk_and_diagnosed(
            "wrong_answer/time_over_31_refused.c",
            "WA",
            1,
            Some("path-limited-to-32"),
        );
    }
}

#[test]
fn other_failures_are_shrunk_and_get_no_diagnosis() {
    if have(&["gcc"]) {
        is_shrunk_and_diagnosed("wrong_answer/uncatalogued_t_13.c", "WA", 1, None);
        is_shrunk_and_diagnosed("wrong_answer/title_case.c", "WA", 1, None);
        is_shrunk_and_diagnosed("wrong_answer/one_line.c", "PE", 2, None);
        is_shrunk_and_diagnosed("run_time_error/divides_by_zero.c", "RE", 1, None);
        is_shrunk_and_diagnosed("run_time_error/endless_output.c", "OLE", 1, None);
        is_shrunk_and_diagnosed(
            "time_limit_exceeded/endless_on_sealed_start.c",
            "TLE",
            1,
            None,
        );
    }
}

#[test]
fn a_program_that_is_only_slow_gets_a_fair_file_that_it_fails() {
    if have(&["gcc"]) {
        let desk = Desk::new();
        let program = desk.compile("solutions/time_limit_exceeded/no_parity_dfs.c");
        assert_eq!(
            stress(&desk, &[&program, "--time-limit", "300ms", "-o", "slow.in"])["verdict"],
            "TLE"
        );
        let cases = tempter::validate(desk.read("slow.in").as_bytes(), "").unwrap();
        assert!(tempter::plain_cost(&cases, 2_000_000).is_some());
    }
}

#[test]
fn the_printed_command_repeats_the_run_at_any_jobs_and_its_input_joins_a_plan() {
    if !have(&["gcc"]) {
        return;
    }
    let desk = Desk::new();
    desk.copy(
        &solution("wrong_answer/uncatalogued_t_13.c"),
        "my $olution.c",
    );
    let first = desk
        .run(
            &[
                &STRESS[..1],
                &STRESS[2..],
                &["my $olution.c", "-o", "found.in"],
            ]
            .concat(),
        )
        .exits(1);
    let command = first
        .out
        .lines()
        .last()
        .unwrap()
        .strip_prefix("To repeat: tempter")
        .unwrap();
    for jobs in [1, 8] {
        let script = format!("\"$0\" {command} --jobs {jobs}");
        assert_eq!(
            Run::of(
                desk.program("sh")
                    .args(["-c", &script, crate::common::TEMPTER]),
                b""
            )
            .out,
            first.out
        );
    }
    first
        .says(&desk.read("found.in"))
        .says("Expected: YES\nGot:      NO")
        .says("by this path");
    desk.write("plan.toml", "[[file]]\npath = 'found.in'");
    desk.line("build --suite plan.toml -o data").exits(0);
}

#[test]
fn a_sanitizer_points_at_the_line() {
    if have(&["gcc"]) {
        let path = solution("run_time_error/divides_by_zero.c");
        let source = std::fs::read_to_string(&path).unwrap();
        let line = 1 + source
            .lines()
            .position(|line| line.contains(" / ") && !line.starts_with("//"))
            .unwrap();
        let json = stress(&Desk::new(), &[&path]);
        let finding = json["sanitizer"].as_str().unwrap();
        assert!(finding.starts_with(&format!("main.c:{line}:")), "{json}");
        assert!(
            finding.ends_with("runtime error: division by zero"),
            "{json}"
        );
    }
}

#[test]
fn a_failure_that_does_not_repeat_is_called_flaky() {
    // Fails on its first run and on every third after, counting in a file of the test's own.
    let desk = Desk::new();
    let (count, tempter) = (desk.write("count", ""), crate::common::TEMPTER);
    desk.write("flaky.sh", format!("#!/bin/sh\necho >> {count}\n[ $(($(wc -l < {count}) % 3)) = 1 ] || exec {tempter} solve"));
    let json = stress(&desk, &["flaky.sh", "--sandbox", "off", "--jobs", "1"]);
    let seen = ["failed", "runs"].map(|key| json["flaky"][key].as_u64().unwrap());
    assert!(
        0 < seen[0] && seen[0] < seen[1] && json["likely_fault"].is_null(),
        "{json}"
    );
}

#[test]
fn a_clean_run_says_what_it_covered_and_notes_a_fragile_reader() {
    if !have(&["gcc", "g++"]) {
        return;
    }
    let desk = Desk::new();
    for (program, breaks_on) in [
        (solution("accepted/plain_dfs.cpp"), 0),
        (fixture("quirks/needs_clean_input.c"), 3),
    ] {
        let json = desk
            .run(&[
                "stress", "--json", "--seed", "1", "--budget", "2s", &program,
            ])
            .exits(0)
            .json();
        assert_eq!(
            (&json["verdict"], each(&json["breaks_on"]).count()),
            (&json!("AC"), breaks_on)
        );
        assert!(
            json["cases_run"].as_u64() > Some(0)
                && each(&json["families"]).any(|name| name == "random")
        );
    }
}

#[test]
fn slow_finds_a_case_whose_copies_break_the_limit() {
    if have(&["gcc"]) {
        let program = solution("accepted/textbook_dfs.c");
        let json = Desk::new()
            .run(&[
                "stress", "--slow", "--json", "--seed", "1", "--budget", "1s", &program,
            ])
            .exits(0)
            .json();
        assert_eq!(
            tempter::validate(json["input"].as_str().unwrap().as_bytes(), "")
                .unwrap()
                .len(),
            1
        );
        assert!(json["slow"]["copies"].as_u64() > Some(1), "{json}");
    }
}

#[test]
fn the_hunt_for_a_slow_case_calls_a_flood_a_flood() {
    if !have(&["gcc"]) {
        return;
    }
    let desk = Desk::new();
    // Too slowly to reach the output limit within the time limit.
    let flood = "#include <stdio.h>\nint main() { for (;;) { for (volatile int i = 0; i < 3000; i++); puts(\"NO\"); } }";
    desk.write("flood.c", flood);
    desk.line("stress flood.c --slow --no-patch --seed 1 --time-limit 200ms")
        .exits(1)
        .says("prints until a limit stops it")
        .never_says("The slowest");
}
