//! The progress of a pass. Solvers write it and a progress bar polls it, so that neither waits for the other.

use std::sync::{
    Arc, Mutex, PoisonError,
    atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
};

/// What solvers have to tell the user, apart from their answers.
pub type Warnings = Arc<Mutex<Vec<String>>>;

#[derive(Debug, Default)]
pub struct Meter {
    queries: AtomicUsize,
    answered: AtomicUsize,
    /// The progress of the answer and of the pass, as `f64` bits. The bits of positive floats order as the floats do.
    answer: AtomicU64,
    pass: AtomicU64,
    /// The message for a timeout, while the pass waits for something other than an answer.
    awaited: Mutex<Option<&'static str>>,
    /// The part of its work that the solver is at, such as a phase.
    stage: Mutex<Option<String>>,
    /// The disk that the work would take with `--spill`, or 0.
    disk_needed: AtomicU64,
    warnings: Warnings,
}

impl Meter {
    pub fn new(warnings: Warnings) -> Self {
        Self {
            warnings,
            ..Self::default()
        }
    }

    pub fn begin_pass(&self, queries: usize) {
        self.queries.store(queries, Relaxed);
        self.pass.store(0, Relaxed);
        self.begin_answer(0);
    }

    pub fn begin_answer(&self, answered: usize) {
        self.answer.store(0, Relaxed);
        self.answered.store(answered, Relaxed);
    }

    pub fn set_answer(&self, share: f64) {
        self.answer
            .fetch_max(share.clamp(0.0, 1.0).to_bits(), Relaxed);
    }

    /// Sets the pass's progress, for solvers whose work is uneven over the queries. It overrides the count of answers.
    pub fn set_pass(&self, share: f64) {
        self.pass
            .store(share.clamp(f64::MIN_POSITIVE, 1.0).to_bits(), Relaxed);
    }

    /// Does `work`. If that fails, [`Meter::awaited`] is `what`, such as "it did not print `ready`".
    pub fn awaiting<T, E>(
        &self,
        what: &'static str,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        let result = work();
        *self.awaited.lock().unwrap_or_else(PoisonError::into_inner) =
            result.is_err().then_some(what);
        result
    }

    /// The message that says what had not happened when the time ran out.
    pub fn awaited(&self) -> &'static str {
        self.awaited
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .unwrap_or("no answer")
    }

    pub fn set_stage(&self, stage: String) {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = Some(stage);
    }

    pub fn stage(&self) -> Option<String> {
        self.stage
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }

    pub fn note_disk_needed(&self, bytes: u64) {
        self.disk_needed.fetch_max(bytes, Relaxed);
    }

    pub fn disk_needed(&self) -> Option<u64> {
        Some(self.disk_needed.load(Relaxed)).filter(|&bytes| bytes > 0)
    }

    pub fn warn(&self, warning: String) {
        self.warnings
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(warning);
    }

    pub fn share(&self) -> f64 {
        let answered =
            self.answered.load(Relaxed) as f64 + f64::from_bits(self.answer.load(Relaxed));
        match f64::from_bits(self.pass.load(Relaxed)) {
            pass if pass > 0.0 => pass,
            _ => answered / self.queries.load(Relaxed).max(1) as f64,
        }
    }
}
