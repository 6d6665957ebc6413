//! A maze as a picture for the page.

use maud::{Markup, html};

use crate::report::walk::{extent, label};
use tempter_debug::diagnose::Cell;
use tempter_maze::{Case, Letters, tiles};

/// The side of a cell, in pixels.
const CELL: i64 = 40;
const RADIUS: i64 = 15;

/// `cells` is a walk, which may break the rules. Its step `marked` stands out.
pub fn maze(case: &Case, cells: &[Cell], marked: Option<usize>, letters: Letters) -> Markup {
    let [first, last] = extent(case, cells);
    let [height, width] = [0, 1].map(|axis| (last[axis] - first[axis] + 1) * CELL + 2);
    let centre = |[row, col]: Cell| (col * CELL + CELL / 2, row * CELL + CELL / 2);
    let board: Vec<(Cell, char)> = tiles(&case.maze, &[])
        .map(|tile| ([tile.at.row.into(), tile.at.col.into()], tile.letter))
        .collect();
    let squares = |are_walls: bool| -> String {
        let chosen = board
            .iter()
            .filter(|(_, letter)| (*letter == 'X') == are_walls);
        chosen
            .map(|([row, col], _)| format!("M{} {}h{CELL}v{CELL}h-{CELL}z", col * CELL, row * CELL))
            .collect()
    };
    let points: String = cells
        .iter()
        .map(|&cell| centre(cell))
        .map(|(x, y)| format!("{x},{y} "))
        .collect();
    let ends: Vec<Cell> = board
        .iter()
        .filter(|(_, letter)| "SD".contains(*letter))
        .map(|(cell, _)| *cell)
        .collect();
    let labelled: std::collections::BTreeSet<&Cell> = ends.iter().chain(cells).collect();
    html! {
        svg role="img" aria-label=(format!("{:?}", case.maze)) width=(width) height=(height)
            viewBox=(format!("{} {} {width} {height}", first[1] * CELL - 1, first[0] * CELL - 1)) {
            path.floor d=(squares(false)) {}
            path.wall d=(squares(true)) {}
            @if !cells.is_empty() { polyline points=(points) {} }
            @for &cell in labelled {
                @let (x, y) = centre(cell);
                g.end[ends.contains(&cell)].marked[marked.is_some_and(|step| cells[step] == cell)] {
                    circle cx=(x) cy=(y) r=(RADIUS) {}
                    text x=(x) y=(y) { (label(case, cells, cell, letters)) }
                }
            }
        }
    }
}
