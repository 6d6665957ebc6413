//! A walk, drawn on its maze as text.

use tempter_debug::diagnose::{Cell, Walk};
use tempter_maze::{Case, Letters, Position};

/// Of each cell from the first corner to the second: the board, and whatever of the walk lies just outside.
pub fn extent(case: &Case, cells: &[Cell]) -> [Cell; 2] {
    let last = [
        i64::from(case.maze.rows()) - 1,
        i64::from(case.maze.cols()) - 1,
    ];
    let has = |axis: usize, index: i64| i64::from(cells.iter().any(|cell| cell[axis] == index));
    [
        [0, 1].map(|axis| -has(axis, -1)),
        [0, 1].map(|axis| last[axis] + has(axis, last[axis] + 1)),
    ]
}

/// The steps at which the walk stands there, as in `S,2`. Without any, the cell's letter.
pub fn label(case: &Case, cells: &[Cell], cell: Cell, letters: Letters) -> String {
    let letter = match cell.map(u32::try_from) {
        [Ok(row), Ok(col)] => case.maze.get(Position { row, col }),
        _ => None,
    };
    let steps: Vec<usize> = (0..cells.len())
        .filter(|&step| cells[step] == cell)
        .collect();
    let shown = letter.filter(|&letter| letter != '.' || steps.is_empty());
    let mut parts =
        Vec::from_iter(shown.map(|letter| letters.for_drawing().spell(letter).to_string()));
    parts.extend(steps.iter().filter(|&&step| step > 0).map(usize::to_string));
    parts.join(",")
}

/// A star marks the step that the walk's message is about.
pub fn draw(case: &Case, walk: &Walk, letters: Letters) -> String {
    let [first, last] = extent(case, &walk.cells);
    let mut rows = Vec::new();
    for row in first[0]..=last[0] {
        let starred = |col| {
            label(case, &walk.cells, [row, col], letters)
                + if walk.cells[walk.step] == [row, col] {
                    "*"
                } else {
                    " "
                }
        };
        rows.push((first[1]..=last[1]).map(starred).collect::<Vec<_>>());
    }
    let width = 1 + rows.iter().flatten().map(String::len).max().unwrap_or(0);
    let line = |labels: &Vec<String>| {
        labels
            .iter()
            .map(|label| format!("{label:>width$}"))
            .collect::<String>()
    };
    rows.iter()
        .map(|labels| format!("{}\n", line(labels).trim_end()))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use tempter_debug::diagnose::Reason;
    use tempter_maze::shorthand;

    #[test]
    fn a_cell_shows_every_visit_and_the_board_grows_for_a_step_outside() {
        let case = shorthand("2 2 3 SD/.X")[0];
        for (cells, step, expected) in [
            (
                vec![[0, 0], [1, 0], [0, 0], [0, 1]],
                2,
                " S,2* D,3\n   1    X\n",
            ),
            (
                vec![[0, 0], [-1, 0], [-1, 1], [0, 1]],
                1,
                "   1*   2\n   S  D,3\n   .    X\n",
            ),
        ] {
            let walk = Walk {
                cells,
                step,
                line: None,
                reason: Reason::NoWalk,
                message: Default::default(),
                summary: Default::default(),
            };
            assert_eq!(draw(&case, &walk, Letters::ORIGINAL), expected);
        }
    }
}
