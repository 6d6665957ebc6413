//! macOS gets limits and no guards. The self-test finds that out as it does on an old kernel.

#![allow(unsafe_code)]

use std::io;
use std::time::Duration;

use bytesize::ByteSize;
use rustix::process::Pid;

use crate::protocol::Guards;

/// `ru_maxrss` is in bytes.
pub const PEAK_UNIT: u64 = 1;

#[derive(Default)]
pub struct Filters {}

pub struct Sandbox;

impl Sandbox {
    pub fn prepare(_: &Guards, _: &mut Filters) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn enter(self) -> io::Result<()> {
        Ok(())
    }
}

pub fn adopt_orphans() {}

/// Resident memory only. CPU time is left to `RLIMIT_CPU` and the final account.
pub fn sample(leader: Pid, _is_alone: bool) -> (Duration, ByteSize) {
    // SAFETY: the struct holds only integers, for which zero is a valid value.
    let mut info: libc::proc_taskinfo = unsafe { std::mem::zeroed() };
    let (pid, size) = (leader.as_raw_pid(), size_of_val(&info) as i32);
    // SAFETY: the pointer and the size are those of `info`. On failure it stays zero.
    unsafe { libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, (&raw mut info).cast(), size) };
    (Duration::ZERO, ByteSize(info.pti_resident_size))
}

pub fn time_queued(_: Pid) -> Option<Duration> {
    None
}
