//! The graded folder is a record: a later run needs only what is new, and loses nothing.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::Stdio;
use std::time::Duration;

use serde_json::{Value, json};

use crate::common::{Desk, Run, TEMPTER, each, have, have_guards, input};
use crate::grade::classroom::{
    FOR_SCRIPTS, again, desk, desk_for_scripts, grade, moodle, script, values,
};

fn scores(json: &Value) -> Value {
    values(&json["students"], "score")
}

fn changed(json: &Value) -> Value {
    each(&json["changed"])
        .map(|it| json!([it["id"], it["was"], it["now"], it["reason"]]))
        .collect()
}

/// Ann has 100 and Bob 40.
fn graded() -> Desk {
    let desk = desk_for_scripts();
    desk.write("class/ann.toy", script(100));
    desk.write("class/bob.toy", script(40));
    desk.write(
        "roster.csv",
        "id,name\nann,Ann Lee\nbob,Bob Best\neve,Eve Early",
    );
    assert_eq!(
        changed(&again(
            &desk,
            &format!("class --roster roster.csv {FOR_SCRIPTS}")
        )),
        json!([])
    );
    desk
}

#[test]
fn options_keep_their_values_until_they_are_switched_off() {
    if !have(&["gcc"]) {
        return;
    }
    let desk = desk();
    let first = grade(
        &desk,
        &format!(
            "{} --due 2026-03-01 --late-penalty 10 --forgive 10 --lang zh",
            moodle("week1")
        ),
    );
    assert_eq!(scores(&first).as_array().unwrap()[..3], [100, 90, 90]);
    let files = |desk: &Desk| {
        let mut files = desk.tree("out");
        files.retain(|name, _| !name.starts_with(".tempter") && name != "report.html");
        files
    };
    let before = files(&desk);
    for arguments in [&moodle("week1"), ""] {
        assert_eq!(changed(&again(&desk, arguments)), json!([]));
        assert!(files(&desk) == before, "{arguments}");
    }
    assert_eq!(
        changed(&again(&desk, "--forgive none")),
        json!([["37", 90, 0, "what is forgiven has changed"]])
    );
    assert_eq!(
        changed(&again(&desk, "--due 2026-03-04")),
        json!([["38", 90, 100, "the late penalty has changed"]])
    );
    // Moodle's own word counts again.
    assert_eq!(changed(&again(&desk, "--due none"))[0][2], 90);
    desk.line("grade -o out --late-penalty 0")
        .exits(0)
        .says("Bob Baker: 90 → 100, the late penalty has changed");
    let report = desk.read("out/report.html");
    assert!(report.contains("Changed since the last run") && report.contains("90 → 0"));
}

#[test]
fn new_work_meets_the_kept_tests_limits_and_languages() {
    for tests in ["--suite plan.toml", "--data data"] {
        let desk = desk_for_scripts();
        desk.line("build --suite plan.toml -o data").exits(0);
        desk.write("class/ann.toy", script(60));
        again(
            &desk,
            &format!("class {tests} --languages toy.toml --time-limit 3s"),
        );
        desk.shell("rm -r data plan.toml toy.toml class *.in && mv out moved && mv moved out")
            .exits(0);
        desk.write("late/bob.toy", script(40));
        let json = desk
            .line("grade late -o out --json")
            .exits(0)
            .says("1 program to judge; 1 kept")
            .never_says("course")
            .json();
        assert_eq!(
            (scores(&json), &json["time_limit_ms"]),
            (json!([60, 40]), &json!(3000))
        );
        assert_eq!(changed(&json), json!([["bob", null, 40, "new work"]]));
        let replay = json["students"][1]["replay"].as_str().unwrap();
        assert_eq!(
            desk.shell(&format!("{replay} --json")).json()["submissions"][0]["score"],
            40
        );
    }
}

#[test]
fn only_rejudge_or_other_tests_or_limits_judge_a_program_again() {
    let desk = graded();
    let run = |arguments: &str, status: &str| {
        desk.line(&format!("grade -o out {arguments} --json"))
            .exits(0)
            .says(status)
            .json()
    };
    run(
        &format!("class {FOR_SCRIPTS}"),
        "0 programs to judge; 2 kept",
    );
    run(
        "--show-fixes --lang zh --time-limit 1s",
        "0 programs to judge; 2 kept",
    );
    run("--rejudge", "2 programs to judge");
    run("--time-limit 2s", "2 programs to judge");
    assert_eq!(
        run("--reset time-limit", "2 programs to judge")["time_limit_ms"],
        1000
    );

    desk.write("plan.toml", desk.read("plan.toml") + "# A remark.");
    run("--suite plan.toml", "0 programs to judge; 2 kept");
    desk.write("yes.in", input("3 3 5 S../.../..D"));
    run("", "0 programs to judge; 2 kept");
    let json = run("--suite plan.toml", "2 programs to judge");
    assert_eq!(
        changed(&json),
        json!([["bob", 40, 100, "it was judged again"]])
    );
}

#[test]
fn new_work_under_a_score_is_listed_until_the_teacher_has_looked() {
    let desk = graded();
    let remarks = |arguments| again(&desk, arguments)["students"][1]["needs_a_look"].to_string();
    desk.write("out/adjustments.csv", "id,score\nbob,50");
    assert_eq!(remarks(""), "[]");
    desk.write("class/bob.toy", script(100));
    for arguments in ["class", ""] {
        assert!(remarks(arguments).contains("new work has come"));
    }
    desk.write("out/adjustments.csv", "id,score\nbob,90");
    assert_eq!(remarks(""), "[]");
}

#[test]
fn another_file_of_a_name_that_proves_nothing_is_a_new_doubt() {
    let desk = graded();
    desk.write("mail/dog.toy", script(100));
    again(&desk, "mail");
    desk.write("out/adjustments.csv", "id,belongs_to\ndog,eve\n");
    assert_eq!(scores(&again(&desk, "mail")), json!([100, 40, 100]));
    desk.write("mail/dog.toy", script(60));
    for _ in 0..2 {
        let json = again(&desk, "mail");
        assert_eq!(scores(&json), json!([100, 40, 60, 100]));
        assert_eq!(
            values(&json["left_out"], "adjustment"),
            json!(["dog (2),ID"])
        );
    }
    desk.write("out/adjustments.csv", "id,belongs_to\ndog,eve\ndog (2),bob");
    assert_eq!(scores(&again(&desk, "")), json!([100, 60, 100]));
}

#[test]
fn an_id_that_two_students_have_is_an_error_that_names_both() {
    let desk = desk_for_scripts();
    desk.write("class/Ann Lee_2_assignsubmission_file/a.toy", script(100));
    desk.write("class/Bob Best_3_assignsubmission_file/a.toy", script(100));
    desk.write("roster.csv", "id,name\n1,Ann Lee\n2,Bob Best");
    again(&desk, &format!("class --roster roster.csv {FOR_SCRIPTS}"));
    desk.write("out/adjustments.csv", "id,change\n2,-10");
    desk.line("grade -o out")
        .exits(2)
        .says("adjustments.csv: row 2")
        .says("`site 2` for Ann Lee, or `3` for Bob Best");
    desk.write("out/adjustments.csv", "id,change\nroster 2,-10\nsite 2,-5");
    assert_eq!(scores(&again(&desk, "")), json!([95, 90]));
}

#[test]
fn bad_input_leaves_the_record_as_it_was() {
    let desk = graded();
    desk.line("grade -o nowhere")
        .exits(2)
        .says("holds no graded class");
    desk.line("grade nothing -o nowhere").exits(2);
    assert!(!desk.path("nowhere").exists());

    let before = desk.tree("out");
    desk.write("bad.csv", "id,name\n1,Ann\n1,Bob");
    desk.line("grade -o out --late-penalty 5 --roster bad.csv")
        .exits(2)
        .says("bad.csv: row 3");
    desk.line("grade -o out --roster out/marks.csv")
        .exits(2)
        .says("a file that tempter wrote");
    assert!(desk.tree("out") == before);

    desk.shell("rm out/.tempter/tests/*/*yes.in").exits(0);
    desk.line("grade -o out")
        .exits(2)
        .says("damaged")
        .says("plan.toml to make them again");
    desk.line("grade -o out --suite plan.toml")
        .exits(0)
        .says("0 programs to judge");
    desk.write("out/.tempter/record.json", "{\"format\": 3}");
    desk.line("grade -o out")
        .exits(2)
        .says("needs a newer tempter");
}

#[test]
fn a_second_run_is_refused_while_the_first_is_still_reading() {
    let desk = graded();
    desk.write("long/eve.toy", script(60));
    desk.write("short/bob.toy", script(100));
    desk.shell("mkfifo slow.csv").exits(0);
    let mut long = desk.command(&["grade", "long", "-o", "out", "--roster", "slow.csv"]);
    let mut long = long
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    // This waits until the long run has opened the pipe.
    let mut pipe = fs::File::create(desk.path("slow.csv")).unwrap();
    desk.line("grade short -o out")
        .exits(2)
        .says("another `tempter grade` is writing");
    std::io::Write::write_all(&mut pipe, desk.read("roster.csv").as_bytes()).unwrap();
    drop(pipe);
    assert!(long.wait().unwrap().success());
    assert_eq!(scores(&again(&desk, "short")), json!([100, 100, 60]));
}

#[test]
fn a_run_that_is_killed_at_any_moment_loses_nothing() {
    let desk = graded();
    for round in 0..16 {
        desk.write("late/eve.toy", format!("{} # {round}", script(100)));
        desk.write(
            "out/adjustments.csv",
            format!("id,change\nbob,{}", round + 1),
        );
        let mut run = desk.command(&["grade", "late", "-o", "out"]);
        let mut run = run
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        std::thread::sleep(Duration::from_millis(8 * round));
        run.kill().unwrap();
        run.wait().unwrap();
        let json = desk
            .line("grade late -o out --json")
            .exits(0)
            .never_says("not as tempter left it")
            .json();
        assert_eq!(scores(&json), json!([100, 41 + round, 100]));
    }
}

#[test]
fn a_file_with_the_seed_is_its_owners_only() {
    let desk = graded();
    let mode = |name: &str| desk.path(name).metadata().unwrap().mode() & 0o777;
    desk.line("build --suite plan.toml -o data").exits(0);
    for _ in 0..2 {
        for name in [
            "out/report.html",
            "out/.tempter/record.json",
            "data/manifest.json",
        ] {
            assert_eq!(mode(name), 0o600, "{name}");
            fs::set_permissions(desk.path(name), fs::Permissions::from_mode(0o644)).unwrap();
        }
        again(&desk, "");
        desk.line("build --suite plan.toml -o data --force")
            .exits(0);
    }
}

#[test]
fn strangers_code_runs_unconfined_only_when_asked() {
    if !have(&["gcc"]) || !have_guards() {
        return;
    }
    let desk = desk_for_scripts();
    let old_kernel = desk.compile("misbehaving/old_kernel.c");
    // It answers the sample too.
    let right = "read n m t; case $t in 3) echo NO;; 4) echo YES;; *) echo NO; echo YES;; esac";
    desk.write("class/ann.toy", right);
    desk.zip("class.zip", &[("ann.toy", right)]);
    let without_landlock = |line: &str| {
        let line = format!("{line} {FOR_SCRIPTS}");
        Run::of(
            desk.program(&old_kernel)
                .args(["landlock", TEMPTER])
                .args(line.split(' ')),
            b"",
        )
    };
    for line in ["grade class -o out", "judge class", "judge class.zip"] {
        without_landlock(line).exits(2).says("--sandbox auto");
        assert!(line.starts_with("judge") || !desk.path("out").exists());
        without_landlock(&format!("{line} --sandbox auto"))
            .exits(0)
            .says("NOT protected");
    }
    without_landlock("judge class/ann.toy").exits(0);
}
