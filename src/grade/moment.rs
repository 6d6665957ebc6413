//! A time as a site or a teacher writes it. Most name no time zone, and are on the site's own clock.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::LazyLock;

use jiff::civil::DateTime;
use regex::Regex;
use serde::{Deserialize, Serialize};

/// In English and in German.
const MONTHS: [[&str; 2]; 12] = [
    ["january", "januar"],
    ["february", "februar"],
    ["march", "märz"],
    ["april", "april"],
    ["may", "mai"],
    ["june", "juni"],
    ["july", "juli"],
    ["august", "august"],
    ["september", "september"],
    ["october", "oktober"],
    ["november", "november"],
    ["december", "dezember"],
];
/// A smaller first number is a day or a month, whose order is not known.
const FIRST_YEAR: i16 = 1970;
const NOON: i16 = 12;
const HOUR: i64 = 3600;
const DAY: i64 = 24 * HOUR;
/// How far the world's clocks are ahead of UTC.
const ZONES: RangeInclusive<i64> = -12 * HOUR..=14 * HOUR;

static ZONED: LazyLock<Regex> = LazyLock::new(|| {
    let clock = r"(?<clock>.*?(?::[0-9]{2}|\s))(?:\.[0-9]+)?";
    let zone = r"(?:Z|UTC|(?<sign>[+-])(?<hours>[01][0-9]):(?<minutes>[0-5][0-9]))";
    Regex::new(&format!(r"^{clock}\s*{zone}$")).expect("the pattern is valid")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Moment {
    clock: DateTime,
    /// Seconds ahead of UTC.
    zone: Option<i64>,
}

impl Moment {
    /// From numbers that start with the year, or from a date such as `29 December 2026, 1:04 AM`.
    /// What is left out is as late as it can be, so that a day lasts until its end.
    pub fn read(text: &str) -> Option<Self> {
        let (text, zone) = without_zone(text);
        let text = text.to_lowercase();
        let words: Vec<&str> = text.split(|c: char| !c.is_alphabetic()).collect();
        let mut numbers = Vec::new();
        for digits in text
            .split(|c: char| !c.is_ascii_digit())
            .filter(|it| !it.is_empty())
        {
            numbers.push(digits.parse::<i16>().ok()?);
        }
        let is_named = |names: &[&str; 2]| names.iter().any(|name| words.contains(name));
        if let Some(month) = MONTHS.iter().position(is_named) {
            let [day, year] = *numbers.first_chunk()?;
            numbers.splice(..2, [year, month as i16 + 1, day]);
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
        let [month, day, hour, minute, second] =
            [month, day, hour, minute, second].map(|part| i8::try_from(part).ok());
        let clock = DateTime::new(year, month?, day?, hour?, minute?, second?, 0).ok()?;
        (year >= FIRST_YEAR).then_some(Self { clock, zone })
    }

    /// How many days have begun since `due`, which is 0 for a time that is not after it. There are
    /// several answers if only this time has a zone.
    pub fn days_after(self, due: Self) -> RangeInclusive<u32> {
        let on_one_clock = self.clock.duration_since(due.clock).as_secs();
        let days = |shift: i64| ((on_one_clock + shift).max(0) as u64).div_ceil(DAY as u64) as u32;
        match (self.zone, due.zone) {
            (None, _) => days(0)..=days(0),
            (Some(own), Some(other)) => days(other - own)..=days(other - own),
            (Some(own), None) => days(ZONES.start() - own)..=days(ZONES.end() - own),
        }
    }
}

fn without_zone(text: &str) -> (&str, Option<i64>) {
    let Some(found) = ZONED.captures(text.trim()) else {
        return (text, None);
    };
    let part = |name| found.name(name).map_or("", |part| part.as_str());
    let number = |name| part(name).parse::<i64>().unwrap_or(0);
    let ahead = number("hours") * HOUR + number("minutes") * 60;
    let zone = if part("sign") == "-" { -ahead } else { ahead };
    (part("clock"), Some(zone))
}

impl FromStr for Moment {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // A zone in another form would be read as seconds, or not at all.
        let is_plain = without_zone(text)
            .0
            .chars()
            .all(|c| c.is_ascii_digit() || "-/: T".contains(c));
        Self::read(text)
            .filter(|_| is_plain)
            .ok_or("expected a time on the site's clock, as in \"2026-03-01 23:59\"")
    }
}

/// As `from_str` reads it back.
impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.clock.strftime("%Y-%m-%d %H:%M"))?;
        if self.clock.second() != 59 {
            write!(f, ":{:02}", self.clock.second())?;
        }
        if let Some(zone) = self.zone {
            let (sign, minutes) = (if zone < 0 { '-' } else { '+' }, zone.abs() / 60);
            write!(f, " {sign}{:02}:{:02}", minutes / 60, minutes % 60)?;
        }
        Ok(())
    }
}

impl From<Moment> for String {
    fn from(moment: Moment) -> Self {
        moment.to_string()
    }
}

impl TryFrom<String> for Moment {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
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
            ("2026-03-01-10-00-00", Some("2026-03-01 10:00:00")),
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
            ("Dienstag, 3. März 2026, 10:00", Some("2026-03-03 10:00")),
            (
                "2026-03-01 06:58:05.746365000 Z",
                Some("2026-03-01 06:58:05 +00:00"),
            ),
            ("2026-03-01 -08:00", Some("2026-03-01 23:59 -08:00")),
            ("2026-03-01T10:00+05:30", Some("2026-03-01 10:00 +05:30")),
            ("01.03.2026 10:00", None),
            ("01.03.26 10:00", None),
            ("mardi 3 mars 2026, 10:00", None),
            ("2026-02-30", None),
            ("-", None),
        ] {
            let moment = Moment::read(text);
            assert_eq!(moment.map(String::from).as_deref(), expected, "{text}");
            assert_eq!(expected.map(|text| text.parse().unwrap()), moment);
        }
        assert!("2026-03-01 23:59+02".parse::<Moment>().is_err());
    }

    #[test]
    fn each_day_that_has_begun_counts() {
        for (sent, due, expected) in [
            ("2026-03-01 23:59", "2026-03-01", 0..=0),
            ("2026-03-02 00:00", "2026-03-01", 1..=1),
            ("2026-03-02 23:59", "2026-03-01", 1..=1),
            ("2026-03-03 10:00", "2026-03-01", 2..=2),
            ("2026-03-02 10:00", "2026-03-01 -08:00", 1..=1),
            ("2026-03-01 06:58 Z", "2026-02-28 -08:00", 0..=0),
            ("2026-03-01 06:58 Z", "2026-02-28 +01:00", 1..=1),
            ("2026-03-01 06:58 Z", "2026-02-28", 0..=1),
            ("2026-03-01 06:58 Z", "2026-03-01", 0..=0),
        ] {
            let [sent, due] = [sent, due].map(|text| text.parse::<Moment>().unwrap());
            assert_eq!(sent.days_after(due), expected, "{sent} {due}");
        }
    }
}
