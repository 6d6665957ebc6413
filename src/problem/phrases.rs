//! The built-in words of a statement, in each language. A name between braces is filled in.

pub struct Phrases {
    pub code: &'static str,
    pub title: &'static str,
    pub story: &'static str,
    pub(super) input: &'static str,
    pub(super) one_case: &'static str,
    pub(super) many_cases: &'static str,
    pub(super) counted_cases: &'static str,
    pub(super) terminator: &'static str,
    pub(super) end_of_file: &'static str,
    pub(super) input_file: &'static str,
    pub(super) output_file: &'static str,
    pub(super) one_answer: &'static str,
    pub(super) many_answers: &'static str,
    /// What YES and NO mean, in the built-in story and in any other.
    pub(super) outcomes: [[&'static str; 2]; 2],
    pub(super) and: &'static str,
    pub(super) subtasks: &'static str,
    pub(super) subtask: &'static str,
    pub(super) max_cases: &'static str,
    pub(super) only_case: &'static str,
    pub(super) no_walls: &'static str,
    pub(super) walls: &'static str,
    pub(super) sample_yes: &'static str,
    pub(super) sample_no: &'static str,
    pub input_heading: &'static str,
    pub output_heading: &'static str,
    pub subtasks_heading: &'static str,
    pub sample_heading: &'static str,
    pub sample_input_heading: &'static str,
    pub sample_output_heading: &'static str,
    pub note_heading: &'static str,
    pub limits: &'static str,
    /// A heading, a sentence and the head of a table.
    pub language_limits: &'static str,
}

pub const ENGLISH: Phrases = Phrases {
    code: "en",
    title: "Tempter of the Bone",
    story: include_str!("statement/en/story.md"),
    input: include_str!("statement/en/input.md"),
    one_case: "The input holds one case. It begins with",
    many_cases: "The input holds between $1$ and ${max_cases}$ cases. Each begins with",
    counted_cases: "The first line holds the number of cases, $C$ ({count}). Each case begins with",
    terminator: "The line `0 0 0` ends the input, and is not a case.",
    end_of_file: "The cases go on to the end of the input.",
    input_file: "Read from the file `{name}`, and not from standard input.",
    output_file: "Write to the file `{name}`, and not to standard output.",
    one_answer: "Print one line: `{yes}` if {success}, and `{no}` if {failure}.",
    many_answers: "For each case print one line: `{yes}` if {success}, and `{no}` if {failure}.",
    outcomes: [
        ["the dog can escape", "it cannot"],
        [
            "a path leads from `{start}` to `{door}` in exactly $T$ steps without entering any cell twice",
            "none does",
        ],
    ],
    and: " and ",
    subtasks: "A subtask earns its points only if all of its tests are passed. The sample earns none.",
    subtask: "Subtask {number} ({points} points): {bounds}.",
    max_cases: "at most ${max_cases}$ cases",
    only_case: "one case",
    no_walls: "no walls",
    walls: "walls on {share} of the cells, rounded to the nearest cell",
    sample_yes: "Case {number}: this path has exactly ${time}$ steps. The numbers show their order.",
    sample_no: "Case {number}: no path from the start to the door has exactly ${time}$ steps.",
    input_heading: "Input",
    output_heading: "Output",
    subtasks_heading: "Subtasks",
    sample_heading: "Sample",
    sample_input_heading: "Sample input",
    sample_output_heading: "Sample output",
    note_heading: "Note on the sample",
    limits: "Time limit: {seconds} s. Memory limit: {mebibytes} MiB.",
    language_limits: "## Limits\n\nThe limits are for each test. When tempter judges, some languages get more.\n\n\
                      | Language | CPU time | Memory |\n|---|--:|--:|",
};

const CHINESE: Phrases = Phrases {
    code: "zh",
    title: "骨头的诱惑",
    story: include_str!("statement/zh/story.md"),
    input: include_str!("statement/zh/input.md"),
    one_case: "输入只有一组数据。第一行是",
    many_cases: "输入包含 $1$ 到 ${max_cases}$ 组数据。每组数据的第一行是",
    counted_cases: "第一行是数据组数 $C$（{count}）。每组数据的第一行是",
    terminator: "输入以一行 `0 0 0` 结束，这一行不是一组数据。",
    end_of_file: "请一直读到输入结束。",
    input_file: "从文件 `{name}` 读入，而不是标准输入。",
    output_file: "输出到文件 `{name}`，而不是标准输出。",
    one_answer: "输出一行：如果{success}，输出 `{yes}`；否则输出 `{no}`。",
    many_answers: "对每组数据输出一行：如果{success}，输出 `{yes}`；否则输出 `{no}`。",
    outcomes: [
        ["小狗能逃出迷宫", ""],
        [
            "存在一条从 `{start}` 到 `{door}`、恰好 $T$ 步且不重复进入任何格子的路径",
            "",
        ],
    ],
    and: "，",
    subtasks: "只有通过一个子任务的全部测试点，才能得到它的分数。样例不计分。",
    subtask: "子任务 {number}（{points} 分）：{bounds}。",
    max_cases: "至多 ${max_cases}$ 组数据",
    only_case: "只有一组数据",
    no_walls: "没有墙",
    walls: "墙占格子总数的 {share}（四舍五入到整格）",
    sample_yes: "第 {number} 组：下面这条路径恰好 ${time}$ 步，数字表示先后顺序。",
    sample_no: "第 {number} 组：从起点到门没有恰好 ${time}$ 步的路径。",
    input_heading: "输入格式",
    output_heading: "输出格式",
    subtasks_heading: "子任务",
    sample_heading: "样例",
    sample_input_heading: "样例输入",
    sample_output_heading: "样例输出",
    note_heading: "样例解释",
    limits: "时间限制：{seconds} 秒。内存限制：{mebibytes} MiB。",
    language_limits: "## 限制\n\n以上限制针对每个测试点。由 tempter 评测时，下列语言的限制更宽。\n\n\
                      | 语言 | CPU 时间 | 内存 |\n|---|--:|--:|",
};

impl Phrases {
    /// For a code such as `zh` or `en-GB`, if the language is built in.
    pub fn of(code: &str) -> Option<&'static Self> {
        let language = code.split(['-', '_']).next()?;
        [&ENGLISH, &CHINESE]
            .into_iter()
            .find(|phrases| phrases.code == language)
    }
}
