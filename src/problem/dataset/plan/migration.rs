//! Brings a plan that an earlier release read up to today's form.

use toml::Spanned;

use super::document::{Document, Entry};

/// Families that were merged into others.
const SUCCESSORS: [(&str, &str); 4] = [
    ("skirt-edge", "walk-outside"),
    ("long-yes-room", "long-yes"),
    ("long-no-room", "long-no"),
    ("extremes", "extreme-time"),
];

pub fn migrate(document: &mut Document) {
    if let Some(suite) = &mut document.extends {
        *suite.get_mut() = without_revision(suite.get_ref()).into();
    }
    for file in document.file.iter_mut().map(Spanned::get_mut) {
        // A file is called after its first family, and another file may have the successor's name.
        let mut first_family = rename_family(file);
        for (index, part) in file.parts.iter_mut().flatten().enumerate() {
            let old_name = rename_family(part.get_mut());
            if index == 0 {
                first_family = old_name;
            }
        }
        file.name = file.name.take().or(first_family);
    }
    // Before format 3, a story's images did not have to be there.
    for statement in document.statement.values_mut() {
        statement.may_lack_images = document.format < Some(3);
    }
}

/// Gives the old name, if there was one.
fn rename_family(entry: &mut Entry) -> Option<String> {
    let name = entry.family.as_mut()?.get_mut();
    let (_, successor) = SUCCESSORS.iter().find(|(old, _)| old == name)?;
    Some(std::mem::replace(name, (*successor).into()))
}

/// `standard` for `standard@2`. Any other name stays as it is.
pub fn without_revision(name: &str) -> &str {
    match name.split_once('@') {
        Some((suite, revision))
            if tempter_generators::suite(suite).is_some() && revision.parse::<u32>().is_ok() =>
        {
            suite
        }
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_built_in_suite_loses_its_revision() {
        for (stored, now) in [
            ("standard@1", "standard"),
            ("course@2", "course"),
            ("hard", "hard"),
            ("mine@2", "mine@2"),
            ("course@home.toml", "course@home.toml"),
        ] {
            assert_eq!(without_revision(stored), now);
        }
    }
}
