//! Finds out which guards really hold on this machine, by trying to break them.

use std::ffi::OsString;
use std::os::unix::net::UnixDatagram;
use std::path::Path;
use std::{fmt, io};

use serde::{Deserialize, Serialize};

use super::platform::{Filters, Sandbox};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Guards {
    pub confinement: Confinement,
    pub role: Role,
    /// Files and folders that may be read and executed.
    pub read: Vec<OsString>,
    pub write: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// One process, with any threads.
    Contestant,
    /// A contestant that reserves terabytes of address space for AddressSanitizer.
    Sanitized,
    /// May start processes, which cannot leave its group.
    Wrapper,
    /// Like a wrapper, and may also set the mode and times of what it writes.
    Compiler,
}

impl Role {
    pub(crate) fn may_fork(self) -> bool {
        matches!(self, Self::Wrapper | Self::Compiler)
    }
}

/// The guards that are in force. Limits always are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Confinement {
    /// Landlock: no reading or writing beyond what is granted.
    pub files: bool,
    /// seccomp: no network, no new processes, no reaching other processes.
    pub syscalls: bool,
    /// Landlock also keeps signals within the contestant's own processes.
    pub scoped_signals: bool,
    /// Landlock denies the current folder even when it is granted, as on a Windows drive under WSL2.
    pub loses_grants: bool,
}

impl Confinement {
    pub fn is_complete(&self) -> bool {
        self.files && self.syscalls
    }
}

impl fmt::Display for Confinement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match (self.files, self.syscalls) {
            (true, true) => "limits, files (Landlock), network and processes (seccomp)",
            (true, false) => {
                "limits and files (Landlock); the network and other processes are NOT protected"
            }
            (false, true) => "limits, network and processes (seccomp); files are NOT protected",
            (false, false) => {
                "limits only; files, the network and other processes are NOT protected"
            }
        })
    }
}

/// Confines this process as a contestant would be, and prints what that has made impossible.
pub fn probe(canary: &Path) -> io::Result<()> {
    let enter = |confinement, read| {
        let guards = Guards {
            confinement,
            role: Role::Contestant,
            read,
            write: Vec::new(),
        };
        Sandbox::prepare(&guards, &mut Filters::default())
            .and_then(Sandbox::enter)
            .is_ok()
    };
    let none = Confinement::default();
    let landlock = Confinement {
        files: true,
        ..none
    };
    let can_list = || std::fs::read_dir(".").is_ok();
    let loses_grants = can_list() && enter(landlock, vec![".".into()]) && !can_list();
    let files = enter(landlock, Vec::new()) && std::fs::File::open(canary).is_err();
    let can_signal = |judge| rustix::process::test_kill_process(judge).is_ok();
    let scoped_signals = files && !rustix::process::getppid().is_none_or(can_signal);
    let syscalls = enter(
        Confinement {
            syscalls: true,
            ..none
        },
        Vec::new(),
    ) && UnixDatagram::unbound().is_err();
    Ok(serde_json::to_writer(
        io::stdout(),
        &Confinement {
            files,
            syscalls,
            scoped_signals,
            loses_grants,
        },
    )?)
}
