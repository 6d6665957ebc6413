//! Finds a language's programs on this machine, and what they need to read.

use std::ffi::OsString;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::Language;
use super::compiler::Compiler;
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::escape;
use tempter_plumbing::hash::sha256;

/// What every process may read.
const SYSTEM: [&str; 8] = [
    "/usr",
    "/lib",
    "/lib64",
    "/bin",
    "/etc/ld.so.cache",
    "/dev/zero",
    "/dev/urandom",
    "/dev/random",
];
/// What is granted of an installation: never the prefix as a whole, which may be `~/.local`.
const INSTALLED: [&str; 7] = [
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "conf",
    "pyvenv.cfg",
];
const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

/// Values for the `{name}` placeholders of the table.
#[derive(Clone, Default)]
pub struct Placeholders(Vec<(String, OsString)>);

impl Placeholders {
    pub fn set(&mut self, name: &str, value: impl Into<OsString>) {
        self.0.push((format!("{{{name}}}"), value.into()));
    }

    /// In one pass, so that a value is never taken for a placeholder.
    pub fn expand(&self, mut template: &str) -> OsString {
        let mut word = OsString::new();
        while let Some(brace) = template.find('{') {
            word.push(&template[..brace]);
            template = &template[brace..];
            if let Some((name, value)) = self.0.iter().rfind(|(name, _)| template.starts_with(name))
            {
                word.push(value);
                template = &template[name.len()..];
            } else {
                word.push("{");
                template = &template[1..];
            }
        }
        word.push(template);
        word
    }
}

/// A language as it is installed here.
#[derive(Clone, Default)]
pub struct Toolchain {
    pub placeholders: Placeholders,
    /// For C and C++, if it is one that is known.
    pub compiler: Option<Compiler>,
    /// Beyond the system's folders.
    read: Vec<PathBuf>,
    /// The folders of its programs.
    bins: Vec<PathBuf>,
    programs: Vec<PathBuf>,
}

impl Toolchain {
    /// With `strict`, links are followed, which leads out of a virtual environment.
    pub fn find(language: &Language, strict: bool) -> Result<Self> {
        let mut toolchain = Self::default();
        for (name, value) in &language.found {
            toolchain.placeholders.set(name, value);
        }
        if let Some(locate) = &language.locate {
            let output = toolchain.ask(language, &locate.command)?;
            for (name, line) in locate.names.iter().zip(output.lines()) {
                let real = if strict {
                    Path::new(line).canonicalize().ok()
                } else {
                    None
                };
                toolchain
                    .placeholders
                    .set(name, real.unwrap_or_else(|| line.into()));
            }
        }
        let commands = [&language.compile, &language.run]
            .into_iter()
            .flatten()
            .map(|command| &command[0]);
        for name in commands
            .chain(&language.needs)
            .filter(|name| *name != "{output}")
        {
            let program = toolchain.program(language, name)?;
            toolchain.include(&program);
        }
        for template in &language.read {
            toolchain
                .read
                .extend(matching(toolchain.placeholders.expand(template).as_ref()));
        }
        if let Some(command) = language.compile.as_ref().filter(|_| language.is_c()) {
            let question = [&command[..1], &Compiler::PRINT_MACROS.map(String::from)].concat();
            toolchain.compiler =
                Compiler::of(&toolchain.ask(language, &question).unwrap_or_default());
        }
        Ok(toolchain)
    }

    /// The language as the user's own interpreter brings it, and the program to start.
    pub fn for_command(
        language: &Language,
        interpreter: &Path,
        strict: bool,
    ) -> Result<(Self, PathBuf)> {
        let mut language = Language {
            compile: None,
            needs: Vec::new(),
            ..language.clone()
        };
        let mut first_word = interpreter.to_string_lossy().into_owned();
        // A version manager's shim has to be asked what it stands for. That is not confined, so
        // only what lies on the user's own PATH is asked.
        let folders = std::env::var_os("PATH").unwrap_or_default();
        let is_trusted =
            std::env::split_paths(&folders).any(|folder| interpreter.parent() == Some(&folder));
        match (&mut language.locate, &language.run) {
            (Some(locate), Some(run)) if is_trusted => {
                locate.command[0] = first_word;
                first_word = run[0].clone();
            }
            _ => language.locate = None,
        }
        language.run = Some(vec![first_word.clone()]);
        let toolchain = Self::find(&language, strict)?;
        let program = toolchain.program(&language, &first_word)?;
        Ok((toolchain, program))
    }

    /// Lets a program be run, with the libraries of the installation that it belongs to.
    pub fn include(&mut self, program: &Path) {
        self.bins.extend(program.parent().map(Path::to_owned));
        if let Some(environment) = prefix_of(program)
            && environment.join("pyvenv.cfg").exists()
        {
            self.read
                .extend(INSTALLED.map(|name| environment.join(name)));
        }
        let real = program.canonicalize().unwrap_or_else(|_| program.into());
        if let Some(prefix) = prefix_of(&real)
            && !real.starts_with("/usr")
        {
            self.read.extend(INSTALLED.map(|name| prefix.join(name)));
            // A compiler may have its own system headers and linker, in a folder named after the machine.
            let machine = format!("{}-*", std::env::consts::ARCH);
            self.read.extend(matching(&prefix.join(machine)));
        }
        // conda's JDK lies deeper in its environment, and uses that one's libraries.
        let is_conda = |folder: &&Path| folder.join("conda-meta").is_dir();
        self.read
            .extend(real.ancestors().find(is_conda).map(|it| it.join("lib")));
        self.programs.push(real.clone());
        self.read.push(real);
    }

    /// It changes when one of its programs is replaced.
    pub fn stamp(&self) -> String {
        let stamp = |program: &PathBuf| {
            let file = program.metadata().ok()?;
            Some(format!(
                "{} {} {}.{}",
                program.display(),
                file.len(),
                file.mtime(),
                file.mtime_nsec()
            ))
        };
        sha256(
            self.programs
                .iter()
                .filter_map(stamp)
                .collect::<Vec<_>>()
                .join("\n"),
        )
    }

    pub fn readable(&self) -> Vec<OsString> {
        let own = self
            .read
            .iter()
            .filter(|path| !path.starts_with("/usr") && path.exists());
        SYSTEM
            .iter()
            .map(OsString::from)
            .chain(own.map(OsString::from))
            .collect()
    }

    pub fn environment(&self, language: &Language) -> Vec<(OsString, OsString)> {
        let variables = language.env.iter();
        variables
            .map(|(name, value)| (name.into(), self.placeholders.expand(value)))
            .collect()
    }

    pub fn search_path(&self) -> OsString {
        let folders = self
            .bins
            .iter()
            .map(PathBuf::as_path)
            .chain(SYSTEM_PATH.iter().map(Path::new));
        std::env::join_paths(folders).unwrap_or_else(|_| SYSTEM_PATH.join(":").into())
    }

    /// The absolute path of a command's first word.
    pub fn program(&self, language: &Language, name: &str) -> Result<PathBuf> {
        let other = language.otherwise.get(name);
        let name = self.placeholders.expand(name);
        let found = which::which(&name).or_else(|error| other.map_or(Err(error), which::which));
        found.map_err(|_| {
            missing(
                language,
                &format!("`{}` was not found", escape::path(name.as_ref())),
            )
        })
    }

    /// The first line that the language's `version` command prints.
    pub fn version(&self, language: &Language) -> Result<String> {
        let mut output = String::new();
        if let Some(command) = &language.version {
            output = self.ask(language, command)?;
        }
        Ok(escape::visible(output.lines().next().unwrap_or("found")))
    }

    /// Runs one of the table's own commands, which sees nothing of any contestant and so is not
    /// confined. It runs in `/`, because version managers obey files in the current folder.
    fn ask(&self, language: &Language, command: &[String]) -> Result<String> {
        let failed = |why: String| {
            missing(
                language,
                &format!("`{}` failed: {why}", escape::visible(&command[0])),
            )
        };
        let output = Command::new(self.program(language, &command[0])?)
            .args(
                command[1..]
                    .iter()
                    .map(|word| self.placeholders.expand(word)),
            )
            .current_dir("/")
            .stdin(Stdio::null())
            .output()
            .map_err(|error| failed(error.to_string()))?;
        if !output.status.success() {
            return Err(failed(escape::excerpt(&output.stderr, 1)));
        }
        let said = if output.stdout.is_empty() {
            output.stderr
        } else {
            output.stdout
        };
        Ok(String::from_utf8_lossy(&said).into())
    }
}

/// The folder whose `bin` holds the program, unless that is the home.
fn prefix_of(program: &Path) -> Option<&Path> {
    let bin = program.parent()?;
    let prefix = bin.parent()?;
    let is_home = std::env::home_dir().is_some_and(|home| home == prefix);
    if bin.ends_with("bin") && !is_home {
        Some(prefix)
    } else {
        None
    }
}

fn missing(language: &Language, cause: &str) -> Error {
    let mut message = format!("cannot run {}: {cause}", language.title);
    if let Some(what) = &language.install {
        message += &format!("; install {}", escape::visible(what));
    }
    Error::Machine(message)
}

/// The path itself, or whatever begins like it if it ends in `*`.
fn matching(pattern: &Path) -> Vec<PathBuf> {
    let Some(prefix) = pattern.to_str().and_then(|text| text.strip_suffix('*')) else {
        return vec![pattern.into()];
    };
    match glob::glob(&format!("{}*", glob::Pattern::escape(prefix))) {
        Ok(paths) => paths.flatten().collect(),
        Err(_) => Vec::new(),
    }
}
