//! A time on the site's own clock. No download names its time zone, so none is used.

use std::fmt;
use std::str::FromStr;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const NOON: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Moment(SystemTime);

impl Moment {
    /// From numbers that start with the year, or from an English date such as `29 December 2026, 1:04 AM`.
    /// What is left out is as late as it can be, so that a day lasts until its end.
    pub fn read(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let words: Vec<&str> = text.split(|c: char| !c.is_alphabetic()).collect();
        let mut numbers = Vec::new();
        for digits in text
            .split(|c: char| !c.is_ascii_digit())
            .filter(|it| !it.is_empty())
        {
            numbers.push(digits.parse::<u32>().ok()?);
        }
        if let Some(month) = MONTHS.iter().position(|month| words.contains(month)) {
            let [day, year] = *numbers.first_chunk()?;
            numbers.splice(..2, [year, month as u32 + 1, day]);
        }
        let (year, month, day, mut hour, minute, second) = match numbers[..] {
            [year, month, day] => (year, month, day, 23, 59, 59),
            [year, month, day, hour, minute] => (year, month, day, hour, minute, 59),
            [year, month, day, hour, minute, second] => (year, month, day, hour, minute, second),
            _ => return None,
        };
        if words.contains(&"pm") || words.contains(&"下午") {
            hour = hour % NOON + NOON;
        } else if words.contains(&"am") || words.contains(&"上午") {
            hour %= NOON;
        }
        let text = format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}");
        humantime::parse_rfc3339_weak(&text).ok().map(Self)
    }
}

impl FromStr for Moment {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // A time zone would be read as seconds, or not at all.
        let is_plain = text
            .chars()
            .all(|c| c.is_ascii_digit() || "-: T".contains(c));
        Self::read(text)
            .filter(|_| is_plain)
            .ok_or("expected a time on the site's clock, as in \"2026-03-01 23:59\"")
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = humantime::format_rfc3339_seconds(self.0).to_string();
        f.write_str(&text.replace('T', " ")[.."2026-03-01 23:59".len()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_read_only_where_its_order_is_certain() {
        for (text, expected) in [
            ("2026-03-01", Some("2026-03-01 23:59")),
            ("2026-03-01T08:05", Some("2026-03-01 08:05")),
            ("2026-03-01-10-00-00", Some("2026-03-01 10:00")),
            (
                "Tuesday, 29 December 2026, 1:04 AM",
                Some("2026-12-29 01:04"),
            ),
            (
                "Tuesday, December 29, 2026, 12:04 PM",
                Some("2026-12-29 12:04"),
            ),
            ("1 May 2026, 12:00 am", Some("2026-05-01 00:00")),
            ("2026年12月29日 星期二 01:04", Some("2026-12-29 01:04")),
            ("01.03.2026 10:00", None),
            ("29. Dezember 2026, 01:04", None),
            ("2026-02-30", None),
            ("-", None),
        ] {
            assert_eq!(
                Moment::read(text).map(|it| it.to_string()).as_deref(),
                expected,
                "{text}"
            );
        }
        assert!("2026-03-01 23:59+02".parse::<Moment>().is_err());
    }
}
