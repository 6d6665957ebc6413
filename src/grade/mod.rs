//! A class: who sent what, which program of theirs counts, and its mark.
//!
//! `download` reads the files, and `layout` says who sent each. `list` joins those senders with the
//! `roster`, the `worksheet` and the `adjustments`, and gives the class list.

mod adjustments;
mod download;
mod grading;
mod intake;
mod layout;
mod list;
mod mark;
mod marks;
mod matching;
mod moment;
mod names;
mod online_text;
mod program;
mod roster;
mod rows;
mod sender;
mod sheet;
mod store;
mod student;
mod upload;
mod worksheet;

pub use adjustments::{Adjustment, Adjustments, FILE_NAME as ADJUSTMENTS_FILE, suggestion};
pub use download::read as read_download;
pub use grading::{FEEDBACK_ZIP, GradeOptions, GradeResult, grade};
pub use intake::{DryRun, dry_run};
pub use layout::{Hints, sort};
pub use list::{ClassList, Lists};
pub use mark::Mark;
pub use moment::Moment;
pub use program::{Attempt, AttemptRule};
pub use rows::Row;
pub use sender::{Download, Layout};
pub use sheet::Sheet;
pub use store::{KeptClass, Store};
pub use student::{Doubt, Student};
pub use worksheet::{Entered, Worksheet};
