//! `solve` against the textbook DFS, as whole processes.

use std::time::Duration;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::bench::{Bench, case_text, row, stored};

/// Right-parity 6×6 cases with T up to the number of open cells.
fn cases(percent: usize, count: usize) -> String {
    let mut rng = ChaCha8Rng::seed_from_u64(percent as u64);
    let walls = (36 * percent + 50) / 100;
    let mut letters = [&b"SD"[..], &vec![b'X'; walls], &vec![b'.'; 34 - walls]].concat();
    let mut text = String::new();
    for _ in 0..count {
        letters.shuffle(&mut rng);
        let ends = letters
            .iter()
            .enumerate()
            .filter(|(_, letter)| b"SD".contains(letter));
        let least = 2 - ends.map(|(at, _)| at / 6 + at % 6).sum::<usize>() % 2;
        text += &case_text(
            &letters,
            6,
            least + 2 * rng.random_range(0..=(36 - walls - least) / 2),
        );
    }
    text + "0 0 0\n"
}

pub fn throughput(bench: &Bench) {
    const FEW: usize = 10_000;
    const MANY: usize = 1_000_000;
    // Seconds per case for the textbook, for every core and for one.
    let mut total = [0.0; 3];
    for percent in [0, 10, 25] {
        bench.write("few.in", &cases(percent, FEW));
        bench.write("many.in", &cases(percent, MANY));
        let textbook = bench.run("./textbook < few.in > few.ans") / FEW as f64;
        bench.run("./tempter solve few.in | cmp - few.ans");
        let [ours, alone] = ["", "--jobs 1"]
            .map(|jobs| bench.time(3, &format!("./tempter solve many.in {jobs}")) / MANY as f64);
        row(
            &format!("solve, {percent}% walls"),
            "/s",
            1.0 / ours,
            1.0 / textbook,
            ..,
        );
        total = [total[0] + textbook, total[1] + ours, total[2] + alone];
    }
    row(
        "solve, all three",
        "/s",
        3.0 / total[1],
        3.0 / total[0],
        400.0..,
    );
    row(
        "solve, all three, --jobs 1",
        "/s",
        3.0 / total[2],
        3.0 / total[0],
        ..,
    );
}

/// The milliseconds of the slowest case in a stored file, from a process that solves many copies.
fn slowest(bench: &Bench, command: &str, file: &str, copies: usize) -> f64 {
    let times = stored(file).into_iter().map(|case| {
        bench.write("copies.in", &case.to_string().repeat(copies));
        1000.0 * bench.time(3, &format!("{command} < copies.in")) / copies as f64
    });
    times.fold(0.0, f64::max)
}

pub fn worst_cases(bench: &Bench) {
    let textbook = slowest(bench, "./textbook", "slow-textbook.in", 3);
    let ours = |file, copies| slowest(bench, "./tempter solve --jobs 1", file, copies);
    row(
        "slowest 6×6 case",
        "ms",
        ours("slow-6x6.in", 1000),
        textbook,
        ..=1.0 / 300.0,
    );
    row(
        "slowest 8×8 case, against the same",
        "ms",
        ours("slow-8x8.in", 20),
        textbook,
        ..=1.0,
    );
}

/// The peak resident MiB of a command, by sampling its high-water mark. Linux only.
fn peak_memory(bench: &Bench, command: &str) -> f64 {
    let mut child = bench
        .shell(&format!("exec {command} > /dev/null 2>&1"))
        .spawn()
        .unwrap();
    let mut peak = f64::NAN;
    while child.try_wait().unwrap().is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let mark = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?
                .trim_end_matches("kB")
                .trim()
                .parse()
                .ok()
        });
        peak = peak.max(mark.unwrap_or(f64::NAN));
        std::thread::sleep(Duration::from_millis(2));
    }
    peak / 1024.0
}

pub fn scaling(bench: &Bench) {
    let generate = |count| format!("./tempter gen random --seed 1 --cases {count} -o {count}.in");
    let solve = |count| format!("./tempter solve {count}.in");
    let [many, few] = [10_000_000, 1_000_000];
    let [large, small] = [many, few].map(|count| peak_memory(bench, &generate(count)));
    row(
        "gen, 10 million cases against 1 million",
        "MiB",
        large,
        small,
        ..,
    );
    row(
        "solve, 10 million cases against 1 million",
        "s",
        bench.time(3, &solve(many)),
        bench.time(3, &solve(few)),
        ..,
    );
    row(
        "solve, 10 million cases against 1 million",
        "MiB",
        peak_memory(bench, &solve(many)),
        peak_memory(bench, &solve(few)),
        ..,
    );
}
