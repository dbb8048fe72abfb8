//! Checks a traced route by walking it, with none of the solvers' own tables.

use super::{Problem, Query, Trace};
use crate::grid::Square;

impl Trace {
    /// What is wrong with the route, if it is not a legal one of the `claimed` length.
    pub(crate) fn fault(
        &self,
        problem: &Problem,
        query: Query,
        claimed: Option<f64>,
    ) -> Option<String> {
        if self.route.is_empty() != claimed.is_none() {
            return Some("its route and its answer disagree".into());
        }
        // With no route and no claim, there is nothing to walk.
        let claimed = claimed?;
        if !self.leads_to_goal(problem, query) {
            let cause = "its route does not lead from the start to the first goal that it touches";
            return Some(cause.into());
        }
        let mut length = 0.0;
        for &[from, to] in self.route.array_windows() {
            if !problem.moves_from(from).any(|square| square == to) {
                return Some(format!(
                    "its route makes an illegal move from {from} to {to}"
                ));
            }
            length += problem.cost(from, to);
        }
        if (length - claimed).abs() > 1e-6 * length.max(1.0) {
            return Some(format!("its route has length {length}, not {claimed}"));
        }
        None
    }

    fn leads_to_goal(&self, problem: &Problem, query: Query) -> bool {
        let goal = problem.goal(query);
        let is_goal = |square: &Square| goal.binary_search(square).is_ok();
        self.route.first() == Some(&query.square())
            && self.route.iter().position(is_goal) == Some(self.route.len() - 1)
    }
}
