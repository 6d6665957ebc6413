//! Verdicts: comparing output, judging one run, scheduling many, and scoring them.

mod compare;
mod diff;
mod judged;
mod promise;
mod schedule;
mod score;
mod verdict;

pub use compare::{Mismatch, Picture, compare, replies};
pub use judged::{CLOSE_CALL, Judged, Status};
pub use promise::{FOLDERS, Promise, promise_of};
pub use schedule::{Schedule, TestOptions};
pub use score::SubtaskResult;
pub use verdict::{TestResult, Verdict, assess, run_test};
