//! Compares names and ids as people and sites write them: in any case, order and spacing, and with or
//! without accents.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

/// No name or id has more words.
const MAX_WORDS: usize = 10;
/// A shorter number in a file's name is more likely that of an assignment or an attempt.
const MIN_ID_DIGITS: usize = 4;
const ACCENTS: std::ops::RangeInclusive<char> = '\u{300}'..='\u{36f}';
/// From here up, scripts put no spaces between words.
const FIRST_IDEOGRAPH: char = '\u{2e80}';

/// A run of letters, a run of digits, or one ideograph.
pub struct Word {
    pub text: String,
    pub is_number: bool,
    /// Between it and the word before.
    gap: Gap,
}

#[derive(Clone, Copy, PartialEq)]
enum Gap {
    None,
    /// As within a name.
    Narrow,
    Wide,
}

/// Some words in a row of a text, which may be a name or an id.
pub struct Phrase {
    pub key: String,
    pub words: std::ops::Range<usize>,
}

pub fn words(text: &str) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let mut between = String::new();
    for letter in text.nfkd().flat_map(char::to_lowercase) {
        if ACCENTS.contains(&letter) || "'’".contains(letter) {
            continue;
        }
        if !letter.is_alphanumeric() {
            between.push(letter);
            continue;
        }
        let is_number = letter.is_ascii_digit();
        let gap = match between.as_str() {
            "" => Gap::None,
            " " | "_" | "-" | "." | "," | ", " | ". " | "@" | "·" => Gap::Narrow,
            _ => Gap::Wide,
        };
        between.clear();
        if let Some(last) = words.last_mut()
            && gap == Gap::None
            && last.is_number == is_number
            && letter < FIRST_IDEOGRAPH
            && !last.text.ends_with(|last| last >= FIRST_IDEOGRAPH)
        {
            last.text.push(letter);
        } else {
            let text = letter.into();
            words.push(Word {
                text,
                is_number,
                gap,
            });
        }
    }
    words
}

/// A spreadsheet drops a number's leading zeros, so they do not count.
fn joined(words: &[Word]) -> String {
    let mut key = String::new();
    for word in words {
        if word.is_number {
            key.push('#');
            key += word.text.trim_start_matches('0');
        } else {
            key += &word.text;
        }
    }
    key
}

/// Equal for two ways to write one id.
pub fn key(text: &str) -> String {
    joined(&words(text))
}

/// The keys of a name, starting at each of its parts: `Lee, Ann` is also `annlee`.
pub fn name_keys(name: &str) -> BTreeSet<String> {
    let mut parts: Vec<&str> = name
        .split(|c: char| c.is_whitespace() || c == ',')
        .collect();
    parts.retain(|part| !part.is_empty());
    let mut keys = BTreeSet::new();
    if parts.len() > MAX_WORDS {
        return keys;
    }
    for _ in 0..parts.len() {
        keys.insert(key(&parts.join(" ")));
        parts.rotate_left(1);
    }
    keys.remove("");
    keys
}

/// Whether nothing in two names says that they are different people's. That is enough to bear out an
/// id, but not to find a student by.
pub fn are_compatible(a: &str, b: &str) -> bool {
    let is_within = |short: &str, long: &str| {
        let long_words: Vec<String> = words(long).into_iter().map(|word| word.text).collect();
        // Canvas leaves out letters that are not ASCII.
        let ascii: String = long.chars().filter(char::is_ascii).collect();
        words(short)
            .iter()
            .all(|word| long_words.contains(&word.text))
            || name_keys(long).contains(&key(short))
            || name_keys(&ascii).contains(&key(short))
    };
    is_within(a, b) || is_within(b, a)
}

/// Every row of words that could be a name or an id. A short number is one only if it is the whole text.
pub fn phrases(words: &[Word]) -> Vec<Phrase> {
    let mut phrases = Vec::new();
    for start in 0..words.len() {
        for end in start + 1..=words.len().min(start + MAX_WORDS) {
            let part = &words[start..end];
            if part.len() == words.len() || !is_short_number(part) {
                phrases.push(Phrase {
                    key: joined(part),
                    words: start..end,
                });
            }
        }
    }
    phrases
}

pub fn is_short_number(words: &[Word]) -> bool {
    matches!(words, [word] if word.is_number && word.text.len() < MIN_ID_DIGITS)
}

impl Phrase {
    /// The words next to it that could be more of the same name, as `mary` is in `Mary Ann Lee`.
    pub fn neighbours<'a>(&self, words: &'a [Word], is_id: bool) -> Vec<&'a str> {
        let std::ops::Range { start, end } = self.words;
        let before = start
            .checked_sub(1)
            .map(|at| (&words[at], &words[start], words[start].gap));
        let after = words.get(end).map(|word| (word, &words[end - 1], word.gap));
        let mut neighbours = Vec::new();
        for (outer, inner, gap) in before.into_iter().chain(after) {
            // The username `ann2` is not `ann`.
            let may_go_on = !outer.is_number || (is_id && gap == Gap::None);
            if gap != Gap::Wide && !inner.is_number && may_go_on {
                neighbours.push(outer.text.as_str());
            }
        }
        neighbours
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_the_same_however_it_is_written() {
        for (name, written, expected) in [
            ("Lee, Ann", "ann_lee", true),
            ("Ann Lee", "LeeAnn", true),
            ("Cé O'Cruz", "Ce\u{301} OCruz", true),
            ("Ann\u{a0}Lee", "Ann Lee", true),
            ("丁 一", "丁一", true),
            ("杨帆", "帆杨", false),
            ("Ann Lee", "Ann Leek", false),
            ("Student 1", "Student 11", false),
        ] {
            assert_eq!(
                name_keys(name).contains(&key(written)),
                expected,
                "{written}"
            );
        }
    }

    #[test]
    fn an_id_keeps_its_numbers_apart() {
        assert_eq!(key("007"), key("７"));
        assert_ne!(key("1_23"), key("123"));
    }

    #[test]
    fn a_shorter_name_is_compatible_and_another_is_not() {
        for (a, b, expected) in [
            ("Ann Marie Lee", "Lee, Ann", true),
            ("Müller, Jörg", "mllerjrg", true),
            ("", "Ann Lee", true),
            ("Ann Lee", "Bob Lee", false),
            ("Team Blue", "Eve Early", false),
        ] {
            assert_eq!(are_compatible(a, b), expected, "{a} {b}");
        }
    }
}
