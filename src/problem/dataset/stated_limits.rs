//! The time and memory limits that a package states, in whichever system's words.

use std::collections::BTreeSet;
use std::time::Duration;

use bytesize::ByteSize;
use regex::Regex;
use serde_json::Value;

use super::{DataFile, xml};
use crate::edition::UnreadLimits;
use crate::{MEMORY_LIMITS, TIME_LIMITS};
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::escape;
use tempter_plumbing::files::{extension, file_name, stem};
use tempter_plumbing::input::SETTINGS_LIMIT;

/// Files with such names may state limits, though their system is not one that is known here.
const SETTINGS_STEMS: [&str; 7] = [
    "problem", "task", "config", "info", "init", "data", "manifest",
];
const SETTINGS_EXTENSIONS: [&str; 7] = ["yaml", "yml", "json", "toml", "conf", "ini", "cfg"];

/// A limit as it is written, and the unit of a bare number there.
type Stated<'a> = (&'a Value, &'static str);

/// Where limits are stated more than once, the first holds.
#[derive(Default)]
pub struct StatedLimits {
    pub time: Option<Duration>,
    pub memory: Option<ByteSize>,
    pub unread: UnreadLimits,
    /// Whether programs there use named files, and not standard input and output.
    pub names_files: bool,
    /// Whether its tests have different limits, of which the highest were taken.
    pub is_uneven: bool,
    /// The files that they were taken from.
    pub sources: Vec<DataFile>,
}

impl StatedLimits {
    /// Skips a file whose name is not known to state limits. What is not understood goes to `unread`.
    pub fn read(&mut self, file: &DataFile) -> Result<()> {
        let outcome = self.read_known(file);
        if let Err(error) = &outcome {
            self.unread.time.get_or_insert(error.to_string());
            self.unread.memory.get_or_insert(error.to_string());
        }
        self.look_for_unknown_keys(file);
        outcome
    }

    fn look_for_unknown_keys(&mut self, file: &DataFile) {
        let label = &file.label;
        if !SETTINGS_STEMS.contains(&stem(label))
            || !SETTINGS_EXTENSIONS.contains(&extension(label).as_str())
        {
            return;
        }
        let text = file.text(SETTINGS_LIMIT).unwrap_or_default();
        for (key, unread) in [
            ("time", &mut self.unread.time),
            ("mem(?:ory)?", &mut self.unread.memory),
        ] {
            let pattern = format!(
                r#"(?m)^[^#\n]*?\b((?i-u:{key}[_-]?(?:limit|ms|mib)))\b["']?[ \t:=]+["']?[0-9]"#
            );
            if let Some(found) = Regex::new(&pattern)
                .expect("the pattern is valid")
                .captures(&text)
            {
                let label = escape::visible(label);
                unread.get_or_insert(format!(
                    "{label}: its `{}` is in no form that is known here",
                    &found[1]
                ));
            }
        }
    }

    fn read_known(&mut self, file: &DataFile) -> Result<()> {
        match file_name(&file.label) {
            "problem.yaml" | "task.yaml" | "config.yaml" | "config.yml" => self.read_yaml(file),
            ".timelimit" | "domjudge-problem.ini" => self.read_domjudge(file),
            "problem.xml" => self.read_polygon(file),
            "input.name" | "output.name" => {
                self.names_files = true;
                Ok(())
            }
            name if name.ends_with(".cdf") => self.read_lemon(file),
            _ => Ok(()),
        }
    }

    /// Those of the first task.
    fn read_lemon(&mut self, file: &DataFile) -> Result<()> {
        let task = &yaml(file)?["tasks"][0];
        self.names_files |=
            task["standardInputCheck"] == false || task["standardOutputCheck"] == false;
        let each = |key, unit| {
            items(&task["testCases"])
                .iter()
                .map(|it| (&it[key], unit))
                .collect()
        };
        self.state_highest(each("timeLimit", "ms"), each("memoryLimit", "mb"), file);
        Ok(())
    }

    /// Systems give one key different units, and the file's name tells whose it is.
    fn read_yaml(&mut self, file: &DataFile) -> Result<()> {
        let settings = &yaml(file)?;
        self.names_files |= as_text(&settings["filename"]).is_some();
        let (times, memories) = match file_name(&file.label) {
            "problem.yaml" => {
                let limits = &settings["limits"];
                (
                    vec![(&limits["time_limit"], "s")],
                    vec![(&limits["memory"], "mb")],
                )
            }
            // CMS, in two generations.
            "task.yaml" => (
                vec![(or_else(&settings["time_limit"], &settings["timeout"]), "s")],
                vec![(
                    or_else(&settings["memory_limit"], &settings["memlimit"]),
                    "mb",
                )],
            ),
            _ => (
                [
                    of_hydro(settings, "time", "ms"),
                    of_luogu(settings, "timeLimit", "ms"),
                    of_sinol(settings, "time_limit", "ms"),
                ]
                .concat(),
                [
                    of_hydro(settings, "memory", "mb"),
                    of_luogu(settings, "memoryLimit", "kb"),
                    of_sinol(settings, "memory_limit", "kb"),
                ]
                .concat(),
            ),
        };
        self.state_highest(times, memories, file);
        Ok(())
    }

    /// One limit holds for all tests here, and the highest fails no program that the package would pass.
    fn state_highest(&mut self, times: Vec<Stated>, memories: Vec<Stated>, file: &DataFile) {
        let times = distinct(times, |text, unit| time_limit(text, unit, file));
        let times = noting(times, &mut self.unread.time).unwrap_or_default();
        let memories = distinct(memories, |text, unit| memory_limit(text, unit, file));
        let memories = noting(memories, &mut self.unread.memory).unwrap_or_default();
        self.is_uneven |= times.len() > 1 || memories.len() > 1;
        self.keep(times.last().copied(), memories.last().copied(), file);
    }

    /// Either a bare number, or a line such as `timelimit='2'`.
    fn read_domjudge(&mut self, file: &DataFile) -> Result<()> {
        for line in file.text(SETTINGS_LIMIT)?.lines() {
            let value = match line.split_once('=') {
                Some((key, value)) if key.trim() == "timelimit" => value,
                None if line.starts_with(|c: char| c.is_ascii_digit()) => line,
                _ => continue,
            };
            self.state_time(value.trim().trim_matches(['\'', '"']), "s", file);
        }
        Ok(())
    }

    fn read_polygon(&mut self, file: &DataFile) -> Result<()> {
        for element in xml::elements(file)? {
            match element.name.as_str() {
                "time-limit" => self.state_time(&element.text, "ms", file),
                "memory-limit" => self.state_memory(&element.text, "b", file),
                "judging" => {
                    let names = ["input-file", "output-file"].map(|key| element.attribute(key));
                    self.names_files |= names.into_iter().flatten().any(|name| !name.is_empty());
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// `unit` is that of a bare number.
    pub fn state_time(&mut self, text: &str, unit: &str, file: &DataFile) {
        let time = noting(time_limit(text, unit, file), &mut self.unread.time);
        self.keep(time, None, file);
    }

    pub fn state_memory(&mut self, text: &str, unit: &str, file: &DataFile) {
        let memory = noting(memory_limit(text, unit, file), &mut self.unread.memory);
        self.keep(None, memory, file);
    }

    fn keep(&mut self, time: Option<Duration>, memory: Option<ByteSize>, file: &DataFile) {
        let before = (self.time, self.memory);
        (self.time, self.memory) = (self.time.or(time), self.memory.or(memory));
        let is_listed = self.sources.iter().any(|source| source.label == file.label);
        if (self.time, self.memory) != before && !is_listed {
            self.sources.push(file.clone());
        }
    }
}

/// Keeps the first error in `unread`.
fn noting<T>(limit: Result<T>, unread: &mut Option<String>) -> Option<T> {
    limit
        .inspect_err(|error| _ = unread.get_or_insert(error.to_string()))
        .ok()
}

/// A case has its own limit, or else its subtask's, or else the problem's.
fn of_hydro<'a>(config: &'a Value, key: &str, unit: &'static str) -> Vec<Stated<'a>> {
    fn within<'a>(level: &'a Value, key: &str, inherited: &'a Value) -> Vec<&'a Value> {
        let limit = or_else(&level[key], inherited);
        match items(or_else(&level["subtasks"], &level["cases"])) {
            [] => vec![limit],
            parts => parts
                .iter()
                .flat_map(|part| within(part, key, limit))
                .collect(),
        }
    }
    let limits = within(config, key, &Value::Null);
    limits.into_iter().map(|limit| (limit, unit)).collect()
}

/// Each test has a table under its input's name.
fn of_luogu<'a>(config: &'a Value, key: &str, unit: &'static str) -> Vec<Stated<'a>> {
    values(config).map(|test| (&test[key], unit)).collect()
}

/// The key's plural holds the limits of single groups and tests.
fn of_sinol<'a>(config: &'a Value, key: &str, unit: &'static str) -> Vec<Stated<'a>> {
    let limits = values(&config[format!("{key}s")]).chain([&config[key]]);
    limits.map(|limit| (limit, unit)).collect()
}

fn or_else<'a>(first: &'a Value, second: &'a Value) -> &'a Value {
    if first.is_null() { second } else { first }
}

fn values(table: &Value) -> impl Iterator<Item = &Value> {
    table
        .as_object()
        .into_iter()
        .flat_map(|table| table.values())
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn as_text(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        other => Some(other.to_string()),
    }
}

fn distinct<T: Ord>(
    limits: Vec<Stated>,
    parse: impl Fn(&str, &str) -> Result<T>,
) -> Result<BTreeSet<T>> {
    let parsed = |(limit, unit): Stated| Some(parse(&as_text(limit)?, unit));
    limits.into_iter().filter_map(parsed).collect()
}

fn time_limit(text: &str, unit: &str, file: &DataFile) -> Result<Duration> {
    let seconds = quantity(text, unit, &[("s", 1.0), ("ms", 0.001)]);
    let time = seconds.map(|seconds| Duration::from_millis((seconds * 1000.0).round() as u64));
    time.filter(|time| TIME_LIMITS.contains(time))
        .ok_or_else(|| unusable("time", text, file))
}

/// These systems all mean powers of 1,024.
fn memory_limit(text: &str, unit: &str, file: &DataFile) -> Result<ByteSize> {
    let [kib, mib, gib] = [bytesize::KIB, bytesize::MIB, bytesize::GIB].map(|bytes| bytes as f64);
    let units = [
        ("b", 1.0),
        ("k", kib),
        ("kb", kib),
        ("m", mib),
        ("mb", mib),
        ("mib", mib),
        ("g", gib),
        ("gb", gib),
    ];
    let memory = quantity(text, unit, &units).map(|bytes| ByteSize(bytes as u64));
    memory
        .filter(|memory| MEMORY_LIMITS.contains(memory))
        .ok_or_else(|| unusable("memory", text, file))
}

pub fn yaml(file: &DataFile) -> Result<Value> {
    serde_saphyr::from_str(&file.text(SETTINGS_LIMIT)?).map_err(|error| {
        let cause = escape::excerpt(error.to_string().as_bytes(), 1);
        Error::Invalid(cause).within(escape::visible(&file.label))
    })
}

/// A number, times the factor of the unit after it.
fn quantity(text: &str, default_unit: &str, units: &[(&str, f64)]) -> Option<f64> {
    let text = text.trim().to_ascii_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = if number == text {
        default_unit
    } else {
        &text[number.len()..]
    };
    let (_, factor) = units.iter().find(|(name, _)| *name == unit)?;
    Some(number.trim().parse::<f64>().ok()? * factor)
}

fn unusable(limit: &str, text: &str, file: &DataFile) -> Error {
    let (file, text) = (
        escape::visible(&file.label),
        escape::clipped(text.as_bytes(), 20),
    );
    Error::Invalid(format!("{file}: `{text}` is no usable {limit} limit"))
}
