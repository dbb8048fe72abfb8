//! The progress bar.

use crate::solve::Budget;

/// Estimated work, done and in all, for the progress bar.
#[derive(Default)]
pub struct WorkProgress {
    done: f64,
    total: f64,
}

impl WorkProgress {
    pub fn of(total: f64) -> Self {
        Self { done: 0.0, total }
    }

    pub fn add(&mut self, work: f64, budget: &Budget) {
        self.done += work;
        budget.meter().set_pass(self.done / self.total);
    }
}
