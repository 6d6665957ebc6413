//! Which rows and columns of a roster are which. The download's names and ids show that. Headings and the look of
//! the cells decide only what the download does not.

use std::collections::{BTreeSet, HashSet};

use crate::download::Sender;
use crate::names;
use crate::sheet::{COLUMNS_SEARCHED, Row, Sheet};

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

/// The keys of every phrase in the download's names and ids.
pub struct Evidence(HashSet<String>);

pub struct Columns {
    id: Option<usize>,
    name: Vec<usize>,
    other_ids: Vec<usize>,
}

impl Evidence {
    pub fn of(senders: &[Sender]) -> Self {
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

    pub fn is_in(&self, tab: &Sheet) -> bool {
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

pub fn looks_like_id(cell: &str) -> bool {
    cell.contains(|c: char| c.is_ascii_digit() || c == '@')
}

/// Those of a title and of the headings.
pub fn count_top_rows(rows: &[Row], evidence: &Evidence) -> usize {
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
    pub fn of_github_classroom(headings: &Row) -> Option<Self> {
        let identifier = headings.column_of(&["identifier", "roster_identifier"])?;
        Some(Self {
            id: Some(headings.column_of(&[GITHUB_ACCOUNT])?),
            name: vec![identifier],
            other_ids: vec![identifier],
        })
    }

    pub fn of(headings: Option<&Row>, body: &[Row], evidence: &Evidence) -> Self {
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

    pub fn last(&self) -> usize {
        self.name.iter().chain(&self.id).copied().max().unwrap_or(0)
    }

    pub fn entry(&self, row: &Row) -> Entry {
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

    pub fn reading(&self, first: &Row) -> String {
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
