//! Finds the student whom a file's or a folder's name speaks of. Nothing is decided by a name that fits
//! two students, by a part of a name, or by an id and a name that disagree.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::names::{self, Phrase};

/// What students add to their own names. A word is also known as one if several students add it.
const FILLERS: [&str; 16] = [
    "assignment",
    "bone",
    "code",
    "copy",
    "final",
    "homework",
    "hw",
    "lab",
    "late",
    "main",
    "maze",
    "new",
    "old",
    "solution",
    "tempter",
    "v",
];

/// Everyone who is known, by each of their ids and names.
#[derive(Default)]
pub struct Directory {
    keys: HashMap<String, BTreeSet<(usize, By)>>,
    /// As they are written, in lower case.
    exact_ids: HashMap<String, BTreeSet<usize>>,
    name_words: HashMap<String, BTreeSet<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum By {
    Id,
    Name,
}

#[derive(Debug, PartialEq)]
pub enum Match {
    Sure(usize, By),
    /// It may be one of these, the likeliest first, or somebody else.
    Unsure(Vec<usize>),
    Nobody,
}

struct Mention {
    key: String,
    student: usize,
    by: By,
    neighbours: Vec<String>,
}

impl Directory {
    pub fn add_id(&mut self, student: usize, id: &str) {
        self.keys
            .entry(names::key(id))
            .or_default()
            .insert((student, By::Id));
        self.exact_ids
            .entry(id.to_lowercase())
            .or_default()
            .insert(student);
    }

    pub fn add_name(&mut self, student: usize, name: &str) {
        for key in names::name_keys(name) {
            self.keys
                .entry(key)
                .or_default()
                .insert((student, By::Name));
        }
        for word in names::words(name)
            .into_iter()
            .filter(|word| !word.is_number)
        {
            self.name_words
                .entry(word.text)
                .or_default()
                .insert(student);
        }
    }

    pub fn with_id(&self, id: &str) -> Vec<usize> {
        let students = self.exact_ids.get(&id.to_lowercase());
        students.into_iter().flatten().copied().collect()
    }

    pub fn with_name(&self, name: &str) -> Vec<usize> {
        let found = self.keys.get(&names::key(name)).into_iter().flatten();
        found
            .filter(|(_, by)| *by == By::Name)
            .map(|(student, _)| *student)
            .collect()
    }

    /// A match for each label. They are read together, to learn which words are the assignment's.
    pub fn find_each(&self, labels: &[&str]) -> Vec<Match> {
        let mentions: Vec<Vec<Mention>> = labels.iter().map(|label| self.mentions(label)).collect();
        let mut users: BTreeMap<&str, BTreeSet<usize>> = BTreeMap::new();
        for own in &mentions {
            // One label that fits two students counts once.
            if let Some(mention) = own.first() {
                for word in &mention.neighbours {
                    users.entry(word).or_default().insert(mention.student);
                }
            }
        }
        let is_filler = |word: &String| {
            let students = users.get(word.as_str()).map_or(0, BTreeSet::len);
            let is_shared = students > 1
                && (2 * students > labels.len() || !self.name_words.contains_key(word));
            is_shared || FILLERS.contains(&word.as_str())
        };
        let prefix = self.assignments_prefix(labels);
        let mut matches = Vec::new();
        for (label, mentions) in labels.iter().zip(&mentions) {
            let account = prefix.and_then(|prefix| label.strip_prefix(prefix));
            matches.push(match self.with_id(account.unwrap_or(label))[..] {
                [student] => Match::Sure(student, By::Id),
                _ => self.decide(label, mentions, &is_filler),
            });
        }
        matches
    }

    /// GitHub Classroom calls each repository `ASSIGNMENT-USERNAME`. This is that first part, if most labels
    /// are it and an id. A short number after it is more likely that of an attempt.
    fn assignments_prefix<'a>(&self, labels: &[&'a str]) -> Option<&'a str> {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for label in labels {
            for (dash, _) in label.match_indices('-') {
                let (prefix, id) = label.split_at(dash + 1);
                if self.with_id(id).len() == 1 && !names::is_short_number(&names::words(id)) {
                    *counts.entry(prefix).or_default() += 1;
                }
            }
        }
        let (prefix, count) = counts.into_iter().max_by_key(|(_, count)| *count)?;
        (count > 1 && 2 * count > labels.len()).then_some(prefix)
    }

    /// A phrase that lies within a longer one that is known does not count: `lee` in `ann_lee`.
    fn mentions(&self, label: &str) -> Vec<Mention> {
        let words = names::words(label);
        let mut known: Vec<Phrase> = names::phrases(&words);
        known.retain(|phrase| self.keys.contains_key(&phrase.key));
        let mut mentions = Vec::new();
        for phrase in &known {
            let is_within = |other: &Phrase| {
                other.words != phrase.words
                    && other.words.start <= phrase.words.start
                    && phrase.words.end <= other.words.end
            };
            if known.iter().any(is_within) {
                continue;
            }
            for &(student, by) in &self.keys[&phrase.key] {
                let neighbours = phrase.neighbours(&words, by == By::Id);
                let neighbours = neighbours.into_iter().map(String::from).collect();
                mentions.push(Mention {
                    key: phrase.key.clone(),
                    student,
                    by,
                    neighbours,
                });
            }
        }
        mentions
    }

    fn decide(
        &self,
        label: &str,
        mentions: &[Mention],
        is_filler: &dyn Fn(&String) -> bool,
    ) -> Match {
        let mentioned = |by: By| -> BTreeSet<usize> {
            mentions
                .iter()
                .filter(|it| it.by == by)
                .map(|it| it.student)
                .collect()
        };
        let (by_id, by_name) = (mentioned(By::Id), mentioned(By::Name));
        let is_clear = |student: usize| {
            let mut own = mentions.iter().filter(|it| it.student == student);
            own.any(|it| it.neighbours.iter().all(is_filler))
        };
        let (ids, names) = (
            Vec::from_iter(by_id.clone()),
            Vec::from_iter(by_name.clone()),
        );
        let bearers = self.bearers(label, is_filler);
        let names_another =
            |student| !bearers.is_empty() && bearers.iter().all(|some| !some.contains(&student));
        let first_bearers: BTreeSet<usize> = bearers
            .iter()
            .flat_map(|some| some.iter().take(2))
            .copied()
            .collect();
        match (&ids[..], &names[..]) {
            ([], []) if first_bearers.len() == 1 => Match::Unsure(Vec::from_iter(first_bearers)),
            ([], []) => Match::Nobody,
            (&[student], _) if by_name.contains(&student) && self.are_namesakes(mentions) => {
                Match::Sure(student, By::Id)
            }
            (&[student], []) if is_clear(student) && !names_another(student) => {
                Match::Sure(student, By::Id)
            }
            ([], &[student]) if is_clear(student) => Match::Sure(student, By::Name),
            _ => Match::Unsure(
                names
                    .iter()
                    .chain(by_id.difference(&by_name))
                    .copied()
                    .collect(),
            ),
        }
    }

    /// Whether all names that are mentioned are one name, and not those of two partners.
    fn are_namesakes(&self, mentions: &[Mention]) -> bool {
        let by_name = || mentions.iter().filter(|it| it.by == By::Name);
        let named: BTreeSet<_> = by_name().map(|it| (it.student, By::Name)).collect();
        let keys: BTreeSet<&String> = by_name().map(|it| &it.key).collect();
        keys.into_iter()
            .any(|key| self.keys[key].is_superset(&named))
    }

    /// For each word of the label that is in some names, those who have it there.
    fn bearers(&self, label: &str, is_filler: &dyn Fn(&String) -> bool) -> Vec<&BTreeSet<usize>> {
        let mut words = names::words(label);
        // An initial, or one ideograph, says too little.
        words.retain(|word| word.text.chars().count() > 1 && !is_filler(&word.text));
        words
            .iter()
            .filter_map(|word| self.name_words.get(&word.text))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Match::{Nobody, Sure, Unsure};
    use super::*;

    fn directory() -> Directory {
        let mut directory = Directory::default();
        let students = [
            ("20260001", "Ann Lee"),
            ("20260002", "Bob Best"),
            ("2024007", "杨帆"),
            ("3", "Cy Twin"),
            ("20260005", "Cy Twin"),
            ("di@school.example", "Di Day"),
            ("eve", "Eve Early"),
        ];
        for (student, (id, name)) in students.into_iter().enumerate() {
            directory.add_id(student, id);
            directory.add_name(student, name);
        }
        directory
    }

    #[test]
    fn a_label_is_matched_only_where_its_evidence_agrees() {
        for (label, expected) in [
            ("hw_3_20260001_ann", Sure(0, By::Id)),
            ("2024007杨帆", Sure(2, By::Id)),
            ("2024007杨帆(1)", Sure(2, By::Id)),
            ("best_bob final", Sure(1, By::Name)),
            ("Bob Best_3", Sure(1, By::Name)),
            ("3", Sure(3, By::Id)),
            ("20260005 Cy Twin", Sure(4, By::Id)),
            ("di@school.example_2_handin", Sure(5, By::Id)),
            (
                "81234-56789 - Ann Lee - Jan 5, 2026 1015 PM - dog",
                Sure(0, By::Name),
            ),
            ("Cy Twin", Unsure(vec![3, 4])),
            ("20260001 Bob Best", Unsure(vec![1, 0])),
            ("20260001_bob", Unsure(vec![0])),
            ("20260001 Ann Lee, Bob Best", Unsure(vec![0, 1])),
            ("Mary Ann Lee", Unsure(vec![0])),
            ("杨帆帆", Unsure(vec![2])),
            ("eve2", Unsure(vec![6])),
            ("early-dog", Unsure(vec![6])),
            ("lab 3", Nobody),
            ("202600011", Nobody),
        ] {
            assert_eq!(directory().find_each(&[label]), [expected], "{label}");
        }
    }

    #[test]
    fn a_word_that_several_students_add_is_the_assignments() {
        let matches = directory().find_each(&["robot-Ann Lee", "robot-Bob Best", "Ann Lee Wu"]);
        assert_eq!(
            matches,
            [Sure(0, By::Name), Sure(1, By::Name), Unsure(vec![0])]
        );
    }
}
