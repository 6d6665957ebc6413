//! The commonest mistake: a DFS that never takes a mark back. Which cells it spoils depends on where it marks them.

use super::Reply;
use tempter_maze::{Case, Cells, DirectionOrder, ORDERS};

#[derive(Clone, Copy, PartialEq)]
enum DistanceCut {
    AfterMarking,
    BeforeMarking,
    None,
}

#[derive(Clone, Copy)]
struct Style {
    cut: DistanceCut,
    /// As a search does that marks a cell before it calls itself.
    marks_door: bool,
}

const STYLES: [Style; 5] = [
    Style {
        cut: DistanceCut::AfterMarking,
        marks_door: false,
    },
    Style {
        cut: DistanceCut::BeforeMarking,
        marks_door: false,
    },
    Style {
        cut: DistanceCut::None,
        marks_door: false,
    },
    Style {
        cut: DistanceCut::AfterMarking,
        marks_door: true,
    },
    Style {
        cut: DistanceCut::None,
        marks_door: true,
    },
];

/// Each style in each direction order.
pub const VARIANTS: usize = STYLES.len() * ORDERS.len();

pub fn reply(case: &Case, yes: bool, variant: usize) -> Reply {
    let mut search = Search {
        style: STYLES[variant / ORDERS.len()],
        order: ORDERS[variant % ORDERS.len()],
        door: case.maze.door(),
        unmarked: case.maze.open(),
    };
    Some(yes && search.arrives(case.maze.start(), case.steps()))
}

struct Search {
    style: Style,
    order: DirectionOrder,
    door: Cells,
    unmarked: Cells,
}

impl Search {
    fn arrives(&mut self, at: Cells, left: u32) -> bool {
        let is_door = at == self.door;
        let is_cut = self.style.cut != DistanceCut::None && at.manhattan(self.door) > left;
        let is_marked = if is_door {
            self.style.marks_door
        } else {
            !(is_cut && self.style.cut == DistanceCut::BeforeMarking)
        };
        if is_marked {
            self.unmarked = self.unmarked.without(at);
        }
        if is_door || is_cut || left == 0 {
            return is_door && left == 0;
        }
        self.order.into_iter().any(|direction| {
            let next = at.step(direction) & self.unmarked;
            !next.is_empty() && self.arrives(next, left - 1)
        })
    }
}
