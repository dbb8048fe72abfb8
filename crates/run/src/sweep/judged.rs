//! An untimed pass of one of the user's solvers, judged at once as a sweep would judge it. Nothing is recorded.

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use gridsweep_base::{Budget, Count, Result, Stop};
use gridsweep_plan::Timeout;
use gridsweep_solve::{
    Answer, Fault, Info, Problem, Question, QuestionExt, Solver, Start, Trace, Value, ValueExt,
    any_walk, auto,
};

use super::{
    classes::QueryOrder,
    diagnosis::{KeptRoutes, diagnose, reference_trial},
    pass::{Pass, failure_for},
    runner::Runner,
    untimed::answer_all,
};
use crate::{
    results::{Diagnosis, Outcome, TrialResult, UnitResult, judge},
    units::Unit,
};

/// The time that a built-in solver gets for counting the walks of one case.
const COUNTING_TIMEOUT: Timeout = Timeout::seconds(5);
/// A search that tries every walk may fairly run out of time on a grid that has more than this many.
const FEW_WALKS: u64 = 1_000_000;
/// A solver that gives no route with its answers is asked for this many afterwards, as in a sweep.
const MAX_TRACED: usize = 16;

/// Limits on a pass, besides those of the plan.
#[derive(Clone, Copy, Default)]
pub struct PassLimit {
    pub timeout: Option<Duration>,
    /// No query is begun after this moment, but for the first.
    pub last_query_at: Option<Instant>,
}

pub struct JudgedPass {
    /// The solver's trial comes first, and then that of a built-in solver if one was needed.
    pub result: UnitResult,
    /// The unit's queries, in the order in which they are asked.
    pub order: Vec<usize>,
    pub(crate) faults: BTreeMap<usize, Fault>,
    routes: KeptRoutes,
}

impl JudgedPass {
    pub fn trial(&self) -> &TrialResult {
        &self.result.trials[0]
    }

    pub fn diagnosis(&self, unit: &Unit, query: usize) -> Option<Diagnosis> {
        diagnose(
            unit,
            self.trial(),
            query,
            &self.routes,
            &Budget::unlimited(),
        )
        .ok()?
    }

    fn add_answer(&mut self, index: usize, mut answer: Answer, problem: &Problem) {
        if let Some(extras) = answer.extras.take() {
            if let Some(trace) = extras.trace {
                self.add_route(index, &mut answer, trace, problem);
            }
            self.faults.extend(extras.fault.map(|fault| (index, fault)));
        }
        self.result.trials[0].outcomes[index] = Some(Outcome::Solved(answer));
    }

    fn add_route(&mut self, index: usize, answer: &mut Answer, trace: Trace, problem: &Problem) {
        let fault = answer.check_route(
            &trace,
            problem,
            problem.queries[index],
            self.trial().info.origin,
        );
        self.faults.extend(fault.map(|fault| (index, fault)));
        self.routes.keep(index, &trace.route);
    }
}

/// A problem's queries, in the order in which a sweep asks them.
pub fn asking_order(problem: &Problem) -> Vec<usize> {
    let order = QueryOrder::new(problem, false);
    order
        .for_solver(&Info::new(""))
        .iter()
        .map(|class| class.leader)
        .collect()
}

impl Runner {
    /// Asks the unit's queries up to the first that gets no answer. `None` if the right answers take too long to find.
    pub(crate) fn judged_pass(
        &self,
        unit: &Unit,
        solver: &dyn Solver,
        limit: PassLimit,
    ) -> Result<Option<JudgedPass>> {
        let mut trial = TrialResult::new(solver.info(), 1);
        trial.outcomes.resize(unit.problem.queries.len(), None);
        let mut judged = JudgedPass {
            result: UnitResult::new(unit),
            order: asking_order(&unit.problem),
            faults: BTreeMap::new(),
            routes: KeptRoutes::default(),
        };
        judged.result.trials.push(trial);
        self.ask(&mut judged, unit, solver, limit)?;
        let causes = judged
            .faults
            .iter()
            .map(|(&query, fault)| (query, fault.to_string()));
        judged.result.trials[0].faults = causes.collect();

        match self.add_right_answers(&mut judged.result, unit) {
            Err(Stop::Interrupted) => Err(Stop::Interrupted.into()),
            Err(_) => Ok(None),
            Ok(()) => {
                judge(&mut judged.result);
                Ok(Some(judged))
            }
        }
    }

    fn ask(
        &self,
        judged: &mut JudgedPass,
        unit: &Unit,
        solver: &dyn Solver,
        limit: PassLimit,
    ) -> Result<()> {
        let whole = &unit.problem;
        let order = judged.order.clone();
        let problem = whole.with_queries(order.iter().map(|&index| whole.queries[index]).collect());
        let mut limits = self.limits_of(&solver.info());
        if let Some(timeout) = limit.timeout {
            limits.timeout = limits.timeout.min(Timeout::After(timeout));
        }
        let budget = self.budget(unit, limits, Arc::default());
        let fail = |judged: &mut JudgedPass, index: usize, stop: Stop| {
            let failure = failure_for(stop, &budget, limits)?;
            judged.result.trials[0].outcomes[index] = Some(Outcome::Failed(failure));
            Ok(())
        };

        let mut pass = match Pass::prepare(solver, &problem, &budget) {
            Ok(pass) => pass,
            Err(stop) => return fail(judged, order[0], stop),
        };
        for &index in &order {
            match pass.answer(whole.queries[index]) {
                Ok(answer) => judged.add_answer(index, answer, whole),
                Err(stop) => return fail(judged, index, stop),
            }
            if limit
                .last_query_at
                .is_some_and(|last| Instant::now() > last)
            {
                return Ok(());
            }
        }
        if whole.rules.question != Question::Route || whole.wants_routes {
            return Ok(());
        }
        for &index in order.iter().take(MAX_TRACED) {
            match (
                pass.trace(whole.queries[index], &budget),
                judged.trial().answer(index).cloned(),
            ) {
                (Ok(Some(trace)), Some(mut answer)) => {
                    judged.add_route(index, &mut answer, trace, whole);
                    judged.add_answer(index, answer, whole);
                }
                (Err(stop @ (Stop::Failed(_) | Stop::Interrupted)), _) => {
                    return fail(judged, index, stop);
                }
                _ => break,
            }
        }
        Ok(())
    }

    /// A solver that shows a walk needs no count. Only its claims that there is none are searched.
    fn add_right_answers(&self, result: &mut UnitResult, unit: &Unit) -> Result<(), Stop> {
        let (problem, trial) = (&unit.problem, &result.trials[0]);
        let budget = self.reference_budget(unit);
        let answers = || {
            (0..problem.queries.len())
                .filter_map(|query| Some((query, &trial.answer(query)?.value)))
        };
        if answers().any(|(_, value)| *value == Value::Walk) {
            for (query, _) in answers().filter(|(_, value)| value.bare_existence().is_some()) {
                let walk = any_walk(problem, problem.queries[query], &budget)?;
                result.has_walk.insert(query, walk.is_some());
            }
            return Ok(());
        }
        let asked = Vec::from_iter(
            (0..problem.queries.len()).filter(|&query| trial.outcome(query).is_some()),
        );
        result
            .trials
            .push(reference_trial(problem, &asked, &budget)?);
        Ok(())
    }

    fn reference_budget(&self, unit: &Unit) -> Budget {
        let timeout = if unit.problem.rules.question.counts_walks() {
            COUNTING_TIMEOUT
        } else {
            Timeout::Never
        };
        self.budget_of_auto(unit, timeout)
    }

    /// Whether the unit counts walks, and has so many that a right solver may run out of time or memory.
    pub(crate) fn has_many_walks(&self, unit: &Unit) -> Result<bool> {
        let rules = unit.problem.rules;
        if !rules.question.counts_walks() {
            return Ok(false);
        }
        let mut all = Problem::new(unit.problem.grid.clone(), rules.moves, Question::Paths);
        all.add_query(Start::Any, &[]);
        match answer_all(&*auto(&all), &all, &self.reference_budget(unit)) {
            Ok(values) => Ok(values[0].count() > Count::from(FEW_WALKS)),
            Err(Stop::Interrupted) => Err(Stop::Interrupted.into()),
            Err(_) => Ok(true),
        }
    }

    /// The longest that the solver may take on a single query.
    pub(crate) fn time_for_a_query(&self, solver: &Info) -> Timeout {
        let limits = self.limits_of(solver);
        limits.timeout.min(limits.call_timeout.unwrap_or_default())
    }
}
