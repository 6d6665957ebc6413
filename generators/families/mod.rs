//! The families, one file for each idea, and the line-ups that `gen` takes them in.
//!
//! The comment on each family draws one of its groups, with the answers below. `tests.rs` checks
//! the drawing, like the family's own cases, against the property that the family claims.

mod bent;
mod corridors;
mod edge;
mod leftovers;
mod lengths;
mod long_search;
mod longest;
mod parity;
mod random;
mod rooms;
mod twins;

pub use bent::*;
pub use corridors::*;
pub use edge::*;
pub use leftovers::*;
pub use lengths::*;
pub use long_search::*;
pub use longest::*;
pub use parity::*;
pub use random::*;
pub use rooms::*;
pub use twins::*;

use super::Scope;
use super::attempt::{Attempt, Group};
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::escape;

/// Cases that share an idea.
#[derive(Debug)]
pub struct Family {
    pub name: &'static str,
    pub kind: FamilyKind,
    /// What the cases are, and so what they catch.
    pub about: &'static str,
    /// The ranges used unless others are asked for.
    pub scope: Scope,
    /// Makes a group, or gives up on this draw to be called again.
    pub(super) make: fn(&mut Attempt) -> Option<Group>,
}

impl Family {
    /// Whether it goes by the scope's `walls`. Some lay their walls themselves.
    pub fn takes_walls(&self) -> bool {
        !["no-walls", "all-walls", "open-board", "snake", "spiral"].contains(&self.name)
    }

    pub fn takes_search(&self) -> bool {
        self.name.starts_with("long-") || self.name == "exhausting"
    }
}

/// The `gen` command that a family belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FamilyKind {
    Random,
    /// With this many groups for each board size.
    Edge {
        variants: u64,
    },
    Adversarial,
}

impl FamilyKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Edge { .. } => "edge",
            Self::Adversarial => "adversarial",
        }
    }
}

/// What `gen edge` writes, in order.
pub const EDGE: [&Family; 11] = [
    &SHAPES,
    &ADJACENT,
    &CORNERS,
    &SIDES,
    &WALLED_IN,
    &NO_WALLS,
    &ALL_WALLS,
    &EXTREME_TIME,
    &AROUND_SHORTEST,
    &AROUND_LONGEST,
    &AROUND_CELLS,
];

/// What `gen adversarial` takes turns among.
pub const ADVERSARIAL: [&Family; 29] = [
    &WRONG_PARITY,
    &COLOUR_SHORTAGE,
    &GAPS,
    &DETOUR,
    &NEEDLE,
    &BIG_TIME,
    &HAMILTONIAN,
    &NEARLY_HAMILTONIAN,
    &NEAR_MISS,
    &FALSE_HOPE,
    &OPEN_BOARD,
    &SEALED_DOOR,
    &NECK,
    &SNAKE,
    &SPIRAL,
    &CROSS_DOOR,
    &REENTER_START,
    &WRAP_EDGE,
    &WALK_OUTSIDE,
    &STALE_FLOOR,
    &STALE_DOOR,
    &STALE_WALLS,
    &WALL_TWINS,
    &TIME_TWINS,
    &END_TWINS,
    &SHAPE_TWINS,
    &LONG_YES,
    &LONG_NO,
    &EXHAUSTING,
];

pub fn families() -> impl Iterator<Item = &'static Family> {
    [&RANDOM].into_iter().chain(EDGE).chain(ADVERSARIAL)
}

pub fn family(name: &str) -> Result<&'static Family> {
    families()
        .find(|family| family.name == name)
        .ok_or_else(|| {
            let name = escape::visible(name);
            Error::Invalid(format!(
                "there is no family `{name}`; `tempter gen list` names them all"
            ))
        })
}
