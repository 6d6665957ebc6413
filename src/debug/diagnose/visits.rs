//! Cuts a trace into the calls of one function, or the turns of one loop.

use super::trace::{Action, Event};
use tempter_source::{Node, Shape};

/// One call of a function, or one turn of a loop.
pub struct Visit {
    pub caller: Option<usize>,
    /// Indices of the events in it, without those of the visits that it makes.
    pub events: Vec<usize>,
    /// By term, the first value that it read.
    values: Vec<Option<i64>>,
    /// Those terms, in the order in which it read them.
    pub terms: Vec<usize>,
    /// How many of them are its parameters, which come first.
    pub parameters: usize,
}

impl Visit {
    pub fn value(&self, term: usize) -> Option<i64> {
        *self.values.get(term)?
    }

    pub fn terms_with(&self, value: i64) -> impl Iterator<Item = usize> {
        self.terms
            .iter()
            .copied()
            .filter(move |&term| self.values[term] == Some(value))
    }
}

pub fn visits(routine: Node, events: &[Event]) -> Vec<Visit> {
    let mut visits: Vec<Visit> = Vec::new();
    // For each function that is running, the visit that it serves, and whether it is that visit's own.
    let mut frames = vec![(None, false)];
    let function = routine
        .enclosing(Shape::Function)
        .unwrap_or(routine.source.root());
    let is_after_loop =
        |node: Node| routine.is_loop() && function.holds(node) && !routine.holds(node);
    for (index, event) in events.iter().enumerate() {
        let top = frames.len() - 1;
        let (mut current, is_own) = frames[top];
        let is_new =
            event.node == routine.id && matches!(event.action, Action::Enter | Action::Turn);
        if is_new {
            visits.push(Visit {
                caller: current.filter(|_| !routine.is_loop()),
                events: Vec::new(),
                values: Vec::new(),
                terms: Vec::new(),
                parameters: 0,
            });
            current = Some(visits.len() - 1);
        }
        match event.action {
            Action::Enter => frames.push((current, is_new)),
            Action::Leave => frames.truncate(top.max(1)),
            _ if is_new => frames[top] = (current, true),
            _ if is_own
                && is_after_loop(Node {
                    id: event.node,
                    ..routine
                }) =>
            {
                (frames[top], current) = ((None, false), None)
            }
            _ => {}
        }
        let Some(visit) = current.map(|current| &mut visits[current]) else {
            continue;
        };
        visit.events.push(index);
        if let Action::Read { term, value, .. } = event.action {
            visit.values.resize(visit.values.len().max(term + 1), None);
            if visit.values[term].is_none() {
                visit.values[term] = Some(value);
                visit.terms.push(term);
                let node = Node {
                    id: event.node,
                    ..routine
                };
                if routine.holds(node) && node.enclosing(Shape::Parameter).is_some() {
                    visit.parameters = visit.terms.len();
                }
            }
        }
    }
    visits
}
