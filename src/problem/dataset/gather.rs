//! Finds the tests in a folder, an archive, an FPS file or a single input, and the limits that come
//! with them.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use super::Plan;
use super::manifest::{self, Manifest};
use super::pairing::{self, Pairing, without_extension};
use super::stated_limits::StatedLimits;
use super::stated_subtasks::StatedSubtasks;
use super::{DataFile, DataFiles, TestFiles, data_files, fps, package};
use crate::Edition;
use tempter_plumbing::error::{Context, Error, Result};
use tempter_plumbing::files::{Purpose, Reader, is_archive};
use tempter_plumbing::input::Inputs;
use tempter_plumbing::notes::{Notes, Silent};
use tempter_plumbing::wording::number;
use tempter_plumbing::{encoding, escape, swap};

/// A package may be a zip that holds `data.zip`.
const MAX_NESTING: u32 = 2;
/// Files that one note names.
const NAMES_SHOWN: usize = 8;

pub struct Gathered {
    /// At least one, in natural order.
    pub tests: Vec<TestFiles>,
    pub edition: Edition,
    /// Without one, the edition is the original, with any limits and subtasks that the data states.
    pub has_manifest: bool,
    /// The files that state its limits, if any do.
    pub limits_from: Option<String>,
    /// Every file on disk that the data is read from.
    pub inputs: Inputs,
    /// Whether a package says that programs use named files.
    pub names_files: bool,
    /// The folder of a built dataset, and where its plan was or which built-in suite it is.
    pub built_from: Option<(PathBuf, PathBuf)>,
}

impl Gathered {
    /// The plan that it was built from, if that can still be read and has the same subtasks and bounds.
    pub fn plan(&self) -> Option<Plan> {
        let (_, name) = self.built_from.as_ref()?;
        let plan = Plan::find(name, &Silent).ok()?;
        plan.edition.has_stages_of(&self.edition).then_some(plan)
    }

    /// Holds the tests to another edition. One stays in a subtask if that has the same name there.
    pub fn restate(&mut self, edition: &Edition, plan: &Path) {
        for test in &mut self.tests {
            let name = test.subtask.map(|index| &self.edition.subtasks[index].name);
            test.subtask = edition
                .subtasks
                .iter()
                .position(|subtask| Some(&subtask.name) == name);
        }
        self.edition = edition.clone();
        if (0..edition.subtasks.len())
            .any(|index| self.tests.iter().all(|test| test.subtask != Some(index)))
        {
            self.edition.subtasks.clear();
            for test in &mut self.tests {
                test.subtask = None;
            }
        }
        self.limits_from = Some(escape::path(plan));
    }
}

pub fn gather(data: &Path, notes: &dyn Notes) -> Result<Gathered> {
    let mut gatherer = Gatherer {
        reader: Reader::new(Purpose::Data, &data_files::limit_for),
        limits: StatedLimits::default(),
        subtasks: StatedSubtasks::default(),
        manifest: None,
        inputs: Inputs::default(),
        notes,
    };
    let file = DataFile::at(data);
    if let Some(path) = file.path() {
        path.metadata().at("read", path)?;
    }
    let name = file.label.to_ascii_lowercase();
    let mut tests = if data.is_dir() {
        swap::finish_interrupted(data)?;
        let root = data.canonicalize().unwrap_or_default();
        let root = root.file_name().unwrap_or_default().to_string_lossy();
        let files = data_files::readable(gatherer.reader.read(data)?, &file.label, notes)?;
        gatherer.tests_in(files, &root, 0)?
    } else if is_archive(&name) || name.ends_with(".xml") || name.ends_with(".fps") {
        gatherer.tests_packed_in(&file, 0)?
    } else {
        vec![lone_input(data, notes)]
    };
    if tests.is_empty() {
        let data = escape::path(data);
        return Err(Error::Invalid(format!(
            "no tests in {data}: no file ends in .in, or begins as an input does"
        )));
    }

    tests.sort_by(|a, b| natord::compare(&a.name, &b.name));
    for test in &tests {
        gatherer.count_as_input(&test.input);
        if let Some(answers) = &test.answers {
            gatherer.count_as_input(answers);
        }
    }
    gatherer.conclude(tests)
}

struct Gatherer<'a> {
    reader: Reader<'a>,
    limits: StatedLimits,
    subtasks: StatedSubtasks,
    manifest: Option<(Manifest, DataFile)>,
    inputs: Inputs,
    notes: &'a dyn Notes,
}

impl Gatherer<'_> {
    fn count_as_input(&mut self, file: &DataFile) {
        if let Some(path) = file.path() {
            self.inputs.add(path);
        }
    }

    /// `depth` is how many archives the file is inside.
    fn tests_packed_in(&mut self, file: &DataFile, depth: u32) -> Result<Vec<TestFiles>> {
        self.count_as_input(file);
        let listing = if is_archive(&file.label) {
            data_files::readable(self.reader.archive(file)?, &file.label, self.notes)?
        } else {
            fps::read(file, &mut self.limits, &mut self.subtasks)?
        };
        self.tests_in(listing, "", depth + 1)
    }

    fn tests_in(
        &mut self,
        mut listing: DataFiles,
        root: &str,
        depth: u32,
    ) -> Result<Vec<TestFiles>> {
        self.read_settings(&listing);
        let non_tests = package::remove_non_tests(&mut listing, root);
        let Pairing {
            tests,
            mut stray_inputs,
            ..
        } = pairing::pair(&non_tests);
        stray_inputs.extend(tests.into_keys());
        left_out(&stray_inputs, "not among the package's tests", self.notes);

        let is_packed =
            |name: &String, file: &mut DataFile| is_archive(name) || fps::is_fps(name, file);
        let packed: DataFiles = listing.extract_if(.., is_packed).collect();
        let mut tests = paired_tests(listing, self.notes);
        // Beside loose tests, an archive is most likely a copy of them.
        if !tests.is_empty() || depth >= MAX_NESTING {
            let names: Vec<&str> = packed.keys().map(String::as_str).collect();
            left_out(
                &names,
                "an archive is opened only where there are no other tests",
                self.notes,
            );
            return Ok(tests);
        }
        for (name, file) in packed {
            for mut test in self.tests_packed_in(&file, depth)? {
                test.name = format!("{name}/{}", test.name);
                tests.push(test);
            }
        }
        Ok(tests)
    }

    /// Settings that cannot be read do not stop the tests from being used.
    fn read_settings(&mut self, listing: &DataFiles) {
        let mut errors = Vec::new();
        for (name, file) in listing {
            errors.extend(self.limits.read(file).and(self.subtasks.read(file)).err());
            let Some(folder) = name.strip_suffix(manifest::FILE_NAME) else {
                continue;
            };
            match Manifest::parse(file) {
                Ok(manifest) => {
                    if let Some(name) = manifest.first_change(listing, folder) {
                        let name = escape::visible(name);
                        self.notes.remark(format!(
                            "{name} is missing, or has changed since it was built"
                        ));
                    }
                    self.manifest.get_or_insert((manifest, file.clone()));
                }
                Err(error) => errors.push(error),
            }
        }
        for error in errors {
            self.notes
                .warn(format!("{error}; what it states is not used"));
        }
    }

    fn conclude(mut self, mut tests: Vec<TestFiles>) -> Result<Gathered> {
        let mut edition = Edition::default();
        let mut sources = std::mem::take(&mut self.limits.sources);
        let mut built_from = None;
        let has_manifest = self.manifest.is_some();
        if let Some((manifest, file)) = self.manifest.take() {
            if let Some(folder) = file.path().and_then(Path::parent) {
                let plan = match &manifest.plan {
                    Some(plan) => Some(folder.join(plan)),
                    None => {
                        tempter_generators::suite(&manifest.suite).map(|suite| suite.name.into())
                    }
                };
                built_from = plan.map(|plan| (folder.into(), plan));
            }
            edition = manifest.edition().unwrap_or_default();
            for test in &mut tests {
                test.subtask = manifest.subtask_of(&test.name);
                if !edition.subtasks.is_empty() && !manifest.lists(&test.name) {
                    self.notes.warn(format!(
                        "{} is in no subtask, and earns no points",
                        escape::visible(&test.name)
                    ));
                }
            }
            for (index, subtask) in edition.subtasks.iter().enumerate() {
                if tests.iter().all(|test| test.subtask != Some(index)) {
                    return Err(Error::Invalid(format!(
                        "{}: every test of the subtask `{}` is missing",
                        escape::visible(&file.label),
                        subtask.name
                    )));
                }
            }
            sources.insert(0, file);
        } else {
            std::mem::take(&mut self.subtasks).apply(&mut edition, &mut tests, self.notes);
        }
        if self.limits.is_uneven {
            self.notes.remark(
                "the package's tests have different limits, and the highest hold for all".into(),
            );
        }
        if !has_manifest {
            edition.unread_limits = std::mem::take(&mut self.limits.unread);
        }
        edition.stated_time_limit = self.limits.time.or(edition.stated_time_limit);
        edition.stated_memory_limit = self.limits.memory.or(edition.stated_memory_limit);

        let mut labels = Vec::new();
        for file in &sources {
            self.count_as_input(file);
            labels.push(escape::visible(&file.label));
        }
        Ok(Gathered {
            tests,
            edition,
            has_manifest,
            limits_from: if labels.is_empty() {
                None
            } else {
                Some(labels.join(" and "))
            },
            inputs: self.inputs,
            names_files: self.limits.names_files,
            built_from,
        })
    }
}

fn listed(names: &[&str]) -> String {
    let mut list = escape::visible(names[..names.len().min(NAMES_SHOWN)].join(", "));
    if names.len() > NAMES_SHOWN {
        list += &format!(" and {} more", number(names.len() - NAMES_SHOWN));
    }
    list
}

fn left_out(names: &[&str], reason: &str, notes: &dyn Notes) {
    if !names.is_empty() {
        notes.remark(format!("left out {}: {reason}", listed(names)));
    }
}

fn paired_tests(mut listing: DataFiles, notes: &dyn Notes) -> Vec<TestFiles> {
    let pairing = pairing::pair(&listing);
    tell_of(&pairing, notes);
    let mut name_count = HashMap::new();
    for input in pairing.tests.keys() {
        *name_count.entry(without_extension(input)).or_insert(0) += 1;
    }
    let mut chosen = Vec::new();
    for (input, answers) in pairing.tests {
        let short = without_extension(input);
        let name = if name_count[short] == 1 { short } else { input };
        chosen.push((name.to_owned(), input.to_owned(), answers.map(String::from)));
    }

    let mut tests = Vec::new();
    for (name, input, answers) in chosen {
        let answers = answers.and_then(|answers| listing.remove(&answers));
        tests.extend(listing.remove(&input).map(|input| TestFiles {
            name,
            subtask: None,
            input,
            answers,
        }));
    }
    tests
}

/// Says whatever is not plain from `NAME.in` and `NAME.ans`.
fn tell_of(pairing: &Pairing, notes: &dyn Notes) {
    let mut by_pattern: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (input, answers) in &pairing.tests {
        let is_plain = |answers: &str| {
            pairing::is_named_as_test(answers)
                && without_extension(answers) == without_extension(input)
        };
        if pairing::is_named_as_input(input) && answers.is_none_or(is_plain) {
            continue;
        }
        let (pattern, told) = match answers {
            Some(answers) => (
                pairing::pattern(answers),
                format!("paired {input} with {answers}"),
            ),
            None => (
                pairing::pattern(input),
                format!("took {input} for a test without answers"),
            ),
        };
        by_pattern.entry(pattern).or_default().push(told);
    }
    for alike in by_pattern.values() {
        let mut remark = escape::visible(&alike[0]);
        if alike.len() > 1 {
            remark += &format!(", and {} more in the same way", number(alike.len() - 1));
        }
        notes.remark(remark);
    }

    for names in &pairing.ambiguous {
        notes.warn(format!(
            "cannot tell which of {} belong together, so those answers are not checked",
            listed(names)
        ));
    }
    left_out(
        &pairing.stray_inputs,
        "an input, but not named as the tests are",
        notes,
    );
    left_out(
        &pairing.unused_answers,
        "answers with no input of their own",
        notes,
    );
}

/// Its answers are looked for beside it.
fn lone_input(path: &Path, notes: &dyn Notes) -> TestFiles {
    let input = DataFile::at(path);
    let file_name = encoding::path_name(path.file_name().unwrap_or_default().as_ref());
    let name = if input.path().is_some() {
        without_extension(&file_name)
    } else {
        &input.label
    }
    .to_owned();
    let mut beside = DataFiles::new();
    if path.is_file()
        && let Ok(entries) = Path::new(".").join(path).with_file_name("").read_dir()
    {
        for entry in entries.flatten() {
            let other = encoding::path_name(entry.file_name().as_ref());
            if other != file_name
                && entry.path().is_file()
                && pairing::may_answer(&other, &file_name)
            {
                beside.insert(other, DataFile::at(&path.with_file_name(entry.file_name())));
            }
        }
    }
    let mut answers = None;
    if !beside.is_empty() {
        // Its neighbours take part, so that it is not given answers that are theirs.
        beside.insert(file_name.clone(), input.clone());
        if let Some(Some(found)) = pairing::pair(&beside).tests.get(file_name.as_str()) {
            if !pairing::is_named_as_test(found) {
                notes.remark(escape::visible(format!("paired {file_name} with {found}")));
            }
            answers = beside.get(*found).cloned();
        }
    }
    TestFiles {
        name,
        subtask: None,
        input,
        answers,
    }
}
