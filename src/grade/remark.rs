//! Why the teacher should look at a student, though their mark may be uploaded.

use std::fmt;

use crate::doubt::UnreadFile;
use tempter_judge::CLOSE_CALL;

#[derive(Clone, PartialEq)]
pub enum Remark {
    NotOnRoster,
    InDefaultGroup,
    TooManyPrograms {
        found: usize,
        kept: usize,
    },
    Unread(UnreadFile),
    /// With the reason, which is safe to print.
    NotJudged(String),
    /// Some were no candidates. With the note on the choice, which is safe to print.
    OtherPrograms(String),
    DoesNotCompile,
    CloseCall,
    Flaky,
    Slips,
    MissingReturn,
    NothingToChange,
    NewWorkSinceScore,
    MarkWithoutProgram,
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotOnRoster => f.write_str("not on the roster"),
            Self::InDefaultGroup => f.write_str(
                "they are in no group, so they share the mark of the default group's work",
            ),
            Self::TooManyPrograms { found, kept } => write!(
                f,
                "of {found} programs, only the last {kept} are candidates"
            ),
            Self::Unread(file) => file.fmt(f),
            Self::NotJudged(text) | Self::OtherPrograms(text) => f.write_str(text),
            Self::DoesNotCompile => f.write_str("it does not compile"),
            Self::CloseCall => f.write_str(CLOSE_CALL),
            Self::Flaky => f.write_str("its result changes from run to run"),
            Self::Slips => f.write_str("it loses marks for how it reads, prints or ends"),
            Self::MissingReturn => f.write_str(
                "it loses marks through a missing `return`, which does no harm unoptimised",
            ),
            Self::NothingToChange => f.write_str("there is no mark to apply `change` to"),
            Self::NewWorkSinceScore => {
                f.write_str("new work has come since adjustments.csv set their score")
            }
            Self::MarkWithoutProgram => f.write_str(
                "the mark is from an earlier tempter, and its program cannot be judged again",
            ),
        }
    }
}
