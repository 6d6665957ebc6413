//! The seccomp filter: refuses what Landlock does not cover.
//!
//! A refused call fails with EPERM and does not kill, because runtimes probe for features that
//! they can do without.

use std::collections::BTreeMap;
use std::io;
use std::mem::offset_of;

use libc::c_long;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, sock_filter,
};

use crate::protocol::{Guards, Role};

/// Stands for the process's own id until it is known. Far above any real one.
const OWN_PID: u32 = 0x7e57_ab1e;
/// Calls from `clone3` up are answered with ENOSYS, which makes libraries fall back to older calls
/// whose arguments a filter can see. That covers `openat2`, `fchmodat2`, `setxattrat`, whatever a
/// later kernel adds, and every x32 call.
const FIRST_UNKNOWN: u32 = libc::SYS_clone3 as u32;

const ALWAYS: &[c_long] = &[
    // The network, and io_uring, whose requests no filter sees.
    libc::SYS_socket,
    libc::SYS_connect,
    libc::SYS_bind,
    libc::SYS_io_uring_setup,
    // Other processes.
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_pidfd_send_signal,
    libc::SYS_perf_event_open,
    libc::SYS_setpriority,
    libc::SYS_ioprio_set,
    libc::SYS_migrate_pages,
    libc::SYS_move_pages,
    // Leaving the group that is killed at the end.
    libc::SYS_setsid,
    libc::SYS_setpgid,
    // Changing a file without opening it for writing.
    libc::SYS_truncate,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
    // Memory that is not counted as resident, or that outlives the process.
    libc::SYS_memfd_create,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    // Namespaces, and kernel interfaces that no solution needs.
    libc::SYS_unshare,
    libc::SYS_setns,
    libc::SYS_bpf,
    libc::SYS_userfaultfd,
    libc::SYS_inotify_add_watch,
    libc::SYS_fanotify_init,
    libc::SYS_syslog,
];

/// A linker reserves room for its output and makes it executable, and a build cache touches its entries.
const UNLESS_COMPILING: &[c_long] = &[
    // Room that is reserved past a file's end escapes the limit on its size.
    libc::SYS_fallocate,
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_utimensat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
];

const FORKS: &[c_long] = &[
    #[cfg(target_arch = "x86_64")]
    libc::SYS_fork,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_vfork,
];

/// Calls whose first argument is the process aimed at.
const SIGNALS: &[c_long] = &[
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
];
const SETTINGS: &[c_long] = &[
    libc::SYS_prlimit64,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setscheduler,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setattr,
];

/// Calls that open a file, and which argument holds the flags.
const OPENS: &[(c_long, u8)] = &[
    (libc::SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, 1),
];

/// A filter that does not know its process yet.
#[derive(Clone)]
pub struct Filter(BpfProgram);

impl Filter {
    pub fn install(mut self) -> io::Result<()> {
        for instruction in &mut self.0 {
            if instruction.k == OWN_PID {
                instruction.k = std::process::id();
            }
        }
        seccompiler::apply_filter(&self.0).map_err(|_| io::Error::last_os_error())
    }
}

/// The filters compiled so far.
#[derive(Default)]
pub struct Filters(Vec<(Role, Filter)>);

impl Filters {
    pub(super) fn get(&mut self, guards: &Guards) -> io::Result<Filter> {
        if let Some((_, filter)) = self.0.iter().find(|(role, _)| *role == guards.role) {
            return Ok(filter.clone());
        }
        let filter = compile(guards).map_err(io::Error::other)?;
        self.0.push((guards.role, filter.clone()));
        Ok(filter)
    }
}

fn compile(guards: &Guards) -> Result<Filter, BackendError> {
    use SeccompCmpOp::{Eq, MaskedEq, Ne};
    let when = |tests: &[(u8, SeccompCmpOp, i32)]| {
        let condition = |(argument, op, value): &(u8, SeccompCmpOp, i32)| {
            SeccompCondition::new(
                *argument,
                SeccompCmpArgLen::Dword,
                op.clone(),
                u64::from(*value as u32),
            )
        };
        SeccompRule::new(tests.iter().map(condition).collect::<Result<_, _>>()?)
    };
    let any_of = |argument, values: &[i32]| -> Result<Vec<_>, _> {
        values
            .iter()
            .map(|&value| when(&[(argument, Eq, value)]))
            .collect()
    };
    let may_fork = guards.role.may_fork();
    let mut outright = ALWAYS.to_vec();
    if guards.role != Role::Compiler {
        outright.extend(UNLESS_COMPILING);
    }

    let mut rules = BTreeMap::new();
    let mut clones = vec![when(&[(
        0,
        MaskedEq(libc::CLONE_NEWUSER as u64),
        libc::CLONE_NEWUSER,
    )])?];
    if !may_fork {
        outright.extend(FORKS);
        clones.push(when(&[(0, MaskedEq(libc::CLONE_THREAD as u64), 0)])?);
    }
    rules.insert(libc::SYS_clone, clones);

    let elsewhere = when(&[(0, Ne, 0), (0, Ne, OWN_PID as i32)])?;
    rules.extend(SETTINGS.iter().map(|&call| (call, vec![elsewhere.clone()])));
    // Landlock can tell a process's own children from strangers, and seccomp cannot.
    if !(may_fork && guards.confinement.scoped_signals) {
        rules.extend(SIGNALS.iter().map(|&call| (call, vec![elsewhere.clone()])));
    }
    // Making another process the owner of a descriptor sends it SIGIO.
    const F_SETOWN_EX: i32 = 15;
    rules.insert(libc::SYS_fcntl, any_of(1, &[libc::F_SETOWN, F_SETOWN_EX])?);
    const FIOSETOWN: i32 = 0x8901;
    const SIOCSPGRP: i32 = 0x8902;
    const FS_IOC_FSSETXATTR: i32 = 0x401c_5820;
    let requests = [
        FIOSETOWN,
        SIOCSPGRP,
        libc::FS_IOC_SETFLAGS as i32,
        FS_IOC_FSSETXATTR,
    ];
    rules.insert(libc::SYS_ioctl, any_of(1, &requests)?);
    rules.insert(libc::SYS_prctl, any_of(0, &[libc::PR_SET_PDEATHSIG])?);
    // Runtimes use connected pairs as pipes. A datagram pair could send to any address.
    let kinds = [libc::SOCK_DGRAM, libc::SOCK_RAW].map(|kind| when(&[(1, MaskedEq(0xf), kind)]));
    rules.insert(
        libc::SYS_socketpair,
        kinds.into_iter().collect::<Result<_, _>>()?,
    );
    // Before its third ABI, Landlock lets a file be truncated by any open that it does not take for
    // writing: with the mode for reading, or with mode 3, which is for neither.
    for &(call, flags) in OPENS {
        let mask = (libc::O_ACCMODE | libc::O_TRUNC) as u64;
        let mut truncations = Vec::new();
        for mode in [libc::O_RDONLY, libc::O_ACCMODE] {
            truncations.push(when(&[(flags, MaskedEq(mask), mode | libc::O_TRUNC)])?);
        }
        rules.insert(call, truncations);
    }

    // seccompiler's part begins by killing any call made for another architecture.
    let refuse = SeccompAction::Errno(libc::EPERM as u32);
    let by_argument = SeccompFilter::new(
        rules,
        SeccompAction::Allow,
        refuse,
        std::env::consts::ARCH.try_into()?,
    )?;
    Ok(Filter(
        [by_number(&outright), by_argument.try_into()?].concat(),
    ))
}

/// The part that needs only the call's number. seccompiler has no ranges, and spends five
/// instructions on each call, which the kernel would compile again for every run.
fn by_number(refused: &[c_long]) -> BpfProgram {
    let op = |code: u32, k: u32, jt: usize, jf: u8| sock_filter {
        code: code as u16,
        k,
        jt: jt as u8,
        jf,
    };
    let fail = |errno: i32| op(libc::BPF_RET, libc::SECCOMP_RET_ERRNO | errno as u32, 0, 0);
    let load = |offset: usize| {
        op(
            libc::BPF_LD | libc::BPF_W | libc::BPF_ABS,
            offset as u32,
            0,
            0,
        )
    };
    let mut program = vec![
        // The kernel tries a new filter on every number, to cache the results, unless it looks at more than the number.
        // That takes longer than the filter does on all the calls that a contestant makes.
        load(offset_of!(libc::seccomp_data, instruction_pointer)),
        load(offset_of!(libc::seccomp_data, nr)),
        op(libc::BPF_JMP | libc::BPF_JGE, FIRST_UNKNOWN, 0, 1),
        fail(libc::ENOSYS),
    ];
    // A match jumps to the refusal just after the list; the last mismatch jumps over it.
    for (remaining, &call) in refused.iter().enumerate().rev() {
        program.push(op(
            libc::BPF_JMP | libc::BPF_JEQ,
            call as u32,
            remaining,
            u8::from(remaining == 0),
        ));
    }
    program.push(fail(libc::EPERM));
    program
}
