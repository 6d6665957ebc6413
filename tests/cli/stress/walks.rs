//! `stress` looks past slips of input and output, shows the program's own walk, and offers only honest patches.

use serde_json::{Value, json};

use crate::common::{Desk, each, fixture, have};
use crate::stress::wrong_programs::{changes, explained};

const UNMARKED_START: (&str, &str) = ("        vis[sx][sy] = 1;\n", "");

/// A right program of `fixtures/styles`, with each old text made the new.
fn mistaken(file: &str, mistakes: &[(&str, &str)]) -> Desk {
    let mut text = std::fs::read_to_string(fixture(&format!("styles/{file}"))).unwrap();
    for (old, new) in mistakes {
        assert!(text.contains(old), "{old}");
        text = text.replace(old, new);
    }
    let desk = Desk::new();
    desk.write(file, text);
    desk
}

fn without_patch(desk: &Desk, file: &str) -> Value {
    desk.line(&format!(
        "stress {file} --seed 1 --json --budget 5m --no-patch"
    ))
    .exits(1)
    .json()
}

fn kinds(json: &Value) -> Vec<&str> {
    each(&json["clues"])
        .map(|clue| clue["kind"].as_str().unwrap())
        .collect()
}

#[test]
fn a_wrong_yes_shows_the_walk_and_the_step_that_breaks_a_rule() {
    for (tool, file, mistake, line) in [
        ("gcc", "flag.c", UNMARKED_START, 26),
        (
            "javac",
            "Scanning.java",
            ("seen[startRow][startCol] = true;", ""),
            22,
        ),
        (
            "python3",
            "globals.py",
            ("visited[x][y] = True", "visited[x][y] = step > 0"),
            18,
        ),
    ] {
        if have(&[tool]) {
            let json = without_patch(&mistaken(file, &[mistake]), file);
            let message = "It accepts this walk. Step 2 goes back onto the start.";
            let cells = [[1, 1], [2, 1], [1, 1], [1, 2]];
            assert_eq!(
                json["walk"],
                json!({"cells": cells, "step": 2, "line": line, "reason": "enters-cell-twice", "message": message})
            );
            assert_eq!(json["likely_fault"], "start-not-marked");
        }
    }
}

#[test]
fn a_wrong_no_shows_the_test_that_gave_up_a_right_path_with_its_values() {
    if have(&["g++"]) {
        let desk = mistaken("points.cpp", &[("spare < 0", "spare <= 0")]);
        desk.line("stress points.cpp --seed 1 --no-patch")
            .exits(1)
            .says("Its walk:")
            .says("on line 20, `spare <= 0` is true, with `spare` = 0.");
    }
}

#[test]
fn a_breadth_first_search_is_told_that_no_small_edit_will_do() {
    if have(&["gcc"]) {
        let desk = Desk::new();
        desk.copy(&fixture("wrong/tuning/ring_queue.c"), "a.c");
        // It has to stop before it looks at the budget.
        let json = desk
            .line("stress a.c --seed 1 --json --patch-budget 1ms")
            .exits(1)
            .json();
        assert_eq!(
            [&json["walk"]["reason"], &json["no_patch"]],
            ["never-backtracks", "needs-rewrite"]
        );
    }
}

#[test]
fn the_search_is_tested_behind_each_slip() {
    if !have(&["gcc"]) {
        return;
    }
    let files =
        "int i, j; freopen(\"in.txt\", \"r\", stdin); freopen(\"D:\\\\out.txt\", \"w\", stdout);";
    for (kind, slip) in [
        ("spelling", ("YES", "Yes")),
        (
            "extra-output",
            ("found = 0;", "found = 0; printf(\"Maze? \");"),
        ),
        ("layout", ("\\n\");", " \");")),
        ("exit-code", ("return 0;", "return 3;")),
        ("confined", ("int i, j;", files)),
        ("only-first-case", ("NO\\n\");", "NO\\n\"); break;")),
        ("answers-terminator", ("if (n == 0) break;", "")),
        (
            "framing",
            (
                "while (",
                "int count; scanf(\"%d\", &count); while (count-- && ",
            ),
        ),
    ] {
        let json = without_patch(&mistaken("flag.c", &[slip, UNMARKED_START]), "flag.c");
        assert_eq!(kinds(&json)[0], kind, "{json:#}");
        assert_eq!(json["past_slips"]["expected"], "NO\n", "{json:#}");
        assert_eq!(json["walk"]["reason"], "enters-cell-twice", "{kind}");
    }
}

#[test]
fn a_right_search_behind_slips_is_called_right_in_any_language() {
    let desk = Desk::new();
    desk.write(
        "program",
        format!(
            "#!/bin/sh\n'{}' solve | tr A-Z a-z\nexit 7\n",
            crate::common::TEMPTER
        ),
    );
    let json = desk
        .line("stress program --seed 1 --json --sandbox off")
        .exits(1)
        .json();
    assert_eq!(kinds(&json), ["spelling", "exit-code"]);
    assert_eq!(
        [&json["past_slips"]["verdict"], &json["no_patch"]],
        ["AC", "unsupported"]
    );
    assert!(json["past_slips"]["cases_run"].as_u64() > Some(40_000));
}

#[test]
fn python_that_opens_a_file_is_run_with_that_file() {
    if have(&["python3"]) {
        let desk = mistaken(
            "closure.py",
            &[
                ("sys.stdin", "open('maze.in')"),
                ("        path.remove((r, c))\n", ""),
            ],
        );
        let json = explained(&desk, "closure.py");
        assert_eq!(
            [&json["past_slips"]["verdict"], &json["walk"]["reason"]],
            ["WA", "refused"]
        );
        let expected = "+ path.remove((r, c))\n- words = iter(open('maze.in').read().split())\n+ words = iter(open(0).read().split())\n";
        assert_eq!(changes(&json), expected);
    }
}

#[test]
fn a_word_in_a_macro_is_respelt() {
    if have(&["gcc"]) {
        let desk = mistaken(
            "flag.c",
            &[
                ("\"YES\\n\"", "SAFE"),
                ("int n,", "#define SAFE \"Yes\\n\"\nint n,"),
            ],
        );
        assert_eq!(
            changes(&explained(&desk, "flag.c")),
            "- #define SAFE \"Yes\\n\"\n+ #define SAFE \"YES\\n\"\n"
        );
    }
}

#[test]
fn rows_that_are_one_list_are_separated_and_no_false_fault_is_named() {
    if have(&["python3"]) {
        let json = explained(
            &mistaken(
                "globals.py",
                &[(" for _ in range(n)]\n    for", "] * n\n    for")],
            ),
            "globals.py",
        );
        assert_eq!(
            changes(&json),
            "- visited = [[False] * m] * n\n+ visited = [[False] * m for _ in range(n)]\n"
        );
        assert_eq!(json["likely_fault"], Value::Null);
    }
}

#[test]
fn an_edit_that_only_switches_a_test_off_becomes_its_deletion() {
    if have(&["gcc"]) {
        let desk = mistaken(
            "flag.c",
            &[(
                "if (step >= t) return;",
                "if (step >= t || t % 7 == 3) return;",
            )],
        );
        assert_eq!(
            changes(&explained(&desk, "flag.c")),
            "- if (step >= t || t % 7 == 3) return;\n+ if (step >= t) return;\n"
        );
    }
}

#[test]
fn a_program_that_fails_one_run_in_150_gets_no_patch() {
    if have(&["gcc"]) {
        let own = Desk::new();
        let count = own.write("count", "");
        let counting = format!(
            "int i, j; FILE *f = fopen({count:?}, \"a\"); fputc('.', f); if (ftell(f) % 150 == 1) puts(\"NO\");"
        );
        let desk = mistaken("flag.c", &[("int i, j;", &counting)]);
        let json = desk
            .line("stress flag.c --seed 1 --json --sandbox off --jobs 1")
            .exits(1)
            .json();
        assert_eq!(
            [&json["patch"], &json["no_patch"]],
            [&Value::Null, &json!("flaky")]
        );
    }
}

#[test]
fn a_reader_that_needs_tidy_input_is_told_so_first_with_its_line() {
    if have(&["gcc"]) {
        let reading = "getchar();\n            for (j = 1; j <= m; j++) scanf(\"%c\", &map[i][j]);";
        let desk = mistaken("flag.c", &[("scanf(\"%s\", map[i] + 1);", reading)]);
        let run = desk.line("stress flag.c --seed 1 --budget 100ms").exits(0);
        assert!(run.out.starts_with("Fragile:"), "{}", run.out);
        run.says("Line 39: It breaks on CRLF")
            .says("Read each row as a word");
    }
}

#[test]
fn a_diff_beside_a_legacy_comment_is_applied_by_patch_and_by_git() {
    if !have(&["gcc", "patch", "git"]) {
        return;
    }
    let with_comment = |text: &str| {
        text.replace("        if ((abs", "        // @\n        if ((abs")
            .bytes()
            .map(|byte| if byte == b'@' { 0xe9 } else { byte })
            .collect::<Vec<u8>>()
    };
    let desk = mistaken("flag.c", &[UNMARKED_START]);
    let wrong = with_comment(&desk.read("flag.c"));
    desk.write("flag.c", &wrong);
    let json = explained(&desk, "flag.c");
    let right = with_comment(
        &desk
            .tree(&fixture("styles"))
            .remove("flag.c")
            .map(String::from_utf8)
            .unwrap()
            .unwrap(),
    );
    let sorted = |bytes: &[u8]| {
        bytes
            .split(|&byte| byte == b'\n')
            .map(<[u8]>::to_vec)
            .collect::<std::collections::BTreeSet<_>>()
    };
    for command in [
        json["patch_command"].as_str().unwrap(),
        "git apply -p0 fix.diff",
    ] {
        desk.write("flag.c", &wrong);
        desk.shell(command).exits(0);
        assert_eq!(sorted(&desk.tree(".")["flag.c"]), sorted(&right));
        desk.line("judge flag.c --seed 0").exits(0);
    }
}

#[test]
fn a_source_that_cannot_be_instrumented_still_gets_its_clues() {
    if have(&["gcc"]) {
        let padding = format!("/*{}*/\nint n,", " ".repeat(70_000));
        let json = explained(
            &mistaken("flag.c", &[("int n,", &padding), UNMARKED_START]),
            "flag.c",
        );
        assert_eq!(
            [&json["walk"], &json["no_patch"], &json["resembles"]],
            [
                &Value::Null,
                &json!("unsupported"),
                &json!(["start-not-marked"])
            ]
        );
    }
}

#[test]
fn the_page_has_the_source_as_text_beside_the_walk() {
    if have(&["gcc"]) {
        let desk = mistaken(
            "flag.c",
            &[UNMARKED_START, ("int n,", "// <script>\nint n,")],
        );
        desk.line("stress flag.c --seed 1 --html page.html")
            .exits(1);
        let page = desk.read("page.html");
        for part in [
            "&lt;script&gt;",
            "goes back onto the start",
            ">S,2</text>",
            "class=\"wrong\" data-line=\"46\"",
            "Mark the start before",
        ] {
            assert!(page.contains(part), "{part}");
        }
        assert!(!page.contains("<script"));
        desk.line("stress flag.c --html same --patch same")
            .exits(2)
            .says("--patch and --html name the same file");
    }
}
