//! The files that go into packages.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::Edition;
use tempter_maze::solve::cost::ReferenceSolution;
use tempter_maze::{Bounds, Framing, IoStyle, TERMINATOR};
use tempter_plumbing::hash::sha256;
use tempter_plumbing::messages::Lang;

#[derive(Clone, Copy)]
pub struct ShippedFile {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! shipped {
    ($folder:literal, $name:literal) => {
        ShippedFile {
            name: $name,
            text: include_str!(concat!($folder, "/", $name)),
        }
    };
}

pub const PLAIN_DFS: ShippedFile = shipped!("solutions/accepted", "plain_dfs.cpp");
pub const TEXTBOOK_DFS: ShippedFile = shipped!("solutions/accepted", "textbook_dfs.c");
pub const PRUNED_DFS: ShippedFile = shipped!("solutions/accepted", "pruned_dfs.cpp");
pub const NO_PARITY_DFS: ShippedFile = shipped!("solutions/time_limit_exceeded", "no_parity_dfs.c");
pub const FLOOD_FILL_DFS: ShippedFile = shipped!("solutions/accepted", "flood_fill_dfs.cpp");
pub const FRONTIER_DP: ShippedFile = shipped!("solutions/accepted", "frontier_dp.cpp");

/// The program that a reference solution of the ladder stands for.
pub fn program_of(solution: ReferenceSolution) -> ShippedFile {
    match solution {
        ReferenceSolution::NoParity => NO_PARITY_DFS,
        ReferenceSolution::Textbook => TEXTBOOK_DFS,
        ReferenceSolution::Pruned => FLOOD_FILL_DFS,
        ReferenceSolution::Frontier => FRONTIER_DP,
        ReferenceSolution::Plain
        | ReferenceSolution::NoDepthStop
        | ReferenceSolution::SearchesOn => PLAIN_DFS,
    }
}

pub struct WrongSolution {
    pub file: ShippedFile,
    /// Its name in the catalogue.
    pub fault: &'static str,
    /// Whether it searches as the textbook DFS does, and so can time out where that does.
    pub searches: bool,
}

pub const WRONG_SOLUTIONS: [WrongSolution; 4] = [
    WrongSolution {
        file: shipped!("solutions/wrong_answer", "shortest_path.cpp"),
        fault: "shortest-path-only",
        searches: false,
    },
    WrongSolution {
        file: shipped!("solutions/wrong_answer", "cell_count_off_by_one.c"),
        fault: "cell-count-off-by-one",
        searches: true,
    },
    WrongSolution {
        file: shipped!("solutions/wrong_answer", "found_flag_not_reset.c"),
        fault: "found-flag-not-reset",
        searches: true,
    },
    WrongSolution {
        file: shipped!("solutions/wrong_answer", "signed_parity.c"),
        fault: "signed-parity",
        searches: true,
    },
];

const INVALID_INPUTS: [ShippedFile; 5] = [
    shipped!("invalid", "after_terminator.in"),
    shipped!("invalid", "no_start.in"),
    shipped!("invalid", "short_row.in"),
    shipped!("invalid", "two_doors.in"),
    shipped!("invalid", "zero_time.in"),
];

/// The built-in story, in Markdown.
pub fn story(lang: Lang) -> &'static str {
    match lang {
        Lang::English => include_str!("statement/en/story.md"),
        Lang::Chinese => include_str!("statement/zh/story.md"),
    }
}

/// What `init` writes, with gaps for its options.
pub const PLAN: &str = include_str!("plan.toml");

/// They judge output just as tempter does, by Kattis's protocol and by testlib's.
pub const OUTPUT_VALIDATOR: &str = include_str!("validators/output.cpp");
pub const TESTLIB_CHECKER: &str = include_str!("validators/checker.cpp");

/// Standalone C++. `--group 1`, `--group 2` and so on choose the bounds of a subtask.
pub fn input_validator(edition: &Edition, for_testlib: bool) -> String {
    let mut rows = Vec::new();
    let subtasks = edition.subtasks.iter().map(|subtask| &subtask.bounds);
    for bounds in [&edition.bounds].into_iter().chain(subtasks) {
        let Bounds {
            rows: n,
            cols: m,
            time: t,
            walls,
            max_cases,
        } = bounds;
        let [n, m, t, walls] =
            [n, m, t, walls].map(|span| format!("{{{}, {}}}", span.low(), span.high()));
        rows.push(format!("{{{n}, {m}, {t}, {walls}, {max_cases}}}"));
    }
    let io = &edition.io;
    let framing = match io.cases {
        Framing::Terminator => "TERMINATOR",
        Framing::Count => "COUNT",
        // The bounds allow only one case.
        Framing::EndOfFile | Framing::Single => "END_OF_FILE",
    };
    let letters = [io.floor, io.wall, io.start, io.door].map(c_char);
    let (valid, invalid) = if for_testlib { (0, 3) } else { (42, 43) };
    let defines = format!(
        "#define BOUNDS {}\n#define FRAMING {framing}\n#define LETTERS {}\n#define VALID {valid}\n#define INVALID {invalid}\n",
        rows.join(", "),
        letters.join(", ")
    );
    defines + "\n" + include_str!("validators/input.cpp")
}

/// The names and texts of inputs that the edition's validator has to reject.
pub fn invalid_inputs(edition: &Edition) -> Vec<(&'static str, String)> {
    let io = &edition.io;
    let mut inputs = Vec::new();
    for file in INVALID_INPUTS {
        let body = file.text.strip_suffix(TERMINATOR).unwrap_or(file.text);
        let cases = body.lines().filter(|line| line.contains(' ')).count();
        let mut text = io.opening(cases as u64);
        for letter in body.chars() {
            text.push(if ".XSD".contains(letter) {
                io.letters().spell(letter)
            } else {
                letter
            });
        }
        text += io.closing();
        if tempter_maze::read_strictly(text.as_bytes(), "", &edition.bounds, io).is_err() {
            inputs.push((file.name, text));
        }
    }
    inputs
}

/// The shipped solution of which this is a copy, in any style, that nobody has edited.
pub fn unedited(text: &str) -> Option<ShippedFile> {
    let (first_line, rest) = text.split_once('\n').unwrap_or_default();
    let right = [
        PLAIN_DFS,
        TEXTBOOK_DFS,
        PRUNED_DFS,
        NO_PARITY_DFS,
        FLOOD_FILL_DFS,
        FRONTIER_DP,
    ];
    let wrong = WRONG_SOLUTIONS.map(|solution| solution.file);
    right.into_iter().chain(wrong).find(|file| {
        file.text.lines().eq(text.lines()) || file.stamp(rest) == first_line.trim_end()
    })
}

impl ShippedFile {
    /// For a setter's folder. In another style than the original, its first line tells whether it is edited.
    pub fn copy_in_style(self, io: &IoStyle) -> String {
        if io.is_original() {
            return self.text.into();
        }
        let text = self.in_style(io);
        format!("{}\n{text}", self.stamp(&text))
    }

    fn stamp(self, text: &str) -> String {
        let checksum = sha256(text.lines().collect::<Vec<_>>().join("\n"));
        format!(
            "// Until you edit it, `tempter build` keeps this copy of {} in the plan's I/O style. [{}]",
            self.name,
            &checksum[..12]
        )
    }

    /// A solution's source for another style. Every shipped solution spells a letter as a character
    /// literal, and has one loop over the cases, which ends in `&& n != 0`.
    pub fn in_style(self, io: &IoStyle) -> String {
        let mut text = String::new();
        if io.has_named_files() && !self.text.contains("stdio") {
            text += "#include <cstdio>\n";
        }
        for line in self.text.lines() {
            match line.strip_suffix(" && n != 0) {") {
                Some(head) => text += &case_loop(head, io),
                None => text += &respelt(line, io),
            }
            text.push('\n');
        }
        text
    }
}

/// `head` is the loop's first line, up to the test for the terminator.
fn case_loop(head: &str, io: &IoStyle) -> String {
    let mut text = String::new();
    for (file, mode, stream) in [
        (&io.input_file, 'r', "stdin"),
        (&io.output_file, 'w', "stdout"),
    ] {
        if let Some(name) = file {
            text += &format!("    if (!freopen(\"{name}\", \"{mode}\", {stream})) return 1;\n");
        }
    }
    if io.cases == Framing::Count {
        let fails = if head.contains("std::cin") {
            "!(std::cin >> cases)"
        } else {
            "scanf(\"%d\", &cases) != 1"
        };
        text += &format!("    int cases;\n    if ({fails}) return 1;\n");
    }
    text + &match io.cases {
        Framing::Terminator => format!("{head} && n != 0) {{"),
        Framing::Count => head.replacen("while (", "while (cases-- > 0 && ", 1) + ") {",
        Framing::EndOfFile | Framing::Single => format!("{head}) {{"),
    }
}

/// In one pass, because a new letter may be another of the old ones.
fn respelt(line: &str, io: &IoStyle) -> String {
    static LITERAL: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"'([.XSD])'|"(YES|NO)"#).expect("the pattern is valid"));
    let respell = |found: &Captures| match found
        .get(1)
        .and_then(|letter| letter.as_str().chars().next())
    {
        Some(letter) => c_char(io.letters().spell(letter)),
        None => {
            let word = io.word(&found[2] == "YES").escape_default().to_string();
            // Two question marks would begin a trigraph.
            format!("\"{}", word.replace('?', "\\?"))
        }
    };
    LITERAL.replace_all(line, respell).into()
}

fn c_char(letter: char) -> String {
    format!("'{}'", letter.escape_default())
}
