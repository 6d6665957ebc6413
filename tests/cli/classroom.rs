//! What the tests of `grade` share.

use serde_json::{Value, json};

use crate::common::{Desk, each, fixture, input};

pub fn right() -> String {
    std::fs::read_to_string(fixture("styles/flag.c")).unwrap()
}

/// It says NO to every case.
pub const NO: &str = "#include <stdio.h>\nint main() { int n, m, t; char row[9];
    while (scanf(\"%d%d%d\", &n, &m, &t) == 3 && n) { while (n--) scanf(\"%s\", row); puts(0 ? \"YES\" : \"NO\"); } }";

/// With a plan of two cases, in which always saying NO earns 40.
pub fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("no.in", input("3 3 3 S../.../..D"));
    desk.write("yes.in", input("3 3 4 S../.../..D"));
    let subtask = |name, points| {
        format!(
            "[[subtask]]\nname = '{name}'\npoints = {points}\nfill = false\n[[file]]\nsubtask = '{name}'\npath = '{name}.in'\n"
        )
    };
    desk.write(
        "plan.toml",
        format!("format = 2\n{}{}", subtask("no", 40), subtask("yes", 60)),
    );
    desk
}

pub fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let desk = Desk::new();
    desk.zip("inner.zip", files);
    std::fs::read(desk.path("inner.zip")).unwrap()
}

pub fn grade(desk: &Desk, arguments: &str) -> Value {
    desk.line(&format!(
        "grade {arguments} -o out --suite plan.toml --json"
    ))
    .exits(0)
    .json()
}

/// Each student's id, name, score and files.
pub fn rows(json: &Value) -> Value {
    each(&json["students"])
        .map(|row| json!([row["id"], row["name"], row["score"], row["files"]]))
        .collect()
}
