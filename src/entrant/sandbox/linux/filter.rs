//! System calls that reach past namespaces, or hold memory that is not counted. To an entrant they do not exist.

use std::collections::BTreeMap;

use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

const REFUSED: &[i64] = &[
    // The organiser's keys, and the kernel's log.
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
    libc::SYS_syslog,
    // Memory that belongs to no process.
    libc::SYS_memfd_create,
    libc::SYS_memfd_secret,
    libc::SYS_mq_open,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_shmget,
    // Taking over the first process, by which the sandbox ends with us.
    libc::SYS_process_vm_writev,
    libc::SYS_ptrace,
    // Large parts of the kernel that no bot needs.
    libc::SYS_bpf,
    libc::SYS_io_uring_setup,
    libc::SYS_perf_event_open,
    libc::SYS_userfaultfd,
];
const FCHMODAT2: i64 = 452;
const SETXATTRAT: i64 = 463;
/// Root's entrant owns the machine's /dev/null, and could change who may use it.
const REFUSED_FOR_ROOT: &[i64] = &[
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    FCHMODAT2,
    libc::SYS_fsetxattr,
    libc::SYS_lsetxattr,
    libc::SYS_setxattr,
    SETXATTRAT,
];
/// A network namespace holds these in. It does not hold in all others, such as a virtual machine's line to its host.
const SOCKETS: [i32; 3] = [libc::AF_UNIX, libc::AF_INET, libc::AF_INET6];
/// On x86-64 each call has a second number, for programs with 32-bit pointers.
const X32: i64 = 0x4000_0000;
const X32_OWN: [i64; 2] = [521, 540];

/// The filter as the kernel reads it.
pub fn program() -> Result<Vec<u8>, String> {
    let steps = compile().map_err(|error| format!("its filter of system calls cannot be made: {error}"))?;
    let bytes =
        |it: &seccompiler::sock_filter| [&it.code.to_ne_bytes()[..], &[it.jt, it.jf], &it.k.to_ne_bytes()].concat();
    Ok(steps.iter().flat_map(bytes).collect())
}

fn compile() -> Result<BpfProgram, BackendError> {
    let for_root = if rustix::process::geteuid().is_root() { REFUSED_FOR_ROOT } else { &[] };
    let mut rules: BTreeMap<_, _> = REFUSED.iter().chain(for_root).map(|&call| (call, Vec::new())).collect();
    let is_not = |family| SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::Ne, family as u64);
    let other_family = SeccompRule::new(SOCKETS.into_iter().map(is_not).collect::<Result<_, _>>()?)?;
    rules.insert(libc::SYS_socket, vec![other_family]);
    if cfg!(target_arch = "x86_64") {
        let twins: Vec<i64> = rules.keys().chain(&X32_OWN).map(|call| call | X32).collect();
        rules.extend(twins.into_iter().map(|call| (call, Vec::new())));
    }
    let missing = SeccompAction::Errno(libc::ENOSYS as u32);
    SeccompFilter::new(rules, SeccompAction::Allow, missing, std::env::consts::ARCH.try_into()?)?.try_into()
}
