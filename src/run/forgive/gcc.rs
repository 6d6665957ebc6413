//! C and C++ as they were written for an older GCC, a newer one, or Visual C++.
//!
//! A remedy is used only once the compiler has objected to what it mends, so each note is true.

use std::collections::BTreeSet;

use regex::Regex;

use super::{Forgiven, loop_scope, pattern, replace_everywhere};
use crate::run::languages::Dialect;
use crate::run::sources::Sources;

/// Hidden, so that no file of a project has this name.
const FOLDER: &str = ".stand-ins";

const VISUAL: &str = include_str!("stand_ins/visual.h");
const LIBRARY: &str = include_str!("stand_ins/library.h");
const OLD_STREAMS: &str = include_str!("stand_ins/old_streams.h");

/// Headers that this machine lacks, and what stands in for each.
const HEADERS: [(&str, &str); 13] = [
    ("iostream.h", OLD_STREAMS),
    ("fstream.h", OLD_STREAMS),
    ("iomanip.h", OLD_STREAMS),
    ("stdafx.h", VISUAL),
    ("pch.h", VISUAL),
    ("targetver.h", VISUAL),
    ("tchar.h", VISUAL),
    ("windows.h", VISUAL),
    ("conio.h", VISUAL),
    ("process.h", VISUAL),
    ("io.h", VISUAL),
    ("intrin.h", VISUAL),
    ("mem.h", "#include <string.h>\n"),
];

/// What `visual.h` supplies.
const VISUAL_NAMES: [&str; 29] = [
    "scanf_s",
    "sscanf_s",
    "printf_s",
    "sprintf_s",
    "gets_s",
    "strcpy_s",
    "strcat_s",
    "memcpy_s",
    "freopen_s",
    "__int64",
    "_int64",
    "__int32",
    "_tmain",
    "_TCHAR",
    "__min",
    "__max",
    "_countof",
    "_abs64",
    "_getch",
    "getch",
    "Sleep",
    "ZeroMemory",
    "BOOL",
    "TRUE",
    "FALSE",
    "itoa",
    "_itoa",
    "__forceinline",
    "__cdecl",
];

/// GCC's ways of saying that it does not know a name.
const UNKNOWN_NAME: [&str; 9] = [
    r"error: ‘(\w+)’ was not declared",
    r"error: ‘(\w+)’ has not been declared",
    r"error: ‘(\w+)’ undeclared",
    r"error: ‘(\w+)’ (?:in namespace ‘std’ )?does not name a",
    r"error: ‘(\w+)’ is not a member of ‘std’",
    r"error: unknown type name ‘(\w+)’",
    r"error: .* ‘std::(\w+)[^’]*’ has (?:initializer but )?incomplete type",
    r"error: implicit declaration of function ‘(\w+)’",
    r"undefined reference to `(\w+)'",
];

/// And of saying that the library has a name too.
const CLASH: [&str; 6] = [
    r"error: reference to ‘(\w+)’ is ambiguous",
    r"error: call of overloaded ‘(\w+)\(",
    r"error: ‘[^’(\[]*?(\w+) ?[(\[][^’]*’ redeclared as different kind",
    r"error: ‘[^’(\[]*?(\w+)’ redeclared as different kind",
    r"error: conflicting types for ‘(\w+)’",
    r"error: ambiguating new declaration of ‘[^’(]*?(\w+)\(",
];

/// What GCC once allowed, and still does with `-fpermissive`.
const ONCE_ALLOWED: [&str; 3] = [
    "with no type [-fpermissive]",
    "extra qualification",
    "on which they depend",
];

/// The first group of each match.
fn found_in(objections: &str, patterns: &[&str]) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for text in patterns {
        let pattern = Regex::new(text).expect("the patterns in this module are valid");
        found.extend(
            pattern
                .captures_iter(objections)
                .map(|groups| groups[1].to_owned()),
        );
    }
    found.retain(|name| name.is_ascii());
    found
}

fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    names.into_iter().take(5).collect::<Vec<_>>().join(", ")
}

impl Forgiven {
    pub(super) fn mend_silent_visual_habits(&mut self, sources: &mut Sources) {
        // To glibc, that is a flag and a width of 64.
        if sources.contain("I64")
            && replace_everywhere(
                sources,
                &pattern(r"%([-+0-9]*)I64([diuxXo])"),
                "%${1}ll${2}",
            )
        {
            self.note("it has Visual C++'s %I64d, which was read as %lld");
        }

        // In C that compiles, and exits with whatever a register holds.
        let void_main = pattern(r"(?m)^([ \t]*)void(\s+)_?t?main(\s*\(\s*(int)?)");
        for bytes in sources.files.values_mut() {
            let Some(found) = void_main.captures(bytes) else {
                continue;
            };
            let arguments = if found.get(4).is_some() {
                "count, words"
            } else {
                ""
            };
            let real_main = format!(
                "\nint main(int count, char **words) {{ void_main({arguments}); return 0; }}\n"
            );
            *bytes = void_main
                .replace_all(bytes, b"${1}void${2}void_main${3}")
                .into_owned();
            bytes.extend(real_main.bytes());
            self.note("its main returns void, as only Visual C++ allows");
        }
    }

    /// The narrow remedies come first, since one cause often brings a run of other errors.
    pub(super) fn answer_gcc(
        &mut self,
        sources: &mut Sources,
        dialect: Dialect,
        objections: &str,
    ) -> bool {
        let unknown = found_in(objections, &UNKNOWN_NAME);
        self.supply_header(objections)
            || self.convert_names(sources, objections)
            || self.supply_visual_names(sources, &unknown)
            || self.supply_gets(&unknown)
            || self.rename_clashes(sources, objections)
            || self.hoist_loop_variables(sources, objections)
            || self.supply_library(sources, &unknown)
            || (dialect == Dialect::Cpp && self.change_standard(objections, &unknown))
    }

    /// Whether the flag is new.
    fn add_flag(&mut self, flag: String) -> bool {
        let is_new = !self.flags.contains(&flag);
        if is_new {
            self.flags.push(flag);
        }
        is_new
    }

    /// Whether the header is new.
    fn include_first(&mut self, name: &str, text: &str) -> bool {
        self.stand_ins
            .insert(format!("{FOLDER}/{name}"), text.into());
        self.add_flag(format!("-include{FOLDER}/{name}"))
    }

    fn supply_header(&mut self, objections: &str) -> bool {
        let Some(name) = found_in(
            objections,
            &[r"fatal error: (\w[\w.+\\]{0,40}): No such file"],
        )
        .pop_first() else {
            return false;
        };
        // Windows ignores the case of a file's name, and parts folders by backslashes.
        let usual_name = name.to_lowercase().replace('\\', "/");
        let text = match HEADERS.iter().find(|(known, _)| *known == usual_name) {
            Some((_, text)) => text.to_string(),
            None if usual_name != name => format!("#include <{usual_name}>\n"),
            None => return false,
        };
        self.add_flag(format!("-I{FOLDER}"));
        self.note(format!("it includes {name}, which today's GCC lacks"));
        self.stand_ins
            .insert(format!("{FOLDER}/{name}"), text.into())
            .is_none()
    }

    fn convert_names(&mut self, sources: &mut Sources, objections: &str) -> bool {
        let mut has_changed = false;
        for bytes in sources.files.values_mut() {
            if objections.contains("error: stray") && str::from_utf8(bytes).is_err() {
                self.convert_to_utf8(bytes);
                has_changed = true;
            }
        }
        has_changed
    }

    fn supply_visual_names(&mut self, sources: &Sources, unknown: &BTreeSet<String>) -> bool {
        let is_used = |name: &&str| {
            // An unknown word within a declaration brings only a syntax error.
            let is_keyword = name.starts_with('_') && sources.contain(name);
            is_keyword || unknown.contains(*name)
        };
        let used: Vec<&str> = VISUAL_NAMES.into_iter().filter(is_used).collect();
        if used.is_empty() || !self.include_first("visual.h", VISUAL) {
            return false;
        }
        self.note(format!("it uses Visual C++'s {}", listed(used)));
        true
    }

    fn supply_gets(&mut self, unknown: &BTreeSet<String>) -> bool {
        if !unknown.contains("gets")
            || !self.include_first("gets.h", "extern \"C\" char *gets(char *);\n")
        {
            return false;
        }
        self.note("it uses gets, which C++14 removed");
        true
    }

    fn rename_clashes(&mut self, sources: &mut Sources, objections: &str) -> bool {
        let mut has_changed = false;
        for name in found_in(objections, &CLASH) {
            if name == "main" || name.ends_with("_own") {
                continue;
            }
            // The library's own uses are matched first, and put back as they are.
            let uses = pattern(&format!(
                r"(#\s*include[^\n]*|std\s*::\s*{name}\b|(?:\.|->)\s*{name}\s*\()|\b{name}\b"
            ));
            for bytes in sources.files.values_mut() {
                let renamed =
                    uses.replace_all(bytes, |found: &regex::bytes::Captures| match found.get(1) {
                        Some(kept) => kept.as_bytes().to_vec(),
                        None => format!("{name}_own").into_bytes(),
                    });
                if *renamed != **bytes {
                    *bytes = renamed.into_owned();
                    has_changed = true;
                }
            }
            self.note(format!("it names something {name}, as a header does too"));
        }
        has_changed
    }

    fn hoist_loop_variables(&mut self, sources: &mut Sources, objections: &str) -> bool {
        let undeclared =
            Regex::new(r"(?m)^([^:\n]+):(\d+):\d+: error: ‘([A-Za-z_]\w*)’ was not declared")
                .expect("the pattern is valid");
        let mut has_changed = false;
        for found in undeclared.captures_iter(objections) {
            let (_, [file, line, name]) = found.extract();
            if let (Some(bytes), Ok(line)) = (sources.files.get_mut(file), line.parse())
                && name.is_ascii()
                && loop_scope::hoist(bytes, name, line)
            {
                self.note(format!(
                    "it uses {name} after the loop that declares it, as Visual C++ 6 allows"
                ));
                has_changed = true;
            }
        }
        has_changed
    }

    fn supply_library(&mut self, sources: &Sources, unknown: &BTreeSet<String>) -> bool {
        if unknown.is_empty()
            || sources.contain("bits/stdc++.h")
            || !self.include_first("library.h", LIBRARY)
        {
            return false;
        }
        self.note(format!(
            "it lacks the header for {}",
            listed(unknown.iter().map(String::as_str))
        ));
        true
    }

    fn change_standard(&mut self, objections: &str, unknown: &BTreeSet<String>) -> bool {
        if ONCE_ALLOWED.iter().any(|text| objections.contains(text))
            && self.add_flag("-fpermissive".into())
        {
            self.note("it compiled only with -fpermissive");
            return true;
        }
        let may_be_new = !unknown.is_empty()
            || ["has no member named", "c++20", "C++20", "<=>"]
                .iter()
                .any(|text| objections.contains(text));
        if may_be_new && self.add_flag("-std=gnu++2b".into()) {
            // The names were unknown for this reason, and not for want of a header.
            if !unknown.is_empty() {
                self.notes
                    .retain(|note| !note.starts_with("it lacks the header"));
            }
            self.note("it needs C++20 or later");
            return true;
        }
        false
    }
}
