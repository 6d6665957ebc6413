//! The endless, numbered sequence of files that the search runs. Each is within the fair cost.
//!
//! It opens with the quick batches, then goes once through the files of the standard suite, and
//! from then on puts a round of quick batches before each further file, made from a new key.

use crate::dataset::Plan;
use crate::generators::{Draw, FilePlan, Key, STRESS_QUICK, make_file};
use crate::maze::{Case, Symmetry};
use crate::plumbing::error::Result;
use crate::plumbing::notes::Unheard;

/// Quick batches before each suite file after the first pass. This gives the suite's large boards
/// about half of the time.
const QUICK_ROUNDS: usize = 3;

pub struct Batches {
    key: Key,
    quick: Vec<FilePlan>,
    suite: Vec<FilePlan>,
}

/// Files to run one after another, and the families that they come from.
pub struct Batch {
    pub files: Vec<Vec<Case>>,
    pub families: Vec<String>,
}

impl Batches {
    /// The suite's revision is fixed, so that a seed keeps its counter-example.
    pub fn new(key: Key) -> Result<Self> {
        let quick = Plan::own(STRESS_QUICK)?.files;
        Ok(Self {
            key,
            quick,
            suite: Plan::find("standard@1".as_ref(), &Unheard)?.files,
        })
    }

    /// How many batches it takes to reach every kind of file.
    pub fn first_pass(&self) -> usize {
        self.quick.len() + self.suite.len()
    }

    pub fn get(&self, index: usize) -> Result<Batch> {
        let key = self.key.child(&index.to_string());
        if index < self.quick.len() {
            return batch(&self.quick[index], key, |cases| vec![cases]);
        }
        if index < self.first_pass() {
            return batch(&self.suite[index - self.quick.len()], key, |cases| {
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
            batch(plan, key, |cases| vec![sometimes_shorter(cases, &mut draw)])
        } else {
            let plan = &self.suite[round % self.suite.len()];
            batch(plan, key, |cases| every_turn(&cases, &mut draw))
        }
    }
}

fn batch(
    plan: &FilePlan,
    key: Key,
    vary: impl FnOnce(Vec<Case>) -> Vec<Vec<Case>>,
) -> Result<Batch> {
    let file = make_file(plan, key)?;
    Ok(Batch {
        files: vary(file.cases),
        families: file
            .families
            .into_iter()
            .map(|family| family.name)
            .collect(),
    })
}

fn sometimes_shorter(mut cases: Vec<Case>, draw: &mut Draw) -> Vec<Case> {
    if draw.one_in(4) {
        cases.truncate(1 + draw.below(cases.len() as u32) as usize);
    }
    cases
}

/// A dear file is used eight times over. Turning every case alike only renames the directions, so
/// the plain cost stays as it is, while a program's own search differs.
fn every_turn(cases: &[Case], draw: &mut Draw) -> Vec<Vec<Case>> {
    let mut files = Vec::new();
    for symmetry in Symmetry::ALL {
        let mut file: Vec<_> = cases.iter().map(|case| case.turned(symmetry)).collect();
        if symmetry != Symmetry::IDENTITY {
            file.rotate_left(draw.below(cases.len() as u32) as usize);
        }
        files.push(file);
    }
    files
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::input_text;
    use crate::solve::cost::is_fair;

    #[test]
    fn later_batches_are_valid_and_fair_too() {
        let batches = Batches::new(Key::new(1)).unwrap();
        for later in 0..80 {
            for cases in batches.get(batches.first_pass() + later).unwrap().files {
                crate::validate(input_text(&cases).as_bytes(), "batch").unwrap();
                assert!(is_fair(&cases));
            }
        }
    }
}
