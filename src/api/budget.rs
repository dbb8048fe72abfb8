//! The limits of a pass, as a custom solver sees them.

use std::time::Duration;

use gridsweep_base::{self as base, Stop};
use ref_cast::{RefCastCustom, ref_cast_custom};

/// The limits of one pass. Solvers call [`Budget::check`] now and then, and [`Budget::reserve`] before they allocate.
#[derive(Debug, RefCastCustom)]
#[repr(transparent)]
pub struct Budget(pub(super) base::Budget);

impl Budget {
    /// No limit on time or memory, for trying a solver outside a sweep.
    pub fn unlimited() -> Self {
        Self(base::Budget::unlimited())
    }

    /// Limits the time, counted from now.
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self(self.0.with_timeout(timeout))
    }

    /// Limits the bytes that can be reserved at one time.
    pub fn with_memory(self, bytes: u64) -> Self {
        Self(self.0.with_memory(bytes))
    }

    #[ref_cast_custom]
    pub(super) fn from_ref(budget: &base::Budget) -> &Self;

    /// Fails once the time is up or the sweep was interrupted. It reads the clock: call it about once a millisecond.
    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        self.0.check()
    }

    /// Reserves `bytes` until the lease is dropped, or fails if that would pass the memory limit.
    pub fn reserve(&self, bytes: u64) -> Result<Lease, Stop> {
        self.0.reserve(bytes).map(Lease)
    }

    /// Tells the progress bar what share of the current answer is done, from 0 to 1.
    pub fn progress(&self, share: f64) {
        self.0.progress(share);
    }
}

/// Memory reserved from a [`Budget`]. Dropping the lease gives the memory back.
#[derive(Debug)]
#[must_use = "the memory is given back when the lease is dropped"]
pub struct Lease(base::Lease);

impl Lease {
    /// Changes how much is reserved. If that would pass the limit, the call fails and the lease stays as it was.
    pub fn resize(&mut self, bytes: u64) -> Result<(), Stop> {
        self.0.resize(bytes)
    }
}
