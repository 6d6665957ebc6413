//! Why an answer is what it is.

use super::colours::colour_bound;
use super::{blocks, find_path};
use crate::{Case, Cells, Maze, Position};

/// Why there is no path. The first that holds is the plainest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    DoorCutOff,
    TooFar {
        shortest: u32,
    },
    Parity {
        shortest: u32,
    },
    /// `usable` counts the cells on any path at all, the start and the door included.
    TooFewCells {
        usable: u32,
    },
    TooFewOfOneColour {
        longest: u32,
    },
    NoPathOfThisLength,
}

impl Reason {
    /// The name in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::DoorCutOff => "door-cut-off",
            Self::TooFar { .. } => "too-far",
            Self::Parity { .. } => "parity",
            Self::TooFewCells { .. } => "too-few-cells",
            Self::TooFewOfOneColour { .. } => "too-few-of-one-colour",
            Self::NoPathOfThisLength => "no-path-of-this-length",
        }
    }
}

/// What settles a case.
#[derive(Clone, Debug)]
pub enum Evidence {
    Yes(Vec<Position>),
    No(Reason),
}

impl Evidence {
    /// The path, or no cells at all.
    pub fn path(&self) -> &[Position] {
        match self {
            Self::Yes(path) => path,
            Self::No(_) => &[],
        }
    }
}

pub fn evidence(case: &Case) -> Evidence {
    match find_path(case) {
        Some(path) => Evidence::Yes(path),
        None => Evidence::No(reason(case)),
    }
}

/// The cells that lie on some path from the start to the door, the start left out.
pub fn usable(maze: &Maze) -> Cells {
    blocks::chain(maze.start(), maze.door(), maze.open()).cells
}

fn reason(case: &Case) -> Reason {
    let maze = &case.maze;
    let Some(shortest) = maze.distance() else {
        return Reason::DoorCutOff;
    };
    let cells = usable(maze);
    let longest = colour_bound(maze.start(), maze.door(), cells);
    if case.steps() < shortest {
        Reason::TooFar { shortest }
    } else if !case.has_right_parity() {
        Reason::Parity { shortest }
    } else if case.steps() > cells.count() {
        Reason::TooFewCells {
            usable: cells.count() + 1,
        }
    } else if case.steps() > longest {
        Reason::TooFewOfOneColour { longest }
    } else {
        Reason::NoPathOfThisLength
    }
}
