//! A student's page accounts for every lost point, and the teacher's report works from its folder.

use regex::Regex;
use serde_json::Value;

use crate::common::{Desk, each, have};
use crate::grade::classroom::{desk, desk_for_scripts, grade, right, script};
use crate::grade::course::prose;

const UNMARKED_START: (&str, &str) = ("vis[sx][sy] = 1;", "");

/// The page of `flag.c` with these mistakes, on the course, and the names of the subtasks that it loses.
fn page_for(mistakes: &[(&str, &str)]) -> (String, Vec<String>) {
    let desk = Desk::new();
    let source = mistakes
        .iter()
        .fold(right(), |text, (old, new)| text.replace(old, new));
    desk.write("class/ann.c", source);
    let json = desk
        .line("grade class -o out --seed 1 --json")
        .exits(0)
        .json();
    let lost = each(&json["students"][0]["subtasks"]).filter(|it| it["score"] == 0);
    let lost: Vec<String> = lost.map(|it| it["name"].as_str().unwrap().into()).collect();
    let page = desk.read("out/feedback/ann.html");
    let links = Regex::new(r##"href="#(cause-\d)""##).unwrap();
    assert_eq!(links.captures_iter(&page).count(), lost.len());
    for link in links.captures_iter(&page) {
        assert!(page.contains(&format!("id=\"{}\"", &link[1])));
    }
    (page, lost)
}

#[test]
fn a_program_that_is_slow_and_wrong_gets_the_maze_and_the_missing_pruning() {
    if have(&["gcc"]) {
        let (page, lost) = page_for(&[UNMARKED_START, ("% 2 == 0", ">= 0")]);
        assert_eq!(lost, ["speed", "rules", "together"]);
        for text in [
            "1 of 2",
            "goes back onto the start",
            "<svg",
            "2 of 2",
            "Lost in this way: Speed",
            "has to be even",
        ] {
            assert!(page.contains(text), "{text}");
        }
        for text in ["Patch", "on test", "above"] {
            assert!(!prose(&page).contains(text), "{text}");
        }
    }
}

#[test]
fn a_stale_flag_is_a_cause_of_its_own() {
    if have(&["gcc"]) {
        let (page, _) = page_for(&[UNMARKED_START, ("found = 0;", "")]);
        assert!(page.contains("goes back onto the start") && page.contains("carries over"));
    }
}

#[test]
fn a_crash_is_shown_with_its_error() {
    if !have(&["gcc", "python3"]) {
        return;
    }
    let desk = desk();
    desk.write(
        "class/ann.c",
        right().replace("found = 0;", "found = *(volatile int *)0;"),
    );
    desk.write("class/bob.py", "print([1][len(input())])\n");
    grade(&desk, "class");
    let ann = desk.read("out/feedback/ann.html");
    assert!(ann.contains("not its own"), "{ann}");
    let bob = desk.read("out/feedback/bob.html");
    assert!(
        bob.contains("IndexError: list index out of range") && !bob.contains("main.py"),
        "{bob}"
    );
}

#[test]
fn work_that_is_no_program_gets_its_reason_and_title_in_chinese() {
    let desk = desk();
    desk.write("class/ann/report.docx", "words");
    desk.write("class/bob/a.c", right());
    grade(&desk, "class --lang zh");
    let page = prose(&desk.read("out/feedback/ann.html"));
    assert!(
        page.contains("没有找到程序") && page.contains("report.docx"),
        "{page}"
    );
    assert_eq!(
        Regex::new("(?i)[a-z]{2,} [a-z]{2,}").unwrap().find(&page),
        None
    );
}

#[test]
fn the_reports_command_replays_a_mark_after_the_folder_has_moved() {
    let desk = desk();
    desk.write("class/ann.c", right().replace("found = 1", "found = 0"));
    desk.write(
        "class/bob.c",
        right().replace("int i, j;", "int i, j; return 0;"),
    );
    grade(&desk, "class");
    let report = desk.read("out/report.html");
    assert!(report.contains("a median of 20 ") && report.contains("Options: the defaults."));
    assert_eq!(anns_score_replayed_elsewhere(&desk), 40);
}

#[test]
fn the_report_names_the_language_table_that_the_folder_keeps() {
    let desk = desk_for_scripts();
    desk.write("class/ann.toy", script(60));
    grade(&desk, "class --languages toy.toml");
    desk.shell("rm toy.toml").exits(0);
    let report = desk.read("out/report.html");
    assert!(report.contains("Options: <code>--languages .tempter/"));
    assert_eq!(anns_score_replayed_elsewhere(&desk), 60);
}

/// By the command in the report, with the download gone and the graded folder moved.
fn anns_score_replayed_elsewhere(desk: &Desk) -> Value {
    let report = desk.read("out/report.html");
    let command = &Regex::new("<code>(tempter judge [^<]*ann)</code>")
        .unwrap()
        .captures(&report)
        .unwrap()[1];
    let replayed = desk
        .shell(&format!(
            "rm -r class; mv out moved; cd moved; {command} --json"
        ))
        .exits(1)
        .json();
    replayed["submissions"][0]["score"].clone()
}
