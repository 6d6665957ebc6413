//! Keeps a mark from depending on the seed.

use rayon::prelude::*;

use crate::{Fault, catalogue};
use tempter_generators::{FilePlan, Key, MadeFile, Sampler, make_file};
use tempter_maze::solve::cost::plain_cost;
use tempter_maze::{Case, Test};
use tempter_plumbing::error::{Error, Result};

/// For one file: the cases that may be drawn, and what they may cost together.
const MAX_DRAWN: usize = 60_000;
const MAX_COST: u64 = 200_000_000;
const MAX_REJECTED_FILES: usize = 8;

/// A file of one case is drawn at most so often, and changed so often each time.
const MAX_CLIMBS: usize = 2000;
const STEPS: usize = 400;
/// What a changed case may cost the plain DFS.
const CHEAP: u64 = 20_000;

type Variant = (&'static Fault, usize);

fn variants() -> Vec<Variant> {
    let of = |fault: &'static Fault| fault.variants().map(move |variant| (fault, variant));
    catalogue().flat_map(of).collect()
}

fn catches(test: &Test, (fault, variant): &Variant) -> bool {
    fault.mistakes(test, *variant).next().is_some()
}

/// The indices of a few of the tests, which catch all that they all do, and have a YES and a NO if those have. The first
/// `kept` are among them.
pub fn enough_of(tests: &[Test], kept: usize) -> Vec<usize> {
    let catchers = |variant: &Variant| {
        Vec::from_iter((0..tests.len()).filter(|&index| catches(&tests[index], variant)))
    };
    let mut needs: Vec<Vec<usize>> = variants().par_iter().map(catchers).collect();
    for answer in [true, false] {
        needs.push(
            (0..tests.len())
                .filter(|&index| tests[index].answers.contains(&answer))
                .collect(),
        );
    }
    cover(needs, kept)
}

/// Greedily. Each need lists the numbers that meet it.
fn cover(mut needs: Vec<Vec<usize>>, kept: usize) -> Vec<usize> {
    let mut chosen: Vec<usize> = (0..kept).collect();
    loop {
        needs.retain(|need| !need.iter().any(|number| chosen.contains(number)));
        let worth = |number: &&usize| needs.iter().filter(|need| need.contains(number)).count();
        let Some(&best) = needs.iter().flatten().max_by_key(worth) else {
            chosen.sort_unstable();
            return chosen;
        };
        chosen.push(best);
    }
}

/// The variants of faults that a subtask lets through.
pub struct Spared {
    spared: Vec<Variant>,
    /// Those that its drawn files have to catch.
    wanted: Vec<Variant>,
}

impl Spared {
    pub fn by(tests: &[Test]) -> Self {
        let passes = |variant: &Variant| !tests.iter().any(|test| catches(test, variant));
        Self {
            spared: variants().into_par_iter().filter(passes).collect(),
            wanted: Vec::new(),
        }
    }

    pub fn all_but(faults: &[&Fault]) -> Self {
        let is_listed = |fault: &Fault| faults.iter().any(|it| it.name == fault.name);
        let (wanted, spared) = variants()
            .into_iter()
            .partition(|(fault, _)| is_listed(fault));
        Self { spared, wanted }
    }

    /// More files of these kinds, with which the tests catch every fault that is not spared. Each comes with its kind.
    pub fn further_files<'a>(
        &self,
        kinds: &[&'a FilePlan],
        tests: &[Test],
        key: Key,
    ) -> Result<Vec<(&'a FilePlan, MadeFile)>> {
        let is_left = |variant: &&Variant| !tests.iter().any(|test| catches(test, variant));
        let wanted: Vec<Variant> = self.wanted.par_iter().filter(is_left).copied().collect();
        let (mut left, mut files) = (wanted.clone(), Vec::new());
        let (mut tries, mut cost_left) = (0, MAX_COST);
        for (draw, &kind) in kinds.iter().cycle().take(MAX_DRAWN).enumerate() {
            if left.is_empty() || tries == MAX_CLIMBS {
                break;
            }
            let key = key.child(&format!("further-{draw}"));
            let mut file = make_file(kind, key)?;
            let Some(cost) = plain_cost(&file.cases, cost_left) else {
                break;
            };
            cost_left = cost_left.saturating_sub(cost);
            let drawn = Test::unnamed(file.cases.clone());
            if !left.iter().any(|variant| catches(&drawn, variant)) {
                continue;
            }
            tries += 1;
            match file.cases[..] {
                [case] => file.cases = vec![self.climb(case, &left, kind, key)],
                _ => file = self.make_file(kind, key)?.unwrap_or(file),
            }
            if self.pass(&file.cases) {
                let test = Test::unnamed(file.cases.clone());
                left.retain(|variant| !catches(&test, variant));
                files.push((kind, file, test));
            }
        }
        if let Some((fault, _)) = left.first() {
            return Err(Error::Invalid(format!(
                "no drawn file catches `{}` and spares the faults that `catches` leaves out; list more of those, or add a file of another family",
                fault.name
            )));
        }
        let catchers = |variant| {
            (0..files.len())
                .filter(|&index| catches(&files[index].2, variant))
                .collect()
        };
        let chosen = cover(wanted.iter().map(catchers).collect(), 0);
        let files = files
            .into_iter()
            .enumerate()
            .filter(|(index, _)| chosen.contains(index));
        Ok(files.map(|(_, (kind, file, _))| (kind, file)).collect())
    }

    fn pass(&self, cases: &[Case]) -> bool {
        let test = Test::unnamed(cases.into());
        !self.spared.iter().any(|variant| catches(&test, variant))
    }

    /// Few cases catch one fault and spare the rest, so a drawn one is changed step by step: to catch fewer of
    /// the spared faults, and then more of `wanted`. It keeps its size and its answer, and a NO keeps its need for a search.
    fn climb(&self, drawn: Case, wanted: &[Variant], plan: &FilePlan, key: Key) -> Case {
        let mut faults: Vec<&[Variant]> = self
            .spared
            .chunk_by(|one, other| one.0.name == other.0.name)
            .collect();
        // `None` if it is over the limit. The faults that it counts move to the front, to be tried first.
        let mut harm_of = |test: &Test, limit: usize| {
            let mut harm = 0;
            for index in 0..faults.len() {
                if faults[index].iter().any(|variant| catches(test, variant)) {
                    faults[..=index].rotate_right(1);
                    harm += 1;
                }
                (harm <= limit).then_some(())?;
            }
            Some(harm)
        };
        let gain_of = |test: &Test| {
            wanted
                .iter()
                .filter(|variant| catches(test, variant))
                .count()
        };
        let shape = |test: &Test| {
            (
                test.cases[0].maze.size(),
                test.answers[0],
                test.cases[0].is_trivial_no(),
            )
        };
        let first = Test::unnamed(vec![drawn]);
        let (mut best, mut harm, mut gain) = (
            drawn,
            harm_of(&first, usize::MAX).unwrap_or(0),
            gain_of(&first),
        );
        let mut sampler = Sampler::new(plan.bounds, key.child("climb"));
        for _ in 0..STEPS {
            let Some(case) = sampler
                .near(best)
                .filter(|case| plain_cost(&[*case], CHEAP).is_some())
            else {
                continue;
            };
            let test = Test::unnamed(vec![case]);
            if shape(&test) == shape(&first)
                && let Some(new_harm) = harm_of(&test, harm)
            {
                let new_gain = gain_of(&test);
                if new_gain >= gain || (new_harm < harm && new_gain > 0) {
                    (best, harm, gain) = (case, new_harm, new_gain);
                }
            }
        }
        best
    }

    /// The planned file, of cases that catch none of them. `None` if the draws give no such file.
    pub fn make_file(&self, plan: &FilePlan, key: Key) -> Result<Option<MadeFile>> {
        let mut file = make_file(plan, key)?;
        let wanted = std::mem::take(&mut file.cases).len();
        if wanted == 1 && !self.spared.is_empty() {
            for draw in 0..MAX_CLIMBS {
                let key = key.child(&draw.to_string());
                let drawn = make_file(plan, key)?.cases;
                file.cases = drawn
                    .into_iter()
                    .map(|case| self.climb(case, &self.wanted, plan, key))
                    .collect();
                if self.pass(&file.cases) {
                    return Ok(Some(file));
                }
            }
            return Ok(None);
        }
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

#[cfg(test)]
mod tests {
    #[test]
    fn a_cover_meets_every_need_that_can_be_met() {
        for (needs, kept, expected) in [
            (vec![vec![0, 2], vec![1, 2], vec![]], 0, vec![2]),
            (vec![vec![0, 2], vec![1], vec![3]], 1, vec![0, 1, 3]),
            (vec![], 2, vec![0, 1]),
        ] {
            assert_eq!(super::cover(needs, kept), expected);
        }
    }
}
