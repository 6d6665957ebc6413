//! Random cases whose T is chosen from what the board allows.
//!
//! With T uniform, one case in twenty is a YES and most NOs need no search.

use super::{Family, FamilyKind};
use crate::Scope;
use crate::attempt::{Attempt, Group, if_answer_is, single};
use tempter_maze::{Case, Lengths};
use tempter_plumbing::error::{Error, Result};

/// ```text
/// 3 4 1
/// ..X.
/// X...
/// SD..
/// YES
/// ```
pub const RANDOM: Family = Family {
    name: "random",
    kind: FamilyKind::Random,
    about: "mixed sizes and walls; half YES, and most NOs need a search",
    scope: Scope::BASE,
    make: random,
};

/// After this many misses, the scope is taken to make such cases rare.
const PATIENCE: u32 = 30;
const PERCENT_OF_NOS_SEARCHED: u32 = 85;

fn random(attempt: &mut Attempt) -> Option<Group> {
    let wants_yes = attempt.roll % 100 < attempt.scope.yes.unwrap_or(50);
    let wants_search = attempt.roll / 100 < PERCENT_OF_NOS_SEARCHED;
    let is_patient = attempt.tries < PATIENCE;
    if wants_yes && is_patient {
        found_yes(attempt)
    } else if wants_yes {
        built_yes(attempt)
    } else if wants_search && is_patient {
        searched_no(attempt)
    } else {
        any_no(attempt)
    }
}

fn found_yes(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?;
    if_answer_is(true, attempt.with_plausible_time(maze)?)
}

fn built_yes(attempt: &mut Attempt) -> Option<Group> {
    let size = attempt.size();
    let walls = attempt.wall_count(size);
    let mut times = Lengths::NONE;
    for time in 1..size.area() - walls {
        if attempt.scope.time.contains(time) {
            times.insert(time);
        }
    }
    let length = attempt.draw.length(times)?;
    single(attempt.maze_round_path(size, length, walls)?, length)
}

fn searched_no(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?;
    // Every T is a NO behind a sealed door, so those boards would crowd out the rest.
    if maze.distance().is_none() && !attempt.draw.one_in(8) {
        return None;
    }
    let case = if attempt.draw.one_in(3) {
        attempt.with_plausible_time(maze)?
    } else {
        attempt.with_long_time(maze)?
    };
    if_answer_is(false, case)
}

fn any_no(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?;
    let time = attempt.draw.within(attempt.scope.time);
    if_answer_is(false, Case::new(maze, time)?)
}

/// Refuses a share of YES that cannot be met. If none was asked for, settles for what can.
pub fn settle_share_of_yes(mut scope: Scope) -> Result<Scope> {
    let mut most_open = 0;
    for size in scope.sizes() {
        most_open = most_open.max(size.area() - size.wall_count(scope.walls.low()));
    }
    if scope.time.low() >= most_open.into() {
        if scope.yes.is_some_and(|percent| percent > 0) {
            return Err(Error::Impossible(format!(
                "no YES case exists: these boards have at most {most_open} open cells, so no path \
                 is longer than {}, but T is at least {}",
                most_open - 1,
                scope.time.low()
            )));
        }
        scope.yes = Some(0);
    } else if scope.rows.high() * scope.cols.high() == 2 && scope.time.high() == 1 {
        if scope.yes.is_some_and(|percent| percent < 100) {
            return Err(Error::Impossible(
                "no NO case exists: on two cells, T = 1 is always YES".into(),
            ));
        }
        scope.yes = Some(100);
    }
    Ok(scope)
}
