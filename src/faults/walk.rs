//! The textbook DFS, with a place for a mistake.

use std::ops::ControlFlow;

use super::Reply;
use tempter_maze::{Case, Cells, DirectionOrder, ORDERS};

/// More than any fair case needs. Beyond it a model says that it cannot tell.
const MAX_CELLS: u32 = 2_100_000;

/// The search as it enters a cell.
#[derive(Clone, Copy)]
pub struct Step {
    pub at: Cells,
    /// The cell before, or none at the start.
    pub from: Cells,
    /// The open cells that are not on the path, which now includes `at`.
    pub free: Cells,
    pub left: u32,
    pub is_door: bool,
    /// Whether the Manhattan distance rules this cell out.
    pub is_too_far: bool,
}

impl Step {
    /// Whether the textbook DFS would search on from here.
    pub fn goes_on(&self) -> bool {
        !self.is_door && !self.is_too_far
    }
}

/// What the mistake makes of a step.
pub enum Ruling {
    Allow,
    Prune,
    /// The whole search ends with this answer.
    Answer(bool),
}

/// Searches in `order`, asking `rule` about every cell entered.
pub fn textbook(case: &Case, order: DirectionOrder, rule: impl FnMut(Step) -> Ruling) -> Reply {
    if case.is_trivial_no() {
        return Some(false);
    }
    let maze = &case.maze;
    let mut search = Walker {
        door: maze.door(),
        order,
        rule,
        entered: 0,
    };
    match search.enter(maze.start(), Cells::NONE, maze.free(), case.steps()) {
        ControlFlow::Break(reply) => reply,
        ControlFlow::Continue(()) => Some(false),
    }
}

/// For a mistake that only loses branches, and so gets every NO right.
pub fn losing(
    case: &Case,
    yes: bool,
    order: DirectionOrder,
    mut prunes: impl FnMut(Step) -> bool,
) -> Reply {
    if !yes {
        return Some(false);
    }
    textbook(case, order, |step| {
        if prunes(step) {
            Ruling::Prune
        } else {
            Ruling::Allow
        }
    })
}

/// For pruning that looks at the step alone. Neither the order nor a further, sound pruning can change
/// the answer then, so one is added for speed.
pub fn forbidding(case: &Case, yes: bool, is_forbidden: impl Fn(Step) -> bool) -> Reply {
    let door = case.maze.door();
    let is_hopeless = |step: Step| {
        let region = door.flood(step.free).without_dead_ends(step.at | door);
        step.goes_on() && (region.count() < step.left || !step.at.around().meets(region))
    };
    losing(case, yes, ORDERS[0], |step| {
        is_forbidden(step) || is_hopeless(step)
    })
}

struct Walker<R> {
    door: Cells,
    order: DirectionOrder,
    rule: R,
    entered: u32,
}

impl<R: FnMut(Step) -> Ruling> Walker<R> {
    /// Breaks with the reply once the search is over.
    fn enter(&mut self, at: Cells, from: Cells, free: Cells, left: u32) -> ControlFlow<Reply> {
        self.entered += 1;
        let step = Step {
            at,
            from,
            free,
            left,
            is_door: at == self.door,
            is_too_far: at.manhattan(self.door) > left,
        };
        let is_allowed = match (self.rule)(step) {
            Ruling::Answer(answer) => return ControlFlow::Break(Some(answer)),
            Ruling::Allow => true,
            Ruling::Prune => false,
        };
        if is_allowed && step.is_door && left == 0 {
            return ControlFlow::Break(Some(true));
        }
        if self.entered > MAX_CELLS {
            return ControlFlow::Break(None);
        }
        if is_allowed && step.goes_on() {
            for direction in self.order {
                let next = at.step(direction) & free;
                if !next.is_empty() {
                    self.enter(next, at, free.without(next), left - 1)?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}
