//! Seeded terms against a model of a site. No mark moves without an entry in `changed`, and nothing that the
//! teacher has entered is lost.
//!
//! The model's importers do what Moodle's and Canvas's do. Its teacher follows the closing steps, or skips the upload.

use std::collections::BTreeMap;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::common::{Desk, each};
use crate::grade::classroom::{FOR_SCRIPTS, SCRIPTS, again, desk_for_scripts, table};

const TERMS: u64 = 6;
const EVENTS: usize = 70;
const NAMES: [&str; 5] = ["Ann Able", "Bob Baker", "Cat Cole", "Dan Drew", "Eve Early"];
const MAXIMUM: f64 = 20.0;
/// The clock counts hours from the start of March.
const DUE: u32 = 23;
const LATE_SENTENCE: &str = "The work was late";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Site {
    Moodle,
    Canvas,
}

/// One student, as the site has them.
#[derive(Clone, Debug, Default)]
struct Student {
    /// An index into the scripts, and the time.
    work: Option<(usize, u32)>,
    is_draft: bool,
    has_extension: bool,
    grade: String,
    comment: String,
    graded: Option<u32>,
    /// What the teacher has typed there.
    own_grade: Option<String>,
    own_words: Vec<String>,
    /// In adjustments.csv.
    change: i64,
}

struct Term {
    site: Site,
    desk: Desk,
    draw: ChaCha8Rng,
    now: u32,
    students: Vec<Student>,
    penalty: i64,
    /// How many downloads and worksheets there are. Each is a file with its number.
    downloads: usize,
    worksheets: usize,
    has_typed_since_worksheet: bool,
    has_uploaded_from_worksheet: bool,
    /// The result of the last run.
    last: Value,
    log: Vec<String>,
    counts: BTreeMap<&'static str, usize>,
}

fn time(hours: u32) -> String {
    format!("2026-03-{:02} {:02}:00", 1 + hours / 24, hours % 24)
}

fn scores(json: &Value) -> BTreeMap<String, Value> {
    let marked = json["students"]
        .as_array()
        .into_iter()
        .flatten()
        .filter(|it| !it["score"].is_null());
    marked
        .map(|it| (it["id"].to_string(), it["score"].clone()))
        .collect()
}

impl Student {
    fn is_late(&self) -> bool {
        self.work.is_some_and(|(_, sent)| sent > DUE) && !self.has_extension
    }

    fn status(&self) -> String {
        let state = match self.work {
            None => "No submission",
            Some(_) if self.is_draft => "Draft (not submitted)",
            Some(_) => "Submitted for grading",
        };
        let late = if self.is_late() {
            " - 2 hours late"
        } else {
            ""
        };
        let extension = if self.has_extension {
            " - Extension granted until: 31 March 2026, 11:59 PM"
        } else {
            ""
        };
        format!("{state}{late}{extension} -  - ")
    }

    /// Worked out apart from tempter.
    fn mark(&self, penalty: i64) -> Option<i64> {
        let earned = i64::from(SCRIPTS[self.work?.0].1) - if self.is_late() { penalty } else { 0 };
        Some((earned + self.change).clamp(0, 100))
    }
}

impl Term {
    fn new(site: Site, seed: u64) -> Self {
        let mut students = vec![Student::default(); NAMES.len()];
        students[0].work = Some((0, 0));
        Self {
            site,
            desk: desk_for_scripts(),
            draw: ChaCha8Rng::seed_from_u64(seed),
            now: 0,
            students,
            penalty: 10,
            downloads: 0,
            worksheets: 0,
            has_typed_since_worksheet: false,
            has_uploaded_from_worksheet: false,
            last: Value::Null,
            log: vec![format!("{site:?} {seed}")],
            counts: BTreeMap::new(),
        }
    }

    fn count(&mut self, what: &'static str, number: usize) {
        *self.counts.entry(what).or_default() += number;
    }

    fn download(&mut self) -> String {
        self.downloads += 1;
        let folder = format!("download-{}", self.downloads);
        for (id, (student, name)) in (1..).zip(self.students.iter().zip(NAMES)) {
            if let Some((script, sent)) = student.work {
                let late = if student.is_late() { "_LATE" } else { "" };
                let path = match self.site {
                    Site::Moodle => format!("{name}_{id}_assignsubmission_file/dog.toy"),
                    Site::Canvas => format!(
                        "{}{late}_{id}_{}_dog.toy",
                        name.replace(' ', "").to_lowercase(),
                        900 + sent
                    ),
                };
                self.desk
                    .write(&format!("{folder}/{path}"), SCRIPTS[script].0);
            }
        }
        folder
    }

    fn worksheet(&mut self) -> String {
        let mut sheet = String::from(match self.site {
            Site::Moodle => {
                "Identifier,Full name,Status,Grade,Maximum grade,Can change,Sent,Graded,Feedback comments\n"
            }
            Site::Canvas => "Student,ID,Section,Quiz (1),Bone (2)\nPoints Possible,,,5,20.00\n",
        });
        for (id, (it, name)) in (1..).zip(self.students.iter().zip(NAMES)) {
            let [sent, graded] =
                [it.work.map(|(_, sent)| sent), it.graded].map(|at| at.map_or("-".into(), time));
            sheet += &match self.site {
                Site::Moodle => format!(
                    "Participant {id},{name},\"{}\",{},20.00,Yes,{sent},{graded},\"{}\"\n",
                    it.status(),
                    it.grade,
                    it.comment
                ),
                Site::Canvas => format!("{name},{id},A,,{}\n", it.grade),
            };
        }
        let earlier = self.desk.path(&format!("sheet-{}.csv", self.worksheets));
        // To the teacher too, the same file is the same worksheet.
        self.has_uploaded_from_worksheet &=
            std::fs::read_to_string(earlier).is_ok_and(|it| it == sheet);
        self.has_typed_since_worksheet = false;
        self.worksheets += 1;
        self.desk
            .write(&format!("sheet-{}.csv", self.worksheets), sheet);
        format!("--worksheet sheet-{}.csv", self.worksheets)
    }

    fn run(&mut self, arguments: &str) {
        self.log.push(format!("grade {arguments}"));
        let lines = (1..)
            .zip(&self.students)
            .map(|(id, it)| format!("{id},{}\n", it.change));
        self.desk.write(
            "out/adjustments.csv",
            format!("id,change\n{}", lines.collect::<String>()),
        );
        let json = again(&self.desk, arguments);
        if !self.last.is_null() {
            let (was, now) = (scores(&self.last), scores(&json));
            let ids = was
                .keys()
                .chain(now.keys())
                .filter(|id| was.get(*id) != now.get(*id));
            let moved: BTreeMap<_, _> = ids
                .map(|id| (id.clone(), json!([was.get(id), now.get(id)])))
                .collect();
            let listed = each(&json["changed"])
                .map(|it| (it["id"].to_string(), json!([it["was"], it["now"]])));
            assert_eq!(listed.collect::<BTreeMap<_, _>>(), moved, "{:#?}", self.log);
            self.count("marks that moved", moved.len());
        }
        self.count("rows left out", each(&json["left_out"]).count());
        self.last = json;
    }

    /// With all that the site has now, each mark is the model's.
    fn run_afresh(&mut self, options: &str) {
        let arguments = format!("{} {} {options}", self.download(), self.worksheet());
        self.run(&arguments);
        // An earlier worksheet was ahead of its download. The teacher does as the reason says.
        if self.last["left_out"]
            .to_string()
            .contains("--reset worksheet")
        {
            self.run(&format!("{arguments} --reset worksheet"));
        }
        let expected: Vec<_> = self
            .students
            .iter()
            .map(|it| it.mark(self.penalty))
            .collect();
        let found: Vec<_> = each(&self.last["students"])
            .map(|it| it["score"].as_i64())
            .collect();
        assert_eq!(found, expected, "{:#?}", self.log);
    }

    fn run_somehow(&mut self) {
        let mut options = String::new();
        if self.draw.random_ratio(1, 4) {
            self.penalty = *[0, 10, 25].choose(&mut self.draw).unwrap();
            options = format!("--late-penalty {}", self.penalty);
        }
        let old_download = format!("download-{}", self.draw.random_range(1..=self.downloads));
        let old_worksheet = format!(
            "--worksheet sheet-{}.csv",
            self.draw.random_range(1..=self.worksheets)
        );
        let arguments = match self.draw.random_range(0..7) {
            0 | 1 => return self.run_afresh(&options),
            2 => self.download(),
            3 => self.worksheet(),
            4 => format!("{} {old_worksheet}", self.download()),
            5 => format!("{old_download} {old_worksheet} {FOR_SCRIPTS}"),
            _ => String::new(),
        };
        self.run(&format!("{arguments} {options}"));
    }

    fn upload(&mut self) {
        if self.site == Site::Canvas && self.has_typed_since_worksheet {
            let worksheet = self.worksheet();
            self.run(&worksheet);
        }
        let places = &self.last["upload"];
        let changes = places["changes"]
            .as_str()
            .filter(|_| self.has_uploaded_from_worksheet);
        let file = format!("out/{}", changes.or(places["sheet"].as_str()).unwrap());
        self.log.push(format!("upload {file}"));
        self.count("sheets of changes", usize::from(changes.is_some()));
        self.now += 1;
        for row in table(&self.desk, &file) {
            let (id, grade) = match self.site {
                Site::Moodle => (row[0].trim_start_matches("Participant "), &row[3]),
                Site::Canvas if row[1].is_empty() => continue,
                Site::Canvas => (row[1].as_str(), &row[3]),
            };
            let student = &mut self.students[id.parse::<usize>().unwrap() - 1];
            let comment = row.get(8).cloned().unwrap_or_default();
            // Moodle skips a row that has changed since the worksheet.
            let is_stale =
                self.site == Site::Moodle && student.graded.is_some_and(|at| time(at) != row[7]);
            if !is_stale && (&student.grade, &student.comment) != (grade, &comment) {
                (student.grade, student.comment, student.graded) =
                    (grade.clone(), comment, Some(self.now));
            }
        }
        self.has_uploaded_from_worksheet = true;
        for student in &self.students {
            let has_grade = student
                .own_grade
                .as_ref()
                .is_none_or(|own| *own == student.grade);
            let has_words = student
                .own_words
                .iter()
                .all(|words| student.comment.matches(words).count() == 1);
            assert!(has_grade && has_words, "{student:?} {:#?}", self.log);
        }
    }

    fn play_an_event(&mut self) {
        self.now += 1;
        let (index, event) = (
            self.draw.random_range(0..NAMES.len()),
            self.draw.random_range(0..20),
        );
        let (student, is_moodle) = (&mut self.students[index], self.site == Site::Moodle);
        match event {
            0..=4 => {
                student.work = Some((self.draw.random_range(0..SCRIPTS.len()), self.now));
                student.is_draft = is_moodle && self.draw.random_ratio(1, 5);
            }
            5 if is_moodle => student.has_extension = true,
            6 | 7 => student.change = self.draw.random_range(-2..=2) * 5,
            8 | 9 => {
                if event == 8 || !is_moodle {
                    // tempter's own marks are whole numbers here.
                    student.grade = format!("{}.30", self.draw.random_range(0..20));
                    student.own_grade = Some(student.grade.clone());
                } else {
                    student.own_words.push(format!("See me at {}.", self.now));
                    student.comment += &format!("   See me at {}.", self.now);
                }
                student.graded = Some(self.now);
                self.has_typed_since_worksheet = true;
            }
            10..=15 => return self.run_somehow(),
            _ => return self.upload(),
        }
        self.log.push(format!("{index}: {student:?}"));
    }

    /// Leaving everybody out would lose nothing too, so at the end the site has to have every mark.
    fn finish(&mut self) {
        self.run_afresh("");
        self.upload();
        for (student, row) in self
            .students
            .clone()
            .iter()
            .zip(self.last["students"].as_array().unwrap().clone())
        {
            let is_left_out = each(&self.last["left_out"]).any(|it| it["id"] == row["id"]);
            let Some(mark) = student.mark(self.penalty) else {
                continue;
            };
            let context = format!("{student:?} {:#?}", self.log);
            if student.is_draft || student.own_grade.is_some() {
                assert!(is_left_out, "{context}");
                self.count("marks by hand or drafts", 1);
            } else if is_left_out {
                // A comment saves the mark too, which looks like putting an old mark back.
                assert!(!student.own_words.is_empty(), "{context}");
            } else {
                assert_eq!(
                    student.grade,
                    format!("{:.2}", mark as f64 * MAXIMUM / 100.0),
                    "{context}"
                );
                let is_told = self.site == Site::Moodle && student.is_late() && self.penalty > 0;
                assert_eq!(
                    student.comment.matches(LATE_SENTENCE).count(),
                    usize::from(is_told),
                    "{context}"
                );
                self.count("marks on the site", 1);
            }
        }
    }
}

fn play(site: Site, seeds: std::ops::Range<u64>) {
    let mut counts = BTreeMap::new();
    for seed in seeds {
        let mut term = Term::new(site, seed);
        term.counts = counts;
        term.run_afresh(&format!(
            "{FOR_SCRIPTS} --due 2026-03-01 --late-penalty 10{}",
            if site == Site::Canvas {
                " --column Bone"
            } else {
                ""
            }
        ));
        for _ in 0..EVENTS {
            term.play_an_event();
        }
        term.finish();
        counts = term.counts;
    }
    assert!(
        counts.len() == 5 && counts.values().all(|&count| count > 0),
        "{counts:?}"
    );
}

#[test]
fn a_term_on_moodle() {
    play(Site::Moodle, 0..TERMS);
}

#[test]
fn a_term_on_canvas() {
    play(Site::Canvas, 0..TERMS);
}

#[test]
#[ignore = "slow: plays a hundred terms"]
fn many_terms() {
    for site in [Site::Moodle, Site::Canvas] {
        play(site, TERMS..TERMS + 50);
    }
}
