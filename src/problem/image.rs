//! A picture in a story.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use tempter_plumbing::hash::sha256;

/// By the address that the story gives.
pub type Images = BTreeMap<String, Image>;

/// Each extension, and its media type.
const KINDS: [(&str, &str); 5] = [
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("gif", "image/gif"),
    ("svg", "image/svg+xml"),
];
const HASH_DIGITS: usize = 8;

/// A manifest holds it as a `data:` address.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Image {
    /// An index into [`KINDS`].
    kind: usize,
    pub bytes: Vec<u8>,
}

impl Image {
    /// `None` for an extension that is not known.
    pub fn new(extension: &str, bytes: Vec<u8>) -> Option<Self> {
        let (_, media_type) = KINDS.into_iter().find(|(known, _)| *known == extension)?;
        Self::of_type(media_type, bytes)
    }

    fn of_type(media_type: &str, bytes: Vec<u8>) -> Option<Self> {
        let kind = KINDS.iter().position(|(_, known)| *known == media_type)?;
        Some(Self { kind, bytes })
    }

    fn extension(&self) -> &'static str {
        KINDS[self.kind].0
    }

    /// One that is safe in any package, and that no other picture has.
    pub fn file_name(&self) -> String {
        format!(
            "image-{}.{}",
            &sha256(&self.bytes)[..HASH_DIGITS],
            self.extension()
        )
    }

    pub fn suits_latex(&self) -> bool {
        ["png", "jpg"].contains(&self.extension())
    }

    pub fn data_address(&self) -> String {
        let (_, media_type) = KINDS[self.kind];
        format!(
            "data:{media_type};base64,{}",
            BASE64_STANDARD.encode(&self.bytes)
        )
    }
}

impl From<Image> for String {
    fn from(image: Image) -> Self {
        image.data_address()
    }
}

impl TryFrom<String> for Image {
    type Error = &'static str;

    fn try_from(address: String) -> Result<Self, &'static str> {
        let parts = address
            .strip_prefix("data:")
            .and_then(|rest| rest.split_once(";base64,"));
        let image = parts.and_then(|(media_type, data)| {
            Self::of_type(media_type, BASE64_STANDARD.decode(data).ok()?)
        });
        image.ok_or("expected an image as a `data:` address")
    }
}
