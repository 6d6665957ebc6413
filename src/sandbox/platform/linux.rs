//! The guards on Linux: Landlock for files, seccomp for the rest, and no capabilities.

#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Write};

use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};
use rustix::process::{self, Signal};
use rustix::thread::{self, CapabilitySet, CapabilitySets};

use super::syscalls::{Filter, Filters};
use crate::protocol::Guards;

/// `ru_maxrss` is in KiB.
pub const PEAK_UNIT: u64 = 1024;

/// An older kernel enforces as much of this as it knows; the self-test says how much that is.
const LANDLOCK: ABI = ABI::V6;

/// Guards made ready in the helper, for its child to step into.
pub struct Sandbox {
    files: Option<RulesetCreated>,
    syscalls: Option<Filter>,
}

impl Sandbox {
    pub fn prepare(guards: &Guards, filters: &mut Filters) -> io::Result<Self> {
        let mut sandbox = Self {
            files: None,
            syscalls: None,
        };
        if guards.confinement.files {
            sandbox.files = Some(ruleset(guards).map_err(io::Error::other)?);
        }
        if guards.confinement.syscalls {
            sandbox.syscalls = Some(filters.get(guards)?);
        }
        Ok(sandbox)
    }

    /// Confines the calling process for good.
    pub fn enter(self) -> io::Result<()> {
        let peak_control = File::options().write(true).open("/proc/self/clear_refs");
        process::set_parent_process_death_signal(Some(Signal::KILL))?;
        if self.files.is_some() || self.syscalls.is_some() {
            // Without this, root would get its capabilities back at exec.
            thread::set_no_new_privs(true)?;
            let none = CapabilitySet::empty();
            thread::set_capabilities(
                None,
                CapabilitySets {
                    effective: none,
                    permitted: none,
                    inheritable: none,
                },
            )?;
        }
        if let Some(files) = self.files {
            // Its own entry only, which exists only now: other command lines may hold the seed.
            let own = path_beneath_rules(["/proc/self"], AccessFs::from_read(LANDLOCK));
            files
                .add_rules(own)
                .and_then(RulesetCreated::restrict_self)
                .map_err(io::Error::other)?;
        }
        if let Some(filter) = self.syscalls {
            filter.install()?;
        }
        if let Ok(peak_control) = peak_control {
            forget_own_memory(peak_control);
        }
        Ok(())
    }
}

/// A process keeps its peak memory across exec, so the program would be charged for the code of ours
/// that ran since the fork. This unmaps that code and resets the peak. A failure costs a few MiB.
fn forget_own_memory(mut peak_control: File) {
    const RESET_PEAK: &[u8] = b"5";
    // The linker defines these.
    unsafe extern "C" {
        static __executable_start: u8;
        static etext: u8;
    }
    let (start, end) = (&raw const __executable_start, &raw const etext);
    // SAFETY: the range holds only read-only pages of the executable, which are read again when needed.
    unsafe {
        libc::madvise(
            start.cast_mut().cast(),
            end.addr() - start.addr(),
            libc::MADV_DONTNEED,
        )
    };
    let _ = peak_control.write(RESET_PEAK);
}

fn ruleset(guards: &Guards) -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .handle_access(AccessFs::from_all(LANDLOCK))?
        .handle_access(AccessNet::from_all(LANDLOCK))?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(
            &guards.read,
            AccessFs::from_read(LANDLOCK),
        ))?
        .add_rules(path_beneath_rules(
            &guards.write,
            AccessFs::from_all(LANDLOCK),
        ))
}

/// Makes the helper the parent of any orphan, so that its CPU time is counted and its end awaited.
pub fn adopt_orphans() {
    let _ = process::set_child_subreaper(Some(process::getpid()));
}
