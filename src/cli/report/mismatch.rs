//! What is shown of a failed run: the maze, the diff, and what else the program said.

use super::console::{BAD, CAUTION, GOOD, paint};
use super::indented;
use tempter_judge::{Mismatch, Picture, TestResult, Verdict};
use tempter_maze::draw;
use tempter_plumbing::messages::Lang;

pub fn verdict(verdict: Option<Verdict>) -> String {
    match verdict {
        Some(Verdict::Accepted) => paint(GOOD, Verdict::Accepted),
        Some(verdict) => paint(BAD, verdict),
        None => paint(CAUTION, "error"),
    }
}

pub fn promise_kept(is_kept: bool, folder: &str) -> String {
    if is_kept {
        paint(GOOD, "as promised")
    } else {
        paint(BAD, format!("not {folder}"))
    }
}

/// The answer and its reason in one line, then the maze.
pub fn picture(picture: &Picture, lang: Lang) -> String {
    format!(
        "{}\n{}",
        picture.caption().text(lang),
        draw(
            &picture.case.maze,
            picture.evidence.path(),
            picture.io.letters()
        )
    )
}

/// The maze that was answered wrongly, and the diff where there is one.
pub fn in_full(mismatch: &Mismatch) -> String {
    let mut text = String::new();
    if let Some(wrong) = &mismatch.wrong_case {
        text += &format!("\n{}", indented(&picture(&wrong.picture, Lang::English)));
    }
    text + &diff(mismatch)
}

pub fn diff(mismatch: &Mismatch) -> String {
    let mut text = String::new();
    if !mismatch.diff.is_empty() {
        text += "\n    line  (- expected, + got)\n";
    }
    for line in &mismatch.diff {
        let change = format!("{} {}", line.sign, line.text);
        let change = match line.sign {
            '-' => paint(GOOD, change),
            '+' => paint(BAD, change),
            _ => change,
        };
        text += &format!("    {:>4}  {change}\n", line.number);
    }
    text
}

/// What the program said on standard error, and what the sandbox may have done to it.
pub fn circumstances(result: &TestResult) -> String {
    let mut text = String::new();
    if !result.stderr.is_empty() {
        text += &format!("\nIts standard error:\n{}", indented(&result.stderr));
    }
    if let Some(hint) = &result.hint {
        text += &format!("\n{} {hint}\n", paint(CAUTION, "hint:"));
    }
    text
}
