//! Tells a fault of this machine from a fault of the contestant.

use bytesize::ByteSize;
#[cfg(target_os = "linux")]
use rustix::fs::StatVfsMountFlags;
use rustix::fs::statvfs;
use rustix::process::{Resource, getrlimit};

use super::build::Build;
use super::sources::Sources;
use super::{Language, Prepared, Program, Runner};
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::escape;

/// A compiler removes its files as it fails, so a disk that it filled has this much free at most.
const NEARLY_FULL: ByteSize = ByteSize::mib(512);

fn inherited_limit(resource: Resource) -> Option<ByteSize> {
    getrlimit(resource).maximum.map(ByteSize)
}

/// The stack that a program with this much memory really gets.
pub fn granted_stack(memory: ByteSize) -> ByteSize {
    inherited_limit(Resource::Stack).map_or(memory, |most| most.min(memory))
}

fn inherited_memory_limit() -> Option<ByteSize> {
    let address_space = getrlimit(Resource::As).current.map(ByteSize);
    address_space.or(inherited_limit(Resource::Data))
}

impl Runner {
    /// The ways in which limits on tempter itself keep programs from getting theirs.
    pub fn shortfalls(&self) -> Vec<String> {
        let limits = self.settings.limits;
        let mut shortfalls = Vec::new();
        if self.confinement.loses_grants {
            shortfalls.push(
                "the sandbox cannot let a program read this folder, so a script after `--` or a file of \
                 --allow-read is denied here. Under WSL2, work in your Linux home and not under /mnt".into(),
            );
        }
        let stack = granted_stack(limits.memory);
        if stack < limits.memory {
            shortfalls.push(format!(
                "a stack as large as the memory limit cannot be granted: the hard limit here is \
                 {stack} (ulimit -Hs), so a deep recursion may get RE"
            ));
        }
        if let Some(limit) = inherited_memory_limit() {
            shortfalls.push(format!(
                "memory is limited to {limit} here (ulimit -v or -d), so a program that reserves \
                 more than it uses may get RE"
            ));
        }
        if let Some(seconds) = getrlimit(Resource::Cpu).maximum
            && seconds <= limits.cpu.as_secs()
        {
            shortfalls.push(format!(
                "the time limit cannot be granted: the hard limit here is {seconds} s (ulimit -Ht)"
            ));
        }
        shortfalls
    }

    fn temporary_folder(&self) -> String {
        escape::path(self.scratch().parent().unwrap_or(self.scratch()))
    }

    pub(super) fn require_executable_scratch(&self) -> Result<()> {
        #[cfg(target_os = "linux")]
        if statvfs(self.scratch()).is_ok_and(|disk| disk.f_flag.contains(StatVfsMountFlags::NOEXEC))
        {
            return Err(Error::Machine(format!(
                "programs cannot be run in {}, which is mounted noexec; set TMPDIR to another folder",
                self.temporary_folder()
            )));
        }
        Ok(())
    }

    /// Fails if the compiler's `complaint` is not about the source.
    pub(super) fn rule_out_machine_for_compile_error(
        &self,
        language: &Language,
        complaint: &str,
    ) -> Result<()> {
        // A source can make a compiler say anything, so the disk has to bear it out.
        let is_nearly_full = statvfs(self.scratch())
            .is_ok_and(|disk| disk.f_bavail * disk.f_frsize < NEARLY_FULL.as_u64());
        if is_nearly_full && complaint.contains("No space left on device") {
            return Err(Error::Machine(format!(
                "cannot compile: no space is left in {}; set TMPDIR to another folder",
                self.temporary_folder()
            )));
        }
        self.require_working(language)
    }

    /// Only a limit from outside could make a runtime crash that its compiler has got through.
    pub(super) fn rule_out_machine_for_crash(&self, program: &Program) -> Result<()> {
        let is_its_language =
            |language: &&Language| program.language_key.as_ref() == Some(&language.key);
        match self.settings.languages.iter().find(is_its_language) {
            Some(language) if inherited_memory_limit().is_some() => self.require_working(language),
            _ => Ok(()),
        }
    }

    fn require_working(&self, language: &Language) -> Result<()> {
        let breakage = self.installed[&language.key].breakage.get_or_init(|| {
            self.try_smallest_program(language)
                .unwrap_or_else(|error| Some(error.to_string()))
        });
        let Some(cause) = breakage else {
            return Ok(());
        };
        let title = &language.title;
        Err(Error::Machine(format!(
            "cannot run {title} here: even an empty program fails: {cause}"
        )))
    }

    /// What went wrong, if anything did.
    fn try_smallest_program(&self, language: &Language) -> Result<Option<String>> {
        let Some(text) = &language.smallest_program else {
            return Ok(None);
        };
        let sources = Sources::single(language, text.clone().into(), "");
        let program = match Build::new(self, language, sources)?.finish_unaided()? {
            Prepared::Ready(program) => program,
            Prepared::CompileError(complaint) => {
                return Ok(Some(first_lines(complaint.as_bytes())));
            }
        };
        let outcome = self.execute(program.job, &[])?;
        if !outcome.ending.is_crash() {
            return Ok(None);
        }
        let said = first_lines(&[outcome.stdout, outcome.stderr].concat());
        Ok(Some(format!("it {}. {said}", outcome.ending)))
    }
}

fn first_lines(message: &[u8]) -> String {
    escape::excerpt(message, 3).replace('\n', " / ")
}
