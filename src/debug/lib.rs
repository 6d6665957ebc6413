//! Why a program is wrong: `stress` finds a small maze, `diagnose` the walk and other clues, and `patch`
//! a fix. `explain` joins them, and `feedback` is what the program's author may see.

pub mod diagnose;
pub mod explain;
pub mod feedback;
pub mod patch;
pub mod stress;
