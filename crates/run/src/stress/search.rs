//! Tests each of the user's solvers in turn, on generated cases or on the failures of a run, and shrinks what fails.

use std::{
    collections::HashMap,
    path::Path,
    sync::{Arc, atomic::Ordering::Relaxed},
    time::{Duration, Instant},
};

use gridsweep_base::{Error, Meter, Result, Stop, input_error, usage_error};
use gridsweep_formats::Costs;
use gridsweep_plan::{Entry, Placeholder, Plan, Program, Purpose, Settings, Source, Timeout};
use gridsweep_solve::{Origin, Rules, Solver, grid::Size};

use super::{
    case::TestCase,
    generate::ALWAYS_TRIED,
    harness::{Counterexample, FailureKind, Harness, Task, Verdict},
    shrink::Shrinker,
};
use crate::{
    results::{Diagnosis, Run, Status, TrialResult, UnitResult},
    sweep::{PassLimit, Runner, Turn, Workers, asking_order},
    units::{InstanceKind, Unit, UnitHeader, instances},
};

const SEARCH_TIME: Timeout = Timeout::seconds(30);
/// The search ends if this many cases in a row cannot be given to the solver.
const MAX_UNUSABLE: usize = 500;
/// The user's own instances take turns with the generated cases, after this many of those or this share of the search.
const CASES_BEFORE_OWN: usize = 40;
const SHARE_BEFORE_OWN: f64 = 0.5;
/// How often a failure must recur before it is shrunk, and afterwards.
const REPEATS_BEFORE: usize = 3;
const REPEATS_AFTER: usize = 20;
/// No further repeat begins after this long.
const REPEATING_TIME: Duration = Duration::from_secs(3);
/// While a timeout is shrunk, a try gets this long at first, or this many times as long as the slowest that passed.
const SHORTEST_LIMIT: Duration = Duration::from_millis(250);
const LIMIT_FACTOR: u32 = 4;
/// A solver is said to follow other rules only if it is right under them on this many more cases.
const CASES_FOR_OTHER_RULES: usize = 60;

/// What became of one solver. One that fails with the start on the goal, and elsewhere too, has two.
pub struct Finding {
    pub solver: String,
    pub tried: Tried,
    pub conclusion: Conclusion,
}

/// The cases that the solver passed.
#[derive(Default)]
pub struct Tried {
    pub cases: usize,
    pub queries: usize,
    /// The case with the largest grid.
    pub largest: Option<UnitHeader>,
    slowest: Duration,
}

pub enum Conclusion {
    Passed,
    Failed(Box<StressFailure>),
    /// It failed in the run, and passes the same queries now.
    NotRepeated,
    /// It could be given no case, for this reason.
    Untested(String),
    Interrupted,
}

pub struct StressFailure {
    pub example: Counterexample,
    /// The solver, with its parameters filled in, if it is an outside program.
    pub program: Option<Program>,
    /// The size of the grid on which the failure was found.
    pub found_on: Size,
    pub shrunk: Shrunk,
    /// Only a failure to find a route has one.
    pub diagnosis: Option<Diagnosis>,
    /// The other rules under which the solver is right, on this case and on many more.
    pub right_under: Option<Rules>,
    /// Whether the solver passed no case, and was given files in a format that it may not know.
    pub may_need_format: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shrunk {
    Fully,
    UntilInterrupted,
    /// The case is as it was found, since the solver is slow on it and ends on smaller ones.
    NotAsSlow,
    /// The case is the user's own file, since the solver passes a copy of its maze.
    NotAsOnlyInOriginal,
    /// The case is as it was found, since the solver does not always fail on one input.
    NotAsIntermittent {
        failures: usize,
        runs: usize,
    },
}

/// Tests each outside program and custom solver on generated cases.
pub fn search(runner: &Runner) -> Result<Vec<Finding>> {
    let solvers = runner.roster.external_solvers(&runner.plan);
    if solvers.is_empty() {
        usage_error!(
            "there is no program to test: add --pipe, --program or --programs, or name a run's folder"
        );
    }
    let named = named_tasks(runner)?;
    if let (true, Some(file)) = (named.is_empty(), runner.units.unreadable().next()) {
        input_error!("{file}");
    }
    test_each(runner, solvers, |tester| {
        if named.is_empty() {
            tester.search(&default_tasks(runner, &*tester.solver))
        } else {
            tester.search(&named)
        }
    })
}

/// Shrinks a failure of each outside program and custom solver that failed in `run`, whose plan the runner has.
pub fn shrink_run(runner: &Runner, run: &Run) -> Result<Vec<Finding>> {
    let mut solvers = runner.roster.external_solvers(&runner.plan);
    solvers.retain(|solver| !failures_in(run, &solver.info().name).is_empty());
    let mut findings = Vec::new();
    for (_, trial) in run.trials() {
        let name = &trial.info.name;
        let is_known = solvers.iter().any(|solver| solver.info().name == *name)
            || findings
                .iter()
                .any(|finding: &Finding| finding.solver == *name);
        if trial.info.origin != Origin::BuiltIn && !is_known && trial.first_failed().is_some() {
            findings.push(Finding {
                solver: name.clone(),
                tried: Tried::default(),
                conclusion: Conclusion::Untested("this command has no such solver".into()),
            });
        }
    }
    let tasks = named_tasks(runner)?;
    findings.extend(test_each(runner, solvers, |tester| {
        tester.repeat_run(run, &tasks)
    })?);
    Ok(findings)
}

/// The trials in which the solver of this name failed, from the smallest grid.
fn failures_in<'r>(run: &'r Run, name: &str) -> Vec<(&'r UnitResult, &'r TrialResult)> {
    let mut trials = Vec::from_iter(run.trials());
    trials.retain(|(_, trial)| trial.info.name == name && trial.first_failed().is_some());
    trials.sort_by_key(|(unit, _)| unit.header.size.area());
    trials
}

fn test_each(
    runner: &Runner,
    solvers: Vec<Arc<dyn Solver>>,
    test: impl Fn(&mut Tester) -> Result<Conclusion> + Sync,
) -> Result<Vec<Finding>> {
    let folder = tempfile::Builder::new().prefix("gridsweep-").tempdir()?;
    let threads = runner.roster.threads.last().copied().unwrap_or(1);
    let mut workers = Workers::default();
    let mut findings = Vec::new();
    runner.progress.begin_units(solvers.len());
    for solver in solvers {
        let name = solver.info().name;
        if runner.progress.interrupt.load(Relaxed) {
            findings.push(Finding {
                solver: name,
                tried: Tried::default(),
                conclusion: Conclusion::Interrupted,
            });
            continue;
        }
        let mut tester = Tester {
            runner,
            solver,
            folder: folder.path(),
            meter: runner
                .progress
                .begin_pass(name.clone(), Turn::last_of(1), None),
            tried: Tried::default(),
            on_goal: None,
        };
        let conclusion = match workers.run(threads, || test(&mut tester))? {
            Err(Error::Stopped(Stop::Interrupted)) => Conclusion::Interrupted,
            Err(Error::Usage(refusal)) => Conclusion::Untested(refusal.to_string()),
            conclusion => conclusion?,
        };
        if tester.on_goal.is_none() || matches!(conclusion, Conclusion::Failed(_)) {
            findings.push(Finding {
                solver: name.clone(),
                tried: tester.tried,
                conclusion,
            });
        }
        if let Some(conclusion) = tester.on_goal {
            findings.push(Finding {
                solver: name,
                tried: Tried::default(),
                conclusion,
            });
        }
        runner.progress.end_unit();
    }
    Ok(findings)
}

/// A task for each kind of problem among the plan's instances, with the instance that best shows their file format.
fn named_tasks(runner: &Runner) -> Result<Vec<Task>> {
    let instances = instances(&runner.plan)?.into_iter();
    let settings: HashMap<String, Arc<Settings>> = instances
        .map(|instance| (instance.name, instance.settings))
        .collect();
    let clarity = |unit: &Unit| {
        let (problem, size) = (&unit.problem, unit.header.size);
        let is_text =
            unit.file.is_some() && unit.placement.is_none() && !problem.grid.has_thin_walls();
        let has_walls = problem.grid.open_count() < size.area();
        (
            is_text,
            has_walls,
            problem.grid.open_count() > 4,
            size.rows != size.cols,
        )
    };
    let mut tasks: Vec<Task> = Vec::new();
    for unit in runner.units.load().flatten() {
        let Some(settings) = settings.get(&unit.header.instance) else {
            continue;
        };
        let position = tasks.iter().position(|task| is_of_task(&unit, task));
        let is_clearer =
            |index: usize| Some(clarity(&unit)) > tasks[index].sample.as_ref().map(clarity);
        if position.is_none_or(is_clearer) {
            let task = Task {
                settings: Settings::clone(settings),
                question: unit.header.rules.question,
                is_board: unit.header.kind() == InstanceKind::Board,
                sample: Some(unit),
            };
            match position {
                Some(index) => tasks[index] = task,
                None => tasks.push(task),
            }
        }
    }
    Ok(tasks)
}

fn is_of_task(unit: &Unit, task: &Task) -> bool {
    let kind = |unit: &Unit| (unit.header.problem_kind(), unit.header.kind());
    task.sample
        .as_ref()
        .is_some_and(|sample| kind(sample) == kind(unit))
}

/// The tasks of a plan that names no instance. A program that is given no walls gets boards, and any other gets mazes.
fn default_tasks(runner: &Runner, solver: &dyn Solver) -> Vec<Task> {
    let mut settings = runner.plan.settings.clone();
    let is_board = match runner.roster.program_of(&solver.info()) {
        Some(program) => {
            if program.uses(Placeholder::Costs) {
                settings.costs.get_or_insert(Costs::Numbers);
            }
            !Placeholder::OF_FILES
                .into_iter()
                .chain([Placeholder::Contents])
                .any(|file| program.uses(file))
        }
        None => false,
    };
    let source = if is_board {
        Source::Boards(Size { rows: 1, cols: 1 }.into())
    } else {
        Source::mazes(Path::new(""))
    };
    let plan = Plan {
        entries: vec![Entry::new(source, settings)],
        ..Plan::default()
    };
    let settings = &plan.with_defaults(Purpose::Sweep).entries[0].settings;
    let task = |&question| Task {
        settings: settings.clone(),
        question,
        is_board,
        sample: None,
    };
    settings.questions.iter().map(task).collect()
}

/// The work on one solver.
struct Tester<'r> {
    runner: &'r Runner,
    solver: Arc<dyn Solver>,
    folder: &'r Path,
    meter: Arc<Meter>,
    tried: Tried,
    /// A failure with the start on the goal. Many libraries have one, so the search goes on without such queries.
    on_goal: Option<Conclusion>,
}

/// The state of the search on one task.
struct TaskSearch<'r> {
    harness: Harness<'r>,
    /// The fewest open squares of a case that had too many walks.
    too_large: usize,
}

impl<'r> Tester<'r> {
    fn harness(&self, task: &Task) -> Result<Harness<'r>> {
        Harness::new(self.runner, self.solver.clone(), task, self.folder)
    }

    fn search(&mut self, tasks: &[Task]) -> Result<Conclusion> {
        let options = &self.runner.plan.options;
        let tries = options.tries.map_or(usize::MAX, |tries| tries.get());
        let time = match options.search_time.given() {
            None if options.tries.is_some() => Timeout::Never,
            given => given.copied().unwrap_or(SEARCH_TIME),
        };
        let began = Instant::now();
        let deadline = time.duration().and_then(|time| began.checked_add(time));

        let mut refusal = String::new();
        let mut searches = Vec::new();
        for task in tasks {
            match self.harness(task) {
                Ok(harness) => searches.push((
                    task,
                    TaskSearch {
                        harness,
                        too_large: usize::MAX,
                    },
                )),
                Err(error) => refusal = error.to_string(),
            }
        }
        let mut own_units = self.runner.units.load().flatten();
        let mut last_usable = 0;
        let mut share_spent = 0.0;
        for number in 0.. {
            let is_spent = self.tried.cases >= tries
                || deadline.is_some_and(|deadline| Instant::now() >= deadline);
            if number >= ALWAYS_TRIED && is_spent || number > last_usable + MAX_UNUSABLE {
                break;
            }
            let limit = PassLimit {
                last_query_at: deadline.filter(|_| number >= ALWAYS_TRIED),
                ..PassLimit::default()
            };
            let own = (number >= CASES_BEFORE_OWN || share_spent >= SHARE_BEFORE_OWN)
                .then(|| own_units.next())
                .flatten();
            for (task, search) in &mut searches {
                let generated = search.harness.kind.case(self.seed(), number);
                let mut cases = Vec::from_iter(generated.map(|case| (case, None)));
                if let Some(unit) = own.as_ref().filter(|unit| is_of_task(unit, task)) {
                    let case = TestCase::of(&unit.problem, &asking_order(&unit.problem));
                    cases.extend(case.map(|case| (case, search.harness.original_of(unit))));
                }
                for (mut case, original) in cases {
                    if self.on_goal.is_some() {
                        case.queries.retain(|ends| ends.start != ends.goal);
                    }
                    let open = case.squares.iter().flatten().count();
                    if open >= search.too_large || case.queries.is_empty() {
                        continue;
                    }
                    match search
                        .harness
                        .test_with(&case, original.as_deref(), limit)?
                    {
                        Verdict::Failed(example)
                            if example.starts_on_goal() && self.on_goal.is_none() =>
                        {
                            self.on_goal = Some(self.conclude(&search.harness, example)?);
                        }
                        Verdict::Failed(example) => return self.conclude(&search.harness, example),
                        Verdict::Passed(unit, time) => {
                            self.tried.add(&unit, time);
                            last_usable = number;
                        }
                        Verdict::Unusable(cause) => refusal = cause,
                        Verdict::TooLarge => search.too_large = open,
                    }
                }
            }
            let Tried { cases, queries, .. } = self.tried;
            let of_time = time
                .duration()
                .map_or(0.0, |time| began.elapsed().div_duration_f64(time));
            share_spent = of_time.max(cases as f64 / tries as f64);
            self.meter.set_pass(share_spent);
            self.meter
                .set_stage(format!("right on {cases} grids, with {queries} queries"));
        }
        Ok(match self.tried.cases {
            0 => Conclusion::Untested(refusal),
            _ => Conclusion::Passed,
        })
    }

    fn seed(&self) -> u64 {
        self.runner.plan.settings.seed.given().copied().unwrap_or(1)
    }

    /// Asks the failed queries of a run again, until one fails: first alone, and then after those that came before it.
    fn repeat_run(&mut self, run: &Run, tasks: &[Task]) -> Result<Conclusion> {
        let mut conclusion = Conclusion::Untested(
            "the instances that it failed on are gone, or have changed".into(),
        );
        for (recorded, trial) in failures_in(run, &self.solver.info().name) {
            let is_recorded =
                |unit: &Unit| unit.header.key.content_hash() == recorded.header.key.content_hash();
            // Files in two formats may hold the same maze. Another name serves only if the file was renamed.
            let copies = || self.runner.units.load().flatten().filter(is_recorded);
            let named = copies().find(|unit| unit.header.instance == recorded.header.instance);
            let Some(unit) = named.or_else(|| copies().next()) else {
                continue;
            };
            let Some(task) = tasks.iter().find(|task| is_of_task(&unit, task)) else {
                continue;
            };
            // The failure may need the symbols of this very maze, so another shows the format only if it cannot.
            let own_task = Task {
                settings: task.settings.clone(),
                sample: Some(unit.clone()),
                ..*task
            };
            let harness = self.harness(&own_task).or_else(|_| self.harness(task))?;
            let original = harness.original_of(&unit);
            let order = asking_order(&unit.problem);
            let Some(failed) = order.iter().position(|&query| trial.has_failed(query)) else {
                continue;
            };
            for asked in [&order[failed..=failed], &order[..=failed], &order[..]] {
                let Some(case) = TestCase::of(&unit.problem, asked) else {
                    usage_error!(
                        "stress cannot shrink {}, which has thin walls",
                        unit.header.instance
                    );
                };
                self.meter
                    .set_stage(format!("asking again on {}", unit.header.instance));
                conclusion =
                    match harness.test_with(&case, original.as_deref(), PassLimit::default())? {
                        Verdict::Failed(example) => return self.conclude(&harness, example),
                        Verdict::Passed(..) => Conclusion::NotRepeated,
                        Verdict::Unusable(cause) => Conclusion::Untested(cause),
                        Verdict::TooLarge => {
                            let cause = format!(
                                "{} has too many walks for a plain search",
                                unit.header.instance
                            );
                            return Ok(Conclusion::Untested(cause));
                        }
                    };
            }
        }
        Ok(conclusion)
    }

    /// Shrinks a failure and explains it. An interrupt keeps the smallest failure so far.
    fn conclude(&self, harness: &Harness, mut example: Box<Counterexample>) -> Result<Conclusion> {
        self.meter.set_pass(0.0);
        let found_on = example.case.size;
        let shrunk = match self.shrink(harness, &mut example) {
            Err(Error::Stopped(Stop::Interrupted)) => Shrunk::UntilInterrupted,
            shrunk => shrunk?,
        };
        let diagnosis = example.pass.diagnosis(&example.unit, example.query);
        let mut right_under = None;
        for &rules in diagnosis
            .iter()
            .flat_map(|diagnosis| &diagnosis.right_under)
        {
            if shrunk == Shrunk::Fully && self.is_always_right(&harness.with_rules(rules)) {
                right_under = Some(rules);
                break;
            }
        }
        let mut program = harness.program().cloned();
        for (name, value) in &self.solver.info().parameters {
            program = program.map(|program| program.with_parameter(name, value).unwrap_or(program));
        }
        let failure = StressFailure {
            example: *example,
            program,
            found_on,
            shrunk,
            diagnosis,
            right_under,
            may_need_format: harness.guesses_format && self.tried.cases == 0,
        };
        Ok(Conclusion::Failed(failure.into()))
    }

    /// Replaces `example` with the smallest failure that is sure to be one.
    fn shrink(&self, harness: &Harness, example: &mut Box<Counterexample>) -> Result<Shrunk> {
        if example.is_original && fails_only_in_original(harness, example)? {
            return Ok(Shrunk::NotAsOnlyInOriginal);
        }
        if example.kind == FailureKind::NoAnswer(Status::Timeout) {
            return self.shrink_timeout(harness, example);
        }
        let again = match repeat(harness, &example.case, REPEATS_BEFORE)? {
            Repeated::Always(again) => again,
            Repeated::Sometimes(intermittent) => return Ok(intermittent),
        };
        let mut shrinker = Shrinker::new(harness, again, PassLimit::default(), &self.meter);
        let ending = shrinker
            .run()
            .and_then(|()| repeat(harness, &shrinker.smallest.case, REPEATS_AFTER));
        if let Ok(Repeated::Sometimes(intermittent)) = ending {
            return Ok(intermittent);
        }
        *example = shrinker.smallest;
        ending.map(|_| Shrunk::Fully)
    }

    /// Waiting out the whole limit on every try would take many minutes. So it shrinks with a shorter one, and then
    /// checks the result with the whole limit. If that passes, it begins again with more time.
    fn shrink_timeout(
        &self,
        harness: &Harness,
        example: &mut Box<Counterexample>,
    ) -> Result<Shrunk> {
        let mut time = SHORTEST_LIMIT.max(self.tried.slowest * LIMIT_FACTOR);
        loop {
            let limit = PassLimit {
                timeout: Some(time),
                ..PassLimit::default()
            };
            let Verdict::Failed(again) = harness.test(&example.case, limit)? else {
                return Ok(Shrunk::NotAsIntermittent {
                    failures: 1,
                    runs: 2,
                });
            };
            let mut shrinker = Shrinker::new(harness, again, limit, &self.meter);
            shrinker.run()?;
            if let Verdict::Failed(smallest) =
                harness.test(&shrinker.smallest.case, PassLimit::default())?
            {
                *example = smallest;
                return Ok(Shrunk::Fully);
            }
            time *= LIMIT_FACTOR;
            if Timeout::After(time) > self.runner.time_for_a_query(&self.solver.info()) {
                return Ok(Shrunk::NotAsSlow);
            }
        }
    }

    fn is_always_right(&self, harness: &Harness) -> bool {
        self.meter.set_stage("trying other rules".into());
        let mut cases = (0..CASES_FOR_OTHER_RULES)
            .filter_map(|number| harness.kind.case(self.seed(), 2 * number));
        cases.all(|case| {
            !matches!(
                harness.test(&case, PassLimit::default()),
                Ok(Verdict::Failed(_)) | Err(_)
            )
        })
    }
}

/// Whether the solver keeps failing on the user's own file, and never on a copy of its maze.
fn fails_only_in_original(harness: &Harness, example: &Counterexample) -> Result<bool> {
    let fails = |original: Option<&str>| -> Result<bool> {
        let verdict = harness.test_with(&example.case, original, PassLimit::default())?;
        Ok(matches!(verdict, Verdict::Failed(_)))
    };
    for _ in 0..REPEATS_BEFORE {
        if fails(None)? || !fails(Some(&example.files.maze))? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// How a case that had failed went when it was tested again.
enum Repeated {
    Always(Box<Counterexample>),
    Sometimes(Shrunk),
}

/// Tests a case that has failed once, up to `times` more.
fn repeat(harness: &Harness, case: &TestCase, times: usize) -> Result<Repeated> {
    let began = Instant::now();
    let (mut last, mut failures, mut runs) = (None, 1, 1);
    while runs <= times && (runs == 1 || began.elapsed() < REPEATING_TIME) {
        runs += 1;
        if let Verdict::Failed(again) = harness.test(case, PassLimit::default())? {
            failures += 1;
            last = Some(again);
        }
    }
    Ok(match last {
        Some(last) if failures == runs => Repeated::Always(last),
        _ => Repeated::Sometimes(Shrunk::NotAsIntermittent { failures, runs }),
    })
}

impl Tried {
    fn add(&mut self, unit: &Unit, time: Duration) {
        self.cases += 1;
        self.queries += unit.problem.queries.len();
        self.slowest = self.slowest.max(time);
        if self
            .largest
            .as_ref()
            .is_none_or(|largest| largest.size.area() < unit.header.size.area())
        {
            self.largest = Some(unit.header.clone());
        }
    }
}
