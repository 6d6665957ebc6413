//! `grade` opens archives, finds programs and runs them as `judge` does, and a failure of its own is
//! nobody's mark.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::common::{Desk, Run, have};
use crate::grade::classroom::{NO, desk, grade, right, rows, zipped};

#[test]
fn inner_archives_share_one_budget() {
    let desk = desk();
    let source = " ".repeat(1_000_000);
    let names: Vec<String> = (0..60).map(|number| format!("{number}.c")).collect();
    let sources: Vec<_> = names.iter().map(|name| (&**name, &*source)).collect();
    let inner = zipped(&sources);
    let students: Vec<_> = (0..40).map(|id| (format!("s{id}.zip"), &inner)).collect();
    desk.zip("class.zip", &students);
    desk.line("grade class.zip -o out --suite plan.toml")
        .exits(2)
        .says("the files together are over 256.0 MiB when unpacked; it stopped at s4.zip");
}

fn replace_bytes(desk: &Desk, file: &str, from: &[u8], to: &[u8]) {
    let mut bytes = fs::read(desk.path(file)).unwrap();
    let places: Vec<usize> = memchr::memmem::find_iter(&bytes, from).collect();
    assert!(!places.is_empty());
    for at in places {
        bytes[at..at + to.len()].copy_from_slice(to);
    }
    desk.write(file, bytes);
}

#[test]
fn a_damaged_member_and_a_name_used_twice_are_each_one_students_reason() {
    if !have(&["gcc"]) {
        return;
    }
    let desk = desk();
    let right = right();
    desk.zip(
        "class.zip",
        &[
            ("ann/a.c", &*right),
            ("bob/damaged.c", NO),
            ("cy/one.c", &right),
            ("cy/two.c", NO),
        ],
    );
    replace_bytes(&desk, "class.zip", b"cy/two.c", b"cy/one.c");
    let mut bytes = fs::read(desk.path("class.zip")).unwrap();
    let name = memchr::memmem::find(&bytes, b"damaged.c").unwrap();
    bytes[name + 60] ^= 0xff;
    desk.write("class.zip", bytes);

    let json = grade(&desk, "class.zip");
    let reason = |index: usize| json["students"][index]["not_judged"].as_str().unwrap();
    assert_eq!(json["students"][0]["score"], 100);
    assert!(reason(1).starts_with("damaged.c cannot be read"), "{json}");
    assert!(
        reason(2).starts_with("one.c cannot be read") && reason(2).contains("name"),
        "{json}"
    );
}

#[test]
fn judge_and_grade_find_the_same_files_of_a_program() {
    if !have(&["gcc"]) {
        return;
    }
    let desk = desk();
    let solve = right().replace("int main()", "int solve()");
    desk.write(
        "class/ann/main.c",
        "#include \"maze.h\"\nint main() { return solve(); }",
    );
    desk.write("class/ann/maze.h", "int solve();");
    desk.write("class/ann/dfs.c", &solve);
    desk.write(
        "class/bob/lab-3.c",
        "#include \"lab-3.h\"\nint main() { return solve(); }",
    );
    desk.write("class/bob/lab-3.h", &solve);
    assert_eq!(
        rows(&grade(&desk, "class")),
        json!([
            ["ann", "ann", 100, ["main.c", "maze.h", "dfs.c"]],
            ["bob", "bob", 100, ["lab-3.c", "lab-3.h"]]
        ])
    );
    for student in ["ann", "bob"] {
        desk.line(&format!(
            "judge --suite plan.toml --project class/{student}"
        ))
        .exits(0);
    }
}

fn script(desk: &Desk, name: &str, text: &str) -> String {
    let path = desk.write(name, format!("#!/bin/sh\n{text}\n"));
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    path
}

/// A class of one, whose language is built by `compiler`.
fn grade_with_compiler(desk: &Desk, compiler: &str) -> Run {
    let path = script(desk, "compiler", compiler);
    desk.write("class/ann.toy", "YES");
    desk.write(
        "toy.toml",
        format!(
            "[languages.toy]\nextensions = ['toy']\ncompile = ['{path}']\nrun = ['echo', 'YES']"
        ),
    );
    desk.line("grade class -o out --suite plan.toml --languages toy.toml --sandbox off --json")
}

#[test]
fn a_compile_error_is_judged_again_by_the_next_run() {
    let desk = desk();
    let verdict = |run: Run| run.exits(0).json()["students"][0]["verdict"].clone();
    assert_eq!(
        verdict(grade_with_compiler(&desk, "echo error; exit 1")),
        "CE"
    );
    assert_eq!(verdict(grade_with_compiler(&desk, "exit 0")), "WA");
}

#[test]
fn a_full_disk_is_a_failure_of_grade_and_nobodys_mark() {
    if !have(&["gcc", "unshare"]) {
        return;
    }
    let desk = desk();
    desk.write("class/ann.c", right());
    let with_full_disk = |command: &str| {
        desk.shell(&format!(
            "unshare -rm sh -c 'mount -t tmpfs -o size=20k none $TMPDIR && {command}'"
        ))
    };
    if with_full_disk("true").code != 0 {
        eprintln!("SKIPPED: this user cannot mount");
        return;
    }
    let run = with_full_disk("tempter grade class -o out --suite plan.toml --json");
    let json = run.exits(2).says("space").json();
    assert_eq!(json["students"][0]["score"], Value::Null);
    assert_eq!(grade(&desk, "class")["students"][0]["score"], 100);
}

#[test]
fn judge_runs_a_close_call_again_as_grade_does() {
    if !have(&["gcc"]) {
        return;
    }
    let desk = desk();
    // It goes by its own CPU time, so the load of the machine does not matter.
    let spins_once = "#include <stdio.h>\n#include <time.h>\nint main() {
        if (!fopen(\"MARK\", \"r\")) { fclose(fopen(\"MARK\", \"w\")); while (clock() < CLOCKS_PER_SEC * 0.55); }
        puts(\"YES\"); }";
    desk.write(
        "spin.c",
        spins_once.replace("MARK", desk.path("mark").to_str().unwrap()),
    );
    let line = "judge spin.c --data yes.in --time-limit 500ms --sandbox off --json";
    let json = desk.line(line).exits(0).json();
    assert_eq!(json["submissions"][0]["close_call"], true);
}
