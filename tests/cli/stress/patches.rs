//! `stress` says what is wrong and where, its patches are right, and `audit --mutants` measures data.

use serde_json::Value;

use crate::common::{Desk, each, fixture, have, solution};
use crate::stress::honest_patches;

/// A right program of `fixtures/styles` with mistakes made in it.
struct Mistaken {
    file: String,
    text: String,
    /// A kind of clue, a rule or a fault that has to be named, or `-`.
    finding: String,
    /// Of the first mistake.
    line: usize,
}

fn mistaken() -> Vec<Mistaken> {
    let mut all = Vec::new();
    for row in include_str!("../../../fixtures/styles/slips.txt")
        .lines()
        .filter(|row| !row.starts_with('#'))
    {
        let fields: Vec<String> = row
            .split('¦')
            .map(|field| field.trim().replace('⏎', "\n"))
            .collect();
        let mut text = std::fs::read_to_string(fixture(&format!("styles/{}", fields[0]))).unwrap();
        let line = 1 + text[..text.find(&fields[2]).expect(row)]
            .matches('\n')
            .count();
        for change in fields[2..].chunks(2) {
            assert!(text.contains(&change[0]), "{row}");
            text = text.replacen(&change[0], &change[1], 1);
        }
        all.push(Mistaken {
            file: fields[0].clone(),
            text,
            finding: fields[1].clone(),
            line,
        });
    }
    all
}

fn findings(json: &Value) -> Vec<&str> {
    let kinds = each(&json["clues"]).map(|clue| &clue["kind"]);
    let rules = each(&json["patch_steps"]).map(|step| &step["rule"]);
    kinds
        .chain(rules)
        .chain([&json["likely_fault"]])
        .filter_map(Value::as_str)
        .collect()
}

/// Whether a suspect line is within two of the mistake's, which is where a patch puts a statement back.
fn check_patch(mistake: &Mistaken) -> bool {
    let desk = Desk::new();
    desk.write(&mistake.file, &mistake.text);
    // Each search ends at its first find. The budgets are long so that the machine's speed decides nothing.
    let json = desk
        .line(&format!(
            "stress {} --seed 1 --json --patch fix.diff --budget 5m --patch-budget 5m",
            mistake.file
        ))
        .exits(1)
        .never_says("ran out of time")
        .json();
    assert_eq!(desk.read(&mistake.file), mistake.text);
    assert!(
        mistake.finding == "-" || findings(&json).contains(&mistake.finding.as_str()),
        "{}: {json:#}",
        mistake.finding
    );
    assert_eq!(json["patch"], desk.read("fix.diff"), "{}", mistake.text);
    // All get the whole of `standard`, but Java and Python get fewer fresh files.
    let is_short = mistake.file.ends_with(".java") || mistake.file.ends_with(".py");
    assert!(json["patch_checked_on"].as_u64().unwrap() > if is_short { 25_000 } else { 40_000 });
    honest_patches::check_patch(&desk, &mistake.file, &json);
    each(&json["suspect_lines"])
        .any(|line| line.as_u64().unwrap().abs_diff(mistake.line as u64) <= 2)
}

#[test]
fn a_patch_applies_to_the_file_and_makes_it_right() {
    if have(&["gcc", "patch"]) {
        let mut mistake = mistaken().remove(0);
        mistake.text = mistake.text.replace('\n', "\r\n");
        assert!(check_patch(&mistake));
    }
}

#[test]
fn a_search_that_its_budget_cuts_short_says_so() {
    if have(&["gcc"]) {
        let desk = Desk::new();
        desk.write("mistake.c", mistaken().remove(0).text);
        let json = desk
            .line("stress mistake.c --seed 1 --json --patch-budget 1ms")
            .exits(1)
            .says("ran out of time; --patch-budget")
            .json();
        assert_eq!(json["patch"], Value::Null);
        assert_eq!(json["no_patch"], "out-of-time");
    }
}

#[test]
#[ignore = "slow: searches for a second edit"]
fn a_patch_that_leaves_a_flood_of_output_is_not_called_slow() {
    let desk = Desk::new();
    // On a few large boards it prints far too much, and the time limit stops it, not the output limit.
    let flood = r#"if (n * m > 30 && t == 49) {
        for (i = 0; i < 5000; i++) puts("NO");
        fflush(stdout);
        for (;;);
    }
    if (found) printf"#;
    let mistake = mistaken().remove(0);
    desk.write(
        "mistake.c",
        mistake.text.replace("if (found) printf", flood),
    );
    desk.line("stress mistake.c --seed 1 --time-limit 200ms --patch-budget 5m")
        .exits(1)
        .says("start-not-marked")
        .never_says("ran out of time")
        .never_says("still too slow");
}

#[test]
#[ignore = "slow: patches forty programs"]
fn mistakes_in_six_styles_and_four_languages_are_named_and_patched() {
    let mistakes = mistaken();
    let located = mistakes
        .iter()
        .filter(|mistake| check_patch(mistake))
        .count();
    assert!(
        4 * located >= 3 * mistakes.len(),
        "{located} of {}",
        mistakes.len()
    );
}

#[test]
fn a_twin_is_not_taken_for_the_catalogued_fault() {
    if have(&["gcc"]) {
        let desk = Desk::new();
        let mistake = mistaken()
            .into_iter()
            .find(|mistake| mistake.text.contains("step <= t"))
            .unwrap();
        desk.write("early.c", mistake.text);
        let json = desk
            .line("stress early.c --seed 1 --json --no-patch")
            .exits(1)
            .json();
        assert_eq!([&json["likely_fault"], &json["patch"]], [&Value::Null; 2]);
        assert_eq!(json["no_patch"], "not-asked");
        assert_eq!(json["walk"]["reason"], "wrong-length");
        assert_eq!(json["resembles"], serde_json::json!(["revisits-allowed"]));
        let listed = json["clues"].to_string();
        assert!(listed.contains("only a likeness"), "{listed}");
        desk.line("stress early.c --seed 1 --no-patch")
            .exits(1)
            .never_says("likeness")
            .never_says("revisits-allowed");
    }
}

/// What `stress` finds in `flag.c`, once each old text in it has become the new.
fn explained_with(changes: &[(&str, &str)]) -> Value {
    let desk = Desk::new();
    let mut text = std::fs::read_to_string(fixture("styles/flag.c")).unwrap();
    for (old, new) in changes {
        assert!(text.contains(old), "{old}");
        text = text.replace(old, new);
    }
    desk.write("dog.c", text);
    desk.line("stress dog.c --seed 1 --json --budget 5m --no-patch")
        .exits(1)
        .json()
}

#[test]
fn a_fault_is_found_behind_a_named_file_of_one_case() {
    if !have(&["gcc"]) {
        return;
    }
    let json = explained_with(&[
        (
            "while (scanf(\"%d%d%d\", &n, &m, &t) == 3)",
            "freopen(\"dog.in\", \"r\", stdin); scanf(\"%d%d%d\", &n, &m, &t);",
        ),
        ("if (n == 0) break;", ""),
        ("vis[sx][sy] = 1;", ""),
    ]);
    let found = findings(&json);
    for finding in ["confined", "only-first-case", "start-not-marked"] {
        assert!(found.contains(&finding), "{json:#}");
    }
    assert!(!found.contains(&"always-no"), "{json:#}");
}

#[test]
fn a_crash_on_the_second_case_is_not_taken_for_reading_one() {
    if !have(&["gcc"]) {
        return;
    }
    let json = explained_with(&[
        ("int i, j;", "int i, j, cases = 0;"),
        ("found = 0;", "found = 0; if (cases++) return 3;"),
    ]);
    assert_eq!(json["verdict"], "RE");
    assert!(!findings(&json).contains(&"only-first-case"), "{json:#}");
}

#[test]
fn an_executable_gets_clues_too() {
    let desk = Desk::new();
    let cases = "while read n m t && [ $n != 0 ]; do for r in 1 2 3 4 5 6; do [ $r -le $n ] && read row; done";
    for (script, kind) in [
        (format!("{cases}; echo NO; done"), "always-no"),
        (format!("{cases}; echo Yes; done"), "spelling"),
        ("echo NO".into(), "only-first-case"),
        ("exit 0".into(), "prints-nothing"),
    ] {
        desk.write("program", format!("#!/bin/sh\n{script}\n"));
        let json = desk.line("stress program --seed 1 --json").exits(1).json();
        assert!(findings(&json).contains(&kind), "{kind}: {json:#}");
        assert_eq!([&json["likely_fault"], &json["patch"]], [&Value::Null; 2]);
    }
}

#[test]
fn endless_output_is_named_whichever_limit_stops_it() {
    let desk = Desk::new();
    desk.write("program", "#!/bin/sh\nwhile :; do echo NO; done\n");
    for (limit, verdict) in [
        ("--output-limit 16KiB", "OLE"),
        ("--time-limit 100ms", "TLE"),
    ] {
        let json = desk
            .line(&format!("stress program --seed 1 --json {limit}"))
            .exits(1)
            .json();
        assert_eq!(json["verdict"], verdict);
        assert_eq!(findings(&json), ["endless-output"], "{json:#}");
    }
}

#[test]
#[ignore = "slow: waits for timeouts"]
fn a_slow_program_is_told_just_the_cuts_that_it_lacks() {
    let right = std::fs::read_to_string(fixture("styles/flag.c")).unwrap();
    let without_parity = right.replace("% 2 == 0", ">= 0");
    for (cut, lacks) in [
        ("", &["no-parity-cut"][..]),
        ("if (step >= t) return;", &["no-parity-cut", "no-depth-cut"]),
        (
            "if (found) return;",
            &["no-parity-cut", "no-stop-on-success"],
        ),
    ] {
        let desk = Desk::new();
        desk.write("slow.c", without_parity.replace(cut, ""));
        let json = desk
            .line("stress slow.c --seed 1 --json --no-patch --budget 60s")
            .exits(1)
            .json();
        let mut found = findings(&json);
        found.retain(|kind| *kind != "no-cell-count-cut");
        assert_eq!(found, lacks, "{json:#}");
    }
}

#[test]
fn a_patch_never_replaces_the_program() {
    let desk = Desk::new();
    desk.write("a.c", "int main() {}");
    desk.line("stress a.c --patch a.c").exits(2);
    assert_eq!(desk.read("a.c"), "int main() {}");
}

#[test]
#[ignore = "slow: builds each survivor"]
fn mutants_survive_weak_data_and_not_a_fitted_suite() {
    let desk = Desk::new();
    let right = solution("accepted/textbook_dfs.c");
    desk.write(
        "plan.toml",
        "format = 2\n[problem]\nrows = '2..4'\ncols = '2..4'\nmax_cases = 300",
    );
    desk.line("gen random --cases 100 --seed 1 --rows 2..3 --cols 2..3 -o weak.in")
        .exits(0);
    let audit = |data| {
        desk.run(&[
            "audit",
            data,
            "--json",
            "--problem",
            "plan.toml",
            "--mutants",
            &right,
        ])
    };
    let weak = audit("weak.in").exits(1).json();
    let survivor = &weak["mutants"]["survivors"][0];
    desk.copy(&right, "mutant.c");
    desk.write("mistake.diff", survivor["patch"].as_str().unwrap());
    desk.write("catches.in", survivor["input"].as_str().unwrap());
    desk.shell("patch mutant.c mistake.diff").exits(0);
    desk.line("judge mutant.c --data weak.in").exits(0);
    desk.line("judge mutant.c --data catches.in").exits(1);

    desk.line("build --suite plan.toml -o data --seed 5")
        .exits(0);
    let strong = audit("data").json();
    assert!(strong["mutants"]["wrong"].as_u64().unwrap() > 100);
    assert_eq!(strong["mutants"]["wrong"], strong["mutants"]["caught"]);
    desk.line("audit data --mutants mutant.c")
        .exits(2)
        .says("need a right solution");
}
