//! What the program itself did on the counter-example, as a teacher would trace it by hand.

use serde::{Deserialize, Serialize};

use super::search::{Cell, cell_of, distance, on_board};
use tempter_maze::Case;
use tempter_plumbing::messages::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    EntersCellTwice,
    EntersStartAgain,
    EntersDoorAgain,
    LeavesBoard,
    EntersWall,
    NotAStep,
    WrongLength,
    MissesDoor,
    /// It says YES and never comes to the door.
    NoWalk,
    /// A test stands in the way of a right path.
    Refused,
    NeverTried,
    NeverSearches,
    LosesSuccess,
    NeverBacktracks,
    /// Its walk breaks no rule before it does.
    Crashes,
}

impl Reason {
    /// As in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::EntersCellTwice | Self::EntersStartAgain | Self::EntersDoorAgain => {
                "enters-cell-twice"
            }
            Self::LeavesBoard => "leaves-board",
            Self::EntersWall => "enters-wall",
            Self::NotAStep => "not-a-step",
            Self::WrongLength => "wrong-length",
            Self::MissesDoor => "misses-door",
            Self::NoWalk => "no-walk",
            Self::Refused => "refused",
            Self::NeverTried => "never-tried",
            Self::NeverSearches => "never-searches",
            Self::LosesSuccess => "loses-success",
            Self::NeverBacktracks => "never-backtracks",
            Self::Crashes => "crashes",
        }
    }

    /// The catalogued faults that such a walk shows, given that the answers are theirs too.
    pub fn bears_out(self) -> &'static [&'static str] {
        match self {
            Self::EntersStartAgain => &["start-not-marked", "revisits-allowed"],
            Self::EntersDoorAgain => &["door-crossed"],
            Self::EntersCellTwice => &["only-last-cell-avoided", "steps-marked-not-cells"],
            Self::LeavesBoard => &[
                "no-bounds-check",
                "wraps-to-far-side",
                "stale-floor",
                "stale-door",
            ],
            Self::NotAStep => &["diagonal-steps", "wraps-to-next-row", "wraps-to-far-side"],
            Self::WrongLength => &["arrives-early", "time-counts-cells"],
            Self::NeverBacktracks => &["shortest-path-only"],
            _ => &[],
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Walk {
    /// From the start.
    pub cells: Vec<Cell>,
    /// The first that breaks a rule, or the last of a right path that the program took.
    pub step: usize,
    pub line: Option<usize>,
    pub reason: Reason,
    pub message: Message,
    /// The same without lines or code, for a reader who is to find those alone.
    pub summary: Message,
}

pub fn cell_name([row, col]: Cell) -> Message {
    Message::new("cell")
        .with("row", row + 1)
        .with("col", col + 1)
}

/// The first step that breaks a rule of moving.
pub fn first_bad_step(cells: &[Cell], case: &Case) -> Option<(usize, Reason, Message)> {
    for (step, &cell) in cells.iter().enumerate().skip(1) {
        let (reason, message) = match on_board(case, cell) {
            _ if distance(cells[step - 1], cell) != 1 => {
                (Reason::NotAStep, Message::new("walk-not-a-step"))
            }
            None => (Reason::LeavesBoard, Message::new("walk-leaves-board")),
            Some(at) if at.meets(case.maze.walls()) => {
                (Reason::EntersWall, Message::new("walk-enters-wall"))
            }
            Some(_) if !cells[..step].contains(&cell) => continue,
            Some(at) if at == case.maze.start() => (
                Reason::EntersStartAgain,
                Message::new("walk-enters-start-again"),
            ),
            Some(at) if at == case.maze.door() => (
                Reason::EntersDoorAgain,
                Message::new("walk-enters-door-again"),
            ),
            Some(_) => (
                Reason::EntersCellTwice,
                Message::new("walk-enters-cell-twice"),
            ),
        };
        return Some((
            step,
            reason,
            message.with("step", step).with("cell", cell_name(cell)),
        ));
    }
    None
}

/// What is wrong with where and when it ends.
pub fn bad_ending(cells: &[Cell], case: &Case) -> Option<(usize, Reason, Message)> {
    let (&last, step) = (cells.last()?, cells.len() - 1);
    if last != cell_of(case.maze.door()) {
        return Some((
            step,
            Reason::MissesDoor,
            Message::new("walk-misses-door").with("cell", cell_name(last)),
        ));
    }
    let message = Message::new("walk-wrong-length")
        .with("step", step)
        .with("time", case.time);
    (step as u64 != case.time).then_some((step, Reason::WrongLength, message))
}

#[cfg(test)]
mod tests {
    use super::*;
    use tempter_maze::shorthand;
    use tempter_plumbing::messages::Lang;

    #[test]
    fn the_first_broken_rule_is_named() {
        let case = shorthand("2 3 3 SD./..X")[0];
        for (cells, expected) in [
            (&[[0, 0], [1, 0], [1, 1], [0, 1]][..], None),
            (
                &[[0, 0], [1, 0], [0, 0], [0, 1]],
                Some((2, "Step 2 goes back onto the start.")),
            ),
            (
                &[[0, 0], [0, 1], [0, 2], [0, 1]],
                Some((
                    3,
                    "It passes through the door, and step 3 comes back to it.",
                )),
            ),
            (
                &[[0, 0], [-1, 0], [-1, 1], [0, 1]],
                Some((1, "Step 1 leaves the board, for (0, 1).")),
            ),
            (
                &[[0, 0], [1, 0], [1, 1], [1, 2]],
                Some((3, "Step 3 goes into the wall at (2, 3).")),
            ),
            (
                &[[0, 0], [1, 1]],
                Some((
                    1,
                    "Step 1 jumps to (2, 2), which is not a neighbouring cell.",
                )),
            ),
            (&[[0, 0], [0, 1]], Some((1, "It has 1 step, but T is 3."))),
            (
                &[[0, 0], [1, 0]],
                Some((1, "It ends at (2, 1), which is not the door.")),
            ),
        ] {
            let found = first_bad_step(cells, &case).or(bad_ending(cells, &case));
            let found = found.map(|(step, _, message)| (step, message.text(Lang::English)));
            assert_eq!(found, expected.map(|(step, text)| (step, text.into())));
        }
    }
}
