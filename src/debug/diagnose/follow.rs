//! Follows a program through a case that it gets wrong, and finds its walk.
//!
//! The walk that it accepts is the one at whose end it does what it does at the door when it says YES
//! on other mazes.

mod given_up;

use std::collections::BTreeSet;

use super::harness::{Builder, TrialEnding};
use super::roles::Roles;
use super::route::{Route, right_path};
use super::search::{Cell, Search, cell_of, distance, on_board};
use super::trace::{Action, Event, Tracer};
use super::walk::{Reason, Walk, bad_ending, cell_name, first_bad_step};
use super::{Observation, board};
use tempter_maze::Case;
use tempter_plumbing::error::Result;
use tempter_plumbing::messages::Message;
use tempter_problem::dataset::Test;
use tempter_source::{Node, Shape};

struct Follower<'a> {
    tracer: &'a Tracer,
    builder: Builder<'a>,
    roles: &'a Roles,
    search: Search,
    test: Test,
    /// The last of the test, as the search sees it.
    case: Case,
    /// Those of that case alone.
    events: &'a [Event],
    /// How many come before them.
    skipped: &'a [Event],
    route: Route,
}

/// Adds the walk, and any misreading, in the last of `cases`, to which the real program gives the wrong answer `given`, or none.
pub fn follow(
    tracer: &Tracer,
    builder: Builder,
    observation: &mut Observation,
    test_of: &(dyn Fn(&[Case]) -> Test + Sync),
    cases: &[Case],
    given: Option<bool>,
) -> Result<()> {
    let Some((last, earlier)) = cases.split_last() else {
        return Ok(());
    };
    let test = test_of(cases);
    let (trace, before) = rayon::join(
        || tracer.trace(builder, &test),
        || tracer.trace(builder, &test_of(earlier)),
    );
    let (trace, before) = (trace?, before?);
    // The instrumented build has to fail as the real one does.
    if trace.answer != given
        || (given.is_none() && trace.ending == TrialEnding::Finished)
        || before.ending == TrialEnding::OutOfFuel && !earlier.is_empty()
    {
        return Ok(());
    }
    let is_same = |(one, other): &(&Event, &Event)| {
        one.node == other.node
            && (one.action == other.action || matches!(one.action, Action::Read { .. }))
    };
    let (skipped, rest) = trace.events.split_at(if earlier.is_empty() {
        0
    } else {
        trace
            .events
            .iter()
            .zip(&before.events)
            .take_while(is_same)
            .count()
    });
    let ending = rest
        .iter()
        .rev()
        .zip(before.events[skipped.len()..].iter().rev())
        .take_while(is_same)
        .count();
    let (events, roles) = (&rest[..rest.len() - ending], &observation.roles);
    observation.misread = board::misread(&tracer.source, rest, last, &test.io);
    let Some(search) = roles.search.filter(|_| observation.misread.is_none()) else {
        return Ok(());
    };
    let case = search.facing(last);
    let route = Route::of(&search, &tracer.source, rest, &case);
    let follower = Follower {
        tracer,
        builder,
        roles,
        search,
        test,
        case,
        events: rest,
        skipped,
        route,
    };

    // A loop's path is known only by its clock, and its stack may hold an earlier case's cells.
    let is_blind =
        follower.node(search.routine).is_loop() && (search.clock.is_none() || !earlier.is_empty());
    let mut walk = match given {
        Some(_) if observation.one_way.is_some() => follower.one_way_only(),
        _ if is_blind => None,
        Some(true) => follower.accepted(),
        Some(false) if follower.route.0.is_empty() => follower.never_searches(events.len())?,
        Some(false) => follower.given_up()?,
        None => follower.broken_off(trace.ending),
    };
    if let Some(walk) = walk.as_mut().filter(|_| search.begins_at_door) {
        walk.cells.reverse();
        walk.step = walk.cells.len() - 1 - walk.step;
        for message in [&mut walk.message, &mut walk.summary] {
            *message = Message::new("walk-reversed").and(message.clone());
        }
    }
    observation.walk = walk;
    Ok(())
}

fn walk(
    cells: Vec<Cell>,
    step: usize,
    line: Option<usize>,
    reason: Reason,
    message: Message,
) -> Walk {
    Walk {
        cells,
        step,
        line,
        reason,
        summary: message.clone(),
        message,
    }
}

impl Follower<'_> {
    fn node(&self, id: usize) -> Node<'_> {
        Node {
            source: &self.tracer.source,
            id,
        }
    }

    /// Of the last statement or test among these events.
    fn last_line(&self, events: impl DoubleEndedIterator<Item = usize>) -> Option<usize> {
        let is_shown = |event: &Event| matches!(event.action, Action::Step | Action::Test(_));
        events
            .rev()
            .map(|index| self.events[index])
            .find(is_shown)
            .map(|event| self.node(event.node).line())
    }

    /// Shows a right path, as far as it is a shortest one.
    fn one_way_only(&self) -> Option<Walk> {
        let shortest = || Case::new(self.case.maze, self.case.maze.distance()?.into());
        let cells = right_path(&self.case).or_else(|| right_path(&shortest()?))?;
        let is_detour = |step: &usize| {
            on_board(&self.case, cells[*step])
                .and_then(|at| self.case.maze.start().distance(at, self.case.maze.open()))
                < Some(*step as u32)
        };
        let step = (0..cells.len())
            .find(is_detour)
            .map_or(cells.len() - 1, |step| step - 1);
        let message = Message::new("walk-never-backtracks");
        Some(walk(
            cells,
            step,
            Some(self.node(self.search.routine).line()),
            Reason::NeverBacktracks,
            message,
        ))
    }

    /// What it does first of all `gap` steps from the door whenever it says YES, and never when it says NO.
    fn signs_of_success(&self, gap: i64) -> BTreeSet<Event> {
        let mut signs: Option<BTreeSet<Event>> = None;
        for (case, trace) in self
            .roles
            .runs
            .iter()
            .filter(|(_, trace)| trace.answer == Some(true))
        {
            let case = self.search.facing(case);
            let mut is_at_door = vec![false; trace.events.len()];
            for stop in Route::of(&self.search, &self.tracer.source, &trace.events, &case).0 {
                for index in stop.events {
                    is_at_door[index] = distance(stop.cell, cell_of(case.maze.door())) == gap;
                }
            }
            let (mut seen, mut own) = (BTreeSet::new(), BTreeSet::new());
            for (event, is_at_door) in trace.events.iter().zip(is_at_door) {
                if matches!(event.action, Action::Step | Action::Test(_))
                    && seen.insert(*event)
                    && is_at_door
                {
                    own.insert(*event);
                }
            }
            signs = Some(signs.map_or(own.clone(), |signs| &signs & &own));
        }
        let mut signs = signs.unwrap_or_default();
        for (_, trace) in self
            .roles
            .runs
            .iter()
            .filter(|(_, trace)| trace.answer == Some(false))
        {
            signs.retain(|sign| !trace.events.contains(sign));
        }
        signs
    }

    fn accepted(&self) -> Option<Walk> {
        let (door, stops) = (cell_of(self.case.maze.door()), &self.route.0);
        let mut has_signs = false;
        // Some searches enter the door, and some see it from the cell before.
        for gap in [0, 1] {
            let signs = self.signs_of_success(gap);
            let shown_at = |stop: &usize| {
                signs
                    .iter()
                    .filter(|&sign| {
                        stops[*stop]
                            .events
                            .iter()
                            .any(|&index| self.events[index] == *sign)
                    })
                    .count()
            };
            if signs.is_empty() {
                continue;
            }
            has_signs = true;
            let Some(stop) = (0..stops.len())
                .rev()
                .max_by_key(shown_at)
                .filter(|stop| 2 * shown_at(stop) > signs.len())
            else {
                break;
            };
            let mut cells = self.route.path_to(stop);
            if gap == 1 {
                // It may have seen something else there, such as an earlier maze's door.
                (distance(stops[stop].cell, door) == 1).then_some(())?;
                cells.push(door);
            }
            let accepting = stops[stop]
                .events
                .iter()
                .copied()
                .filter(|&index| signs.contains(&self.events[index]));
            let line = self.last_line(accepting);
            let (step, reason, message, line) = match first_bad_step(&cells, &self.case) {
                Some((step, reason, message)) => (
                    step,
                    reason,
                    message,
                    self.line_of_step(stop, step).or(line),
                ),
                None => bad_ending(&cells, &self.case)
                    .map(|(step, reason, message)| (step, reason, message, line))?,
            };
            return Some(walk(
                cells,
                step,
                line,
                reason,
                Message::new("walk-accepts").and(message),
            ));
        }
        let message = Message::new("walk-no-walk").with("yes", self.test.io.yes.as_str());
        let is_near_door = stops.iter().any(|stop| distance(stop.cell, door) <= 1);
        (!is_near_door && has_signs).then(|| {
            walk(
                vec![cell_of(self.case.maze.start())],
                0,
                None,
                Reason::NoWalk,
                message,
            )
        })
    }

    /// The line that made that step of the path to `stop`. A loop takes its steps from a stack.
    fn line_of_step(&self, stop: usize, step: usize) -> Option<usize> {
        let back: Vec<usize> =
            std::iter::successors(Some(stop), |&stop| self.route.0[stop].previous).collect();
        let entered = &self.route.0[*back.iter().rev().nth(step)?];
        let before = self.route.0[entered.previous?]
            .events
            .iter()
            .copied()
            .filter(|&index| index < entered.events[0]);
        let is_call = |&index: &usize| {
            self.node(self.events[index].node)
                .enclosing(Shape::Arguments)
                .is_some()
                || self.events[index].action == Action::Step
        };
        let line = self
            .node(self.events[before.rev().find(is_call)?].node)
            .line();
        (!self.node(self.search.routine).is_loop()).then_some(line)
    }

    /// The path on which it crashed, or on which it ran on if that breaks a rule.
    fn broken_off(&self, ending: TrialEnding) -> Option<Walk> {
        // Java and Python leave each call on the way up, so that is not where it ended.
        let last_in = |stop: usize| {
            self.route.0[stop]
                .events
                .iter()
                .rfind(|&&index| self.events[index].action != Action::Leave)
        };
        let stop = (0..self.route.0.len()).max_by_key(|&stop| last_in(stop))?;
        let mut cells = self.route.path_to(stop);
        let Some((step, reason, message)) = first_bad_step(&cells, &self.case) else {
            let last = self
                .events
                .iter()
                .rposition(|event| event.action != Action::Leave)?;
            (ending == TrialEnding::Crashed && last_in(stop) == Some(&last)).then_some(())?;
            let step = cells.len() - 1;
            let message = Message::new("walk-crashes")
                .with("step", step)
                .with("cell", cell_name(cells[step]));
            let line = self.node(self.events[last].node).line();
            return Some(walk(cells, step, Some(line), Reason::Crashes, message));
        };
        cells.truncate(step + 1);
        Some(walk(
            cells,
            step,
            self.line_of_step(stop, step),
            reason,
            Message::new("walk-breaks-off").and(message),
        ))
    }
}
