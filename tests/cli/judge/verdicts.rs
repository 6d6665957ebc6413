//! `judge` and `check`: verdicts, and what is shown with them. Needs only Rust.

use crate::common::{Desk, Run, SAMPLE, each, fixture, solution};

#[test]
fn a_rust_source_is_judged_on_the_built_in_suite_which_is_then_kept() {
    let desk = Desk::new();
    let judge = || {
        let mut command = desk.command(&["judge", &solution("accepted/dfs.rs"), "--json"]);
        Run::of(command.env("XDG_CACHE_HOME", desk.path("cache")), b"").exits(0)
    };
    assert_eq!(
        each(&judge().says("making the suite").json()["submissions"][0]["tests"]).count(),
        43
    );
    assert!(!judge().err.contains("making the suite"));
    let kept = desk
        .tree("cache")
        .into_keys()
        .find(|name| name.ends_with("-tiny.in"))
        .unwrap();
    desk.write(&format!("cache/{kept}"), "0 0 0\n");
    judge().says("making the suite");
}

#[test]
fn each_behaviour_earns_its_verdict() {
    let desk = Desk::new();
    let program = desk.compile("misbehaving/verdicts.rs");
    for (behaviour, verdict) in [
        ("AC", "AC"),
        ("WA", "WA"),
        ("PE", "PE"),
        ("TLE", "TLE"),
        ("sleep", "TLE"),
        ("MLE", "MLE"),
        ("refused-memory", "MLE"),
        ("OLE", "OLE"),
        ("RE", "RE"),
        ("exit-3", "RE"),
        ("binary", "WA"),
        ("crlf", "AC"),
        ("trailing-space", "AC"),
        ("chatty", "AC"),
        ("threads", "AC"),
    ] {
        let limit = if verdict == "TLE" { "100ms" } else { "5s" };
        let run = desk.run(&[
            "judge",
            "--json",
            "--time-limit",
            limit,
            "--data",
            SAMPLE,
            "--",
            &program,
            behaviour,
        ]);
        assert_eq!(
            run.exits((verdict != "AC").into()).verdicts(),
            [verdict],
            "{behaviour}"
        );
    }
    let run = desk
        .run(&["judge", "--data", SAMPLE, "--", &program, "binary"])
        .says("+ \\xff\\u{1b}[2J\\0");
    assert!(!run.out.contains('\x1b'));
    let broken = fixture("misbehaving/does_not_compile.rs");
    desk.run(&["judge", "--data", SAMPLE, &broken])
        .exits(1)
        .says("CE compile error")
        .says("mismatched types");
}

#[test]
fn a_wrong_answer_shows_its_case_its_path_and_the_next_step() {
    Desk::new()
        .run(&[
            "judge",
            "--data",
            SAMPLE,
            "--time-limit",
            "2s",
            "--",
            "printf",
            "NO\\nNO\\n",
        ])
        .exits(1)
        .says("on sample, case 2: expected YES, got NO")
        .says("3×4, T = 5: YES, by this path")
        .says("4  D\n")
        .says("tempter stress --time-limit 2s --data ")
        .says(" --test=sample -- printf ");
}

#[test]
fn the_first_failure_in_dataset_order_decides_at_any_jobs() {
    let desk = Desk::new();
    for number in 1..=12 {
        let cases = if [4, 10].contains(&number) {
            "2 2 2 SD/.."
        } else {
            "2 2 1 SD/.."
        };
        desk.write(&format!("data/{number}.in"), crate::common::input(cases));
    }
    for (flags, count) in [("--jobs 1", 4), ("--jobs 8", 4), ("--jobs 8 --all", 12)] {
        let json = desk
            .line(&format!("judge --json --data data {flags} -- echo YES"))
            .exits(1)
            .json();
        let tests: Vec<_> = each(&json["submissions"][0]["tests"]).collect();
        assert_eq!(tests.len(), count);
        assert_eq!(
            (
                &tests[3]["name"],
                &tests[3]["verdict"],
                &tests[3]["wrong_case"]
            ),
            (&"4".into(), &"WA".into(), &1.into())
        );
        assert!(
            ["cpu_ms", "wall_ms", "memory_kib"]
                .iter()
                .all(|key| tests[0][key].is_u64())
        );
    }
}

#[test]
fn a_fault_of_the_tool_or_the_data_is_never_a_verdict() {
    let desk = Desk::new();
    desk.copy(SAMPLE, "data/a.in");
    desk.line("judge --data data absent.rs")
        .exits(2)
        .says("cannot read absent.rs");
    desk.line("judge --data data data/a.in")
        .exits(2)
        .says("neither an executable nor source");
    desk.line("judge --data data -- no-such-program")
        .exits(2)
        .says("was not found");
    desk.line("judge --data .tmp -- true")
        .exits(2)
        .says("no tests");
    desk.line("judge --data data --time-limit 1 -- true")
        .exits(2)
        .says("with its unit");
    desk.line("judge --data data --csv data/a.in/x.csv -- true")
        .exits(2)
        .says("cannot write");
    desk.write("data/a.ans", "NO\nNO\n");
    desk.line("judge --data data -- true")
        .exits(2)
        .says("a.ans: case 2: the answer file says NO");
}

#[test]
fn check_speaks_testlibs_protocol() {
    let desk = Desk::new();
    desk.write("wrong.ans", "YES\nYES\n");
    for (output, answer, code, opening) in [
        ("NO\r\nYES", None, 0, "ok"),
        ("NO\nYES\n", Some(fixture("sample/sample.ans")), 0, "ok"),
        ("NO\nNO\n", None, 1, "wrong answer case 2"),
        ("NO YES\n", None, 2, "wrong output format"),
        ("YES\nYES\n", Some("wrong.ans".into()), 3, "FAIL"),
        ("NO\nYES\n", Some("absent.ans".into()), 3, "FAIL"),
    ] {
        let args: Vec<_> = ["check", SAMPLE, "-"]
            .into_iter()
            .chain(answer.as_deref())
            .collect();
        assert!(
            desk.feed(&args, output)
                .exits(code)
                .err
                .starts_with(opening),
            "{output:?}"
        );
    }
    desk.line("check").exits(3).says("FAIL");
    desk.feed(&["check", SAMPLE, "-"], "NO\ndebug 1\nYES\n")
        .exits(1)
        .says("2  + debug·1\n       3    YES");
    assert_eq!(
        desk.feed(&["check", SAMPLE, "-", "--json"], "NO\n").json()["wrong_case"],
        2
    );
}
