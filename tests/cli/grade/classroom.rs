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

/// Programs for that plan that need no compiler, each with its score.
pub const SCRIPTS: [(&str, u32); 3] = [
    (
        "read n m t; if [ $t = 4 ]; then echo YES; else echo NO; fi",
        100,
    ),
    ("echo YES", 60),
    ("echo NO", 40),
];
/// The options for a first run on them.
pub const FOR_SCRIPTS: &str = "--suite plan.toml --languages toy.toml";
pub const PENALTY: &str = "--due 2026-03-01 --late-penalty 10";

pub fn script(score: u32) -> &'static str {
    SCRIPTS.iter().find(|(_, own)| *own == score).unwrap().0
}

pub fn desk_for_scripts() -> Desk {
    let desk = desk();
    desk.write(
        "toy.toml",
        "[languages.toy]\nextensions = ['toy']\nrun = ['sh', '{source}']",
    );
    desk
}

/// A run into `out` with only these arguments.
pub fn again(desk: &Desk, arguments: &str) -> Value {
    desk.line(&format!("grade {arguments} -o out --json"))
        .exits(0)
        .json()
}

/// The download and the worksheet of this name that Moodle made.
pub fn moodle(name: &str) -> String {
    let path = fixture("moodle");
    format!("{path}/{name}.zip --worksheet {path}/{name}.csv")
}

/// Without the headings.
pub fn table(desk: &Desk, file: &str) -> Vec<Vec<String>> {
    let text = desk.read(file);
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let records = reader.records().map(Result::unwrap);
    records
        .map(|row| row.iter().map(String::from).collect())
        .collect()
}

pub fn column(desk: &Desk, file: &str, index: usize) -> Vec<String> {
    table(desk, file)
        .into_iter()
        .map(|mut row| row.remove(index))
        .collect()
}

/// That key of each item in a list of the JSON.
pub fn values(list: &Value, key: &str) -> Value {
    each(list).map(|item| item[key].clone()).collect()
}

/// The same for the students of a dry run.
pub fn listed(desk: &Desk, arguments: &str, key: &str) -> Value {
    let run = desk.line(&format!("grade {arguments} --dry-run --json"));
    values(&run.exits(0).json()["students"], key)
}

pub fn names_in_zip(desk: &Desk, name: &str) -> Vec<String> {
    let zip = zip::ZipArchive::new(std::fs::File::open(desk.path(name)).unwrap()).unwrap();
    zip.file_names().map(|name| name.unwrap().into()).collect()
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

/// Why that student is left out of the upload. It is empty if they are not.
#[track_caller]
pub fn reason<'a>(json: &'a Value, name: &str) -> &'a str {
    let found = each(&json["left_out"]).find(|it| it["name"] == name);
    found.map_or("", |it| it["reason"].as_str().unwrap())
}
