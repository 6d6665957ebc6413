//! The endless, numbered sequence of files that the search runs. Each is within the fair cost.
//!
//! It opens with the quick batches, then goes once through the files of the standard suite, and
//! from then on puts a round of quick batches before each further file, made from a new key.

use crate::dataset::{BuiltFile, FilePlan, Plan, make_file};
use crate::generators::Key;
use crate::maze::Case;
use crate::plumbing::error::Result;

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
        let quick = Plan::parse(include_str!("quick.toml"), "quick", "".as_ref())?.files;
        Ok(Self {
            key,
            quick,
            suite: Plan::find("standard@1".as_ref())?.files,
        })
    }

    /// How many batches it takes to reach every kind of file.
    pub fn first_pass(&self) -> usize {
        self.quick.len() + self.suite.len()
    }

    pub fn get(&self, index: usize) -> Result<Batch> {
        let key = self.key.child(&index.to_string());
        let Some(later) = index.checked_sub(self.first_pass()) else {
            let plan = self
                .quick
                .get(index)
                .unwrap_or_else(|| &self.suite[index - self.quick.len()]);
            return batch(plan, key, |cases| vec![cases]);
        };
        let mut draw = key.stream(0);
        let period = QUICK_ROUNDS * self.quick.len() + 1;
        if later % period + 1 < period {
            return batch(
                &self.quick[later % period % self.quick.len()],
                key,
                |mut cases| {
                    if draw.one_in(4) {
                        cases.truncate(1 + draw.below(cases.len() as u32) as usize);
                    }
                    vec![cases]
                },
            );
        }
        // A dear file is used eight times over. Turning every case alike only renames the
        // directions, so the plain cost stays as it is, while a program's own search differs.
        batch(
            &self.suite[later / period % self.suite.len()],
            key,
            |cases| {
                let turned = |symmetry| {
                    let mut file: Vec<_> = cases.iter().map(|case| case.turned(symmetry)).collect();
                    file.rotate_left(if symmetry == 0 {
                        0
                    } else {
                        draw.below(cases.len() as u32) as usize
                    });
                    file
                };
                (0..8).map(turned).collect()
            },
        )
    }
}

fn batch(
    plan: &FilePlan,
    key: Key,
    vary: impl FnOnce(Vec<Case>) -> Vec<Vec<Case>>,
) -> Result<Batch> {
    let BuiltFile { cases, families } = make_file(plan, key)?;
    Ok(Batch {
        files: vary(cases),
        families: families.into_iter().map(|family| family.name).collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::limits::{FAIR_COST, MAX_CASES};

    #[test]
    fn later_batches_are_valid_and_fair_too() {
        let batches = Batches::new(Key::new(1)).unwrap();
        let files =
            (0..80).flat_map(|later| batches.get(batches.first_pass() + later).unwrap().files);
        for cases in files {
            assert!(
                (1..=MAX_CASES).contains(&cases.len()) && cases.iter().all(Case::is_within_limits)
            );
            assert!(crate::plain_cost(&cases, FAIR_COST).is_some());
        }
    }
}
