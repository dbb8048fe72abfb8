//! Drives the progress bar.

use std::ops::Range;

use gridsweep_base::Budget;

/// Steps differ in cost by many powers of ten, so this adds up their estimated work and does not count them.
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

    /// The share of the bar that is full now, and after `work` more.
    pub(super) fn shares_around(&self, work: f64) -> Range<f64> {
        self.done / self.total..(self.done + work) / self.total
    }

    pub fn add(&mut self, work: f64, budget: &Budget) {
        self.done += work;
        budget.meter().set_pass(self.done / self.total);
    }
}
