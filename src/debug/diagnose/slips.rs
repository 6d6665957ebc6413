//! Clues from the form of the output: each slip of input or output, and the number of answers.

use super::{Clue, ClueKind};
use crate::stress::{Intolerance, Run, Subject};
use tempter_judge::run::{Ending, MISSING_MODULE};
use tempter_judge::{Printed, Slip};
use tempter_maze::{Framing, IoStyle};
use tempter_plumbing::escape;
use tempter_plumbing::messages::Message;
use tempter_source::{Node, Shape, Source, Syntax};

const MAX_QUOTED: usize = 50;
const FRAGILE_READERS: [&str; 9] = [
    "getchar", "getc", "get", "gets", "fgets", "getline", "readLine", "nextLine", "readline",
];

pub fn clue(slip: &Slip, io: &IoStyle) -> Clue {
    let quoted = |bytes: &[u8]| escape::clipped(bytes, MAX_QUOTED);
    let (kind, message) = match slip {
        Slip::Spelling { got, answer } => (
            ClueKind::Spelling,
            Message::new("slip-spelling")
                .with("got", quoted(got))
                .with("wanted", io.word(*answer)),
        ),
        Slip::ExtraOutput(line) => (
            ClueKind::ExtraOutput,
            Message::new("slip-extra-output").with("line", quoted(line)),
        ),
        Slip::CellsAsWords => (ClueKind::CellsAsWords, Message::new("slip-cells-as-words")),
        Slip::Layout => (ClueKind::Layout, Message::new("slip-layout")),
        Slip::BadExit(Ending::Exited(code)) => (
            ClueKind::ExitCode,
            Message::new("slip-exit-code").with("code", *code),
        ),
        Slip::BadExit(_) => (ClueKind::ExitCode, Message::new("slip-late-crash")),
        Slip::Files(files) => {
            let input = files
                .input
                .as_deref()
                .filter(|_| files.input != io.input_file);
            let output = files
                .output
                .as_deref()
                .filter(|_| files.output != io.output_file);
            let reads = input.map(|name| Message::new("slip-reads-file").with("name", name));
            let writes = output.map(|name| Message::new("slip-writes-file").with("name", name));
            (
                ClueKind::Confined,
                reads
                    .into_iter()
                    .chain(writes)
                    .reduce(Message::and)
                    .unwrap_or(Message::new("slip-standard-streams")),
            )
        }
        Slip::Framing(Framing::Single) => (ClueKind::OnlyFirstCase, Message::new("slip-one-case")),
        Slip::Framing(Framing::Count) => (ClueKind::Framing, Message::new("slip-reads-count")),
        Slip::Framing(_) if io.cases == Framing::Count => {
            (ClueKind::Framing, Message::new("slip-ignores-count"))
        }
        Slip::Framing(Framing::Terminator) => {
            (ClueKind::Framing, Message::new("slip-needs-terminator"))
        }
        Slip::Framing(Framing::EndOfFile) => (
            ClueKind::AnswersTerminator,
            Message::new("slip-answers-terminator"),
        ),
    };
    Clue::new(kind, message)
}

/// For a failure that no slip accounts for.
pub fn miscount(example: &Run, probed: &[Run], has_style: bool) -> Option<Clue> {
    let cases = example.test.cases.len();
    let answers = Printed::of(&example.stdout, &example.test.io, cases)
        .answers
        .len();
    if example
        .result
        .hint
        .is_some_and(|hint| hint != MISSING_MODULE)
        && !has_style
    {
        Some(Clue::new(
            ClueKind::Confined,
            Message::new("clue-opens-file"),
        ))
    } else if example.prints_without_end() {
        Some(Clue::new(
            ClueKind::EndlessOutput,
            Message::new("clue-endless-output").with("cases", cases),
        ))
    } else if example.result.ending != Ending::Exited(0) || answers == cases {
        None
    } else if probed
        .iter()
        .chain([example])
        .all(|run| run.stdout.trim_ascii().is_empty())
    {
        Some(Clue::new(
            ClueKind::PrintsNothing,
            Message::new("clue-prints-nothing"),
        ))
    } else {
        Some(Clue::new(
            ClueKind::AnswerCount,
            Message::new("clue-answer-count")
                .with("answers", answers)
                .with("cases", cases),
        ))
    }
}

/// For a program that breaks on input which is less tidy than a contest's. Its line is the first that
/// reads a character or a line at a time.
pub fn untidy_input(subject: Subject, intolerance: &Intolerance) -> Clue {
    let source = subject
        .runner
        .source_of(subject.submission)
        .and_then(|(language, bytes)| Source::parse(Syntax::of(&language.key)?, bytes));
    let is_fragile = |call: &Node| {
        FRAGILE_READERS.contains(&call.name())
            || (call.name() == "scanf" && call.text().contains("\"%c"))
    };
    let line = source
        .filter(|_| intolerance.key != "end")
        .and_then(|source| {
            source
                .all(Shape::Call)
                .into_iter()
                .find(is_fragile)
                .map(Node::line)
        });
    Clue {
        line,
        ..Clue::new(
            ClueKind::UntidyInput,
            Message::new("untidy-input").with("form", intolerance.key),
        )
    }
}
