//! NOs that would be YES if one rule were bent.

use super::attempt::{Attempt, Group, answering};
use super::{Family, Scope};
use crate::solve::relaxed::Bend;

const SCOPE: Scope = Scope::CONTEST.walls(10, 40);

pub const CROSS_DOOR: Family = Family::adversarial(
    "cross-door",
    "YES only if one may cross the door",
    SCOPE,
    |attempt| only_if(attempt, Bend::CrossDoor),
);

pub const REENTER_START: Family = Family::adversarial(
    "reenter-start",
    "YES only if one may re-enter the start",
    SCOPE,
    |attempt| only_if(attempt, Bend::ReenterStart),
);

pub const WRAP_EDGE: Family = Family::adversarial(
    "wrap-edge",
    "YES only if one may wrap round an edge, to the next row or to the far side",
    SCOPE,
    |attempt| {
        only_if(
            attempt,
            [Bend::WrapRows, Bend::WrapAround][attempt.index as usize % 2],
        )
    },
);

pub const WALK_OUTSIDE: Family = Family::adversarial(
    "walk-outside",
    "YES only if one may step off the board",
    SCOPE,
    |attempt| only_if(attempt, Bend::WalkOutside),
);

/// T passes the simple checks, so a program that makes them still gets as far as its mistake.
fn only_if(attempt: &mut Attempt, bend: Bend) -> Option<Group> {
    let maze = attempt.maze()?;
    answering(false, attempt.plausible(maze)?).filter(|group| bend.allows(&group[0]) == Some(true))
}
