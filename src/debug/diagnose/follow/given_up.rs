//! Finds the test at which a program gives up a right path, by experiment: the program is run again with
//! that one result reversed, and then gets further.

use super::{Follower, walk};
use crate::diagnose::route::{Route, right_path};
use crate::diagnose::search::Cell;
use crate::diagnose::trace::{Action, Event, Trace};
use crate::diagnose::walk::{Reason, Walk, cell_name};
use tempter_plumbing::error::Result;
use tempter_plumbing::escape;
use tempter_plumbing::messages::Message;
use tempter_source::{Node, Shape};

/// In all the runs with a reversed test together.
const MAX_EVENTS_FLIPPED: usize = 150_000;
const MAX_VALUES_SHOWN: usize = 4;
const MAX_CODE_SHOWN: usize = 80;

impl Follower<'_> {
    /// Each of these events that is a test, the last first, with the run in which it has the other result.
    fn flip_each(
        &self,
        indices: impl DoubleEndedIterator<Item = usize>,
    ) -> Result<Vec<(usize, Trace, Route)>> {
        let is_test = |event: &&Event| matches!(event.action, Action::Test(_));
        let affordable = MAX_EVENTS_FLIPPED / (1 + self.skipped.len() + self.events.len());
        let tests: Vec<usize> = indices
            .rev()
            .filter(|&index| is_test(&&self.events[index]))
            .take(affordable)
            .collect();
        let number = |&index: &usize| {
            self.skipped
                .iter()
                .chain(&self.events[..=index])
                .filter(is_test)
                .count()
        };
        let traces = self.tracer.with_flips(
            self.builder,
            &self.test,
            &tests.iter().map(number).collect::<Vec<_>>(),
        )?;
        let mut runs = Vec::new();
        for (index, trace) in tests.into_iter().zip(traces) {
            let events = trace.events.get(self.skipped.len()..).unwrap_or_default();
            let route = Route::of(&self.search, &self.tracer.source, events, &self.case);
            runs.push((index, trace, route));
        }
        Ok(runs)
    }

    /// The line of the test at that event, and its code, result and values. Where it only calls a function, a
    /// test within that says more.
    fn describe(&self, tests: &[usize]) -> Option<(usize, Message)> {
        let functions = self.tracer.source.all(Shape::Function);
        let calls_own = |index: &&usize| {
            self.node(self.events[**index].node)
                .all(Shape::Call)
                .iter()
                .any(|call| functions.iter().any(|it| it.name() == call.name()))
        };
        let &index = tests
            .iter()
            .find(|index| !calls_own(index))
            .or(tests.first())?;
        let (clause, terms) = (self.node(self.events[index].node), self.tracer.terms());
        let is_array = |node: Node| {
            node.parent()
                .is_some_and(|it| it.is(Shape::Index) && it.start() == node.start())
        };
        let mut values: Vec<String> = Vec::new();
        for event in self.events[..index].iter().rev().take_while(|event| {
            clause.holds(self.node(event.node)) && event.node != clause.id
                || matches!(event.action, Action::Read { .. }) && event.node == clause.id
        }) {
            if let Action::Read { term, value, sign } = event.action
                && event.node != clause.id
                && !terms[term].code.contains('#')
                && !is_array(self.node(event.node))
            {
                let value = match u8::try_from(value) {
                    Ok(letter) if sign == b'l' => format!("'{}'", escape::visible([letter])),
                    _ if sign == b'b' => self.builder.syntax.bool(value != 0).into(),
                    _ => value.to_string(),
                };
                let shown = format!(
                    "`{}` = {value}",
                    escape::clipped(terms[term].code.as_bytes(), MAX_CODE_SHOWN)
                );
                values.retain(|known| *known != shown);
                values.insert(0, shown);
            }
        }
        values.truncate(MAX_VALUES_SHOWN);
        let values = Vec::from_iter(
            (!values.is_empty())
                .then(|| Message::new("test-values").with("values", values.join(", "))),
        );
        let code = clause
            .text()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        let truth = u32::from(self.events[index].action == Action::Test(true));
        Some((
            clause.line(),
            Message::new("test-is")
                .with("code", escape::clipped(code.as_bytes(), MAX_CODE_SHOWN))
                .with("truth", truth)
                .with("values", values),
        ))
    }

    /// `length` leaves out the events in which it finds the end of the input.
    pub(super) fn never_searches(&self, length: usize) -> Result<Option<Walk>> {
        // Reversing a test while it reads the maze would only give it another maze.
        let first = self.events[..length]
            .iter()
            .rposition(|event| event.action == Action::Turn)
            .unwrap_or(0);
        let is_about_reading = |index: &usize| {
            let node = self.node(self.events[*index].node);
            node.enclosing_loop().is_some_and(|inner| {
                inner.holds(self.node(self.events[first].node))
                    && !inner.holds(self.node(self.search.routine))
                    && inner.enclosing_loop().is_some()
            })
        };
        let runs = self.flip_each((first..length).filter(|index| !is_about_reading(index)))?;
        let starting: Vec<usize> = runs
            .iter()
            .filter(|(_, _, route)| route.furthest(&self.case).is_some())
            .map(|run| run.0)
            .collect();
        let Some(cells) = right_path(&self.case) else {
            return Ok(None);
        };
        let mut walk = walk(
            cells,
            0,
            None,
            Reason::NeverSearches,
            Message::new("walk-never-searches"),
        );
        if let Some((line, test)) = self.describe(&starting) {
            walk.line = Some(line);
            walk.message = walk.message.and(
                Message::new("walk-stopped-before")
                    .with("line", line)
                    .with("test", test),
            );
        }
        Ok(Some(walk))
    }

    /// Unless it has been seen to succeed at the cell before one.
    fn enters_doors(&self) -> bool {
        !self.signs_of_success(0).is_empty() || self.signs_of_success(1).is_empty()
    }

    fn leaves_loop(&self, event: &Event) -> bool {
        let node = self.node(event.node);
        event.action == Action::Step
            && matches!(node.shape(), Shape::Break | Shape::Return)
            && node.enclosing_loop().is_some()
            && self.node(self.search.routine).holds(node)
    }

    /// Where a visit ends its loop over the directions, or else makes its last call of the search.
    fn line_of_last_move(&self, events: &[usize]) -> Option<usize> {
        let search = self.node(self.search.routine);
        let mut statements = events
            .iter()
            .rev()
            .filter_map(|&index| self.node(self.events[index].node).statement());
        statements
            .find(|it| search.holds(*it) && it.calls(search))
            .map(Node::line)
    }

    /// Also if it comes there at a time that is not known.
    fn may_come_to(&self, cell: Cell, steps: usize) -> bool {
        (0..self.route.0.len()).any(|stop| {
            let path = self.route.path_to(stop);
            let is_timed = path[0] == self.route.0[0].cell;
            self.route.0[stop].cell == cell && (!is_timed || path.len() == steps + 1)
        })
    }

    /// Many programs test a cell only once they are on it.
    fn is_known_to_stray(&self) -> bool {
        let source = &self.tracer.source;
        self.route.strays(&self.case)
            || self.roles.runs.iter().any(|(case, trace)| {
                Route::of(&self.search, source, &trace.events, case).strays(case)
            })
    }

    pub(super) fn given_up(&self) -> Result<Option<Walk>> {
        let Some((stop, mut cells)) = self.route.furthest(&self.case) else {
            return Ok(None);
        };
        let (own, step) = (&self.route.0[stop], self.route.path_to(stop).len() - 1);
        let may_stray = self.is_known_to_stray();
        let (mut further, mut accepted) = (Vec::new(), Vec::new());
        for (index, trace, route) in self.flip_each(own.events.iter().copied())? {
            // It has to go on from the same place, and not by skipping a branch that it took before.
            let Some(same) = (0..route.0.len()).find(|&other| {
                route.0[other].cell == own.cell && route.path_to(other) == cells[..=step]
            }) else {
                continue;
            };
            let goes_to = |cell: Cell| {
                route.0[same]
                    .next
                    .iter()
                    .any(|&next| route.0[next].cell == cell)
            };
            let is_at_door = step + 1 == cells.len();
            if !is_at_door
                && !own
                    .next
                    .iter()
                    .all(|&next| goes_to(self.route.0[next].cell))
            {
                continue;
            }
            // A test that kept it off a wall, or on the board, was about another step.
            if !may_stray && route.strays(&self.case) {
                continue;
            }
            match route.furthest(&self.case) {
                Some((end, path))
                    if route.path_to(end).len() > step + 1 && path[..=step] == cells[..=step] =>
                {
                    further.push((index, path))
                }
                _ if trace.answer == Some(true)
                    && step + 1 + usize::from(!self.enters_doors()) >= cells.len() =>
                {
                    accepted.push(index)
                }
                _ => {}
            }
        }
        if let Some((_, path)) = further.first().cloned() {
            accepted = further
                .into_iter()
                .filter(|(_, other)| other[step + 1] == path[step + 1])
                .map(|(index, _)| index)
                .collect();
            cells = path;
        }
        let summary = Message::new("walk-follows")
            .with("step", step)
            .with("cell", cell_name(cells[step]));
        let last_line = self.last_line(own.events.iter().copied());
        let (line, reason, more) = match (self.describe(&accepted), cells.get(step + 1)) {
            (Some((line, test)), _) => (
                Some(line),
                Reason::Refused,
                Message::new("walk-refused")
                    .with("line", line)
                    .with("test", test),
            ),
            (None, None) => {
                return Ok(Some(walk(
                    cells,
                    step,
                    last_line,
                    Reason::LosesSuccess,
                    Message::new("walk-loses-success"),
                )));
            }
            (None, Some(_)) if step + 2 == cells.len() && !self.enters_doors() => return Ok(None),
            // A loop's paths are known only by its clock, so it may have made that step after all.
            (None, Some(next))
                if self.node(self.search.routine).is_loop()
                    && self.may_come_to(*next, step + 1) =>
            {
                return Ok(None);
            }
            (None, Some(&next)) => match own
                .events
                .iter()
                .rev()
                .map(|&index| self.events[index])
                .find(|event| self.leaves_loop(event))
                .map(|event| self.node(event.node).line())
            {
                Some(line) => (
                    Some(line),
                    Reason::NeverTried,
                    Message::new("walk-never-tried")
                        .with("line", line)
                        .with("next", cell_name(next)),
                ),
                // It may have put that cell on its stack, and never come to it.
                None if self.node(self.search.routine).is_loop() => {
                    return Ok(Some(walk(cells, step, None, Reason::NeverTried, summary)));
                }
                None => (
                    self.line_of_last_move(&own.events),
                    Reason::NeverTried,
                    Message::new("walk-not-entered").with("next", cell_name(next)),
                ),
            },
        };
        Ok(Some(Walk {
            cells,
            step,
            line,
            reason,
            message: summary.clone().and(more),
            summary,
        }))
    }
}
