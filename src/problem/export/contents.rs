//! Everything that a package is made from, checked before any of it is written.

use bytesize::ByteSize;
use sha2::{Digest, Sha256};

use super::Package;
use crate::dataset::{Dataset, Test};
use crate::{Edition, Statement, Subtask, typeset};
use tempter_plumbing::error::Result;
use tempter_plumbing::escape;
use tempter_plumbing::notes::Notes;

/// The least in which Java starts on a stock DOMjudge, and PyPy on Kattis, with room to spare.
const ROOMY_MEMORY: ByteSize = ByteSize::mib(256);

pub struct Contents<'a> {
    pub edition: &'a Edition,
    /// At least one.
    pub statements: Vec<Statement>,
    pub sample: Test,
    pub tests: &'a [Test],
    pub notes: &'a dyn Notes,
}

/// A subtask, or the whole of a problem that has none, and its tests.
pub struct Stage<'a> {
    /// From 1.
    pub number: usize,
    pub subtask: Subtask,
    pub tests: Vec<Numbered<'a>>,
}

#[derive(Clone, Copy)]
pub struct Numbered<'a> {
    /// From 1, through all stages.
    pub number: usize,
    pub test: &'a Test,
}

impl<'a> Contents<'a> {
    /// Fails unless a contest may ship the canonical form of every test.
    pub fn new(dataset: &'a Dataset, notes: &'a dyn Notes) -> Result<Self> {
        let Dataset { edition, tests } = dataset;
        let sample = edition.sample_test();
        for test in tests {
            let bounds = edition.bounds_of(test.subtask);
            tempter_maze::read_strictly(
                test.input.as_bytes(),
                &format!("{}.in", test.name),
                bounds,
                &test.io,
            )?;
            if !edition.subtasks.is_empty() && test.subtask.is_none() && test.cases != sample.cases
            {
                notes.warn(format!(
                    "{} is in no subtask, and is left out",
                    escape::visible(&test.name)
                ));
            }
        }
        let statements = Statement::all(edition);
        Ok(Self {
            edition,
            statements,
            sample,
            tests,
            notes,
        })
    }

    pub(super) fn warn_of_lost_images(&self, is_latex: bool) {
        for statement in &self.statements {
            typeset::warn_of_lost_images(statement, is_latex, self.notes);
        }
    }

    pub fn has_subtasks(&self) -> bool {
        !self.edition.subtasks.is_empty()
    }

    /// The tests that earn points.
    pub fn stages(&self) -> Vec<Stage<'a>> {
        let mut stages = Vec::new();
        let mut numbers = 1..;
        for (number, (index, subtask)) in (1..).zip(self.edition.stages()) {
            let own_tests = self.tests.iter().filter(|test| test.subtask == index);
            let tests = own_tests
                .zip(&mut numbers)
                .map(|(test, number)| Numbered { number, test })
                .collect();
            stages.push(Stage {
                number,
                subtask,
                tests,
            });
        }
        stages
    }

    pub fn test_count(&self) -> usize {
        self.stages().iter().map(|stage| stage.tests.len()).sum()
    }

    /// `1.in`, `1.out`, `2.in` and so on, with `folder` before each name.
    pub(super) fn numbered(&self, folder: &str) -> Package {
        let mut package = Package::default();
        for Numbered { number, test } in self.stages().into_iter().flat_map(|stage| stage.tests) {
            package.add(format!("{folder}{number}.in"), &*test.input);
            package.add(format!("{folder}{number}.out"), test.answer_text());
        }
        package
    }

    pub fn seconds(&self) -> f64 {
        self.edition.time_limit().as_secs_f64()
    }

    pub fn mebibytes(&self) -> u64 {
        self.edition.memory_limit().as_u64() / bytesize::MIB
    }

    /// The memory limit for a site whose runtimes count against it.
    pub(super) fn roomy_mebibytes(&self) -> u64 {
        let limit = self.edition.stated_memory_limit.unwrap_or(ROOMY_MEMORY);
        if limit < ROOMY_MEMORY {
            self.notes.warn(format!(
                "a memory limit of {limit} is too little there: DOMjudge reserves 128 MiB for Java, and \
                 switches Java off for the whole server if that leaves none; on Kattis, Python dies at \
                 64 MiB. State 256MiB"
            ));
        }
        limit.as_u64() / bytesize::MIB
    }

    /// For a warning, where a format has no place for the limits or the statement.
    pub(super) fn set_on_site(&self) -> String {
        let limit = self.edition.time_limit();
        format!(
            "set the limits ({} ms, {} MiB) and the statement on the site; `tempter statement` writes it",
            limit.as_millis(),
            self.mebibytes()
        )
    }

    /// Made from what names the problem, so that it stays when the seed or the data changes.
    pub(super) fn uuid(&self) -> String {
        let edition = self.edition;
        let names = [
            &edition.short_name,
            &self.statements[0].title,
            &edition.author,
            &edition.source,
        ];
        let hash = Sha256::digest(names.map(String::as_str).join("\n"));
        let mut bytes = [0; 16];
        bytes.copy_from_slice(&hash[..16]);
        uuid::Builder::from_custom_bytes(bytes)
            .into_uuid()
            .to_string()
    }
}
