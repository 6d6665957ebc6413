//! Matches a list of the whole class with those who sent something.

use super::{Sheet, Student, Worksheet};

const ID_HEADINGS: [&str; 8] = [
    "id",
    "username",
    "github_username",
    "student id",
    "student_id",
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

const MAX_TITLE_ROWS: usize = 5;

struct Entry {
    id: String,
    name: String,
}

struct Columns {
    id: Option<usize>,
    name: Option<usize>,
    first_name: Option<usize>,
    last_name: Option<usize>,
}

impl Columns {
    fn headed_by(row: &[String]) -> Option<Self> {
        let column = |headings: &[&str]| {
            headings.iter().find_map(|heading| {
                row.iter()
                    .position(|cell| cell.trim().to_lowercase() == *heading)
            })
        };
        let columns = Self {
            id: column(&ID_HEADINGS),
            name: column(&NAME_HEADINGS),
            first_name: column(&["first name"]),
            last_name: column(&["last name"]),
        };
        let knows_students =
            columns.id.is_some() || columns.name.is_some() || columns.first_name.is_some();
        knows_students.then_some(columns)
    }

    fn entry(&self, row: &[String]) -> Option<Entry> {
        let cell = |column: Option<usize>| {
            let text = row.get(column?)?.trim();
            (!text.is_empty()).then(|| text.to_owned())
        };
        let mut name = cell(self.name);
        if name.is_none()
            && let (Some(first), Some(last)) = (cell(self.first_name), cell(self.last_name))
        {
            name = Some(format!("{first} {last}"));
        }
        let mut id = cell(self.id).or(name.clone())?;
        // Canvas's gradebook has this row among its students.
        if id == "Points Possible" {
            return None;
        }
        // A spreadsheet has taken the id for a number.
        if let Some(whole) = id.strip_suffix(".0")
            && whole.parse::<u64>().is_ok()
        {
            id = whole.into();
        }
        Some(Entry {
            name: name.unwrap_or(id.clone()),
            id,
        })
    }
}

fn entries(sheet: &Sheet) -> Vec<Entry> {
    if let Some(worksheet) = Worksheet::of(sheet) {
        return worksheet
            .participants()
            .map(|(id, name)| Entry {
                id: id.into(),
                name: name.into(),
            })
            .collect();
    }
    // What stands above the headings is a title.
    let mut columns = Columns {
        id: Some(0),
        name: Some(1),
        first_name: None,
        last_name: None,
    };
    let mut rows = &sheet.rows[..];
    for (index, row) in sheet.rows.iter().enumerate().take(MAX_TITLE_ROWS + 1) {
        if let Some(headed) = Columns::headed_by(row) {
            columns = headed;
            rows = &sheet.rows[index + 1..];
            break;
        }
    }
    rows.iter().filter_map(|row| columns.entry(row)).collect()
}

/// In lower case and in order of the alphabet, so that `Doe, Jane` is `jane_doe`.
fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = name
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect();
    words.sort();
    words
}

/// Gives a row to everyone on the roster, and returns the ids of those who are not on it.
pub fn add_absent(students: &mut Vec<Student>, roster: &Sheet) -> Vec<String> {
    let same_id = |student: &Student, entry: &Entry| student.id.eq_ignore_ascii_case(&entry.id);
    let id_within = |student: &Student, entry: &Entry| {
        student.id == student.name && words(&student.id).contains(&entry.id.to_lowercase())
    };
    let same_name = |student: &Student, entry: &Entry| words(&student.name) == words(&entry.name);
    let rules: [fn(&Student, &Entry) -> bool; 3] = [same_id, id_within, same_name];

    let mut absent = entries(roster);
    let mut unlisted: Vec<usize> = (0..students.len()).collect();
    for rule in rules {
        absent.retain(|entry| {
            let Some(place) = unlisted
                .iter()
                .position(|&index| rule(&students[index], entry))
            else {
                return true;
            };
            let student = &mut students[unlisted.remove(place)];
            if entry.name != entry.id {
                student.name.clone_from(&entry.name);
            }
            false
        });
    }
    let unlisted = unlisted
        .into_iter()
        .map(|index| students[index].id.clone())
        .collect();
    for Entry { id, name } in absent {
        if students.iter().all(|student| student.id != id) {
            students.push(Student {
                id,
                name,
                ..Student::default()
            });
        }
    }
    unlisted
}
