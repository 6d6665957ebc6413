//! `gen`: one input file, written as it is made.

use serde::Serialize;

use tempter_generators::{
    ADVERSARIAL, EDGE, Exhaustive, Family, Key, RANDOM, Ranges, Request, Scope,
};
use tempter_maze::{Bounds, Case, Framing, Size, Span};
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::escape;
use tempter_plumbing::notes::Notes;
use tempter_plumbing::wording::count;
use tempter_problem::dataset::seed_or_fresh;
use tempter_problem::{Edition, dataset};

/// Cases written at a time.
const BATCH: usize = 4096;

pub struct GenerateOptions {
    pub wanted: Wanted,
    pub seed: Option<u64>,
    /// Each family's default ranges are fitted to its bounds.
    pub edition: Edition,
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
    /// Cases that catch a fault. `file` counts from 1, where it takes several.
    Catch {
        fault: String,
        file: usize,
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
    let Edition { bounds, io, .. } = &options.edition;
    let mut result = GenerateResult {
        cases: 0,
        is_within_bounds: true,
    };
    // These wait for their count, where only making them tells it.
    let mut held = String::new();
    let mut known_count = options.wanted.count()?;
    let is_one_file = matches!(options.wanted, Wanted::Catch { .. }) || known_count == Some(1);
    if io.cases == Framing::Single && !is_one_file {
        notes.remark("a file of this edition holds one case, so only the first is written".into());
        known_count = Some(1);
    }
    make(options, notes, &mut |mut cases| {
        if io.cases == Framing::Single {
            cases = &cases[..cases.len().min(1 - result.cases)];
        }
        let mut text = io.cases_text(cases);
        match known_count {
            Some(count) if result.cases == 0 => text.insert_str(0, &io.opening(count)),
            None if io.cases == Framing::Count => held += &std::mem::take(&mut text),
            _ => {}
        }
        result.cases += cases.len();
        result.is_within_bounds &= bounds.allow_each(cases);
        write(&text)
    })?;
    if known_count.is_none() {
        write(&(io.opening(result.cases as u64) + &held))?;
    }
    write(io.closing())?;
    remark_on(&result, bounds, notes);
    Ok(result)
}

impl Wanted {
    /// How many cases there will be, if that is known before they are made.
    fn count(&self) -> Result<Option<u64>> {
        Ok(match self {
            Self::Random { cases, .. } | Self::Adversarial { cases, .. } => Some(*cases),
            Self::Exhaustive { size, time } => Some(every_case(*size, *time)?.count),
            Self::Edge { .. } | Self::Catch { .. } => None,
        })
    }
}

fn every_case(size: Size, time: Option<Span>) -> Result<Exhaustive> {
    let cells = u64::from(size.rows) * u64::from(size.cols);
    tempter_generators::exhaustive(size, time.unwrap_or(Span::new(1, cells.max(1))))
}

fn make(
    options: &GenerateOptions,
    notes: &dyn Notes,
    sink: &mut dyn FnMut(&[Case]) -> Result<()>,
) -> Result<()> {
    let key = || Key::new(seed_or_fresh(options.seed, notes));
    let bounds = options.edition.bounds;
    let usual = |family: &Family| family.scope.fitted_to(&bounds);
    match &options.wanted {
        Wanted::Random { cases, ranges, yes } => {
            let scope = Scope {
                yes: *yes,
                ..usual(&RANDOM).with(*ranges)
            };
            tempter_generators::stream(&[Request::new(&RANDOM, scope, key())?], *cases, sink)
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
            let may_leave_out = families.len() > 1 && bounds != Edition::default().bounds;
            let mut requests = Vec::new();
            for family in families {
                if ranges.walls.is_some() && !family.takes_walls() {
                    notes.warn(format!(
                        "--walls has no effect on the family `{}`",
                        family.name
                    ));
                }

                let request = Request::new(family, usual(family).with(*ranges), key)?;
                let request = if may_leave_out {
                    request.optional(bounds)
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
            tempter_generators::stream(&requests, *cases, sink)
        }
        Wanted::Catch { fault, file } => sink(&catching(&options.edition, fault, *file, notes)?),
        Wanted::Exhaustive { size, time } => {
            let all = every_case(*size, *time)?;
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

fn catching(edition: &Edition, name: &str, number: usize, notes: &dyn Notes) -> Result<Vec<Case>> {
    let Some(fault) = tempter_faults::named(name) else {
        let name = escape::visible(name);
        return Err(Error::Invalid(format!(
            "there is no fault `{name}`; `tempter audit` names them all"
        )));
    };
    let Some((subtask, runs)) = dataset::catching(edition, fault) else {
        return Err(Error::Impossible(format!(
            "a search found no fair input within these bounds that shows `{name}`"
        )));
    };
    let stage = edition.stage(subtask);
    let fairness = dataset::fit(edition, &stage).fairness();
    let mut files: Vec<Vec<Case>> = Vec::new();
    for run in runs {
        let joined = files.last().map(|last| [&last[..], &run].concat());
        match joined.filter(|cases| cases.len() <= stage.bounds.max_cases && fairness.allows(cases))
        {
            Some(cases) => *files.last_mut().expect("it was joined to the last") = cases,
            None => files.push(run),
        }
    }
    if subtask.is_some() {
        notes.remark(format!("this is for the subtask `{}`", stage.name));
    }
    let needed = count(files.len(), "file");
    if number > files.len() {
        return Err(Error::Invalid(format!("`{name}` takes only {needed}")));
    }
    if files.len() > 1 {
        notes.remark(format!(
            "`{name}` takes {needed}, and this is number {number}; --file gives the others"
        ));
    }
    Ok(files.swap_remove(number - 1))
}

fn chosen(name: Option<&str>, line_up: &[&'static Family]) -> Result<Vec<&'static Family>> {
    let Some(name) = name else {
        return Ok(line_up.into());
    };
    let family = tempter_generators::family(name)?;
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
        families: tempter_generators::families().map(listed).collect(),
    }
}
