//! The difference between a source and its patched form.

use similar::{Algorithm, DiffOp, DiffTag};

const CONTEXT: usize = 2;

fn lines(bytes: &[u8]) -> Vec<&[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n').collect()
}

fn operations(old: &[&[u8]], new: &[&[u8]]) -> Vec<DiffOp> {
    similar::capture_diff_slices(Algorithm::Myers, old, new)
}

/// As `patch` takes it. Context that is not UTF-8 is left out, so that the diff can be shown and
/// put in JSON.
pub fn unified_diff(name: &str, old: &[u8], new: &[u8]) -> Vec<u8> {
    let diff = with_context(name, old, new, CONTEXT);
    if str::from_utf8(&diff).is_ok() {
        diff
    } else {
        with_context(name, old, new, 0)
    }
}

fn with_context(name: &str, old: &[u8], new: &[u8], context: usize) -> Vec<u8> {
    let (old, new) = (lines(old), lines(new));
    // A tab tells `patch` where a name with spaces ends.
    let end = if name.contains(' ') { "\t" } else { "" };
    let mut diff = format!("--- {name}{end}\n+++ {name}{end}\n").into_bytes();
    for hunk in similar::group_diff_ops(operations(&old, &new), context) {
        diff.extend(format!("{}\n", similar::udiff::UnifiedHunkHeader::new(&hunk)).bytes());
        for change in hunk
            .iter()
            .flat_map(|operation| operation.iter_changes(&old, &new))
        {
            diff.extend(change.tag().to_string().bytes());
            diff.extend(change.value());
            if !change.value().ends_with(b"\n") {
                diff.extend(b"\n\\ No newline at end of file\n");
            }
        }
    }
    diff
}

/// The lines of `old` that are changed or removed, and then those before which one is added.
pub fn changed_lines(old: &[u8], new: &[u8]) -> Vec<usize> {
    let (old, new) = (lines(old), lines(new));
    let mut changes = operations(&old, &new);
    changes.retain(|change| change.tag() != DiffTag::Equal);
    changes.sort_by_key(|change| change.tag() == DiffTag::Insert);
    changes
        .iter()
        .map(|change| old.len().min(change.old_range().start + 1))
        .collect()
}

/// For each run of changed lines, `new` with that run as it was.
pub fn without_each_change(old: &[u8], new: &[u8]) -> Vec<Vec<u8>> {
    let (old, new) = (lines(old), lines(new));
    let mut texts = Vec::new();
    for change in operations(&old, &new)
        .iter()
        .filter(|change| change.tag() != DiffTag::Equal)
    {
        let range = change.new_range();
        texts.push(
            [
                &new[..range.start],
                &old[change.old_range()],
                &new[range.end..],
            ]
            .concat()
            .concat(),
        );
    }
    texts
}
