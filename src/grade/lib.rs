//! `grade`: one assignment's record, from the first download to the last upload.
//!
//! A run takes the lock and reads the `record`. `intake` adds what is new to its `class`, and `list` says
//! whose each piece of work is. `marks` judges the programs that have no mark. `rows` works out each
//! student's result, and `upload` what may go back to the site. Every output is drawn from those.

mod adjustments;
mod changes;
mod class;
mod contents;
mod doubt;
mod download;
mod dry_run;
mod grading;
mod intake;
mod lateness;
mod list;
mod mark;
mod marks;
mod moment;
mod names;
mod newest_worksheet;
mod online_text;
mod options;
mod pages;
mod record;
mod remark;
mod result;
mod roster;
mod rounds;
mod rows;
mod sheet;
mod shortfall;
mod sum;
mod test_data;
mod upload;
mod worksheet;

pub use adjustments::FILE_NAME as ADJUSTMENTS_FILE;
pub use changes::Change;
pub use doubt::Unsettled;
pub use download::Layout;
pub use dry_run::{DryRun, dry_run};
pub use grading::{Drawn, Grading};
pub use list::AttemptRule;
pub use mark::Mark;
pub use moment::Moment;
pub use options::{Kept, Options, Request};
pub use remark::Remark;
pub use result::{GradeResult, MARKS_FILE, REPORT_FILE, View, sheet_names};
pub use rows::Row;
pub use upload::Table;
