//! Recognises a failure that a guard probably caused.

use super::protocol::{Guards, Role};

const FILES: &str = "it seems to open a file by name, which the sandbox refuses. A solution reads \
                     standard input, so remove any `freopen`. A file that it does need can be \
                     granted with --allow-read, and opened by its full path";
const PROCESSES: &str = "it seems to start another process, as `system(\"pause\")` does, which the sandbox \
                         refuses. Remove the call, or pass --allow-fork";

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

    pub fn hint(self, guards: &Guards, stderr: &[u8]) -> Option<&'static str> {
        let stderr = stderr[..stderr.len().min(8192)].to_ascii_lowercase();
        let says = |texts: &[&str]| texts.iter().any(|text| contains(&stderr, text.as_bytes()));
        let forks_refused = guards.confinement.syscalls && guards.role != Role::Wrapper;
        let file_errors = [
            "permission denied",
            "permissiondenied",
            "filenotfound",
            "enoent",
        ];
        if forks_refused && says(&["fork", "spawn", "subprocess"]) {
            Some(PROCESSES)
        } else if guards.confinement.files && (self.opens_files || says(&file_errors)) {
            Some(FILES)
        } else if forks_refused && self.starts_processes {
            Some(PROCESSES)
        } else {
            (guards.confinement.syscalls && says(&["operation not permitted"]))
                .then_some("it made a system call that the sandbox refuses, as for the network or another process")
        }
    }
}
