//! Which of a program's terms hold N, M, T and the two ends, seen on mazes where those all differ.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::harness::Builder;
use super::search::{Coordinates, Search, cell_of, row_length};
use super::trace::{Action, Event, Term, Trace, Tracer};
use super::visits::visits;
use tempter_maze::{Case, shorthand};
use tempter_plumbing::error::Result;
use tempter_problem::dataset::Test;
use tempter_source::{Node, Shape};

/// A YES with a detour, a YES without, and a NO whose door is reached early. Their rims are walls, so that
/// a faulty bounds test does no harm.
pub const MAZES: &str = "5 6 8 XXXXXX/X.S..X/XX...X/XX..DX/XXXXXX + 6 4 3 XXXX/X.DX/X..X/XS.X/X..X/XXXX \
                     + 5 5 5 XXXXX/XD..X/XX.XX/X.S.X/XXXXX";
/// For a program that searches only when the parity is wrong.
const ODD_MAZES: &str =
    "5 6 7 XXXXXX/X.S..X/XX...X/XX..DX/XXXXXX + 6 4 4 XXXX/X.DX/X..X/XS.X/X..X/XXXX";

/// For a search that begins at the door, `Start` is that end, and `Door` the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Rows,
    Cols,
    Time,
    StartRow,
    StartCol,
    /// As one number.
    Start,
    DoorRow,
    DoorCol,
    Door,
}

#[derive(Default)]
pub struct Roles {
    /// By their numbers.
    pub terms: Vec<Term>,
    pub holders: Vec<(Role, Term)>,
    pub search: Option<Search>,
    /// The number of the search's node. If no coordinates were seen, that of a function which calls itself.
    pub routine: Option<usize>,
    pub runs: Vec<(Case, Trace)>,
    /// Those of the source that ran.
    pub lines: BTreeSet<usize>,
}

impl Roles {
    /// `test_of` puts cases in the style that the program reads.
    pub fn observe(
        tracer: &Tracer,
        builder: Builder,
        test_of: &(dyn Fn(&[Case]) -> Test + Sync),
    ) -> Result<Self> {
        let mut roles = Self::default();
        for mazes in [MAZES, ODD_MAZES] {
            let run = |case| Ok((case, tracer.trace(builder, &test_of(&[case]))?));
            roles.runs.extend(
                shorthand(mazes)
                    .into_par_iter()
                    .map(run)
                    .collect::<Result<Vec<_>>>()?,
            );
            let events: Vec<(Case, &[Event])> = roles
                .runs
                .iter()
                .map(|(case, trace)| (*case, &trace.events[..]))
                .collect();
            roles.search = Search::find(&tracer.source, &events);
            if roles.search.is_some() {
                break;
            }
        }
        let nodes: BTreeSet<usize> = roles
            .runs
            .iter()
            .flat_map(|(_, trace)| &trace.events)
            .map(|event| event.node)
            .collect();
        roles.lines = nodes
            .into_iter()
            .filter_map(|id| Some(tracer.source.node(id)?.line()))
            .collect();
        let recurses = |function: &Node| {
            roles.runs.iter().any(|(_, trace)| {
                visits(*function, &trace.events)
                    .iter()
                    .any(|visit| visit.caller.is_some())
            })
        };
        let recursive = || {
            let functions = tracer.source.all(Shape::Function);
            // One that starts in the wrong place may end at once.
            let written = || functions.iter().copied().find(|it| it.calls(*it));
            let seen = functions.iter().copied().find(recurses);
            seen.or_else(written).map(|function| function.id)
        };
        roles.routine = roles.search.map(|search| search.routine).or_else(recursive);
        roles.terms = tracer.terms();
        roles.find_holders();

        Ok(roles)
    }

    /// What each role's value is in this case.
    fn values(&self, case: &Case) -> Vec<(Role, i64)> {
        let maze = self.search.map_or(*case, |search| search.facing(case)).maze;
        let mut values = vec![
            (Role::Rows, maze.rows().into()),
            (Role::Cols, maze.cols().into()),
            (Role::Time, case.steps().into()),
        ];
        let corner = self.search.map_or([0, 0], |search| search.corner);
        for (end, roles) in [
            (maze.start(), [Role::StartRow, Role::StartCol, Role::Start]),
            (maze.door(), [Role::DoorRow, Role::DoorCol, Role::Door]),
        ] {
            let [row, col] = [0, 1].map(|axis| cell_of(end)[axis] + corner[axis]);
            values.extend([(roles[0], row), (roles[1], col)]);
            if let Some(Coordinates::Flat {
                width, adds_cols, ..
            }) = self.search.map(|search| search.coordinates)
            {
                values.push((roles[2], row * row_length(width, adds_cols, case) + col));
            }
        }
        values
    }

    /// A holder has the role's value whenever it is read, in two runs at least. It may also be 0 or -1,
    /// before the input is read or after its end.
    fn find_holders(&mut self) {
        let mut seen = vec![vec![Vec::new(); self.runs.len()]; self.terms.len()];
        for (run, (_, trace)) in self.runs.iter().enumerate() {
            for event in &trace.events {
                if let Action::Read {
                    term,
                    value: value @ 1..,
                    ..
                } = event.action
                    && seen[term][run].last() != Some(&value)
                {
                    seen[term][run].push(value);
                }
            }
        }
        let expected: Vec<_> = self
            .runs
            .iter()
            .map(|(case, _)| self.values(case))
            .collect();
        for (index, &(role, _)) in expected[0].iter().enumerate() {
            for (term, by_run) in self.terms.iter().zip(&seen) {
                let read: Vec<_> = by_run
                    .iter()
                    .zip(&expected)
                    .filter(|(values, _)| !values.is_empty())
                    .collect();
                if read.len() > 1
                    && read
                        .iter()
                        .all(|(values, expected)| values[..] == [expected[index].1])
                {
                    self.holders.push((role, term.clone()));
                }
            }
        }
        // The plainest first, and in an order that does not depend on which run ended first.
        self.holders.sort_by_key(|(_, term)| {
            (
                term.code.len(),
                term.variable.as_ref().map(|(_, at)| *at),
                term.code.clone(),
            )
        });
    }
}
