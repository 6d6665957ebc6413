//! The TOML plan that accounts for every file of a dataset.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer};

use crate::generators::{self, Family, Kind, SUITES, Scope, Span};
use crate::maze::limits;
use crate::plumbing::error::{Result, refused};
use crate::plumbing::escape;
use crate::plumbing::versioned;

const FORMAT: u32 = 1;

/// A checked plan.
pub struct Plan {
    pub name: String,
    pub revision: u32,
    pub files: Vec<FilePlan>,
}

pub struct FilePlan {
    pub name: String,
    /// The highest plain cost allowed.
    pub max_cost: Option<u64>,
    pub order: Order,
    pub parts: Vec<Part>,
}

/// How the groups of a file are arranged. A group's cases always stay together.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    Listed,
    Shuffled,
    Growing,
    Shrinking,
}

pub struct Part {
    pub origin: Origin,
    /// This part's share of the file's `max_cost`.
    pub cost: Option<u64>,
}

pub enum Origin {
    Sample,
    File(PathBuf),
    Exhaustive(Scope),
    Family {
        family: &'static Family,
        scope: Scope,
        cases: Option<usize>,
    },
}

impl Origin {
    /// The name in the manifest.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Sample => "sample",
            Self::File(_) => "file",
            Self::Exhaustive(_) => "exhaustive",
            Self::Family { family, .. } => family.name,
        }
    }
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
    order: Option<Order>,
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

impl<'de> Deserialize<'de> for Span {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let text = match toml::Value::deserialize(deserializer)? {
            toml::Value::String(text) => text.replace('_', ""),
            other => other.to_string(),
        };
        text.parse().map_err(serde::de::Error::custom)
    }
}

impl Plan {
    /// The built-in suite of this name, as in `standard` or `standard@1`.
    pub fn built_in(name: &str) -> Option<Self> {
        let is_named =
            |suite: &str, revision| name == suite || name == format!("{suite}@{revision}");
        let (suite, _, text) = SUITES
            .iter()
            .rfind(|(suite, revision, _)| is_named(suite, revision))?;
        Some(Self::parse(text, suite, Path::new("")).expect("the built-in plans are valid"))
    }

    /// A built-in suite, or else the plan in the file of this name.
    pub fn find(name: &Path) -> Result<Self> {
        if let Some(plan) = name.to_str().and_then(Self::built_in) {
            return Ok(plan);
        }
        let shown = escape::path(name);
        if !name.exists() {
            return Err(refused!(
                "`{shown}` is neither a built-in suite (standard, hard) nor a plan file"
            ));
        }
        let stem = name.file_stem().unwrap_or_default().to_string_lossy();
        Self::parse(
            &versioned::read(name)?,
            &stem,
            name.parent().unwrap_or(name),
        )
        .map_err(|error| refused!("{shown}: {error}"))
    }

    /// `folder` is where the plan's own files are looked for.
    pub fn parse(text: &str, default_name: &str, folder: &Path) -> Result<Self> {
        let document: Document = versioned::from_toml(text, FORMAT)?;
        let mut files = match &document.extends {
            Some(base) => {
                Self::built_in(base)
                    .ok_or_else(|| {
                        refused!(
                            "extends `{}`, which is not a built-in suite",
                            escape::visible(base)
                        )
                    })?
                    .files
            }
            None => Vec::new(),
        };
        for (number, entry) in (1..).zip(document.file) {
            let file = entry
                .into_file(document.max_cost, folder)
                .map_err(|e| refused!("[[file]] {number}: {e}"))?;
            if files.iter().any(|other| other.name == file.name) {
                return Err(refused!(
                    "[[file]] {number}: another file is named `{}`; set `name`",
                    file.name
                ));
            }
            files.push(file);
        }
        if files.is_empty() {
            return Err(refused!("the plan has no [[file]]"));
        }
        let name = document.name.unwrap_or_else(|| default_name.into());
        Ok(Self {
            name,
            revision: document.revision.unwrap_or(1),
            files,
        })
    }
}

impl Entry {
    fn into_file(mut self, default_max_cost: Option<u64>, folder: &Path) -> Result<FilePlan> {
        let (name, order) = (self.name.take(), self.order.take());
        let max_cost = self.max_cost.take().or(default_max_cost);
        let parts = match self.parts.take() {
            None => vec![self.into_part(folder)?],
            Some(_) if self.origins() > 0 || self.has_options() || self.cost.is_some() => {
                return Err(refused!(
                    "with `parts`, everything but name, order and max_cost goes in the parts"
                ));
            }
            Some(parts) => parts
                .into_iter()
                .map(|part| part.into_part(folder))
                .collect::<Result<_>>()?,
        };
        let name = match (name, parts.first().map(|part| &part.origin)) {
            (_, None) => return Err(refused!("`parts` is empty")),
            (Some(name), _) => name,
            (None, Some(Origin::File(path))) => path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .replace(|c| !is_name_char(c), "-"),
            (None, Some(origin)) => origin.name().into(),
        };
        if name.is_empty() || !name.chars().all(is_name_char) {
            return Err(refused!(
                "the name `{}` may hold only letters, digits, - and _",
                escape::visible(name)
            ));
        }
        let shares = parts
            .iter()
            .filter_map(|part| part.cost)
            .reduce(u64::saturating_add);
        if shares > max_cost {
            return Err(refused!(
                "the parts' `cost` needs a `max_cost` of at least their sum"
            ));
        }
        // A hand-made file may depend on its order.
        let is_handmade = |part: &Part| matches!(part.origin, Origin::Sample | Origin::File(_));
        let default_order = if parts.iter().any(is_handmade) {
            Order::Listed
        } else {
            Order::Shuffled
        };
        Ok(FilePlan {
            name,
            max_cost,
            order: order.unwrap_or(default_order),
            parts,
        })
    }

    fn origins(&self) -> usize {
        usize::from(self.sample)
            + usize::from(self.path.is_some())
            + usize::from(self.family.is_some())
    }

    fn has_options(&self) -> bool {
        let spans = [self.rows, self.cols, self.time, self.walls, self.search];
        self.cases.is_some() || self.yes.is_some() || spans.iter().any(Option::is_some)
    }

    fn scope(&self, default: Scope) -> Result<Scope> {
        let scope = Scope {
            search: self.search.unwrap_or(default.search),
            yes: self.yes,
            ..default.narrowed([self.rows, self.cols, self.time, self.walls])
        };
        scope.check()?;
        if !scope.is_within_limits() {
            let Scope { rows, time, .. } = Scope::CONTEST;
            return Err(refused!(
                "a dataset keeps to the contest's limits: sides {rows}, time {time}"
            ));
        }
        Ok(scope)
    }

    fn into_part(self, folder: &Path) -> Result<Part> {
        if self.name.is_some()
            || self.order.is_some()
            || self.max_cost.is_some()
            || self.parts.is_some()
        {
            return Err(refused!(
                "name, order, max_cost and parts belong to the file, not to a part"
            ));
        }
        if self.origins() != 1 {
            return Err(refused!(
                "give exactly one of `family`, `path` and `sample = true`"
            ));
        }
        let origin = match (&self.path, self.family.as_deref()) {
            (_, Some("exhaustive")) if self.cases.is_some() => {
                return Err(refused!(
                    "`exhaustive` makes every case, and takes no `cases`"
                ));
            }
            (_, Some("exhaustive")) => Origin::Exhaustive(self.scope(Scope::CONTEST)?),
            (_, Some(name)) => self.family_origin(generators::family(name)?)?,
            _ if self.has_options() => {
                return Err(refused!("cases and ranges go only with `family`"));
            }
            (Some(path), None) => Origin::File(folder.join(path)),
            (None, None) => Origin::Sample,
        };
        Ok(Part {
            origin,
            cost: self.cost,
        })
    }

    fn family_origin(&self, family: &'static Family) -> Result<Origin> {
        match (self.cases, family.kind) {
            (None, Kind::Edge { .. }) | (Some(1..=limits::MAX_CASES), _) => {}
            _ => {
                return Err(refused!(
                    "`{}` needs `cases`, from 1 to {}",
                    family.name,
                    limits::MAX_CASES
                ));
            }
        }
        if self.yes.is_some() && family.kind != Kind::Random {
            return Err(refused!("only `random` takes `yes`"));
        }
        Ok(Origin::Family {
            family,
            scope: self.scope(family.scope)?,
            cases: self.cases,
        })
    }
}

fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '-' || c == '_'
}
