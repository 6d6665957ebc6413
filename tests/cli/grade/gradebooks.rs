//! An upload to Canvas or Blackboard changes only this assignment's marks, and none that the teacher gave.

use serde_json::json;

use crate::common::each;
use crate::grade::classroom::{
    FOR_SCRIPTS, PENALTY, again, desk_for_scripts, names_in_zip, reason, script, values,
};

#[test]
fn canvas_gets_only_this_assignments_marks_and_feedback_as_text() {
    let desk = desk_for_scripts();
    for (name, score) in [
        ("leeann_LATE_7_900", 100),
        ("team1_8_901", 40),
        ("daycy_9_902", 100),
        ("dunndi_10_903", 100),
    ] {
        desk.write(&format!("class/{name}_dog.toy"), script(score));
    }
    desk.write(
        "book.csv",
        "\u{feff}LastName,FirstName,ID,Section,Notes,Quiz (1),Bone (2),Final Score\n,,,,,Manual Posting,,\n    Points Possible,,,,,5,20,(read only)
Lee,Ann,7,A,x,4,,80\nWu,Bo,8,A,,,,0\nDay,Cy,9,A,,,EX,0\nDunn,Di,10,A,,,12,60\nEast,Ed,11,A,,,13,65",
    );
    let run = desk.line(&format!(
        "grade class -o out --worksheet book.csv --column Bone --late-penalty 25 {FOR_SCRIPTS}"
    ));
    run.exits(0)
        .says("Re-Upload Submissions")
        .says("goes to their group")
        .says("late policy");
    let sheet = "LastName,FirstName,ID,Section,Bone (2)\n    Points Possible,,,,20\nLee,Ann,7,A,15\nWu,Bo,8,A,8\n";
    assert_eq!(desk.read("out/canvas.csv"), sheet);
    assert_eq!(
        names_in_zip(&desk, "out/feedback.zip"),
        ["leeann_7_900_feedback.txt", "team_8_901_feedback.txt"]
    );
    let text = desk.read("out/feedback/team_8_901_feedback.txt");
    assert!(
        text.contains("40 of 100") && text.contains("Right output") && !text.contains("<p>"),
        "{text}"
    );

    assert_eq!(
        values(&again(&desk, "--overwrite --column 2")["left_out"], "name"),
        json!(["Day, Cy"])
    );
    assert!(
        desk.read("out/canvas-changes.csv")
            .ends_with(",20\nDunn,Di,10,A,20\n")
    );
    assert!(
        reason(&again(&desk, "--late-penalty-per-day 5"), "Lee, Ann").contains("how many days")
    );
    for arguments in [
        "--column Quiz",
        "--reset worksheet --worksheet book.csv --column Quiz",
    ] {
        desk.line(&format!("grade -o out {arguments}"))
            .exits(2)
            .says("\"Bone\" (2)")
            .says("use a new one");
    }
}

#[test]
fn a_gradebook_that_repeats_an_earlier_one_loses_no_mark_by_hand() {
    let desk = desk_for_scripts();
    desk.write("class/leeann_LATE_7_900_dog.toy", script(100));
    // The third is a copy of the first. The last shows that the teacher has entered 12 again.
    for (number, (cell, option, left_out)) in [
        ("", "", 0),
        ("12", "", 1),
        ("", "", 1),
        ("12", "--overwrite", 0),
        ("20", "", 0),
        ("12", "", 1),
    ]
    .into_iter()
    .enumerate()
    {
        desk.write(
            &format!("{number}.csv"),
            format!("Student,ID,Section,Bone (2)\nPoints Possible,,,20\nAnn Lee,7,A,{cell}"),
        );
        let json = again(
            &desk,
            &format!("class --worksheet {number}.csv {FOR_SCRIPTS} {option}"),
        );
        assert_eq!(each(&json["left_out"]).count(), left_out, "{number}");
    }
}

#[test]
fn blackboard_gets_every_cell_in_quotes() {
    let desk = desk_for_scripts();
    desk.write(
        "class/Lab_ann_lee_Versuch_2026-03-02-10-00-00_a.toy",
        script(100),
    );
    desk.write(
        "class/Lab_bob_lee_Versuch_2026-03-01-10-00-00_a.toy",
        script(100),
    );
    desk.write(
        "gc.xls",
        "Nachname\tVorname\tBenutzer\tQuiz [Gesamt: 5 Punkte] |8\tLab [Gesamt: 50 Punkte] |9\tFeedback to Learner
Lee\tAnn\tann_lee\t4\tNeeds Grading\t<p>Neat</p>\nLee\tBob\tbob_lee\t\t\t",
    );
    again(
        &desk,
        &format!("class --worksheet gc.xls --column Lab {PENALTY} {FOR_SCRIPTS}"),
    );
    let expected = r#""Nachname","Vorname","Benutzer","Lab [Gesamt: 50 Punkte] |9","Feedback to Learner"
"Lee","Ann","ann_lee","45","The work was late, which costs 5 points.   <p>Neat</p>"
"Lee","Bob","bob_lee","50",""
"#;
    assert_eq!(
        desk.read("out/blackboard.csv"),
        format!("\u{feff}{expected}")
    );
}
