//! A request: what is to be solved, and how. Every command builds one, and so does every user of the library.

use std::{
    num::NonZeroUsize,
    ops::RangeInclusive,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use gridsweep_base::{LengthRange, Refusal};
use gridsweep_formats::{Costs, Graph};
use gridsweep_plan::{
    CallMode, Entry, Flags, Memory, NamedGrid, Parameter, Positive, Settings, Source, Timeout,
};
use gridsweep_solve::{
    Question, Start,
    grid::{CostRule, Moves, Size, Square, Wrap},
};

use super::{adapters::Custom, error::Error, grid::Grid, monitor::Monitor, solver::Solver};

/// Boards and mazes, with the settings of the command line.
///
/// Each method is named after its flag, and has that flag's default. [`Request::set`] takes any flag by its name. A bad
/// value is reported at the end, by [`Request::load`] or [`Request::run`].
///
/// ```
/// use gridsweep::{Purpose, Request, Value};
///
/// let cases = Request::new().board(4, 5).set("start", "1,1").load(Purpose::Count)?;
/// assert_eq!(cases.only()?.values()?, [Value::Count(1508.into())]);
/// # Ok::<(), gridsweep::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Request {
    /// The flags override the plan of the file, or of the run that is resumed.
    pub(super) flags: Flags,
    pub(super) plan_file: Option<PathBuf>,
    pub(super) custom_solvers: Vec<Arc<dyn gridsweep_solve::Solver>>,
    pub(super) out: Option<PathBuf>,
    pub(super) monitor: Monitor,
    first_mistake: Option<Error>,
}

impl Request {
    /// A request with no settings. Unless it is given a board or a maze, it is for 4x5 and the bundled mazes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the flag `--NAME VALUE` of `gridsweep sweep`. The value of a switch is `true` or `false`.
    ///
    /// A flag that may be repeated adds to what it had, and any other replaces it.
    pub fn set(mut self, name: &str, value: impl ToString) -> Self {
        let value = value.to_string();
        match name {
            "plan" => return self.plan(value),
            "out" => return self.out(value),
            _ => {}
        }
        let outcome = self.flags.set(name, &value);
        self.accept(outcome);
        self
    }

    /// Adds a board.
    pub fn board(mut self, rows: u32, cols: u32) -> Self {
        let size = Size::new(rows as usize, cols as usize).map_err(Error::usage);
        if let Some(size) = self.accept(size) {
            self.flags.plan.add(Source::Boards(size.into()));
        }
        self
    }

    /// Adds a maze file, or a folder of them.
    pub fn mazes(mut self, path: impl AsRef<Path>) -> Self {
        self.flags.plan.add(Source::mazes(path.as_ref()));
        self
    }

    /// Adds a file of graphs, or a folder of such files. `-` is standard input.
    pub fn graphs(mut self, path: impl AsRef<Path>) -> Self {
        self.flags.plan.add(Source::graphs(path.as_ref()));
        self
    }

    /// Adds what the first argument of `gridsweep count` names: a board such as `4x5`, a range of boards, or a path.
    ///
    /// A size that is also the name of a file is refused. The file is then `./4x5`.
    pub fn instance(mut self, name: impl AsRef<Path>) -> Self {
        let outcome = self.flags.add_instance(name.as_ref());
        self.accept(outcome);
        self
    }

    /// Adds a maze that is in memory, under the name `grid`.
    pub fn grid(self, grid: Grid) -> Self {
        self.named_grid("grid", grid)
    }

    /// Adds a maze that is in memory. A sweep saves it in its run folder.
    pub fn named_grid(mut self, name: &str, grid: Grid) -> Self {
        let mut settings = Settings::default();
        if grid.0.terrain().is_some() {
            settings.costs = Some(Costs::Numbers);
        }
        let source = Source::Grid(NamedGrid {
            name: name.into(),
            grid: grid.0.into(),
        });
        self.flags.plan.entries.push(Entry::new(source, settings));
        self
    }

    /// Adds an undirected graph that is in memory. Each edge is two indices into `names`. It cannot be part of a
    /// sweep.
    ///
    /// ```
    /// use gridsweep::{Purpose, Request, Value};
    ///
    /// let triangle = Request::new().graph(&["a", "b", "c"], &[[0, 1], [1, 2], [2, 0]]);
    /// let cases = triangle.set("start", "a").load(Purpose::Count)?;
    /// assert_eq!(cases.only()?.values()?, [Value::Count(4.into())]);
    /// # Ok::<(), gridsweep::Error>(())
    /// ```
    pub fn graph(self, names: &[impl AsRef<str>], edges: &[[usize; 2]]) -> Self {
        self.with_graph(Graph::of_edges(names, edges, &[]))
    }

    /// As [`Request::graph`], with a weight for each edge. The question `route` takes the weights as its costs.
    pub fn weighted_graph(
        self,
        names: &[impl AsRef<str>],
        edges: &[[usize; 2]],
        weights: &[f64],
    ) -> Self {
        if weights.len() != edges.len() {
            let cause = format!(
                "there are {} weights for {} edges",
                weights.len(),
                edges.len()
            );
            return self.with_mistake(Error::usage(cause));
        }
        self.with_graph(Graph::of_edges(names, edges, weights))
    }

    fn with_graph(mut self, graph: Result<Graph, Refusal>) -> Self {
        if let Some(graph) = self.accept(graph.map_err(Error::usage)) {
            self.flags.plan.add(Source::Graph(graph.into()));
        }
        self
    }

    /// Starts from a plan file, which the other settings add to or override.
    pub fn plan(mut self, file: impl AsRef<Path>) -> Self {
        self.plan_file = Some(file.as_ref().into());
        self
    }

    /// Squares count from 0 where they are text: in [`Request::set`], in a file of pairs and in remedies. It is for
    /// callers that always count so. Unlike `--zero-based`, it never warns. A [`Square`] must then not be given.
    pub fn counting_from_zero(mut self) -> Self {
        self.flags.always_counts_from_zero = true;
        self
    }

    /// Sets how walks move.
    pub fn moves(mut self, moves: Moves) -> Self {
        self.flags.plan.settings.moves.give(moves);
        self
    }

    /// Joins the sides of every grid.
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.flags.plan.settings.wrap.give(wrap);
        self
    }

    /// Reads mazes with costs: `"numbers"`, or a cost for each symbol such as `".=1,S=3"`.
    pub fn costs(self, costs: &str) -> Self {
        self.set("costs", costs)
    }

    /// Sets how costs add up.
    pub fn cost_rule(mut self, rule: CostRule) -> Self {
        self.flags.plan.settings.cost_rule.give(rule);
        self
    }

    /// Adds a question.
    pub fn question(mut self, question: Question) -> Self {
        self.flags.plan.settings.questions.push(question);
        self
    }

    /// Adds a start.
    pub fn start(mut self, start: Start) -> Self {
        self.flags.plan.settings.starts.push(start.into());
        self
    }

    /// Adds a goal. A route ends at the nearest one.
    pub fn goal(mut self, goal: Square) -> Self {
        self.flags.plan.settings.goal.push(Start::At(goal).into());
        self
    }

    /// Counts only the walks whose number of moves is in this range.
    pub fn length(mut self, lengths: RangeInclusive<u32>) -> Self {
        if let Some(range) = self.accept(LengthRange::new(lengths).map_err(Error::usage)) {
            self.flags.plan.settings.length.give(range);
        }
        self
    }

    /// Asks for a count for each length.
    pub fn by_length(mut self) -> Self {
        self.flags.plan.settings.by_length = true;
        self
    }

    /// Counts only the walks that visit this square too.
    pub fn via(mut self, square: Square) -> Self {
        self.flags.plan.settings.via.push(Start::At(square).into());
        self
    }

    /// In a total, counts walks as one if a symmetry of the grid or a reversal turns one into the other.
    pub fn distinct(mut self) -> Self {
        self.flags.plan.settings.distinct = true;
        self
    }

    /// Adds a solver of your own, which is timed and checked like the built-in ones.
    pub fn solver(self, solver: impl Solver + 'static) -> Self {
        self.shared_solver(Arc::new(solver))
    }

    pub(crate) fn shared_solver(mut self, solver: Arc<dyn Solver>) -> Self {
        self.custom_solvers.push(Arc::new(Custom(solver)));
        self
    }

    /// Runs only the solvers of these names, as `--solver` does. Name your own too.
    pub fn only(mut self, names: &[&str]) -> Self {
        self.flags.plan.settings.solvers =
            Vec::from_iter(names.iter().map(|&name| name.into())).into();
        self
    }

    /// Adds an outside program that is started once a query. Programs need [`init`](crate::init).
    pub fn program(self, name: &str, command: &str) -> Self {
        self.with_program(name, command, CallMode::EachQuery)
    }

    /// Adds an outside program that prints `ready`, and then answers a line for each query.
    pub fn pipe(self, name: &str, command: &str) -> Self {
        self.with_program(name, command, CallMode::Piped)
    }

    /// Adds every program in a folder.
    pub fn programs(mut self, folder: impl AsRef<Path>) -> Self {
        self.flags.folders.push(folder.as_ref().into());
        self
    }

    /// Runs each solver that has the parameter once for each value: see [`Solver::with_parameter`].
    pub fn param(mut self, name: &str, values: &[&str]) -> Self {
        let values = values.iter().map(|&value| value.into()).collect();
        if let Some(parameter) = self.accept(Parameter::new(name, values).map_err(Error::usage)) {
            self.flags.plan.options.parameters.push(parameter);
        }
        self
    }

    /// Asks only this many of each scenario's queries, spread evenly over its buckets.
    pub fn queries(mut self, queries: usize) -> Self {
        self.flags.plan.settings.queries = self.positive("queries", queries);
        self
    }

    /// Makes every solver give each route within its measured time, and checks every route.
    pub fn with_routes(mut self) -> Self {
        self.flags.plan.settings.with_routes = true;
        self
    }

    /// Adds a thread count at which parallel solvers are timed.
    pub fn threads(mut self, threads: usize) -> Self {
        if let Some(threads) = self.positive("threads", threads) {
            self.flags.plan.options.threads.push(threads);
        }
        self
    }

    /// Takes exactly this many samples of each pass.
    pub fn samples(mut self, samples: usize) -> Self {
        self.flags.plan.options.samples = self.positive("samples", samples);
        self
    }

    /// Limits the time of a pass. Zero is no limit.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.flags.plan.options.timeout.give(Timeout::new(timeout));
        self
    }

    /// Limits the bytes that a solver may reserve.
    pub fn memory(mut self, bytes: u64) -> Self {
        self.flags.plan.options.memory.give(Memory(bytes));
        match bytes {
            0 => self.with_mistake(Error::usage("memory must be at least 1 byte")),
            _ => self,
        }
    }

    /// Lets `frontier` keep in this folder the layers that do not fit in memory.
    pub fn spill(mut self, folder: impl AsRef<Path>) -> Self {
        self.flags.plan.options.spill = Some(folder.as_ref().into());
        self
    }

    /// Writes the run of a sweep into this new or empty folder.
    pub fn out(mut self, folder: impl AsRef<Path>) -> Self {
        self.out = Some(folder.as_ref().into());
        self
    }

    /// Runs only what the folder lacks.
    pub fn resume(mut self) -> Self {
        self.flags.resume = true;
        self
    }

    /// Lets `monitor` follow the work and cancel it.
    pub fn monitor(mut self, monitor: &Monitor) -> Self {
        self.monitor = monitor.clone();
        self
    }

    pub(crate) fn with_mistake(mut self, mistake: Error) -> Self {
        self.first_mistake.get_or_insert(mistake);
        self
    }

    /// The value of `outcome`. If that is an error, it is kept to be reported at the end.
    fn accept<T>(&mut self, outcome: Result<T, impl Into<Error>>) -> Option<T> {
        match outcome {
            Ok(value) => Some(value),
            Err(mistake) => {
                self.first_mistake.get_or_insert(mistake.into());
                None
            }
        }
    }

    fn positive(&mut self, name: &str, count: usize) -> Option<Positive> {
        let positive = NonZeroUsize::new(count).map(Positive);
        self.accept(positive.ok_or_else(|| Error::usage(format!("{name} must be at least 1"))))
    }

    fn with_program(mut self, name: &str, command: &str, mode: CallMode) -> Self {
        let outcome = self.flags.add_program(name, command, mode);
        self.accept(outcome);
        self
    }

    /// Fails if a value that was given so far is bad.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.first_mistake.clone().map_or(Ok(()), Err)
    }

    /// The `--timeout` that was given, if it is a limit.
    pub(crate) fn given_timeout(&self) -> Option<Duration> {
        self.flags.plan.options.timeout.duration()
    }
}
