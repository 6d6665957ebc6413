//! What a layout makes of a download's paths.

use std::collections::BTreeMap;

use super::Sender;

/// What one path says.
#[derive(Default)]
pub struct Claim {
    /// Without files.
    pub sender: Sender,
    /// Those who sent it together with them.
    pub partners: Vec<Sender>,
    /// `None` for the site's own record of a submission.
    pub own_name: Option<String>,
}

impl Claim {
    pub fn new(sender: Sender, own_name: Option<String>) -> Self {
        Self {
            sender,
            partners: Vec::new(),
            own_name,
        }
    }
}

/// By path.
pub type Claims = BTreeMap<String, Claim>;

/// A site's reading of the download.
#[derive(Default)]
pub struct Reading {
    pub claims: Claims,
    /// Why the names may look like the site's only by chance.
    pub objection: Option<&'static str>,
}

/// The first part of the path that `pattern` matches, and what follows that part.
pub fn find_part<'p>(
    pattern: &regex::Regex,
    path: &'p str,
) -> Option<(regex::Captures<'p>, &'p str)> {
    let mut rest = path;
    loop {
        let (part, below) = rest.split_once('/').unwrap_or((rest, ""));
        if let Some(found) = pattern.captures(part) {
            let after = &rest[found.get(0)?.end()..];
            return Some((found, after.trim_start_matches('/')));
        }
        if below.is_empty() {
            return None;
        }
        rest = below;
    }
}
