//! The progress of a sweep. The sweep writes it, and a progress bar polls it.

use std::{
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use gridsweep_base::{Interrupt, Meter, Warnings};

#[derive(Default)]
pub struct Progress {
    /// The flag that is set when the sweep is to end.
    pub interrupt: Interrupt,
    warnings: Warnings,
    units: AtomicUsize,
    done: AtomicUsize,
    /// The pass that began last.
    pass: Mutex<Option<PassProgress>>,
}

/// A trial's place among those of its unit.
#[derive(Clone, Copy)]
pub struct Turn {
    pub index: usize,
    pub count: usize,
}

impl Turn {
    pub fn last_of(count: usize) -> Self {
        let index = count - 1;
        Self { index, count }
    }
}

#[derive(Clone)]
pub struct PassProgress {
    label: String,
    meter: Arc<Meter>,
    began: Instant,
    timeout: Option<Duration>,
    turn: Turn,
}

impl Progress {
    pub fn begin_units(&self, units: usize) {
        self.done.store(0, Relaxed);
        self.units.store(units, Relaxed);
    }

    /// Notes that a pass begins, and returns the meter that it is to report to.
    pub fn begin_pass(&self, label: String, turn: Turn, timeout: Option<Duration>) -> Arc<Meter> {
        let meter = Arc::new(Meter::new(self.warnings.clone()));
        *self.latest_pass() = Some(PassProgress {
            label,
            meter: meter.clone(),
            began: Instant::now(),
            timeout,
            turn,
        });
        meter
    }

    pub fn end_unit(&self) {
        self.done.fetch_add(1, Relaxed);
        *self.latest_pass() = None;
    }

    /// What solvers have warned of since the last call.
    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn units(&self) -> usize {
        self.units.load(Relaxed)
    }

    pub fn units_done(&self) -> usize {
        self.done.load(Relaxed)
    }

    pub fn pass(&self) -> Option<PassProgress> {
        self.latest_pass().clone()
    }

    /// The share of the whole sweep that is done, with all units taken to be equally long.
    pub fn share(&self) -> f64 {
        let mut units_done = self.units_done() as f64;
        if let Some(pass) = self.pass() {
            units_done += (pass.turn.index as f64 + pass.share()) / pass.turn.count as f64;
        }
        (units_done / self.units().max(1) as f64).min(1.0)
    }

    fn latest_pass(&self) -> MutexGuard<'_, Option<PassProgress>> {
        self.pass.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PassProgress {
    /// The label, with the part of its work that the solver is at.
    pub fn activity(&self) -> String {
        match self.meter.stage() {
            Some(stage) => format!("{}: {stage}", self.label),
            None => self.label.clone(),
        }
    }

    /// The share of the pass's work that is done.
    pub fn share(&self) -> f64 {
        self.meter.share().min(1.0)
    }

    /// The time left until the pass times out.
    pub fn time_left(&self) -> Option<Duration> {
        Some(self.timeout?.saturating_sub(self.elapsed()))
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }
}
