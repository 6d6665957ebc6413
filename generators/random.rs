//! Random cases whose T is chosen from what the board allows.
//!
//! With T uniform, one case in twenty is a YES and most NOs need no search.

use super::attempt::{Attempt, Group, answering, single, wall_count};
use super::{Family, Kind, Scope};
use crate::maze::Case;
use crate::plumbing::error::{Result, refused};

pub const RANDOM: Family = Family {
    name: "random",
    kind: Kind::Random,
    about: "mixed sizes and walls; half YES, and most NOs need a search",
    scope: Scope::CONTEST,
    make,
};

/// After this many misses, the scope is taken to make such cases rare.
const PATIENCE: u32 = 30;

fn make(attempt: &mut Attempt) -> Option<Group> {
    let wants_yes = attempt.lot % 100 < attempt.scope.yes.unwrap_or(50);
    let wants_search = attempt.lot / 100 < 85;
    match (wants_yes, attempt.failures < PATIENCE) {
        (true, true) => {
            let maze = attempt.maze()?;
            answering(true, attempt.plausible(maze)?)
        }
        (true, false) => built_yes(attempt),
        (false, true) if wants_search => searched_no(attempt),
        (false, _) => {
            let maze = attempt.maze()?;
            answering(
                false,
                Case::new(maze, attempt.draw.within(attempt.scope.time))?,
            )
        }
    }
}

fn built_yes(attempt: &mut Attempt) -> Option<Group> {
    let shape = attempt.shape();
    let walls = attempt.wall_count(shape);
    let times = (1..shape.0 * shape.1 - walls).filter(|&t| attempt.scope.time.contains(t.into()));
    let length = attempt
        .draw
        .cell(times.map(|time| 1 << time).sum())?
        .trailing_zeros();
    single(attempt.maze_round_path(shape, length, walls)?, length)
}

fn searched_no(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?;
    // Every T is a NO behind a sealed door, so those boards would crowd out the rest.
    if maze.distance().is_none() && !attempt.draw.one_in(8) {
        return None;
    }
    let case = if attempt.draw.one_in(3) {
        attempt.plausible(maze)
    } else {
        attempt.demanding(maze)
    };
    answering(false, case?)
}

/// Refuses a share of YES that cannot be met. If none was asked for, settles for what can.
pub fn settle(scope: Scope) -> Result<Scope> {
    let open = |(rows, cols)| rows * cols - wall_count(rows * cols, scope.walls.low());
    let most_open = scope.shapes().map(open).max().unwrap_or(0);
    let no_yes = scope.time.low() >= most_open.into();
    let no_no = scope.rows.high() * scope.cols.high() == 2 && scope.time.high() == 1;
    match scope.yes {
        None if no_yes => Ok(Scope {
            yes: Some(0),
            ..scope
        }),
        None if no_no => Ok(Scope {
            yes: Some(100),
            ..scope
        }),
        Some(1..) if no_yes => Err(refused!(
            "no YES case exists: these boards have at most {most_open} open cells, so no path is \
             longer than {}, but T is at least {}",
            most_open - 1,
            scope.time.low()
        )),
        Some(..100) if no_no => Err(refused!(
            "no NO case exists: on two cells, T = 1 is always YES"
        )),
        _ => Ok(scope),
    }
}
