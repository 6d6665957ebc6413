//! The one place that decides whether a mark may be uploaded.

use super::Ledger;
use crate::adjustments::{Adjustments, Remedy};
use crate::doubt::{Doubt, LatenessDoubt, Unsettled};
use crate::download::{Dating, Layout};
use crate::list::{Student, Tie};
use crate::rows::Row;
use crate::worksheet::{Grade, Participant, State, Worksheet};

/// Stands for the id in a suggested line, where nobody is likely.
const UNKNOWN_ID: &str = "ID";

pub struct Gate<'a> {
    /// Where the marks go.
    pub site: Layout,
    pub worksheet: Option<&'a Worksheet>,
    pub ledger: &'a Ledger,
    pub adjustments: &'a Adjustments,
    /// Whether marks by hand may be replaced.
    pub overwrite: bool,
}

type Found = (Doubt, Option<Remedy>);

impl Gate<'_> {
    /// Why this student's mark cannot be uploaded.
    pub fn doubt(&self, student: &Student, row: &Row) -> Option<Unsettled> {
        let found = about_owner(student)
            .or_else(|| about_state(student))
            .or_else(|| about_lateness(student, row))
            .or_else(|| about_work(row))
            .or_else(|| self.about_site(student, row))?;
        Some(unsettled(student, found, self.adjustments))
    }

    /// The doubts that need no mark.
    pub fn before_judging(student: &Student, adjustments: &Adjustments) -> Option<Unsettled> {
        let found = about_owner(student).or_else(|| about_state(student))?;
        Some(unsettled(student, found, adjustments))
    }

    fn about_site(&self, student: &Student, row: &Row) -> Option<Found> {
        let Some(score) = row.score else {
            let is_withdrawn = self
                .ledger
                .may_be_on_site(self.worksheet?, student.participant.as_ref()?);
            return is_withdrawn.then_some((Doubt::Withdrawn, None));
        };
        if !student.is_on_site && self.site.takes_marks() && !student.work.is_empty() {
            return Some((Doubt::NotOnSite, Some(Remedy::BelongsTo(UNKNOWN_ID.into()))));
        }
        let worksheet = self.worksheet?;
        let Some(participant) = &student.participant else {
            return Some((Doubt::NotOnSite, None));
        };
        if participant.is_locked {
            return Some((Doubt::Locked, None));
        }
        let most = f64::from(row.max_score);
        let is_free = self.overwrite
            || self.ledger.is_ours(worksheet, participant)
            || worksheet.shows(&participant.grade, f64::from(score) / most);
        match &participant.grade {
            Grade::Excused(text) => Some((Doubt::Stands(text.clone()), None)),
            Grade::Other(text) if !is_free => Some((Doubt::Stands(text.clone()), None)),
            &Grade::Points(points) if !is_free => {
                // The same mark in the adjustments makes every file agree with the site.
                let same = (points / worksheet.maximum() * most)
                    .round()
                    .clamp(0.0, most);
                let is_unadjusted =
                    student.adjustment.score.is_none() && student.adjustment.change.is_none();
                let can_agree = is_unadjusted && worksheet.shows(&participant.grade, same / most);
                Some((
                    Doubt::ByHand(points),
                    can_agree.then_some(Remedy::Score(same as u32)),
                ))
            }
            _ => None,
        }
    }
}

fn unsettled(student: &Student, (reason, remedy): Found, adjustments: &Adjustments) -> Unsettled {
    let adjustment = remedy.map(|remedy| adjustments.suggestion(&student.handle, remedy));
    Unsettled { reason, adjustment }
}

fn about_owner(student: &Student) -> Option<Found> {
    let stray = student.stray.as_ref()?;
    let owner = stray.likely_owner.as_deref().unwrap_or(UNKNOWN_ID);
    Some((
        Doubt::Owner(stray.doubt.clone()),
        Some(Remedy::BelongsTo(owner.into())),
    ))
}

fn about_state(student: &Student) -> Option<Found> {
    let participant = student.participant.as_ref()?;
    let choice = || {
        student
            .attempts
            .last()
            .map(|it| Remedy::Program(it.names()[0].clone()))
    };
    match &participant.status.state {
        State::Reopened => Some((Doubt::Reopened, None)),
        _ if student.is_settled() => None,
        State::Draft => Some((Doubt::Draft, choice())),
        State::Unknown(text) if !student.work.is_empty() => {
            Some((Doubt::UnreadState(text.clone()), choice()))
        }
        _ if has_other_work_on_site(student, participant) => Some((Doubt::OtherWorkOnSite, None)),
        _ => None,
    }
}

fn has_other_work_on_site(student: &Student, participant: &Participant) -> bool {
    let mut own = student
        .work
        .iter()
        .filter(|work| !matches!(work.tie, Tie::Given { .. }));
    own.any(|work| matches!(&work.sender.dating, Dating::Known(time) if Some(time) != participant.sent.as_ref()))
}

fn about_lateness(student: &Student, row: &Row) -> Option<Found> {
    let is_judged =
        row.attempt.is_some() && row.score.is_some() && row.standing.sum.score.is_none();
    let doubt = row.lateness_doubt.as_ref().filter(|_| is_judged)?;
    let can_wait = matches!(
        doubt,
        LatenessDoubt::NewerThanWorksheet | LatenessDoubt::NoZone | LatenessDoubt::NoDays
    );
    let remedy = (!can_wait && student.adjustment.due.is_none()).then_some(Remedy::NoDeadline);
    Some((Doubt::Lateness(doubt.clone()), remedy))
}

fn about_work(row: &Row) -> Option<Found> {
    let shortfall = row.shortfall.clone()?;
    Some((
        Doubt::TooLow(shortfall),
        row.files.first().cloned().map(Remedy::Program),
    ))
}
