//! The fair cases on which the textbook DFS searches longest. They catch a program that gives up after
//! some steps, wherever below their cost its limit lies.

use super::families::SMALLEST_LONG_SEARCH;
use super::{Fairness, Key, Sampler, Scope, family};
use tempter_maze::solve::cost::{Cost, ReferenceSolution};
use tempter_maze::solve::solve;
use tempter_maze::{Bounds, Case, ORDERS, Span, Symmetry};

/// No longer search is looked for, since the plain DFS could not afford it.
const ENOUGH: u64 = 520_000;
const MAX_COST: u64 = 1_900_000;
/// No program gives up so soon.
const TOO_SHORT: u64 = 1_000;
const MAX_FAMILY_TRIES: usize = 20_000;
const MAX_FAMILY_CELLS: u64 = 150_000_000;
const MAX_TRIES: usize = 3_000;
const MAX_CELLS: u64 = 200_000_000;
/// One try in so many starts afresh.
const FRESH_ODDS: usize = 5;

struct Climber<'a> {
    bounds: Bounds,
    fairness: &'a Fairness,
    answer: bool,
    sampler: Sampler,
}

/// Cases with this answer. Every direction order searches long on one of them. They are the same for
/// every seed, so that `audit` can find them again.
pub fn longest_searches(bounds: Bounds, fairness: &Fairness, answer: bool) -> Vec<Case> {
    let key = Key::new(answer.into()).child("longest searches");
    let mut climber = Climber {
        bounds,
        fairness,
        answer,
        sampler: Sampler::new(bounds, key),
    };
    climber.by_family().unwrap_or_else(|| climber.by_climbing())
}

impl Climber<'_> {
    fn by_family(&mut self) -> Option<Vec<Case>> {
        if self.bounds.largest().area() < SMALLEST_LONG_SEARCH {
            return None;
        }
        let family = family(if self.answer { "long-yes" } else { "long-no" }).ok()?;
        let scope = Scope {
            rows: Span::only(self.bounds.rows.high()),
            cols: Span::only(self.bounds.cols.high()),
            search: Span::new(ENOUGH, MAX_COST),
            ..family.scope
        };
        for _ in 0..MAX_FAMILY_TRIES {
            if self.sampler.counted() > MAX_FAMILY_CELLS {
                break;
            }
            if let Some(group) = self.sampler.of_family(family, scope)
                && group.iter().all(|case| self.fairness.allows(&[*case]))
            {
                return Some(group);
            }
        }
        None
    }

    /// Keeps the longest search for each order, and changes that of the order which has the shortest.
    fn by_climbing(&mut self) -> Vec<Case> {
        let mut records: [Option<(u64, Case)>; ORDERS.len()] = [None; _];
        let length = |record: &Option<(u64, Case)>| record.map_or(0, |(cells, _)| cells);
        let mut counted = 0;
        for _ in 0..MAX_TRIES {
            let weakest = records
                .iter()
                .min_by_key(|record| length(record))
                .copied()
                .flatten();
            if counted > MAX_CELLS || length(&weakest) >= ENOUGH {
                break;
            }
            let drawn = match weakest {
                Some((_, case)) if self.sampler.below(FRESH_ODDS) > 0 => self.sampler.near(case),
                _ => self.sampler.any(),
            };
            let Some(case) = drawn.filter(|case| solve(case) == self.answer) else {
                continue;
            };
            // A record may grow only so fast, which keeps hopeless cases cheap.
            let cap = MAX_COST.min(20 * TOO_SHORT + 8 * length(&weakest));
            let cost = ReferenceSolution::Textbook.cost(&[case], cap);
            counted += cost.map_or(cap, |cost| cost.worst());
            if cost.is_none_or(|cost| cost.worst() <= length(&weakest))
                || !self.fairness.allows(&[case])
            {
                continue;
            }
            for (turned, cost) in self.turns(case) {
                counted += cost.worst();
                for (record, cells) in records.iter_mut().zip(cost.0) {
                    if cells > length(record) {
                        *record = Some((cells, turned));
                    }
                }
            }
        }
        let reached = records.iter().map(length).min().unwrap_or(0);
        if reached < TOO_SHORT {
            return Vec::new();
        }
        let wanted = if reached >= ENOUGH {
            ENOUGH
        } else {
            reached * 4 / 5
        };
        fewest_reaching(
            wanted,
            records.iter().flatten().map(|(_, case)| *case).collect(),
        )
    }

    /// A turn only renames the directions, so it is as fair as the case. A NO costs the same in all.
    fn turns(&self, case: Case) -> Vec<(Case, Cost)> {
        let symmetries = if self.answer {
            &Symmetry::ALL[..]
        } else {
            &[Symmetry::IDENTITY]
        };
        let mut turns = Vec::new();
        for turned in symmetries.iter().map(|&symmetry| case.turned(symmetry)) {
            if self.bounds.allow(&turned) {
                turns.extend(textbook_cost(turned).map(|cost| (turned, cost)));
            }
        }
        turns
    }
}

fn textbook_cost(case: Case) -> Option<Cost> {
    ReferenceSolution::Textbook.cost(&[case], MAX_COST)
}

/// Few of the cases, such that each order enters `cells` on one of them.
fn fewest_reaching(cells: u64, cases: Vec<Case>) -> Vec<Case> {
    let mut costed: Vec<(Case, Cost)> = Vec::new();
    for case in cases {
        if costed.iter().all(|(other, _)| *other != case) {
            costed.extend(textbook_cost(case).map(|cost| (case, cost)));
        }
    }
    let mut orders: Vec<usize> = (0..ORDERS.len()).collect();
    let mut chosen = Vec::new();
    while !orders.is_empty() && !costed.is_empty() {
        costed.sort_by_key(|(_, cost)| {
            orders
                .iter()
                .filter(|&&order| cost.0[order] < cells)
                .count()
        });
        let (case, cost) = costed.remove(0);
        orders.retain(|&order| cost.0[order] < cells);
        chosen.push(case);
    }
    chosen
}
