//! `harden` saves a fair test that a program fails, and `build` takes it.

use crate::build::cheats::cheat;
use crate::common::{Desk, each, have, input, solution};

/// Its data is weak on purpose, and quick to make.
fn weak_plan(problem: &str) -> String {
    format!(
        "[problem]\n{problem}\n[[file]]\nfamily = 'random'\ncases = 5\nrows = '2..3'\ncols = '2..3'\n"
    )
}

#[test]
fn a_wrong_solution_that_passes_is_hacked_by_the_command_that_build_names() {
    if !have(&["g++"]) {
        return;
    }
    let desk = Desk::new();
    let edition = "rows = '2..7'\ncols = '2..7'\nmax_cases = 100\nintended = 'pruned'\nsolutions = 'solutions'";
    desk.write("plan.toml", weak_plan(edition));
    desk.copy(
        &cheat("hundred_short_restarts"),
        "solutions/wrong_answer/restarts.cpp",
    );
    let command = "tempter harden plan.toml solutions/wrong_answer/restarts.cpp --data data";
    desk.line("build --suite plan.toml -o data --seed 1")
        .exits(1)
        .says(command);

    let (data, plan) = (desk.tree("data"), desk.read("plan.toml"));
    let json = desk
        .shell(&format!("{command} --budget 5min --json"))
        .exits(1)
        .json();
    let hacks: Vec<_> = each(&json["programs"][0]["hacks"]).collect();
    let hack =
        serde_json::json!({"subtask": "all", "file": "hacks/all/restarts.in", "verdict": "WA"});
    assert_eq!(hacks, [&hack]);
    assert!(desk.tree("data") == data && desk.read("plan.toml") == plan);
    desk.line("validate --problem plan.toml hacks/all/restarts.in")
        .exits(0);
    desk.line("export --format flat --data data -o flat")
        .says("not in the data: the test hack-restarts");

    // A second run has nothing to add.
    desk.shell(command).exits(0).says("passes none");
    assert_eq!(desk.tree("hacks").len(), 1);

    desk.shell(json["command"].as_str().unwrap()).exits(0);
    let kept = desk.tree("data");
    assert!(
        data.iter()
            .all(|(name, bytes)| name == "manifest.json" || kept[name] == *bytes)
    );
    desk.line("build --suite plan.toml -o other --seed 2")
        .exits(0)
        .says("02-hack-restarts");
    assert_eq!(
        desk.read("other/02-hack-restarts.in"),
        desk.read("hacks/all/restarts.in")
    );
}

#[test]
fn one_hack_serves_several_programs_and_a_right_one_gets_none() {
    if !have(&["gcc"]) {
        return;
    }
    let desk = Desk::new();
    let plan = "[[subtask]]\nname = 'small'\npoints = 100\nrows = '2..4'\ncols = '2..4'\nfill = false\n\
        [[file]]\nsubtask = 'small'\nname = 'one'\ntext = \"2 2 1\\nSD\\n..\\n\"";
    desk.write("plan.toml", plan);
    let wrong = std::fs::read_to_string(solution("wrong_answer/start_not_marked.c")).unwrap();
    desk.write("class/ann.c", &wrong);
    desk.write("class/bob.c", wrong + "// Bob's\n");
    desk.copy(&solution("accepted/textbook_dfs.c"), "class/cat.c");
    desk.write("hacks/small/ann.in", input("2 2 2 SD/.."));

    let json = desk
        .line("harden . class --budget 2s --seed 1 --sandbox auto --json")
        .exits(1)
        .json();
    let files: Vec<_> = each(&json["programs"])
        .map(|it| it["hacks"][0]["file"].as_str())
        .collect();
    let saved = Some("./hacks/small/ann-2.in");
    assert_eq!(files, [saved, saved, None]);
    assert_eq!(json["programs"][2]["survives"][0], "small");
    assert_eq!(desk.read("hacks/small/ann.in"), input("2 2 2 SD/.."));
}

#[test]
fn a_timeout_is_a_hack_only_where_the_subtask_is_about_speed() {
    if !have(&["gcc"]) {
        return;
    }
    let desk = Desk::new();
    let program = solution("time_limit_exceeded/endless_on_sealed_start.c");
    let slow = "6 6 35 S...../....../....../....../....../....D.".replace("35", "34");
    desk.write("slow.in", input(&vec![slow; 20].join(" + ")));
    for (goal, code) in [("", 0), ("too_slow = 'no-parity'", 1)] {
        desk.write(
            "plan.toml",
            format!("[problem]\ntime_limit = '100ms'\n{goal}\n[[file]]\npath = 'slow.in'"),
        );
        let budget = if code == 0 { "1s" } else { "5min" };
        let run = desk
            .line(&format!(
                "harden plan.toml {program} --budget {budget} --seed 1"
            ))
            .exits(code);
        run.says(if code == 0 { "none found" } else { "TLE" });
    }
}

#[test]
fn a_hack_that_cannot_be_used_is_named() {
    let desk = Desk::new();
    desk.write("plan.toml", weak_plan("rows = '2..4'\ncols = '2..4'"));
    desk.write("hacks/large/old.in", input("2 2 1 SD/.."));
    let build = || desk.line("build --suite plan.toml -o data --seed 1 --force");
    build().exits(0).says("left out hacks/large/old.in");
    for (text, cause) in [
        (input("2 5 1 SD.../....."), "within the bounds of `all`"),
        ("2 2 1\nSD\n".into(), "hacks/all/bad.in"),
        (String::new(), "hacks/all/bad.in"),
    ] {
        desk.write("hacks/all/bad.in", text);
        build().exits(2).says(cause);
    }
    desk.line("harden standard x.c")
        .exits(2)
        .says("extends = \"standard\"");
}
