//! The difference between a source and its patched form.

use similar::Algorithm;

const CONTEXT: usize = 2;

/// As `patch` and `git apply` take it, in the source's own encoding.
pub fn unified_diff(name: &str, old: &[u8], new: &[u8]) -> Vec<u8> {
    let (old, new) = (lines(old), lines(new));
    // A tab tells `patch` where a name with spaces ends.
    let end = if name.contains(' ') { "\t" } else { "" };
    let mut diff = format!("--- {name}{end}\n+++ {name}{end}\n").into_bytes();
    let operations = similar::capture_diff_slices(Algorithm::Myers, &old, &new);
    for hunk in similar::group_diff_ops(operations, CONTEXT) {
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

fn lines(bytes: &[u8]) -> Vec<&[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n').collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn context_is_kept_in_any_encoding() {
        let (old, new) = (b"// \xe9\na\nb", b"// \xe9\nc\nb");
        let expected = b"--- a b\t\n+++ a b\t\n@@ -1,3 +1,3 @@\n // \xe9\n-a\n+c\n b\n\\ No newline at end of file\n";
        assert_eq!(unified_diff("a b", old, new), expected);
    }
}
