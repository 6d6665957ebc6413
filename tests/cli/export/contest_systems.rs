//! What each contest system needs that its format does not show.

use serde_json::{Value, json};

use crate::common::{Desk, each, have, solution};

/// Two subtasks of one file each, with a limit that is no whole second.
fn desk_with(style: &str) -> Desk {
    let desk = Desk::new();
    let mut plan =
        format!("[problem]\nshort_name = 'bone'\ntime_limit = '1500ms'\nio = {{ {style} }}\n");
    for (name, points, time) in [("small", 30, 1), ("large", 70, 2)] {
        plan += &format!("[[subtask]]\nname = '{name}'\npoints = {points}\nfill = false\n");
        plan += &format!(
            "[[file]]\nname = '{name}'\nsubtask = '{name}'\ntext = \"2 2 {time}\\nSD\\n..\\n\"\n"
        );
    }
    desk.write("plan.toml", plan);
    desk.line("build --suite plan.toml -o data --seed 1")
        .exits(0);
    desk
}

const NAMED: &str = "cases = 'single', input_file = 'dog.in', output_file = 'dog.txt'";

fn task(desk: &Desk) -> Value {
    desk.line("export --format lemon --data data -o contest")
        .exits(0);
    let contest: Value = serde_json::from_str(&desk.read("contest/bone.cdf")).unwrap();
    assert_eq!(
        (&contest["version"], &contest["contestants"]),
        (&json!("1.0"), &json!([]))
    );
    contest["tasks"][0].clone()
}

#[test]
fn a_lemon_contest_names_its_files_and_has_a_test_case_for_each_subtask() {
    let desk = desk_with(NAMED);
    let task = task(&desk);
    for (key, value) in [
        ("sourceFileName", json!("bone")),
        ("inputFileName", json!("dog.in")),
        ("outputFileName", json!("dog.txt")),
        ("standardInputCheck", json!(false)),
        ("standardOutputCheck", json!(false)),
    ] {
        assert_eq!(task[key], value, "{key}");
    }
    let expected = |score: u32, number: u32| {
        json!({
            "fullScore": score, "timeLimit": 1500, "memoryLimit": 64,
            "inputFiles": [format!("bone/{number}.in")], "outputFiles": [format!("bone/{number}.out")],
        })
    };
    assert_eq!(
        Vec::from_iter(each(&task["testCases"])),
        [&expected(30, 1), &expected(70, 2)]
    );
    assert_eq!(desk.read("contest/data/bone/2.in"), "2 2 2\nSD\n..\n");
    assert_eq!(desk.read("contest/data/bone/2.out"), "NO\n");
}

#[test]
fn a_lemon_contest_reads_back_with_its_limits_and_subtasks() {
    let desk = desk_with("");
    assert_eq!(task(&desk)["standardInputCheck"], true);
    let judged =
        desk.line("judge --data contest --json -- echo NO").json()["submissions"][0].clone();
    assert_eq!(
        (&judged["time_limit_ms"], &judged["score"]),
        (&json!(1500), &json!(70))
    );
    if have(&["gcc"]) {
        let program = solution("accepted/textbook_dfs.c");
        desk.line(&format!("judge --data contest {program}"))
            .exits(0);
    }
}

#[test]
fn flat_and_luogu_take_named_files() {
    let desk = desk_with(NAMED);
    desk.line("export --format flat --data data -o flat")
        .exits(0)
        .says("only HUSTOJ reads the names");
    assert_eq!(desk.read("flat/input.name"), "dog.in\n");
    assert_eq!(desk.read("flat/output.name"), "dog.txt\n");
    assert_eq!(desk.read("flat/judge.conf"), "OJ_TIME_LIMIT_TO_TOTAL=0\n");
    desk.line("export --format luogu --data data -o luogu.zip")
        .exits(0)
        .says("set the input to dog.in and the output to dog.txt");
}

#[test]
fn a_fraction_of_a_second_is_stated_as_each_system_takes_it() {
    let desk = desk_with("");
    let export = |format: &str| {
        desk.line(&format!("export --format {format} --data data -o {format}"))
            .exits(0)
    };
    export("icpc");
    let settings = desk.read("icpc/problem.yaml");
    assert!(
        settings.contains("time_limit: 1.5") && settings.contains("time_resolution: 0.5"),
        "{settings}"
    );
    export("kattis").says("only whole seconds");
    assert_eq!(desk.read("kattis/.timelimit"), "2\n");
    export("domjudge").says("refuses every pass-fail problem");
    assert_eq!(desk.read("domjudge/.timelimit"), "1.5\n");
}
