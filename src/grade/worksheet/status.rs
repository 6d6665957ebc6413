//! What a site says of a student's work. Moodle says it in one cell, in the teacher's language, as parts
//! between dashes: the state, and then any lateness, marking and extension.

use crate::Moment;

// In English, German and Chinese.
const SUBMITTED: [&str; 4] = [
    "Submitted for grading",
    "Zur Bewertung abgegeben",
    "已提交请评分",
    "已经提交等待评分",
];
const NOTHING: [&str; 4] = ["No submission", "Keine Abgabe", "没有作业", "未提交"];
const DRAFT: [&str; 3] = [
    "Draft (not submitted)",
    "Entwurf (nicht abgegeben)",
    "草稿（未提交）",
];
const REOPENED: [&str; 4] = ["Reopened", "Erneut geöffnet", "重新开启", "已开启重交"];
const EXTENSION: [&str; 3] = [
    "Extension granted until",
    "Verlängertes Abgabeende bis",
    "延期到",
];
const OVERDUE: [&str; 3] = [
    "Assignment is overdue by",
    "Abgabeende überschritten seit",
    "作业过期时间",
];
const LATE_ENDINGS: [&str; 2] = [" late", " zu spät"];
const LATE_OPENING: &str = "迟";
/// How each unit of time begins, and its whole days.
const UNITS: [(&[&str], u32); 3] = [
    (&["year", "Jahr", "年"], 365),
    (&["day", "Tag", "天"], 1),
    (
        &[
            "hour", "min", "sec", "Stunde", "Min", "Sek", "小时", "分", "秒",
        ],
        0,
    ),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    pub state: State,
    pub is_late: bool,
    /// The days that have begun since it was due.
    pub days_late: Option<u32>,
    pub extension: Option<Moment>,
    /// A part that was not understood, and has a number. So it may be lateness or an extension.
    pub unread: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum State {
    /// The sheet has no such column.
    #[default]
    Unstated,
    Submitted,
    Nothing,
    Draft,
    Reopened,
    Unknown(String),
}

impl Status {
    pub fn read(cell: &str) -> Self {
        let spaced = format!("{} ", cell.replace('\u{a0}', " "));
        let mut parts = spaced
            .split(" - ")
            .map(|part| part.trim_matches([' ', '-']));
        let mut status = Self {
            state: State::read(parts.next().unwrap_or_default()),
            ..Self::default()
        };
        for part in parts {
            let after = |openings: &[&str]| openings.iter().find_map(|it| part.strip_prefix(it));
            if let Some(until) = after(&EXTENSION).and_then(Moment::read) {
                status.extension = Some(until);
            } else if part.starts_with(LATE_OPENING)
                || LATE_ENDINGS.iter().any(|it| part.ends_with(it))
            {
                (status.is_late, status.days_late) = (true, days_begun(part));
            } else if part.contains(char::is_numeric) && after(&OVERDUE).is_none() {
                status.unread = Some(part.into());
            }
        }
        status
    }
}

impl State {
    fn read(text: &str) -> Self {
        match text {
            "" => Self::Unstated,
            _ if SUBMITTED.contains(&text) => Self::Submitted,
            _ if NOTHING.contains(&text) => Self::Nothing,
            _ if DRAFT.contains(&text) => Self::Draft,
            _ if REOPENED.contains(&text) => Self::Reopened,
            _ => Self::Unknown(text.into()),
        }
    }
}

/// From a time such as `1 day 10 hours`. Moodle rounds it down, so another day has always begun.
fn days_begun(text: &str) -> Option<u32> {
    let mut rest = &text[text.find(|c: char| c.is_ascii_digit())?..];
    let mut days: u32 = 1;
    while !rest.is_empty() {
        let (digits, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        let is_unit = |(names, _): &&(&[&str], u32)| {
            names.iter().any(|it| after.trim_start().starts_with(it))
        };
        let (_, length) = UNITS.iter().find(is_unit)?;
        days = days.checked_add(digits.parse::<u32>().ok()?.checked_mul(*length)?)?;
        rest = after.trim_start_matches(|c: char| !c.is_ascii_digit());
    }
    Some(days)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_status_is_read_in_three_languages_and_not_guessed_in_others() {
        let plain = |state| Status {
            state,
            ..Status::default()
        };
        let late = |state, days| Status {
            is_late: true,
            days_late: Some(days),
            ..plain(state)
        };
        let extended = Status {
            extension: "2026-03-05".parse().ok(),
            ..plain(State::Submitted)
        };
        let french = Status {
            unread: Some("1 jour en retard".into()),
            ..plain(State::Unknown("Remis pour évaluation".into()))
        };
        for (cell, expected) in [
            ("", plain(State::Unstated)),
            (
                "Submitted for grading - Graded -  -",
                plain(State::Submitted),
            ),
            (
                "Submitted for grading - 1 day 10 hours late -  -",
                late(State::Submitted, 2),
            ),
            (
                "Submitted for grading - 5 mins 3 secs late",
                late(State::Submitted, 1),
            ),
            (
                "Zur Bewertung abgegeben - 1 Jahr 2 Tage zu spät -  -",
                late(State::Submitted, 368),
            ),
            (
                "已提交请评分 - 迟1 天 10 小时 -  -",
                late(State::Submitted, 2),
            ),
            ("Reopened - 304 days late -  -", late(State::Reopened, 305)),
            (
                "Submitted for grading - Extension granted until: Thursday, 5 March 2026, 11:59 PM -  -",
                extended.clone(),
            ),
            (
                "Zur Bewertung abgegeben - Verlängertes Abgabeende bis: Donnerstag, 5. März 2026, 23:59 -  -",
                extended.clone(),
            ),
            (
                "已提交请评分 - 延期到：2026年03月5日 星期四 23:59 -  -",
                extended,
            ),
            (
                "Keine Abgabe - Abgabeende überschritten seit: 304 Tage -  -",
                plain(State::Nothing),
            ),
            ("草稿（未提交） -  -", plain(State::Draft)),
            (
                "Remis pour évaluation - 1 jour en retard - Évalué -",
                french,
            ),
        ] {
            assert_eq!(Status::read(cell), expected, "{cell}");
        }
    }
}
