//! The tree of paths that a search took in one case.

use super::search::{Cell, Search, cell_of, distance, is_open, on_board};
use super::trace::Event;
use super::visits::visits;
use tempter_maze::Case;
use tempter_maze::solve::{find_path, solve};
use tempter_source::Source;

/// The end of one path.
pub struct Stop {
    pub cell: Cell,
    pub previous: Option<usize>,
    pub next: Vec<usize>,
    /// Indices of the events while the search stood here.
    pub events: Vec<usize>,
}

/// In the order in which they were first reached.
pub struct Route(pub Vec<Stop>);

impl Route {
    pub fn of(search: &Search, source: &Source, events: &[Event], case: &Case) -> Self {
        let mut stops: Vec<Stop> = Vec::new();
        let Some(routine) = source.node(search.routine) else {
            return Self(stops);
        };
        let visits = visits(routine, events);
        let mut stop_of: Vec<Option<usize>> = Vec::new();
        let mut firsts = Vec::new();
        for (visit, from) in visits
            .iter()
            .zip(search.predecessors(routine, &visits, case))
        {
            let previous = from.and_then(|from| stop_of[from]);
            let Some(cell) = search.cell(visit, case) else {
                stop_of.push(None);
                continue;
            };
            let siblings = previous.map_or(&firsts, |previous| &stops[previous].next);
            let index = siblings
                .iter()
                .copied()
                .find(|&sibling| stops[sibling].cell == cell)
                .unwrap_or(stops.len());
            if index == stops.len() {
                stops.push(Stop {
                    cell,
                    previous,
                    next: Vec::new(),
                    events: Vec::new(),
                });
                previous
                    .map_or(&mut firsts, |previous| &mut stops[previous].next)
                    .push(index);
            }
            stops[index].events.extend(&visit.events);
            stop_of.push(Some(index));
        }
        Self(stops)
    }

    pub fn path_to(&self, stop: usize) -> Vec<Cell> {
        let back = std::iter::successors(Some(stop), |&stop| self.0[stop].previous);
        let mut path: Vec<Cell> = back.map(|stop| self.0[stop].cell).collect();
        path.reverse();
        path
    }

    /// Whether it enters a wall, or leaves the board.
    pub fn strays(&self, case: &Case) -> bool {
        self.0.iter().any(|stop| !is_open(case, stop.cell))
    }

    /// The stop that is furthest along any right path, and the whole of that path.
    pub fn furthest(&self, case: &Case) -> Option<(usize, Vec<Cell>)> {
        let is_start =
            |stop: &Stop| stop.previous.is_none() && stop.cell == cell_of(case.maze.start());
        let mut level = vec![(self.0.iter().position(is_start)?, *case)];
        loop {
            let mut deeper = Vec::new();
            for &(stop, rest) in &level {
                for &next in &self.0[stop].next {
                    let cell = on_board(case, self.0[next].cell)
                        .filter(|_| distance(self.0[stop].cell, self.0[next].cell) == 1);
                    if cell == Some(case.maze.door()) && rest.time == 1 {
                        return Some((next, self.path_to(next)));
                    }
                    let after = cell
                        .filter(|cell| cell.meets(rest.maze.floor()))
                        .and_then(|cell| rest.after_step(cell));
                    deeper.extend(after.filter(solve).map(|after| (next, after)));
                }
            }
            if deeper.is_empty() {
                let (stop, rest) = level[0];
                return Some((
                    stop,
                    [&self.path_to(stop)[..], &right_path(&rest)?[1..]].concat(),
                ));
            }
            level = deeper;
        }
    }
}

pub fn right_path(case: &Case) -> Option<Vec<Cell>> {
    Some(
        find_path(case)?
            .iter()
            .map(|at| [at.row.into(), at.col.into()])
            .collect(),
    )
}
