//! Counts the cycles of one graph: in total, or on each edge.
//!
//! Going forward, a counter holds the ways to reach its state. Going back, it holds the ways to finish from there. The
//! cycles on an edge are the sum, over the states that take it, of the first times the second.

use num_bigint::BigUint;

use super::{
    graph::{CycleCounts, Multigraph, ShrunkGraph, Wanted, shrink},
    layers::{self, Catalogue, EdgeStep, Finishes, Layer},
    order::{self, Estimate, OrderVariant},
    progress::WorkProgress,
};
use crate::{
    grid::Square,
    solve::{Budget, Stop},
};

/// The backward pass also multiplies, and the forward pass before it also keeps records.
const EACH_EDGE_SHARES: [f64; 2] = [1.5, 1.5];

/// A graph with its order found, which is expected to fit in memory.
pub struct OrderedGraph {
    component: Multigraph,
    shrunk: ShrunkGraph,
    wanted: Wanted,
    steps: Vec<EdgeStep>,
    estimate: Estimate,
}

impl OrderedGraph {
    pub fn plan(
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

    pub fn work(&self) -> f64 {
        self.estimate.step_work.iter().sum::<f64>() * self.shares().iter().sum::<f64>()
    }

    /// What a step costs going forward and going back, as multiples of its estimate.
    fn shares(&self) -> [f64; 2] {
        if self.wanted == Wanted::Total {
            [1.0, 0.0]
        } else {
            EACH_EDGE_SHARES
        }
    }

    /// The edges that join two places, in the order of their steps.
    pub fn edges_in_order(&self) -> Vec<[Square; 2]> {
        let ordered = self
            .steps
            .iter()
            .flat_map(|step| &self.shrunk.corridors[step.edge])
            .copied();
        let ring = (0..self.component.edges.len()).filter(|_| self.steps.is_empty());
        let places = ordered.chain(ring).map(|edge| {
            self.component.edges[edge]
                .ends
                .map(|end| self.component.vertices[end].place)
        });
        places.filter_map(|[a, b]| Some([a?, b?])).collect()
    }

    pub fn run(&self, progress: &mut WorkProgress, budget: &Budget) -> Result<CycleCounts, Stop> {
        let wanted_edges = if self.wanted == Wanted::EachEdge {
            self.component.edges.len()
        } else {
            0
        };
        if self.steps.is_empty() {
            // The block is one ring.
            return Ok(CycleCounts {
                total: 1u8.into(),
                edges: vec![1u8.into(); wanted_edges],
                states: 1,
            });
        }
        let [forward_share, backward_share] = self.shares();
        let mut catalogue = Catalogue::new(self.component.nearly_planar);
        let mut layer = Layer::first(budget)?;
        let (mut tape, mut closed_at, mut states) = (Vec::new(), Vec::new(), 0);
        for (step, work) in self.steps.iter().zip(&self.estimate.step_work) {
            let tape = (self.wanted == Wanted::EachEdge).then_some(&mut tape);
            closed_at.push(
                layer
                    .advance(step, &mut catalogue, tape, budget)
                    .map_err(|stop| self.explain(stop))?,
            );
            states += layer.states();
            progress.add(work * forward_share, budget);
        }

        let mut edges = vec![BigUint::ZERO; wanted_edges];
        let mut finishes = Finishes::after_last_step(budget)?;
        for (index, record) in tape.into_iter().enumerate().rev() {
            let through = finishes.rewind(record, budget)? + &closed_at[index];
            self.shrunk.corridors[self.steps[index].edge]
                .iter()
                .for_each(|&edge| edges[edge] = through.clone());
            progress.add(self.estimate.step_work[index] * backward_share, budget);
        }
        Ok(CycleCounts {
            total: closed_at.into_iter().sum(),
            edges,
            states,
        })
    }

    /// The step that did not fit may be far from the largest.
    fn explain(&self, stop: Stop) -> Stop {
        match stop {
            Stop::Memory { needs } => Stop::Memory {
                needs: needs.max(Some(self.estimate.bytes as u64)),
            },
            other => other,
        }
    }
}
