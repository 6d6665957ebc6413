//! How soon `stress` has a patch for each mistake of the fixtures, and whether the patches hold.

use std::collections::BTreeSet;
use std::fs;

use crate::bench::{BASELINE, Bench, ROOT, median, row};

const FRESH_CASES: u64 = 1_000_000;
const PATCH_BUDGET: f64 = 30.0;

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
fn find_patch(bench: &Bench, binary: &str, file: &str, text: &str) -> f64 {
    bench.write(file, text);
    bench.run(&format!(
        "rm -f fix.diff; ./{binary} stress {file} --seed 1 --patch fix.diff --budget 5m --patch-budget 5m; [ -s fix.diff ]"
    ))
}

/// With warm caches.
pub fn against_the_last_release(bench: &Bench) {
    bench.add_released(BASELINE);
    let mistakes = mistakes();
    for (language, extension) in [("C++", ".cpp"), ("Java", ".java"), ("Python", ".py")] {
        let own: Vec<_> = mistakes
            .iter()
            .filter(|(file, _)| file.ends_with(extension))
            .collect();
        let time = |(file, text): &(String, String)| {
            ["tempter", "released"].map(|binary| find_patch(bench, binary, file, text))
        };
        if extension == ".cpp" {
            time(own[0]);
        }
        let times: Vec<[f64; 2]> = own.into_iter().map(time).collect();
        let [ours, released] =
            [0, 1].map(|side| median(times.iter().map(|pair| pair[side]).collect()));
        row(
            &format!("median checked patch, {language}"),
            "s",
            ours,
            released,
            ..=1.0,
        );
    }
}

/// On the fixtures whose search never takes a mark back.
pub fn without_a_patch(bench: &Bench) {
    let programs = [
        "wrong/tuning/ring_queue.c",
        "wrong/hidden/stack_false_walk.cpp",
        "wrong/held_out/flood_levels.py",
        "wrong/later/Layers.java",
        "../src/problem/solutions/wrong_answer/shortest_path.cpp",
    ];
    let time = |program: &str| {
        bench.run(&format!(
            "./tempter stress '{ROOT}/fixtures/{program}' --seed 1 --json | grep -q needs-rewrite"
        ))
    };
    row(
        "median to say that it needs a rewrite, against the budget",
        "s",
        median(programs.map(time).into()),
        PATCH_BUDGET,
        ..=0.1,
    );
}

/// Many patches give back the same program, which is tried once. A patch may be offered as still too
/// slow, so the time limit is long, and only the answers count.
pub fn on_fresh_cases(bench: &Bench) {
    let mistakes = mistakes();
    let mut patched = BTreeSet::new();
    for (file, text) in &mistakes {
        find_patch(bench, "tempter", file, text);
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
