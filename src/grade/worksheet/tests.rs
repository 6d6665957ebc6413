use super::*;

/// Gives the participant `7` or `ann` 33% and a comment. The result is the rows below the headings.
fn filled(text: &str, column: Option<&str>) -> String {
    let sheet = Sheet::parse("sheet".into(), text).unwrap();
    let worksheet = match Worksheet::read(&sheet, column, &[]) {
        Ok(worksheet) => worksheet,
        Err(error) => return error.to_string(),
    };
    let marked = worksheet
        .participants
        .iter()
        .filter(|it| ["7", "ann"].contains(&it.entry.id.as_str()));
    let entered = |participant| Entered {
        participant,
        share: 0.33,
        comment: "Hi".into(),
    };
    let rows = worksheet.filled(&marked.map(entered).collect::<Vec<_>>());
    rows[1..]
        .iter()
        .map(|row| row.join("|"))
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn moodles_worksheet_is_read_in_any_language_and_with_any_maximum() {
    let english = "Identifier,Full name,Status,Grade,Maximum grade,Can change";
    let german = "ID;Name;Status;Bewertung;Bestwertung;Änderbar;Abgabe;Bewertet;Kommentar";
    for (headings, rows, expected) in [
        (
            english,
            "Participant 7,Ann,,,100,Yes\nParticipant 8,Bob,,55,100,Yes",
            "Participant 7|Ann||33|100|Yes",
        ),
        (
            german,
            "Teilnehmer/in7;Ann;Ab;;20;Ja;-;-;",
            "Teilnehmer/in7|Ann|Ab|6.6|20|Ja|-|-|Hi",
        ),
        (
            german,
            "Teilnehmer/in7;Ann;Ab;20,00;20,00;Ja;-;-;",
            "Teilnehmer/in7|Ann|Ab|6,60|20,00|Ja|-|-|Hi",
        ),
        (
            english,
            "Participant 7,Ann,,,,Yes",
            "sheet: row 2: the maximum grade is empty.",
        ),
        (
            german,
            "Teilnehmer/in7;Ann;Ab;;;Ja;-;-;",
            "sheet: row 2: no column holds the maximum grade",
        ),
        (
            english,
            "Participant 7,Ann,,,9,Yes\nParticipant 7,Bob,,,9,Yes",
            "sheet: row 3: `7` is in row 2 too",
        ),
        (
            english,
            "Participant 7,Ann,,,9,Yes\nTotal,,,,9,",
            "sheet: row 3: its first cell is not an identifier",
        ),
        (
            "id,name,year,credits,room",
            "s7,Ann,2,3.0,A",
            "sheet is not Moodle's grading worksheet",
        ),
    ] {
        let found = filled(&format!("{headings}\n{rows}"), None);
        assert!(
            found.starts_with(expected) && !found.contains("Bob|"),
            "{found}"
        );
    }
}

#[test]
fn a_gradebook_goes_back_with_one_assignment_and_only_the_marked_rows() {
    let canvas = "Student,ID,Section,Quiz (1),Bone (2),Final Score\n,,,Manual,,\n Points Possible,,,5,20.00,(read only)\n\"Lee, Ann\",7,A,4,,80\nWu,8,A,,12,60";
    let blackboard = "Last Name\tFirst Name\tUsername\tTotal [Total Pts: up to 50 Score] |1\tBone [Total Pts: 50 Score] |2\nLee\tAnn\tann\t\tNeeds Grading";
    for (text, column, expected) in [
        (
            canvas,
            Some("bone"),
            " Points Possible|||20.00\nLee, Ann|7|A|6.60",
        ),
        (canvas, Some("1"), " Points Possible|||5\nLee, Ann|7|A|1.65"),
        (
            canvas,
            None,
            "the title or the id of one of: \"Quiz\" (1), \"Bone\" (2)",
        ),
        (blackboard, None, "Lee|Ann|ann|16.5"),
        (
            &blackboard.replace("50 Score] |2", "50 Letter] |2"),
            None,
            "have it shown as Score",
        ),
    ] {
        let found = filled(text, column);
        assert!(found.ends_with(expected), "{found}");
    }
}

#[test]
fn a_cell_holds_nothing_a_mark_or_words_that_stand() {
    for (cell, grade, state) in [
        ("Needs Grading", Grade::Empty, State::Unstated),
        ("Needs Grading(85.00)", Grade::Points(85.0), State::Unstated),
        ("In Progress", Grade::Empty, State::Draft),
        ("Exempt", Grade::Excused("Exempt".into()), State::Unstated),
        ("see me", Grade::Other("see me".into()), State::Unstated),
    ] {
        let text =
            format!("Last,First,Username,Bone [Total Pts: 100 Score] |2\nLee,Ann,ann,{cell}");
        let sheet = Sheet::parse("sheet".into(), &text).unwrap();
        let ann = Worksheet::read(&sheet, None, &[])
            .unwrap()
            .participants
            .remove(0);
        assert_eq!((ann.grade, ann.status.state), (grade, state), "{cell}");
    }
}
