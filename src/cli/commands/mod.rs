//! Each command as a function, from plain options to a result.
//!
//! A result's fields are the keys of the command's JSON, and those marked `skip` are what only its
//! text needs. Nothing here prints: whatever else the user should hear goes to the `Notes` given.

pub mod audit;
pub mod build;
pub mod check;
pub mod doctor;
pub mod export;
pub mod finding;
pub mod generate;
pub mod handout;
pub mod init;
pub mod judge;
pub mod own_solutions;
mod programs;
pub mod solve;
mod stale;
pub mod statement;
pub mod stress;
pub mod validate;
