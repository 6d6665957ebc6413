//! A list of the whole class, in the teacher's own columns. The download's names and ids show which
//! column is which. Headings and the look of the cells decide only what the download does not.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::download::Sender;
use super::names;
use super::sheet::{COLUMNS_SEARCHED, Row, Sheet};
use crate::plumbing::error::Result;

const ID_HEADINGS: [&str; 7] = [
    "id",
    "username",
    GITHUB_ACCOUNT,
    "student id",
    "id number",
    "identifier",
    "学号",
];
const NAME_HEADINGS: [&str; 6] = [
    "name",
    "full name",
    "student",
    "student name",
    "roster_identifier",
    "姓名",
];
const FIRST_NAME_HEADINGS: [&str; 1] = ["first name"];
const LAST_NAME_HEADINGS: [&str; 2] = ["last name", "surname"];
const GITHUB_ACCOUNT: &str = "github_username";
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
/// Of the title and the headings together.
const MAX_TOP_ROWS: usize = 6;

/// One student of a roster or a worksheet.
#[derive(Clone, Default)]
pub struct Entry {
    pub id: String,
    /// Empty if the sheet has none.
    pub name: String,
    /// Such as an e-mail address or a student number.
    pub other_ids: Vec<String>,
}

#[derive(Default)]
pub struct Roster {
    pub entries: Vec<Entry>,
    /// Which rows and columns of each tab were taken for what. They are safe to print.
    pub readings: Vec<String>,
}

/// The keys of every phrase in the download's names and ids.
struct Evidence(HashSet<String>);

struct Columns {
    id: Option<usize>,
    name: Vec<usize>,
    other_ids: Vec<usize>,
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

impl Evidence {
    fn of(senders: &[Sender]) -> Self {
        let mut keys = HashSet::new();
        for sender in senders {
            // A site's short id is as likely to equal a row's number as anything.
            let is_weak = sender.is_from_site && names::is_short_number(&names::words(&sender.id));
            for text in [
                &sender.name,
                if is_weak { &sender.name } else { &sender.id },
            ] {
                keys.extend(
                    names::phrases(&names::words(text))
                        .into_iter()
                        .map(|phrase| phrase.key),
                );
            }
        }
        Self(keys)
    }

    fn has(&self, text: &str) -> bool {
        names::name_keys(text)
            .iter()
            .any(|key| self.0.contains(key))
    }

    fn is_in(&self, tab: &Sheet) -> bool {
        tab.rows.iter().any(|row| {
            let mut columns = 0..row.cells.len().min(COLUMNS_SEARCHED);
            columns.any(|at| self.has(row.id(at)) || self.has(&row.joined(&[at, at + 1])))
        })
    }

    /// How many different values of these columns the download has.
    fn count(&self, rows: &[Row], columns: &[usize]) -> usize {
        let values: BTreeSet<String> = rows.iter().map(|row| row.joined(columns)).collect();
        values.iter().filter(|value| self.has(value)).count()
    }
}

fn looks_like_id(cell: &str) -> bool {
    cell.contains(|c: char| c.is_ascii_digit() || c == '@')
}

/// Those of a title and of the headings.
fn count_top_rows(rows: &[Row], evidence: &Evidence) -> usize {
    let known = [
        &ID_HEADINGS[..],
        &NAME_HEADINGS,
        &FIRST_NAME_HEADINGS,
        &LAST_NAME_HEADINGS,
    ]
    .concat();
    if let Some(index) = rows
        .iter()
        .take(MAX_TOP_ROWS)
        .position(|row| row.column_of(&known).is_some())
    {
        return index + 1;
    }
    let filled = |row: &Row| {
        row.cells
            .iter()
            .filter(|cell| !cell.trim().is_empty())
            .count()
    };
    let lower_half = &rows[rows.len() / 2..];
    let has_ids = |&column: &usize| lower_half.iter().all(|row| looks_like_id(row.cell(column)));
    let id_columns: Vec<usize> = (0..COLUMNS_SEARCHED).filter(has_ids).collect();
    let is_table = lower_half.iter().all(|row| filled(row) > 1);
    let mut count = 0;
    for row in rows.iter().take(MAX_TOP_ROWS.min(rows.len() - 1)) {
        if is_table
            && filled(row) == 1
            && !id_columns
                .iter()
                .any(|&column| evidence.has(row.cell(column)) && !row.cell(column).contains(' '))
        {
            count += 1;
            continue;
        }
        let is_unlike_students = if id_columns.is_empty() {
            is_table
        } else {
            id_columns
                .iter()
                .any(|&column| !row.cell(column).is_empty() && !looks_like_id(row.cell(column)))
        };
        let is_in_download = row.cells.iter().any(|cell| evidence.has(cell));
        return count + usize::from(is_unlike_students && !is_in_download);
    }
    count
}

impl Columns {
    /// There, `identifier` is what the teacher calls a student, and `name` is from the account's
    /// profile. A student who has not joined has only the first.
    fn of_github_classroom(headings: &Row) -> Option<Self> {
        let identifier = headings.column_of(&["identifier", "roster_identifier"])?;
        Some(Self {
            id: Some(headings.column_of(&[GITHUB_ACCOUNT])?),
            name: vec![identifier],
            other_ids: vec![identifier],
        })
    }

    fn of(headings: Option<&Row>, body: &[Row], evidence: &Evidence) -> Self {
        let headed = |known: &[&str]| headings?.column_of(known);
        let values = |column: usize| {
            body.iter()
                .map(move |row| row.id(column))
                .filter(|it| !it.is_empty())
        };
        let is_mostly = |count: usize| 2 * count > body.len();
        let is_varied = |columns: &[usize]| {
            is_mostly(
                body.iter()
                    .map(|row| row.joined(columns))
                    .filter(|it| !it.is_empty())
                    .collect::<HashSet<_>>()
                    .len(),
            )
        };
        let searched = || 0..COLUMNS_SEARCHED;

        let is_text =
            |&column: &usize| is_mostly(values(column).filter(|it| !looks_like_id(it)).count());
        let texts: Vec<usize> = searched()
            .filter(is_text)
            .filter(|&it| Some(it) != headed(&ID_HEADINGS))
            .collect();
        let mut choices: Vec<Vec<usize>> = Vec::new();
        for (index, &first) in texts.iter().enumerate() {
            choices.extend(texts[index + 1..].iter().map(|&second| vec![first, second]));
        }
        choices.extend(texts.iter().map(|&column| vec![column]));
        choices.retain(|columns| is_varied(columns));
        let borne_out = first_best(choices.iter(), |columns| evidence.count(body, columns));
        let by_heading = match (headed(&FIRST_NAME_HEADINGS), headed(&LAST_NAME_HEADINGS)) {
            (Some(first), Some(last)) => Some(vec![first, last]),
            _ => headed(&NAME_HEADINGS).map(|column| vec![column]),
        };
        let is_split = |columns: &&Vec<usize>| {
            let is_one_word = |&column: &usize| {
                is_varied(&[column])
                    && is_mostly(
                        values(column)
                            .filter(|it| it.is_ascii() && !it.contains(' '))
                            .count(),
                    )
            };
            columns.len() == 1 || (columns[0] + 1 == columns[1] && columns.iter().all(is_one_word))
        };
        let name = match (by_heading, borne_out) {
            // In German, `Name` heads only the surname.
            (Some(part), Some(whole)) if whole.len() > part.len() && whole.contains(&part[0]) => {
                whole.clone()
            }
            (Some(columns), _) => columns,
            (None, Some(columns)) => columns.clone(),
            (None, None) => choices.iter().find(is_split).cloned().unwrap_or_default(),
        };

        let others: Vec<usize> = searched()
            .filter(|column| !name.contains(column) && is_varied(&[*column]))
            .collect();
        let counts_rows = |column: usize| {
            (1..)
                .zip(values(column))
                .all(|(number, it)| it == number.to_string())
        };
        let id = headed(&ID_HEADINGS)
            .or(first_best(others.iter().copied(), |&column| {
                evidence.count(body, &[column])
            }))
            .or(others
                .iter()
                .copied()
                .filter(|column| !texts.contains(column))
                .min_by_key(|&column| counts_rows(column)));
        let is_other_id = |&column: &usize| {
            Some(column) != id
                && !counts_rows(column)
                && (evidence.count(body, &[column]) > 0
                    || values(column).all(|it| it.contains('@')))
        };
        let other_ids = others.into_iter().filter(is_other_id).collect();
        // Ids such as `Student 1` leave a second column that can only be the name.
        let mut columns = Self {
            id,
            name,
            other_ids,
        };
        if columns.name.is_empty() {
            let is_wordy = |&column: &usize| {
                Some(column) != id
                    && is_mostly(values(column).filter(|it| it.contains(' ')).count())
            };
            columns.name.extend(searched().find(is_wordy));
        }
        columns
    }

    fn last(&self) -> usize {
        self.name.iter().chain(&self.id).copied().max().unwrap_or(0)
    }

    fn entry(&self, row: &Row) -> Entry {
        let name = row.joined(&self.name);
        let id = self
            .id
            .map(|column| row.id(column))
            .filter(|id| !id.is_empty());
        let other_ids = self
            .other_ids
            .iter()
            .filter(|column| !self.name.contains(column) || looks_like_id(row.id(**column)))
            .map(|&column| row.id(column).to_owned());
        Entry {
            id: id.map_or(name.clone(), String::from),
            name,
            other_ids: other_ids.filter(|id| !id.is_empty()).collect(),
        }
    }

    fn reading(&self, first: &Row) -> String {
        let place = |columns: &[usize]| match columns {
            [] => "no column".into(),
            [column] => format!("column {}", column + 1),
            [first, second, ..] => format!("columns {} and {}", first + 1, second + 1),
        };
        format!(
            "students start in row {}, with ids in {} and names in {}",
            first.number,
            place(self.id.as_slice()),
            place(&self.name)
        )
    }
}

/// The first with the highest score, unless that is 0.
fn first_best<T>(choices: impl Iterator<Item = T>, score: impl Fn(&T) -> usize) -> Option<T> {
    let scored = choices
        .map(|choice| (score(&choice), choice))
        .filter(|(score, _)| *score > 0);
    scored
        .min_by_key(|(score, _)| std::cmp::Reverse(*score))
        .map(|(_, choice)| choice)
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
