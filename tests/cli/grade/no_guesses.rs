//! A 0 is given only where it is the student's own.

use serde_json::{Value, json};

use crate::common::{each, fixture, have};
use crate::grade::classroom::{
    FOR_SCRIPTS, NO, again, desk, desk_for_scripts, grade, right, script, values,
};

/// Each student who is left out, in order, has these words in their reason.
#[track_caller]
fn assert_left_out(json: &Value, expected: &[(&str, &str)]) {
    let left_out: Vec<&Value> = each(&json["left_out"]).collect();
    assert_eq!(left_out.len(), expected.len(), "{left_out:?}");
    for (row, (id, words)) in left_out.into_iter().zip(expected) {
        assert!(
            row["id"] == *id && row["reason"].as_str().unwrap().contains(words),
            "{row}"
        );
    }
}

#[test]
fn code_in_an_unknown_language_keeps_a_lower_mark_back() {
    let desk = desk_for_scripts();
    for (student, text) in [
        ("ann", "echo 2 2 1"),
        ("bob", script(40)),
        ("cy", script(100)),
    ] {
        desk.write(&format!("class/{student}/gen.toy"), text);
        desk.write(&format!("class/{student}/bone.rb"), "puts 'YES'");
    }
    let json = again(&desk, &format!("class {FOR_SCRIPTS}"));
    assert_eq!(values(&json["students"], "score"), json!([null, 40, 100]));
    assert_left_out(&json, &[("ann", "bone.rb"), ("bob", "bone.rb")]);

    let line = json["left_out"][0]["adjustment"].as_str().unwrap();
    desk.write(
        "out/adjustments.csv",
        desk.read("out/adjustments.csv") + line,
    );
    assert_eq!(again(&desk, "")["students"][0]["score"], 0);
}

#[test]
fn a_project_that_does_not_build_gets_no_mark_unless_its_syntax_is_wrong() {
    if !have(&["gcc", "python3"]) {
        return;
    }
    let desk = desk();
    for (path, text) in [
        (
            "ann/main.c",
            "#include <glib.h>\n#include \"maze.h\"\nint main() {}",
        ),
        ("ann/maze.h", "int n;"),
        (
            "bob/main.c",
            "#include \"maze.h\"\nint main() {\nn = 1\nreturn 0;\n}",
        ),
        ("bob/maze.h", "int n;"),
        ("cy/main.c", "int main() { n++; }"),
        ("dan/main.py", "import no_such_module"),
        ("eve/main.py", "print(1 / 0)"),
        (
            "fay/bone.ipynb",
            r#"{"cells": [{"cell_type": "code", "source": "print('a try')"}]}"#,
        ),
        ("gus/bone.ipynb", "{"),
        ("gus/no.c", NO),
        ("hal/bone.py", "import no_such_module # YES"),
        ("hal/no.c", NO),
        ("ida/no.c", NO),
        ("ida/test_no.py", "import no_such_module # YES"),
    ] {
        desk.write(&format!("class/{path}"), text);
    }
    let json = grade(&desk, "class");
    assert_eq!(
        values(&json["students"], "score"),
        json!([null, 0, 0, null, 0, null, 40, 40, 40])
    );
    assert_left_out(
        &json,
        &[
            ("ann", "put together"),
            ("dan", "module"),
            ("fay", "notebook"),
            ("gus", "is no notebook"),
            ("hal", "module"),
        ],
    );
    let page = desk.read(&format!(
        "out/{}",
        json["students"][0]["feedback"].as_str().unwrap()
    ));
    assert!(page.contains("Your teacher has to look") && page.contains("glib.h"));
}

#[test]
fn with_only_mono_newer_csharp_is_told_what_to_install() {
    if !have(&["mcs"]) {
        return;
    }
    let desk = desk();
    let project = fixture("projects/dotnet");
    desk.write("class/bob/essay.pdf", "");
    let line = "tempter grade class -o out --suite plan.toml --sandbox auto --json";
    let hidden = "mkdir none && ln -s /bin/false none/dotnet && PATH=$PWD/none:$PATH";
    let json = desk
        .shell(&format!("cp -r '{project}' class/ann && {hidden} {line}"))
        .exits(0)
        .json();
    assert_eq!(json["students"][0]["score"], Value::Null);
    assert_left_out(&json, &[("ann", "install the .NET SDK")]);
}

#[test]
fn a_missing_return_is_named_and_forgiven_only_where_it_is_the_cause() {
    if !have(&["g++"]) {
        return;
    }
    let desk = desk();
    let with = |function: &str, source: &str| {
        let source = source
            .replace("int main()", "int solve()")
            .replace("} }", "} return 0; }");
        format!("{source}\n{function}\nint main() {{ run(1); }}")
    };
    let falls_off = "int run(int) { solve(); }";
    desk.write("class/ann.cpp", with(falls_off, &right()));
    // It is wrong when optimised too, but never reaches the end that the compiler warns of.
    let stays = "int run(int n) {\n#ifndef __OPTIMIZE__\nsolve();\n#endif\nif (n) return 0; }";
    desk.write("class/bob.cpp", with(stays, &right()));
    desk.write("class/cy.cpp", with(falls_off, "int main() { return 0; }"));

    let json = grade(&desk, "class --forgive 10");
    assert_eq!(values(&json["students"], "score"), json!([90, 0, 0]));
    let is_told = |row: &Value| row["notes"].to_string().contains("without `return`");
    assert_eq!(
        Vec::from_iter(each(&json["students"]).map(is_told)),
        [true, false, false]
    );
    assert!(
        json["students"][0]["changes"]
            .to_string()
            .contains("missing return")
    );
    desk.line("judge --suite plan.toml class/ann.cpp")
        .exits(1)
        .says("without `return`");
}

#[test]
fn archives_of_every_kind_are_opened_and_a_rar_has_a_reason() {
    if !have(&["7z", "xz"]) {
        return;
    }
    let desk = desk_for_scripts();
    desk.write("work/dog.toy", script(100));
    desk.write(
        "work/a first file.pdf",
        "not wanted, but packed in the same stream",
    );
    desk.write("class/dan.rar", "Rar!\x1a\x07");
    desk.shell(
        "7z a class/ann.7z work && tar -cJf class/bob.tar.xz work && 7z a -pword class/cy.7z work",
    )
    .exits(0);
    let students = &again(&desk, &format!("class {FOR_SCRIPTS}"))["students"];
    assert_eq!(values(students, "score"), json!([100, 100, null, null]));
    for (index, words) in [(2, "password"), (3, "RAR")] {
        assert!(
            students[index]["not_judged"]
                .as_str()
                .unwrap()
                .contains(words),
            "{students}"
        );
    }
}

#[test]
#[ignore = "unpacks a gibibyte"]
fn what_a_7z_holds_counts_against_the_budget_even_if_it_is_not_wanted() {
    if have(&["7z"]) {
        let desk = desk();
        desk.shell("head -c 600M /dev/zero | 7z a -mx1 -sifilm.mp4 a.7z && mkdir class && cp a.7z class && mv a.7z class/b.7z").exits(0);
        desk.line("grade class -o out --suite plan.toml")
            .exits(2)
            .says("over 1.0 GiB when unpacked");
    }
}
