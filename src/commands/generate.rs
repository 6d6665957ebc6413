//! `gen`: one input file, written as it is made.

use serde::Serialize;

use super::options::seed_or_fresh;
use crate::generators::{self, ADVERSARIAL, EDGE, Family, Key, RANDOM, Ranges, Request, Scope};
use crate::maze::{Bounds, Case, Size, Span, TERMINATOR, cases_text};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::notes::Notes;
use crate::plumbing::wording::count;
use crate::problem::Edition;

/// Cases written at a time.
const BATCH: usize = 4096;

pub struct GenerateOptions {
    pub wanted: Wanted,
    pub seed: Option<u64>,
    /// The edition's, to which each family's default ranges are fitted.
    pub bounds: Bounds,
}

/// Without a `family`, each of that kind is used.
pub enum Wanted {
    Random {
        cases: u64,
        ranges: Ranges,
        yes: Option<u32>,
    },
    Edge {
        family: Option<String>,
    },
    Adversarial {
        family: Option<String>,
        cases: u64,
        ranges: Ranges,
    },
    Exhaustive {
        size: Size,
        time: Option<Span>,
    },
}

#[derive(Serialize)]
pub struct GenerateResult {
    pub cases: usize,
    pub is_within_bounds: bool,
}

/// `write` is given the file's text, piece by piece.
pub fn generate(
    options: &GenerateOptions,
    write: &mut dyn FnMut(&str) -> Result<()>,
    notes: &dyn Notes,
) -> Result<GenerateResult> {
    let bounds = options.bounds;
    let mut result = GenerateResult {
        cases: 0,
        is_within_bounds: true,
    };
    make(options, notes, &mut |cases| {
        result.cases += cases.len();
        result.is_within_bounds &= bounds.allow_each(cases);
        write(&cases_text(cases))
    })?;
    write(TERMINATOR)?;
    remark_on(&result, &bounds, notes);
    Ok(result)
}

fn make(
    options: &GenerateOptions,
    notes: &dyn Notes,
    sink: &mut dyn FnMut(&[Case]) -> Result<()>,
) -> Result<()> {
    let key = || Key::new(seed_or_fresh(options.seed, notes));
    let usual = |family: &Family| family.scope.fitted_to(&options.bounds);
    match &options.wanted {
        Wanted::Random { cases, ranges, yes } => {
            let scope = Scope {
                yes: *yes,
                ..usual(&RANDOM).with(*ranges)
            };
            generators::stream(&[Request::new(&RANDOM, scope, key())?], *cases, sink)
        }
        Wanted::Edge { family } => {
            let families = chosen(family.as_deref(), &EDGE)?;
            let key = key();
            for family in families {
                sink(&Request::new(family, usual(family), key)?.every_variant()?)?;
            }
            Ok(())
        }
        Wanted::Adversarial {
            family,
            cases,
            ranges,
        } => {
            let families = chosen(family.as_deref(), &ADVERSARIAL)?;
            let key = key();
            let may_leave_out = families.len() > 1 && options.bounds != Edition::default().bounds;
            let mut requests = Vec::new();
            for family in families {
                if ranges.walls.is_some() && !family.takes_walls() {
                    notes.warn(format!(
                        "--walls has no effect on the family `{}`",
                        family.name
                    ));
                }

                let request = Request::new(
                    family.for_scope(&usual(family)),
                    usual(family).with(*ranges),
                    key,
                )?;
                let request = if may_leave_out {
                    request.optional(options.bounds)
                } else {
                    request
                };
                if may_leave_out && request.group(0).is_err() {
                    notes.remark(format!(
                        "left out the family `{}`: it has nothing within these bounds",
                        family.name
                    ));
                } else {
                    requests.push(request);
                }
            }
            generators::stream(&requests, *cases, sink)
        }
        Wanted::Exhaustive { size, time } => {
            let cells = u64::from(size.rows) * u64::from(size.cols);
            let all = generators::exhaustive(*size, time.unwrap_or(Span::new(1, cells.max(1))))?;
            notes.status(format!("writing {}", count(all.count, "case")));
            let mut cases = all.cases();
            loop {
                let batch: Vec<Case> = cases.by_ref().take(BATCH).collect();
                if batch.is_empty() {
                    return Ok(());
                }
                sink(&batch)?;
            }
        }
    }
}

fn chosen(name: Option<&str>, line_up: &[&'static Family]) -> Result<Vec<&'static Family>> {
    let Some(name) = name else {
        return Ok(line_up.into());
    };
    let family = generators::family(name)?;
    let kind = family.kind.name();
    if kind != line_up[0].kind.name() {
        return Err(Error::Invalid(format!(
            "`{name}` belongs to `tempter gen {kind}`"
        )));
    }
    Ok(vec![family])
}

fn remark_on(result: &GenerateResult, bounds: &Bounds, notes: &dyn Notes) {
    if !result.is_within_bounds {
        notes.remark(bounds.exceeded());
    }
    if result.cases > bounds.max_cases {
        notes.remark(format!(
            "a contest's limit is {} in a file",
            count(bounds.max_cases, "case")
        ));
    }
}

#[derive(Serialize)]
pub struct FamilyList {
    pub families: Vec<ListedFamily>,
}

#[derive(Serialize)]
pub struct ListedFamily {
    pub name: &'static str,
    pub kind: &'static str,
    pub about: &'static str,
}

pub fn list() -> FamilyList {
    let listed = |family: &Family| ListedFamily {
        name: family.name,
        kind: family.kind.name(),
        about: family.about,
    };
    FamilyList {
        families: generators::families().map(listed).collect(),
    }
}
