//! What an input file may hold.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Case, Size};

/// An inclusive range that is never empty, written `A..B` or as one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    low: u64,
    high: u64,
}

impl Span {
    /// `low` must not exceed `high`.
    pub const fn new(low: u64, high: u64) -> Self {
        assert!(low <= high);
        Self { low, high }
    }

    pub const fn only(value: u64) -> Self {
        Self::new(value, value)
    }

    pub fn low(self) -> u64 {
        self.low
    }

    pub fn high(self) -> u64 {
        self.high
    }

    #[inline]
    pub fn contains(self, value: impl Into<u64>) -> bool {
        self.values().contains(&value.into())
    }

    pub fn covers(self, other: Self) -> bool {
        self.contains(other.low) && self.contains(other.high)
    }

    #[inline]
    pub fn values(self) -> RangeInclusive<u64> {
        self.low..=self.high
    }

    /// The part of this range that lies within `outer`, or else the nearest value that does.
    pub fn clamped(self, outer: Self) -> Self {
        let clamp = |value: u64| value.clamp(outer.low, outer.high);
        Self::new(clamp(self.low), clamp(self.high))
    }

    /// Every board size with these numbers of rows and `cols` columns, row by row.
    pub fn by(self, cols: Self) -> Vec<Size> {
        let mut sizes = Vec::new();
        for rows in self.values() {
            for cols in cols.values() {
                sizes.push(Size::new(rows as u32, cols as u32));
            }
        }
        sizes
    }
}

impl FromStr for Span {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (low, high) = text.split_once("..").unwrap_or((text, text));
        let high = high.trim_start_matches('=');
        let (Ok(low), Ok(high)) = (low.trim().parse(), high.trim().parse()) else {
            return Err("expected a whole number, or a range such as 2..6".into());
        };
        if low > high {
            return Err(format!("the range is empty; did you mean {high}..{low}?"));
        }
        Ok(Self { low, high })
    }
}

impl<'de> Deserialize<'de> for Span {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(
            untagged,
            expecting = "expected a whole number, or a range such as 2..6"
        )]
        enum Written {
            Number(u64),
            Text(String),
        }
        match Written::deserialize(deserializer)? {
            Written::Number(number) => Ok(Self::only(number)),
            Written::Text(text) => text
                .replace('_', "")
                .parse()
                .map_err(serde::de::Error::custom),
        }
    }
}

impl Serialize for Span {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.low == self.high {
            write!(f, "{}", self.low)
        } else {
            write!(f, "{}..{}", self.low, self.high)
        }
    }
}

/// The values of N, M and T that are allowed, the walls, and how many cases one file may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounds {
    pub rows: Span,
    pub cols: Span,
    pub time: Span,
    /// In per cent of a board's cells.
    #[serde(default = "any_walls", skip_serializing_if = "is_any_walls")]
    pub walls: Span,
    pub max_cases: usize,
}

fn any_walls() -> Span {
    Bounds::ANY_WALLS
}

fn is_any_walls(walls: &Span) -> bool {
    *walls == Bounds::ANY_WALLS
}

impl Bounds {
    pub const ANY_WALLS: Span = Span::new(0, 100);
    /// The most that any edition allows in a file.
    pub const MAX_CASES: usize = 100_000;

    /// How many walls a board of this size may have.
    #[inline]
    pub fn wall_counts(&self, size: Size) -> Span {
        let count = |percent| size.wall_count(percent).into();
        Span::new(count(self.walls.low), count(self.walls.high))
    }

    #[inline]
    pub fn allow(&self, case: &Case) -> bool {
        self.rows.contains(case.maze.rows())
            && self.cols.contains(case.maze.cols())
            && self.time.contains(case.time)
            && (self.walls == Self::ANY_WALLS
                || self
                    .wall_counts(case.maze.size())
                    .contains(case.maze.walls().count()))
    }

    /// Whether each case is allowed, however many there are.
    pub fn allow_each(&self, cases: &[Case]) -> bool {
        cases.iter().all(|case| self.allow(case))
    }

    pub fn covers(&self, other: &Self) -> bool {
        self.rows.covers(other.rows)
            && self.cols.covers(other.cols)
            && self.time.covers(other.time)
            && self.walls.covers(other.walls)
            && (1..=self.max_cases).contains(&other.max_cases)
    }

    pub fn smallest(&self) -> Size {
        Size::new(self.rows.low as u32, self.cols.low as u32)
    }

    pub fn largest(&self) -> Size {
        Size::new(self.rows.high as u32, self.cols.high as u32)
    }

    pub fn sizes(&self) -> Vec<Size> {
        self.rows.by(self.cols)
    }

    /// As in `2 ≤ N, M ≤ 6`, one for each range that differs.
    pub fn inequalities(&self) -> Vec<String> {
        let between = |Span { low, high }, name| {
            if low == high {
                format!("{name} = {low}")
            } else {
                format!("{low} ≤ {name} ≤ {high}")
            }
        };
        if self.rows == self.cols {
            vec![between(self.rows, "N, M"), between(self.time, "T")]
        } else {
            vec![
                between(self.rows, "N"),
                between(self.cols, "M"),
                between(self.time, "T"),
            ]
        }
    }

    /// The note for cases that can be solved, but that a contest could not use.
    pub fn exceeded(&self) -> String {
        let inequalities = self.inequalities().join(" and ");
        format!("some cases are outside the contest's limits ({inequalities})")
    }
}
