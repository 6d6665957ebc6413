//! A folder to work in, a stopwatch, and the table's rows.

use std::fs;
use std::ops::RangeBounds;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;
use tempter::{Case, Reader};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The commit against which the targets for building, patches and `grade` are set.
pub const BASELINE: &str = "aab3d4729c73685009397038ec263aed55b95685";

pub struct Bench(tempfile::TempDir);

impl Bench {
    /// With the binary under test as `./tempter`, and the solutions as `solutions`.
    pub fn new() -> Self {
        let bench = Self(tempfile::tempdir().unwrap());
        let binary =
            std::env::var("TEMPTER_BINARY").unwrap_or(env!("CARGO_BIN_EXE_tempter").into());
        std::os::unix::fs::symlink(binary, bench.path("tempter")).unwrap();
        bench.run(&format!(
            "cp -r '{ROOT}/fixtures/solutions' '{ROOT}/src/problem/solutions' ."
        ));
        bench.run("gcc -O2 solutions/accepted/textbook_dfs.c -o textbook");
        bench
    }

    /// Makes `./released` the binary of this commit, which gets a cache of its own. It is built, unless
    /// `TEMPTER_BASELINE` names it.
    pub fn add_released(&self, commit: &str) {
        let binary = std::env::var("TEMPTER_BASELINE").unwrap_or_else(|_| {
            self.run(&format!("[ -d old ] || git clone --quiet '{ROOT}' old; cd old && git checkout --quiet {commit} && cargo build --release --locked --target-dir target"));
            self.path("old/target/release/tempter").display().to_string()
        });
        self.write(
            "released",
            &format!(
                "#!/bin/sh\nXDG_CACHE_HOME=\"$XDG_CACHE_HOME-released\" exec '{binary}' \"$@\"\n"
            ),
        );
        self.run("chmod +x released");
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn shell(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command
            .args(["-c", script])
            .current_dir(self.0.path())
            .env("XDG_CACHE_HOME", self.path("cache"))
            .env("XDG_STATE_HOME", self.path("state"));
        command.stdin(Stdio::null());
        command
    }

    /// The seconds that a script takes. It has to succeed.
    pub fn run(&self, script: &str) -> f64 {
        let started = Instant::now();
        let output = self.shell(script).stdout(Stdio::null()).output().unwrap();
        assert!(
            output.status.success(),
            "{script}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        started.elapsed().as_secs_f64()
    }

    /// The seconds and the peak MiB of a script that ends in `exec`, without its children's memory.
    pub fn time_and_own_memory(&self, script: &str) -> (f64, f64) {
        let started = Instant::now();
        let mut child = self
            .shell(script)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut kib = 0.0;
        while child.try_wait().unwrap().is_none() {
            let status =
                fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let peak = status.lines().find_map(|line| {
                line.strip_prefix("VmHWM:")?
                    .trim_end_matches("kB")
                    .trim()
                    .parse()
                    .ok()
            });
            kib = peak.unwrap_or(kib);
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        assert!(child.wait().unwrap().success(), "{script}");
        (started.elapsed().as_secs_f64(), kib / 1024.0)
    }

    /// The median of several runs.
    pub fn time(&self, runs: usize, script: &str) -> f64 {
        median((0..runs).map(|_| self.run(script)).collect())
    }

    pub fn json(&self, script: &str) -> Value {
        let output = self.shell(script).output().unwrap();
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| {
            let errors = String::from_utf8_lossy(&output.stderr);
            panic!("{script}: {}: {errors}", output.status)
        })
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// A case from its letters in reading order.
pub fn case_text(letters: &[u8], cols: usize, time: usize) -> String {
    let rows = letters
        .chunks(cols)
        .flat_map(|row| [str::from_utf8(row).unwrap(), "\n"]);
    format!(
        "{} {cols} {time}\n{}",
        letters.len() / cols,
        rows.collect::<String>()
    )
}

pub fn parse(text: &str) -> Vec<Case> {
    Reader::new(text.as_bytes(), "benchmark input")
        .map(Result::unwrap)
        .collect()
}

pub fn stored(name: &str) -> Vec<Case> {
    parse(&fs::read_to_string(Path::new(ROOT).join("benches/inputs").join(name)).unwrap())
}

/// Prints two figures in `unit`, their ratio, and whether that is within `target`.
pub fn row(label: &str, unit: &str, ours: f64, baseline: f64, target: impl RangeBounds<f64>) {
    use std::ops::Bound::{Included, Unbounded};
    let ratio = ours / baseline;
    let wanted = match (target.start_bound(), target.end_bound()) {
        (Included(least), Unbounded) => format!("≥ {}", rounded(*least)),
        (Unbounded, Included(most)) => format!("≤ {}", rounded(*most)),
        _ => String::new(),
    };
    let missed = if target.contains(&ratio) {
        ""
    } else {
        "  MISSED"
    };
    let [ours, baseline] = [ours, baseline].map(|value| format!("{} {unit}", rounded(value)));
    println!(
        "{label:<46}{ours:>15}{baseline:>15}{:>11}  {wanted}{missed}",
        rounded(ratio)
    );
}

/// To three figures at least.
fn rounded(value: f64) -> String {
    format!(
        "{value:.*}",
        (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize
    )
}
