//! Free Problem Set: the whole problem in one XML file.

use super::contents::Stage;
use super::flat::HUSTOJ_SETTING;
use super::xml::Xml;
use super::{Contents, FileNames, Format, Package, Packaging, Shape};
use crate::typeset::html::fragment;
use crate::{CREDIT, Edition, Statement};
use tempter_plumbing::error::Result;

pub const FORMAT: Format = Format {
    name: "fps",
    systems: "HUSTOJ, QDUOJ",
    ships_solutions: false,
    file_names: FileNames::None,
    shape: Shape::File,
    packaging: Packaging::NoZip(
        "only HUSTOJ takes FPS inside a zip; for QDUOJ, give -o a name that ends in .xml",
    ),
    package,
};

fn package(contents: &Contents) -> Result<Package> {
    let first = &contents.statements[0];
    // FPS has one statement, so each language follows the one before.
    let in_each = |section: fn(&Statement) -> String| -> String {
        contents
            .statements
            .iter()
            .map(|statement| fragment(&section(statement), &statement.images).0)
            .collect()
    };

    let mut xml = Xml::new();
    // QDUOJ refuses later versions.
    xml.open("fps", &[("version", "1.2")]);
    xml.open("item", &[]);
    xml.cdata("title", &[], &first.title);
    // QDUOJ fails on a fraction.
    let seconds = contents.seconds();
    if seconds.fract() == 0.0 {
        xml.cdata("time_limit", &[("unit", "s")], &seconds.to_string());
    } else {
        xml.cdata(
            "time_limit",
            &[("unit", "ms")],
            &(seconds * 1000.0).round().to_string(),
        );
    }
    xml.cdata(
        "memory_limit",
        &[("unit", "mb")],
        &contents.mebibytes().to_string(),
    );
    xml.cdata(
        "description",
        &[],
        &in_each(|statement| statement.story.clone()),
    );
    xml.cdata("input", &[], &in_each(|statement| statement.input.clone()));
    xml.cdata(
        "output",
        &[],
        &in_each(|statement| statement.output.clone()),
    );
    xml.cdata("sample_input", &[], &contents.sample.input);
    xml.cdata("sample_output", &[], &contents.sample.answer_text());
    for stage in contents.stages() {
        for (index, numbered) in stage.tests.iter().enumerate() {
            let name = test_name(contents, &stage, index);
            xml.cdata("test_input", &[("name", &name)], &numbered.test.input);
            xml.cdata(
                "test_output",
                &[("name", &name)],
                &numbered.test.answer_text(),
            );
        }
    }
    let hint = in_each(|statement| {
        format!(
            "{}\n\n{}",
            statement.note,
            statement.subtasks.as_deref().unwrap_or_default()
        )
    });
    xml.cdata("hint", &[], &hint);
    contents.warn_of_lost_images(false);
    xml.cdata("source", &[], &tags(contents.edition));

    if contents.has_subtasks() {
        contents.notes.warn("only HUSTOJ reads these subtasks. QDUOJ judges all or nothing, and Hydro needs --format hydro".into());
        contents.notes.warn(
            "HUSTOJ makes the sample a test worth 10 more points. After the import, delete sample.in and \
             sample.out from the problem's test data".into(),
        );
    }
    contents.notes.warn(format!(
        "a stock HUSTOJ applies the time limit to the sum of all tests, and stops at the first timeout. After \
         the import, add a file judge.conf to the problem's test data, with the line {HUSTOJ_SETTING}"
    ));
    contents
        .notes
        .warn("QDUOJ rejects a blank at the end of a line, which tempter accepts".into());
    let mut package = Package::default();
    package.add(format!("{}.xml", contents.edition.short_name), xml.finish());
    Ok(package)
}

/// HUSTOJ takes files whose names agree up to the first dot for one all-or-nothing subtask, worth
/// the sum of the numbers in their brackets.
fn test_name(contents: &Contents, stage: &Stage, index: usize) -> String {
    let group = char::from(b'a' + ((stage.number - 1) % 26) as u8);
    let width = stage.tests.len().to_string().len();
    if !contents.has_subtasks() {
        // Hydro groups a name of this form too.
        return format!("{group}.1-{:0width$}", index + 1);
    }
    let (points, tests) = (stage.subtask.points as usize, stage.tests.len());
    let share = points / tests + usize::from(index < points % tests);
    format!("{group}.{:0width$}[{share}]", index + 1)
}

/// Sites split the source at its spaces into tags for the whole site.
fn tags(edition: &Edition) -> String {
    if edition.source == CREDIT {
        return "ZOJ2110 HDU1010".into();
    }
    edition
        .source
        .split_whitespace()
        .collect::<Vec<_>>()
        .join("-")
}
