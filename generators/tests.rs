//! Each family's cases have the property that it claims, checked by the frontier engine where the
//! family itself used the DFS.

use std::collections::HashSet;

use rayon::prelude::*;

use super::*;
use crate::maze::{Case, Maze, Position, bits};
use crate::solve::cost::Yardstick;
use crate::solve::frontier::{count_paths, lengths, solve};
use crate::solve::relaxed::Bend;
use crate::solve::{Evidence, Reason, evidence};

fn groups(family: &'static Family) -> Vec<Group> {
    let request = Request::new(family, family.scope, Key::new(1)).unwrap();
    let count = request
        .full_set()
        .unwrap_or(if family.name.starts_with("long-") {
            3
        } else {
            60
        });
    (0..count)
        .into_par_iter()
        .map(|index| request.group(index).unwrap())
        .collect()
}

fn longest(maze: &Maze) -> u64 {
    lengths(maze).checked_ilog2().unwrap_or(0).into()
}

fn shortest(maze: &Maze) -> u64 {
    lengths(maze).trailing_zeros().into()
}

fn letters(maze: &Maze) -> String {
    maze.to_string().replace('\n', "")
}

fn differences(a: &Case, b: &Case) -> Vec<(char, char)> {
    letters(&a.maze)
        .chars()
        .zip(letters(&b.maze).chars())
        .filter(|(a, b)| a != b)
        .collect()
}

/// The second case of a pair as a program sees it that looks one row or column too far.
fn overlays(group: &[Case], stale: fn(char) -> char, own_door: char) -> impl Iterator<Item = Case> {
    let (old, new) = (group[0].maze, group[1].maze);
    [(1, 0), (0, 1)]
        .into_iter()
        .filter_map(move |(more_rows, more_cols)| {
            let (rows, cols) = (new.rows() + more_rows, new.cols() + more_cols);
            let mut text = format!("{rows} {cols} {}", group[1].time);
            for at in bits::each(bits::rectangle(rows, cols)).map(Position::of) {
                text += if at.col == 0 { "\n" } else { "" };
                let own = new
                    .get(at)
                    .map(|letter| if letter == 'D' { own_door } else { letter });
                text.push(own.or(old.get(at).map(stale))?);
            }
            crate::maze::Reader::new(text.as_bytes(), "").next()?.ok()
        })
}

fn holds(name: &str, group: &[Case]) -> bool {
    let (case, last) = (&group[0], &group[group.len() - 1]);
    let (maze, time, yes) = (&case.maze, case.time, solve(case));
    let open = u64::from(maze.open_count());
    let searched_no = !yes && !case.is_trivial_no();
    let bent = |bend: Bend| searched_no && bend.allows(case) == Some(true);
    let twins = group.len() == 2 && yes != solve(last);
    let shrinks = group.len() == 2
        && last.maze.board() & !maze.board() == 0
        && last.maze.board() != maze.board();
    let spans = |middle: u64| {
        (middle - 1..=middle + 1).all(|t| t == 0 || group.iter().any(|c| c.time == t))
    };
    let rim = maze.board() & !(bits::rectangle(maze.rows() - 2, maze.cols() - 2) << 9);
    let [up, down, left, right] = bits::steps(maze.board());
    let corners = maze.board() & !(up & down) & !(left & right);
    let full_lines = |m: Maze| {
        m.to_string()
            .lines()
            .filter(|row| !row.contains('X'))
            .count() as u32
    };
    let winds = longest(maze) + 5 >= u64::from(maze.rows() * maze.cols()) / 2 && maze.walls() != 0;
    let textbook = |case: &Case| Yardstick::Textbook.cost(&[*case], u64::MAX).unwrap();
    let fair = || Yardstick::Plain.cost(group, 1_900_000).is_some();
    match name {
        "random" | "shapes" => group.len() == 1,
        "adjacent" => maze.manhattan() == 1 && time == 1 && last.time > 3,
        "corners" => maze.ends() & corners != 0,
        "sides" => maze.ends() & rim != 0,
        "walled-in" => [maze.start(), maze.door()]
            .iter()
            .any(|&end| bits::around(end) & maze.open() == 0),
        "no-walls" => maze.walls() == 0,
        "all-walls" => open == 2,
        "extreme-time" => [1, 35, 36, 49].contains(&time) && case.has_right_parity(),
        "around-shortest" => spans(shortest(maze)),
        "around-longest" => spans(longest(maze)),
        "around-cells" => spans(open),
        "wrong-parity" => !case.has_right_parity() && (29..open).contains(&time),
        "colour-shortage" => {
            matches!(
                evidence(case),
                Evidence::No(Reason::TooFewOfOneColour { .. })
            )
        }
        "gaps" => searched_no && shortest(maze) < time && time < longest(maze),
        "detour" => {
            shortest(maze) >= u64::from(maze.manhattan()) + 4
                && [time, time + 2].contains(&shortest(maze))
        }
        "needle" => (1..=2).contains(&count_paths(maze)[time as usize]) && time > shortest(maze),
        "big-time" => time >= open && case.has_right_parity() && lengths(maze) != 0,
        "hamiltonian" => yes && time == open - 1,
        "nearly-hamiltonian" => time == longest(maze) && (open - 5..open - 1).contains(&time),
        "near-miss" => searched_no && time == longest(maze) + 2,
        "false-hope" => {
            let core = bits::peel(bits::flood(maze.door(), maze.floor()), maze.ends());
            let scarce = |colour: u64| u64::from((core & colour).count_ones()) < time / 2;
            searched_no && !scarce(bits::colour(1)) && !scarce(bits::colour(2))
        }
        "open-board" => maze.walls() == 0 && !case.is_trivial_no(),
        "sealed-door" => searched_no && lengths(maze) == 0,
        "neck" => {
            let reached = |open| bits::flood(maze.start(), open);
            let hides_room = |neck: u64| {
                (reached(maze.open()) & !reached(maze.open() ^ neck) & maze.floor()).count_ones()
                    > 4
            };
            [0, 2].contains(&(time - longest(maze)))
                && (bits::each(maze.open() ^ maze.start()).any(hides_room))
        }
        "snake" => {
            winds
                && [*maze, maze.turned(4)]
                    .iter()
                    .any(|m| 2 * full_lines(*m) >= m.rows())
        }
        "spiral" => winds && (rim & maze.walls()).count_ones() <= 1,
        "cross-door" => bent(Bend::CrossDoor),
        "reenter-start" => bent(Bend::ReenterStart),
        "wrap-edge" => bent(Bend::WrapRows) || bent(Bend::WrapAround),
        "walk-outside" => bent(Bend::WalkOutside),
        "stale-floor" => {
            shrinks
                && !solve(last)
                && overlays(group, |c| if c == '.' { c } else { 'X' }, 'D').any(|c| solve(&c))
        }
        "stale-door" => {
            shrinks
                && !solve(last)
                && overlays(group, |c| if c == 'D' { c } else { 'X' }, 'X').any(|c| solve(&c))
        }
        "stale-walls" => {
            shrinks
                && solve(last)
                && !solve(&last.with_maze(last.maze.with_open(maze.open() & last.maze.open())))
        }
        "wall-twins" => {
            twins
                && time == last.time
                && matches!(differences(case, last)[..], [('X', '.') | ('.', 'X')])
        }
        "time-twins" => twins && *maze == last.maze,
        "end-twins" => {
            twins
                && time == last.time
                && maze.open() == last.maze.open()
                && differences(case, last).len() == 2
        }
        "shape-twins" => twins && time == last.time && letters(maze) == letters(&last.maze),
        "long-yes" => {
            let costs = textbook(case).0.into_iter().zip(textbook(last).0);
            yes && solve(last) && fair() && costs.map(|(a, b)| a.max(b)).min() >= Some(600_000)
        }
        "long-no" => searched_no && fair() && textbook(case).best() >= 600_000,
        "exhausting" => searched_no && Yardstick::Textbook.cost(group, 600_000).is_none(),
        _ => panic!("no property is stated for `{name}`"),
    }
}

#[test]
fn every_family_keeps_its_claim_within_the_limits() {
    for family in families() {
        let groups = groups(family);
        for group in &groups {
            assert!(
                group.iter().all(Case::is_within_limits),
                "{}: {group:?}",
                family.name
            );
            assert!(holds(family.name, group), "{}: {group:?}", family.name);
        }
        let distinct: HashSet<_> = groups.iter().collect();
        assert!(
            3 * distinct.len() > 2 * groups.len(),
            "{} repeats itself",
            family.name
        );
    }
}

#[test]
fn edge_families_cover_every_shape_and_place() {
    let covered = |family, feature: &dyn Fn(&Case) -> u64| {
        let features = groups(family)
            .into_iter()
            .map(|g| (g[0].maze.board(), feature(&g[0])));
        features.collect::<HashSet<_>>()
    };
    assert_eq!(
        covered(&edge::SHAPES, &|case| solve(case).into()).len(),
        25 * 2
    );
    assert_eq!(
        covered(&edge::EXTREME_TIME, &|case| case.time).len(),
        25 * 4
    );
    for end in [Maze::start, Maze::door] {
        let [corners, sides] =
            [&edge::CORNERS, &edge::SIDES].map(|f| covered(f, &|case| end(&case.maze)));
        for (rows, cols) in Scope::CONTEST.shapes() {
            let board = bits::rectangle(rows, cols);
            for (row, col) in [(0, 0), (0, cols - 1), (rows - 1, 0), (rows - 1, cols - 1)] {
                assert!(corners.contains(&(board, bits::cell(row, col))));
                assert!(
                    sides
                        .iter()
                        .any(|&(b, cell)| b == board && bits::row(cell) == row)
                );
                assert!(
                    sides
                        .iter()
                        .any(|&(b, cell)| b == board && bits::col(cell) == col)
                );
            }
        }
    }
}

fn random_cases(scope: Scope) -> Vec<Case> {
    let request = Request::new(&RANDOM, scope, Key::new(2)).unwrap();
    (0..2000)
        .flat_map(|index| request.group(index).unwrap())
        .collect()
}

#[test]
fn random_is_half_yes_and_most_nos_need_a_search() {
    let cases = random_cases(Scope::CONTEST);
    let nos: Vec<_> = cases.iter().filter(|case| !solve(case)).collect();
    assert!((900..1100).contains(&nos.len()), "{}", nos.len());
    assert!(4 * nos.iter().filter(|case| case.is_trivial_no()).count() < nos.len());
    assert_eq!(
        cases
            .iter()
            .map(|case| case.maze.board())
            .collect::<HashSet<_>>()
            .len(),
        25
    );
}

#[test]
fn random_meets_any_request_that_can_be_met() {
    let tight = Scope {
        time: Span::new(21, 21),
        yes: Some(100),
        ..Scope::CONTEST.walls(40, 40)
    };
    assert!(
        random_cases(tight)
            .iter()
            .all(|case| solve(case) && case.maze.walls().count_ones() == 14)
    );
    assert!(
        Request::new(
            &RANDOM,
            Scope {
                time: Span::new(22, 49),
                ..tight
            },
            Key::new(0)
        )
        .is_err()
    );
    let long = Scope {
        time: Span::new(49, 49),
        ..Scope::CONTEST
    };
    assert!(random_cases(long).iter().all(|case| case.time == 49));
}

#[test]
fn exhaustive_gives_each_case_once() {
    let (count, cases) = exhaustive(2, 3, Span::new(1, 4)).unwrap();
    let cases: Vec<_> = cases.collect();
    assert_eq!((count, cases.len()), (6 * 5 * 16 * 4, 1920));
    assert_eq!(cases.iter().collect::<HashSet<_>>().len(), 1920);
}
