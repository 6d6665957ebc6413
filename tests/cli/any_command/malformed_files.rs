//! Many valid and nearly valid plans, manifests and rosters. Each is read or refused, without a panic.

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::common::{Desk, ROOT, SAMPLE};

const FILES: u32 = 300;

/// Values at the edges of what some key allows.
const VALUES: [&str; 22] = [
    "0",
    "1",
    "2",
    "8",
    "9",
    "-1",
    "1.5",
    "4294967295",
    "9223372036854775807",
    "18446744073709551615",
    "true",
    "null",
    "[]",
    "{}",
    "\"\"",
    "\"8..2\"",
    "\"2..8\"",
    "\"course\"",
    "\"pruned\"",
    "\"../迷宫\"",
    "\"",
    "[[",
];

#[derive(Clone, Debug)]
enum Edit {
    Remove(Index),
    Copy(Index, Index),
    /// The line's last value is replaced.
    Set(Index, &'static str),
    CutOff(Index),
}

fn edit() -> impl Strategy<Value = Edit> {
    let line = any::<Index>;
    prop_oneof![
        3 => line().prop_map(Edit::Remove),
        2 => (line(), line()).prop_map(|(from, to)| Edit::Copy(from, to)),
        6 => (line(), select(&VALUES[..])).prop_map(|(at, value)| Edit::Set(at, value)),
        1 => line().prop_map(Edit::CutOff),
    ]
}

fn edited(text: &str, edits: &[Edit]) -> String {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    for edit in edits {
        let count = lines.len();
        match edit {
            _ if count == 0 => break,
            Edit::Remove(at) => drop(lines.remove(at.index(count))),
            Edit::Copy(from, to) => lines.insert(to.index(count), from.get(&lines).clone()),
            Edit::CutOff(at) => lines.truncate(at.index(count)),
            Edit::Set(at, value) => {
                let line = at.get_mut(&mut lines);
                let comma = if line.ends_with(',') { "," } else { "" };
                let kept = line
                    .trim_end_matches(',')
                    .rfind(['=', ':', ',', ';'])
                    .map_or(0, |at| at + 1);
                *line = format!("{}{value}{comma}", &line[..kept]);
            }
        }
    }
    lines.join("\n")
}

/// `command` reads `file`, which is one of `valid` after a few edits.
fn check(desk: &Desk, file: &str, valid: &[&str], command: &str) {
    for text in valid {
        desk.write(file, text);
        desk.line(command).exits(0).never_says("not used");
    }
    let mut runner = TestRunner::new(Config {
        cases: FILES,
        rng_seed: RngSeed::Fixed(2110),
        failure_persistence: None,
        ..Config::default()
    });
    let refused = Cell::new(0);
    let outcome = runner.run(&(any::<Index>(), vec(edit(), 1..4)), |(which, edits)| {
        let text = edited(which.get::<&str>(valid), &edits);
        desk.write(file, &text);
        let run = desk.line(command);
        prop_assert!(
            (0..=2).contains(&run.code) && !run.err.contains("panicked"),
            "{text}\n{run:?}"
        );
        refused.update(|count| count + u32::from(run.code == 2 || run.err.contains("not used")));
        Ok(())
    });
    outcome.unwrap();
    assert!(
        (1..FILES).contains(&refused.get()),
        "{refused:?} were refused"
    );
}

#[test]
fn plans() {
    let desk = Desk::new();
    desk.copy(SAMPLE, "own.in");
    let edition = "format = 2\nname = 'x'\nmax_cost = 1000\n[problem]\nrows = '2..6'\ncols = '2..6'\ntime = '1..49'
        max_cases = 9\ntime_limit = '1s'\nmemory_limit = '256MiB'\nsample = 'own.in'\n[statement.en]\ntitle = 'T'
        [[subtask]]\nname = 'a'\npoints = 40\nrows = 3\nintended = 'plain'\ntoo_slow = 'no-parity'
        [[subtask]]\nname = 'b'\npoints = 60\nfill = false
        [[file]]\nsubtask = 'b'\nfamily = 'random'\ncases = 3\nwalls = '0..30'\nyes = 50\ncost = 10";
    let course = "format = 2\nextends = 'course'\n[problem]\nrows = '2..7'\n[[subtask]]\nname = 'speed'\npoints = 5
        [[file]]\nsubtask = 'rules'\npath = 'own.in'\n[[file]]\nsample = true";
    let first = "format = 1\nextends = 'standard@1'\nrevision = 2\n[[file]]\nname = 'own'\n[[file.parts]]\npath = 'own.in'
        [[file.parts]]\nfamily = 'detour'\ncases = 2\nrows = 4";
    check(
        &desk,
        "plan.toml",
        &[edition, course, first],
        "validate --problem plan.toml own.in",
    );
}

#[test]
fn manifests() {
    for format in ["format-1", "format-2"] {
        let desk = Desk::new();
        for (name, bytes) in desk.tree(&format!("{ROOT}/tests/stored/{format}/dataset")) {
            desk.write(&format!("data/{name}"), bytes);
        }
        let valid = desk.read("data/manifest.json");
        check(
            &desk,
            "data/manifest.json",
            &[&valid],
            "export --format hydro --data data -o out.zip",
        );
    }
}

#[test]
fn rosters() {
    let desk = Desk::new();
    desk.write("class/Ann Lee_2_assignsubmission_file/essay.pdf", "");
    desk.write("class/杨帆_3_assignsubmission_file/essay.pdf", "");
    let valid = [
        "Name,ID\nAnn Lee,2\n杨帆,3\n\"Best, Bob\",4",
        "Week 3\n\n学号;姓名\n2024007;杨帆\n2024008.0;Ann Lee",
        "Identifier,Full name,Status,Grade,Maximum Grade\nParticipant 2,Ann Lee,,,20.00\nParticipant 3,杨帆,,,20.00",
        "Student,ID,Section,Bone (7)\nPoints Possible,,,10\n\"Lee, Ann\",2,A,",
    ];
    check(
        &desk,
        "roster.csv",
        &valid,
        "grade class --dry-run --roster roster.csv",
    );
    check(
        &desk,
        "sheet.csv",
        &valid[2..3],
        "grade class --dry-run --worksheet sheet.csv --due 2026-03-01",
    );
    let adjustments =
        "id,score,change,program,belongs_to,comment\n2,90,,,,Good\n3,,-10,,,\n3,,,,2,";
    check(
        &desk,
        "out/adjustments.csv",
        &[adjustments],
        "grade class -o out --dry-run",
    );
}
