//! The problem as it would be if one rule were bent, for generators that aim at those mistakes
//! and for the models that make them.

use crate::maze::bits::{self, Cells};
use crate::maze::{Case, Maze};

/// Part of the definition of the families that use this search: changing it changes their bytes.
const NODE_LIMIT: u32 = 20_000;

/// A way to bend the rules.
#[derive(Clone, Copy, Debug)]
pub enum Bend {
    /// The door is floor until second T, and can be crossed any number of times.
    CrossDoor,
    /// The start can be entered once more.
    ReenterStart,
    /// The end of a row is beside the beginning of the next, as in a flat array.
    WrapRows,
    /// Opposite edges of the board are beside each other.
    WrapAround,
    /// The board has a floor all round it.
    WalkOutside,
    /// Steps may be diagonal.
    Diagonal,
}

impl Bend {
    /// Whether there is a path under the bent rules; `None` if a bounded search cannot tell.
    pub fn allows(self, case: &Case) -> Option<bool> {
        let maze = match self {
            Self::WalkOutside => framed(&case.maze)?,
            _ => case.maze,
        };
        let mut free = maze.open();
        if !matches!(self, Self::ReenterStart) {
            free ^= maze.start();
        }
        Walk {
            bend: self,
            maze,
            nodes: 0,
        }
        .visit(maze.start(), free, case.steps())
    }

    fn neighbours(self, maze: &Maze, set: Cells) -> Cells {
        let (height, width) = (maze.rows() - 1, maze.cols() - 1);
        let (top, first) = (
            bits::rectangle(1, maze.cols()),
            bits::rectangle(maze.rows(), 1),
        );
        let across = |set: Cells| (set & first) << width | (set >> width) & first;
        let extra = match self {
            Self::WrapRows => across(set & first) >> 8 | across(set & first << width) << 8,
            Self::WrapAround => {
                across(set) | (set & top) << (8 * height) | (set >> (8 * height)) & top
            }
            Self::Diagonal => {
                let [_, _, left, right] = bits::steps(set << 8 | set >> 8);
                left | right
            }
            Self::CrossDoor | Self::ReenterStart | Self::WalkOutside => 0,
        };
        bits::around(set) | extra
    }
}

fn framed(maze: &Maze) -> Option<Maze> {
    let (rows, cols) = (maze.rows() + 2, maze.cols() + 2);
    if rows.max(cols) > crate::maze::limits::MAX_SIDE {
        return None;
    }
    Maze::new(
        rows,
        cols,
        !(maze.walls() << 9),
        maze.start() << 9,
        maze.door() << 9,
    )
}

struct Walk {
    bend: Bend,
    maze: Maze,
    nodes: u32,
}

impl Walk {
    fn visit(&mut self, at: Cells, free: Cells, left: u32) -> Option<bool> {
        let door = self.maze.door();
        let crosses = matches!(self.bend, Bend::CrossDoor);
        if left == 0 || (at == door && !crosses) {
            return Some(left == 0 && at == door);
        }
        self.nodes += 1;
        if self.nodes > NODE_LIMIT {
            return None;
        }
        let mut near = door;
        for _ in 1..left {
            let grown = near | self.bend.neighbours(&self.maze, near) & free;
            if std::mem::replace(&mut near, grown) == grown {
                break;
            }
        }
        // The door can be entered again at most once from each of its four sides.
        let spare = if crosses { 4 } else { 0 };
        if near.count_ones() + spare < left {
            return Some(false);
        }
        for next in bits::each(self.bend.neighbours(&self.maze, at) & near) {
            if self.visit(next, near & !next | door, left - 1)? {
                return Some(true);
            }
        }
        Some(false)
    }
}
