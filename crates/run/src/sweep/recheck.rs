//! Before a run is resumed, each program is asked one finished query again.
//!
//! The hash of a program's file says nothing of the modules that it imports, or of the data that it reads.

use std::sync::Arc;

use gridsweep_base::{CountExt, Result, Stop, usage_error};
use gridsweep_solve::{Answer, Fault, Precision, Solver, ValueExt};

use super::{
    classes::QueryOrder,
    pass::Pass,
    resume::{REMEDY, is_missing, is_settled},
    runner::Runner,
    trial::ASKED_AGAIN,
    workers::Workers,
};
use crate::{
    results::{Run, Status, TrialResult},
    units::Unit,
};

/// How much an outcome says about the program that gave it, from the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Significance {
    Error,
    /// "No route" and a count of 0 are what many a broken program prints.
    Zero,
    Answer,
}

/// A query that a program has finished.
struct Finished<'r> {
    unit: Arc<Unit>,
    trial: &'r TrialResult,
    query: usize,
    significance: Significance,
}

impl Runner {
    /// Refuses to go on if a program no longer answers as the run says that it did. Nothing is recorded.
    pub(super) fn check_programs_repeat(&self, run: &Run) -> Result<()> {
        let mut workers = Workers::default();
        for (program, finished) in self.queries_to_repeat(run) {
            let mut ask = || -> Result<Option<String>> {
                let again = workers.run(finished.trial.threads, || {
                    self.ask_again(&*program, &finished)
                })?;
                if matches!(again, Err(Stop::Interrupted)) {
                    return Err(Stop::Interrupted.into());
                }
                Ok(finished.difference(again))
            };
            // A program that differs in another way each time is erratic, and need not have changed.
            if let Some(difference) = ask()?
                && ask()?.as_ref() == Some(&difference)
                && ask()?.as_ref() == Some(&difference)
            {
                let Finished { unit, trial, .. } = &finished;
                let start = unit.problem.queries[finished.query].start();
                usage_error!(
                    "cannot resume, as the program {} has changed, or a file that it loads, or its limits (on {} from {}, {difference}): {REMEDY}",
                    trial.info.name,
                    unit.header.instance,
                    unit.problem.name_of(start)
                );
            }
        }
        Ok(())
    }

    /// For each program, the first of its most significant queries.
    fn queries_to_repeat<'r>(&self, run: &'r Run) -> Vec<(Arc<dyn Solver>, Finished<'r>)> {
        let mut programs = self.roster.programs(None);
        programs.retain(|program| is_steady(&program.info().name, run));
        let mut chosen = Vec::from_iter(programs.iter().map(|_| None::<Finished>));
        let is_final = |choice: &Option<Finished>| matches!(choice, Some(finished) if finished.significance == Significance::Answer);
        let mut units = self.units.load().flatten().map(Arc::new);
        while !chosen.iter().all(is_final)
            && let Some(unit) = units.next()
        {
            let Some(recorded) = run.unit(&unit.header.key) else {
                continue;
            };
            let order = QueryOrder::new(&unit.problem, false);
            for (program, choice) in programs.iter().zip(&mut chosen) {
                let name = program.info().name;
                let mut trials = recorded.trials.iter();
                if let Some(trial) = trials.find(|trial| trial.info.name == name) {
                    self.improve(choice, &unit, &order, trial);
                }
            }
        }
        let mut to_repeat = Vec::new();
        for finished in chosen.into_iter().flatten() {
            let mut programs = self
                .roster
                .programs(finished.unit.file.as_ref())
                .into_iter();
            let program = programs.find(|program| program.info().name == finished.trial.info.name);
            to_repeat.extend(program.map(|program| (program, finished)));
        }
        to_repeat
    }

    /// Replaces `choice` if `trial` has a more significant query.
    fn improve<'r>(
        &self,
        choice: &mut Option<Finished<'r>>,
        unit: &Arc<Unit>,
        order: &QueryOrder,
        trial: &'r TrialResult,
    ) {
        // In a process that answers many queries, a later answer may depend on the earlier ones.
        let repeatable = if self.roster.starts_for_each_query(&trial.info) {
            usize::MAX
        } else {
            1
        };
        for class in order.for_solver(&trial.info).iter().take(repeatable) {
            let significance = match (trial.own_answer(class.leader), trial.failure(class.leader)) {
                (Some(answer), _) if answer.value.count().is(0) => Significance::Zero,
                (Some(_), _) => Significance::Answer,
                (_, Some(failure))
                    if failure.status == Status::Error && !self.retries(trial, class.leader) =>
                {
                    Significance::Error
                }
                _ => continue,
            };
            if Some(significance) > choice.as_ref().map(|finished| finished.significance) {
                *choice = Some(Finished {
                    unit: unit.clone(),
                    trial,
                    query: class.leader,
                    significance,
                });
            }
        }
    }

    /// Whether this session will ask the query anyway, and replace its row.
    fn retries(&self, trial: &TrialResult, query: usize) -> bool {
        let limits = self.limits_of(&trial.info);
        !is_settled(trial, limits, self.policy()) && is_missing(trial, query, limits)
    }

    fn ask_again(&self, program: &dyn Solver, finished: &Finished) -> Result<Answer, Stop> {
        let Finished { unit, trial, .. } = finished;
        let queries = &unit.problem.queries;
        let order = QueryOrder::new(&unit.problem, false);
        let classes = order.for_solver(&trial.info).iter();
        // A batch gets the very input that it had before.
        let problem = unit
            .problem
            .with_queries(classes.map(|class| queries[class.leader]).collect());
        let budget = self.budget(unit, self.limits_of(&trial.info), Arc::default());
        Pass::prepare(program, &problem, &budget)?.answer(queries[finished.query])
    }
}

/// Whether the run has trials of the program, and does not already show it to answer differently each time.
fn is_steady(name: &str, run: &Run) -> bool {
    let trials = || {
        let trials = run.trials().map(|(_, trial)| trial);
        trials.filter(|trial| trial.info.name == name)
    };
    let mut faults = trials().flat_map(|trial| trial.faults.values());
    trials().next().is_some() && !faults.any(|cause| cause.contains(ASKED_AGAIN))
}

impl Finished<'_> {
    /// How `again` differs from the recorded outcome, if it does.
    fn difference(&self, again: Result<Answer, Stop>) -> Option<String> {
        let (first, again) = match (self.trial.answer(self.query), again) {
            (None, Err(_)) => return None,
            (None, Ok(again)) => return Some(format!("it failed, and now gives {}", again.value)),
            (Some(first), Err(stop)) => {
                return Some(format!("it gave {}, and now fails: {stop}", first.value));
            }
            (Some(first), Ok(again)) => (first, again),
        };
        if !first.is_repeated_by(&again.value, &self.trial.info) {
            return Some(format!(
                "it gave {}, and now gives {}",
                first.value.in_full(),
                again.value.in_full()
            ));
        }
        match (self.trial.faults.get(&self.query), self.fault_of(again)) {
            (None, Some(fault)) => Some(format!("now {fault}")),
            (Some(fault), None) => Some(format!("it is no longer true that {fault}")),
            _ => None,
        }
    }

    fn fault_of(&self, answer: Answer) -> Option<Fault> {
        let problem = &self.unit.problem;
        let (query, claimed) = (problem.queries[self.query], answer.value.length());
        let extras = answer.extras?;
        let of_route = extras
            .trace
            .and_then(|trace| trace.fault(problem, query, claimed, Precision::Stated));
        extras.fault.or(of_route)
    }
}
