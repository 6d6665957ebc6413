//! One row for each student: the program that counts, and the final mark.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use crate::adjustments::Adjustment;
use crate::changes::{Earlier, Standing};
use crate::doubt::{LatenessDoubt, Shortfall, Unsettled};
use crate::download::{Layout, SentFile};
use crate::lateness::{Clock, Lateness};
use crate::list::{Attempt, AttemptRule, Evidence, Student};
use crate::mark::Mark;
use crate::marks::Marks;
use crate::options::Options;
use crate::pages::{self, Stems};
use crate::record::Carried;
use crate::remark::Remark;
use crate::shortfall;
use crate::sum::{Step, Sum};
use tempter_judge::run::Languages;
use tempter_judge::{SubtaskResult, Verdict};
use tempter_plumbing::{escape, json};

/// A handout's program may be that of the whole class.
const MAX_SAME_AS: usize = 50;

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
    #[serde(serialize_with = "json::texts")]
    pub needs_a_look: Vec<Remark>,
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
    #[serde(serialize_with = "json::texts")]
    pub evidence: Vec<Evidence>,
    /// Their files that are no part of the program that counts.
    pub other_files: Vec<String>,
    /// The folder that holds that program, within the output folder.
    pub sources: Option<String>,
    /// The same as `replay`, to be run in the output folder, wherever that is moved.
    #[serde(skip)]
    pub replay_within: Option<String>,
    /// Why the mark is in no sheet for a site.
    #[serde(skip)]
    pub left_out: Option<Unsettled>,
    #[serde(skip)]
    pub attempt: Option<Attempt>,
    #[serde(skip)]
    pub mark: Option<Arc<Mark>>,
    /// The same page as text, for a site that takes no other.
    #[serde(skip)]
    pub feedback_text: Option<String>,
    /// The same for all rows that are `same_as` each other.
    #[serde(skip)]
    pub copies: Option<usize>,
    #[serde(skip)]
    pub(super) standing: Standing,
    #[serde(skip)]
    pub(super) steps: Vec<Step>,
    /// The name and the hash of their page from before a migration.
    #[serde(skip)]
    pub(super) carried_page: Option<(String, String)>,
    /// Why the penalty may be too small.
    #[serde(skip)]
    pub(super) lateness_doubt: Option<LatenessDoubt>,
    /// Why the mark may be too low. A 0 is then no mark at all.
    #[serde(skip)]
    pub(super) shortfall: Option<Shortfall>,
}

/// All that turns a student and the marks into a row.
pub struct Rules<'a> {
    pub options: &'a Options,
    pub marks: &'a Marks,
    pub languages: &'a Languages,
    pub clock: Clock,
    pub max_score: u32,
    /// The marks of a migrated folder, by id.
    pub carried: HashMap<&'a str, &'a Carried>,
    pub earlier: &'a Earlier<'a>,
}

impl Rules<'_> {
    /// The candidate that earns the most after any penalty. Of equals, it is the last that compiles. One whose
    /// penalty is in doubt counts only if it earns more.
    fn choose<'s>(&self, student: &'s Student) -> Option<&'s Attempt> {
        let worth = |attempt: &&Attempt| {
            let mark = self.marks[&attempt.hash].as_ref().ok()?;
            let (penalty, doubt) = self
                .clock
                .lateness(student, Some(attempt))
                .penalty(self.options);
            let earned = self.sum(mark).earned()?.saturating_sub(penalty);
            Some((
                earned,
                doubt.is_none(),
                mark.score,
                mark.verdict != Verdict::CompileError,
                !attempt.is_typed,
            ))
        };
        self.options
            .attempt()
            .candidates(&student.attempts)
            .into_iter()
            .max_by_key(worth)
    }

    fn sum(&self, mark: &Mark) -> Sum {
        Sum {
            judged: Some(mark.score),
            forgiven: mark.forgiven(self.options.forgive),
            lacks_return: mark.lacks_return,
            ..Sum::default()
        }
    }

    fn shortfall(&self, student: &Student, attempt: &Attempt) -> Option<Shortfall> {
        let mark = self.marks[&attempt.hash].as_ref().ok()?;
        if student.is_settled() || mark.score == self.max_score {
            return None;
        }
        let candidates = self.options.attempt().candidates(&student.attempts);
        shortfall::of(student, attempt, &candidates, self.marks, self.languages)
    }

    /// Their mark from before the migration, unless their work is known to be other work now.
    fn carried(&self, student: &Student) -> Option<&Carried> {
        let carried = *self.carried.get(student.id.as_str())?;
        let sent: Vec<&SentFile> = student
            .work
            .iter()
            .flat_map(|it| it.sender.handin.files.values())
            .collect();
        let has_its_files = carried
            .files
            .iter()
            .all(|file| student.files.contains(file))
            && carried
                .contents
                .iter()
                .all(|hash| sent.contains(&&SentFile::Content(hash.clone())));
        let was_moved = student
            .evidence
            .iter()
            .any(|it| matches!(it, Evidence::Moved(_)));
        (has_its_files || (student.work.is_empty() && !was_moved)).then_some(carried)
    }

    /// `adjustment` is the student's own, or none for the page of their group.
    pub fn row(&self, student: &Student, adjustment: &Adjustment) -> Row {
        let mut row = Row {
            id: student.id.clone(),
            name: student.title().into(),
            max_score: self.max_score,
            not_judged: student.no_program.clone(),
            comment: adjustment.comment.clone(),
            group: student.group.clone(),
            roster_id: student.roster_id.clone(),
            evidence: student.evidence.clone(),
            ..Row::default()
        };
        let attempt = self.choose(student);
        let mut lateness = self.clock.lateness(student, attempt);
        if let Some(attempt) = attempt {
            row.needs_a_look
                .extend(student.unread.iter().cloned().map(Remark::Unread));
            row.files = attempt.names().into();
            match &self.marks[&attempt.hash] {
                Ok(mark) => row.take(mark.clone()),
                Err(reason) => row.not_judged = Some(reason.clone()),
            }
            row.note_choice(student, attempt, self.options.attempt());
            row.shortfall = self.shortfall(student, attempt);
            row.attempt = Some(attempt.clone());
        }
        if let (None, Some(carried)) = (&row.mark, self.carried(student)) {
            row.take_carried(carried);
            if carried.late && student.work.is_empty() {
                lateness = Lateness::Late(Err(LatenessDoubt::NoDays));
            }
        }
        row.other_files = student.files_besides(&row.files);
        row.late = lateness.is_late();

        let mut sum = row
            .mark
            .as_ref()
            .map(|mark| self.sum(mark))
            .unwrap_or_default();
        (sum.penalty, row.lateness_doubt) = lateness.penalty(self.options);
        (sum.score, sum.change) = (adjustment.score, adjustment.change.unwrap_or(0));
        if let Some(shortfall) = row.shortfall.as_ref().filter(|_| sum.earned() == Some(0)) {
            (sum.judged, row.not_judged) = (None, Some(shortfall.to_string()));
        }
        (row.score, row.steps) = sum.total(self.max_score);
        row.changes = row
            .steps
            .iter()
            .map(|step| step.sentence(1.0, self.options.lang()))
            .collect();
        row.standing = self.standing(student, &row, sum);

        let scored = row.standing.scored.as_ref().map(|(programs, _)| programs);
        let remarks = [
            (row.forgiven_score > row.judged_score && self.options.forgive.is_none()).then_some(
                if sum.lacks_return {
                    Remark::MissingReturn
                } else {
                    Remark::Slips
                },
            ),
            row.not_judged
                .clone()
                .filter(|_| sum.score.is_none())
                .map(Remark::NotJudged),
            (row.score.is_none() && adjustment.change.is_some()).then_some(Remark::NothingToChange),
            scored
                .zip(attempt)
                .filter(|(programs, it)| !programs.contains(&it.hash))
                .map(|_| Remark::NewWorkSinceScore),
        ];
        row.needs_a_look
            .extend(remarks.into_iter().flatten().chain(student.remarks.clone()));
        row
    }

    /// Another score, or another comment beside it, shows that the teacher has looked at the present work.
    fn standing(&self, student: &Student, row: &Row, sum: Sum) -> Standing {
        let programs: Vec<String> = student.attempts.iter().map(|it| it.hash.clone()).collect();
        let earlier = self
            .earlier
            .of(&row.id, row.roster_id.as_deref())
            .filter(|it| it.sum.score == sum.score);
        let scored = earlier
            .and_then(|it| it.scored.clone())
            .filter(|(_, comment)| *comment == row.comment);
        Standing {
            id: row.id.clone(),
            name: row.name.clone(),
            roster_id: row.roster_id.clone(),
            score: row.score,
            program: row.attempt.as_ref().map(|it| it.hash.clone()),
            scored: sum
                .score
                .map(|_| scored.unwrap_or_else(|| (programs.clone(), row.comment.clone()))),
            programs,
            sum,
        }
    }

    /// On Moodle, a group's page goes to all of its members, so it has no adjustment of any of them. It is
    /// held back while a member's mark is.
    pub fn group_rows(&self, students: &[Student], rows: &[Row]) -> Vec<Row> {
        let members = || {
            students
                .iter()
                .zip(rows)
                .filter_map(|(it, row)| Some((it, it.only_groups_work()?, row)))
        };
        let mut done: HashSet<&String> = members()
            .filter(|(.., row)| row.left_out.is_some())
            .map(|(_, sender, _)| &sender.id)
            .collect();
        let firsts = members().filter(|(_, sender, _)| done.insert(&sender.id));
        firsts
            .map(|(student, sender, _)| Row {
                name: student.group.clone().unwrap_or_default(),
                feedback: pages::groups_page(sender),
                ..self.row(student, &Adjustment::default())
            })
            .collect()
    }
}

impl Row {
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
            self.needs_a_look.push(Remark::OtherPrograms(note.clone()));
        }
        self.notes.insert(0, note);
    }

    fn take(&mut self, mark: Arc<Mark>) {
        self.verdict = Some(mark.verdict);
        self.judged_score = Some(mark.score);
        self.forgiven_score = mark.forgiven_score;
        self.subtasks.clone_from(&mark.subtasks);
        self.notes.clone_from(&mark.notes);
        if mark.verdict == Verdict::CompileError {
            self.needs_a_look.push(Remark::DoesNotCompile);
        }
        if mark.was_close {
            self.needs_a_look.push(Remark::CloseCall);
        }
        self.take_feedback(mark);
    }

    /// `mark` is the row's own, with any feedback that has been added to it.
    pub(super) fn take_feedback(&mut self, mark: Arc<Mark>) {
        if let Some(feedback) = &mark.feedback {
            self.mistake.clone_from(&feedback.mistake);
            if feedback.is_flaky && !self.needs_a_look.contains(&Remark::Flaky) {
                self.needs_a_look.push(Remark::Flaky);
            }
        }
        self.mark = Some(mark);
    }

    fn take_carried(&mut self, carried: &Carried) {
        if let Some(mark) = &carried.mark {
            self.take(mark.clone().into());
            (self.not_judged, self.mistake) = (None, carried.mistake.clone());
            self.files.clone_from(&carried.files);
            self.carried_page.clone_from(&carried.page);
            self.needs_a_look.push(Remark::MarkWithoutProgram);
        }
    }

    /// Names its files in the output folder. `replay` gives the command that judges those sources again, from
    /// the way to the output folder.
    pub(super) fn name_files(
        &mut self,
        student: &Student,
        site: Layout,
        stems: &mut Stems,
        output: &Path,
        replay: impl Fn(&Path, &str) -> Option<String>,
    ) {
        let stem = stems.next(&self.name, &self.id);
        let is_uploaded = student.is_on_site
            && self.left_out.is_none()
            && !(student.files.is_empty() && self.files.is_empty());
        self.feedback = pages::page(
            &stem,
            &self.id,
            is_uploaded && site == Layout::Moodle && student.group.is_none(),
        );
        if let Some((name, _)) = self.carried_page.as_ref().filter(|_| site == Layout::Plain) {
            self.feedback.clone_from(name);
        }
        let own = student
            .site_work()
            .map(|it| &*it.sender)
            .filter(|it| it.id == student.id);
        self.feedback_text = own.filter(|_| is_uploaded).and_then(pages::canvas_text);
        self.sources = self
            .mark
            .as_ref()
            .and(self.attempt.as_ref())
            .map(|_| format!("sources/{stem}"));
        let command = |way: &Path| replay(way, self.sources.as_ref()?);
        (self.replay, self.replay_within) = (command(output), command(Path::new("")));
    }
}

/// Members of one group are not copies of each other.
pub fn find_copies(rows: &mut [Row]) {
    let mut fingerprints: HashMap<&str, String> = HashMap::new();
    let mut alike: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, row) in rows.iter().enumerate() {
        if let Some(attempt) = &row.attempt {
            let fingerprint = fingerprints
                .entry(&attempt.hash)
                .or_insert_with(|| attempt.fingerprint());
            alike.entry(fingerprint.clone()).or_default().push(index);
        }
    }
    for indices in alike.values() {
        for &index in indices {
            let is_other = |&&other: &&usize| {
                other != index
                    && (rows[other].group.is_none() || rows[other].group != rows[index].group)
            };
            let others = indices.iter().filter(is_other).take(MAX_SAME_AS);
            let ids: Vec<String> = others.map(|&other| rows[other].id.clone()).collect();
            rows[index].copies = (!ids.is_empty()).then_some(indices[0]);
            rows[index].same_as = ids;
        }
    }
}
