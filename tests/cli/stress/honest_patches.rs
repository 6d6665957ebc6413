//! A patch makes its program right, needs each of its steps, and does not depend on the machine's load.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde_json::Value;
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};

use crate::common::{Desk, each, fixture, have};
use crate::stress::wrong_programs::{changes, explained};

/// The patched text, without the changes that lie nearer to that step's line than to another's. Moved lines count
/// where they came from.
fn without_step(original: &[u8], patched: &[u8], lines: &[usize], left_out: usize) -> Vec<u8> {
    let texts = [original, patched];
    let [old, new] = texts.map(|text| Vec::from_iter(text.split_inclusive(|&byte| byte == b'\n')));
    let diff = capture_diff_slices(Algorithm::Myers, &old, &new);
    let unindented =
        |lines: &[&[u8]]| Vec::from_iter(lines.iter().map(|line| line.trim_ascii().to_vec()));
    let mut kept = Vec::new();
    for change in &diff {
        let is_origin = |other: &&DiffOp| {
            (change.tag(), other.tag()) == (DiffTag::Insert, DiffTag::Delete)
                && unindented(&old[other.old_range()]) == unindented(&new[change.new_range()])
        };
        let place = diff.iter().find(is_origin).unwrap_or(change).old_range();
        let gap = |line: &&usize| line.abs_diff((**line).clamp(place.start, place.end));
        let is_left_out =
            change.tag() != DiffTag::Equal && lines.iter().min_by_key(gap) == Some(&left_out);
        kept.extend(if is_left_out {
            &old[change.old_range()]
        } else {
            &new[change.new_range()]
        });
    }
    kept.into_iter()
        .flat_map(|line: &&[u8]| line.iter().copied())
        .collect()
}

#[test]
fn a_move_is_left_out_whole() {
    let (original, patched) = (b"a\nb\nc\nd\ne\n", b"b\nc\n  a\nd\n");
    for (left_out, expected) in [(1, "a\nb\nc\nd\n"), (5, "b\nc\n  a\nd\ne\n")] {
        assert_eq!(
            without_step(original, patched, &[1, 5], left_out),
            expected.as_bytes()
        );
    }
}

/// For what `explained` gave. The file is patched.
pub fn check_patch(desk: &Desk, name: &str, json: &Value) {
    let original = std::fs::read(desk.path(name)).unwrap();
    desk.shell(json["patch_command"].as_str().unwrap()).exits(0);
    // Twice the limit keeps a program that is near it from failing on a busy machine.
    let is_slow = json["patch_still_too_slow"] == true;
    let verdicts = desk
        .run(&["judge", name, "--seed", "9", "--time-limit", "2s", "--json"])
        .verdicts();
    assert!(
        verdicts == ["AC"] || (is_slow && verdicts == ["TLE"]),
        "{name}: {verdicts:?}"
    );

    let mut lines: Vec<usize> = each(&json["patch_steps"])
        .map(|step| step["line"].as_u64().unwrap() as usize)
        .collect();
    lines.dedup();
    if lines.len() == 1 {
        return;
    }
    let patched = std::fs::read(desk.path(name)).unwrap();
    let mut args =
        Vec::from(["stress", "--seed", "1", "--budget", "1ms", "--json"].map(String::from));
    let options = args.len();
    for &line in &lines {
        let shorter = without_step(&original, &patched, &lines, line);
        // Two steps may share one change, and a variable without a value may hold a harmless one by luck.
        let initialises =
            each(&json["patch_steps"]).any(|it| it["line"] == line && it["rule"] == "initialise");
        if shorter != patched && !initialises {
            args.push(desk.write(&format!("without-{line}/{name}"), shorter));
        }
    }
    if args.len() == options {
        return;
    }
    args.push(desk.write(&format!("without-any/{name}"), original));
    let table = desk
        .run(&Vec::from_iter(args.iter().map(String::as_str)))
        .json();
    for program in each(&table["programs"]) {
        assert_ne!(
            program["verdict"],
            "AC",
            "{}\n{}",
            program["program"],
            changes(json)
        );
    }
}

fn gets_these_steps(name: &str, expected: &[&str]) -> Value {
    let desk = Desk::new();
    desk.copy(&fixture(&format!("wrong/hidden/{name}")), name);
    let json = explained(&desk, name);
    let rules = each(&json["patch_steps"]).map(|step| step["rule"].as_str().unwrap());
    assert_eq!(Vec::from_iter(rules), expected, "{json:#}");
    check_patch(&desk, name, &json);
    json
}

#[test]
fn a_missing_line_end_costs_no_pruning() {
    if have(&["g++", "patch"]) {
        gets_these_steps("prune_deleted_for_newline.cpp", &["one-answer-a-line"]);
    }
}

#[test]
fn a_file_is_found_under_ifdef() {
    if have(&["gcc", "patch"]) {
        gets_these_steps("freopen_in_ifdef.c", &["use-standard-streams"]);
    }
}

#[test]
fn a_misspelt_name_stays_a_compile_error_and_the_explanation_goes_on() {
    if have(&["gcc", "patch"]) {
        let json = gets_these_steps(
            "typo_does_not_compile.c",
            &["spell-name", "prune-by-parity"],
        );
        assert_eq!(json["verdict"], "CE");
    }
}

#[test]
#[ignore = "slow: patches programs with several faults"]
fn a_fault_is_found_behind_another() {
    gets_these_steps(
        "faults_hide_each_other.c",
        &["keep-success", "change-constant", "prune-by-parity"],
    );
    gets_these_steps(
        "reads_cells_as_words.java",
        &["read-cells-as-letters", "prune-by-parity"],
    );
    gets_these_steps(
        "python_file_one_case.py",
        &[
            "use-standard-streams",
            "read-every-case",
            "spell-answers",
            "prune-by-parity",
        ],
    );
    let json = gets_these_steps(
        "needless_reset.cpp",
        &["read-every-case", "reset-between-cases", "drop-statement"],
    );
    assert_ne!(json["likely_fault"], "start-not-marked");
}

#[test]
fn a_stack_that_never_unmarks_is_not_taken_for_a_shortest_path() {
    if have(&["g++"]) {
        let desk = Desk::new();
        desk.copy(&fixture("wrong/hidden/stack_false_walk.cpp"), "a.cpp");
        let json = explained(&desk, "a.cpp");
        assert_eq!(json["no_patch"], "needs-rewrite");
        assert_eq!(json["likely_fault"], Value::Null);
    }
}

#[test]
fn an_edition_with_one_case_to_a_file_gets_a_patch() {
    if have(&["gcc"]) {
        let desk = Desk::new();
        desk.write("plan.toml", "[problem.io]\ncases = 'single'");
        let right = std::fs::read_to_string(fixture("styles/flag.c")).unwrap();
        desk.write("a.c", right.replace("step == t", "step <= t"));
        let json = explained(&desk, "a.c --problem plan.toml");
        assert_eq!(
            changes(&json),
            "- if (step <= t) found = 1;\n+ if (step == t) found = 1;\n"
        );
    }
}

#[test]
fn a_board_that_is_misread_is_shown_with_its_line() {
    if have(&["gcc"]) {
        let desk = Desk::new();
        let right = std::fs::read_to_string(fixture("styles/flag.c")).unwrap();
        desk.write("a.c", right.replace("map[i] + 1", "map[i]"));
        let json = desk
            .line("stress a.c --seed 1 --json --no-patch")
            .exits(1)
            .json();
        let clue = each(&json["clues"]).find(|clue| clue["kind"] == "misreads-board");
        assert_eq!(clue.map(|clue| &clue["line"]), Some(&39.into()), "{json:#}");
    }
}

/// For programs that cannot be kept in this repository.
#[test]
#[ignore = "slow: patches every program in TEMPTER_MORE_PROGRAMS"]
fn other_programs_get_only_honest_patches() {
    let folder = std::env::var_os("TEMPTER_MORE_PROGRAMS")
        .map_or(fixture("solutions/wrong_answer").into(), PathBuf::from);
    for (name, bytes) in Desk::new().tree(folder.to_str().unwrap()) {
        let (desk, name) = (
            Desk::new(),
            Path::new(&name).file_name().unwrap().to_str().unwrap(),
        );
        desk.write(name, bytes);
        let json = desk
            .run(&[
                "stress", name, "--seed", "1", "--json", "--patch", "fix.diff",
            ])
            .json();
        if !json["patch"].is_null() {
            check_patch(&desk, name, &json);
        }
    }
}

#[test]
#[ignore = "slow: keeps every core busy"]
fn a_busy_machine_gives_the_same_explanation_and_patch() {
    let explanations = || {
        let programs = [
            "hidden/faults_hide_each_other.c",
            "tuning/pointer_out.c",
            "tuning/Game.java",
            "tuning/cached.py",
        ];
        programs.map(|program| {
            let file = fixture(&format!("wrong/{program}"));
            let json = Desk::new()
                .run(&["stress", &file, "--seed", "1", "--json"])
                .exits(1)
                .json();
            [
                "input",
                "clues",
                "walk",
                "likely_fault",
                "patch",
                "no_patch",
            ]
            .map(|key| json[key].clone())
        })
    };
    let idle = explanations();
    let (is_done, began) = (AtomicBool::new(false), Instant::now());
    let busy = std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                while !is_done.load(Relaxed) && began.elapsed() < Duration::from_secs(600) {
                    std::hint::spin_loop();
                }
            });
        }
        let busy = explanations();
        is_done.store(true, Relaxed);
        busy
    });
    assert_eq!(idle, busy);
}
