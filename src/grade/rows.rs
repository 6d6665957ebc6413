//! One row for each student: the program that counts, and the final mark.

use std::collections::{BTreeMap, HashSet};

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::marks::Marks;
use super::upload;
use crate::feedback::Feedback;
use crate::grade::{Adjustment, Attempt, AttemptRule, Doubt, Layout, Mark, Moment, Student};
use crate::judge::{CLOSE_CALL, SubtaskResult, Verdict};
use crate::messages::{Lang, Message};
use crate::plumbing::escape;

/// Leaves room for the rest of a file's name within 255 bytes.
const MAX_NAME_CHARS: usize = 30;

/// Ids, names, files and the comment are as they were found. All other text is safe to print.
#[derive(Default, Serialize)]
pub struct Row {
    pub id: String,
    pub name: String,
    pub late: bool,
    pub files: Vec<String>,
    pub verdict: Option<Verdict>,
    /// The final mark.
    pub score: Option<u32>,
    pub max_score: u32,
    pub not_judged: Option<String>,
    pub mistake: Option<String>,
    /// The ids of those whose program differs only in names, comments and layout.
    pub same_as: Vec<String>,
    /// The student's page, within the output folder.
    pub feedback: String,
    pub subtasks: Vec<SubtaskResult>,
    /// What was chosen, and what was forgiven.
    pub notes: Vec<String>,
    /// Why the teacher should see this one.
    pub needs_a_look: Vec<String>,
    /// Before the penalty and the adjustments.
    pub judged_score: Option<u32>,
    /// With its slips of input and output looked past.
    pub forgiven_score: Option<u32>,
    /// The command that judges it again.
    pub replay: Option<String>,
    /// A sentence for each step from that to `score`.
    pub changes: Vec<String>,
    pub comment: Option<String>,
    pub group: Option<String>,
    pub roster_id: Option<String>,
    pub evidence: Vec<String>,
    /// Their files that are no part of the program that counts.
    pub other_files: Vec<String>,
    /// The folder that holds that program, within the output folder.
    pub sources: Option<String>,
    /// Why the mark is in no sheet for a site.
    #[serde(skip)]
    pub left_out: Option<Doubt>,
    #[serde(skip)]
    pub attempt: Option<Attempt>,
    #[serde(skip)]
    pub mark: Option<Mark>,
}

pub struct Rules {
    pub layout: Layout,
    /// The site of the worksheet, if there is one.
    pub worksheet: Option<Layout>,
    pub max_score: u32,
    pub attempt: AttemptRule,
    pub due: Option<Moment>,
    pub late_penalty: u32,
    pub forgive: Option<u32>,
    pub lang: Lang,
    /// The command that judges a folder again, and where those folders are.
    pub replay: String,
    pub output: PathBuf,
}

impl Rules {
    /// Before any penalty for lateness.
    fn score(&self, mark: &Mark) -> u32 {
        let forgiven = mark
            .forgiven_score
            .zip(self.forgive)
            .map(|(score, cost)| score.saturating_sub(cost));
        mark.score.max(forgiven.unwrap_or(0))
    }
}

pub fn rows(students: &[Student], marks: &Marks, rules: &Rules) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut stems = HashSet::new();
    for student in students {
        let mut row = Row::of(student, &student.adjustment, marks, rules);
        row.left_out = upload::doubt(student, &row, marks, rules);
        let stem = unique_stem(&row.name, &row.id, &mut stems);
        // Moodle takes a page back by the id in its folder's name.
        let goes_to_moodle = rules.worksheet.unwrap_or(rules.layout) == Layout::Moodle
            && student.is_on_site
            && student.group.is_none()
            && row.left_out.is_none()
            && !student.files.is_empty();
        row.feedback = upload::page_name(&stem, &row.id, goes_to_moodle);
        row.sources = row.mark.as_ref().map(|_| format!("sources/{stem}"));
        let folder = row.sources.as_ref().map(|folder| rules.output.join(folder));
        row.replay = folder.map(|folder| {
            format!(
                "{} {}",
                rules.replay,
                escape::shell_word(Path::new(".").join(folder).as_os_str())
            )
        });
        rows.push(row);
    }
    find_copies(&mut rows);
    rows
}

/// A group's page goes to all of its members, so it has no adjustment of any of them.
pub fn group_rows(students: &[Student], marks: &Marks, rules: &Rules) -> Vec<Row> {
    let mut rows = BTreeMap::new();
    for student in students {
        if let (Some(group), Some((name, id))) = (&student.group, &student.site_folder)
            && student.has_only_groups_work
            && !rows.contains_key(id)
        {
            let feedback = upload::page_name(&format!("{}_{}", plain(name), plain(id)), id, true);
            let row = Row::of(student, &Adjustment::default(), marks, rules);
            if upload::doubt(student, &row, marks, rules).is_none() {
                rows.insert(
                    id,
                    Row {
                        name: group.clone(),
                        feedback,
                        ..row
                    },
                );
            }
        }
    }
    rows.into_values().collect()
}

/// Members of one group are not copies of each other.
fn find_copies(rows: &mut [Row]) {
    let mut alike: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    let attempts: Vec<Option<Attempt>> = rows.iter().map(|row| row.attempt.clone()).collect();
    for (index, attempt) in attempts.iter().enumerate() {
        if let Some(attempt) = attempt {
            alike.entry(attempt.fingerprint()).or_default().push(index);
        }
    }
    for indices in alike.values() {
        for &index in indices {
            let is_other = |&&other: &&usize| {
                other != index
                    && (rows[other].group.is_none() || rows[other].group != rows[index].group)
            };
            rows[index].same_as = indices
                .iter()
                .filter(is_other)
                .map(|&other| rows[other].id.clone())
                .collect();
        }
    }
}

impl Row {
    fn of(student: &Student, adjustment: &Adjustment, marks: &Marks, rules: &Rules) -> Self {
        let mut row = Self {
            id: student.id.clone(),
            name: student.title().into(),
            max_score: rules.max_score,
            not_judged: student.no_program.clone(),
            comment: adjustment.comment.clone(),
            group: student.group.clone(),
            roster_id: student.roster_id.clone(),
            evidence: student.evidence.clone(),
            ..Self::default()
        };
        if let Some(attempt) = choose(student, marks, rules) {
            row.needs_a_look.clone_from(&student.unread);
            row.files = attempt.names().into();
            match &marks[&attempt.hash] {
                Ok(mark) => row.take(mark),
                Err(reason) => row.not_judged = Some(reason.clone()),
            }
            row.note_choice(student, attempt, rules.attempt);
            row.attempt = Some(attempt.clone());
        }
        row.other_files = student.files_besides(&row.files);
        row.late = student.was_late(row.attempt.as_ref(), rules.due);
        let penalty = if row.late { rules.late_penalty } else { 0 };
        let earned = row.mark.as_ref().map(|mark| rules.score(mark));
        let (score, mut changes) = final_score(earned, penalty, adjustment, rules.max_score);
        if earned > row.judged_score && adjustment.score.is_none() {
            let change =
                Message::new("change-forgiven").with("score", row.forgiven_score.unwrap_or(0));
            changes.insert(0, change.with("points", rules.forgive.unwrap_or(0)));
        } else if row.forgiven_score > row.judged_score && rules.forgive.is_none() {
            row.needs_a_look
                .push("it loses marks for how it reads, prints or ends".into());
        }
        (row.score, row.changes) = (
            score,
            changes
                .iter()
                .map(|change| change.text(rules.lang))
                .collect(),
        );
        if adjustment.score.is_none() {
            row.needs_a_look.extend(row.not_judged.clone());
        }
        if row.score.is_none() && adjustment.change.is_some() {
            row.needs_a_look
                .push("there is no mark to apply `change` to".into());
        }
        row.needs_a_look.extend(student.remarks.clone());
        row
    }

    fn note_choice(&mut self, student: &Student, chosen: &Attempt, rule: AttemptRule) {
        let name = escape::visible(&chosen.names()[0]);
        if student.adjustment.program.is_some() {
            return self.notes.insert(0, format!("the teacher chose {name}"));
        }
        let (all, candidates) = (
            student.attempts.len(),
            rule.candidates(&student.attempts).len(),
        );
        let which = match rule {
            _ if all == 1 => return,
            AttemptRule::Last => "the last by name",
            _ if candidates == all => "the best",
            _ if candidates == 1 => "the last by date",
            _ => "the best of the last by date",
        };
        let note = format!("of {all} programs, {name} was judged, as {which}");
        if candidates < all && self.verdict != Some(Verdict::Accepted) {
            self.needs_a_look.push(note.clone());
        }
        self.notes.insert(0, note);
    }

    fn take(&mut self, mark: &Mark) {
        self.verdict = Some(mark.verdict);
        self.judged_score = Some(mark.score);
        self.forgiven_score = mark.forgiven_score;
        self.subtasks.clone_from(&mark.subtasks);
        self.notes.clone_from(&mark.notes);
        if mark.verdict == Verdict::CompileError {
            self.needs_a_look.push("it does not compile".into());
        }
        if mark.was_close {
            self.needs_a_look.push(CLOSE_CALL.into());
        }
        if let Some(feedback) = &mark.feedback {
            self.take_feedback(feedback);
        }
        self.mark = Some(mark.clone());
    }

    fn take_feedback(&mut self, feedback: &Feedback) {
        self.mistake.clone_from(&feedback.mistake);
        if feedback.is_flaky {
            self.needs_a_look
                .push("its result changes from run to run".into());
        }
    }
}

/// The candidate that earns the most after any penalty. Of equals, it is the last that compiles.
pub fn choose<'a>(student: &'a Student, marks: &Marks, rules: &Rules) -> Option<&'a Attempt> {
    let worth = |attempt: &&Attempt| {
        let mark = marks[&attempt.hash].as_ref().ok()?;
        let penalty = if student.was_late(Some(attempt), rules.due) {
            rules.late_penalty
        } else {
            0
        };
        Some((
            rules.score(mark).saturating_sub(penalty),
            mark.score,
            mark.verdict != Verdict::CompileError,
        ))
    };
    rules
        .attempt
        .candidates(&student.attempts)
        .into_iter()
        .max_by_key(worth)
}

/// The mark, and a sentence for the student on each step to it.
fn final_score(
    judged: Option<u32>,
    penalty: u32,
    adjustment: &Adjustment,
    max_score: u32,
) -> (Option<u32>, Vec<Message>) {
    let mut steps = Vec::new();
    let mut score = match (adjustment.score, judged) {
        (None, None) => return (None, steps),
        (Some(score), _) => {
            steps.push(Message::new("change-set").with("score", score));
            score
        }
        (None, Some(judged)) => {
            if penalty > 0 {
                steps.push(Message::new("change-late").with("points", penalty));
            }
            judged.saturating_sub(penalty)
        }
    };
    if let Some(change) = adjustment.change.filter(|&change| change != 0) {
        let sentence = if change > 0 {
            Message::new("change-added")
        } else {
            Message::new("change-taken")
        };
        steps.push(sentence.with("points", change.abs()));
        let changed = i64::from(score) + change;
        score = changed.clamp(0, max_score.into()) as u32;
        if i64::from(score) != changed {
            steps.push(Message::new("change-clamped").with("most", max_score));
        }
    }
    (Some(score), steps)
}

fn plain(text: &str) -> String {
    let letters = text.chars().map(|c| {
        if c.is_alphanumeric() || c == '-' {
            c
        } else {
            ' '
        }
    });
    let kept: String = letters.take(MAX_NAME_CHARS).collect();
    let kept = kept.trim_matches([' ', '-']);
    if kept.is_empty() {
        "student".into()
    } else {
        kept.into()
    }
}

/// For a student's page and sources.
fn unique_stem(name: &str, id: &str, taken: &mut HashSet<String>) -> String {
    let first = if name == id {
        plain(id)
    } else {
        format!("{}_{}", plain(name), plain(id))
    };
    let mut stem = first.clone();
    let mut copy = 1;
    // Some file systems do not tell upper case from lower.
    while !taken.insert(stem.to_lowercase()) {
        copy += 1;
        stem = format!("{copy} {first}");
    }
    stem
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_replaces_the_penalty_too_and_a_change_comes_last() {
        for (judged, penalty, score, change, expected, steps) in [
            (Some(70), 0, None, None, Some(70), 0),
            (Some(70), 10, None, Some(5), Some(65), 2),
            (Some(5), 10, None, Some(5), Some(5), 2),
            (Some(70), 10, Some(90), Some(-10), Some(80), 2),
            (Some(95), 0, None, Some(10), Some(100), 2),
            (None, 10, Some(50), None, Some(50), 1),
            (None, 10, None, Some(5), None, 0),
        ] {
            let adjustment = Adjustment {
                score,
                change,
                ..Adjustment::default()
            };
            let (found, sentences) = final_score(judged, penalty, &adjustment, 100);
            assert_eq!((found, sentences.len()), (expected, steps), "{sentences:?}");
        }
    }

    #[test]
    fn a_stem_is_plain_and_no_two_are_alike() {
        let mut taken = HashSet::new();
        for (name, id, expected) in [
            ("../a_b", "7", "a b_7"),
            ("A/b", "7", "2 A b_7"),
            ("?", "?", "student"),
        ] {
            assert_eq!(unique_stem(name, id, &mut taken), expected);
        }
    }
}
