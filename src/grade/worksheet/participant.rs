//! One student's row of a worksheet.

use super::status::Status;
use crate::Moment;
use crate::roster::Entry;
use crate::sheet::number;

/// Canvas's, and Blackboard's.
const EXCUSED: [&str; 4] = ["ex", "excused", "n/a", "exempt"];

#[derive(Clone, Default)]
pub struct Participant {
    /// An index into the sheet's rows.
    pub row: usize,
    pub entry: Entry,
    pub group: Option<String>,
    pub status: Status,
    /// When the work was sent, and when the mark or the comment last changed. They are in the site's
    /// words only where those cannot be read.
    pub sent: Option<String>,
    pub graded: Option<String>,
    pub is_locked: bool,
    pub grade: Grade,
    pub comment: String,
}

/// What the site has in place of a mark.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Grade {
    #[default]
    Empty,
    /// On the site's scale.
    Points(f64),
    Excused(String),
    Other(String),
}

impl Grade {
    pub fn read(cell: &str) -> Self {
        match number(cell) {
            Some(points) => Self::Points(points),
            None if ["", "-"].contains(&cell) => Self::Empty,
            None if EXCUSED.contains(&cell.to_lowercase().as_str()) => Self::Excused(cell.into()),
            None => Self::Other(cell.into()),
        }
    }
}

impl Participant {
    pub fn time_sent(&self) -> Option<Moment> {
        self.sent.as_deref().and_then(Moment::read)
    }

    /// Of the work, and of the mark.
    pub(super) fn times(&self) -> [Option<Moment>; 2] {
        [
            self.time_sent(),
            self.graded.as_deref().and_then(Moment::read),
        ]
    }
}

/// A time in one form for every language, or nothing for a cell such as `-`.
pub(super) fn time_in(cell: &str) -> Option<String> {
    cell.contains(char::is_numeric)
        .then(|| Moment::read(cell).map_or_else(|| cell.into(), String::from))
}
