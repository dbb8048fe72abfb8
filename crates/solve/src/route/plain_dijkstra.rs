//! Dijkstra's algorithm as a textbook has it, with a binary heap. It is the reference for routes with costs, so it shares
//! no code with the other searches: it asks the problem for each move and its cost.

use std::{cmp::Reverse, collections::BinaryHeap};

use gridsweep_base::{Budget, Lease, Stop};

use super::common;
use crate::{
    Answer, Info, Prepared, Problem, Query, QueryExt, Question, Solver, Trace, Unsupported,
    UnsupportedExt,
    grid::{COST_LIMIT, Square},
};

/// A cell has its cost, the square before it, and at times a place in the heap.
const BYTES_PER_CELL: u64 = 24;
const SQUARES_PER_CHECK: u64 = 1 << 12;

pub struct PlainDijkstra;

impl Solver for PlainDijkstra {
    fn info(&self) -> Info {
        Info::built_in("plain-dijkstra")
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        Unsupported::unless(
            problem.rules.question == Question::Route,
            "plain-dijkstra answers only route",
        )
    }

    fn supports_costs(&self) -> bool {
        true
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        let cells = problem.grid.cell_count();
        Ok(Box::new(PreparedPlainDijkstra {
            problem,
            _lease: budget.reserve(cells as u64 * BYTES_PER_CELL)?,
            arrivals: vec![None; cells],
            expanded: 0,
        }))
    }
}

/// The cheapest way into a square that is known so far.
#[derive(Clone, Copy)]
struct Arrival {
    cost: f64,
    /// The start comes from itself.
    from: Square,
}

struct PreparedPlainDijkstra<'p> {
    problem: &'p Problem,
    /// The arrival at each cell of the grid.
    arrivals: Vec<Option<Arrival>>,
    expanded: u64,
    _lease: Lease,
}

impl PreparedPlainDijkstra<'_> {
    fn arrival(&mut self, square: Square) -> &mut Option<Arrival> {
        &mut self.arrivals[self.problem.grid.cell(square) as usize]
    }

    /// Returns the nearest square of the goal, with its cost.
    fn run(&mut self, query: Query, budget: &Budget) -> Result<Option<(Square, f64)>, Stop> {
        let problem = self.problem;
        let start = query.square();
        let cost = problem.start_cost(start);
        self.arrivals.fill(None);
        self.expanded = 0;
        *self.arrival(start) = Some(Arrival { cost, from: start });
        // No cost is negative, so the bits of the costs sort as the costs do.
        let mut heap = BinaryHeap::from([Reverse((cost.to_bits(), start))]);
        while let Some(Reverse((bits, here))) = heap.pop() {
            let cost = f64::from_bits(bits);
            if self.arrival(here).is_some_and(|best| best.cost < cost) {
                continue;
            }
            if problem.goal(query).binary_search(&here).is_ok() {
                return Ok(Some((here, cost)));
            }
            if self.expanded.is_multiple_of(SQUARES_PER_CHECK) {
                budget.check()?;
            }
            self.expanded += 1;
            for next in problem.moves_from(here) {
                let cost = cost + problem.cost(here, next);
                if self.arrival(next).is_none_or(|best| cost < best.cost) {
                    *self.arrival(next) = Some(Arrival { cost, from: here });
                    heap.push(Reverse((cost.to_bits(), next)));
                }
            }
        }
        Ok(None)
    }

    fn route_to(&mut self, end: Option<Square>) -> Vec<Square> {
        let mut route = Vec::from_iter(end);
        while let Some(&last) = route.last()
            && let Some(Arrival { from, .. }) = *self.arrival(last)
            && from != last
        {
            route.push(from);
        }
        route.reverse();
        route
    }
}

impl Prepared for PreparedPlainDijkstra<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let (end, length) = self.run(query, budget)?.unzip();
        if length.is_some_and(|length| length >= COST_LIMIT) {
            return Err(common::too_costly());
        }
        let answer = Answer::route(length).with_nodes(self.expanded);
        if self.problem.wants_routes {
            return Ok(answer.with_route(self.route_to(end)));
        }
        Ok(answer)
    }

    fn trace(&mut self, query: Query, budget: &Budget) -> Result<Option<Trace>, Stop> {
        let (end, _) = self.run(query, budget)?.unzip();
        let squares = self.problem.grid.open_squares();
        let tried = Vec::from_iter(squares.filter(|&square| self.arrival(square).is_some()));
        Ok(Some(Trace::new(self.route_to(end), tried)))
    }
}
