//! The way in: owns the temporary folder, the helpers and the confinement in force.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use encoding_rs::Encoding;

use super::class_archive::ClassArchive;
use super::protocol::{Guards, Job, Role};
use super::toolchain::Toolchain;
use super::worker::Worker;
use super::{Confinement, Language, Languages, Limits, NamedFiles, Outcome, Program, SandboxMode};
use tempter_plumbing::error::{Context, Error, Result};
use tempter_plumbing::lock;
use tempter_plumbing::messages::Lang;
use tempter_plumbing::scratch::Scratch;

pub struct Settings {
    /// Before a language's factor and allowance.
    pub limits: Limits,
    pub files: NamedFiles,
    pub sandbox: SandboxMode,
    pub allow_fork: bool,
    pub allow_read: Vec<PathBuf>,
    /// Forgive a program nothing.
    pub strict: bool,
    pub languages: Languages,
    /// Of what programs and compilers print, where that is not UTF-8.
    pub encoding: Option<&'static Encoding>,
    /// Of hints.
    pub lang: Lang,
}

impl Settings {
    /// Line by line, since a compiler quotes the source among its own words.
    pub fn in_utf8(&self, printed: Vec<u8>) -> Vec<u8> {
        let Some(encoding) = self.encoding else {
            return printed;
        };
        let mut text = String::new();
        for line in printed.split_inclusive(|&byte| byte == b'\n') {
            text += &str::from_utf8(line)
                .map_or_else(|_| encoding.decode_without_bom_handling(line).0, Into::into);
        }
        text.into()
    }
}

/// What is known of one language on this machine. Each is found out when it is first needed.
#[derive(Default)]
pub(super) struct Installed {
    toolchain: OnceLock<std::result::Result<Toolchain, String>>,
    /// Why its smallest program cannot be run, if it cannot.
    pub breakage: OnceLock<Option<String>>,
    pub class_archive: ClassArchive,
}

/// Whether precompiled headers pay in this run, and those that have been begun.
#[derive(Default)]
pub(super) struct Pch {
    pub is_wanted: AtomicBool,
    pub started: Mutex<HashSet<&'static str>>,
}

/// May be used from many threads at once; each run borrows a helper.
pub struct Runner {
    pub settings: Settings,
    pub confinement: Confinement,
    /// By language.
    pub(super) installed: BTreeMap<String, Installed>,
    pub(super) pch: Pch,
    crowding: u32,
    cpu_spent: Mutex<Duration>,
    // Declared before `scratch`, so that the helpers end before it is removed.
    idle: Mutex<Vec<Worker>>,
    scratch: Scratch,
}

impl Runner {
    pub fn new(mut settings: Settings) -> Result<Self> {
        for path in &mut settings.allow_read {
            *path = path.canonicalize().at("grant", path)?;
        }
        let scratch = Scratch::new()?;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Ok(Self {
            confinement: super::self_test::establish(settings.sandbox, scratch.path())?,
            installed: settings
                .languages
                .iter()
                .map(|language| (language.key.clone(), Installed::default()))
                .collect(),
            crowding: rayon::current_num_threads().div_ceil(cores) as u32,
            cpu_spent: Mutex::default(),
            pch: Pch::default(),
            idle: Mutex::default(),
            settings,
            scratch,
        })
    }

    /// Runs the program once, with `input` as its standard input or in its input file.
    pub fn run(&self, program: &Program, input: &[u8], limits: Limits) -> Result<Outcome> {
        let job = Job {
            limits,
            ..program.job.clone()
        };
        let outcome = self.execute(job, input)?;
        if outcome.ending.is_crash() {
            self.rule_out_machine_for_crash(program)?;
        }
        Ok(program.classify(outcome))
    }

    /// By all that it has run so far.
    pub fn cpu_spent(&self) -> Duration {
        *lock(&self.cpu_spent)
    }

    /// The version of a language's compiler or interpreter, or what is missing.
    pub fn version(&self, language: &Language) -> Result<String> {
        self.toolchain(language)?.version(language)
    }

    /// It changes when the language's compiler is replaced. `None` if that is not installed.
    pub fn stamp(&self, language: &Language) -> Option<String> {
        self.toolchain(language).ok().map(Toolchain::stamp)
    }

    pub fn is_installed(&self, language: &Language) -> bool {
        self.toolchain(language).is_ok()
    }

    pub(super) fn toolchain(&self, language: &Language) -> Result<&Toolchain> {
        let found = self.installed[&language.key].toolchain.get_or_init(|| {
            Toolchain::find(language, self.settings.strict).map_err(|e| e.to_string())
        });
        found
            .as_ref()
            .map_err(|message| Error::Machine(message.clone()))
    }

    pub(super) fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// A job that can read its toolchain and `folder`, in a fixed environment.
    pub(super) fn job(
        &self,
        role: Role,
        toolchain: &Toolchain,
        folder: &Path,
        limits: Limits,
    ) -> Job {
        let env = [
            ("PATH", toolchain.search_path()),
            ("LANG", "C.UTF-8".into()),
            ("HOME", folder.into()),
            ("TMPDIR", folder.into()),
        ];
        let mut read = toolchain.readable();
        read.push(folder.into());
        read.extend(self.settings.allow_read.iter().map(Into::into));
        Job {
            argv: Vec::new(),
            env: env.map(|(name, value)| (name.into(), value)).into(),
            cwd: folder.into(),
            stdin: Default::default(),
            files: NamedFiles::default(),
            limits,
            crowding: self.crowding,
            stack_bytes: None,
            may_raise_stack: !self.settings.strict,
            guards: Guards {
                confinement: self.confinement,
                role,
                read,
                write: vec!["/dev/null".into()],
            },
        }
    }

    pub(super) fn execute(&self, job: Job, input: &[u8]) -> Result<Outcome> {
        let idle = || lock(&self.idle);
        let waiting = idle().pop();
        let mut worker = match waiting {
            Some(worker) => worker,
            None => Worker::start(self.scratch()).trying("start a helper process")?,
        };
        let name = PathBuf::from(&job.argv[0]);
        let outcome = worker
            .run(job, input)
            .at("run", name.file_name().map_or(&name, Path::new))?;
        idle().push(worker);
        *lock(&self.cpu_spent) += outcome.usage.cpu;
        Ok(outcome)
    }
}
