//! What only Linux has.

pub mod confinement;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod seccomp;
