//! Whether a right program would survive input that is less tidy than a contest's.

use rayon::prelude::*;

use super::Subject;
use crate::dataset::Test;
use crate::judge::Verdict;
use crate::maze::TERMINATOR;
use crate::plumbing::error::Result;

/// The untidy forms on which the program fails.
pub fn intolerances(subject: Subject) -> Result<Vec<&'static str>> {
    let sample = Test::unnamed(Test::sample().cases.repeat(2));
    let forms = [
        ("CRLF line ends", sample.input.replace('\n', "\r\n")),
        ("trailing spaces", sample.input.replace('\n', " \n")),
        ("a missing `0 0 0`", sample.input.replace(TERMINATOR, "")),
    ];
    let breaks = |(name, input)| {
        let sighting = subject.run(Test {
            input,
            ..sample.clone()
        })?;
        Ok((sighting.verdict() != Verdict::Accepted).then_some(name))
    };
    forms
        .into_par_iter()
        .map(breaks)
        .filter_map(Result::transpose)
        .collect()
}
