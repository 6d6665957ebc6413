//! An edition's data is strong, or `build` says why not. Nothing stale or untried is shipped.

use serde_json::Value;

use crate::common::styles::{Mistake, ORIGINAL};
use crate::common::{Desk, Run, each, have, shipped};

const SMALL: &str = "[problem]\nrows = '2..4'\ncols = '2..4'\n";

fn build(desk: &Desk, plan: &str) -> Run {
    desk.write("plan.toml", plan);
    desk.line("build --suite plan.toml -o data --seed 1 --force --json")
}

fn files(run: &Run) -> Vec<Value> {
    each(&run.json()["manifest"]["files"]).cloned().collect()
}

#[test]
fn a_short_time_limit_keeps_the_long_searches() {
    if have(&["gcc"]) {
        let desk = Desk::new();
        build(
            &desk,
            "format = 3\n[problem]\ntime_limit = '250ms'\nmax_cases = 100",
        )
        .exits(0);
        desk.write("impatient.c", ORIGINAL.program(Mistake::GivesUpLate, 6, 49));
        desk.write("right.c", ORIGINAL.program(Mistake::None, 6, 49));
        assert_eq!(
            desk.line("judge --data data --json impatient.c right.c")
                .verdicts(),
            ["WA", "AC"]
        );
    }
}

#[test]
fn one_case_to_a_file_still_catches_every_fault() {
    let desk = Desk::new();
    let run = build(&desk, "format = 3\n[problem]\nmax_cases = 1")
        .exits(0)
        .never_says("warning:");
    assert_eq!(files(&run).len(), 49);
    desk.line("audit data")
        .exits(0)
        .says("62 of 62 faults caught");
    desk.line("statement --data data -o s.md").exits(0);
    assert!(desk.read("s.md").contains("The input holds one case."));

    let first = desk.tree("data");
    desk.line("build --suite plan.toml -o again --seed 1 --jobs 1")
        .exits(0);
    assert!(desk.tree("again") == first);
}

#[test]
fn a_plan_of_any_format_or_of_none_gets_the_same_strong_data() {
    let desk = Desk::new();
    let data = ["", "format = 1", "format = 2", "format = 3"].map(|format| {
        build(&desk, &format!("{format}\n{SMALL}max_cases = 1"))
            .exits(0)
            .never_says("warning:");
        desk.tree("data")
    });
    assert!(data.iter().all(|files| *files == data[3]));
    desk.line("audit data").exits(0);
}

#[test]
fn a_plan_that_is_not_filled_is_told_that_its_data_is_weak_and_audit_says_how_to_fix_it() {
    let desk = Desk::new();
    let files = "[[file]]\nfamily = 'random'\ncases = 1";
    build(&desk, &format!("{SMALL}max_cases = 1\n{files}"))
        .exits(0)
        .says("the data is weak")
        .says("`fill = true`");
    let json = desk.line("audit data --json").exits(1).json();
    let survivors = |json: &Value| -> Vec<Value> {
        each(&json["faults"])
            .filter(|fault| fault["applies"] == true && fault["caught"] == false)
            .cloned()
            .collect()
    };
    for fault in survivors(&json) {
        let (name, command) = (
            fault["name"].as_str().unwrap(),
            fault["command"].as_str().unwrap(),
        );
        for file in 1.. {
            if desk
                .shell(&format!("{command} --file {file} -o data/{name}-{file}.in"))
                .code
                != 0
            {
                break;
            }
        }
    }
    desk.line("audit data").exits(0);
}

#[test]
fn a_fault_that_no_input_can_show_is_excused() {
    let desk = Desk::new();
    build(&desk, "format = 3\n[problem]\ntime = 1\nmax_cases = 50").exits(0);
    desk.line("audit data").exits(0).never_says("survives");
    desk.line("gen catch door-crossed --problem data")
        .exits(2)
        .says("no fair input");
}

#[test]
fn data_that_a_lazy_program_passes_is_announced() {
    let desk = Desk::new();
    build(&desk, &format!("{SMALL}time = '60..64'\nmax_cases = 20"))
        .exits(0)
        .says("every answer in this data is NO")
        .says("more than 15 steps");
    let plan = "[problem]\ntime_limit = '100ms'\nmax_cases = 50\nintended = 'textbook'\ntoo_slow = 'plain'";
    let run = build(&desk, plan).exits(0);
    assert_eq!(run.json()["ladder"][0]["best_score"], 0);
}

#[test]
fn a_test_of_speed_may_rest_on_few_cases_and_a_refusal_names_a_change_that_works() {
    let desk = Desk::new();
    let plan = |side: u32, cases: &str| {
        format!(
            "format = 3\n[problem]\nrows = '2..{side}'\ncols = '2..{side}'\ntime_limit = '250ms'\ntoo_slow = 'no-parity'\n{cases}"
        )
    };
    build(&desk, &plan(7, "max_cases = 5")).exits(0);
    let refusal = build(&desk, &plan(6, "max_cases = 5"))
        .exits(2)
        .says("line 6")
        .err;
    let change = refusal
        .split('`')
        .find(|part| part.starts_with("max_cases"))
        .unwrap();
    build(&desk, &plan(6, change)).exits(0);
}

#[test]
fn a_subtask_gets_its_walls_and_its_number_of_files() {
    let desk = Desk::new();
    let plan = |cases: u32, files: &str| {
        format!(
            "format = 3\n{SMALL}max_cases = {cases}\n[[subtask]]\nname = 'open'\npoints = 1\nwalls = 0\n{files}"
        )
    };
    for (cases, count) in [(200, 2), (200, 14), (3, 12)] {
        let run = build(&desk, &plan(cases, &format!("files = {count}"))).exits(0);
        assert_eq!(files(&run).len(), 1 + count);
        desk.line("audit data").exits(0);
        desk.shell("cat data/*-open-*.in | grep X").exits(1);
    }
    desk.write("data/02-open-chosen.in", "2 2 1\nSD\n.X\n0 0 0\n");
    desk.line("validate data")
        .exits(1)
        .says("the number of walls is 1");

    desk.shell("rm -r data").exits(0);
    let refusal = build(&desk, &plan(1, "files = 2")).exits(2).err;
    let change = refusal
        .split('`')
        .find(|part| part.starts_with("files ="))
        .unwrap();
    build(&desk, &plan(1, change)).exits(0);
}

#[test]
fn a_solution_is_shipped_only_under_a_verdict_that_it_earned() {
    if !have(&["gcc", "g++"]) {
        return;
    }
    let desk = Desk::new();
    let subtasks = "solutions = 'own'\nmax_cases = 50\n[[subtask]]\nname = 'low'\npoints = 70\nrows = '2..3'\n[[subtask]]\nname = 'all'\npoints = 30";
    let plan = |format: u32| format!("format = {format}\n{SMALL}{subtasks}");
    desk.write(
        "own/accepted/a.c",
        ORIGINAL.program(Mistake::LastRowLost, 4, 49),
    );
    let complaint = "scores 70 of 100, which its folder does not promise";
    let run = build(&desk, &plan(3)).exits(1).says(complaint);
    assert_eq!(run.json()["solutions"][0]["score"], 70);
    desk.line("export --format kattis --data data -o new")
        .exits(2)
        .says(complaint);
    assert!(!desk.path("new").exists());

    desk.shell("mv own/accepted own/wrong_answer").exits(0);
    desk.write("own/accepted/unknown.xyz", "?");
    desk.copy(
        &shipped("solutions/accepted/plain_dfs.cpp"),
        "own/accepted/mine.cpp",
    );
    desk.line("build --suite plan.toml -o data --keep-data")
        .exits(0)
        .says("unknown.xyz could not be judged");
    desk.line("export --format kattis --data data -o new")
        .exits(0)
        .says("It is left out");
    let shipped = desk.tree("new/submissions");
    assert!(
        shipped.contains_key("partially_accepted/a.c") && shipped.contains_key("accepted/mine.cpp")
    );
    assert!(
        !shipped.contains_key("wrong_answer/a.c") && !shipped.contains_key("accepted/unknown.xyz")
    );
}

#[test]
fn a_changed_story_is_noticed_and_taken_up_without_new_data() {
    let desk = Desk::new();
    let plan = format!("format = 3\n{SMALL}max_cases = 20\n[statement.en]\nfile = 'story.md'");
    desk.write("story.md", "A dog.");
    build(&desk, &plan).exits(0);
    let export = || {
        desk.line("export --format hydro --data data -o hydro --force")
            .exits(0)
    };
    export().never_says("changed since");

    let tests = || desk.shell("cat data/*.in").out;
    let before = tests();
    desk.write("story.md", "A robot.");
    let warning = export().says("the `en` story").err;
    let command = warning
        .lines()
        .find(|line| line.ends_with("--keep-data"))
        .unwrap();
    desk.shell(command).exits(0);
    export().never_says("changed since");
    assert!(desk.read("hydro/problem.md").starts_with("A robot.") && tests() == before);

    desk.write("plan.toml", plan.replace("20", "21"));
    export().says("the plan");
    desk.shell(command).exits(2).says("other tests");
    assert!(tests() == before);
    desk.line("build --suite plan.toml -o data --force")
        .exits(0)
        .says("replace those of seed 1");
}

#[test]
fn each_site_is_told_what_its_package_cannot_set() {
    let desk = Desk::new();
    build(&desk, &format!("format = 3\n{SMALL}max_cases = 20\ntime_limit = '1500ms'\n[[subtask]]\nname = 'a'\npoints = 9")).exits(0);
    for (format, advice) in [
        ("domjudge", "pass-fail contest"),
        ("dmoj", "partial points"),
        ("fps", "delete sample.in"),
        ("fps", "first timeout"),
    ] {
        desk.line(&format!(
            "export --format {format} --data data -o {format}.xml --force"
        ))
        .exits(0)
        .says(advice);
    }
    assert!(
        desk.read("fps.xml")
            .contains(r#"<time_limit unit="ms"><![CDATA[1500]]>"#)
    );
}
