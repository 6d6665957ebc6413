//! The time and memory limits that a package states, in whichever system's words.

use std::time::Duration;

use bytesize::ByteSize;
use serde_json::Value;

use super::{DataFile, xml};
use crate::{MEMORY_LIMITS, TIME_LIMITS};
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::escape;
use tempter_plumbing::files::file_name;
use tempter_plumbing::input::SETTINGS_LIMIT;

/// A limit's place in a YAML file, as a JSON pointer, and the unit of a bare number there.
type Key = (&'static str, &'static str);

/// Kattis and BAPCtools, CMS in two generations, Hydro, and Luogu's first test.
const TIME_KEYS: [Key; 5] = [
    ("/limits/time_limit", "s"),
    ("/time_limit", "s"),
    ("/timeout", "s"),
    ("/time", "ms"),
    ("/1.in/timeLimit", "ms"),
];
const MEMORY_KEYS: [Key; 5] = [
    ("/limits/memory", "mb"),
    ("/memory_limit", "mb"),
    ("/memlimit", "mb"),
    ("/memory", "mb"),
    ("/1.in/memoryLimit", "kb"),
];

/// Where limits are stated more than once, the first holds.
#[derive(Default)]
pub struct StatedLimits {
    pub time: Option<Duration>,
    pub memory: Option<ByteSize>,
    /// Whether programs there use named files, and not standard input and output.
    pub names_files: bool,
    /// The files that they were taken from.
    pub sources: Vec<DataFile>,
}

impl StatedLimits {
    /// Skips a file whose name is not known to state limits.
    pub fn read(&mut self, file: &DataFile) -> Result<()> {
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

    /// Those of the first test of the first task.
    fn read_lemon(&mut self, file: &DataFile) -> Result<()> {
        let task = &yaml(file)?["tasks"][0];
        self.names_files |=
            task["standardInputCheck"] == false || task["standardOutputCheck"] == false;
        let first = &task["testCases"][0];
        self.state_time(&first["timeLimit"].to_string(), "ms", file)?;
        self.state_memory(&first["memoryLimit"].to_string(), "mb", file)
    }

    fn read_yaml(&mut self, file: &DataFile) -> Result<()> {
        let settings = yaml(file)?;
        let at = |pointer| match settings.pointer(pointer)? {
            Value::String(text) => Some(text.clone()),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        };
        self.names_files |= at("/filename").is_some();
        for (pointer, unit) in TIME_KEYS {
            if let Some(text) = at(pointer) {
                self.state_time(&text, unit, file)?;
            }
        }
        for (pointer, unit) in MEMORY_KEYS {
            if let Some(text) = at(pointer) {
                self.state_memory(&text, unit, file)?;
            }
        }
        Ok(())
    }

    /// Either a bare number, or a line such as `timelimit='2'`.
    fn read_domjudge(&mut self, file: &DataFile) -> Result<()> {
        for line in file.text(SETTINGS_LIMIT)?.lines() {
            let value = match line.split_once('=') {
                Some((key, value)) if key.trim() == "timelimit" => value,
                None if line.starts_with(|c: char| c.is_ascii_digit()) => line,
                _ => continue,
            };
            self.state_time(value.trim().trim_matches(['\'', '"']), "s", file)?;
        }
        Ok(())
    }

    fn read_polygon(&mut self, file: &DataFile) -> Result<()> {
        for element in xml::elements(file)? {
            match element.name.as_str() {
                "time-limit" => self.state_time(&element.text, "ms", file)?,
                "memory-limit" => self.state_memory(&element.text, "b", file)?,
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
    pub fn state_time(&mut self, text: &str, unit: &str, file: &DataFile) -> Result<()> {
        let seconds = quantity(text, unit, &[("s", 1.0), ("ms", 0.001)]);
        let time = seconds.map(|seconds| Duration::from_millis((seconds * 1000.0).round() as u64));
        let Some(time) = time.filter(|time| TIME_LIMITS.contains(time)) else {
            return Err(unusable("time", text, file));
        };
        if self.time.is_none() {
            self.time = Some(time);
            self.add_source(file);
        }
        Ok(())
    }

    /// These systems all mean powers of 1,024.
    pub fn state_memory(&mut self, text: &str, unit: &str, file: &DataFile) -> Result<()> {
        let [kib, mib, gib] =
            [bytesize::KIB, bytesize::MIB, bytesize::GIB].map(|bytes| bytes as f64);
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
        let Some(memory) = memory.filter(|memory| MEMORY_LIMITS.contains(memory)) else {
            return Err(unusable("memory", text, file));
        };
        if self.memory.is_none() {
            self.memory = Some(memory);
            self.add_source(file);
        }
        Ok(())
    }

    fn add_source(&mut self, file: &DataFile) {
        if self.sources.iter().all(|source| source.label != file.label) {
            self.sources.push(file.clone());
        }
    }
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
