//! Undoes temporary things, both when their owner is dropped and when a signal ends the process.

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

type Pending = BTreeMap<u64, Box<dyn FnOnce() + Send>>;

/// Signals belong to the whole process, so this one piece of state has to be global.
static PENDING: Mutex<Pending> = Mutex::new(BTreeMap::new());

/// Runs its action when dropped, unless a signal has run it first.
pub struct Undo(u64);

impl Drop for Undo {
    fn drop(&mut self) {
        if let Some(action) = lock().remove(&self.0) {
            action();
        }
    }
}

/// Creates something and registers its undoing, with no moment between at which it could be lost.
pub fn guarded<T, F>(create: impl FnOnce() -> io::Result<(T, F)>) -> io::Result<(T, Undo)>
where
    F: FnOnce() + Send + 'static,
{
    static NEXT: AtomicU64 = AtomicU64::new(0);
    watch_signals()?;
    let mut pending = lock();
    let (value, action) = create()?;
    let id = NEXT.fetch_add(1, Ordering::Relaxed);
    pending.insert(id, Box::new(action));
    Ok((value, Undo(id)))
}

/// Holds back the handling of signals until `step` is done.
pub fn uninterrupted<T>(step: impl FnOnce() -> T) -> T {
    let _held = lock();
    step()
}

fn lock() -> MutexGuard<'static, Pending> {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

fn watch_signals() -> io::Result<()> {
    static WATCHING: Once = Once::new();
    let mut outcome = Ok(());
    WATCHING.call_once(|| outcome = start_watcher());
    outcome
}

fn start_watcher() -> io::Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM])?;
    std::thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            die_of(signal);
        }
    })?;
    Ok(())
}

/// The lock is never released, so any thread that stumbles over the cleaning waits for the end
/// instead of reporting it.
fn die_of(signal: i32) {
    let mut pending = lock();
    // Newest first: processes stop before the folders that they work in are removed.
    for action in std::mem::take(&mut *pending).into_values().rev() {
        action();
    }
    let _ = signal_hook::low_level::emulate_default_handler(signal);
}
