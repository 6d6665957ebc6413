//! C code of tempter's own that is linked with a submission. It is compiled once, and kept in the cache.

use std::fs;
use std::path::PathBuf;

use super::build::Build;
use super::{Language, Runner, Sources};
use tempter_plumbing::hash::sha256;
use tempter_plumbing::kept;

const FLAGS: [&str; 2] = ["-c", "-w"];
/// An object and its hash for each compiler and language.
const KEPT: usize = 16;

impl Runner {
    /// A name for what this language's compiler, as it is now, makes of the text.
    pub(super) fn output_name(&self, language: &Language, text: &str) -> Option<String> {
        let command = language.compile.as_ref()?;
        let toolchain = self.toolchain(language).ok()?;
        let compiler = toolchain.program(language, &command[0]).ok()?;
        let version = compiler.metadata().and_then(|file| file.modified()).ok()?;
        Some(sha256(format!(
            "{compiler:?} {version:?} {command:?} {text}"
        )))
    }

    /// One that is damaged is built again. `None` if it cannot be kept, which only costs time.
    pub fn object_file(&self, language: &Language, text: &str) -> Option<PathBuf> {
        let cache = kept::cache("objects")?;
        let path = cache.join(self.output_name(language, text)? + ".o");
        if !kept::is_sealed(&path) {
            let build = Build::plain(self, language, Sources::single(language, text.into(), ""));
            let compiled = build.ok()?.with_flags(&FLAGS).into_output()?;
            kept::seal(&path, &fs::read(compiled).ok()?, KEPT)?;
        }
        Some(path)
    }
}
