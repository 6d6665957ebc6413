//! Climbs towards the fair cases that reach furthest against one cheat.
//!
//! A case is changed a little, and kept if it scores better. A rough estimate turns most changes down, and
//! only a finer one lets a case in. The work is limited by counting tries, and never by a clock.

use rustc_hash::FxHashSet;

use crate::cheats::{Cheat, Gauge, Precision, Trick};
use tempter_generators::families::LARGEST_ROOM;
use tempter_generators::{Fairness, Key, Sampler};
use tempter_maze::solve::cost::ReferenceSolution;
use tempter_maze::solve::{Dog, solve};
use tempter_maze::{Bounds, Case};

const PARENTS: usize = 4;
/// More are kept, since counting may show that the best are not fair after all.
const FINALISTS: usize = 12;
/// The first tries all start afresh, and after them one in so many.
const FRESH_SHARE: usize = 4;
/// Draws for each try, since most have the wrong answer.
const DRAWS_PER_TRY: usize = 12;
/// A try counts so many times once the top is in reach.
const HURRY: usize = 4;
/// And so many times if it gets past the rough estimate.
const CLOSE_LOOK: usize = 8;

/// A cheat, and the limit past which it is not worth pushing.
#[derive(Clone, Copy)]
pub struct Target {
    pub cheat: Cheat,
    pub top: u64,
}

pub struct Climb<'a> {
    pub bounds: Bounds,
    pub fairness: &'a Fairness,
    /// A case may cost one part in so many of a file.
    pub parts: u64,
    pub target: Target,
}

#[derive(Clone, Copy)]
struct Scored {
    case: Case,
    /// What it reaches in its worst variant, in a third of the orders, and on average.
    least: u64,
    third: u64,
    mean: u64,
}

impl Scored {
    /// Its turns catch the orders that it does not. To catch more of them by itself saves files.
    fn score(&self) -> u64 {
        self.third + self.mean
    }
}

impl Climb<'_> {
    /// How many a whole climb gets.
    pub fn tries(&self) -> usize {
        let is_large = self.bounds.largest().area() > LARGEST_ROOM;
        match self.target.cheat.trick {
            _ if self.target.top == 0 => 0,
            // A NO is quick to weigh, and on a large board there is far to climb.
            Trick::SaysYes | Trick::CountsAndSaysYes if is_large => 2_000,
            Trick::CountsAndSaysYes => 400,
            Trick::Restarts(_) | Trick::SaysNo(_) | Trick::SaysYes => 800,
            // The paths that restarts miss are those that a beam drops.
            Trick::Beam => 0,
        }
    }

    /// The best first. None is a turn of one of `starts`, from which the climb sets out.
    pub fn run(&self, starts: &[Case], tries: usize, key: Key) -> Vec<Case> {
        let mut sampler = Sampler::new(self.bounds, key);
        let mut seen: FxHashSet<Case> = starts.iter().flat_map(Case::images).collect();
        let mut best: Vec<Scored> = Vec::new();
        let mut tried = 0;
        for _ in 0..DRAWS_PER_TRY * tries {
            if tried >= tries || best.first().is_some_and(|it| it.least == self.cap()) {
                break;
            }
            let parent = if tried < tries / FRESH_SHARE || best.is_empty() {
                starts.get(sampler.below(starts.len())).copied()
            } else if sampler.below(FRESH_SHARE) > 0 {
                // The better of two.
                let parents = best.len().min(PARENTS);
                Some(best[sampler.below(parents).min(sampler.below(parents))].case)
            } else {
                None
            };
            let bar = best.get(PARENTS - 1).copied();
            let drawn = sampler.long_search(parent);
            let Some(case) =
                drawn.filter(|case| self.is_worth_a_try(case, bar) && seen.insert(*case))
            else {
                continue;
            };
            let (scored, work) = self.weigh(case, bar);
            // Once its turns reach the top, all that is left to gain is fewer files.
            let is_good_enough = best.first().is_some_and(|it| it.third == self.cap());
            tried += work * if is_good_enough { HURRY } else { 1 };
            if let Some(scored) = scored {
                seen.extend(case.images());
                let place = best.partition_point(|it| it.score() > scored.score());
                best.insert(place, scored);
                best.truncate(FINALISTS);
            }
        }
        best.into_iter().map(|it| it.case).collect()
    }

    fn is_worth_a_try(&self, case: &Case, bar: Option<Scored>) -> bool {
        let cheat = self.target.cheat;
        let needed = bar.map_or(0, |bar| cheat.fewest_cells_to_reach(bar.third));
        // Many a cheat sees at once that the door is cut off.
        Dog::at_start(case).largest_tree() >= needed
            && case.maze.distance().is_some()
            && cheat.search.searches(case)
            && solve(case) == cheat.fails_on()
    }

    /// The case, if it seems fair and scores at least as well as `bar`. With it, the tries that this counts as.
    fn weigh(&self, case: Case, bar: Option<Scored>) -> (Option<Scored>, usize) {
        let (bar, negligible) = bar.map_or((1, 1), |it| (it.score(), 1 + it.third / 2));
        let mut rough = Gauge::new(case, Precision::Rough, negligible);
        if self.score(case, &mut rough).score() < bar - bar / 4 || !self.seems_fair(&mut rough, 200)
        {
            return (None, 1);
        }
        if !self.is_fair_to_pruned(case) {
            return (None, CLOSE_LOOK);
        }
        let mut fine = Gauge::new(case, Precision::Fine, negligible);
        let scored = self.score(case, &mut fine);
        let is_kept = scored.score() >= bar && self.seems_fair(&mut fine, 90);
        (is_kept.then_some(scored), CLOSE_LOOK)
    }

    /// The top, with a margin for the error of an estimate.
    fn cap(&self) -> u64 {
        self.target.top + self.target.top / 4
    }

    fn score(&self, case: Case, gauge: &mut Gauge) -> Scored {
        let reach = gauge.reach(&self.target.cheat, self.cap());
        Scored {
            case,
            least: reach.least(),
            third: reach.third(),
            mean: reach.each().iter().sum::<u64>() / reach.each().len() as u64,
        }
    }

    /// To the searches without flood fill, by estimates that may be up to `percent` of each limit.
    fn seems_fair(&self, gauge: &mut Gauge, percent: u64) -> bool {
        let answer = self.target.cheat.fails_on();
        let mut limits = self.fairness.limits();
        limits.all(|(solution, limit)| {
            let allowed = limit / self.parts * percent / 100;
            matches!(
                solution,
                ReferenceSolution::Pruned | ReferenceSolution::Frontier
            ) || gauge.cost(solution, answer, allowed + 1) <= allowed
        })
    }

    /// Its limit is so low that counting is quicker than estimating.
    fn is_fair_to_pruned(&self, case: Case) -> bool {
        self.fairness
            .allows_for(ReferenceSolution::Pruned, case, self.parts)
    }
}
