//! Checks a traced route by walking it, with none of the solvers' own tables.

use super::{Problem, Query, Trace, value::format_length};
use crate::grid::Square;

impl Trace {
    /// The trace with the squares of each straight run filled in between its corners. A gap that is not a straight run
    /// stays, for [`Trace::fault`] to find.
    pub(crate) fn filled(self, problem: &Problem) -> Trace {
        let mut route = Vec::with_capacity(self.route.len());
        for &corner in &self.route {
            match route.last() {
                Some(&last) if last == corner => {}
                // A move across a seam looks like a long run.
                Some(&last) if crosses_a_seam(problem, last, corner) => route.push(corner),
                Some(&last) => add_run(&mut route, last, corner, problem),
                None => route.push(corner),
            }
        }
        Trace { route, ..self }
    }

    /// The sum of the costs of the route's moves, whether or not they are legal.
    pub(crate) fn length(&self, problem: &Problem) -> f64 {
        let moves = self.route.array_windows();
        moves.fold(0.0, |length, &[from, to]| length + problem.cost(from, to))
    }

    /// The route's fault, if it is not a legal route of the `claimed` length, give or take `slack`.
    pub(crate) fn fault(
        &self,
        problem: &Problem,
        query: Query,
        claimed: Option<f64>,
        slack: f64,
    ) -> Option<String> {
        if self.route.is_empty() != claimed.is_none() {
            return Some("its route and its answer disagree".into());
        }
        // With no route and no claim, there is nothing to walk.
        let claimed = claimed?;
        if let Some(fault) = self.fault_in_ends(problem, query) {
            return Some(fault);
        }
        for &[from, to] in self.route.array_windows() {
            if !problem.grid.size().contains(to) {
                return Some(format!("its route leaves the grid from {from}"));
            }
            if !problem.grid.is_open(to) {
                return Some(format!("its route goes through the wall at {to}"));
            }
            if !problem.moves_from(from).any(|square| square == to) {
                return Some(format!(
                    "its route makes an illegal move from {from} to {to}"
                ));
            }
        }
        let length = self.length(problem);
        if (length - claimed).abs() > slack.max(1e-6 * length.max(1.0)) {
            let [length, claimed] = [length, claimed].map(format_length);
            return Some(format!("its route has length {length}, not {claimed}"));
        }
        None
    }

    fn fault_in_ends(&self, problem: &Problem, query: Query) -> Option<String> {
        let start = query.square();
        let goal = problem.goal(query);
        let is_goal = |square: &Square| goal.binary_search(square).is_ok();
        let first = *self.route.first()?;
        let last = *self.route.last()?;
        if first == start && self.route.iter().position(is_goal) == Some(self.route.len() - 1) {
            return None;
        }
        let fits_after =
            |change: fn(Square) -> Square| change(first) == start && is_goal(&change(last));
        let how = if first == start && is_goal(&last) {
            "its route passes the goal before it ends there"
        } else if last == start && is_goal(&first) {
            "its route runs backwards, from the goal to the start"
        } else if fits_after(|square| square.shifted((1, 1))) {
            "its route counts squares from 0"
        } else if fits_after(|square| square.shifted((-1, -1))) {
            "its route is one row and one column too far: it counts from 1 where 0 is expected"
        } else if fits_after(|square| Square::new(square.col, square.row)) {
            "its route has rows and columns exchanged"
        } else if first == start && !problem.grid.size().contains(last) {
            "its route leaves the grid"
        } else {
            return Some(format!(
                "its route does not lead from the start to the goal, but from {first} to {last}"
            ));
        };
        Some(how.into())
    }
}

/// Adds the squares after `from`, up to and including `to`.
fn add_run(route: &mut Vec<Square>, from: Square, to: Square, problem: &Problem) {
    let size = problem.grid.size();
    if size.contains(from) && size.contains(to) {
        let down = to.row as i32 - from.row as i32;
        let right = to.col as i32 - from.col as i32;
        for shift in problem.moves.shifts() {
            let moves = (down.abs() + right.abs()) / (shift.0.abs() + shift.1.abs());
            if (shift.0 * moves, shift.1 * moves) == (down, right) {
                route.extend((1..moves).map(|step| from.shifted((shift.0 * step, shift.1 * step))));
                break;
            }
        }
    }
    route.push(to);
}

fn crosses_a_seam(problem: &Problem, from: Square, to: Square) -> bool {
    let grid = &problem.grid;
    !grid.wrap().is_none() && grid.is_open(from) && problem.moves_from(from).any(|next| next == to)
}
