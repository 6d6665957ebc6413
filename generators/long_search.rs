//! Cases on which the textbook DFS searches for long, whatever its direction order.

use super::attempt::{Attempt, Group, answering};
use super::{Family, Scope};
use crate::maze::bits::{self, Cells};
use crate::maze::{Case, Maze};
use crate::solve::cost::Yardstick;
use crate::solve::{self, solve};

const LARGE: Scope = Scope::CONTEST.sides(6, 6);

pub const LONG_YES: Family = Family::adversarial(
    "long-yes",
    "a YES and its mirror image; every direction order searches long on one of them",
    LARGE.walls(0, 8),
    long_yes,
);

pub const LONG_NO: Family = Family::adversarial(
    "long-no",
    "a NO that takes a long search, yet is fair to the plain DFS",
    LARGE.walls(3, 11),
    long_no,
);

pub const EXHAUSTING: Family = Family::adversarial(
    "exhausting",
    "a NO on a nearly open board, with no regard for fairness: it needs cuts beyond the textbook's",
    LARGE.walls(3, 6),
    exhausting,
);

/// The start has two exits: a large subtree that fails, and a quick win. The mirror image swaps
/// the two directions, so each order pays for the large subtree exactly once.
fn long_yes(attempt: &mut Attempt) -> Option<Group> {
    let maze = with_dead_end_door(attempt)?;
    let start = attempt
        .draw
        .cell(with_exits(&maze, 2) & !bits::around(maze.door()))?;
    let maze = maze.with_ends(start, maze.door())?;
    let exits = bits::around(start) & maze.open();
    let losing = attempt.draw.cell(exits)?;
    let case = attempt
        .plausible(maze)
        .filter(|case| 2 * case.steps() >= maze.open_count())?;
    let (lost, won) = (
        after_step(&case, losing)?,
        after_step(&case, exits ^ losing)?,
    );
    if solve(&lost) || !solve(&won) {
        return None;
    }
    let (least, most) = (attempt.scope.search.low(), attempt.scope.search.high());
    let quick = attempt
        .cost(Yardstick::Plain, &[won], (most - least) / 6)?
        .worst();
    let slow = attempt
        .cost(Yardstick::Textbook, &[lost], most - 2 * quick)?
        .best();
    if slow < least {
        return None;
    }
    let mirror = match bits::steps(start).map(|step| step & exits != 0) {
        [true, true, ..] => 1,
        [.., true, true] => 2,
        // Up and left, or down and right, are swapped by the main diagonal; the rest by the other.
        [true, _, true, _] | [_, true, _, true] => 4,
        _ => 7,
    };
    let pair = vec![case, case.turned(mirror)];
    attempt.cost(Yardstick::Plain, &pair, most).map(|_| pair)
}

/// What is left of the case once the dog has stepped to `next`.
fn after_step(case: &Case, next: Cells) -> Option<Case> {
    let maze = case
        .maze
        .with_ends(next, case.maze.door())?
        .with_open(case.maze.floor());
    Case::new(maze, case.time - 1)
}

/// The plain DFS walks on through the door and the textbook's does not. With the door in a dead
/// end they cost nearly the same, so the fair budget buys the longest textbook search.
fn with_dead_end_door(attempt: &mut Attempt) -> Option<Maze> {
    let maze = attempt.maze()?;
    let door = attempt
        .draw
        .cell(with_exits(&maze, 1) | with_exits(&maze, 2))?;
    let kept = attempt.draw.cell(bits::around(door) & maze.open())?;
    Some(
        maze.with_ends(maze.start(), door)?
            .with_open(maze.open() & !bits::around(door) | kept),
    )
}

/// The open cells with this many open neighbours.
fn with_exits(maze: &Maze, exits: u32) -> Cells {
    bits::each(maze.open())
        .filter(|&cell| (bits::around(cell) & maze.open()).count_ones() == exits)
        .sum()
}

fn long_no(attempt: &mut Attempt) -> Option<Group> {
    let maze = with_dead_end_door(attempt)?;
    let group = exhausting_on(attempt, maze)?;
    let (least, most) = (attempt.scope.search.low(), attempt.scope.search.high());
    attempt
        .cost(Yardstick::Textbook, &group, most)
        .filter(|cost| cost.best() >= least)?;
    attempt.cost(Yardstick::Plain, &group, most).map(|_| group)
}

fn exhausting(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?;
    // A wall or the door closes fewer cycles on the rim than inside, and leaves a far larger tree.
    let inside = bits::rectangle(maze.rows().saturating_sub(2), maze.cols().saturating_sub(2)) << 9;
    let group =
        ((maze.walls() | maze.door()) & inside == 0).then(|| exhausting_on(attempt, maze))??;
    attempt
        .cost(Yardstick::Textbook, &group, attempt.scope.search.low())
        .is_none()
        .then_some(group)
}

fn exhausting_on(attempt: &mut Attempt, maze: Maze) -> Option<Group> {
    let roomy = solve::usable(&maze).count_ones() + 4 > maze.open_count();
    answering(
        false,
        attempt
            .demanding(maze)
            .filter(|case| roomy && case.steps() + 6 > maze.open_count())?,
    )
}
