//! `manifest.json`: what a built dataset holds, and where it came from.

use std::collections::BTreeMap;
use std::time::Duration;

use bytesize::ByteSize;
use serde::{Deserialize, Serialize};

use super::DataFiles;
use super::data_files::INPUT_LIMIT;
use super::plan::WIDEST;
use super::{DataFile, Test};
use crate::{Edition, Goal, MEMORY_LIMITS, Subtask, TIME_LIMITS, Wording};
use tempter_generators::FamilyCount;
use tempter_maze::{Bounds, Framing, IoStyle, Span};
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::escape;
use tempter_plumbing::hash::sha256;
use tempter_plumbing::input::SETTINGS_LIMIT;

pub const FILE_NAME: &str = "manifest.json";
/// Format 2 is the same without `io` and `walls`. Format 1 has no `problem` and no subtasks either.
const FORMAT: u32 = 3;

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    pub suite: String,
    pub revision: u32,
    pub seed: u64,
    /// The path from the dataset's folder to its plan, unless that is built in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plan: Option<String>,
    pub limits: RecordedLimits,
    pub problem: Option<RecordedProblem>,
    #[serde(default)]
    pub subtasks: Vec<Subtask>,
    pub files: Vec<FileEntry>,
}

/// The rest of the edition, whole, so that a package can be made from the dataset alone.
#[derive(Serialize, Deserialize)]
pub struct RecordedProblem {
    #[serde(flatten)]
    bounds: Bounds,
    #[serde(default)]
    io: IoStyle,
    /// `None` unless the plan states it.
    time_limit_ms: Option<u64>,
    memory_limit_mib: Option<u64>,
    #[serde(flatten)]
    goal: Goal,
    #[serde(default)]
    fair: bool,
    short_name: String,
    author: String,
    source: String,
    license: String,
    statements: BTreeMap<String, Wording>,
    /// In the original style.
    sample: String,
    solutions: BTreeMap<String, String>,
}

impl RecordedProblem {
    pub fn of(edition: &Edition) -> Self {
        Self {
            bounds: edition.bounds,
            io: IoStyle::clone(&edition.io),
            time_limit_ms: edition
                .stated_time_limit
                .map(|limit| limit.as_millis() as u64),
            memory_limit_mib: edition
                .stated_memory_limit
                .map(|limit| limit.as_u64() / bytesize::MIB),
            goal: edition.goal,
            fair: edition.is_fair,
            short_name: edition.short_name.clone(),
            author: edition.author.clone(),
            source: edition.source.clone(),
            license: edition.license.clone(),
            statements: edition.statements.clone(),
            sample: IoStyle::original().input_text(&edition.sample),
            solutions: edition.solutions.clone(),
        }
    }

    /// Whether its names are safe to use for files.
    fn has_plain_names(&self) -> bool {
        let is_word = |name: &String| {
            !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
        };
        let stays_inside = |path: &String| {
            path.split('/')
                .all(|part| !part.is_empty() && !part.starts_with('.'))
        };
        is_word(&self.short_name)
            && self.statements.keys().all(is_word)
            && self.solutions.keys().all(stays_inside)
    }
}

#[derive(Serialize, Deserialize)]
pub struct RecordedLimits {
    time_ms: u64,
    memory_mib: u64,
    max_side: u64,
    max_time: u64,
    max_cases: usize,
}

impl RecordedLimits {
    fn time(&self) -> Duration {
        Duration::from_millis(self.time_ms)
    }

    fn memory(&self) -> ByteSize {
        ByteSize(self.memory_mib.saturating_mul(bytesize::MIB))
    }

    pub fn of(edition: &Edition) -> Self {
        let bounds = &edition.bounds;
        Self {
            time_ms: edition.time_limit().as_millis() as u64,
            memory_mib: edition.memory_limit().as_u64() / bytesize::MIB,
            max_side: bounds.rows.high().max(bounds.cols.high()),
            max_time: bounds.time.high(),
            max_cases: bounds.max_cases,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct FileEntry {
    /// Without `.in` or `.ans`.
    pub name: String,
    pub subtask: Option<String>,
    pub families: Vec<FamilyCount>,
    pub cases: usize,
    pub yes: usize,
    pub input_sha256: String,
    pub answer_sha256: String,
}

impl FileEntry {
    pub fn of(test: &Test, edition: &Edition, families: Vec<FamilyCount>) -> Self {
        Self {
            name: test.name.clone(),
            subtask: test
                .subtask
                .map(|index| edition.subtasks[index].name.clone()),
            families,
            cases: test.cases.len(),
            yes: test.yes(),
            input_sha256: sha256(test.input.as_bytes()),
            answer_sha256: sha256(test.answer_text()),
        }
    }
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

impl Manifest {
    pub fn new(
        edition: &Edition,
        suite: &str,
        revision: u32,
        seed: u64,
        files: Vec<FileEntry>,
    ) -> Self {
        Self {
            format: FORMAT,
            suite: suite.into(),
            revision,
            seed,
            plan: None,
            limits: RecordedLimits::of(edition),
            problem: Some(RecordedProblem::of(edition)),
            subtasks: edition.subtasks.clone(),
            files,
        }
    }

    pub fn parse(file: &DataFile) -> Result<Self> {
        let invalid =
            |cause: String| Error::Invalid(escape::visible(format!("{}: {cause}", file.label)));
        let text = file.text(SETTINGS_LIMIT)?;
        if let Ok(Version { format }) = serde_json::from_str(&text)
            && format > FORMAT
        {
            return Err(invalid(format!("format {format} needs a newer tempter")));
        }
        let manifest: Self =
            serde_json::from_str(&text).map_err(|error| invalid(error.to_string()))?;
        manifest.edition().map_err(invalid)?;
        Ok(manifest)
    }

    pub fn edition(&self) -> std::result::Result<Edition, String> {
        let mut edition = Edition {
            subtasks: self.subtasks.clone(),
            ..Edition::default()
        };
        let RecordedLimits {
            max_side,
            max_time,
            max_cases,
            ..
        } = self.limits;
        let (mut states_time, mut states_memory) = (false, false);
        if let Some(problem) = &self.problem {
            if !problem.has_plain_names() || problem.statements.is_empty() {
                return Err("its `problem` has a name that no plan could give".into());
            }
            problem.io.check()?;
            if problem.io.cases == Framing::Single && problem.bounds.max_cases != 1 {
                return Err("its files hold one case, but its `max_cases` is not 1".into());
            }
            edition.io = problem.io.clone().into();
            edition.bounds = problem.bounds;
            edition.goal = problem.goal;
            edition.is_fair = problem.fair;
            edition.short_name.clone_from(&problem.short_name);
            edition.author.clone_from(&problem.author);
            edition.source.clone_from(&problem.source);
            edition.license.clone_from(&problem.license);
            edition.statements.clone_from(&problem.statements);
            edition.solutions.clone_from(&problem.solutions);
            edition.sample = tempter_maze::read_strictly(
                problem.sample.as_bytes(),
                "sample",
                &WIDEST,
                IoStyle::original(),
            )
            .map_err(|error| error.to_string())?;
            (states_time, states_memory) = (
                problem.time_limit_ms.is_some(),
                problem.memory_limit_mib.is_some(),
            );
        } else {
            let sides = Span::new(2, max_side.max(2));
            edition.bounds = Bounds {
                rows: sides,
                cols: sides,
                time: Span::new(1, max_time.max(1)),
                walls: Bounds::ANY_WALLS,
                max_cases,
            };
        }
        if states_time || self.limits.time() != edition.time_limit() {
            edition.stated_time_limit = Some(self.limits.time());
        }
        if states_memory || self.limits.memory() != edition.memory_limit() {
            edition.stated_memory_limit = Some(self.limits.memory());
        }

        let is_usable = |subtask: &Subtask| {
            let has_plain_name = subtask.name.chars().all(Subtask::is_name_char);
            has_plain_name && subtask.points <= 1 << 16 && edition.bounds.covers(&subtask.bounds)
        };
        let has_usable_limits = TIME_LIMITS.contains(&edition.time_limit())
            && MEMORY_LIMITS.contains(&edition.memory_limit());
        if !has_usable_limits
            || !WIDEST.covers(&edition.bounds)
            || !edition.subtasks.iter().all(is_usable)
        {
            return Err("its limits or subtasks are out of range".into());
        }
        Ok(edition)
    }

    fn entry(&self, test: &str) -> Option<&FileEntry> {
        let leaf = test.rsplit('/').next()?;
        self.files.iter().find(|file| file.name == leaf)
    }

    pub fn lists(&self, test: &str) -> bool {
        self.entry(test).is_some()
    }

    /// The index of the subtask of the test with this name.
    pub fn subtask_of(&self, test: &str) -> Option<usize> {
        let name = self.entry(test)?.subtask.as_ref()?;
        self.subtasks
            .iter()
            .position(|subtask| subtask.name == *name)
    }

    /// Each data file's name and hash.
    pub fn hashes(&self) -> Vec<(String, String)> {
        let mut hashes = Vec::new();
        for file in &self.files {
            hashes.push((format!("{}.in", file.name), file.input_sha256.clone()));
            hashes.push((format!("{}.ans", file.name), file.answer_sha256.clone()));
        }
        hashes
    }

    /// The first of its files that is missing from the listing, or has changed. `folder` stands
    /// before each name there.
    pub fn first_change(&self, listing: &DataFiles, folder: &str) -> Option<String> {
        for (name, hash) in self.hashes() {
            let bytes = listing
                .get(&format!("{folder}{name}"))
                .map(|file| file.bytes(INPUT_LIMIT));
            if !matches!(bytes, Some(Ok(bytes)) if sha256(&bytes) == hash) {
                return Some(name);
            }
        }
        None
    }
}
