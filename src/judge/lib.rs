//! From a program to its verdicts. `run` finds, compiles and runs it. The rest compares output, judges
//! one run, schedules many, and scores them.

mod compare;
mod diff;
mod habits;
mod judged;
mod options;
mod picture;
mod printed;
mod promise;
pub mod run;
mod schedule;
mod score;
mod verdict;

pub use compare::{Mismatch, compare, replies};
pub use habits::{Habits, Slip, slips_in};
pub use judged::{CLOSE_CALL, Judged, Status};
pub use options::{Enforced, RunOptions, claim_file, refuse_program};
pub use picture::{Picture, why_not};
pub use printed::{Printed, answer_in};
pub use promise::{FOLDERS, Promise, promise_of};
pub use schedule::{Schedule, TestOptions};
pub use score::SubtaskResult;
pub use verdict::{TestResult, Verdict, assess, run_test};
