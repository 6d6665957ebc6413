//! Splits a region at its cut vertices.
//!
//! A simple path cannot come back through a cut vertex, so it crosses exactly the biconnected
//! blocks that lie between its ends, each once. All other cells are useless, and the colour bound
//! holds block by block, which is tighter than for the region as a whole.
//!
//! Hopcroft and Tarjan's low-link search, linear in the cells. `tests.rs` checks that the cells
//! kept are exactly those on some path.

use super::dfs::colour_bound;
use crate::maze::bits::{self, Cells};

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
        unseen: region & !from,
        chain: Chain::default(),
    };
    walk.descend(from, 0);
    walk.chain
}

struct Walk {
    door: Cells,
    unseen: Cells,
    chain: Chain,
}

impl Walk {
    /// Explores below `at`, whose ancestors are `above`. Returns the cells that share a block with
    /// the parent of `at`, and the one among them by which the door is reached, or 0.
    fn descend(&mut self, at: Cells, above: Cells) -> (Cells, Cells) {
        let (mut block, mut exit) = (at, at & self.door);
        while let Some(child) = bits::each(bits::around(at) & self.unseen).next() {
            self.unseen ^= child;
            let (below, below_exit) = self.descend(child, above | at);
            if bits::around(below) & above != 0 {
                block |= below;
                exit |= below_exit;
            } else if below_exit != 0 {
                // Nothing below touches an ancestor, so `at` is the only way into that block.
                self.chain.cells |= below;
                self.chain.longest += colour_bound(at, below_exit, below);
                exit = at;
            }
        }
        (block, exit)
    }
}
