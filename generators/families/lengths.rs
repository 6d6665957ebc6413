//! Cases at the ends of, and in the holes of, the set of lengths that a maze allows.

use super::{Family, FamilyKind};
use crate::Scope;
use crate::attempt::{Attempt, Group, single};
use tempter_maze::solve::frontier::count_paths;
use tempter_maze::solve::{has_path, longest, solve};
use tempter_maze::{Case, Lengths};

/// ```text
/// 3 4 5
/// ...X
/// .X.D
/// .S.X
/// NO
/// ```
pub const GAPS: Family = Family {
    name: "gaps",
    kind: FamilyKind::Adversarial,
    about: "NO with the right parity, between the shortest and the longest path",
    scope: Scope::BASE.sides(3, 6).walls(10, 35),
    make: gaps,
};

/// ```text
/// 4 4 6
/// ....
/// .X.X
/// DX..
/// ..XS
/// NO
/// ```
pub const DETOUR: Family = Family {
    name: "detour",
    kind: FamilyKind::Adversarial,
    about: "walls force a way round; T is the shortest path, or two less",
    scope: Scope::BASE.sides(3, 6).walls(15, 40),
    make: detour,
};

/// ```text
/// 4 4 5
/// .XX.
/// X..X
/// .D..
/// .S..
/// YES
/// ```
pub const NEEDLE: Family = Family {
    name: "needle",
    kind: FamilyKind::Adversarial,
    about: "YES by just one or two paths among many: any lost branch shows",
    scope: Scope::BASE.sides(4, 6).walls(10, 30),
    make: needle,
};

/// ```text
/// 3 4 19
/// .D..
/// ....
/// ..S.
/// NO
/// ```
pub const BIG_TIME: Family = Family {
    name: "big-time",
    kind: FamilyKind::Adversarial,
    about: "small boards, and a T that would be a YES if it were clamped or lost its high bits",
    scope: Scope::BASE.sides(2, 4).walls(0, 25),
    make: big_time,
};

fn gaps(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?;
    let mut missing = Lengths::NONE;
    for time in (maze.distance()?..longest(&maze)?).step_by(2) {
        if !has_path(&maze, time) {
            missing.insert(time);
        }
    }
    Some(vec![attempt.with_one_of(maze, missing)?])
}

fn detour(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?;
    let shortest = maze.distance()?;
    if shortest < maze.manhattan() + 4 {
        return None;
    }
    let time = if attempt.roll.is_multiple_of(2) {
        shortest
    } else {
        shortest - 2
    };
    single(maze, time)
}

fn needle(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?;
    let shortest = maze.distance()?;
    let counts = count_paths(&maze);
    let mut rare = Lengths::NONE;
    for time in shortest + 4..64 {
        if matches!(counts[time as usize], 1 | 2) {
            rare.insert(time);
        }
    }
    let case = attempt.with_one_of(maze, rare)?;
    let paths: u64 = counts.iter().sum();
    if paths < u64::from(maze.open_count()) / 2 {
        return None;
    }
    Some(vec![case])
}

fn big_time(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?;
    let short = attempt.with_plausible_time(maze)?;
    if !solve(&short) {
        return None;
    }
    let any_even = 2 * u64::from(attempt.draw.below(24));
    let time = short.time + [32, 16, 40, any_even][attempt.roll as usize % 4];
    if time < maze.open_count().into() {
        return None;
    }
    Some(vec![Case { maze, time }])
}
