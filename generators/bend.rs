//! The problem as it would be if one rule were bent, for the families that aim at those mistakes.

use tempter_maze::Direction::{Down, Left, Right, Up};
use tempter_maze::{Case, Cells, Maze};

const NODE_LIMIT: u32 = 20_000;

/// A way to bend the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bend {
    /// The door is floor until second T, and can be crossed any number of times.
    CrossDoor,
    /// The start can be entered once more.
    ReenterStart,
    /// The end of a row is beside the beginning of the next, as in a flat array.
    WrapRows,
    /// Opposite edges of the board are beside each other.
    WrapAround,
}

impl Bend {
    /// Whether a bounded search finds a path under the bent rules.
    pub fn finds_path(self, case: &Case) -> bool {
        let maze = case.maze;
        let free = if self == Self::ReenterStart {
            maze.open()
        } else {
            maze.free()
        };
        let mut walk = Walk {
            bend: self,
            maze,
            nodes: 0,
        };
        walk.visit(maze.start(), free, case.steps()) == Some(true)
    }

    fn neighbours(self, maze: &Maze, set: Cells) -> Cells {
        let board = maze.board();
        let (width, height) = (maze.cols() - 1, 8 * (maze.rows() - 1));
        let on_edge = |direction| (set & board.edge(direction)).bits();
        let left_to_right = Cells::from_bits(on_edge(Left) << width);
        let right_to_left = Cells::from_bits(on_edge(Right) >> width);
        let wrapped = match self {
            Self::WrapRows => left_to_right.step(Up) | right_to_left.step(Down),
            Self::WrapAround => {
                let top_to_bottom = Cells::from_bits(on_edge(Up) << height);
                let bottom_to_top = Cells::from_bits(on_edge(Down) >> height);
                left_to_right | right_to_left | top_to_bottom | bottom_to_top
            }
            Self::CrossDoor | Self::ReenterStart => Cells::NONE,
        };
        set.around() | wrapped
    }
}

struct Walk {
    bend: Bend,
    maze: Maze,
    nodes: u32,
}

impl Walk {
    /// `None` once the limit is passed.
    fn visit(&mut self, at: Cells, free: Cells, left: u32) -> Option<bool> {
        let door = self.maze.door();
        let may_cross = self.bend == Bend::CrossDoor;
        if left == 0 || (at == door && !may_cross) {
            return Some(left == 0 && at == door);
        }
        self.nodes += 1;
        if self.nodes > NODE_LIMIT {
            return None;
        }

        let mut near = door;
        for _ in 1..left {
            let grown = near | (self.bend.neighbours(&self.maze, near) & free);
            if grown == near {
                break;
            }
            near = grown;
        }
        // The door can be entered again at most once from each of its four sides.
        let spare = if may_cross { 4 } else { 0 };
        if near.count() + spare < left {
            return Some(false);
        }

        for next in self.bend.neighbours(&self.maze, at) & near {
            if self.visit(next, near.without(next) | door, left - 1)? {
                return Some(true);
            }
        }
        Some(false)
    }
}
