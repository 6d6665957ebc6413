//! One winding corridor: long paths that lead away from the door, with few choices on the way.

use super::attempt::{Attempt, Group, single};
use super::{Family, Scope};
use crate::maze::Maze;
use crate::maze::bits::{self, Cells};

const SCOPE: Scope = Scope::CONTEST.sides(4, 6);

pub const SNAKE: Family = Family::adversarial(
    "snake",
    "a corridor that winds to and fro, with up to two holes in its walls",
    SCOPE,
    |attempt| {
        let (rows, cols) = attempt.shape();
        if attempt.draw.one_in(2) {
            corridor(attempt, (rows, cols), snake(rows, cols), 0)
        } else {
            corridor(attempt, (cols, rows), snake(cols, rows), 4)
        }
    },
);

pub const SPIRAL: Family = Family::adversarial(
    "spiral",
    "a corridor that winds inwards, with up to two holes in its walls",
    SCOPE,
    |attempt| {
        let (rows, cols) = attempt.shape();
        corridor(attempt, (rows, cols), spiral(rows, cols), 0)
    },
);

fn snake(rows: u32, cols: u32) -> Vec<Cells> {
    let row_cells = |row| match row % 4 {
        0 => (0..cols).collect(),
        1 => vec![cols - 1],
        2 => (0..cols).rev().collect(),
        _ => vec![0],
    };
    (0..rows)
        .flat_map(|row| {
            row_cells(row)
                .into_iter()
                .map(move |col| bits::cell(row, col))
        })
        .collect()
}

/// Goes straight for as long as that touches no earlier part of the corridor, then turns right.
fn spiral(rows: u32, cols: u32) -> Vec<Cells> {
    let mut cells = vec![1];
    for direction in [3, 1, 2, 0].repeat(4) {
        loop {
            let (head, dug) = (cells[cells.len() - 1], cells.iter().sum::<Cells>());
            let next = bits::steps(head)[direction] & bits::rectangle(rows, cols) & !dug;
            if next == 0 || bits::around(next) & dug != head {
                break;
            }
            cells.push(next);
        }
    }
    cells
}

/// Puts the ends near the corridor's ends. T is the way along it, or two more or less.
fn corridor(
    attempt: &mut Attempt,
    shape: (u32, u32),
    mut cells: Vec<Cells>,
    transpose: u32,
) -> Option<Group> {
    let draw = &mut attempt.draw;
    if draw.one_in(2) {
        cells.reverse();
    }
    let dug: Cells = cells.iter().sum();
    let way =
        cells.get(draw.below(3) as usize..cells.len().checked_sub(draw.below(3) as usize)?)?;
    let count = draw.below(3);
    let holes = draw.cells(bits::rectangle(shape.0, shape.1) & !dug, count);
    let maze = Maze::new(shape.0, shape.1, dug | holes, *way.first()?, *way.last()?)?;
    let time = (way.len() as u32 - 1).checked_add_signed([0, 0, 2, -2][draw.below(4) as usize])?;
    single(maze.turned(transpose + draw.below(4)), time)
}
