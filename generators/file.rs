//! Puts one input file together from its parts.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::attempt::Group;
use super::facts::Yardstick;
use super::request::FileSoFar;
use super::{Family, Key, Request, Scope, exhaustive};
use crate::maze::Case;
use crate::plumbing::error::{Error, Result};

pub struct FilePlan {
    pub name: String,
    /// The highest plain cost allowed.
    pub max_cost: Option<u64>,
    pub max_cases: usize,
    /// `None` to leave it to the parts.
    pub order: Option<CaseOrder>,
    pub parts: Vec<Part>,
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

pub struct Part {
    pub origin: Origin,
    /// This part's share of the file's `max_cost`.
    pub cost: Option<u64>,
}

/// Where a part's cases come from.
pub enum Origin {
    Sample(Vec<Case>),
    HandMade(Vec<Case>),
    Exhaustive(Scope),
    Family {
        family: &'static Family,
        scope: Scope,
        cases: Option<usize>,
    },
}

impl Origin {
    /// The name in the manifest, and of a file that is given none.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Sample(_) => "sample",
            Self::HandMade(_) => "file",
            Self::Exhaustive(_) => "exhaustive",
            Self::Family { family, .. } => family.name,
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
    let mut file = FileSoFar::default();
    let mut groups = Vec::new();
    let mut families = Vec::new();
    for (index, part) in plan.parts.iter().enumerate() {
        let made = make_part(plan, index, key.child(&index.to_string()), &mut file)
            .map_err(|error| error.within(format!("file `{}`", plan.name)))?;
        families.push(FamilyCount {
            name: part.origin.name().into(),
            cases: made.iter().map(Vec::len).sum(),
        });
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
    if cases.len() > plan.max_cases {
        return Err(Error::Invalid(format!(
            "file `{}` has {} cases; the most is {}",
            plan.name,
            cases.len(),
            plan.max_cases
        )));
    }
    Ok(MadeFile { cases, families })
}

/// Cases that somebody wrote may depend on their order.
fn default_order(parts: &[Part]) -> CaseOrder {
    let is_written = |part: &Part| matches!(part.origin, Origin::Sample(_) | Origin::HandMade(_));
    if parts.iter().any(is_written) {
        CaseOrder::Listed
    } else {
        CaseOrder::Shuffled
    }
}

/// The plain cost that the file may have reached by the end of this part. Parts without a `cost`
/// share equally what the others leave.
fn cost_limit(plan: &FilePlan, index: usize, spent: u64) -> Option<u64> {
    let max_cost = plan.max_cost?;
    if let Some(own_share) = plan.parts[index].cost {
        return Some(spent + own_share);
    }
    let rest = &plan.parts[index..];
    let claimed: u64 = rest.iter().filter_map(|part| part.cost).sum();
    let sharers = rest.iter().filter(|part| part.cost.is_none()).count() as u64;
    Some(spent + (max_cost - spent - claimed) / sharers)
}

fn make_part(plan: &FilePlan, index: usize, key: Key, file: &mut FileSoFar) -> Result<Vec<Group>> {
    let cost_limit = cost_limit(plan, index, file.plain_cost.worst());
    let cases = match &plan.parts[index].origin {
        Origin::Family {
            family,
            scope,
            cases,
        } => {
            return Request::new(family, *scope, key)?.part(*cases, cost_limit, file);
        }
        Origin::Sample(cases) | Origin::HandMade(cases) => cases.clone(),
        Origin::Exhaustive(scope) => {
            let mut cases = Vec::new();
            for size in scope.sizes() {
                // One past the most is enough to refuse the file.
                cases.extend(
                    exhaustive(size, scope.time)?
                        .cases()
                        .take(plan.max_cases + 1),
                );
            }
            cases
        }
    };

    if cases.len() > plan.max_cases {
        return Err(Error::Invalid(format!(
            "a part has more than the {} cases that a file may hold",
            plan.max_cases
        )));
    }
    if let Some(limit) = cost_limit {
        let Some(cost) = Yardstick::Plain.cost_after(file.plain_cost, &cases, limit) else {
            return Err(Error::Impossible(format!(
                "its fixed cases have a plain cost over {limit}"
            )));
        };
        file.plain_cost = cost;
    }
    Ok(cases.into_iter().map(|case| vec![case]).collect())
}
