//! Counts the cycles of one graph: in total, or on each edge.
//!
//! The graph's corridors are shrunk, its edges are put in order, and each edge becomes a step. Going forward through
//! the steps, a counter holds the ways to reach its state. Going back, it holds the ways to finish from there. The
//! cycles on an edge are the sum, over the states that take it, of the first times the second.

use num_bigint::BigUint;

use super::{
    graph::{CycleCounts, EdgeId, Multigraph, ShrunkGraph, Wanted, shrink},
    layers::{self, Catalogue, EdgeStep, Finishes, Layer, TapeEntry},
    order::{self, Estimate, OrderVariant},
    progress::WorkProgress,
};
use crate::{
    grid::Square,
    solve::{Budget, Stop},
};

/// What a step costs, as a multiple of its estimate, when it also writes the tape.
const TAPED_COST: f64 = 1.5;
/// The same for a step backward, which also multiplies.
const BACKWARD_COST: f64 = 1.5;

/// A graph with its order found, which is expected to fit in memory.
pub struct OrderedGraph {
    component: Multigraph,
    shrunk: ShrunkGraph,
    wanted: Wanted,
    /// One for each edge of the shrunk graph.
    steps: Vec<EdgeStep>,
    estimate: Estimate,
}

impl OrderedGraph {
    /// `component` has no cut vertex.
    pub fn new(
        component: Multigraph,
        wanted: Wanted,
        variant: OrderVariant,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let shrunk = shrink(&component);
        let order = order::search(&shrunk.graph, wanted, variant, budget)?;
        Ok(Self {
            steps: layers::steps(&shrunk.graph, &order.edges),
            component,
            shrunk,
            wanted,
            estimate: order.estimate,
        })
    }

    /// All that [`OrderedGraph::count`] will add to the progress.
    pub fn work(&self) -> f64 {
        let plain_pass: f64 = self.estimate.step_work.iter().sum();
        match self.wanted {
            Wanted::Total => plain_pass,
            Wanted::EachEdge => plain_pass * (TAPED_COST + BACKWARD_COST),
        }
    }

    /// The edges that join two squares, in the order of their steps.
    pub fn moves_in_order(&self) -> Vec<[Square; 2]> {
        let mut edges: Vec<EdgeId> = Vec::new();
        if self.is_ring() {
            edges.extend(0..self.component.edges.len());
        }
        for step in &self.steps {
            edges.extend(&self.shrunk.corridors[step.edge]);
        }
        let mut moves = Vec::new();
        for edge in edges {
            let ends = self.component.edges[edge].ends;
            if let [Some(a), Some(b)] = ends.map(|end| self.component.vertices[end].place) {
                moves.push([a, b]);
            }
        }
        moves
    }

    pub fn count(&self, progress: &mut WorkProgress, budget: &Budget) -> Result<CycleCounts, Stop> {
        if self.is_ring() {
            return Ok(self.counts_of_ring());
        }
        let mut catalogue = Catalogue::new(self.component.nearly_planar);
        let mut layer = Layer::first(budget)?;
        let mut tape = Vec::new();
        // The cycles whose last edge is that of each step.
        let mut closed_at = Vec::new();
        let mut states = 0;
        for (step, work) in self.steps.iter().zip(&self.estimate.step_work) {
            let (tape, cost) = match self.wanted {
                Wanted::Total => (None, 1.0),
                Wanted::EachEdge => (Some(&mut tape), TAPED_COST),
            };
            let closed = layer
                .advance(step, &mut catalogue, tape, budget)
                .map_err(|stop| self.with_estimated_need(stop))?;
            closed_at.push(closed);
            states += layer.states();
            progress.add(work * cost, budget);
        }

        let edges = match self.wanted {
            Wanted::Total => Vec::new(),
            Wanted::EachEdge => self.count_each_edge(tape, &closed_at, progress, budget)?,
        };
        Ok(CycleCounts {
            total: closed_at.into_iter().sum(),
            edges,
            states,
        })
    }

    /// The backward pass. Gives the cycles on each edge of the component.
    fn count_each_edge(
        &self,
        tape: Vec<TapeEntry>,
        closed_at: &[BigUint],
        progress: &mut WorkProgress,
        budget: &Budget,
    ) -> Result<Vec<BigUint>, Stop> {
        let mut edges = vec![BigUint::ZERO; self.component.edges.len()];
        let mut finishes = Finishes::after_last_step(budget)?;
        for (index, entry) in tape.into_iter().enumerate().rev() {
            let closed_later = finishes.rewind(entry, budget)?;
            let cycles = closed_later + &closed_at[index];
            for &edge in &self.shrunk.corridors[self.steps[index].edge] {
                edges[edge] = cycles.clone();
            }
            progress.add(self.estimate.step_work[index] * BACKWARD_COST, budget);
        }
        Ok(edges)
    }

    /// A ring has no junction, so it shrinks to nothing.
    fn is_ring(&self) -> bool {
        self.steps.is_empty()
    }

    fn counts_of_ring(&self) -> CycleCounts {
        let edges = match self.wanted {
            Wanted::Total => Vec::new(),
            Wanted::EachEdge => vec![1u8.into(); self.component.edges.len()],
        };
        CycleCounts {
            total: 1u8.into(),
            edges,
            states: 1,
        }
    }

    /// The step that did not fit may be far from the largest, so name the need of the whole count.
    fn with_estimated_need(&self, stop: Stop) -> Stop {
        match stop {
            Stop::Memory { needs } => Stop::Memory {
                needs: needs.max(Some(self.estimate.bytes as u64)),
            },
            other => other,
        }
    }
}
