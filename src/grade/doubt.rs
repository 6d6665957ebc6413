//! Why a mark goes into no sheet for a site.

use std::fmt;

use serde::Serialize;

use crate::download::SenderDoubt;
use tempter_judge::run::MISSING_MODULE;
use tempter_plumbing::escape::{self, visible};
use tempter_plumbing::json;

const MAX_CHARS_QUOTED: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    /// Whose work it is.
    Owner(OwnerDoubt),
    NotOnSite,
    TooLow(Shortfall),
    /// What the site says of the work.
    Draft,
    Reopened,
    UnreadState(String),
    OtherWorkOnSite,
    /// What the site has in place of the mark.
    Locked,
    ByHand(f64),
    Stands(String),
    Withdrawn,
    Lateness(LatenessDoubt),
}

/// Why a mark may be lower than the work deserves.
#[derive(Clone, Debug, PartialEq)]
pub enum Shortfall {
    /// This file.
    Unjudged(String),
    Unread(UnreadFile),
    TypedText,
    Notebook,
    Project,
    MissingModule,
    /// What the table of languages says of its compiler.
    OutdatedCompiler(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum OwnerDoubt {
    Sender(SenderDoubt),
    GroupsShareName,
    UnknownId(String),
    IdOfAnother {
        id: String,
        name: String,
    },
    /// Those whose it may be, each with a name and an id.
    Unproven(Vec<(String, String)>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum LatenessDoubt {
    NewerThanWorksheet,
    NoTime,
    UnreadTime(String),
    UnreadStatus(String),
    NoDays,
    NoZone,
}

/// A file that may have held a program.
#[derive(Clone, Debug, PartialEq)]
pub struct UnreadFile {
    pub path: String,
    /// Safe to print.
    pub cause: String,
}

/// A doubt, and the line of `adjustments.csv` that would settle it, if one would.
#[derive(Clone, Serialize)]
pub struct Unsettled {
    #[serde(serialize_with = "json::text")]
    pub reason: Doubt,
    pub adjustment: Option<String>,
}

fn quoted(text: &str) -> String {
    escape::clipped(text.as_bytes(), MAX_CHARS_QUOTED)
}

const OTHER_LANGUAGE: &str =
    "switch the site to English, German or Chinese for the download and the upload";

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Owner(doubt) => doubt.fmt(f),
            Self::NotOnSite => {
                f.write_str("their id on the site is not known; a fresh worksheet may have it")
            }
            Self::TooLow(shortfall) => shortfall.fmt(f),
            Self::Draft => f.write_str("the work is a draft, which has not been submitted"),
            Self::Reopened => {
                f.write_str("the attempt was reopened, and has not been submitted again")
            }
            Self::UnreadState(text) => write!(
                f,
                "the status `{}` cannot be read; {OTHER_LANGUAGE}",
                quoted(text)
            ),
            Self::OtherWorkOnSite => f.write_str(
                "the worksheet shows that their work has changed; download the submissions again",
            ),
            Self::Locked => f.write_str("the site does not let this mark be changed"),
            Self::ByHand(points) => write!(
                f,
                "the site has {points}, which tempter did not write; --overwrite replaces it"
            ),
            Self::Stands(text) => write!(f, "the site has `{}` in place of a mark", quoted(text)),
            Self::Withdrawn => f.write_str(
                "an earlier sheet gave them a mark, and they have none now; remove it on the site",
            ),
            Self::Lateness(doubt) => doubt.fmt(f),
        }
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unjudged(file) => write!(
                f,
                "the mark may be too low, because {} could not be judged",
                visible(file)
            ),
            Self::Unread(file) => write!(f, "the mark may be too low, because {file}"),
            Self::TypedText => {
                f.write_str("their online text does not run, and may hold words beside the program")
            }
            Self::Notebook => f.write_str(
                "their notebook fails as one script, and may hold cells beside the program",
            ),
            Self::Project => {
                f.write_str("their files could not be put together into a program that compiles")
            }
            Self::MissingModule => f.write_str(MISSING_MODULE),
            Self::OutdatedCompiler(text) => write!(f, "it does not compile, but {}", visible(text)),
        }
    }
}

impl fmt::Display for OwnerDoubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sender(SenderDoubt::NoReceipt) => f.write_str(
                "it has no receipt, and its name does not show where the username begins",
            ),
            Self::Sender(SenderDoubt::Anonymous) => {
                f.write_str("the download is anonymous, and no gradebook has its ids")
            }
            Self::Sender(SenderDoubt::SameNameAs(label)) => write!(
                f,
                "it is called `{}`, as other work was before it",
                visible(label)
            ),
            Self::GroupsShareName => f.write_str("several groups have this name"),
            Self::UnknownId(id) => {
                write!(f, "the worksheet has nobody with the id {}", visible(id))
            }
            Self::IdOfAnother { id, name } => write!(
                f,
                "in the worksheet, the id {} is that of `{}`",
                visible(id),
                visible(name)
            ),
            Self::Unproven(students) if students.is_empty() => {
                f.write_str("its name matches no student")
            }
            Self::Unproven(students) => {
                let each = students
                    .iter()
                    .map(|(name, id)| visible(format!("{name} ({id})")));
                let names = each.collect::<Vec<_>>().join(" or ");
                write!(
                    f,
                    "it may be the work of {names}, but its name does not prove that"
                )
            }
        }
    }
}

impl fmt::Display for LatenessDoubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NewerThanWorksheet => f.write_str("the work is newer than the worksheet, and may be late; give a fresh --worksheet. If this is one, add --reset worksheet"),
            Self::NoTime => f.write_str("the work may be late, and nothing says when it was sent"),
            Self::UnreadTime(text) => write!(f, "the time `{}` cannot be read; {OTHER_LANGUAGE}", quoted(text)),
            Self::UnreadStatus(text) => write!(f, "`{}` may be lateness or an extension, and cannot be read; {OTHER_LANGUAGE}", quoted(text)),
            Self::NoDays => f.write_str("the work is late, and nothing says by how many days"),
            Self::NoZone => f.write_str("its lateness depends on your time zone; add that to --due, as in \"2026-03-01 23:59 -08:00\""),
        }
    }
}

impl fmt::Display for UnreadFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} cannot be read: {}", quoted(&self.path), self.cause)
    }
}
