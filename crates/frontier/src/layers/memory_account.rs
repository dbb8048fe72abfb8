//! Tracks the memory that a worker allocates and frees. Rows come and go too fast to update the shared memory budget
//! each time, so a worker adds up its changes and reserves the sum now and then.

use std::sync::Mutex;

use gridsweep_base::{Budget, Lease, Stop};

const MAX_UNRESERVED: isize = 64 << 10;

pub struct MemoryAccount<'a> {
    lease: &'a Mutex<Lease>,
    pub budget: &'a Budget,
    unreserved: isize,
}

impl<'a> MemoryAccount<'a> {
    pub fn new(lease: &'a Mutex<Lease>, budget: &'a Budget) -> Self {
        Self {
            lease,
            budget,
            unreserved: 0,
        }
    }

    #[inline]
    pub fn add(&mut self, bytes: usize) -> Result<(), Stop> {
        self.unreserved += bytes as isize;
        if self.unreserved.abs() > MAX_UNRESERVED {
            self.settle()?;
        }
        Ok(())
    }

    #[inline]
    pub fn remove(&mut self, bytes: usize) {
        self.unreserved -= bytes as isize;
    }

    /// Applies the pending changes to the lease. Also fails on a timeout or an interrupt.
    #[cold]
    pub fn settle(&mut self) -> Result<(), Stop> {
        self.budget.check()?;
        let mut lease = self.lease.lock().expect("no worker panics");
        let bytes = lease.bytes().saturating_add_signed(self.unreserved as i64);
        self.unreserved = 0;
        lease.resize(bytes)
    }
}
