//! The ways to count a graph in an order of its edges, and which of them an order is cheapest for.

use std::sync::Arc;

use gridsweep_base::{Budget, Stop};

use super::estimate::Estimate;
use crate::graph::{EdgeId, Involution, Multigraph, ShrunkGraph, Target, Wanted};

/// The join's tasks grow threefold with each vertex that has a fixed edge, and on disk they must stay small.
const MAX_FIXED_VERTICES_ON_DISK: usize = 6;

#[derive(Clone)]
pub enum Method {
    /// Forward over every edge, and then backward if more than the total is wanted.
    Whole,
    /// Forward over half of the edges, and then a join with their image. It gives only the total.
    Halves(Arc<Involution>),
    /// Forward over every edge, with a fork for each class of targets.
    Forks(Arc<[Vec<Target>]>),
}

impl Method {
    /// The methods other than [`Method::Whole`] that give what is `wanted` of the component that `shrunk` stands for.
    pub fn others(
        shrunk: &ShrunkGraph,
        wanted: &Wanted,
        budget: &Budget,
    ) -> Result<Vec<Method>, Stop> {
        let graph = &shrunk.graph;
        let may_spill = budget.spill().is_some();
        Ok(match wanted {
            _ if graph.edges.is_empty() || graph.lengths.is_some() => Vec::new(),
            Wanted::Draws => Vec::new(),
            Wanted::Total => {
                let mut involutions = Involution::all_of(graph, budget)?;
                involutions.retain(|involution| {
                    !may_spill
                        || involution.vertices_on_fixed_edges(graph) <= MAX_FIXED_VERTICES_ON_DISK
                });
                let involutions = involutions.into_iter().map(Arc::new);
                involutions.map(Method::Halves).collect()
            }
            Wanted::Edges(_) | Wanted::Vertices { .. } => {
                vec![Method::Forks(shrunk.targets(wanted).into())]
            }
        })
    }
}

pub struct RatedOrder {
    pub edges: Vec<EdgeId>,
    pub method: Method,
    pub estimate: Estimate,
}

/// Prices the orders of one graph.
pub struct Rater<'r> {
    pub graph: &'r Multigraph,
    pub wanted: &'r Wanted,
    /// The methods to choose from.
    pub methods: Vec<Method>,
    /// The highest memory estimate at which a count is still attempted.
    pub allowed_bytes: f64,
}

impl Rater<'_> {
    pub fn rate(&self, mut edges: Vec<EdgeId>, method: &Method) -> RatedOrder {
        let estimate = match method {
            Method::Whole => Estimate::of(self.graph, &edges, self.wanted),
            Method::Halves(involution) => {
                edges = involution.symmetric(&edges);
                Estimate::of_halves(self.graph, &edges, involution)
            }
            Method::Forks(classes) => Estimate::with_forks(self.graph, &edges, classes),
        };
        RatedOrder {
            edges,
            method: method.clone(),
            estimate,
        }
    }

    /// `edges` with each method.
    pub fn rate_all(&self, edges: &[EdgeId]) -> Vec<RatedOrder> {
        let mut all = Vec::new();
        for method in &self.methods {
            all.push(self.rate(edges.to_vec(), method));
            // The frontiers are the same either way, but the forks or the backward pass may be shorter.
            if *self.wanted != Wanted::Total {
                all.push(self.rate(edges.iter().rev().copied().collect(), method));
            }
        }
        all
    }

    pub fn has_forks(&self) -> bool {
        let mut methods = self.methods.iter();
        methods.any(|method| matches!(method, Method::Forks(_)))
    }

    pub fn fits(&self, order: &RatedOrder) -> bool {
        order.estimate.least_bytes() <= self.allowed_bytes && !order.estimate.is_too_wide()
    }

    /// The cheapest of `orders` that fit, or else the cheapest of all. There is at least one.
    pub fn best_of(&self, orders: Vec<RatedOrder>) -> RatedOrder {
        let rank = |order: &RatedOrder| (!self.fits(order), order.estimate.cost());
        let better = |best, other| {
            if rank(&other) < rank(&best) {
                other
            } else {
                best
            }
        };
        orders
            .into_iter()
            .reduce(better)
            .expect("there is an order")
    }
}
