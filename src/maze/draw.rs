//! A maze as a picture, with a path's step numbers on it.

use crate::{Letters, Maze, Position};

/// What one cell of a picture shows.
pub struct Tile {
    pub at: Position,
    /// `.`, `X`, `S` or `D`.
    pub letter: char,
    /// The second at which the path stands here.
    pub step: Option<usize>,
}

impl Tile {
    /// The step number on a floor cell of the path, and otherwise the letter.
    pub fn label(&self, letters: Letters) -> String {
        match self.step {
            Some(step) if self.letter == '.' => step.to_string(),
            _ => letters.for_drawing().spell(self.letter).to_string(),
        }
    }
}

/// Every cell, in reading order.
pub fn tiles(maze: &Maze, path: &[Position]) -> impl Iterator<Item = Tile> {
    maze.board().into_iter().map(|cell| {
        let at = Position::of(cell);
        Tile {
            at,
            letter: maze.letter(cell),
            step: path.iter().position(|&p| p == at),
        }
    })
}

/// The picture as indented text.
pub fn draw(maze: &Maze, path: &[Position], letters: Letters) -> String {
    let mut text = String::new();
    for tile in tiles(maze, path) {
        text += &format!("{:>3}", tile.label(letters));
        if tile.at.col + 1 == maze.cols() {
            text.push('\n');
        }
    }
    text
}
