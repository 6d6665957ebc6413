//! An edition's statement in one language, section by section.
//!
//! The sections on input, output and subtasks are written from the bounds, so they cannot disagree
//! with the data or with each other.

use super::{Edition, Subtask, Wording};
use crate::maze::Bounds;

/// The built-in words of one language.
pub struct Phrases {
    code: &'static str,
    pub title: &'static str,
    pub story: &'static str,
    input: &'static str,
    output: &'static str,
    /// What YES and NO mean, in the built-in story and in any other.
    outcomes: [[&'static str; 2]; 2],
    and: &'static str,
    subtasks: &'static str,
    subtask: &'static str,
    max_cases: &'static str,
    pub input_heading: &'static str,
    pub output_heading: &'static str,
    pub subtasks_heading: &'static str,
    pub sample_heading: &'static str,
    pub sample_input_heading: &'static str,
    pub sample_output_heading: &'static str,
    pub limits: &'static str,
}

const ENGLISH: Phrases = Phrases {
    code: "en",
    title: "Tempter of the Bone",
    story: include_str!("statement/en/story.md"),
    input: include_str!("statement/en/input.md"),
    output: include_str!("statement/en/output.md"),
    outcomes: [
        ["the dog can escape", "it cannot"],
        [
            "a path leads from `S` to `D` in exactly $T$ steps without entering any cell twice",
            "none does",
        ],
    ],
    and: " and ",
    subtasks: "A subtask earns its points only if all of its tests are passed. The sample earns none.",
    subtask: "Subtask {number} ({points} points): {bounds}.",
    max_cases: "at most ${max_cases}$ cases",
    input_heading: "Input",
    output_heading: "Output",
    subtasks_heading: "Subtasks",
    sample_heading: "Sample",
    sample_input_heading: "Sample input",
    sample_output_heading: "Sample output",
    limits: "Time limit: {seconds} s. Memory limit: {mebibytes} MiB.",
};

const CHINESE: Phrases = Phrases {
    code: "zh",
    title: "骨头的诱惑",
    story: include_str!("statement/zh/story.md"),
    input: include_str!("statement/zh/input.md"),
    output: include_str!("statement/zh/output.md"),
    outcomes: [
        ["小狗能逃出迷宫", ""],
        [
            "存在一条从 `S` 到 `D`、恰好 $T$ 步且不重复进入任何格子的路径",
            "",
        ],
    ],
    and: "，",
    subtasks: "只有通过一个子任务的全部测试点，才能得到它的分数。样例不计分。",
    subtask: "子任务 {number}（{points} 分）：{bounds}。",
    max_cases: "至多 ${max_cases}$ 组数据",
    input_heading: "输入格式",
    output_heading: "输出格式",
    subtasks_heading: "子任务",
    sample_heading: "样例",
    sample_input_heading: "样例输入",
    sample_output_heading: "样例输出",
    limits: "时间限制：{seconds} 秒。内存限制：{mebibytes} MiB。",
};

impl Phrases {
    /// For a code such as `zh` or `en-GB`, if the language is built in.
    pub fn of(code: &str) -> Option<&'static Self> {
        let language = code.split(['-', '_']).next()?;
        [&ENGLISH, &CHINESE]
            .into_iter()
            .find(|phrases| phrases.code == language)
    }

    fn bounds(&self, bounds: &Bounds) -> String {
        let mut formulas = Vec::new();
        for inequality in bounds.inequalities() {
            formulas.push(format!("${}$", inequality.replace('≤', "\\le")));
        }
        formulas.join(self.and)
    }

    fn subtask(&self, number: usize, subtask: &Subtask, edition: &Edition) -> String {
        let mut bounds = self.bounds(&subtask.bounds);
        if subtask.bounds.max_cases != edition.bounds.max_cases {
            bounds += self.and;
            bounds += &self
                .max_cases
                .replace("{max_cases}", &subtask.bounds.max_cases.to_string());
        }
        self.subtask
            .replace("{number}", &number.to_string())
            .replace("{points}", &subtask.points.to_string())
            .replace("{bounds}", &bounds)
    }
}

/// The title and the credit are plain text. The rest is Markdown, with formulas between dollar
/// signs and no final newline.
pub struct Statement {
    pub language: String,
    pub phrases: &'static Phrases,
    pub title: String,
    pub story: String,
    pub input: String,
    pub output: String,
    pub subtasks: Option<String>,
    pub credit: String,
}

impl Statement {
    /// In each of the edition's languages, English first.
    pub fn all(edition: &Edition) -> Vec<Self> {
        let mut statements = Vec::new();
        for (code, wording) in &edition.statements {
            statements.push(Self::new(edition, code, wording));
        }
        statements.sort_by_key(|statement| statement.language != "en");
        statements
    }

    /// For where there is room for only one.
    pub fn first(edition: &Edition) -> Self {
        Self::all(edition).remove(0)
    }

    fn new(edition: &Edition, code: &str, wording: &Wording) -> Self {
        let phrases = Phrases::of(code).unwrap_or(&ENGLISH);
        let story = wording.story.as_deref().unwrap_or(phrases.story).trim();
        let has_own_story = story != phrases.story.trim();
        let [success, failure] = phrases.outcomes[usize::from(has_own_story)];
        let input = phrases
            .input
            .replace("{max_cases}", &edition.bounds.max_cases.to_string())
            .replace("{bounds}", &phrases.bounds(&edition.bounds));
        let output = phrases
            .output
            .replace("{success}", success)
            .replace("{failure}", failure);

        let mut subtasks = None;
        for (number, subtask) in (1..).zip(&edition.subtasks) {
            let list = subtasks.get_or_insert_with(|| format!("{}\n", phrases.subtasks));
            *list += &format!("\n- {}", phrases.subtask(number, subtask, edition));
        }
        Self {
            language: code.into(),
            phrases,
            title: wording.title.as_deref().unwrap_or(phrases.title).into(),
            story: story.into(),
            input: input.trim_end().into(),
            output: output.trim_end().into(),
            subtasks,
            credit: format!("{}.", edition.source.trim_end_matches('.')),
        }
    }

    /// The sections after the story, each with its heading.
    pub fn sections(&self) -> Vec<(&'static str, &str)> {
        let mut sections = vec![
            (self.phrases.input_heading, self.input.as_str()),
            (self.phrases.output_heading, self.output.as_str()),
        ];
        if let Some(subtasks) = &self.subtasks {
            sections.push((self.phrases.subtasks_heading, subtasks));
        }
        sections
    }
}
