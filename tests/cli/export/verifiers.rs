//! The contest systems' own tools accept their packages, the solutions' verdicts included.
//!
//! These need the tools that `.ci/full` installs, and run with `cargo test -- --ignored`.

use crate::common::styles::{AWKWARD, COUNTED, NAMED, SINGLE, Style};
use crate::common::{Desk, Run, each, fixture, solution};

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

fn submit_to_dmoj(desk: &Desk, name: &str, seconds: &str) -> Run {
    let (problem, gcc) = (desk.path("tempter"), which::which("gcc").unwrap());
    desk.write(
        "judge.yml",
        format!("problem_storage_globs: [{problem:?}]\nruntime: {{gcc: {gcc:?}}}\n"),
    );
    let mut dmoj = desk.program("dmoj-cli");
    dmoj.args(["-c", "judge.yml", "--no-ansi", "-e", "C", "--"]);
    dmoj.args([
        "submit",
        "tempter",
        "C",
        &solution(name),
        "-tl",
        seconds,
        "-ml",
        "65536",
    ]);
    Run::of(&mut dmoj, b"")
}

#[test]
#[ignore = "needs DMOJ's judge"]
fn dmoj_grades_its_package() {
    let desk = exported("dmoj", "standard");
    let manifest = &desk.line("build --seed 1 -o data --json").json()["manifest"];
    let names = Vec::from_iter(each(&manifest["files"]).map(|file| file["name"].as_str().unwrap()));
    let before_parity = names
        .iter()
        .position(|name| name.ends_with("-parity"))
        .unwrap();
    for (name, passed, failure) in [
        ("accepted/textbook_dfs.c", names.len(), None),
        ("wrong_answer/title_case.c", 0, Some("WA")),
        (
            "time_limit_exceeded/no_parity_dfs.c",
            before_parity,
            Some("TLE"),
        ),
    ] {
        let run = submit_to_dmoj(&desk, name, "1");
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

fn spring(format: &str) -> Desk {
    exported(format, &fixture("editions/spring.toml"))
}

#[test]
#[ignore = "needs problemtools"]
fn problemtools_confirms_the_scores() {
    let run = spring("kattis").shell("verifyproblem tempter -p config data validators submissions");
    run.exits(0)
        .says("0 errors")
        .says("flood_fill_dfs.cpp (C++) OK: AC (100)")
        .says("plain_dfs.cpp (C++) OK: AC (70)")
        .says("textbook_dfs.c (C) OK: AC (70)")
        .says("no_parity_dfs.c (C) OK: AC (30)");
}

#[test]
#[ignore = "needs DMOJ's judge"]
fn dmoj_runs_each_batch() {
    let desk = spring("dmoj");
    let batches = |name| {
        let run = submit_to_dmoj(&desk, name, "2");
        run.out
            .split("Batch #")
            .skip(1)
            .map(|batch| !batch.contains("TLE") && batch.contains("AC"))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        batches("time_limit_exceeded/no_parity_dfs.c"),
        [true, false, false]
    );
    assert_eq!(batches("accepted/textbook_dfs.c"), [true, true, false]);
}

#[test]
#[ignore = "needs p2d"]
fn p2d_converts_polygon_and_its_checker_works() {
    let desk = spring("polygon");
    desk.shell("p2d --code A --yes --output converted.zip tempter")
        .exits(0);
    let count = |data| {
        desk.run(&[
            "validate",
            data,
            "--problem",
            &fixture("editions/spring.toml"),
        ])
        .exits(0)
        .out
        .lines()
        .count()
    };
    assert_eq!([count("tempter"), count("converted.zip")], [31, 31]);
    desk.line("judge --data converted.zip -- true")
        .says("2s from")
        .says("256MiB from");

    desk.shell("python3 -m zipfile -e converted.zip c && g++ c/output_validators/checker/check.cpp -DDOMJUDGE -o check").exits(0);
    // DOMjudge's testlib has one exit code for every rejection, so the message tells a presentation error.
    for (output, code, message) in [
        ("NO \nYES\n\n", 0, "2 cases"),
        ("NO YES", 2, "not one to a line"),
        ("NO\nNO\n", 1, "case 2"),
        ("NO\n", 1, "case 2"),
        ("NO\nYES\nNO", 1, "more output"),
    ] {
        desk.write("got", output);
        desk.line("check tempter/tests/01 got tempter/tests/01.a")
            .exits(code);
        desk.write("judgemessage.txt", "");
        desk.shell("./check tempter/tests/01 tempter/tests/01.a . < got")
            .exits(if code == 0 { 42 } else { 43 });
        assert!(desk.read("judgemessage.txt").contains(message), "{output}");
    }
}

/// `init`'s plan and solutions, with an image and a subtask without walls.
fn in_style(style: Style, format: &str, output: &str) -> Desk {
    let desk = Desk::new();
    desk.line("init own --sides 3,5").exits(0);
    let plan = desk
        .read("own/plan.toml")
        .replace("intended = \"no-parity\"", "walls = 0");
    desk.write("own/plan.toml", plan + &style.table());
    desk.write("own/statement.en.md", "![A maze](maze.png)");
    desk.copy(&fixture("editions/maze.png"), "own/maze.png");
    desk.line(&format!(
        "export --format {format} --suite own --seed 1 -o {output}"
    ))
    .exits(0);
    desk
}

#[test]
#[ignore = "needs problemtools"]
fn problemtools_accepts_other_styles() {
    for style in [COUNTED, SINGLE, AWKWARD] {
        in_style(style, "kattis", "tempter")
            .shell("verifyproblem tempter -p config data validators submissions")
            .exits(0)
            .says("0 errors")
            .says("plain_dfs.cpp (C++) OK: AC (100)")
            .says("shortest_path.cpp (C++) OK: WA");
    }
}

/// What Hydro's importer stores of `p.zip`. `hydro-import` is a script of `.ci`.
fn import_to_hydro(desk: &Desk) -> serde_json::Value {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    drop(listener);
    let run = desk.shell(&format!(
        "{}/.ci/hydro-import p.zip {port}",
        crate::common::ROOT
    ));
    serde_json::from_str(&run.exits(0).out).unwrap()
}

#[test]
#[ignore = "needs Hydro and MongoDB"]
fn hydro_stores_named_files_and_images() {
    let stored = import_to_hydro(&in_style(NAMED, "hydro", "p.zip"));
    assert!(
        stored["config"]
            .as_str()
            .unwrap()
            .contains("filename: maze\n")
    );
    let image = stored["additional_file"][0]["name"].as_str().unwrap();
    assert!(
        stored["content"]
            .as_str()
            .unwrap()
            .contains(&format!("(file://{image})"))
    );
}

#[test]
#[ignore = "needs Hydro and MongoDB"]
fn hydro_stores_its_package_with_both_statements() {
    let desk = Desk::new();
    let plan = fixture("editions/spring.toml");
    let export = desk
        .line(&format!(
            "export --format hydro --suite {plan} --seed 1 -o p.zip --json"
        ))
        .exits(0)
        .json();
    let tests = export["tests"].as_u64().unwrap() as usize;
    let stored = import_to_hydro(&desk);
    assert!(
        stored["title"]
            .as_str()
            .unwrap()
            .starts_with("The Lost Robot & 100%")
    );
    let content: serde_json::Value =
        serde_json::from_str(stored["content"].as_str().unwrap()).unwrap();
    assert!(content["en"].as_str().unwrap().contains("R&D has 100%"));
    assert!(
        content["zh"]
            .as_str()
            .unwrap()
            .contains("子任务 3（30 分）")
    );
    assert_eq!(stored["data"].as_array().unwrap().len(), 2 * tests + 1);
    assert!(stored["config"].as_str().unwrap().contains("score: 40"));
}
