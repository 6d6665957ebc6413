//! C and C++ as they were written for another compiler.
//!
//! A remedy is suggested by the source's own text, where the compiler complains. It is then tried, and
//! kept only if a complaint goes away. So no compiler's wording matters, and each note is true.

use std::collections::BTreeSet;

use regex::bytes::Captures;

use super::complaints::{Complaints, Place, RENAMED, words};
use super::headers::{self, LIBRARY, VISUAL, VISUAL_NAMES};
use super::{Forgiven, loop_scope, pattern, visual};
use crate::run::compiler::Compiler;
use crate::run::languages::Dialect;
use crate::run::sources::Sources;
use tempter_plumbing::encoding::source_text;

const WIDE_SPACES: [char; 2] = ['\u{a0}', '\u{3000}'];
const MAX_NAMES_LISTED: usize = 5;
/// What may stand before a name, and then the name of a function or of a constant.
const TYPELESS: [&str; 3] = [
    r"((?:^|[;{}])\s*(?:(?:static|inline|friend)\s+)*)((?:operator\s*[^\w\s(]+|\w+)\s*\([^;{}]*\)\s*(?:const\s*)?(?:\{|(?://.*)?$))",
    r"((?:^|[;{}])\s*)(\w+\s*\(\s*(?:int|char|void|long|bool)\b\s*[\w*&,)][^;{}]*;)",
    r"((?:^|[;{}])\s*(?:(?:static|const)\s+)+)(\w+\s*=)",
];
const STATEMENT: &str = r"^(?:if|for|while|switch|catch|return)\b";
const ZEROED_ARRAY: &str = r"\b(\w+)((?:\s*\[[^\]]+\])+)\s*=?\s*\{[\s{]*(?:0|false)?[\s}]*\}\s*;";

#[derive(Clone, PartialEq)]
pub enum Remedy {
    Header(String),
    /// As in code that was copied from a web page. Clang takes them, and GCC does not.
    WideSpaces,
    Utf8Names,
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
            all.push(Remedy::Utf8Names);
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
        all.extend(visual::void_mains(sources));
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
            Self::WideSpaces => narrow_spaces(sources),
            Self::Utf8Names => {
                let legacy = sources
                    .files
                    .values_mut()
                    .filter(|it| str::from_utf8(it).is_err());
                legacy.map(|bytes| forgiven.convert_to_utf8(bytes)).count() > 0
            }
            Self::VisualNames(names) => {
                !names.is_empty() && forgiven.include_first("visual.h", VISUAL)
            }
            Self::VoidMain(file) => sources
                .files
                .get_mut(file)
                .is_some_and(visual::wrap_void_main),
            Self::Gets => forgiven.include_first("gets.h", "extern \"C\" char *gets(char *);\n"),
            Self::Rename(name) => !name.ends_with(RENAMED) && rename(sources, name),
            Self::Declare(name) => {
                forgiven.include_first(&format!("declare-{name}.h"), &format!("void {name}();\n"))
            }
            Self::LoopVariable(place, name) => {
                let bytes = sources.files.get_mut(&place.file);
                bytes.is_some_and(|bytes| loop_scope::hoist(bytes, name, place.line))
            }
            Self::ImplicitInt(place) => TYPELESS.iter().any(|shape| {
                edit_line(sources, place, shape, |found| {
                    let is_statement = pattern(STATEMENT).is_match(&found[2]);
                    (!is_statement).then(|| [&found[1], b"int ", &found[2]].concat())
                })
            }),
            Self::ExtraQualification(place) => drop_qualification(sources, place),
            Self::ZeroedArray(place) => edit_line(sources, place, ZEROED_ARRAY, |found| {
                let mut text = Vec::new();
                found.expand(
                    b"${1}${2}; __builtin_memset(${1}, 0, sizeof ${1});",
                    &mut text,
                );
                Some(text)
            }),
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
            Self::Utf8Names => super::encoding::LEGACY.into(),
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

/// Replaces each match on the line for which `edit` has a text.
fn edit_line(
    sources: &mut Sources,
    place: &Place,
    shape: &str,
    edit: impl Fn(&Captures) -> Option<Vec<u8>>,
) -> bool {
    let (Some(range), Some(bytes)) = (place.range(sources), sources.files.get_mut(&place.file))
    else {
        return false;
    };
    let line = &bytes[range.clone()];
    let edited = pattern(shape)
        .replace_all(line, |found: &Captures| {
            edit(found).unwrap_or_else(|| found[0].into())
        })
        .into_owned();
    let has_changed = edited != line;
    bytes.splice(range, edited);
    has_changed
}

fn narrow_spaces(sources: &mut Sources) -> bool {
    let mut has_changed = false;
    for bytes in sources.files.values_mut() {
        let text = source_text(bytes);
        if text.contains(WIDE_SPACES) {
            *bytes = text.replace(WIDE_SPACES, " ").into();
            has_changed = true;
        }
    }
    has_changed
}

fn drop_qualification(sources: &mut Sources, place: &Place) -> bool {
    let Some(range) = place.range(sources) else {
        return false;
    };
    let before = &sources.files[&place.file][..range.end];
    let classes = pattern(r"\b(?:struct|class)\s+(\w+)[^;{]*\{");
    let is_open = |found: &Captures| {
        loop_scope::stays_in_block(&before[found.get_match().end().min(range.start)..range.start])
    };
    let Some(class) = classes.captures_iter(before).filter(is_open).last() else {
        return false;
    };
    let shape = format!(r"\b{}\s*::\s*", String::from_utf8_lossy(&class[1]));
    edit_line(sources, place, &shape, |_| Some(Vec::new()))
}

fn rename(sources: &mut Sources, name: &str) -> bool {
    // The library's own uses are matched first, and put back as they are.
    let uses = pattern(&format!(
        r"(#\s*include[^\n]*|std\s*::\s*{name}\b|(?:\.|->)\s*{name}\s*\()|\b{name}\b"
    ));
    let mut has_changed = false;
    for bytes in sources.files.values_mut() {
        let renamed = uses.replace_all(bytes, |found: &Captures| match found.get(1) {
            Some(kept) => kept.as_bytes().to_vec(),
            None => format!("{name}{RENAMED}").into_bytes(),
        });
        if *renamed != **bytes {
            *bytes = renamed.into_owned();
            has_changed = true;
        }
    }
    has_changed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_edited_only_if_it_has_the_habit() {
        type OnLine = fn(Place) -> Remedy;
        let table: [(OnLine, &str, Option<&str>); 11] = [
            (Remedy::ImplicitInt, "main()\r", Some("int main()\r")),
            (
                Remedy::ImplicitInt,
                "static f(int x) { if (x) { g(x); } }",
                Some("static int f(int x) { if (x) { g(x); } }"),
            ),
            (
                Remedy::ImplicitInt,
                "friend operator<(P a, P b) {",
                Some("friend int operator<(P a, P b) {"),
            ),
            (
                Remedy::ImplicitInt,
                "dfs(int, int);",
                Some("int dfs(int, int);"),
            ),
            (
                Remedy::ImplicitInt,
                "const N = 9;",
                Some("const int N = 9;"),
            ),
            (Remedy::ImplicitInt, "dfs(x);", None),
            (Remedy::ImplicitInt, "dfs(int(x)); while (a) {", None),
            (
                Remedy::ZeroedArray,
                "bool a[n][m] = {{false}};",
                Some("bool a[n][m]; __builtin_memset(a, 0, sizeof a);"),
            ),
            (Remedy::ZeroedArray, "int a[n] = {1};", None),
            (
                Remedy::ExtraQualification,
                "struct A { void A::f(); };",
                Some("struct A { void f(); };"),
            ),
            (Remedy::ExtraQualification, "void A::f() {", None),
        ];
        for (remedy, line, wanted) in table {
            let text = |line: &str| format!("struct A {{}};\n{line}\n").into_bytes();
            let mut sources = Sources {
                files: [("a".into(), text(line))].into(),
                named: Vec::new(),
            };
            let place = Place {
                file: "a".into(),
                line: 2,
            };
            let has_changed = remedy(place).apply(&mut Forgiven::default(), &mut sources);
            assert_eq!(
                String::from_utf8_lossy(&sources.files["a"]),
                String::from_utf8_lossy(&text(wanted.unwrap_or(line)))
            );
            assert_eq!(has_changed, wanted.is_some(), "{line}");
        }
    }
}
