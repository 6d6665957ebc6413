//! What a release wrote is still read, and its JSON keys are still written. Its files are in `stored`, and
//! are never edited.

use std::fs;

use crate::common::{Desk, ROOT, SAMPLE, each, fixture, have, sha256, solution};
use crate::grade::classroom::{moodle, right, values};
use serde_json::{Value, json};

/// A folder of `stored`, and what is in it.
struct Release {
    folder: &'static str,
    /// Of the dataset, those that earn points.
    tests: usize,
}

const RELEASES: [Release; 3] = [
    Release {
        folder: "format-1",
        tests: 2,
    },
    Release {
        folder: "format-2",
        tests: 3,
    },
    Release {
        folder: "format-3",
        tests: 30,
    },
];

/// JSON keys whose values go by the clock, the kernel or the compilers installed.
const MACHINE_KEYS: [&str; 10] = [
    "cpu_ms",
    "wall_ms",
    "memory_kib",
    "suggested_limit_ms",
    "compiler_message",
    "sandbox/files",
    "sandbox/syscalls",
    "sandbox/summary",
    "languages/found",
    "languages/version",
];

/// Keys whose values have been corrected since. Each has a test of its own.
const CORRECTED: [&str; 3] = ["manifest/format", "export/files", "export/warnings"];

/// Text for people, which may be reworded.
const PROSE_KEYS: [&str; 3] = ["/hint", "/about", "clues/message"];

/// The hash of what `sha256sum *.ans *.in` prints, in order of name. The manifest is left out,
/// because it may gain keys.
fn hash_of_data_files(desk: &Desk, folder: &str) -> String {
    let mut listing = String::new();
    for (name, bytes) in desk.tree(folder) {
        if name != "manifest.json" {
            listing += &format!("{}  {name}\n", sha256(bytes));
        }
    }
    sha256(listing)
}

fn check_pins(is_wanted: fn(&str) -> bool) {
    let desk = Desk::new();
    let pins = include_str!("../stored/suites.sha256").lines();
    for line in pins.filter(|line| is_wanted(line)) {
        let (hash, arguments) = line.split_once("  ").unwrap();
        let arguments = arguments.replace("fixtures/", &fixture(""));
        desk.line(&format!("build -o data --force {arguments}"))
            .exits(0);
        assert_eq!(hash_of_data_files(&desk, "data"), hash, "{arguments}");
        assert_eq!(
            desk.read("data/01-sample.in"),
            fs::read_to_string(SAMPLE).unwrap()
        );
    }
}

#[test]
fn standard_gives_its_pinned_bytes() {
    check_pins(|line| line.contains("standard"));
}

#[test]
#[ignore = "slow: builds the suites that test speed"]
fn the_other_suites_give_their_pinned_bytes() {
    check_pins(|line| !line.contains("standard"));
}

/// A folder with the stored files, and the programs and inputs that the stored reports speak of.
fn desk(release: &Release) -> Desk {
    let desk = Desk::new();
    for (name, bytes) in desk.tree(&format!("{ROOT}/tests/stored/{}", release.folder)) {
        desk.write(&name, bytes);
    }
    for name in ["accepted/dfs.rs", "wrong_answer/start_reentered.rs"] {
        desk.copy(&solution(name), &format!("solutions/{name}"));
    }
    desk.copy(&fixture("misbehaving/does_not_compile.rs"), "broken.rs");
    desk.copy(&fixture("invalid/two_doors.in"), "invalid/two_doors.in");
    desk.copy(SAMPLE, "invalid/wrong.in");
    desk.write("invalid/wrong.ans", "NO\nNO\n");
    desk
}

#[test]
fn a_stored_plan_builds_its_edition_and_keeps_the_tests_of_its_dataset() {
    for release in &RELEASES {
        let desk = desk(release);
        let manifest = |folder: &str| -> Value {
            serde_json::from_str(&desk.read(&format!("{folder}/manifest.json"))).unwrap()
        };
        let (mut stored, tests) = (manifest("dataset"), hash_of_data_files(&desk, "dataset"));
        assert_eq!(desk.line("validate dataset").exits(0).err, "");
        // One plan takes a file from the stored dataset, which is then an input.
        desk.shell("cp -r dataset kept").exits(0);
        desk.line("build -o kept --suite plan.toml --keep-data")
            .exits(0);
        assert_eq!(hash_of_data_files(&desk, "kept"), tests);
        assert_kept(&stored, &manifest("kept"), "manifest");

        desk.line("build -o data --suite plan.toml --seed 1")
            .exits(0);
        take_seeded(&mut stored["files"], &manifest("data")["files"]);
        assert_kept(&stored, &manifest("data"), "manifest");
    }
}

#[test]
fn a_stored_plan_may_name_a_revision_and_families_that_were_merged() {
    let desk = Desk::new();
    let files = ["walk-outside", "skirt-edge", "extremes"]
        .map(|family| format!("[[file]]\nfamily = '{family}'\ncases = 8\n"));
    desk.write("plan.toml", format!("format = 2\n{}", files.concat()));
    let run = desk.line("build --suite plan.toml --seed 1 -o data --json");
    let files = run.exits(0).json()["manifest"]["files"].take();
    assert_eq!(
        values(&files, "name"),
        json!(["01-walk-outside", "02-skirt-edge", "03-extremes"])
    );
    assert_eq!(files[1]["families"][0]["name"], "walk-outside");

    desk.write("plan.toml", "format = 1\nextends = 'standard@1'");
    desk.line("statement plan.toml -o s.md").exits(0);
}

/// A seed may give other cases in another version, so of what comes from them only the keys are promised.
#[track_caller]
fn take_seeded(stored: &mut Value, now: &Value) {
    assert_same_keys(stored, now);
    *stored = now.clone();
}

#[track_caller]
fn assert_same_keys(stored: &Value, now: &Value) {
    match stored {
        Value::Object(members) => {
            for (key, value) in members {
                assert_same_keys(value, now.get(key).expect(key));
            }
        }
        Value::Array(items) if !items.is_empty() => assert_same_keys(&items[0], &now[0]),
        _ => {}
    }
}

/// A package's tests, with their answers, in order.
fn tests_of(desk: &Desk, package: &str) -> Vec<Vec<u8>> {
    desk.line(&format!(
        "export --format flat --data {package} -o flat --force"
    ))
    .exits(0);
    let mut files = desk.tree("flat");
    files.retain(|name, _| name.ends_with(".in") || name.ends_with(".out"));
    files.into_values().collect()
}

/// The other files of a package are corrected as more is learnt of its site.
#[test]
fn each_stored_export_reads_back_and_a_new_one_holds_the_same_tests() {
    for release in &RELEASES {
        let desk = desk(release);
        let expected = tests_of(&desk, "dataset");
        assert_eq!(expected.len(), 2 * release.tests);
        for name in desk.tree("exports").keys() {
            let (format, _) = name.split_once('.').unwrap();
            desk.line(&format!(
                "export --format {format} --data dataset -o {name}"
            ))
            .exits(0);
            assert!(
                tests_of(&desk, &format!("exports/{name}")) == expected,
                "{name}"
            );
            assert!(tests_of(&desk, name) == expected, "{name}");
        }
        let [stored, now] =
            ["exports/dmoj.zip", "dmoj.zip"].map(|name| fs::read(desk.path(name)).unwrap());
        assert!(stored == now);
    }
}

/// Every key of `stored` is in `now` with the same value. `place` is the keys that lead here.
#[track_caller]
fn assert_kept(stored: &Value, now: &Value, place: &str) {
    let is_machines = MACHINE_KEYS
        .iter()
        .any(|key| place.ends_with(&format!("/{key}")));
    // A missing compiler has an error in place of its version.
    if is_machines
        || place == "doctor/languages/error"
        || CORRECTED.iter().any(|key| place.ends_with(key))
    {
        return;
    }
    // A mark has to say which release gave it.
    if place == "grade/version" {
        return assert_ne!(stored, now, "a new release needs a new version");
    }
    match stored {
        Value::Object(members) => {
            for (key, value) in members {
                let place = format!("{place}/{key}");
                let Some(current) = now.get(key) else {
                    panic!("{place} has gone");
                };
                assert_kept(value, current, &place);
            }
        }
        Value::Array(items) => {
            // Languages and families may be added.
            let is_growing = ["doctor/languages", "gen-list/families"].contains(&place);
            let is_stored = |current: &&Value| {
                !is_growing || items.iter().any(|item| item["name"] == current["name"])
            };
            let kept: Vec<&Value> = each(now).filter(is_stored).collect();
            if place.ends_with("/extensions") {
                return assert!(items.iter().all(|item| kept.contains(&item)), "{place}");
            }
            assert_eq!(items.len(), kept.len(), "{place}");
            for (item, current) in items.iter().zip(kept) {
                assert_kept(item, current, place);
            }
        }
        Value::String(_) if PROSE_KEYS.iter().any(|key| place.ends_with(key)) => {
            assert!(now.is_string(), "{place}");
        }
        _ => assert_eq!(stored, now, "{place}"),
    }
}

/// That release gave commands whose cases were outside the edition's bounds.
fn correct_for_edition(audit: &mut Value) {
    for fault in audit["faults"].as_array_mut().unwrap() {
        let name = fault["name"].as_str().unwrap();
        fault["command"] = format!("tempter gen catch {name} --problem dataset").into();
    }
}

/// `init` now intends `frontier`, as the changelog says, and writes that solution.
fn correct_intended_solution(init: &mut Value) {
    assert_eq!(init["files"][1], "solutions/accepted/flood_fill_dfs.cpp");
    init["files"][1] = "solutions/accepted/frontier_dp.cpp".into();
}

/// Python now gets twenty times the limit, as the changelog says.
fn correct_time_factor(doctor: &mut Value) {
    for language in doctor["languages"].as_array_mut().unwrap() {
        if language["name"] == "python" {
            assert_eq!(language["time_factor"], 5.0);
            language["time_factor"] = 20.0.into();
        }
    }
}

/// Those releases gave a likeness of answers as the fault. It is now a likeness, with a clue of its own.
fn correct_likeness(stress: &mut Value) {
    stress["resembles"] = Value::from_iter(stress["likely_fault"].take().as_str());
    stress["hint"] = Value::Null;
    if let Some(clues) = stress.get_mut("clues").and_then(Value::as_array_mut) {
        clues.insert(0, serde_json::json!({"kind": "matches-fault"}));
    }
}

/// The ladder has gained `frontier`, and the audit the families of cheats. Two faults have become such
/// families: they apply wherever any member does, and `gen catch` gives their cases.
fn leave_out_later_entries(stored: &mut Value, now: &mut Value) {
    for list in ["ladder", "faults"] {
        let entries = stored.get_mut(list).and_then(Value::as_array_mut);
        if let (Some(stored), Some(now)) =
            (entries, now.get_mut(list).and_then(Value::as_array_mut))
        {
            now.truncate(stored.len());
            for (stored, now) in stored
                .iter_mut()
                .zip(now)
                .filter(|(_, now)| now["limit"].is_object())
            {
                for key in ["command", "applies"] {
                    stored[key] = now[key].clone();
                }
            }
        }
    }
}

/// Each line of `commands.txt` is a report's name, the exit code, and the arguments.
#[test]
fn each_command_keeps_its_json_and_its_exit_code() {
    for release in &RELEASES {
        let desk = desk(release);
        for line in desk.read("reports/commands.txt").lines() {
            let (name, rest) = line.split_once(' ').unwrap();
            let (code, arguments) = rest.split_once(' ').unwrap();
            let run = desk
                .line(&format!("{arguments} --json"))
                .exits(code.parse().unwrap());
            let mut stored: Value =
                serde_json::from_str(&desk.read(&format!("reports/{name}.json"))).unwrap();
            if (release.folder, name) == ("format-2", "audit") {
                correct_for_edition(&mut stored);
            }
            if name == "init" {
                correct_intended_solution(&mut stored);
            }
            if name == "doctor" {
                correct_time_factor(&mut stored);
            }
            if name == "stress" {
                correct_likeness(&mut stored);
                for key in ["cases_run", "sizes", "families"] {
                    stored[key] = run.json().get(key).expect(key).clone();
                }
            }
            let mut now = run.json();
            leave_out_later_entries(&mut stored, &mut now);
            if name == "build" {
                take_seeded(&mut stored["manifest"]["files"], &now["manifest"]["files"]);
                if let Some(ladder) = stored.get_mut("ladder") {
                    take_seeded(ladder, &now["ladder"]);
                }
            }
            assert_kept(&stored, &now, name);
        }
    }
}

#[test]
fn a_stored_export_keeps_its_subtasks() {
    let desk = desk(&RELEASES[1]);
    let score = |data: &str| {
        let run = desk.line(&format!("judge --data {data} --json -- echo YES"));
        run.json()["submissions"][0]["score"].clone()
    };
    assert_eq!(score("dataset"), 30);
    for name in desk
        .tree("exports")
        .keys()
        .filter(|name| *name != "flat.zip")
    {
        assert_eq!(score(&format!("exports/{name}")), 30, "{name}");
    }
}

/// Columns may be added at the end.
#[track_caller]
fn assert_same_marks(before: &str, after: &str) {
    assert_eq!(before.lines().count(), after.lines().count());
    for (old, new) in before.lines().zip(after.lines()) {
        assert!(new.starts_with(old), "{old}\n{new}");
    }
}

#[test]
fn a_graded_folder_keeps_its_seed_and_its_marks() {
    let desk = desk(&RELEASES[1]);
    let before = desk.read("graded/marks.csv");
    let run = desk
        .line("grade class -o graded --suite plan.toml --roster roster.csv --languages languages.toml --json")
        .exits(0)
        .never_says("not as tempter left it");
    let stored = serde_json::from_str(&desk.read("reports/graded.json")).unwrap();
    assert_kept(&stored, &run.json(), "grade");
    assert_eq!(run.json()["changed"], json!([]));
    assert_same_marks(&before, &desk.read("graded/marks.csv"));
}

#[test]
fn a_graded_folder_that_kept_no_sources_opens_by_itself() {
    let desk = desk(&RELEASES[1]);
    let before = desk.tree("graded");
    let run = || desk.line("grade -o graded --json").exits(0).json();
    assert_eq!(run()["changed"], json!([]));
    assert_same_marks(
        str::from_utf8(&before["marks.csv"]).unwrap(),
        &desk.read("graded/marks.csv"),
    );
    let page = "feedback/Student 1_s1.html";
    assert_eq!(desk.tree("graded")[page], before[page]);
    assert!(
        desk.read("graded/report.html")
            .contains("3 marks came from an earlier tempter")
    );

    desk.write("graded/adjustments.csv", "id,change\ns1,5");
    assert_eq!(values(&run()["changed"], "now"), json!([35]));
    assert!(desk.read(&format!("graded/{page}")).contains("35 of 100"));

    desk.copy(desk.path("class/s1.sh").to_str().unwrap(), "late/s4.sh");
    desk.line("grade late -o graded --languages languages.toml")
        .exits(2)
        .says("pass the --suite or the --data");
    let json = desk
        .line("grade -o graded --suite plan.toml --json")
        .exits(0)
        .json();
    assert_eq!(values(&json["students"], "score"), json!([35, 0, 0, 30]));
}

#[test]
fn a_graded_folder_with_a_class_opens_with_its_options_sources_and_adjustments() {
    for has_its_plan in [true, false] {
        let desk = desk(&RELEASES[2]);
        if !has_its_plan {
            fs::remove_file(desk.path("plan.toml")).unwrap();
        }
        let before = desk.tree("graded");
        let run = desk
            .line("grade -o graded --json")
            .exits(0)
            .never_says("not as tempter left it");
        let mut stored: Value = serde_json::from_str(&desk.read("reports/graded.json")).unwrap();
        stored.as_object_mut().unwrap().remove("evidence");
        for student in stored["students"].as_array_mut().unwrap() {
            // These speak of that run's download and plan.
            student
                .as_object_mut()
                .unwrap()
                .retain(|key, _| !["evidence", "replay"].contains(&key.as_str()));
        }
        assert_kept(&stored, &run.json(), "grade");
        assert_eq!(run.json()["changed"], json!([]));
        let after = desk.tree("graded");
        for (name, bytes) in before.iter().filter(|(name, _)| {
            name.starts_with("sources/") || name.ends_with("s.csv") && *name != "canvas.csv"
        }) {
            assert_eq!(&after[name], bytes, "{name}");
        }
        assert_eq!(
            values(&run.json()["students"], "score"),
            values(
                &desk.line("grade -o graded --json").json()["students"],
                "score"
            )
        );
        assert!(desk.read("graded/moodle.csv").contains("迟交，扣 10 分。"));
    }
}

#[test]
fn a_migrated_folder_knows_the_marks_that_it_uploaded_and_judges_only_new_work() {
    if !have(&["gcc"]) {
        return;
    }
    let desk = desk(&RELEASES[2]);
    let run = desk.line(&format!("grade {} -o graded --json", moodle("week2")));
    let json = run.exits(0).says("0 programs to judge; 5 kept").json();
    // The site has 100 for Ann and Eve from that folder, and marks for Dan, Fay and Gus that it never gave.
    assert_eq!(
        values(&json["changed"], "name"),
        json!(["Ann Able", "Eve Early", "Fay Ford"])
    );
    assert_eq!(
        values(&json["left_out"], "name"),
        json!(["Dan Drew", "Fay Ford", "Gus Gray"])
    );

    desk.write("late/cy.c", right() + "\n");
    let json = desk
        .line("grade late -o graded-course --json")
        .exits(0)
        .says("1 program to judge; 2 kept")
        .json();
    assert_eq!(values(&json["students"], "score"), json!([100, 75, 100]));
    assert_eq!(
        (&json["suite"], &json["seed"]),
        (&json!("course@4"), &json!(1))
    );
    assert!(
        desk.read("graded-course/report.html")
            .contains("Tests were made again for new work")
    );
}
