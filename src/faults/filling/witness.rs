//! Searches a stage for fair cases that meet one aim.
//!
//! Cheap cases are tried first. A case that meets the aim in one variant is turned and changed, since its
//! neighbours often meet it in others. The work is limited by counting, and never by a clock.

use super::aim::Aim;
use super::stage::Stage;
use crate::cheats::{GIVES_UP_WITH_NO, GIVES_UP_WITH_YES, RESTARTS};
use crate::cover::{Variants, each};
use crate::guesses::PATIENCE;
use crate::{Fault, Witness};
use tempter_generators::{FamilyKind, Key, Load, Sampler};
use tempter_maze::solve::cost::ReferenceSolution;
use tempter_maze::solve::solve;
use tempter_maze::{Case, Symmetry, Test};

/// Tries, and cells that the models may enter, for a seeded search. The last search gets more.
const MAX_TRIES: usize = 2_000;
const MAX_CELLS: u64 = 4_000_000;
const THOROUGH_FACTOR: usize = 8;
/// A wrong memo may show only on expensive cases.
const SLOW_MODEL_FACTOR: u64 = 3;
/// What a case may cost the textbook DFS: in the first tries, and then in turn.
const FIRST_TRIES: usize = 500;
const FIRST_CAP: u64 = 2_000;
const LATER_CAPS: [u64; 4] = [2_000, 10_000, 10_000, 100_000];
/// A case with so few open cells, or so few steps, is within every cap.
const FEW_CELLS: u32 = 16;
const FEW_STEPS: u32 = 7;
/// If fewer cases than this were cheap, so many are tried at any cost.
const MIN_TRIED: usize = 40;
/// Where a file holds few cases, the search goes on for so many tries, to give a choice.
const TRIES_FOR_CHOICE: usize = 150;
const CHOICES: usize = 12;
/// Cases that are too harsh on a careless program, after which no gentler one is waited for.
const MAX_HARSH: usize = 6;
/// Enough cases for every fault that needs a long file.
const LONG_FILE: usize = 6_000;
/// The case that `case-stamp-in-a-byte` gets wrong.
const STAMP_PLACE: usize = 255;

/// Cases that stay together, in this order.
#[derive(Clone)]
pub struct Piece {
    pub test: Test,
    pub load: Load,
    /// Those of the aim that it was found for.
    pub variants: Variants,
}

#[derive(Default)]
pub struct Witnesses {
    pub pieces: Vec<Piece>,
    /// The variants for which there is none.
    pub missing: Variants,
    /// Whether some case would have done, but costs the intended solution too much.
    pub has_seen_unfair: bool,
}

struct Search<'a> {
    stage: &'a Stage,
    aim: Aim,
    sampler: Sampler,
    found: Witnesses,
    /// The variants for which only harsh pieces are known, or none.
    wanting: Variants,
    cases_tried: usize,
    cells: u64,
}

impl Stage {
    /// The search that decides whether an aim can be met. It depends on no seed, so `build` and `audit`
    /// always agree.
    pub(super) fn last_search(&self, aim: Aim) -> Witnesses {
        witnesses(self, aim, Key::new(0).child("last search"), true)
    }

    /// Runs of cases that together catch every variant of the fault. Each is fair, and fits in a file.
    /// `None` if the search finds none for some variant.
    pub fn catching(&self, fault: &'static Fault) -> Option<Vec<Vec<Case>>> {
        if !fault.needs.are_met_within(&self.bounds) {
            return None;
        }
        let found = self.last_search(Aim::Catch(fault));
        let mut missing = Aim::Catch(fault).all();
        let mut runs = Vec::new();
        while missing != 0 {
            let best = found
                .pieces
                .iter()
                .max_by_key(|piece| (piece.variants & missing).count_ones())?;
            if best.variants & missing == 0 {
                return None;
            }
            missing &= !best.variants;
            runs.push(best.test.cases.clone());
        }
        Some(runs)
    }
}

pub fn witnesses(stage: &Stage, aim: Aim, key: Key, is_thorough: bool) -> Witnesses {
    let mut search = Search {
        stage,
        aim,
        sampler: Sampler::new(stage.bounds, key),
        found: Witnesses {
            missing: aim.all(),
            ..Witnesses::default()
        },
        wanting: aim.all(),
        cases_tried: 0,
        cells: 0,
    };
    match aim.witness() {
        Witness::LongSearch => {}
        Witness::TiringFile => search.offer_tiring_file(),
        Witness::LongFile => search.offer_long_file(),
        Witness::FewCases | Witness::RarePath => {
            search.run(if is_thorough { THOROUGH_FACTOR } else { 1 });
        }
    }
    if is_thorough && aim.witness() == Witness::RarePath {
        search.offer_rare_paths();
    }
    search.found
}

impl Search<'_> {
    fn run(&mut self, factor: usize) {
        let max_cells = MAX_CELLS
            * factor as u64
            * if self.aim.is_slow_to_test() {
                SLOW_MODEL_FACTOR
            } else {
                1
            };
        let mut tries = 0;
        while !self.is_done() && tries < MAX_TRIES * factor && self.cells < max_cells {
            let cap = if tries < FIRST_TRIES {
                FIRST_CAP
            } else {
                LATER_CAPS[tries % LATER_CAPS.len()]
            };
            self.try_one(Some(cap));
            tries += 1;
        }
        let may_be_slow = factor > 1 || !self.aim.is_slow_to_test();
        for _ in 0..MAX_TRIES {
            if may_be_slow && self.found.missing != 0 && self.cases_tried < MIN_TRIED {
                self.try_one(None);
            }
        }
        if self.found.missing == 0 && self.stage.bounds.max_cases < super::MANY_CASES {
            let enough = self.found.pieces.len() + CHOICES;
            for _ in 0..TRIES_FOR_CHOICE {
                if self.found.pieces.len() < enough {
                    self.try_one(Some(FIRST_CAP));
                }
            }
        }
    }

    fn is_done(&self) -> bool {
        let harsh = self.found.pieces.iter().filter(|piece| piece.load.is_harsh);
        self.wanting == 0 || (self.found.missing == 0 && harsh.count() >= MAX_HARSH)
    }

    fn try_one(&mut self, cap: Option<u64>) {
        let Some(cases) = self.candidate() else {
            return;
        };
        // The models that search in each order get every NO right.
        if self.aim.is_slow_to_test() && !cases.iter().any(solve) {
            return;
        }
        let is_small =
            |case: &Case| case.maze.open_count() <= FEW_CELLS || case.steps() <= FEW_STEPS;
        if let Some(cap) = cap
            && !cases.iter().all(is_small)
        {
            let cost = ReferenceSolution::Textbook.cost(&cases, cap);
            self.cells += cost.map_or(cap, |cost| cost.worst());
            if cost.is_none() {
                return;
            }
        }
        if !cases.iter().all(Case::is_trivial_no) {
            self.cases_tried += 1;
        }
        // One variant is enough to turn most cases down.
        let sought: Vec<usize> = each(if self.wanting == 0 {
            self.aim.all()
        } else {
            self.wanting
        })
        .collect();
        let variant = sought[self.sampler.below(sought.len())];
        let test = Test::unnamed(cases);
        if self.aim.met_by(&test, 1 << variant, &self.stage.bounds) != 0 {
            self.offer(test);
        }
    }

    fn candidate(&mut self) -> Option<Vec<Case>> {
        let pieces = &self.found.pieces;
        let family = match self.aim {
            // The sampler's own cases are random ones already.
            Aim::Catch(fault) => {
                Some(fault.shown_by.family).filter(|it| it.kind != FamilyKind::Random)
            }
            Aim::Hold(..) => None,
        };
        let first = match (self.sampler.below(4), family) {
            (0, Some(family)) => {
                let mut group = self.sampler.of_family(family, family.scope)?;
                group.truncate(if self.aim.spans_cases() {
                    self.stage.bounds.max_cases
                } else {
                    1
                });
                return Some(group);
            }
            (1 | 2, _) if !pieces.is_empty() && !self.aim.spans_cases() => {
                // The better of two, so that the search climbs towards cases that meet many variants.
                let two = [0; 2].map(|_| &pieces[self.sampler.below(pieces.len())]);
                let parent = two
                    .into_iter()
                    .max_by_key(|piece| piece.variants.count_ones())?
                    .test
                    .cases[0];
                if self.wanting != 0 && self.sampler.below(2) == 0 {
                    let turned =
                        parent.turned(Symmetry::ALL[self.sampler.below(Symmetry::ALL.len())]);
                    self.stage.bounds.allow(&turned).then_some(turned)?
                } else {
                    self.sampler.near(parent)?
                }
            }
            _ => self.sampler.any()?,
        };
        if !self.aim.spans_cases() || self.stage.bounds.max_cases == 1 {
            return Some(vec![first]);
        }
        let second = match self.sampler.below(5) {
            0 => self.sampler.reshaped(first),
            1 | 2 => self.sampler.near(first),
            _ => self.sampler.any(),
        };
        Some(vec![first, second?])
    }

    /// Keeps the cases if they meet the aim, and are fair.
    fn offer(&mut self, test: Test) {
        if self
            .found
            .pieces
            .iter()
            .any(|piece| piece.test.cases == test.cases)
        {
            return;
        }
        let Some(load) = self.stage.fairness.load(&test.cases, 1) else {
            self.found.has_seen_unfair = true;
            self.cells += MAX_CELLS / 8;
            return;
        };
        let variants = self.aim.met_by(&test, self.aim.all(), &self.stage.bounds);
        self.cells += load.cells();
        if load.is_harsh {
            self.cells += MAX_CELLS / 8;
        } else {
            self.wanting &= !variants;
        }
        self.found.missing &= !variants;
        if variants != 0 {
            self.found.pieces.push(Piece {
                test,
                load,
                variants,
            });
        }
    }

    /// A path that takes long to find is a rare one, and so are those of its neighbours.
    fn offer_rare_paths(&mut self) {
        if self.found.missing == 0 {
            return;
        }
        let rare = self.stage.hardest_for(RESTARTS);
        for &long in rare.iter().cycle().take(FIRST_TRIES) {
            let test = Test::unnamed(vec![self.sampler.near(long).unwrap_or(long)]);
            if self.found.missing != 0 && self.aim.met_by(&test, 1, &self.stage.bounds) != 0 {
                self.offer(test);
            }
        }
    }

    /// Long searches, until a limit on steps is worn out, and then a YES.
    fn offer_tiring_file(&mut self) {
        let Some(yes) = self.cheap_cases(1, 1, Some(true)).pop() else {
            return;
        };
        for cheat in [GIVES_UP_WITH_YES, GIVES_UP_WITH_NO] {
            if self.found.missing == 0 {
                return;
            }
            let mut cases = Vec::new();
            let mut cells = 0;
            for &case in self.stage.hardest_for(cheat).iter().cycle() {
                if cells > u64::from(PATIENCE) || cases.len() + 1 >= self.stage.bounds.max_cases {
                    break;
                }
                let cost = ReferenceSolution::Textbook.cost(&[case], PATIENCE.into());
                cells += cost.map_or(u64::from(PATIENCE) + 1, |cost| cost.0[0]);
                cases.push(case);
            }
            if cells > u64::from(PATIENCE) {
                cases.push(yes);
                self.offer(Test::unnamed(cases));
            }
        }
    }

    fn offer_long_file(&mut self) {
        let count = self.stage.bounds.max_cases.min(LONG_FILE);
        let cheap = self.cheap_cases(count, 2 * count as u64, None);
        let mut cases: Vec<Case> = cheap.into_iter().cycle().take(count).collect();
        if let Some(place) = cases.get_mut(STAMP_PLACE)
            && let Some(yes) = self.cheap_cases(1, 2, Some(true)).pop()
        {
            *place = yes;
        }
        self.offer(Test::unnamed(cases));
    }

    /// Up to `count`, each within one part in `parts` of a file's cost. Without an answer to have, they
    /// are on the largest board.
    fn cheap_cases(&mut self, count: usize, parts: u64, answer: Option<bool>) -> Vec<Case> {
        let mut cases = Vec::new();
        for _ in 0..2 * count + FIRST_TRIES {
            let drawn = match answer {
                Some(answer) => self.sampler.any().filter(|case| solve(case) == answer),
                None => self.sampler.of_size(self.stage.bounds.largest()),
            };
            // The few expensive cases that are left would not fit beside the others.
            let parts = parts.max(MIN_TRIED as u64);
            cases.extend(drawn.filter(|case| self.stage.fairness.load(&[*case], parts).is_some()));
            if cases.len() == count {
                break;
            }
        }
        cases
    }
}
