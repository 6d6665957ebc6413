//! The ranges from which a family draws.

use tempter_maze::{Bounds, MAX_SIDE, Size, Span};
use tempter_plumbing::error::{Error, Result};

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

/// The ranges that a user asks for, in place of a family's own.
#[derive(Clone, Copy, Default)]
pub struct Ranges {
    pub rows: Option<Span>,
    pub cols: Option<Span>,
    pub time: Option<Span>,
    pub walls: Option<Span>,
}

impl Scope {
    /// What every family's defaults start from: the numbers of the 2004 problem.
    pub const BASE: Self = Self {
        rows: Span::new(2, 6),
        cols: Span::new(2, 6),
        time: Span::new(1, 49),
        walls: Span::new(0, 40),
        yes: None,
        search: Span::new(600_000, 1_900_000),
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

    pub fn with(self, ranges: Ranges) -> Self {
        Self {
            rows: ranges.rows.unwrap_or(self.rows),
            cols: ranges.cols.unwrap_or(self.cols),
            time: ranges.time.unwrap_or(self.time),
            walls: ranges.walls.unwrap_or(self.walls),
            ..self
        }
    }

    /// A family's defaults for another edition: what reaches the edge of the base ranges reaches
    /// the edge of the bounds. For the 2004 bounds that changes nothing.
    pub fn fitted_to(self, bounds: &Bounds) -> Self {
        let fit = |own: Span, base: Span, allowed: Span| {
            let stretch = |value| {
                if value == base.high() {
                    allowed.high()
                } else {
                    value
                }
            };
            let high = stretch(own.high());
            Span::new(stretch(own.low()).min(high), high).clamped(allowed)
        };
        Self {
            rows: fit(self.rows, Self::BASE.rows, bounds.rows),
            cols: fit(self.cols, Self::BASE.cols, bounds.cols),
            time: fit(self.time, Self::BASE.time, bounds.time),
            walls: self.walls.clamped(bounds.walls),
            ..self
        }
    }

    pub fn check(&self) -> Result<()> {
        let sides = Span::new(1, MAX_SIDE.into());
        let percentages = Span::new(0, 100);
        let yes = Span::only(self.yes.unwrap_or(0).into());
        for (name, span, allowed) in [
            ("rows", self.rows, sides),
            ("cols", self.cols, sides),
            ("walls", self.walls, percentages),
            ("yes", yes, percentages),
        ] {
            if !allowed.covers(span) {
                return Err(Error::Invalid(format!(
                    "{name} is {span}, but must lie within {allowed}"
                )));
            }
        }
        if self.time.low() == 0 {
            return Err(Error::Invalid(format!(
                "time is {}, but T must be at least 1",
                self.time
            )));
        }
        if self.rows.high() * self.cols.high() == 1 {
            return Err(Error::Invalid(
                "a 1×1 board has no room for both S and D".into(),
            ));
        }
        Ok(())
    }

    /// Every board size, row by row.
    pub fn sizes(&self) -> Vec<Size> {
        self.rows.by(self.cols)
    }

    /// The text that keys the random stream.
    pub(super) fn label(&self) -> String {
        let Self {
            rows,
            cols,
            time,
            walls,
            yes,
            search,
        } = self;
        let yes = yes.unwrap_or(50);
        format!("{rows} {cols} {time} {walls} {yes} {search}")
    }
}
