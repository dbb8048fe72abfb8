//! Polishes an order by simulated annealing.
//!
//! A move slides one edge along the order. It is kept if it saves work, and otherwise with a chance that grows with
//! the temperature, which falls from round to round. A slide is a series of swaps with a neighbour, and a swap changes
//! only the frontier between the two, so a move is priced in the time that it takes to make it.

use gridsweep_base::{Budget, Stop};

use super::{census::Census, prices::Prices};
use crate::graph::{Degrees, EdgeId, Multigraph, Vertex};

/// The farthest that an edge slides in one move.
const MAX_SLIDE: usize = 32;
/// The temperatures of the first and the last round, as multiples of the work of an average step.
const FIRST_TEMPERATURE: f64 = 1.0;
const LAST_TEMPERATURE: f64 = 0.01;
/// Stands in for infinite work, which cannot be subtracted.
const HUGE_WORK: f64 = 1e60;

/// Tries up to `moves` moves, and returns the best order seen between rounds. A round has as many moves as edges.
pub fn polish(
    graph: &Multigraph,
    order: &[EdgeId],
    moves: usize,
    seed: u64,
    budget: &Budget,
) -> Result<Vec<EdgeId>, Stop> {
    let mut annealer = Annealer {
        placed: place_edges(graph, order),
        prices: Prices::of(graph),
        rng: fastrand::Rng::with_seed(seed),
        saved: Vec::new(),
    };
    let mut best = order.to_vec();
    let mut least_work = f64::INFINITY;
    let rounds = moves / order.len();
    for round in 0..=rounds {
        budget.check()?;
        let work = annealer.total_work();
        if work < least_work {
            best = annealer.placed.iter().map(|placed| placed.edge).collect();
            least_work = work;
        }
        if round < rounds {
            let cooling = (LAST_TEMPERATURE / FIRST_TEMPERATURE).powf(round as f64 / rounds as f64);
            let temperature = work / order.len() as f64 * FIRST_TEMPERATURE * cooling;
            for _ in 0..order.len() {
                annealer.try_move(temperature);
            }
        }
    }
    Ok(best)
}

/// An edge at its place in the order.
#[derive(Clone, Copy)]
struct PlacedEdge {
    edge: EdgeId,
    ends: [Vertex; 2],
    forced: bool,
    /// The degrees of the edge's two vertices, just before it is decided.
    degrees: [Degrees; 2],
    /// The change that deciding the edge makes to the census.
    effect: Census,
    /// The census of the frontier just after the edge.
    census: Census,
}

impl PlacedEdge {
    fn update_effect(&mut self) {
        let [a, b] = self.degrees;
        let after = Census::of(a.decide(self.forced)) + Census::of(b.decide(self.forced));
        self.effect = after - Census::of(a) - Census::of(b);
    }
}

fn place_edges(graph: &Multigraph, order: &[EdgeId]) -> Vec<PlacedEdge> {
    let mut degrees = Degrees::all(graph);
    let mut census = Census::default();
    let mut all = Vec::with_capacity(order.len());
    for &edge in order {
        let ends = graph.edges[edge].ends;
        let forced = graph.edges[edge].forced;
        let mut placed = PlacedEdge {
            edge,
            ends,
            forced,
            degrees: ends.map(|end| degrees[end]),
            effect: Census::default(),
            census,
        };
        placed.update_effect();
        census += placed.effect;
        placed.census = census;
        all.push(placed);
        for end in ends {
            degrees[end] = degrees[end].decide(forced);
        }
    }
    all
}

struct Annealer {
    placed: Vec<PlacedEdge>,
    prices: Prices,
    rng: fastrand::Rng,
    /// A copy of the edges that a move passes, for undoing it.
    saved: Vec<PlacedEdge>,
}

impl Annealer {
    fn total_work(&mut self) -> f64 {
        let placed = self.placed.iter();
        placed
            .map(|placed| self.prices.work_at(placed.census))
            .sum()
    }

    fn try_move(&mut self, temperature: f64) {
        let from = self.rng.u32(..self.placed.len() as u32) as usize;
        let to = self.destination(from);
        let window = &mut self.placed[from.min(to)..=from.max(to)];
        self.saved.clear();
        self.saved.extend_from_slice(window);

        let mut added_work = 0.0;
        if from < to {
            for first in 0..window.len() - 1 {
                added_work += swap(window, first, &mut self.prices);
            }
        } else {
            for first in (0..window.len() - 1).rev() {
                added_work += swap(window, first, &mut self.prices);
            }
        }
        // A move for the worse is kept with the chance exp(-added_work / temperature).
        if added_work > 0.0 && added_work > -temperature * self.rng.f64().ln() {
            window.copy_from_slice(&self.saved);
        }
    }

    fn destination(&mut self, from: usize) -> usize {
        // Squaring makes short slides the most common.
        let uniform = self.rng.u32(1..=MAX_SLIDE as u32) as usize;
        let distance = (uniform * uniform).div_ceil(MAX_SLIDE);
        if self.rng.bool() {
            (from + distance).min(self.placed.len() - 1)
        } else {
            from.saturating_sub(distance)
        }
    }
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
