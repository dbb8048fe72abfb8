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
        let (Some(&first), Some((last, before_last)), Some(claimed)) =
            (self.route.first(), self.route.split_last(), claimed)
        else {
            return (self.route.is_empty() != claimed.is_none())
                .then(|| "its route and its answer disagree".into());
        };
        let is_goal = |square: &Square| problem.goal(query).binary_search(square).is_ok();
        if first != query.square() || !is_goal(last) || before_last.iter().any(is_goal) {
            return Some(
                "its route does not lead from the start to the first goal that it touches".into(),
            );
        }
        let (shifts, mut length) = (problem.moves.shifts(), 0.0);
        for &[from, to] in self.route.array_windows() {
            if !shifts.iter().any(|&shift| {
                from.shifted(shift) == to && problem.moves.allows(&problem.grid, from, shift)
            }) {
                return Some(format!(
                    "its route makes an illegal move from {from} to {to}"
                ));
            }
            length += problem.cost(from, to);
        }
        ((length - claimed).abs() > 1e-6 * length.max(1.0))
            .then(|| format!("its route has length {length}, not {claimed}"))
    }
}
