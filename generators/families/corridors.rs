//! One winding corridor: long paths that lead away from the door, with few choices on the way.

use super::{Family, FamilyKind};
use crate::Scope;
use crate::attempt::{Attempt, Group, single};
use tempter_maze::Direction::{Down, Left, Right, Up};
use tempter_maze::{Cells, Maze, Size, Symmetry};

const SCOPE: Scope = Scope::BASE.sides(4, 6);

/// ```text
/// 5 5 14
/// D....
/// XXXX.
/// .....
/// .XXXX
/// ..S..
/// YES
/// ```
pub const SNAKE: Family = Family {
    name: "snake",
    kind: FamilyKind::Adversarial,
    about: "a corridor that winds to and fro, with up to two holes in its walls",
    scope: SCOPE,
    make: snake,
};

/// ```text
/// 5 5 18
/// ....S
/// .XXXX
/// .XD..
/// .X...
/// .....
/// YES
/// ```
pub const SPIRAL: Family = Family {
    name: "spiral",
    kind: FamilyKind::Adversarial,
    about: "a corridor that winds inwards, with up to two holes in its walls",
    scope: SCOPE,
    make: spiral,
};

fn snake(attempt: &mut Attempt) -> Option<Group> {
    let size = attempt.size();
    let (flips, transpositions) = Symmetry::ALL.split_at(4);
    if attempt.draw.one_in(2) {
        corridor(attempt, size, snake_cells(size), flips)
    } else {
        let lying = size.transposed();
        corridor(attempt, lying, snake_cells(lying), transpositions)
    }
}

fn spiral(attempt: &mut Attempt) -> Option<Group> {
    let size = attempt.size();
    corridor(attempt, size, spiral_cells(size), &Symmetry::ALL[..4])
}

fn snake_cells(size: Size) -> Vec<Cells> {
    let mut cells = Vec::new();
    for row in 0..size.rows {
        let whole_row = (0..size.cols).map(|col| Cells::at(row, col));
        match row % 4 {
            0 => cells.extend(whole_row),
            1 => cells.push(Cells::at(row, size.cols - 1)),
            2 => cells.extend(whole_row.rev()),
            _ => cells.push(Cells::at(row, 0)),
        }
    }
    cells
}

/// Goes straight for as long as that touches no earlier part of the corridor, then turns right.
fn spiral_cells(size: Size) -> Vec<Cells> {
    let mut head = Cells::at(0, 0);
    let mut dug = head;
    let mut cells = vec![head];
    for direction in [Right, Down, Left, Up].repeat(4) {
        loop {
            let next = head.step(direction) & size.cells().without(dug);
            if next.is_empty() || next.around() & dug != head {
                break;
            }
            head = next;
            dug |= next;
            cells.push(next);
        }
    }
    cells
}

/// Puts the ends near the corridor's ends, and turns the board by one of `symmetries`. T is the
/// way along the corridor, or two more or less.
fn corridor(
    attempt: &mut Attempt,
    size: Size,
    mut cells: Vec<Cells>,
    symmetries: &[Symmetry],
) -> Option<Group> {
    let draw = &mut attempt.draw;
    if draw.one_in(2) {
        cells.reverse();
    }
    let before_start = draw.below(3) as usize;
    let after_door = draw.below(3) as usize;
    let way = cells.get(before_start..cells.len().checked_sub(after_door)?)?;

    let dug: Cells = cells.iter().copied().collect();
    let hole_count = draw.below(3);
    let holes = draw.cells(size.cells().without(dug), hole_count);
    let maze = Maze::new(size, dug | holes, *way.first()?, *way.last()?)?;

    let length = way.len() as u32 - 1;
    let time = length.checked_add_signed(draw.pick(&[0, 0, 2, -2]))?;
    single(maze.turned(draw.pick(symmetries)), time)
}
