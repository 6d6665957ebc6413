//! Models of the mistakes that solutions make, to measure a dataset and to name a program's fault.
//!
//! A model gives the answers that a program with that one mistake would give. It may use the
//! reference to get there quickly: a model of a lost branch never searches a NO.

pub mod cheats;
mod cover;
mod filling;
mod geometry;
mod guesses;
mod loophole;
mod memo;
mod narrow;
mod needs;
mod never_unmarks;
mod pruning;
mod rules;
mod state;
mod steady;
mod suspects;
mod walk;

pub use filling::{
    CHEATS_FILE, Filled, FilledFile, HardFiles, Quota, Stage, TIMING_YES, TimingFiles,
};
pub use steady::{Spared, SteadyFile, enough_of};
pub use suspects::{Match, Suspects};

use rayon::prelude::*;

use needs::{Needs, ShownBy, Witness};
use tempter_maze::{Case, Direction, DirectionOrder, ORDERS, Test};

/// Every fault, grouped by kind.
pub fn catalogue() -> impl Iterator<Item = &'static Fault> {
    [
        rules::ALL,
        geometry::ALL,
        pruning::ALL,
        memo::ALL,
        narrow::ALL,
        guesses::ALL,
        state::ALL,
    ]
    .into_iter()
    .flatten()
}

pub fn named(name: &str) -> Option<&'static Fault> {
    catalogue().find(|fault| fault.name == name)
}

pub struct Fault {
    pub name: &'static str,
    /// One sentence for the programmer who made it.
    pub hint: &'static str,
    shown_by: ShownBy,
    needs: Needs,
    model: Model,
}

/// A model's answer to one case; `None` where a bounded search could not tell.
pub type Reply = Option<bool>;

/// A mistake can often be made in several ways, its variants. Data catches it only if it catches
/// them all. The `bool` that a model gets is the right answer.
#[derive(Clone, Copy)]
enum Model {
    Rule(fn(&Case, bool) -> Reply),
    /// Allows more than the rules do, and is asked only about a NO that passes its first checks.
    /// Each way of doing so has two variants. Both check the parity, and the second checks the number of open cells too.
    Lenient(&'static [fn(&Case) -> Reply]),
    /// With this many variants.
    Variants(usize, fn(&Case, bool, usize) -> Reply),
    /// With a variant for each direction.
    Directed(fn(&Case, bool, Direction) -> Reply),
    /// With a variant for each direction order.
    Ordered(fn(&Case, bool, DirectionOrder) -> Reply),
    /// Sees the whole file, and may stop before its end.
    File(fn(&Test) -> Vec<Reply>),
}

impl Fault {
    /// The `gen` command that catches it.
    pub fn command(&self) -> String {
        self.shown_by.command()
    }

    /// The index of the first test by which every variant has failed.
    pub fn caught_by(&self, tests: &[Test]) -> Option<usize> {
        let first_failure = |variant| {
            tests
                .iter()
                .position(|test| self.mistakes(test, variant).next().is_some())
        };
        self.variants()
            .into_par_iter()
            .map(first_failure)
            .try_reduce(|| 0, |a, b| Some(a.max(b)))
    }

    /// Whether it is one member of the family of [`cheats`] that has its name.
    pub fn is_cheat(&self) -> bool {
        self.needs.witness == Witness::LongSearch
    }

    /// Whether it allows more moves than the rules do.
    pub fn is_lenient(&self) -> bool {
        matches!(self.model, Model::Lenient(_))
    }

    pub fn variants(&self) -> std::ops::Range<usize> {
        let count = match self.model {
            Model::Rule(_) | Model::File(_) => 1,
            Model::Lenient(ways) => 2 * ways.len(),
            Model::Variants(count, _) => count,
            Model::Directed(_) => Direction::ALL.len(),
            Model::Ordered(_) => ORDERS.len(),
        };
        0..count
    }

    /// Worked out only as they are asked for, where the model allows.
    pub fn replies<'a>(
        &self,
        test: &'a Test,
        variant: usize,
    ) -> Box<dyn Iterator<Item = Reply> + 'a> {
        let cases = test.answered();
        match self.model {
            Model::Rule(reply) => Box::new(cases.map(move |(case, yes)| reply(case, yes))),
            Model::Lenient(ways) => Box::new(cases.map(move |(case, yes)| {
                let lacks_cells = variant % 2 == 1 && case.steps() >= case.maze.open_count();
                if yes || !case.has_right_parity() || lacks_cells {
                    Some(yes)
                } else {
                    ways[variant / 2](case)
                }
            })),
            Model::Variants(_, reply) => {
                Box::new(cases.map(move |(case, yes)| reply(case, yes, variant)))
            }
            Model::Directed(reply) => {
                Box::new(cases.map(move |(case, yes)| reply(case, yes, Direction::ALL[variant])))
            }
            Model::Ordered(reply) => {
                Box::new(cases.map(move |(case, yes)| reply(case, yes, ORDERS[variant])))
            }
            Model::File(replies) => Box::new(replies(test).into_iter()),
        }
    }

    /// The index of each case that is answered wrongly, or not at all.
    pub fn mistakes<'a>(&self, test: &'a Test, variant: usize) -> impl Iterator<Item = usize> + 'a {
        let mut replies = self.replies(test, variant);
        (0..test.answers.len()).filter(move |&index| match replies.next() {
            Some(reply) => reply == Some(!test.answers[index]),
            None => true,
        })
    }
}
