//! A failure as a student sees it: the maze, the outputs, the error and the walk.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::diagnose::Walk;
use crate::stress::Run;
use tempter_judge::Picture;
use tempter_judge::run::Ending;
use tempter_maze::{IoStyle, Reader};
use tempter_plumbing::escape;
use tempter_plumbing::messages::Message;

const MAX_CASES_SHOWN: usize = 4;
const MAX_LINES_SHOWN: usize = 8;

#[derive(Clone, Serialize, Deserialize)]
pub struct Exhibit {
    pub failure: Message,
    /// The input that holds just the case to draw, in the original style.
    maze: String,
    /// The style to draw it in.
    io: Arc<IoStyle>,
    /// The whole input, with the right output and the program's, if that is short.
    pub transcript: Option<[String; 3]>,
    /// What it said as it crashed.
    pub error: Option<String>,
    pub walk: Option<Walk>,
}

impl Exhibit {
    pub(super) fn of(run: &Run, walk: Option<Walk>) -> Self {
        let (cases, _) = run.up_to_failure();
        let transcript = || {
            [
                run.test.input.clone(),
                run.test.answer_text(),
                escape::excerpt(&run.stdout, MAX_LINES_SHOWN),
            ]
        };
        let error = error_in(&run.stderr).filter(|_| run.result.ending.is_crash());
        Self {
            failure: crash(run.result.ending)
                .into_iter()
                .fold(run.account(), Message::and),
            maze: IoStyle::original().input_text(&cases[cases.len() - 1..]),
            io: run.test.io.clone(),
            transcript: (run.test.cases.len() <= MAX_CASES_SHOWN).then(transcript),
            error: error.map(|lines| escape::excerpt(lines.as_bytes(), MAX_LINES_SHOWN)),
            walk,
        }
    }

    pub fn picture(&self) -> Option<Picture> {
        Some(Picture::of(
            Reader::new(self.maze.as_bytes(), "feedback").next()?.ok()?,
            &self.io,
        ))
    }
}

pub(super) fn crash(ending: Ending) -> Option<Message> {
    let signal = |name: &str| Message::new("run-signal").with("signal", name);
    Some(match ending {
        Ending::Signalled(libc::SIGSEGV | libc::SIGBUS) => signal("memory"),
        Ending::Signalled(libc::SIGFPE) => signal("division"),
        Ending::Signalled(libc::SIGABRT) => signal("abort"),
        Ending::Signalled(_) => signal("other"),
        Ending::Exited(code @ 1..) => Message::new("run-exit-code").with("code", code.to_string()),
        _ => return None,
    })
}

/// Its last lines, without those of a stack trace, which are indented and name our folders.
fn error_in(stderr: &str) -> Option<String> {
    let is_message = |line: &&str| {
        line.starts_with(|c: char| !c.is_whitespace()) && !line.starts_with("Traceback")
    };
    let lines: Vec<&str> = stderr.lines().filter(is_message).collect();
    (!lines.is_empty()).then(|| lines[lines.len().saturating_sub(MAX_LINES_SHOWN)..].join("\n"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_error_is_shown_without_its_stack_trace() {
        for (stderr, expected) in [
            (
                "Traceback (most recent call last):\n  File \"/tmp/main.py\"\nKeyError: 3\n",
                Some("KeyError: 3"),
            ),
            (
                "Exception in thread \"main\" X\n\tat Main.main(Main.java:3)\n",
                Some("Exception in thread \"main\" X"),
            ),
            ("\n", None),
        ] {
            assert_eq!(super::error_in(stderr).as_deref(), expected);
        }
    }
}
