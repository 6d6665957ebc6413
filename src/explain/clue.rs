//! One true thing about a failure.

use serde::Serialize;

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

    pub(super) fn rules_out_catalogue(self) -> bool {
        use ClueKind::*;
        matches!(
            self,
            Confined
                | PrintsNothing
                | OnlyFirstCase
                | AlwaysNo
                | AlwaysYes
                | Inverted
                | IgnoresWalls
        )
    }
}

#[derive(Clone, Serialize)]
pub struct Clue {
    pub kind: ClueKind,
    /// In the user's own file.
    pub line: Option<usize>,
    /// Whole sentences, safe to print.
    pub message: String,
    /// `false` for a tool's finding that nothing ties to this failure.
    #[serde(rename = "related")]
    pub is_related: bool,
}

impl Clue {
    pub fn new(kind: ClueKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            line: None,
            message: message.into(),
            is_related: true,
        }
    }
}
