//! The commands in the README, the docs and `--help` work as shown.
//!
//! In a page, a block whose fence says `toml NAME` or `csv NAME` is saved under that name. In a `sh` block, each
//! line has to exit with 0, or with 1 if its comment says `exits 1`. In a `console` block, the
//! first line is a command and the rest is its exact output. `cargo` lines are left to
//! `.ci/full`, which covers all of them but `cargo bench`.

use crate::common::{Desk, ROOT, SAMPLE, have, solution};

/// A folder with what the examples speak of.
fn desk() -> Desk {
    let desk = Desk::new();
    for folder in ["fixtures", "src/problem"] {
        for (name, bytes) in desk.tree(&format!("{ROOT}/{folder}")) {
            desk.write(&format!("{folder}/{name}"), bytes);
        }
    }
    desk
}

fn follow(page: &str) -> usize {
    let (desk, text) = (
        desk(),
        std::fs::read_to_string(format!("{ROOT}/{page}")).unwrap(),
    );
    let mut commands = 0;
    for (fence, body) in text
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.split_once('\n'))
    {
        match fence.split_once(' ').unwrap_or((fence, "")) {
            ("toml" | "csv", name) if !name.is_empty() => {
                desk.write(name, body);
            }
            ("sh", _) => {
                for line in body.lines().filter(|line| !line.starts_with("cargo ")) {
                    let run = desk.shell(line);
                    assert_eq!(
                        run.code,
                        i32::from(line.contains("exits 1")),
                        "{page}: {line}\n{run:?}"
                    );
                    commands += 1;
                }
            }
            ("console", _) => {
                let (line, output) = body.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
                assert_eq!(desk.shell(line).out, output, "{page}: {line}");
                commands += 1;
            }
            _ => {}
        }
    }
    let folder = std::path::Path::new(ROOT).join(page).with_file_name("");
    for link in text
        .split("](")
        .skip(1)
        .filter_map(|rest| rest.split([')', '#']).next())
    {
        assert!(folder.join(link).exists(), "{page}: {link}");
    }
    commands
}

#[test]
#[ignore = "slow: runs every example"]
fn every_page_can_be_followed() {
    if have(&["gcc", "g++", "python3"]) {
        let docs = Desk::new()
            .tree(&format!("{ROOT}/docs"))
            .into_keys()
            .map(|name| format!("docs/{name}"));
        for page in docs.chain(["README.md".into()]) {
            let has_examples = ![
                "docs/architecture.md",
                "docs/changelog.md",
                "docs/glossary.md",
                "docs/installing.md",
                "docs/performance.md",
            ]
            .contains(&&*page);
            assert_eq!(follow(&page) > 0, has_examples, "{page}");
        }
    }
}

const COMMANDS: [&str; 24] = [
    "",
    "gen",
    "gen random",
    "gen edge",
    "gen adversarial",
    "gen exhaustive",
    "gen catch",
    "gen list",
    "solve",
    "validate",
    "init",
    "build",
    "harden",
    "statement",
    "judge",
    "handout",
    "grade",
    "check",
    "stress",
    "audit",
    "export",
    "doctor",
    "man",
    "completions",
];

fn examples(desk: &Desk, command: &str) -> Vec<String> {
    let help = desk.line(&format!("{command} --help")).exits(0).out;
    let lines = help.split_once("\nExamples:\n").expect(command).1.lines();
    lines
        .map(|line| line.trim().split("   ").next().unwrap().into())
        .collect()
}

#[test]
fn every_help_ends_with_examples() {
    let desk = Desk::new();
    for command in COMMANDS {
        let examples = examples(&desk, command);
        assert!(!examples.is_empty(), "{command}");
        assert!(
            examples.iter().all(|line| line.starts_with("tempter ")),
            "{command}"
        );
    }
    desk.line("completions bash").exits(0).says("--time-limit");
}

#[test]
#[ignore = "slow: runs every example"]
fn every_example_in_the_help_runs() {
    for line in COMMANDS
        .iter()
        .flat_map(|command| examples(&Desk::new(), command))
    {
        let desk = Desk::new();
        for name in [
            "solution.cpp",
            "class/a.cpp",
            "solutions/wrong_answer/a.cpp",
        ] {
            desk.copy(&solution("wrong_answer/shortest_path.cpp"), name);
        }
        if line.contains("--slow") {
            desk.copy(&solution("accepted/textbook_dfs.c"), "solution.cpp");
        }
        desk.copy(&solution("accepted/plain_dfs.py"), "solution.py");
        desk.copy(SAMPLE, "mazes.in");
        desk.write("mazes.ans", "NO\nYES\n");
        desk.write("mine.txt", "NO\nYES\n");
        desk.write("plan.toml", "[[file]]\nsample = true");
        desk.line("export --format flat -o more.zip --suite plan.toml")
            .exits(0);
        if !line.contains(" build ") || line.contains("--keep-data") {
            desk.line("build -o data --suite plan.toml").exits(0);
        }
        let run = desk.shell(&line);
        // The C++ programs are wrong, and the sample is too weak to pass an audit.
        let is_wrong = line.contains("solution.cpp")
            || line.contains("judge class")
            || line.contains("stress class");
        let has_finding = (is_wrong && !line.contains("--slow"))
            || line.contains(" audit ")
            || line.contains("wrong_answer");
        assert_eq!(run.code, i32::from(has_finding), "{line}\n{run:?}");
    }
}
