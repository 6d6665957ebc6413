//! The cross-check: a frontier dynamic programme that counts simple paths by length.
//!
//! It decides the cells in reading order. Between the decided cells and the rest runs a frontier
//! that M + 1 edges can cross, and all that matters about the past is how the pieces of path
//! crossing it are joined. Pieces cannot cross each other in the plane, so that is a string of
//! matched brackets, plus at most two ends that lead back to the start or the door.
//!
//! It shares no search code with the DFS, and sees the maze only through its letters. The cost is
//! cells × states, with under 10,000 states on 8×8. `tests.rs` checks it against OEIS A007764 and
//! against the DFS.

use crate::{Case, Lengths, Maze, Position};

/// What crosses the frontier at one place, in two bits.
type Plug = u32;
const EMPTY: Plug = 0;
/// The left end of a piece whose right end also crosses.
const OPEN: Plug = 1;
const CLOSE: Plug = 2;
/// The end of a piece that comes from the start or the door.
const TAIL: Plug = 3;

/// The plugs from left to right, lowest bits first.
#[derive(Clone, Copy, PartialEq)]
struct State(u32);

impl State {
    fn plug(self, place: u32) -> Plug {
        (self.0 >> (2 * place)) & 3
    }

    fn with(self, place: u32, plug: Plug) -> Self {
        let others = self.0 & !(3 << (2 * place));
        Self(others | (plug << (2 * place)))
    }

    /// The place of the bracket that matches the one at `place`.
    fn partner(self, mut place: u32) -> u32 {
        let bracket = self.plug(place);
        let mut depth = 1;
        while depth > 0 {
            place = if bracket == OPEN {
                place + 1
            } else {
                place - 1
            };
            match self.plug(place) {
                EMPTY | TAIL => {}
                plug if plug == bracket => depth += 1,
                _ => depth -= 1,
            }
        }
        place
    }
}

/// What is known about the partial paths that share a state, by their number of edges.
trait Tally: Copy {
    const NONE: Self;
    /// One way to have no edges.
    const UNIT: Self;
    /// Adds the ways of `other`, each longer by `edges`.
    fn absorb(&mut self, other: &Self, edges: usize);
}

/// Only which lengths occur.
impl Tally for Lengths {
    const NONE: Self = Lengths::NONE;
    const UNIT: Self = Lengths::ZERO;

    fn absorb(&mut self, other: &Self, edges: usize) {
        self.add_longer(*other, edges);
    }
}

/// How often each length occurs.
impl Tally for [u64; 64] {
    const NONE: Self = [0; 64];
    const UNIT: Self = {
        let mut unit = [0; 64];
        unit[0] = 1;
        unit
    };
    fn absorb(&mut self, other: &Self, edges: usize) {
        for (sum, ways) in self[edges..].iter_mut().zip(other) {
            *sum += ways;
        }
    }
}

/// The states after one cell.
struct Layer<T> {
    entries: Vec<(State, T)>,
    /// For each state, its index in `entries` plus one, or 0.
    slots: Vec<u16>,
    finished: T,
}

impl<T: Tally> Layer<T> {
    #[inline]
    fn add(&mut self, state: State, tally: &T, edges: usize) {
        let slot = &mut self.slots[state.0 as usize];
        if *slot == 0 {
            self.entries.push((state, T::NONE));
            *slot = self.entries.len() as u16;
        }
        self.entries[usize::from(*slot) - 1].1.absorb(tally, edges);
    }

    /// Decides the cell in column `col` in every way that `state` allows. Its left edge is plug
    /// `col` and its top edge plug `col + 1`; its bottom and right edges take their places.
    #[inline]
    fn extend(&mut self, state: State, tally: &T, col: u32, cell: &Site) {
        let (left, top) = (state.plug(col), state.plug(col + 1));
        let rest = state.with(col, EMPTY).with(col + 1, EMPTY);
        let place = if left == EMPTY { col + 1 } else { col };
        match (cell.is_end, left, top) {
            (true, EMPTY, EMPTY) => self.leave(rest, tally, col, cell, TAIL),
            (true, TAIL, EMPTY) | (true, EMPTY, TAIL) | (false, TAIL, TAIL) => {
                // The path is whole, so any other piece would be a stray one.
                if rest == State(0) {
                    self.finished.absorb(tally, 0);
                }
            }
            (true, _, EMPTY) | (true, EMPTY, _) => {
                self.add(rest.with(state.partner(place), TAIL), tally, 0)
            }
            // An end has one edge, and joining the two ends of one piece would close a loop.
            (true, _, _) | (false, OPEN, CLOSE) => {}
            (false, EMPTY, EMPTY) => {
                self.add(rest, tally, 0);
                if cell.open_below && cell.open_right {
                    self.add(rest.with(col, OPEN).with(col + 1, CLOSE), tally, 2);
                }
            }
            (false, plug, EMPTY) | (false, EMPTY, plug) => self.leave(rest, tally, col, cell, plug),
            (false, CLOSE, OPEN) => self.add(rest, tally, 0),
            (false, TAIL, _) | (false, OPEN, OPEN) => {
                self.add(rest.with(state.partner(col + 1), left), tally, 0)
            }
            (false, _, _) => self.add(rest.with(state.partner(col), top), tally, 0),
        }
    }

    /// Carries one plug out of the cell, downwards or to the right.
    #[inline]
    fn leave(&mut self, rest: State, tally: &T, col: u32, cell: &Site, plug: Plug) {
        if cell.open_below {
            self.add(rest.with(col, plug), tally, 1);
        }
        if cell.open_right {
            self.add(rest.with(col + 1, plug), tally, 1);
        }
    }
}

/// An open cell.
struct Site {
    is_end: bool,
    open_below: bool,
    open_right: bool,
}

/// With the number of states that it extended.
fn sweep<T: Tally>(maze: &Maze) -> (T, u64) {
    let letter = |row, col| maze.get(Position { row, col }).unwrap_or('X');
    let slots = vec![0; 1 << (2 * (maze.cols() + 1))];
    let mut next = Layer {
        entries: Vec::new(),
        slots,
        finished: T::NONE,
    };
    let mut current = vec![(State(0), T::UNIT)];
    let mut states = 0;
    for row in 0..maze.rows() {
        // No edge ever leads into a wall, so a wall leaves every state as it is.
        for col in (0..maze.cols()).filter(|&col| letter(row, col) != 'X') {
            let cell = Site {
                is_end: letter(row, col) != '.',
                open_below: letter(row + 1, col) != 'X',
                open_right: letter(row, col + 1) != 'X',
            };
            for (state, tally) in &current {
                next.extend(*state, tally, col, &cell);
            }
            states += current.len() as u64;
            current.clear();
            std::mem::swap(&mut current, &mut next.entries);
            for (state, _) in &current {
                next.slots[state.0 as usize] = 0;
            }
        }
        // The unused right edge of this row becomes the unused left edge of the next.
        for (state, _) in &mut current {
            state.0 <<= 2;
        }
    }
    (next.finished, states)
}

/// The lengths that some path has.
pub fn lengths(maze: &Maze) -> Lengths {
    sweep(maze).0
}

/// The number of simple paths from the start to the door, indexed by length.
pub fn count_paths(maze: &Maze) -> [u64; 64] {
    sweep(maze).0
}

/// Its cost: the sum, over the open cells, of the states that come to each.
pub fn states(maze: &Maze) -> u64 {
    sweep::<Lengths>(maze).1
}

/// The answer, by this engine alone.
pub fn solve(case: &Case) -> bool {
    case.time < 64 && lengths(&case.maze).contains(case.time)
}
