//! Each habit that is forgiven: what is done about it, and what is said.

use std::collections::BTreeSet;
use std::ops::Range;

use super::complaints::{Place, RENAMED};
use super::headers::{self, LIBRARY, VISUAL};
use super::{Forgiven, edits, encoding, pattern};
use crate::run::sources::Sources;
use tempter_plumbing::encoding::source_text;

const WIDE_SPACES: [char; 2] = ['\u{a0}', '\u{3000}'];
const MAX_NAMES_LISTED: usize = 5;

#[derive(Clone, PartialEq)]
pub enum Remedy {
    /// It is too common to be noted.
    ByteOrderMark,
    Utf16,
    LegacyEncoding,
    FalseBackslash,
    DelphiProject,
    /// The real unit takes over the terminal, and fills the output with control codes.
    Crt,
    WideFormats,
    Header(String),
    /// As in code that was copied from a web page. Clang takes them, and GCC does not.
    WideSpaces,
    VisualNames(Vec<&'static str>),
    /// In this file.
    VoidMain(String),
    Gets,
    Rename(String),
    /// For a function of C that returns nothing, and is called before it is defined.
    Declare(String),
    LoopVariable(Place, String),
    ImplicitInt(Place),
    /// As in `struct A { void A::f(); };`.
    ExtraQualification(Place),
    /// Its size is a variable, and Clang lets no such array have an initializer.
    ZeroedArray(Place),
    Library,
    NewStandard,
    LateLookup(&'static str),
}

fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<&str> = names.into_iter().take(MAX_NAMES_LISTED).collect();
    names.join(", ")
}

impl Remedy {
    /// Whether it changed anything.
    pub fn apply(&self, forgiven: &mut Forgiven, sources: &mut Sources) -> bool {
        match self {
            Self::Header(name) => {
                headers::stand_in(name).is_some_and(|text| forgiven.supply(name, &text))
            }
            Self::ByteOrderMark | Self::Utf16 => edit_each(sources, encoding::decode),
            Self::LegacyEncoding => edit_each(sources, encoding::convert_legacy),
            Self::FalseBackslash => edit_each(sources, encoding::drop_false_backslashes),
            Self::DelphiProject => edit_each(sources, drop_delphis_own),
            Self::Crt => {
                let uses_crt = pattern(r"(?i)\buses\b[^;]*\bcrt\b");
                sources.files.values().any(|bytes| uses_crt.is_match(bytes))
                    && forgiven
                        .stand_ins
                        .insert("crt.pas".into(), include_str!("stand_ins/crt.pas").into())
                        .is_none()
            }
            Self::WideFormats => edit_each(sources, edits::mend_wide_formats),
            Self::WideSpaces => edit_each(sources, narrow_spaces),
            Self::VisualNames(names) => {
                !names.is_empty() && forgiven.include_first("visual.h", VISUAL)
            }
            Self::VoidMain(file) => sources
                .files
                .get_mut(file)
                .is_some_and(edits::wrap_void_main),
            Self::Gets => forgiven.include_first("gets.h", "extern \"C\" char *gets(char *);\n"),
            Self::Rename(name) => {
                !name.ends_with(RENAMED) && edit_each(sources, |bytes| edits::rename(bytes, name))
            }
            Self::Declare(name) => {
                forgiven.include_first(&format!("declare-{name}.h"), &format!("void {name}();\n"))
            }
            Self::LoopVariable(place, name) => edit_line(sources, place, |bytes, line| {
                edits::hoist(bytes, name, line)
            }),
            Self::ImplicitInt(place) => edit_line(sources, place, edits::add_int),
            Self::ExtraQualification(place) => edit_line(sources, place, edits::drop_qualification),
            Self::ZeroedArray(place) => edit_line(sources, place, edits::zero_by_memset),
            Self::Library => forgiven.include_first("library.h", LIBRARY),
            Self::NewStandard => forgiven.add_flag("-std=gnu++2b"),
            Self::LateLookup(flag) => forgiven.add_flag(flag),
        }
    }

    /// `gone` is what the compiler no longer objects to. `None` if that is not what this is for.
    pub fn note(&self, gone: &BTreeSet<Option<&str>>) -> Option<String> {
        let subject = match self {
            Self::Rename(name) | Self::Declare(name) | Self::LoopVariable(_, name) => {
                Some(name.as_str())
            }
            _ => None,
        };
        if gone.is_empty() || (subject.is_some() && !gone.contains(&subject)) {
            return None;
        }
        Some(match self {
            Self::Header(name) => format!("it includes {name}, which this compiler lacks"),
            Self::WideSpaces => "it has no-break or full-width spaces".into(),
            Self::ByteOrderMark => return None,
            Self::Utf16 => "it is in UTF-16, and was converted to UTF-8".into(),
            Self::LegacyEncoding => "it is in a legacy encoding, and was converted to UTF-8".into(),
            Self::FalseBackslash => {
                "a comment ends in a double-byte character that a compiler reads as a backslash, \
                which would hide the next line"
                    .into()
            }
            Self::DelphiProject => "it names Delphi's own units or resources".into(),
            Self::Crt => "it uses the unit crt, which was replaced by one that does nothing".into(),
            Self::WideFormats => "it has Visual C++'s %I64d, which was read as %lld".into(),
            Self::VisualNames(names) => {
                format!("it uses Visual C++'s {}", listed(names.iter().copied()))
            }
            Self::VoidMain(_) => "its main returns void, as only Visual C++ allows".into(),
            Self::Gets => "it uses gets, which C++14 removed".into(),
            Self::Rename(name) => format!("it names something {name}, as a header does too"),
            Self::Declare(name) => format!("it calls {name} before it declares it"),
            Self::LoopVariable(_, name) => {
                format!("it uses {name} after the loop that declares it, as Visual C++ 6 allows")
            }
            Self::ImplicitInt(_) => {
                "it declares something with no type, which was taken for int".into()
            }
            Self::ExtraQualification(_) => "it repeats a class's name within that class".into(),
            Self::ZeroedArray(_) => {
                "it initializes an array whose size is a variable, as only GCC allows".into()
            }
            Self::Library if gone.iter().any(Option::is_some) => {
                format!(
                    "it lacks the header for {}",
                    listed(gone.iter().flatten().copied())
                )
            }
            Self::Library => "it lacks a header".into(),
            Self::NewStandard => "it needs C++20 or later".into(),
            Self::LateLookup(_) => "a template uses a function that is declared only later".into(),
        })
    }
}

fn edit_each(sources: &mut Sources, edit: impl Fn(&mut Vec<u8>) -> bool) -> bool {
    sources
        .files
        .values_mut()
        .map(edit)
        .filter(|&has_changed| has_changed)
        .count()
        > 0
}

fn edit_line(
    sources: &mut Sources,
    place: &Place,
    edit: impl Fn(&mut Vec<u8>, Range<usize>) -> bool,
) -> bool {
    let line = place.range(sources);
    line.zip(sources.files.get_mut(&place.file))
        .is_some_and(|(line, bytes)| edit(bytes, line))
}

fn narrow_spaces(bytes: &mut Vec<u8>) -> bool {
    let text = source_text(bytes);
    let has_any = text.contains(WIDE_SPACES);
    if has_any {
        *bytes = text.replace(WIDE_SPACES, " ").into();
    }
    has_any
}

/// Delphi writes these into every new project.
fn drop_delphis_own(bytes: &mut Vec<u8>) -> bool {
    let delphis_own = pattern(r"(?i)\{\$R \*\.res\}|\bSystem\.(SysUtils|Math|Classes|StrUtils)\b");
    let mended = delphis_own.replace_all(bytes, b"${1}").into_owned();
    std::mem::replace(bytes, mended) != *bytes
}
