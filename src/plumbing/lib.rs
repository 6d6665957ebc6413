//! Errors, text, files, archives, signals and messages. Nothing here knows what a maze is.

pub mod cleanup;
pub mod encoding;
pub mod error;
pub mod escape;
pub mod files;
pub mod folder;
pub mod hash;
pub mod input;
pub mod json;
pub mod kept;
pub mod messages;
pub mod notes;
pub mod output;
pub mod read_error;
pub mod scratch;
pub mod swap;
pub mod versioned;
pub mod wording;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic in another thread is reported there, and does not make the value useless.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
