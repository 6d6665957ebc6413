//! Every command obeys an edition's I/O style.

use crate::common::styles::{self, AWKWARD, COUNTED, Mistake, NAMED, SINGLE, Style};
use crate::common::{Desk, each, have, have_guards};

fn built(style: Style) -> Desk {
    let desk = Desk::new();
    let problem =
        "format = 3\n[problem]\nrows = '2..3'\ncols = '2..4'\ntime = '1..12'\nmax_cases = 60\n";
    desk.write("plan.toml", format!("{problem}{}", style.table()));
    desk.line("build --suite plan.toml -o data --seed 1")
        .exits(0);
    desk
}

#[test]
fn data_is_written_read_and_checked_in_each_style() {
    for style in styles::ALL {
        let desk = built(style);
        desk.line("validate data").exits(0);
        desk.line("audit data").exits(0);
        for kind in [
            "random --cases 5",
            "edge --family corners",
            "exhaustive --rows 2 --cols 2",
            "catch signed-parity",
        ] {
            desk.line(&format!("gen {kind} --problem data -o made.in"))
                .exits(0);
            let run = desk.line("solve made.in --problem plan.toml").exits(0);
            assert!(
                run.out.lines().all(|line| style.words.contains(&line)),
                "{run:?}"
            );
            desk.write("made.txt", run.out);
            desk.line("check made.in made.txt --problem plan.toml")
                .exits(0);
        }
        desk.line("validate made.in --problem plan.toml").exits(0);
    }
    let desk = built(COUNTED);
    assert_eq!(desk.read("data/01-sample.ans"), "No\nYes\n");
    assert!(desk.read("data/01-sample.in").starts_with("2\n"));
    desk.write("loud.txt", "NO\nYES\n");
    desk.line("check data/01-sample.in loud.txt --problem data")
        .exits(1)
        .says("expected No, got NO");
    desk.line("solve data/01-sample.in").exits(2);
}

#[test]
fn programs_are_judged_and_stressed_in_each_style() {
    if !have(&["gcc"]) {
        return;
    }
    for style in [COUNTED, SINGLE, AWKWARD, NAMED] {
        let desk = built(style);
        desk.write("right.c", style.program(Mistake::None, 3, 12));
        desk.write("wrong.c", style.program(Mistake::NoLeftAfterUp, 3, 12));
        let run = desk.line("judge --data data --json right.c wrong.c");
        assert_eq!(run.verdicts(), ["AC", "WA"], "{style:?}");

        let json = desk.line("stress wrong.c --problem plan.toml --seed 1 --budget 300s --no-patch -o found.in --json").exits(1).json();
        assert_eq!(json["expected"], format!("{}\n", style.words[0]));
        assert!(json["input"].as_str().unwrap().contains("2 2 "), "{json}");
        assert!(
            each(&json["clues"]).all(|clue| clue["kind"] != "spelling"),
            "{json}"
        );
        desk.line("validate found.in --problem plan.toml").exits(0);
    }
}

#[test]
fn the_shipped_solutions_and_validators_speak_each_style() {
    if !have(&["gcc", "g++"]) {
        return;
    }
    for style in [AWKWARD, NAMED] {
        let desk = built(style);
        desk.line("export --format polygon --data data -o package")
            .exits(0);
        let json = desk
            .line("judge --data package --problem plan.toml --json package/solutions")
            .json();
        assert_eq!(each(&json["submissions"]).count(), 10);
        for judged in each(&json["submissions"]) {
            let is_wrong = judged["program"].as_str().unwrap().contains("wrong-answer");
            assert_eq!(
                judged["verdict"],
                if is_wrong { "WA" } else { "AC" },
                "{judged}"
            );
        }
        desk.shell("g++ package/files/validate.cpp -o validate")
            .exits(0);
        desk.shell("for f in data/*.in; do ./validate < $f || exit 1; done")
            .exits(0);
        for spoil in [
            "head -n -1 data/01-sample.in",
            "cat data/01-sample.in; echo 0 0 0",
        ] {
            desk.shell(&format!("({spoil}) | ./validate")).exits(3);
        }
    }
}

#[test]
fn a_program_gets_its_two_files_and_no_other() {
    if !have(&["gcc"]) || !have_guards() {
        return;
    }
    let desk = built(NAMED);
    let right = NAMED.program(Mistake::None, 3, 12);
    let checking = |condition: &str| {
        let start = format!("int main(void) {{ if ({condition}) return 7;");
        format!(
            "#include <unistd.h>\n{}",
            right.replace("int main(void) {", &start)
        )
    };
    let programs = [
        (checking("getchar() != EOF || !puts(\"debugging\")"), "AC"),
        (
            checking(
                "fopen(\"other.txt\", \"w\") || fopen(\"maze.in\", \"a\") || !unlink(\"maze.out\")",
            ),
            "AC",
        ),
        (checking("fgetc(fopen(\"maze.out\", \"r\")) != EOF"), "AC"),
        (right.replace("#define NAMED_FILES", ""), "RE"),
        (
            right.replace("puts(can", "for (int i = 0; i < 3000000; i++) puts(can"),
            "OLE",
        ),
    ];
    for (index, (source, _)) in programs.iter().enumerate() {
        desk.write(&format!("programs/{index}.c"), source);
    }
    let run = desk.line("judge --data data --json programs");
    assert_eq!(run.verdicts(), programs.map(|(_, verdict)| verdict));
    run.says("the files that its statement names");

    desk.write("copy.sh", "printf 'No\\nYes\\n' > maze.out\n");
    desk.line("judge --data data/01-sample.in --problem data -- sh copy.sh")
        .exits(0);
}

#[test]
fn an_export_that_cannot_name_the_files_says_which_can() {
    let desk = built(NAMED);
    for format in ["kattis", "icpc", "domjudge", "fps", "dmoj"] {
        desk.line(&format!("export --format {format} --data data -o p.zip"))
            .exits(2)
            .says("--format hydro")
            .says("--format polygon");
        assert!(!desk.path("p.zip").exists());
    }
    desk.line("export --format hydro --data data -o hydro")
        .exits(0);
    assert!(
        desk.read("hydro/testdata/config.yaml")
            .contains("filename: maze\n")
    );
    assert!(
        desk.read("hydro/problem.md")
            .contains("Read from the file `maze.in`")
    );

    desk.write(
        "plan.toml",
        desk.read("plan.toml").replace("maze.out", "answer.txt"),
    );
    desk.line("export --format hydro --suite plan.toml -o p.zip")
        .exits(2)
        .says("NAME.in and NAME.out");
    desk.line("export --format polygon --suite plan.toml -o polygon")
        .exits(0);
    assert!(
        desk.read("polygon/problem.xml")
            .contains(r#"input-file="maze.in" output-file="answer.txt""#)
    );
}

#[test]
fn a_mistake_in_the_new_keys_is_shown_with_its_line() {
    let desk = Desk::new();
    let subtask = "[[subtask]]\nname = 'a'\npoints = 1\n";
    for (plan, line, complaint) in [
        (
            "format = 3\n[problem.io]\nwall = 'S'".into(),
            2,
            "`start` needs a character of its own",
        ),
        (
            "format = 3\n[problem.io]\nwall = '##'".into(),
            3,
            "character",
        ),
        (
            "format = 3\n[problem.io]\ncases = 'eof'".into(),
            3,
            "end-of-file",
        ),
        (
            format!("format = 3\n{subtask}walls = '0..101'"),
            5,
            "from 0 to 100",
        ),
        (
            format!("format = 3\n{subtask}files = 0"),
            5,
            "from 1 to 100",
        ),
        (
            format!("format = 3\n{subtask}description = {{ zh = 'x' }}"),
            5,
            "each statement: en",
        ),
    ] {
        desk.write("plan.toml", plan);
        desk.line("build --suite plan.toml -o data")
            .exits(2)
            .says(&format!("line {line}"))
            .says(complaint);
    }
}

#[test]
fn a_package_in_another_style_is_not_misjudged_in_silence() {
    let desk = built(Style {
        words: ["Yes", "No"],
        has_named_files: true,
        ..styles::ORIGINAL
    });
    desk.line("export --format hydro --data data -o p.zip")
        .exits(0);
    desk.line("judge --data p.zip -- true")
        .says("have to print `YES`")
        .says("names input and output files");
    desk.line("judge --data p.zip --problem data -- true")
        .never_says("warning: the");
}
