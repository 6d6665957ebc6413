//! Splits a region at its cut vertices.
//!
//! A simple path cannot come back through a cut vertex, so it crosses exactly the biconnected
//! blocks that lie between its ends, each once. All other cells are useless, and the colour bound
//! holds block by block, which is tighter than for the region as a whole.
//!
//! Hopcroft and Tarjan's low-link search, linear in the cells. `tests.rs` checks that the cells
//! kept are exactly those on some path.

use super::colours::colour_bound;
use crate::Cells;

/// The blocks between two cells.
#[derive(Default)]
pub struct Chain {
    /// Every cell on some path, except the first. Empty if there is no path.
    pub cells: Cells,
    /// No path is longer.
    pub longest: u32,
}

/// The chain from `from` to `door` through `region`.
pub fn chain(from: Cells, door: Cells, region: Cells) -> Chain {
    let mut walk = Walk {
        door,
        unseen: region.without(from),
        chain: Chain::default(),
    };
    walk.descend(from, Cells::NONE);
    walk.chain
}

struct Walk {
    door: Cells,
    unseen: Cells,
    chain: Chain,
}

/// The part of a subtree that shares a block with the subtree's parent.
struct Block {
    cells: Cells,
    /// The one cell by which the door is reached from here, or none.
    exit: Cells,
}

impl Walk {
    /// Explores below `at`, whose ancestors are `above`.
    fn descend(&mut self, at: Cells, above: Cells) -> Block {
        let mut block = Block {
            cells: at,
            exit: at & self.door,
        };
        loop {
            let child = (at.around() & self.unseen).first();
            if child.is_empty() {
                return block;
            }
            self.unseen = self.unseen.without(child);
            let below = self.descend(child, above | at);
            if below.cells.around().meets(above) {
                block.cells |= below.cells;
                block.exit |= below.exit;
            } else if !below.exit.is_empty() {
                // Nothing below touches an ancestor, so `at` is the only way into that block.
                self.chain.cells |= below.cells;
                self.chain.longest += colour_bound(at, below.exit, below.cells);
                block.exit = at;
            }
        }
    }
}
