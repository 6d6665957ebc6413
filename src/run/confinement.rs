//! Finds out which guards really hold on this machine, by trying to break them.

use std::fmt;
use std::io;
use std::os::unix::net::UnixDatagram;
use std::path::Path;
use std::process::Command;

use serde::{Deserialize, Serialize};

use super::platform::{Filters, Sandbox};
use super::protocol::{Guards, Role};
use crate::plumbing::error::{Context, Error, Result};

pub const ARGUMENT: &str = "__probe";

/// How much confinement the user asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SandboxMode {
    /// Whatever the system offers.
    #[default]
    Auto,
    /// Everything, or nothing is run.
    Require,
    /// Limits only.
    Off,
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
}

impl Confinement {
    /// `folder` is where the canary may be put.
    pub(super) fn establish(sandbox: SandboxMode, folder: &Path) -> Result<Self> {
        if sandbox == SandboxMode::Off {
            return Ok(Self::default());
        }
        let canary = folder.join("canary");
        std::fs::write(&canary, "").at("write", &canary)?;
        let found: Self = std::env::current_exe()
            .and_then(|tempter| Command::new(tempter).arg(ARGUMENT).arg(&canary).output())
            .and_then(|output| Ok(serde_json::from_slice(&output.stdout)?))
            .trying("run the confinement self-test")?;
        if sandbox == SandboxMode::Require && !found.is_complete() {
            return Err(Error::Machine(format!(
                "--sandbox require cannot be met here. Confinement: {found}"
            )));
        }
        Ok(found)
    }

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
pub(super) fn probe(canary: &Path) -> io::Result<()> {
    let enter = |confinement| {
        let guards = Guards {
            confinement,
            role: Role::Contestant,
            read: Vec::new(),
            write: Vec::new(),
        };
        Sandbox::prepare(&guards, &mut Filters::default())
            .and_then(Sandbox::enter)
            .is_ok()
    };
    let none = Confinement::default();
    let files = enter(Confinement {
        files: true,
        ..none
    }) && std::fs::File::open(canary).is_err();
    let can_signal = |judge| rustix::process::test_kill_process(judge).is_ok();
    let scoped_signals = files && !rustix::process::getppid().is_none_or(can_signal);
    let syscalls = enter(Confinement {
        syscalls: true,
        ..none
    }) && UnixDatagram::unbound().is_err();
    Ok(serde_json::to_writer(
        io::stdout(),
        &Confinement {
            files,
            syscalls,
            scoped_signals,
        },
    )?)
}
