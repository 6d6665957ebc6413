//! `adjustments.csv`: the teacher's own corrections. tempter writes its headings once, and after that
//! only reads it.

use std::fmt::Display;
use std::path::Path;

use encoding_rs::Encoding;

use super::sheet::{Row, Sheet, number};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::escape;

pub const FILE_NAME: &str = "adjustments.csv";
const HEADINGS: [&str; 6] = ["id", "score", "change", "program", "belongs_to", "comment"];
/// As `belongs_to`, it takes the work out of the class.
pub const NOBODY: &str = "nobody";

#[derive(Default)]
pub struct Adjustments(pub(super) Vec<Line>);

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
                    "`{}` is under none of the headings {}. Put quotes round a comment that has a comma",
                    row.cell(column),
                    HEADINGS.join(",")
                );
                return Err(sheet.error(row, cause));
            }
            if row.number != headings.number {
                lines.push(Line::of(sheet, row, columns)?);
            }
        }
        Ok(Self(lines))
    }

    pub fn check_scores(&self, max_score: u32) -> Result<()> {
        for line in &self.0 {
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
        let [id, score, change, program, belongs_to, comment] = columns.map(|column| {
            let cell = row.id(column?);
            // tempter's own sheets put an apostrophe before what looks like a formula.
            let formula = cell
                .strip_prefix('\'')
                .filter(|rest| rest.starts_with(FORMULA_SIGNS));
            (!cell.is_empty()).then(|| formula.unwrap_or(cell).to_owned())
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
        {
            return Err(self.error("an earlier row already gives this student's score or program"));
        }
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

const FORMULA_SIGNS: [char; 4] = ['=', '+', '-', '@'];

/// A line for the teacher to add, with `value` under `heading`.
pub fn suggestion(id: &str, heading: &str, value: &str) -> String {
    let quoted = |cell: &str| {
        let cell = format!(
            "{}{}",
            if cell.starts_with(FORMULA_SIGNS) {
                "'"
            } else {
                ""
            },
            escape::visible(cell)
        );
        if cell.contains([',', ';', '"']) {
            format!("\"{}\"", cell.replace('"', "\"\""))
        } else {
            cell
        }
    };
    let cells = HEADINGS.map(|own| match own {
        "id" => quoted(id),
        _ if own == heading => quoted(value),
        _ => String::new(),
    });
    cells.join(",")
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
        for id in ["bob best", "=1+1", "Lee, \"Ann\"; x"] {
            let text = format!(
                "{}\n{}",
                HEADINGS.join(","),
                suggestion(id, "belongs_to", "7")
            );
            let line = read(&text).unwrap().0.remove(0);
            assert_eq!(
                (line.id.as_str(), line.belongs_to.as_deref()),
                (id, Some("7"))
            );
        }
    }
}
