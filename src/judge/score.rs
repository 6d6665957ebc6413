//! The one scorer of subtasks.

use serde::{Deserialize, Serialize};

use crate::{TestResult, Verdict};
use tempter_problem::Edition;

#[derive(Clone, Serialize, Deserialize)]
pub struct SubtaskResult {
    pub name: String,
    pub points: u32,
    pub score: u32,
    /// That of its first failing test.
    pub verdict: Verdict,
}

/// A result for each subtask, or one for the whole of a problem that has none. `tests` is `None` for a
/// program that does not compile.
pub fn subtask_results(edition: &Edition, tests: Option<&[TestResult]>) -> Vec<SubtaskResult> {
    let mut results = Vec::new();
    for (index, subtask) in edition.stages() {
        let mut verdict = Verdict::CompileError;
        if let Some(tests) = tests {
            let failure = tests
                .iter()
                .find(|test| test.subtask == index && test.has_failed());
            verdict = failure.map_or(Verdict::Accepted, |test| test.verdict);
        }
        results.push(SubtaskResult {
            score: if verdict == Verdict::Accepted {
                subtask.points
            } else {
                0
            },
            name: subtask.name,
            points: subtask.points,
            verdict,
        });
    }
    results
}
