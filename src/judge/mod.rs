//! Verdicts: comparing output, judging one run, scheduling many, and scoring them.

mod compare;
mod diff;
mod habits;
mod judged;
mod picture;
mod printed;
mod promise;
mod schedule;
mod score;
mod verdict;

pub use compare::{Mismatch, compare, replies};
pub use habits::{Habits, Slip, slips_in};
pub use judged::{CLOSE_CALL, Judged, Status};
pub use picture::{Picture, why_not};
pub use printed::{Printed, answer_in};
pub use promise::{FOLDERS, Promise, promise_of};
pub use schedule::{Schedule, TestOptions};
pub use score::SubtaskResult;
pub use verdict::{TestResult, Verdict, assess, run_test};
