//! An archive of the classes that javac and most solutions load. With it, javac takes a third less time.
//!
//! It is made from tempter's own source, and a submission can only read it.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::build::Build;
use super::protocol::{Job, Role};
use super::{Ending, Language, Prepared, Runner, Sources};
use tempter_plumbing::hash::sha256;
use tempter_plumbing::kept;

const WARM_UP: &str = include_str!("WarmUp.java");
/// It costs about as much as it saves on this many builds.
const BUILDS_TO_PAY: usize = 12;
/// Two archives of about 25 MB, and their seals.
const KEPT: usize = 4;

/// What is known of one language's archive in this run.
#[derive(Default)]
pub struct ClassArchive {
    builds: AtomicUsize,
    found: OnceLock<Option<PathBuf>>,
    made: OnceLock<Option<PathBuf>>,
}

/// Lets the job use the archive, if it starts `java` or `javac`.
pub fn attach(archive: &Path, job: &mut Job) {
    let prefix = match Path::new(&job.argv[0])
        .file_name()
        .and_then(|name| name.to_str())
    {
        Some("java") => "",
        Some("javac") => "-J",
        _ => return,
    };
    let mut file = OsString::from(format!("{prefix}-XX:SharedArchiveFile="));
    file.push(archive);
    // A JVM that cannot use it does without, and would say so on standard output.
    job.argv
        .splice(1..1, [file, format!("{prefix}-Xlog:disable").into()]);
    job.guards.read.push(archive.into());
}

impl Runner {
    /// Has the language's next build make the archive, if there is none.
    pub fn expect_many_builds_in(&self, language: &Language) {
        let known = &self.installed[&language.key].class_archive;
        known.builds.fetch_max(BUILDS_TO_PAY - 1, Relaxed);
    }

    /// For a program that is about to be built. While one thread makes it, the others do without.
    pub(super) fn class_archive(&self, language: &Language) -> Option<PathBuf> {
        if !language.jvm {
            return None;
        }
        let known = &self.installed[&language.key].class_archive;
        let name = sha256(self.stamp(language)? + WARM_UP) + ".jsa";
        let path = kept::cache("classes")?.join(name);
        if known
            .found
            .get_or_init(|| kept::is_sealed(&path).then(|| path.clone()))
            .is_some()
        {
            return Some(path);
        }
        if known.builds.fetch_add(1, Relaxed) + 1 == BUILDS_TO_PAY {
            // A failure only costs time.
            let bytes = self.make_class_archive(language);
            let _ = known.made.set(
                bytes
                    .and_then(|bytes| kept::seal(&path, &bytes, KEPT))
                    .map(|()| path),
            );
        }
        known.made.get().cloned().flatten()
    }

    fn make_class_archive(&self, language: &Language) -> Option<Vec<u8>> {
        let build = Build::plain(
            self,
            language,
            Sources::single(language, WARM_UP.into(), ""),
        )
        .ok()?;
        let build = build.with_flags(&["-J-XX:DumpLoadedClassList=javac.list"]);
        let Prepared::Ready(program) = build.finish_unaided().ok()? else {
            return None;
        };
        let folder = PathBuf::from(&program.job.cwd);
        let succeeds = |job: Job| {
            self.execute(job, &[])
                .is_ok_and(|outcome| outcome.ending == Ending::Exited(0))
        };
        let tool = |flags: &[&str]| {
            let mut job = Job {
                limits: super::build::COMPILER,
                files: Default::default(),
                ..program.job.clone()
            };
            job.argv.splice(1..1, flags.iter().map(OsString::from));
            job.guards.role = Role::Compiler;
            job.guards.write.push(folder.clone().into());
            job
        };
        succeeds(tool(&["-XX:DumpLoadedClassList=java.list"])).then_some(())?;

        let lists =
            ["java.list", "javac.list"].map(|name| fs::read_to_string(folder.join(name)).ok());
        fs::write(
            folder.join("all.list"),
            merged(&[lists[0].as_ref()?, lists[1].as_ref()?]),
        )
        .ok()?;
        let mut dump = tool(&[
            "-Xshare:dump",
            "-XX:SharedClassListFile=all.list",
            "-XX:SharedArchiveFile=classes.jsa",
        ]);
        // An archive that is made with a class path fits no other.
        dump.argv.truncate(4);
        let archive = folder.join("classes.jsa");
        let mut trial = tool(&["-Xshare:on"]);
        attach(&archive, &mut trial);
        (succeeds(dump) && succeeds(trial)).then(|| fs::read(archive).ok())?
    }
}

/// Without our own class, and without the numbers by which a newer JVM tells classes apart within one list.
fn merged(lists: &[&String]) -> String {
    let lines = lists
        .iter()
        .flat_map(|list| list.lines())
        .filter(|line| !line.contains("WarmUp"));
    lines
        .map(|line| format!("{}\n", line.split(" id: ").next().unwrap_or(line)))
        .collect()
}
