//! A Python function as a custom solver. Each call is a job for the thread that began the sweep.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError, Sender},
    },
    time::Duration,
};

use gridsweep::{
    Answer, Budget, Info, Prepared, Problem, Query, Question, Solver, Square, Stop, Unsupported,
};
use pyo3::{
    exceptions::{PyException, PySystemExit},
    import_exception,
    prelude::*,
};

use crate::{
    arrays::GridArray,
    places::from_zero,
    work::{Job, SIGNAL_POLL},
};

import_exception!(gridsweep._functions, OutOfTime);

/// The package's `Function`.
#[derive(FromPyObject)]
pub struct Function {
    pub name: String,
    /// It takes an array, and gives the argument of `answer`.
    prepare: Py<PyAny>,
    /// It takes that, a start and a goal, and gives a [`Reply`].
    answer: Py<PyAny>,
    /// It turns an exception into a cause and a traceback.
    describe: Py<PyAny>,
    /// It makes the calling thread raise `OutOfTime` at its next instruction.
    raise_timeout: Py<PyAny>,
    /// It takes that back, if the thread has not come to it.
    withdraw_timeout: Py<PyAny>,
}

/// The package's `Reply`.
#[derive(FromPyObject)]
struct Reply {
    length: Option<f64>,
    /// Rows and columns count from 1.
    route: Vec<[u32; 2]>,
    nodes: Option<u64>,
    metrics: Vec<(String, String)>,
    nanoseconds: u64,
}

pub struct FunctionSolver {
    function: Arc<Function>,
    jobs: Sender<Job>,
}

/// These change only under the GIL, so a timeout never reaches any other code than the call's.
#[derive(Default)]
struct CallState {
    is_running: AtomicBool,
    has_timeout: AtomicBool,
}

impl FunctionSolver {
    pub fn new(function: Function, jobs: &Sender<Job>) -> Self {
        Self {
            function: function.into(),
            jobs: jobs.clone(),
        }
    }

    /// Has the calling thread do `work`, and stops that when the time is up.
    fn call<T: Send + 'static>(
        &self,
        budget: &Budget,
        work: impl FnOnce(Python, &Function) -> PyResult<T> + Send + 'static,
    ) -> Result<T, Stop> {
        let (sender, outcome) = mpsc::channel();
        let state = Arc::new(CallState::default());
        let (function, shared) = (self.function.clone(), state.clone());
        _ = self.jobs.send(Box::new(move |py| {
            _ = sender.send(function.run(py, &shared, work)?);
            Ok(())
        }));
        loop {
            match outcome.recv_timeout(SIGNAL_POLL) {
                Ok(_) if state.has_timeout.load(Relaxed) => return Err(Stop::Timeout),
                Ok(outcome) => return outcome,
                Err(RecvTimeoutError::Disconnected) => return Err(Stop::Interrupted),
                Err(RecvTimeoutError::Timeout) if budget.check() == Err(Stop::Timeout) => {
                    Python::try_attach(|py| self.function.time_out(py, &state));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }
}

impl Function {
    /// An ordinary exception or `sys.exit` is the solver's failure. Any other, such as `KeyboardInterrupt`, ends the sweep.
    fn run<T>(
        &self,
        py: Python,
        state: &CallState,
        work: impl FnOnce(Python, &Function) -> PyResult<T>,
    ) -> PyResult<Result<T, Stop>> {
        state.is_running.store(true, Relaxed);
        let outcome = work(py, self);
        state.is_running.store(false, Relaxed);
        if state.has_timeout.load(Relaxed) {
            self.withdraw_timeout.call0(py)?;
        }
        match outcome {
            Ok(value) => Ok(Ok(value)),
            Err(error)
                if error.is_instance_of::<PyException>(py)
                    || error.is_instance_of::<PySystemExit>(py) =>
            {
                let (cause, stderr) = self.describe.call1(py, (error,))?.extract(py)?;
                Ok(Err(Stop::Crashed { cause, stderr }))
            }
            Err(error) if error.is_instance_of::<OutOfTime>(py) => Ok(Err(Stop::Timeout)),
            Err(error) => Err(error),
        }
    }

    fn time_out(&self, py: Python, state: &CallState) {
        if state.is_running.load(Relaxed) {
            state.has_timeout.store(true, Relaxed);
            _ = self.raise_timeout.call0(py);
        }
    }
}

impl Solver for FunctionSolver {
    fn info(&self) -> Info {
        Info::new(&self.function.name)
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        let has_one_goal = |&query: &Query| problem.goal(query).len() == 1;
        let reason = if problem.question() != Question::Route {
            "a function answers only the question route"
        } else if problem.grid().has_thin_walls() {
            "an array cannot hold thin walls: sweep the array that gs.read gives"
        } else if !problem.queries().iter().all(has_one_goal) {
            "a function is given one square as its goal: give `pairs`, or one `goal`"
        } else {
            return Ok(());
        };
        Err(Unsupported(reason.into()))
    }

    fn supports_wrap(&self) -> bool {
        true
    }

    fn supports_costs(&self) -> bool {
        true
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        // Each pass gets an array of its own, which it may change.
        let array = GridArray::of(problem.grid());
        let search = self.call(budget, |py, function| function.prepare.call1(py, (array,)))?;
        Ok(Box::new(Search {
            solver: self,
            problem,
            search: Some(search.into()),
            last_time: Duration::ZERO,
        }))
    }
}

struct Search<'p> {
    solver: &'p FunctionSolver,
    problem: &'p Problem,
    /// What `prepare` returned, until it is freed.
    search: Option<Arc<Py<PyAny>>>,
    last_time: Duration,
}

impl Prepared for Search<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let start = query.start().square().map(from_zero);
        let goal = from_zero(self.problem.goal(query)[0]);
        let search = self.search.clone();
        let reply: Reply = self.solver.call(budget, move |py, function| {
            let reply = function
                .answer
                .call1(py, (search.as_deref(), start, goal))?;
            reply.extract(py)
        })?;
        self.last_time = Duration::from_nanos(reply.nanoseconds);
        Ok(reply.into_answer(self.problem))
    }

    /// The time of the call alone, without the way from one thread to the other.
    fn own_time(&self) -> Option<Duration> {
        Some(self.last_time)
    }
}

/// Freeing a large graph takes long, and would otherwise fall within the next solver's time.
impl Drop for Search<'_> {
    fn drop(&mut self) {
        let search = self.search.take();
        _ = self.solver.call(&Budget::unlimited(), |_, _| {
            drop(search);
            Ok(())
        });
    }
}

impl Reply {
    fn into_answer(self, problem: &Problem) -> Answer {
        let route = Vec::from_iter(self.route.iter().map(|&[row, col]| Square::new(row, col)));
        let mut answer = Answer::route(self.length);
        if !route.is_empty() {
            let length = self.length.unwrap_or_else(|| problem.length_of(&route));
            answer = Answer::route(Some(length)).with_route(route);
        }
        if let Some(nodes) = self.nodes {
            answer = answer.with_nodes(nodes);
        }
        for (name, value) in self.metrics {
            answer = answer.with_metric(&name, value);
        }
        answer
    }
}
