//! What judging and making the suites cost, and how the suites treat the reference solutions.

use std::fs;

use serde_json::Value;

use crate::bench::{Bench, median, row};

pub fn overhead(bench: &Bench) {
    bench.run("mkdir tiny; for n in $(seq 300); do ./tempter gen random --cases 2 --rows 2..3 --seed $n -o tiny/$n.in; ./tempter solve tiny/$n.in > tiny/$n.ans; done");
    let bare = "for f in tiny/*.in; do ./textbook < $f | cmp - ${f%.in}.ans || exit; done";
    let ours = "./tempter judge --sandbox require --data tiny textbook";
    // Turn about, so that a busy moment hits both alike.
    let (ours, bare): (Vec<_>, Vec<_>) = (0..9).map(|_| (bench.run(ours), bench.run(bare))).unzip();
    row(
        "judge 300 tiny tests, against a shell loop",
        "s",
        median(ours),
        median(bare),
        ..=1.0,
    );
}

fn tests(submission: &Value) -> impl Iterator<Item = &Value> {
    submission["tests"].as_array().unwrap().iter()
}

pub fn suites(bench: &Bench) {
    bench.write("everything.cpp", "#include <bits/stdc++.h>\n");
    let compile = bench.time(
        3,
        "cat everything.cpp solutions/accepted/plain_dfs.cpp | g++ -O2 -x c++ - -o plain",
    );
    let builds = (1..=5).map(|seed| {
        bench.run(&format!(
            "./tempter build -o standard --force --seed {seed}"
        ))
    });
    row(
        "build standard, against one C++ compile",
        "s",
        median(builds.collect()),
        compile,
        ..=3.0,
    );
    let judge = "./tempter judge textbook";
    let first = bench.run(&format!("rm -rf cache; {judge}"));
    row(
        "second judge, against the first",
        "s",
        bench.time(3, judge),
        first,
        ..,
    );

    // Seconds on each file, with the limit out of the way. The baseline is the 1 s limit.
    let seconds = |program: &str, data: &str| -> Vec<f64> {
        let json = bench.json(&format!(
            "./tempter judge --json --all --time-limit 600s --data {data} {program}"
        ));
        assert_eq!(json["submissions"][0]["verdict"], "AC", "{program}");
        tests(&json["submissions"][0])
            .map(|test| test["cpu_ms"].as_f64().unwrap() / 1000.0)
            .collect()
    };
    let slowest = |program, data| seconds(program, data).into_iter().fold(0.0, f64::max);
    bench.run("./tempter build -o hard --suite hard --seed 0 && mkdir timing && cp hard/*exhausting* timing");
    row(
        "standard: plain DFS, C++",
        "s",
        slowest("plain", "standard"),
        1.0,
        ..=1.0,
    );
    row(
        "standard: plain DFS, Python",
        "s",
        slowest("solutions/accepted/plain_dfs.py", "standard"),
        20.0,
        ..=0.125,
    );
    row(
        "standard: no-parity DFS",
        "s",
        slowest("solutions/time_limit_exceeded/no_parity_dfs.c", "standard"),
        1.0,
        5.0..,
    );
    let textbook = seconds("textbook", "timing")
        .into_iter()
        .fold(f64::MAX, f64::min);
    row(
        "hard: textbook DFS, on the easier timing file",
        "s",
        textbook,
        1.0,
        5.0..,
    );
    row(
        "hard: well-pruned DFS",
        "s",
        slowest("solutions/accepted/pruned_dfs.cpp", "hard"),
        1.0,
        ..=0.1,
    );
}

/// 200 copies of the fixtures, in whatever languages are installed, judged twice on crowded cores.
pub fn load(bench: &Bench) {
    let sources = walkdir::WalkDir::new(bench.path("solutions/"))
        .sort_by_file_name()
        .into_iter();
    let sources: Vec<_> = sources
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.is_file())
        .collect();
    for (number, source) in sources.iter().cycle().take(200).enumerate() {
        let name = source
            .strip_prefix(bench.path("solutions"))
            .unwrap()
            .display();
        bench.write(
            &format!("load/{number}/{name}"),
            &fs::read_to_string(source).unwrap(),
        );
    }
    let verdicts = || -> Vec<(String, Value)> {
        let json = bench.json("./tempter judge load --jobs 8 --json");
        let all = json["submissions"].as_array().unwrap().iter();
        all.filter(|s| s["verdict"].is_string())
            .map(|s| (s["program"].to_string(), s["verdict"].clone()))
            .collect()
    };
    let (first, second) = (verdicts(), verdicts());
    let same = first.iter().zip(&second).filter(|(a, b)| a == b).count();
    row(
        "load: same verdict twice, of all judged",
        "",
        same as f64,
        first.len() as f64,
        1.0..,
    );
    let is_true = |(name, verdict): &&(String, Value)| {
        (verdict == "TLE") == name.contains("time_limit_exceeded")
    };
    let true_ones = first.iter().chain(&second).filter(is_true).count();
    row(
        "load: TLE just where it is due, of all",
        "",
        true_ones as f64,
        2.0 * first.len() as f64,
        1.0..,
    );
}
