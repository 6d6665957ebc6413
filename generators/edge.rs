//! Boundary cases. Each family goes through every board shape, once for each of its variants.

use super::attempt::{Attempt, Group, single};
use super::{Family, Kind, Scope};
use crate::maze::bits::{self, Cells};
use crate::maze::{Case, Maze};
use crate::solve;

type Make = fn(&mut Attempt) -> Option<Group>;

const fn family(name: &'static str, variants: u64, about: &'static str, make: Make) -> Family {
    Family {
        name,
        kind: Kind::Edge { variants },
        about,
        scope: Scope::CONTEST.walls(0, 35),
        make,
    }
}

pub const SHAPES: Family = family("shapes", 2, "a YES and a NO on every board shape", shapes);
pub const ADJACENT: Family = family("adjacent", 4, "S beside D, in each direction", adjacent);
pub const CORNERS: Family = family("corners", 8, "S or D in each corner", corners);
pub const SIDES: Family = family("sides", 8, "S or D on each side", sides);
pub const WALLED_IN: Family = family("walled-in", 2, "S or D with walls all round", walled_in);
pub const NO_WALLS: Family = family("no-walls", 2, "boards without a wall", no_walls);
pub const ALL_WALLS: Family = family("all-walls", 2, "nothing open but S and D", all_walls);
pub const EXTREME_TIME: Family = family("extreme-time", 4, "T = 1, 35, 36 and 49", extreme_time);
pub const AROUND_SHORTEST: Family = family(
    "around-shortest",
    1,
    "T at, just under and just over the shortest path",
    |attempt| around(attempt, Maze::distance),
);
pub const AROUND_LONGEST: Family = family(
    "around-longest",
    1,
    "T at, just under and just over the longest path",
    |attempt| around(attempt, solve::longest),
);
pub const AROUND_CELLS: Family = family(
    "around-cells",
    1,
    "T at, just under and just over the number of open cells",
    |attempt| around(attempt, |maze| Some(maze.open_count())),
);

/// The board shape and the variant that this group stands for.
fn turn(attempt: &Attempt) -> ((u32, u32), usize) {
    let shapes: Vec<_> = attempt.scope.shapes().collect();
    let index = attempt.index as usize;
    (shapes[index % shapes.len()], index / shapes.len())
}

/// The top, bottom, left and right sides.
fn borders((rows, cols): (u32, u32)) -> [Cells; 4] {
    let (row, column) = (bits::rectangle(1, cols), bits::rectangle(rows, 1));
    [row, row << (8 * (rows - 1)), column, column << (cols - 1)]
}

fn shapes(attempt: &mut Attempt) -> Option<Group> {
    let (shape, variant) = turn(attempt);
    let maze = attempt.maze_of(shape)?;
    let time = 1 + attempt.draw.below(shape.0 * shape.1);
    (solve::has_path(&maze, time) == (variant % 2 == 0)).then(|| single(maze, time))?
}

fn adjacent(attempt: &mut Attempt) -> Option<Group> {
    let (shape, variant) = turn(attempt);
    let start = attempt.draw.cell(bits::rectangle(shape.0, shape.1))?;
    let maze = attempt.maze_with(shape, start, bits::steps(start)[variant % 4])?;
    Some(
        [
            1,
            3,
            3 + 2 * u64::from(attempt.draw.below(shape.0 * shape.1 / 2) + 1),
        ]
        .map(|time| Case { maze, time })
        .into(),
    )
}

fn corners(attempt: &mut Attempt) -> Option<Group> {
    let (shape, variant) = turn(attempt);
    let borders = borders(shape);
    one_end_in(attempt, borders[variant % 2] & borders[2 + variant / 2 % 2])
}

fn sides(attempt: &mut Attempt) -> Option<Group> {
    let (shape, variant) = turn(attempt);
    one_end_in(attempt, borders(shape)[variant % 4])
}

/// Four variants place the start, and the next four the door.
fn one_end_in(attempt: &mut Attempt, place: Cells) -> Option<Group> {
    let (shape, variant) = turn(attempt);
    let (starts, doors) = if variant % 8 < 4 {
        (place, Cells::MAX)
    } else {
        (Cells::MAX, place)
    };
    let maze = attempt.maze_with(shape, starts, doors)?;
    Some(vec![attempt.plausible(maze)?])
}

fn walled_in(attempt: &mut Attempt) -> Option<Group> {
    let (shape, variant) = turn(attempt);
    let maze = attempt.maze_of(shape).filter(|maze| maze.manhattan() > 1)?;
    let prisoner = if variant % 2 == 0 {
        maze.start()
    } else {
        maze.door()
    };
    let maze = maze.with_open(maze.open() & !bits::around(prisoner));
    attempt
        .plausible(maze)
        .map(|case| vec![case])
        .or_else(|| single(maze, maze.manhattan()))
}

fn no_walls(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze_of(turn(attempt).0)?.with_open(Cells::MAX);
    Some(vec![attempt.plausible(maze)?])
}

fn all_walls(attempt: &mut Attempt) -> Option<Group> {
    let (shape, variant) = turn(attempt);
    let maze = attempt.maze_of(shape)?.with_open(0);
    ((maze.manhattan() == 1) == (variant % 2 == 0)).then(|| single(maze, maze.manhattan()))?
}

fn extreme_time(attempt: &mut Attempt) -> Option<Group> {
    let (shape, variant) = turn(attempt);
    let mut maze = attempt.maze_of(shape)?;
    let time = [1, 35, 36, 49][variant % 4];
    if time + 1 == shape.0 * shape.1 {
        // The only YES that this T has.
        maze = maze.with_open(Cells::MAX);
    }
    (maze.manhattan() % 2 == time % 2).then(|| single(maze, time))?
}

/// Two either way, because one either way is settled by parity alone.
fn around(attempt: &mut Attempt, measure: fn(&Maze) -> Option<u32>) -> Option<Group> {
    let maze = attempt.maze_of(turn(attempt).0)?;
    let middle = u64::from(measure(&maze)?);
    Some(
        (middle.saturating_sub(2)..=middle + 2)
            .filter_map(|time| Case::new(maze, time))
            .collect(),
    )
}
