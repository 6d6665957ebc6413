//! From a plan's `[[file]]` tables to what each file is made of.

use std::path::PathBuf;

use toml::Spanned;

use super::document::{Document, Entry, Source};
use super::{PlannedFile, Seeding};
use crate::dataset::{DataFile, INPUT_LIMIT};
use crate::{Edition, Subtask};
use tempter_generators::{Budget, Effort, Family, FamilyKind, FilePlan, Origin, Ranges, Scope};
use tempter_maze::solve::cost::ReferenceSolution;
use tempter_maze::{Bounds, Case, IoStyle, Reader};
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::escape;
use tempter_plumbing::input::Inputs;

pub struct FileReader<'a> {
    pub document: &'a Document,
    pub edition: &'a Edition,
    pub source: &'a Source<'a>,
    pub inputs: &'a mut Inputs,
}

impl FileReader<'_> {
    pub fn file(&mut self, table: &Spanned<Entry>) -> Result<PlannedFile> {
        let (entry, source) = (table.get_ref(), self.source);
        let subtask = self.subtask_of(table)?;
        let bounds = *self.edition.bounds_of(subtask);
        let part_tables = match &entry.parts {
            None => std::slice::from_ref(table),
            Some(_)
                if entry.origins() > 0
                    || entry.has_options()
                    || entry.cost.or(entry.careless_cost).is_some() =>
            {
                return Err(source.error(
                    table,
                    "with `parts`, the keys that say what the cases are go in the parts",
                ));
            }
            Some(parts) if parts.is_empty() => return Err(source.error(table, "`parts` is empty")),
            Some(parts) => parts,
        };
        let mut parts = Vec::new();
        for part in part_tables {
            if entry.parts.is_some() && part.get_ref().has_file_keys() {
                return Err(source.error(part, "name, subtask, order, parts and the highest costs belong to the file, not to a part"));
            }
            parts.push(self.part(part, &bounds)?);
        }

        let name = entry
            .name
            .clone()
            .unwrap_or_else(|| default_name(part_tables[0].get_ref(), &parts[0]));
        if name.is_empty() || !name.chars().all(Subtask::is_name_char) {
            let name = escape::visible(name);
            return Err(source.error(
                table,
                format!("the name `{name}` may hold only letters, digits, - and _"),
            ));
        }
        let plan = FilePlan {
            name,
            bounds,
            budgets: self.budgets(table, part_tables)?,
            order: entry.order,
            parts,
            effort: Effort::Full,
        };
        Ok(PlannedFile {
            plan,
            subtask,
            seeding: if entry.pinned == Some(true) {
                Seeding::Pinned
            } else {
                Seeding::Free
            },
            place: source.place(table.span()),
        })
    }

    fn subtask_of(&self, table: &Spanned<Entry>) -> Result<Option<usize>> {
        let subtasks = &self.edition.subtasks;
        let entry = table.get_ref();
        match &entry.subtask {
            Some(name) if entry.sample => Err(self
                .source
                .error(name, "the sample earns no points, and is in no subtask")),
            Some(name) => match subtasks
                .iter()
                .position(|subtask| subtask.name == *name.get_ref())
            {
                Some(index) => Ok(Some(index)),
                None => Err(self
                    .source
                    .error(name, "there is no [[subtask]] of this name")),
            },
            None if subtasks.is_empty() || entry.sample => Ok(None),
            None => Err(self
                .source
                .error(table, "this file would earn no points; give it a `subtask`")),
        }
    }

    fn budgets(&self, table: &Spanned<Entry>, parts: &[Spanned<Entry>]) -> Result<Vec<Budget>> {
        let (entry, document) = (table.get_ref(), self.document);
        let shares = |share: fn(&Entry) -> Option<u64>| {
            parts
                .iter()
                .map(|part| share(part.get_ref()))
                .collect::<Vec<_>>()
        };
        let kinds = [
            (
                "plain cost",
                "cost",
                &[ReferenceSolution::Plain][..],
                entry.max_cost.or(document.max_cost),
                shares(|part| part.cost),
            ),
            (
                "careless cost",
                "careless_cost",
                &ReferenceSolution::CARELESS[..],
                entry.max_careless_cost.or(document.max_careless_cost),
                shares(|part| part.careless_cost),
            ),
        ];
        let mut budgets = Vec::new();
        for (name, key, solutions, limit, shares) in kinds {
            let claimed = shares.iter().flatten().copied().reduce(u64::saturating_add);
            if claimed > limit {
                return Err(self.source.error(
                    table,
                    format!("the parts' `{key}` needs a `max_{key}` of at least their sum"),
                ));
            }
            if let Some(limit) = limit {
                budgets.push(Budget {
                    name,
                    solutions: solutions.into(),
                    limit,
                    shares,
                });
            }
        }
        Ok(budgets)
    }

    fn part(&mut self, table: &Spanned<Entry>, bounds: &Bounds) -> Result<Origin> {
        let (entry, source) = (table.get_ref(), self.source);
        if entry.origins() != 1 {
            return Err(source.error(
                table,
                "give exactly one of `family`, `path`, `text` and `sample = true`",
            ));
        }
        let Some(name) = &entry.family else {
            if entry.has_options() {
                return Err(source.error(table, "cases and ranges go only with `family`"));
            }
            if let Some(text) = &entry.text {
                let cases: std::result::Result<Vec<Case>, _> =
                    Reader::new(text.get_ref().as_bytes(), "text").collect();
                return match cases.map_err(|error| source.error(text, error))? {
                    cases if !cases.is_empty() && bounds.allow_each(&cases) => {
                        Ok(Origin::HandMade(cases))
                    }
                    _ => Err(source.error(
                        text,
                        "this needs at least one case, and each within the bounds",
                    )),
                };
            }
            return Ok(match &entry.path {
                Some(path) if !entry.sample => Origin::HandMade(read_cases(
                    path,
                    bounds,
                    &self.edition.io,
                    source,
                    self.inputs,
                )?),
                _ => Origin::Sample(self.edition.sample.clone()),
            });
        };

        let origin = entry
            .generated(name.get_ref(), bounds)
            .map_err(|cause| source.error(name, cause))?;
        for key in entry.unused_keys(&origin) {
            let place = source.place(name.span());
            source.notes.warn(format!(
                "{place}: `{key}` has no effect on the family `{}`",
                origin.name()
            ));
        }
        Ok(origin)
    }
}

fn default_name(entry: &Entry, origin: &Origin) -> String {
    match &entry.path {
        Some(path) if !entry.sample => {
            let stem = path
                .get_ref()
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy();
            stem.replace(|c| !Subtask::is_name_char(c), "-")
        }
        _ => origin.name().into(),
    }
}

impl Entry {
    /// A path with `sample = true` is a hand-made sample.
    fn origins(&self) -> usize {
        usize::from(self.sample || self.path.is_some())
            + usize::from(self.family.is_some())
            + usize::from(self.text.is_some())
    }

    fn has_options(&self) -> bool {
        let spans = [self.rows, self.cols, self.time, self.walls, self.search];
        self.cases.is_some() || self.yes.is_some() || spans.iter().any(Option::is_some)
    }

    fn has_file_keys(&self) -> bool {
        self.name.is_some()
            || self.subtask.is_some()
            || self.order.is_some()
            || self.pinned.is_some()
            || self.parts.is_some()
            || self.max_cost.or(self.max_careless_cost).is_some()
    }

    fn generated(&self, name: &str, bounds: &Bounds) -> std::result::Result<Origin, String> {
        if name == "exhaustive" {
            if self.cases.is_some() {
                return Err("`exhaustive` makes every case, and takes no `cases`".into());
            }
            return Ok(Origin::Exhaustive(self.scope(Scope::BASE, bounds)?));
        }
        let family: &Family =
            tempter_generators::family(name).map_err(|error| error.to_string())?;
        let has_good_count = match self.cases {
            Some(cases) => (1..=bounds.max_cases).contains(&cases),
            None => matches!(family.kind, FamilyKind::Edge { .. }),
        };
        if !has_good_count {
            return Err(format!(
                "`{name}` needs `cases`, from 1 to {}",
                bounds.max_cases
            ));
        }
        if self.yes.is_some() && family.kind != FamilyKind::Random {
            return Err("only `random` takes `yes`".into());
        }
        let scope = self.scope(family.scope, bounds)?;
        Ok(Origin::Family {
            family,
            scope,
            cases: self.cases,
        })
    }

    fn scope(&self, default: Scope, bounds: &Bounds) -> std::result::Result<Scope, String> {
        let ranges = Ranges {
            rows: self.rows,
            cols: self.cols,
            time: self.time,
            walls: self.walls,
        };
        let scope = Scope {
            search: self.search.unwrap_or(default.search),
            yes: self.yes,
            ..default.fitted_to(bounds).with(ranges)
        };
        scope.check().map_err(|error| error.to_string())?;
        let Bounds {
            rows, cols, time, ..
        } = *bounds;
        if !rows.covers(scope.rows) || !cols.covers(scope.cols) || !time.covers(scope.time) {
            return Err(format!(
                "a dataset keeps to the contest's limits: rows {rows}, cols {cols}, time {time}"
            ));
        }
        Ok(scope)
    }

    /// Keys that this origin has no use for.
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
}

pub fn read_cases(
    path: &Spanned<PathBuf>,
    bounds: &Bounds,
    io: &IoStyle,
    source: &Source,
    inputs: &mut Inputs,
) -> Result<Vec<Case>> {
    let whole_path = source.folder.join(path.get_ref());
    inputs.add(&whole_path);
    cases_in(&DataFile::at(&whole_path), bounds, io).map_err(|error| match error {
        // That names its own place.
        Error::Read(_) => error,
        _ => source.error(path, error),
    })
}

/// Stops one case past the most, which is enough to refuse the file.
pub fn cases_in(file: &DataFile, bounds: &Bounds, io: &IoStyle) -> Result<Vec<Case>> {
    let reader = Reader::in_style(file.open(INPUT_LIMIT)?, &file.label, io);
    reader
        .take(bounds.max_cases + 1)
        .map(|case| Ok(case?))
        .collect()
}
