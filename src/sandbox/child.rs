//! Starts a process in a group of its own, and ends and accounts for that group.

#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::OwnedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

use super::protocol::{Job, Role};
use super::{Ending, Usage, platform};

/// Memory is limited by watching what is resident. This only bounds what can be grabbed between
/// two looks: a tighter limit stops runtimes that reserve far more than they touch.
const DATA_BACKSTOP: ByteSize = ByteSize::gib(4);
const LARGEST_FILE: ByteSize = ByteSize::mib(256);

/// A running process and whatever it has started. Dropping it kills them all.
pub struct ProcessGroup {
    pub leader: Pid,
    /// Standard output and standard error.
    pub pipes: [File; 2],
    pub started: Instant,
    /// Standard input, whose offset is shared with the process.
    input: File,
    is_reaped: bool,
}

pub fn spawn(job: &Job, filters: &mut platform::Filters) -> io::Result<ProcessGroup> {
    let mut command = Command::new(&job.argv[0]);
    command
        .args(&job.argv[1..])
        .env_clear()
        .envs(job.env.iter().cloned())
        .current_dir(&job.cwd);
    let input = File::open(&job.stdin)?;
    command
        .stdin(input.try_clone()?)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut sandbox = Some(platform::Sandbox::prepare(&job.guards, filters)?);
    let rlimits = rlimits(job);
    let may_raise_stack = job.may_raise_stack;
    let set_up = move || {
        process::setsid()?;
        default_signals();
        for (resource, wanted) in rlimits {
            let inherited = process::getrlimit(resource).maximum;
            let current = Some(wanted.min(inherited.unwrap_or(u64::MAX)));
            // A deeper stack is still resident memory, and is counted as that.
            let may_be_raised = resource == Resource::Stack && may_raise_stack;
            let maximum = if may_be_raised { inherited } else { current };
            let outcome = process::setrlimit(resource, Rlimit { current, maximum });
            // macOS refuses some values. All of these are backstops to limits that are polled.
            if cfg!(target_os = "linux") {
                outcome?;
            }
        }
        match sandbox.take() {
            Some(sandbox) => sandbox.enter(),
            None => Ok(()),
        }
    };
    // SAFETY: the helper has one thread, so no lock is held across the fork and the closure may
    // allocate. An error from it reaches `spawn` through the standard library's own pipe.
    unsafe { command.pre_exec(set_up) };
    let started = Instant::now();
    let mut child = command.spawn()?;
    let pipes = [
        child.stdout.take().map(OwnedFd::from),
        child.stderr.take().map(OwnedFd::from),
    ];
    let pipes = pipes.map(|pipe| File::from(pipe.expect("both outputs are piped")));
    Ok(ProcessGroup {
        leader: Pid::from_child(&child),
        pipes,
        started,
        input,
        is_reaped: false,
    })
}

fn rlimits(job: &Job) -> [(Resource, u64); 5] {
    let memory = job.limits.memory.as_u64();
    let (stack, data) = match job.guards.role {
        Role::Sanitized => (memory, u64::MAX),
        // Every thread's stack defaults to this size too, and a compiler has many.
        Role::Compiler => (ByteSize::mib(32).as_u64(), 2 * DATA_BACKSTOP.as_u64()),
        Role::Contestant | Role::Wrapper => (
            memory,
            DATA_BACKSTOP.as_u64().max(memory.saturating_mul(32)),
        ),
    };
    // One byte past the limit shows that the limit was passed.
    let file_size = match job.files.output {
        Some(_) => job.limits.output.as_u64() + 1,
        None => LARGEST_FILE.as_u64(),
    };
    [
        (Resource::Cpu, job.limits.cpu.as_secs() + 2),
        (Resource::Core, 0),
        (Resource::Fsize, file_size),
        (Resource::Stack, job.stack_bytes.unwrap_or(stack)),
        (Resource::Data, data),
    ]
}

/// An ignored signal would stay ignored across exec, whoever ignored it: Rust, a shell or `nohup`.
fn default_signals() {
    for signal in 1..=64 {
        // SAFETY: the default action runs none of our code. An invalid number only fails.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
}

/// Keeps whatever the judge's own parent left open from reaching a contestant.
pub fn hide_inherited_descriptors() {
    let listed = std::fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let highest = listed
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .max();
    for descriptor in 3..=highest.unwrap_or(1024) {
        // SAFETY: setting this flag neither closes a descriptor nor touches memory.
        unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
    }
}

impl ProcessGroup {
    /// Leaves the leader unreaped, so that its id cannot be reused before the group is killed.
    pub fn has_exited(&self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(process::waitid(WaitId::Pid(self.leader), options)?.is_some())
    }

    /// Kills whatever is left, and adds up what each process used.
    pub fn reap(&mut self) -> (Ending, Usage) {
        let mut usage = Usage {
            wall: self.started.elapsed(),
            has_read_input: self.input.stream_position().is_ok_and(|offset| offset > 0),
            ..Usage::default()
        };
        let mut ending = Ending::Signalled(libc::SIGKILL);
        let _ = process::kill_process_group(self.leader, Signal::KILL);
        self.is_reaped = true;
        let leader = self.leader.as_raw_pid();
        let mut awaited = leader;
        while let Some((status, used)) = wait_for(awaited) {
            if awaited == leader {
                ending = match status.code() {
                    Some(code) => Ending::Exited(code),
                    None => Ending::Signalled(status.signal().unwrap_or(0)),
                };
                // From now on, any member of the group.

                awaited = -leader;
            }
            for time in [used.ru_utime, used.ru_stime] {
                usage.cpu += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
            }
            usage.memory = usage
                .memory
                .max(ByteSize(used.ru_maxrss as u64 * platform::PEAK_UNIT));
        }
        (ending, usage)
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        if !self.is_reaped {
            self.reap();
        }
    }
}

/// `wait4` accounts for one child, where `RUSAGE_CHILDREN` would mix in the earlier ones.
fn wait_for(pid: libc::pid_t) -> Option<(ExitStatus, libc::rusage)> {
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, for which zero is a valid value.
    let mut usage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals of the types that the call expects.
    while unsafe { libc::wait4(pid, &mut status, 0, &mut usage) } < 0 {
        if io::Error::last_os_error().kind() != io::ErrorKind::Interrupted {
            return None;
        }
    }
    Some((ExitStatus::from_raw(status), usage))
}
