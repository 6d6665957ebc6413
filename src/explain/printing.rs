//! Clues from the form of the output: its spelling, its amount, and the exit code after it.

use super::{Clue, ClueKind};
use crate::judge::compare;
use crate::maze::{Framing, IoStyle};
use crate::plumbing::escape;
use crate::plumbing::wording::count;
use crate::run::Ending;
use crate::stress::Run;

/// An output taken apart, with as much goodwill as a person would have.
pub struct Printed<'a> {
    pub answers: Vec<bool>,
    /// The first answer that is not spelt as it should be.
    misspelt: Option<(&'a [u8], bool)>,
    /// The first line that holds anything else.
    other: Option<&'a [u8]>,
}

impl<'a> Printed<'a> {
    pub fn by(run: &'a Run) -> Self {
        Self::of(&run.stdout, &run.test.io)
    }

    pub fn of(output: &'a [u8], io: &IoStyle) -> Self {
        let mut printed = Self {
            answers: Vec::new(),
            misspelt: None,
            other: None,
        };
        for line in output.split(|&byte| byte == b'\n') {
            let text = line.trim_ascii();
            let is_spelt = |answer: &bool| text.eq_ignore_ascii_case(io.word(*answer).as_bytes());
            if let Some(answer) = [true, false].into_iter().find(is_spelt) {
                printed.add(answer, text, io);
                continue;
            }
            for mut rest in line.split(|byte| byte.is_ascii_whitespace() || b":>=".contains(byte)) {
                while let Some((answer, spelling)) = leading_answer(rest) {
                    printed.add(answer, spelling, io);
                    rest = &rest[spelling.len()..];
                }
                if !rest.is_empty() {
                    printed.other.get_or_insert(line.trim_ascii());
                }
            }
        }
        printed
    }

    fn add(&mut self, answer: bool, spelling: &'a [u8], io: &IoStyle) {
        self.answers.push(answer);
        if spelling != io.word(answer).as_bytes() {
            self.misspelt.get_or_insert((spelling, answer));
        }
    }
}

/// The word has to be made of answers alone, as in `Yes.` or `YESNO`.
fn leading_answer(text: &[u8]) -> Option<(bool, &[u8])> {
    for (spelling, answer) in [
        ("yes", true),
        ("no", false),
        ("n0", false),
        ("true", true),
        ("false", false),
    ] {
        let Some((start, rest)) = text.split_at_checked(spelling.len()) else {
            continue;
        };
        if !start.eq_ignore_ascii_case(spelling.as_bytes()) {
            continue;
        }
        if rest.iter().all(u8::is_ascii_punctuation) {
            return Some((answer, text));
        }
        if rest.starts_with(b"YES") || rest.starts_with(b"NO") {
            return Some((answer, start));
        }
    }
    None
}

pub fn clues(example: &Run, probed: &[Run]) -> Vec<Clue> {
    let mut clues = Vec::new();
    let mut stdout = &example.stdout[..];
    // A program that did not end by itself may have been cut off within a line.
    if !matches!(example.result.ending, Ending::Exited(_)) {
        stdout = &stdout[..memchr::memrchr(b'\n', stdout).unwrap_or(0)];
    }
    let printed = Printed::of(stdout, &example.test.io);
    let cases: usize = probed.iter().map(|run| run.test.cases.len()).sum();
    let is_right = |run: &Run| Printed::by(run).answers == run.test.answers;
    let otherwise = if is_right(example) && probed.iter().all(is_right) {
        format!(
            " Apart from that, its answers to {} are right.",
            count(cases, "case")
        )
    } else {
        String::new()
    };

    if let Some(hint) = example.result.hint {
        clues.push(Clue::new(ClueKind::Confined, hint));
    }
    if let Some((spelling, answer)) = printed.misspelt {
        let message = format!(
            "It prints `{}` where `{}` is wanted.{otherwise}",
            escape::clipped(spelling, 20),
            example.test.io.word(answer)
        );
        clues.push(Clue::new(ClueKind::Spelling, message));
    }
    if let Some(line) = printed.other {
        let message = format!(
            "It prints more than answers: `{}`.{otherwise}",
            escape::clipped(line, 50)
        );
        clues.push(Clue::new(ClueKind::ExtraOutput, message));
    }
    let has_ended = example.result.ending == Ending::Exited(0);
    if has_ended && clues.is_empty() && printed.answers == example.test.answers {
        let message = format!(
            "Each answer has to be alone on its line, with no blank line between.{otherwise}"
        );
        clues.push(Clue::new(ClueKind::Layout, message));
    }
    if let Ending::Exited(code @ 1..) = example.result.ending
        && example.result.stderr.is_empty()
        && compare(&example.test, &example.stdout).is_none()
    {
        let message = format!(
            "It answers correctly, and then exits with code {code}. A judge takes any code but 0 for a crash."
        );
        clues.push(Clue::new(ClueKind::ExitCode, message));
    }
    if example.prints_without_end() {
        let message = format!(
            "On a file of {}, it prints until a limit stops it.",
            count(example.test.cases.len(), "case")
        );
        clues.push(Clue::new(ClueKind::EndlessOutput, message));
    }
    let miscounts = |run: &Run| Printed::by(run).answers.len() != run.test.cases.len();
    let stops_after_one = probed
        .iter()
        .all(|run| miscounts(run) && Printed::by(run).answers.len() == 1);
    if has_ended
        && (miscounts(example) || (stops_after_one && printed.answers.len() == 1))
        && example.result.hint.is_none()
    {
        clues.push(miscount(example, probed));
    }
    clues
}

fn miscount(example: &Run, probed: &[Run]) -> Clue {
    let answers = |run: &Run| Printed::by(run).answers.len();
    let always = |holds: &dyn Fn(&Run) -> bool| holds(example) && probed.iter().all(holds);
    let has_many = probed.iter().any(|run| run.test.cases.len() > 1);
    let has_terminator = example.test.io.cases == Framing::Terminator;
    if always(&|run| run.stdout.trim_ascii().is_empty()) {
        Clue::new(
            ClueKind::PrintsNothing,
            "It prints nothing, on any of the files tried.",
        )
    } else if has_many && always(&|run| answers(run) == 1) {
        Clue::new(
            ClueKind::OnlyFirstCase,
            if has_terminator {
                "It gives one answer, however many cases there are. A file holds cases up to `0 0 0`."
            } else {
                "It gives one answer, however many cases there are."
            },
        )
    } else if has_terminator && always(&|run| answers(run) == run.test.cases.len() + 1) {
        Clue::new(
            ClueKind::AnswersTerminator,
            "It always gives one answer too many, as if `0 0 0` were a case.",
        )
    } else {
        let message = format!(
            "It gives {} to {}.",
            count(answers(example), "answer"),
            count(example.test.cases.len(), "case")
        );
        Clue::new(ClueKind::AnswerCount, message)
    }
}
