//! Tests each of the user's solvers in turn, on generated cases or on the failures of a run, until one case fails.

use std::{
    path::Path,
    sync::{Arc, atomic::Ordering::Relaxed},
    time::Instant,
};

use gridsweep_base::{ColdSort, Error, Meter, Result, Stop, input_error, usage_error};
use gridsweep_plan::Timeout;
use gridsweep_solve::{Origin, Solver};

use super::{
    case::TestCase,
    examine::examine,
    finding::{Conclusion, Finding, Tried},
    generate::ALWAYS_TRIED,
    harness::{Counterexample, Harness, Verdict},
    task::{Task, default_tasks, is_of_task, named_tasks},
};
use crate::{
    results::{Run, TrialResult, UnitResult},
    sweep::{PassLimit, Runner, Turn, Workers, asking_order},
    units::Unit,
};

const SEARCH_TIME: Timeout = Timeout::seconds(30);
/// The search ends if this many cases in a row cannot be given to the solver.
const MAX_UNUSABLE: usize = 500;
/// The user's own instances take turns with the generated cases, after this many of those or this share of the search.
const CASES_BEFORE_OWN: usize = 40;
const SHARE_BEFORE_OWN: f64 = 0.5;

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
    trials.cold_sort_by_key(|(unit, _)| unit.header.size.area());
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
                let generated = search.harness.generated_case(number);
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

    fn conclude(&self, harness: &Harness, example: Box<Counterexample>) -> Result<Conclusion> {
        let failure = examine(harness, example, &self.tried, &self.meter)?;
        Ok(Conclusion::Failed(failure.into()))
    }
}
