//! The cases that push each cheat as far as fairness allows.
//!
//! A climb that has no seed decides how far that is, so `build` and `audit` agree. A seeded climb then sets
//! out from what it found. Its cases are used wherever they reach as far, so the data is not public.

use rayon::prelude::*;

use super::climb::{Climb, Target};
use super::stage::Stage;
use super::witness::Piece;
use crate::cheats::{self, Cheat, Gauge, Precision, Reach, Trick};
use crate::cover::{Candidate, cover};
use tempter_generators::{Key, Load};
use tempter_maze::solve::solve;
use tempter_maze::{Case, Size, Symmetry, Test, shorthand};

/// The seeded climb has one part in so many of the tries.
const SEEDED_SHARE: usize = 6;
/// For each cheat, the cases that a hunt starts from.
const OPENINGS: usize = 6;
/// On 6×6, only a handful of cases are fair to the plain DFS and cost the textbook's so many cells. A climb
/// would often miss them. In each, the door is in a dead end and the start is on the rim.
const TRAP_CELLS: u64 = 4_000_000;
const TRAPS: [(Cheat, &str); 2] = [
    (
        cheats::GIVES_UP_WITH_NO,
        "6 6 34 ....../....../....../....../....../DX..S.",
    ),
    (
        cheats::GIVES_UP_WITH_YES,
        "6 6 33 X...../....../....../....../....../DX...S",
    ),
];
/// In time limits.
const FAR_BEYOND: u64 = 10;

/// A case that is fair from either end, and how far it reaches.
#[derive(Clone)]
pub struct HardCase {
    pub case: Case,
    /// From its more expensive end.
    pub load: Load,
    /// For each of the targets that it was measured against.
    pub reaches: Vec<Reach>,
}

impl HardCase {
    pub fn piece(&self) -> Piece {
        Piece {
            test: Test::unnamed(vec![self.case]),
            load: self.load.clone(),
            variants: 0,
        }
    }
}

impl Stage {
    /// The first of the cases that counting shows to be fair, with every turn of it.
    pub(super) fn first_fair(
        &self,
        cases: &[Case],
        targets: &[Target],
        aim: Cheat,
    ) -> Option<HardCase> {
        let (case, load) = cases
            .iter()
            .find_map(|&case| Some((case, self.fairness.load_from_either_end(case)?)))?;
        let mut gauge = Gauge::new(case, Precision::Exact, 0);
        let reach = |Target { cheat, top }: &Target| {
            // A beam takes long to run, and it is the rare paths that it drops.
            let is_worth_running = cheat.trick != Trick::Beam || aim == cheats::RESTARTS;
            if cheat.fails_on() == aim.fails_on() && is_worth_running {
                gauge.reach(cheat, *top)
            } else {
                Reach::default()
            }
        };
        Some(HardCase {
            case,
            load,
            reaches: targets.iter().map(reach).collect(),
        })
    }

    /// Those of its turns, both ways round, that the bounds allow.
    pub(super) fn images(&self, hard: &HardCase) -> Vec<HardCase> {
        let reversed = HardCase {
            case: hard.case.reversed(),
            load: hard.load.clone(),
            reaches: hard.reaches.iter().map(|it| it.reversed()).collect(),
        };
        let mut images: Vec<HardCase> = Vec::new();
        for way in [hard, &reversed] {
            for symmetry in Symmetry::ALL {
                let case = way.case.turned(symmetry);
                if self.bounds.allow(&case) && images.iter().all(|it| it.case != case) {
                    images.push(HardCase {
                        case,
                        load: way.load.clone(),
                        reaches: way.reaches.iter().map(|it| it.turned(symmetry)).collect(),
                    });
                }
            }
        }
        images
    }

    pub(super) fn climb_for(&self, target: Target) -> Climb<'_> {
        Climb {
            bounds: self.bounds,
            fairness: &self.fairness,
            parts: 1,
            target,
        }
    }

    /// With one part in `share` of the tries.
    fn climb(&self, target: Target, starts: &[Case], share: usize, key: Key) -> Option<HardCase> {
        let climb = self.climb_for(target);
        let best = climb.run(starts, climb.tries() / share, key.child(target.cheat.name));
        self.first_fair(&best, &self.targets, target.cheat)
    }

    /// For the target with this index.
    fn champion(&self, index: usize) -> Option<&HardCase> {
        let target = self.targets[index];
        let search = || {
            self.trap(target)
                .or_else(|| self.climb(target, &[], 1, Key::new(0)))
        };
        self.champions[index].get_or_init(search).as_ref()
    }

    /// Side by side, so that nothing has to wait for one of them later.
    pub(super) fn find_champions(&self) {
        let indices = (0..self.targets.len()).into_par_iter().with_max_len(1);
        indices.for_each(|index| _ = self.champion(index));
    }

    /// One of the [`TRAPS`], where it is fair and nothing could reach further.
    fn trap(&self, target: Target) -> Option<HardCase> {
        let (_, text) = TRAPS.iter().find(|(cheat, _)| *cheat == target.cheat)?;
        let (case, smallest) = (shorthand(text)[0], self.bounds.smallest());
        let size = Size::new(
            case.maze.rows().max(smallest.rows),
            case.maze.cols().max(smallest.cols),
        );
        let case = case.with_maze(case.maze.embedded(size, 0, 0)?);
        if target.top > TRAP_CELLS || !self.bounds.allow(&case) {
            return None;
        }
        self.first_fair(&[case], &self.targets, target.cheat)
    }

    /// The images of the hardest case that is known for this cheat.
    pub(super) fn hardest_for(&self, cheat: Cheat) -> Vec<Case> {
        let index = self.cheats().position(|other| other == cheat);
        let champion = index.and_then(|index| self.champion(index));
        let images = champion.into_iter().flat_map(|hard| self.images(hard));
        images.map(|hard| hard.case).collect()
    }

    /// Where a hunt for one program starts: a few hard cases for each cheat. They are likely to be fair.
    pub fn openings(&self, key: Key) -> Vec<Case> {
        let best = |&target: &Target| {
            let climb = self.climb_for(target);
            let mut best = climb.run(&[], climb.tries(), key.child(target.cheat.name));
            best.truncate(OPENINGS);
            best
        };
        self.targets
            .par_iter()
            .with_max_len(1)
            .flat_map_iter(best)
            .collect()
    }

    /// Cases near this one and with its answer, the best first. `copies` of one are likely to be fair, and a
    /// DFS would search on them for many times the time limit.
    pub fn far_beyond(&self, case: Case, copies: u64, key: Key) -> Vec<Case> {
        let cheat = if solve(&case) {
            cheats::GIVES_UP_WITH_NO
        } else {
            cheats::COUNTS
        };
        let top = FAR_BEYOND * cheat.top(self.fit.time_limit) / copies;
        let climb = Climb {
            parts: copies,
            ..self.climb_for(Target { cheat, top })
        };
        climb.run(&[case], climb.tries(), key)
    }

    /// The images of every champion. With a key, those of the seeded climbs come after them.
    fn pool(&self, key: Option<Key>) -> Vec<HardCase> {
        let targets = self.targets.par_iter().enumerate().with_max_len(1);
        let (unseeded, seeded): (Vec<_>, Vec<_>) = targets
            .map(|(index, &target)| {
                let champion = self.champion(index);
                let go_on = |(champion, key): (&HardCase, Key)| {
                    self.climb(target, &[champion.case], SEEDED_SHARE, key)
                };
                (champion.cloned(), champion.zip(key).and_then(go_on))
            })
            .unzip();
        let mut pool = Vec::new();
        for found in [unseeded, seeded] {
            let first = pool.len();
            pool.extend(found.iter().flatten().flat_map(|hard| self.images(hard)));
            if let Some(key) = key {
                key.child("images").stream(0).shuffle(&mut pool[first..]);
            }
        }
        pool
    }

    /// For each target, the largest member that the cases together catch in every variant.
    fn members_caught(&self, cases: &[HardCase]) -> Vec<u64> {
        let member = |(index, target): (usize, &Target)| {
            let reaches = cases.iter().map(|hard| &hard.reaches[index]);
            let together = reaches.clone().fold(Reach::default(), Reach::or);
            // A case that catches only a few orders would take a file for each of its turns.
            let by_one = reaches.map(Reach::third).max().unwrap_or(0);
            target.cheat.member_below(together.least().min(by_one))
        };
        self.targets.iter().enumerate().map(member).collect()
    }

    /// Each cheat, and the largest member of it that a fair case is known to show. That may be 0.
    pub fn members_shown(&self) -> Vec<(Cheat, u64)> {
        let members = self.members_caught(&self.pool(None));
        self.cheats().zip(members).collect()
    }

    /// Few cases that together catch that member of the cheat.
    pub fn catching_cheat(&self, cheat: Cheat) -> Vec<Case> {
        let pool = self.pool(None);
        let mut members = self.members_caught(&pool);
        for (member, target) in members.iter_mut().zip(&self.targets) {
            if target.cheat != cheat {
                *member = 0;
            }
        }
        let chosen = fewest_catching(&members, &pool, &[]);
        chosen.into_iter().map(|index| pool[index].case).collect()
    }

    /// The cases that it takes, beside those that are `taken` already, and then the others that were found.
    pub(super) fn hard_pieces(&self, taken: &[HardCase], key: Key) -> (Vec<Piece>, Vec<Piece>) {
        let pool = self.pool(Some(key));
        let chosen = fewest_catching(&self.members_caught(&pool), &pool, taken);
        let needed = chosen.iter().map(|&index| pool[index].piece());
        (
            needed.collect(),
            pool.iter().rev().map(HardCase::piece).collect(),
        )
    }
}

/// Indices into the pool, the most useful first. Of two that are as useful, the later one is taken.
fn fewest_catching(members: &[u64], pool: &[HardCase], taken: &[HardCase]) -> Vec<usize> {
    let candidate = |hard: &HardCase| {
        let mut met = Vec::new();
        for (index, &member) in members.iter().enumerate() {
            let reaches = taken.iter().map(|hard| &hard.reaches[index]);
            let earlier = reaches.fold(Reach::default(), Reach::or);
            for (own, earlier) in hard.reaches[index].0.iter().zip(earlier.0) {
                let is_new = |order: &usize| own[*order] >= member && earlier[*order] < member;
                met.push((0..own.len()).filter(is_new).map(|order| 1 << order).sum());
            }
        }
        Candidate { met, size: 1 }
    };
    let candidates: Vec<Candidate> = pool.iter().map(candidate).collect();
    cover(&candidates, &Vec::from_iter(0..pool.len()))
}
