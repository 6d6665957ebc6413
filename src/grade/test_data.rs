//! The tests of a graded folder. They are made once and kept, so that all of a term's work meets the same ones.

use std::path::Path;

use bytesize::ByteSize;

use crate::options::Request;
use crate::record::{KeptTests, Migration, Record, Store};
use crate::result::{MARKS_FILE, REPORT_FILE};
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::escape;
use tempter_plumbing::hash::sha256;
use tempter_plumbing::notes::{Notes, Silent};
use tempter_problem::dataset::{self, Built, DataSource, Dataset, FoundData, Test, seed_or_fresh};
use tempter_problem::{Edition, Subtask};

const DEFAULT_SUITE: &str = "course";
/// Of a hash, in the name of a dataset's folder.
const NAME_DIGITS: usize = 12;

pub struct TestData {
    pub edition: Edition,
    /// The file that states the edition's limits, if any does.
    pub limits_from: Option<String>,
    /// What has yet to be made and kept.
    new: Option<(DataSource, FoundData)>,
    loaded: Option<Vec<Test>>,
}

impl TestData {
    /// The kept tests, unless the request names others. Only a migrated folder can be left with none.
    pub fn find(
        request: &Request,
        record: &Record,
        store: &Store,
        notes: &dyn Notes,
    ) -> Result<Self> {
        let migration = record.migration.as_ref();
        let has_new_seed = request.seed.is_some() && request.seed != record.seed;
        let source = match (&request.tests, &record.tests, migration) {
            (Some(given), ..) => given.clone(),
            (None, Some(kept), _) if has_new_seed => kept.source.clone(),
            (None, Some(kept), _) => return Self::kept(kept, store),
            (None, None, Some(migration)) => return Ok(Self::of_migration(migration)),
            (None, None, None) => DataSource::Suite(DEFAULT_SUITE.into()),
        };
        let data = source.find(request.seed, notes)?;
        let is_as_kept = |kept: &&KeptTests| {
            kept.recipe.is_some()
                && kept.recipe == recipe(&data)
                && kept
                    .seed
                    .is_none_or(|seed| Some(seed) == request.seed.or(record.seed))
        };
        match record
            .tests
            .as_ref()
            .filter(is_as_kept)
            .map(|kept| Self::kept(kept, store))
        {
            Some(Ok(kept)) => Ok(kept),
            _ => Ok(Self::to_be_made(source, data)),
        }
    }

    fn to_be_made(source: DataSource, data: FoundData) -> Self {
        Self {
            edition: data.edition().clone(),
            limits_from: data.limits_from(),
            new: Some((source, data)),
            loaded: None,
        }
    }

    fn kept(kept: &KeptTests, store: &Store) -> Result<Self> {
        let folder = store.tests(&kept.folder);
        let Some(mut edition) =
            dataset::manifest_if_intact(&folder).and_then(|it| it.edition().ok())
        else {
            return Err(Error::Invalid(format!(
                "the tests in {} are damaged; restore them, or pass {} to make them again",
                escape::path(&folder),
                kept.source.shell_words()
            )));
        };
        edition.stated_memory_limit = kept.memory_limit_bytes.map(ByteSize);
        Ok(Self {
            edition,
            limits_from: Some(kept.label.clone()),
            new: None,
            loaded: None,
        })
    }

    /// The tests are made again from their source, if that is still there. Otherwise only their subtasks are known.
    fn of_migration(migration: &Migration) -> Self {
        if let Some(source) = &migration.source
            && let Ok(data) = source.find(None, &Silent)
            && migration.has_subtasks_of(data.edition())
        {
            return Self::to_be_made(source.clone(), data);
        }
        let mut edition = Edition::default();
        let whole = edition.stage(None);
        let subtask = |(name, points): &(String, u32)| Subtask {
            name: name.clone(),
            points: *points,
            ..whole.clone()
        };
        edition.subtasks = migration.subtasks.iter().map(subtask).collect();
        for wording in edition.statements.values_mut() {
            wording.title.clone_from(&migration.title);
        }
        Self {
            edition,
            limits_from: None,
            new: None,
            loaded: None,
        }
    }

    /// Makes the tests if they are new, and puts them into the folder and the record.
    pub fn keep(
        &mut self,
        request: &Request,
        record: &mut Record,
        store: &mut Store,
        notes: &dyn Notes,
    ) -> Result<()> {
        let Some((source, data)) = self.new.take() else {
            return store.claim();
        };
        let (label, source, seed) = match (&data, source) {
            (FoundData::Plan(plan), _) => {
                let label = format!("{}@{}", plan.name, plan.revision);
                let name = plan
                    .path
                    .as_deref()
                    .map_or_else(|| plan.name.clone().into(), absolute);
                (
                    label,
                    DataSource::Suite(name),
                    Some(choose_seed(request, record, store, notes)?),
                )
            }
            (_, DataSource::Data(path) | DataSource::Suite(path)) => {
                (escape::path(&path), DataSource::Data(absolute(&path)), None)
            }
        };
        let recipe = recipe(&data);
        let mut dataset = data.load(seed, notes)?;
        if dataset.edition.subtasks.is_empty() {
            notes.warn("this data has no subtasks, so each mark is all or nothing".into());
        } else {
            dataset.tests.retain(|test| test.subtask.is_some());
        }
        let content = content(&dataset);
        let built = Built::of(dataset, &label, seed.unwrap_or(0));
        let folder = built.hash()?[..NAME_DIGITS].to_owned();
        store.claim()?;
        built.replace(&store.tests(&folder))?;
        record.seed = seed.or(record.seed);
        record.tests = Some(KeptTests {
            source,
            label,
            seed,
            recipe,
            folder,
            content,
            is_course: data.is_course(),
            memory_limit_bytes: self.edition.stated_memory_limit.map(|limit| limit.as_u64()),
        });
        self.loaded = Some(built.tests);
        Ok(())
    }

    /// Reads the kept tests, which only a run with something to judge needs.
    pub fn load(&mut self, kept: &KeptTests, store: &Store) -> Result<()> {
        if self.loaded.is_none() {
            let gathered = dataset::gather(&store.tests(&kept.folder), &Silent)?;
            self.loaded = Some(dataset::load(&gathered, &Silent)?.tests);
        }
        Ok(())
    }

    pub fn tests(&self) -> Option<&[Test]> {
        self.loaded.as_deref()
    }
}

/// With the seed, it says whether the user asks for the tests that are kept. A newer tempter may make other
/// tests from the same recipe, and that is no reason to move a mark.
fn recipe(data: &FoundData) -> Option<String> {
    match data {
        FoundData::Plan(plan) if plan.path.is_none() => Some(plan.name.clone()),
        _ => data.inputs().hash(),
    }
}

fn content(Dataset { edition, tests }: &Dataset) -> String {
    let subtasks: Vec<_> = edition
        .subtasks
        .iter()
        .map(|it| (&it.name, it.points))
        .collect();
    let tests: Vec<_> = tests
        .iter()
        .map(|test| (test.subtask, sha256(&test.input)))
        .collect();
    sha256(serde_json::json!([*edition.io, subtasks, tests]).to_string())
}

fn choose_seed(
    request: &Request,
    record: &Record,
    store: &Store,
    notes: &dyn Notes,
) -> Result<u64> {
    let seed = request.seed.or(record.seed);
    let has_lost_its_record = store.format()?.is_none()
        && [MARKS_FILE, REPORT_FILE]
            .iter()
            .all(|name| store.folder.join(name).exists());
    if seed.is_none() && has_lost_its_record {
        return Err(Error::Occupied(format!(
            "{} has marks, but their record in .tempter is gone, and other tests could give other marks. Restore \
             it, or pass the --seed and the options that {REPORT_FILE} shows",
            escape::path(&store.folder)
        )));
    }
    Ok(seed_or_fresh(seed, notes))
}

/// A later run may start in another folder.
fn absolute(path: &Path) -> std::path::PathBuf {
    std::path::absolute(path)
        .unwrap_or_else(|_| path.into())
        .to_string_lossy()
        .into_owned()
        .into()
}
