//! What a language's own build tool would do for a project, without that tool and without the project's scripts.

use std::fs;

use super::{Build, OUTPUT};
use crate::run::languages::{Dialect, Modules};
use crate::run::manifests::{CARGO, GO, Package, module_name};
use crate::run::{Ending, Outcome};
use tempter_plumbing::error::{Context, Result};

/// Hidden, so that no file of a project has these names.
const LAUNCHER: &str = ".launcher.py";
const LIBRARIES: &str = ".libraries";
/// For a program in Go that has no `go.mod`.
const ANY_MODULE: &str = "solution";

impl Build<'_> {
    /// Its include path, or its edition.
    pub(super) fn project_flags(&self) -> Vec<String> {
        let flag = match self.language.dialect {
            Some(Dialect::C | Dialect::Cpp) => "-I",
            Some(Dialect::Pascal) => "-Fu",
            None => {
                let edition = self.package().and_then(|package| package.edition);
                return Vec::from_iter(edition.map(|edition| format!("--edition={edition}")));
            }
        };
        let folders = self
            .sources
            .search
            .iter()
            .map(|folder| if folder.is_empty() { "." } else { folder });
        folders.map(|folder| format!("{flag}{folder}")).collect()
    }

    /// A `go.mod` may ask for downloads, or for a newer Go than the sources need.
    pub(super) fn is_withheld(&self, name: &str) -> bool {
        self.language.modules == Some(Modules::Go) && name == GO
    }

    /// Does what has to come before `command`, and adds to that. Gives the run of a tool that failed.
    pub(super) fn prepare_modules(&self, command: &mut Vec<String>) -> Result<Option<Outcome>> {
        if self.language.modules == Some(Modules::Go) && !self.folder.join(GO).exists() {
            let module = self
                .sources
                .files
                .get(GO)
                .and_then(|bytes| module_name(bytes));
            let init = [
                &command[0],
                "mod",
                "init",
                module.as_deref().unwrap_or(ANY_MODULE),
            ];
            // If it fails, the compiler says what it lacks.
            self.run_tool(&init.map(String::from), &[])?;
        }
        let Some(package) = self
            .package()
            .filter(|it| self.sources.files.contains_key(&it.library_root))
        else {
            return Ok(None);
        };
        let name = package.library_name;
        let flags = ["--crate-type=rlib".into(), format!("--crate-name={name}")];
        let outcome = self.run_tool(&[&command[..], &flags].concat(), &[package.library_root])?;
        if outcome.ending != Ending::Exited(0) {
            return Ok(Some(outcome));
        }
        let library = format!("{LIBRARIES}/lib{name}.rlib");
        self.write(
            &library,
            &fs::read(self.folder.join(OUTPUT)).at("read in", &self.folder)?,
        )?;
        command.push(format!("--extern={name}={library}"));
        Ok(None)
    }

    /// What `{source}` stands for in the command that runs it.
    pub(super) fn started(&self) -> Result<Vec<String>> {
        let sources = &self.sources;
        if self.language.modules != Some(Modules::Python) || sources.search.is_empty() {
            return Ok(sources.named.clone());
        }
        self.write(LAUNCHER, include_bytes!("launcher.py"))?;
        // As JSON, so that nothing takes these for paths from the current folder.
        let settings = serde_json::json!([sources.named[0], sources.module, sources.search]);
        Ok(vec![LAUNCHER.into(), settings.to_string()])
    }

    fn package(&self) -> Option<Package> {
        let manifest = self.sources.files.get(CARGO);
        Package::read(manifest.filter(|_| self.language.modules == Some(Modules::Cargo))?)
    }
}
