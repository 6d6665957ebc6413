//! Compares a program's output with the answers, by position and by exact letter case.

use crate::Picture;
use crate::diff::{DiffLine, diff};
use tempter_maze::IoStyle;
use tempter_plumbing::escape;
use tempter_problem::dataset::Test;

/// How an output fails to be the answers.
#[derive(Clone)]
pub struct Mismatch {
    /// Whether the words are right, and only their lines are wrong.
    pub is_presentation: bool,
    /// `None` if every case has its answer and the trouble lies elsewhere.
    pub wrong_case: Option<WrongCase>,
    /// Empty if the output is one answer for each case, where a diff would mislead.
    pub diff: Vec<DiffLine>,
}

/// The first case without its answer.
#[derive(Clone)]
pub struct WrongCase {
    /// From 1.
    pub number: usize,
    pub picture: Picture,
    pub expected: bool,
    /// The word in its place, safe to print; `None` if the output had ended.
    pub got: Option<String>,
}

/// The lines, without trailing blanks and without empty lines at the end.
fn lines(output: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let text = output.trim_ascii_end();
    text.split(|&byte| byte == b'\n')
        .map(<[u8]>::trim_ascii_end)
        .filter(|_| !text.is_empty())
}

/// The output as answers, if every line is one.
pub fn replies(output: &[u8], io: &IoStyle) -> Option<Vec<bool>> {
    let mut replies = Vec::new();
    for line in lines(output) {
        let is_yes = line == io.yes.as_bytes();
        if !is_yes && line != io.no.as_bytes() {
            return None;
        }
        replies.push(is_yes);
    }
    Some(replies)
}

pub fn compare(test: &Test, output: &[u8]) -> Option<Mismatch> {
    let io = &test.io;
    let expected = test
        .answers
        .iter()
        .map(|&answer| io.word(answer).as_bytes());
    // The first test is the usual case, and far quicker.
    if output == test.answer_text().as_bytes() || lines(output).eq(expected.clone()) {
        return None;
    }
    let given = replies(output, io).filter(|given| given.len() == test.answers.len());
    let is_well_formed = given.is_some();
    let mut words = output
        .split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty());
    let mut wrong_case = None;
    for (index, (case, answer)) in test.answered().enumerate() {
        // An answer may have several words, and the two answers different numbers of them.
        let likely = given.as_ref().map_or(answer, |given| given[index]);
        let got: Vec<&[u8]> = words
            .by_ref()
            .take(io.word(likely).split(' ').count())
            .collect();
        let got = got.join(&b' ');
        if got != io.word(answer).as_bytes() {
            wrong_case = Some(WrongCase {
                number: index + 1,
                picture: Picture::of(*case, io),
                expected: answer,
                got: (!got.is_empty()).then(|| escape::clipped(&got, 40)),
            });
            break;
        }
    }
    Some(Mismatch {
        is_presentation: wrong_case.is_none() && words.next().is_none(),
        wrong_case,
        diff: if is_well_formed {
            Vec::new()
        } else {
            diff(expected, lines(output))
        },
    })
}

impl Mismatch {
    /// One line that says what is wrong.
    pub fn summary(&self) -> String {
        match &self.wrong_case {
            Some(WrongCase {
                number,
                expected,
                got,
                picture,
            }) => {
                format!(
                    "case {number}: expected {}, got {}",
                    picture.io.word(*expected),
                    got.as_deref().unwrap_or("nothing")
                )
            }
            None if self.is_presentation => "the answers are right, but not one to a line".into(),
            None => "there is more output after the last answer".into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    fn check(output: &str) -> Option<Mismatch> {
        let cases = tempter_maze::shorthand("2 2 1 SD/.. + 2 2 2 SD/.. + 2 2 3 SD/..");
        compare(&Test::unnamed(cases), output.as_bytes())
    }

    #[test]
    fn an_answer_may_have_several_words() {
        let io = Arc::new(IoStyle {
            yes: "go".into(),
            no: "go home".into(),
            ..IoStyle::default()
        });
        let cases = tempter_maze::shorthand("2 2 1 SD/.. + 2 2 2 SD/..");
        let test = Test::new(String::new(), cases, &io);
        for (output, summary) in [
            ("go\ngo home \r\n", None),
            ("go home\ngo\n", Some("case 1: expected go, got go home")),
            ("go\nNO\n", Some("case 2: expected go home, got NO")),
            (
                "go go home\n",
                Some("the answers are right, but not one to a line"),
            ),
        ] {
            let mismatch = compare(&test, output.as_bytes());
            assert_eq!(mismatch.map(|it| it.summary()).as_deref(), summary);
        }
    }

    #[test]
    fn line_ends_and_trailing_blanks_do_not_matter() {
        for output in [
            "YES\nNO\nYES\n",
            "YES\r\nNO\r\nYES\r\n",
            "YES \nNO\t\nYES",
            "YES\nNO\nYES\n\n",
        ] {
            assert!(check(output).is_none(), "{output:?}");
        }
    }

    #[test]
    fn right_words_on_wrong_lines_are_a_presentation_error() {
        for output in [
            "YES NO YES\n",
            "YES\n\nNO\nYES\n",
            " YES\nNO\nYES\n",
            "\nYES\nNO\nYES\n",
        ] {
            assert!(
                check(output).is_some_and(|m| m.is_presentation && !m.diff.is_empty()),
                "{output:?}"
            );
        }
    }

    #[test]
    fn a_wrong_answer_names_its_case_and_gets_a_diff_only_if_malformed() {
        for (output, summary, has_diff) in [
            ("YES\nYES\nNO\n", "case 2: expected NO, got YES", false),
            ("Yes\nNO\nYES\n", "case 1: expected YES, got Yes", true),
            ("YES\nNO\n", "case 3: expected YES, got nothing", true),
            ("", "case 1: expected YES, got nothing", true),
            (
                "YES\nNO\nYES\nNO\n",
                "there is more output after the last answer",
                true,
            ),
            (
                "YES\nNO\u{a0}\nYES\n",
                "case 2: expected NO, got NO\\u{a0}",
                true,
            ),
        ] {
            let mismatch = check(output).unwrap();
            assert_eq!(
                (mismatch.summary().as_str(), !mismatch.diff.is_empty()),
                (summary, has_diff)
            );
            assert!(!mismatch.is_presentation);
        }
    }
}
