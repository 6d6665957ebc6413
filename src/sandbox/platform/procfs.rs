//! What a running process group is using, from `/proc`.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bytesize::ByteSize;
use rustix::process::{Pid, getpid};

/// The CPU time and the resident memory of the group, as of now. To look for children takes a file for each thread, so
/// it is not done for a leader that `is_alone`.
pub fn sample(leader: Pid, is_alone: bool) -> (Duration, ByteSize) {
    let members = if is_alone {
        Vec::from_iter(member(leader.as_raw_pid(), leader.as_raw_pid()))
    } else {
        members(leader)
    };
    let (mut ticks, mut pages) = (0, 0);
    for member in members {
        ticks += member.ticks;
        pages += member.pages;
    }
    let cpu = Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
    (cpu, ByteSize(pages * rustix::param::page_size() as u64))
}

/// The longest that any of the group's threads has waited for a core, if the kernel keeps count.
pub fn time_queued(leader: Pid) -> Option<Duration> {
    let mut longest = None;
    for member in members(leader) {
        for thread in threads(member.pid) {
            longest = longest.max(second_number(&thread.join("schedstat")));
        }
    }
    longest.map(Duration::from_nanos)
}

/// In `schedstat` that is the time spent queueing, and in `statm` the resident pages.
fn second_number(file: &Path) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    text.split(' ').nth(1)?.parse().ok()
}

struct Member {
    pid: i32,
    /// Its own CPU time, and that of the children that it has reaped.
    ticks: u64,
    pages: u64,
}

fn members(leader: Pid) -> Vec<Member> {
    let leader = leader.as_raw_pid();
    let mut pending = vec![leader];
    pending.extend(
        children(getpid().as_raw_pid())
            .into_iter()
            .filter(|&orphan| orphan != leader),
    );
    let mut members = Vec::new();
    while let Some(pid) = pending.pop() {
        if let Some(member) = member(pid, leader) {
            members.push(member);
            pending.extend(children(pid));
        }
    }
    members
}

fn member(pid: i32, session: i32) -> Option<Member> {
    // The second field is the process's name, which may hold any bytes, `)` included.
    let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
    let after_name = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
    let fields: Vec<_> = after_name.split_ascii_whitespace().collect();
    // Numbered as in proc_pid_stat(5).
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    let ticks = (14..=17).map(field).sum::<Option<u64>>()?;
    let mut pages = field(24)?;
    if pages == 0 {
        // A main thread that has exited shows no memory, while the other threads still hold it.
        let resident = |thread: PathBuf| second_number(&thread.join("statm"));
        pages = threads(pid).filter_map(resident).max().unwrap_or(0);
    }
    (field(6)? == session as u64).then_some(Member { pid, ticks, pages })
}

fn threads(pid: i32) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(format!("/proc/{pid}/task"))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
}

fn children(pid: i32) -> Vec<i32> {
    let mut children = Vec::new();
    for thread in threads(pid) {
        let list = fs::read_to_string(thread.join("children")).unwrap_or_default();
        children.extend(
            list.split(' ')
                .filter_map(|child| child.parse::<i32>().ok()),
        );
    }
    children
}
