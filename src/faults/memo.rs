//! Remembering failures under a key that leaves out something that matters.

use rustc_hash::FxHashSet;

use super::walk::{Step, losing};
use super::{Fault, Model, Reply};
use crate::maze::Case;
use crate::maze::bits::{self, Order};

pub const ALL: &[Fault] = &[
    Fault {
        name: "memo-on-cell-and-time",
        hint: "It never tries a cell twice at the same second, but the way there matters.",
        generator: "adversarial --family needle --cases 500",
        model: Model::Ordered(|case, yes, order| {
            memo(case, yes, order, |s| (s.at, s.left.into(), 0))
        }),
    },
    Fault {
        name: "memo-on-heading",
        hint: "Its memo knows the cell, the second and the last step, but not the rest of the path.",
        generator: "adversarial --family needle --cases 500",
        model: Model::Ordered(|case, yes, order| {
            memo(case, yes, order, |s| (s.at, s.left.into(), s.from))
        }),
    },
    Fault {
        name: "memo-without-position",
        hint: "Its memo knows which cells are used, but not where the dog stands.",
        generator: "adversarial --family needle --cases 500",
        model: Model::Ordered(|case, yes, order| memo(case, yes, order, |s| (s.free, 0, 0))),
    },
    Fault {
        name: "memo-on-weak-hash",
        hint: "Its memo keeps a sum of the cells used, which different paths share.",
        generator: "adversarial --family needle --cases 500",
        model: Model::Ordered(|case, yes, order| {
            let sum = |step: Step| {
                bits::each(step.free)
                    .map(|cell| u64::from(cell.trailing_zeros()))
                    .sum()
            };
            memo(case, yes, order, |s| (s.at, s.left.into(), sum(s)))
        }),
    },
    Fault {
        name: "memo-on-room-size",
        hint: "Its memo knows how many cells can still be reached, but not which.",
        generator: "adversarial --family needle --cases 500",
        model: Model::Ordered(|case, yes, order| {
            memo(case, yes, order, |s| {
                (
                    s.at,
                    s.left.into(),
                    bits::flood(s.at, s.free).count_ones().into(),
                )
            })
        }),
    },
    Fault {
        name: "memo-key-in-32-bits",
        hint: "Its memo keeps the cells used in 32 bits, which loses the last four of 36.",
        generator: "adversarial --family hamiltonian --rows 6 --cols 6 --walls 10..25 --cases 500",
        model: Model::Ordered(|case, yes, order| {
            let lost = super::narrow::beyond_32_bits(&case.maze);
            if lost == 0 {
                Some(yes)
            } else {
                memo(case, yes, order, |s| (s.at, s.free & !lost, 0))
            }
        }),
    },
];

/// A state is remembered once the search has backed out of it.
fn memo(case: &Case, yes: bool, order: Order, key: impl Fn(Step) -> (u64, u64, u64)) -> Reply {
    let (mut failed, mut path) = (FxHashSet::default(), Vec::new());
    losing(case, yes, order, |step| {
        failed.extend(path.drain((case.steps() - step.left) as usize..));
        path.extend(step.goes_on().then(|| key(step)));
        step.goes_on() && failed.contains(&key(step))
    })
}
