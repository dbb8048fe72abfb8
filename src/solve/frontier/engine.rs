//! Counts the cycles of one graph: in total, or on each edge.
//!
//! The graph's corridors are shrunk, its edges are put in order, and each edge becomes a step. Going forward through
//! the steps, a counter holds the ways to reach its state. Going back, it holds the ways to finish from there. The
//! cycles on an edge are the sum, over the states that take it, of the first times the second.
//!
//! For that, the forward pass leaves a tape. On a long graph the tape is far larger than any layer, so the steps are
//! cut into stretches. The forward pass then keeps only the layer before each stretch, and the backward pass makes the
//! tape of one stretch at a time from that.

use std::ops::Range;

use num_bigint::BigUint;

use super::{
    graph::{CycleCounts, EdgeId, Multigraph, ShrunkGraph, Wanted, bytes_of, shrink},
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
/// A tape up to this size is kept whole, if there is room: stretches cost a second forward pass.
const SMALL_TAPE: f64 = (32 << 20) as f64;

/// A graph with its order found, which is expected to fit in memory.
pub struct OrderedGraph {
    component: Multigraph,
    shrunk: ShrunkGraph,
    wanted: Wanted,
    /// One for each edge of the shrunk graph.
    steps: Vec<EdgeStep>,
    estimate: Estimate,
    /// Ranges of `steps`, for [`Wanted::EachEdge`].
    stretches: Vec<Range<usize>>,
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
            stretches: cut_into_stretches(&order.estimate, budget),
            estimate: order.estimate,
        })
    }

    /// All that [`OrderedGraph::count`] will add to the progress.
    pub fn work(&self) -> f64 {
        let plain_pass: f64 = self.estimate.step_work.iter().sum();
        match self.wanted {
            Wanted::Total => plain_pass,
            Wanted::EachEdge => {
                let untaped = self.stretches.last().map_or(0, |last| last.start);
                let untaped_work: f64 = self.estimate.step_work[..untaped].iter().sum();
                untaped_work + plain_pass * (TAPED_COST + BACKWARD_COST)
            }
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
        let mut counting = Counting {
            graph: self,
            catalogue: Catalogue::new(self.component.nearly_planar),
            counts: CycleCounts {
                total: BigUint::ZERO,
                edges: Vec::new(),
                states: 0,
                lease: budget.reserve(0)?,
            },
            progress,
            budget,
        };
        let counted = match self.wanted {
            _ if self.is_ring() => {
                counting.count_ring();
                Ok(())
            }
            Wanted::Total => counting.count_total(),
            Wanted::EachEdge => counting.count_each_edge(),
        };
        counted.map_err(|stop| self.with_estimated_need(stop))?;
        Ok(counting.counts)
    }

    /// A ring has no junction, so it shrinks to nothing.
    fn is_ring(&self) -> bool {
        self.steps.is_empty()
    }

    /// The step that did not fit may be far from the largest, so name the need of the whole count.
    fn with_estimated_need(&self, stop: Stop) -> Stop {
        match stop {
            Stop::Memory { needs } => Stop::Memory {
                needs: needs.max(Some(self.estimate.least_bytes() as u64)),
            },
            other => other,
        }
    }
}

/// Stretches of equal work, and so of about equal tape.
fn cut_into_stretches(estimate: &Estimate, budget: &Budget) -> Vec<Range<usize>> {
    // An estimate can be several times too low.
    let is_small = estimate.bytes <= SMALL_TAPE.min(budget.free_bytes() as f64 / 4.0);
    let count = if is_small {
        1
    } else {
        estimate.best_stretches()
    };
    let work_each = estimate.step_work.iter().sum::<f64>() / count as f64;

    let mut stretches = Vec::new();
    let mut start = 0;
    let mut work = 0.0;
    for (index, step_work) in estimate.step_work.iter().enumerate() {
        if work >= work_each {
            stretches.push(start..index);
            start = index;
            work = 0.0;
        }
        work += step_work;
    }
    stretches.push(start..estimate.step_work.len());
    stretches
}

/// One count of a graph, while it runs.
struct Counting<'c> {
    graph: &'c OrderedGraph,
    catalogue: Catalogue,
    counts: CycleCounts,
    progress: &'c mut WorkProgress,
    budget: &'c Budget,
}

impl<'c> Counting<'c> {
    fn count_ring(&mut self) {
        self.counts.total = 1u8.into();
        self.counts.states = 1;
        if self.graph.wanted == Wanted::EachEdge {
            self.counts.edges = vec![1u8.into(); self.graph.component.edges.len()];
        }
    }

    fn count_total(&mut self) -> Result<(), Stop> {
        let mut layer = Layer::first(self.budget)?;
        for step in 0..self.graph.steps.len() {
            let closed = self.advance(&mut layer, step, None)?;
            self.counts.total += closed;
            self.counts.states += layer.states();
        }
        Ok(())
    }

    fn count_each_edge(&mut self) -> Result<(), Stop> {
        let graph = self.graph;
        self.counts.edges = vec![BigUint::ZERO; graph.component.edges.len()];
        let first_layers = self.layer_before_each_stretch()?;
        let mut finishes = Finishes::after_last_step(self.budget)?;
        for (stretch, layer) in graph.stretches.iter().zip(first_layers).rev() {
            let tape = self.make_tape(stretch.clone(), layer)?;
            for (step, entry) in stretch.clone().zip(tape).rev() {
                let closed_later = finishes.rewind(entry, self.budget)?;
                self.add_to_edge(step, &closed_later)?;
                let work = graph.estimate.step_work[step] * BACKWARD_COST;
                self.progress.add(work, self.budget);
            }
        }
        Ok(())
    }

    fn layer_before_each_stretch(&mut self) -> Result<Vec<Layer>, Stop> {
        let stretches = &self.graph.stretches;
        let mut layers = Vec::new();
        let mut layer = Layer::first(self.budget)?;
        for stretch in &stretches[..stretches.len() - 1] {
            layers.push(layer.copy(self.budget)?);
            for step in stretch.clone() {
                self.advance(&mut layer, step, None)?;
            }
        }
        layers.push(layer);
        Ok(layers)
    }

    /// Also counts the cycles whose last edge is in the stretch.
    fn make_tape(
        &mut self,
        stretch: Range<usize>,
        mut layer: Layer,
    ) -> Result<Vec<TapeEntry<'c>>, Stop> {
        let mut tape = Vec::new();
        for step in stretch {
            let closed = self.advance(&mut layer, step, Some(&mut tape))?;
            self.add_to_edge(step, &closed)?;
            self.counts.total += closed;
            self.counts.states += layer.states();
        }
        Ok(tape)
    }

    /// Gives the cycles that the edge of the step closes.
    fn advance(
        &mut self,
        layer: &mut Layer,
        step: usize,
        tape: Option<&mut Vec<TapeEntry<'c>>>,
    ) -> Result<BigUint, Stop> {
        let graph = self.graph;
        let cost = if tape.is_some() { TAPED_COST } else { 1.0 };
        let closed = layer.advance(&graph.steps[step], &mut self.catalogue, tape, self.budget)?;
        self.progress
            .add(graph.estimate.step_work[step] * cost, self.budget);
        Ok(closed)
    }

    /// The edge of a step stands for a whole corridor.
    fn add_to_edge(&mut self, step: usize, cycles: &BigUint) -> Result<(), Stop> {
        for &edge in &self.graph.shrunk.corridors[self.graph.steps[step].edge] {
            let count = &mut self.counts.edges[edge];
            let old_bytes = bytes_of(count);
            // `+=` would leave spare capacity.
            *count = (&*count + cycles).clone();
            self.counts.lease.grow(bytes_of(count) - old_bytes)?;
        }
        Ok(())
    }
}
