//! The statement and the editorial, by themselves and in packages.

use crate::common::styles::COUNTED;
use crate::common::{Desk, fixture};

const PLAN: &str = r#"
format = 3
[problem]
rows = "2..6"
cols = "2..6"
max_cases = 100
time_limit = "250ms"
memory_limit = "256MiB"
source = "Spring Cup"
[statement.en]
title = "A <b> robot"
file = "texts/story.md"
[statement.zh]
[[subtask]]
name = "open"
points = 20
rows = "2..3"
cols = "2..3"
walls = 0
intended = "no-parity"
description = { en = "A warm-up.", zh = "热身。" }
[[subtask]]
name = "all"
points = 80
too_slow = "no-parity"
"#;

const STORY: &str = "| cell | cost |\n|---|--:|\n| a & b | $1$ |\n\n![The *maze*](maze.png) [x](javascript:alert(1))\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("plan.toml", format!("{PLAN}{}", COUNTED.table()));
    desk.write("texts/story.md", STORY);
    desk.copy(&fixture("editions/maze.png"), "texts/maze.png");
    desk
}

#[track_caller]
fn assert_holds(text: &str, facts: &[&str]) {
    for fact in facts {
        assert!(text.contains(fact), "no {fact:?} in\n{text}");
    }
}

#[test]
fn a_statement_has_its_tables_images_note_and_limits_but_no_credit() {
    let desk = desk();
    for (file, facts) in [
        (
            "s.html",
            &[
                "<h1>A &lt;b&gt; robot</h1>",
                "<td>a &amp; b</td>",
                "src=\"data:image/png;base64,iVBOR",
                "<a href=\"\">",
                "Java, Kotlin</td>",
            ][..],
        ),
        (
            "s.md",
            &[
                "# A \\<b\\> robot",
                "| a & b |",
                "![The maze](image-",
                "| Java, Kotlin | 0.5 s | 384 MiB |",
            ],
        ),
        (
            "s.tex",
            &[
                "\\begin{tabular}{|l|r|}",
                "a \\& b & $1$ \\\\",
                "\\includegraphics",
                "\\end{document}",
            ],
        ),
    ] {
        let json = desk
            .line(&format!("statement plan.toml -o {file} --json"))
            .exits(0)
            .json();
        let text = desk.read(file);
        assert_holds(&text, facts);
        assert_holds(
            &text,
            &[
                "Time limit: 0.25 s",
                "and no walls. A warm-up.",
                "Case 2: this path has exactly",
                "number of cases",
            ],
        );
        assert!(!text.contains("ZOJ") && !text.contains("parity"), "{text}");
        if let Some(image) = json["files"][1].as_str() {
            assert!(text.contains(image) && desk.path(image).exists());
        }
    }
    assert_holds(&desk.read("s.md"), &["  R  1  #  .\n"]);
    desk.line("statement plan.toml --lang zh -o s.md").exits(0);
    assert_holds(&desk.read("s.md"), &["没有墙。 热身。", "输出 `Yes`"]);

    desk.line("statement plan.toml --lang fr -o s.md")
        .exits(2)
        .says("only: en, zh");
    desk.line("statement plan.toml -o s.pdf")
        .exits(2)
        .says(".html, .md or .tex");
    desk.line("statement plan.toml -o texts/story.md")
        .exits(2)
        .says("inputs");
    desk.shell("rm texts/maze.png && tempter statement plan.toml -o s.md")
        .exits(2)
        .says("line 12")
        .says("maze.png");
}

#[test]
fn packages_and_the_editorial_need_only_the_data() {
    let desk = desk();
    desk.shell("tempter build --suite plan.toml -o data --seed 1 && rm -r plan.toml texts")
        .exits(0);
    desk.line("statement --data data --editorial -o e.md")
        .exits(0);
    let editorial = desk.read("e.md");
    let (first, second) = editorial.split_once("## all").unwrap();
    assert_holds(
        first,
        &["Backtracking is enough", "Here is a path", "```\n"],
    );
    assert!(!first.contains("What times out"));
    assert_holds(
        second,
        &[
            "chessboard",
            "- A DFS without the parity test",
            "Spring Cup",
            "ZOJ 2110",
        ],
    );

    for (format, statement, folder, metadata) in [
        (
            "kattis",
            "problem_statement/problem.en.tex",
            "problem_statement",
            "problem.yaml",
        ),
        (
            "icpc",
            "statement/problem.en.tex",
            "statement",
            "problem.yaml",
        ),
        ("hydro", "problem_en.md", "additional_file", "problem.yaml"),
        (
            "polygon",
            "statements/english/problem.tex",
            "statements/english",
            "problem.xml",
        ),
    ] {
        desk.line(&format!("export --format {format} --data data -o {format}"))
            .exits(0)
            .never_says("left out");
        let text = desk.read(&format!("{format}/{statement}"));
        let files = desk.tree(&format!("{format}/{folder}"));
        let image = files.keys().find(|name| name.ends_with(".png")).unwrap();
        assert!(
            text.contains(image) && !text.contains("ZOJ") && !text.contains("Spring"),
            "{text}"
        );
        assert_holds(
            &desk.read(&format!("{format}/{metadata}")),
            &["ZOJ 2110", "Spring Cup"],
        );
    }
    desk.line("export --format fps --data data -o fps.xml")
        .exits(0);
    assert_holds(&desk.read("fps.xml"), &["<table>", "data:image/png"]);
}

#[test]
fn data_that_does_not_say_its_edition_gets_no_statement_of_another() {
    let desk = Desk::new();
    desk.line("statement --data nosuch -o s.md")
        .exits(2)
        .says("cannot read nosuch");
    let file = "[[file]]\nfamily = 'all-walls'\ncases = 5\nrows = 8";
    desk.write("plan.toml", format!("[problem]\nrows = '2..8'\n{file}"));
    desk.line("export --format flat --suite plan.toml --seed 1 -o package.zip")
        .exits(0);
    for command in ["statement -o s.md", "handout -o handout"] {
        desk.line(&format!("{command} --data package.zip"))
            .exits(2)
            .says("or its plan");
    }
    assert!(!desk.path("s.md").exists() && !desk.path("handout").exists());
}
