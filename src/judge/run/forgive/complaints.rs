//! What a compiler objects to, read without its wording.
//!
//! GCC and Clang both write `FILE:LINE:COLUMN: error: TEXT`, and both quote the names that they mean. Nothing
//! else of a message is relied on.

use std::collections::BTreeSet;

use regex::Regex;

use crate::run::sources::{Sources, resolved};

/// They are quoted as parts of types, and are never the subject.
const KEYWORDS: &str = "auto bool break case char class const continue do double else enum extern float for if \
    inline int long main operator return short signed static std struct switch typedef unsigned void while";

pub struct Complaint {
    /// `None` if it is within the library.
    pub place: Option<Place>,
    /// The quoted names that the source has there.
    pub names: Vec<String>,
    /// Those of them that the library has too, by the notes that follow.
    pub library_names: Vec<String>,
    pub quotes_a_name: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: String,
    /// From 1.
    pub line: usize,
}

impl Place {
    /// `None` within the library.
    fn of(file: &str, line: &str, sources: &Sources) -> Option<Self> {
        Some(Self {
            file: resolved(file).filter(|file| sources.files.contains_key(file))?,
            line: line.parse().ok()?,
        })
    }

    /// Of its bytes in the file, without the newline.
    pub fn range(&self, sources: &Sources) -> Option<std::ops::Range<usize>> {
        let mut lines = sources.files.get(&self.file)?.split(|&byte| byte == b'\n');
        let before = lines.by_ref().take(self.line.checked_sub(1)?);
        let start: usize = before.map(|line| line.len() + 1).sum();
        Some(start..start + lines.next()?.len())
    }

    pub fn text<'a>(&self, sources: &'a Sources) -> &'a [u8] {
        self.range(sources)
            .map_or(&[], |range| &sources.files[&self.file][range])
    }
}

/// A linker's failure has no complaints, but has words.
pub struct Complaints {
    pub all: Vec<Complaint>,
    pub words: BTreeSet<String>,
}

/// Ends the name of something that has been renamed.
pub const RENAMED: &str = "_own";
/// The rest mostly follow from these.
const MAX_READ: usize = 200;

pub fn words(text: &[u8]) -> impl Iterator<Item = &str> {
    let pieces = text.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_');
    pieces
        .filter(|word| word.first().is_some_and(|first| !first.is_ascii_digit()))
        .filter_map(|word| str::from_utf8(word).ok())
}

/// The first place at which the compiler warns that a function may end without its `return`.
pub fn open_end(messages: &str, sources: &Sources) -> Option<Place> {
    let mut warnings = messages
        .lines()
        .filter(|line| line.ends_with("[-Wreturn-type]"));
    warnings.find_map(|line| {
        let mut fields = line.split(':');
        Place::of(fields.next()?, fields.next()?, sources)
    })
}

impl Complaints {
    pub fn read(messages: &str, sources: &Sources) -> Self {
        let valid = "the pattern is valid";
        let heading = Regex::new(r"^([^:]+):(\d+):(?:\d+:)? (?:fatal )?(error|warning|note): (.*)")
            .expect(valid);
        let quoted = Regex::new(r#"(?:^|\W)['‘`"]([^'’"]*)"#).expect(valid);
        let everywhere: BTreeSet<&str> = sources.files.values().flat_map(|it| words(it)).collect();
        let mut all: Vec<Complaint> = Vec::new();
        let (mut is_in_error, mut is_in_library) = (false, false);
        for line in messages.lines() {
            if let Some(found) = heading.captures(line) {
                let (_, [file, number, severity, text]) = found.extract();
                let place = Place::of(file, number, sources);
                is_in_library = place.is_none();
                is_in_error = severity == "error" || (is_in_error && severity == "note");
                if severity == "error" {
                    if all.len() == MAX_READ {
                        break;
                    }
                    let quotations = quoted.captures_iter(text).filter_map(|it| it.get(1));
                    let mut names: Vec<&str> = quotations
                        .flat_map(|it| words(it.as_str().as_bytes()))
                        .collect();
                    names.retain(|name| !KEYWORDS.split_whitespace().any(|word| word == *name));
                    let quotes_a_name = !names.is_empty();
                    names.retain(|name| match &place {
                        Some(place) => words(place.text(sources)).any(|word| word == *name),
                        None => everywhere.contains(name),
                    });
                    all.push(Complaint {
                        place,
                        names: names.into_iter().map(String::from).collect(),
                        library_names: Vec::new(),
                        quotes_a_name,
                    });
                }
            }
            if let Some(last) = all.last_mut().filter(|_| is_in_error && is_in_library) {
                for word in words(line.as_bytes()).map(String::from) {
                    if last.names.contains(&word) && !last.library_names.contains(&word) {
                        last.library_names.push(word);
                    }
                }
            }
        }
        // The linker of a Mac puts an underscore before each name.
        let words = words(messages.as_bytes())
            .flat_map(|word| [word, word.strip_prefix('_').unwrap_or(word)]);
        Self {
            all,
            words: words.map(String::from).collect(),
        }
    }

    /// Each place, alone and with each of its names.
    fn subjects(&self) -> BTreeSet<(Option<&Place>, Option<&str>)> {
        let mut subjects = BTreeSet::new();
        for complaint in &self.all {
            let place = complaint.place.as_ref();
            subjects.insert((place, None));
            let names = complaint.names.iter();
            subjects.extend(names.map(|name| (place, Some(name.trim_end_matches(RENAMED)))));
        }
        subjects
    }

    /// The names that were objected to somewhere, and no longer are. `None` stands for a whole line.
    pub fn gone_in<'a>(&'a self, later: &Self) -> BTreeSet<Option<&'a str>> {
        let left = later.subjects();
        let gone = self.subjects().into_iter().filter(|it| !left.contains(it));
        gone.map(|(_, name)| name).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_compilers_wording_gives_the_same_names() {
        let sources = Sources {
            files: [(
                "main.cpp".into(),
                b"int time;\nint main() { memset(a, 0, 4); }".into(),
            )]
            .into(),
            ..Sources::default()
        };
        for messages in [
            "main.cpp:1:5: error: ‘int time’ redeclared as different kind of entity\n\
             /usr/include/time.h:76:15: note: previous declaration ‘time_t time(time_t*)’\n\
             main.cpp:2:14: error: ‘memset’ was not declared in this scope",
            "main.cpp:1:5: error: 'int time' redeclared as different kind of entity\n\
             /usr/include/time.h:76:15: note: previous declaration 'time_t time(time_t*)'\n\
             main.cpp:2:14: error: 'memset' isn't a name",
            "main.cpp:1:5: error: redefinition of 'time' as different kind of symbol\n\
             /sdk/time.h:75:15: note: previous definition is here\n   75 | extern time_t time (time_t *);\n\
             main.cpp:2:14: error: use of undeclared identifier 'memset'; did you mean 'wmemset'?\n\
             /sdk/wchar.h:9:1: note: 'wmemset' declared here",
        ] {
            let found = Complaints::read(messages, &sources);
            let found: Vec<_> = (found.all.iter())
                .map(|it| {
                    (
                        it.place.as_ref().unwrap().line,
                        it.names.join(" "),
                        it.library_names.join(" "),
                    )
                })
                .collect();
            let wanted = [
                (1, "time".into(), "time".into()),
                (2, "memset".into(), String::new()),
            ];
            assert_eq!(found, wanted, "{messages}");
        }
    }
}
