//! The declarative table of languages, and a user's changes to it.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;

use bytesize::ByteSize;
use serde::Deserialize;

use super::submission::is_executable;
use super::{Limits, dotnet, notebook};
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::{escape, versioned};
use tempter_source::Syntax;

const FORMAT: u32 = 1;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Language {
    #[serde(skip)]
    pub key: String,
    #[serde(default)]
    pub title: String,
    /// The first one is given to the private copy of the source.
    pub extensions: Vec<String>,
    /// Extensions of another language, which this one takes when it is asked for by name.
    #[serde(default)]
    pub shares: Vec<String>,
    /// Whether the private copy keeps the source's own extension, because that has a meaning.
    #[serde(default)]
    pub keeps_extension: bool,
    /// Whether all of a program's sources are named to the compiler, and not just the main one.
    #[serde(default)]
    pub links: bool,
    /// Whose rules say which files a program needs, if they are not those of `links`.
    pub modules: Option<Modules>,
    /// Commands, without their version numbers, that run programs in this language.
    #[serde(default)]
    pub interpreters: Vec<String>,
    /// Words put straight after the interpreter, in a user's command as well.
    #[serde(default)]
    pub interpreter_flags: Vec<String>,
    /// The shortest that runs. If that fails too, the machine is at fault and not the contestant.
    pub smallest_program: Option<String>,
    /// Whose habits to forgive.
    pub dialect: Option<Dialect>,
    #[serde(default)]
    pub unportable: Vec<Unportable>,
    /// What to install if a program is missing.
    pub install: Option<String>,
    /// By a program's name, the one to start if it is missing.
    #[serde(default)]
    pub otherwise: BTreeMap<String, String>,
    pub version: Option<Vec<String>>,
    pub locate: Option<Locate>,
    /// Programs that the compiler itself starts.
    #[serde(default)]
    pub needs: Vec<String>,
    /// Whether the compiler takes sources in any encoding.
    #[serde(default)]
    pub keeps_bytes: bool,
    /// Whether the file is named after its public class, and `{class}` is the one with `main`.
    #[serde(default)]
    pub jvm: bool,
    pub compile: Option<Vec<String>>,
    /// Flags added for a second try at compiling.
    pub retry: Option<Vec<String>>,
    /// Flags added to build with sanitizers.
    pub sanitize: Option<Vec<String>>,
    /// By default, the compiler's output.
    pub run: Option<Vec<String>>,
    #[serde(default)]
    pub env: BTreeMap<String, String>,
    #[serde(default)]
    pub read: Vec<String>,
    #[serde(default = "one")]
    pub time_factor: f64,
    #[serde(default)]
    pub extra_memory_mib: u32,
    /// Text on standard error by which a crash is known to be a lack of memory.
    #[serde(default)]
    pub out_of_memory: Vec<String>,
    /// The same for a module that cannot be found.
    #[serde(default)]
    pub missing_module: Vec<String>,
    /// Files to write beside the sources, by name.
    #[serde(default)]
    pub files: BTreeMap<String, String>,
    /// Why a right program may not compile with this compiler, and what to install.
    pub outdated: Option<String>,
    /// Placeholders that were found with the compiler.
    #[serde(skip)]
    pub found: Vec<(&'static str, OsString)>,
}

fn one() -> f64 {
    1.0
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    C,
    Cpp,
    Pascal,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Modules {
    Cargo,
    Go,
    Python,
}

/// Something that works here, but that another judge may refuse.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unportable {
    /// A source that holds this text gets the note.
    pub text: String,
    pub note: String,
}

/// A command whose lines of output become placeholders.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Locate {
    pub command: Vec<String>,
    pub names: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(rename = "format")]
    _format: Option<u32>,
    languages: BTreeMap<String, toml::Table>,
}

/// The user's languages come first, so that they can take over an extension.
#[derive(Clone)]
pub struct Languages(Vec<Language>);

impl Language {
    /// The problem's limits, with its time factor and its memory allowance.
    pub fn limits(&self, limits: Limits) -> Limits {
        Limits {
            cpu: limits.cpu.mul_f64(self.time_factor),
            memory: limits.memory + ByteSize::mib(self.extra_memory_mib.into()),
            ..limits
        }
    }

    /// `None` if there is no grammar for it here.
    pub fn syntax(&self) -> Option<Syntax> {
        match self.dialect {
            Some(Dialect::C) => Some(Syntax::C),
            Some(Dialect::Cpp) => Some(Syntax::Cpp),
            _ if self.jvm => Some(Syntax::Java),
            _ => (self.modules == Some(Modules::Python)).then_some(Syntax::Python),
        }
    }

    pub fn is_cpp(&self) -> bool {
        self.dialect == Some(Dialect::Cpp)
    }

    pub fn is_c(&self) -> bool {
        matches!(self.dialect, Some(Dialect::C | Dialect::Cpp))
    }
}

impl Languages {
    /// The built-in table, changed key by key by the user's file. The `preferred` language
    /// takes every extension that it can.
    pub fn load(user_file: Option<&Path>, preferred: Option<&str>) -> Result<Self> {
        let Some(path) = user_file else {
            return Self::with_table(None, preferred);
        };
        let text = versioned::read(path)?;
        Self::merged(Some(&text))
            .map_err(|error| error.within(escape::path(path)))?
            .preferring(preferred)
    }

    /// The same, with the text of the user's file.
    pub fn with_table(text: Option<&str>, preferred: Option<&str>) -> Result<Self> {
        Self::merged(text)?.preferring(preferred)
    }

    fn merged(user_text: Option<&str>) -> Result<Self> {
        let read = |text| versioned::from_toml::<Document>(text, FORMAT).map(|it| it.languages);
        let mut built_in = read(include_str!("languages.toml"))?;
        let own = user_text.map(read).transpose()?.unwrap_or_default();
        // A table that gives C# a command was written for that command.
        let has_commands =
            |table: &toml::Table| table.contains_key("compile") || table.contains_key("run");
        let sdk =
            dotnet::placeholders().filter(|_| !own.get(dotnet::KEY).is_some_and(has_commands));
        if sdk.is_some() {
            built_in.extend(read(include_str!("dotnet.toml"))?);
        }
        let mut languages = Vec::new();
        for (key, changes) in own {
            let mut table = built_in.remove(&key).unwrap_or_default();
            if changes.contains_key("compile") {
                table.remove("outdated");
            }
            table.extend(changes);
            languages.push(Language::from_table(key, table)?);
        }
        for (key, table) in built_in {
            languages.push(Language::from_table(key, table)?);
        }
        if let Some(csharp) = languages.iter_mut().find(|it| it.key == dotnet::KEY) {
            csharp.found = sdk.unwrap_or_default();
        }
        Ok(Self(languages))
    }

    fn preferring(mut self, name: Option<&str>) -> Result<Self> {
        let Some(name) = name else {
            return Ok(self);
        };
        let Some(index) = self
            .iter()
            .position(|language| language.key.eq_ignore_ascii_case(name))
        else {
            let keys: Vec<&str> = self.iter().map(|language| language.key.as_str()).collect();
            return Err(Error::Invalid(format!(
                "there is no language `{}`; there are {}",
                escape::visible(name),
                keys.join(", ")
            )));
        };
        let mut language = self.0.remove(index);
        language.extensions.append(&mut language.shares);
        self.0.insert(0, language);
        Ok(self)
    }

    /// Whether the file is an executable, or source in a known language.
    pub fn is_program(&self, path: &Path) -> bool {
        self.for_file(path).is_some() || is_executable(path)
    }

    /// The key has to be that of one of these languages.
    pub fn named(&self, key: &str) -> &Language {
        let found = self.iter().find(|language| language.key == key);
        found.expect("a program is found with the table that builds it")
    }

    pub fn iter(&self) -> impl Iterator<Item = &Language> {
        self.0.iter()
    }

    /// By extension. Letter case decides only where it must, as between `.c` and `.C`.
    pub fn for_file(&self, path: &Path) -> Option<&Language> {
        let extension = path.extension()?.to_str()?;
        let find = |wanted: &str| {
            self.iter()
                .find(|language| language.extensions.iter().any(|e| e == wanted))
        };
        let is_notebook = extension.eq_ignore_ascii_case(notebook::EXTENSION);
        find(extension).or_else(|| {
            find(&if is_notebook {
                "py".into()
            } else {
                extension.to_lowercase()
            })
        })
    }

    /// The language whose interpreter has this name, with or without a version number.
    pub(super) fn for_interpreter(&self, command: &Path) -> Option<&Language> {
        let name = command.file_name()?.to_str()?;
        let bare_name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        self.iter().find(|language| {
            let Some(run) = &language.run else {
                return false;
            };
            let own_command = language
                .locate
                .as_ref()
                .map_or(run, |locate| &locate.command);
            own_command[0] == name || language.interpreters.iter().any(|known| known == bare_name)
        })
    }
}

impl Language {
    fn from_table(key: String, table: toml::Table) -> Result<Self> {
        let problem = |problem: &str| {
            Error::Invalid(format!(
                "language `{}`: {}",
                escape::visible(&key),
                escape::visible(problem)
            ))
        };
        let mut language: Self = table
            .try_into()
            .map_err(|e| problem(&e.to_string().trim().replace('\n', " ")))?;
        let located = language.locate.as_ref().map(|locate| &locate.command);
        let commands = [
            language.version.as_ref(),
            language.compile.as_ref(),
            language.run.as_ref(),
            located,
        ];
        let is_word = |text: &String| {
            !text.is_empty()
                && text
                    .chars()
                    .all(|c| c.is_alphanumeric() || "+-_".contains(c))
        };
        if !is_word(&key)
            || language.extensions.is_empty()
            || !language.extensions.iter().all(is_word)
        {
            return Err(problem(
                "its name and its `extensions` must be plain words, as in [\"cpp\"]",
            ));
        }
        if language
            .files
            .keys()
            .any(|name| name.contains('/') || name == "..")
        {
            return Err(problem("the names of its `files` must have no folder"));
        }
        if commands.into_iter().flatten().any(Vec::is_empty) {
            return Err(problem("a command is empty"));
        }
        if language.compile.is_none() && language.run.is_none() {
            return Err(problem("it needs `compile`, `run` or both"));
        }
        if !(0.01..=100.0).contains(&language.time_factor) {
            return Err(problem("`time_factor` must be from 0.01 to 100"));
        }
        language.title = escape::visible(if language.title.is_empty() {
            &key
        } else {
            &language.title
        });
        Ok(Self { key, ..language })
    }
}
