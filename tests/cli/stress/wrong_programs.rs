//! The programs of `fixtures/wrong`, against the lists of their faults.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::common::{Desk, each, fixture, have};
use crate::stress::honest_patches::check_patch;

struct Fault {
    /// From 1.
    line: usize,
    /// Rows that say the same are one fault.
    what: String,
    /// `None` where the program needs a rewrite.
    right_line: Option<String>,
}

/// By the name of their file.
fn faults(set: &str) -> BTreeMap<String, Vec<Fault>> {
    let mut faults: BTreeMap<String, Vec<Fault>> = BTreeMap::new();
    let list = std::fs::read_to_string(fixture(&format!("wrong/{set}.txt"))).unwrap();
    for row in list.lines().filter(|row| !row.starts_with('#')) {
        let cells: Vec<&str> = row.splitn(4, " ¦").collect();
        let right_line = cells
            .get(3)
            .map(|line| line.strip_prefix(' ').unwrap_or(line));
        // In a string, `\n` is itself.
        let with_breaks = |line: &str| line.replace("\\n ", "\n ");
        faults.entry(cells[0].into()).or_default().push(Fault {
            line: cells[1].trim().parse().unwrap(),
            what: cells[2].into(),
            right_line: right_line.map(with_breaks),
        });
    }
    faults
}

/// With every fault mended that can be, but for the one at `kept`.
fn mended(source: &str, faults: &[Fault], kept: Option<usize>) -> String {
    let mut lines: Vec<&str> = source.lines().collect();
    for fault in faults {
        let is_kept = kept.is_some_and(|index| faults[index].what == fault.what);
        if let Some(right_line) = fault.right_line.as_ref().filter(|_| !is_kept) {
            lines[fault.line - 1] = right_line;
        }
    }
    lines.join("\n") + "\n"
}

#[test]
#[ignore = "slow: judges three hundred programs"]
fn each_listed_fault_is_real_and_no_other_is_there() {
    if !have(&["gcc", "g++", "javac", "python3"]) {
        return;
    }
    let desk = Desk::new();
    for set in ["tuning", "held_out", "later", "last_set"] {
        let faults = faults(set);
        let programs = desk.tree(&fixture(&format!("wrong/{set}")));
        assert!(programs.keys().eq(faults.keys()));
        for (name, bytes) in programs {
            let (source, faults) = (String::from_utf8(bytes).unwrap(), &faults[&name]);
            for kept in 0..faults.len() {
                desk.write(
                    &format!("programs/wrong-{kept}/{name}"),
                    mended(&source, faults, Some(kept)),
                );
            }
            if faults.iter().all(|fault| fault.right_line.is_some()) {
                desk.write(
                    &format!("programs/right/{name}"),
                    mended(&source, faults, None),
                );
            }
        }
    }
    let json = desk.line("judge --json programs").json();
    let mut surprises = Vec::new();
    for judged in each(&json["submissions"]) {
        let (program, verdict) = (judged["program"].as_str().unwrap(), &judged["verdict"]);
        if verdict == "CE" || verdict.is_null() || program.contains("/right/") != (verdict == "AC")
        {
            surprises.push(format!("{program}: {verdict}"));
        }
    }
    assert!(surprises.is_empty(), "{surprises:#?}");
}

/// The result of `stress` on the file, which gets all the time that it needs.
pub fn explained(desk: &Desk, file: &str) -> Value {
    desk.line(&format!(
        "stress {file} --seed 1 --json --budget 5m --patch-budget 5m --patch fix.diff"
    ))
    .exits(1)
    .json()
}

/// The lines that a patch removes and adds, without their indentation.
pub fn changes(json: &Value) -> String {
    let lines = json["patch"].as_str().unwrap_or_default().lines().skip(2);
    lines
        .filter(|line| line.starts_with(['+', '-']))
        .map(|line| format!("{} {}\n", &line[..1], line[1..].trim()))
        .collect()
}

/// Compares its fault, its walk and its patch with those that are listed for its set. Where no patch is
/// listed, it may get one.
fn gets_its_expected_patch(set: &str, name: &str) -> (Desk, Value) {
    let desk = Desk::new();
    desk.copy(&fixture(&format!("wrong/{set}/{name}")), name);
    let json = explained(&desk, name);
    let word = |value: &Value| value.as_str().unwrap_or("-").to_owned();
    let found = format!(
        "{name} ¦ {} ¦ {}\n{}",
        word(&json["likely_fault"]),
        word(&json["walk"]["reason"]),
        changes(&json)
    );
    let all = std::fs::read_to_string(fixture(&format!("wrong/{set}_patches.txt"))).unwrap();
    let expected = all
        .split("\n\n")
        .find(|entry| entry.starts_with(name))
        .unwrap();
    let has_patch = expected.trim_end().contains('\n');
    assert!(
        found.trim_end() == expected.trim_end()
            || (!has_patch && found.starts_with(expected.trim_end())),
        "{found}\nis not\n{expected}"
    );
    (desk, json)
}

fn each_gets_its_expected_patch_and_that_is_honest(set: &str) {
    for name in faults(set).keys() {
        let (desk, json) = gets_its_expected_patch(set, name);
        if !json["patch"].is_null() {
            check_patch(&desk, name, &json);
        }
    }
}

#[test]
fn a_limit_on_steps_is_deleted_past_if_constexpr() {
    if have(&["g++"]) {
        gets_its_expected_patch("tuning", "template_dirs.cpp");
    }
}

#[test]
fn a_parity_test_gets_its_term_and_an_early_return_its_undoing() {
    if have(&["gcc"]) {
        gets_its_expected_patch("tuning", "pointer_out.c");
    }
}

#[test]
fn a_memo_goes_and_a_stack_is_cleared() {
    if have(&["g++", "python3"]) {
        gets_its_expected_patch("tuning", "cached.py");
        gets_its_expected_patch("tuning", "frame_stack.cpp");
    }
}

#[test]
fn a_lambda_that_keeps_its_last_result_is_patched_and_no_false_fault_is_named() {
    if have(&["g++"]) {
        gets_its_expected_patch("tuning", "self_lambda.cpp");
    }
}

#[test]
fn a_struct_named_point_and_a_macro_are_no_obstacle() {
    if have(&["gcc", "g++"]) {
        gets_its_expected_patch("tuning", "solver_class.cpp");
        gets_its_expected_patch("tuning", "macro_moves.c");
    }
}

#[test]
fn a_switch_and_a_bool_that_is_a_macro_are_no_obstacle() {
    if have(&["gcc"]) {
        gets_its_expected_patch("later", "int_board.c");
        gets_its_expected_patch("later", "colour_table.c");
    }
}

#[test]
fn a_bounds_test_about_another_step_is_not_blamed() {
    if have(&["g++"]) {
        gets_its_expected_patch("later", "blog_flag.cpp");
    }
}

#[test]
fn a_shared_variable_and_a_copied_cell_get_the_edit_that_was_meant() {
    if have(&["gcc"]) {
        gets_its_expected_patch("later", "global_target.c");
        gets_its_expected_patch("later", "four_ifs.c");
    }
}

#[test]
fn a_slip_is_mended_though_it_makes_the_program_flaky() {
    if have(&["gcc"]) {
        gets_its_expected_patch("later", "count_first.c");
    }
}

#[test]
#[ignore = "slow: patches twenty programs"]
fn every_tuning_program_gets_its_expected_patch() {
    each_gets_its_expected_patch_and_that_is_honest("tuning");
}

#[test]
#[ignore = "slow: patches forty programs"]
fn every_later_program_gets_its_expected_patch() {
    each_gets_its_expected_patch_and_that_is_honest("later");
}

#[test]
#[ignore = "slow: patches forty programs"]
fn every_program_of_the_last_set_gets_its_expected_patch() {
    each_gets_its_expected_patch_and_that_is_honest("last_set");
}

#[test]
#[ignore = "slow: patches and judges twenty programs"]
fn most_held_out_programs_get_a_faulty_line_and_a_patch_that_is_accepted() {
    let (mut mendable, mut located, mut patched) = (0, 0, 0);
    for (name, faults) in faults("held_out") {
        let desk = Desk::new();
        desk.copy(&fixture(&format!("wrong/held_out/{name}")), &name);
        let json = explained(&desk, &name);
        if !json["patch"].is_null() {
            check_patch(&desk, &name, &json);
            patched += 1;
        }
        if faults.iter().all(|fault| fault.right_line.is_some()) {
            let is_near = |line: &Value| {
                faults
                    .iter()
                    .any(|fault| line.as_u64().unwrap().abs_diff(fault.line as u64) <= 1)
            };
            mendable += 1;
            located += usize::from(each(&json["suspect_lines"]).any(is_near));
        }
    }
    println!("of {mendable}, {located} get a faulty line and {patched} a patch");
    assert!(100 * located >= 85 * mendable && 100 * patched >= 70 * mendable);
}
