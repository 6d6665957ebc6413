//! The project's speed and memory, each as a ratio to a baseline that is measured in the same run.
//!
//! `cargo bench` runs every part but the longest; `cargo bench -- PART...` runs some. It needs `gcc`,
//! `g++`, `sh`, `cmp`, `diff`, `patch`, a JDK, Python and online-judge-tools' `oj`. To measure
//! another binary, name it in `TEMPTER_BINARY`. `TEMPTER_BASELINE` may name that of the last release.

mod bench;
mod building;
mod grading;
mod hardening;
mod hunt;
mod judging;
mod patching;
mod solving;
mod strength;
mod stressing;

use bench::Bench;

type Part = (&'static str, fn(&Bench));

const PARTS: [Part; 21] = [
    ("throughput", solving::throughput),
    ("worst", solving::worst_cases),
    ("scaling", solving::scaling),
    ("judge", judging::overhead),
    ("suites", judging::suites),
    ("editions", building::editions),
    ("harden", hardening::time_to_a_hack),
    ("cheats", hardening::cost_of_the_cheats_files),
    ("stress", stressing::against_a_shell_loop),
    ("patch", patching::against_the_last_release),
    ("no-patch", patching::without_a_patch),
    ("class", grading::class),
    ("record", grading::record),
    ("grade", grading::against_the_last_release),
    ("load", judging::load),
    ("strength", strength::compare),
    ("mutants", strength::mutants),
    ("fresh", patching::on_fresh_cases),
    ("large-class", grading::large_class),
    ("hunt", hunt::hunt),
    ("build", building::clean_build),
];

/// Run only when they are named.
const LONG: [&str; 8] = [
    "cheats",
    "build",
    "patch",
    "grade",
    "mutants",
    "fresh",
    "large-class",
    "hunt",
];

fn main() {
    let chosen: Vec<_> = std::env::args()
        .skip(1)
        .filter(|arg| !arg.starts_with('-'))
        .collect();
    let names = PARTS.map(|(name, _)| name);
    assert!(
        chosen.iter().all(|name| names.contains(&name.as_str())),
        "the parts are {names:?}"
    );
    let bench = Bench::new();
    println!(
        "{:<46}{:>15}{:>15}{:>11}  target",
        "", "tempter", "baseline", "ratio"
    );
    for (name, part) in PARTS {
        if chosen.iter().any(|chosen| chosen == name)
            || (chosen.is_empty() && !LONG.contains(&name))
        {
            part(&bench);
        }
    }
}
