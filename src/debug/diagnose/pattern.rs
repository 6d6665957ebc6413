//! Clues from which cases a program gets wrong.

use super::{Clue, ClueKind};
use crate::stress::Run;
use tempter_maze::solve::solve;
use tempter_maze::{Case, Cells, Direction, IoStyle};
use tempter_plumbing::messages::Message;

/// A pattern is reported only if failures at random would show it less often than this.
const CHANCE: f64 = 1e-4;
const MIN_FAILURES: usize = 5;
/// A trait that this share of all cases has tells nothing.
const COMMON: f64 = 0.9;

/// What failures may have in common, by its name in the catalogue of messages, and the test for it.
type Trait = (&'static str, fn(&Case) -> bool);

const TRAITS: &[Trait] = &[
    ("oblong", |case| case.maze.rows() != case.maze.cols()),
    ("tall", |case| case.maze.rows() > case.maze.cols()),
    ("wide", |case| case.maze.rows() < case.maze.cols()),
    ("large", |case| case.maze.rows().max(case.maze.cols()) >= 6),
    ("first-row", |case| needs_edge(case, Direction::Up)),
    ("last-row", |case| needs_edge(case, Direction::Down)),
    ("first-column", |case| needs_edge(case, Direction::Left)),
    ("last-column", |case| needs_edge(case, Direction::Right)),
    ("door-at-edge", |case| {
        case.maze
            .door()
            .meets(edge(case, Direction::Down) | edge(case, Direction::Right))
    }),
    ("every-cell", |case| {
        case.steps() + 1 == case.maze.open_count()
    }),
    ("detour", |case| {
        case.maze
            .distance()
            .is_some_and(|distance| distance < case.steps())
    }),
    ("shortest", |case| {
        case.maze.distance() == Some(case.steps())
    }),
    ("wrong-parity", |case| !case.has_right_parity()),
    ("odd", |case| case.time % 2 == 1),
    ("even", |case| case.time % 2 == 0),
    ("door-first", |case| {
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
        let answers = run.answers();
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
    if wrong.len() < MIN_FAILURES {
        return Vec::new();
    }
    if let Some(clue) = other_question(&replies, &original.test.io) {
        return vec![clue];
    }

    let given = wrong[0].given;
    let is_one_sided = wrong.iter().all(|reply| reply.given == given);
    let io = &original.test.io;
    let summary = if is_one_sided {
        Message::new("clue-one-sided")
            .with("given", io.word(given))
            .with("expected", io.word(!given))
    } else {
        Message::new("clue-some-wrong")
    };
    let summary = summary
        .with("wrong", wrong.len())
        .with("cases", replies.len());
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
        Some((text, share)) if share < COMMON && share.powi(wrong.len() as i32) < CHANCE => {
            vec![Clue::new(
                ClueKind::FailsOnlyWhen,
                summary.and(Message::new("clue-each-has").with("trait", text)),
            )]
        }
        _ if is_one_sided => vec![Clue::new(ClueKind::OneSided, summary)],
        _ => Vec::new(),
    }
}

/// Whether all of its answers are those to some other question.
fn other_question(replies: &[Reply], io: &IoStyle) -> Option<Clue> {
    let always =
        |answer: fn(&Reply) -> bool| replies.iter().all(|reply| reply.given == answer(reply));
    let without_walls =
        |reply: &Reply| solve(&reply.case.with_maze(reply.case.maze.with_open(Cells::ALL)));
    let (kind, message) = if always(|_| false) {
        (
            ClueKind::AlwaysNo,
            Message::new("clue-always").with("answer", io.word(false)),
        )
    } else if always(|_| true) {
        (
            ClueKind::AlwaysYes,
            Message::new("clue-always").with("answer", io.word(true)),
        )
    } else if always(|reply| !reply.expected) {
        (ClueKind::Inverted, Message::new("clue-inverted"))
    } else if always(without_walls) || ignores_walls_but_counts_them(replies) {
        (ClueKind::IgnoresWalls, Message::new("clue-ignores-walls"))
    } else {
        return None;
    };
    Some(Clue::new(kind, message.with("cases", replies.len())))
}

/// A cut on the number of open cells may still see the walls.
fn ignores_walls_but_counts_them(replies: &[Reply]) -> bool {
    replies.iter().all(|Reply { case, given, .. }| {
        let has_room = case.steps() < case.maze.open_count();
        *given == (has_room && solve(&case.with_maze(case.maze.with_open(Cells::ALL))))
    })
}
