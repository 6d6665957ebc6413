//! A record of format 1 does not say how its marks were made, but the report beside it does.

use std::path::Path;
use std::time::Duration;

use bytesize::ByteSize;
use encoding_rs::Encoding;
use regex::Regex;

use tempter_judge::RunOptions;
use tempter_plumbing::input;
use tempter_problem::dataset::DataSource;
use tempter_problem::{parse_size, parse_time};

const PAGE_LIMIT: ByteSize = ByteSize::mib(256);

/// As much of it as could be read.
#[derive(Default)]
pub struct OldReport {
    pub title: Option<String>,
    /// The suite and its revision, or the path of the data.
    pub label: Option<String>,
    pub limits: Option<(Duration, ByteSize)>,
    /// From the command that replays a mark. Its paths may be from another folder, or gone.
    pub source: Option<DataSource>,
    pub run: RunOptions,
}

impl OldReport {
    pub fn read(path: &Path) -> Self {
        Self::parse(&String::from_utf8_lossy(
            &input::read(path, PAGE_LIMIT).unwrap_or_default(),
        ))
    }

    fn parse(page: &str) -> Self {
        let find = |pattern: &str| {
            let found = Regex::new(pattern)
                .expect("the pattern is valid")
                .captures(page)?;
            Some(quick_xml::escape::unescape(&found[1]).ok()?.into_owned())
        };
        let time = find(r"\. Limits: (\S+) and ").and_then(|text| parse_time(&text).ok());
        let memory = find(r"\. Limits: \S+ and (\S+),").and_then(|text| parse_size(&text).ok());
        let mut report = Self {
            title: find("<title>(.*?): marks</title>"),
            label: find(r">Tests: (.*?)(?:, seed [0-9]+)?\. Limits: "),
            limits: time.zip(memory),
            ..Self::default()
        };
        let command = find("<summary>Replay</summary><code>tempter judge ([^<]*)</code>");
        let mut words = command
            .and_then(|it| shlex::split(&it))
            .unwrap_or_default()
            .into_iter();
        while let Some(flag) = words.next() {
            let (run, mut value) = (&mut report.run, || words.next().unwrap_or_default());
            match flag.as_str() {
                "--suite" => report.source = Some(DataSource::Suite(value().into())),
                "--data" => report.source = Some(DataSource::Data(value().into())),
                "--time-limit" => run.time_limit = parse_time(&value()).ok(),
                "--memory-limit" => run.memory_limit = parse_size(&value()).ok(),
                "--output-limit" => run.output_limit = parse_size(&value()).ok(),
                "--languages" => run.languages = Some(value().into()),
                "--allow-read" => run.allow_read.push(value().into()),
                "--language" => run.language = Some(value()),
                "--encoding" => run.encoding = Encoding::for_label(value().as_bytes()),
                "--allow-fork" => run.allow_fork = true,
                "--strict" => run.strict = true,
                _ => {}
            }
        }
        report
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_heading_and_the_replay_command_give_the_options() {
        let report = OldReport::parse(
            "<title>A &amp; B: marks</title><p>Tests: own@2, seed 7. Limits: 1s500ms and 256MiB, before</p>\
             <summary>Replay</summary><code>tempter judge --suite 'my plan.toml' --seed 7 --strict \
             --encoding GBK --project ./out/sources/ann</code>",
        );
        assert_eq!(
            [report.title.unwrap(), report.label.unwrap()],
            ["A & B", "own@2"]
        );
        assert_eq!(
            report.limits,
            Some((Duration::from_millis(1500), ByteSize::mib(256)))
        );
        assert_eq!(
            report.source.unwrap().shell_words(),
            "--suite 'my plan.toml'"
        );
        assert_eq!(report.run.shell_words(), ["--encoding GBK", "--strict"]);
    }
}
