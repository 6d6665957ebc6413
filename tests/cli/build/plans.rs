//! `build`: plans, the manifest, and never losing anything.

use crate::common::{Desk, each, fixture, points, sha256};

const PLAN: &str = r#"
[[file]]
path = "mine.txt"

[[file]]
name = "mixed"
max_cost = 50_000
parts = [{ family = "random", cases = 40, rows = "2..4" }, { family = "gaps", cases = 5 }]
"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("plans/plan.toml", PLAN);
    desk.write("plans/mine.txt", "2 2 3\r\nsd\r\n..\r\n");
    desk
}

const BUILD: &str = "build -o data --suite plans/plan.toml --seed 1";

#[test]
fn a_plan_gives_valid_files_answers_and_a_true_manifest() {
    let desk = desk();
    let manifest = &desk.line(&format!("{BUILD} --json")).exits(0).json()["manifest"];
    let names: Vec<_> = desk.tree("data").into_keys().collect();
    assert_eq!(
        names,
        [
            "01-mine.ans",
            "01-mine.in",
            "02-mixed.ans",
            "02-mixed.in",
            "manifest.json"
        ]
    );
    assert_eq!(desk.read("data/01-mine.in"), "2 2 3\nSD\n..\n0 0 0\n");
    assert_eq!(
        manifest,
        &serde_json::from_str::<serde_json::Value>(&desk.read("data/manifest.json")).unwrap()
    );
    assert_eq!(
        (&manifest["seed"], &manifest["files"][1]["cases"]),
        (&1.into(), &45.into())
    );
    for file in each(&manifest["files"]) {
        let hash = |extension| {
            sha256(desk.read(&format!(
                "data/{}.{extension}",
                file["name"].as_str().unwrap()
            )))
        };
        assert_eq!(
            (&file["input_sha256"], &file["answer_sha256"]),
            (&hash("in").into(), &hash("ans").into())
        );
    }
    desk.line("validate data").exits(0);
}

#[test]
fn adding_a_file_to_a_plan_disturbs_no_other() {
    let desk = desk();
    desk.line(BUILD).exits(0);
    let before = desk.read("data/02-mixed.in");
    desk.write(
        "plans/plan.toml",
        format!("[[file]]\nsample = true\n{PLAN}"),
    );
    desk.line(&format!("{BUILD} --force")).exits(0);
    assert_eq!(desk.read("data/03-mixed.in"), before);
    assert!(!desk.path("data/02-mixed.in").exists());
}

#[test]
fn only_a_dataset_is_replaced_and_only_by_force() {
    let desk = desk();
    desk.line(BUILD).exits(0);
    desk.line(BUILD).exits(2).says("--force");
    desk.write("data/notes.txt", "mine");
    let before = desk.tree("");
    desk.line(&format!("{BUILD} --force"))
        .exits(2)
        .says("notes.txt");
    desk.line("build -o plans --force")
        .exits(2)
        .says("not a dataset");
    desk.line("build -o plans/mine.txt --force")
        .exits(2)
        .says("not a folder");
    assert_eq!(desk.tree(""), before);
}

#[test]
fn a_bad_plan_names_the_mistake_and_leaves_the_old_data() {
    let desk = desk();
    desk.line(BUILD).exits(0);
    let before = desk.tree("data");
    desk.write("plans/wide.in", "1 2 1\nSD\n");
    desk.copy(&fixture("invalid/two_doors.in"), "plans/bad.in");
    for (file, complaint) in [
        ("familly = 'gaps'", "line 2"),
        ("family = 'gap'\ncases = 1", "no family `gap`"),
        ("family = 'gaps'", "needs `cases`"),
        ("family = 'gaps'\ncases = 1\nrows = 7", "contest's limits"),
        ("family = 'gaps'\ncases = 1\nname = '../up'", "only letters"),
        (
            "family = 'gaps'\ncases = 9\nmax_cost = 1",
            "share of the plain cost",
        ),
        (
            "parts = [{family = 'random', cases = 2000}, {sample = true}]",
            "2002 cases",
        ),
        ("path = 'absent.in'", "cannot read"),
        ("path = 'bad.in'", "bad.in:6:1: case 2"),
        ("path = 'wide.in'", "N must be from 2 to 6"),
    ] {
        desk.write("plans/plan.toml", format!("[[file]]\n{file}"));
        desk.line(&format!("{BUILD} --force"))
            .exits(2)
            .says(complaint);
    }
    desk.write("plans/plan.toml", "format = 4\nnovelty = true");
    desk.line(&format!("{BUILD} --force"))
        .exits(2)
        .says("needs a newer tempter");
    assert_eq!(desk.tree("data"), before);
}

#[test]
fn a_plan_that_extends_the_course_is_the_course_with_its_own_weights() {
    let desk = Desk::new();
    let plan = "format = 2\nextends = 'course@1'\n[[subtask]]\nname = 'speed'\npoints = 5\n";
    desk.write("plan.toml", plan);
    let [course, own] = ["course", "plan.toml"].map(|suite| {
        let line = format!("build --suite {suite} --seed 1 -o data --force --json");
        desk.line(&line).exits(0).json()["manifest"].clone()
    });
    assert_eq!(points(&own["subtasks"]), [15, 10, 5, 20, 10, 5, 15, 10]);
    assert_eq!(own["files"], course["files"]);

    for (change, cause) in [
        (
            "[[subtask]]\nname = 'sped'\npoints = 5",
            "only these subtasks: shortest, many-cases",
        ),
        (
            "[[subtask]]\nname = 'speed'\npoints = 6",
            "another subtask has this name",
        ),
        ("rows = 3", "only `points` can change"),
        ("catches = ['all']", "only `points` can change"),
        ("[problem]\nrows = '2..4'", "needs the original bounds"),
    ] {
        desk.write("plan.toml", format!("{plan}{change}"));
        desk.line("build --suite plan.toml -o other")
            .exits(2)
            .says(cause);
    }
}

#[test]
fn a_subtask_lists_what_it_catches_or_pins_a_file_that_decides_that() {
    let desk = Desk::new();
    let plan = |subtask: &str, file: &str| {
        let files = "[[file]]\nsubtask = 'a'\nname = 'drawn'\nfamily = 'reenter-start'\ncases = 1\nrows = 4\ncols = 4";
        desk.write(
            "plan.toml",
            format!(
                "[[subtask]]\nname = 'a'\npoints = 5\nfill = false\n{subtask}\n{files}\n{file}"
            ),
        );
        desk.line("build --suite plan.toml --seed 1 -o data --force")
    };
    let pinned = "[[file]]\nsubtask = 'a'\npinned = true\nfamily = 'random'\ncases = 50";
    plan("", pinned).exits(0);
    plan("catches = ['all']", pinned)
        .exits(2)
        .says("line 5")
        .says("not pinned");
    plan("catches = ['start-unmarked']", "")
        .exits(2)
        .says("no fault has this name");
    plan("catches = ['all']", "")
        .exits(2)
        .says("no drawn file catches");
}
