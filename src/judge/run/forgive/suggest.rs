//! The remedies that a source may need.
//!
//! For C and C++, one is suggested by the source's own text, where the compiler complains. It is then tried, and
//! kept only if a complaint goes away. So no compiler's wording matters, and each note is true.

use std::collections::BTreeSet;

use super::complaints::{Complaints, Place, words};
use super::headers::VISUAL_NAMES;
use super::{Remedy, edits, pattern};
use crate::run::Language;
use crate::run::compiler::Compiler;
use crate::run::languages::Dialect;
use crate::run::sources::Sources;
use tempter_plumbing::encoding::is_utf16;

/// For what can keep a compiler from reading a source at all, so that its complaints say nothing.
pub fn for_reading(sources: &Sources, language: &Language) -> Vec<Remedy> {
    let has_utf16 = sources.files.values().any(|bytes| is_utf16(bytes));
    let mut all = vec![
        if has_utf16 {
            Remedy::Utf16
        } else {
            Remedy::ByteOrderMark
        },
        for_legacy_encoding(language),
    ];
    if language.dialect == Some(Dialect::Pascal) {
        all.extend([Remedy::DelphiProject, Remedy::Crt]);
    }
    all
}

/// For habits that a compiler takes without a word, and then gets wrong.
pub fn for_running(sources: &Sources, language: &Language) -> Vec<Remedy> {
    let mut all = vec![for_legacy_encoding(language)];
    match language.dialect {
        // A `void main` exits with whatever a register holds.
        Some(Dialect::C) => all.extend([vec![Remedy::WideFormats], void_mains(sources)].concat()),
        Some(Dialect::Cpp) => all.push(Remedy::WideFormats),
        Some(Dialect::Pascal) => all.push(Remedy::Crt),
        None => {}
    }
    all
}

fn for_legacy_encoding(language: &Language) -> Remedy {
    if language.keeps_bytes {
        Remedy::FalseBackslash
    } else {
        Remedy::LegacyEncoding
    }
}

/// One for each file that may have a `main` that returns nothing.
fn void_mains(sources: &Sources) -> Vec<Remedy> {
    let void_main = pattern(edits::VOID_MAIN);
    let suspects = sources
        .files
        .iter()
        .filter(|(_, bytes)| void_main.is_match(bytes));
    suspects
        .map(|(file, _)| Remedy::VoidMain(file.clone()))
        .collect()
}

/// The narrow ones come first, since one cause often brings a run of other errors. Some will turn out not to
/// apply.
pub fn remedies(
    complaints: &Complaints,
    sources: &Sources,
    dialect: Dialect,
    compiler: Option<Compiler>,
) -> Vec<Remedy> {
    let is_named = |name: &str| {
        complaints
            .all
            .iter()
            .any(|it| it.names.iter().any(|own| own == name))
    };
    let placed = || {
        complaints
            .all
            .iter()
            .filter_map(|it| Some((it.place.as_ref()?, &it.names)))
    };
    let mut all = Vec::new();

    let include = pattern(r#"^\s*#\s*include\s*[<"](\w[\w.+\\]{0,40})[>"]"#);
    for (place, _) in placed() {
        let text = place.text(sources);
        if let Some(found) = include.captures(text) {
            all.push(Remedy::Header(String::from_utf8_lossy(&found[1]).into()));
        }
        if !text.is_ascii() {
            all.push(Remedy::WideSpaces);
        }
        if str::from_utf8(text).is_err() {
            all.push(Remedy::LegacyEncoding);
        }
    }
    let used: BTreeSet<&str> = sources.files.values().flat_map(|it| words(it)).collect();
    let is_missed = |name: &&str| {
        // An unknown word within a declaration brings only a syntax error.
        let is_keyword = name.starts_with('_');
        let is_unlinked = complaints.all.is_empty() && complaints.words.contains(*name);
        used.contains(name) && (is_keyword || is_unlinked || is_named(name))
    };
    all.push(Remedy::VisualNames(
        VISUAL_NAMES.into_iter().filter(is_missed).collect(),
    ));
    for complaint in &complaints.all {
        all.extend(complaint.library_names.iter().cloned().map(Remedy::Rename));
    }

    for (place, names) in placed() {
        for name in names {
            if dialect == Dialect::C
                && pattern(&format!(r"\bvoid\s+{name}\s*\(")).is_match(place.text(sources))
            {
                all.push(Remedy::Declare(name.clone()));
            }
            all.push(Remedy::LoopVariable(place.clone(), name.clone()));
        }
        if dialect == Dialect::Cpp {
            let on_line = [
                Remedy::ImplicitInt,
                Remedy::ExtraQualification,
                Remedy::ZeroedArray,
            ];
            all.extend(on_line.map(|remedy| remedy(place.clone())));
        }
    }
    if dialect == Dialect::Cpp {
        all.extend(void_mains(sources));
    }
    if dialect == Dialect::Cpp && is_named("gets") {
        all.insert(0, Remedy::Gets);
    }
    if complaints.all.iter().any(|it| it.quotes_a_name) && !sources.contain("bits/stdc++.h") {
        all.push(Remedy::Library);
    }
    if dialect == Dialect::Cpp && !complaints.all.is_empty() {
        all.push(Remedy::NewStandard);
        let is_called = |(place, names): (&Place, &Vec<String>)| {
            names
                .iter()
                .any(|name| pattern(&format!(r"\b{name}\s*\(")).is_match(place.text(sources)))
        };
        if used.contains("template") && placed().any(is_called) {
            all.extend(compiler.map(|it| Remedy::LateLookup(it.late_lookup())));
        }
    }
    all
}
