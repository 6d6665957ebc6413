//! How an edition spells its input and output. The mazes and their answers do not depend on it.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use crate::{Case, Letters};

/// The line that ends an input file of the original problem.
pub const TERMINATOR: &str = "0 0 0\n";
/// Of an answer, and of a file's name.
const MAX_LENGTH: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct IoStyle {
    pub cases: Framing,
    pub floor: char,
    pub wall: char,
    pub start: char,
    pub door: char,
    pub yes: String,
    pub no: String,
    /// In place of standard input.
    pub input_file: Option<String>,
    /// In place of standard output.
    pub output_file: Option<String>,
}

/// How a program knows where the cases end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Framing {
    /// The line `0 0 0` follows them.
    Terminator,
    /// The first line says how many there are.
    Count,
    EndOfFile,
    /// A file holds one.
    Single,
}

/// That of the original problem.
impl Default for IoStyle {
    fn default() -> Self {
        Self {
            cases: Framing::Terminator,
            floor: '.',
            wall: 'X',
            start: 'S',
            door: 'D',
            yes: "YES".into(),
            no: "NO".into(),
            input_file: None,
            output_file: None,
        }
    }
}

impl IoStyle {
    /// The default, which every test in that style shares.
    pub fn original() -> &'static Arc<Self> {
        static ORIGINAL: LazyLock<Arc<IoStyle>> = LazyLock::new(Arc::default);
        &ORIGINAL
    }

    pub fn is_original(&self) -> bool {
        *self == **Self::original()
    }

    pub fn has_named_files(&self) -> bool {
        self.input_file.is_some() || self.output_file.is_some()
    }

    /// Why it cannot be used, if it cannot. The other methods rely on this check.
    pub fn check(&self) -> Result<(), String> {
        // A statement shows letters and answers between backticks.
        let is_plain = |letter: char| letter.is_ascii_graphic() && letter != '`';
        let letters = [self.floor, self.wall, self.start, self.door];
        for (index, key) in ["floor", "wall", "start", "door"].iter().enumerate() {
            if !is_plain(letters[index]) {
                return Err(format!(
                    "`{key}` has to be a visible ASCII character, and no backtick"
                ));
            }
            if letters[..index].contains(&letters[index]) {
                return Err(format!("`{key}` needs a character of its own"));
            }
        }
        for (key, answer) in [("yes", &self.yes), ("no", &self.no)] {
            let is_word = |word: &str| !word.is_empty() && word.chars().all(is_plain);
            if answer.len() > MAX_LENGTH || !answer.split(' ').all(is_word) {
                return Err(format!(
                    "`{key}` has up to {MAX_LENGTH} visible ASCII characters and no backtick, with single spaces between words"
                ));
            }
        }
        if self.yes.eq_ignore_ascii_case(&self.no) {
            return Err(
                "`yes` and `no` have to differ, and not only in upper and lower case".into(),
            );
        }
        self.check_files()
    }

    fn check_files(&self) -> Result<(), String> {
        for name in self.input_file.iter().chain(&self.output_file) {
            let is_allowed = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
            let begins_well = name.starts_with(|c: char| c.is_ascii_alphanumeric());
            if !begins_well || name.len() > MAX_LENGTH || !name.chars().all(is_allowed) {
                return Err(format!(
                    "a file's name has up to {MAX_LENGTH} letters, digits, dots, - and _, and begins with a letter or a digit"
                ));
            }
        }
        if let (Some(input), Some(output)) = (&self.input_file, &self.output_file)
            && input.eq_ignore_ascii_case(output)
        {
            return Err("`input_file` and `output_file` have to differ".into());
        }
        Ok(())
    }

    pub fn letters(&self) -> Letters {
        Letters([self.floor, self.wall, self.start, self.door].map(|letter| letter as u8))
    }

    pub fn word(&self, answer: bool) -> &str {
        if answer { &self.yes } else { &self.no }
    }

    /// The most bytes that a right answer takes, with a trailing space and CRLF.
    pub fn answer_bytes(&self) -> usize {
        self.yes.len().max(self.no.len()) + " \r\n".len()
    }

    /// A whole answer file.
    pub fn answer_text(&self, answers: &[bool]) -> String {
        let mut text = String::new();
        for &answer in answers {
            text += self.word(answer);
            text.push('\n');
        }
        text
    }

    /// A whole input file.
    pub fn input_text(&self, cases: &[Case]) -> String {
        self.opening(cases.len() as u64) + &self.cases_text(cases) + self.closing()
    }

    /// What comes before so many cases.
    pub fn opening(&self, cases: u64) -> String {
        if self.cases == Framing::Count {
            format!("{cases}\n")
        } else {
            String::new()
        }
    }

    /// A part of an input file.
    pub fn cases_text(&self, cases: &[Case]) -> String {
        let letters = self.letters();
        let mut text = String::new();
        for case in cases {
            case.write(letters, &mut text);
        }
        text
    }

    /// What comes after the cases.
    pub fn closing(&self) -> &'static str {
        if self.cases == Framing::Terminator {
            TERMINATOR
        } else {
            ""
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Bounds, Reader, Span, read_strictly, shorthand};

    const BOUNDS: Bounds = Bounds {
        rows: Span::new(2, 6),
        cols: Span::new(2, 6),
        time: Span::new(1, 49),
        walls: Bounds::ANY_WALLS,
        max_cases: 5,
    };

    /// With the original's letters in other roles.
    fn style(cases: Framing) -> IoStyle {
        IoStyle {
            cases,
            floor: '0',
            wall: '.',
            start: 'D',
            door: 'e',
            ..IoStyle::default()
        }
    }

    fn read_forgivingly(text: &str, io: &IoStyle) -> Result<Vec<Case>, String> {
        let cases: Result<_, _> = Reader::in_style(text.as_bytes(), "", io).collect();
        cases.map_err(|error| error.cause().into())
    }

    #[test]
    fn both_readers_take_what_the_writer_gives() {
        let cases = shorthand("2 2 3 SD/.X + 2 3 1 ..S/X.D");
        for (framing, count, text) in [
            (Framing::Terminator, 1, "2 2 3\nDe\n0.\n0 0 0\n"),
            (Framing::Count, 2, "2\n2 2 3\nDe\n0.\n2 3 1\n00D\n.0e\n"),
            (Framing::EndOfFile, 2, "2 2 3\nDe\n0.\n2 3 1\n00D\n.0e\n"),
            (Framing::Single, 1, "2 2 3\nDe\n0.\n"),
        ] {
            let (io, cases) = (style(framing), &cases[..count]);
            assert_eq!(io.input_text(cases), text);
            assert_eq!(
                read_strictly(text.as_bytes(), "", &BOUNDS, &io).unwrap(),
                cases
            );
            let untidy = text.to_uppercase().replace('\n', " \r\n\r\n");
            assert_eq!(read_forgivingly(&untidy, &io).unwrap(), cases);
        }
    }

    #[test]
    fn a_file_in_another_framing_is_refused_with_the_cause() {
        use Framing::*;
        // An empty cause means that the forgiving reader takes it.
        for (framing, text, strict, forgiving) in [
            (Count, "#", "number of cases", "number of cases"),
            (
                Count,
                "2\n#",
                "ends after 1 of its 2",
                "ends after 1 of its 2",
            ),
            (
                Count,
                "1\n##",
                "more than the 1 case",
                "more than the 1 case",
            ),
            (Count, "0\n", "from 1 to 5", ""),
            (Count, "6\n######", "from 1 to 5", ""),
            (Count, "01\n#", "leading zero", ""),
            (Count, "1\n#0 0 0\n", "more than the 1 case", ""),
            (Single, "##", "holds one case", "holds one case"),
            (Single, "1\n#", "N must be", "three whole numbers"),
            (Single, "#0 0 0\n", "holds one case", ""),
            (EndOfFile, "#0 0 0\n", "no `0 0 0`", ""),
            (EndOfFile, "", "holds no case", ""),
            (
                EndOfFile,
                "2 2 1\nSD\n00\n",
                "`0`, `.`, `D` and `e`",
                "`0`, `.`, `D` and `e`",
            ),
            (EndOfFile, "2 2 1\nD0\n00\n", "no door `e`", "no door `e`"),
        ] {
            let (io, text) = (style(framing), text.replace('#', "2 2 1\nDe\n00\n"));
            let error = read_strictly(text.as_bytes(), "", &BOUNDS, &io).unwrap_err();
            assert!(error.cause().contains(strict), "{text:?}: {error}");
            let cause = read_forgivingly(&text, &io).err().unwrap_or_default();
            assert_eq!(cause.is_empty(), forgiving.is_empty(), "{text:?}: {cause}");
            assert!(cause.contains(forgiving), "{text:?}: {cause}");
        }
    }

    #[test]
    fn a_style_that_could_be_misread_is_refused() {
        type Change = fn(&mut IoStyle);
        let rows: [(Change, &str); 9] = [
            (|io| io.yes = "Poor dog!".into(), ""),
            (|io| io.wall = 's', ""),
            (|io| io.wall = ' ', "visible ASCII"),
            (|io| io.door = '门', "visible ASCII"),
            (|io| io.door = 'S', "of its own"),
            (|io| io.no = "yes".into(), "have to differ"),
            (|io| io.no = "no ".into(), "single spaces"),
            (|io| io.input_file = Some("../in".into()), "a file's name"),
            (|io| io.output_file = Some(String::new()), "a file's name"),
        ];
        for (change, expected) in rows {
            let mut io = IoStyle::default();
            change(&mut io);
            let cause = io.check().err().unwrap_or_default();
            assert!(
                cause.contains(expected) && cause.is_empty() == expected.is_empty(),
                "{io:?}"
            );
        }
    }
}
