//! A clean release build, against that of an earlier release.

use crate::bench::{Bench, ROOT, row};

/// The last commit that was built as one crate, with every dependency optimised.
const BASELINE: &str = "8cd0d1b222f85d8b9243e5b0cd2a9011b66ffb75";

pub fn clean_build(bench: &Bench) {
    let [ours, baseline] = ["HEAD", BASELINE].map(|commit| {
        bench.run(&format!(
            "rm -rf clone && git clone --quiet '{ROOT}' clone && cd clone && git checkout --quiet {commit} && cargo fetch"
        ));
        cpu_seconds(bench, "cd clone && cargo build --release --locked --target-dir target")
    });
    row(
        "a clean release build, CPU time",
        "s",
        ours,
        baseline,
        ..=0.55,
    );
}

/// `times` ends with the user and system time of the shell's children, as in `3m2.5s 0m9.1s`.
fn cpu_seconds(bench: &Bench, script: &str) -> f64 {
    let output = bench.shell(&format!("{script} && times")).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let mut total = 0.0;
    for time in text
        .lines()
        .last()
        .expect("the build failed")
        .split_whitespace()
    {
        let (minutes, seconds) = time.trim_end_matches('s').split_once('m').unwrap();
        total += 60.0 * minutes.parse::<f64>().unwrap() + seconds.parse::<f64>().unwrap();
    }
    total
}
