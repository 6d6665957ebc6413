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

struct Entry {
    id: String,
    name: String,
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
    let column = |wanted: &[&str]| {
        wanted.iter().find_map(|wanted| {
            sheet.rows[0]
                .iter()
                .position(|heading| heading.trim().to_lowercase() == *wanted)
        })
    };
    let (id, name) = (column(&ID_HEADINGS), column(&NAME_HEADINGS));
    let parts = [column(&["first name"]), column(&["last name"])];
    let has_headings = id.or(name).or(parts[0]).is_some();
    let (id, name) = if has_headings {
        (id, name)
    } else {
        (Some(0), Some(1))
    };

    let mut entries = Vec::new();
    for row in &sheet.rows[usize::from(has_headings)..] {
        let cell = |column: Option<usize>| {
            row.get(column?)
                .map(|cell| cell.trim().to_owned())
                .filter(|cell| !cell.is_empty())
        };
        let name = cell(name).or(cell(parts[0])
            .zip(cell(parts[1]))
            .map(|(first, last)| format!("{first} {last}")));
        // Canvas's gradebook has this row among its students.
        if let Some(id) = cell(id)
            .or(name.clone())
            .filter(|id| id != "Points Possible")
        {
            entries.push(Entry {
                name: name.unwrap_or(id.clone()),
                id,
            });
        }
    }
    entries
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
