//! Whether a right program would survive input that is less tidy than a contest's.

use rayon::prelude::*;

use super::{Run, Subject};
use tempter_maze::TERMINATOR;
use tempter_plumbing::error::Result;
use tempter_problem::dataset::Test;

pub struct Intolerance {
    /// As in JSON.
    pub form: &'static str,
    /// Its name in the catalogue of messages.
    pub key: &'static str,
    pub run: Run,
}

/// The untidy forms on which the program fails.
pub fn intolerances(subject: Subject) -> Result<Vec<Intolerance>> {
    let edition = subject.edition;
    let mut cases = edition.sample.repeat(2);
    cases.truncate(edition.bounds.max_cases);
    let sample = edition.test(cases);
    let mut forms = vec![
        (
            ("CRLF line ends", "crlf"),
            sample.input.replace('\n', "\r\n"),
        ),
        (
            ("trailing spaces", "spaces"),
            sample.input.replace('\n', " \n"),
        ),
        (
            ("a missing `0 0 0`", "end"),
            sample.input.replace(TERMINATOR, ""),
        ),
    ];
    forms.retain(|(_, input)| *input != sample.input);
    let runs: Vec<_> = forms
        .into_par_iter()
        .map(|(name, input)| {
            let test = Test {
                input,
                ..sample.clone()
            };
            (name, subject.run_test(test, subject.program.limits()))
        })
        .collect();

    let mut intolerances = Vec::new();
    for ((form, key), run) in runs {
        let run = run?;
        if run.result.has_failed() {
            intolerances.push(Intolerance { form, key, run });
        }
    }
    Ok(intolerances)
}
