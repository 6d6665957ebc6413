//! Why some work is taken for a student's.

use std::fmt;

use crate::adjustments::FILE_NAME;
use crate::download::Layout;
use tempter_plumbing::escape::visible;

/// A text is the name of a group, or the label of the work.
#[derive(Clone, PartialEq)]
pub enum Evidence {
    NamedBySite(Layout),
    SameId,
    SameName,
    SameIdAndName,
    InGroup(String),
    StandsForGroup(String),
    OwnLabel,
    LabelHasId(String),
    LabelHasName(String),
    Given(String),
    Moved(String),
    Kept,
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&visible(match self {
            Self::NamedBySite(site) => format!("{} names the files", site.title()),
            Self::SameId => "the worksheet has the same id".into(),
            Self::SameName => "the worksheet has the same name".into(),
            Self::SameIdAndName => "the worksheet has the same id and name".into(),
            Self::InGroup(group) => format!("the worksheet has them in the group `{group}`"),
            Self::StandsForGroup(group) => format!("the work of the group `{group}` has their id"),
            Self::OwnLabel => "the name of the file or folder".into(),
            Self::LabelHasId(label) => format!("`{label}` has their id"),
            Self::LabelHasName(label) => format!("`{label}` has their name"),
            Self::Given(label) => format!("{FILE_NAME} gives them `{label}`"),
            Self::Moved(label) => format!("{FILE_NAME} moves `{label}`"),
            Self::Kept => "kept from before".into(),
        }))
    }
}
