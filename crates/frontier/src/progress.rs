//! Drives the progress bar. Steps differ in cost by many powers of ten, so it adds up their estimated work and does not
//! count them.

use gridsweep_base::Budget;

#[derive(Clone, Default)]
pub struct WorkProgress {
    done: f64,
    total: f64,
}

impl WorkProgress {
    pub fn new(total: f64) -> Self {
        Self { done: 0.0, total }
    }

    /// Leaves out work that an earlier run did, which would make the time left look too short.
    pub fn without(&self, work: f64) -> Self {
        Self {
            done: self.done,
            total: self.total - work,
        }
    }

    pub fn add(&mut self, work: f64, budget: &Budget) {
        self.done += work;
        budget.meter().set_pass(self.done / self.total);
    }
}
