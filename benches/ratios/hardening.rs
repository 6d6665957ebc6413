//! What it costs to reject cheats: with `harden`, and in every build.

use std::time::Instant;

use crate::bench::{BASELINE, Bench, ROOT, median, row};

const SEVEN: &str =
    "[problem]\nrows = '2..7'\ncols = '2..7'\nmax_cases = 100\nintended = 'pruned'\n";
const ONE_CASE: &str = "format = 3
subtask = [
    { name = 'up-to-4', points = 30, rows = '2..4', cols = '2..4', intended = 'no-parity' },
    { name = 'up-to-6', points = 40, rows = '2..6', cols = '2..6', intended = 'plain' },
    { name = 'up-to-8', points = 30, intended = 'pruned', too_slow = 'textbook' },
]
[problem]
rows = '2..8'
cols = '2..8'
time = '1..64'
time_limit = '2s'
io = { cases = 'single' }";
const MEMORY_TARGET_MIB: f64 = 256.0;

/// The data is one tiny case, so that every cheat passes it and has to be hunted from nothing.
pub fn time_to_a_hack(bench: &Bench) {
    bench.write(
        "seven/plan.toml",
        &format!("{SEVEN}[[file]]\ntext = \"2 2 1\\nSD\\n..\\n\""),
    );
    let (mut times, mut hacked) = (Vec::new(), 0.0);
    for entry in std::fs::read_dir(format!("{ROOT}/fixtures/cheats/set_aside")).unwrap() {
        let source = entry.unwrap().path();
        bench.run(&format!(
            "rm -rf seven/hacks && g++ -O2 '{}' -o cheat",
            source.display()
        ));
        let started = Instant::now();
        let json = bench.json("./tempter harden seven cheat --seed 1 --json");
        times.push(started.elapsed().as_secs_f64());
        hacked += f64::from(json["programs"][0]["hacks"][0].is_object());
    }
    row(
        "harden: cheats hacked, of those set aside",
        "",
        hacked,
        times.len() as f64,
        ..,
    );
    row(
        "harden: median time, against the 1 s limit",
        "s",
        median(times),
        1.0,
        ..=20.0,
    );

    let (_, memory) =
        bench.time_and_own_memory("exec ./tempter harden seven textbook --seed 1 --budget 10s");
    row(
        "harden: peak memory",
        "MiB",
        memory,
        MEMORY_TARGET_MIB,
        ..=1.0,
    );
}

pub fn cost_of_the_cheats_files(bench: &Bench) {
    bench.add_released(BASELINE);
    bench.write("one-case.toml", ONE_CASE);
    for (suite, runs, target) in [("standard", 7, 1.5), ("one-case.toml", 3, 1.0)] {
        let (mut ours, mut theirs, mut peak) = (Vec::new(), Vec::new(), 0.0);
        for seed in 1..=runs {
            let build = format!("build --suite {suite} --force --seed {seed} -o");
            let (seconds, memory) =
                bench.time_and_own_memory(&format!("exec ./tempter {build} ours"));
            ours.push(seconds);
            peak = memory.max(peak);
            theirs.push(bench.run(&format!("./released {build} theirs")));
        }
        row(
            &format!("build {suite}, against 0.2.0"),
            "s",
            median(ours),
            median(theirs),
            ..=target,
        );
        row("  peak memory", "MiB", peak, MEMORY_TARGET_MIB, ..=1.0);
    }
}
