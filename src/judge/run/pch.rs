//! A precompiled `<bits/stdc++.h>` or `<iostream>`, which is most of the time that a C++ solution takes to compile.
//!
//! It is built from tempter's own text, and a submission's compiler can only read it. GCC checks that
//! it fits the compiler, the flags and the macros before the `#include`, and otherwise ignores it.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use super::build::Build;
use super::compiler::Compiler;
use super::pch_header::{EVERYTHING, TEXT, header_for};
use super::{Language, Runner, Sources, Submission};
use tempter_plumbing::hash::sha256;
use tempter_plumbing::scratch::Scratch;
use tempter_plumbing::{kept, lock};

/// It costs about as much as it saves on this many builds.
const BUILDS_TO_PAY: usize = 4;
/// The larger kind takes about 100 MB.
const KEPT: usize = 4;

impl Runner {
    /// Says that so many sources with the header are about to be compiled.
    pub fn expect_builds_with_pch(&self, count: usize) {
        self.pch.is_wanted.fetch_or(count >= BUILDS_TO_PAY, Relaxed);
    }

    /// Makes each header now that enough different sources among these include.
    pub fn make_pch_for(&self, submissions: &[Submission]) {
        let mut sources: HashMap<&str, HashSet<String>> = HashMap::new();
        for submission in submissions {
            if let Some((language, bytes)) = self.source_of(submission)
                && let Some(header) = header_for([&bytes])
            {
                let users = sources.entry(header).or_default();
                if users.insert(sha256(&bytes)) && users.len() == BUILDS_TO_PAY {
                    self.expect_builds_with_pch(users.len());
                    self.pch_folder(language, header);
                }
            }
        }
    }

    /// Clang takes a precompiled header only if it is forced on a source, before the source's own macros.
    pub fn can_precompile(&self, language: &Language) -> bool {
        let is_clang = self
            .toolchain(language)
            .is_ok_and(|it| it.compiler == Some(Compiler::Clang));
        language.is_cpp() && !is_clang
    }

    /// A folder to search for headers first. While one thread makes it, the others do without.
    pub(super) fn pch_folder(&self, language: &Language, header: &'static str) -> Option<PathBuf> {
        if !self.can_precompile(language) {
            return None;
        }
        let text = if header == EVERYTHING {
            TEXT.into()
        } else {
            format!("#include <{header}>\n")
        };
        let cache = kept::cache("headers")?;
        let folder = cache.join(self.output_name(language, &text)?);
        if !folder.exists()
            && self.pch.is_wanted.load(Relaxed)
            && lock(&self.pch.started).insert(header)
        {
            // A failure only costs time.
            let _ = self.make_pch(language, header, text, &folder);
            kept::keep_newest(&cache, KEPT);
        }
        folder.exists().then_some(folder)
    }

    fn make_pch(
        &self,
        language: &Language,
        header: &str,
        text: String,
        folder: &Path,
    ) -> Option<()> {
        let sources = Sources {
            files: [("all.hpp".into(), text.into())].into(),
            named: vec!["all.hpp".into()],
            ..Sources::default()
        };
        let compiled = Build::plain(self, language, sources).ok()?.into_output()?;
        let staging = Scratch::beside(folder).ok()?;
        let new = staging.path().join("new");
        fs::create_dir_all(new.join("bits")).ok()?;
        fs::copy(&compiled, new.join(format!("{header}.gch"))).ok()?;
        let _ = fs::remove_file(compiled);
        fs::rename(new, folder).ok()
    }
}
