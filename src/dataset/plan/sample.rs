//! An edition's sample. It depends on no seed, so that the statement stays the same, and it is as frozen
//! as `generators`.

use toml::Spanned;

use super::document::{Document, Source};
use super::files::read_cases;
use crate::generators::{Key, RANDOM, Request, Scope, example};
use crate::maze::{Bounds, Case, Span};
use crate::plumbing::error::Result;
use crate::plumbing::input::Inputs;
use crate::problem::Edition;
use crate::solve::cost::ReferenceSolution;
use crate::solve::solve;

/// Cells that a case of a sample may cost.
const CHEAP: u64 = 50_000;

/// The plan's own, or else the original's, or else one that fits the bounds.
pub fn sample(
    document: &Document,
    edition: &Edition,
    source: &Source,
    inputs: &mut Inputs,
) -> Result<Vec<Case>> {
    let bounds = &edition.bounds;
    let mut entries = document.file.iter().map(Spanned::get_ref);
    let listed = entries.find_map(|entry| entry.path.as_ref().filter(|_| entry.sample));
    let named = document
        .problem
        .as_ref()
        .and_then(|problem| problem.sample.as_ref());
    if let Some(path) = named.or(listed) {
        let sample = read_cases(path, bounds, &edition.io, source, inputs)?;
        if sample.is_empty() || !bounds.allow_each(&sample) {
            return Err(source.error(
                path,
                "the sample needs at least one case, and all within the bounds",
            ));
        }
        return Ok(sample);
    }

    let mut sample = edition.sample.clone();
    if edition.is_checked {
        if !bounds.allow_each(&sample) {
            sample = cheap_sample(bounds);
        }
        // With room for one case, the YES shows more.
        sample.drain(..sample.len().saturating_sub(bounds.max_cases));
    } else if !bounds.allow_each(&sample) || sample.len() > bounds.max_cases {
        sample = made_up_sample(bounds)?;
    }
    Ok(sample)
}

/// A NO and a YES, which are cheap for every reference solution, or else for the strongest.
fn cheap_sample(bounds: &Bounds) -> Vec<Case> {
    let mut sample = Vec::new();
    for answer in [false, true] {
        let cheap_for = |solutions: &[ReferenceSolution], needs_detour: bool| {
            example(*bounds, &|case| {
                let has_detour = case
                    .maze
                    .distance()
                    .is_some_and(|distance| distance < case.steps());
                solve(case) == answer
                    && (has_detour || !needs_detour)
                    && solutions
                        .iter()
                        .all(|solution| solution.cost(&[*case], CHEAP).is_some())
            })
        };
        let all = &ReferenceSolution::LADDER;
        let found = cheap_for(all, true).or_else(|| cheap_for(all, false));
        sample.extend(found.or_else(|| cheap_for(&[ReferenceSolution::Pruned], false)));
    }
    sample
}

/// The same before format 3.
fn made_up_sample(bounds: &Bounds) -> Result<Vec<Case>> {
    let mut sample = Vec::new();
    for yes in [0, 100] {
        let scope = Scope {
            rows: Span::only(3).clamped(bounds.rows),
            cols: Span::only(4).clamped(bounds.cols),
            time: Span::new(3, 7).clamped(bounds.time),
            walls: if bounds.smallest().area() > 25 {
                Span::new(35, 40)
            } else {
                Span::new(0, 20)
            },
            yes: Some(yes),
            ..Scope::BASE
        };
        // Some bounds allow no YES.
        if let Ok(request) = Request::new(&RANDOM, scope, Key::new(0).child("sample")) {
            sample.extend(request.group(0)?);
        }
    }
    sample.truncate(bounds.max_cases);
    Ok(sample)
}
