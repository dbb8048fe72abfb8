//! Ctrl-C also kills a process that is just being started, so a solver may fail at the moment of an interrupt.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use gridsweep::{
    Answer, Budget, ErrorKind, Info, Monitor, Prepared, Problem, Query, Request, Solver, Stop,
    Trace, Unsupported,
};

use crate::harness::Desk;

/// It is right until its call number `fatal_call`, in which it cancels the sweep and fails.
struct Mortal {
    monitor: Monitor,
    calls: AtomicUsize,
    fatal_call: usize,
}

impl Mortal {
    fn call(&self) -> Result<(), Stop> {
        if self.calls.fetch_add(1, Relaxed) == self.fatal_call {
            self.monitor.cancel();
            return Err(Stop::Failed("killed".into()));
        }
        Ok(())
    }
}

impl Solver for Mortal {
    fn info(&self) -> Info {
        Info::new("mortal")
    }

    fn supports(&self, _: &Problem) -> Result<(), Unsupported> {
        Ok(())
    }

    fn prepare<'p>(&'p self, _: &'p Problem, _: &Budget) -> Result<Box<dyn Prepared + 'p>, Stop> {
        self.call()?;
        Ok(Box::new(self))
    }
}

impl Prepared for &Mortal {
    fn answer(&mut self, _: Query, _: &Budget) -> Result<Answer, Stop> {
        self.call()?;
        Ok(Answer::route(Some(2.0)))
    }

    fn trace(&mut self, _: Query, _: &Budget) -> Result<Option<Trace>, Stop> {
        self.call()?;
        Ok(None)
    }
}

#[test]
fn a_failure_that_comes_with_an_interrupt_is_no_fault() {
    // The first pass prepares, answers and traces. Each sample then prepares and answers.
    for fatal_call in 0..7 {
        let desk = Desk::new();
        desk.write("maze", "S.G\n");
        let monitor = Monitor::new();
        let ending = Request::new()
            .mazes(desk.path("maze"))
            .only(&["bfs", "mortal"])
            .set("samples", "3")
            .monitor(&monitor)
            .solver(Mortal {
                monitor: monitor.clone(),
                calls: AtomicUsize::new(0),
                fatal_call,
            })
            .out(desk.path("run"))
            .run();
        let rows = desk.read("run/results.csv");
        assert!(!rows.contains("killed"), "call {fatal_call}: {rows}");
        assert_eq!(
            ending.err().map(|error| error.kind()),
            Some(ErrorKind::Cancelled)
        );
    }
}
