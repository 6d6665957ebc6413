//! Marks each different program once, on every core, and keeps each mark as it comes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::class::{Attempt, Mark, Marker, Store};
use crate::plumbing::error::Result;
use crate::plumbing::hash::sha256;
use crate::plumbing::notes::{Notes, Progress};
use crate::plumbing::wording::{count, number};

/// By the hash of the attempt: its mark, or why the tool could give none.
pub type Marks = BTreeMap<String, std::result::Result<Mark, String>>;

pub fn mark_all(
    marker: &Marker,
    attempts: Vec<&Attempt>,
    store: &Store,
    conditions: &str,
    notes: &dyn Notes,
) -> Result<Marks> {
    let key = |hash: &str| sha256(format!("{conditions}{hash}"));
    let distinct: BTreeMap<String, &Attempt> = attempts
        .into_iter()
        .map(|attempt| (attempt.hash(), attempt))
        .collect();
    let mut marks = Marks::new();
    let mut waiting = Vec::new();
    for (hash, attempt) in distinct {
        match store.mark(&key(&hash)) {
            Some(mark) => {
                marks.insert(hash, Ok(mark));
            }
            None => waiting.push((hash, attempt)),
        }
    }
    notes.status(format!(
        "{} to judge; {} kept from before",
        count(waiting.len(), "program"),
        number(marks.len())
    ));
    marker.runner.expect_builds_with_header(
        waiting
            .iter()
            .filter(|(_, attempt)| attempt.uses_header())
            .count(),
    );

    // A failure of the tool is that program's alone, and is not kept. `None` is a close call.
    let mark_one = |hash: &str, attempt, is_alone| -> Result<Option<_>> {
        let outcome = marker
            .mark(attempt, is_alone)
            .map_err(|error| error.to_string())
            .transpose();
        if let Some(Ok(mark)) = &outcome {
            store.keep_mark(&key(hash), mark)?;
        }
        Ok(outcome)
    };
    let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
    notes.progress(Progress::Steps {
        stage: "grading",
        done: 0,
        total: waiting.len(),
    });
    let by_worker = rayon::broadcast(|_| {
        let mut outcomes = Vec::new();
        while let Some((hash, attempt)) = waiting.get(next.fetch_add(1, Relaxed)) {
            outcomes.push((hash, *attempt, mark_one(hash, attempt, false)));
            notes.progress(Progress::Steps {
                stage: "grading",
                done: done.fetch_add(1, Relaxed) + 1,
                total: waiting.len(),
            });
        }
        outcomes
    });
    notes.progress(Progress::Finished);

    for (hash, attempt, outcome) in by_worker.into_iter().flatten() {
        let mut outcome = outcome?;
        if outcome.is_none() {
            notes.progress(Progress::Stage("running a close call again, alone".into()));
            outcome = mark_one(hash, attempt, true)?;
        }
        marks.extend(outcome.map(|outcome| (hash.clone(), outcome)));
    }
    notes.progress(Progress::Finished);
    let failures: BTreeSet<&String> = marks
        .values()
        .filter_map(|mark| mark.as_ref().err())
        .collect();
    for failure in failures {
        notes.warn(format!("not judged: {failure}"));
    }
    Ok(marks)
}
