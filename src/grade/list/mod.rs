//! The class list: who is in the class, whose each piece of work is, and how that is known.
//!
//! `owners` joins the senders with the worksheet and the roster. `corrections` then applies the teacher's
//! adjustments, and `attempts` finds each student's programs.

mod attempt;
mod attempts;
mod corrections;
mod evidence;
mod matching;
mod owners;
mod student;

pub use attempt::Attempt;
pub use attempts::{AttemptRule, program_hash};
pub use evidence::Evidence;
pub use owners::Lists;
pub use student::{Student, Tie, Work};

use std::collections::HashSet;

use super::adjustments::Adjustments;
use super::contents::Contents;
use tempter_judge::run::{Languages, Skipped};
use tempter_plumbing::error::Result;

pub struct ClassList {
    /// How the roster was read. They are safe to print.
    pub readings: Vec<String>,
    /// By name.
    pub students: Vec<Student>,
    /// Work that the teacher has given to nobody.
    pub skipped: Vec<Skipped>,
}

impl ClassList {
    pub fn new(
        lists: Lists,
        adjustments: &Adjustments,
        contents: &Contents,
        languages: &Languages,
    ) -> Result<Self> {
        let (mut students, readings) = owners::students(lists)?;
        let corrected = corrections::apply(&mut students, adjustments)?;
        for (index, student) in students.iter_mut().enumerate() {
            let choice = corrected.choices.get(&index).copied();
            attempts::find(student, choice, lists.layout, contents, languages)?;
        }
        students.retain(|student| !corrections::is_emptied(student));
        students.sort_by(|a, b| {
            natord::compare_ignore_case(a.title(), b.title()).then(natord::compare(&a.id, &b.id))
        });
        Ok(Self {
            readings,
            students,
            skipped: corrected.skipped,
        })
    }
}

/// The labels, in lower case, that do not by themselves say whose work they are on.
pub fn unproven_labels(lists: Lists, adjustments: &Adjustments) -> Result<HashSet<String>> {
    let (students, _) = owners::students(lists)?;
    let moved = adjustments
        .lines
        .iter()
        .filter(|line| line.belongs_to.is_some());
    let mut labels: HashSet<String> = moved.map(|line| line.id.to_lowercase()).collect();
    for student in students.iter().filter(|it| it.stray.is_some()) {
        labels.extend(
            student
                .work
                .iter()
                .map(|work| work.sender.label().to_lowercase()),
        );
    }
    Ok(labels)
}
