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

    /// `opening` says where the names have to be set by hand.
    pub(super) fn warn_of_named_files(&self, opening: &str) {
        let io = &self.edition.io;
        if io.has_named_files() {
            self.notes.warn(format!(
                "{opening}, set the input to {} and the output to {}. If it cannot name files, every \
                 program that follows the statement fails there",
                io.input_file.as_deref().unwrap_or("standard input"),
                io.output_file.as_deref().unwrap_or("standard output")
            ));
        }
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

#[cfg(test)]
mod tests {
    use tempter_maze::shorthand;
    use tempter_plumbing::notes::{Silent, WarningLog};

    use super::*;

    /// With two subtasks. Each test is given by its subtask and its cases.
    fn dataset(tests: &[(Option<usize>, &str)]) -> Dataset {
        let mut edition = Edition::default();
        edition.subtasks = vec![edition.stage(None); 2];
        let test = |&(subtask, cases): &(Option<usize>, &str)| Test {
            subtask,
            ..edition.test(shorthand(cases))
        };
        let tests = tests.iter().map(test).collect();
        Dataset { edition, tests }
    }

    #[test]
    fn tests_are_numbered_through_the_subtasks_and_a_stray_one_is_named() {
        let (yes, no) = ("2 2 1 SD/..", "2 2 2 SD/..");
        let dataset = dataset(&[(Some(1), yes), (None, yes), (Some(0), no)]);
        let notes = WarningLog::new(&Silent);
        let files = Contents::new(&dataset, &notes)
            .unwrap()
            .numbered("d/")
            .files;
        assert_eq!(files.len(), 4);
        assert_eq!(files["d/1.out"], b"NO\n");
        assert_eq!(files["d/2.out"], b"YES\n");
        assert!(notes.into_warnings()[0].contains("is in no subtask"));
    }

    #[test]
    fn a_case_outside_the_bounds_is_not_shipped() {
        let dataset = dataset(&[(Some(0), "2 2 50 SD/..")]);
        assert!(Contents::new(&dataset, &Silent).is_err());
    }

    #[test]
    fn the_uuid_goes_by_the_problem_and_not_by_its_data() {
        let uuid = |short_name: &str, cases| {
            let mut dataset = dataset(&[(Some(0), cases)]);
            dataset.edition.short_name = short_name.into();
            Contents::new(&dataset, &Silent).unwrap().uuid()
        };
        assert_eq!(uuid("dog", "2 2 1 SD/.."), uuid("dog", "2 2 2 SD/.."));
        assert_ne!(uuid("dog", "2 2 1 SD/.."), uuid("cat", "2 2 1 SD/.."));
    }
}
