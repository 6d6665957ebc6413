//! Which precompiled header a program can be built with.

use super::hints::contains;

pub(super) const EVERYTHING: &str = "bits/stdc++.h";
/// It serves only as the first thing that a source includes.
const STREAMS: &str = "iostream";
/// GCC instantiates the templates that `<filesystem>`, `<future>` and the special functions of `<cmath>` use in
/// every build, even from a precompiled header, and that is a third of its time. `<regex>` is a sixth of the time to make it. Their
/// include guards leave them out.
pub(super) const TEXT: &str = "\
#define _GLIBCXX_FILESYSTEM 1
#define _GLIBCXX_FUTURE 1
#define _GLIBCXX_BITS_SPECFUN_H 1
#define _GLIBCXX_REGEX 1
#include <bits/stdc++.h>
";
/// Each name that those declare holds one of these words. A source with one could use it or clash
/// with it, so it gets the compiler's own header.
const LEFT_OUT: &str = "filesystem future promise packaged_task async launch regex match \
    airy_ bessel beta ellint expint hermite hyperg laguerre legendre neumann zeta special_functions SPEC_FUNCS";

/// Whether a program of these files can be built with a precompiled header, and gains by it.
pub fn uses_pch<'a>(files: impl IntoIterator<Item = &'a Vec<u8>>) -> bool {
    header_for(files).is_some()
}

pub(super) fn header_for<'a>(files: impl IntoIterator<Item = &'a Vec<u8>>) -> Option<&'static str> {
    let files: Vec<&Vec<u8>> = files.into_iter().collect();
    let has = |word: &str| files.iter().any(|text| contains(text, word.as_bytes()));
    if has(EVERYTHING) {
        return (!LEFT_OUT.split_whitespace().any(has)).then_some(EVERYTHING);
    }
    let begins_with_streams = |text: &&Vec<u8>| {
        let mut lines = text.split(|&byte| byte == b'\n');
        lines
            .find(|line| contains(line, b"include"))
            .is_some_and(|line| contains(line, b"<iostream>"))
    };
    files.iter().any(begins_with_streams).then_some(STREAMS)
}
