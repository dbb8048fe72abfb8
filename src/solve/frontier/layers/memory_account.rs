//! Books the memory that a worker takes and gives back. Rows come and go too fast for the shared ledger, so a worker
//! runs a account, and settles it now and then.

use std::sync::Mutex;

use crate::solve::{Budget, Lease, Stop};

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

    /// It also checks the time.
    #[cold]
    pub fn settle(&mut self) -> Result<(), Stop> {
        self.budget.check()?;
        let mut lease = self.lease.lock().expect("no worker panics");
        let bytes = lease.bytes().saturating_add_signed(self.unreserved as i64);
        self.unreserved = 0;
        lease.resize(bytes)
    }
}
