//! What only Linux has.

pub mod confinement;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod seccomp;

/// On other processors, only Landlock's own rules hold.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod seccomp {
    pub struct Filter;

    impl Filter {
        pub fn new(_: bool) -> Self {
            Self
        }

        pub fn install(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
}
