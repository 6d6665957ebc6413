//! Writes XML in which every value stays text.

use quick_xml::Writer;
use quick_xml::events::{BytesCData, BytesDecl, BytesEnd, BytesStart, BytesText, Event};

pub type Attributes<'a> = &'a [(&'a str, &'a str)];

pub struct Xml {
    writer: Writer<Vec<u8>>,
    open: Vec<&'static str>,
}

impl Xml {
    pub fn new() -> Self {
        let mut xml = Self {
            writer: Writer::new_with_indent(Vec::new(), b' ', 2),
            open: Vec::new(),
        };
        xml.write(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)));
        xml
    }

    fn write(&mut self, event: Event) {
        self.writer
            .write_event(event)
            .expect("writing to memory cannot fail");
    }

    pub fn open(&mut self, name: &'static str, attributes: Attributes) {
        self.write(Event::Start(
            BytesStart::new(name).with_attributes(attributes.iter().copied()),
        ));
        self.open.push(name);
    }

    pub fn close(&mut self) {
        if let Some(name) = self.open.pop() {
            self.write(Event::End(BytesEnd::new(name)));
        }
    }

    pub fn empty(&mut self, name: &'static str, attributes: Attributes) {
        self.write(Event::Empty(
            BytesStart::new(name).with_attributes(attributes.iter().copied()),
        ));
    }

    pub fn text(&mut self, name: &'static str, text: &str) {
        self.open(name, &[]);
        self.write(Event::Text(BytesText::new(text)));
        self.close();
    }

    pub fn cdata(&mut self, name: &'static str, attributes: Attributes, text: &str) {
        self.open(name, attributes);
        for section in BytesCData::escaped(text) {
            self.write(Event::CData(section));
        }
        self.close();
    }

    /// Closes whatever is still open.
    pub fn finish(mut self) -> Vec<u8> {
        while !self.open.is_empty() {
            self.close();
        }
        let mut bytes = self.writer.into_inner();
        bytes.push(b'\n');
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_value_can_end_its_element() {
        let mut xml = Xml::new();
        xml.open("item", &[("name", "\"<&")]);
        xml.text("title", "</title>");
        xml.cdata("story", &[], "a]]>b");
        let text = String::from_utf8(xml.finish()).unwrap();
        for part in [
            r#"<item name="&quot;&lt;&amp;">"#,
            "<title>&lt;/title&gt;</title>",
            "<![CDATA[a]]]]><![CDATA[>b]]>",
            "</item>\n",
        ] {
            assert!(text.contains(part), "{text}");
        }
    }
}
