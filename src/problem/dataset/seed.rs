//! The seed of a command that was given none. No default is public, or a table of answers would pass.

use std::fs;
use std::path::Path;

use tempter_plumbing::kept;
use tempter_plumbing::notes::Notes;
use tempter_plumbing::scratch::Scratch;

/// The seed that was given, or a fresh one, which is told so that the run can be repeated.
pub fn seed_or_fresh(given: Option<u64>, notes: &dyn Notes) -> u64 {
    given.unwrap_or_else(|| {
        let seed = fresh();
        notes.status(format!("seed: {seed}"));
        seed
    })
}

/// The seed that was given, or the one that is drawn once for this user, so that verdicts repeat.
pub fn seed_or_own(given: Option<u64>, notes: &dyn Notes) -> u64 {
    given.unwrap_or_else(|| {
        let own = kept::state("judge").and_then(|folder| own(&folder.join("seed")));
        let (seed, kind) = match own {
            Some(seed) => (seed, "your own"),
            None => (fresh(), "new, since none can be kept here"),
        };
        notes.status(format!(
            "seed: {kind}. To repeat this run elsewhere, add --seed {seed}"
        ));
        seed
    })
}

/// 53 bits, which every JSON reader keeps exactly.
fn fresh() -> u64 {
    rand::random::<u64>() >> 11
}

fn own(file: &Path) -> Option<u64> {
    let read = || fs::read_to_string(file).ok()?.trim().parse().ok();
    read().or_else(|| {
        let staging = Scratch::beside(file).ok()?;
        let new = staging.path().join("new");
        fs::write(&new, format!("{}\n", fresh())).ok()?;
        // A link never replaces a file, so two first runs agree. Only a damaged file is replaced.
        if fs::hard_link(&new, file).is_err() && read().is_none() {
            fs::rename(&new, file).ok()?;
        }
        read()
    })
}
