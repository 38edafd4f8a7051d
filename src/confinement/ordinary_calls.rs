//! The system calls that interpreters, compilers and their programs need.
//!
//! Left out are, among others, those for namespaces, mounts, tracing, keys, `io_uring`, watching
//! files, and the queues and shared memory that outlive a process.

use libc::*;

#[rustfmt::skip]
pub const COMMON: &[c_long] = &[
    // Memory.
    SYS_brk, SYS_madvise, SYS_membarrier, SYS_memfd_create, SYS_mincore, SYS_mlock, SYS_mmap,
    SYS_mprotect, SYS_mremap, SYS_msync, SYS_munlock, SYS_munmap, SYS_get_mempolicy, SYS_mbind,
    SYS_pkey_alloc, SYS_pkey_free, SYS_pkey_mprotect,
    // Open files.
    SYS_close, SYS_close_range, SYS_copy_file_range, SYS_dup, SYS_dup3, SYS_fcntl, SYS_fdatasync,
    SYS_flock, SYS_fstat, SYS_fstatfs, SYS_fsync, SYS_ftruncate, SYS_getdents64, SYS_lseek,
    SYS_pipe2, SYS_pread64, SYS_preadv, SYS_preadv2, SYS_pwrite64, SYS_pwritev, SYS_pwritev2,
    SYS_read, SYS_readv, SYS_sendfile, SYS_splice, SYS_tee, SYS_write, SYS_writev,
    // Paths, which a namespace, Landlock or the files' owners guard.
    SYS_chdir, SYS_faccessat, SYS_faccessat2, SYS_fchdir, SYS_fchmod, SYS_fchmodat, SYS_fchown,
    SYS_fchownat, SYS_getcwd, SYS_linkat, SYS_mkdirat, SYS_mknodat, SYS_newfstatat, SYS_openat,
    SYS_readlinkat, SYS_renameat2, SYS_statfs, SYS_statx, SYS_symlinkat, SYS_truncate,
    SYS_umask, SYS_unlinkat, SYS_utimensat,
    // Waiting, and time.
    SYS_clock_getres, SYS_clock_gettime, SYS_clock_nanosleep, SYS_epoll_create1, SYS_epoll_ctl,
    SYS_epoll_pwait, SYS_epoll_pwait2, SYS_eventfd2, SYS_futex, SYS_getitimer, SYS_gettimeofday,
    SYS_nanosleep, SYS_ppoll, SYS_pselect6, SYS_restart_syscall, SYS_setitimer, SYS_timer_create,
    SYS_timer_delete, SYS_timer_getoverrun, SYS_timer_gettime, SYS_timer_settime,
    SYS_timerfd_create, SYS_timerfd_gettime, SYS_timerfd_settime, SYS_times,
    // Processes and threads.
    SYS_clone, SYS_execve, SYS_execveat, SYS_exit, SYS_exit_group, SYS_prctl, SYS_prlimit64,
    SYS_rseq, SYS_sched_setaffinity, SYS_sched_yield, SYS_set_robust_list, SYS_set_tid_address,
    SYS_setpgid, SYS_setpriority, SYS_setsid, SYS_wait4, SYS_waitid,
    // Signals.
    SYS_kill, SYS_rt_sigaction, SYS_rt_sigpending, SYS_rt_sigprocmask, SYS_rt_sigreturn,
    SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_signalfd4, SYS_tgkill, SYS_tkill,
    // Facts about itself and the machine.
    SYS_capget, SYS_getcpu, SYS_getegid, SYS_geteuid, SYS_getgid, SYS_getgroups, SYS_getpgid,
    SYS_getpid, SYS_getppid, SYS_getpriority, SYS_getrandom, SYS_getresgid, SYS_getresuid,
    SYS_getrusage, SYS_getsid, SYS_gettid, SYS_getuid, SYS_sched_get_priority_max,
    SYS_sched_get_priority_min, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler,
    SYS_sysinfo, SYS_uname,
    // Changes of user, which without privilege change nothing. `posix_spawn` may make them.
    SYS_setgid, SYS_setregid, SYS_setresgid, SYS_setresuid, SYS_setreuid, SYS_setuid,
    // Sockets.
    SYS_accept, SYS_accept4, SYS_bind, SYS_connect, SYS_getpeername, SYS_getsockname,
    SYS_getsockopt, SYS_listen, SYS_recvfrom, SYS_recvmmsg, SYS_recvmsg, SYS_sendmmsg, SYS_sendmsg,
    SYS_sendto, SYS_setsockopt, SYS_shutdown, SYS_socket, SYS_socketpair,
    // Further confinement.
    SYS_landlock_add_rule, SYS_landlock_create_ruleset, SYS_landlock_restrict_self,
];

/// The older forms, which Arm never had.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
pub const OF_THIS_PROCESSOR: &[c_long] = &[
    SYS_access, SYS_alarm, SYS_arch_prctl, SYS_chmod, SYS_chown, SYS_creat, SYS_dup2,
    SYS_epoll_create, SYS_epoll_wait, SYS_eventfd, SYS_fadvise64, SYS_fork, SYS_getdents,
    SYS_getpgrp, SYS_getrlimit, SYS_lchown, SYS_link, SYS_lstat, SYS_mkdir, SYS_mknod, SYS_open,
    SYS_pause, SYS_pipe, SYS_poll, SYS_readlink, SYS_rename, SYS_rmdir, SYS_select, SYS_setrlimit,
    SYS_stat, SYS_symlink, SYS_time, SYS_unlink, SYS_vfork, SYS_renameat,
];

/// `renameat`, `getrlimit`, `setrlimit` and `fadvise64`: `libc` doesn't name them all here.
#[cfg(target_arch = "aarch64")]
pub const OF_THIS_PROCESSOR: &[c_long] = &[38, 163, 164, 223];
