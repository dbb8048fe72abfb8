//! Decides how long to look for an order.
//!
//! Going by rows, by columns or by subtrees gives a first order. Then rounds of beam search and annealing follow, each
//! four times as large as the last, for as long as they cost little compared with the count that they shorten. Effort is
//! counted, not timed, so the same graph always gets the same order.

use gridsweep_base::{Budget, Stop};
use rayon::prelude::*;

use super::{
    anneal, beam, by_vertex,
    estimate::Estimate,
    method::{Method, RatedOrder, Rater},
};
use crate::layers::SweepDirection;

/// A round is worth its time if the count's work exceeds this factor times the round's size to the `SIZE_POWER`.
const WORK_PER_SIZE: f64 = 20_000.0;
/// The exponent is over 1 because large rounds gain little, and use only two threads.
const SIZE_POWER: f64 = 1.25;
/// This many edges add as much to a round's size as a vertex. That matters only where many edges are parallel.
const EDGES_PER_SIZE: usize = 16;
const MOVES_PER_EDGE_AND_WIDTH: usize = 4;
/// The size of a round of a few seconds.
const MAX_ROUND_SIZE: usize = 300_000;
const MAX_WIDTH_PER_VERTEX: usize = 64;
/// Rounds up to this size are always spent on an order that does not fit in memory.
const MAX_SIZE_TO_FIT: usize = 10_000;
/// An order that still needs this many times the memory after those rounds will not be brought within it.
const HOPELESS_FACTOR: f64 = 16.0;

/// Two ways to count a graph that share as little as they can.
#[derive(Clone, Copy, PartialEq)]
pub enum OrderVariant {
    First,
    /// Takes the other method, where there are two. It also has other seeds, and reverses its order, so that the result
    /// differs even if both searches find the same.
    Second,
}

impl OrderVariant {
    /// Reversing changes nothing for halves, and would put the forks at the beginning.
    pub(super) fn turn(self, mut order: RatedOrder, rater: &Rater) -> RatedOrder {
        if self == OrderVariant::Second && matches!(order.method, Method::Whole) {
            order.edges.reverse();
            return rater.rate(order.edges, &Method::Whole);
        }
        order
    }
}

/// The best order found. It is of use only if its work is under `to_beat`, and if it fits.
pub fn search(
    rater: &Rater,
    variant: OrderVariant,
    to_beat: f64,
    budget: &Budget,
) -> Result<RatedOrder, Stop> {
    let mut orders = Vec::new();
    for edges in [
        by_vertex::line_by_line(rater.graph, SweepDirection::Rows),
        by_vertex::line_by_line(rater.graph, SweepDirection::Columns),
        by_vertex::subtree_by_subtree(rater.graph),
    ] {
        budget.check()?;
        orders.push(rater.best_of(rater.rate_all(&edges)));
    }
    let mut best = rater.best_of(orders);

    let mut round = SearchRound {
        rater,
        variant,
        to_beat,
        width: 1,
    };
    while round.should_run(&best.estimate) {
        let mut orders = round.run(&best, budget)?;
        orders.insert(0, best);
        best = rater.best_of(orders);
        round.width *= 4;
    }
    Ok(variant.turn(best, rater))
}

struct SearchRound<'a> {
    rater: &'a Rater<'a>,
    variant: OrderVariant,
    to_beat: f64,
    /// The width of the beam. The number of annealing moves is proportional to it.
    width: usize,
}

/// A round anneals two orders side by side.
#[derive(Clone, Copy, PartialEq)]
enum AnnealFrom {
    NewBeam,
    /// The best order so far may go by rows or columns, in a way that no beam finds.
    BestSoFar,
}

impl SearchRound<'_> {
    fn should_run(&self, best: &Estimate) -> bool {
        if self.rater.graph.vertices.is_empty() {
            return false;
        }
        if !self.is_cheaper_than_counting(best) && !self.may_make_it_fit(best) {
            return false;
        }
        // Even the largest graph gets its first round.
        if self.width == 1 {
            return true;
        }
        !(self.is_hopeless(best) || self.takes_too_long() || self.is_too_wide_for_the_graph())
    }

    /// The time of the round grows with this.
    fn size(&self) -> usize {
        let graph = self.rater.graph;
        let by_edges = graph.edges.len() / EDGES_PER_SIZE;
        graph.vertices.len().max(by_edges) * self.width
    }

    fn is_cheaper_than_counting(&self, best: &Estimate) -> bool {
        (self.size() as f64).powf(SIZE_POWER) * WORK_PER_SIZE < best.total_work.min(self.to_beat)
    }

    fn may_make_it_fit(&self, best: &Estimate) -> bool {
        best.least_bytes() > self.rater.allowed_bytes && self.size() <= MAX_SIZE_TO_FIT
    }

    fn is_hopeless(&self, best: &Estimate) -> bool {
        best.least_bytes() > HOPELESS_FACTOR * self.rater.allowed_bytes
            && self.size() > MAX_SIZE_TO_FIT
    }

    fn takes_too_long(&self) -> bool {
        self.size() > MAX_ROUND_SIZE
    }

    fn is_too_wide_for_the_graph(&self) -> bool {
        self.width > MAX_WIDTH_PER_VERTEX * self.rater.graph.vertices.len()
    }

    fn run(&self, best: &RatedOrder, budget: &Budget) -> Result<Vec<RatedOrder>, Stop> {
        [AnnealFrom::NewBeam, AnnealFrom::BestSoFar]
            .into_par_iter()
            .map(|from| self.anneal(from, best, budget))
            .collect()
    }

    fn anneal(
        &self,
        from: AnnealFrom,
        best: &RatedOrder,
        budget: &Budget,
    ) -> Result<RatedOrder, Stop> {
        // No two searches of a graph have the same seed.
        let seed = (self.width as u64) << 2 | (self.variant as u64) << 1 | from as u64;
        let moves = MOVES_PER_EDGE_AND_WIDTH * self.width * self.rater.graph.edges.len();
        if from == AnnealFrom::BestSoFar {
            // This search also gets the time that the other spends on its beam.
            return self.polish(best, 2 * moves, seed, budget);
        }
        let Some(from_beam) = self.beam_order(seed, budget)? else {
            return self.polish(best, moves, seed, budget);
        };
        if !self.rater.has_forks() {
            return self.polish(&from_beam, moves, seed, budget);
        }
        // Forks tie their targets to the end of an order, which keeps it from getting narrow. So they come second.
        let without_forks = self.rater.rate(from_beam.edges, &Method::Whole);
        let narrow = self.polish(&without_forks, moves, seed, budget)?;
        self.polish(&narrow, moves / 2, seed, budget)
    }

    fn polish(
        &self,
        start: &RatedOrder,
        moves: usize,
        seed: u64,
        budget: &Budget,
    ) -> Result<RatedOrder, Stop> {
        budget.check()?;
        // Annealing cannot compare orders that are too wide to price.
        let is_priced = start.estimate.total_work.is_finite();
        let moves = if is_priced { moves } else { 0 };
        let edges = anneal::polish(self.rater.graph, start, moves, seed, budget)?;
        Ok(self.rater.best_of(self.rater.rate_all(&edges)))
    }

    fn beam_order(&self, seed: u64, budget: &Budget) -> Result<Option<RatedOrder>, Stop> {
        budget.check()?;
        let Some(vertices) = beam::search(self.rater.graph, self.width, seed, budget)? else {
            return Ok(None);
        };
        let edges = by_vertex::edges_of(self.rater.graph, &vertices);
        Ok(Some(self.rater.best_of(self.rater.rate_all(&edges))))
    }
}
