//! The TOML plan that states an edition, and accounts for every file of its dataset.

mod document;
mod edition;
mod files;
mod hacks;
mod migration;
mod sample;
mod texts;

pub use edition::WIDEST;
pub use hacks::hacks_folder;
pub use migration::without_revision;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use toml::Spanned;

use document::{Document, ProblemTable, Source};
use files::FileReader;

use crate::{Edition, Subtask};
use tempter_faults::{Fault, catalogue};
use tempter_generators::{Effort, FilePlan, Origin};
use tempter_maze::Case;
use tempter_maze::solve::cost::{FAIR_COST, ReferenceSolution, is_fair};
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::input::Inputs;
use tempter_plumbing::notes::{Notes, Silent};
use tempter_plumbing::output::NewFile;
use tempter_plumbing::{escape, versioned};

const FORMAT: u32 = 3;
const MAX_FILES: usize = 2000;
const MAX_FILLED_FILES: usize = 100;
const NOT_FILLED: &str = "`files` counts the files that tempter adds, so it needs `fill = true`";
/// What `init` calls the plan, and what is looked for in a folder.
pub const FILE_NAME: &str = "plan.toml";

/// A checked plan.
pub struct Plan {
    pub name: String,
    pub revision: u32,
    pub edition: Edition,
    pub files: Vec<PlannedFile>,
    pub fillings: Vec<Filling>,
    pub catches: Catches,
    /// Whether it is the built-in course, or extends it.
    pub is_course: bool,
    /// Whether the setter wrote the sample.
    pub has_own_sample: bool,
    /// `None` for one that is built in.
    pub path: Option<PathBuf>,
    /// The folder of the setter's solutions.
    pub solutions_folder: Option<PathBuf>,
    /// Those of them that are tempter's own, and on disk in another I/O style than the edition's.
    pub stale_copies: Vec<String>,
    /// The files that it was read from.
    pub inputs: Inputs,
}

/// By subtask, just the faults that lose it, where the plan lists those.
pub type Catches = BTreeMap<Option<usize>, Vec<&'static Fault>>;

pub struct PlannedFile {
    pub plan: FilePlan,
    /// An index into the edition's subtasks.
    pub subtask: Option<usize>,
    pub seeding: Seeding,
    /// The line of the plan that asks for it.
    pub place: String,
}

impl PlannedFile {
    /// Whether all of its cases come from the seed.
    pub fn is_drawn(&self) -> bool {
        self.seeding != Seeding::Pinned && self.plan.is_drawn()
    }

    /// Its cases, if it is one of the hacks beside the plan.
    pub fn hack(&self) -> Option<&[Case]> {
        match &self.plan.parts[..] {
            [Origin::Hack(cases)] => Some(cases),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Seeding {
    Free,
    /// It is the same at every seed.
    Pinned,
    /// It catches no catalogued fault that its subtask's `catches` leaves out, or that its pinned files let through.
    Steady,
}

/// A subtask, or the whole problem, whose files depend on what the first of them catch.
pub struct Filling {
    pub subtask: Option<usize>,
    /// How many there have to be.
    pub files: Option<usize>,
    /// Whether the plan lists the files for the faults itself.
    pub is_for_cheats_only: bool,
    pub place: String,
}

impl Plan {
    /// A built-in suite, or else the plan in the file or folder of this name.
    pub fn find(name: &Path, notes: &dyn Notes) -> Result<Self> {
        if let Some(suite) = name.to_str().and_then(tempter_generators::suite) {
            return Self::own(suite.plan);
        }
        let path = if name.is_dir() {
            name.join(FILE_NAME)
        } else {
            name.into()
        };
        let shown = escape::path(&path);
        if !path.exists() {
            let suite = without_revision(&shown);
            if suite != shown {
                return Err(Error::Invalid(format!(
                    "`{shown}` is gone: a suite has one revision, so write `{suite}`. To use the tests of an \
                     earlier tempter, pass the folder that its `build` wrote as --data"
                )));
            }
            return Err(Error::Invalid(format!(
                "`{shown}` is neither a built-in suite (standard, hard, course) nor a plan file"
            )));
        }
        let text = versioned::read(&path)?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let source = Source {
            text: &text,
            folder: path.parent().unwrap_or(&path),
            notes,
        };
        let mut plan = Self::parse(&source, &stem).map_err(|error| error.within(shown))?;
        let hacks = hacks::read(&plan.edition, &source, &mut plan.inputs)?;
        plan.edition.is_fair &= hacks.iter().all(is_held_fair);
        plan.files.extend(hacks);
        plan.inputs.add(&path);
        plan.path = Some(path);
        Ok(plan)
    }

    /// A plan of tempter's own.
    pub fn own(text: &str) -> Result<Self> {
        Self::parse(
            &Source {
                text,
                folder: Path::new(""),
                notes: &Silent,
            },
            "",
        )
    }

    /// Writes the stale copies anew, so that what is on disk is what is judged. Nobody has edited them.
    pub fn update_copies(&self, notes: &dyn Notes) -> Result<()> {
        let Some(folder) = &self.solutions_folder else {
            return Ok(());
        };
        for name in &self.stale_copies {
            let path = folder.join(name);
            NewFile::create(&path, &Inputs::default())?
                .commit(self.edition.solutions[name].as_bytes())?;
            notes.remark(format!(
                "rewrote {} for this I/O style, since it is an unedited solution of tempter's",
                escape::path(&path)
            ));
        }
        Ok(())
    }

    /// Whether `build` catches every fault in every stage.
    pub fn is_filled(&self) -> bool {
        let whole = self.fillings.iter().filter(|it| !it.is_for_cheats_only);
        whole.count() == self.edition.stages().len()
    }

    /// Its edition for data that has been built. A sample that tempter chose stays as it is there.
    pub fn edition_for(&self, built: &Edition) -> Edition {
        let mut edition = self.edition.clone();
        if !self.has_own_sample && edition.bounds == built.bounds {
            edition.sample.clone_from(&built.sample);
        }
        edition.is_fair &= built.is_fair;
        edition
    }

    fn parse(source: &Source, default_name: &str) -> Result<Self> {
        if source.text.trim().is_empty() {
            return Err(Error::Invalid("the plan is empty".into()));
        }
        let mut document: Document = versioned::from_toml(source.text, FORMAT)?;
        migration::migrate(&mut document);
        if let Some(table) = document.file.get(MAX_FILES) {
            return Err(source.error(
                table,
                format!("the plan is over the limit of {MAX_FILES} files"),
            ));
        }
        let mut inputs = Inputs::default();
        let Base {
            subtasks: inherited,
            mut files,
            mut catches,
            has_cheats: inherits_cheats,
        } = base(&document, source)?;
        let inherited_files = files.len();
        let mut edition = edition::read(&document, &inherited, source, &mut inputs)?;
        let stale_copies = texts::restyle_copies(&mut edition);
        if let Some(name) = &document.extends
            && !inherited.iter().all(|it| edition.bounds.covers(&it.bounds))
        {
            return Err(source.error(name, "this suite needs the original bounds, or wider ones"));
        }
        let mut reader = FileReader {
            document: &document,
            edition: &edition,
            source,
            inputs: &mut inputs,
        };
        for table in &document.file {
            let file = reader.file(table)?;
            if files.iter().any(|other| other.plan.name == file.plan.name) {
                return Err(source.error(
                    table,
                    format!("another file is named `{}`; set `name`", file.plan.name),
                ));
            }
            files.push(file);
        }
        let own_catches = read_catches(&document, &files, source)?;
        steady(&mut files[inherited_files..], &own_catches);
        catches.extend(own_catches);
        let mut fillings = Vec::new();
        if inherited.is_empty() {
            fillings = fill(&mut files, &mut edition, &document, source)?;
        } else {
            add_sample(&mut files, &edition, source);
        }
        if document.cheats.unwrap_or(inherits_cheats) {
            for (subtask, _) in edition.stages() {
                if fillings.iter().all(|filling| filling.subtask != subtask) {
                    fillings.push(Filling {
                        subtask,
                        files: None,
                        is_for_cheats_only: true,
                        place: source.place(0..0),
                    });
                }
            }
        }
        if files.is_empty() {
            return Err(Error::Invalid("the plan has no [[file]]".into()));
        }
        edition.is_fair =
            fillings.iter().all(|it| it.is_for_cheats_only) && files.iter().all(is_held_fair);
        Ok(Self {
            is_course: !inherited.is_empty()
                || (default_name.is_empty() && document.name.as_deref() == Some("course")),
            has_own_sample: document.sample_path().is_some(),
            solutions_folder: document.solutions_folder().map(|it| source.folder.join(it)),
            stale_copies,
            name: document.name.unwrap_or_else(|| default_name.into()),
            revision: document.revision.unwrap_or(1),
            edition,
            files,
            fillings,
            catches,
            path: None,
            inputs,
        })
    }
}

fn is_held_fair(file: &PlannedFile) -> bool {
    if let Some(cases) = file.hack() {
        return is_fair(cases);
    }
    let mut budgets = file.plan.budgets.iter();
    budgets.any(|it| it.solutions == [ReferenceSolution::Plain] && it.limit <= FAIR_COST)
}

/// The lists under `catches`, in which `all` stands for the whole catalogue.
fn read_catches(document: &Document, files: &[PlannedFile], source: &Source) -> Result<Catches> {
    let mut catches = Catches::new();
    for (index, table) in document.subtask.iter().enumerate() {
        let Some(names) = &table.get_ref().catches else {
            continue;
        };
        let mut own = files.iter().filter(|file| file.subtask == Some(index));
        if table.get_ref().fill != Some(false) || !own.all(PlannedFile::is_drawn) {
            return Err(source.error(
                names,
                "this needs `fill = false`, and only files from families that are not pinned",
            ));
        }
        let faults = catches.entry(Some(index)).or_default();
        for name in names.get_ref() {
            match tempter_faults::named(name.get_ref()) {
                Some(fault) => faults.push(fault),
                None if name.get_ref() == "all" => faults.extend(catalogue()),
                None => {
                    return Err(
                        source.error(name, "no fault has this name; `tempter audit` lists them")
                    );
                }
            }
        }
    }
    Ok(catches)
}

/// Makes each drawn file steady whose subtask lists what it catches, or has a pinned file.
fn steady(files: &mut [PlannedFile], catches: &Catches) {
    let pinned = files.iter().filter(|it| it.seeding == Seeding::Pinned);
    let subtasks: Vec<_> = pinned
        .map(|it| it.subtask)
        .chain(catches.keys().copied())
        .collect();
    for file in files {
        if file.is_drawn() && subtasks.contains(&file.subtask) {
            file.seeding = Seeding::Steady;
        }
    }
}

#[derive(Default)]
struct Base {
    subtasks: Vec<Subtask>,
    files: Vec<PlannedFile>,
    catches: Catches,
    has_cheats: bool,
}

/// What the plan takes from the suite that it extends.
fn base(document: &Document, source: &Source) -> Result<Base> {
    let Some(name) = &document.extends else {
        return Ok(Default::default());
    };
    let Some(suite) = tempter_generators::suite(name.get_ref()) else {
        return Err(source.error(name, "this is not a built-in suite"));
    };
    let Plan {
        edition,
        mut files,
        fillings,
        catches,
        ..
    } = Plan::own(suite.plan)?;
    if !edition.subtasks.is_empty() {
        // The plan may have a sample of its own.
        files.retain(|file| file.subtask.is_some());
    } else if !document.subtask.is_empty() {
        return Err(source.error(
            name,
            "this suite's files are in no subtask; each subtask is filled anyway",
        ));
    }
    for file in &mut files {
        file.place = source.place(name.span());
    }
    Ok(Base {
        subtasks: edition.subtasks,
        files,
        catches,
        has_cheats: !fillings.is_empty(),
    })
}

/// Gives what `build` has to fill, and adds the sample that goes with it.
fn fill(
    files: &mut Vec<PlannedFile>,
    edition: &mut Edition,
    document: &Document,
    source: &Source,
) -> Result<Vec<Filling>> {
    let mut fillings = Vec::new();
    for (index, table) in document.subtask.iter().enumerate() {
        let keys = table.get_ref();
        if keys.fill != Some(false) {
            let span = keys.too_slow.as_ref().map_or(table.span(), Spanned::span);
            fillings.push(Filling {
                subtask: Some(index),
                files: file_count(&keys.files, source)?,
                is_for_cheats_only: false,
                place: source.place(span),
            });
        } else if let Some(count) = &keys.files {
            return Err(source.error(count, NOT_FILLED));
        } else if files.iter().all(|file| file.subtask != Some(index)) {
            return Err(source.error(
                table,
                "this subtask is not filled, and no [[file]] names it",
            ));
        }
    }

    let no_table = ProblemTable::default();
    let problem = document.problem.as_ref().unwrap_or(&no_table);
    let asked_to_fill = problem.fill.as_ref().map(|fill| *fill.get_ref());
    if edition.subtasks.is_empty() && asked_to_fill.unwrap_or(files.is_empty()) {
        edition
            .goal
            .intended
            .get_or_insert(ReferenceSolution::Plain);
        fillings.push(Filling {
            subtask: None,
            files: file_count(&problem.files, source)?,
            is_for_cheats_only: false,
            place: source.place(problem.too_slow.as_ref().map_or(0..0, Spanned::span)),
        });
    } else if let Some(count) = &problem.files {
        let cause = if edition.subtasks.is_empty() {
            NOT_FILLED
        } else {
            "with subtasks, this belongs in each subtask"
        };
        return Err(source.error(count, cause));
    }

    if !fillings.is_empty() || !edition.subtasks.is_empty() {
        add_sample(files, edition, source);
    }
    Ok(fillings)
}

fn file_count(key: &Option<Spanned<usize>>, source: &Source) -> Result<Option<usize>> {
    match key {
        Some(count) if !(1..=MAX_FILLED_FILES).contains(count.get_ref()) => Err(source.error(
            count,
            format!("this has to be from 1 to {MAX_FILLED_FILES}"),
        )),
        _ => Ok(key.as_ref().map(|count| *count.get_ref())),
    }
}

/// Adds the sample if it is missing, and puts the files in the order of their subtasks.
fn add_sample(files: &mut Vec<PlannedFile>, edition: &Edition, source: &Source) {
    let is_sample = |file: &PlannedFile| matches!(file.plan.parts[..], [Origin::Sample(_)]);
    if !files.iter().any(is_sample) {
        let plan = FilePlan {
            name: "sample".into(),
            bounds: edition.bounds,
            budgets: Vec::new(),
            order: None,
            parts: vec![Origin::Sample(edition.sample.clone())],
            effort: Effort::Full,
        };
        files.insert(
            0,
            PlannedFile {
                plan,
                subtask: None,
                seeding: Seeding::Free,
                place: source.place(0..0),
            },
        );
    }
    files.sort_by_key(|file| file.subtask);
}
