//! The time that a pass gets, its budget, and what follows when it runs out.

use std::sync::Arc;

use gridsweep_base::{Budget, Leftovers, Meter};
use gridsweep_solve::Info;

use super::runner::Runner;
use crate::{
    plan::{Field, Timeout},
    results::Limits,
    units::Unit,
};

impl Runner {
    /// A program that keeps its limit on every call must not lose its last queries to a limit that nobody asked for.
    pub(super) fn pass_timeout(&self, solver: &Info) -> Timeout {
        let timeout = &self.plan.options.timeout;
        match self.roster.call_timeout(solver) {
            Some(Timeout::After(_)) if !timeout.is_given() => Timeout::Never,
            _ => **timeout,
        }
    }

    /// Whether a timeout on one board of a range spares the solver the larger ones. A submission has marks to earn there.
    pub(super) fn skips_after_timeout(&self, solver: &Info) -> bool {
        let program = self.roster.program_of(solver);
        program.is_none_or(|program| program.own_files(&self.plan).is_none())
    }

    /// The budget for one pass on `unit`. Its clock starts now.
    pub(super) fn budget(&self, unit: &Unit, limits: Limits, meter: Arc<Meter>) -> Budget {
        let interrupt = self.progress.interrupt.clone();
        let taken = unit.own_bytes() + self.answer_bytes_a_job();
        Budget::new(limits.timeout.duration(), limits.memory.0, interrupt, meter)
            .with_bytes_in_use(taken)
            .spilling(self.plan.options.spill.clone(), Leftovers::Discard)
    }
}
