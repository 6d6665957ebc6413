//! Remembering failures under a key that leaves out something that matters.

use std::hash::Hash;

use rustc_hash::FxHashSet;

use super::narrow::beyond_32_bits;
use super::walk::{Step, losing};
use super::{Fault, Model, Needs, Reply, ShownBy};
use tempter_generators::families;
use tempter_maze::{Case, Cells, DirectionOrder};

pub const ALL: &[Fault] = &[
    Fault {
        name: "memo-on-cell-and-time",
        hint: "It never tries a cell twice at the same second, but the way there matters.",
        shown_by: ShownBy::family(&families::NEEDLE).with("--cases 500"),
        needs: Needs::SIX_CELLS,
        model: Model::Ordered(|case, yes, order| {
            memo(case, yes, order, |step| (step.at, step.left))
        }),
    },
    Fault {
        name: "memo-on-heading",
        hint: "Its memo knows the cell, the second and the last step, but not the rest of the path.",
        shown_by: ShownBy::family(&families::NEEDLE).with("--cases 500"),
        needs: Needs::boards(&[(2, 6), (3, 3), (6, 2)]),
        model: Model::Ordered(|case, yes, order| {
            memo(case, yes, order, |step| (step.at, step.left, step.from))
        }),
    },
    Fault {
        name: "memo-without-position",
        hint: "Its memo knows which cells are used, but not where the dog stands.",
        shown_by: ShownBy::family(&families::NEEDLE).with("--cases 500"),
        needs: Needs::SIX_CELLS,
        model: Model::Ordered(|case, yes, order| memo(case, yes, order, |step| step.free)),
    },
    Fault {
        name: "memo-on-weak-hash",
        hint: "Its memo keeps a sum of the cells used, which different paths share.",
        shown_by: ShownBy::family(&families::NEEDLE).with("--cases 500"),
        needs: Needs::boards(&[(2, 8), (3, 6), (4, 4), (8, 3)]),
        model: Model::Ordered(|case, yes, order| memo(case, yes, order, with_sum_of_cells)),
    },
    Fault {
        name: "memo-on-room-size",
        hint: "Its memo knows how many cells can still be reached, but not which.",
        shown_by: ShownBy::family(&families::NEEDLE).with("--cases 500"),
        needs: Needs::boards(&[(2, 4), (3, 3), (4, 2)]),
        model: Model::Ordered(|case, yes, order| memo(case, yes, order, with_room_size)),
    },
    Fault {
        name: "memo-key-in-32-bits",
        hint: "Its memo keeps the cells used in 32 bits, which loses the last four of 36.",
        shown_by: ShownBy::family(&families::HAMILTONIAN)
            .with("--rows 6 --cols 6 --walls 10..25 --cases 500"),
        needs: Needs::OVER_32_CELLS,
        model: Model::Ordered(memo_key_in_32_bits),
    },
];

fn with_sum_of_cells(step: Step) -> (Cells, u32, u32) {
    (
        step.at,
        step.left,
        step.free.into_iter().map(Cells::number).sum(),
    )
}

fn with_room_size(step: Step) -> (Cells, u32, u32) {
    (step.at, step.left, step.at.flood(step.free).count())
}

fn memo_key_in_32_bits(case: &Case, yes: bool, order: DirectionOrder) -> Reply {
    let lost = beyond_32_bits(&case.maze);
    if lost.is_empty() {
        return Some(yes);
    }
    memo(case, yes, order, |step| (step.at, step.free.without(lost)))
}

/// A state is remembered once the search has backed out of it.
fn memo<K: Hash + Eq>(
    case: &Case,
    yes: bool,
    order: DirectionOrder,
    key: impl Fn(Step) -> K,
) -> Reply {
    let mut failed = FxHashSet::default();
    let mut path = Vec::new();
    losing(case, yes, order, |step| {
        let depth = (case.steps() - step.left) as usize;
        failed.extend(path.drain(depth..));
        if !step.goes_on() {
            return false;
        }
        let key = key(step);
        let has_failed = failed.contains(&key);
        path.push(key);
        has_failed
    })
}
