//! Verdicts: comparing output, judging one run, and scheduling many.

mod compare;
mod diff;
mod schedule;
mod verdict;

pub use compare::{Mismatch, WrongCase, compare, replies};
pub use diff::DiffLine;
pub use schedule::{Event, Judged, Options, Standing, judge};
pub use verdict::{Failure, TestResult, Verdict, assess, run_test};
