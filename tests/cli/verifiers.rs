//! The contest systems' own tools accept their packages, the solutions' verdicts included.
//!
//! These need the tools that `.ci/run` installs, and run with `cargo test -- --ignored`.

use crate::common::{Desk, Run, solution};

fn exported(format: &str, suite: &str) -> Desk {
    let desk = Desk::new();
    desk.line(&format!(
        "export --format {format} --suite {suite} --seed 1 -o tempter"
    ))
    .exits(0);
    desk
}

#[test]
#[ignore = "needs problemtools"]
fn problemtools_accepts_kattis() {
    for (suite, verdict) in [
        ("standard", "plain_dfs.cpp (C++) OK: AC"),
        ("hard", "textbook_dfs.c (C) OK: TLE"),
    ] {
        let desk = exported("kattis", suite);
        let args = [
            "tempter",
            "-p",
            "config",
            "data",
            "validators",
            "submissions",
        ];
        (Run::of(desk.program("verifyproblem").args(args), b"")
            .exits(0)
            .says("0 errors, 0 warnings"))
        .says(verdict)
        .says("shortest_path.cpp (C++) OK: WA")
        .says("no_parity_dfs.c (C) OK: TLE");
    }
}

#[test]
#[ignore = "needs BAPCtools"]
fn bapctools_accepts_icpc() {
    let desk = exported("icpc", "standard");
    let bt = |command| {
        let mut bt = desk.program("bt");
        // It remembers where it has seen each uuid, and fails on any warning.
        bt.args([command, "--no-bar"])
            .current_dir(desk.path("tempter"))
            .env("XDG_CONFIG_HOME", desk.path("config"));
        Run::of(&mut bt, b"").exits(0)
    };
    bt("validate").says("Answer validation");
    bt("run").says("no_parity_dfs.c").says("TLE").says("WA");
}

#[test]
#[ignore = "needs DMOJ's judge"]
fn dmoj_grades_its_package() {
    let desk = exported("dmoj", "standard");
    let (problem, gcc) = (desk.path("tempter"), which::which("gcc").unwrap());
    desk.write(
        "judge.yml",
        format!("problem_storage_globs: [{problem:?}]\nruntime: {{gcc: {gcc:?}}}\n"),
    );
    for (name, passed, failure) in [
        ("accepted/textbook_dfs.c", 30, None),
        ("wrong_answer/title_case.c", 0, Some("WA")),
        ("time_limit_exceeded/no_parity_dfs.c", 29, Some("TLE")),
    ] {
        let submit = [
            "submit",
            "tempter",
            "C",
            &solution(name),
            "-tl",
            "1",
            "-ml",
            "65536",
        ];
        let run = Run::of(
            desk.program("dmoj-cli")
                .args(["-c", "judge.yml", "--no-ansi", "-e", "C", "--"])
                .args(submit),
            b"",
        );
        // It exits 0 on any verdict.
        let verdicts = run.out.lines().filter_map(|line| {
            line.trim()
                .strip_prefix("Test case")?
                .split_whitespace()
                .nth(1)
        });
        let verdicts: Vec<_> = verdicts.filter(|verdict| *verdict != "--").collect();
        assert_eq!(
            verdicts,
            [vec!["AC"; passed], failure.into_iter().collect()].concat(),
            "{run:?}"
        );
    }
}
