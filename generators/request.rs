//! Turns a family, a scope and a seed into cases, by trying until the family succeeds.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::attempt::{Attempt, Group};
use super::budget::{Budget, Meters};
use super::families::settle_share_of_yes;
use super::{Family, FamilyKind, Key, Scope};
use tempter_maze::{Bounds, Case};
use tempter_plumbing::error::{Error, Result};

/// Tries at one group before the request is taken to be impossible.
const MAX_TRIES: u32 = 500_000;
/// The same for an edge family, whose group is for one size, which may have nothing to offer.
const MAX_EDGE_TRIES: u32 = 200;
/// The same in cells counted, for families whose tries take milliseconds.
const MAX_COUNTED: u64 = 1_500_000_000;
/// Groups that may be turned down for their cost in a row. Each can take milliseconds.
const MAX_REFUSALS: usize = 5_000;
/// Tiny boards run out of new cases, so a repeat is only put off this often, and not forbidden.
const MAX_REPEATS_REFUSED: usize = 8;

/// The same three for a part that may come out short, or empty.
const MAX_OPTIONAL_TRIES: u32 = 20_000;
const MAX_OPTIONAL_COUNTED: u64 = 300_000_000;
const MAX_OPTIONAL_REFUSALS: usize = 300;

/// For such a part: the tries at its first group, and the cells that refused groups may cost in all.
const MAX_OPTIONAL_FIRST_TRIES: u32 = 2_000;
const MAX_OPTIONAL_WASTE: u64 = 60_000_000;

pub struct Request {
    family: &'static Family,
    scope: Scope,
    key: Key,
    /// The bounds of an optional part, which also holds each case of a group to them.
    optional_within: Option<Bounds>,
}

/// What a file holds so far, for the parts still to come.
pub struct FileSoFar<'a> {
    pub meters: Meters<'a>,
    seen: FxHashSet<Case>,
}

impl<'a> FileSoFar<'a> {
    pub fn new(budgets: &'a [Budget]) -> Self {
        Self {
            meters: Meters::new(budgets),
            seen: FxHashSet::default(),
        }
    }
}

/// The groups that successive tries make for one index.
struct Candidates<'a> {
    request: &'a Request,
    attempt: Attempt,
    most_tries: u32,
    most_counted: u64,
}

impl Iterator for Candidates<'_> {
    type Item = Group;

    fn next(&mut self) -> Option<Group> {
        let Request {
            family,
            scope,
            optional_within,
            ..
        } = self.request;
        let is_allowed = |case: &Case| {
            scope.time.contains(case.time)
                && optional_within.is_none_or(|bounds| bounds.allow(case))
        };
        while self.attempt.tries < self.most_tries && self.attempt.counted <= self.most_counted {
            let made = (family.make)(&mut self.attempt);
            self.attempt.tries += 1;
            if let Some(group) = made
                && group.iter().all(is_allowed)
            {
                return Some(group);
            }
        }
        None
    }
}

/// How far a part has got.
struct Quota {
    /// Cases, or for an edge family's full set, groups.
    wanted: usize,
    done: usize,
    counts_cases: bool,
}

impl Quota {
    fn progress(&self, group: &Group) -> usize {
        if self.counts_cases { group.len() } else { 1 }
    }
}

impl Request {
    pub fn new(family: &'static Family, mut scope: Scope, key: Key) -> Result<Self> {
        scope.check()?;
        if family.kind == FamilyKind::Random {
            scope = settle_share_of_yes(scope)?;
        }
        let key = key.child(family.name).child(&scope.label());
        Ok(Self {
            family,
            scope,
            key,
            optional_within: None,
        })
    }

    /// As a part that gives up early, and makes as many cases as it can.
    pub fn optional(self, bounds: Bounds) -> Self {
        Self {
            optional_within: Some(bounds),
            ..self
        }
    }

    /// For an edge family, the number of groups that covers every size and variant.
    pub fn full_set(&self) -> Option<usize> {
        let FamilyKind::Edge { variants } = self.family.kind else {
            return None;
        };
        Some(variants as usize * self.scope.sizes().len())
    }

    /// The group with this index, whichever others are made.
    pub fn group(&self, index: u64) -> Result<Group> {
        self.candidates(index)
            .next()
            .ok_or_else(|| self.impossible(""))
    }

    /// The cases of an edge family's full set.
    pub fn every_variant(&self) -> Result<Vec<Case>> {
        Ok(self.part(None, &mut FileSoFar::new(&[]))?.concat())
    }

    fn candidates(&self, index: u64) -> Candidates<'_> {
        let mut draw = self.key.stream(index);
        let roll = draw.below(10_000);
        let (mut most_tries, most_counted) = match self.optional_within {
            Some(_) => (MAX_OPTIONAL_TRIES, MAX_OPTIONAL_COUNTED),
            None => (MAX_TRIES, MAX_COUNTED),
        };
        if self.optional_within.is_some() && index == 0 && !self.family.takes_search() {
            most_tries = MAX_OPTIONAL_FIRST_TRIES;
        }
        if matches!(self.family.kind, FamilyKind::Edge { .. }) {
            most_tries = MAX_EDGE_TRIES;
        }
        let attempt = Attempt {
            draw,
            scope: self.scope,
            index,
            tries: 0,
            roll,
            counted: 0,
        };
        Candidates {
            request: self,
            attempt,
            most_tries,
            most_counted,
        }
    }

    /// Groups for one part of a file: `cases` cases, or else an edge family's full set.
    pub(super) fn part(&self, cases: Option<usize>, file: &mut FileSoFar) -> Result<Vec<Group>> {
        let full_set = self.full_set();
        let mut quota = Quota {
            wanted: cases.or(full_set).unwrap_or(0),
            done: 0,
            counts_cases: cases.is_some(),
        };
        let mut groups = Vec::new();
        let mut index = 0;
        let mut skipped_in_a_row = 0;
        while quota.done < quota.wanted {
            if let Some(group) = self.admit(index, &quota, file) {
                quota.done += quota.progress(&group);
                skipped_in_a_row = 0;
                groups.push(group);
            } else if full_set.is_some_and(|all| skipped_in_a_row + 1 < all) {
                // An edge family skips a size that has nothing, or nothing cheap enough.
                skipped_in_a_row += 1;
                if !quota.counts_cases {
                    quota.done += 1;
                }
            } else if self.optional_within.is_some() {
                break;
            } else if let Some(budget) = file.meters.last_exceeded {
                return Err(self.impossible(&format!(" within its share of the {budget}")));
            } else {
                return Err(self.impossible(""));
            }
            index += 1;
        }
        Ok(groups)
    }

    /// Adds to the file the first candidate that is new and cheap enough.
    fn admit(&self, index: u64, quota: &Quota, file: &mut FileSoFar) -> Option<Group> {
        let most_refusals = if self.optional_within.is_some() {
            MAX_OPTIONAL_REFUSALS
        } else {
            MAX_REFUSALS
        };
        for (refusals, mut group) in self.candidates(index).take(most_refusals).enumerate() {
            if self.optional_within.is_some() && file.meters.wasted > MAX_OPTIONAL_WASTE {
                break;
            }
            if quota.counts_cases {
                group.truncate(quota.wanted - quota.done);
            }
            let is_repeat = group.iter().all(|case| file.seen.contains(case));
            if is_repeat && refusals < MAX_REPEATS_REFUSED {
                continue;
            }
            if !file
                .meters
                .try_to_add(&group, quota.done + quota.progress(&group), quota.wanted)
            {
                continue;
            }
            file.seen.extend(&group);
            return Some(group);
        }
        None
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
        Error::Impossible(format!(
            "found no `{name}` case{constraint} with rows {rows}, cols {cols}, time {time} and \
             walls {walls}"
        ))
    }
}

/// Makes `cases` cases in parallel, a group from each request in turn, and hands them to `sink` in
/// order, a bounded number at a time.
pub fn stream(
    requests: &[Request],
    mut cases: u64,
    sink: &mut dyn FnMut(&[Case]) -> Result<()>,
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
        let mut made = groups?.concat();
        made.truncate(cases as usize);
        sink(&made)?;
        cases -= made.len() as u64;
        next += batch;
    }
    Ok(())
}
