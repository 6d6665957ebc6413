//! Keeps a mark from depending on the seed: a subtask's files catch the faults that it lists, and spare the others.

mod climb;
mod variant;

use rayon::prelude::*;

use crate::Fault;
use crate::cover::{Candidate, Variants, cover};
use climb::Climb;
use tempter_generators::{FilePlan, Key, MadeFile, make_file};
use tempter_maze::solve::cost::plain_cost;
use tempter_maze::{Case, Test};
use tempter_plumbing::error::{Error, Result};
use variant::{Variant, met_by, passing};

/// For one file: the cases that may be drawn, and what they may cost together.
const MAX_DRAWN: usize = 60_000;
const MAX_COST: u64 = 200_000_000;
const MAX_REJECTED_FILES: usize = 8;
/// A file of one case is drawn at most so often.
const MAX_CLIMBS: usize = 2000;
/// A climb tends to end with as few walls as it may have, so the wandering after it may have fewer still.
const WALL_PERCENT: u32 = 25;
const WANDERING_WALL_PERCENT: u32 = 12;

/// A file, and the planned one of whose kind it is.
pub struct SteadyFile<'a> {
    pub kind: &'a FilePlan,
    pub made: MadeFile,
}

impl SteadyFile<'_> {
    fn test(&self) -> Test {
        Test::unnamed(self.made.cases.clone())
    }
}

/// The indices of a few of the tests, which catch all that they all do, and have a YES and a NO if those have. The first
/// `kept` are among them.
pub fn enough_of(tests: &[Test], kept: usize) -> Vec<usize> {
    let variants = passing(&Variant::all(), &tests[..kept]);
    let candidate = |(index, test): (usize, &Test)| {
        let mut met = met_by(test, &variants);
        met.extend([true, false].map(|answer| Variants::from(test.answers.contains(&answer))));
        // To keep a test is an aim that only it meets.
        met.extend((0..kept).map(|kept| Variants::from(kept == index)));
        Candidate { met, size: 1 }
    };
    fewest(
        &tests
            .par_iter()
            .enumerate()
            .map(candidate)
            .collect::<Vec<_>>(),
    )
}

/// For each test, some of the variants that it catches. Each goes to the test that has least so far, and the rarest go first.
fn share_out(variants: &[Variant], tests: &[Test]) -> Vec<Vec<Variant>> {
    let with_catchers = |&variant: &Variant| {
        let catchers = (0..tests.len()).filter(|&index| variant.fails(&tests[index]));
        (variant, Vec::from_iter(catchers))
    };
    let mut caught: Vec<_> = variants.iter().map(with_catchers).collect();
    caught.sort_by_key(|(_, catchers)| catchers.len());
    let mut shares = vec![Vec::new(); tests.len()];
    for (variant, catchers) in caught {
        if let Some(index) = catchers
            .into_iter()
            .min_by_key(|&index| shares[index].len())
        {
            shares[index].push(variant);
        }
    }
    shares
}

/// In the order in which they are given.
fn fewest(candidates: &[Candidate]) -> Vec<usize> {
    let mut chosen = cover(candidates, &Vec::from_iter(0..candidates.len()));
    chosen.sort_unstable();
    chosen
}

/// The variants of faults that a subtask lets through.
pub struct Spared {
    spared: Vec<Variant>,
    /// Those that its drawn files have to catch.
    wanted: Vec<Variant>,
}

impl Spared {
    pub fn by(tests: &[Test]) -> Self {
        Self {
            spared: passing(&Variant::all(), tests),
            wanted: Vec::new(),
        }
    }

    pub fn all_but(faults: &[&Fault]) -> Self {
        let is_listed = |variant: &Variant| faults.iter().any(|it| it.name == variant.fault.name);
        let (wanted, spared) = Variant::all().into_iter().partition(is_listed);
        Self { spared, wanted }
    }

    /// The planned file, of cases that catch none of them. `None` if the draws give no such file.
    pub fn make_file(&self, plan: &FilePlan, key: Key) -> Result<Option<MadeFile>> {
        let mut file = make_file(plan, key)?;
        if self.spared.is_empty() {
            return Ok(Some(file));
        }
        let cases = match file.cases.len() {
            1 => self.one_case(plan, key)?,
            count => self.many_cases(plan, count, key)?,
        };
        Ok(cases.map(|cases| {
            file.cases = cases;
            file
        }))
    }

    fn one_case(&self, plan: &FilePlan, key: Key) -> Result<Option<Vec<Case>>> {
        for draw in 0..MAX_CLIMBS {
            let key = key.child(&plan.name).child(&draw.to_string());
            let mut cases = make_file(plan, key)?.cases;
            for case in &mut cases {
                *case = self.climb(plan, &self.wanted).from(*case, key);
            }
            if self.pass(&cases) {
                return Ok(Some(cases));
            }
        }
        Ok(None)
    }

    fn many_cases(&self, plan: &FilePlan, count: usize, key: Key) -> Result<Option<Vec<Case>>> {
        let mut cases = Vec::new();
        let mut rejected = 0;
        let mut cost_left = MAX_COST;
        for draw in 0..MAX_DRAWN / count.max(1) {
            let drawn = make_file(plan, key.child(&draw.to_string()))?.cases;
            let Some(cost) = plain_cost(&drawn, cost_left) else {
                break;
            };
            cost_left = cost_left.saturating_sub(cost);
            cases.par_extend(drawn.into_par_iter().filter(|case| self.pass(&[*case])));
            if cases.len() < count {
                continue;
            }
            cases.truncate(count);
            // One case may still spoil the next.
            if self.pass(&cases) {
                return Ok(Some(cases));
            }
            cases.clear();
            rejected += 1;
            if rejected == MAX_REJECTED_FILES {
                break;
            }
        }
        Ok(None)
    }

    /// Adds files of the same kinds, until every fault that is not spared is caught.
    pub fn complete(&self, files: &mut Vec<SteadyFile>, key: Key) -> Result<()> {
        let tests: Vec<Test> = files.iter().map(SteadyFile::test).collect();
        let missed = passing(&self.wanted, &tests);
        let kinds: Vec<&FilePlan> = files.iter().map(|file| file.kind).collect();
        let further = self.files_catching(missed.clone(), &kinds, key)?;
        let candidate = |file: &SteadyFile| Candidate {
            met: met_by(&file.test(), &missed),
            size: 1,
        };
        let chosen = fewest(&Vec::from_iter(further.iter().map(candidate)));
        let further = further.into_iter().enumerate();
        files.extend(further.filter_map(|(index, file)| chosen.contains(&index).then_some(file)));
        self.vary(files, key);
        Ok(())
    }

    fn files_catching<'a>(
        &self,
        mut left: Vec<Variant>,
        kinds: &[&'a FilePlan],
        key: Key,
    ) -> Result<Vec<SteadyFile<'a>>> {
        let mut files = Vec::new();
        let (mut climbs, mut cost_left) = (0, MAX_COST);
        for (draw, &kind) in kinds.iter().cycle().take(MAX_DRAWN).enumerate() {
            if left.is_empty() || climbs == MAX_CLIMBS {
                break;
            }
            let key = key.child(&format!("further-{draw}"));
            let mut made = make_file(kind, key)?;
            let Some(cost) = plain_cost(&made.cases, cost_left) else {
                break;
            };
            cost_left = cost_left.saturating_sub(cost);
            let drawn = Test::unnamed(made.cases.clone());
            if !left.iter().any(|variant| variant.fails(&drawn)) {
                continue;
            }
            climbs += 1;
            made.cases = match made.cases[..] {
                [case] => vec![self.climb(kind, &left).from(case, key)],
                _ if self.pass(&made.cases) => made.cases,
                _ => self
                    .many_cases(kind, made.cases.len(), key)?
                    .unwrap_or(made.cases),
            };
            if self.pass(&made.cases) {
                let file = SteadyFile { kind, made };
                let test = file.test();
                left.retain(|variant| !variant.fails(&test));
                files.push(file);
            }
        }
        match left.first() {
            None => Ok(files),
            Some(variant) => Err(Error::Invalid(format!(
                "no drawn file catches `{}` and spares the faults that `catches` leaves out; list more of those, or add a file of another family",
                variant.fault.name
            ))),
        }
    }

    /// Climbs end on the same few mazes at every seed, and those would not be secret. So the faults are shared out, and each
    /// file of one case wanders among the many that catch its share.
    fn vary(&self, files: &mut [SteadyFile], key: Key) {
        if files.iter().all(|file| file.made.cases.len() > 1) {
            return;
        }
        let tests: Vec<Test> = files.iter().map(SteadyFile::test).collect();
        let shares = share_out(&self.wanted, &tests);
        files
            .par_iter_mut()
            .zip(shares)
            .enumerate()
            .for_each(|(index, (file, share))| {
                if let [case] = &mut file.made.cases[..] {
                    let wandering = Climb {
                        least_wall_percent: WANDERING_WALL_PERCENT,
                        ..self.climb(file.kind, &share)
                    };
                    *case = wandering.from(*case, key.child(&format!("vary-{index}")));
                }
            });
    }

    fn climb<'a>(&'a self, plan: &FilePlan, wanted: &'a [Variant]) -> Climb<'a> {
        Climb {
            bounds: plan.bounds,
            spared: &self.spared,
            wanted,
            least_wall_percent: WALL_PERCENT,
        }
    }

    fn pass(&self, cases: &[Case]) -> bool {
        let test = Test::unnamed(cases.into());
        !self.spared.iter().any(|variant| variant.fails(&test))
    }
}
