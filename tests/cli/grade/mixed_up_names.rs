//! Seeded classes whose names, ids and files invite mix-ups. Each mark is its owner's, or is left out.

use std::collections::BTreeSet;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::common::{Desk, each, input};

const CLASSES_PER_LAYOUT: u64 = 40;
const FIRST_NAMES: [&str; 8] = ["Ann", "Mary Ann", "Lee", "Cé", "Ce", "=Bob", "杨", "<i>Al"];
const LAST_NAMES: [&str; 7] = ["Lee", "Ann", "O'Cruz", "Lee-Wu", "帆", "Late", "Best, Jr"];
const USERNAMES: [&str; 8] = [
    "lee", "ann_lee", "bob_lee", "ann", "ann2", "3_ann", "attempt", "a.lee",
];
const FILE_NAMES: [&str; 5] = [
    "main",
    "2_3_a",
    "Ann Lee",
    "Lee_4_assignsubmission_file",
    "x_attempt_2026-01-01-00-00-00_y",
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Site {
    Moodle,
    MoodleGroups,
    Canvas,
    Blackboard,
    Plain,
}

struct Student {
    id: String,
    first: &'static str,
    last: &'static str,
    group: usize,
}

impl Student {
    fn name(&self) -> String {
        format!("{} {}", self.first, self.last)
    }
}

/// Ids are small, so that they meet the numbers of groups, attempts and assignments.
fn students(site: Site, draw: &mut ChaCha8Rng) -> Vec<Student> {
    let mut numbers: Vec<usize> = (0..USERNAMES.len()).collect();
    numbers.shuffle(draw);
    numbers.truncate(draw.random_range(1..=6));
    let student = |number: usize| Student {
        id: match site {
            Site::Blackboard => USERNAMES[number].into(),
            Site::Plain => format!("2026{}", "1".repeat(number)),
            _ => (number + 1).to_string(),
        },
        first: FIRST_NAMES.choose(draw).unwrap(),
        last: LAST_NAMES.choose(draw).unwrap(),
        group: draw.random_range(1..=3),
    };
    numbers.into_iter().map(student).collect()
}

fn sheet(site: Site, students: &[Student]) -> Vec<u8> {
    let headings = match site {
        Site::Moodle => "Identifier|Full name|Status|Grade|Maximum grade|Can change",
        Site::MoodleGroups => "Kennung|Name|Status|Gruppe|Bewertung|Bestwertung|Änderbar",
        Site::Canvas => "Student|ID|Section|Bone (5)\nPoints Possible|||100",
        Site::Blackboard => "Last Name|First Name|Username|Bone [Total Pts: 100 Score] ¦5",
        Site::Plain => "Nr|Wer|Nummer",
    };
    let mut lines: Vec<String> = headings.lines().map(String::from).collect();
    for (number, student) in (1..).zip(students) {
        let (
            Student {
                id,
                first,
                last,
                group,
            },
            name,
        ) = (student, student.name());
        lines.push(match site {
            Site::Moodle => format!("Participant {id}|{name}|Sent||100|Yes"),
            Site::MoodleGroups => format!("Teilnehmer {id}|{name}|Ab|Team {group}||100|Ja"),
            Site::Canvas => format!("{last}, {first}|{id}|A|"),
            Site::Blackboard => format!("{last}|{first}|{id}|"),
            Site::Plain => format!("{number}|{name}|{id}"),
        });
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    for line in lines {
        writer
            .write_record(line.split('|').map(|cell| cell.replace('¦', "|")))
            .unwrap();
    }
    writer.into_inner().unwrap()
}

/// As the site names it, or as a person does. `serial` is different for each file.
fn path(site: Site, student: &Student, serial: usize, draw: &mut ChaCha8Rng) -> String {
    let (
        Student {
            id,
            first,
            last,
            group,
        },
        name,
    ) = (student, student.name());
    let file = format!("{}.toy", FILE_NAMES.choose(draw).unwrap());
    if site == Site::Plain || draw.random_ratio(1, 6) {
        let labels = [
            name.clone(),
            format!("{last}_{first}"),
            format!("{name} Smith"),
            format!("hw_3_{id}_{first}"),
            format!("{id}{name}"),
            format!("{name}_3"),
        ];
        return format!("{} ({serial}0).toy", labels.choose(draw).unwrap());
    }
    match site {
        Site::Moodle => format!(
            "{}_{id}_assignsubmission_file/{file}",
            name.replace('\'', "")
        ),
        Site::MoodleGroups => format!("Team {group}_{group}_assignsubmission_file/{serial}{file}"),
        Site::Canvas => {
            let name: String = format!("{last}{first}")
                .to_lowercase()
                .chars()
                .filter(|c| c.is_alphanumeric())
                .collect();
            format!("{name}_{id}_90{serial}_{file}")
        }
        _ => format!("Lab_3_{id}_attempt_2026-03-01-10-00-00_{file}"),
    }
}

/// Gives how many students sent work, and how many got a mark in the site's sheet.
fn check(site: Site, seed: u64) -> (usize, usize) {
    let mut draw = ChaCha8Rng::seed_from_u64(seed);
    let desk = Desk::new();
    desk.write("yes.in", input("2 2 1 SD/.."));
    desk.write(
        "toy.toml",
        "[languages.toy]\nextensions = ['toy']\nrun = ['cat', '{source}']",
    );
    let students = students(site, &mut draw);
    desk.write("sheet.csv", sheet(site, &students));
    let mut senders = BTreeSet::new();
    for (index, student) in students.iter().enumerate() {
        if index == 0 || draw.random_ratio(3, 4) {
            // Every program is right, and its blanks say whose it is.
            desk.write(
                &format!("class/{}", path(site, student, index, &mut draw)),
                format!("YES{}", " ".repeat(index)),
            );
            senders.insert(index);
        }
    }
    let option = if site == Site::Plain {
        "--roster"
    } else {
        "--worksheet"
    };
    let line =
        format!("grade class -o out --data yes.in --languages toy.toml {option} sheet.csv --json");
    let class = format!(
        "{site:?} {seed}: {:?}\n{}",
        desk.tree("class").keys(),
        desk.read("sheet.csv")
    );
    let run = desk.line(&line);
    assert_eq!(run.code, 0, "{class}{}", run.err);
    let json = run.json();

    let (file, id_column, grade_column) = match site {
        Site::Moodle => ("moodle", 0, 3),
        Site::MoodleGroups => ("moodle", 0, 4),
        Site::Canvas => ("canvas", 1, 3),
        Site::Plain => ("marks", 15, 2),
        Site::Blackboard => ("blackboard", 2, 3),
    };
    let mut uploaded = BTreeSet::new();
    for row in csv::Reader::from_path(desk.path(&format!("out/{file}.csv")))
        .unwrap()
        .records()
    {
        let row = row.unwrap();
        let is_left_out = site == Site::Plain && !row[16].is_empty();
        if !row[id_column].is_empty() && !row[grade_column].is_empty() && !is_left_out {
            uploaded.insert(row[id_column].rsplit(' ').next().unwrap().to_owned());
        }
    }

    let mut files_seen = 0;
    let mut marked = BTreeSet::new();
    for row in each(&json["students"]).filter(|row| row["score"] == 100) {
        files_seen += each(&row["files"]).chain(each(&row["other_files"])).count();
        if each(&json["left_out"]).any(|it| it["id"] == row["id"]) {
            continue;
        }
        let id = row[if site == Site::Plain {
            "roster_id"
        } else {
            "id"
        }]
        .as_str()
        .expect(&class);
        let receiver = students
            .iter()
            .find(|student| student.id == id)
            .expect(&class);
        let source = desk.read(&format!(
            "out/{}/main.toy",
            row["sources"].as_str().unwrap()
        ));
        let author = &students[source.len() - "YES".len()];
        let are_a_team = site == Site::MoodleGroups && author.group == receiver.group;
        assert!(
            author.id == id || are_a_team,
            "{id} has the work of {}\n{class}",
            author.id
        );
        marked.insert(id.to_owned());
    }
    assert_eq!(uploaded, marked, "{class}");
    assert!(files_seen >= senders.len(), "{class}{json}");
    (senders.len(), uploaded.len())
}

#[test]
fn every_mark_is_its_owners_or_is_left_out() {
    for site in [
        Site::Moodle,
        Site::MoodleGroups,
        Site::Canvas,
        Site::Blackboard,
        Site::Plain,
    ] {
        let (sent, uploaded): (Vec<usize>, Vec<usize>) = (0..CLASSES_PER_LAYOUT)
            .map(|seed| check(site, seed))
            .unzip();
        let (sent, uploaded) = (sent.iter().sum::<usize>(), uploaded.iter().sum::<usize>());
        // Leaving everybody out would be safe too.
        assert!(2 * uploaded > sent, "{site:?}: {uploaded} of {sent}");
    }
}
