//! Clues from which cases a program gets wrong.

use super::printing::Printed;
use super::{Clue, ClueKind};
use crate::maze::{Case, Cells, Direction};
use crate::plumbing::wording::{count, number};
use crate::solve::solve;
use crate::stress::Run;

/// A pattern is reported only if failures at random would show it less often than this.
const CHANCE: f64 = 1e-4;

/// What failures may have in common, as it follows "Each has", and the test for it.
type Trait = (&'static str, fn(&Case) -> bool);

const TRAITS: &[Trait] = &[
    ("N ≠ M", |case| case.maze.rows() != case.maze.cols()),
    ("more rows than columns", |case| {
        case.maze.rows() > case.maze.cols()
    }),
    ("more columns than rows", |case| {
        case.maze.rows() < case.maze.cols()
    }),
    ("a side of 6 or more", |case| {
        case.maze.rows().max(case.maze.cols()) >= 6
    }),
    ("no way to the door that keeps off the first row", |case| {
        needs_edge(case, Direction::Up)
    }),
    ("no way to the door that keeps off the last row", |case| {
        needs_edge(case, Direction::Down)
    }),
    (
        "no way to the door that keeps off the first column",
        |case| needs_edge(case, Direction::Left),
    ),
    (
        "no way to the door that keeps off the last column",
        |case| needs_edge(case, Direction::Right),
    ),
    ("the door on the last row or in the last column", |case| {
        case.maze
            .door()
            .meets(edge(case, Direction::Down) | edge(case, Direction::Right))
    }),
    ("a T that uses every open cell", |case| {
        case.steps() + 1 == case.maze.open_count()
    }),
    ("a T longer than the shortest path", |case| {
        case.maze
            .distance()
            .is_some_and(|distance| distance < case.steps())
    }),
    ("a T equal to the shortest path", |case| {
        case.maze.distance() == Some(case.steps())
    }),
    ("a T of the wrong parity", |case| !case.has_right_parity()),
    ("an odd T", |case| case.time % 2 == 1),
    ("an even T", |case| case.time % 2 == 0),
    ("the door above or to the left of the start", |case| {
        case.maze.door().row() < case.maze.start().row()
            || case.maze.door().col() < case.maze.start().col()
    }),
];

fn edge(case: &Case, side: Direction) -> Cells {
    case.maze.board().edge(side)
}

/// Whether no path of T steps avoids that edge.
fn needs_edge(case: &Case, side: Direction) -> bool {
    let edge = edge(case, side);
    case.maze.ends().meets(edge) || !solve(&case.with_maze(case.maze.with_walls_on(edge)))
}

struct Reply {
    case: Case,
    expected: bool,
    given: bool,
}

pub fn clues(probed: &[Run], original: &Run) -> Vec<Clue> {
    let mut replies = Vec::new();
    for run in probed.iter().chain([original]) {
        let answers = Printed::by(run).answers;
        if answers.len() == run.test.cases.len() {
            replies.extend(
                run.test
                    .answered()
                    .zip(answers)
                    .map(|((&case, expected), given)| Reply {
                        case,
                        expected,
                        given,
                    }),
            );
        }
    }
    let wrong: Vec<&Reply> = replies
        .iter()
        .filter(|reply| reply.given != reply.expected)
        .collect();
    if wrong.len() < 5 {
        return Vec::new();
    }
    if let Some(clue) = other_question(&replies) {
        return vec![clue];
    }

    let given = wrong[0].given;
    let is_one_sided = wrong.iter().all(|reply| reply.given == given);
    let mut summary = format!(
        "It gets {} of {} wrong",
        number(wrong.len()),
        count(replies.len(), "case")
    );
    if is_one_sided {
        summary += &format!(
            ", always with {} for {}",
            original.test.io.word(given),
            original.test.io.word(!given)
        );
    }
    // A trait counts only against the cases that could have failed in the same way.
    let comparable: Vec<&Reply> = replies
        .iter()
        .filter(|reply| !is_one_sided || reply.expected != given)
        .collect();
    let share = |has: fn(&Case) -> bool| {
        comparable.iter().filter(|reply| has(&reply.case)).count() as f64 / comparable.len() as f64
    };
    let shared = TRAITS
        .iter()
        .filter(|(_, has)| wrong.iter().all(|reply| has(&reply.case)));
    let rarest = shared
        .map(|&(text, has)| (text, share(has)))
        .min_by(|a, b| a.1.total_cmp(&b.1));
    match rarest {
        Some((text, share)) if share < 0.9 && share.powi(wrong.len() as i32) < CHANCE => {
            vec![Clue::new(
                ClueKind::FailsOnlyWhen,
                format!("{summary}. Each of those has {text}."),
            )]
        }
        _ if is_one_sided => {
            let meaning = if given {
                "it accepts paths that the rules forbid"
            } else {
                "it misses paths that exist"
            };
            vec![Clue::new(
                ClueKind::OneSided,
                format!("{summary}: {meaning}."),
            )]
        }
        _ => Vec::new(),
    }
}

/// Whether all of its answers are those to some other question.
fn other_question(replies: &[Reply]) -> Option<Clue> {
    let all = count(replies.len(), "case");
    let always =
        |answer: fn(&Reply) -> bool| replies.iter().all(|reply| reply.given == answer(reply));
    let without_walls =
        |reply: &Reply| solve(&reply.case.with_maze(reply.case.maze.with_open(Cells::ALL)));
    if always(|_| false) {
        Some(Clue::new(
            ClueKind::AlwaysNo,
            format!("It says NO to all of {all}, whatever the maze."),
        ))
    } else if always(|_| true) {
        Some(Clue::new(
            ClueKind::AlwaysYes,
            format!("It says YES to all of {all}, whatever the maze."),
        ))
    } else if always(|reply| !reply.expected) {
        Some(Clue::new(
            ClueKind::Inverted,
            format!("It says the opposite of the answer to all of {all}."),
        ))
    } else if always(without_walls) || ignores_walls_but_counts_them(replies) {
        Some(Clue::new(
            ClueKind::IgnoresWalls,
            format!("It answers all of {all} as if the dog could walk through walls."),
        ))
    } else {
        None
    }
}

/// A cut on the number of open cells may still see the walls.
fn ignores_walls_but_counts_them(replies: &[Reply]) -> bool {
    replies.iter().all(|Reply { case, given, .. }| {
        let has_room = case.steps() < case.maze.open_count();
        *given == (has_room && solve(&case.with_maze(case.maze.with_open(Cells::ALL))))
    })
}
