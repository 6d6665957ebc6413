//! One true thing about a failure.

use serde::Serialize;

use tempter_plumbing::messages::Message;

/// In the order in which they are shown: the more a kind explains, the earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ClueKind {
    Confined,
    Spelling,
    ExtraOutput,
    Layout,
    ExitCode,
    PrintsNothing,
    OnlyFirstCase,
    AnswersTerminator,
    Framing,
    CellsAsWords,
    MisreadsBoard,
    AnswerCount,
    EndlessRecursion,
    EndlessLoop,
    EndlessOutput,
    Crash,
    DependsOnOptimisation,
    Flaky,
    AlwaysNo,
    AlwaysYes,
    Inverted,
    IgnoresWalls,
    TooManyCases,
    LeaksBetweenCases,
    NoParityCut,
    NoDepthCut,
    NoStopOnSuccess,
    NoCellCountCut,
    MatchesFault,
    Sanitizer,
    FailsOnlyWhen,
    Warning,
    OneSided,
    UntidyInput,
}

impl ClueKind {
    /// As in JSON.
    pub fn name(self) -> String {
        let name = serde_json::to_value(self).unwrap_or_default();
        name.as_str().unwrap_or_default().into()
    }

    /// Many faults together would mimic a program that answers another question, or none.
    pub fn rules_out_catalogue(self) -> bool {
        use ClueKind::*;
        matches!(
            self,
            PrintsNothing | AlwaysNo | AlwaysYes | Inverted | IgnoresWalls
        )
    }
}

#[derive(Clone)]
pub struct Clue {
    pub kind: ClueKind,
    /// In the user's own file.
    pub line: Option<usize>,
    pub message: Message,
    /// `false` for a tool's finding that nothing ties to this failure.
    pub is_related: bool,
}

impl Clue {
    pub fn new(kind: ClueKind, message: Message) -> Self {
        Self {
            kind,
            line: None,
            message,
            is_related: true,
        }
    }

    pub fn with_line(&self) -> Message {
        match self.line {
            Some(line) => Message::new("at-line")
                .with("line", line)
                .with("text", self.message.clone()),
            None => self.message.clone(),
        }
    }
}
