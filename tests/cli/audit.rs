//! `audit`, and the built-in suites against real programs.

use std::collections::BTreeMap;

use crate::common::{Desk, SAMPLE, each, fixture, have, input, shipped, solution};
use regex::Regex;
use serde_json::json;

#[test]
#[ignore = "slow: makes and audits a file for each fault"]
fn each_survivor_is_caught_by_the_command_that_audit_gives() {
    let desk = Desk::new();
    desk.run(&["audit", SAMPLE])
        .exits(1)
        .says("survives: start-not-marked")
        .says("tempter gen adversarial");
    let json = desk.run(&["audit", SAMPLE, "--json"]).exits(1).json();
    let mut by_command = BTreeMap::<_, Vec<_>>::new();
    for (index, fault) in each(&json["faults"]).enumerate() {
        assert_eq!(
            fault["by"],
            if fault["caught"] == true {
                json!("sample")
            } else {
                json!(null)
            }
        );
        by_command
            .entry(fault["command"].as_str().unwrap())
            .or_default()
            .push(index);
    }
    // What catches a cheat may be fair only in several files, and the command says how many.
    let several = Regex::new(r"takes (\d+) files").unwrap();
    for (command, faults) in by_command {
        let (desk, command) = (Desk::new(), command.strip_prefix("tempter ").unwrap());
        let first = desk.line(command).exits(0);
        let files = several
            .captures(&first.err)
            .map_or(1, |it| it[1].parse().unwrap());
        desk.write("more/1.in", &first.out);
        for file in 2..=files {
            desk.line(&format!("{command} --file {file} -o more/{file}.in"))
                .exits(0);
        }
        let json = desk.line("audit more --json").json();
        let alive: Vec<_> = faults
            .iter()
            .map(|&i| &json["faults"][i])
            .filter(|f| f["caught"] != true)
            .collect();
        assert!(alive.is_empty(), "{alive:?}");
    }
}

#[test]
fn reports_what_is_missing_repeated_invalid_or_wrong() {
    let desk = Desk::new();
    let cases = input("2 2 1 SD/.. + 2 2 2 SD/.. + 2 2 3 SD/.X + 2 3 3 SD./X..");
    desk.write("data/1.in", &cases);
    desk.write("data/1.ans", "YES\nNO\nYES\nNO\n");
    desk.write("data/2.in", cases.replace('\n', "\r\n"));
    desk.copy(&fixture("invalid/two_doors.in"), "data/3.in");
    let json = desk.line("audit data --json").exits(1).json();
    assert_eq!(
        (&json["yes_share"], &json["trivial_no_share"]),
        (&json!(0.25), &json!(2.0 / 3.0))
    );
    assert_eq!(
        (&json["duplicate_cases"], &json["duplicate_files"]),
        (&json!(4), &json!([["2", "1"]]))
    );
    assert_eq!(
        (
            each(&json["unused_sizes"]).count(),
            &json["unused_times"][0]
        ),
        (23, &json!(4))
    );
    assert_eq!(
        each(&json["invalid"])
            .map(|file| &file["name"])
            .collect::<Vec<_>>(),
        ["2", "3"]
    );
    assert!(
        json["wrong_answers"][0]["message"]
            .as_str()
            .unwrap()
            .contains("case 3")
    );
    assert_eq!(json["files"][0]["plain_cost"], 3 + 3 + 6);
}

#[test]
fn standard_passes_its_own_audit_with_real_programs() {
    if !have(&["gcc", "g++"]) {
        return;
    }
    let desk = Desk::new();
    desk.line("build -o data --seed 4").exits(0);
    for name in [
        "accepted/plain_dfs.cpp",
        "time_limit_exceeded/no_parity_dfs.c",
    ] {
        desk.copy(&solution(name), &format!("solutions/{name}"));
    }
    let json = desk
        .line("audit data --solutions solutions --json")
        .exits(0)
        .json();
    assert!(each(&json["faults"]).all(|fault| fault["caught"] == true));
    assert_eq!(json["unused_times"], json!([]));
    assert!(
        json["solutions"]["fastest_too_slow"]["program"]
            .as_str()
            .unwrap()
            .ends_with("no_parity_dfs.c")
    );
    assert!(json["solutions"]["suggested_limit_ms"].is_u64());
    let verdicts = desk
        .run(&[
            "judge",
            "--data",
            "data",
            "--json",
            &solution("wrong_answer"),
            &shipped("solutions/wrong_answer"),
        ])
        .verdicts();
    let count = |wanted| verdicts.iter().filter(|verdict| *verdict == wanted).count();
    assert_eq!((count("WA"), count("PE"), verdicts.len()), (16, 1, 17));

    // The data is beyond reproach, so here the exit code is the solution's doing.
    desk.copy(
        &solution("accepted/textbook_dfs.c"),
        "misfiled/wrong_answer/right.c",
    );
    desk.line("audit data --solutions misfiled")
        .exits(1)
        .says("not wrong_answer")
        .says("76 of 76");
}

#[test]
fn hard_parts_the_textbook_dfs_from_a_well_pruned_one() {
    if have(&["gcc", "g++"]) {
        let programs =
            ["textbook_dfs.c", "pruned_dfs.cpp"].map(|name| solution(&format!("accepted/{name}")));
        let run = Desk::new().run(&[
            "judge",
            "--suite",
            "hard",
            "--json",
            &programs[0],
            &programs[1],
        ]);
        assert_eq!(run.verdicts(), ["TLE", "AC"]);
    }
}
