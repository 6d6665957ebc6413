//! The files that a plan takes into its edition: stories, their images, and solutions.

use std::collections::BTreeMap;
use std::path::Path;

use bytesize::ByteSize;
use toml::Spanned;

use super::document::{Source, StatementTable};
use crate::dataset::data_files::readable;
use crate::{Edition, Image, Images, Wording, markdown, shipped};
use tempter_plumbing::error::{Context, Error, Result};
use tempter_plumbing::files::{Purpose, Reader, extension};
use tempter_plumbing::input::{self, Inputs};
use tempter_plumbing::messages::Lang;
use tempter_plumbing::{encoding, escape, versioned};

/// For the solutions together, and for each story. The manifest has to hold them.
const TEXT_LIMIT: ByteSize = ByteSize::kib(512);
/// For the images of one story together.
const IMAGE_LIMIT: ByteSize = ByteSize::mib(1);

pub fn wording(
    code: &Spanned<String>,
    table: &StatementTable,
    source: &Source,
    inputs: &mut Inputs,
) -> Result<Wording> {
    let (language, region) = code
        .get_ref()
        .split_once('-')
        .unwrap_or((code.get_ref(), "AA"));
    let is_language =
        (2..=3).contains(&language.len()) && language.chars().all(|c| c.is_ascii_lowercase());
    if !is_language || region.len() != 2 || !region.chars().all(|c| c.is_ascii_uppercase()) {
        return Err(source.error(code, "expected a language code, as in en, zh or pt-BR"));
    }
    let mut wording = Wording::default();
    if let Some(title) = &table.title {
        if title.get_ref().trim().is_empty() || title.get_ref().contains(char::is_control) {
            return Err(source.error(title, "a title is one line of text"));
        }
        wording.title = Some(title.get_ref().trim().into());
    }
    if let Some(file) = &table.file {
        let path = source.folder.join(file.get_ref());
        let story = versioned::read(&path).map_err(|error| source.error(file, error))?;
        if story.trim().is_empty() || story.len() as u64 > TEXT_LIMIT.as_u64() {
            return Err(source.error(
                file,
                format!("a story has to hold some text, and at most {TEXT_LIMIT}"),
            ));
        }
        for address in markdown::image_addresses(&story) {
            match add_image(&mut wording.images, &address, &path, inputs) {
                Err(error) if table.may_lack_images => source
                    .notes
                    .warn(format!("{}: {error}", source.place(file.span()))),
                Err(error) => return Err(source.error(file, error)),
                Ok(()) => {}
            }
        }
        wording.story = Some(story.replace("\r\n", "\n"));
        inputs.add(path);
    }

    if Lang::of(code.get_ref()).is_none() {
        if wording.story.is_none() {
            return Err(source.error(
                code,
                "only en and zh are built in, so this language needs a `file`",
            ));
        }
        source.notes.warn(format!(
            "in the `{}` statement, the sections on input, output and subtasks are in English",
            code.get_ref()
        ));
    }
    Ok(wording)
}

/// `story` is the file that names it.
fn add_image(images: &mut Images, address: &str, story: &Path, inputs: &mut Inputs) -> Result<()> {
    if markdown::is_on_the_web(address) || images.contains_key(address) {
        return Ok(());
    }
    let path = story
        .with_file_name("")
        .join(address.replace("%20", " ").replace('\\', "/"));
    let shown = escape::path(&path);
    let bytes = input::read(&path, IMAGE_LIMIT).at("read the image", &path)?;
    let earlier: usize = images.values().map(|image| image.bytes.len()).sum();
    if (earlier + bytes.len()) as u64 > IMAGE_LIMIT.as_u64() {
        return Err(Error::Invalid(format!(
            "with {shown}, a story's images are over the limit of {IMAGE_LIMIT}"
        )));
    }
    let Some(image) = Image::new(&extension(address), bytes) else {
        return Err(Error::Invalid(format!(
            "the image {shown} has to be PNG, JPEG, GIF or SVG"
        )));
    };
    images.insert(address.into(), image);
    inputs.add(path);
    Ok(())
}

pub fn solutions(
    folder: &Path,
    source: &Source,
    inputs: &mut Inputs,
) -> Result<BTreeMap<String, String>> {
    let mut solutions = BTreeMap::new();
    let mut room = TEXT_LIMIT;
    let any_file = |_: &str| Some(TEXT_LIMIT);
    let listing = Reader::new(Purpose::Data, &any_file).read(folder)?;
    for (name, file) in readable(listing, &encoding::path_name(folder), source.notes)? {
        let path = file.path().unwrap_or(folder);
        let bytes = encoding::decode(&file.bytes(TEXT_LIMIT)?);
        if !name.contains('/') || bytes.contains(&0) {
            source.notes.remark(format!(
                "left out {}: not source in a verdict's folder",
                escape::visible(&file.label)
            ));
            continue;
        }
        if bytes.len() as u64 > room.as_u64() {
            return Err(input::too_large(TEXT_LIMIT)).at("read", folder);
        }
        room -= ByteSize(bytes.len() as u64);
        let text = String::from_utf8(bytes)
            .unwrap_or_else(|legacy| encoding::source_text(legacy.as_bytes()));
        solutions.insert(name, text);
        inputs.add(path);
    }
    Ok(solutions)
}

/// `init` writes its solutions before the setter has chosen a style. Returns the names of those that change.
pub fn restyle_copies(edition: &mut Edition) -> Vec<String> {
    let mut changed = Vec::new();
    for (name, text) in &mut edition.solutions {
        if let Some(file) = shipped::unedited(text)
            && let copy = file.copy_in_style(&edition.io)
            && !copy.lines().eq(text.lines())
        {
            *text = copy;
            changed.push(name.clone());
        }
    }
    changed
}
