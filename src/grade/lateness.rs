//! Whether work was late, and what that costs. What cannot be known is a doubt.

use crate::Moment;
use crate::adjustments::Deadline;
use crate::doubt::LatenessDoubt;
use crate::download::{Dating, Layout};
use crate::list::{Attempt, Student, Tie};
use crate::options::Options;
use crate::worksheet::{Status, Worksheet};

#[derive(Clone, Debug, PartialEq)]
pub enum Lateness {
    OnTime,
    /// By so many days, counting the one that has begun.
    Late(Result<u32, LatenessDoubt>),
    Unknown(LatenessDoubt),
}

/// What this class's lateness goes by.
#[derive(Clone, Copy)]
pub struct Clock {
    due: Option<Moment>,
    layout: Layout,
    worksheet_has_times: bool,
}

impl Clock {
    pub fn new(options: &Options, layout: Layout, worksheet: Option<&Worksheet>) -> Self {
        Self {
            due: options.due,
            layout,
            worksheet_has_times: worksheet.is_some_and(|it| it.has_times),
        }
    }

    /// Whether anything says when work was sent.
    pub fn has_times(self) -> bool {
        self.worksheet_has_times || matches!(self.layout, Layout::Blackboard | Layout::Gradescope)
    }

    /// Whether any work could be found late.
    pub fn is_running(self) -> bool {
        self.worksheet_has_times
            || self.layout == Layout::Canvas
            || (self.has_times() && self.due.is_some())
    }

    /// Of this attempt, or else of what they sent.
    pub fn lateness(self, student: &Student, attempt: Option<&Attempt>) -> Lateness {
        let own_due = match student.adjustment.due {
            Some(Deadline::Never) => return Lateness::OnTime,
            Some(Deadline::At(due)) => Some(due),
            None => None,
        };
        let Some(work) = student
            .work
            .get(attempt.map_or(0, |it| it.work))
            .filter(|_| !student.files.is_empty())
        else {
            return Lateness::OnTime;
        };
        let (sender, participant) = (&work.sender, student.participant.as_ref());
        let written_time = participant.and_then(|it| it.sent.as_ref());
        let came_another_way = match self.layout {
            Layout::Plain => self.worksheet_has_times && written_time.is_none(),
            // The worksheet's time is that of their own work.
            Layout::Moodle if matches!(work.tie, Tie::Given { .. }) && sender.id != student.id => {
                self.is_running()
            }
            _ => !sender.is_from_site && self.is_running(),
        };
        if came_another_way {
            // A line that takes points for such work has dealt with its lateness.
            return match work.tie {
                Tie::Given { has_change: true } => Lateness::OnTime,
                _ => Lateness::Unknown(LatenessDoubt::NoTime),
            };
        }
        if self.layout == Layout::Moodle
            && self.worksheet_has_times
            && matches!(sender.dating, Dating::Awaited { .. })
        {
            return Lateness::Unknown(LatenessDoubt::NewerThanWorksheet);
        }
        let mut status = participant.map(|it| it.status.clone()).unwrap_or_default();
        status.is_late |= sender.is_late;
        let in_download = attempt.map_or(sender.handin.time_sent, |it| it.time_sent);
        let sent = match in_download.or(participant.and_then(|it| it.time_sent())) {
            Some(sent) => Ok(sent),
            None => Err(written_time.map_or(LatenessDoubt::NoTime, |text| {
                LatenessDoubt::UnreadTime(text.clone())
            })),
        };
        decide(sent, &status, self.due, own_due)
    }
}

/// A student's own deadline beats the others. An extension beats `due`, unless that is later still. With
/// no time to compare, the site's word counts.
fn decide(
    sent: Result<Moment, LatenessDoubt>,
    status: &Status,
    due: Option<Moment>,
    own_due: Option<Moment>,
) -> Lateness {
    let deadline = own_due.or(due.map(|due| status.extension.map_or(due, |it| it.max(due))));
    let unread = status.unread.clone().map(LatenessDoubt::UnreadStatus);
    match (sent, deadline) {
        (Ok(sent), Some(deadline)) => match (
            sent.days_after(deadline).into_inner(),
            unread.filter(|_| own_due.is_none()),
        ) {
            ((_, 0), _) => Lateness::OnTime,
            (_, Some(doubt)) => Lateness::Unknown(doubt),
            ((0, _), _) => Lateness::Unknown(LatenessDoubt::NoZone),
            ((least, most), _) => Lateness::Late(if least == most {
                Ok(most)
            } else {
                Err(LatenessDoubt::NoZone)
            }),
        },
        (Err(doubt @ LatenessDoubt::UnreadTime(_)), Some(_)) => Lateness::Unknown(doubt),
        (Err(doubt), _) if status.is_late && own_due.is_some() => Lateness::Unknown(doubt),
        _ if status.is_late => Lateness::Late(status.days_late.ok_or(LatenessDoubt::NoDays)),
        _ => unread.map_or(Lateness::OnTime, Lateness::Unknown),
    }
}

impl Lateness {
    pub fn is_late(&self) -> bool {
        matches!(self, Self::Late(_))
    }

    /// The points that it costs for certain, and why it may cost more.
    pub fn penalty(&self, options: &Options) -> (u32, Option<LatenessDoubt>) {
        let (flat, daily) = options.penalties();
        match self {
            Self::OnTime => (0, None),
            Self::Late(Ok(days)) => (flat.saturating_add(daily.saturating_mul(*days)), None),
            Self::Late(Err(doubt)) => (
                flat.saturating_add(daily),
                (daily > 0).then(|| doubt.clone()),
            ),
            Self::Unknown(doubt) => (0, options.counts_lateness().then(|| doubt.clone())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Lateness::{Late, OnTime, Unknown};
    use super::LatenessDoubt::{NoDays, NoTime, NoZone, UnreadStatus};
    use super::*;

    #[test]
    fn a_deadline_is_the_students_own_or_the_later_of_the_others() {
        const EXTENDED: &str = "Sent - Extension granted until: 5 March 2026, 11:59 PM";
        const LATE: &str = "Sent - 1 day 10 hours late";
        const FRENCH: &str = "Remis - 1 jour en retard";
        let unread = || Unknown(UnreadStatus("1 jour en retard".into()));
        // Each time is a day of March.
        for (sent, status, due, own_due, expected) in [
            ("03 10:00", "", "01", "", Late(Ok(2))),
            ("03 10:00", LATE, "04", "", OnTime),
            ("03 10:00", LATE, "", "", Late(Ok(2))),
            ("03 10:00", LATE, "01", "02", Late(Ok(1))),
            ("03 10:00", EXTENDED, "01", "", OnTime),
            ("06 10:00", EXTENDED, "01", "", Late(Ok(1))),
            ("06 10:00", EXTENDED, "07", "", OnTime),
            ("03 10:00", FRENCH, "01", "", unread()),
            ("03 10:00", FRENCH, "", "", unread()),
            ("03 10:00", FRENCH, "04", "", OnTime),
            ("", "Sent - is late", "01", "", Late(Err(NoDays))),
            ("", "Sent - is late", "", "04", Unknown(NoTime)),
            ("", "", "01", "", OnTime),
            ("02 06:00 Z", "", "01", "", Unknown(NoZone)),
            ("04 06:00 Z", "", "01", "", Late(Err(NoZone))),
        ] {
            let moment = |day: &str| format!("2026-03-{day}").parse::<Moment>().ok();
            let found = decide(
                moment(sent).ok_or(NoTime),
                &Status::read(status),
                moment(due),
                moment(own_due),
            );
            assert_eq!(found, expected, "{sent}, {status}, {due}, {own_due}");
        }
    }
}
