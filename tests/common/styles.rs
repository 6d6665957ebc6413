//! Some I/O styles, and a program that can speak each.

use super::fixture;

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub cases: &'static str,
    /// Floor, wall, start and door.
    pub letters: &'static str,
    pub words: [&'static str; 2],
    pub has_named_files: bool,
}

pub const ORIGINAL: Style = Style {
    cases: "terminator",
    letters: ".XSD",
    words: ["YES", "NO"],
    has_named_files: false,
};
pub const COUNTED: Style = Style {
    cases: "count",
    letters: ".#RE",
    words: ["Yes", "No"],
    ..ORIGINAL
};
pub const SINGLE: Style = Style {
    cases: "single",
    ..ORIGINAL
};
/// The original's letters in other roles, and characters that C has to escape.
pub const AWKWARD: Style = Style {
    cases: "end-of-file",
    letters: "X'D\\",
    words: ["NO", "\"Poor\" dog??!"],
    ..ORIGINAL
};
pub const NAMED: Style = Style {
    letters: "01se",
    has_named_files: true,
    ..COUNTED
};
pub const ALL: [Style; 5] = [ORIGINAL, COUNTED, SINGLE, AWKWARD, NAMED];

/// Those of `fixtures/editions/any_style.c`.
#[derive(Clone, Copy, Debug)]
pub enum Mistake {
    None,
    GivesUpSoon,
    GivesUpLate,
    LastRowLost,
    LargestTimeLost,
    NoLeftAfterUp,
}

impl Style {
    pub fn table(self) -> String {
        let mut table = format!("[problem.io]\ncases = '{}'\n", self.cases);
        for (key, letter) in ["floor", "wall", "start", "door"]
            .iter()
            .zip(self.letters.chars())
        {
            table += &format!("{key} = {}\n", serde_json::json!(letter));
        }
        table += &format!("yes = {:?}\nno = {:?}\n", self.words[0], self.words[1]);
        if self.has_named_files {
            table += "input_file = 'maze.in'\noutput_file = 'maze.out'\n";
        }
        table
    }

    /// The source of a program in C. Some mistakes need the largest N and T.
    pub fn program(self, mistake: Mistake, max_rows: u32, max_time: u32) -> String {
        let [letters, yes, no] = [self.letters, self.words[0], self.words[1]]
            .map(|text| format!("{text:?}").replace('?', "\\?"));
        let mut source = format!(
            "#define LETTERS {letters}\n#define YES {yes}\n#define NO {no}\n#define MAX_N {max_rows}\n\
             #define MAX_T {max_time}\n#define MISTAKE {}\n",
            mistake as u8
        );
        if self.cases == "count" {
            source += "#define HAS_COUNT\n";
        }
        if self.has_named_files {
            source += "#define NAMED_FILES\n";
        }
        source + &std::fs::read_to_string(fixture("editions/any_style.c")).unwrap()
    }
}
