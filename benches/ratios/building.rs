//! Building editions, and building tempter itself.

use crate::bench::{BASELINE, Bench, ROOT, median, row};

pub fn editions(bench: &Bench) {
    let build = |suite: &str| {
        let with_seed = |seed| {
            bench.run(&format!(
                "./tempter build --suite {suite} -o built --force --seed {seed}"
            ))
        };
        median((1..=5).map(with_seed).collect())
    };
    let standard = build("standard");
    for (name, keys) in [
        ("a count of cases", "cases = 'count'"),
        ("one case to a file", "cases = 'single'"),
        (
            "other letters and named files",
            "wall = '#'\ninput_file = 'a.in'\noutput_file = 'a.out'",
        ),
    ] {
        bench.write("edition.toml", &format!("format = 3\n[problem.io]\n{keys}"));
        row(
            &format!("6×6, {name}"),
            "s",
            build("edition.toml"),
            standard,
            ..=3.0,
        );
    }
    // An older plan is filled as it always was. Without solutions, nothing is judged.
    bench.run("./tempter init own && sed '/^solutions/d; s/^format = 3/format = 2/' own/plan.toml > own/old.toml");
    let old = median(
        (1..=5)
            .map(|seed| {
                bench.run(&format!(
                    "./tempter export --format flat --suite own/old.toml -o old.zip --seed {seed}"
                ))
            })
            .collect(),
    );
    row(
        "init's default, against its data in format 2",
        "s",
        build("own"),
        old,
        ..=1.5,
    );
}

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
