//! `stress` against the loop that contestants write for themselves.

use std::io::Read;
use std::process::Stdio;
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
            times.push(time_to_first_line(
                bench,
                "exec ./tempter stress wrong --seed 1",
            ));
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

/// The counter-example is printed first, and explained afterwards.
fn time_to_first_line(bench: &Bench, script: &str) -> f64 {
    let started = Instant::now();
    let mut child = bench
        .shell(script)
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let seconds = started.elapsed().as_secs_f64();
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(1));
    seconds
}
