//! The programs against which data is measured, each defined by the cells that it enters.
//!
//! All but the frontier DP are a DFS from the start that marks its path. They differ in when they search
//! at all, from which cells they search on, and whether a success ends the search.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::tree_size::{Dog, ENDLESS};
use crate::{Case, Cells};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ReferenceSolution {
    /// The textbook's pruning without parity.
    NoParity,
    /// Prunes by parity only, and walks on through an early door.
    Plain,
    /// Prunes by parity, Manhattan distance, an early door and the number of open cells.
    Textbook,
    /// The textbook's pruning, and at each cell a flood fill through the open cells that are not on the
    /// path. That has to reach the door, and enough cells of each colour for the steps that are left.
    Pruned,
    /// The plug DP. It enters each open cell once for each state of its frontier, whatever T is.
    Frontier,
    /// Prunes by parity and an early door, and goes on past second T.
    #[serde(skip)]
    NoDepthStop,
    /// Prunes by parity and an early door, and goes on after a success.
    #[serde(skip)]
    SearchesOn,
}

impl ReferenceSolution {
    /// Those that a subtask can be meant for, the weakest first.
    pub const LADDER: [Self; 5] = [
        Self::NoParity,
        Self::Plain,
        Self::Textbook,
        Self::Pruned,
        Self::Frontier,
    ];
    /// Right programs with parity pruning, as people write them in a hurry.
    pub const CARELESS: [Self; 2] = [Self::NoDepthStop, Self::SearchesOn];

    pub fn name(self) -> &'static str {
        match self {
            Self::NoParity => "no-parity",
            Self::Plain => "plain",
            Self::Textbook => "textbook",
            Self::Pruned => "pruned",
            Self::Frontier => "frontier",
            Self::NoDepthStop => "no-depth-stop",
            Self::SearchesOn => "searches-on",
        }
    }

    /// Whether the program gets as far as searching.
    pub fn searches(self, case: &Case) -> bool {
        let enough_cells = case.steps() < case.maze.open_count();
        match self {
            Self::Plain | Self::NoDepthStop | Self::SearchesOn => case.has_right_parity(),
            Self::Textbook | Self::Pruned => case.has_right_parity() && enough_cells,
            Self::NoParity => enough_cells,
            Self::Frontier => true,
        }
    }

    /// For each number of steps left, the cells from which it searches on, flood fill aside.
    pub(super) fn onward(self, door: Cells) -> [Cells; ENDLESS as usize + 1] {
        let mut onward = [Cells::NONE; _];
        let mut within = door;
        for cells in &mut onward[1..] {
            within |= within.around();
            *cells = match self {
                Self::Plain | Self::Frontier => Cells::ALL,
                Self::NoDepthStop | Self::SearchesOn => !door,
                Self::NoParity | Self::Textbook | Self::Pruned => within.without(door),
            };
        }
        onward
    }
}

/// The pruning that [`ReferenceSolution::Pruned`] adds.
#[inline]
pub fn has_room(Dog { at, free, left }: Dog, door: Cells) -> bool {
    let reached = at.flood(free).without(at);
    let same = (reached & at.colour()).count();
    let other = reached.count() - same;
    reached.meets(door) && same >= left / 2 && other >= left.div_ceil(2)
}

impl fmt::Display for ReferenceSolution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
