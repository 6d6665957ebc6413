//! Recognises a failure that a guard caused.
//!
//! That a program makes a refused call is not enough: most carry on as if nothing had happened, and
//! fail for reasons of their own. The way in which it failed has to fit too.

use super::protocol::{Job, Role};
use super::{Ending, Outcome};

const FILES: &str = "it seems to open a file by name, which the sandbox refuses. A solution reads \
                     standard input, so remove any `freopen`. A file that it does need can be \
                     granted with --allow-read, and opened by its full path";
const NAMED_FILES: &str = "this edition uses the files that its statement names, in the current folder. \
                           Check that the program opens those, and no other";
const PROCESSES: &str = "it seems to start another process, as `system(\"pause\")` does, which the sandbox \
                         refuses. Remove the call, or pass --allow-fork";

pub const MISSING_MODULE: &str =
    "it imports a module that is neither installed here nor among its own files";

const SYSTEM_CALL: &str =
    "it made a system call that the sandbox refuses, as for the network or another process";

/// What runtimes say, in lower case, as they die of a file that they cannot open.
const FILE_ERRORS: [&str; 5] = [
    "permission denied",
    "permissiondenied",
    "filenotfound",
    "enoent",
    "no such file",
];

pub fn contains(haystack: &[u8], needle: &[u8]) -> bool {
    memchr::memmem::find(haystack, needle).is_some()
}

/// What a program has in it that a guard would refuse.
#[derive(Clone, Copy, Default)]
pub struct Imports {
    opens_files: bool,
    starts_processes: bool,
}

impl Imports {
    /// From the symbols that a binary imports, so that a call under `#ifndef ONLINE_JUDGE` is not
    /// held against it.
    pub fn of_binary(binary: &[u8]) -> Self {
        let imports = |names: &[&str]| {
            names
                .iter()
                .any(|name| contains(binary, format!("\0{name}").as_bytes()))
        };
        Self {
            opens_files: imports(&[
                "freopen",
                "fopen",
                "_ZNSt14basic_ifstream",
                "_ZNSt14basic_ofstream",
            ]),
            starts_processes: imports(&["system\0", "popen\0"]),
        }
    }

    /// `has_answered` is whether it printed the right answers.
    pub fn hint(self, job: &Job, outcome: &Outcome, has_answered: bool) -> Option<&'static str> {
        let guards = &job.guards;
        let guards_files = guards.confinement.files;
        let guards_forks = guards.confinement.syscalls && guards.role != Role::Wrapper;
        if outcome.ending.is_crash() {
            let stderr = outcome.stderr.to_ascii_lowercase();
            let says = |texts: &[&str]| texts.iter().any(|text| contains(&stderr, text.as_bytes()));
            let was_refused = says(&["operation not permitted", "eperm"]);
            let names_a_process = says(&["fork", "spawn", "subprocess", "cannot run program"]);
            if guards_forks
                && (says(&["cannot fork", "can't fork"]) || (was_refused && names_a_process))
            {
                return Some(PROCESSES);
            }
            if guards_files && says(&FILE_ERRORS) {
                return Some(if job.files.are_used() {
                    NAMED_FILES
                } else {
                    FILES
                });
            }
            if guards.confinement.syscalls && was_refused {
                return Some(SYSTEM_CALL);
            }
        }

        let has_exited = matches!(outcome.ending, Ending::Exited(_));
        let is_silent = has_exited && outcome.stdout.is_empty();
        if job.files.are_used() {
            let has_ended = !matches!(outcome.ending, Ending::Exceeded(_));
            return (has_ended && outcome.stdout.is_empty()).then_some(NAMED_FILES);
        }
        let has_read_input = outcome.usage.has_read_input;
        if guards_files && self.opens_files && (!has_read_input || is_silent) {
            return Some(FILES);
        }
        // Either it passes on what `system` returned, or it leaves all the work to that.
        let fits = (has_exited && has_answered) || (is_silent && !has_read_input);
        if guards_forks && self.starts_processes && fits {
            return Some(PROCESSES);
        }
        None
    }
}
