//! `class.json` of format 1, which held every file that was sent.

use std::collections::BTreeMap;
use std::time::SystemTime;

use serde::Deserialize;

use super::Record;
use crate::class::Class;
use crate::contents::Contents;
use crate::download::{Handin, Layout, Sender, SenderDoubt, SentFile};
use crate::sheet::Sheet;
use crate::{Moment, online_text};
use tempter_plumbing::error::Result;

#[derive(Deserialize)]
pub struct OldClass {
    layout: Layout,
    senders: Vec<OldSender>,
    roster: Option<Sheet>,
    worksheet: Option<Sheet>,
    column: Option<String>,
    due: Option<SystemTime>,
    late_penalty: u32,
    forgive: Option<u32>,
}

#[derive(Deserialize)]
struct OldSender {
    id: String,
    name: String,
    is_from_site: bool,
    doubt: Option<String>,
    is_late: bool,
    files: BTreeMap<String, OldFile>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum OldFile {
    /// Each byte as one character.
    Bytes(String),
    Unreadable(String),
    Unwanted,
}

pub fn take_class(old: OldClass, record: &mut Record, contents: &mut Contents) -> Result<()> {
    let due = old
        .due
        .map(|time| humantime::format_rfc3339_seconds(time).to_string());
    record.options.due = due.and_then(|text| Moment::read(text.trim_end_matches('Z')));
    record.options.late_penalty = Some(old.late_penalty);
    record.options.forgive = old.forgive;
    let class = &mut record.class;
    *class = Class {
        layout: old.layout,
        senders: old
            .senders
            .into_iter()
            .map(|it| sender(it, old.layout, contents))
            .collect(),
        roster: old.roster,
        worksheet: old.worksheet,
        column: old.column,
        ..Class::default()
    };
    if let Some(worksheet) = class.read_worksheet()? {
        class.column = worksheet.assignment.clone().map(|(id, _)| id);
        class.date(&worksheet);
    }
    Ok(())
}

fn sender(mut old: OldSender, layout: Layout, contents: &mut Contents) -> Sender {
    // The programs in online text were kept beside their page, and are now read from it.
    let pages = old
        .files
        .keys()
        .filter(|name| name.ends_with(online_text::ENDING));
    for stem in pages
        .map(|name| name.trim_end_matches("html").to_owned())
        .collect::<Vec<_>>()
    {
        old.files
            .retain(|name, _| !name.starts_with(&stem) || name.ends_with(online_text::ENDING));
    }
    let mut handin = Handin::default();
    for (name, file) in old.files {
        let file = match file {
            OldFile::Bytes(text) => {
                SentFile::Content(contents.add(text.chars().map(|byte| byte as u8).collect()))
            }
            OldFile::Unreadable(cause) => SentFile::Unreadable(cause),
            OldFile::Unwanted => SentFile::Unwanted,
        };
        handin.files.insert(name, file);
    }
    let doubt = if layout == Layout::Canvas {
        SenderDoubt::Anonymous
    } else {
        SenderDoubt::NoReceipt
    };
    Sender {
        id: old.id,
        name: old.name,
        is_from_site: old.is_from_site,
        doubt: old.doubt.map(|_| doubt),
        is_late: old.is_late,
        handin,
        ..Sender::default()
    }
}
