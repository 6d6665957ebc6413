//! How soon `stress` has a patch for each mistake of the fixtures, and whether the patches hold.

use std::collections::BTreeSet;
use std::fs;

use crate::bench::{Bench, ROOT, median, row};

const FRESH_CASES: u64 = 1_000_000;

/// Each as a file's name and its text.
fn mistakes() -> Vec<(String, String)> {
    let mut mistakes = Vec::new();
    for line in include_str!("../../fixtures/styles/slips.txt").lines() {
        if line.starts_with('#') {
            continue;
        }
        let fields: Vec<String> = line
            .split('¦')
            .map(|field| field.trim().replace('⏎', "\n"))
            .collect();
        let mut text = fs::read_to_string(format!("{ROOT}/fixtures/styles/{}", fields[0])).unwrap();
        for change in fields[2..].chunks(2) {
            text = text.replacen(&change[0], &change[1], 1);
        }
        mistakes.push((fields[0].clone(), text));
    }
    mistakes
}

/// Leaves the patch in `fix.diff`, and gives the seconds from the start of the command to its end.
/// Some mistakes in Java and Python need more than the default budgets.
fn find_patch(bench: &Bench, file: &str, text: &str) -> f64 {
    bench.write(file, text);
    bench.run(&format!(
        "rm -f fix.diff; ./tempter stress {file} --seed 1 --patch fix.diff --budget 5m --patch-budget 5m; [ -s fix.diff ]"
    ))
}

pub fn against_a_compile(bench: &Bench) {
    let compile = bench.time(
        3,
        &format!("g++ -O2 '{ROOT}/fixtures/styles/points.cpp' -o points"),
    );
    let mut times = Vec::new();
    for (file, text) in mistakes() {
        if file.ends_with(".cpp") {
            times.push(find_patch(bench, &file, &text));
        }
    }
    row(
        "median patch, against one compile",
        "s",
        median(times),
        compile,
        ..=5.0,
    );
}

/// Many patches give back the same program, which is tried once. A patch may be offered as still too
/// slow, so the time limit is long, and only the answers count.
pub fn on_fresh_cases(bench: &Bench) {
    let mistakes = mistakes();
    let mut patched = BTreeSet::new();
    for (file, text) in &mistakes {
        find_patch(bench, file, text);
        bench.run(&format!("patch {file} fix.diff"));
        patched.insert((file, fs::read_to_string(bench.path(file)).unwrap()));
    }
    for (file, text) in &patched {
        bench.write(file, text);
        let (mut cases, mut seed) = (0, 1000);
        while cases < FRESH_CASES {
            let json = bench.json(&format!(
                "./tempter stress {file} --seed {seed} --time-limit 1m --json"
            ));
            assert_eq!(json["verdict"], "AC", "{text}\n{json:#}");
            cases += json["cases_run"].as_u64().unwrap();
            seed += 1;
        }
        println!("{file}: right on {cases} cases");
    }
    println!(
        "{} patches give {} programs, and each is right on {FRESH_CASES} fresh cases",
        mistakes.len(),
        patched.len()
    );
}
