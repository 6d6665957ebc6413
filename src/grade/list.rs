//! The class list: who is in the class, whose each piece of work is, and how that is known.
//!
//! The worksheet's students come first, then those whom the site names, then the roster's. Work that a
//! person named is matched against them all. Work whose owner is in doubt gets a row of its own.

use std::collections::{BTreeMap, HashSet};

use super::adjustments::{self, Adjustments, Line, NOBODY};
use super::matching::{By, Directory, Match};
use super::roster::{self, Entry};
use super::sender::{Download, Layout, Sender};
use super::student::{Doubt, Student};
use super::{Sheet, Worksheet, names, program};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::escape::visible;
use crate::run::{Languages, Skipped};

/// Stands for the id in a suggested line, where nobody is likely.
const UNKNOWN_ID: &str = "ID";

pub struct ClassList {
    pub layout: Layout,
    /// How the download and the roster were read. It is safe to print.
    pub evidence: Vec<String>,
    /// By name.
    pub students: Vec<Student>,
    pub skipped: Vec<Skipped>,
}

/// What the teacher has given beside the download.
#[derive(Clone, Copy)]
pub struct Lists<'a> {
    pub roster: Option<&'a Sheet>,
    pub worksheet: Option<&'a Worksheet>,
    pub adjustments: &'a Adjustments,
    /// Whether the worksheet's times are needed.
    pub has_due_time: bool,
}

struct Builder<'a> {
    layout: Layout,
    lists: Lists<'a>,
    students: Vec<Student>,
}

impl ClassList {
    pub fn new(download: &Download, lists: Lists, languages: &Languages) -> Result<Self> {
        let Download {
            layout, senders, ..
        } = download;
        let mut list = Self {
            layout: *layout,
            evidence: vec![format!(
                "the layout is {}: {}",
                layout.title(),
                download.evidence
            )],
            students: Vec::new(),
            skipped: download.skipped.clone(),
        };
        let mut builder = Builder {
            layout: *layout,
            lists,
            students: Vec::new(),
        };
        builder.add_worksheet()?;
        builder.add_site_senders(senders);
        if let Some(sheet) = lists.roster {
            let entries = match Worksheet::entries_of(sheet) {
                Some(entries) => entries,
                None => {
                    let roster = roster::read(sheet, senders)?;
                    list.evidence.push(roster.reading);
                    roster.entries
                }
            };
            builder.add_roster(entries);
        }
        builder.add_other_senders(senders);
        for line in &lists.adjustments.0 {
            builder.move_work(line, senders, &mut list.skipped)?;
        }
        builder.students.retain(|it| {
            !it.senders.is_empty()
                || it.roster_id.is_some()
                || (it.is_on_site && it.doubt.is_none())
        });

        let mut chosen_by = BTreeMap::new();
        for line in &lists.adjustments.0 {
            let id = line.belongs_to.as_ref().unwrap_or(&line.id);
            if line.belongs_to.as_deref() != Some(NOBODY) {
                let student = builder.find(id, line)?;
                line.add_to(&mut builder.students[student].adjustment)?;
                chosen_by.extend(line.adjustment.program.as_ref().map(|_| (student, line)));
            }
        }
        for (index, student) in builder.students.iter_mut().enumerate() {
            program::find_attempts(student, *layout, languages)
                .map_err(|cause| chosen_by[&index].error(cause))?;
        }
        list.students = builder.students;
        list.students.sort_by(|a, b| {
            natord::compare_ignore_case(a.title(), b.title()).then(natord::compare(&a.id, &b.id))
        });
        Ok(list)
    }
}

impl Builder<'_> {
    fn add_worksheet(&mut self) -> Result<()> {
        let Some(worksheet) = self.lists.worksheet else {
            return Ok(());
        };
        if ![worksheet.site, Layout::Plain].contains(&self.layout) {
            let (sheet, download) = (worksheet.site.title(), self.layout.title());
            return Err(Error::Invalid(format!(
                "the worksheet is {sheet}'s, but the download is {download}'s"
            )));
        }
        for participant in &worksheet.participants {
            let Entry {
                id,
                name,
                other_ids,
            } = participant.entry.clone();
            self.students.push(Student {
                id,
                name,
                other_ids,
                group: participant.group.clone(),
                is_on_site: true,
                is_late: participant.is_late,
                time_sent: if self.lists.has_due_time {
                    worksheet.time_sent(participant)?
                } else {
                    None
                },
                ..Student::default()
            });
        }
        Ok(())
    }

    /// Moodle numbers the participants afresh for each assignment, so no person knows those ids.
    fn has_private_ids(&self) -> bool {
        self.lists.worksheet.map_or(self.layout, |it| it.site) == Layout::Moodle
    }

    /// Of those whose own identity is not in doubt.
    fn directory(&self, with_site_ids: bool) -> Directory {
        let mut directory = Directory::default();
        for (index, student) in self
            .students
            .iter()
            .enumerate()
            .filter(|(_, it)| it.doubt.is_none())
        {
            directory.add_name(index, &student.name);
            for id in student
                .ids()
                .skip(usize::from(student.is_on_site && !with_site_ids))
            {
                directory.add_id(index, id);
            }
        }
        directory
    }

    fn give(&mut self, student: usize, sender: &Sender, evidence: String) {
        let student = &mut self.students[student];
        student.evidence.push(visible(evidence));
        student.senders.push(sender.clone());
    }

    /// `likely` are those whose it may be.
    fn add_stray(&mut self, sender: &Sender, reason: String, likely: &[usize]) {
        let mut id = sender.label();
        while self
            .students
            .iter()
            .any(|student| student.id.eq_ignore_ascii_case(&id))
        {
            id.push('?');
        }
        let owner = likely
            .first()
            .map_or(UNKNOWN_ID, |&index| &self.students[index].id);
        let doubt = Doubt {
            reason: visible(reason),
            adjustment: adjustments::suggestion(&id, "belongs_to", owner),
        };
        self.students.push(Student {
            id,
            name: sender.name.clone(),
            doubt: Some(doubt),
            senders: vec![sender.clone()],
            ..Student::default()
        });
    }

    fn add_site_senders(&mut self, senders: &[Sender]) {
        let site = self.layout.title();
        let directory = self.directory(true);
        let mut groups: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (index, student) in self.students.iter().enumerate() {
            if let Some(group) = &student.group {
                groups.entry(names::key(group)).or_default().push(index);
            }
        }
        let senders: Vec<&Sender> = senders
            .iter()
            .filter(|sender| sender.is_from_site)
            .collect();
        for &sender in &senders {
            if let Some(reason) = &sender.doubt {
                let likely = directory.with_id(&sender.id);
                self.add_stray(sender, reason.clone(), &likely);
            } else if self.lists.worksheet.is_none() {
                let (id, name) = (sender.id.clone(), sender.name.clone());
                self.students.push(Student {
                    id,
                    name,
                    is_on_site: true,
                    ..Student::default()
                });
                self.give(
                    self.students.len() - 1,
                    sender,
                    format!("{site} names the files"),
                );
            } else if let Some(members) = groups.get(&names::key(&sender.name)) {
                let namesakes = senders
                    .iter()
                    .filter(|other| names::key(&other.name) == names::key(&sender.name));
                self.add_groups_work(sender, members, namesakes.count());
            } else {
                self.add_participants_work(sender, &directory, !groups.is_empty());
            }
        }
    }

    fn add_groups_work(&mut self, sender: &Sender, members: &[usize], folders: usize) {
        let spellings: HashSet<_> = members
            .iter()
            .map(|&index| &self.students[index].group)
            .collect();
        if folders > 1 || spellings.len() > 1 {
            return self.add_stray(sender, "several groups have this name".into(), members);
        }
        for &member in members {
            self.give(
                member,
                sender,
                format!("the worksheet has them in the group `{}`", sender.name),
            );
        }
    }

    /// Where there are groups, a folder's id may be a group's, so only a name can bear it out.
    fn add_participants_work(&mut self, sender: &Sender, directory: &Directory, has_groups: bool) {
        let namesakes = directory.with_name(&sender.name);
        let mut by_id = directory.with_id(&sender.id);
        by_id.retain(|&index| self.students[index].id.eq_ignore_ascii_case(&sender.id));
        let [student] = by_id[..] else {
            return self.add_stray(
                sender,
                format!("the worksheet has nobody with the id {}", sender.id),
                &namesakes,
            );
        };
        let name = &self.students[student].name;
        let has_both_names = !name.is_empty() && !sender.name.is_empty();
        if !names::are_compatible(name, &sender.name) || (has_groups && !has_both_names) {
            let reason = format!(
                "in the worksheet, the id {} is that of `{}`",
                sender.id,
                self.students[student].title()
            );
            return self.add_stray(sender, reason, &[namesakes, by_id].concat());
        }
        let agreed = if has_both_names { "id and name" } else { "id" };
        self.give(
            student,
            sender,
            format!("the worksheet has the same {agreed}"),
        );
    }

    fn add_roster(&mut self, entries: Vec<Entry>) {
        let directory = self.directory(!self.has_private_ids());
        let mut listed = Directory::default();
        for (index, entry) in entries.iter().enumerate() {
            listed.add_name(index, &entry.name);
        }
        let known = self.students.len();
        for entry in entries {
            let mut by_id: Vec<usize> = [&entry.id]
                .into_iter()
                .chain(&entry.other_ids)
                .flat_map(|id| directory.with_id(id))
                .collect();
            by_id.retain(|&index| names::are_compatible(&self.students[index].name, &entry.name));
            by_id.dedup();
            let mut by_name = directory.with_name(&entry.name);
            if by_name.is_empty() {
                by_name = names::name_keys(&entry.name)
                    .iter()
                    .flat_map(|key| directory.with_name(key))
                    .collect();
                by_name.dedup();
            }
            let same = match (&by_id[..], &by_name[..]) {
                (&[student], _) => Some(student),
                ([], &[student]) if listed.with_name(&entry.name).len() == 1 => Some(student),
                _ => None,
            };
            let index = same
                .filter(|&index| self.students[index].roster_id.is_none())
                .unwrap_or(self.students.len());
            if index == self.students.len() {
                // The same number may be another student's on the site.
                let is_taken = self.students[..known]
                    .iter()
                    .any(|other| other.id.eq_ignore_ascii_case(&entry.id));
                let id = if is_taken {
                    format!("roster {}", entry.id)
                } else {
                    entry.id.clone()
                };
                self.students.push(Student {
                    id,
                    ..Student::default()
                });
            }
            let student = &mut self.students[index];
            if !entry.name.is_empty() {
                student.name = entry.name;
            }
            student.roster_id = Some(entry.id);
            student.other_ids.extend(entry.other_ids);
        }
        for student in &mut self.students {
            if student.roster_id.is_none() && student.doubt.is_none() && !student.senders.is_empty()
            {
                student.remarks.push("not on the roster".into());
            }
        }
    }

    fn add_other_senders(&mut self, senders: &[Sender]) {
        let senders: Vec<&Sender> = senders
            .iter()
            .filter(|sender| !sender.is_from_site)
            .collect();
        if self.students.is_empty() {
            for sender in senders {
                self.students.push(Student {
                    id: sender.id.clone(),
                    ..Student::default()
                });
                self.give(
                    self.students.len() - 1,
                    sender,
                    "the name of the file or folder".into(),
                );
            }
            return;
        }
        let labels: Vec<&str> = senders.iter().map(|sender| sender.id.as_str()).collect();
        let matches = self.directory(!self.has_private_ids()).find_each(&labels);
        let mut strays = Vec::new();
        for (sender, found) in senders.into_iter().zip(matches) {
            let is_bare_number =
                self.layout != Layout::Plain && names::is_short_number(&names::words(&sender.id));
            match found {
                Match::Sure(student, _) if is_bare_number => strays.push((sender, vec![student])),
                Match::Sure(student, By::Id) => {
                    self.give(student, sender, format!("`{}` has their id", sender.id))
                }
                Match::Sure(student, By::Name) => {
                    self.give(student, sender, format!("`{}` has their name", sender.id))
                }
                Match::Unsure(likely) => strays.push((sender, likely)),
                Match::Nobody => strays.push((sender, Vec::new())),
            }
        }
        // A student whom only the roster knows goes by the one name that the download has for them.
        let taken: HashSet<String> = self
            .students
            .iter()
            .map(|it| it.id.to_lowercase())
            .collect();
        for student in self.students.iter_mut().filter(|it| !it.is_on_site) {
            if let [sender] = &student.senders[..]
                && !taken.contains(&sender.id.to_lowercase())
            {
                student.id.clone_from(&sender.id);
            }
        }
        for (sender, likely) in strays {
            let names: Vec<String> = likely
                .iter()
                .map(|&index| &self.students[index])
                .map(|it| format!("{} ({})", it.title(), it.id))
                .collect();
            let reason = if names.is_empty() {
                "its name matches no student".into()
            } else {
                format!(
                    "it may be the work of {}, but its name does not prove that",
                    names.join(" or ")
                )
            };
            self.add_stray(sender, reason, &likely);
        }
    }

    /// The student whom a line of the adjustments names. Their own id beats anybody's other ids.
    fn find(&self, id: &str, line: &Line) -> Result<usize> {
        let is_it = |own: &String| visible(own).to_lowercase() == visible(id).to_lowercase();
        let rules: [&dyn Fn(&Student) -> bool; 4] = [
            &|student| student.id == id,
            &|student| is_it(&student.id),
            &|student| student.ids().any(is_it),
            &|student| {
                student
                    .senders
                    .iter()
                    .any(|sender| !sender.is_from_site && is_it(&sender.id))
            },
        ];
        for rule in rules {
            let found: Vec<usize> = (0..self.students.len())
                .filter(|&index| rule(&self.students[index]))
                .collect();
            match found[..] {
                [] => {}
                [student] => return Ok(student),
                _ => return Err(line.error(format!("several students have the id `{id}`"))),
            }
        }
        Err(line.error(format!(
            "no student has the id `{id}`; --dry-run lists the ids"
        )))
    }

    /// Several lines may give one piece of work to several students, as for a team.
    fn move_work(
        &mut self,
        line: &Line,
        senders: &[Sender],
        skipped: &mut Vec<Skipped>,
    ) -> Result<()> {
        let Some(owner) = &line.belongs_to else {
            return Ok(());
        };
        let label = line.id.trim_end_matches('?');
        let mut work: Vec<Sender> = senders
            .iter()
            .filter(|it| visible(it.label()) == visible(label))
            .cloned()
            .collect();
        if work.is_empty() {
            work.clone_from(&self.students[self.find(&line.id, line)?].senders);
        }
        let owner = (owner != NOBODY)
            .then(|| self.find(owner, line))
            .transpose()?;
        for sender in work {
            let is_it =
                |other: &Sender| other.id == sender.id && other.is_from_site == sender.is_from_site;
            let evidence = visible(format!(
                "{} gives them `{}`",
                adjustments::FILE_NAME,
                sender.label()
            ));
            for student in self
                .students
                .iter_mut()
                .filter(|it| !it.evidence.contains(&evidence))
            {
                if student.senders.iter().any(is_it) {
                    student.senders.retain(|other| !is_it(other));
                    student.evidence.push(visible(format!(
                        "{} moves `{}`",
                        adjustments::FILE_NAME,
                        sender.label()
                    )));
                }
            }
            match owner {
                Some(owner) if self.students[owner].evidence.contains(&evidence) => {}
                Some(owner) => self.give(owner, &sender, evidence),
                None => skipped.push(Skipped {
                    path: visible(sender.label()),
                    reason: format!("{} gives it to nobody", adjustments::FILE_NAME),
                }),
            }
        }
        // The teacher says that it is a student's own, though no list has them.
        if let Some(owner) = owner {
            self.students[owner].doubt = None;
        }
        Ok(())
    }
}
