//! One version of the problem.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;
use serde::{Deserialize, Serialize};

use crate::Images;
use tempter_maze::solve::cost::ReferenceSolution;
use tempter_maze::{Bounds, Case, IoStyle, Reader, Span, Test};
use tempter_plumbing::error::{Error, Result};

/// The limits that can be asked for.
pub const TIME_LIMITS: RangeInclusive<Duration> =
    Duration::from_millis(1)..=Duration::from_secs(24 * 3600);
pub const MEMORY_LIMITS: RangeInclusive<ByteSize> = ByteSize::kib(1)..=ByteSize::tib(1);
/// What a stock Hydro takes, which is the least of the sites: 100 files, one of them its settings, and so
/// much time for all tests together.
const SITE_TESTS: usize = 49;
pub const SITE_TIME: Duration = Duration::from_secs(60);
/// Of one subtask.
pub const MAX_POINTS: u32 = 10_000;

pub const CREDIT: &str = "After ZOJ 2110 and HDU 1010, by Zheng Zhang (ZJCPC 2004)";

const ORIGINAL_TIME_LIMIT: Duration = Duration::from_secs(1);
const ORIGINAL_MEMORY_LIMIT: ByteSize = ByteSize::mib(64);

/// Everything about the problem that a setter may choose. Whatever depends on one of these is
/// handed an edition, and holds no number of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Edition {
    /// For the names of files and folders.
    pub short_name: String,
    /// Where the problem comes from.
    pub source: String,
    pub author: String,
    pub license: String,
    pub bounds: Bounds,
    pub io: Arc<IoStyle>,
    /// `None` unless somebody has chosen it. A package may then use a limit that suits its site.
    pub stated_time_limit: Option<Duration>,
    pub stated_memory_limit: Option<ByteSize>,
    pub unread_limits: UnreadLimits,
    /// By language code. There is at least one.
    pub statements: BTreeMap<String, Wording>,
    pub sample: Vec<Case>,
    pub subtasks: Vec<Subtask>,
    /// For a problem without subtasks.
    pub goal: Goal,
    /// Whether its plan holds every file to the fair plain cost.
    pub is_fair: bool,
    /// The setter's own, by their path below the folder that holds the verdicts' folders.
    pub solutions: BTreeMap<String, String>,
}

/// For each limit that another system's package seems to state, why it was not understood. They are safe to print.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct UnreadLimits {
    pub time: Option<String>,
    pub memory: Option<String>,
}

/// What a setter writes of the statement in one language. `None` stands for the built-in text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wording {
    pub title: Option<String>,
    /// The statement up to its section on input, in Markdown.
    pub story: Option<String>,
    #[serde(default, skip_serializing_if = "Images::is_empty")]
    pub images: Images,
}

/// All or nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Subtask {
    pub name: String,
    pub points: u32,
    #[serde(flatten)]
    pub bounds: Bounds,
    #[serde(flatten)]
    pub goal: Goal,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<Description>,
}

/// What the statement says of a subtask after its bounds, in Markdown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected text, or a table of text by language")]
pub enum Description {
    ForAll(String),
    ByLanguage(BTreeMap<String, String>),
}

impl Description {
    pub fn in_language(&self, code: &str) -> Option<&str> {
        match self {
            Self::ForAll(text) => Some(text),
            Self::ByLanguage(texts) => texts.get(code).map(String::as_str),
        }
    }
}

impl Subtask {
    /// The names of subtasks and of their files are used in paths.
    pub fn is_name_char(letter: char) -> bool {
        letter.is_ascii_alphanumeric() || letter == '-' || letter == '_'
    }
}

/// Which programs some tests are meant to let through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    /// The weakest reference solution that must pass.
    pub intended: Option<ReferenceSolution>,
    /// One that must time out.
    pub too_slow: Option<ReferenceSolution>,
}

/// The original problem, of 2004.
impl Default for Edition {
    fn default() -> Self {
        let sides = Span::new(2, 6);
        Self {
            short_name: "tempter".into(),
            source: CREDIT.into(),
            author: "The tempter project".into(),
            license: "permission".into(),
            bounds: Bounds {
                rows: sides,
                cols: sides,
                time: Span::new(1, 49),
                walls: Bounds::ANY_WALLS,
                max_cases: 2000,
            },
            io: IoStyle::original().clone(),
            unread_limits: UnreadLimits::default(),
            stated_time_limit: None,
            stated_memory_limit: None,
            statements: [("en".into(), Wording::default())].into(),
            sample: original_sample(),
            subtasks: Vec::new(),
            goal: Goal::default(),
            is_fair: false,
            solutions: BTreeMap::new(),
        }
    }
}

/// The sample of the original statement.
fn original_sample() -> Vec<Case> {
    let reader = Reader::new(include_str!("sample/sample.in").as_bytes(), "sample");
    reader
        .collect::<std::result::Result<_, _>>()
        .expect("the sample is well formed")
}

impl Edition {
    /// A nameless test in this edition's style.
    pub fn test(&self, cases: Vec<Case>) -> Test {
        Test::new(String::new(), cases, &self.io)
    }

    /// As many as it takes to hold the cases.
    pub fn tests(&self, cases: &[Case]) -> Vec<Test> {
        let files = cases.chunks(self.bounds.max_cases);
        files.map(|cases| self.test(cases.into())).collect()
    }

    /// How many tests every contest site takes, at this time limit.
    pub fn room_on_sites(&self) -> usize {
        SITE_TESTS.min((SITE_TIME.as_millis() / self.time_limit().as_millis()) as usize)
    }

    pub fn sample_test(&self) -> Test {
        Test::new("sample".into(), self.sample.clone(), &self.io)
    }

    /// Whether data for the original problem would do for this one, but for its style.
    pub fn takes_original_data(&self) -> bool {
        let is_original_goal = matches!(self.goal.intended, None | Some(ReferenceSolution::Plain));
        self.bounds == Self::default().bounds
            && self.subtasks.is_empty()
            && is_original_goal
            && self.time_limit() >= ORIGINAL_TIME_LIMIT
    }

    /// CPU time for one file.
    /// Fails if a default would take the place of a limit that was not understood, and that no flag has given.
    pub fn require_limits(&self, has_time_flag: bool, has_memory_flag: bool) -> Result<()> {
        let UnreadLimits { time, memory } = &self.unread_limits;
        let limits = [
            (
                "--time-limit",
                time,
                has_time_flag || self.stated_time_limit.is_some(),
            ),
            (
                "--memory-limit",
                memory,
                has_memory_flag || self.stated_memory_limit.is_some(),
            ),
        ];
        let lacking = limits.into_iter().filter(|(.., is_known)| !is_known);
        let (flags, causes): (Vec<&str>, Vec<&String>) = lacking
            .filter_map(|(flag, cause, _)| Some((flag, cause.as_ref()?)))
            .unzip();
        match causes.first() {
            Some(cause) => Err(Error::Invalid(format!(
                "{cause}; correct it, or pass {}",
                flags.join(" and ")
            ))),
            None => Ok(()),
        }
    }

    pub fn time_limit(&self) -> Duration {
        self.stated_time_limit.unwrap_or(ORIGINAL_TIME_LIMIT)
    }

    /// Resident memory for one file.
    pub fn memory_limit(&self) -> ByteSize {
        self.stated_memory_limit.unwrap_or(ORIGINAL_MEMORY_LIMIT)
    }

    /// A problem without subtasks is worth 100.
    pub fn max_score(&self) -> u32 {
        if self.subtasks.is_empty() {
            100
        } else {
            self.subtasks.iter().map(|subtask| subtask.points).sum()
        }
    }

    /// The subtasks, or else the whole problem as one, each with the `subtask` of its tests.
    pub fn stages(&self) -> Vec<(Option<usize>, Subtask)> {
        if self.subtasks.is_empty() {
            return vec![(None, self.stage(None))];
        }
        (0..).map(Some).zip(self.subtasks.clone()).collect()
    }

    /// Whether both have stages of the same names and bounds, so that the tests of one fit the other.
    pub fn has_stages_of(&self, other: &Self) -> bool {
        let outline = |edition: &Self| {
            let stages = edition.stages().into_iter();
            stages.map(|(_, stage)| (stage.name, stage.bounds))
        };
        outline(self).eq(outline(other))
    }

    /// This subtask, or the whole problem as one.
    pub fn stage(&self, subtask: Option<usize>) -> Subtask {
        match subtask {
            Some(index) => self.subtasks[index].clone(),
            None => Subtask {
                name: "all".into(),
                points: self.max_score(),
                bounds: self.bounds,
                goal: self.goal,
                description: None,
            },
        }
    }

    /// The name of a file of this stage.
    pub fn name_within(&self, stage: &Subtask, name: &str) -> String {
        if self.subtasks.is_empty() {
            name.into()
        } else {
            format!("{}-{name}", stage.name)
        }
    }

    /// For a test of this subtask, or of none.
    pub fn bounds_of(&self, subtask: Option<usize>) -> &Bounds {
        subtask.map_or(&self.bounds, |index| &self.subtasks[index].bounds)
    }
}
