//! The textbook DFS, with a place for a mistake.

use super::Reply;
use crate::maze::Case;
use crate::maze::bits::{self, Cells, ORDERS, Order};

/// More than any fair case needs. Beyond it a model says that it cannot tell.
const MOST_CELLS: u32 = 2_100_000;

/// The search as it enters a cell.
#[derive(Clone, Copy)]
pub struct Step {
    pub at: Cells,
    /// The cell before, or 0 at the start.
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
    Cut,
    /// The whole search ends with this answer.
    Answer(bool),
}

impl Ruling {
    pub fn cut_if(condition: bool) -> Self {
        if condition { Self::Cut } else { Self::Allow }
    }
}

/// Searches in `order`, asking `rule` about every cell entered.
pub fn textbook(case: &Case, order: Order, rule: impl FnMut(Step) -> Ruling) -> Reply {
    if case.is_trivial_no() {
        return Some(false);
    }
    let mut search = Search {
        door: case.maze.door(),
        order,
        rule,
        entered: 0,
    };
    let start = case.maze.start();
    search
        .enter(start, 0, case.maze.open() ^ start, case.steps())
        .err()
        .unwrap_or(Some(false))
}

/// For a mistake that only loses branches, and so gets every NO right.
pub fn losing(case: &Case, yes: bool, order: Order, mut cuts: impl FnMut(Step) -> bool) -> Reply {
    if yes {
        textbook(case, order, |step| Ruling::cut_if(cuts(step)))
    } else {
        Some(false)
    }
}

/// For a cut that looks at the step alone. Neither the order nor a further, sound cut can change
/// the answer then, so one is added for speed.
pub fn forbidding(case: &Case, yes: bool, is_forbidden: impl Fn(Step) -> bool) -> Reply {
    let door = case.maze.door();
    let is_hopeless = |step: Step| {
        let region = bits::peel(bits::flood(door, step.free), step.at | door);
        step.goes_on() && (region.count_ones() < step.left || bits::around(step.at) & region == 0)
    };
    losing(case, yes, ORDERS[0], |step| {
        is_forbidden(step) || is_hopeless(step)
    })
}

struct Search<R> {
    door: Cells,
    order: Order,
    rule: R,
    entered: u32,
}

impl<R: FnMut(Step) -> Ruling> Search<R> {
    /// `Err` ends the search with its reply.
    fn enter(&mut self, at: Cells, from: Cells, free: Cells, left: u32) -> Result<(), Reply> {
        self.entered += 1;
        let step = Step {
            at,
            from,
            free,
            left,
            is_door: at == self.door,
            is_too_far: bits::manhattan(at, self.door) > left,
        };
        match (self.rule)(step) {
            Ruling::Answer(answer) => Err(Some(answer)),
            Ruling::Allow if step.is_door && left == 0 => Err(Some(true)),
            _ if self.entered > MOST_CELLS => Err(None),
            Ruling::Allow if step.goes_on() => {
                let moves = self
                    .order
                    .map(|direction| bits::steps(at)[usize::from(direction)] & free);
                moves
                    .into_iter()
                    .filter(|&next| next != 0)
                    .try_for_each(|next| self.enter(next, at, free ^ next, left - 1))
            }
            Ruling::Allow | Ruling::Cut => Ok(()),
        }
    }
}

/// For a mistake that allows more than the rules do. Variant 1 still refuses a T that is not under
/// the number of open cells, and both check the parity.
pub fn allowing(case: &Case, yes: bool, variant: usize, allows: impl FnOnce() -> Reply) -> Reply {
    let is_refused =
        !case.has_right_parity() || (variant == 1 && case.steps() >= case.maze.open_count());
    if yes || is_refused {
        Some(yes)
    } else {
        allows()
    }
}
