//! What it takes for a fault to show: within which bounds, and on which kind of input.

use tempter_generators::{Family, FamilyKind, families};
use tempter_maze::Bounds;

/// It saves searching where there is no hope.
#[derive(Clone, Copy)]
pub struct Needs {
    /// The rows and columns of the smallest boards on which every way of making the fault can go wrong. A
    /// larger board will do too, since walls can cut it down.
    ///
    /// They come from searching, with 25,000 random cases at each size up to 25 cells and the fitted
    /// suite at all sizes. That is no proof, so a fault that the data does catch always applies.
    boards: &'static [(u32, u32)],
    allows: fn(&Bounds) -> bool,
    pub witness: Witness,
}

/// The kind of input on which a fault shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Witness {
    /// A few cases, which a random search finds.
    FewCases,
    /// The same, but the YES has so few paths that the search may need help.
    RarePath,
    /// One long search, which the climb against the cheats finds.
    LongSearch,
    /// Many searches that are long together.
    TiringFile,
    /// As many cases as a file holds.
    LongFile,
}

impl Needs {
    pub const NOTHING: Self = Self::boards(&[(2, 2)]);
    pub const SIX_CELLS: Self = Self::boards(&[(2, 3), (3, 2)]);
    pub const OVER_32_CELLS: Self = Self::boards(&[(5, 7), (6, 6), (7, 5)]);
    pub const TWO_CASES: Self = Self::bounds(|bounds| bounds.max_cases > 1);

    pub const fn boards(boards: &'static [(u32, u32)]) -> Self {
        Self {
            boards,
            allows: |_| true,
            witness: Witness::FewCases,
        }
    }

    pub const fn bounds(allows: fn(&Bounds) -> bool) -> Self {
        Self::NOTHING.and(allows)
    }

    pub const fn and(self, allows: fn(&Bounds) -> bool) -> Self {
        Self { allows, ..self }
    }

    pub const fn in_a(self, witness: Witness) -> Self {
        Self { witness, ..self }
    }

    pub fn are_met_within(&self, bounds: &Bounds) -> bool {
        let largest = bounds.largest();
        let fits = |&(rows, cols): &(u32, u32)| rows <= largest.rows && cols <= largest.cols;
        self.boards.iter().any(fits) && (self.allows)(bounds)
    }
}

/// The family whose cases catch a fault in the original problem.
pub struct ShownBy {
    pub family: &'static Family,
    /// For `tempter gen`, where the family's defaults are not enough.
    options: &'static str,
}

impl ShownBy {
    pub const RANDOM: Self = Self::family(&families::RANDOM).with("--cases 500");

    pub const fn family(family: &'static Family) -> Self {
        Self {
            family,
            options: "",
        }
    }

    pub const fn with(self, options: &'static str) -> Self {
        Self { options, ..self }
    }

    pub fn command(&self) -> String {
        let mut words = vec!["tempter", "gen", self.family.kind.name()];
        if self.family.kind != FamilyKind::Random {
            words.extend(["--family", self.family.name]);
        }
        words.extend(self.options.split_whitespace());
        words.join(" ") + " --seed 1"
    }
}

#[cfg(test)]
mod tests {
    use tempter_maze::Span;

    use super::*;

    #[test]
    fn needs_are_met_by_a_board_that_is_large_enough_both_ways() {
        for (needs, rows, cols, max_cases, are_met) in [
            (Needs::NOTHING, 2, 2, 1, true),
            (Needs::SIX_CELLS, 2, 2, 1, false),
            (Needs::SIX_CELLS, 8, 2, 1, true),
            (Needs::OVER_32_CELLS, 8, 4, 1, false),
            (Needs::OVER_32_CELLS, 5, 8, 1, true),
            (Needs::TWO_CASES, 8, 8, 1, false),
            (Needs::TWO_CASES, 2, 2, 2, true),
        ] {
            let bounds = Bounds {
                rows: Span::new(2, rows),
                cols: Span::new(2, cols),
                time: Span::new(1, 49),
                walls: Bounds::ANY_WALLS,
                max_cases,
            };
            assert_eq!(needs.are_met_within(&bounds), are_met, "{bounds:?}");
        }
    }
}
