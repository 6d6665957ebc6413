//! A precompiled `<bits/stdc++.h>`, which is most of the time that a C++ solution takes to compile.
//!
//! It is built from tempter's own text, and a submission's compiler can only read it. GCC checks that
//! it fits the compiler, the flags and the macros before the `#include`, and otherwise ignores it.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::build::Build;
use super::hints::contains;
use super::languages::Dialect;
use super::{Language, Runner, Sources, Submission};
use crate::plumbing::hash::sha256;
use crate::plumbing::kept;
use crate::plumbing::scratch::Scratch;

const NAME: &str = "bits/stdc++.h";
/// GCC instantiates the templates that `<filesystem>` and `<future>` use in every build, even from a
/// precompiled header, and that is a quarter of its time. Their include guards leave them out.
const TEXT: &str = "\
#define _GLIBCXX_FILESYSTEM 1
#define _GLIBCXX_FUTURE 1
#include <bits/stdc++.h>
";
/// Each name that those two declare holds one of these. A source with one could use it or clash
/// with it, so it gets the compiler's own header.
const LEFT_OUT: [&str; 6] = [
    "filesystem",
    "future",
    "promise",
    "packaged_task",
    "async",
    "launch",
];
/// It costs about as much as it saves on this many builds.
const BUILDS_TO_PAY: usize = 4;
/// Each takes about 100 MB.
const KEPT: usize = 2;

#[derive(Default)]
pub(super) struct Pch {
    is_wanted: AtomicBool,
    has_been_started: AtomicBool,
}

/// Whether a program of these files can be built with the precompiled header, and gains by it.
pub fn uses_pch<'a>(files: impl IntoIterator<Item = &'a Vec<u8>>) -> bool {
    let mut is_included = false;
    for text in files {
        if LEFT_OUT.iter().any(|name| contains(text, name.as_bytes())) {
            return false;
        }
        is_included |= contains(text, NAME.as_bytes());
    }
    is_included
}

impl Runner {
    /// Says that so many sources with the header are about to be compiled.
    pub fn expect_builds_with_pch(&self, count: usize) {
        self.pch.is_wanted.fetch_or(count >= BUILDS_TO_PAY, Relaxed);
    }

    /// Makes the header now, if enough different sources among these include it.
    pub fn make_pch_for(&self, submissions: &[Submission]) {
        let mut sources = HashSet::new();
        for submission in submissions {
            if let Some((language, bytes)) = self.source_of(submission)
                && uses_pch([&bytes])
            {
                sources.insert(sha256(&bytes));
                if sources.len() == BUILDS_TO_PAY {
                    self.expect_builds_with_pch(sources.len());
                    self.pch_folder(language);
                    return;
                }
            }
        }
    }

    /// A folder to search for headers first. While one thread makes it, the others do without.
    pub(super) fn pch_folder(&self, language: &Language) -> Option<PathBuf> {
        let command = language.compile.as_ref()?;
        if language.dialect != Some(Dialect::Cpp) {
            return None;
        }
        let compiler = self
            .toolchain(language)
            .ok()?
            .program(language, &command[0])
            .ok()?;
        let version = compiler.metadata().and_then(|file| file.modified()).ok()?;
        let cache = kept::cache("headers")?;
        let folder = cache.join(sha256(format!(
            "{compiler:?} {version:?} {command:?} {TEXT}"
        )));
        if !folder.exists()
            && self.pch.is_wanted.load(Relaxed)
            && !self.pch.has_been_started.swap(true, Relaxed)
        {
            // A failure only costs time.
            let _ = self.make_pch(language, &folder);
            kept::keep_newest(&cache, KEPT);
        }
        folder.exists().then_some(folder)
    }

    fn make_pch(&self, language: &Language, folder: &Path) -> Option<()> {
        let sources = Sources {
            files: [("all.hpp".into(), TEXT.into())].into(),
            named: vec!["all.hpp".into()],
        };
        let compiled = Build::plain(self, language, sources).ok()?.into_output()?;
        let staging = Scratch::beside(folder).ok()?;
        let new = staging.path().join("new");
        fs::create_dir_all(new.join("bits")).ok()?;
        fs::copy(&compiled, new.join(format!("{NAME}.gch"))).ok()?;
        let _ = fs::remove_file(compiled);
        fs::rename(new, folder).ok()
    }
}
