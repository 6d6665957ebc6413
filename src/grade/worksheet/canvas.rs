//! Canvas's gradebook: `Student`, `ID`, other ids, `Section`, and `TITLE (ID)` for each assignment.
//! Above the students stand a row of posting policies, sometimes, and one of `Points Possible`.
//!
//! The import posts every cell that differs from the live score, blanks too. So an upload has no column
//! of another assignment.

use super::{Assignment, DECIMALS, Grade, Participant, Worksheet, cells_of, check_maximum, choose};
use crate::download::Layout;
use crate::roster::Entry;
use crate::sheet::Sheet;
use tempter_plumbing::error::Result;

const TEST_STUDENT: [&str; 2] = ["Student, Test", "Test Student"];

fn points_possible(sheet: &Sheet) -> Option<usize> {
    sheet
        .rows
        .iter()
        .position(|row| row.cell(0) == "Points Possible")
}

pub fn fits(sheet: &Sheet) -> bool {
    sheet.rows[0].column_of(&["id"]).is_some() && points_possible(sheet).is_some()
}

pub fn read(sheet: &Sheet, wanted: Option<&str>) -> Result<Worksheet> {
    let headings = &sheet.rows[0];
    let mut assignments = Vec::new();
    for column in 0..headings.cells.len() {
        if let Some((title, id)) = headings
            .cell(column)
            .strip_suffix(')')
            .and_then(|it| it.rsplit_once(" ("))
            && id.parse::<u64>().is_ok()
        {
            assignments.push(Assignment { column, title, id });
        }
    }
    let chosen = choose(sheet, &assignments, wanted)?;
    let points_row = points_possible(sheet).unwrap_or_default();
    let points = &sheet.rows[points_row];
    let mut participants = participants(sheet);
    for participant in &mut participants {
        participant.grade = Grade::read(sheet.rows[participant.row].cell(chosen.column));
    }
    // The teacher's own columns of notes stand after `Section`.
    let students_columns = headings
        .column_of(&["section"])
        .map_or(usize::MAX, |last| last + 1);
    Ok(Worksheet {
        site: Layout::Canvas,
        participants,
        assignment: Some((chosen.id.into(), chosen.title.into())),
        has_times: false,
        sheet: sheet.clone(),
        top_rows: vec![0, points_row],
        columns: (0..students_columns.min(assignments[0].column))
            .chain([chosen.column])
            .collect(),
        grade_column: chosen.column,
        comment_column: None,
        maximum: check_maximum(sheet, points, points.cell(chosen.column))?,
        decimals: DECIMALS,
    })
}

pub fn participants(sheet: &Sheet) -> Vec<Participant> {
    let headings = &sheet.rows[0];
    let id = headings.column_of(&["id"]).unwrap_or_default();
    let other_ids = ["sis user id", "sis login id"].map(|heading| headings.column_of(&[heading]));
    let mut participants = Vec::new();
    for (index, row) in sheet.rows.iter().enumerate().skip(1) {
        // The name may be in two columns.
        let name = cells_of(row, 0..id).join(", ");
        if !row.cell(id).is_empty() && !TEST_STUDENT.contains(&name.as_str()) {
            let other_ids = cells_of(row, other_ids.into_iter().flatten());
            let entry = Entry {
                id: row.cell(id).into(),
                name,
                other_ids,
            };
            participants.push(Participant {
                row: index,
                entry,
                ..Participant::default()
            });
        }
    }
    participants
}
