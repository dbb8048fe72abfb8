//! Finds out why one of the user's solvers fails on a route: where it leaves the right one, and whether it follows
//! other rules. This needs the grid and its costs, which a report does not have.

use std::collections::HashMap;

use gridsweep_base::{Budget, Result, Stop};
use gridsweep_plan::Timeout;
use gridsweep_solve::{
    Answer, Origin, Precision, Problem, Query, QueryExt, Question, Rules, Start, Trace, Value,
    auto,
    grid::{CostRule, Moves, Square},
};

use super::{pass::Pass, runner::Runner, untimed::answer_all};
use crate::{
    results::{
        Detour, Diagnosis, Folder, Outcome, Record, TrialId, TrialResult, UnitResult, judge,
    },
    units::Unit,
};

/// A pass keeps routes of this many squares in all.
const MAX_KEPT_SQUARES: usize = 1 << 21;
/// A longer route is not drawn, and a route of few corners can be very long.
const MAX_VISITS_PER_SQUARE: u64 = 4;
const DIAGNOSIS_TIMEOUT: Timeout = Timeout::seconds(10);
/// The moves that are mistaken for each other.
const NEIGHBOUR_MOVES: [Moves; 4] = [Moves::EightCut, Moves::Eight, Moves::Four, Moves::King];
const COST_RULES: [CostRule; 3] = [CostRule::Enter, CostRule::Mean, CostRule::Sum];

/// The routes that a solver gave in a pass, as far as there is room for them.
#[derive(Default)]
pub struct KeptRoutes {
    by_query: HashMap<usize, Trace>,
    squares: usize,
}

impl KeptRoutes {
    pub fn keep(&mut self, query: usize, route: &[Square]) {
        if !route.is_empty() && self.squares + route.len() <= MAX_KEPT_SQUARES {
            self.squares += route.len();
            self.by_query
                .insert(query, Trace::new(route.into(), Vec::new()));
        }
    }
}

impl Runner {
    /// Records a diagnosis of each of these trials that has failed. The run must have all of the unit's trials.
    pub(super) fn record_diagnoses(
        &self,
        unit: &Unit,
        trials: Vec<(TrialId, KeptRoutes)>,
        folder: &Folder,
    ) -> Result<()> {
        if trials.is_empty() || unit.problem.rules.question != Question::Route {
            return Ok(());
        }
        folder.run().judge_unit(&unit.header.key)?;
        for (id, routes) in trials {
            let failed = folder
                .run()
                .trial(&id)
                .and_then(|trial| Some((trial.first_failed()?, trial.clone())));
            let Some((query, trial)) = failed else {
                continue;
            };
            let budget = self.budget_of_auto(unit, DIAGNOSIS_TIMEOUT);
            match diagnose(unit, &trial, query, &routes, &budget) {
                Ok(Some(diagnosis)) => folder.append(Record::Diagnosis {
                    trial: id,
                    diagnosis,
                })?,
                Err(Stop::Interrupted) => return Err(Stop::Interrupted.into()),
                // The verdict stands without its explanation.
                Ok(None) | Err(_) => {}
            }
        }
        Ok(())
    }
}

/// Explains a query on which a judged trial failed. `None` unless it is a route on a grid.
pub fn diagnose(
    unit: &Unit,
    trial: &TrialResult,
    index: usize,
    routes: &KeptRoutes,
    budget: &Budget,
) -> Result<Option<Diagnosis>, Stop> {
    let problem = &unit.problem;
    if problem.rules.question != Question::Route || problem.grid.is_graph() {
        return Ok(None);
    }
    let query = problem.queries[index];
    let corners = |route: Vec<Square>| Trace::new(route, Vec::new()).corners(&problem.grid);
    let mut diagnosis = Diagnosis {
        query: index,
        goal: problem.goal(query).into(),
        right_route: corners(right_route(problem, query, budget)?),
        ..Diagnosis::default()
    };
    let most_moves = MAX_VISITS_PER_SQUARE * problem.grid.size().area() as u64;
    if let Some(walk) = routes.by_query.get(&index).map(|trace| trace.walk(problem))
        && walk.moves() <= most_moves
    {
        let route = Vec::from_iter(walk.squares());
        if walk.fault(query).is_none() && trial.info.finds_shortest() {
            diagnosis.detour = first_detour(problem, query, &route, budget)?;
        }
        diagnosis.route = corners(route);
    }

    let is_right =
        |rules, queries: &[usize]| is_right_under(rules, unit, trial, queries, routes, budget);
    // No rule explains a fault that walking the route does not show, such as one in the form of the output.
    if trial.answer(index).is_some() && !is_right(problem.rules, &[index])? {
        let answered = Vec::from_iter(
            (0..problem.queries.len()).filter(|&query| trial.answer(query).is_some()),
        );
        for rules in other_rules(problem.rules) {
            if is_right(rules, &[index])? && is_right(rules, &answered)? {
                diagnosis.right_under.push(rules);
            }
        }
    }
    Ok(Some(diagnosis))
}

/// Every square of a shortest route. It is empty if there is none, or if the question is not `route`.
pub fn right_route(problem: &Problem, query: Query, budget: &Budget) -> Result<Vec<Square>, Stop> {
    if problem.rules.question != Question::Route {
        return Ok(Vec::new());
    }
    let problem = problem.with_queries(vec![query]);
    let solver = auto(&problem);
    let trace = Pass::prepare(&*solver, &problem, budget)?.trace(query, budget)?;
    Ok(trace.unwrap_or_default().walk(&problem).squares().collect())
}

/// A built-in solver's answers to some of a problem's queries.
pub fn reference_trial(
    problem: &Problem,
    queries: &[usize],
    budget: &Budget,
) -> Result<TrialResult, Stop> {
    let asked = problem.with_queries(
        queries
            .iter()
            .map(|&index| problem.queries[index])
            .collect(),
    );
    let solver = auto(&asked);
    let mut trial = TrialResult::new(solver.info(), 1);
    trial.outcomes.resize(problem.queries.len(), None);
    for (&index, value) in queries.iter().zip(answer_all(&*solver, &asked, budget)?) {
        trial.outcomes[index] = Some(Outcome::Solved(Answer::new(value)));
    }
    Ok(trial)
}

/// The first move of a legal route after which it can no longer be a shortest one.
fn first_detour(
    problem: &Problem,
    query: Query,
    route: &[Square],
    budget: &Budget,
) -> Result<Option<Detour>, Stop> {
    // The length of the best route that begins with this many of the route's moves. It never falls as they grow.
    let best_after = |moves: usize| -> Result<f64, Stop> {
        let rest = problem.with_queries(vec![Query::new(
            Start::At(route[moves]),
            query.goal_index(),
        )]);
        let rest_length = answer_all(&*auto(&rest), &rest, budget)?[0]
            .length()
            .unwrap_or(f64::INFINITY);
        let so_far = Trace::new(route[..=moves].into(), Vec::new())
            .walk(problem)
            .length();
        Ok(so_far + rest_length - problem.start_cost(route[moves]))
    };
    let shortest = best_after(0)?;
    let (mut right_moves, mut wrong_moves) = (0, route.len() - 1);
    let mut best_length = best_after(wrong_moves)?;
    if Precision::Computed.are_equal(best_length, shortest) {
        return Ok(None);
    }
    while wrong_moves - right_moves > 1 {
        let middle = right_moves.midpoint(wrong_moves);
        let length = best_after(middle)?;
        if Precision::Computed.are_equal(length, shortest) {
            right_moves = middle;
        } else {
            (wrong_moves, best_length) = (middle, length);
        }
    }
    Ok(Some(Detour {
        number: wrong_moves,
        from: route[right_moves],
        to: route[wrong_moves],
        best_length,
    }))
}

/// The rules that a solver may follow by mistake, with those that differ in one setting first.
fn other_rules(rules: Rules) -> Vec<Rules> {
    let all_moves = if NEIGHBOUR_MOVES.contains(&rules.moves) {
        &NEIGHBOUR_MOVES[..]
    } else {
        &[rules.moves]
    };
    let mut others = Vec::new();
    for &moves in all_moves {
        for rule in COST_RULES {
            let other = Rules {
                moves,
                cost_rule: rules.cost_rule.and(Some(rule)),
                ..rules
            };
            if other != rules && !others.contains(&other) {
                others.push(other);
            }
        }
    }
    others.sort_by_key(|other| other.moves != rules.moves && other.cost_rule != rules.cost_rule);
    others
}

/// Whether the trial's answers to these queries would all be right, had the rules been these.
fn is_right_under(
    rules: Rules,
    unit: &Unit,
    trial: &TrialResult,
    queries: &[usize],
    routes: &KeptRoutes,
    budget: &Budget,
) -> Result<bool, Stop> {
    let problem = Problem {
        rules,
        ..unit.problem.clone()
    };
    let mut again = TrialResult::new(trial.info.clone(), 1);
    again.outcomes.resize(problem.queries.len(), None);
    for &index in queries {
        let Some(mut answer) = trial.answer(index).cloned() else {
            continue;
        };
        let holds = match routes.by_query.get(&index) {
            Some(trace) => {
                // A solver that gives only its route has the length that we added up, by the rules as they were.
                if answer.value == Value::Route(trace.walk(&unit.problem).length()) {
                    answer.value = Value::Route(trace.walk(&problem).length());
                }
                answer
                    .check_route(trace, &problem, problem.queries[index], Origin::Program)
                    .is_none()
            }
            None => !trial.faults.contains_key(&index),
        };
        if !holds {
            return Ok(false);
        }
        again.outcomes[index] = Some(Outcome::Solved(answer));
    }
    let mut result = UnitResult::new(unit);
    result.known.clear();
    result.trials = vec![again, reference_trial(&problem, queries, budget)?];
    judge(&mut result);
    Ok(!result.trials[0].is_faulty())
}
