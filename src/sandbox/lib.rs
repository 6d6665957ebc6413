//! The helper process, which starts a program under limits and guards and watches it.
//!
//! It is a crate so that it can be optimised. A forked child has to fault in each page of code that it
//! runs before exec, and unoptimised code is spread over many.

mod child;
mod confinement;
mod limits;
mod platform;
pub mod protocol;
mod serve;
mod supervise;

pub use confinement::Confinement;
pub use limits::{Ending, Limit, Limits, Outcome, Usage};

/// The first argument of a process that is to serve as a helper.
pub const SERVE: &str = "__helper";
/// That of one that is to try the guards. The second is a file that it should not be able to read.
pub const PROBE: &str = "__probe";

/// If this process was started as one of the runner's own children, does that job and returns
/// whether it went well.
pub fn internal_entry() -> Option<bool> {
    let mut args = std::env::args_os().skip(1);
    match args.next()?.to_str()? {
        SERVE => Some(serve::serve().is_ok()),
        PROBE => Some(confinement::probe(args.next()?.as_ref()).is_ok()),
        _ => None,
    }
}
