//! Decides how long to look for an order.
//!
//! Going by rows, by columns or by subtrees gives a first order. Then rounds of beam search and annealing follow, each
//! four times as large as the last, for as long as they cost little compared with the count that they shorten. Effort is
//! counted, not timed, so the same graph always gets the same order.

use gridsweep_base::{Budget, Stop};
use rayon::prelude::*;

use super::{anneal, beam, by_vertex, estimate::Estimate};
use crate::{
    graph::{EdgeId, Multigraph, Wanted},
    layers::SweepDirection,
};

/// A round is worth its time if the count's work exceeds this factor times the round's size to the `SIZE_POWER`.
const WORK_PER_SIZE: f64 = 20_000.0;
/// The exponent is over 1 because large rounds gain little, and use only two threads.
const SIZE_POWER: f64 = 1.25;
const MOVES_PER_EDGE_AND_WIDTH: usize = 4;
/// The size of a round of a few seconds.
const MAX_ROUND_SIZE: usize = 300_000;
const MAX_WIDTH_PER_VERTEX: usize = 64;
/// Rounds up to this size are always spent on an order that does not fit in memory.
const MAX_SIZE_TO_FIT: usize = 10_000;
/// An order that still needs this many times the memory after those rounds will not be brought within it.
const HOPELESS_FACTOR: f64 = 16.0;

/// Two searches that give different orders.
#[derive(Clone, Copy, PartialEq)]
pub enum OrderVariant {
    First,
    /// Uses other seeds, and reverses its order, so that the result differs even if both searches find the same.
    Second,
}

impl OrderVariant {
    pub fn turn(self, mut edges: Vec<EdgeId>) -> Vec<EdgeId> {
        if self == OrderVariant::Second {
            edges.reverse();
        }
        edges
    }
}

pub struct RatedOrder {
    pub edges: Vec<EdgeId>,
    pub estimate: Estimate,
}

impl RatedOrder {
    pub fn new(graph: &Multigraph, edges: Vec<EdgeId>, wanted: &Wanted) -> Self {
        let estimate = Estimate::of(graph, &edges, wanted);
        Self { edges, estimate }
    }

    pub fn fits(&self, allowed_bytes: f64) -> bool {
        self.estimate.least_bytes() <= allowed_bytes && !self.estimate.is_too_wide()
    }

    fn replace_if_cheaper(&mut self, other: RatedOrder) {
        if other.estimate.total_work < self.estimate.total_work {
            *self = other;
        }
    }
}

/// The best order found. It is of use only if its work is under `to_beat`, and its memory under `allowed_bytes`.
pub fn search(
    graph: &Multigraph,
    wanted: &Wanted,
    variant: OrderVariant,
    to_beat: f64,
    allowed_bytes: f64,
    budget: &Budget,
) -> Result<RatedOrder, Stop> {
    let rate = |edges| RatedOrder::new(graph, edges, wanted);
    let mut best = rate(by_vertex::line_by_line(graph, SweepDirection::Rows));
    best.replace_if_cheaper(rate(by_vertex::line_by_line(
        graph,
        SweepDirection::Columns,
    )));
    best.replace_if_cheaper(rate(by_vertex::subtree_by_subtree(graph)));

    let mut round = SearchRound {
        graph,
        wanted,
        variant,
        to_beat,
        allowed_bytes,
        width: 1,
    };
    while round.should_run(&best.estimate) {
        for found in round.run(&best, budget)? {
            best.replace_if_cheaper(found);
        }
        round.width *= 4;
    }
    if *wanted != Wanted::Total {
        // The frontiers are the same either way, but the backward pass may be shorter.
        let reversed = rate(best.edges.iter().rev().copied().collect());
        if reversed.estimate.work_of_both_passes() < best.estimate.work_of_both_passes() {
            best = reversed;
        }
    }
    Ok(rate(variant.turn(best.edges)))
}

struct SearchRound<'a> {
    graph: &'a Multigraph,
    wanted: &'a Wanted,
    variant: OrderVariant,
    to_beat: f64,
    /// The highest memory estimate at which a count is still attempted.
    allowed_bytes: f64,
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
        if self.graph.vertices.is_empty() {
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
        self.graph.vertices.len() * self.width
    }

    fn is_cheaper_than_counting(&self, best: &Estimate) -> bool {
        (self.size() as f64).powf(SIZE_POWER) * WORK_PER_SIZE < best.total_work.min(self.to_beat)
    }

    fn may_make_it_fit(&self, best: &Estimate) -> bool {
        best.least_bytes() > self.allowed_bytes && self.size() <= MAX_SIZE_TO_FIT
    }

    fn is_hopeless(&self, best: &Estimate) -> bool {
        best.least_bytes() > HOPELESS_FACTOR * self.allowed_bytes && self.size() > MAX_SIZE_TO_FIT
    }

    fn takes_too_long(&self) -> bool {
        self.size() > MAX_ROUND_SIZE
    }

    fn is_too_wide_for_the_graph(&self) -> bool {
        self.width > MAX_WIDTH_PER_VERTEX * self.graph.vertices.len()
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
        let mut moves = MOVES_PER_EDGE_AND_WIDTH * self.width * self.graph.edges.len();
        let from_beam = match from {
            AnnealFrom::NewBeam => self.beam_order(seed, budget)?,
            AnnealFrom::BestSoFar => {
                // This search also gets the time that the other spends on its beam.
                moves *= 2;
                None
            }
        };
        let start = from_beam.as_ref().unwrap_or(best);
        if !start.estimate.total_work.is_finite() {
            // Annealing cannot compare orders that are too wide to price.
            moves = 0;
        }
        let edges = anneal::polish(self.graph, &start.edges, moves, seed, budget)?;
        Ok(RatedOrder::new(self.graph, edges, self.wanted))
    }

    fn beam_order(&self, seed: u64, budget: &Budget) -> Result<Option<RatedOrder>, Stop> {
        let Some(vertices) = beam::search(self.graph, self.width, seed, budget)? else {
            return Ok(None);
        };
        let edges = by_vertex::edges_of(self.graph, &vertices);
        Ok(Some(RatedOrder::new(self.graph, edges, self.wanted)))
    }
}
