//! One file for each command, with its arguments and its work.
//!
//! A result's fields are the keys of the command's JSON, and those marked `skip` are what only its
//! text needs. Whatever else the user should hear goes to the `Notes`.

pub mod audit;
pub mod build;
pub mod check;
pub mod completions;
pub mod doctor;
pub mod export;
pub mod generate;
pub mod grade;
pub mod handout;
pub mod harden;
pub mod init;
pub mod judge;
pub mod man;
mod own_solutions;
mod programs;
pub mod solve;
mod stale;
pub mod statement;
pub mod stress;
pub mod validate;
