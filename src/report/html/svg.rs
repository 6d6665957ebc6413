//! A maze as a picture for the page.

use maud::{Markup, html};

use crate::maze::{Letters, Maze, Position, tiles};

/// The side of a cell, in pixels.
const CELL: u32 = 32;

pub fn maze(maze: &Maze, path: &[Position], letters: Letters) -> Markup {
    let (width, height) = (maze.cols() * CELL, maze.rows() * CELL);
    let centre = |at: Position| (at.col * CELL + CELL / 2, at.row * CELL + CELL / 2);
    let squares = |are_walls: bool| -> String {
        let chosen = tiles(maze, &[]).filter(|tile| (tile.letter == 'X') == are_walls);
        chosen
            .map(|tile| {
                format!(
                    "M{} {}h{CELL}v{CELL}h-{CELL}z",
                    tile.at.col * CELL,
                    tile.at.row * CELL
                )
            })
            .collect()
    };
    let points: String = path
        .iter()
        .map(|&at| centre(at))
        .map(|(x, y)| format!("{x},{y} "))
        .collect();
    let is_end = |letter| letter == 'S' || letter == 'D';
    html! {
        svg role="img" aria-label={"The maze " (format!("{maze:?}"))} width=(width + 2) height=(height + 2)
            viewBox=(format!("-1 -1 {} {}", width + 2, height + 2)) {
            path.floor d=(squares(false)) {}
            path.wall d=(squares(true)) {}
            @if !path.is_empty() { polyline points=(points) {} }
            @for tile in tiles(maze, path).filter(|tile| tile.step.is_some() || is_end(tile.letter)) {
                @let (x, y) = centre(tile.at);
                g.end[is_end(tile.letter)] {
                    circle cx=(x) cy=(y) r=(if is_end(tile.letter) { 12 } else { 10 }) {}
                    text x=(x) y=(y) { (tile.label(letters)) }
                }
            }
        }
    }
}
