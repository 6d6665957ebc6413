//! The one finder of the files that make a program.
//!
//! Each source where a run can start is a *lead*. From there, its language's own rules give a few
//! selections of files, the likeliest first. The program is the first of them that compiles.

mod cargo;
mod go;
mod imports;
mod linking;
mod python;
mod selection;
mod source_file;
#[cfg(test)]
mod tests;

pub use selection::FoundProgram;
pub use source_file::{is_wanted, may_be_source};

use std::collections::HashSet;

use super::languages::Modules;
use super::{Language, Languages};
use selection::Selection;
use source_file::{Files, SourceFile};
use tempter_plumbing::files::Listing;

/// Of more leads than this, only the last are followed.
const MAX_LEADS: usize = 200;
/// For one lead.
const MAX_SELECTIONS: usize = 8;
/// No solution to this problem is larger, so a larger selection is not worth a second try.
const MAX_FALLBACK_BYTES: usize = 1024 * 1024;
/// Only so many entries are listed in an error.
const NAMES_SHOWN: usize = 5;

pub struct Finder<'a>(Files<'a>);

pub struct Lead<'a> {
    entry: &'a SourceFile<'a>,
    language: &'a Language,
    /// At least one.
    selections: Vec<Selection<'a>>,
    is_project: bool,
    /// A generator of tests, or another assignment, does not.
    pub says_yes: bool,
    /// Whether it seems to be a test, or a part of another program.
    pub is_minor: bool,
}

impl<'a> Finder<'a> {
    pub fn new(listing: &'a Listing, languages: &'a Languages) -> Self {
        Self(Files::new(listing, languages))
    }

    /// Each notebook that holds no program, with the reason, which is safe to print.
    pub fn unreadable(&self) -> &[(&'a str, String)] {
        &self.0.unreadable
    }

    /// In natural order of their paths, after those that seem to be tests or parts of others.
    pub fn leads(&self) -> Vec<Lead<'_>> {
        let entries = self.0.entries();
        let last = &entries[entries.len().saturating_sub(MAX_LEADS)..];
        let mut leads: Vec<Lead> = last
            .iter()
            .map(|&(entry, language)| self.follow(entry, language))
            .collect();
        // Elsewhere, a file that is called `test` may well be the program.
        narrow(&mut leads, |lead, all| {
            !all.iter()
                .any(|other| lead.entry.is_in_tests_beside(other.entry) && lead.shares_with(other))
        });
        let taken: HashSet<&str> = leads
            .iter()
            .flat_map(|lead| lead.selections[0].files())
            .map(|file| file.path)
            .collect();
        for index in 0..leads.len() {
            let lead = &leads[index];
            let is_test = leads
                .iter()
                .any(|other| lead.entry.is_test_beside(other.entry));
            let is_minor = is_test || lead.is_part_of_any(&leads, |_| true);
            let spare = lead
                .selections
                .iter()
                .flat_map(Selection::files)
                .filter(|file| !taken.contains(file.path));
            let says_yes = lead.selections[0]
                .files()
                .chain(spare)
                .any(SourceFile::says_yes);
            (leads[index].is_minor, leads[index].says_yes) = (is_minor, says_yes);
        }
        leads.sort_by_key(|lead| !lead.is_minor);
        leads
    }

    /// The one program of a folder that the user calls a project, or why there is none.
    pub fn project(&self) -> Result<FoundProgram, String> {
        if let Some((path, cause)) = self.unreadable().first() {
            return Err(format!("cannot read {path}: {cause}"));
        }
        let mut leads = self.leads();
        narrow(&mut leads, |lead, _| lead.says_yes);
        narrow(&mut leads, |lead, all| {
            !all.iter()
                .any(|other| lead.entry.is_test_beside(other.entry))
        });
        let size = |lead: &Lead| self.0.bytes_in(lead.language);
        narrow(&mut leads, |lead, all| {
            all.iter().all(|other| size(other) <= size(lead))
        });
        narrow(&mut leads, |lead, all| {
            let is_above = |other: &Lead| other.entry.folder.len() < lead.entry.folder.len();
            lead.entry.is_called_main() && !lead.is_part_of_any(all, is_above)
        });
        narrow(&mut leads, |lead, all| !lead.is_part_of_any(all, |_| true));
        match &leads[..] {
            [] => Err("it holds no source in a known language".into()),
            [earlier @ .., last] if earlier.iter().all(|it| it.entry.is_copy_of(last.entry)) => {
                Ok(last.program())
            }
            _ => {
                let names: Vec<&str> = leads.iter().take(NAMES_SHOWN).map(Lead::path).collect();
                Err(format!(
                    "cannot tell which of {} to run; call that one `main`",
                    names.join(", ")
                ))
            }
        }
    }

    fn follow<'f>(&'f self, entry: &'f SourceFile, language: &'f Language) -> Lead<'f> {
        let files = &self.0;
        let all = match language.modules {
            _ if files.sources.len() == 1 && files.manifests.is_empty() => {
                vec![Selection::of(entry)]
            }
            Some(Modules::Python) => vec![python::select(entry, files)],
            Some(Modules::Cargo) => vec![cargo::select(entry, files)],
            Some(Modules::Go) => go::selections(entry, files),
            _ if language.links => linking::selections(entry, language, files),
            _ => vec![imports::select(entry, files)],
        };
        let mut selections: Vec<Selection> = Vec::new();
        for selection in all {
            let is_worth_trying = selections.is_empty() || selection.bytes() <= MAX_FALLBACK_BYTES;
            if is_worth_trying
                && selections.len() < MAX_SELECTIONS
                && !selections.contains(&selection)
            {
                selections.push(selection);
            }
        }
        // A part of a program that no selection has may belong to it all the same, as when a manifest was not sent.
        let is_part =
            |file: &SourceFile| file.is_in(language) && file.needs_main() && !file.has_main();
        let is_helper = |file: &SourceFile| file != entry && !file.has_main();
        Lead {
            is_project: files.root_of(entry).is_some()
                || selections[0].files().count() > 1
                || selections.iter().flat_map(Selection::files).any(is_helper)
                || files.around(entry).into_iter().any(is_part),
            entry,
            language,
            selections,
            says_yes: false,
            is_minor: false,
        }
    }
}

impl Lead<'_> {
    /// Of its entry.
    pub fn path(&self) -> &str {
        self.entry.path
    }

    pub fn program(&self) -> FoundProgram {
        let assemble = |selection: &Selection| selection.assemble(self.language, self.is_project);
        FoundProgram {
            fallbacks: self.selections[1..].iter().map(assemble).collect(),
            ..assemble(&self.selections[0])
        }
    }

    fn is_part_of_any(&self, leads: &[Self], counts: impl Fn(&Self) -> bool) -> bool {
        let holds_it =
            |other: &&Self| other.entry != self.entry && other.selections[0].has(self.entry);
        leads.iter().filter(holds_it).any(counts)
    }

    fn shares_with(&self, other: &Self) -> bool {
        self.selections[0]
            .files()
            .any(|file| other.selections[0].has(file))
    }
}

/// Keeps the leads that are preferred, unless none is.
fn narrow<'a>(leads: &mut Vec<Lead<'a>>, is_preferred: impl Fn(&Lead<'a>, &[Lead<'a>]) -> bool) {
    let preferred: Vec<bool> = leads.iter().map(|lead| is_preferred(lead, leads)).collect();
    if preferred.contains(&true) {
        let mut preferred = preferred.into_iter();
        leads.retain(|_| preferred.next() == Some(true));
    }
}
