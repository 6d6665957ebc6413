//! Watches one run: passes its output on as it comes, and kills it at a limit.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::child::ProcessGroup;
use super::protocol::{self, Job, Role};
use super::{Ending, Limit, Usage, platform};

/// Between two looks at a program's time and memory. A compiler's limits are far from what it needs.
const TICK: Duration = Duration::from_millis(5);
const COMPILER_TICK: Duration = Duration::from_millis(50);
/// Waking for each line of a program that flushes them all would cost more than the program does. So after
/// fewer bytes than this, its output is left to gather for a pause.
const TRICKLE: usize = 4 * 1024;
const PAUSE: Duration = Duration::from_millis(2);
const STDERR_KEPT: u64 = 64 * 1024;

/// One output of the child.
struct Drain {
    tag: u8,
    is_open: bool,
    seen: u64,
    /// How many bytes are passed on. The rest are read and dropped, so the child never blocks.
    kept: u64,
}

impl Drain {
    /// Moves one buffer's worth, and gives the number of bytes.
    fn pump(&mut self, mut pipe: &File, judge: &UnixStream) -> io::Result<usize> {
        let mut buffer = [0; 16 * 1024];
        let count = match pipe.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Ok(0),
            other => other?,
        };
        self.is_open = count > 0;
        let passed = self.kept.saturating_sub(self.seen).min(count as u64) as usize;
        self.seen += count as u64;
        if passed > 0 {
            protocol::send(judge, self.tag, &buffer[..passed])?;
        }
        Ok(count)
    }
}

/// An error means that the judge has gone; the group is killed on the way out.
pub fn watch(
    mut group: ProcessGroup,
    job: &Job,
    judge: &UnixStream,
    mut exits: &UnixStream,
) -> io::Result<(Ending, Usage)> {
    let limits = job.limits;
    // A contestant's debug output is harmless, but a compiler's messages are its output.
    let is_compiler = job.guards.role == Role::Compiler;
    let mut drains = [
        (protocol::STDOUT, limits.output.as_u64()),
        (
            protocol::STDERR,
            if is_compiler {
                limits.output.as_u64()
            } else {
                STDERR_KEPT
            },
        ),
    ]
    .map(|(tag, kept)| Drain {
        tag,
        is_open: true,
        seen: 0,
        kept,
    });
    let counted = if is_compiler { 2 } else { 1 };
    let overflows = |drains: &[Drain]| {
        drains[..counted]
            .iter()
            .any(|d| d.seen > limits.output.as_u64())
    };
    for pipe in &group.pipes {
        rustix::io::ioctl_fionbio(pipe, true)?;
    }

    let tick = if is_compiler { COMPILER_TICK } else { TICK };
    let is_alone = job.guards.confinement.syscalls && !job.guards.role.may_fork();
    let mut peak = ByteSize(0);
    let mut next_look = group.started + tick;
    let mut bytes_read = 0;
    // The end is the leader's exit and not the end of the pipes, which a grandchild may hold.
    let killed_for = loop {
        if (1..TRICKLE).contains(&bytes_read) {
            wait_for_event(&group, &[], judge, exits, PAUSE)?;
        } else {
            wait_for_event(&group, &drains, judge, exits, tick)?;
        }
        bytes_read = 0;
        for (drain, pipe) in drains.iter_mut().zip(&group.pipes) {
            bytes_read += drain.pump(pipe, judge)?;
        }
        let _ = exits.read(&mut [0; 64]);
        if group.has_exited()? {
            break None;
        }
        if overflows(&drains) {
            break Some(Limit::Output);
        }
        if Instant::now() >= next_look {
            next_look = Instant::now() + tick;
            let (cpu, resident) = platform::sample(group.leader, is_alone);
            peak = peak.max(resident);
            if let Some(limit) = exceeded(job, cpu, resident) {
                break Some(limit);
            }
            if has_idled(&group, job) {
                break Some(Limit::Wall);
            }
        }
    };

    let (ending, mut usage) = group.reap();
    usage.memory = usage.memory.max(peak);
    for (drain, pipe) in drains.iter_mut().zip(&group.pipes) {
        // Bounded, because without guards a process may have left the group and be writing still.
        while drain.seen <= drain.kept && drain.pump(pipe, judge)? > 0 {}
    }
    if let Some(limit) = killed_for.or(exceeded(job, usage.cpu, usage.memory)) {
        return Ok((Ending::Exceeded(limit), usage));
    }
    if overflows(&drains) {
        return Ok((Ending::Exceeded(Limit::Output), usage));
    }
    Ok((ending, usage))
}

fn wait_for_event(
    group: &ProcessGroup,
    drains: &[Drain],
    judge: &UnixStream,
    exits: &UnixStream,
    longest: Duration,
) -> io::Result<()> {
    let pipes = group
        .pipes
        .iter()
        .zip(drains)
        .filter(|(_, drain)| drain.is_open)
        .map(|(pipe, _)| pipe.as_fd());
    let descriptors = [judge.as_fd(), exits.as_fd()].into_iter().chain(pipes);
    let mut polled: Vec<_> = descriptors
        .map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN))
        .collect();
    match poll(
        &mut polled,
        Some(&Timespec {
            tv_sec: 0,
            tv_nsec: longest.subsec_nanos().into(),
        }),
    ) {
        // The judge says nothing during a run, so anything from it is its hanging up.
        Ok(_) if !polled[0].revents().is_empty() => Err(io::ErrorKind::BrokenPipe.into()),
        Ok(_) | Err(rustix::io::Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

fn exceeded(job: &Job, cpu: Duration, memory: ByteSize) -> Option<Limit> {
    if cpu > job.limits.cpu {
        Some(Limit::Cpu)
    } else if memory > job.limits.memory {
        Some(Limit::Memory)
    } else {
        None
    }
}

/// Time spent queueing for a core is the machine's fault and is not charged, up to a point.
fn has_idled(group: &ProcessGroup, job: &Job) -> bool {
    let (elapsed, wall) = (group.started.elapsed(), job.limits.wall());
    if elapsed <= wall {
        return false;
    }
    let crowded = wall * job.crowding;
    match platform::time_queued(group.leader) {
        Some(queued) => elapsed > (wall + queued).min(10 * crowded),
        None => elapsed > crowded,
    }
}
