//! A setter's own edition, from `init` to scores and packages.

use serde_json::{Value, json};

use crate::common::{Desk, SAMPLE, each, fixture, have, input, shipped};

const REFERENCE_SOLUTIONS: [&str; 5] = [
    "solutions/time_limit_exceeded/no_parity_dfs.c",
    "solutions/accepted/plain_dfs.cpp",
    "solutions/accepted/textbook_dfs.c",
    "solutions/accepted/flood_fill_dfs.cpp",
    "solutions/accepted/frontier_dp.cpp",
];

/// Two small subtasks of hand-made files, which are quick to build.
const HAND_MADE: &str = r#"
format = 2
[problem]
rows = "2..3"
cols = "2..7"
time_limit = "1500ms"
sample = "sample.txt"
solutions = "solutions"
[statement.en]
title = "R&D: 100% <b>_fun_ ]]> 迷宫"
file = "story.md"
[statement.zh]
[[subtask]]
name = "narrow"
points = 25
cols = 2
fill = false
[[subtask]]
name = "wide"
points = 75
fill = false
[[file]]
subtask = "wide"
path = "wide.in"
[[file]]
subtask = "narrow"
path = "no.in"
[[file]]
subtask = "narrow"
path = "yes.in"
"#;

fn hand_made() -> Desk {
    let desk = Desk::new();
    desk.write("plan.toml", HAND_MADE);
    desk.copy(&fixture("editions/awkward.md"), "story.md");
    desk.write("sample.txt", input("2 2 3 SD/.."));
    desk.write("no.in", input("2 2 2 SD/.."));
    desk.write("yes.in", input("2 2 1 SD/.."));
    desk.write("wide.in", input("2 7 6 S.....D/......."));
    desk.write("solutions/partially_accepted/yes.py", "print('YES')\n");
    desk.line("build --suite plan.toml -o data --seed 1")
        .exits(0);
    desk
}

fn column(rows: &Value, key: &str) -> Value {
    each(rows).map(|row| row[key].clone()).collect()
}

#[test]
fn a_failure_skips_the_rest_of_its_subtask_and_costs_only_that() {
    let desk = hand_made();
    let json = desk
        .line("judge --data data --json --csv marks.csv --html page.html -- echo YES")
        .exits(1)
        .says("1s500ms from data/manifest.json")
        .json();
    let judged = &json["submissions"][0];
    assert_eq!(
        column(&judged["tests"], "name"),
        json!(["01-sample", "02-no", "04-wide"])
    );
    assert_eq!(
        (&judged["score"], &judged["max_score"]),
        (&json!(75), &json!(100))
    );
    assert_eq!(
        judged["subtasks"][0],
        json!({"name": "narrow", "points": 25, "score": 0, "verdict": "WA"})
    );
    let csv = desk.read("marks.csv");
    assert!(
        csv.contains(",notes,score,max_score,subtask_narrow,subtask_wide\n")
            && csv.ends_with(",75,100,0,75\n"),
        "{csv}"
    );
    assert!(desk.read("page.html").contains("75 / 100"));
    desk.line("judge --data data -- echo YES").says("75 / 100");
}

#[test]
fn every_command_takes_the_edition_from_the_data_or_from_problem() {
    let desk = hand_made();
    desk.line("validate data").exits(0);
    desk.line("validate wide.in").exits(1);
    desk.line("validate wide.in --problem plan.toml").exits(0);
    desk.copy(&desk.path("wide.in").to_string_lossy(), "data/03-yes.in");
    desk.line("validate data")
        .exits(1)
        .says("M must be from 2 to 2");

    for kind in ["random", "edge", "adversarial --cases 30"] {
        desk.line(&format!(
            "gen {kind} --problem plan.toml --seed 1 -o made.in"
        ))
        .exits(0)
        .never_says("outside");
        desk.line("validate made.in --problem plan.toml").exits(0);
        assert!(desk.read("made.in").contains("\n3 7 "), "{kind}");
    }
    if have(&["gcc"]) {
        let textbook = std::fs::read_to_string(shipped(REFERENCE_SOLUTIONS[2])).unwrap();
        desk.write(
            "narrow.c",
            textbook.replace("nc >= m", "nc >= m || nc >= 6"),
        );
        let json = desk
            .line("stress narrow.c --problem plan.toml --seed 1 --budget 300s --json")
            .exits(1)
            .json();
        assert!(
            json["input"].as_str().unwrap().starts_with("2 7 "),
            "{json}"
        );
    }
}

#[test]
fn a_mistake_in_a_plan_is_shown_with_its_line() {
    let desk = hand_made();
    for (old, new, line, complaint) in [
        ("\"2..7\"", "\"2..9\"", 5, "within 2..8"),
        ("\"1500ms\"", "2", 6, "with its unit"),
        ("\"sample.txt\"", "\"absent.txt\"", 7, "cannot read"),
        ("\"solutions\"", "\"absent\"", 8, "cannot read"),
        ("statement.zh", "statement.fr", 12, "needs a `file`"),
        ("points = 25", "points = 0", 15, "from 1 to"),
        ("cols = 2", "cols = 8", 16, "within 2..7"),
        ("cols = 2", "intended = 'fast'", 16, "pruned"),
        ("cols = 2", "too_slow = 'textbook'", 16, "only a weaker one"),
        (
            "name = \"wide\"",
            "name = \"narrow\"",
            19,
            "another subtask",
        ),
        (
            "subtask = \"wide\"",
            "subtask = \"broad\"",
            23,
            "no [[subtask]]",
        ),
        ("subtask = \"wide\"", "", 22, "give it a `subtask`"),
        (
            "subtask = \"wide\"",
            "subtask = \"narrow\"",
            18,
            "no [[file]] names it",
        ),
    ] {
        desk.write("plan.toml", HAND_MADE.replacen(old, new, 1));
        desk.line("build --suite plan.toml -o new")
            .exits(2)
            .says(&format!("line {line}"))
            .says(complaint);
    }

    desk.write(
        "plan.toml",
        "[problem]\nrows = 3\ncols = 3\nmax_cases = 50\ntoo_slow = 'no-parity'",
    );
    desk.line("build --suite plan.toml -o new")
        .exits(2)
        .says("line 5")
        .says("cannot be made too slow on 3×3");
    desk.write("open.in", input("6 6 49 SD..../....../....../....../....../...... + 6 6 49 DS..../....../....../....../....../......"));
    desk.write(
        "plan.toml",
        "[problem]\nintended = 'plain'\n[[file]]\npath = 'open.in'",
    );
    desk.line("build --suite plan.toml -o new")
        .exits(2)
        .says("`plain` has to pass");
}

#[test]
fn each_export_carries_the_edition_and_its_words_stay_text() {
    let desk = hand_made();
    let file = |format: &str, name: &str| {
        if !desk.path(format).exists() {
            desk.line(&format!("export --format {format} --data data -o {format}"))
                .exits(0);
        }
        if name.is_empty() {
            desk.read(format)
        } else {
            desk.read(&format!("{format}/{name}"))
        }
    };
    let title = "R&D: 100% <b>_fun_ ]]> 迷宫";
    let yaml = |format, name| serde_saphyr::from_str::<Value>(&file(format, name)).unwrap();
    assert_eq!(yaml("kattis", "problem.yaml")["name"], title);
    assert_eq!(
        yaml("icpc", "problem.yaml")["name"],
        json!({"en": title, "zh": "骨头的诱惑"})
    );
    assert_eq!(yaml("hydro", "problem.yaml")["title"], title);
    assert_eq!(
        yaml("kattis", "data/secret/2-wide/testdata.yaml")["accept_score"],
        75
    );
    assert_eq!(
        yaml("icpc", "data/secret/1-narrow/test_group.yaml")["max_score"],
        25
    );
    assert_eq!(
        column(&yaml("hydro", "testdata/config.yaml")["subtasks"], "score"),
        json!([25, 75])
    );
    assert_eq!(
        column(&yaml("dmoj", "init.yml")["test_cases"], "points"),
        json!([25, 75])
    );
    assert_eq!(
        yaml("luogu", "config.yml")["3.in"],
        json!({"timeLimit": 1500, "memoryLimit": 65536, "score": 75, "subtaskId": 2})
    );

    for (format, name, facts) in [
        (
            "kattis",
            "problem_statement/problem.en.tex",
            &[
                r"\problemname{R\&D: 100\% \textless{}b\textgreater{}\_fun\_ ]]\textgreater{} 迷宫}",
                r"R\&D has 100\% of a\_b \textless{}script",
                r"Subtask 1 (25 points): $2 \le N \le 3$ and $M = 2$",
            ][..],
        ),
        ("kattis", "submissions/partially_accepted/yes.py", &["YES"]),
        ("kattis", "data/sample/1.in", &["2 2 3"]),
        (
            "domjudge",
            "problem.html",
            &[
                "<h1>R&amp;D: 100% &lt;b&gt;_fun_ ]]&gt; 迷宫</h1>",
                "&lt;script&gt;",
                "子任务 2（75 分）",
            ],
        ),
        ("hydro", "problem_en.md", &["&lt;script>", "## Subtasks"]),
        ("hydro", "problem_zh.md", &["## 输入格式"]),
        (
            "fps",
            "",
            &[
                "_fun_ ]]]]><![CDATA[> 迷宫",
                "&lt;script&gt;",
                "name=\"a.1[13]\"",
                "name=\"b.1[75]\"",
            ],
        ),
        (
            "polygon",
            "problem.xml",
            &[
                "value=\"R&amp;D: 100% &lt;b&gt;",
                "<group name=\"2\" points=\"75\"",
            ],
        ),
    ] {
        let text = file(format, name);
        assert!(
            facts.iter().all(|fact| text.contains(fact)) && !text.contains("<script>"),
            "{format} {name}:\n{text}"
        );
    }
    assert!(!desk.path("hydro/problem.md").exists());

    if have(&["g++"]) {
        desk.shell("g++ kattis/input_validators/validate.cpp -o validator")
            .exits(0);
        for (flags, code) in [("", 42), ("--group 1", 43), ("--group 2", 42)] {
            desk.shell(&format!("./validator {flags} < wide.in"))
                .exits(code);
        }
    }
}

#[test]
fn init_gives_a_plan_that_builds_and_replaces_nothing() {
    let desk = Desk::new();
    desk.line("init spring --sides 2,3")
        .exits(0)
        .says("statement.zh.md");
    let json = desk
        .line("build --suite spring -o data --seed 1 --json")
        .exits(0)
        .json();
    assert_eq!(
        column(&json["manifest"]["subtasks"], "points"),
        json!([50, 50])
    );
    assert_ne!(
        desk.read("data/01-sample.in"),
        std::fs::read_to_string(SAMPLE).unwrap()
    );
    desk.line("validate data").exits(0);
    desk.line("init spring").exits(2).says("not empty");
    desk.line("init other --sides 6,4")
        .exits(2)
        .says("increase");
}

fn has_no_survivor(rows: u32, cols: u32, seed: u64) -> Value {
    let desk = Desk::new();
    let area = rows * cols;
    desk.write(
        "plan.toml",
        format!(
            "[problem]\nrows = '2..{rows}'\ncols = '2..{cols}'\ntime = '1..{}'",
            area.max(49)
        ),
    );
    desk.line(&format!("build --suite plan.toml -o data --seed {seed}"))
        .exits(0);
    let json = desk.line("audit data --json").json();
    let survivors: Vec<_> = each(&json["faults"])
        .filter(|fault| fault["applies"] == true && fault["caught"] == false)
        .map(|fault| &fault["name"])
        .collect();
    assert!(
        survivors.is_empty(),
        "{rows}×{cols}, seed {seed}: {survivors:?}"
    );
    assert_eq!(json["unused_sizes"], json!([]));
    assert!(
        each(&json["unused_times"]).all(|time| ![1, area.max(49)].map(Value::from).contains(time))
    );
    json
}

#[test]
fn a_fault_that_the_bounds_cannot_show_is_no_survivor() {
    let json = has_no_survivor(4, 4, 1);
    let applies = |name: &str| {
        each(&json["faults"])
            .find(|fault| fault["name"] == name)
            .unwrap()["applies"]
            .clone()
    };
    assert_eq!(
        [applies("marks-in-32-bits"), applies("door-crossed")],
        [false, true]
    );
}

#[test]
#[ignore = "slow: builds and audits a dozen editions"]
fn larger_editions_have_no_survivor() {
    for (rows, cols) in [(4, 4), (5, 7), (7, 7), (8, 8)] {
        for seed in 2..=4 {
            has_no_survivor(rows, cols, seed);
        }
    }
}

#[test]
#[ignore = "slow: waits for six timeouts"]
fn real_programs_score_what_the_ladder_says() {
    let desk = Desk::new();
    let json = desk
        .run(&[
            "build",
            "--suite",
            &fixture("editions/spring.toml"),
            "-o",
            "data",
            "--seed",
            "1",
            "--json",
        ])
        .exits(0)
        .json();
    assert_eq!(
        column(&json["ladder"], "score"),
        json!([30, 70, 70, 100, 100])
    );
    let programs = REFERENCE_SOLUTIONS.map(shipped).join(" ");
    let json = desk
        .line(&format!(
            "judge --data data --json {programs} {}",
            shipped("solutions/accepted/pruned_dfs.cpp")
        ))
        .json();
    assert_eq!(
        column(&json["submissions"], "score"),
        json!([30, 70, 70, 100, 100, 100])
    );
    desk.line("audit data").exits(0).says("too slow over");
}
