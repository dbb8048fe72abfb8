//! An order in the form that annealing changes: each edge knows the frontier after it.

use super::{census::Census, prices::Prices};
use crate::graph::{Degrees, EdgeId, Multigraph, Vertex};

/// Stands in for infinite work, which cannot be subtracted.
const HUGE_WORK: f64 = 1e60;

/// An edge at its place in the order.
#[derive(Clone, Copy)]
pub struct PlacedEdge {
    pub edge: EdgeId,
    pub ends: [Vertex; 2],
    forced: bool,
    /// The degrees of the edge's two vertices, just before it is decided.
    pub degrees: [Degrees; 2],
    /// The change that deciding the edge makes to the census.
    effect: Census,
    /// The census of the frontier just after the edge.
    census: Census,
}

impl PlacedEdge {
    /// Decides `edge` after a frontier with this `census`, and updates `degrees`.
    pub fn new(graph: &Multigraph, edge: EdgeId, census: Census, degrees: &mut [Degrees]) -> Self {
        let ends = graph.edges[edge].ends;
        let forced = graph.edges[edge].forced;
        let mut placed = Self {
            edge,
            ends,
            forced,
            degrees: ends.map(|end| degrees[end]),
            effect: Census::default(),
            census,
        };
        placed.update_effect();
        placed.census += placed.effect;
        for end in ends {
            degrees[end] = degrees[end].decide(forced);
        }
        placed
    }

    /// Undoes [`PlacedEdge::new`] for the last edge, and returns the census before it.
    pub fn take_back(&self, degrees: &mut [Degrees]) -> Census {
        for end in self.ends {
            degrees[end] = degrees[end].undecide(self.forced);
        }
        self.census - self.effect
    }

    /// The work of a step on the frontier after the edge.
    #[inline]
    pub fn work(&self, prices: &mut Prices) -> f64 {
        prices.work_at(self.census).min(HUGE_WORK)
    }

    fn update_effect(&mut self) {
        let [a, b] = self.degrees;
        let after = Census::of(a.decide(self.forced)) + Census::of(b.decide(self.forced));
        self.effect = after - Census::of(a) - Census::of(b);
    }
}

/// Places `order`, and leaves `degrees` as they are after it.
pub fn place_edges(
    graph: &Multigraph,
    order: &[EdgeId],
    degrees: &mut [Degrees],
) -> Vec<PlacedEdge> {
    let mut census = Census::default();
    let mut all = Vec::with_capacity(order.len());
    for &edge in order {
        let placed = PlacedEdge::new(graph, edge, census, degrees);
        census = placed.census;
        all.push(placed);
    }
    all
}

/// Slides the edge at `from` to `to`. Returns the change in work.
pub fn slide(placed: &mut [PlacedEdge], from: usize, to: usize, prices: &mut Prices) -> f64 {
    let mut added_work = 0.0;
    for first in from..to {
        added_work += swap(placed, first, prices);
    }
    for first in (to..from).rev() {
        added_work += swap(placed, first, prices);
    }
    added_work
}

/// Lets the edge at `first + 1` go before the one at `first`. Returns the change in work.
fn swap(placed: &mut [PlacedEdge], first: usize, prices: &mut Prices) -> f64 {
    let [earlier, later] = &mut placed[first..first + 2] else {
        unreachable!("the slice has two edges")
    };
    // At a vertex that they share, the other edge is now decided first.
    for (i, j) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        if earlier.ends[i] == later.ends[j] {
            later.degrees[j] = earlier.degrees[i];
            earlier.degrees[i] = earlier.degrees[i].decide(later.forced);
            earlier.update_effect();
            later.update_effect();
        }
    }
    // The frontier after both stays as it is.
    let after_both = later.census;
    let old_between = earlier.census;
    let new_between = after_both - earlier.effect;
    earlier.census = after_both;
    later.census = new_between;
    std::mem::swap(earlier, later);
    prices.work_at(new_between).min(HUGE_WORK) - prices.work_at(old_between).min(HUGE_WORK)
}
