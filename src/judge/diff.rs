//! Shows stray, missing and misspelt lines. It never decides a verdict.

use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use tempter_plumbing::escape;

/// Lines before the first difference.
const CONTEXT: usize = 2;
/// Lines compared. On whole files of YES and NO a diff takes seconds, and finds false matches.
const WINDOW: usize = 24;
const SHOWN: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiffLine {
    /// `-` for a line that was expected, `+` for one that was not, or a space.
    pub sign: char,
    /// From 1, in the answers for `-` and otherwise in the output.
    pub number: usize,
    /// With invisible characters made visible.
    pub text: String,
}

/// The lines round the first difference.
pub fn diff<'a>(
    expected: impl Iterator<Item = &'a [u8]> + Clone,
    got: impl Iterator<Item = &'a [u8]> + Clone,
) -> Vec<DiffLine> {
    let skipped = expected
        .clone()
        .zip(got.clone())
        .take_while(|(a, b)| a == b)
        .count()
        .saturating_sub(CONTEXT);
    let visible = |line: &[u8]| {
        if line.is_empty() {
            "(empty line)".into()
        } else {
            escape::clipped(line, 60).replace(' ', "·")
        }
    };
    let old: Vec<String> = expected.skip(skipped).take(WINDOW).map(visible).collect();
    let new: Vec<String> = got.skip(skipped).take(WINDOW).map(visible).collect();
    let [old, new] = [&old, &new].map(|lines| lines.iter().map(String::as_str).collect::<Vec<_>>());
    let diff = TextDiff::configure()
        .timeout(Duration::from_millis(100))
        .diff_slices(&old, &new);

    let mut lines = Vec::new();
    for op in diff.ops() {
        let (mut removed, mut others) = (Vec::new(), Vec::new());
        for change in diff.iter_changes(op) {
            let index = change.new_index().or(change.old_index()).unwrap_or(0);
            let line = |sign| DiffLine {
                sign,
                number: skipped + index + 1,
                text: change.value().to_owned(),
            };
            match change.tag() {
                ChangeTag::Delete => removed.push(line('-')),
                ChangeTag::Insert => others.push(line('+')),
                ChangeTag::Equal => others.push(line(' ')),
            }
        }
        // A replaced block is shown line against line, so that its second half is not cut off.
        for index in 0..removed.len().max(others.len()) {
            lines.extend(removed.get(index).cloned());
            lines.extend(others.get(index).cloned());
        }
    }
    lines.truncate(SHOWN);
    lines
}
