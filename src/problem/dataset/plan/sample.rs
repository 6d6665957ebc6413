//! An edition's sample. It depends on no seed, so that the statement stays the same.

use super::document::{Document, Source};
use super::files::read_cases;
use crate::Edition;
use tempter_generators::example;
use tempter_maze::solve::cost::ReferenceSolution;
use tempter_maze::solve::solve;
use tempter_maze::{Bounds, Case};
use tempter_plumbing::error::Result;
use tempter_plumbing::input::Inputs;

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
    if let Some(path) = document.sample_path() {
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
    if !bounds.allow_each(&sample) {
        sample = cheap_sample(bounds);
    }
    // With room for one case, the YES shows more.
    sample.drain(..sample.len().saturating_sub(bounds.max_cases));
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
