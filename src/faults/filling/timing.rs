//! The tests of speed: NOs and YESes that time a reference solution out, in every order and from either end.
//!
//! The generators make the NOs that a simple rule gives away. The rest is found by climbing.

use std::cmp::Reverse;

use super::FilledFile;
use super::climb::{Climb, Target};
use super::hardest::HardCase;
use super::stage::Stage;
use crate::cheats::{CHEATS, Cheat, Gauge, Precision, Reach};
use tempter_generators::{FilePlan, Key, Load, make_file};
use tempter_maze::Case;
use tempter_maze::solve::cost::ReferenceSolution;
use tempter_maze::solve::solve;
use tempter_plumbing::error::{Error, Result};

/// The name of the files of YESes, and of their family.
pub const TIMING_YES: &str = "timing-yes";
const TIMING: &str = "timing";
/// For each climb in turn, among how many cases a file's limits are shared. Which does best depends on the bounds.
const PARTS: [usize; 4] = [16, 100, 4, 1];
/// With more files than this, the next climb is tried too, since a contest site has room for few.
const FEW_FILES: usize = 6;

#[derive(Default)]
pub struct TimingFiles {
    pub(super) files: Vec<FilledFile>,
    /// Those of their cases that were found by climbing. They catch cheats too.
    pub(super) hard_cases: Vec<HardCase>,
}

impl Stage {
    /// The files of NOs. They decide whether `too_slow` can be met, so they are made before all else.
    pub fn timing_nos(
        &self,
        plans: &[FilePlan],
        too_slow: Option<ReferenceSolution>,
        key: Key,
    ) -> Result<TimingFiles> {
        let mut timing = TimingFiles::default();
        for plan in plans {
            let made = make_file(plan, key)?;
            if made.families.iter().any(|family| family.name == TIMING) {
                timing.files.push(FilledFile::new(&plan.name, made));
            }
        }
        let Some(too_slow) = too_slow else {
            return Ok(timing);
        };
        if let Some(file) = timing.files.first() {
            let mirror = self.for_the_other_end(&file.made.cases, too_slow);
            timing.files.extend(mirror);
        } else if !self.add_climbed(&mut timing, too_slow, false, key) {
            return Err(Error::Impossible(format!(
                "`{too_slow}` cannot be made too slow on {}: no file of NOs was found that is slow enough \
                 for it. Remove `too_slow`",
                self.bounds.largest()
            )));
        }
        Ok(timing)
    }

    /// Adds the files of YESes, if the climb finds cases that will do.
    pub(super) fn add_timing_yeses(
        &self,
        timing: &mut TimingFiles,
        too_slow: ReferenceSolution,
        key: Key,
    ) {
        // Every YES has the right parity, so there the no-parity DFS is the textbook's, which has to pass.
        if too_slow != ReferenceSolution::NoParity {
            self.add_climbed(timing, too_slow, true, key);
        }
    }

    /// The file's NOs with their ends swapped, unless they are slow from the door as they are.
    fn for_the_other_end(&self, cases: &[Case], too_slow: ReferenceSolution) -> Option<FilledFile> {
        let needed = too_slow.hopeless_cost(self.fit.time_limit);
        let cheat = Cheat::timing_out(too_slow, false);
        let nos: Vec<Case> = cases.iter().copied().filter(|case| !solve(case)).collect();
        let mut total = Reach::default();
        for &case in &nos {
            total = total.plus(&Gauge::new(case, Precision::Fine, 0).reach(&cheat, needed));
            if total.least() >= needed {
                return None;
            }
        }
        let reversed: Vec<Case> = nos.iter().map(Case::reversed).collect();
        let is_fair = self
            .fairness
            .load(&reversed, 1)
            .is_some_and(|it| !it.is_harsh);
        is_fair.then(|| FilledFile::of_family(TIMING, reversed))
    }

    /// `false` if some variant would not time out.
    fn add_climbed(
        &self,
        timing: &mut TimingFiles,
        too_slow: ReferenceSolution,
        answer: bool,
        key: Key,
    ) -> bool {
        let needed = too_slow.hopeless_cost(self.fit.time_limit);
        let cheat = Cheat::timing_out(too_slow, answer);
        let is_alike = |other: &Cheat| (other.search, other.trick) == (too_slow, cheat.trick);
        let alike = CHEATS.into_iter().filter(is_alike);
        let mut starts: Vec<Case> = alike.flat_map(|cheat| self.hardest_for(cheat)).collect();
        let targets = [&self.targets[..], &[Target { cheat, top: needed }]].concat();
        let mut pool = Vec::new();
        let mut fewest: Option<Vec<Vec<HardCase>>> = None;
        for planned in PARTS {
            let parts = planned.min(self.bounds.max_cases) as u64;
            let top = needed / parts;
            let climb = Climb {
                parts,
                ..self.climb_for(Target { cheat, top })
            };
            let best = climb.run(&starts, climb.tries(), key.child(&planned.to_string()));
            let hard = self.first_fair(&best, &targets, cheat);
            pool.extend(hard.iter().flat_map(|hard| self.images(hard)));
            let found = self.slow_files(&pool, needed);
            fewest = fewest.into_iter().chain(found).min_by_key(Vec::len);
            let will_do = |count| count <= FEW_FILES || self.bounds.max_cases == 1;
            if fewest.as_ref().is_some_and(|files| will_do(files.len())) {
                break;
            }
            starts.extend(best);
        }
        let Some(files) = fewest else {
            return false;
        };
        let name = if answer { TIMING_YES } else { TIMING };
        for file in files {
            let cases = file.iter().map(|hard| hard.case).collect();
            timing.files.push(FilledFile::of_family(name, cases));
            timing.hard_cases.extend(file);
        }
        true
    }

    /// Files of which one costs each variant `needed` cells.
    fn slow_files(&self, pool: &[HardCase], needed: u64) -> Option<Vec<Vec<HardCase>>> {
        let mut open: Vec<usize> = (0..Reach::default().each().len()).collect();
        let mut files = Vec::new();
        while !open.is_empty() {
            // A file that is spread over all the variants may be too thin for each.
            let (file, total) = [&open[..], &open[..1]]
                .into_iter()
                .map(|variants| self.slow_file(pool, variants, needed))
                .find(|(_, total)| total.each()[open[0]] >= needed)?;
            open.retain(|&variant| total.each()[variant] < needed);
            files.push(file.into_iter().cloned().collect());
        }
        Some(files)
    }

    /// Adds the case that does most for what the variants lack, while there is room. Of two that do as much,
    /// it takes one that is new, since a program can keep its answers.
    fn slow_file<'a>(
        &self,
        pool: &'a [HardCase],
        variants: &[usize],
        needed: u64,
    ) -> (Vec<&'a HardCase>, Reach) {
        let (mut file, mut total) = (Vec::<&HardCase>::new(), Reach::default());
        let mut load: Option<Load> = None;
        let slowness = |hard: &HardCase| hard.reaches[self.targets.len()];
        // A case takes its cost from the file's limit, and also one of the file's places.
        let limit = self.fairness.limits().next().map_or(1, |(_, limit)| limit);
        let place = limit.div_ceil(self.bounds.max_cases as u64);
        while file.len() < self.bounds.max_cases {
            let gain = |hard: &HardCase| -> u64 {
                let lack = |variant: usize| needed.saturating_sub(total.each()[variant]);
                let gains = variants
                    .iter()
                    .map(|&it| slowness(hard).each()[it].min(lack(it)));
                gains.sum()
            };
            let worth = |hard: &HardCase| {
                u128::from(gain(hard)) * u128::from(limit) / u128::from(hard.load.cells() + place)
            };
            let with = |hard: &HardCase| match &load {
                Some(load) => self.fairness.sum(load, &hard.load),
                None => Some(hard.load.clone()),
            };
            let copies = |hard: &HardCase| file.iter().filter(|it| it.case == hard.case).count();
            let useful = pool
                .iter()
                .filter(|hard| gain(hard) > 0 && with(hard).is_some());
            let Some(best) = useful.max_by_key(|hard| (worth(hard), Reverse(copies(hard)))) else {
                break;
            };
            load = with(best);
            total = total.plus(&slowness(best));
            file.push(best);
        }
        (file, total)
    }
}
