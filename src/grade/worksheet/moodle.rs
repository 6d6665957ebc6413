//! Moodle's grading worksheet. Its headings are in the teacher's language, so its columns are known by
//! their order and by what they hold:
//!
//! identifier, [name, other ids], status, [group, marker], grade, maximum, whether the grade can be changed,
//! time of the submission, [online text], time of the grade, [comments].

use std::collections::{HashMap, HashSet};

use super::participant::time_in;
use super::status::Status;
use super::{DECIMALS, Grade, Participant, State, Worksheet, cells_of, check_maximum};
use crate::download::{Layout, Sender};
use crate::names;
use crate::roster::Entry;
use crate::sheet::{Row, Sheet, number};
use tempter_plumbing::error::Result;

const NAME: usize = 1;
/// After the identifier and the grade.
const FIRST_MAXIMUM: usize = 2;
/// How far to the right of the maximum.
const TO_CAN_CHANGE: usize = 1;
const TO_TIME_SENT: usize = 2;
const TO_FIRST_COMMENTS: usize = 4;
/// A student number may start with a letter or two. No translation of `Participant` is as short.
const MIN_PREFIX_BYTES: usize = 4;

// In English, German and Chinese.
const STATUS_HEADINGS: [&str; 2] = ["Status", "状态"];
const COMMENT_HEADINGS: [&str; 3] = ["feedback comments", "feedback als kommentar", "反馈意见"];
const YES: [&str; 4] = ["Yes", "Ja", "是的", "是"];
const NO: [&str; 4] = ["No", "Nein", "否", "不"];

/// From a first cell such as `Participant 1041`.
fn identifier(row: &Row) -> Option<(&str, &str)> {
    let cell = row.cell(0);
    let prefix = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    (prefix.len() >= MIN_PREFIX_BYTES && prefix.len() < cell.len())
        .then(|| (prefix, &cell[prefix.len()..]))
}

pub fn fits(sheet: &Sheet) -> bool {
    sheet
        .rows
        .get(1)
        .is_some_and(|row| identifier(row).is_some())
        && sheet.rows[0].cells.len() > FIRST_MAXIMUM + 1
}

/// The last column with one number in every row, and grades or nothing on its left.
fn maximum_column(headings: &Row, students: &[Row]) -> Option<usize> {
    let holds_maximum = |&column: &usize| {
        let is_grade = |cell: &str| cell.is_empty() || number(cell).is_some();
        let maximum = number(students[0].cell(column));
        maximum.is_some()
            && students
                .iter()
                .all(|row| number(row.cell(column)) == maximum && is_grade(row.cell(column - 1)))
    };
    let by_heading = headings
        .column_of(&["maximum grade"])
        .filter(|&column| column >= FIRST_MAXIMUM);
    by_heading.or((FIRST_MAXIMUM..headings.cells.len() - 1).rfind(holds_maximum))
}

pub fn read(sheet: &Sheet, senders: &[Sender]) -> Result<Worksheet> {
    let (headings, students) = (&sheet.rows[0], &sheet.rows[1..]);
    let Some(maximum) = maximum_column(headings, students) else {
        let cause = "no column holds the maximum grade in every row. On the site, have this assignment graded in points";
        return Err(sheet.error(&students[0], cause));
    };
    let grade_column = maximum - 1;
    let is_status = |column: usize| {
        STATUS_HEADINGS.contains(&headings.cell(column))
            || students
                .iter()
                .all(|row| format!("{} ", row.cell(column)).contains(" - "))
    };
    let status = (NAME..grade_column).find(|&column| is_status(column));
    let is_blind = senders.iter().any(|sender| {
        identifier(&students[0])
            .is_some_and(|(prefix, _)| names::key(prefix) == names::key(&sender.name))
    });
    // The status comes after the name, so without a column for each there is no name.
    let has_names = status.map_or(grade_column > NAME && !is_blind, |status| status > NAME);
    let other_ids = NAME + 1..status.unwrap_or(grade_column.saturating_sub(1));
    let group = headings.column_of(&["group"]).or(group_column(
        students,
        status.unwrap_or(NAME) + 1..grade_column,
        senders,
    ));

    let last = headings.cells.len() - 1;
    // The time of the grade is never empty.
    let has_comments = last >= maximum + TO_FIRST_COMMENTS
        && students
            .iter()
            .any(|row| time_in(row.cell(last)).is_none() && row.cell(last) != "-");
    let comment_column = headings
        .column_of(&COMMENT_HEADINGS)
        .or(has_comments.then_some(last));
    let graded_column = Some(comment_column.map_or(last, |column| column.saturating_sub(1)))
        .filter(|&column| column > maximum + TO_TIME_SENT);
    let usual_permission = majority(students.iter().map(|row| row.cell(maximum + TO_CAN_CHANGE)));

    let mut participants = Vec::new();
    for (index, row) in (1..).zip(students) {
        let Some((_, id)) = identifier(row) else {
            return Err(sheet.error(
                row,
                "its first cell is not an identifier such as `Participant 7`",
            ));
        };
        if number(&check_maximum(sheet, row, row.cell(maximum))?)
            != number(students[0].cell(maximum))
        {
            return Err(sheet.error(row, "its maximum grade is not that of the first row"));
        }
        let name = row.joined(&[if has_names { NAME } else { 0 }]);
        let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column));
        let permission = row.cell(maximum + TO_CAN_CHANGE);
        participants.push(Participant {
            row: index,
            entry: Entry {
                id: id.into(),
                name,
                other_ids: cells_of(row, other_ids.clone()),
            },
            group: cells_of(row, group).pop(),
            status: Status::read(cell(status)),
            sent: time_in(row.cell(maximum + TO_TIME_SENT)),
            graded: time_in(cell(graded_column)),
            is_locked: NO.contains(&permission)
                || !(YES.contains(&permission) || Some(permission) == usual_permission),
            grade: Grade::read(row.cell(grade_column)),
            comment: cell(comment_column).into(),
        });
    }
    learn_submitted(&mut participants);
    let decimals = |cell: &str| {
        cell.split_once(['.', ','])
            .map_or(0, |(_, part)| part.len())
    };
    let numbers = students
        .iter()
        .flat_map(|row| [row.cell(grade_column), row.cell(maximum)]);
    Ok(Worksheet {
        site: Layout::Moodle,
        participants,
        assignment: None,
        has_times: last >= maximum + TO_TIME_SENT,
        sheet: sheet.clone(),
        top_rows: vec![0],
        columns: (0..=last).collect(),
        grade_column,
        comment_column,
        maximum: students[0].cell(maximum).into(),
        decimals: numbers.map(decimals).max().unwrap_or(0).min(DECIMALS),
    })
}

/// The value that more than half of them have.
fn majority<'a>(values: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for value in values {
        *counts.entry(value).or_default() += 1;
    }
    let total: usize = counts.values().sum();
    counts
        .into_iter()
        .find(|(_, count)| 2 * count > total)
        .map(|(value, _)| value)
}

/// In another language, the word for submitted work is the one that most work has. It is not the word
/// for a draft, which the translations follow with `(not submitted)` in brackets.
fn learn_submitted(participants: &mut [Participant]) {
    let has_times = participants.iter().any(|it| it.sent.is_some());
    let with_work = participants
        .iter()
        .filter(|it| it.sent.is_some() || !has_times);
    let words = with_work.filter_map(|it| match &it.status.state {
        State::Unknown(word) if !word.contains(['(', '（']) => Some(word.as_str()),
        State::Submitted => Some(""),
        _ => None,
    });
    let Some(usual) = majority(words).map(|word| State::Unknown(word.into())) else {
        return;
    };
    for participant in participants {
        if participant.status.state == usual {
            participant.status.state = State::Submitted;
        } else if has_times
            && participant.sent.is_none()
            && matches!(participant.status.state, State::Unknown(_))
        {
            participant.status.state = State::Nothing;
        }
    }
}

/// The one that holds the names of most of the download's folders.
fn group_column(
    students: &[Row],
    columns: std::ops::Range<usize>,
    senders: &[Sender],
) -> Option<usize> {
    let folders: Vec<String> = senders
        .iter()
        .filter(|it| it.is_from_site)
        .map(|it| names::key(&it.name))
        .collect();
    columns.into_iter().find(|&column| {
        let groups: HashSet<String> = students
            .iter()
            .map(|row| names::key(row.cell(column)))
            .collect();
        2 * folders
            .iter()
            .filter(|folder| groups.contains(*folder))
            .count()
            > folders.len()
    })
}
