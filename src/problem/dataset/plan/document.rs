//! A plan as it is written, with the place of whatever a later check may object to.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bytesize::ByteSize;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use crate::{Description, parse_size, parse_time};
use tempter_generators::CaseOrder;
use tempter_maze::solve::cost::ReferenceSolution;
use tempter_maze::{IoStyle, Span};
use tempter_plumbing::error::Error;
use tempter_plumbing::escape;
use tempter_plumbing::notes::Notes;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Document {
    pub format: Option<u32>,
    pub name: Option<String>,
    pub revision: Option<u32>,
    pub extends: Option<Spanned<String>>,
    pub max_cost: Option<u64>,
    pub max_careless_cost: Option<u64>,
    pub cheats: Option<bool>,
    pub problem: Option<ProblemTable>,
    #[serde(default)]
    pub statement: BTreeMap<Spanned<String>, StatementTable>,
    #[serde(default)]
    pub subtask: Vec<Spanned<SubtaskTable>>,
    #[serde(default)]
    pub file: Vec<Spanned<Entry>>,
}

impl Document {
    pub fn solutions_folder(&self) -> Option<&PathBuf> {
        Some(self.problem.as_ref()?.solutions.as_ref()?.get_ref())
    }

    /// The file of the setter's own sample.
    pub fn sample_path(&self) -> Option<&Spanned<PathBuf>> {
        let named = self.problem.as_ref().and_then(|it| it.sample.as_ref());
        let mut entries = self.file.iter().map(Spanned::get_ref);
        named.or_else(|| entries.find_map(|entry| entry.path.as_ref().filter(|_| entry.sample)))
    }
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProblemTable {
    pub rows: Option<Spanned<Span>>,
    pub cols: Option<Spanned<Span>>,
    pub time: Option<Spanned<Span>>,
    pub max_cases: Option<Spanned<usize>>,
    #[serde(default, deserialize_with = "time_limit")]
    pub time_limit: Option<Duration>,
    #[serde(default, deserialize_with = "memory_limit")]
    pub memory_limit: Option<ByteSize>,
    pub short_name: Option<Spanned<String>>,
    pub author: Option<String>,
    pub source: Option<String>,
    pub license: Option<Spanned<String>>,
    pub sample: Option<Spanned<PathBuf>>,
    pub solutions: Option<Spanned<PathBuf>>,
    pub intended: Option<Spanned<ReferenceSolution>>,
    pub too_slow: Option<Spanned<ReferenceSolution>>,
    pub fill: Option<Spanned<bool>>,
    pub files: Option<Spanned<usize>>,
    pub io: Option<Spanned<IoStyle>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatementTable {
    pub title: Option<Spanned<String>>,
    pub file: Option<Spanned<PathBuf>>,
    /// Whether an image that cannot be read is only a warning.
    #[serde(skip)]
    pub may_lack_images: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SubtaskTable {
    pub name: Spanned<String>,
    pub points: Spanned<u32>,
    pub rows: Option<Spanned<Span>>,
    pub cols: Option<Spanned<Span>>,
    pub time: Option<Spanned<Span>>,
    pub max_cases: Option<Spanned<usize>>,
    pub intended: Option<Spanned<ReferenceSolution>>,
    pub too_slow: Option<Spanned<ReferenceSolution>>,
    pub fill: Option<bool>,
    pub walls: Option<Spanned<Span>>,
    pub files: Option<Spanned<usize>>,
    pub description: Option<Spanned<Description>>,
    pub catches: Option<Spanned<Vec<Spanned<String>>>>,
}

/// A file or a part. A file of one part is written as a single table, so they share their keys.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub name: Option<String>,
    pub subtask: Option<Spanned<String>>,
    pub order: Option<CaseOrder>,
    pub max_cost: Option<u64>,
    pub max_careless_cost: Option<u64>,
    pub parts: Option<Vec<Spanned<Entry>>>,
    #[serde(default)]
    pub sample: bool,
    pub pinned: Option<bool>,
    pub text: Option<Spanned<String>>,
    pub path: Option<Spanned<PathBuf>>,
    pub family: Option<Spanned<String>>,
    pub cases: Option<usize>,
    pub cost: Option<u64>,
    pub careless_cost: Option<u64>,
    pub rows: Option<Span>,
    pub cols: Option<Span>,
    pub time: Option<Span>,
    pub walls: Option<Span>,
    pub search: Option<Span>,
    pub yes: Option<u32>,
}

/// A bare number gets the same advice as a string without its unit.
fn as_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Ok(match toml::Value::deserialize(deserializer)? {
        toml::Value::String(text) => text,
        other => other.to_string(),
    })
}

fn time_limit<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Duration>, D::Error> {
    let limit = parse_time(&as_text(deserializer)?).map_err(D::Error::custom)?;
    if limit > Duration::from_secs(60) {
        return Err(D::Error::custom("a contest's time limit is at most 60s"));
    }
    Ok(Some(limit))
}

fn memory_limit<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<ByteSize>, D::Error> {
    let limit = parse_size(&as_text(deserializer)?).map_err(D::Error::custom)?;
    if !limit.as_u64().is_multiple_of(bytesize::MIB) {
        return Err(D::Error::custom(
            "contest systems take whole MiB, as in 256MiB",
        ));
    }
    Ok(Some(limit))
}

/// The plan's own file.
pub struct Source<'a> {
    pub text: &'a str,
    /// Where the files that it names are looked for.
    pub folder: &'a Path,
    pub notes: &'a dyn Notes,
}

impl Source<'_> {
    /// As in `line 12`.
    pub fn place(&self, span: Range<usize>) -> String {
        format!("line {}", 1 + self.text[..span.start].matches('\n').count())
    }

    /// With the number and the text of the line on which `culprit` begins.
    pub fn error<T>(&self, culprit: &Spanned<T>, cause: impl std::fmt::Display) -> Error {
        let start = self.text[..culprit.span().start]
            .rfind('\n')
            .map_or(0, |end| end + 1);
        let line = self.text[start..].lines().next().unwrap_or_default();
        let line = escape::clipped(line.trim().as_bytes(), 100);
        Error::Invalid(format!(
            "{}: {cause}\n  | {line}",
            self.place(culprit.span())
        ))
    }
}
