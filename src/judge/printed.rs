//! An output taken apart, with as much goodwill as a person would have.

use tempter_maze::IoStyle;

/// Words for YES and NO that may stand among other words.
const WORDS: [(&str, &str); 4] = [
    ("yes", "no"),
    ("yes", "n0"),
    ("true", "false"),
    ("possible", "impossible"),
];
/// Those that count only on a line of their own.
const SIGNS: [(&str, &str); 3] = [("y", "n"), ("1", "0"), ("是", "否")];

#[derive(Default)]
pub struct Printed<'a> {
    pub answers: Vec<bool>,
    /// The first answer that is not spelt as it should be.
    pub misspelt: Option<(&'a [u8], bool)>,
    /// The first line that holds anything else.
    pub other: Option<&'a [u8]>,
    /// Whether a line that was skipped ends in the very word of an answer, as after a prompt.
    skips_an_answer: bool,
}

/// Where an answer may stand.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    OwnLine,
    OwnWord,
    Anywhere,
}

impl<'a> Printed<'a> {
    /// The first reading that gives so many answers, or else the one that finds most. Only their number
    /// decides, so that a program gains nothing by printing several.
    pub fn of(output: &'a [u8], io: &IoStyle, cases: usize) -> Self {
        let own = (io.yes.as_str(), io.no.as_str());
        let mut readings = vec![
            (own, Place::OwnLine),
            (own, Place::OwnWord),
            (own, Place::Anywhere),
        ];
        for words in WORDS {
            readings.extend([(words, Place::OwnLine), (words, Place::OwnWord)]);
        }
        let mut fullest = Self::default();
        for (words, place) in readings {
            let printed = Self::read(output, io, words, place);
            // Other words that find fewer have only missed some.
            let has_missed = words != own && printed.answers.len() < fullest.answers.len();
            if printed.answers.len() == cases
                && !has_missed
                && !printed.has_both(io)
                && !printed.skips_an_answer
            {
                return printed;
            }
            if printed.answers.len() > fullest.answers.len() {
                fullest = printed;
            }
        }
        if !fullest.answers.is_empty() {
            return fullest;
        }
        let mut by_signs = SIGNS
            .iter()
            .map(|&signs| Self::read(output, io, signs, Place::OwnLine));
        by_signs
            .find(|printed| !printed.answers.is_empty())
            .unwrap_or(fullest)
    }

    /// Whether the other word stands on a line that was skipped, as in `YES NO`.
    fn has_both(&self, io: &IoStyle) -> bool {
        self.other.is_some_and(|line| {
            [true, false].iter().all(|&answer| {
                (0..line.len())
                    .any(|at| stands_at(line, at, io.word(answer).as_bytes(), Place::OwnWord))
            })
        })
    }

    fn read(output: &'a [u8], io: &IoStyle, (yes, no): (&str, &str), place: Place) -> Self {
        let mut printed = Self::default();
        // The longer first, since one may begin with the other.
        let mut words = [(yes.as_bytes(), true), (no.as_bytes(), false)];
        words.sort_by_key(|(word, _)| std::cmp::Reverse(word.len()));
        for line in output.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii) {
            let mut at = 0;
            while at < line.len() {
                let Some(&(word, answer)) = words
                    .iter()
                    .find(|(word, _)| stands_at(line, at, word, place))
                else {
                    if !line[at].is_ascii_whitespace() {
                        printed.other.get_or_insert(line);
                    }
                    let ends_in = |answer| line.ends_with(io.word(answer).as_bytes());
                    printed.skips_an_answer |=
                        place == Place::OwnLine && (ends_in(true) || ends_in(false));
                    at = if place == Place::OwnLine {
                        line.len()
                    } else {
                        at + 1
                    };
                    continue;
                };
                let end = if place == Place::OwnLine {
                    line.len()
                } else {
                    at + word.len()
                };
                printed.answers.push(answer);
                if &line[at..end] != io.word(answer).as_bytes() {
                    printed.misspelt.get_or_insert((&line[at..end], answer));
                }
                at = end;
            }
        }
        printed
    }
}

fn stands_at(line: &[u8], at: usize, word: &[u8], place: Place) -> bool {
    let Some((found, rest)) = line[at..].split_at_checked(word.len()) else {
        return false;
    };
    match place {
        Place::OwnLine => {
            found.eq_ignore_ascii_case(word) && rest.iter().all(u8::is_ascii_punctuation)
        }
        Place::OwnWord => {
            found.eq_ignore_ascii_case(word)
                && ![line[..at].last(), rest.first()]
                    .iter()
                    .flatten()
                    .any(|byte| byte.is_ascii_alphanumeric())
        }
        Place::Anywhere => found == word,
    }
}

/// The answer that a piece of text spells, in any way that would be understood.
pub fn answer_in(text: &str, io: &IoStyle) -> Option<bool> {
    match Printed::of(text.as_bytes(), io, 1).answers[..] {
        [answer] => Some(answer),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_found_however_they_are_printed() {
        for (output, answers, misspelt, other) in [
            ("YES\r\nNO\r\n", "YN", "", ""),
            ("Yes\nNO.\n", "YN", "Yes", ""),
            ("YESNO", "YN", "", ""),
            ("Case 1: YES\nCase 2: NO\n", "YN", "", "Case 1: YES"),
            ("no path so far\nYES\nNO\n", "YN", "", "no path so far"),
            ("请输入YES\n请输入NO\n", "YN", "", "请输入YES"),
            ("True\nFalse\n", "YN", "True", ""),
            ("1\n0\n", "YN", "1", ""),
            ("YES NO\nYES NO\n", "YNYN", "", ""),
            ("1\n0\nYES\nNO\nNO\n", "YNN", "", "1"),
            ("YES\nNO\nYES\nNO\n", "YNYN", "", ""),
            ("T: NO\nYES\nT: NO\nNO\n", "NYNN", "", "T: NO"),
            ("nothing\n", "", "", ""),
        ] {
            let printed = Printed::of(output.as_bytes(), IoStyle::original(), 2);
            let letters: String = printed
                .answers
                .iter()
                .map(|&yes| if yes { 'Y' } else { 'N' })
                .collect();
            let found = (
                letters.as_str(),
                printed.misspelt.unwrap_or_default().0,
                printed.other.unwrap_or_default(),
            );
            assert_eq!(
                found,
                (answers, misspelt.as_bytes(), other.as_bytes()),
                "{output}"
            );
        }
    }
}
