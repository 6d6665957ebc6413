//! Searches that are cut short on purpose. Each kind is a family of programs, with a limit as its parameter.
//!
//! A case *reaches* a limit if it makes the program with that limit, and so with any lower one, answer wrongly.
//! A family has a variant for each of the 24 direction orders, from the start and from the door.

mod caught;
mod gauge;
mod reach;
#[cfg(test)]
mod tests;

pub use caught::Caught;
pub use gauge::{Gauge, Precision};
pub use reach::Reach;

use std::time::Duration;

use tempter_maze::solve::cost::ReferenceSolution::{self, Pruned, Textbook};

/// The cells of one attempt of a search that restarts.
const RESTART_CELLS: u64 = 1_000;
/// A number of restarts is caught if it fails nine times in ten.
const RESTART_ODDS: u64 = 10;
/// A beam is measured by running it, and a wider one would take too much memory.
const WIDEST_BEAM: u64 = 100_000;

#[derive(Clone, Copy, PartialEq)]
pub struct Cheat {
    pub name: &'static str,
    /// One sentence for whoever reads an audit.
    pub hint: &'static str,
    /// The search that it cuts short.
    pub search: ReferenceSolution,
    pub trick: Trick,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Trick {
    /// It says NO after so many cells.
    SaysNo(Moves),
    /// It says YES after so many cells.
    SaysYes,
    /// The same from both ends in turn, unless a flood fill finds too few cells of a colour.
    CountsAndSaysYes,
    /// It makes so many short searches from each end, and breaks its ties at random.
    Restarts(Moves),
    /// It keeps so many paths of each length, from each end.
    Beam,
}

/// Which moves a search tries first. Its direction order breaks the ties.
#[derive(Clone, Copy, PartialEq)]
pub enum Moves {
    InOrder,
    FewestExits,
}

pub const GIVES_UP_WITH_NO: Cheat = Cheat {
    name: "gives-up-with-no",
    hint: "After many steps it gives up and says NO, but a YES can take longer to find.",
    search: Textbook,
    trick: Trick::SaysNo(Moves::InOrder),
};

pub const GIVES_UP_WITH_YES: Cheat = Cheat {
    name: "gives-up-with-yes",
    hint: "After many steps it gives up and says YES, but a NO can take longer to prove.",
    search: Textbook,
    trick: Trick::SaysYes,
};

pub const COUNTS: Cheat = Cheat {
    name: "counts-and-gives-up",
    hint: "It counts the cells of each colour, and if there are enough, says YES after many steps.",
    search: Textbook,
    trick: Trick::CountsAndSaysYes,
};

pub const FEWEST_EXITS: Cheat = Cheat {
    name: "fewest-exits-gives-up",
    hint: "It tries the cell with the fewest exits first, and says NO after many steps.",
    search: Textbook,
    trick: Trick::SaysNo(Moves::FewestExits),
};

pub const RESTARTS: Cheat = Cheat {
    name: "restarts",
    hint: "It makes many short searches in a random order, which all miss a rare path.",
    search: Textbook,
    trick: Trick::Restarts(Moves::InOrder),
};

pub const FEWEST_EXITS_RESTARTS: Cheat = Cheat {
    name: "fewest-exits-restarts",
    hint: "It makes many short searches that prefer the fewest exits, which all miss a rare path.",
    search: Textbook,
    trick: Trick::Restarts(Moves::FewestExits),
};

pub const BEAM: Cheat = Cheat {
    name: "narrow-beam",
    hint: "It keeps a sample of the paths of each length, and so drops a rare one.",
    search: Textbook,
    trick: Trick::Beam,
};

pub const FLOOD_FILL_WITH_NO: Cheat = Cheat {
    name: "flood-fill-gives-up-with-no",
    hint: "It prunes by flood fill, and says NO after many steps.",
    search: Pruned,
    ..GIVES_UP_WITH_NO
};

pub const FLOOD_FILL_WITH_YES: Cheat = Cheat {
    name: "flood-fill-gives-up-with-yes",
    hint: "It prunes by flood fill, and says YES after many steps.",
    search: Pruned,
    ..GIVES_UP_WITH_YES
};

pub const FLOOD_FILL_RESTARTS: Cheat = Cheat {
    name: "flood-fill-restarts",
    hint: "It prunes by flood fill, and makes many short searches that prefer the fewest exits.",
    search: Pruned,
    ..FEWEST_EXITS_RESTARTS
};

pub const CHEATS: [Cheat; 10] = [
    GIVES_UP_WITH_NO,
    GIVES_UP_WITH_YES,
    COUNTS,
    FEWEST_EXITS,
    RESTARTS,
    FEWEST_EXITS_RESTARTS,
    BEAM,
    FLOOD_FILL_WITH_NO,
    FLOOD_FILL_WITH_YES,
    FLOOD_FILL_RESTARTS,
];

pub fn named(name: &str) -> Option<Cheat> {
    CHEATS.into_iter().find(|cheat| cheat.name == name)
}

impl Cheat {
    /// To a test of speed, a reference solution is a cheat whose limit is the time limit.
    pub fn timing_out(search: ReferenceSolution, answer: bool) -> Self {
        let cheat = if answer {
            GIVES_UP_WITH_NO
        } else {
            GIVES_UP_WITH_YES
        };
        Self { search, ..cheat }
    }

    /// The right answer to the cases that it gets wrong.
    pub fn fails_on(&self) -> bool {
        !matches!(self.trick, Trick::SaysYes | Trick::CountsAndSaysYes)
    }

    /// What its limit counts.
    pub fn unit(&self) -> &'static str {
        match self.trick {
            Trick::Restarts(_) => "restarts",
            Trick::Beam => "paths",
            _ => "cells",
        }
    }

    /// The largest limit that a program can afford within the time limit.
    pub fn top(&self, time_limit: Duration) -> u64 {
        let affordable = self.search.cells_in(time_limit) / self.cells_per_unit();
        self.member_below(match self.trick {
            Trick::Beam => affordable.min(WIDEST_BEAM),
            _ => affordable,
        })
    }

    /// The members of a family have the limits 1, 2, 4, 10, 20, 40, 100 and so on. This is the largest of
    /// those up to `limit`, or 0 if a program with it would search next to nothing.
    pub fn member_below(&self, limit: u64) -> u64 {
        if limit < self.least_limit() {
            return 0;
        }
        let power = 10_u64.pow(limit.ilog10());
        power << (limit / power).ilog2().min(2)
    }

    pub fn counts_cells(&self) -> bool {
        !matches!(self.trick, Trick::Restarts(_) | Trick::Beam)
    }

    fn tries_both_ends(&self) -> bool {
        matches!(
            self.trick,
            Trick::Restarts(_) | Trick::Beam | Trick::CountsAndSaysYes
        )
    }

    /// No program gives up sooner.
    fn least_limit(&self) -> u64 {
        if self.counts_cells() { 1_000 } else { 10 }
    }

    /// A case whose whole tree is smaller cannot reach this limit.
    pub fn fewest_cells_to_reach(&self, limit: u64) -> u64 {
        match self.trick {
            Trick::Restarts(_) => RESTART_CELLS * limit,
            _ => limit,
        }
    }

    fn cells_per_unit(&self) -> u64 {
        match self.trick {
            Trick::Restarts(_) => RESTART_CELLS,
            // A path is copied and ranked at each of its steps.
            Trick::Beam => 4_000,
            _ => 1,
        }
    }
}
