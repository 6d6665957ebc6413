//! The programs that the paths given to a command hold. Each file of a folder or an archive is one.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use tempter_judge::run::{FoundProgram, SOURCE_LIMIT, Settings, Skipped, Submission};
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::files::{Entry, Junk, Purpose, Reader, is_archive};
use tempter_plumbing::notes::Notes;
use tempter_plumbing::{encoding, escape};

#[derive(Default)]
pub struct Programs {
    pub submissions: Vec<Submission>,
    pub skipped: Vec<Skipped>,
}

/// Whether it is a folder or an archive, and not one program's file.
pub fn is_collection(path: &Path) -> bool {
    path.is_dir() || (path.is_file() && is_archive(&path.to_string_lossy()))
}

impl Programs {
    /// With `has_projects`, a folder is one program.
    pub fn at(
        paths: &[PathBuf],
        has_projects: bool,
        settings: &Settings,
        notes: &dyn Notes,
    ) -> Result<Self> {
        let mut programs = Self::default();
        for path in paths {
            if has_projects && path.is_dir() {
                programs.submissions.push(Submission::Project(path.clone()));
            } else {
                programs.add(path, settings, notes)?;
            }
        }
        Ok(programs)
    }

    /// With the command after `--`, if one was given.
    pub fn and_command(mut self, command: &[OsString]) -> Self {
        if !command.is_empty() {
            self.submissions.push(Submission::Command(command.into()));
        }
        self
    }

    pub fn add(&mut self, path: &Path, settings: &Settings, notes: &dyn Notes) -> Result<()> {
        let (is_folder, languages) = (path.is_dir(), &settings.languages);
        if !is_collection(path) {
            self.submissions.push(Submission::File(path.into()));
            return Ok(());
        }
        // On disk, an executable is known by its first bytes.
        let limit_for = |name: &str| {
            (is_folder || languages.for_file(name.as_ref()).is_some()).then_some(SOURCE_LIMIT)
        };
        let mut found = Vec::new();
        let reader = Reader::new(Purpose::Programs, &limit_for).with_names_in(settings.encoding);
        for (name, entry) in reader.read(path)? {
            let shown = format!("{}/{name}", encoding::path_name(path).trim_end_matches('/'));
            let reason = match (&entry, languages.for_file(name.as_ref())) {
                (Entry::Folder | Entry::Junk(Junk::Hidden), _) => continue,
                (Entry::Junk(junk), _) => junk.reason(),
                (Entry::Unreadable(cause), _) => cause,
                _ if name.split('/').any(|part| part == "..") => {
                    "its name is not one that a file can have"
                }
                // A source whose name is not UTF-8 goes by the name that the listing gave it.
                (Entry::File(file), language)
                    if file.path().is_some_and(|path| {
                        languages.is_program(path)
                            && (path.to_str().is_some() || language.is_none())
                    }) =>
                {
                    found.extend(file.path().map(|path| Submission::File(path.into())));
                    continue;
                }
                (Entry::File(file), Some(language)) => {
                    match FoundProgram::in_file(&shown, language, &file.bytes(SOURCE_LIMIT)?) {
                        Ok(program) => {
                            found.push(Submission::Found(program.into()));
                            continue;
                        }
                        Err(cause) => &{ cause },
                    }
                }
                _ if is_folder => "not an executable or a known language",
                _ => "not source in a known language",
            };
            let (path, reason) = (escape::visible(shown), reason.to_owned());
            notes.remark(format!("skipped {path}: {reason}"));
            self.skipped.push(Skipped { path, reason });
        }
        if found.is_empty() {
            return Err(Error::Invalid(format!(
                "no programs in {}",
                escape::path(path)
            )));
        }
        found.sort_by(|a, b| natord::compare(&a.name(), &b.name()));
        self.submissions.extend(found);
        Ok(())
    }
}
