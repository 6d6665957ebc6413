//! Checks every engine against a naive twin that works on letters and coordinates.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::cost::ReferenceSolution;
use super::*;
use crate::{Direction, DirectionOrder, ORDERS, Size, shorthand};

fn neighbour(maze: &Maze, from: Position, direction: Direction) -> Option<Position> {
    let (down, right) = match direction {
        Direction::Up => (-1, 0),
        Direction::Down => (1, 0),
        Direction::Left => (0, -1),
        Direction::Right => (0, 1),
    };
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
    for next in Direction::ALL
        .into_iter()
        .filter_map(|direction| neighbour(maze, here, direction))
    {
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
            Direction::ALL
                .into_iter()
                .any(|direction| neighbour(maze, pair[0], direction) == Some(pair[1])),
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
        assert!(holds && counts[time as usize] == 0, "{case:?}: {reason:?}");
    }
}

/// The search has no budget here, so that on no board can it hand over to the engine that it is
/// compared with.
fn check_engines_agree(maze: Maze) {
    let lengths = frontier::lengths(&maze);
    for time in 1..64 {
        let case = Case { maze, time };
        let searched =
            !case.is_trivial_no() && matches!(Search::new(&case, u32::MAX).run(), Ok(true));
        assert_eq!(searched, lengths.contains(time), "{case:?}");
        assert_eq!(searched, solve(&case), "{case:?}");

        let path = find_path(&case);
        assert_eq!(searched, path.is_some(), "{case:?}");
        if let Some(path) = path {
            assert_legal(&case, &path);
        }
    }
}

/// Calls `check` with every maze of this size.
fn for_every_maze(size: Size, check: fn(Maze)) {
    (0..1_u64 << size.area())
        .into_par_iter()
        .for_each(|pattern| {
            let mut open = Cells::NONE;
            for (place, cell) in size.cells().into_iter().enumerate() {
                if pattern & (1 << place) != 0 {
                    open |= cell;
                }
            }
            for start in open {
                for door in open.without(start) {
                    check(Maze::new(size, open, start, door).unwrap());
                }
            }
        });
}

fn random_mazes(count: usize, sides: std::ops::RangeInclusive<u32>, least_walls: u32) -> Vec<Maze> {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    let mut below = move |bound: u32| rng.next_u32() % bound;
    let choices = sides.end() - sides.start() + 1;
    let mut mazes = Vec::new();
    while mazes.len() < count {
        let size = Size::new(
            sides.start() + below(choices),
            sides.start() + below(choices),
        );
        let density = least_walls + below(25);
        let open = Cells::ALL
            .into_iter()
            .filter(|_| below(100) >= density)
            .collect();
        let start = Cells::at(below(size.rows), below(size.cols));
        let door = Cells::at(below(size.rows), below(size.cols));
        mazes.extend(Maze::new(size, open, start, door));
    }
    mazes
}

#[test]
fn agrees_with_enumeration_on_every_board_up_to_3x4() {
    for rows in 1..=4 {
        for cols in 1..=4 {
            if rows * cols <= 12 {
                for_every_maze(Size::new(rows, cols), check_against_enumeration);
            }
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
    for_every_maze(Size::new(4, 4), check_engines_agree);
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
        let board = Cells::rectangle(side, side);
        let maze = Maze::new(Size::new(side, side), board, board.first(), board.last()).unwrap();
        assert_eq!(frontier::count_paths(&maze).iter().sum::<u64>(), paths);
    }
}

#[test]
fn any_positive_time_is_solved() {
    for case in shorthand("1 2 18446744073709551615 SD + 2 2 4294967297 SD/.. + 2 2 65 SD/..") {
        assert!(!solve(&case) && !frontier::solve(&case));
    }
}

/// Whether the open cells that `path` can still reach hold the door, and enough of each colour.
fn naive_flood_fill(maze: &Maze, path: &[Position], left: u32) -> bool {
    let here = path[path.len() - 1];
    let mut reached = vec![here];
    let mut of_colour = [0, 0];
    let mut done = 0;
    while done < reached.len() {
        for direction in Direction::ALL {
            if let Some(next) = neighbour(maze, reached[done], direction)
                && !path.contains(&next)
                && !reached.contains(&next)
            {
                reached.push(next);
                of_colour[((next.row + next.col + here.row + here.col) % 2) as usize] += 1;
            }
        }
        done += 1;
    }
    reached.contains(&Position::of(maze.door()))
        && of_colour[0] >= left / 2
        && of_colour[1] >= left.div_ceil(2)
}

/// A reference solution as a contestant would write it.
fn naive_cost(
    solution: ReferenceSolution,
    case: &Case,
    order: DirectionOrder,
    path: &mut Vec<Position>,
    cells: &mut u64,
) -> bool {
    *cells += 1;
    let (here, door) = (path[path.len() - 1], Position::of(case.maze.door()));
    let left = case.time as i64 + 1 - path.len() as i64;
    let too_far = i64::from(here.row.abs_diff(door.row) + here.col.abs_diff(door.col)) > left;
    let stops = match solution {
        ReferenceSolution::Plain => left == 0,
        ReferenceSolution::NoParity | ReferenceSolution::Textbook => here == door || too_far,
        ReferenceSolution::Pruned => {
            here == door || too_far || !naive_flood_fill(&case.maze, path, left as u32)
        }
        ReferenceSolution::NoDepthStop => here == door,
        ReferenceSolution::SearchesOn => here == door || left == 0,
        ReferenceSolution::Frontier => unreachable!("it is no DFS"),
    };
    if stops {
        return left == 0 && here == door && solution != ReferenceSolution::SearchesOn;
    }
    for direction in order {
        if let Some(next) = neighbour(&case.maze, here, direction)
            && !path.contains(&next)
        {
            path.push(next);
            if naive_cost(solution, case, order, path, cells) {
                return true;
            }
            path.pop();
        }
    }
    false
}

#[test]
fn costs_equal_24_separate_runs() {
    for (index, maze) in random_mazes(300, 2..=5, 10).into_iter().enumerate() {
        let slack = index as u32 % 13;
        let case = Case {
            maze,
            time: (maze.manhattan() + slack).into(),
        };
        let (right_parity, enough_cells) =
            (slack.is_multiple_of(2), case.steps() < maze.open_count());
        for (solution, searches) in [
            (ReferenceSolution::Plain, right_parity),
            (ReferenceSolution::Textbook, right_parity && enough_cells),
            (ReferenceSolution::NoParity, enough_cells),
            (ReferenceSolution::Pruned, right_parity && enough_cells),
            (ReferenceSolution::NoDepthStop, right_parity),
            (ReferenceSolution::SearchesOn, right_parity),
        ] {
            let expected = ORDERS.map(|order| {
                let mut cells = 0;
                naive_cost(
                    solution,
                    &case,
                    order,
                    &mut vec![Position::of(maze.start())],
                    &mut cells,
                );
                if searches { cells } else { 0 }
            });
            let cost = solution.cost(&[case], u64::MAX).unwrap();
            assert_eq!(cost.0, expected, "{case:?}");
            assert_eq!(solution.cost(&[case], cost.worst()), Some(cost));
            assert!(!searches || solution.cost(&[case], cost.worst() - 1).is_none());
        }
    }
}

#[test]
fn a_tree_that_needs_the_table_is_counted_exactly_and_estimated_closely() {
    use ReferenceSolution::*;
    // The door is cut off in the first. In the last, T is short enough for the distance to prune.
    let nos = "5 6 25 S...../....../....../.....X/....XD + 5 6 28 .XS.../....../....../....../.....D + \
               6 6 15 S...../....../....../....../.....X/....XD";
    for case in shorthand(nos) {
        let case = Case::new(case.maze, case.time + u64::from(!case.has_right_parity())).unwrap();
        assert!(!solve(&case), "{case:?}");
        for solution in [Plain, Textbook, Pruned, NoDepthStop] {
            if solution == NoDepthStop && case.maze.open_count() > 30 {
                continue;
            }
            let (mut cells, mut path) = (0, vec![Position::of(case.maze.start())]);
            naive_cost(solution, &case, ORDERS[0], &mut path, &mut cells);
            let (mut tree, dog) = (
                TreeSize::new(solution, case.maze.door()),
                Dog::at_start(&case),
            );
            assert_eq!(1 + tree.count(dog, u64::MAX), cells, "{solution} {case:?}");
            let sample = tree.sample(dog, 2_000, 0);
            assert!(
                !sample.arrives && cells.abs_diff(1 + sample.cells) <= cells / 5,
                "{solution} {case:?}"
            );
        }
    }
}

#[test]
fn plain_cost_matches_independently_measured_figures() {
    let cost = |text| {
        ReferenceSolution::Plain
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
fn a_no_is_counted_once_for_all_of_its_turns() {
    let no = shorthand("4 5 18 S..../...../...../.X.D.")[0];
    let mut nos: Vec<Case> = crate::Symmetry::ALL
        .map(|symmetry| no.turned(symmetry))
        .into();
    nos.extend(shorthand("3 3 8 .S./D../..."));
    assert!(nos.iter().all(|case| !solve(case)));
    let total = ReferenceSolution::Textbook
        .cost(&nos, u64::MAX)
        .unwrap()
        .best();
    assert!(ReferenceSolution::Textbook.always_reaches(&nos, total));
    assert!(!ReferenceSolution::Textbook.always_reaches(&nos, total + 1));
}
