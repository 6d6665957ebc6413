//! Finds a program's search by its values: it is the function or the loop that begins at the start's
//! coordinates, and whose later calls or turns move by one cell.

use std::collections::BTreeSet;

use super::trace::{Action, Event};
use super::visits::{Visit, visits};
use tempter_maze::{Case, Cells};
use tempter_source::{Node, Shape, Source};

/// A row and a column from 0, which may lie off the board.
pub type Cell = [i64; 2];

/// How programs write the top left cell. Rows that are read as strings keep their columns from 0.
const CORNERS: [Cell; 3] = [[0, 0], [1, 1], [1, 0]];
/// Of a flat array's rows, beyond M.
const PADDINGS: [i64; 3] = [0, 1, 2];
const FIXED_WIDTHS: [i64; 9] = [7, 8, 9, 10, 11, 12, 16, 20, 100];

pub fn cell_of(cell: Cells) -> Cell {
    [cell.row().into(), cell.col().into()]
}

pub fn distance(from: Cell, to: Cell) -> i64 {
    (from[0] - to[0]).abs() + (from[1] - to[1]).abs()
}

/// `None` off the board.
pub fn on_board(case: &Case, [row, col]: Cell) -> Option<Cells> {
    let is_inside =
        (0..case.maze.rows().into()).contains(&row) && (0..case.maze.cols().into()).contains(&col);
    is_inside.then(|| Cells::at(row as u32, col as u32))
}

/// On the board, and not a wall.
pub fn is_open(case: &Case, cell: Cell) -> bool {
    on_board(case, cell).is_some_and(|at| at.meets(case.maze.open()))
}

/// How a program writes a cell, by the numbers of its terms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Coordinates {
    Pair {
        row: usize,
        col: usize,
    },
    /// One number. A row is `width` long, or M and that much more.
    Flat {
        term: usize,
        width: i64,
        adds_cols: bool,
    },
}

/// The term that counts the steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    pub term: usize,
    pub counts_down: bool,
    /// Its value at the start, less T if it counts down.
    pub first: i64,
}

impl Clock {
    fn steps(self, visit: &Visit, case: &Case) -> Option<usize> {
        let value = visit.value(self.term)? - self.first;
        usize::try_from(if self.counts_down {
            i64::from(case.steps()) - value
        } else {
            value
        })
        .ok()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Search {
    /// The number of its node.
    pub routine: usize,
    pub coordinates: Coordinates,
    /// How it writes the top left cell.
    pub corner: Cell,
    pub begins_at_door: bool,
    pub clock: Option<Clock>,
}

/// A case, with the visits that one routine made in it.
type Sample<'a> = (&'a Case, Vec<Visit>);

impl Search {
    pub fn find(source: &Source, runs: &[(Case, &[Event])]) -> Option<Self> {
        for action in [Action::Enter, Action::Turn] {
            let events = runs.iter().flat_map(|(_, events)| *events);
            let routines: BTreeSet<usize> = events
                .filter(|event| event.action == action)
                .map(|event| event.node)
                .collect();
            let mut best: Option<((f64, usize), Self)> = None;
            for routine in routines.into_iter().filter_map(|id| source.node(id)) {
                let samples: Vec<Sample> = runs
                    .iter()
                    .map(|(case, events)| (case, visits(routine, events)))
                    .collect();
                // Such a loop is only a part of a search, whose first cell is not known.
                if routine.is_loop()
                    && routine
                        .enclosing(Shape::Function)
                        .is_some_and(|it| it.calls(it))
                {
                    continue;
                }
                if !routine.is_loop()
                    && !routine.calls(routine)
                    && samples
                        .iter()
                        .flat_map(|(_, visits)| visits)
                        .all(|visit| visit.caller.is_none())
                {
                    continue;
                }
                for search in samples
                    .iter()
                    .flat_map(|sample| Self::candidates(routine, sample))
                {
                    let scores: Vec<f64> = samples
                        .iter()
                        .filter_map(|sample| search.score(sample))
                        .collect();
                    let score = scores.iter().sum::<f64>();
                    // A search that is stopped at its first cell shows only that, and has to do so twice.
                    let is_stopped = !routine.is_loop()
                        && !search.begins_at_door
                        && score > 1.0
                        && samples.iter().all(|(_, visits)| {
                            visits
                                .first()
                                .is_none_or(|first| search.is_handed_its_cell(first))
                        });
                    let is_enough = score > scores.len() as f64 || is_stopped;
                    let visited = samples
                        .iter()
                        .filter(|(_, visits)| !visits.is_empty())
                        .count();
                    // Of two readings that walk alike, the search's own cell is in more of its visits.
                    let seen = samples.iter().flat_map(|(case, visits)| {
                        visits.iter().filter_map(|visit| search.cell(visit, case))
                    });
                    let score = (score, seen.count());
                    // The loop over the directions walks just as the loop round it does.
                    let is_inner = best.is_some_and(|((highest, _), outer)| {
                        let is_round =
                            |it: Node| it.is_loop() && it != routine && it.holds(routine);
                        score.0 <= highest && source.node(outer.routine).is_some_and(is_round)
                    });
                    // On one maze, a value may be the start's by chance.
                    if is_enough
                        && !is_inner
                        && scores.len() >= visited.min(2)
                        && best.is_none_or(|(highest, _)| score > highest)
                    {
                        best = Some((
                            score,
                            Self {
                                clock: search.find_clock(routine, &samples),
                                ..search
                            },
                        ));
                    }
                }
            }
            if let Some((_, search)) = best {
                return Some(search);
            }
        }
        None
    }

    /// Every reading of the first visit that puts it at one end of the maze.
    fn candidates(routine: Node, (case, visits): &Sample) -> Vec<Self> {
        let mut candidates = Vec::new();
        let Some(visit) = visits.first() else {
            return candidates;
        };
        for (begins_at_door, end) in [(false, case.maze.start()), (true, case.maze.door())] {
            for corner in CORNERS {
                let [row, col] = [0, 1].map(|axis| cell_of(end)[axis] + corner[axis]);
                let mut add = |coordinates| {
                    candidates.push(Self {
                        routine: routine.id,
                        coordinates,
                        corner,
                        begins_at_door,
                        clock: None,
                    })
                };
                for row_term in visit.terms_with(row) {
                    visit
                        .terms_with(col)
                        .for_each(|col| add(Coordinates::Pair { row: row_term, col }));
                }
                for (width, adds_cols) in PADDINGS
                    .map(|it| (it, true))
                    .into_iter()
                    .chain(FIXED_WIDTHS.map(|it| (it, false)))
                {
                    let number = row * row_length(width, adds_cols, case) + col;
                    visit.terms_with(number).for_each(|term| {
                        add(Coordinates::Flat {
                            term,
                            width,
                            adds_cols,
                        })
                    });
                }
            }
        }
        candidates
    }

    /// The case as this search sees it, which is from its own first cell.
    pub fn facing(&self, case: &Case) -> Case {
        let reversed = case.maze.with_ends(case.maze.door(), case.maze.start());
        reversed
            .filter(|_| self.begins_at_door)
            .map_or(*case, |maze| case.with_maze(maze))
    }

    pub fn cell(&self, visit: &Visit, case: &Case) -> Option<Cell> {
        let cell = match self.coordinates {
            Coordinates::Pair { row, col } => [visit.value(row)?, visit.value(col)?],
            Coordinates::Flat {
                term,
                width,
                adds_cols,
            } => {
                let (number, length) = (visit.value(term)?, row_length(width, adds_cols, case));
                [number.div_euclid(length), number.rem_euclid(length)]
            }
        };
        Some([0, 1].map(|axis| cell[axis] - self.corner[axis]))
    }

    /// Other terms that never move may only hold where an end is.
    fn is_handed_its_cell(&self, visit: &Visit) -> bool {
        let (Coordinates::Pair { row: term, .. } | Coordinates::Flat { term, .. }) =
            self.coordinates;
        visit.parameters == 0 || visit.terms[..visit.parameters].contains(&term)
    }

    /// One, and more for each cell that it reaches by steps. `None` if it begins elsewhere.
    fn score(&self, (case, visits): &Sample) -> Option<f64> {
        let origin = cell_of(self.facing(case).maze.start());
        (self.cell(visits.first()?, case)? == origin).then_some(())?;
        let mut reached = vec![origin];
        let mut strays = 0;
        for visit in &visits[1..] {
            let Some(cell) = self.cell(visit, case) else {
                continue;
            };
            let is_open = is_open(case, cell);
            let is_step = match visit.caller {
                Some(caller) => self
                    .cell(&visits[caller], case)
                    .is_some_and(|from| distance(from, cell) == 1),
                // The neighbours that a loop only looks at would do as well, but for the walls among them.
                None => is_open && reached.iter().any(|&from| distance(from, cell) <= 1),
            };
            if is_step && is_open && !reached.contains(&cell) {
                reached.push(cell);
            }
            strays += usize::from(!is_step);
        }
        // A faulty search may stray now and then.
        let share_of_steps = 1.0 - strays as f64 / visits.len() as f64;
        Some(1.0 + (reached.len() - 1) as f64 * share_of_steps.powi(2))
    }

    fn find_clock(&self, routine: Node, samples: &[Sample]) -> Option<Clock> {
        let (case, visits) = samples.iter().max_by_key(|(_, visits)| visits.len())?;
        for (counts_down, first) in [(false, 0), (true, 0), (false, 1), (true, 1), (true, -1)] {
            for term in visits
                .first()?
                .terms_with(first + if counts_down { case.steps().into() } else { 0 })
            {
                let clock = Clock {
                    term,
                    counts_down,
                    first,
                };
                let timed = Self {
                    clock: Some(clock),
                    ..*self
                };
                let (mut fitting, mut all) = (0, 0);
                for (case, visits) in samples {
                    for (visit, from) in visits
                        .iter()
                        .zip(timed.predecessors(routine, visits, case))
                        .skip(1)
                    {
                        let Some(steps) = clock.steps(visit, case).filter(|&steps| {
                            steps > 0
                                || !routine.is_loop()
                                || self.cell(visit, case)
                                    != Some(cell_of(self.facing(case).maze.start()))
                        }) else {
                            continue;
                        };
                        let cells = from
                            .and_then(|from| self.cell(&visits[from], case))
                            .zip(self.cell(visit, case));
                        let is_next = from.is_some_and(|from| {
                            clock.steps(&visits[from], case).map(|it| it + 1) == Some(steps)
                        });
                        fitting += usize::from(
                            is_next && cells.is_some_and(|(from, to)| distance(from, to) == 1),
                        );
                        all += 1;
                    }
                }
                // A loop has nothing but its clock to tell its path by, so that has to be exact.
                if fitting > 1 && (fitting == all || (!routine.is_loop() && 2 * fitting > all)) {
                    return Some(clock);
                }
            }
        }
        None
    }

    /// For each visit, the one from which it was reached. In a loop, that is the last with one step fewer.
    pub fn predecessors(&self, routine: Node, visits: &[Visit], case: &Case) -> Vec<Option<usize>> {
        let Some(clock) = self.clock.filter(|_| routine.is_loop()) else {
            return visits.iter().map(|visit| visit.caller).collect();
        };
        let mut last_with = std::collections::BTreeMap::new();
        let mut predecessors = Vec::new();
        for (index, visit) in visits.iter().enumerate() {
            let steps = clock
                .steps(visit, case)
                .filter(|_| self.cell(visit, case).is_some());
            predecessors
                .push(steps.and_then(|steps| last_with.get(&steps.checked_sub(1)?).copied()));
            last_with.extend(steps.map(|steps| (steps, index)));
        }
        predecessors
    }
}

pub fn row_length(width: i64, adds_cols: bool, case: &Case) -> i64 {
    width
        + if adds_cols {
            case.maze.cols().into()
        } else {
            0
        }
}

#[cfg(test)]
mod tests {
    use super::*;
    use tempter_maze::shorthand;
    use tempter_source::Syntax;

    #[test]
    fn coordinates_are_found_however_a_cell_is_written() {
        let source = Source::parse(Syntax::C, "void go() { go(); }".into()).unwrap();
        let node = source.all(Shape::Function)[0].id;
        let case = shorthand("3 4 3 XXXX/XXS./XXD.")[0];
        type Write = fn(Cell, i64) -> [i64; 3];
        let table: [(Write, _, _, _); 3] = [
            (
                |[row, col], steps| [row, col, steps],
                Coordinates::Pair { row: 0, col: 1 },
                0,
                false,
            ),
            (
                |[row, col], steps| [col + 1, row + 1, 3 - steps],
                Coordinates::Pair { row: 1, col: 0 },
                1,
                true,
            ),
            (
                |[row, col], steps| [row * 10 + col, 50, steps],
                Coordinates::Flat {
                    term: 0,
                    width: 10,
                    adds_cols: false,
                },
                0,
                false,
            ),
        ];
        for (write, coordinates, first_index, counts_down) in table {
            let mut events = Vec::new();
            for (steps, cell) in (0..).zip([[1, 2], [1, 3], [2, 3], [2, 2]]) {
                events.push(Event {
                    node,
                    action: Action::Enter,
                });
                let reads = write(cell, steps).into_iter().enumerate();
                events.extend(reads.map(|(term, value)| Event {
                    node,
                    action: Action::Read {
                        term,
                        value,
                        sign: b'n',
                    },
                }));
            }
            let clock = Some(Clock {
                term: 2,
                counts_down,
                first: 0,
            });
            let expected = Search {
                routine: node,
                coordinates,
                corner: [first_index; 2],
                begins_at_door: false,
                clock,
            };
            assert_eq!(Search::find(&source, &[(case, &events)]), Some(expected));
        }
    }
}
