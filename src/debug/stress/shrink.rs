//! Makes a failing file smaller for as long as it keeps failing: by removing cases first, and by
//! simplifying them second.
//!
//! The first candidate in order that fails is taken, so the result does not depend on the number of workers.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use rayon::prelude::*;

use super::simplify::{all_without_a_line, simpler, simplest};
use tempter_maze::{Bounds, Case};
use tempter_plumbing::error::Result;

/// Of one run, so that an allowance lasts for only so many.
const LEAST_COST: Duration = Duration::from_millis(2);

pub struct Shrinker<F> {
    /// The smallest file known to fail.
    pub cases: Vec<Case>,
    bounds: Bounds,
    fails: F,
    /// Of CPU time.
    allowance: Duration,
    /// Hashes of the files that passed. In a file of equal cases, most removals are the same one.
    passed: HashSet<u64>,
    hasher: RandomState,
    /// Whether a candidate was left untried for lack of time.
    pub ran_out: bool,
}

impl<F: Fn(&[Case]) -> Result<(bool, Duration)> + Sync> Shrinker<F> {
    /// `fails` also says how much CPU time it took to find out.
    pub fn new(cases: Vec<Case>, bounds: Bounds, allowance: Duration, fails: F) -> Self {
        Self {
            cases,
            bounds,
            fails,
            allowance,
            passed: HashSet::new(),
            hasher: RandomState::new(),
            ran_out: false,
        }
    }

    /// Takes the candidate if it fails.
    pub fn offer(&mut self, candidate: Vec<Case>) -> Result<bool> {
        self.offer_each(vec![candidate])
    }

    /// Takes the first that fails. A few are run at once.
    fn offer_each(&mut self, mut candidates: Vec<Vec<Case>>) -> Result<bool> {
        candidates.dedup();
        candidates.retain(|it| {
            !it.is_empty() && *it != self.cases && !self.passed.contains(&self.hasher.hash_one(it))
        });
        for wave in candidates.chunks(rayon::current_num_threads()) {
            self.ran_out |= self.allowance.is_zero();
            if self.ran_out {
                break;
            }
            let results: Vec<(bool, Duration)> = wave
                .par_iter()
                .map(|candidate| (self.fails)(candidate))
                .collect::<Result<_>>()?;
            for (candidate, (fails, cpu)) in wave.iter().zip(results) {
                self.allowance = self.allowance.saturating_sub(cpu.max(LEAST_COST));
                if fails {
                    self.cases.clone_from(candidate);
                    return Ok(true);
                }
                self.passed.insert(self.hasher.hash_one(candidate));
            }
        }
        Ok(false)
    }

    /// Goes on until no case can be removed and none made simpler.
    pub fn finish(&mut self) -> Result<()> {
        loop {
            let before = self.cases.clone();
            self.drop_cases()?;
            self.simplify_cases()?;
            if self.cases == before {
                return Ok(());
            }
        }
    }

    /// Removes runs of cases, halving their length down to one.
    pub fn drop_cases(&mut self) -> Result<()> {
        let mut length = self.cases.len().next_power_of_two();
        while length > 1 && !self.ran_out {
            length /= 2;
            if self.cases.len() > 8 * length {
                self.flatten()?;
            }
            let mut at = 0;
            while at < self.cases.len() && !self.ran_out {
                let rest = self.cases.get(at + length..).unwrap_or_default();
                if !self.offer([&self.cases[..at], rest].concat())? {
                    at += length;
                }
            }
        }
        Ok(())
    }

    /// A file that stays long may need only its length. Making its cases equal saves trying each.
    fn flatten(&mut self) -> Result<()> {
        let count = self.cases.len();
        let last = self.cases[count - 1];
        let simplest = simplest(&self.bounds);
        if self.cases[..count - 1].iter().all(|&case| case == simplest) {
            return Ok(());
        }
        let mut all_but_last = vec![simplest; count];
        all_but_last[count - 1] = last;
        for candidate in [vec![simplest; count], all_but_last, vec![last; count]] {
            if self.offer(candidate)? {
                break;
            }
        }
        Ok(())
    }

    fn simplify_cases(&mut self) -> Result<()> {
        self.offer_each(
            all_without_a_line(&self.cases, &self.bounds)
                .into_iter()
                .collect(),
        )?;
        for at in 0..self.cases.len() {
            while !self.ran_out && self.simplify_case(at)? {}
        }
        Ok(())
    }

    /// Cases of the same maze are simplified together first, as twins and runs of copies need.
    fn simplify_case(&mut self, at: usize) -> Result<bool> {
        let old = self.cases[at];
        let is_first_of_its_maze =
            self.cases.iter().position(|case| case.maze == old.maze) == Some(at);
        let mut candidates = Vec::new();
        for new in simpler(old, &self.bounds) {
            candidates.extend(is_first_of_its_maze.then(|| changed_alike(&self.cases, old, new)));
            let mut alone = self.cases.clone();
            alone[at] = new;
            candidates.push(alone);
        }
        self.offer_each(candidates)
    }
}

/// The cases with `new` for each `old`, and its maze for `old`'s wherever else that is used.
fn changed_alike(cases: &[Case], old: Case, new: Case) -> Vec<Case> {
    let mut changed = cases.to_vec();
    for case in &mut changed {
        if *case == old {
            *case = new;
        } else if case.maze == old.maze {
            case.maze = new.maze;
        }
    }
    changed
}

#[cfg(test)]
mod tests {
    use super::*;
    use tempter_maze::shorthand;
    use tempter_problem::Edition;

    fn shrunk(fails: fn(&[Case]) -> bool, time: Duration) -> (Vec<Case>, bool) {
        let cases = shorthand("4 4 5 S.X./..X./..XD/.... + 3 4 5 S.X./..X./...D").repeat(50);
        let mut shrinker = Shrinker::new(cases, Edition::default().bounds, time, |cases| {
            Ok((fails(cases), Duration::ZERO))
        });
        shrinker.finish().unwrap();
        (shrinker.cases, shrinker.ran_out)
    }

    #[test]
    fn keeps_only_what_the_failure_needs() {
        let hour = Duration::from_secs(3600);
        assert_eq!(
            shrunk(|cases| cases.len() > 70, hour),
            (shorthand("2 2 1 SD/XX").repeat(71), false)
        );
        let (pair, _) = shrunk(
            |cases| {
                cases
                    .windows(2)
                    .any(|w| w[0].maze.rows() > w[1].maze.rows())
            },
            hour,
        );
        assert_eq!(
            pair.iter()
                .map(|case| case.maze.size().area())
                .collect::<Vec<_>>(),
            [6, 4]
        );
    }

    #[test]
    fn stops_at_the_end_of_its_allowance_with_what_it_has() {
        let (cases, ran_out) = shrunk(|_| true, Duration::ZERO);
        assert_eq!((cases.len(), ran_out), (100, true));
    }
}
