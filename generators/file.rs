//! Puts one input file together from its parts.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::attempt::Group;
use super::budget::Budget;
use super::request::FileSoFar;
use super::timing::Timing;
use super::{Family, Key, RANDOM, Request, Scope, exhaustive};
use tempter_maze::{Bounds, Case};
use tempter_plumbing::error::{Error, Result};

#[derive(Clone)]
pub struct FilePlan {
    pub name: String,
    pub bounds: Bounds,
    pub budgets: Vec<Budget>,
    /// `None` to leave it to the parts.
    pub order: Option<CaseOrder>,
    pub parts: Vec<Origin>,
    pub effort: Effort,
}

/// What becomes of a part that is hard to make.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// It is made in full, or is an error.
    Full,
    /// It is soon left short, because other files make up for what this one lacks.
    Best,
}

impl FilePlan {
    /// Whether all its cases come from families, and so from the seed.
    pub fn is_drawn(&self) -> bool {
        self.parts
            .iter()
            .all(|part| matches!(part, Origin::Family { .. }))
    }

    /// As much of this file as other bounds allow.
    pub fn cut_down_to(mut self, bounds: &Bounds) -> Self {
        for part in &mut self.parts {
            if let Origin::Family { scope, cases, .. } = part {
                scope.rows = scope.rows.clamped(bounds.rows);
                scope.cols = scope.cols.clamped(bounds.cols);
                scope.time = scope.time.clamped(bounds.time);
                *cases = cases.map(|cases| {
                    (cases * bounds.max_cases)
                        .div_ceil(self.bounds.max_cases)
                        .min(cases)
                });
            }
        }
        Self {
            bounds: *bounds,
            effort: Effort::Best,
            ..self
        }
    }
}

/// How the groups of a file are arranged. A group's cases always stay together.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CaseOrder {
    Listed,
    Shuffled,
    Growing,
    Shrinking,
}

/// Where a part's cases come from.
#[derive(Clone)]
pub enum Origin {
    Sample(Vec<Case>),
    HandMade(Vec<Case>),
    /// Saved beside the plan, because some program failed on it.
    Hack(Vec<Case>),
    Exhaustive(Scope),
    Family {
        family: &'static Family,
        scope: Scope,
        cases: Option<usize>,
    },
    /// As many `random` cases as the file still has room for.
    Filler(Scope),
    Timing(Timing),
}

impl Origin {
    /// The name in the manifest, and of a file that is given none.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Sample(_) => "sample",
            Self::HandMade(_) => "file",
            Self::Hack(_) => "hack",
            Self::Exhaustive(_) => "exhaustive",
            Self::Family { family, .. } => family.name,
            Self::Filler(_) => RANDOM.name,
            Self::Timing(_) => "timing",
        }
    }
}

pub struct MadeFile {
    pub cases: Vec<Case>,
    pub families: Vec<FamilyCount>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct FamilyCount {
    pub name: String,
    pub cases: usize,
}

/// The file is keyed by its name and not its place, so adding one to a plan disturbs no other.
pub fn make_file(plan: &FilePlan, key: Key) -> Result<MadeFile> {
    let key = key.child(&plan.name);
    let mut file = FileSoFar::new(&plan.budgets);
    let mut groups = Vec::new();
    let mut families = Vec::new();
    let mut room = plan.bounds.max_cases;
    for (index, part) in plan.parts.iter().enumerate() {
        file.meters.begin_part(index);
        let made = make_part(plan, part, room, key.child(&index.to_string()), &mut file)
            .map_err(|error| error.within(format!("file `{}`", plan.name)))?;
        let cases = made.iter().map(Vec::len).sum();
        if cases > 0 || plan.effort == Effort::Full {
            families.push(FamilyCount {
                name: part.name().into(),
                cases,
            });
        }
        room = room.saturating_sub(cases);
        groups.extend(made);
    }

    let order = plan.order.unwrap_or_else(|| default_order(&plan.parts));
    if order != CaseOrder::Listed {
        key.child("order").stream(0).shuffle(&mut groups);
    }
    let area = |group: &Group| group[0].maze.size().area();
    match order {
        CaseOrder::Growing => groups.sort_by_key(area),
        CaseOrder::Shrinking => groups.sort_by_key(|group| Reverse(area(group))),
        CaseOrder::Listed | CaseOrder::Shuffled => {}
    }

    let cases = groups.concat();
    if cases.len() > plan.bounds.max_cases {
        return Err(Error::Invalid(format!(
            "file `{}` has {} cases; the most is {}",
            plan.name,
            cases.len(),
            plan.bounds.max_cases
        )));
    }
    Ok(MadeFile { cases, families })
}

/// Cases that somebody wrote may depend on their order.
fn default_order(parts: &[Origin]) -> CaseOrder {
    let is_written = |part: &Origin| {
        matches!(
            part,
            Origin::Sample(_) | Origin::HandMade(_) | Origin::Hack(_)
        )
    };
    if parts.iter().any(is_written) {
        CaseOrder::Listed
    } else {
        CaseOrder::Shuffled
    }
}

/// `room` is how many more cases the file may hold.
fn make_part(
    plan: &FilePlan,
    part: &Origin,
    room: usize,
    key: Key,
    file: &mut FileSoFar,
) -> Result<Vec<Group>> {
    let cases = match part {
        Origin::Family {
            family,
            scope,
            cases,
        } if plan.effort == Effort::Best => {
            let Ok(request) = Request::new(family, *scope, key) else {
                return Ok(Vec::new());
            };
            let cases = cases.or(request.full_set()).unwrap_or(0).min(room);
            return request.optional(plan.bounds).part(Some(cases), file);
        }
        Origin::Family {
            family,
            scope,
            cases,
        } => {
            return Request::new(family, *scope, key)?.part(*cases, file);
        }
        Origin::Filler(scope) => {
            let filler = Origin::Family {
                family: &RANDOM,
                scope: *scope,
                cases: Some(room),
            };
            return make_part(plan, &filler, room, key, file);
        }
        Origin::Timing(timing) => {
            return match timing.make(&plan.bounds, room, key, &mut file.meters) {
                Err(Error::Impossible(_)) if !timing.is_required => Ok(Vec::new()),
                made => Ok(made?.into_iter().map(|case| vec![case]).collect()),
            };
        }
        Origin::Sample(cases) | Origin::HandMade(cases) | Origin::Hack(cases) => cases.clone(),
        Origin::Exhaustive(scope) => {
            let mut cases = Vec::new();
            for size in scope.sizes() {
                // One past the most is enough to refuse the file.
                cases.extend(
                    exhaustive(size, scope.time)?
                        .cases()
                        .take(plan.bounds.max_cases + 1),
                );
            }
            cases
        }
    };

    if cases.len() > plan.bounds.max_cases {
        return Err(Error::Invalid(format!(
            "a part has more than the {} cases that a file may hold",
            plan.bounds.max_cases
        )));
    }
    if !file.meters.try_to_add(&cases, 1, 1) {
        let budget = file.meters.last_exceeded.unwrap_or_default();
        return Err(Error::Impossible(format!(
            "its fixed cases are over their share of the {budget}"
        )));
    }
    Ok(cases.into_iter().map(|case| vec![case]).collect())
}
