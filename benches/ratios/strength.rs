//! How the suites compare with the data that people usually make, by `audit`.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::bench::{Bench, ROOT, case_text};

/// N, M and T uniform, and 25–30% walls.
fn uniform(count: usize) -> String {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let case = |_| {
        let [rows, cols] = [0; 2].map(|_| rng.random_range(2..=6_usize));
        let density = rng.random_range(0.25..0.30);
        let rest = (2..rows * cols).map(|_| if rng.random_bool(density) { b'X' } else { b'.' });
        let mut letters: Vec<u8> = b"SD".iter().copied().chain(rest).collect();
        letters.shuffle(&mut rng);
        case_text(&letters, cols, rng.random_range(1..=49))
    };
    (0..count).map(case).collect::<String>() + "0 0 0\n"
}

pub fn compare(bench: &Bench) {
    bench.write("100.in", &uniform(100));
    bench.write("1000.in", &uniform(1000));
    bench.run(
        "for s in standard hard; do ./tempter build --suite $s --seed 0 -o $s-0 || exit; done",
    );
    println!(
        "\n| data | cases | faults caught | YES | NOs that need no search |\n|---|---|---|---|---|"
    );
    for (label, data) in [
        ("the sample", &*format!("'{ROOT}/src/problem/sample'")),
        ("100 uniform cases", "100.in"),
        ("1,000 uniform cases", "1000.in"),
        ("`standard`", "standard-0"),
        ("`hard`", "hard-0"),
    ] {
        let json = bench.json(&format!("./tempter audit --json {data}"));
        let faults = json["faults"].as_array().unwrap();
        let caught = faults
            .iter()
            .filter(|fault| fault["caught"] == true)
            .count();
        let [yes, trivial] =
            ["yes_share", "trivial_no_share"].map(|key| 100.0 * json[key].as_f64().unwrap());
        println!(
            "| {label} | {} | {caught} of {} | {yes:.0}% | {trivial:.0}% |",
            json["cases"],
            faults.len()
        );
    }
}

pub fn mutants(bench: &Bench) {
    bench.write("1000.in", &uniform(1000));
    bench.run("./tempter build --seed 0 -o for-mutants");
    println!("\n| solution | `standard` | 1,000 uniform cases |\n|---|---|---|");
    for name in [
        "textbook_dfs.c",
        "plain_dfs.cpp",
        "flood_fill_dfs.cpp",
        "pruned_dfs.cpp",
        "dog.java",
        "plain_dfs.py",
    ] {
        let [standard, uniform] = ["for-mutants", "1000.in"].map(|data| {
            let json = bench.json(&format!(
                "./tempter audit --json {data} --mutants solutions/accepted/{name}"
            ));
            format!(
                "{} of {}",
                json["mutants"]["caught"], json["mutants"]["wrong"]
            )
        });
        println!("| `{name}` | {standard} | {uniform} |");
    }
}
