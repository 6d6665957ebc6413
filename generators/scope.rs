//! The ranges from which a family draws.

use std::fmt;
use std::str::FromStr;

use crate::maze::limits;
use crate::plumbing::error::{Result, refused};

/// An inclusive range that is never empty, written `A..B` or as one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span(u64, u64);

impl Span {
    /// For literals. `low` must not exceed `high`.
    pub const fn new(low: u64, high: u64) -> Self {
        assert!(low <= high);
        Self(low, high)
    }

    pub fn low(self) -> u64 {
        self.0
    }

    pub fn high(self) -> u64 {
        self.1
    }

    pub fn contains(self, value: u64) -> bool {
        (self.0..=self.1).contains(&value)
    }

    pub fn values(self) -> std::ops::RangeInclusive<u64> {
        self.0..=self.1
    }
}

impl FromStr for Span {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let (low, high) = text.split_once("..").unwrap_or((text, text));
        match (
            low.trim().parse(),
            high.trim_start_matches('=').trim().parse(),
        ) {
            (Ok(low), Ok(high)) if low <= high => Ok(Self(low, high)),
            (Ok(low), Ok(high)) => Err(format!("the range is empty; did you mean {high}..{low}?")),
            _ => Err("expected a whole number, or a range such as 2..6".into()),
        }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == self.1 {
            write!(f, "{}", self.0)
        } else {
            write!(f, "{}..{}", self.0, self.1)
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Scope {
    pub rows: Span,
    pub cols: Span,
    pub time: Span,
    /// Percent of the board's cells.
    pub walls: Span,
    /// Percent of `random` cases that are YES; `None` for half, or whatever is possible.
    pub yes: Option<u32>,
    /// For the long searches: the least textbook cost and the highest plain cost.
    pub search: Span,
}

impl Scope {
    const SIDE: Span = Span(*limits::SIDE.start() as u64, *limits::SIDE.end() as u64);

    /// Everything that the contest allows.
    pub const CONTEST: Self = Self {
        rows: Self::SIDE,
        cols: Self::SIDE,
        time: Span(*limits::TIME.start(), *limits::TIME.end()),
        walls: Span(0, 40),
        yes: None,
        search: Span(600_000, 1_900_000),
    };

    pub const fn sides(self, low: u64, high: u64) -> Self {
        Self {
            rows: Span::new(low, high),
            cols: Span::new(low, high),
            ..self
        }
    }

    pub const fn walls(self, low: u64, high: u64) -> Self {
        Self {
            walls: Span::new(low, high),
            ..self
        }
    }

    /// With the ranges that are given in place of its own: rows, columns, time and walls.
    pub fn narrowed(self, [rows, cols, time, walls]: [Option<Span>; 4]) -> Self {
        Self {
            rows: rows.unwrap_or(self.rows),
            cols: cols.unwrap_or(self.cols),
            time: time.unwrap_or(self.time),
            walls: walls.unwrap_or(self.walls),
            ..self
        }
    }

    pub fn check(&self) -> Result<()> {
        let side = Span(1, limits::MAX_SIDE.into());
        let yes = self.yes.unwrap_or(0).into();
        for (name, span, allowed) in [
            ("rows", self.rows, side),
            ("cols", self.cols, side),
            ("walls", self.walls, Span(0, 100)),
            ("yes", Span(yes, yes), Span(0, 100)),
        ] {
            if !allowed.contains(span.0) || !allowed.contains(span.1) {
                return Err(refused!("{name} is {span}, but must lie within {allowed}"));
            }
        }
        if self.time.0 == 0 {
            return Err(refused!("time is {}, but T must be at least 1", self.time));
        }
        if self.rows.1 * self.cols.1 == 1 {
            return Err(refused!("a 1×1 board has no room for both S and D"));
        }
        Ok(())
    }

    pub fn is_within_limits(&self) -> bool {
        let Self {
            rows, cols, time, ..
        } = Self::CONTEST;
        [(self.rows, rows), (self.cols, cols), (self.time, time)]
            .iter()
            .all(|(span, allowed)| allowed.contains(span.0) && allowed.contains(span.1))
    }

    /// Every board size, row by row.
    pub fn shapes(&self) -> impl Iterator<Item = (u32, u32)> + use<> {
        let cols = self.cols;
        self.rows
            .values()
            .flat_map(move |r| cols.values().map(move |c| (r as u32, c as u32)))
    }

    /// The canonical parameters that key the random stream. Frozen: a new option may add to this
    /// text only when it is set.
    pub(super) fn label(&self) -> String {
        let Self {
            rows,
            cols,
            time,
            walls,
            yes,
            search,
        } = self;
        format!(
            "{rows} {cols} {time} {walls} {} {search}",
            yes.unwrap_or(50)
        )
    }
}
