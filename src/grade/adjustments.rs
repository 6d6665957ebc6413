//! `adjustments.csv`: the teacher's own corrections. tempter writes its headings once, and after that
//! only reads it.

use std::fmt::Display;
use std::path::Path;

use encoding_rs::Encoding;

use crate::Moment;
use crate::sheet::{FORMULA_SIGNS, Row, Sheet, number};
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::escape;

pub const FILE_NAME: &str = "adjustments.csv";
const HEADINGS: [&str; 7] = [
    "id",
    "score",
    "change",
    "program",
    "belongs_to",
    "comment",
    "due",
];
/// As `belongs_to`, it takes the work out of the class.
pub const NOBODY: &str = "nobody";

/// As `due`, it says that the student's work is never late.
const NO_DEADLINE: &str = "none";

pub struct Adjustments {
    pub(super) lines: Vec<Line>,
    /// Where the file has each of `HEADINGS`.
    columns: [Option<usize>; HEADINGS.len()],
    delimiter: u8,
}

/// What a line would have to say, to settle a doubt.
pub enum Remedy {
    Score(u32),
    Program(String),
    BelongsTo(String),
    NoDeadline,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deadline {
    At(Moment),
    Never,
}

/// One row of the file.
#[derive(Clone, Default)]
pub(super) struct Line {
    /// As in `marks/adjustments.csv: row 3`.
    place: String,
    pub id: String,
    pub belongs_to: Option<String>,
    pub adjustment: Adjustment,
}

/// All that the file says of one student.
#[derive(Clone, Default)]
pub struct Adjustment {
    pub score: Option<u32>,
    pub change: Option<i64>,
    pub program: Option<String>,
    pub comment: Option<String>,
    pub due: Option<Deadline>,
}

impl Default for Adjustments {
    fn default() -> Self {
        Self {
            lines: Vec::new(),
            columns: std::array::from_fn(Some),
            delimiter: b',',
        }
    }
}

impl Adjustments {
    /// What the first run writes.
    pub fn blank() -> String {
        format!("\u{feff}{}\n", HEADINGS.join(","))
    }

    /// There are none if the folder has no such file, or an empty one.
    pub fn read(folder: &Path, encoding: &'static Encoding) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        if !path.metadata().is_ok_and(|file| file.len() > 0) {
            return Ok(Self::default());
        }
        Self::of(&Sheet::read(&path, encoding)?)
    }

    pub(super) fn of(sheet: &Sheet) -> Result<Self> {
        let headings = &sheet.rows[0];
        let columns = HEADINGS.map(|heading| headings.column_of(&[heading]));
        let mut lines = Vec::new();
        for row in &sheet.rows {
            let is_stray =
                |column: &usize| !row.cell(*column).is_empty() && !columns.contains(&Some(*column));
            if let Some(column) = (0..row.cells.len()).find(is_stray) {
                let cause = format!(
                    "`{}` is under none of the headings {}. Add its heading, or put quotes round a comment that has a comma",
                    row.cell(column),
                    HEADINGS.join(",")
                );
                return Err(sheet.error(row, cause));
            }
            if row.number != headings.number {
                lines.push(Line::of(sheet, row, columns)?);
            }
        }
        Ok(Self {
            lines,
            columns,
            delimiter: sheet.delimiter,
        })
    }

    /// A line for the teacher to add, in the columns that their file has.
    pub fn suggestion(&self, id: &str, remedy: Remedy) -> String {
        let (heading, value) = match remedy {
            Remedy::Score(score) => ("score", score.to_string()),
            Remedy::Program(path) => ("program", path),
            Remedy::BelongsTo(owner) => ("belongs_to", owner),
            Remedy::NoDeadline => ("due", NO_DEADLINE.into()),
        };
        let column_of = |heading| self.columns[HEADINGS.iter().position(|own| *own == heading)?];
        let width = self
            .columns
            .iter()
            .flatten()
            .max()
            .map_or(0, |last| last + 1);
        // `due` is seldom needed, so the line ends before it.
        let mut cells =
            vec![String::new(); width - usize::from(column_of("due") == width.checked_sub(1))];
        for (heading, text) in [("id", id), (heading, &value)] {
            // Under no heading, the value gets an error that asks for one.
            let column = column_of(heading).unwrap_or(width);
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = quoted(text);
        }
        cells.join(&char::from(self.delimiter).to_string())
    }

    pub fn check_scores(&self, max_score: u32) -> Result<()> {
        for line in &self.lines {
            if let Some(score) = line.adjustment.score.filter(|&score| score > max_score) {
                return Err(line.error(format!(
                    "the score {score} is over the full mark of {max_score}"
                )));
            }
        }
        Ok(())
    }
}

impl Line {
    fn of(sheet: &Sheet, row: &Row, columns: [Option<usize>; HEADINGS.len()]) -> Result<Self> {
        let [id, score, change, program, belongs_to, comment, due] = columns.map(|column| {
            let cell = row.unguarded(column?);
            (!cell.is_empty()).then(|| cell.to_owned())
        });
        let points = |text: String| {
            let whole = number(&text.replace('−', "-"))
                .filter(|it| it.fract() == 0.0 && it.abs() <= f64::from(u32::MAX));
            whole.map(|it| it as i64).ok_or_else(|| {
                sheet.error(row, format!("`{text}` is not a whole number of points"))
            })
        };
        let score = score
            .map(points)
            .transpose()?
            .map(u32::try_from)
            .transpose();
        let deadline = |text: String| {
            match text.parse() {
            Ok(moment) => Ok(Deadline::At(moment)),
            Err(_) if text.eq_ignore_ascii_case(NO_DEADLINE) => Ok(Deadline::Never),
            Err(_) => Err(sheet.error(
                row,
                format!(
                    "`{text}` is under `due`, which takes `{NO_DEADLINE}` or a time such as 2026-03-01 23:59. \
                     Put quotes round a comment that has a comma"
                ),
            )),
        }
        };
        Ok(Self {
            place: format!("{}: row {}", sheet.label, row.number),
            id: id.ok_or_else(|| sheet.error(row, "it has no id"))?,
            belongs_to,
            adjustment: Adjustment {
                score: score.map_err(|_| {
                    sheet.error(
                        row,
                        "a score cannot be below 0; to take points off, use `change`",
                    )
                })?,
                change: change.map(points).transpose()?,
                program,
                comment,
                due: due.map(deadline).transpose()?,
            },
        })
    }

    pub fn error(&self, cause: impl Display) -> Error {
        Error::Invalid(format!(
            "{}: {}",
            self.place,
            escape::visible(cause.to_string())
        ))
    }

    /// Several lines may speak of one student. Their changes add up, and their comments follow each other.
    pub fn add_to(&self, total: &mut Adjustment) -> Result<()> {
        let own = self.adjustment.clone();
        if (own.score.is_some() && total.score.is_some())
            || (own.program.is_some() && total.program.is_some())
            || (own.due.is_some() && total.due.is_some())
        {
            return Err(
                self.error("an earlier row already gives this student's score, program or due")
            );
        }
        total.due = total.due.or(own.due);
        total.score = total.score.or(own.score);
        total.program = total.program.take().or(own.program);
        total.change = total
            .change
            .into_iter()
            .chain(own.change)
            .reduce(|a, b| a + b);
        total.comment = total
            .comment
            .take()
            .into_iter()
            .chain(own.comment)
            .reduce(|a, b| a + "\n" + &b);
        Ok(())
    }
}

fn quoted(text: &str) -> String {
    let guard = if text.starts_with(FORMULA_SIGNS) {
        "'"
    } else {
        ""
    };
    let cell = format!("{guard}{}", escape::visible(text));
    if cell.contains([',', ';', '"']) {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Adjustments> {
        Adjustments::of(&Sheet::parse("a".into(), text)?)
    }

    #[test]
    fn a_bad_row_is_named() {
        for (text, expected) in [
            ("id,score\nann,8.5", "a: row 2: `8.5` is not a whole number"),
            ("id,score\n\nann,-1", "a: row 3: a score cannot be below 0"),
            (
                "id,due\nann,1.3.2026",
                "a: row 2: `1.3.2026` is under `due`",
            ),
            ("id,change\n,5", "a: row 2: it has no id"),
            (
                "id,mark\nann,5",
                "a: row 1: `mark` is under none of the headings",
            ),
            (
                "id,comment\nann,Good, but late",
                "a: row 2: `but late` is under none",
            ),
            (
                "Score;ID\n101;ann",
                "a: row 2: the score 101 is over the full mark of 100",
            ),
        ] {
            let error = read(text)
                .and_then(|it| it.check_scores(100))
                .unwrap_err()
                .to_string();
            assert!(error.starts_with(expected), "{error}");
        }
    }

    #[test]
    fn a_suggested_line_reads_back() {
        for headings in [&HEADINGS.join(","), "comment;belongs_to;id"] {
            for id in ["bob best", "=1+1", "Lee, \"Ann\"; x"] {
                let suggestion = read(headings)
                    .unwrap()
                    .suggestion(id, Remedy::BelongsTo("7".into()));
                let line = read(&format!("{headings}\n{suggestion}"))
                    .unwrap()
                    .lines
                    .remove(0);
                assert_eq!(
                    (line.id.as_str(), line.belongs_to.as_deref()),
                    (id, Some("7"))
                );
            }
        }
    }

    #[test]
    fn a_suggestion_for_a_missing_column_lands_in_no_other() {
        let suggestion = read("id,change")
            .unwrap()
            .suggestion("ann", Remedy::Score(60));
        let error = read(&format!("id,change\n{suggestion}")).err().unwrap();
        assert!(error.to_string().contains("Add its heading"), "{error}");
    }
}
