//! The elements of an XML file, as a flat list.

use quick_xml::events::{BytesStart, Event};

use super::DataFile;
use super::data_files::INPUT_LIMIT;
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::escape;

#[derive(Default)]
pub struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    /// What stands directly within it, with references resolved and LF for each line end.
    pub text: String,
    /// Whether a CDATA section has been read, beside which blank space is only layout.
    has_cdata: bool,
}

/// In the order in which they end.
pub fn elements(file: &DataFile) -> Result<Vec<Element>> {
    let text = file
        .text(INPUT_LIMIT)?
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    let mut reader = quick_xml::Reader::from_str(&text);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    read_all(&mut reader).map_err(|cause| {
        let read = &text.as_bytes()[..text.len().min(reader.buffer_position() as usize)];
        let line = 1 + memchr::memchr_iter(b'\n', read).count();
        Error::Invalid(escape::visible(format!("{}:{line}: {cause}", file.label)))
    })
}

fn read_all(reader: &mut quick_xml::Reader<&[u8]>) -> std::result::Result<Vec<Element>, String> {
    let mut open: Vec<Element> = Vec::new();
    let mut closed = Vec::new();
    loop {
        let event = reader.read_event().map_err(|error| error.to_string())?;
        match (event, open.last_mut()) {
            (Event::Start(tag), _) => open.push(Element::opened_by(&tag)),
            (Event::End(_), _) => closed.extend(open.pop()),
            (Event::Eof, None) => return Ok(closed),
            (Event::Eof, Some(element)) => {
                return Err(format!("the file is cut off before `</{}>`", element.name));
            }
            (Event::Text(text), Some(element)) => element.add_text(&text.into_inner()),
            (Event::CData(text), Some(element)) => element.add_cdata(&text.into_inner()),
            (Event::GeneralRef(name), Some(element)) => {
                let reference = format!("&{};", name.into_inner());
                // HTML's own names turn up in statements, and are left as they are.
                match quick_xml::escape::unescape(&reference) {
                    Ok(text) => element.text += &text,
                    Err(_) => element.text += &reference,
                }
            }
            _ => {}
        }
    }
}

impl Element {
    /// In lower case.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(key, _)| key == name)?;
        Some(value)
    }

    fn opened_by(tag: &BytesStart) -> Self {
        let attributes = tag.attributes().flatten();
        Self {
            name: tag.name().as_ref().to_owned(),
            attributes: attributes
                .map(|it| (it.key.as_ref().to_owned(), it.value.to_lowercase()))
                .collect(),
            ..Self::default()
        }
    }

    fn add_text(&mut self, text: &str) {
        if !self.has_cdata || !text.trim().is_empty() {
            self.text += text;
        }
    }

    fn add_cdata(&mut self, text: &str) {
        if !self.has_cdata && self.text.trim().is_empty() {
            self.text.clear();
        }
        self.has_cdata = true;
        self.text += text;
    }
}
