//! `stress` against the loop that contestants write for themselves.

use std::time::Instant;

use crate::bench::{Bench, median, row};

/// One case, two programs and `diff` per turn.
const SHELL_LOOP: &str = "for n in $(seq 100); do
    ./tempter gen random --cases 1 --seed $n --jobs 1 > one.in
    ./textbook < one.in > mine.out
    ./textbook < one.in > right.out
    diff mine.out right.out || exit
done";

pub fn against_a_shell_loop(bench: &Bench) {
    let hundred = bench.time(5, SHELL_LOOP);
    let started = Instant::now();
    let clean = bench.json("./tempter stress textbook --seed 1 --json");
    assert_eq!(clean["verdict"], "AC");
    let rate = clean["cases_run"].as_f64().unwrap() / started.elapsed().as_secs_f64();
    row(
        "stress, against a shell loop",
        "/s",
        rate,
        100.0 / hundred,
        300.0..,
    );

    let mut times = Vec::new();
    for folder in ["wrong_answer", "run_time_error", "time_limit_exceeded"] {
        for entry in bench.path("solutions").join(folder).read_dir().unwrap() {
            let source = format!(
                "solutions/{folder}/{}",
                entry.unwrap().file_name().display()
            );
            let compiler = if source.ends_with(".rs") {
                "rustc -O --edition=2021"
            } else {
                "g++ -O2"
            };
            bench.run(&format!("{compiler} {source} -o wrong"));
            times.push(bench.run("./tempter stress wrong --seed 1; [ $? = 1 ]"));
        }
    }
    row(
        "median counter-example, against 100 turns",
        "s",
        median(times),
        hundred,
        ..=1.0,
    );
}
