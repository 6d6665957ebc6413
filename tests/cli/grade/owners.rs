//! `grade` gives each mark to its owner or leaves it out, and a later run loses nothing.
//!
//! The downloads in `fixtures/moodle` were made by Moodle 4.5.6, for made-up students.

use serde_json::{Value, json};

use crate::common::{Desk, each, fixture, have};
use crate::grade::classroom::{
    NO, column, desk, grade, listed, moodle, names_in_zip, right, rows, table,
};

const HEADINGS: &str = "id,score,change,program,belongs_to,comment\n";

fn zipped_pages(desk: &Desk) -> Vec<String> {
    let names = names_in_zip(desk, "out/feedback.zip").into_iter();
    names
        .map(|name| name.replace("_assignsubmission_file/feedback.html", ""))
        .collect()
}

#[test]
fn moodles_own_worksheets_come_back_filled_in_and_scaled() {
    if !have(&["gcc", "g++"]) {
        return;
    }
    let desk = desk();
    for (name, grade_column, expected) in [
        (
            "plain",
            4,
            ["100.00", "100.00", "0.00", "100.00", "", "100.00"],
        ),
        ("max20", 4, ["20.00", "20.00", "0.00", "20.00", "", "20.00"]),
        ("whole", 4, ["100", "100", "0", "100", "", "100"]),
        (
            "blind",
            2,
            ["100.00", "100.00", "0.00", "100.00", "100.00", ""],
        ),
        (
            "text",
            4,
            ["100.00", "100.00", "0.00", "100.00", "", "100.00"],
        ),
        (
            "team",
            5,
            ["100.00", "100.00", "0.00", "0.00", "", "100.00"],
        ),
    ] {
        // The marks stay, so that each program is judged once.
        desk.shell("rm -rf out/* out/.tempter/record.json").exits(0);
        let json = grade(&desk, &format!("{} --seed 1", moodle(name)));
        assert_eq!(json["left_out"], json!([]), "{name}");
        let mut sheet = table(&desk, "out/moodle.csv");
        let grades: Vec<String> = sheet
            .iter_mut()
            .map(|row| std::mem::take(&mut row[grade_column]))
            .collect();
        // A student with no mark has no row.
        let original = table(&desk, &fixture(&format!("moodle/{name}.csv")));
        let marked = original
            .into_iter()
            .zip(expected)
            .filter(|(_, grade)| !grade.is_empty());
        let (original, expected): (Vec<_>, Vec<_>) = marked.unzip();
        assert_eq!(grades, expected, "{name}");
        assert_eq!(sheet, original);
        if name == "team" {
            assert_eq!(zipped_pages(&desk), ["Team Blue_2", "Team Red_1"]);
            assert_eq!(json["students"][0]["group"], "Team Blue");
            assert_eq!(json["students"][0]["same_as"], json!(["4"]));
        } else {
            assert_eq!(zipped_pages(&desk).len(), 5, "{name}");
        }
    }
    assert_eq!(listed(&desk, &moodle("blind"), "name")[0], "Participant 25");
}

#[test]
fn another_assignments_worksheet_gets_no_mark() {
    let desk = Desk::new();
    let arguments = moodle("max20").replace("max20.csv", "plain.csv");
    let doubts: Vec<Value> = each(&listed(&desk, &arguments, "doubt"))
        .filter(|it| !it.is_null())
        .cloned()
        .collect();
    assert_eq!(doubts.len(), 5);
    assert_eq!(doubts[0]["adjustment"], "Ann Able_15,,,,10,");
    assert_eq!(desk.tree("").len(), 0);
}

/// Ann and Bob, with Moodle's ids 2 and 3. Cy has sent nothing.
fn small_moodle(desk: &Desk) {
    desk.write("class/Ann Lee_2_assignsubmission_file/a.c", right());
    desk.write("class/Bob Best_3_assignsubmission_file/a.c", NO);
    desk.write(
        "sheet.csv",
        "Identifier,Full name,Status,Grade,Maximum grade,Can change,Sent,Graded,Feedback comments
Participant 2,Ann Lee,Submitted,,20.00,Yes,\"Monday, 2 March 2026, 12:10 AM\",-,
Participant 3,Bob Best,Submitted,,20.00,Yes,\"Sunday, 1 March 2026, 11:59 PM\",-,
Participant 4,Cy Day,No submission,,20.00,Yes,-,-,",
    );
}

#[test]
fn a_rosters_number_that_disagrees_with_the_name_decides_nothing() {
    let desk = desk();
    small_moodle(&desk);
    desk.write(
        "roster.csv",
        "id,name,year,credits,room\n1,Ann Lee,,3.0,A\n2,Bob Best,,3.0,B\n3,Cy Day,,3.0,C",
    );
    let arguments = "class --roster roster.csv";
    assert_eq!(
        listed(&desk, arguments, "name"),
        json!(["Ann Lee", "Bob Best", "Cy Day"])
    );
    assert_eq!(
        listed(&desk, arguments, "roster_id"),
        json!(["1", "2", "3"])
    );
    assert_eq!(
        listed(&desk, arguments, "id"),
        json!(["2", "3", "roster 3"])
    );
}

#[test]
fn rosters_are_read_from_excel_and_in_a_named_encoding() {
    let desk = Desk::new();
    desk.write("class/2024007杨帆.cpp", "int main() {}");
    desk.write("class/2024007杨帆(1).cpp", "int main() {}");
    desk.write(
        "gbk.csv",
        encoding_rs::GBK.encode("学号,姓名\n2024007,杨帆\n").0,
    );
    let sheet = r#"<worksheet><sheetData><row r="3"><c r="B3"><v>2024007</v></c>
        <c r="C3" t="inlineStr"><is><t>杨帆</t></is></c></row></sheetData></worksheet>"#;
    let relation = |kind: &str, target: &str| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(
            r#"<Relationships><Relationship Id="r1" Type="{kind}" Target="{target}"/></Relationships>"#
        )
    };
    desk.zip(
        "roster.xlsx",
        &[
            (
                "_rels/.rels",
                &*relation("officeDocument", "xl/workbook.xml"),
            ),
            (
                "xl/workbook.xml",
                r#"<workbook><sheets><sheet name="A" sheetId="1" r:id="r1"/></sheets></workbook>"#,
            ),
            (
                "xl/_rels/workbook.xml.rels",
                &relation("worksheet", "worksheets/1.xml"),
            ),
            ("xl/worksheets/1.xml", sheet),
        ],
    );
    for roster in ["roster.xlsx", "gbk.csv --encoding gbk"] {
        let arguments = format!("class --roster {roster}");
        assert_eq!(listed(&desk, &arguments, "id"), json!(["2024007"]));
        assert_eq!(listed(&desk, &arguments, "name"), json!(["杨帆"]));
    }
    desk.line("grade class --dry-run --roster gbk.csv")
        .exits(2)
        .says("gbk.csv: row 1: it is not UTF-8")
        .says("--encoding gbk");
}

#[test]
fn a_file_for_each_attempt_is_one_student_given_a_roster() {
    let desk = Desk::new();
    desk.write(
        "roster.csv",
        "Who,Mail\nAnn Lee,ann@school.example\nBob Best,bob@school.example",
    );
    for name in [
        "ann@school.example_1_dog.c",
        "ann@school.example_2_dog.c",
        "81234-56789 - Bob Best - Mar 1, 2026 1015 PM - dog.c",
        "81234-56789 - Bob Best - Mar 2, 2026 900 AM - dog.c",
    ] {
        desk.write(&format!("class/{name}"), NO);
    }
    let programs = listed(&desk, "class --roster roster.csv", "programs");
    assert_eq!(
        each(&programs)
            .map(|own| each(own).count())
            .collect::<Vec<_>>(),
        [2, 2]
    );
}

#[test]
fn with_no_dates_the_best_program_counts() {
    if !have(&["gcc", "python3"]) {
        return;
    }
    let desk = desk();
    desk.write("class/ann/main.c", right());
    desk.write("class/ann/template.c", NO);
    desk.copy(&fixture("styles/closure.py"), "class/bob/bone.py");
    desk.write(
        "class/bob/test_bone.py",
        "if False:\n    import bone\nprint('ok')",
    );
    let json = grade(&desk, "class");
    assert_eq!(
        rows(&json),
        json!([
            ["ann", "ann", 100, ["main.c"]],
            ["bob", "bob", 100, ["bone.py"]]
        ])
    );
    assert_eq!(
        json["students"][0]["notes"][0],
        "of 2 programs, main.c was judged, as the best"
    );
    assert_eq!(json["students"][0]["other_files"], json!(["template.c"]));
    assert_eq!(desk.read("out/sources/ann/main.c"), right());
    assert_eq!(
        grade(&desk, "class --attempt last")["students"][0]["score"],
        40
    );
}

#[test]
fn a_mark_in_doubt_is_left_out_until_its_line_is_added() {
    if !have(&["gcc"]) {
        return;
    }
    let desk = desk();
    small_moodle(&desk);
    desk.write("class/Bob Best.c", right());
    desk.write("class/Mary Cy Day.c", NO);
    let line = "Mary Cy Day,,,,4,";
    let run = desk
        .line("grade class -o out --suite plan.toml --worksheet sheet.csv")
        .exits(0)
        .says(line);
    assert!(run.out.find("out/moodle.csv").unwrap() < run.out.find("out/feedback.zip").unwrap());
    assert!(desk.read("out/report.html").contains(line));
    assert_eq!(column(&desk, "out/moodle.csv", 3), ["20.00", "20.00"]);
    assert_eq!(zipped_pages(&desk), ["Ann Lee_2", "Bob Best_3"]);
    assert_eq!(grade(&desk, "class")["left_out"][0]["adjustment"], line);

    desk.write(
        "out/adjustments.csv",
        desk.read("out/adjustments.csv") + line,
    );
    assert_eq!(grade(&desk, "class")["left_out"], json!([]));
    assert_eq!(
        column(&desk, "out/moodle.csv", 3),
        ["20.00", "20.00", "8.00"]
    );

    desk.write("class/Bob Best_3_assignsubmission_file/better.zip", "PK");
    desk.write(
        "out/adjustments.csv",
        format!("{HEADINGS}{line}\nBob Best,,,,nobody,"),
    );
    assert_eq!(
        grade(&desk, "class")["left_out"][0]["adjustment"],
        "3,,,a.c,,"
    );
}

#[test]
fn adjustments_and_lateness_reach_every_output() {
    if !have(&["gcc"]) {
        return;
    }
    let desk = desk();
    small_moodle(&desk);
    desk.write("class/Bob Best_3_assignsubmission_file/copied/b.c", right());
    let adjustments = format!("{HEADINGS}2,,-5,,,<b>Copied</b>\n3,,,a.c,,\n4,90,,,,");
    desk.write("out/adjustments.csv", &adjustments);
    let json = grade(
        &desk,
        "class --worksheet sheet.csv --due 2026-03-01 --late-penalty 10",
    );
    let scores: Value = each(&json["students"])
        .map(|it| json!([it["judged_score"], it["score"], it["late"]]))
        .collect();
    assert_eq!(
        scores,
        json!([[100, 85, true], [40, 40, false], [null, 90, false]])
    );
    assert_eq!(column(&desk, "out/marks.csv", 2), ["85", "40", "90"]);
    assert_eq!(
        column(&desk, "out/moodle.csv", 3),
        ["17.00", "8.00", "18.00"]
    );
    let page = desk.read("out/feedback/Ann Lee_2_assignsubmission_file/feedback.html");
    // The site's comment is out of 20.
    for (on_page, on_site) in [
        ("late, which costs 10 points", "late, which costs 2 points"),
        ("took off 5 points", "took off 1 point"),
        ("&lt;b&gt;Copied", "&lt;b&gt;Copied"),
    ] {
        assert!(page.contains(on_page), "{on_page}");
        assert!(
            column(&desk, "out/moodle.csv", 8)[0].contains(on_site),
            "{on_site}"
        );
    }
    assert!(page.contains("85 of 100"));
    assert_eq!(desk.read("out/adjustments.csv"), adjustments);

    let before = desk.read("out/marks.csv");
    for (line, cause) in [
        ("9,50,,,,", "row 2: no student has the id `9`"),
        ("3,,,c.c,,", "one of: a.c, copied/b.c"),
    ] {
        desk.write("out/adjustments.csv", format!("{HEADINGS}{line}"));
        desk.line("grade class -o out --suite plan.toml")
            .exits(2)
            .says(cause);
    }
    assert_eq!(desk.read("out/marks.csv"), before);
}

#[test]
fn a_later_run_loses_nothing_and_says_what_may_change() {
    if !have(&["gcc"]) {
        return;
    }
    let desk = desk();
    small_moodle(&desk);
    grade(&desk, "class --worksheet sheet.csv");
    let before = desk.tree("out/feedback");
    desk.write("late/Cy Day_4_assignsubmission_file/a.c", right());
    grade(&desk, "late");
    assert_eq!(
        column(&desk, "out/moodle.csv", 3),
        ["20.00", "8.00", "20.00"]
    );
    let after = desk.tree("out/feedback");
    assert!(
        before
            .iter()
            .all(|(name, page)| name.starts_with("Cy") || after[name] == *page)
    );

    desk.write(
        "out/marks.csv",
        desk.read("out/marks.csv").replace(",40,", ",45,"),
    );
    let again = || desk.line("grade class -o out --suite plan.toml").exits(0);
    again().says("change it in out/adjustments.csv");
    std::fs::remove_file(desk.path("out/.tempter/record.json")).unwrap();
    let run = desk.line("grade class -o out --suite plan.toml");
    run.exits(2).says("their record in .tempter is gone");
}

#[test]
fn no_secret_maze_reaches_a_page() {
    if !have(&["gcc"]) {
        return;
    }
    let desk = desk();
    desk.write("yes.in", "5 5 8\nS.X..\n..X..\n...X.\nX....\nX.X.D\n");
    let echo = "for (int c; (c = getchar()) > 0;) putchar(c == '\\n' ? '/' : c); fflush(stdout);";
    let on_the_secret = format!("if (n == 5 && m == 5 && t == 8) {{ {echo} }} while (n--)");
    desk.write(
        "class/always.c",
        format!("#include <stdio.h>\nint main() {{ {echo} }}"),
    );
    desk.write(
        "class/hangs.c",
        format!("#include <stdio.h>\nint main() {{ {echo} for (;;); }}"),
    );
    desk.write("class/picky.c", NO.replace("while (n--)", &on_the_secret));
    let json = grade(&desk, "class --time-limit 100ms");
    assert_eq!(
        each(&json["students"])
            .filter(|it| it["score"] != 100)
            .count(),
        3
    );
    for (name, page) in desk.tree("out/feedback") {
        let page = String::from_utf8(page).unwrap();
        assert!(
            page.contains("Where it goes wrong") && !page.contains("X.X.D"),
            "{name}"
        );
    }
}

#[test]
fn a_failure_in_feedback_costs_no_mark() {
    let desk = desk();
    // It fails its test, and then takes away the temporary folder that its feedback needs.
    desk.write(
        "toy.toml",
        "[languages.toy]\nextensions = ['toy']\nrun = ['sh', '{source}']",
    );
    let sabotage = format!(
        "read size; [ \"$size\" = '3 3 4' ] && rm -r {}/*/program-*; echo NO",
        desk.path(".tmp").display()
    );
    desk.write("class/ann.toy", sabotage);
    desk.line("grade class -o out --suite plan.toml --languages toy.toml --sandbox off --jobs 1")
        .exits(0)
        .says("has its mark, but no feedback");
    assert_eq!(column(&desk, "out/marks.csv", 2), ["40"]);
}

#[test]
fn an_empty_tuple_does_not_stop_the_search_for_a_fix() {
    if !have(&["python3"]) {
        return;
    }
    let desk = desk();
    let source =
        "for letter in input():\n    if letter == 'S':\n        trail = ()\nprint('Yes')\n";
    desk.write("dog.py", source);
    desk.line("stress dog.py --seed 1 --patch-budget 1s")
        .exits(1)
        .never_says("panicked");
}
