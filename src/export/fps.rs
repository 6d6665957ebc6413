//! Free Problem Set: the whole problem in one XML file.

use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesCData, BytesDecl, BytesEnd, BytesStart, Event};

use super::markup::to_html;
use super::{Contents, Format, Package, Shape};
use crate::maze::answer_text;
use crate::plumbing::error::{Context, Result};

pub const FORMAT: Format = Format {
    name: "fps",
    systems: "HUSTOJ, QDUOJ, Hydro",
    shape: Shape::File,
    package,
};

fn package(contents: &Contents) -> Result<Package> {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    write_document(&mut xml, contents).trying("write XML")?;
    let mut bytes = xml.into_inner();
    bytes.push(b'\n');

    let mut package = Package::default();
    package.add(format!("{}.xml", contents.edition.short_name), bytes);
    Ok(package)
}

fn write_document(xml: &mut Writer<Vec<u8>>, contents: &Contents) -> io::Result<()> {
    let Contents {
        edition,
        statement,
        sample,
        ..
    } = contents;
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    // QDUOJ refuses later versions.
    xml.write_event(Event::Start(
        BytesStart::new("fps").with_attributes([("version", "1.2")]),
    ))?;
    xml.write_event(Event::Start(BytesStart::new("item")))?;

    write_text(xml, "title", &edition.title)?;
    write_limit(xml, "time_limit", "s", edition.time_limit.as_secs_f64())?;
    write_limit(xml, "memory_limit", "mb", edition.memory_mib())?;
    write_text(xml, "description", &to_html(&statement.story).0)?;
    write_text(xml, "input", &to_html(&statement.input).0)?;
    write_text(xml, "output", &to_html(&statement.output).0)?;
    write_text(xml, "sample_input", &sample.input)?;
    write_text(xml, "sample_output", &answer_text(&sample.answers))?;
    for test in contents.tests {
        write_text(xml, "test_input", &test.input)?;
        write_text(xml, "test_output", &answer_text(&test.answers))?;
    }
    write_text(xml, "hint", &to_html(&statement.credit).0)?;
    write_text(xml, "source", &edition.source)?;

    xml.write_event(Event::End(BytesEnd::new("item")))?;
    xml.write_event(Event::End(BytesEnd::new("fps")))
}

fn write_text(xml: &mut Writer<Vec<u8>>, name: &str, text: &str) -> io::Result<()> {
    xml.create_element(name)
        .write_cdata_content(BytesCData::new(text))?;
    Ok(())
}

fn write_limit(
    xml: &mut Writer<Vec<u8>>,
    name: &str,
    unit: &str,
    value: impl ToString,
) -> io::Result<()> {
    let element = xml.create_element(name).with_attribute(("unit", unit));
    element.write_cdata_content(BytesCData::new(value.to_string()))?;
    Ok(())
}
