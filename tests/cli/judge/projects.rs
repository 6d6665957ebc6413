//! A program in several files is built as its own tools would build it, and is the same for every command.

use serde_json::{Value, json};

use crate::common::{Desk, SAMPLE, each, fixture, have};
use crate::grade::classroom::{desk, grade, values};

/// In Ann's folder, the language's tools run `before` the fixture is copied there, and `after` it. `files` are those
/// of the program.
fn gets_full_marks(name: &str, [before, after]: [&str; 2], files: &[&str]) {
    let desk = desk();
    desk.write("class/bob/essay.pdf", "");
    let from = fixture(&format!("projects/{name}"));
    desk.shell(&format!(
        "mkdir class/ann && cd class/ann && {before} && cp -r '{from}/.' . && {after}"
    ))
    .exits(0);
    let ann = &grade(&desk, "class")["students"][0];
    assert_eq!(
        (&ann["score"], &ann["files"]),
        (&json!(100), &json!(files)),
        "{ann}"
    );
    desk.line("judge --suite plan.toml --project class/ann")
        .exits(0);
    desk.shell(&format!(
        "{} --sandbox auto",
        ann["replay"]
            .as_str()
            .unwrap()
            .replace("--sandbox auto", "")
    ))
    .exits(0);
}

const NO_TOOLS: [&str; 2] = ["true"; 2];

#[test]
fn cargo_with_a_library_and_a_build_script_that_is_never_run() {
    let after = "CARGO_TARGET_DIR=target cargo test -q --offline && echo 'fn main() { panic!() }' > build.rs";
    let files = ["src/main.rs", "Cargo.toml", "src/lib.rs", "src/maze.rs"];
    gets_full_marks(
        "cargo",
        ["cargo init -q --vcs none --name my-bone", after],
        &files,
    );
}

#[test]
fn a_go_module_that_asks_for_a_newer_go() {
    if have(&["go"]) {
        let after =
            "GOCACHE=$XDG_CACHE_HOME/go go test ./... && sed -i.old 's/^go .*/go 1.99.1/' go.mod";
        let files = ["main.go", "read.go", "go.mod", "maze/maze.go"];
        gets_full_marks("go", ["go mod init example.com/bone", after], &files);
    }
}

#[test]
#[ignore = "needs the .NET SDK"]
fn dotnet_new_console() {
    if have(&["dotnet"]) {
        let before = "dotnet new console -o Bone && dotnet new xunit --no-restore -o Bone.Tests";
        let after = "dotnet build --disable-build-servers Bone";
        gets_full_marks(
            "dotnet",
            [before, after],
            &["Bone/Program.cs", "Bone/Model/Maze.cs"],
        );
    }
}

#[test]
fn maven() {
    if have(&["javac"]) {
        let files = [
            "src/main/java/org/example/App.java",
            "src/main/java/org/example/model/Maze.java",
        ];
        gets_full_marks("maven", NO_TOOLS, &files);
    }
}

#[test]
fn cmake() {
    if have(&["g++", "cmake", "make"]) {
        let after = "cmake -B build && cmake --build build && build/maze_test";
        gets_full_marks(
            "cmake",
            ["true", after],
            &["src/bone.cpp", "include/bone/maze.h", "src/search.cpp"],
        );
    }
}

#[test]
fn visual_studio_with_its_own_precompiled_header() {
    if have(&["g++"]) {
        gets_full_marks(
            "visual_studio",
            NO_TOOLS,
            &["Bone/Bone.cpp", "Bone/stdafx.h", "Bone/targetver.h"],
        );
    }
}

#[test]
fn a_python_package_and_a_notebook() {
    if have(&["python3"]) {
        let files = [
            "src/bone/__main__.py",
            "src/bone/__init__.py",
            "src/bone/maze.py",
        ];
        gets_full_marks("python", NO_TOOLS, &files);
        gets_full_marks("notebook", NO_TOOLS, &["bone.ipynb"]);
        let notebook = fixture("projects/notebook/bone.ipynb");
        Desk::new()
            .run(&["judge", "--data", SAMPLE, &notebook])
            .exits(0);
    }
}

#[test]
fn build_audit_and_harden_take_the_same_program() {
    if !have(&["g++"]) {
        return;
    }
    let desk = desk();
    let project = fixture("projects/cmake");
    desk.shell(&format!(
        "mkdir -p solutions/accepted && cp -r '{project}' solutions/accepted"
    ))
    .exits(0);
    desk.write(
        "plan.toml",
        desk.read("plan.toml") + "[problem]\nsolutions = 'solutions'\n",
    );
    let built = desk
        .line("build --suite plan.toml -o data --seed 1 --json")
        .exits(0)
        .json();
    assert_eq!(values(&built["solutions"], "verdict"), json!(["AC"]));
    let audited = desk.line("audit data --solutions solutions --json").json();
    assert_eq!(
        values(&audited["solutions"]["programs"], "verdict"),
        json!(["AC"])
    );
    desk.line("harden plan.toml --data data --project solutions/accepted/cmake --budget 1s")
        .exits(0)
        .never_says("compile");
}

/// The rows of a class whose files are given by their paths, in which `@` prints the answers of the sample.
fn graded(files: &[(&str, &str)]) -> (Desk, Vec<Value>) {
    let desk = Desk::new();
    desk.copy(SAMPLE, "x.in");
    for (path, text) in files {
        desk.write(
            &format!("class/{path}"),
            text.replace('@', r#"("NO\nYES")"#),
        );
    }
    let json = desk
        .line("grade class -o out --data x.in --json")
        .exits(0)
        .json();
    let rows = each(&json["students"]).cloned().collect();
    (desk, rows)
}

#[test]
fn where_the_likeliest_files_do_not_compile_others_are_tried() {
    if !have(&["gcc"]) {
        return;
    }
    let (desk, rows) = graded(&[
        ("ann/main.c", "int main() { puts@; }"),
        ("ann/draft.c", "int puts(char *text) { to do }"),
        ("bob/main.c", "int main() { say(); }"),
        (
            "bob/say.c",
            "void say() { puts@; }\n#ifdef TEST\nint main() {}\n#endif",
        ),
        ("cy/main.c", "int main() { say_it(); }"),
        (
            "cy/say.c",
            "#define SAY(what) void say_##what()\nSAY(it) { puts@; }",
        ),
    ]);
    let found: Vec<Value> = rows
        .iter()
        .map(|row| json!([row["score"], row["files"]]))
        .collect();
    let both = json!([100, ["main.c", "say.c"]]);
    assert_eq!(found, [json!([100, ["main.c"]]), both.clone(), both]);
    desk.shell("tempter judge --sandbox auto --data x.in --project class/*")
        .exits(0);
    desk.line("grade -o out")
        .exits(0)
        .says("0 programs to judge")
        .never_says("Changed");
}

#[test]
fn two_java_classes_that_use_each_other_are_two_programs() {
    if !have(&["javac"]) {
        return;
    }
    let class = |name: &str, other: &str, body: &str| {
        format!(
            "class {name} {{ {other} other; public static void main(String[] words) {{ {body} }} }}"
        )
    };
    let right = "System.out.println@;";
    let (_, rows) = graded(&[
        ("ann/A.java", &class("A", "B", right)),
        ("ann/B.java", &class("B", "A", "")),
        ("bob/C.java", &class("C", "D", "")),
        ("bob/D.java", &class("D", "C", right)),
    ]);
    assert!(rows.iter().all(|row| row["score"] == 100), "{rows:?}");
}

#[test]
fn python_finds_a_module_in_another_folder_but_its_own_library_first() {
    if have(&["python3"]) {
        let (_, rows) = graded(&[
            (
                "ann/lab3/dog.py",
                "import random, aid\nrandom.random()\naid.say()",
            ),
            ("ann/common/aid.py", "def say(): print@"),
            ("ann/lab1/random.py", "raise SystemExit(1)"),
            ("bob/essay.pdf", ""),
        ]);
        assert_eq!(rows[0]["score"], 100, "{rows:?}");
    }
}

#[test]
fn kotlin_starts_at_a_main_in_an_object() {
    if have(&["kotlinc"]) {
        let desk = Desk::new();
        desk.write(
            "a.kt",
            r#"object Dog { @JvmStatic fun main(words: Array<String>) = println("NO\nYES") }"#,
        );
        desk.run(&["judge", "--data", SAMPLE, "a.kt"]).exits(0);
    }
}

#[test]
fn a_cargo_project_that_was_sent_without_its_manifest_gets_no_mark() {
    let (_, rows) = graded(&[
        ("ann/src/main.rs", "fn main() { bone::say() }"),
        ("ann/src/lib.rs", "pub fn say() { println!@ }"),
        ("bob/main.rs", "fn main() { bone::say() }"),
    ]);
    assert_eq!(
        [&rows[0]["score"], &rows[1]["score"]],
        [&Value::Null, &json!(0)]
    );
}
