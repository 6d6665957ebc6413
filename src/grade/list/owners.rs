//! Whose each piece of work is, as far as the download, the worksheet and the roster prove it.
//!
//! The worksheet's students come first, then those whom the site names, then the roster's. Work that a
//! person named is matched against them all. Work whose owner is in doubt gets a row of its own.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::matching::{By, Directory, Match};
use super::student::Stray;
use super::{Evidence, Student, Tie, Work};
use crate::doubt::OwnerDoubt;
use crate::download::{Layout, Sender};
use crate::names;
use crate::remark::Remark;
use crate::roster::{self, Entry};
use crate::sheet::Sheet;
use crate::worksheet::Worksheet;
use tempter_plumbing::error::{Error, Result};

/// A doubt names no more students than this.
const MAX_LIKELY: usize = 5;

/// All that says who is in the class.
#[derive(Clone, Copy)]
pub struct Lists<'a> {
    pub layout: Layout,
    pub senders: &'a [Sender],
    pub roster: Option<&'a Sheet>,
    pub worksheet: Option<&'a Worksheet>,
    /// Those who were marked by a tempter that kept no class.
    pub marked_before: &'a [Entry],
}

struct Builder<'a> {
    lists: Lists<'a>,
    students: Vec<Student>,
    /// Every id that a row has had, in lower case.
    ids: HashSet<String>,
}

/// The students, and how the roster was read.
pub fn students(lists: Lists) -> Result<(Vec<Student>, Vec<String>)> {
    let mut builder = Builder {
        lists,
        students: Vec::new(),
        ids: HashSet::new(),
    };
    let senders: Vec<Arc<Sender>> = lists.senders.iter().cloned().map(Arc::new).collect();
    let (from_site, others): (Vec<_>, Vec<_>) = senders.iter().partition(|it| it.is_from_site);
    builder.add_worksheet()?;
    builder.add_site_senders(&from_site);
    let mut readings = Vec::new();
    if let Some(sheet) = lists.roster {
        let entries = match Worksheet::entries_of(sheet) {
            Some(entries) => entries,
            None => {
                let roster = roster::read(sheet, lists.senders)?;
                readings = roster.readings;
                roster.entries
            }
        };
        builder.add_roster(entries);
    }
    builder.add_other_senders(&others);
    builder.add_marked_before();
    Ok((builder.students, readings))
}

impl Builder<'_> {
    fn add(&mut self, student: Student) -> usize {
        self.ids.insert(student.id.to_lowercase());
        self.students.push(student);
        self.students.len() - 1
    }

    fn give(&mut self, student: usize, sender: &Arc<Sender>, tie: Tie, evidence: Evidence) {
        let student = &mut self.students[student];
        student.evidence.push(evidence);
        student.group = student.group.take().or(sender.team.clone());
        let sender = sender.clone();
        student.work.push(Work { sender, tie });
    }

    /// `likely` are those whose it may be.
    fn add_stray(&mut self, sender: &Arc<Sender>, doubt: OwnerDoubt, likely: &[usize]) {
        let mut id = sender.label();
        while self.ids.contains(&id.to_lowercase()) {
            id.push('?');
        }
        self.add(Student {
            id,
            name: sender.name.clone(),
            stray: Some(Stray {
                doubt,
                likely_owner: None,
                likely_index: likely.first().copied(),
            }),
            work: vec![Work {
                sender: sender.clone(),
                tie: Tie::Own,
            }],
            ..Student::default()
        });
    }

    fn add_unproven(&mut self, sender: &Arc<Sender>, likely: &[usize]) {
        let students = likely
            .iter()
            .take(MAX_LIKELY)
            .map(|&index| &self.students[index]);
        let named = students
            .map(|it| (it.title().into(), it.id.clone()))
            .collect();
        self.add_stray(sender, OwnerDoubt::Unproven(named), likely);
    }

    fn add_worksheet(&mut self) -> Result<()> {
        let Some(worksheet) = self.lists.worksheet else {
            return Ok(());
        };
        let layout = self.lists.layout;
        if layout.takes_marks() && layout != worksheet.site {
            let (sheet, download) = (worksheet.site.title(), layout.title());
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
            self.add(Student {
                id,
                name,
                other_ids,
                group: participant.group.clone(),
                is_on_site: true,
                participant: Some(participant.clone()),
                ..Student::default()
            });
        }
        Ok(())
    }

    /// Moodle numbers the participants afresh for each assignment, so no person knows those ids.
    fn has_private_ids(&self) -> bool {
        self.lists.worksheet.map_or(self.lists.layout, |it| it.site) == Layout::Moodle
    }

    /// Of those whose own identity is not in doubt.
    fn directory(&self, with_site_ids: bool) -> Directory {
        let mut directory = Directory::default();
        for (index, student) in self
            .students
            .iter()
            .enumerate()
            .filter(|(_, it)| it.stray.is_none())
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

    fn add_site_senders(&mut self, senders: &[&Arc<Sender>]) {
        let layout = self.lists.layout;
        let directory = self.directory(layout.takes_marks());
        let mut groups: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, student) in self.students.iter().enumerate() {
            if let Some(group) = &student.group {
                groups.entry(names::key(group)).or_default().push(index);
            }
        }
        let mut folders: HashMap<String, usize> = HashMap::new();
        for sender in senders {
            *folders.entry(names::key(&sender.name)).or_default() += 1;
        }
        for &sender in senders {
            let name = names::key(&sender.name);
            let has_namesakes = folders[&name] > 1;
            if let Some(doubt) = &sender.doubt {
                self.add_stray(
                    sender,
                    OwnerDoubt::Sender(doubt.clone()),
                    &directory.with_id(&sender.id),
                );
            } else if self.lists.worksheet.is_none() {
                let student = self.add(Student {
                    id: sender.id.clone(),
                    name: sender.name.clone(),
                    other_ids: Vec::from_iter(sender.email.clone()),
                    is_on_site: true,
                    ..Student::default()
                });
                self.give(student, sender, Tie::Own, Evidence::NamedBySite(layout));
            } else if !layout.takes_marks() {
                self.add_other_sites_work(sender, &directory, has_namesakes);
            } else if let Some(members) = groups.get(&name) {
                self.add_groups_work(sender, members, has_namesakes);
            } else {
                self.add_participants_work(sender, &directory, !groups.is_empty(), has_namesakes);
            }
        }
    }

    fn add_groups_work(&mut self, sender: &Arc<Sender>, members: &[usize], has_namesakes: bool) {
        let spellings: HashSet<_> = members
            .iter()
            .map(|&index| &self.students[index].group)
            .collect();
        if has_namesakes || spellings.len() > 1 {
            return self.add_stray(sender, OwnerDoubt::GroupsShareName, members);
        }
        for &member in members {
            self.give(
                member,
                sender,
                Tie::Group,
                Evidence::InGroup(sender.name.clone()),
            );
            // Only the default group has no id.
            if sender.id == sender.name && members.len() > 1 {
                self.students[member].remarks.push(Remark::InDefaultGroup);
            }
        }
    }

    /// Where there are groups, a folder's id may be a group's, so only a name can confirm it.
    fn add_participants_work(
        &mut self,
        sender: &Arc<Sender>,
        directory: &Directory,
        has_groups: bool,
        has_namesakes: bool,
    ) {
        let by_name = directory.with_name(&sender.name);
        let mut by_id = directory.with_id(&sender.id);
        by_id.retain(|&index| self.students[index].id.eq_ignore_ascii_case(&sender.id));
        let [student] = by_id[..] else {
            return self.add_stray(sender, OwnerDoubt::UnknownId(sender.id.clone()), &by_name);
        };
        let name = &self.students[student].name;
        let has_both_names = !name.is_empty() && !sender.name.is_empty();
        if names::are_compatible(name, &sender.name) && (has_both_names || !has_groups) {
            let evidence = if has_both_names {
                Evidence::SameIdAndName
            } else {
                Evidence::SameId
            };
            self.give(student, sender, Tie::Own, evidence);
        } else if self.lists.layout != Layout::Canvas || !by_name.is_empty() {
            let (id, name) = (sender.id.clone(), self.students[student].title().into());
            self.add_stray(
                sender,
                OwnerDoubt::IdOfAnother { id, name },
                &[by_name, by_id].concat(),
            );
        } else if has_namesakes {
            self.add_stray(sender, OwnerDoubt::GroupsShareName, &by_id);
        } else {
            // Canvas passes that member's mark on to the group.
            self.students[student].group = Some(sender.name.clone());
            self.give(
                student,
                sender,
                Tie::Group,
                Evidence::StandsForGroup(sender.name.clone()),
            );
        }
    }

    /// The site that took the work has ids of its own, and the worksheet is another's.
    fn add_other_sites_work(
        &mut self,
        sender: &Arc<Sender>,
        directory: &Directory,
        has_namesakes: bool,
    ) {
        let ids = [&sender.id].into_iter().chain(&sender.email);
        let mut by_id: Vec<usize> = ids.flat_map(|id| directory.with_id(id)).collect();
        by_id.dedup();
        let by_name = directory.with_name(&sender.name);
        match (&by_id[..], &by_name[..]) {
            (&[student], _)
                if names::are_compatible(&self.students[student].name, &sender.name) =>
            {
                self.give(student, sender, Tie::Own, Evidence::SameIdAndName);
            }
            ([], &[student]) if !has_namesakes => {
                self.give(student, sender, Tie::Own, Evidence::SameName)
            }
            _ => self.add_unproven(sender, &[by_id, by_name].concat()),
        }
    }

    fn add_roster(&mut self, entries: Vec<Entry>) {
        let directory = self.directory(!self.has_private_ids());
        let mut listed = Directory::default();
        for (index, entry) in entries.iter().enumerate() {
            listed.add_name(index, &entry.name);
        }
        for entry in entries {
            let ids = [&entry.id].into_iter().chain(&entry.other_ids);
            let mut by_id: Vec<usize> = ids.flat_map(|id| directory.with_id(id)).collect();
            by_id.retain(|&index| names::are_compatible(&self.students[index].name, &entry.name));
            by_id.dedup();
            let mut by_name = directory.with_name(&entry.name);
            if by_name.is_empty() {
                let keys = names::name_keys(&entry.name);
                by_name = keys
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
            let same = same.filter(|&index| self.students[index].roster_id.is_none());
            let index = same.unwrap_or_else(|| {
                // The same number may be another student's on the site.
                let is_taken = self.ids.contains(&entry.id.to_lowercase());
                let id = if is_taken {
                    format!("roster {}", entry.id)
                } else {
                    entry.id.clone()
                };
                self.add(Student {
                    id,
                    ..Student::default()
                })
            });
            let student = &mut self.students[index];
            if !entry.name.is_empty() {
                student.name = entry.name;
            }
            student.roster_id = Some(entry.id);
            student.other_ids.extend(entry.other_ids);
        }
        for student in &mut self.students {
            if student.roster_id.is_none() && student.stray.is_none() && !student.work.is_empty() {
                student.remarks.push(Remark::NotOnRoster);
            }
        }
    }

    fn add_other_senders(&mut self, senders: &[&Arc<Sender>]) {
        let (named, in_doubt): (Vec<_>, Vec<_>) =
            senders.iter().copied().partition(|it| it.doubt.is_none());
        if self.students.is_empty() {
            for sender in named {
                let student = self.add(Student {
                    id: sender.id.clone(),
                    ..Student::default()
                });
                self.give(student, sender, Tie::Own, Evidence::OwnLabel);
            }
        } else {
            self.match_labels(&named);
        }
        for sender in in_doubt {
            if let Some(doubt) = sender.doubt.clone() {
                self.add_stray(sender, OwnerDoubt::Sender(doubt), &[]);
            }
        }
    }

    fn match_labels(&mut self, senders: &[&Arc<Sender>]) {
        let labels: Vec<&str> = senders.iter().map(|sender| sender.id.as_str()).collect();
        let matches = self.directory(!self.has_private_ids()).find_each(&labels);
        let mut strays = Vec::new();
        for (&sender, found) in senders.iter().zip(matches) {
            let label = sender.id.clone();
            let is_bare_number =
                self.lists.layout != Layout::Plain && names::is_short_number(&names::words(&label));
            match found {
                Match::Sure(student, _) if is_bare_number => strays.push((sender, vec![student])),
                Match::Sure(student, By::Id) => {
                    self.give(student, sender, Tie::Own, Evidence::LabelHasId(label))
                }
                Match::Sure(student, By::Name) => {
                    self.give(student, sender, Tie::Own, Evidence::LabelHasName(label))
                }
                Match::Unsure(likely) => strays.push((sender, likely)),
                Match::Nobody => strays.push((sender, Vec::new())),
            }
        }
        // A student whom only the roster knows goes by the one name that the download has for them.
        for student in self
            .students
            .iter_mut()
            .filter(|it| !it.is_on_site && it.stray.is_none())
        {
            if let [Work { sender, .. }] = &student.work[..]
                && self.ids.insert(sender.id.to_lowercase())
            {
                student.id.clone_from(&sender.id);
            }
        }
        for (sender, likely) in strays {
            self.add_unproven(sender, &likely);
        }
    }

    fn add_marked_before(&mut self) {
        let by_id = self
            .students
            .iter()
            .enumerate()
            .map(|(index, it)| (it.id.clone(), index));
        let by_id: HashMap<String, usize> = by_id.collect();
        for entry in self.lists.marked_before {
            let index = match by_id.get(&entry.id) {
                Some(&index) => index,
                None if self.ids.contains(&entry.id.to_lowercase()) => continue,
                None => self.add(Student {
                    id: entry.id.clone(),
                    ..Student::default()
                }),
            };
            let student = &mut self.students[index];
            student.was_marked_before = true;
            if student.name.is_empty() {
                student.name.clone_from(&entry.name);
            }
        }
    }
}
