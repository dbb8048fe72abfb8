//! Hands out the units. Each job is a thread that takes the next unit when it has finished one.

use std::{
    panic,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
};

use gridsweep_base::{Result, Stop};

use super::{runner::Runner, unit, workers::Workers};
use crate::{
    results::{Folder, Record},
    units::{Unit, Unreadable},
};

impl Runner {
    /// Runs the work that the folder lacks. Fails with [`Stop::Interrupted`] if the sweep was asked to end.
    pub fn run(&self, folder: &Folder) -> Result<()> {
        self.progress.begin_units(self.units.len());
        let queue = Queue {
            units: Mutex::new(Box::new(self.units.load())),
            is_closed: AtomicBool::new(false),
        };
        let job = || self.run_job(&queue, folder).inspect_err(|_| queue.close());
        thread::scope(|scope| {
            let others: Vec<_> = (1..self.jobs).map(|_| scope.spawn(job)).collect();
            let mut ending = job();
            for other in others {
                let theirs = other
                    .join()
                    .unwrap_or_else(|payload| panic::resume_unwind(payload));
                ending = ending.and(theirs);
            }
            ending
        })?;
        folder.append(Record::Finished)
    }

    fn run_job(&self, queue: &Queue, folder: &Folder) -> Result<()> {
        let mut workers = Workers::default();
        while let Some(next) = queue.take() {
            if self.progress.interrupt.load(Relaxed) {
                return Err(Stop::Interrupted.into());
            }
            match next {
                Ok(unit) => unit::run(self, &unit, folder, &mut workers)?,
                Err(file) => folder.append(Record::Unreadable(file))?,
            }
            self.progress.end_unit();
        }
        Ok(())
    }
}

struct Queue<'r> {
    units: Mutex<Box<dyn Iterator<Item = Result<Unit, Unreadable>> + Send + 'r>>,
    is_closed: AtomicBool,
}

impl Queue<'_> {
    fn take(&self) -> Option<Result<Unit, Unreadable>> {
        if self.is_closed.load(Relaxed) {
            return None;
        }
        let mut units = self.units.lock().unwrap_or_else(PoisonError::into_inner);
        units.next()
    }

    /// Closes the queue, so that the other jobs take no more units after one job fails.
    fn close(&self) {
        self.is_closed.store(true, Relaxed);
    }
}
