//! The generators: named, seeded families of cases, one file per idea.
//!
//! A released family never changes, and nor do the line-ups below. A family may depend on answers
//! and on the yardsticks' costs, which are fixed by definition, but never on the reference
//! solver's own path or node count.

mod attempt;
mod bent;
mod corridors;
mod draw;
mod edge;
mod exhaustive;
mod leftovers;
mod lengths;
mod long_search;
mod longest;
mod parity;
mod random;
mod request;
mod rooms;
mod scope;
#[cfg(test)]
mod tests;
mod twins;

use attempt::Attempt;
pub use attempt::Group;
pub use draw::{Draw, Key};
pub use exhaustive::exhaustive;
pub use random::RANDOM;
pub use request::{Ledger, Request, stream};
pub use scope::{Scope, Span};

use crate::plumbing::error::{Result, refused};
use crate::plumbing::escape;

/// The built-in plans, as name, revision and text, with the newest revision of each name last.
pub const SUITES: [(&str, u32, &str); 2] = [
    ("standard", 1, include_str!("suites/standard-1.toml")),
    ("hard", 1, include_str!("suites/hard-1.toml")),
];

/// What `gen edge` writes, in order.
pub const EDGE: [&Family; 11] = [
    &edge::SHAPES,
    &edge::ADJACENT,
    &edge::CORNERS,
    &edge::SIDES,
    &edge::WALLED_IN,
    &edge::NO_WALLS,
    &edge::ALL_WALLS,
    &edge::EXTREME_TIME,
    &edge::AROUND_SHORTEST,
    &edge::AROUND_LONGEST,
    &edge::AROUND_CELLS,
];

/// What `gen adversarial` takes turns among.
pub const ADVERSARIAL: [&Family; 29] = [
    &parity::WRONG_PARITY,
    &parity::COLOUR_SHORTAGE,
    &lengths::GAPS,
    &lengths::DETOUR,
    &lengths::NEEDLE,
    &lengths::BIG_TIME,
    &longest::HAMILTONIAN,
    &longest::NEARLY_HAMILTONIAN,
    &longest::NEAR_MISS,
    &longest::FALSE_HOPE,
    &longest::OPEN_BOARD,
    &rooms::SEALED_DOOR,
    &rooms::NECK,
    &corridors::SNAKE,
    &corridors::SPIRAL,
    &bent::CROSS_DOOR,
    &bent::REENTER_START,
    &bent::WRAP_EDGE,
    &bent::WALK_OUTSIDE,
    &leftovers::STALE_FLOOR,
    &leftovers::STALE_DOOR,
    &leftovers::STALE_WALLS,
    &twins::WALL_TWINS,
    &twins::TIME_TWINS,
    &twins::END_TWINS,
    &twins::SHAPE_TWINS,
    &long_search::LONG_YES,
    &long_search::LONG_NO,
    &long_search::EXHAUSTING,
];

/// Every family. One that joins no line-up is added here.
pub fn families() -> impl Iterator<Item = &'static Family> {
    [&RANDOM].into_iter().chain(EDGE).chain(ADVERSARIAL)
}

pub fn family(name: &str) -> Result<&'static Family> {
    families()
        .find(|family| family.name == name)
        .ok_or_else(|| {
            refused!(
                "there is no family `{}`; `tempter gen list` names them all",
                escape::visible(name)
            )
        })
}

/// The `gen` command that a family belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Random,
    /// With this many groups for each board shape.
    Edge {
        variants: u64,
    },
    Adversarial,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Edge { .. } => "edge",
            Self::Adversarial => "adversarial",
        }
    }
}

/// Cases that share an idea.
#[derive(Debug)]
pub struct Family {
    pub name: &'static str,
    pub kind: Kind,
    /// What the cases are, and so what they catch.
    pub about: &'static str,
    /// The ranges used unless others are asked for.
    pub scope: Scope,
    /// Makes a group, or gives up on this draw to be called again.
    make: fn(&mut Attempt) -> Option<Group>,
}

impl Family {
    const fn adversarial(
        name: &'static str,
        about: &'static str,
        scope: Scope,
        make: fn(&mut Attempt) -> Option<Group>,
    ) -> Self {
        Self {
            name,
            kind: Kind::Adversarial,
            about,
            scope,
            make,
        }
    }
}
