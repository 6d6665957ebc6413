//! Searches under rules that allow a move which the real ones do not.
//!
//! The families that aim at these mistakes have a search of their own. Neither uses the other, so
//! each is a check on the other.

use super::Reply;
use tempter_maze::{Case, Position};

/// Beyond this a model says that it cannot tell.
const MAX_NODES: u32 = 20_000;
/// The largest board, with a ring of cells round it.
const SIDE: i32 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Loophole {
    /// The door is floor until second T, and can be crossed any number of times.
    CrossDoor,
    ReenterStart,
    /// The end of a row is beside the beginning of the next, as in a flat array.
    WrapRows,
    /// Opposite edges of the board are beside each other.
    WrapAround,
    /// The ring round the board is floor.
    WalkOutside,
    /// So is all beyond it, as in a large array. Only paths that leave the board are sought.
    WalkFarOutside,
    Diagonal,
}

/// A set of cells of the larger grid, a bit each in reading order.
type Places = u128;

fn place(row: i32, col: i32) -> Places {
    1 << ((row + 1) * SIDE + col + 1)
}

fn members(mut places: Places) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if places == 0 {
            return None;
        }
        let first = places.trailing_zeros();
        places ^= 1 << first;
        Some(first as usize)
    })
}

impl Loophole {
    pub fn allows(self, case: &Case) -> Reply {
        let maze = &case.maze;
        let (rows, cols) = (maze.rows() as i32, maze.cols() as i32);
        let ring = i32::from(matches!(self, Self::WalkOutside | Self::WalkFarOutside));
        let mut search = LoopholeDfs {
            may_cross: self == Self::CrossDoor,
            neighbours: [0; (SIDE * SIDE) as usize],
            door: 0,
            open_ground: 0,
            nodes: 0,
        };
        let (mut start, mut free) = (0, 0);
        for row in -ring..rows + ring {
            for col in -ring..cols + ring {
                let here = place(row, col);
                // A negative number becomes a large one, which is off the board too.
                match maze.get(Position {
                    row: row as u32,
                    col: col as u32,
                }) {
                    Some('X') => continue,
                    Some('S') => start = here,
                    Some('D') => search.door = here,
                    None if self == Self::WalkFarOutside => search.open_ground |= here,
                    _ => {}
                }
                free |= here;
                search.neighbours[here.trailing_zeros() as usize] =
                    self.moves(row, col, rows, cols);
            }
        }
        if self != Self::ReenterStart {
            free ^= start;
        }
        search.visit(start.trailing_zeros() as usize, free, case.steps())
    }

    fn moves(self, row: i32, col: i32, rows: i32, cols: i32) -> Places {
        const STEPS: [(i32, i32); 8] = [
            (-1, 0),
            (1, 0),
            (0, -1),
            (0, 1),
            (-1, -1),
            (-1, 1),
            (1, -1),
            (1, 1),
        ];
        let count = if self == Self::Diagonal { 8 } else { 4 };
        let mut moves = 0;
        for (down, right) in &STEPS[..count] {
            let (mut row, mut col) = (row + down, col + right);
            if self == Self::WrapRows {
                row += col.div_euclid(cols);
                col = col.rem_euclid(cols);
            } else if self == Self::WrapAround {
                row = row.rem_euclid(rows);
                col = col.rem_euclid(cols);
            }
            if (-1..=rows).contains(&row) && (-1..=cols).contains(&col) {
                moves |= place(row, col);
            }
        }
        moves
    }
}

struct LoopholeDfs {
    may_cross: bool,
    neighbours: [Places; (SIDE * SIDE) as usize],
    door: Places,
    /// Cells from which a path can bulge outwards, and so spend any even number of seconds.
    open_ground: Places,
    nodes: u32,
}

impl LoopholeDfs {
    fn visit(&mut self, at: usize, free: Places, left: u32) -> Reply {
        let is_door = self.door == 1 << at;
        if left == 0 || (is_door && !self.may_cross) {
            return Some(left == 0 && is_door);
        }
        // It has been entered only because the door is in reach from here.
        if self.open_ground & 1 << at != 0 {
            return Some(true);
        }
        self.nodes += 1;
        if self.nodes > MAX_NODES {
            return None;
        }

        let near = self.within(left - 1, free);
        // The door can be entered again at most once from each of its four sides.
        let spare = if self.may_cross { 4 } else { 0 };
        let lacks_room = match self.open_ground {
            0 => near.count_ones() + spare < left,
            open_ground => near & open_ground == 0,
        };
        if lacks_room {
            return Some(false);
        }
        for next in members(self.neighbours[at] & near) {
            let still_free = (near & !(1 << next)) | self.door;
            if self.visit(next, still_free, left - 1)? {
                return Some(true);
            }
        }
        Some(false)
    }

    /// The door, and the free cells that are at most so many steps from it.
    fn within(&self, steps: u32, free: Places) -> Places {
        let (mut reached, mut newest) = (self.door, self.door);
        for _ in 0..steps {
            let mut beside = 0;
            for cell in members(newest) {
                beside |= self.neighbours[cell];
            }
            newest = beside & free & !reached;
            if newest == 0 {
                break;
            }
            reached |= newest;
        }
        reached
    }
}
