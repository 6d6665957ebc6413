//! Parses a dataset's files, and checks their answers against the reference.

use std::fmt;
use std::io::{self, Read};
use std::sync::Arc;

use bytesize::ByteSize;
use rayon::prelude::*;

use super::{ANSWER_LIMIT, Dataset, Gathered, INPUT_LIMIT, Test, TestFiles};
use tempter_maze::{Batch, IoStyle, Reader};
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::notes::Notes;
use tempter_plumbing::{encoding, escape};

/// Of all inputs together. Loaded, they take about four times as much.
const DATASET_LIMIT: ByteSize = ByteSize::mib(512);

/// An answer file that the reference does not bear out.
pub struct WrongAnswer {
    pub file: String,
    /// From 1.
    pub case: usize,
    pub cause: String,
}

impl fmt::Display for WrongAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}: case {}: {}",
            escape::visible(&self.file),
            self.case,
            self.cause
        )
    }
}

/// The whole dataset. Any unreadable input or wrong answer is an error.
pub fn load(gathered: &Gathered, notes: &dyn Notes) -> Result<Dataset> {
    let on_disk = gathered
        .tests
        .iter()
        .filter_map(|test| test.input.path()?.metadata().ok());
    if on_disk.map(|file| file.len()).sum::<u64>() > DATASET_LIMIT.as_u64() {
        return Err(Error::Invalid(format!(
            "the inputs together are over the limit of {DATASET_LIMIT}"
        )));
    }
    let load = |files| load_one(files, &gathered.edition.io);
    let mut tests = Vec::new();
    let mut is_spelt_otherwise = false;
    for loaded in gathered.tests.par_iter().map(load).collect::<Vec<_>>() {
        let loaded = loaded?;
        is_spelt_otherwise |= loaded.is_spelt_otherwise;
        tests.push(loaded.into_test()?);
    }
    let (io, advice) = (
        &gathered.edition.io,
        "For another I/O style, pass --problem PLAN",
    );
    if is_spelt_otherwise {
        notes.warn(format!(
            "the answer files use other upper and lower case, but programs have to print `{}` and `{}`. {advice}",
            io.yes, io.no
        ));
    }
    if gathered.names_files && !io.has_named_files() {
        notes.warn(format!("the package names input and output files, but programs get standard input and output. {advice}"));
    }

    let empty: Vec<&Test> = tests.iter().filter(|test| test.cases.is_empty()).collect();
    if empty.len() == tests.len() {
        let file = escape::visible(&gathered.tests[0].input.label);
        return Err(Error::Invalid(format!("no tests: {file} holds no case")));
    }
    for test in empty {
        notes.warn(format!("{} holds no case", escape::visible(&test.name)));
    }
    let edition = gathered.edition.clone();
    if let Some(test) = tests
        .iter()
        .find(|test| !edition.bounds_of(test.subtask).allow_each(&test.cases))
    {
        notes.remark(format!(
            "{} has cases outside the contest's limits",
            escape::visible(&test.name)
        ));
    }
    Ok(Dataset { edition, tests })
}

pub struct Loaded {
    pub test: Test,
    /// The first in its answer file.
    pub wrong_answer: Option<WrongAnswer>,
    /// Whether that file begins with an answer in other upper and lower case.
    is_spelt_otherwise: bool,
}

impl Loaded {
    /// Fails if the answer file is wrong.
    pub fn into_test(self) -> Result<Test> {
        match self.wrong_answer {
            Some(wrong) => Err(Error::Invalid(format!("{wrong}"))),
            None => Ok(self.test),
        }
    }
}

pub fn load_one(files: &TestFiles, io: &Arc<IoStyle>) -> Result<Loaded> {
    let mut input = Recorder {
        source: files.input.open(INPUT_LIMIT)?,
        bytes: Vec::new(),
    };
    let source: &mut (dyn Read + Send) = &mut input;
    let Batch { cases, error } = Batch::read(
        &mut Reader::in_style(source, &files.input.label, io),
        usize::MAX,
    );
    if let Some(error) = error {
        return Err(error.into());
    }
    let mut test = Test::new(files.name.clone(), cases, io);
    test.subtask = files.subtask;
    if test.input.as_bytes() != input.bytes {
        test.messy = Some(input.bytes);
    }
    let (mut wrong_answer, mut is_spelt_otherwise) = (None, false);
    if let Some(file) = &files.answers {
        let bytes = file.bytes(ANSWER_LIMIT)?;
        wrong_answer = check_answers(&file.label, &bytes, &test);
        if let Some(&first) = test.answers.first() {
            let word = io.word(first).as_bytes();
            is_spelt_otherwise = bytes
                .get(..word.len())
                .is_some_and(|own| own != word && own.eq_ignore_ascii_case(word));
        }
    }
    Ok(Loaded {
        test,
        wrong_answer,
        is_spelt_otherwise,
    })
}

/// Keeps what the reader has taken, so that a bad file is refused without being read whole.
struct Recorder<R> {
    source: R,
    bytes: Vec<u8>,
}

impl<R: Read> Read for Recorder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.bytes.extend(&buffer[..count]);
        Ok(count)
    }
}

/// The first place where an answer file, read forgivingly, differs from the reference's answers.
pub fn check_answers(file: &str, bytes: &[u8], test: &Test) -> Option<WrongAnswer> {
    let text = encoding::decode(bytes);
    let text = String::from_utf8_lossy(&text);
    let mut words = text.split_whitespace();
    let wrong = |case, cause| {
        Some(WrongAnswer {
            file: file.into(),
            case,
            cause,
        })
    };
    for (case, &answer) in (1..).zip(&test.answers) {
        let expected = test.io.word(answer);
        let found: Vec<&str> = words.by_ref().take(expected.split(' ').count()).collect();
        let found = found.join(" ");
        if found.is_empty() {
            return wrong(
                case,
                format!("the answer file ends here, but the reference says {expected}"),
            );
        }
        if !found.eq_ignore_ascii_case(expected) {
            let found = escape::clipped(found.as_bytes(), 20);
            return wrong(
                case,
                format!("the answer file says {found}, but the reference says {expected}"),
            );
        }
    }
    if words.next().is_some() {
        return wrong(
            test.answers.len() + 1,
            "the answer file goes on after the last case".into(),
        );
    }
    None
}
