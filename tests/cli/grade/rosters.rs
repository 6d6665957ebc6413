//! `grade` reads a class's lists and names as people really have them.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use serde_json::json;

use crate::common::{Desk, SAMPLE, fixture, have};
use crate::grade::classroom::{FOR_SCRIPTS, NO, again, desk_for_scripts, listed, script, values};

/// Each sheet has a name, which starts with `.` if it is hidden, and rows of cells between `|`. A cell that
/// starts with `@` is a date, and `*` is the one shared string.
fn workbook(desk: &Desk, name: &str, sheets: &[(&str, &str)], shared: &str) {
    let relation = |id: &str, kind: &str, target: &str| {
        format!(
            r#"<Relationship Id="{id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}" Target="{target}"/>"#
        )
    };
    let (mut files, mut list, mut relations) = (Vec::new(), String::new(), String::new());
    for (number, (title, rows)) in (1..).zip(sheets) {
        let state = if title.starts_with('.') {
            "hidden"
        } else {
            "visible"
        };
        list += &format!(
            r#"<sheet name="{title}" sheetId="{number}" state="{state}" r:id="r{number}"/>"#
        );
        relations += &relation(
            &format!("r{number}"),
            "worksheet",
            &format!("worksheets/{number}.xml"),
        );
        let cell = |text: &str| match text.strip_prefix('@') {
            Some(days) => format!(r#"<c s="1"><v>{days}</v></c>"#),
            None if text == "*" => r#"<c t="s"><v>0</v></c>"#.into(),
            None => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
        };
        let row = |row: &str| {
            format!(
                "<row>{}</row>",
                row.split('|').map(cell).collect::<String>()
            )
        };
        let rows: String = rows.lines().map(row).collect();
        files.push((
            format!("xl/worksheets/{number}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    let root = relation("r1", "officeDocument", "xl/workbook.xml");
    files.extend([
        (
            "_rels/.rels".into(),
            format!("<Relationships>{root}</Relationships>"),
        ),
        (
            "xl/workbook.xml".into(),
            format!("<workbook><sheets>{list}</sheets></workbook>"),
        ),
        (
            "xl/_rels/workbook.xml.rels".into(),
            format!("<Relationships>{relations}</Relationships>"),
        ),
        (
            "xl/sharedStrings.xml".into(),
            format!("<sst><si><t>{shared}</t></si></sst>"),
        ),
        (
            "xl/styles.xml".into(),
            r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>"#
                .into(),
        ),
    ]);
    desk.zip(name, &files);
}

#[test]
fn a_workbook_is_read_as_the_teacher_sees_it() {
    let desk = Desk::new();
    desk.write("class/7001.c", NO);
    let first = format!("id|name\n7001|Ann Lee\nTotal|1\n{}", "|\n".repeat(25_000));
    let sheets = [
        (".last year", "id|name\n7001|Old Name"),
        ("Notes", "Room 4\nBring the key"),
        ("A", &first),
        ("B", "id|name\n7002|Bob Best"),
    ];
    workbook(&desk, "roster.xlsx", &sheets, "");
    assert_eq!(
        listed(&desk, "class --roster roster.xlsx", "name"),
        json!(["Ann Lee", "Bob Best"])
    );
    desk.line("grade class --roster roster.xlsx --dry-run")
        .says("sheet `Notes`: it is left out")
        .says("row 3 is a summary");

    workbook(
        &desk,
        "roster.xlsx",
        &[
            ("A", "id|name\n7001|Ann Lee"),
            ("B", "id|name\n7001|Bob Best"),
        ],
        "",
    );
    desk.line("grade class --roster roster.xlsx --dry-run")
        .exits(2)
        .says("roster.xlsx, sheet `B`: row 2");
}

#[test]
fn a_worksheet_that_excel_has_saved_keeps_its_times() {
    let desk = Desk::new();
    desk.write("class/Ann Lee_2_assignsubmission_file/a.c", NO);
    desk.write("class/Bob Best_3_assignsubmission_file/a.c", NO);
    let headings = "Identifier|Full name|Status|Grade|Maximum grade|Can change|Sent|Graded";
    // Day 46082 is 1 March 2026.
    let [ann, bob] = [
        "2|Ann Lee|Submitted for grading||20|Yes|@46082.5",
        "3|Bob Best|Submitted for grading||20|Yes|@46083.25",
    ]
    .map(|row| format!("{headings}\nParticipant {row}|-"));
    workbook(&desk, "sheet.xlsx", &[("A", &ann), ("B", &bob)], "");
    assert_eq!(
        listed(
            &desk,
            "class --worksheet sheet.xlsx --due 2026-03-01",
            "late"
        ),
        json!([false, true])
    );
}

#[test]
fn a_small_workbook_that_would_fill_the_memory_is_refused() {
    let desk = Desk::new();
    desk.write("class/ann.c", NO);
    workbook(
        &desk,
        "roster.xlsx",
        &[("A", &"*|*|*|*\n".repeat(1000))],
        &"x".repeat(1 << 20),
    );
    let run =
        desk.shell("ulimit -d 524288; tempter grade class --roster roster.xlsx --dry-run --jobs 1");
    run.exits(2)
        .says("roster.xlsx")
        .says("its cells hold over 64.0 MiB");
}

#[test]
fn github_classrooms_roster_has_students_without_an_account() {
    let desk = Desk::new();
    for account in ["annable", "bob-b42", "bob"] {
        desk.write(&format!("class/bone-{account}/dog.c"), NO);
    }
    let arguments = format!("class --roster {}", fixture("sheets/github_classroom.csv"));
    assert_eq!(
        listed(&desk, &arguments, "name"),
        json!(["Ann Able", "Bob Baker", "Di Dunn", "Ed East", "Robert Cole"])
    );
    assert_eq!(
        listed(&desk, &arguments, "id"),
        json!([
            "bone-annable",
            "bone-bob-b42",
            "Di Dunn",
            "Ed East",
            "bone-bob"
        ])
    );
}

#[test]
fn gradescopes_export_names_each_member_and_needs_a_zone_for_a_near_deadline() {
    let desk = desk_for_scripts();
    desk.copy(
        &fixture("sheets/submission_metadata.yml"),
        "class/export/submission_metadata.yml",
    );
    desk.write("class/export/submission_310000001/dog.toy", script(100));
    desk.write("class/export/submission_310000002/dog.toy", script(60));
    let json = again(&desk, &format!("class {FOR_SCRIPTS}"));
    assert_eq!(
        (&json["layout"], &json["skipped"]),
        (&json!("gradescope"), &json!([]))
    );
    assert_eq!(
        values(&json["students"], "id"),
        json!(["20260001", "20260002", "20260003"])
    );
    assert_eq!(values(&json["students"], "same_as"), json!([[], [], []]));
    for (due, scores, left_out) in [
        ("2026-02-28T23:59", [100, 60, 60], 3),
        ("2026-02-28T23:59-08:00", [100, 60, 60], 0),
        ("2026-02-28T23:59+01:00", [90, 50, 50], 0),
    ] {
        let json = again(&desk, &format!("--late-penalty 10 --due {due}"));
        assert_eq!(values(&json["students"], "score"), json!(scores));
        assert_eq!(
            json["left_out"].as_array().unwrap().len(),
            left_out,
            "{due}"
        );
    }
    desk.write("book.csv", "Student,ID,SIS User ID,Section,Bone (2)\nPoints Possible,,,,10\n\"Able, Ann\",7,20260001,A,\n\"Cole, Cy\",8,,A,");
    let json = again(&desk, "--worksheet book.csv");
    assert!(
        desk.read("out/canvas.csv")
            .ends_with("7,20260001,A,9\n\"Cole, Cy\",8,,A,5\n")
    );
    assert_eq!(values(&json["left_out"], "name"), json!(["Bob Baker"]));

    desk.write(
        "class/export/submission_metadata.yml",
        "submission_1:\n  :submitters: 7",
    );
    desk.line("grade class --dry-run")
        .exits(2)
        .says("export/submission_metadata.yml")
        .says("line 2");
}

#[test]
fn a_stray_file_beside_the_class_hides_no_student() {
    let desk = Desk::new();
    for name in ["class/ann/dog.c", "class/bob/dog.c", "assignment.pdf"] {
        desk.write(&format!("all/{name}"), NO);
    }
    assert_eq!(listed(&desk, "all", "id"), json!(["ann", "bob"]));
}

#[test]
fn a_name_that_is_not_utf8_follows_the_encoding_that_is_given() {
    for (bytes, option, name) in [
        (&b"M\xfcller"[..], "--encoding windows-1252", "Müller"),
        (b"\xcd\xf5\xb7\xbc", "", "王芳"),
    ] {
        let desk = Desk::new();
        std::fs::create_dir(desk.path("class")).unwrap();
        std::fs::write(
            desk.path("class")
                .join(OsStr::from_bytes(&[bytes, b".c"].concat())),
            NO,
        )
        .unwrap();
        let stand_in = "Q".repeat(bytes.len());
        desk.zip("class.zip", &[(format!("{stand_in}.c"), NO)]);
        let mut zip = std::fs::read(desk.path("class.zip")).unwrap();
        for at in memchr::memmem::find_iter(&zip.clone(), &stand_in) {
            zip[at..at + bytes.len()].copy_from_slice(bytes);
        }
        desk.write("class.zip", zip);
        for class in ["class", "class.zip"] {
            assert_eq!(
                listed(&desk, &format!("{class} {option}"), "id"),
                json!([name])
            );
            if have(&["gcc"]) {
                let json = desk
                    .line(&format!("judge {class} --data {SAMPLE} {option} --json"))
                    .json();
                assert_eq!(
                    json["submissions"][0]["program"],
                    format!("{class}/{name}.c")
                );
            }
        }
    }
}
