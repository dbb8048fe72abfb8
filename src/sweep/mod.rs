//! Runs a plan: units side by side or one by one, each solver's first pass for its answers, then samples of its time.

mod once;
mod pass;
mod progress;
mod resume;
mod roster;
mod sampling;
mod trial;
mod unit;
mod workers;

use std::{
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
    time::SystemTime,
};

use anyhow::Result;

pub use self::{once::Once, progress::Progress, roster::Roster};
use self::{unit::TimedOut, workers::Workers};
use crate::{
    plan::{Item, Memory, Plan, UnitList},
    results::{Folder, Machine, Record, Session, Unreadable},
    solve::{Interrupt, Stop},
};

pub struct Sweep<'s> {
    pub plan: &'s Plan,
    pub survey: &'s UnitList,
    pub roster: &'s Roster,
    pub interrupt: Interrupt,
    pub progress: Arc<Progress>,
}

/// What the jobs of a running sweep share.
struct Shared<'s> {
    sweep: &'s Sweep<'s>,
    folder: Mutex<Folder>,
    session: usize,
    /// Each job's share.
    memory: Memory,
    timed_out: Mutex<Vec<TimedOut>>,
}

impl Sweep<'_> {
    /// Records the start of this session, unless the folder holds a run that the plan would make untrue.
    pub fn begin(&self, folder: &mut Folder) -> Result<()> {
        let session = Session {
            started: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            version: env!("CARGO_PKG_VERSION").into(),
            machine: Machine::this(),
            plan: self.plan.clone(),
            plan_id: self.survey.plan_id.clone(),
            program_hashes: self.roster.program_hashes(),
        };
        resume::check(folder.run(), &session, self.survey)?;
        folder.append([Record::Session(session.into())])?;
        folder.describe()
    }

    /// Runs what the folder lacks, and gives it back however that ended: with [`Stop::Interrupted`] if it was asked to end.
    pub fn run(&self, folder: Folder) -> (Folder, Result<()>) {
        let jobs = self.plan.options.jobs().min(self.survey.items.len()).max(1);
        let memory = Memory(
            (self.plan.options.memory.unwrap_or_else(default_memory).0 / jobs as u64).max(1),
        );
        let session = folder.run().sessions.len() - 1;
        let shared = Shared {
            sweep: self,
            folder: Mutex::new(folder),
            session,
            memory,
            timed_out: Mutex::default(),
        };
        let ending = shared.run_jobs(jobs);
        (
            shared
                .folder
                .into_inner()
                .unwrap_or_else(PoisonError::into_inner),
            ending,
        )
    }
}

impl Shared<'_> {
    fn run_jobs(&self, jobs: usize) -> Result<()> {
        let next = AtomicUsize::new(0);
        let job = || {
            let mut workers = Workers::default();
            while let Some(item) = self.sweep.survey.items.get(next.fetch_add(1, Relaxed)) {
                // A job that fails leaves nothing for the others to take.
                self.run_item(item, &mut workers)
                    .inspect_err(|_| next.store(self.sweep.survey.items.len(), Relaxed))?;
            }
            anyhow::Ok(())
        };
        self.sweep
            .progress
            .begin_sweep(self.sweep.survey.items.len());
        thread::scope(|scope| {
            let others: Vec<_> = (1..jobs).map(|_| scope.spawn(job)).collect();
            let joined = |other: thread::ScopedJoinHandle<_>| {
                other
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            let own = job();
            others.into_iter().map(joined).fold(own, Result::and)
        })?;
        self.record([Record::Finished])
    }

    fn run_item(&self, item: &Item, workers: &mut Workers) -> Result<()> {
        if self.sweep.interrupt.load(Relaxed) {
            return Err(Stop::Interrupted.into());
        }
        match item.load() {
            Ok(unit) => unit::run(self, &unit, workers)?,
            Err(cause) => {
                self.record([Record::Unreadable(Unreadable {
                    position: item.position,
                    instance: item.instance.clone(),
                    cause,
                })])?;
            }
        }
        self.sweep.progress.end_unit();
        Ok(self.folder().sync_sometimes()?)
    }

    fn folder(&self) -> MutexGuard<'_, Folder> {
        self.folder.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn record(&self, records: impl IntoIterator<Item = Record>) -> Result<()> {
        self.folder().append(records)
    }
}

/// Most of what is free: the rest is for the grid, the results and the machine's other work.
fn default_memory() -> Memory {
    Memory((Machine::free_memory() / 5 * 4) >> 20 << 20)
}
