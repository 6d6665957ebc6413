//! Tells inputs from answers, and finds which belong together, however a judge has named them.
//!
//! No layout is known by name. A file is an input or answers by its extension, or else by how it
//! begins, or else because its numbered neighbours are. Answers then go to the one input whose name
//! is most like theirs.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::DataFiles;

/// Words that say which of a test's two files this is, and not which test.
const ROLE_WORDS: [&str; 24] = [
    "i", "in", "inp", "input", "inputs", "o", "out", "outp", "output", "outputs", "a", "ans",
    "answer", "answers", "ok", "sol", "res", "result", "results", "exp", "expected", "txt", "dat",
    "data",
];

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Kind {
    Input,
    Answers,
}

/// The result of pairing, as names of the listing.
#[derive(Default)]
pub struct Pairing<'a> {
    /// Each input, with its answers if it has any.
    pub tests: BTreeMap<&'a str, Option<&'a str>>,
    /// Inputs that are not among the tests.
    pub stray_inputs: Vec<&'a str>,
    pub unused_answers: Vec<&'a str>,
    /// Files that might belong together in more than one way.
    pub ambiguous: Vec<Vec<&'a str>>,
}

fn kind_by_extension(name: &str) -> Option<Kind> {
    let (_, extension) = name.rsplit_once('.')?;
    match extension.to_ascii_lowercase().as_str() {
        "in" => Some(Kind::Input),
        "ans" | "out" => Some(Kind::Answers),
        _ => None,
    }
}

pub fn is_named_as_test(name: &str) -> bool {
    kind_by_extension(name).is_some()
}

pub fn is_named_as_input(name: &str) -> bool {
    kind_by_extension(name) == Some(Kind::Input)
}

/// An input begins with three numbers and a row of cells, perhaps after a count of cases. Answers
/// begin with `YES` or `NO`.
fn kind_by_opening(opening: &str) -> Option<Kind> {
    let first_line = opening.lines().next().unwrap_or_default();
    let has_count = first_line.trim().parse::<u64>().is_ok();
    let words: Vec<&str> = opening
        .split_whitespace()
        .skip(has_count.into())
        .take(4)
        .collect();
    let is_answer =
        |word: &&str| word.eq_ignore_ascii_case("yes") || word.eq_ignore_ascii_case("no");
    if !words.is_empty() && words.iter().all(is_answer) {
        return Some(Kind::Answers);
    }
    let [rows, cols, time, row] = words[..] else {
        return None;
    };
    let has_size_line = [rows, cols, time]
        .iter()
        .all(|word| word.parse::<u64>().is_ok());
    // In an edition's own letters, a row is known by its length.
    let has_row =
        row.chars().all(|letter| ".XSDxsd…".contains(letter)) || cols.parse() == Ok(row.len());
    (has_size_line && has_row).then_some(Kind::Input)
}

fn is_backup(name: &str) -> bool {
    ["~", "#", ".bak", ".orig"]
        .iter()
        .any(|ending| name.ends_with(ending))
}

/// The same for names that differ only in their numbers.
pub fn pattern(name: &str) -> String {
    let mut pattern = String::new();
    for letter in name.chars() {
        if !letter.is_ascii_digit() {
            pattern.push(letter);
        } else if !pattern.ends_with('#') {
            pattern.push('#');
        }
    }
    pattern
}

fn folder(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The number in `bone.in.1` is no extension.
pub fn without_extension(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, extension)) if extension.chars().all(char::is_alphabetic) => stem,
        _ => name,
    }
}

/// The name's runs of letters, in lower case, and its runs of digits, without leading zeros.
fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.to_lowercase().chars().collect();
    let is_alike = |a: &char, b: &char| {
        (a.is_ascii_digit() && b.is_ascii_digit()) || (a.is_alphabetic() && b.is_alphabetic())
    };
    let mut words = Vec::new();
    for run in letters.chunk_by(is_alike) {
        let word: String = run.iter().collect();
        if run[0].is_ascii_digit() {
            words.push(format!("#{}", word.trim_start_matches('0')));
        } else if run[0].is_alphabetic() {
            words.push(word);
        }
    }
    words
}

/// Gives an input and its answers the same key, if their names are alike in some way.
type Likeness = fn(&str, Kind) -> Option<String>;

/// From the closest to the loosest.
const LIKENESSES: [Likeness; 6] = [
    // `1.in` and `1.ok`.
    |name, _| Some(without_extension(name).into()),
    // `01` and `01.a`.
    |name, kind| match kind {
        Kind::Input => Some(name.into()),
        Kind::Answers => Some(without_extension(name).into()),
    },
    // `a.in` and `A.OUT`.
    |name, _| Some(without_extension(name).to_lowercase()),
    // `in/a.txt` and `out/a.txt`.
    |name, _| {
        let (folder, file) = name.rsplit_once('/')?;
        Some(format!(
            "{}/{}",
            without_role_words(folder),
            without_extension(file)
        ))
    },
    // `input/input00.txt` and `output/output00.txt`.
    |name, _| Some(without_role_words(name)),
    // `entrada7` and `salida07`.
    |name, _| {
        let mut numbers = words(name);
        numbers.retain(|word| word.starts_with('#'));
        if numbers.is_empty() {
            None
        } else {
            Some(numbers.concat())
        }
    },
];

fn without_role_words(name: &str) -> String {
    let mut words = words(name);
    words.retain(|word| !ROLE_WORDS.contains(&word.as_str()));
    words.join(" ")
}

/// Whether a file with this name would be the answers to that input, by one of the close likenesses.
pub fn may_answer(name: &str, input: &str) -> bool {
    let is_alike = |likeness: &Likeness| {
        let key = likeness(name, Kind::Answers);
        key.is_some() && key == likeness(input, Kind::Input)
    };
    LIKENESSES[..5].iter().any(is_alike)
}

fn classify(listing: &DataFiles) -> Vec<(&str, Kind)> {
    let mut files = Vec::new();
    let mut unknown = Vec::new();
    let mut kind_of_pattern = HashMap::new();
    for (name, file) in listing {
        if let Some(kind) = kind_by_extension(name) {
            // Unless it is a compiler's `a.out`.
            if kind == Kind::Input || !file.opening().starts_with("\x7fELF") {
                files.push((name.as_str(), kind));
            }
        } else if let Some(kind) = kind_by_opening(&file.opening()) {
            files.push((name, kind));
            kind_of_pattern.insert(pattern(name), kind);
        } else {
            unknown.push(name.as_str());
        }
    }
    // A damaged file among its like has to be reported, and not skipped.
    for name in unknown {
        if let Some(&kind) = kind_of_pattern.get(&pattern(name)) {
            files.push((name, kind));
        }
    }
    files
}

pub fn pair(listing: &DataFiles) -> Pairing<'_> {
    let mut pairing = Pairing::default();
    let (backups, mut waiting): (Vec<_>, Vec<_>) = classify(listing)
        .into_iter()
        .partition(|(name, _)| is_backup(name));
    for likeness in LIKENESSES {
        waiting = pairing.pair_by(likeness, waiting);
    }
    let unpaired = pairing.set_answers_aside(waiting);
    pairing.admit_unpaired(unpaired);
    let backups = pairing.set_answers_aside(backups);
    pairing.stray_inputs.extend(backups);
    pairing
}

impl<'a> Pairing<'a> {
    /// Returns the files that this likeness says nothing of.
    fn pair_by(&mut self, likeness: Likeness, files: Vec<(&'a str, Kind)>) -> Vec<(&'a str, Kind)> {
        let mut keyed: Vec<_> = files
            .into_iter()
            .map(|(name, kind)| (likeness(name, kind), name, kind))
            .collect();
        keyed.sort_by(|a, b| a.0.cmp(&b.0));

        let mut rest = Vec::new();
        for alike in keyed.chunk_by(|a, b| a.0.is_some() && a.0 == b.0) {
            let of_kind = |wanted| -> Vec<&'a str> {
                alike
                    .iter()
                    .filter(|file| file.2 == wanted)
                    .map(|file| file.1)
                    .collect()
            };
            let (inputs, answers) = (of_kind(Kind::Input), of_kind(Kind::Answers));
            if inputs.is_empty() || answers.is_empty() {
                rest.extend(alike.iter().map(|file| (file.1, file.2)));
            } else if let (Some(input), Some(answer)) = (
                the_one(&inputs, &["in"]),
                the_one(&answers, &["ans", "out"]),
            ) {
                self.tests.insert(input, Some(answer));
                self.stray_inputs
                    .extend(inputs.iter().filter(|name| **name != input));
                self.unused_answers
                    .extend(answers.iter().filter(|name| **name != answer));
            } else {
                self.tests.extend(inputs.iter().map(|name| (*name, None)));
                self.ambiguous.push([inputs, answers].concat());
            }
        }
        rest
    }

    /// Returns the inputs.
    fn set_answers_aside(&mut self, files: Vec<(&'a str, Kind)>) -> Vec<&'a str> {
        let mut inputs = Vec::new();
        for (name, kind) in files {
            match kind {
                Kind::Input => inputs.push(name),
                Kind::Answers => self.unused_answers.push(name),
            }
        }
        inputs
    }

    /// Data may come without answers. But beside tests that are named in one way, a lone input that
    /// is named in another is somebody's note, and no test.
    fn admit_unpaired(&mut self, inputs: Vec<&'a str>) {
        let paired_folders: HashSet<&str> = self.tests.keys().map(|name| folder(name)).collect();
        let other_names: Vec<&str> = self
            .tests
            .keys()
            .copied()
            .filter(|name| !is_named_as_input(name))
            .collect();
        let other_patterns: HashSet<String> =
            other_names.iter().map(|name| pattern(name)).collect();
        let has_no_better =
            self.tests.is_empty() && !inputs.iter().any(|name| is_named_as_input(name));
        for name in inputs {
            let is_test = if is_named_as_input(name) {
                other_names.is_empty() || paired_folders.contains(folder(name))
            } else {
                has_no_better || other_patterns.contains(&pattern(name))
            };
            if is_test {
                self.tests.insert(name, None);
            } else {
                self.stray_inputs.push(name);
            }
        }
    }
}

/// The only name, or the only one with the first of these extensions that any has. Beside `.ans`,
/// an `.out` is usually some program's output.
fn the_one<'a>(names: &[&'a str], preferred: &[&str]) -> Option<&'a str> {
    let mut candidates = names.to_vec();
    for extension in preferred {
        let has_it = |name: &&str| {
            name.to_ascii_lowercase()
                .ends_with(&format!(".{extension}"))
        };
        if candidates.iter().any(has_it) {
            candidates.retain(has_it);
            break;
        }
    }
    match candidates[..] {
        [name] => Some(name),
        _ => None,
    }
}
