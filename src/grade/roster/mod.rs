//! A list of the whole class, in the teacher's own columns.

mod columns;

pub use columns::Entry;

use std::collections::{HashMap, HashSet};

use columns::{Columns, Evidence, count_top_rows, looks_like_id};

use super::download::Sender;
use super::names;
use super::sheet::{Row, Sheet};
use tempter_plumbing::error::Result;

/// How a row below the students begins, where it sums them up.
const SUMMARIES: [&str; 15] = [
    "total",
    "totals",
    "grand total",
    "sum",
    "average",
    "mean",
    "count",
    "summe",
    "gesamt",
    "durchschnitt",
    "anzahl",
    "合计",
    "总计",
    "平均",
    "人数",
];
#[derive(Default)]
pub struct Roster {
    pub entries: Vec<Entry>,
    /// Which rows and columns of each tab were taken for what. They are safe to print.
    pub readings: Vec<String>,
}

/// The row of each id so far, and the key of its name.
type Seen = HashMap<String, (usize, String)>;

/// A workbook may have a tab for each section, and others that are no list of students. A tab is such
/// a list if it names somebody in the download, or has the shape of one that does.
pub fn read(sheet: &Sheet, senders: &[Sender]) -> Result<Roster> {
    let evidence = Evidence::of(senders);
    let tabs: Vec<Sheet> = sheet.tabs().collect();
    let mut models: Vec<&Sheet> = tabs.iter().filter(|tab| evidence.is_in(tab)).collect();
    if models.is_empty() {
        models.extend(tabs.iter().rev().max_by_key(|tab| tab.rows.len()));
    }
    let shapes: HashSet<Shape> = models.iter().map(|tab| shape(tab, &evidence)).collect();
    let (mut roster, mut seen) = (Roster::default(), Seen::new());
    for tab in &tabs {
        let reading = if shapes.contains(&shape(tab, &evidence)) {
            read_tab(tab, &evidence, &mut roster.entries, &mut seen)?
        } else {
            "it is left out, since it is no list of students".into()
        };
        let place = tab.place_of(&tab.rows[0]);
        roster.readings.push(format!("{place}: {reading}"));
    }
    Ok(roster)
}

#[derive(PartialEq, Eq, Hash)]
enum Shape {
    Headings(Vec<String>),
    /// Whether each cell of the first row looks like an id.
    Bare(Vec<bool>),
}

fn shape(tab: &Sheet, evidence: &Evidence) -> Shape {
    match count_top_rows(&tab.rows, evidence).checked_sub(1) {
        Some(last) => Shape::Headings(
            tab.rows[last]
                .cells
                .iter()
                .map(|it| names::key(it))
                .collect(),
        ),
        None => Shape::Bare(
            tab.rows[0]
                .cells
                .iter()
                .map(|it| looks_like_id(it))
                .collect(),
        ),
    }
}

/// Adds its students, and says how it was read.
fn read_tab(
    tab: &Sheet,
    evidence: &Evidence,
    entries: &mut Vec<Entry>,
    seen: &mut Seen,
) -> Result<String> {
    let (above, below) = tab.rows.split_at(count_top_rows(&tab.rows, evidence));
    let (summaries, body): (Vec<Row>, Vec<Row>) = below.iter().cloned().partition(is_summary);
    let Some(first) = body.first() else {
        if tab.rows[0].tab.is_some() {
            return Ok("it has no students".into());
        }
        return Err(tab.error(
            above.last().unwrap_or(&tab.rows[0]),
            "no student is below the headings",
        ));
    };
    let columns = above
        .last()
        .and_then(Columns::of_github_classroom)
        .unwrap_or_else(|| Columns::of(above.last(), &body, evidence));
    for row in &body {
        let mut cells = row.cells.iter().take(columns.last() + 1);
        if cells.any(|cell| cell.trim().contains('\n')) {
            return Err(tab.error(
                row,
                "a cell goes on over several lines; is a quote not closed?",
            ));
        }
        let entry = columns.entry(row);
        if entry.id.is_empty() {
            let cause = format!("it has no id and no name ({})", columns.reading(first));
            return Err(tab.error(row, cause));
        }
        match seen.insert(
            entry.id.to_lowercase(),
            (row.number, names::key(&entry.name)),
        ) {
            None => entries.push(entry),
            Some((_, name)) if name == names::key(&entry.name) && entry.id != entry.name => {}
            Some((other, _)) => {
                let cause = format!(
                    "`{}` is in row {other} too; give each student an id of their own",
                    entry.id
                );
                return Err(tab.error(row, cause));
            }
        }
    }
    let mut reading = columns.reading(first);
    for row in summaries {
        reading += &format!("; row {} is a summary", row.number);
    }
    Ok(reading)
}

/// Such a row has its word, and else only numbers. So a student who is called Sum is none.
fn is_summary(row: &Row) -> bool {
    let mut filled = row.cells.iter().filter(|cell| !cell.trim().is_empty());
    let word = filled
        .next()
        .and_then(|cell| cell.split([':', '：']).next());
    word.is_some_and(|word| SUMMARIES.contains(&word.trim().to_lowercase().as_str()))
        && filled.all(|cell| cell.contains(|c: char| c.is_ascii_digit()) && !cell.contains('@'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_download_shows_which_column_is_which() {
        let both = "7001 Ann Lee; 7002 Bob Best";
        for (text, label, expected) in [
            (
                "Surname,First name,Student Number\nLee,Ann,7001\nBest,Bob,7002",
                "7002",
                both,
            ),
            (
                "Nr;Matrikelnummer;Vorname;Nachname\n1;7001;Ann;Lee\n2;7002;Bob;Best",
                "best_bob",
                both,
            ),
            (
                "Nr;Matrikelnummer;Vorname;Nachname\n1;7001;Ann;Lee\n2;7002;Bob;Best",
                "hw_7002",
                both,
            ),
            (
                "Vorname;Name;Kennung\nAnn;Lee;7001\nBob;Best;7002",
                "Bob Best",
                both,
            ),
            (
                "Week 3\n\nNo.,Who,Credits\n7001.0,Ann\u{a0}Lee,3.0\n7002.0,Bob Best,3.0",
                "Bob Best",
                both,
            ),
            (
                "Phone,Number,Who\n5550001,7001,Ann Lee\n5550002,7002,Bob Best",
                "7002",
                both,
            ),
            ("7001,Ann Lee\n7002,Bob Best\n7002,Bob Best", "7002", both),
            (
                "Ann Lee\nBob Best",
                "Bob Best",
                "Ann Lee Ann Lee; Bob Best Bob Best",
            ),
            (
                "序号,学号,姓名\n1,2024007,杨帆\n2,2024008,丁一",
                "2024007杨帆",
                "2024007 杨帆; 2024008 丁一",
            ),
            (
                "id,name\n7001,Ann Lee\n7002,Bob Best\nTotal:,2",
                "7002",
                both,
            ),
            (
                "Name,No.\nAnn Lee,7001\nBob Best,7002\n合计,2",
                "7002",
                both,
            ),
            (
                "identifier,github_username,github_id,name\nAnn Lee,al,1,Annie\nBob Best,,,\nCy Day,,,",
                "hw-al",
                "al Ann Lee; Bob Best Bob Best; Cy Day Cy Day",
            ),
            (
                "id,name\n1,Ann\n1,Bob",
                "",
                "roster: row 3: `1` is in row 2 too; give each student an id of their own",
            ),
            (
                "id,name\n1,\"Ann\n2,\"Bob\n",
                "",
                "roster: row 2: a cell goes on over several lines; is a quote not closed?",
            ),
            (
                "id,name",
                "",
                "roster: row 1: no student is below the headings",
            ),
        ] {
            let sheet = Sheet::parse("roster".into(), text).unwrap();
            let sender = Sender {
                id: label.into(),
                ..Sender::default()
            };
            let shown = |entry: &Entry| format!("{} {}", entry.id, entry.name);
            let found = match read(&sheet, &[sender]) {
                Ok(roster) => roster
                    .entries
                    .iter()
                    .map(shown)
                    .collect::<Vec<_>>()
                    .join("; "),
                Err(error) => error.to_string(),
            };
            assert_eq!(found, expected, "{text}");
        }
    }
}
