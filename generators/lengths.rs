//! Cases at the ends of, and in the holes of, the set of lengths that a maze allows.

use super::attempt::{Attempt, Group, answering, single};
use super::{Family, Scope};
use crate::maze::Case;
use crate::solve::{self, frontier};

pub const GAPS: Family = Family::adversarial(
    "gaps",
    "NO with the right parity, between the shortest and the longest path",
    Scope::CONTEST.sides(3, 6).walls(10, 35),
    gaps,
);

pub const DETOUR: Family = Family::adversarial(
    "detour",
    "walls force a way round; T is the shortest path, or two less",
    Scope::CONTEST.sides(3, 6).walls(15, 40),
    detour,
);

pub const NEEDLE: Family = Family::adversarial(
    "needle",
    "YES by just one or two paths among many: any lost branch shows",
    Scope::CONTEST.sides(4, 6).walls(10, 30),
    needle,
);

pub const BIG_TIME: Family = Family::adversarial(
    "big-time",
    "small boards, and a T that would be a YES if it were clamped or lost its high bits",
    Scope::CONTEST.sides(2, 4).walls(0, 25),
    big_time,
);

fn gaps(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?;
    let between = (maze.distance()?..solve::longest(&maze)?).step_by(2);
    let missing = between.filter(|&time| !solve::has_path(&maze, time));
    Some(vec![
        attempt.one_of(maze, missing.map(|time| 1 << time).sum())?,
    ])
}

fn detour(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?;
    let shortest = maze
        .distance()
        .filter(|&steps| steps >= maze.manhattan() + 4)?;
    single(maze, shortest - attempt.lot % 2 * 2)
}

fn needle(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze().filter(|maze| maze.distance().is_some())?;
    let counts = frontier::count_paths(&maze);
    let longer = (maze.distance()? as usize + 4..64).filter(|&time| matches!(counts[time], 1 | 2));
    let case = attempt.one_of(maze, longer.map(|time| 1 << time).sum())?;
    (counts.iter().sum::<u64>() >= u64::from(maze.open_count()) / 2).then(|| vec![case])
}

fn big_time(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze()?;
    let short = answering(true, attempt.plausible(maze)?)?[0].time;
    let time =
        short + [32, 16, 40, 2 * u64::from(attempt.draw.below(24))][attempt.lot as usize % 4];
    (time >= maze.open_count().into()).then(|| vec![Case { maze, time }])
}
