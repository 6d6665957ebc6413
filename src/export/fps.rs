//! Free Problem Set: the whole problem in one XML file.

use quick_xml::Writer;
use quick_xml::events::{BytesCData, BytesDecl, Event};

use super::problem::{MEBIBYTES, SECONDS, SHORT_NAME, SOURCE, TITLE};
use super::statement::{Statement, markup};
use super::{Format, Package, Problem, Shape};
use crate::maze::answer_text;
use crate::plumbing::error::{Context, Result};

pub const FORMAT: Format = Format {
    name: "fps",
    systems: "HUSTOJ, QDUOJ, Hydro",
    shape: Shape::File,
    package,
};

fn package(problem: &Problem) -> Result<Package> {
    let mut writer = Writer::new_with_indent(Vec::new(), ' ', 2);
    let write_item = |writer: &mut Writer<Vec<u8>>| {
        for (name, unit, body) in elements(problem) {
            let element = writer
                .create_element(name)
                .with_attributes(unit.map(|unit| ("unit", unit)));
            element.write_cdata_content(BytesCData::new(body))?;
        }
        Ok(())
    };
    writer
        .write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))
        .trying("write XML")?;
    // QDUOJ refuses later versions.
    let root = writer
        .create_element("fps")
        .with_attribute(("version", "1.2"));
    root.write_inner_content(|writer| {
        writer
            .create_element("item")
            .write_inner_content(write_item)
            .map(drop)
    })
    .trying("write XML")?;

    let mut package = Package::default();
    package.add(
        format!("{SHORT_NAME}.xml"),
        [writer.into_inner(), b"\n".into()].concat(),
    );
    Ok(package)
}

/// Each element's name, unit and body, in order.
fn elements(problem: &Problem) -> Vec<(&'static str, Option<&'static str>, String)> {
    let statement = Statement::new();
    let mut elements = vec![
        ("title", None, TITLE.into()),
        ("time_limit", Some("s"), SECONDS.to_string()),
        ("memory_limit", Some("mb"), MEBIBYTES.to_string()),
        ("description", None, markup(&statement.story).into()),
        ("input", None, markup(&statement.input).into()),
        ("output", None, markup(&statement.output).into()),
        ("sample_input", None, problem.sample.input.clone()),
        ("sample_output", None, answer_text(&problem.sample.answers)),
    ];
    for test in &problem.tests {
        elements.extend([
            ("test_input", None, test.input.clone()),
            ("test_output", None, answer_text(&test.answers)),
        ]);
    }
    elements.extend([
        ("hint", None, markup(&statement.credit).into()),
        ("source", None, SOURCE.into()),
    ]);
    elements
}
