//! Turns a family, a scope and a seed into cases.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::attempt::{Attempt, Group};
use super::{Family, Key, Kind, Scope, random};
use crate::maze::Case;
use crate::plumbing::error::{Error, Result, refused};
use crate::solve::cost::{Cost, Yardstick};

/// Tries at one group before the request is taken to be impossible.
const MOST_FAILURES: u32 = 500_000;
/// The same, in cells counted, for families whose tries take milliseconds.
const MOST_COUNTED: u64 = 1_500_000_000;
/// Groups that may be turned down for their cost in a row. Each can take milliseconds.
const MOST_REFUSALS: u32 = 5_000;
/// An edge family's group is for one shape, which may have nothing cheap enough, or nothing at all.
const EDGE_PATIENCE: u32 = 200;

pub struct Request {
    family: &'static Family,
    scope: Scope,
    key: Key,
}

/// What a file holds so far, for the parts still to come.
#[derive(Default)]
pub struct Ledger {
    pub spent: Cost,
    seen: FxHashSet<Case>,
}

impl Request {
    pub fn new(family: &'static Family, scope: Scope, key: Key) -> Result<Self> {
        scope.check()?;
        let scope = if family.kind == Kind::Random {
            random::settle(scope)?
        } else {
            scope
        };
        Ok(Self {
            family,
            scope,
            key: key.child(family.name).child(&scope.label()),
        })
    }

    /// For an edge family, the number of groups that covers every shape and variant.
    pub fn full_set(&self) -> Option<u64> {
        let Kind::Edge { variants } = self.family.kind else {
            return None;
        };
        Some(variants * self.scope.shapes().count() as u64)
    }

    /// The group with this index, whichever others are made.
    pub fn group(&self, index: u64) -> Result<Group> {
        self.candidates(index)
            .next()
            .ok_or_else(|| self.impossible(""))
    }

    fn candidates(&self, index: u64) -> impl Iterator<Item = Group> {
        let mut draw = self.key.stream(index);
        let lot = draw.below(10_000);
        let mut attempt = Attempt {
            draw,
            scope: &self.scope,
            index,
            failures: 0,
            lot,
            counted: 0,
        };
        let tries = if self.full_set().is_some() {
            EDGE_PATIENCE
        } else {
            MOST_FAILURES
        };
        let outcomes = (0..tries).map_while(move |failures| {
            attempt.failures = failures;
            let in_time = |case: &Case| self.scope.time.contains(case.time);
            (attempt.counted <= MOST_COUNTED)
                .then(|| (self.family.make)(&mut attempt).filter(|group| group.iter().all(in_time)))
        });
        outcomes.flatten()
    }

    /// Groups for one part of a file: `cases` cases, or else an edge family's full set.
    ///
    /// With a `limit`, the file's plain cost stays within it. What is left of the limit is
    /// released evenly as the cases are made, so early cases cannot starve later ones, and what
    /// cheap cases save goes to dear ones.
    pub fn part(
        &self,
        cases: Option<usize>,
        limit: Option<u64>,
        ledger: &mut Ledger,
    ) -> Result<Vec<Group>> {
        let full_set = self.full_set();
        let wanted = cases
            .or(full_set.map(|groups| groups as usize))
            .unwrap_or(0);
        let opening = ledger.spent.worst();
        let (mut groups, mut done, mut skipped) = (Vec::new(), 0, 0);
        for index in 0.. {
            if done >= wanted {
                break;
            }
            let progress = |group: &Group| if cases.is_some() { group.len() } else { 1 };
            let mut candidates = self.candidates(index).zip(0..MOST_REFUSALS);
            let found = candidates.find_map(|(mut group, refusals)| {
                group.truncate(cases.map_or(usize::MAX, |cases| cases - done));
                // Tiny boards run out of new cases, so a repeat is only avoided, not forbidden.
                if refusals < 8 && group.iter().all(|case| ledger.seen.contains(case)) {
                    return None;
                }
                if let Some(limit) = limit {
                    let released = u128::from(limit - opening) * (done + progress(&group)) as u128
                        / wanted as u128;
                    ledger.spent = Yardstick::Plain.cost_after(
                        ledger.spent,
                        &group,
                        opening + released as u64,
                    )?;
                }
                Some(group)
            });
            match (found, full_set) {
                (Some(group), _) => {
                    ledger.seen.extend(&group);
                    (done, skipped) = (done + progress(&group), 0);
                    groups.push(group);
                }
                (None, Some(full_set)) if skipped + 1 < full_set => {
                    (done, skipped) = (done + usize::from(cases.is_none()), skipped + 1);
                }
                (None, _) if limit.is_some() => {
                    return Err(self.impossible(" within its share of the plain cost"));
                }
                (None, _) => return Err(self.impossible("")),
            }
        }
        Ok(groups)
    }

    fn impossible(&self, constraint: &str) -> Error {
        let Scope {
            rows,
            cols,
            time,
            walls,
            ..
        } = self.scope;
        let name = self.family.name;
        refused!(
            "found no `{name}` case{constraint} with rows {rows}, cols {cols}, time {time} and walls {walls}"
        )
    }
}

/// Makes `cases` cases in parallel, a group from each request in turn, and hands them to `sink` in
/// order, a bounded number at a time.
pub fn stream(
    requests: &[Request],
    mut cases: u64,
    mut sink: impl FnMut(&[Case]) -> Result<()>,
) -> Result<()> {
    let turns = requests.len() as u64;
    let mut next = 0;
    while cases > 0 {
        // Small at first, so that a slow family shows its first cases soon.
        let batch = cases.div_ceil(2).min(next.clamp(64, 16_384));
        let groups: Result<Vec<Group>> = (next..next + batch)
            .into_par_iter()
            .map(|slot| requests[(slot % turns) as usize].group(slot / turns))
            .collect();
        let made: Vec<Case> = groups?.into_iter().flatten().take(cases as usize).collect();
        sink(&made)?;
        cases -= made.len() as u64;
        next += batch;
    }
    Ok(())
}
