//! Each family's cases have the property that it claims. That is checked by other code than made
//! them: by the frontier engine where the family used the DFS, and by a fault's model where it bent
//! a rule.

use std::collections::HashSet;

use rayon::prelude::*;

use super::attempt::Group;
use super::*;
use tempter_maze::Direction::{Down, Left, Right, Up};
use tempter_maze::solve::cost::ReferenceSolution;
use tempter_maze::solve::frontier::{count_paths, lengths, solve};
use tempter_maze::solve::{Evidence, Reason, evidence};
use tempter_maze::{
    Bounds, Case, Cells, Direction, IoStyle, Lengths, Maze, Position, Reader, Size, Span, Symmetry,
    Test,
};

fn groups(family: &'static Family) -> Vec<Group> {
    let request = Request::new(family, family.scope, Key::new(1)).unwrap();
    let usual = if family.name.starts_with("long-") {
        3
    } else {
        60
    };
    let count = request.full_set().unwrap_or(usual) as u64;
    (0..count)
        .into_par_iter()
        .map(|index| request.group(index).unwrap())
        .collect()
}

fn longest(maze: &Maze) -> u64 {
    lengths(maze).iter().next_back().unwrap_or(0).into()
}

fn shortest(maze: &Maze) -> u64 {
    lengths(maze).iter().next().unwrap_or(64).into()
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

/// Whether the second case of a pair is a YES to a program that looks one row or column too far.
/// It finds `stale` of the first case's letters there, and `own_door` in place of its own door.
fn is_yes_when_overlaid(group: &[Case], stale: char, own_door: char) -> bool {
    let (old, new) = (group[0].maze, group[1].maze);
    for (rows, cols) in [(new.rows() + 1, new.cols()), (new.rows(), new.cols() + 1)] {
        let mut text = format!("{rows} {cols} {}\n", group[1].time);
        for row in 0..rows {
            for col in 0..cols {
                let at = Position { row, col };
                text.push(match new.get(at) {
                    Some('D') => own_door,
                    Some(letter) => letter,
                    None if old.get(at) == Some(stale) => stale,
                    None => 'X',
                });
            }
            text.push('\n');
        }
        if let Some(Ok(seen)) = Reader::new(text.as_bytes(), "").next()
            && solve(&seen)
        {
            return true;
        }
    }
    false
}

fn is_searched_no(case: &Case) -> bool {
    !solve(case) && !case.is_trivial_no()
}

fn catches(group: &[Case], fault: &str) -> bool {
    let fault = tempter_faults::named(fault).unwrap();
    is_searched_no(&group[0]) && fault.caught_by(&[Test::unnamed(group.into())]).is_some()
}

fn edge_property(name: &str, group: &[Case]) -> bool {
    let case = &group[0];
    let (maze, time) = (&case.maze, case.time);
    let board = maze.board();
    let surrounds = |middle: u64| {
        (middle - 1..=middle + 1)
            .all(|time| time == 0 || group.iter().any(|case| case.time == time))
    };
    match name {
        // The point of this one is the set as a whole, which has a test of its own.
        "shapes" => time <= maze.size().area().into(),
        "adjacent" => maze.manhattan() == 1 && time == 1 && group[2].time > 3,
        "corners" => {
            let corners =
                (board.edge(Up) | board.edge(Down)) & (board.edge(Left) | board.edge(Right));
            maze.ends().meets(corners)
        }
        "sides" => maze.ends().meets(!maze.size().interior()),
        "walled-in" => maze
            .ends()
            .into_iter()
            .any(|end| !end.around().meets(maze.open())),
        "no-walls" => maze.walls().is_empty(),
        "all-walls" => maze.floor().is_empty(),
        "extreme-time" => [1, 35, 36, 49].contains(&time) && case.has_right_parity(),
        "around-shortest" => surrounds(shortest(maze)),
        "around-longest" => surrounds(longest(maze)),
        "around-cells" => surrounds(maze.open_count().into()),
        _ => panic!("no property is stated for `{name}`"),
    }
}

fn single_property(name: &str, case: &Case) -> bool {
    let (maze, time) = (&case.maze, case.time);
    let open = u64::from(maze.open_count());
    let winds =
        || longest(maze) + 5 >= u64::from(maze.size().area()) / 2 && !maze.walls().is_empty();
    match name {
        "wrong-parity" => !case.has_right_parity() && (29..open).contains(&time),
        "colour-shortage" => matches!(
            evidence(case),
            Evidence::No(Reason::TooFewOfOneColour { .. })
        ),
        "gaps" => is_searched_no(case) && shortest(maze) < time && time < longest(maze),
        "detour" => {
            shortest(maze) >= u64::from(maze.manhattan()) + 4
                && [time, time + 2].contains(&shortest(maze))
        }
        "needle" => (1..=2).contains(&count_paths(maze)[time as usize]) && time > shortest(maze),
        "big-time" => time >= open && case.has_right_parity() && lengths(maze) != Lengths::NONE,
        "hamiltonian" => solve(case) && time == open - 1,
        "nearly-hamiltonian" => time == longest(maze) && (open - 5..open - 1).contains(&time),
        "near-miss" => is_searched_no(case) && time == longest(maze) + 2,
        "false-hope" => {
            let core = maze
                .door()
                .flood(maze.floor())
                .without_dead_ends(maze.ends());
            let has_enough = |colour: Cells| u64::from((core & colour).count()) >= time / 2;
            let colour = maze.start().colour();
            is_searched_no(case) && has_enough(colour) && has_enough(!colour)
        }
        "open-board" => maze.walls().is_empty() && !case.is_trivial_no(),
        "sealed-door" => is_searched_no(case) && lengths(maze) == Lengths::NONE,
        "neck" => {
            let reached = |open| maze.start().flood(open) & maze.floor();
            let hides_room = |neck| {
                reached(maze.open())
                    .without(reached(maze.open().without(neck)))
                    .count()
                    > 4
            };
            [0, 2].contains(&(time - longest(maze))) && maze.free().into_iter().any(hides_room)
        }
        "snake" => {
            let is_half_clear_rows = |maze: Maze| {
                let clear = maze
                    .to_string()
                    .lines()
                    .filter(|row| !row.contains('X'))
                    .count();
                2 * clear as u32 >= maze.rows()
            };
            winds()
                && (is_half_clear_rows(*maze)
                    || is_half_clear_rows(maze.turned(Symmetry::TRANSPOSE)))
        }
        "spiral" => winds() && maze.walls().without(maze.size().interior()).count() <= 1,
        "cross-door" => catches(&[*case], "door-crossed"),
        "reenter-start" => catches(&[*case], "start-not-marked"),
        "wrap-edge" => {
            catches(&[*case], "wraps-to-next-row") || catches(&[*case], "wraps-to-far-side")
        }
        "walk-outside" => catches(&[*case], "no-bounds-check"),
        "long-no" => {
            let is_fair = ReferenceSolution::Plain.cost(&[*case], 1_900_000).is_some();
            is_searched_no(case)
                && is_fair
                && textbook_costs(case).iter().all(|&cost| cost >= 600_000)
        }
        "exhausting" => {
            is_searched_no(case)
                && ReferenceSolution::Textbook
                    .cost(&[*case], 600_000)
                    .is_none()
        }
        _ => panic!("no property is stated for `{name}`"),
    }
}

fn textbook_costs(case: &Case) -> [u64; 24] {
    ReferenceSolution::Textbook
        .cost(&[*case], u64::MAX)
        .unwrap()
        .0
}

fn pair_property(name: &str, pair: &[Case]) -> bool {
    let (first, second) = (&pair[0], &pair[1]);
    let are_twins = solve(first) != solve(second);
    let same_time = first.time == second.time;
    let (old, new) = (first.maze.board(), second.maze.board());
    let shrinks = new.without(old).is_empty() && new != old;
    match name {
        "stale-floor" => shrinks && !solve(second) && is_yes_when_overlaid(pair, '.', 'D'),
        "stale-door" => shrinks && !solve(second) && is_yes_when_overlaid(pair, 'D', 'X'),
        "stale-walls" => {
            let seen = second.with_maze(second.maze.with_walls_on(first.maze.walls()));
            shrinks && solve(second) && !solve(&seen)
        }
        "wall-twins" => {
            are_twins
                && same_time
                && matches!(differences(first, second)[..], [('X', '.') | ('.', 'X')])
        }
        "time-twins" => are_twins && first.maze == second.maze,
        "end-twins" => {
            let same_walls = first.maze.open() == second.maze.open();
            are_twins && same_time && same_walls && differences(first, second).len() == 2
        }
        "shape-twins" => are_twins && same_time && letters(&first.maze) == letters(&second.maze),
        "long-yes" => {
            let mut costs = textbook_costs(first)
                .into_iter()
                .zip(textbook_costs(second));
            let is_fair = ReferenceSolution::Plain.cost(pair, 1_900_000).is_some();
            solve(first) && solve(second) && is_fair && costs.all(|(a, b)| a.max(b) >= 600_000)
        }
        _ => panic!("no property is stated for `{name}`"),
    }
}

fn has_property(family: &Family, group: &[Case]) -> bool {
    match (family.kind, group) {
        // Its share of YES has a test of its own.
        (FamilyKind::Random, _) => {
            100 * group[0].maze.walls().count() <= 40 * group[0].maze.size().area() + 50
        }
        (FamilyKind::Edge { .. }, _) => edge_property(family.name, group),
        (FamilyKind::Adversarial, [case]) => single_property(family.name, case),
        (FamilyKind::Adversarial, _) => pair_property(family.name, group),
    }
}

#[test]
fn every_family_keeps_its_claim_within_the_original_bounds() {
    let bounds = Bounds {
        rows: Span::new(2, 6),
        cols: Span::new(2, 6),
        time: Span::new(1, 49),
        walls: Bounds::ANY_WALLS,
        max_cases: 2000,
    };
    for family in families() {
        let groups = groups(family);
        for group in &groups {
            assert!(bounds.allow_each(group), "{}: {group:?}", family.name);
            assert!(has_property(family, group), "{}: {group:?}", family.name);
        }
        let distinct: HashSet<_> = groups.iter().collect();
        assert!(
            3 * distinct.len() > 2 * groups.len(),
            "{} repeats itself",
            family.name
        );
    }
}

/// The cases drawn side by side, ten columns each, in the comment above a family.
fn drawing(sources: &str, family: &Family) -> Group {
    let (before, _) = sources
        .split_once(&format!("name: \"{}\",", family.name))
        .unwrap();
    let (_, block) = before.rsplit_once("/// ```text\n").unwrap();
    let (block, _) = block.split_once("/// ```").unwrap();
    let mut columns: Vec<String> = Vec::new();
    for line in block.lines() {
        for (index, piece) in line.as_bytes()["/// ".len()..].chunks(10).enumerate() {
            columns.resize(columns.len().max(index + 1), String::new());
            columns[index] += &format!("{}\n", String::from_utf8_lossy(piece));
        }
    }

    let mut group = Vec::new();
    for column in columns {
        let (text, answer) = column.trim_end().rsplit_once('\n').unwrap();
        let case = Reader::new(text.as_bytes(), family.name)
            .next()
            .unwrap()
            .unwrap();
        assert_eq!(
            IoStyle::original().word(solve(&case)),
            answer,
            "{}",
            family.name
        );
        group.push(case);
    }
    group
}

#[test]
fn every_familys_drawing_is_true() {
    let mut sources = String::new();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/families")).unwrap() {
        sources += &std::fs::read_to_string(entry.unwrap().path()).unwrap();
    }
    for family in families() {
        assert!(
            has_property(family, &drawing(&sources, family)),
            "{}",
            family.name
        );
    }
}

/// Each board that a family makes, with each value that `feature` takes on it.
fn covered<T: std::hash::Hash + Eq>(
    name: &str,
    feature: impl Fn(&Case) -> T,
) -> HashSet<(Size, T)> {
    let groups = groups(family(name).unwrap());
    groups
        .iter()
        .map(|group| (group[0].maze.size(), feature(&group[0])))
        .collect()
}

#[test]
fn edge_families_cover_every_size_and_place() {
    assert_eq!(covered("shapes", solve).len(), 25 * 2);
    assert_eq!(covered("extreme-time", Case::time).len(), 25 * 4);
    for end in [Maze::start, Maze::door] {
        let corners = covered("corners", |case| end(&case.maze));
        let sides = covered("sides", |case| end(&case.maze));
        for size in Scope::BASE.sizes() {
            let edge = |direction| size.cells().edge(direction);
            for corner in (edge(Up) | edge(Down)) & (edge(Left) | edge(Right)) {
                assert!(corners.contains(&(size, corner)));
            }
            for direction in Direction::ALL {
                assert!(
                    edge(direction)
                        .into_iter()
                        .any(|cell| sides.contains(&(size, cell)))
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
    let cases = random_cases(Scope::BASE);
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
        ..Scope::BASE.walls(40, 40)
    };
    assert!(
        random_cases(tight)
            .iter()
            .all(|case| solve(case) && case.maze.walls().count() == 14)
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
        ..Scope::BASE
    };
    assert!(random_cases(long).iter().all(|case| case.time == 49));
}

#[test]
fn exhaustive_gives_each_case_once() {
    let all = exhaustive(Size::new(2, 3), Span::new(1, 4)).unwrap();
    let count = all.count;
    let cases: Vec<_> = all.cases().collect();
    assert_eq!((count, cases.len()), (6 * 5 * 16 * 4, 1920));
    assert_eq!(cases.iter().collect::<HashSet<_>>().len(), 1920);
}

#[test]
fn families_that_need_a_margin_or_a_room_keep_their_claims_on_8x8() {
    for name in ["walk-outside", "long-yes", "long-no"] {
        let family = family(name).unwrap();
        let request = Request::new(family, family.scope.sides(8, 8), Key::new(1)).unwrap();
        let group = request.group(0).unwrap();
        assert!(group.iter().all(|case| case.maze.size() == Size::new(8, 8)));
        assert!(has_property(family, &group), "{name}");
    }
}

#[test]
fn extreme_time_goes_by_the_bounds() {
    let family = family("extreme-time").unwrap();
    let scope = Scope {
        time: Span::new(2, 99),
        ..family.scope.sides(8, 8)
    };
    let request = Request::new(family, scope, Key::new(1)).unwrap();
    let times = (0..4).map(|index| request.group(index).unwrap()[0].time);
    assert_eq!(times.collect::<Vec<_>>(), [2, 63, 64, 99]);
}
