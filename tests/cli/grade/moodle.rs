//! An upload to Moodle changes only what is tempter's, and follows what the site says about the work.

use serde_json::{Value, json};

use crate::common::{Desk, each, fixture, have};
use crate::grade::classroom::{
    FOR_SCRIPTS, PENALTY, again, column, desk, desk_for_scripts, grade, listed, moodle,
    names_in_zip, reason, script, table, values,
};

/// Columns of the worksheets that Moodle made.
const NAME: usize = 1;
const GRADE: usize = 4;
const COMMENT: usize = 10;

fn row_of(desk: &Desk, file: &str, name: &str) -> Option<[String; 2]> {
    let mut rows = table(desk, &format!("out/{file}.csv")).into_iter();
    let row = rows.find(|row| row[NAME].replace(' ', "").contains(name))?;
    Some([row[GRADE].clone(), row[COMMENT].clone()])
}

#[test]
fn three_weeks_on_moodle_keep_the_teachers_marks_and_comments() {
    if !have(&["gcc"]) {
        return;
    }
    let desk = Desk::new();
    let path = fixture("moodle");
    again(
        &desk,
        &format!(
            "{} {PENALTY} --forgive 10 --lang zh --seed 1",
            moodle("week1")
        ),
    );
    desk.write(
        "out/adjustments.csv",
        "id,change,comment\n40,10,Appeal upheld",
    );
    let run = desk
        .line(&format!("grade {path}/week2.zip -o out"))
        .exits(0);
    run.says("give out/moodle-changes.csv instead")
        .says("newer than the worksheet")
        .never_says("tick");
    assert_eq!(column(&desk, "out/moodle-changes.csv", NAME), ["Dan Drew"]);
    assert_eq!(
        column(&desk, "out/moodle.csv", NAME),
        ["Bob Baker", "Cat Cole", "Dan Drew", "Gus Gray"]
    );

    let json = again(&desk, &format!("--worksheet {path}/week2.csv"));
    assert_eq!(json["left_out"], json!([]));
    assert_eq!(
        row_of(&desk, "moodle", "Eve").unwrap(),
        ["20.00", "迟交，扣 10 分。"]
    );
    assert!(!desk.path("out/moodle-changes.csv").exists());

    // The first week's command, from the shell's history, undoes nothing.
    for arguments in [moodle("week3"), moodle("week1")] {
        let json = again(&desk, &arguments);
        assert_eq!(
            (values(&json["left_out"], "name"), &json["changed"]),
            (json!(["Gus Gray"]), &json!([]))
        );
        assert_eq!(
            column(&desk, "out/moodle.csv", NAME),
            ["Cat Cole", "Dan Drew", "Eve Early", "Fay Ford", "Hal Hunt"]
        );
        assert!(
            names_in_zip(&desk, "out/feedback.zip")
                .iter()
                .all(|name| !name.contains("Gus"))
        );
    }

    desk.write("out/adjustments.csv", "id,change\n");
    again(&desk, "--late-penalty 0");
    assert_eq!(
        row_of(&desk, "moodle-changes", "Bob").unwrap(),
        ["100.00", "Good names."]
    );
    assert_eq!(
        row_of(&desk, "moodle-changes", "Dan").unwrap(),
        ["75.00", ""]
    );
    // A row that goes back to its first value may have been uploaded in between.
    again(&desk, "--late-penalty 10 --overwrite");
    assert_eq!(
        row_of(&desk, "moodle-changes", "Bob").unwrap(),
        ["90.00", "迟交，扣 10 分。   Good names."]
    );
    assert_eq!(
        row_of(&desk, "moodle", "Gus").unwrap(),
        ["30.00", "Oral exam: raised to 60."]
    );
    assert_eq!(again(&desk, "")["left_out"][0]["name"], "Gus Gray");
}

#[test]
fn an_extension_counts_in_each_language_and_a_draft_is_left_out() {
    if !have(&["gcc"]) {
        return;
    }
    for (name, bob, cat, cost) in [
        ("extension", "18.00", "20.00", "2"),
        ("german", "13,50", "15,00", "1.5"),
        ("chinese", "13.50", "15.00", "1.5"),
    ] {
        let desk = desk();
        let json = grade(&desk, &format!("{} {PENALTY}", moodle(name)));
        let late: Vec<_> = each(&json["students"])
            .filter(|it| it["late"] == true)
            .map(|it| it["name"].to_string())
            .collect();
        assert!(
            matches!(&late[..], [only] if only.contains("Bob")),
            "{late:?}"
        );
        let [grade, comment] = row_of(&desk, "moodle", "Bob").unwrap();
        assert_eq!(
            comment,
            format!("The work was late, which costs {cost} points.")
        );
        assert_eq!(row_of(&desk, "moodle", "Cat").unwrap(), [cat, ""]);
        assert_eq!(grade, bob);
        if name == "extension" {
            assert!(
                reason(&json, "Dan Drew").contains("draft")
                    && reason(&json, "Fay Ford").contains("reopened")
            );
            assert_eq!(
                [
                    row_of(&desk, "moodle", "Dan"),
                    row_of(&desk, "moodle", "Fay")
                ],
                [None, None]
            );
        }
        assert_eq!(
            listed(&desk, &moodle(name), "late"),
            values(&json["students"], "late")
        );
    }
}

#[test]
fn words_around_online_text_cost_no_mark() {
    if !have(&["gcc", "python3", "javac"]) {
        return;
    }
    let desk = desk();
    let json = grade(&desk, &moodle("greeting"));
    assert_eq!(column(&desk, "out/moodle.csv", GRADE), ["100.00"; 6]);
    assert_eq!(json["left_out"], json!([]));

    let page = "<p>#include &lt;stdio.h&gt;</p><p>Here comes the rest</p><p>int main() { puts(\"YES\"); }</p>";
    desk.write(
        "late/Hal Hunt_75_assignsubmission_onlinetext/onlinetext.html",
        page,
    );
    assert!(reason(&again(&desk, "late"), "Hal Hunt").contains("online text"));
}

/// Each student has a name, a status, a grade, whether that can change, and the times of the work and of the grade.
fn write_moodle(desk: &Desk, students: &[&str]) {
    let mut sheet = "Identifier,Full name,Status,Grade,Maximum grade,Can change,Sent,Graded,Feedback comments\n".to_owned();
    for (id, student) in (1..).zip(students) {
        let [name, status, grade, can_change, sent, graded] =
            student.split('|').collect::<Vec<_>>()[..]
        else {
            panic!("{student}");
        };
        sheet += &format!(
            "Participant {id},{name},{status},{grade},100.00,{can_change},{sent},{graded},\n"
        );
        if sent != "-" {
            desk.write(
                &format!("class/{name}_{id}_assignsubmission_file/a.toy"),
                script(100),
            );
        }
    }
    desk.write("sheet.csv", sheet);
}

fn first_run(desk: &Desk, options: &str) -> Value {
    again(
        desk,
        &format!("class --worksheet sheet.csv {FOR_SCRIPTS} {options}"),
    )
}

#[test]
fn what_cannot_be_read_is_left_out_where_it_decides_a_mark() {
    let desk = desk_for_scripts();
    write_moodle(
        &desk,
        &[
            "Ann|Remis -  - ||Oui|28 février 2026 10:00|-",
            "Bob|Remis - 1 jour en retard -  - ||Oui|3 mars 2026 10:00|-",
            "Cy|Brouillon (non remis) -  - ||Oui|28 février 2026 10:00|-",
            "Di|Remis -  - ||Non|28 février 2026 10:00|-",
            "Eve|Rouverte -  - ||Oui|28 février 2026 10:00|-",
        ],
    );
    for (options, uploaded) in [
        ("", &["Ann", "Bob"][..]),
        ("--late-penalty 10", &["Ann"]),
        ("--due 2026-03-01", &[]),
    ] {
        let json = first_run(&desk, options);
        assert_eq!(column(&desk, "out/moodle.csv", NAME), uploaded);
        assert_eq!(each(&json["left_out"]).count(), 5 - uploaded.len());
    }
}

#[test]
fn each_day_costs_and_a_student_may_have_a_deadline_of_their_own() {
    let desk = desk_for_scripts();
    let late = |name| {
        format!("{name}|Submitted for grading - 2 days 10 hours late||Yes|2026-03-04 10:00|-")
    };
    let locked = "Di|Submitted for grading||No|2026-03-01 10:00|-";
    write_moodle(
        &desk,
        &[
            &late("Ann"),
            &late("Bob"),
            &late("Cy"),
            locked,
            "Eve Early|No submission||Yes|-|-",
        ],
    );
    desk.write(
        "out/adjustments.csv",
        "id,due,change,belongs_to\n2,2026-03-03\n3,none\n",
    );
    for options in [
        "--late-penalty 10 --late-penalty-per-day 5",
        "--due 2026-03-01",
    ] {
        let json = first_run(&desk, options);
        assert_eq!(
            values(&json["students"], "score"),
            json!([75, 85, 100, 100, null])
        );
        assert!(reason(&json, "Di").contains("does not let this mark be changed"));
    }
    desk.write("mail/Eve Early.toy", script(60));
    let line = again(&desk, "mail")["left_out"][1]["adjustment"].clone();
    assert_eq!(line, "5,none,,");
    for (line, grade) in [("5,none,,", "60.00"), ("Eve Early,,-20,5", "40.00")] {
        desk.write(
            "out/adjustments.csv",
            format!("id,due,change,belongs_to\n{line}"),
        );
        again(&desk, "");
        assert_eq!(column(&desk, "out/moodle.csv", 3).last().unwrap(), grade);
    }
    desk.write("out/adjustments.csv", "id,belongs_to\nEve Early,nobody");
    assert!(reason(&again(&desk, ""), "Eve Early").contains("remove it on the site"));
}

#[test]
fn a_mark_that_the_teacher_may_have_put_back_stands() {
    let desk = desk_for_scripts();
    let state = |graded: [&str; 2], grade: &str| {
        let row = |name, graded| {
            format!("{name}|Submitted for grading|{grade}|Yes|2026-03-01 10:00|{graded}")
        };
        write_moodle(&desk, &[&row("Ann", graded[0]), &row("Bob", graded[1])]);
        first_run(&desk, "")
    };
    state(["-"; 2], "");
    desk.write("out/adjustments.csv", "id,change\n1,-10\n2,-10");
    state(["2026-03-02 10:00"; 2], "100.00");
    let json = state(["2026-03-02 10:00", "2026-03-03 10:00"], "100.00");
    assert_eq!(values(&json["left_out"], "name"), json!(["Bob"]));
}

#[test]
fn work_that_has_changed_on_the_site_since_the_download_is_left_out() {
    let desk = desk_for_scripts();
    write_moodle(
        &desk,
        &["Ann|Submitted for grading||Yes|2026-03-01 10:00|-"],
    );
    first_run(&desk, "");
    write_moodle(
        &desk,
        &["Ann|Submitted for grading||Yes|2026-03-02 10:00|-"],
    );
    assert!(
        reason(&again(&desk, "--worksheet sheet.csv"), "Ann")
            .contains("download the submissions again")
    );
    assert_eq!(again(&desk, "class")["left_out"], json!([]));
}

#[test]
fn an_old_download_does_not_get_the_times_of_a_fresh_worksheet() {
    if !have(&["gcc"]) {
        return;
    }
    let desk = desk();
    grade(&desk, &format!("{} {PENALTY}", moodle("week1")));
    let json = again(&desk, &moodle("week1").replace("week1.csv", "week2.csv"));
    for name in ["Ann Able", "Eve Early", "Fay Ford"] {
        assert!(
            reason(&json, name).contains("download the submissions again"),
            "{name}"
        );
    }
    assert_eq!(reason(&again(&desk, &moodle("week2")), "Eve Early"), "");
}

#[test]
fn a_worksheet_that_was_ahead_of_the_first_download_can_be_given_again() {
    let desk = desk_for_scripts();
    write_moodle(
        &desk,
        &["Ann|Submitted for grading||Yes|2026-03-02 10:00|-"],
    );
    first_run(&desk, PENALTY);
    desk.write("class/Ann_1_assignsubmission_file/a.toy", script(60));
    assert!(reason(&first_run(&desk, ""), "Ann").contains("newer than the worksheet"));
    first_run(&desk, "--reset worksheet");
    assert_eq!(column(&desk, "out/moodle.csv", 3), ["50.00"]);
}

#[test]
fn the_steps_name_the_fresh_sheet_when_the_teacher_has_saved_the_old_one() {
    let desk = desk_for_scripts();
    write_moodle(
        &desk,
        &["Ann|Submitted for grading||Yes|2026-03-01 10:00|-"],
    );
    first_run(&desk, "");
    for (edited, fresh) in [
        ("out/moodle.csv", "out/new/moodle.csv"),
        ("out/new/moodle.csv", "out/new-2/moodle.csv"),
    ] {
        desk.write(edited, "saved again");
        desk.line("grade -o out")
            .exits(0)
            .says(&format!("and give {fresh},"));
        assert_eq!(
            (desk.read(edited), column(&desk, fresh, 3)),
            ("saved again".into(), vec!["100.00".into()])
        );
    }
}

#[test]
fn another_assignment_or_another_site_is_refused() {
    let desk = desk_for_scripts();
    let path = fixture("moodle");
    desk.write("class/Ann Able_33_assignsubmission_file/a.toy", script(100));
    desk.write(
        "class/Bob Baker_38_assignsubmission_file/a.toy",
        script(100),
    );
    desk.write("canvas/leeann_LATE_7_900_a.toy", script(100));
    again(
        &desk,
        &format!("class --worksheet {path}/week1.csv {FOR_SCRIPTS}"),
    );
    let before = desk.tree("out");
    for other in [
        format!("--worksheet {path}/extension.csv"),
        format!("{path}/extension.zip"),
        "canvas".into(),
    ] {
        desk.line(&format!("grade {other} -o out"))
            .exits(2)
            .says("use a new one");
    }
    assert!(desk.tree("out") == before);
}

#[test]
fn a_group_may_have_an_underscore_and_the_default_group_gets_a_look() {
    let desk = desk_for_scripts();
    desk.write("class/Lab 2_A_5_assignsubmission_file/a.toy", script(100));
    desk.write(
        "class/Default group_assignsubmission_file/a.toy",
        script(60),
    );
    let mut sheet = "Identifier,Full name,Status,Group,Grade,Maximum grade,Can change\n".to_owned();
    for (id, (name, group)) in (1..).zip([
        ("Ann", "Lab 2_A"),
        ("Bob", "Lab 2_A"),
        ("Cy", "Default group"),
        ("Di", "Default group"),
    ]) {
        sheet += &format!("Participant {id},{name},Submitted for grading,{group},,100,Yes\n");
    }
    desk.write("sheet.csv", sheet);
    let json = first_run(&desk, "");
    assert_eq!(
        column(&desk, "out/moodle.csv", 4),
        ["100", "100", "60", "60"]
    );
    assert!(
        json["students"][2]["needs_a_look"]
            .to_string()
            .contains("default group")
    );
    assert_eq!(
        names_in_zip(&desk, "out/feedback.zip"),
        ["Lab 2 A_5_assignsubmission_file/feedback.html"]
    );
}
