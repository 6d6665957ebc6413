//! Applies the lines of `adjustments.csv` to the students whom they name.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::{Evidence, Student, Tie, Work};
use crate::adjustments::{Adjustments, FILE_NAME, Line, NOBODY};
use crate::download::Sender;
use tempter_judge::run::Skipped;
use tempter_plumbing::error::Result;
use tempter_plumbing::escape::visible;

pub struct Corrected<'a> {
    /// By student, the line that picks their program.
    pub choices: HashMap<usize, &'a Line>,
    /// Work that was given to nobody.
    pub skipped: Vec<Skipped>,
}

pub fn apply<'a>(students: &mut [Student], adjustments: &'a Adjustments) -> Result<Corrected<'a>> {
    let skipped = move_work(students, adjustments)?;
    let index = Index::of(students);
    let mut choices = HashMap::new();
    for line in adjustments.lines.iter().filter(|line| !is_to_nobody(line)) {
        let student = index.find(line.belongs_to.as_ref().unwrap_or(&line.id), line, students)?;
        line.add_to(&mut students[student].adjustment)?;
        choices.extend(line.adjustment.program.as_ref().map(|_| (student, line)));
    }
    let handles: Vec<String> = students
        .iter()
        .map(|student| index.handle(student))
        .collect();
    for (student, handle) in students.iter_mut().zip(&handles) {
        student.handle.clone_from(handle);
        if let Some(stray) = &mut student.stray {
            stray.likely_owner = stray.likely_index.map(|owner| handles[owner].clone());
        }
    }
    Ok(Corrected { choices, skipped })
}

/// Whether the row stood only for some work, which has been moved away.
pub fn is_emptied(student: &Student) -> bool {
    let has_lost_its_work = student
        .evidence
        .iter()
        .any(|it| matches!(it, Evidence::Moved(_)));
    let is_listed = student.is_on_site
        || student.roster_id.is_some()
        || (student.was_marked_before && !has_lost_its_work);
    student.work.is_empty() && !is_listed
}

fn is_to_nobody(line: &Line) -> bool {
    line.belongs_to
        .as_ref()
        .is_some_and(|owner| owner.eq_ignore_ascii_case(NOBODY))
}

/// Several lines may give one piece of work to several students, as for a team. Every line is read
/// before any work moves, so that their order does not matter.
fn move_work(students: &mut [Student], adjustments: &Adjustments) -> Result<Vec<Skipped>> {
    let index = Index::of(students);
    let mut by_label: HashMap<String, Vec<&Arc<Sender>>> = HashMap::new();
    for work in students.iter().flat_map(|student| &student.work) {
        let same = by_label.entry(visible(work.sender.label())).or_default();
        if same.iter().all(|other| other.key() != work.sender.key()) {
            same.push(&work.sender);
        }
    }
    let mut moves: Vec<(Arc<Sender>, Option<usize>, &Line)> = Vec::new();
    for line in &adjustments.lines {
        let Some(owner) = &line.belongs_to else {
            continue;
        };
        let senders = match by_label.get(&visible(&line.id)) {
            Some(senders) => senders.clone(),
            None => students[index.find(&line.id, line, students)?]
                .work
                .iter()
                .map(|it| &it.sender)
                .collect(),
        };
        let owner = (!is_to_nobody(line))
            .then(|| index.find(owner, line, students))
            .transpose()?;
        moves.extend(
            senders
                .into_iter()
                .map(|sender| (sender.clone(), owner, line)),
        );
    }

    let moved: BTreeSet<_> = moves.iter().map(|(sender, ..)| sender.key()).collect();
    for student in students.iter_mut() {
        for work in student
            .work
            .extract_if(.., |work| moved.contains(&work.sender.key()))
        {
            student.evidence.push(Evidence::Moved(work.sender.label()));
        }
    }
    let mut skipped = Vec::new();
    for (sender, owner, line) in moves {
        let Some(owner) = owner.map(|owner| &mut students[owner]) else {
            let (path, reason) = (
                visible(sender.label()),
                format!("{FILE_NAME} gives it to nobody"),
            );
            skipped.push(Skipped { path, reason });
            continue;
        };
        // The teacher says that it is a student's own, though no list may have them.
        owner.stray = None;
        if owner
            .work
            .iter()
            .all(|work| work.sender.key() != sender.key())
        {
            owner.evidence.push(Evidence::Given(sender.label()));
            let tie = Tie::Given {
                has_change: line.adjustment.change.is_some(),
            };
            owner.work.push(Work { sender, tie });
        }
    }
    Ok(skipped)
}

/// The students by each of their ids, and by the label of each piece of work that a person named.
#[derive(Default)]
struct Index {
    ids: HashMap<String, BTreeSet<usize>>,
    labels: HashMap<String, BTreeSet<usize>>,
}

fn key(id: &str) -> String {
    visible(id).to_lowercase()
}

/// One number may be a student's on the site and another's on the roster, so a line can say which it means.
fn qualified_ids(student: &Student) -> impl Iterator<Item = String> {
    let on_site = student.is_on_site.then(|| format!("site {}", student.id));
    on_site
        .into_iter()
        .chain(student.roster_id.iter().map(|id| format!("roster {id}")))
}

impl Index {
    fn of(students: &[Student]) -> Self {
        let mut index = Self::default();
        for (place, student) in students
            .iter()
            .enumerate()
            .filter(|(_, it)| !is_emptied(it))
        {
            for id in student.ids().cloned().chain(qualified_ids(student)) {
                index.ids.entry(key(&id)).or_default().insert(place);
            }
            for work in student.work.iter().filter(|work| !work.sender.is_from_site) {
                index
                    .labels
                    .entry(key(&work.sender.id))
                    .or_default()
                    .insert(place);
            }
        }
        index
    }

    fn find(&self, id: &str, line: &Line, students: &[Student]) -> Result<usize> {
        let Some(found) = self.ids.get(&key(id)).or(self.labels.get(&key(id))) else {
            return Err(line.error(format!(
                "no student has the id `{id}`; --dry-run lists the ids"
            )));
        };
        let is_spelt_so = |place: &&usize| students[**place].ids().any(|own| own == id);
        let exact: Vec<&usize> = found.iter().filter(is_spelt_so).collect();
        let all = Vec::from_iter(found);
        if let ([only], _) | (_, [only]) = (&exact[..], &all[..]) {
            return Ok(**only);
        }
        let each = found.iter().map(|&place| &students[place]);
        let named: Vec<String> = each
            .map(|it| format!("`{}` for {}", self.handle(it), it.title()))
            .collect();
        Err(line.error(format!(
            "several students have the id `{id}`; write {}",
            named.join(", or ")
        )))
    }

    fn handle(&self, student: &Student) -> String {
        let is_unique = |id: &String| self.ids.get(&key(id)).is_none_or(|found| found.len() == 1);
        let mut ids = [student.id.clone()]
            .into_iter()
            .chain(qualified_ids(student));
        ids.find(is_unique).unwrap_or_else(|| student.id.clone())
    }
}
