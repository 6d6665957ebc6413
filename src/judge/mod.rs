//! Verdicts: comparing output, judging one run, and scheduling many.

mod compare;
mod diff;
mod schedule;
mod verdict;

pub use compare::{Mismatch, Picture, compare, replies};
pub use schedule::{Judged, Manner, Status, SubtaskResult, judge};
pub use verdict::{TestResult, Verdict, assess, run_test};
