//! Parses a dataset's files, and checks their answers against the reference.

use std::fmt;
use std::io::{self, Read};
use std::path::Path;

use rayon::prelude::*;

use super::{Dataset, Source, Test, gather};
use crate::maze::{Reader, word};
use crate::plumbing::error::{Result, refused};
use crate::plumbing::escape;

/// An answer file that the reference does not bear out.
pub struct WrongAnswer {
    pub file: String,
    /// From 1.
    pub case: usize,
    pub problem: String,
}

impl fmt::Display for WrongAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}: case {}: {}",
            escape::visible(&self.file),
            self.case,
            self.problem
        )
    }
}

/// The whole dataset. Any unreadable input or wrong answer is an error.
pub fn load(data: &Path) -> Result<Dataset> {
    let (sources, mut notes) = gather(data)?;
    let mut tests = Vec::new();
    for loaded in sources.par_iter().map(load_one).collect::<Vec<_>>() {
        match loaded? {
            (_, Some(wrong)) => return Err(refused!("{wrong}")),
            (test, None) => tests.push(test),
        }
    }
    if tests.iter().all(|test| test.cases.is_empty()) {
        return Err(refused!(
            "no tests in {}: it holds no case",
            escape::path(data)
        ));
    }
    let is_beyond = |test: &&Test| !test.cases.iter().all(|case| case.is_within_limits());
    if let Some(test) = tests.iter().find(is_beyond) {
        notes.push(format!(
            "{} has cases outside the contest's limits",
            escape::visible(&test.name)
        ));
    }
    Ok(Dataset { tests, notes })
}

/// One input, and the first wrong answer in its answer file.
pub fn load_one(source: &Source) -> Result<(Test, Option<WrongAnswer>)> {
    let mut input = Recorder {
        source: source.input.open()?,
        bytes: Vec::new(),
    };
    let cases =
        Reader::new(&mut input, &source.input.label).collect::<std::result::Result<_, _>>()?;
    let mut test = Test::new(source.name.clone(), cases);
    test.messy = (test.input.as_bytes() != input.bytes).then_some(input.bytes);
    let wrong = match &source.answers {
        Some(file) => check_answers(&file.label, &file.bytes()?, &test.answers),
        None => None,
    };
    Ok((test, wrong))
}

/// Keeps what the reader has taken, so that a bad file is refused without being read whole.
struct Recorder<R> {
    source: R,
    bytes: Vec<u8>,
}

impl<R: Read> Read for Recorder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.source
            .read(buffer)
            .inspect(|&count| self.bytes.extend(&buffer[..count]))
    }
}

/// The first place where an answer file, read forgivingly, differs from the reference's answers.
pub fn check_answers(file: &str, bytes: &[u8], expected: &[bool]) -> Option<WrongAnswer> {
    let text = crate::plumbing::encoding::decode(bytes);
    let text = String::from_utf8_lossy(&text);
    let mut words = text.split_whitespace();
    let wrong = |index: usize, problem| {
        Some(WrongAnswer {
            file: file.into(),
            case: index + 1,
            problem,
        })
    };
    for (index, expected) in expected.iter().map(|&answer| word(answer)).enumerate() {
        match words.next() {
            Some(found) if found.eq_ignore_ascii_case(expected) => {}
            Some(found) => {
                let found = escape::clipped(found.as_bytes(), 20);
                return wrong(
                    index,
                    format!("the answer file says {found}, but the reference says {expected}"),
                );
            }
            None => {
                return wrong(
                    index,
                    format!("the answer file ends here, but the reference says {expected}"),
                );
            }
        }
    }
    words.next().and_then(|_| {
        wrong(
            expected.len(),
            "the answer file goes on after the last case".into(),
        )
    })
}
