//! Runs the binary as a user would, in a folder of the test's own.

pub mod styles;

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;
use sha2::{Digest, Sha256};

pub const TEMPTER: &str = env!("CARGO_BIN_EXE_tempter");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/problem/sample/sample.in");

/// A file of `fixtures`, or else the one at that place among those that ship with the problem.
pub fn fixture(name: &str) -> String {
    let own = format!("{ROOT}/fixtures/{name}");
    if Path::new(&own).exists() {
        own
    } else {
        shipped(name)
    }
}

pub fn shipped(name: &str) -> String {
    format!("{ROOT}/src/problem/{name}")
}

pub fn solution(name: &str) -> String {
    fixture(&format!("solutions/{name}"))
}

pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// Whether these programs are installed. If one is not, the test says that it is skipped, except
/// under `TEMPTER_TEST_ALL`, where that is a failure.
pub fn have(programs: &[&str]) -> bool {
    let missing: Vec<_> = programs
        .iter()
        .filter(|name| which::which(name).is_err())
        .collect();
    missing.is_empty() || skip(&format!("{missing:?} not installed"))
}

pub fn skip(reason: &str) -> bool {
    assert!(
        std::env::var_os("TEMPTER_TEST_ALL").is_none(),
        "cannot skip: {reason}"
    );
    // Straight to the stream, because the harness hides what a passing test prints.
    let test = std::thread::current();
    let line = format!("SKIPPED {}: {reason}\n", test.name().unwrap_or("?"));
    std::io::stderr().write_all(line.as_bytes()).unwrap();
    false
}

/// Whether this kernel has every guard.
pub fn have_guards() -> bool {
    *CAN_CONFINE || skip("this system cannot confine programs")
}

static CAN_CONFINE: LazyLock<bool> = LazyLock::new(|| {
    let args = [
        "judge",
        "--sandbox",
        "require",
        "--data",
        SAMPLE,
        "--",
        "true",
    ];
    Run::of(Desk::new().program(TEMPTER).args(args), b"").code != 2
});

/// A folder to work in, and another for what tempter remembers.
pub struct Desk(tempfile::TempDir, tempfile::TempDir);

impl Desk {
    pub fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        fs::create_dir(desk.path(".tmp")).unwrap();
        // With one seed, all tests share the suite in the cache.
        fs::create_dir_all(desk.own_seed().with_file_name("")).unwrap();
        fs::write(desk.own_seed(), "0\n").unwrap();
        desk
    }

    /// Where `judge` keeps this user's seed.
    pub fn own_seed(&self) -> PathBuf {
        self.1.path().join("tempter/judge/seed")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> String {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self.path(name).to_str().unwrap().into()
    }

    pub fn copy(&self, from: &str, name: &str) {
        self.write(name, fs::read(from).unwrap());
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Every file below the folder, by relative path.
    pub fn tree(&self, folder: &str) -> std::collections::BTreeMap<String, Vec<u8>> {
        let files = walkdir::WalkDir::new(self.path(folder))
            .into_iter()
            .map(|e| e.unwrap().into_path());
        let name = |path: &Path| {
            path.strip_prefix(self.path(folder))
                .unwrap()
                .to_str()
                .unwrap()
                .into()
        };
        files
            .filter(|path| path.is_file())
            .map(|path| (name(&path), fs::read(path).unwrap()))
            .collect()
    }

    /// Compiles a fixture into this folder, and returns the executable's path.
    pub fn compile(&self, name: &str) -> String {
        let source = PathBuf::from(fixture(name));
        let output = self.path(source.file_stem().unwrap().to_str().unwrap());
        let (compiler, flags) = match source.extension().unwrap().to_str().unwrap() {
            "rs" => ("rustc", ["-O", "--edition=2021"]),
            "c" => ("gcc", ["-O2", "-w"]),
            _ => ("g++", ["-O2", "-w"]),
        };
        let status = Command::new(compiler)
            .args(flags)
            .arg(&source)
            .arg("-o")
            .arg(&output)
            .status();
        assert!(status.unwrap().success(), "{name}");
        output.to_str().unwrap().into()
    }

    /// Any program, with this folder as its own and a cache that all tests share.
    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("TMPDIR", self.path(".tmp"));
        // Named after the binary's age, so that a rebuilt generator is not hidden by its old suite.
        let built = fs::metadata(TEMPTER).unwrap().modified().unwrap();
        let cache = format!("cache-{}", &sha256(format!("{built:?}"))[..8]);
        command.env(
            "XDG_CACHE_HOME",
            Path::new(env!("CARGO_TARGET_TMPDIR")).join(cache),
        );
        command.env("XDG_STATE_HOME", self.1.path());
        command.env_remove("CLICOLOR_FORCE");
        command
    }

    /// The tests' own programs may run unconfined, on a system that lacks the guards.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut args = args.to_vec();
        let names_sandbox = args.iter().any(|arg| arg.starts_with("--sandbox"));
        if matches!(args[..], ["grade" | "judge", ..]) && !names_sandbox && !*CAN_CONFINE {
            args.insert(1, "--sandbox=auto");
        }
        let mut command = self.program(TEMPTER);
        command.args(args);
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        self.feed(args, "")
    }

    /// For arguments without spaces in them.
    pub fn line(&self, line: &str) -> Run {
        self.run(&line.split_whitespace().collect::<Vec<_>>())
    }

    /// A line for `sh`, with this build of tempter first on the PATH.
    pub fn shell(&self, line: &str) -> Run {
        let bin = Path::new(TEMPTER).parent().unwrap().display();
        let path = format!("{bin}:{}", std::env::var("PATH").unwrap());
        Run::of(self.program("sh").args(["-c", line]).env("PATH", path), b"")
    }

    pub fn zip(&self, name: &str, files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) {
        let mut writer = zip::ZipWriter::new(fs::File::create(self.path(name)).unwrap());
        let options = zip::write::SimpleFileOptions::default().compression_level(Some(1));
        for (name, bytes) in files {
            writer.start_file(name.as_ref(), options).unwrap();
            writer.write_all(bytes.as_ref()).unwrap();
        }
        writer.finish().unwrap();
    }

    /// The page as Chromium has it once it is loaded.
    pub fn browse(&self, page: &str) -> String {
        let mut chromium = self.program("chromium");
        chromium.args([
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-sync",
        ]);
        chromium.args([
            "--disable-background-networking",
            "--disable-component-update",
            "--allow-file-access-from-files",
            "--virtual-time-budget=60000",
            "--dump-dom",
            "--window-size=1366,768",
        ]);
        // Chromium's own sandbox refuses to start as root.
        chromium.args(
            rustix::process::geteuid()
                .is_root()
                .then_some("--no-sandbox"),
        );
        chromium.arg(format!(
            "--user-data-dir={}",
            self.path("profile").display()
        ));
        chromium.arg(format!("file://{}", self.path(page).display()));
        Run::of(&mut chromium, b"").exits(0).out
    }

    pub fn feed(&self, args: &[&str], input: impl AsRef<[u8]>) -> Run {
        Run::of(&mut self.command(args), input.as_ref())
    }
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // The program may correctly stop reading.
            scope.spawn(move || drop(stdin.write_all(input)));
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().unwrap_or(-1),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "\n{}\n{}", self.out, self.err);
        self
    }

    /// On either stream.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.out.contains(text) || self.err.contains(text),
            "no {text:?} in\n{}\n{}",
            self.out,
            self.err
        );
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        assert!(
            !self.out.contains(text) && !self.err.contains(text),
            "{text:?} in\n{}\n{}",
            self.out,
            self.err
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        let json: Value = serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:?}"));
        assert_eq!(json["schema"], 1);
        json
    }

    /// Of each submission in `judge --json`.
    #[track_caller]
    pub fn verdicts(&self) -> Vec<String> {
        each(&self.json()["submissions"])
            .map(|s| s["verdict"].as_str().unwrap_or("none").into())
            .collect()
    }
}

#[track_caller]
pub fn each(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().unwrap().iter()
}

/// A file from cases written as in `2 2 3 SD/.. + 1 2 1 SD`.
pub fn input(cases: &str) -> String {
    let case = |(header, rows): (&str, &str)| format!("{header}\n{}\n", rows.replace('/', "\n"));
    cases
        .split(" + ")
        .filter_map(|text| text.rsplit_once(' '))
        .map(case)
        .collect::<String>()
        + "0 0 0\n"
}

/// Of each subtask.
pub fn points(subtasks: &Value) -> Vec<u64> {
    each(subtasks)
        .map(|it| it["points"].as_u64().unwrap())
        .collect()
}
