//! The TOML plan that accounts for every file of a dataset.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{DataFile, INPUT_LIMIT};
use crate::generators::{
    self, CaseOrder, Family, FamilyKind, FilePlan, Origin, Part, Ranges, SUITES, Scope, Suite,
};
use crate::maze::{Bounds, Case, Reader, Span};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::input::Inputs;
use crate::plumbing::notes::{Notes, Unheard};
use crate::plumbing::{escape, versioned};
use crate::problem::Edition;

const FORMAT: u32 = 1;
const MOST_FILES: usize = 2000;

/// A checked plan.
pub struct Plan {
    pub name: String,
    pub revision: u32,
    pub edition: Edition,
    pub files: Vec<FilePlan>,
    pub is_built_in: bool,
    /// The files that it was read from.
    pub inputs: Inputs,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(rename = "format")]
    _format: Option<u32>,
    name: Option<String>,
    revision: Option<u32>,
    extends: Option<String>,
    max_cost: Option<u64>,
    #[serde(default)]
    file: Vec<Entry>,
}

/// A file or a part. A file of one part is written as a single table, so they share their keys.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: Option<String>,
    order: Option<CaseOrder>,
    max_cost: Option<u64>,
    parts: Option<Vec<Entry>>,
    #[serde(default)]
    sample: bool,
    path: Option<PathBuf>,
    family: Option<String>,
    cases: Option<usize>,
    cost: Option<u64>,
    rows: Option<Span>,
    cols: Option<Span>,
    time: Option<Span>,
    walls: Option<Span>,
    search: Option<Span>,
    yes: Option<u32>,
}

/// The built-in suite of this name, as in `standard` or `standard@1`.
fn built_in(name: &Path) -> Option<&'static Suite> {
    let name = name.to_str()?;
    SUITES
        .iter()
        .rfind(|suite| name == suite.name || name == format!("{}@{}", suite.name, suite.revision))
}

/// What a plan's files are read in the light of.
struct Surroundings<'a> {
    edition: &'a Edition,
    max_cost: Option<u64>,
    /// Where the plan's own files are looked for.
    folder: &'a Path,
    notes: &'a dyn Notes,
}

impl Plan {
    /// A built-in suite, or else the plan in the file of this name.
    pub fn find(name: &Path, notes: &dyn Notes) -> Result<Self> {
        if let Some(suite) = built_in(name) {
            let plan = Self::parse(suite.plan, suite.name, Path::new(""), notes)?;
            return Ok(Self {
                is_built_in: true,
                ..plan
            });
        }
        let shown = escape::path(name);
        if !name.exists() {
            return Err(Error::Invalid(format!(
                "`{shown}` is neither a built-in suite (standard, hard) nor a plan file"
            )));
        }
        let text = versioned::read(name)?;
        let stem = name.file_stem().unwrap_or_default().to_string_lossy();
        let folder = name.parent().unwrap_or(name);
        let mut plan =
            Self::parse(&text, &stem, folder, notes).map_err(|error| error.within(shown))?;
        plan.inputs.add(name);
        Ok(plan)
    }

    /// A plan of tempter's own.
    pub fn own(text: &str) -> Result<Self> {
        Self::parse(text, "", Path::new(""), &Unheard)
    }

    /// `folder` is where the plan's own files are looked for.
    fn parse(text: &str, default_name: &str, folder: &Path, notes: &dyn Notes) -> Result<Self> {
        let document: Document = versioned::from_toml(text, FORMAT)?;
        let edition = Edition::default();
        let mut files = Vec::new();
        if let Some(base) = &document.extends {
            if built_in(base.as_ref()).is_none() {
                return Err(Error::Invalid(format!(
                    "extends `{}`, which is not a built-in suite",
                    escape::visible(base)
                )));
            }
            files = Self::find(base.as_ref(), notes)?.files;
        }

        let surroundings = Surroundings {
            edition: &edition,
            max_cost: document.max_cost,
            folder,
            notes,
        };
        if document.file.len() > MOST_FILES {
            return Err(Error::Invalid(format!(
                "the plan is over the limit of {MOST_FILES} files"
            )));
        }
        let mut inputs = Inputs::default();
        for entry in &document.file {
            for part in entry.parts.iter().flatten().chain([entry]) {
                if let Some(path) = &part.path {
                    inputs.add(folder.join(path));
                }
            }
        }
        for (number, entry) in (1..).zip(document.file) {
            let place = format!("[[file]] {number}");
            let file = entry
                .into_file(&surroundings)
                .map_err(|error| error.within(&place))?;
            if files.iter().any(|other| other.name == file.name) {
                return Err(Error::Invalid(format!(
                    "{place}: another file is named `{}`; set `name`",
                    file.name
                )));
            }
            files.push(file);
        }
        if files.is_empty() {
            return Err(Error::Invalid("the plan has no [[file]]".into()));
        }
        Ok(Self {
            name: document.name.unwrap_or_else(|| default_name.into()),
            revision: document.revision.unwrap_or(1),
            edition,
            files,
            is_built_in: false,
            inputs,
        })
    }
}

impl Entry {
    fn into_file(mut self, surroundings: &Surroundings) -> Result<FilePlan> {
        let name = self.name.take();
        let order = self.order.take();
        let max_cost = self.max_cost.take().or(surroundings.max_cost);
        let entries = match self.parts.take() {
            None => vec![self],
            Some(_) if self.origins() > 0 || self.has_options() || self.cost.is_some() => {
                return Err(Error::Invalid(
                    "with `parts`, everything but name, order and max_cost goes in the parts"
                        .into(),
                ));
            }
            Some(entries) => entries,
        };
        let mut parts = Vec::new();
        for entry in &entries {
            parts.push(entry.to_part(surroundings)?);
        }
        let Some(first) = entries.first() else {
            return Err(Error::Invalid("`parts` is empty".into()));
        };

        // A file's name keys its random stream, so these defaults are as frozen as `generators`.
        let name = match (name, &first.path) {
            (Some(name), _) => name,
            (None, Some(path)) => {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                stem.replace(|c| !is_name_char(c), "-")
            }
            (None, None) => parts[0].origin.name().into(),
        };
        if name.is_empty() || !name.chars().all(is_name_char) {
            return Err(Error::Invalid(format!(
                "the name `{}` may hold only letters, digits, - and _",
                escape::visible(name)
            )));
        }
        let shares = parts
            .iter()
            .filter_map(|part| part.cost)
            .reduce(u64::saturating_add);
        if shares > max_cost {
            return Err(Error::Invalid(
                "the parts' `cost` needs a `max_cost` of at least their sum".into(),
            ));
        }
        Ok(FilePlan {
            name,
            max_cost,
            max_cases: surroundings.edition.bounds.max_cases,
            order,
            parts,
        })
    }

    fn origins(&self) -> usize {
        let given = [self.sample, self.path.is_some(), self.family.is_some()];
        given.into_iter().filter(|&is_given| is_given).count()
    }

    fn has_options(&self) -> bool {
        let spans = [self.rows, self.cols, self.time, self.walls, self.search];
        self.cases.is_some() || self.yes.is_some() || spans.iter().any(Option::is_some)
    }

    fn to_part(&self, surroundings: &Surroundings) -> Result<Part> {
        if self.name.is_some()
            || self.order.is_some()
            || self.max_cost.is_some()
            || self.parts.is_some()
        {
            return Err(Error::Invalid(
                "name, order, max_cost and parts belong to the file, not to a part".into(),
            ));
        }
        if self.origins() != 1 {
            return Err(Error::Invalid(
                "give exactly one of `family`, `path` and `sample = true`".into(),
            ));
        }
        if self.family.is_none() && self.has_options() {
            return Err(Error::Invalid(
                "cases and ranges go only with `family`".into(),
            ));
        }

        let bounds = &surroundings.edition.bounds;
        let origin = match (self.family.as_deref(), &self.path) {
            (Some("exhaustive"), _) => self.exhaustive_origin(bounds)?,
            (Some(name), _) => self.family_origin(generators::family(name)?, bounds)?,
            (None, Some(path)) => {
                Origin::HandMade(read_cases(&surroundings.folder.join(path), bounds)?)
            }
            (None, None) => Origin::Sample(surroundings.edition.sample.clone()),
        };
        for key in self.unused_keys(&origin) {
            surroundings.notes.warn(format!(
                "`{key}` has no effect on the family `{}`",
                origin.name()
            ));
        }
        Ok(Part {
            origin,
            cost: self.cost,
        })
    }

    /// Keys that are accepted, and would change released bytes if they were obeyed.
    fn unused_keys(&self, origin: &Origin) -> Vec<&'static str> {
        let (takes_walls, takes_search) = match origin {
            Origin::Family { family, .. } => (family.takes_walls(), family.takes_search()),
            _ => (false, false),
        };
        let mut keys = Vec::new();
        if self.walls.is_some() && !takes_walls {
            keys.push("walls");
        }
        if self.search.is_some() && !takes_search {
            keys.push("search");
        }
        if self.yes.is_some() && matches!(origin, Origin::Exhaustive(_)) {
            keys.push("yes");
        }
        keys
    }

    fn exhaustive_origin(&self, bounds: &Bounds) -> Result<Origin> {
        if self.cases.is_some() {
            return Err(Error::Invalid(
                "`exhaustive` makes every case, and takes no `cases`".into(),
            ));
        }
        Ok(Origin::Exhaustive(self.scope(Scope::BASE, bounds)?))
    }

    fn family_origin(&self, family: &'static Family, bounds: &Bounds) -> Result<Origin> {
        let has_good_count = match self.cases {
            Some(cases) => (1..=bounds.max_cases).contains(&cases),
            None => matches!(family.kind, FamilyKind::Edge { .. }),
        };
        if !has_good_count {
            return Err(Error::Invalid(format!(
                "`{}` needs `cases`, from 1 to {}",
                family.name, bounds.max_cases
            )));
        }
        if self.yes.is_some() && family.kind != FamilyKind::Random {
            return Err(Error::Invalid("only `random` takes `yes`".into()));
        }
        Ok(Origin::Family {
            family,
            scope: self.scope(family.scope, bounds)?,
            cases: self.cases,
        })
    }

    fn scope(&self, default: Scope, bounds: &Bounds) -> Result<Scope> {
        let ranges = Ranges {
            rows: self.rows,
            cols: self.cols,
            time: self.time,
            walls: self.walls,
        };
        let scope = Scope {
            search: self.search.unwrap_or(default.search),
            yes: self.yes,
            ..default.with(ranges)
        };
        scope.check()?;
        let Bounds {
            rows, cols, time, ..
        } = *bounds;
        if !rows.covers(scope.rows) || !cols.covers(scope.cols) || !time.covers(scope.time) {
            return Err(Error::Invalid(format!(
                "a dataset keeps to the contest's limits: rows {rows}, cols {cols}, time {time}"
            )));
        }
        Ok(scope)
    }
}

/// Stops one case past the most, which is enough to refuse the file.
fn read_cases(path: &Path, bounds: &Bounds) -> Result<Vec<Case>> {
    let file = DataFile::at(path);
    let reader = Reader::new(file.open(INPUT_LIMIT)?, &file.label);
    reader
        .take(bounds.max_cases + 1)
        .map(|case| case.map_err(Error::from))
        .collect()
}

fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '-' || c == '_'
}
