//! One case, and its answers from one solver, with no timing and no run folder.

use std::{
    sync::{Arc, PoisonError},
    time::Duration,
};

use gridsweep_base::{Budget, Leftovers, Refusal, Remedy, RemedyExt, Stop};
use gridsweep_plan::{Field, Purpose, SolverChoice};
use gridsweep_report::counted;
use gridsweep_run::{
    sweep::{Pass, Turn, answer_all},
    units::{Unit, Unreadable},
};
use gridsweep_solve as solve;
use gridsweep_solve::{
    Answer, Problem, Query, Question, QuestionExt, Solver, Trace, Unsupported, Value, ValueExt,
    grid::Square,
};

use super::{
    cases::Cases,
    error::{Error, ErrorKind, Result},
};

/// On so few squares, waking a second worker takes longer than any count.
const MAX_SQUARES_ON_ONE_THREAD: usize = 9;

/// One question on one board or maze, with its starts.
pub struct Case<'c> {
    pub(super) cases: &'c Cases,
    pub(super) unit: Unit,
}

/// A solver's result for one start of the question `route`.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub(crate) length: Option<f64>,
    /// The trace is `None` if the solver does not trace.
    pub(crate) trace: Option<Trace>,
}

impl Route {
    /// The route that came with an answer.
    pub(super) fn of(answer: Answer) -> Self {
        Self {
            length: answer.value.length(),
            trace: answer.extras.and_then(|extras| extras.trace),
        }
    }

    /// The route's length, or `None` if the goal cannot be reached.
    pub fn length(&self) -> Option<f64> {
        self.length
    }

    /// Every square from the start to the goal. It is empty if there is no route, or if the solver does not trace.
    pub fn squares(&self) -> &[Square] {
        self.trace.as_ref().map_or(&[], |trace| &trace.route)
    }

    /// Every square that the solver visited.
    pub fn tried(&self) -> &[Square] {
        self.trace.as_ref().map_or(&[], |trace| &trace.tried)
    }
}

impl Cases {
    /// Builds the cases one at a time, in order. A file that cannot be read gives an error.
    pub fn iter(&self) -> impl Iterator<Item = Result<Case<'_>, Error>> {
        self.runner.units.load().map(|unit| match unit {
            Ok(unit) => Case { cases: self, unit }.with_every_query(),
            Err(file) => Err(Error::input(file.refusal.within(file.instance))),
        })
    }

    /// Returns the request's only case, or an error if it has none or several.
    pub fn only(&self) -> Result<Case<'_>, Error> {
        if self.len() > 1 {
            let mut refusal = Refusal::from(
                "this shows one problem, which is one --question on one board or maze",
            );
            let headers = Vec::from_iter(self.runner.units.headers());
            if headers
                .iter()
                .all(|header| header.instance == headers[0].instance && header.block.is_none())
            {
                for header in headers {
                    let question = header.rules.question;
                    refusal = refusal
                        .or(Remedy::new(format!("for {question}")).give("question", question));
                }
            }
            return Err(Error::usage(refusal));
        }
        let first = self.iter().next();
        first.unwrap_or_else(|| Err(Error::input("there is no maze in it")))
    }

    /// A line for each case, as `sweep --dry-run` lists them, or the file that cannot be read.
    pub(crate) fn describe(&self) -> impl Iterator<Item = Result<String, Unreadable>> {
        let describe = |unit| Case { cases: self, unit }.describe();
        self.runner.units.load().map(move |unit| unit.map(describe))
    }
}

impl Case<'_> {
    /// The board's size, such as `4x5`, or the maze's path.
    pub fn instance(&self) -> &str {
        &self.unit.header.instance
    }

    /// The grid, the question and the queries.
    pub fn problem(&self) -> &super::Problem {
        super::Problem::from_ref(&self.unit.problem)
    }

    /// The problem as the inner crates see it.
    pub(crate) fn whole_problem(&self) -> &Problem {
        &self.unit.problem
    }

    /// The assumptions that were made in reading the maze and in choosing its start and goal.
    pub fn notes(&self) -> &[String] {
        &self.unit.notes
    }

    /// The warnings that show only once the case is built, beyond [those of all cases](Cases::warnings).
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        let shows_walks = self.cases.purpose != Purpose::Count
            && self.whole_problem().rules.question != Question::Route;
        let threads = &self.cases.options().threads;
        if !shows_walks
            && threads.is_given()
            && threads.iter().any(|count| count.get() > 1)
            && let Ok(solver) = self.solver()
            && !solver.info().parallel
        {
            warnings.push(format!(
                "--threads has no effect on {}, which is sequential",
                solver.info().name
            ));
        }
        warnings
    }

    /// The answer to each of the problem's [queries](Problem::queries).
    ///
    /// The boards of a range such as `5x6..200` share their work, if they are asked in order.
    pub fn values(&self) -> Result<Vec<Value>, Error> {
        self.values_of(self.whole_problem(), self.timeout())
    }

    /// The route of each of the problem's queries, for the question `route`.
    pub fn routes(&self) -> Result<Vec<Route>, Error> {
        let mut routes = Vec::new();
        self.for_each_route(|_, route| {
            routes.push(route);
            Ok::<(), Error>(())
        })?;
        Ok(routes)
    }

    /// The route of a case that has one start. It takes half the time of [`Case::routes`], as [`Route::tried`] is left out.
    pub fn route(&self) -> Result<Route, Error> {
        self.check_asks_for_route()?;
        let problem = Problem {
            wants_routes: true,
            ..self.whole_problem().clone()
        };
        let [query] = problem.queries[..] else {
            return Err(self.refuse_several_starts());
        };
        let solver = self.solver()?;
        self.on_workers(self.timeout(), |budget| {
            let answer = Pass::prepare(&*solver, &problem, budget)?.answer(query)?;
            check(&answer.value, &problem)?;
            Ok(Route::of(answer))
        })
    }

    fn check_asks_for_route(&self) -> Result<(), Error> {
        match self.whole_problem().rules.question {
            Question::Route => Ok(()),
            _ => Err(Error::usage(format!(
                "{} has no one route: ask for route, or take its walks",
                self.label()
            ))),
        }
    }

    /// Hands over each route as it is found, so that they need not all fit in memory.
    pub(super) fn for_each_route<E: From<Error> + Send>(
        &self,
        mut take: impl FnMut(Query, Route) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.check_asks_for_route()?;
        let problem = self.whole_problem();
        let solver = self.solver()?;
        self.on_workers(self.timeout(), |budget| {
            let mut pass = Pass::prepare(&*solver, problem, budget)?;
            for &query in &problem.queries {
                let value = pass.answer(query)?.value;
                check(&value, problem)?;
                let trace = pass.trace(query, budget)?;
                if let Err(error) = take(
                    query,
                    Route {
                        length: value.length(),
                        trace,
                    },
                ) {
                    return Ok(Err(error));
                }
            }
            Ok(Ok(()))
        })?
    }

    pub(super) fn values_of(
        &self,
        problem: &Problem,
        timeout: Option<Duration>,
    ) -> Result<Vec<Value>, Error> {
        let solver = self.solver()?;
        self.on_workers(timeout, |budget| {
            let is_whole_case = problem.queries == self.whole_problem().queries;
            if is_whole_case
                && solver.info().abilities.counts_strips
                && let Some(values) = self.values_from_strip(budget)?
            {
                return Ok(values);
            }
            answers_of(&*solver, problem, budget)
        })
    }

    fn values_from_strip(&self, budget: &Budget) -> Result<Option<Vec<Value>>, Stop> {
        let Cases {
            sharing, runner, ..
        } = self.cases;
        let mut sharing = sharing.lock().unwrap_or_else(PoisonError::into_inner);
        sharing.values(self.whole_problem(), &runner.units, budget)
    }

    /// The moves in the order in which `frontier` would decide them.
    pub(crate) fn edge_order(&self) -> Result<Vec<[Square; 2]>, Error> {
        self.on_workers(self.timeout(), |budget| {
            solve::edge_order(self.whole_problem(), budget)
        })
    }

    /// The solver that was named, or else the one that is expected to be fastest.
    pub(crate) fn solver(&self) -> Result<Arc<dyn Solver>, Error> {
        let counts_walks = self.whole_problem().rules.question.counts_walks();
        let mut named = None;
        if !counts_walks || self.unit.solvers != [SolverChoice::Auto] {
            named = self
                .cases
                .runner
                .roster
                .solvers_for(&self.unit)
                .into_iter()
                .next();
        }
        let solver = named.unwrap_or_else(|| solve::auto(self.whole_problem()));
        match solver.fits(self.whole_problem()) {
            Ok(()) => Ok(solver),
            Err(Unsupported(reason)) => {
                let cause = format!(
                    "{} does not fit {} ({reason})",
                    solver.info().name,
                    self.instance()
                );
                Err(self.refuse(
                    Refusal::from(cause).or(Remedy::new("for one that does").leave_out("solver")),
                ))
            }
        }
    }

    /// A usage error whose remedies are written as the user must write them.
    pub(super) fn refuse(&self, refusal: Refusal) -> Error {
        let is_graph = self.whole_problem().grid.is_graph();
        Error::usage(self.unit.origin.phrase(refusal, is_graph))
    }

    /// The instance and the question, such as `4x5 round-trips`.
    pub(crate) fn label(&self) -> String {
        self.unit.label()
    }

    /// The case's line in `sweep --dry-run`.
    fn describe(&self) -> String {
        let mut solvers = self.cases.runner.roster.solvers_for(&self.unit);
        solvers.retain(|solver| solver.fits(self.whole_problem()).is_ok());
        let solvers = Vec::from_iter(solvers.iter().map(|solver| solver.info().name)).join(", ");
        let header = &self.unit.header;
        let mut starts = counted(self.whole_problem().queries.len(), "start");
        if let Some(block) = header.block {
            starts += &format!(" (block {block})");
        }
        let moves = match header.edges {
            Some(edges) => counted(edges, "edge"),
            None => format!("{} moves", header.rules.moves),
        };
        format!(
            "{}: {} with {moves}, {starts}: {solvers}",
            header.instance,
            header.asked()
        )
    }

    /// Refuses a case with a query whose end is on a wall or off the grid. Only a sweep has a row to say so in.
    fn with_every_query(self) -> Result<Self, Error> {
        match &self.unit.invalid_queries[..] {
            invalid @ [first, ..] if self.cases.purpose != Purpose::Sweep => {
                let cause = format!(
                    "{}: {} of its queries cannot be asked, such as one where {}: correct the list, or use `gridsweep sweep`, which gives each an error row",
                    self.instance(),
                    invalid.len(),
                    first.cause
                );
                Err(Error::input(cause))
            }
            _ => Ok(self),
        }
    }

    /// Keeps only one query, if the question has the same answer from every start.
    pub(crate) fn drop_equal_queries(&mut self) {
        if !self.whole_problem().rules.question.depends_on_start() {
            self.unit.problem.queries.truncate(1);
        }
    }

    pub(super) fn timeout(&self) -> Option<Duration> {
        self.cases.options().timeout.duration()
    }

    /// The limits of the request, for work that the monitor follows. The clock starts now.
    pub(super) fn budget(&self, timeout: Option<Duration>) -> Budget {
        let progress = &self.cases.runner.progress;
        let meter = progress.begin_pass(self.label(), Turn::last_of(1), timeout);
        Budget::new(
            timeout,
            self.cases.options().memory.0,
            progress.interrupt.clone(),
            meter,
        )
        .with_bytes_in_use(self.unit.own_bytes())
        .spilling(self.cases.options().spill.clone(), Leftovers::Resume)
    }

    fn thread_count(&self) -> usize {
        let threads = &self.cases.options().threads;
        if !threads.is_given()
            && self.whole_problem().grid.open_count() <= MAX_SQUARES_ON_ONE_THREAD
        {
            return 1;
        }
        threads.last().map_or(1, |count| count.get())
    }

    /// Does `work` on the request's threads and within its limits.
    pub(super) fn on_workers<T: Send>(
        &self,
        timeout: Option<Duration>,
        work: impl FnOnce(&Budget) -> Result<T, Stop> + Send,
    ) -> Result<T, Error> {
        let runner = &self.cases.runner;
        let budget = self.budget(timeout);
        let threads = self.thread_count();
        let mut workers = self
            .cases
            .workers
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let result = workers.run(threads, || work(&budget));
        runner.progress.end_unit();
        result?.map_err(|stop| explain(&stop, &self.label(), &budget))
    }
}

pub(super) fn answers_of(
    solver: &dyn Solver,
    problem: &Problem,
    budget: &Budget,
) -> Result<Vec<Value>, Stop> {
    let values = answer_all(solver, problem, budget)?;
    values.iter().try_for_each(|value| check(value, problem))?;
    Ok(values)
}

/// Checks that the value answers the question. Only a custom solver can fail this check.
fn check(value: &Value, problem: &Problem) -> Result<(), Stop> {
    value
        .fault(problem.rules.question)
        .map_or(Ok(()), |fault| Err(Stop::Failed(fault)))
}

/// The error for work on the case `label` that stopped, with its remedy.
pub(super) fn explain(stop: &Stop, label: &str, budget: &Budget) -> Error {
    let message = match stop {
        Stop::Memory { .. } => {
            let remedy = budget
                .spill_advice()
                .unwrap_or("take a smaller grid".into());
            format!(
                "{label} {}: raise --memory, or {remedy}",
                budget.out_of_memory_message(stop)
            )
        }
        Stop::Timeout => format!("{label} {stop}: raise --timeout"),
        _ => format!("{label}: {stop}"),
    };
    Error::new(ErrorKind::of(stop), message)
}
