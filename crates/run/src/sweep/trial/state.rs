//! The state of a trial, and the helpers that all of its passes need.

use std::{sync::Arc, time::Duration};

use gridsweep_base::{Budget, Meter, Result};
use gridsweep_solve::{Measurement, Origin, Problem, Solver};

use crate::{
    results::{End, Failure, Folder, Journal, Limits, Record, Run, Sample, TrialId, TrialResult},
    sweep::{
        classes::{QueryClass, QueryOrder},
        diagnosis::KeptRoutes,
        progress::Turn,
        runner::Runner,
        workers::Workers,
    },
    units::Unit,
};

pub struct Trial<'t> {
    pub(super) runner: &'t Runner,
    pub(super) unit: &'t Unit,
    pub(super) solver: Arc<dyn Solver>,
    pub(super) id: TrialId,
    pub(super) limits: Limits,
    /// The classes of queries, in the order in which they are asked.
    pub(super) classes: &'t [QueryClass],
    /// The trial's result so far, including earlier sessions.
    pub(super) result: TrialResult,
    /// Whether the run keeps the grid, so that a route on it can be drawn.
    pub(super) is_grid_saved: bool,
    /// The seconds that its solver is estimated to need, if that rules it out.
    pub hopeless_estimate: Option<f64>,
    /// The routes of an external solver, for a diagnosis once its answers are judged.
    pub(super) routes: KeptRoutes,
    journal: &'t Journal,
    session: usize,
    has_begun: bool,
}

impl<'t> Trial<'t> {
    pub fn new(
        runner: &'t Runner,
        unit: &'t Unit,
        order: &'t QueryOrder,
        solver: Arc<dyn Solver>,
        threads: usize,
        folder: &'t Folder,
    ) -> Self {
        let fresh = TrialResult::new(solver.info(), threads);
        let id = fresh.id(&unit.header.key);
        let run = folder.run();
        Self {
            runner,
            unit,
            solver,
            limits: runner.limits_of(&fresh.info),
            classes: order.for_solver(&fresh.info),
            result: run.trial(&id).cloned().unwrap_or(fresh),
            id,
            is_grid_saved: run.grids.contains_key(&unit.header.fingerprint),
            hopeless_estimate: None,
            routes: KeptRoutes::default(),
            journal: folder.journal(),
            session: run.sessions.len() - 1,
            has_begun: false,
        }
    }

    pub fn result(&self) -> &TrialResult {
        &self.result
    }

    pub(super) fn begin(&mut self) -> Result<()> {
        self.record(Record::Begin {
            trial: self.id.clone(),
            info: self.solver.info().into(),
            session: self.session,
        })?;
        self.has_begun = true;
        Ok(())
    }

    /// Ends the trial. `rest` is the failure that applies to all queries that have no outcome.
    pub fn end(&mut self, rest: Option<Failure>) -> Result<()> {
        let limits = self.limits;
        self.record(Record::End {
            trial: self.id.clone(),
            end: End { rest, limits },
        })
    }

    /// The record that the answer to `query` failed a check of its own.
    pub(super) fn fault(&self, query: usize, cause: String) -> Record {
        Record::Fault {
            trial: self.id.clone(),
            query,
            cause,
        }
    }

    pub(super) fn record(&mut self, record: Record) -> Result<()> {
        self.journal.append(&record)?;
        self.result.apply(record);
        Ok(())
    }

    /// The routes that were kept, if this is an external solver that ran in this session.
    pub fn take_external_routes(&mut self) -> Option<(TrialId, KeptRoutes)> {
        let is_wanted = self.has_begun && self.result.info.origin != Origin::BuiltIn;
        is_wanted.then(|| (self.id.clone(), std::mem::take(&mut self.routes)))
    }

    /// Gives the run the result that this session found.
    pub fn hand_in(self, run: &mut Run) -> Result<()> {
        if self.has_begun {
            run.keep_trial(&self.id, self.result)?;
        }
        Ok(())
    }

    /// Does `work` where rayon has as many threads as the trial.
    pub(super) fn on_workers<T: Send>(
        &mut self,
        workers: &mut Workers,
        work: impl FnOnce(&mut Self) -> Result<T> + Send,
    ) -> Result<T> {
        let info = &self.result.info;
        // A custom solver that uses rayon without saying so still gets one thread.
        if info.parallel || info.origin == Origin::Custom {
            workers.run(self.id.threads, || work(self))?
        } else {
            work(self)
        }
    }

    /// The unit's problem with only the leaders of `classes`.
    pub(super) fn problem_of<'c>(&self, classes: impl Iterator<Item = &'c QueryClass>) -> Problem {
        let whole = &self.unit.problem;
        whole.with_queries(classes.map(|class| whole.queries[class.leader]).collect())
    }

    /// Shows a pass on the progress bar, and gives the meter that moves it.
    pub(super) fn show_progress(&self, turn: Turn) -> Arc<Meter> {
        let label = format!("{}, {}", self.unit.label(), self.id.solver);
        let timeout = self.limits.timeout.duration();
        self.runner.progress.begin_pass(label, turn, timeout)
    }

    /// The budget for one pass. Its clock starts now.
    pub(super) fn budget(&self, meter: Arc<Meter>) -> Budget {
        self.runner.budget(self.unit, self.limits, meter)
    }

    /// The mean of `batch` passes that cost `total`, and during which this process used `process_cpu`.
    pub(super) fn sample_of(
        &self,
        total: Measurement,
        process_cpu: Duration,
        batch: u32,
    ) -> Sample {
        let mean = |time: Duration| time.as_secs_f64() / f64::from(batch);
        // With jobs side by side, the process's time is not this pass's.
        let is_alone = self.runner.plan.options.jobs.get() == 1;
        // Windows counts processor time in ticks of 16 ms, so a short pass may have none.
        let cpu = total.cpu.unwrap_or(process_cpu);
        Sample {
            time_s: mean(total.time),
            prepare_s: mean(total.prepare),
            cpu_s: (is_alone && !cpu.is_zero()).then(|| mean(cpu)),
            peak_bytes: total.peak_bytes,
            batch,
            starts_s: Vec::new(),
            resumed: false,
            is_cold: false,
        }
    }
}
