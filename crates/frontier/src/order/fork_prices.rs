//! Prices the forks of an order after each move of the annealing. They lie near its end, so it is read from there.

use super::{placed_edge::PlacedEdge, prices::Prices};
use crate::{
    graph::{Multigraph, Target},
    layers::Fork,
};

/// A bit for each class of targets.
type Classes = u64;

pub struct ForkPrices {
    all: Classes,
    /// The classes that each edge and each vertex is a target of.
    of_edges: Vec<Classes>,
    of_vertices: Vec<Classes>,
    /// For each vertex, the work from its last step on.
    work_from_last: Vec<f64>,
}

impl ForkPrices {
    /// Returns `None` if the classes are so many that no order could put all their forks late.
    pub fn new(graph: &Multigraph, classes: &[Vec<Target>]) -> Option<Self> {
        if classes.len() > Classes::BITS as usize {
            return None;
        }
        let mut prices = Self {
            all: 0,
            of_edges: vec![0; graph.edges.len()],
            of_vertices: vec![0; graph.vertices.len()],
            work_from_last: vec![0.0; graph.vertices.len()],
        };
        for (class, targets) in classes.iter().enumerate() {
            prices.all |= 1 << class;
            for &target in targets {
                match target {
                    Target::Edge(edge) => prices.of_edges[edge] |= 1 << class,
                    Target::Vertex(vertex) => prices.of_vertices[vertex] |= 1 << class,
                }
            }
        }
        Some(prices)
    }

    /// The work of the latest fork of each class.
    pub fn work(&mut self, order: &[PlacedEdge], prices: &mut Prices) -> f64 {
        let mut waiting = self.all;
        let mut work_from_here = 0.0;
        let mut work = 0.0;
        for (later_steps, placed) in order.iter().rev().enumerate() {
            work_from_here += placed.work(prices);
            let mut fork = |classes: Classes, from_last: f64| {
                if classes & waiting != 0 {
                    let forks = f64::from((classes & waiting).count_ones());
                    work += forks * Fork::work(later_steps + 1, work_from_here, from_last);
                    waiting &= !classes;
                }
            };
            fork(self.of_edges[placed.edge], work_from_here);
            for (end, degrees) in placed.ends.into_iter().zip(placed.degrees) {
                match degrees.left {
                    1 => self.work_from_last[end] = work_from_here,
                    2 => fork(self.of_vertices[end], self.work_from_last[end]),
                    _ => {}
                }
            }
            if waiting == 0 {
                break;
            }
        }
        work
    }
}
