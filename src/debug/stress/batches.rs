//! The endless, numbered sequence of files that the search runs. Each is within the fair cost.
//!
//! It opens with the quick batches, then goes once through the files of the standard suite, and
//! from then on puts a round of quick batches before each further file, made from a new key.

use rayon::prelude::*;

use tempter_generators::{Draw, FilePlan, Key, STRESS_QUICK, make_file};
use tempter_maze::{Bounds, Case, Symmetry};
use tempter_plumbing::error::Result;
use tempter_plumbing::notes::Silent;
use tempter_problem::Edition;
use tempter_problem::dataset::{self, Plan, Test, fitted_files};

/// Quick batches before each suite file after the first pass. This gives the suite's large boards
/// about half of the time.
const QUICK_ROUNDS: usize = 3;
/// Fewer cases than this would all come from a file's first families.
const MIN_BATCH: usize = 100;

/// Bounds with room for a whole batch, which is then split into files.
fn batch_bounds(mut bounds: Bounds) -> Bounds {
    bounds.max_cases = bounds.max_cases.max(MIN_BATCH);
    bounds
}

/// Whether the original's data would do for this edition.
fn is_original(edition: &Edition) -> bool {
    let original = Edition::default();
    edition.bounds == original.bounds
        && edition.subtasks.is_empty()
        && edition.goal == original.goal
}

/// The files of one of the plans of `stress`, as far as the edition's bounds allow.
pub fn own_files(plan: &str, edition: &Edition) -> Result<Vec<FilePlan>> {
    let mut files = Vec::new();
    for file in Plan::own(plan)?.files {
        files.push(if is_original(edition) {
            file.plan
        } else {
            file.plan.cut_down_to(&batch_bounds(edition.bounds))
        });
    }
    Ok(files)
}

pub struct Batches<'a> {
    key: Key,
    edition: &'a Edition,
    quick: Vec<FilePlan>,
    suite: Vec<FilePlan>,
}

/// Files to run one after another, and the families that they come from.
pub struct Batch {
    pub files: Vec<Vec<Case>>,
    pub families: Vec<String>,
}

impl<'a> Batches<'a> {
    pub fn new(key: Key, edition: &'a Edition) -> Result<Self> {
        let mut suite = Vec::new();
        if is_original(edition) {
            let plan = Plan::find("standard".as_ref(), &Silent)?;
            suite.extend(plan.files.into_iter().map(|file| file.plan));
        } else {
            for (_, mut stage) in edition.stages() {
                stage.bounds = batch_bounds(stage.bounds);
                suite.extend(fitted_files(edition, &stage)?);
            }
        }
        Ok(Self {
            key,
            edition,
            quick: own_files(STRESS_QUICK, edition)?,
            suite,
        })
    }

    pub fn has_standard_suite(&self) -> bool {
        is_original(self.edition)
    }

    /// The standard suite is expensive to make, so the original's is taken from the cache, at seed 0.
    pub fn suite(&self) -> Result<Vec<Test>> {
        let mut tests = Vec::new();
        if self.has_standard_suite() {
            let plan = Plan::find("standard".as_ref(), &Silent)?;
            for test in dataset::suite(&plan, 0, true, &Silent)?.tests {
                let restyled = if test.io == self.edition.io {
                    test.clone()
                } else {
                    self.edition.test(test.cases)
                };
                tests.push(Test {
                    name: test.name,
                    ..restyled
                });
            }
            return Ok(tests);
        }
        let make = |plan: &FilePlan| make_file(plan, self.key.child(&plan.name));
        for file in self
            .suite
            .par_iter()
            .map(make)
            .collect::<Result<Vec<_>>>()?
        {
            tests.extend(self.edition.tests(&file.cases));
        }
        Ok(tests)
    }

    /// A batch of the quick kinds, another for each number.
    pub fn fresh(&self, number: usize) -> Result<Vec<Test>> {
        let key = self.key.child(&format!("fresh {number}"));
        let file = make_file(&self.quick[number % self.quick.len()], key)?;
        Ok(self.edition.tests(&file.cases))
    }

    /// Of quick batches.
    pub fn kinds(&self) -> usize {
        self.quick.len()
    }

    /// How many batches it takes to reach every kind of file.
    pub fn first_pass(&self) -> usize {
        self.quick.len() + self.suite.len()
    }

    pub fn get(&self, index: usize) -> Result<Batch> {
        let key = self.key.child(&index.to_string());
        if index < self.quick.len() {
            return self.batch(&self.quick[index], key, |cases| vec![cases]);
        }
        if index < self.first_pass() {
            return self.batch(&self.suite[index - self.quick.len()], key, |cases| {
                vec![cases]
            });
        }

        let later = index - self.first_pass();
        let quick_in_a_round = QUICK_ROUNDS * self.quick.len();
        let round = later / (quick_in_a_round + 1);
        let place = later % (quick_in_a_round + 1);
        let mut draw = key.stream(0);
        if place < quick_in_a_round {
            let plan = &self.quick[place % self.quick.len()];
            self.batch(plan, key, |cases| vec![sometimes_shorter(cases, &mut draw)])
        } else {
            let plan = &self.suite[round % self.suite.len()];
            self.batch(plan, key, |cases| {
                every_turn(&cases, &self.edition.bounds, &mut draw)
            })
        }
    }

    fn batch(
        &self,
        plan: &FilePlan,
        key: Key,
        vary: impl FnOnce(Vec<Case>) -> Vec<Vec<Case>>,
    ) -> Result<Batch> {
        let file = make_file(plan, key)?;
        let mut files = Vec::new();
        if !file.cases.is_empty() {
            for cases in vary(file.cases) {
                files.extend(cases.chunks(self.edition.bounds.max_cases).map(Vec::from));
            }
        }
        let families = file.families.into_iter().map(|family| family.name);
        Ok(Batch {
            files,
            families: families.collect(),
        })
    }
}

fn sometimes_shorter(mut cases: Vec<Case>, draw: &mut Draw) -> Vec<Case> {
    if draw.one_in(4) {
        cases.truncate(1 + draw.below(cases.len() as u32) as usize);
    }
    cases
}

/// An expensive file is used eight times over. Turning every case alike only renames the directions, so
/// the plain cost stays as it is, while a program's own search differs.
fn every_turn(cases: &[Case], bounds: &Bounds, draw: &mut Draw) -> Vec<Vec<Case>> {
    let mut files = Vec::new();
    for symmetry in Symmetry::ALL {
        let mut file: Vec<_> = cases.iter().map(|case| case.turned(symmetry)).collect();
        if symmetry != Symmetry::IDENTITY {
            file.rotate_left(draw.below(cases.len() as u32) as usize);
        }
        if bounds.allow_each(&file) {
            files.push(file);
        }
    }
    files
}

#[cfg(test)]
mod tests {
    use super::*;
    use tempter_maze::solve::cost::is_fair;

    #[test]
    fn later_batches_are_valid_and_fair_too() {
        let edition = Edition::default();
        let batches = Batches::new(Key::new(1), &edition).unwrap();
        for later in 0..80 {
            for cases in batches.get(batches.first_pass() + later).unwrap().files {
                tempter_problem::validate(edition.io.input_text(&cases).as_bytes(), "batch")
                    .unwrap();
                assert!(is_fair(&cases));
            }
        }
    }
}
