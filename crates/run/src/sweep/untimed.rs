//! The answers to all queries of a problem, where nothing is timed and so symmetry is used wherever it pays.

use gridsweep_base::{Budget, Stop};
use gridsweep_solve::{ClassAnswers, Problem, QuestionExt, Solver, Value};

use super::pass::Pass;

/// Answers every query. The values are in the order of the problem's queries.
pub fn answer_all(
    solver: &dyn Solver,
    problem: &Problem,
    budget: &Budget,
) -> Result<Vec<Value>, Stop> {
    if problem.queries.is_empty() {
        return Ok(Vec::new());
    }
    let mut classes = ClassAnswers::default();
    if solver.info().respects_symmetry() && problem.rules.question.counts_walks() {
        classes = ClassAnswers::of(problem);
    }
    let order = problem.order_by_goal();
    let mut leaders =
        problem.with_queries(order.iter().map(|&index| problem.queries[index]).collect());
    leaders.queries.retain(|&query| classes.is_leader(query));

    let mut pass = Pass::prepare(solver, &leaders, budget)?;
    let mut values = vec![Value::NoRoute; problem.queries.len()];
    for index in order {
        values[index] = classes
            .answer(problem.queries[index], |leader| pass.answer(leader))?
            .value;
    }
    Ok(values)
}
