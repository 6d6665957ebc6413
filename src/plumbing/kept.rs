//! The folders in which tempter keeps things from one run to the next.
//!
//! They may hold a contest's secret data, so only their owner can enter them.

use std::cmp::Reverse;
use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::hash::sha256;
use crate::scratch::Scratch;

const SEAL: &str = "sha256";

/// For what can be made again. `None` if there is nowhere to write.
pub fn cache(name: &str) -> Option<PathBuf> {
    private_folder("XDG_CACHE_HOME", ".cache", name)
}

/// For what cannot.
pub fn state(name: &str) -> Option<PathBuf> {
    private_folder("XDG_STATE_HOME", ".local/state", name)
}

fn private_folder(variable: &str, in_home: &str, name: &str) -> Option<PathBuf> {
    let root = match absolute_path_in(variable) {
        Some(root) => root,
        None => absolute_path_in("HOME")?.join(in_home),
    };
    let ours = root.join("tempter");
    fs::create_dir_all(ours.join(name)).ok()?;
    fs::set_permissions(&ours, Permissions::from_mode(0o700)).ok()?;
    Some(ours.join(name))
}

fn absolute_path_in(variable: &str) -> Option<PathBuf> {
    let path = PathBuf::from(std::env::var_os(variable)?);
    path.is_absolute().then_some(path)
}

/// What the folder holds, the most recently changed first. Work under way there is left out.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            paths.push(entry.path());
        }
    }
    paths.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|m| m.modified()).ok()));
    paths
}

/// Keeps a folder from growing without end. A failure only costs space.
pub fn keep_newest(folder: &Path, count: usize) {
    for path in entries(folder).into_iter().skip(count) {
        let _ = if path.is_dir() {
            fs::remove_dir_all(path)
        } else {
            fs::remove_file(path)
        };
    }
}

/// Puts a file into a cache, with its hash beside it. Of that cache, only so many files are `kept`.
///
/// One that is sealed already stays. A confined process may have been granted that very file, and could not
/// read another that took its name.
pub fn seal(path: &Path, bytes: &[u8], kept: usize) -> Option<()> {
    let cache = File::open(path.parent()?).ok()?;
    cache.lock().ok()?;
    if is_sealed(path) {
        return Some(());
    }
    let staging = Scratch::beside(path).ok()?;
    let copy = staging.path().join("new");
    fs::write(&copy, bytes).ok()?;
    fs::rename(copy, path).ok()?;
    drop(staging);
    fs::write(path.with_extension(SEAL), sha256(bytes)).ok()?;
    keep_newest(path.parent()?, kept);
    Some(())
}

/// Whether the file is as `seal` left it.
pub fn is_sealed(path: &Path) -> bool {
    let hash = fs::read_to_string(path.with_extension(SEAL));
    hash.is_ok_and(|hash| fs::read(path).is_ok_and(|bytes| sha256(bytes) == hash))
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    #[test]
    fn all_who_seal_one_file_at_once_find_the_first_copy() {
        let cache = tempfile::tempdir().unwrap();
        let path = &cache.path().join("harness.o");
        let copies = thread::scope(|scope| {
            let seal_and_read = |byte| {
                scope.spawn(move || {
                    seal(path, &[byte], 2).unwrap();
                    fs::read(path).unwrap()
                })
            };
            [1, 2, 3, 4]
                .map(seal_and_read)
                .map(|thread| thread.join().unwrap())
        });
        assert!(copies.iter().all(|copy| *copy == copies[0]), "{copies:?}");
    }

    #[test]
    fn a_damaged_file_is_replaced() {
        let cache = tempfile::tempdir().unwrap();
        let path = cache.path().join("harness.o");
        seal(&path, b"first", 2).unwrap();
        fs::write(&path, b"fir").unwrap();
        assert!(!is_sealed(&path));
        seal(&path, b"second", 2).unwrap();
        assert!(is_sealed(&path));
        assert_eq!(fs::read(&path).unwrap(), b"second");
    }
}
