//! Compiles and runs other people's programs under limits and guards. Knows nothing of mazes.
//!
//! The judge never forks a contestant itself. Each worker talks to a helper, a fresh copy of this
//! binary that holds no test data, because a child's peak memory starts from its parent's. The
//! helper also outlives a killed judge just long enough to end what it was running.

mod build;
mod child;
mod compiler;
mod confinement;
mod finder;
mod forgive;
mod helper;
mod hints;
mod java;
mod languages;
mod limits;
mod machine;
mod named_files;
mod outline;
mod pch;
mod platform;
mod prepare;
mod program;
mod protocol;
mod punctuation;
mod runner;
mod sources;
mod submission;
mod supervise;
mod toolchain;
mod variants;
mod worker;

pub use confinement::{Confinement, SandboxMode};
pub use finder::{FoundProgram, may_be_source, programs, project};
pub use languages::{Language, Languages};
pub use limits::{Ending, Limit, Limits, Outcome, Usage};
pub use named_files::NamedFiles;
pub use pch::uses_pch;
pub use program::{Prepared, Program};
pub use runner::{Runner, Settings};
pub use sources::{SOURCE_LIMIT, Sources};
pub use submission::{Skipped, Submission};

/// If this process was started as one of the runner's own children, does that job and returns
/// whether it went well.
pub fn internal_entry() -> Option<bool> {
    let mut args = std::env::args_os().skip(1);
    match args.next()?.to_str()? {
        helper::ARGUMENT => Some(helper::serve().is_ok()),
        confinement::ARGUMENT => Some(confinement::probe(args.next()?.as_ref()).is_ok()),
        _ => None,
    }
}
