//! Denies a few system calls that Landlock does not cover, or covers only on recent kernels. See seccomp(2).

use std::{io, mem::offset_of};

use libc::{
    BPF_ABS, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, BPF_W, c_long, seccomp_data, sock_filter,
};

const DENIED: [c_long; 11] = [
    // Landlock covers TCP from Linux 6.7, Unix sockets from 7.1, UDP from 7.2, and no other protocol.
    libc::SYS_socket,
    // A ring can open a socket without that call.
    libc::SYS_io_uring_setup,
    // Landlock covers this from Linux 6.2. An open file can still be truncated.
    libc::SYS_truncate,
    // These objects outlive a process, and so could carry state to the next call.
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_mq_open,
    // So do keys, and the user's own may be among them.
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
];

/// Landlock lets these calls change the permissions of any file, and so lock a classmate out of its source or input.
const CHANGING_PERMISSIONS: &[c_long] = &[
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchmodat2,
    // An access control list is an extended attribute.
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    SYS_SETXATTRAT,
];
/// `libc` lacks this call, which has one number on both processors.
const SYS_SETXATTRAT: c_long = 463;

/// `AUDIT_ARCH_X86_64` or `AUDIT_ARCH_AARCH64` of linux/audit.h.
const ARCHITECTURE: u32 = if cfg!(target_arch = "x86_64") {
    0xC000_003E
} else {
    0xC000_00B7
};
/// The x32 ABI has the same architecture, and numbers its calls from here.
const FIRST_X32_CALL: u32 = 0x4000_0000;

const DENY: sock_filter = statement(BPF_RET, libc::SECCOMP_RET_ERRNO | libc::EPERM as u32);
const ALLOW: sock_filter = statement(BPF_RET, libc::SECCOMP_RET_ALLOW);
/// A 32-bit program has other numbers for its calls, which would slip through.
const PRELUDE: [sock_filter; 6] = [
    load(offset_of!(seccomp_data, arch)),
    jump(BPF_JEQ, ARCHITECTURE, 1, 0),
    statement(BPF_RET, libc::SECCOMP_RET_KILL_PROCESS),
    load(offset_of!(seccomp_data, nr)),
    jump(BPF_JGE, FIRST_X32_CALL, 0, 1),
    DENY,
];

pub struct Filter(Vec<sock_filter>);

impl Filter {
    pub fn new(may_change_permissions: bool) -> Self {
        let mut denied = DENIED.to_vec();
        if !may_change_permissions {
            denied.extend(CHANGING_PERMISSIONS);
        }
        let mut instructions = PRELUDE.to_vec();
        for call in denied {
            instructions.extend([jump(BPF_JEQ, call as u32, 0, 1), DENY]);
        }
        instructions.push(ALLOW);
        Self(instructions)
    }

    /// Filters the calling thread and all that it starts. It does not allocate, and needs `no_new_privs`.
    #[allow(unsafe_code)]
    pub fn install(&mut self) -> io::Result<()> {
        let program = libc::sock_fprog {
            len: self.0.len() as u16,
            filter: self.0.as_mut_ptr(),
        };
        // Before Linux 5.16, a filter without this flag turns on mitigations that slow the program down.
        let flags = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
        // SAFETY: `program` and the instructions that it points to outlive the call, which copies them.
        match unsafe {
            libc::syscall(
                libc::SYS_seccomp,
                libc::SECCOMP_SET_MODE_FILTER,
                flags,
                &program,
            )
        } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    }
}

const fn load(offset: usize) -> sock_filter {
    statement(BPF_LD | BPF_W | BPF_ABS, offset as u32)
}

const fn statement(code: u32, k: u32) -> sock_filter {
    sock_filter {
        code: code as u16,
        jt: 0,
        jf: 0,
        k,
    }
}

/// Compares the loaded word with `k`, and skips `jt` instructions if the test holds, or else `jf`.
const fn jump(test: u32, k: u32, jt: u8, jf: u8) -> sock_filter {
    sock_filter {
        code: (BPF_JMP | test) as u16,
        jt,
        jf,
        k,
    }
}
