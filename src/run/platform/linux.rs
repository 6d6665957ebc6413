//! The guards on Linux: Landlock for files, seccomp for the rest, and no capabilities.

use std::io;

use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};
use rustix::process::{self, Signal};
use rustix::thread::{self, CapabilitySet, CapabilitySets};

use super::syscalls::{Filter, Filters};
use crate::run::protocol::Guards;

/// `ru_maxrss` is in KiB.
pub const PEAK_UNIT: u64 = 1024;

/// An older kernel enforces as much of this as it knows; the self-test says how much that is.
const LANDLOCK: ABI = ABI::V6;

/// Guards made ready in the helper, for its child to step into.
pub struct Cage {
    files: Option<RulesetCreated>,
    syscalls: Option<Filter>,
}

impl Cage {
    pub fn prepare(guards: &Guards, filters: &mut Filters) -> io::Result<Self> {
        let mut cage = Self {
            files: None,
            syscalls: None,
        };
        if guards.confinement.files {
            cage.files = Some(ruleset(guards).map_err(io::Error::other)?);
        }
        if guards.confinement.syscalls {
            cage.syscalls = Some(filters.get(guards)?);
        }
        Ok(cage)
    }

    /// Confines the calling process for good.
    pub fn enter(self) -> io::Result<()> {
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
        Ok(())
    }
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
