//! Shares the work between boards that differ only in length, such as 5x6, 5x8 and 5x10.
//!
//! The count of the longest board is the *trunk*. Each shorter board takes its edges in the trunk's order, so it begins
//! with the same steps. It copies the trunk's layer where their ways part, and counts only its own last few columns:
//!
//! ```text
//!   5x10  ----------+----+-------
//!   5x8             |    '---
//!   5x6             '---
//! ```
//!
//! The steps are compared one by one. So a board that is not like the trunk only shares less, and is never miscounted.
//! A long board is compared only at its two ends, as its `gap` explains.

mod gap;
mod matching;
mod trunk;

use std::cmp::Reverse;

use gridsweep_base::{Budget, Count, CountExt, Lease, Stop};
use gridsweep_frontier::{
    engine::WorkProgress,
    graph::{CycleCounts, Multigraph, Wanted},
    order::OrderVariant,
    ordered_graph::OrderedGraph,
};
use num_bigint::BigUint;

pub use self::gap::Along;
use self::{gap::Gap, trunk::Trunk};
use super::reduction::{Reducer, Reduction, graph_bytes};
use crate::{Problem, Question, QuestionExt, Value, grid::MovesExt};

/// A board may have several components, and boards of odd and of even length may differ in their apexes.
const MAX_TRUNKS: usize = 8;

pub struct Strip {
    along: Along,
    /// Whether the middle of the longest boards has no start or goal, which a shorter board might lack.
    repeats: bool,
    /// The graphs that can become trunks, the largest last.
    candidates: Vec<Multigraph>,
    trunks: Vec<Trunk>,
    /// The memory of the graphs of the longest boards.
    _lease: Lease,
}

impl Strip {
    /// `longest` has the problems of the longest board and of the one before it.
    pub fn new(longest: &[Problem], along: Along, budget: &Budget) -> Result<Self, Stop> {
        let lease = budget.reserve(longest.iter().map(graph_bytes).sum::<usize>() as u64)?;
        let parts = longest
            .iter()
            .filter_map(reduce_to_totals)
            .flat_map(|reduction| reduction.parts);
        let mut candidates = Vec::from_iter(parts.map(|part| part.graph));
        candidates.retain(|graph| graph.lengths.is_none());
        candidates.sort_by_key(|graph| Reverse(graph.edges.len()));
        candidates.truncate(MAX_TRUNKS);
        candidates.reverse();
        Ok(Self {
            along,
            repeats: longest
                .iter()
                .all(|problem| Gap::of(problem, along).is_some()),
            candidates,
            trunks: Vec::new(),
            _lease: lease,
        })
    }

    /// The answers of the next board, or `None` if its problem needs more than totals.
    pub fn values(
        &mut self,
        problem: &Problem,
        budget: &Budget,
    ) -> Result<Option<Vec<Value>>, Stop> {
        if !has_one_total(problem) {
            return Ok(None);
        }
        let count = match self.count_without_gap(problem, budget) {
            Ok(Some(count)) => count,
            Ok(None) | Err(Stop::Memory { .. }) => {
                let Some(reduction) = reduce_to_totals(problem) else {
                    return Ok(None);
                };
                let mut parts = Vec::new();
                for part in reduction.parts {
                    parts.push(self.count(part.graph, budget)?);
                }
                (reduction.assemble)(&parts).remove(0)
            }
            Err(stop) => return Err(stop),
        };
        Ok(Some(vec![
            problem.answer_of(Count::from_big(count)).value;
            problem.queries.len()
        ]))
    }

    /// The count of a long board from its two ends, if they are one graph that is like a trunk.
    fn count_without_gap(
        &mut self,
        problem: &Problem,
        budget: &Budget,
    ) -> Result<Option<BigUint>, Stop> {
        let Some(gap) = Gap::of(problem, self.along).filter(|_| self.repeats) else {
            return Ok(None);
        };
        let short = gap.close(problem);
        let Some(Reduction { parts, assemble }) = reduce_to_totals(&short) else {
            return Ok(None);
        };
        // Where a board falls apart, its parts need not repeat after two lines.
        let [part] = &parts[..] else {
            return Ok(None);
        };
        let squares = part
            .graph
            .vertices
            .iter()
            .filter(|info| info.place.is_some());
        if squares.count() != short.grid.open_count() {
            return Ok(None);
        }
        for trunk in &mut self.trunks {
            if let Some(branch) = trunk.branch(&part.graph, Some(gap)) {
                return Ok(Some(assemble(&[trunk.count(&branch, budget)?]).remove(0)));
            }
        }
        Ok(None)
    }

    fn count(&mut self, graph: Multigraph, budget: &Budget) -> Result<CycleCounts, Stop> {
        match self.count_from_a_trunk(&graph, budget) {
            Ok(Some(counts)) => return Ok(counts),
            Ok(None) => {}
            // A board alone needs one layer less, and can spill.
            Err(Stop::Memory { .. }) => {
                self.trunks.clear();
                self.candidates.clear();
            }
            Err(stop) => return Err(stop),
        }
        let graph = OrderedGraph::new(graph, Wanted::Total, OrderVariant::First, budget)?;
        graph.count(&mut WorkProgress::new(graph.work()), budget)
    }

    /// Orders a new trunk only if those so far are of no use to `graph`.
    fn count_from_a_trunk(
        &mut self,
        graph: &Multigraph,
        budget: &Budget,
    ) -> Result<Option<CycleCounts>, Stop> {
        for index in 0.. {
            if index == self.trunks.len() {
                let Some(candidate) = self.candidates.pop() else {
                    break;
                };
                self.trunks.push(Trunk::new(candidate, self.along, budget)?);
            }
            if let Some(branch) = self.trunks[index].branch(graph, None) {
                return self.trunks[index].count(&branch, budget).map(Some);
            }
        }
        Ok(None)
    }
}

/// Whether the queries have one answer, in which lengths play no part. A rider's boards have too little in common.
fn has_one_total(problem: &Problem) -> bool {
    (problem.queries.len() == 1 || problem.rules.question == Question::ClosedTours)
        && problem.rules.question.counts_walks()
        && problem.rules.moves.has_directions()
        && !problem.tells_lengths_apart()
        && !problem.has_no_length()
}

/// The reduction of a problem whose queries have one answer, which takes only forward passes.
fn reduce_to_totals(problem: &Problem) -> Option<Reduction> {
    if !has_one_total(problem) {
        return None;
    }
    let reduction = Reducer::new(problem).reduce(problem.queries.get(..1)?);
    reduction
        .parts
        .iter()
        .all(|part| part.wanted == Wanted::Total)
        .then_some(reduction)
}
