//! Numbered files and nothing else: unpadded and without gaps, at which QDUOJ stops silently.

use super::{Format, Shape};

pub const FORMAT: Format = Format {
    name: "flat",
    systems: "Luogu, QDUOJ, HUSTOJ, online-judge-tools",
    shape: Shape::Folder,
    package: |contents| Ok(contents.numbered("")),
};
