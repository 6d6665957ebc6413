//! One row for each student.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use super::marks::Marks;
use crate::class::{Attempt, Layout, Mark, Student};
use crate::judge::{CLOSE_CALL, Picture, SubtaskResult, Verdict};
use crate::maze::Reader;
use crate::plumbing::escape;

/// Leaves room for the rest of a file's name within 255 bytes.
const MAX_NAME_CHARS: usize = 30;

/// `id`, `name`, `files` and `same_as` are as they were found. All other text is safe to print.
#[derive(Default, Serialize)]
pub struct Row {
    pub id: String,
    pub name: String,
    pub late: bool,
    pub files: Vec<String>,
    pub verdict: Option<Verdict>,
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
    #[serde(skip)]
    pub mark: Option<Mark>,
    #[serde(skip)]
    pub picture: Option<Picture>,
}

pub struct Rules {
    pub layout: Layout,
    pub max_score: u32,
    pub takes_best: bool,
    /// The ids that the roster lacks.
    pub unlisted: Vec<String>,
}

pub fn rows(
    students: &[Student],
    attempts: &[Result<Vec<Attempt>, String>],
    marks: &Marks,
    rules: &Rules,
) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut pages = HashSet::new();
    let mut alike: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (student, attempts) in students.iter().zip(attempts) {
        let mut row = Row {
            id: student.id.clone(),
            name: student.name.clone(),
            late: student.is_late,
            max_score: rules.max_score,
            feedback: page_name(student, rules.layout, &mut pages),
            ..Row::default()
        };
        match attempts {
            Ok(attempts) => {
                row.needs_a_look = student.unread();
                let chosen = row.choose(attempts, marks, rules.takes_best);
                alike
                    .entry(chosen.fingerprint())
                    .or_default()
                    .push(rows.len());
            }
            Err(reason) => row.not_judged = Some(reason.clone()),
        }
        row.needs_a_look.extend(row.not_judged.clone());
        if rules.unlisted.contains(&row.id) {
            row.needs_a_look.push("not on the roster".into());
        }
        rows.push(row);
    }
    for group in alike.values() {
        for &index in group {
            rows[index].same_as = group
                .iter()
                .filter(|&&other| other != index)
                .map(|&other| rows[other].id.clone())
                .collect();
        }
    }
    rows
}

impl Row {
    /// Takes the mark of the attempt that counts. There is at least one.
    fn choose<'a>(
        &mut self,
        attempts: &'a [Attempt],
        marks: &Marks,
        takes_best: bool,
    ) -> &'a Attempt {
        let score = |attempt: &&Attempt| {
            marks
                .get(&attempt.hash())?
                .as_ref()
                .ok()
                .map(|mark| (mark.score, mark.verdict != Verdict::CompileError))
        };
        let best = attempts.iter().max_by_key(score).filter(|_| takes_best);
        let chosen = best.unwrap_or(&attempts[attempts.len() - 1]);
        self.files = chosen.names().into();
        match &marks[&chosen.hash()] {
            Ok(mark) => self.take(mark),
            Err(reason) => self.not_judged = Some(reason.clone()),
        }
        if attempts.len() > 1 {
            let which = if takes_best {
                "the best"
            } else {
                "the last by name"
            };
            let note = format!(
                "of {} programs, {} was judged, as {which}",
                attempts.len(),
                escape::visible(&chosen.names()[0])
            );
            if !takes_best && self.verdict != Some(Verdict::Accepted) {
                self.needs_a_look.push(note.clone());
            }
            self.notes.insert(0, note);
        }
        chosen
    }

    fn take(&mut self, mark: &Mark) {
        self.verdict = Some(mark.verdict);
        self.score = Some(mark.score);
        self.subtasks.clone_from(&mark.subtasks);
        self.notes.clone_from(&mark.notes);
        if mark.verdict == Verdict::CompileError {
            self.needs_a_look.push("it does not compile".into());
        }
        if mark.was_close {
            self.needs_a_look.push(CLOSE_CALL.into());
        }
        if let Some(feedback) = &mark.feedback {
            self.mistake.clone_from(&feedback.mistake);
            let case = feedback
                .maze
                .as_ref()
                .and_then(|maze| Reader::new(maze.as_bytes(), "feedback").next()?.ok());
            self.picture = case.map(Picture::of);
            if feedback.is_flaky {
                self.needs_a_look
                    .push("its result changes from run to run".into());
            }
            let is_only_form = [
                "spelling",
                "extra-output",
                "layout",
                "exit-code",
                "confined",
                "answers-terminator",
            ];
            if feedback
                .mistake
                .as_ref()
                .is_some_and(|mistake| is_only_form.contains(&mistake.as_str()))
            {
                self.needs_a_look.push(
                    "it loses marks for how it reads, prints or ends, and its search may be right"
                        .into(),
                );
            }
        }
        self.mark = Some(mark.clone());
    }
}

/// Moodle takes a page back by the id in its folder's name.
fn page_name(student: &Student, layout: Layout, taken: &mut HashSet<String>) -> String {
    let plain = |text: &str| -> String {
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
    };
    let (name, id) = (plain(&student.name), plain(&student.id));
    let stem = if student.name == student.id {
        id
    } else {
        format!("{name}_{id}")
    };
    let mut copy = 1;
    loop {
        let stem = if copy == 1 {
            stem.clone()
        } else {
            format!("{copy} {stem}")
        };
        // Some file systems do not tell upper case from lower.
        if taken.insert(stem.to_lowercase()) {
            return match layout {
                Layout::Moodle => format!("feedback/{stem}_assignsubmission_file/feedback.html"),
                _ => format!("feedback/{stem}.html"),
            };
        }
        copy += 1;
    }
}
