//! Checks every engine against a naive twin that works on letters and coordinates.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::cost::Yardstick;
use super::relaxed::Bend;
use super::*;
use crate::maze::shorthand;

const MOVES: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

fn neighbour(maze: &Maze, from: Position, direction: usize) -> Option<Position> {
    let (down, right) = MOVES[direction];
    let to = Position {
        row: from.row.checked_add_signed(down)?,
        col: from.col.checked_add_signed(right)?,
    };
    (maze.get(to)? != 'X').then_some(to)
}

/// Calls `found` with every simple path from the start to the door.
fn enumerate(maze: &Maze, path: &mut Vec<Position>, found: &mut impl FnMut(&[Position])) {
    let here = path[path.len() - 1];
    if maze.get(here) == Some('D') {
        return found(path);
    }
    for next in (0..4).filter_map(|direction| neighbour(maze, here, direction)) {
        if !path.contains(&next) {
            path.push(next);
            enumerate(maze, path, found);
            path.pop();
        }
    }
}

fn assert_legal(case: &Case, path: &[Position]) {
    let maze = &case.maze;
    assert_eq!(path.len() as u64, case.time + 1, "{case:?}");
    assert_eq!(
        (maze.get(path[0]), maze.get(path[path.len() - 1])),
        (Some('S'), Some('D'))
    );
    for (index, pair) in path.windows(2).enumerate() {
        assert!(
            (0..4).any(|direction| neighbour(maze, pair[0], direction) == Some(pair[1])),
            "{case:?}"
        );
        assert!(!path[..=index].contains(&pair[1]), "{case:?}");
    }
}

/// Both engines, every path shown and every reason given, at every T.
fn check_against_enumeration(maze: Maze) {
    let mut counts = [0; 64];
    let mut used = std::collections::HashSet::new();
    enumerate(&maze, &mut vec![Position::of(maze.start())], &mut |path| {
        counts[path.len() - 1] += 1;
        used.extend(path.iter().copied());
    });
    assert_eq!(frontier::count_paths(&maze), counts, "{maze:?}");
    let first = counts
        .iter()
        .position(|&paths| paths > 0)
        .map(|length| length as u32);
    let start = Position::of(maze.start());
    let like_start = used
        .iter()
        .filter(|p| (p.row + p.col + start.row + start.col).is_multiple_of(2))
        .count() as u32;
    for time in 1..=49 {
        let case = Case {
            maze,
            time: time.into(),
        };
        assert_eq!(solve(&case), counts[time as usize] > 0, "{case:?}");
        let reason = match evidence(&case) {
            Evidence::Yes(path) => {
                assert_legal(&case, &path);
                continue;
            }
            Evidence::No(reason) => reason,
        };
        let holds = match reason {
            Reason::DoorCutOff => first.is_none(),
            Reason::TooFar { shortest } => first == Some(shortest) && time < shortest,
            Reason::Parity { shortest } => first == Some(shortest) && time % 2 != shortest % 2,
            Reason::TooFewCells { usable } => usable as usize == used.len() && time >= usable,
            Reason::TooFewOfOneColour { longest } => {
                let scarce =
                    time / 2 + 1 > like_start || time.div_ceil(2) > used.len() as u32 - like_start;
                scarce
                    && counts[longest as usize + 1..]
                        .iter()
                        .all(|&paths| paths == 0)
            }
            Reason::NoPathOfThisLength => true,
        };
        assert!(holds && counts[time as usize] == 0, "{case:?}: {reason}");
    }
}

fn check_engines_agree(maze: Maze) {
    let lengths = frontier::lengths(&maze);
    for time in 1..64 {
        let case = Case { maze, time };
        let path = find_path(&case);
        assert_eq!(path.is_some(), lengths >> time & 1 == 1, "{case:?}");
        assert_eq!(path.is_some(), solve(&case), "{case:?}");
        path.inspect(|path| assert_legal(&case, path));
    }
}

fn every_maze(rows: u32, cols: u32) -> impl ParallelIterator<Item = Maze> {
    (0..1_u64 << (rows * cols))
        .into_par_iter()
        .flat_map_iter(move |packed| {
            let open = (0..rows).fold(0, |open, row| {
                open | (packed >> (row * cols) & ((1 << cols) - 1)) << (8 * row)
            });
            bits::each(open).flat_map(move |start| {
                bits::each(open).filter_map(move |door| Maze::new(rows, cols, open, start, door))
            })
        })
}

fn random_mazes(count: usize, sides: std::ops::RangeInclusive<u32>, least_walls: u32) -> Vec<Maze> {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    let mut below = move |bound: u32| rng.next_u32() % bound;
    let mut maze = || {
        let [rows, cols] = [0; 2].map(|_| sides.start() + below(sides.end() - sides.start() + 1));
        let density = least_walls + below(25);
        let open = (0..64)
            .filter(|_| below(100) >= density)
            .fold(0, |open, bit| open | 1 << bit);
        let [start, door] = [0; 2].map(|_| bits::cell(below(rows), below(cols)));
        Maze::new(rows, cols, open, start, door)
    };
    std::iter::repeat_with(&mut maze)
        .flatten()
        .take(count)
        .collect()
}

#[test]
fn agrees_with_enumeration_on_every_board_up_to_3x4() {
    for (rows, cols) in (1..=4).flat_map(|rows| (1..=4).map(move |cols| (rows, cols))) {
        if rows * cols <= 12 {
            every_maze(rows, cols).for_each(check_against_enumeration);
        }
    }
}

#[test]
fn agrees_with_enumeration_on_random_boards_up_to_6x6() {
    random_mazes(600, 4..=6, 8)
        .into_par_iter()
        .for_each(check_against_enumeration);
}

#[test]
#[ignore = "slow: 3.9 million boards"]
fn engines_agree_on_every_4x4_board() {
    every_maze(4, 4).for_each(check_engines_agree);
}

#[test]
fn engines_agree_on_random_boards_up_to_8x8() {
    let mazes = [random_mazes(3000, 5..=6, 0), random_mazes(200, 7..=8, 0)].concat();
    mazes.into_par_iter().for_each(check_engines_agree);
}

#[test]
fn frontier_reproduces_oeis_a007764() {
    let published = [
        2,
        12,
        184,
        8512,
        1_262_816,
        575_780_564,
        789_360_053_252_u64,
    ];
    for (side, paths) in (2..).zip(published) {
        let maze = Maze::new(side, side, !0, 1, bits::cell(side - 1, side - 1)).unwrap();
        assert_eq!(frontier::count_paths(&maze).iter().sum::<u64>(), paths);
    }
}

#[test]
fn any_positive_time_is_solved() {
    for case in shorthand("1 2 18446744073709551615 SD + 2 2 4294967297 SD/.. + 2 2 65 SD/..") {
        assert!(!solve(&case) && !frontier::solve(&case));
    }
}

/// A yardstick as a contestant would write it.
fn naive_cost(
    yardstick: Yardstick,
    case: &Case,
    order: bits::Order,
    path: &mut Vec<Position>,
    cells: &mut u64,
) -> bool {
    *cells += 1;
    let (here, door) = (path[path.len() - 1], Position::of(case.maze.door()));
    let left = case.steps() + 1 - path.len() as u32;
    let too_far = here.row.abs_diff(door.row) + here.col.abs_diff(door.col) > left;
    if left == 0 || (yardstick != Yardstick::Plain && (here == door || too_far)) {
        return left == 0 && here == door;
    }
    order
        .iter()
        .filter_map(|&direction| neighbour(&case.maze, here, direction.into()))
        .any(|next| {
            !path.contains(&next) && {
                path.push(next);
                let found = naive_cost(yardstick, case, order, path, cells);
                path.pop();
                found
            }
        })
}

#[test]
fn costs_equal_24_separate_runs() {
    for (index, maze) in random_mazes(300, 2..=5, 10).into_iter().enumerate() {
        let case = Case {
            maze,
            time: u64::from(maze.manhattan()) + 2 * (index as u64 % 7),
        };
        for yardstick in [Yardstick::Plain, Yardstick::Textbook] {
            let searches = yardstick == Yardstick::Plain || case.steps() < maze.open_count();
            let expected = bits::ORDERS.map(|order| {
                let mut cells = 0;
                naive_cost(
                    yardstick,
                    &case,
                    order,
                    &mut vec![Position::of(maze.start())],
                    &mut cells,
                );
                if searches { cells } else { 0 }
            });
            let cost = yardstick.cost(&[case], u64::MAX).unwrap();
            assert_eq!(cost.0, expected, "{case:?}");
            assert_eq!(yardstick.cost(&[case], cost.worst()), Some(cost));
            assert!(!searches || yardstick.cost(&[case], cost.worst() - 1).is_none());
        }
    }
}

#[test]
fn plain_cost_matches_independently_measured_figures() {
    let cost = |text| {
        Yardstick::Plain
            .cost(&shorthand(text), u64::MAX)
            .unwrap()
            .worst()
    };
    assert_eq!(
        cost("6 6 35 S...../....../...D../....../....../......"),
        14_051
    );
    assert_eq!(
        cost("6 6 49 SD..../....../....../....../....../......") / 100_000,
        318
    );
}

#[test]
fn each_bent_rule_allows_its_own_shortcut_only() {
    for (bend, text) in [
        (Bend::CrossDoor, "1 3 3 SD."),
        (Bend::ReenterStart, "1 3 3 .SD"),
        (Bend::WrapRows, "2 3 1 XXS/DXX"),
        (Bend::WrapAround, "1 3 1 SXD"),
        (Bend::WalkOutside, "1 3 4 SXD"),
        (Bend::Diagonal, "2 2 1 SX/XD"),
    ] {
        let case = shorthand(text)[0];
        assert_eq!(
            (solve(&case), bend.allows(&case)),
            (false, Some(true)),
            "{bend:?}"
        );
        assert_eq!(
            bend.allows(&shorthand("3 4 2 XXXX/XSXX/XXXD")[0]),
            Some(false),
            "{bend:?}"
        );
    }
}
