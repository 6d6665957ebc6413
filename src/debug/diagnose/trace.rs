//! What an instrumented program did on one input.
//!
//! The log has a line for each event: a sign, the number of a node, and for a value the value and the path
//! to it within that node's. `>` and `<` enter and leave a function, `o` is a turn of a loop, `s` a statement,
//! `t` and `f` a clause with its result, and `n`, `l` and `b` a number, a letter and a bool.

use std::sync::Mutex;

use super::harness::{Builder, FLIP, Harness, LOGS_ALL, PRELUDE, Request, Trial, TrialEnding};
use tempter_judge::Printed;
use tempter_plumbing::error::Result;
use tempter_plumbing::lock;
use tempter_problem::dataset::Test;
use tempter_source::{Node, Shape, Source, Syntax, Variables, words};

/// A longer log is cut off.
const MAX_EVENTS: u64 = 60_000;

/// Something that has a value, such as `n`, `p.x` or `len(path)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    pub code: String,
    /// The variable that it is, or is a part of, with the place of its declaration.
    pub variable: Option<(String, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    Enter,
    Leave,
    Turn,
    Step,
    Test(bool),
    Read { term: usize, value: i64, sign: u8 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Event {
    pub node: usize,
    pub action: Action,
}

#[derive(Default)]
pub struct Trace {
    pub events: Vec<Event>,
    /// To the last case.
    pub answer: Option<bool>,
    pub ending: TrialEnding,
}

/// The terms that have been seen, by their numbers.
#[derive(Default)]
struct Terms {
    all: Vec<Term>,
    /// For each node, its paths and their terms' numbers.
    by_node: Vec<Vec<(String, usize)>>,
}

pub struct Tracer {
    pub source: Source,
    harness: Harness,
    terms: Mutex<Terms>,
}

impl Tracer {
    pub fn build(builder: Builder, bytes: Vec<u8>) -> Result<Option<Self>> {
        let Some(source) = Source::parse(builder.syntax, bytes) else {
            return Ok(None);
        };
        let harness = Harness::build(builder, &[], |left_out| {
            tempter_source::traced(&source, PRELUDE, left_out)
        })?;
        Ok(harness.map(|harness| Self {
            source,
            harness,
            terms: Mutex::default(),
        }))
    }

    pub fn terms(&self) -> Vec<Term> {
        lock(&self.terms).all.clone()
    }

    pub fn trace(&self, builder: Builder, test: &Test) -> Result<Trace> {
        Ok(self
            .with_flips(builder, test, &[0])?
            .pop()
            .unwrap_or_default())
    }

    /// One run for each number, in which the test of that number, from 1, has the other result.
    pub fn with_flips(&self, builder: Builder, test: &Test, flips: &[usize]) -> Result<Vec<Trace>> {
        let source = if builder.syntax == Syntax::Python {
            self.harness.instrumented.text.as_str()
        } else {
            ""
        };
        let request = |&flip| Request {
            settings: vec![(LOGS_ALL, 1), (FLIP, flip)],
            source: source.into(),
        };
        let requests: Vec<Request> = flips.iter().map(request).collect();
        let trials = self.harness.run(builder, &requests, test, MAX_EVENTS)?;
        let variables = Variables::of(&self.source);
        Ok(trials
            .iter()
            .map(|trial| self.read(trial, test, &variables))
            .collect())
    }

    fn read(&self, trial: &Trial, test: &Test, variables: &Variables) -> Trace {
        let mut terms = lock(&self.terms);
        let events = trial
            .log
            .lines()
            .filter_map(|line| terms.event(line, &self.source, variables));
        let answers = Printed::of(&trial.stdout, &test.io, test.cases.len()).answers;
        Trace {
            events: events.collect(),
            answer: answers.get(test.cases.len().wrapping_sub(1)).copied(),
            ending: trial.ending,
        }
    }
}

impl Terms {
    /// The program can write in its own log, so a line may be anything.
    fn event(&mut self, line: &str, source: &Source, variables: &Variables) -> Option<Event> {
        let mut fields = line.split(' ');
        let (sign, node) = (
            fields.next()?.bytes().next()?,
            source.node(fields.next()?.parse().ok()?)?,
        );
        let action = match sign {
            b'>' => Action::Enter,
            b'<' => Action::Leave,
            b'o' => Action::Turn,
            b's' => Action::Step,
            b't' | b'f' => Action::Test(sign == b't'),
            _ => {
                let value = fields.next()?.parse::<i32>().ok()?.into();
                Action::Read {
                    term: self.number(node, fields.next().unwrap_or_default(), variables),
                    value,
                    sign,
                }
            }
        };
        Some(Event {
            node: node.id,
            action,
        })
    }

    fn number(&mut self, node: Node, path: &str, variables: &Variables) -> usize {
        if self.by_node.len() <= node.id {
            self.by_node.resize(node.id + 1, Vec::new());
        }
        if let Some((_, number)) = self.by_node[node.id]
            .iter()
            .find(|(known, _)| known == path)
        {
            return *number;
        }
        let variable = node
            .all(Shape::Name)
            .into_iter()
            .find_map(|name| variables.named_by(name));
        let field = path.strip_prefix('#').and_then(|index| {
            field_name(
                variable?.type_name,
                index.parse().ok()?,
                node.source,
                variables,
            )
        });
        let term = Term {
            code: node.compact() + &field.map_or(path.into(), |field| format!(".{field}")),
            variable: variable.map(|variable| (variable.name.text().into(), variable.name.start())),
        };
        let number = self
            .all
            .iter()
            .position(|known| *known == term)
            .unwrap_or(self.all.len());
        if number == self.all.len() {
            self.all.push(term);
        }
        self.by_node[node.id].push((path.into(), number));
        number
    }
}

/// C's harness sees a struct as a row of `int`s.
fn field_name<'a>(
    type_name: &str,
    index: usize,
    source: &Source,
    variables: &Variables<'a>,
) -> Option<&'a str> {
    if type_name.contains("pair") {
        return ["first", "second"].get(index).copied();
    }
    let class = source.all(Shape::Class).into_iter().find(|class| {
        words(type_name).any(|word| word == class.name())
            && !class.all(Shape::Declaration).is_empty()
    })?;
    let mut fields = variables
        .0
        .iter()
        .filter(|field| class.holds(field.name) && field.name.is(Shape::Label))
        .take_while(|field| field.type_name == "int" && field.rank == 0);
    fields.nth(index).map(|field| field.name.text())
}
