//! Verdicts: comparing output, judging one run, and scheduling many.

mod compare;
mod diff;
mod expectations;
mod schedule;
mod verdict;

pub use compare::{Mismatch, compare, replies};
pub use expectations::{Timing, Trial, trial};
pub use schedule::{Event, Judged, Options, Standing, judge};
pub use verdict::{Failure, TestResult, Verdict, assess, run_test};
