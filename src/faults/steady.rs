//! Keeps a mark from depending on the seed.

use rayon::prelude::*;

use crate::{Fault, catalogue};
use tempter_generators::{FilePlan, Key, MadeFile, make_file};
use tempter_maze::solve::cost::plain_cost;
use tempter_maze::{Case, Test};
use tempter_plumbing::error::Result;

/// For one file: the cases that may be drawn, and what they may cost together.
const MAX_DRAWN: usize = 60_000;
const MAX_COST: u64 = 200_000_000;
const MAX_REJECTED_FILES: usize = 8;

/// The variants of faults that some tests let through.
pub struct Spared(Vec<(&'static Fault, usize)>);

impl Spared {
    pub fn by(tests: &[Test]) -> Self {
        let all: Vec<_> = catalogue()
            .flat_map(|fault| fault.variants().map(move |variant| (fault, variant)))
            .collect();
        let passes = |(fault, variant): &(&Fault, usize)| {
            tests
                .iter()
                .all(|test| fault.mistakes(test, *variant).next().is_none())
        };
        Self(all.into_par_iter().filter(passes).collect())
    }

    fn pass(&self, cases: &[Case]) -> bool {
        let test = Test::unnamed(cases.into());
        self.0
            .iter()
            .all(|(fault, variant)| fault.mistakes(&test, *variant).next().is_none())
    }

    /// The planned file, of cases that catch none of them. `None` if the draws give no such file.
    pub fn make_file(&self, plan: &FilePlan, key: Key) -> Result<Option<MadeFile>> {
        let mut file = make_file(plan, key)?;
        let wanted = std::mem::take(&mut file.cases).len();
        let mut rejected = 0;
        let mut cost_left = MAX_COST;
        for draw in 0..MAX_DRAWN / wanted.max(1) {
            let drawn = make_file(plan, key.child(&draw.to_string()))?.cases;
            let Some(cost) = plain_cost(&drawn, cost_left) else {
                break;
            };
            cost_left = cost_left.saturating_sub(cost);
            file.cases
                .par_extend(drawn.into_par_iter().filter(|case| self.pass(&[*case])));
            if file.cases.len() < wanted {
                continue;
            }
            file.cases.truncate(wanted);
            // One case may still spoil the next.
            if self.pass(&file.cases) {
                return Ok(Some(file));
            }
            file.cases.clear();
            rejected += 1;
            if rejected == MAX_REJECTED_FILES {
                break;
            }
        }
        Ok(None)
    }
}
