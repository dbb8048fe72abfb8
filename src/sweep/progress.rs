//! How far a sweep has come. The sweep writes it, and a progress bar reads it when it likes.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use crate::solve::Meter;

#[derive(Default)]
pub struct Progress {
    units: AtomicUsize,
    done: AtomicUsize,
    pass: Mutex<Option<Pass>>,
}

/// The pass that began last.
#[derive(Clone)]
pub struct Pass {
    pub label: String,
    meter: Arc<Meter>,
    began: Instant,
    timeout: Option<Duration>,
    /// How many of the unit's solvers came before, and how many it has.
    turn: (usize, usize),
}

impl Progress {
    pub fn begin_sweep(&self, units: usize) {
        self.units.store(units, Relaxed);
    }

    pub(super) fn begin_pass(
        &self,
        label: String,
        turn: (usize, usize),
        timeout: Option<Duration>,
    ) -> Arc<Meter> {
        let meter = Arc::<Meter>::default();
        let pass = Pass {
            label,
            meter: meter.clone(),
            began: Instant::now(),
            timeout,
            turn,
        };
        *self.pass.lock().unwrap_or_else(PoisonError::into_inner) = Some(pass);
        meter
    }

    pub fn end_unit(&self) {
        self.done.fetch_add(1, Relaxed);
        *self.pass.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }

    /// The units that are done, and all of them.
    pub fn units(&self) -> (usize, usize) {
        (self.done.load(Relaxed), self.units.load(Relaxed))
    }

    pub fn pass(&self) -> Option<Pass> {
        self.pass
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }

    /// Of the whole sweep, with every unit taken to be as long as any other.
    pub fn share(&self) -> f64 {
        let within = self.pass().map_or(0.0, |pass| {
            (pass.turn.0 as f64 + pass.share()) / pass.turn.1 as f64
        });
        ((self.units().0 as f64 + within) / self.units().1.max(1) as f64).min(1.0)
    }
}

impl Pass {
    /// A pass ends when its work is done or its time is up, whichever is first.
    pub fn share(&self) -> f64 {
        self.meter
            .share()
            .max(
                self.timeout
                    .map_or(0.0, |timeout| self.elapsed().div_duration_f64(timeout)),
            )
            .min(1.0)
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }
}
