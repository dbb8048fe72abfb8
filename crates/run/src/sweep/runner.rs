//! The runner: a plan that has been checked, with all that its trials share.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use gridsweep_base::{Budget, Leftovers, Meter, Result};
use gridsweep_plan::{Field, Memory, Plan, Timeout};
use gridsweep_solve::{Answer, Info, Origin, Solver, auto};

use super::{
    matching::{self, match_units},
    progress::Progress,
    range::RangeTimeouts,
    resume,
    roster::Roster,
    sampling::Policy,
};
use crate::{
    results::{Folder, Limits, Record, Run, Session},
    units::{Recorded, Unit, UnitList, list_units},
};

pub struct Runner {
    pub plan: Plan,
    pub units: UnitList,
    pub roster: Roster,
    pub progress: Arc<Progress>,

    pub(super) range_timeouts: RangeTimeouts,
    /// The number of units that run side by side.
    pub(super) jobs: usize,
    memory_a_job: Memory,
    /// The memory of the large answers that the run holds until the sweep ends.
    answer_bytes: AtomicU64,
}

impl Runner {
    /// What the units of a resumed sweep need to know of its run.
    pub fn recorded_by(run: &Run) -> Recorded {
        matching::recorded_by(run)
    }

    /// Finds the plan's solvers and reads its instances, so that any usage error shows before a folder is made.
    pub fn new(
        mut plan: Plan,
        custom_solvers: &[Arc<dyn Solver>],
        progress: Arc<Progress>,
        earlier: Option<&UnitList>,
        recorded: &Recorded,
    ) -> Result<Self> {
        let roster = Roster::new(&plan, custom_solvers)?;
        plan.warnings.extend_from_slice(&roster.warnings);
        let units = list_units(&plan, earlier, recorded)?;
        let jobs = plan.options.jobs.get().min(units.len()).max(1);
        Ok(Self {
            memory_a_job: Memory((plan.options.memory.0 / jobs as u64).max(1)),
            plan,
            units,
            roster,
            progress,
            range_timeouts: RangeTimeouts::default(),
            answer_bytes: AtomicU64::new(0),
            jobs,
        })
    }

    /// Records the start of a session, unless the folder holds a run that the plan would make untrue. `given` is the
    /// plan without its defaults, which are filled in anew on each machine.
    pub fn begin_session(&mut self, given: Plan, folder: &Folder) -> Result<()> {
        let session = Session::here_and_now(
            given,
            self.units.plan_id.clone(),
            self.roster.program_hashes(),
        );
        match_units(&mut self.units, &folder.run());
        resume::check(&folder.run(), &session, &self.units)?;
        resume::check_promises(&folder.run(), &self.roster)?;
        self.check_programs_repeat(&folder.run())?;
        folder.append(Record::Session(Box::new(session)))?;
        folder.describe()
    }

    pub(super) fn policy(&self) -> Policy {
        let options = &self.plan.options;
        match options.samples {
            _ if options.precision.is_some() => Policy::ToPrecision,
            Some(samples) => Policy::Exactly(samples.get()),
            None => Policy::WithinBudget,
        }
    }

    pub(super) fn count_kept(&self, answer: &Answer) {
        self.answer_bytes.fetch_add(answer.excess_bytes(), Relaxed);
    }

    /// The part of one job's memory that the answers of earlier passes take.
    pub(super) fn answer_bytes_a_job(&self) -> u64 {
        self.answer_bytes.load(Relaxed) / self.jobs as u64
    }

    pub(super) fn limits_of(&self, solver: &Info) -> Limits {
        Limits {
            timeout: self.pass_timeout(solver),
            call_timeout: self.roster.call_timeout(solver),
            memory: self.memory_a_job,
            spills: self.plan.options.spill.is_some() && solver.abilities.spills,
            access: self
                .plan
                .options
                .access_hash()
                .filter(|_| solver.origin == Origin::Program),
        }
    }

    /// A program that keeps its limit on every call must not lose its last queries to a limit that nobody asked for.
    pub(super) fn pass_timeout(&self, solver: &Info) -> Timeout {
        let timeout = &self.plan.options.timeout;
        match self.roster.call_timeout(solver) {
            Some(Timeout::After(_)) if !timeout.is_given() => Timeout::Never,
            _ => **timeout,
        }
    }

    /// Whether the solver is a program from a folder.
    pub(super) fn is_submission(&self, solver: &Info) -> bool {
        let program = self.roster.program_of(solver);
        program.is_some_and(|program| program.own_files(&self.plan).is_some())
    }

    /// The budget for one pass on `unit`. Its clock starts now.
    pub(super) fn budget(&self, unit: &Unit, limits: Limits, meter: Arc<Meter>) -> Budget {
        let interrupt = self.progress.interrupt.clone();
        let taken = unit.own_bytes() + self.answer_bytes_a_job();
        Budget::new(limits.timeout.duration(), limits.memory.0, interrupt, meter)
            .with_bytes_in_use(taken)
            .spilling(self.plan.options.spill.clone(), Leftovers::Discard)
    }

    /// The budget of an untimed search by `auto`, which checks or explains another solver's answer.
    pub(super) fn budget_of_auto(&self, unit: &Unit, timeout: Timeout) -> Budget {
        let limits = Limits {
            timeout,
            ..self.limits_of(&auto(&unit.problem).info())
        };
        self.budget(unit, limits, Arc::default())
    }
}
