//! The seccomp filters. A process is put under all of them, and the strictest answer counts.

use std::collections::BTreeMap;

use libc::*;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

use super::ordinary_calls::{COMMON, OF_THIS_PROCESSOR};

/// The calls that the grader decides on, where a submission runs as the teacher.
pub const SUPERVISED: &[(&str, c_long)] = &[
    ("kill", SYS_kill),
    ("tkill", SYS_tkill),
    ("tgkill", SYS_tgkill),
    #[cfg(target_arch = "x86_64")]
    ("chmod", SYS_chmod),
    ("fchmod", SYS_fchmod),
    ("fchmodat", SYS_fchmodat),
];

/// An argument's place, a comparison, and the value to compare it with.
type Test = (u8, SeccompCmpOp, u64);

/// System calls, each with the tests of which one must hold. With no tests it always matches.
#[derive(Default)]
struct Calls(BTreeMap<c_long, Vec<Test>>);

impl Calls {
    fn always(&mut self, calls: &[c_long]) {
        self.0.extend(calls.iter().map(|&call| (call, Vec::new())));
    }

    fn when(&mut self, call: c_long, tests: impl IntoIterator<Item = Test>) {
        self.0.insert(call, tests.into_iter().collect());
    }

    fn compile(
        self,
        matching: SeccompAction,
        otherwise: SeccompAction,
    ) -> Result<BpfProgram, BackendError> {
        let rule = |(place, comparison, value): Test| {
            // The kernel ignores the upper half of each argument that is tested here.
            let length = SeccompCmpArgLen::Dword;
            SeccompRule::new(vec![SeccompCondition::new(place, length, comparison, value)?])
        };
        let mut rules = BTreeMap::new();
        for (call, tests) in self.0 {
            rules.insert(call, tests.into_iter().map(rule).collect::<Result<_, _>>()?);
        }
        let processor = std::env::consts::ARCH.try_into()?;
        SeccompFilter::new(rules, otherwise, matching, processor)?.try_into()
    }

    fn fail_with(self, error: c_int) -> Result<BpfProgram, BackendError> {
        self.compile(SeccompAction::Errno(error as u32), SeccompAction::Allow)
    }
}

/// In the order in which to load them. A `namespaced` process has a network and a list of
/// processes to itself. `may_truncate` says that something else guards files from truncation.
pub fn filters(namespaced: bool, may_truncate: bool) -> Result<Vec<Vec<u8>>, BackendError> {
    let mut programs = vec![only_ordinary_calls()?, unsupported().fail_with(EOPNOTSUPP)?];
    if !namespaced {
        programs.push(reaching_outside(may_truncate).fail_with(EPERM)?);
        programs.push(ignored().fail_with(0)?);
    }
    Ok(programs.iter().map(bytes).collect())
}

/// Hands the `SUPERVISED` calls to whoever holds the filter's listener.
pub fn supervised() -> Result<Vec<u8>, BackendError> {
    let mut calls = Calls::default();
    SUPERVISED.iter().for_each(|&(_, call)| calls.always(&[call]));
    // A run's own group must be within reach even after the grader has died.
    calls.when(SYS_kill, [(0, Ne, 0)]);
    // seccompiler has no name for this action, so another holds its place.
    let mut program = calls.compile(SeccompAction::Trace(0), SeccompAction::Allow)?;
    for step in &mut program {
        if u32::from(step.code) == BPF_RET | BPF_K && step.k == SECCOMP_RET_TRACE {
            step.k = SECCOMP_RET_USER_NOTIF;
        }
    }
    Ok(bytes(&program))
}

/// Any other call seems not to exist, so a library falls back on an older one.
fn only_ordinary_calls() -> Result<BpfProgram, BackendError> {
    const NEW_NAMESPACES: c_int = CLONE_NEWUSER
        | CLONE_NEWNS
        | CLONE_NEWPID
        | CLONE_NEWNET
        | CLONE_NEWIPC
        | CLONE_NEWUTS
        | CLONE_NEWCGROUP;
    let mut calls = Calls::default();
    calls.always(COMMON);
    calls.always(OF_THIS_PROCESSOR);
    // The child of CLONE_PARENT could become the grader's own, and go unmetered.
    calls.when(SYS_clone, [(0, MaskedEq((NEW_NAMESPACES | CLONE_PARENT) as u64), 0)]);
    let harmless = [TCGETS, TCGETS2, TIOCGWINSZ, TIOCGPGRP, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX];
    calls.when(SYS_ioctl, harmless.map(|request| (1, Eq, u64::from(request as u32))));
    calls.compile(SeccompAction::Allow, SeccompAction::Errno(ENOSYS as u32))
}

/// Extended attributes, which Landlock doesn't guard, and a way round the limit on a file's size.
/// Programs expect that a file system may lack them.
fn unsupported() -> Calls {
    let mut calls = Calls::default();
    calls.always(&[SYS_getxattr, SYS_lgetxattr, SYS_fgetxattr]);
    calls.always(&[SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr]);
    calls.always(&[SYS_listxattr, SYS_llistxattr, SYS_flistxattr, SYS_fallocate]);
    calls
}

/// These seem to work and do nothing, since a refusal would stop a right program.
fn ignored() -> Calls {
    let mut calls = Calls::default();
    // No process leaves the group, so one signal ends a whole run.
    calls.always(&[SYS_setsid, SYS_setpgid]);
    // Landlock doesn't guard a file's times.
    calls.always(&[SYS_utimensat]);
    calls
}

/// What would reach the network, another process, or a file that Landlock leaves unguarded.
fn reaching_outside(may_truncate: bool) -> Calls {
    const F_SETOWN_EX: c_int = 15;
    const SOCKET_KIND: u64 = 0xf;
    let mut calls = Calls::default();
    calls.always(&[SYS_socket, SYS_bind, SYS_connect, SYS_fchown, SYS_fchownat]);
    // One of a pair of datagram sockets can still send to any address. SOCK_RAW makes those too.
    let datagrams = [SOCK_DGRAM, SOCK_RAW].map(|kind| (1, MaskedEq(SOCKET_KIND), kind as u64));
    calls.when(SYS_socketpair, datagrams.into_iter().chain([(0, Ne, AF_UNIX as u64)]));
    // A file's owner gets its signals, and a lease holds up whoever else opens the file.
    calls.when(SYS_fcntl, [F_SETOWN, F_SETOWN_EX, F_SETLEASE].map(|job| (1, Eq, job as u64)));
    calls.when(SYS_prlimit64, [(0, Ne, 0)]);
    calls.when(SYS_sched_setaffinity, [(0, Ne, 0)]);
    calls.when(SYS_setpriority, [(0, Ne, 0), (1, Ne, 0)]);
    #[cfg(target_arch = "x86_64")]
    calls.always(&[SYS_chown, SYS_lchown]);
    if !may_truncate {
        // Linux also truncates a file that is opened for reading, or for neither use.
        let truncating = |place| {
            let mask = MaskedEq((O_TRUNC | 3) as u64);
            [O_RDONLY, 3].map(|mode| (place, mask.clone(), (O_TRUNC | mode) as u64))
        };
        calls.always(&[SYS_truncate]);
        calls.when(SYS_openat, truncating(2));
        #[cfg(target_arch = "x86_64")]
        calls.when(SYS_open, truncating(1));
    }
    calls
}

/// As the kernel takes it.
fn bytes(program: &BpfProgram) -> Vec<u8> {
    let mut bytes = Vec::new();
    for step in program {
        bytes.extend(step.code.to_ne_bytes());
        bytes.extend([step.jt, step.jf]);
        bytes.extend(step.k.to_ne_bytes());
    }
    bytes
}
