//! The tool's dealings with files, signals and its user. Nothing here knows what a maze is.

pub mod cleanup;
pub mod folder;
pub mod hash;
pub mod input;
pub mod json;
pub mod kept;
pub mod notes;
pub mod output;
pub mod scratch;
pub mod swap;
pub mod versioned;

pub use tempter_core::plumbing::{encoding, error, escape, wording};

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic in another thread is reported there, and does not make the value useless.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
