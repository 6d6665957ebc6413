//! Compiles and runs other people's programs under limits and guards. Knows nothing of mazes.
//!
//! The judge never forks a contestant itself. Each worker talks to a helper, a fresh copy of this
//! binary that holds no test data, because a child's peak memory starts from its parent's. The
//! helper also outlives a killed judge just long enough to end what it was running.

mod build;
mod class_archive;
mod compiler;
mod dotnet;
mod finder;
mod forgive;
mod hints;
mod java;
mod languages;
mod machine;
mod manifests;
mod missing_return;
mod named_files;
mod notebook;
mod object;
mod pch;
mod pch_header;
mod prepare;
mod program;
mod project;
mod punctuation;
mod runner;
mod self_test;
mod sources;
mod submission;
mod toolchain;
mod variants;
mod worker;

use tempter_sandbox::protocol;

pub use finder::{Finder, FoundProgram, Lead, is_wanted, may_be_source};
pub use hints::MISSING_MODULE;
pub use languages::{Language, Languages};
pub use notebook::is_notebook;
pub use pch_header::uses_pch;
pub use program::{Prepared, Program};
pub use protocol::NamedFiles;
pub use runner::{Runner, Settings};
pub use self_test::SandboxMode;
pub use sources::{SOURCE_LIMIT, Sources, names_line};
pub use submission::{Skipped, Submission};
pub use tempter_sandbox::{Confinement, Ending, Limit, Limits, Outcome, internal_entry};
