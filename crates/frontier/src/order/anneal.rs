//! Polishes an order by simulated annealing.
//!
//! A move slides one edge along the order, or gathers several edges of one vertex. It is kept if it saves work, and
//! otherwise with a chance that grows with the temperature, which falls from round to round. A slide is a series of swaps
//! with a neighbour, and a swap changes only the frontier between the two, so a move is priced as it is made.
//!
//! Of a symmetric order only the first half is kept. An edge that slides past its end comes back as its own image.

use gridsweep_base::{Budget, Stop};

use super::{
    estimate::JOIN_STEPS,
    fork_prices::ForkPrices,
    method::{Method, RatedOrder},
    placed_edge::{PlacedEdge, place_edges, slide},
    prices::Prices,
};
use crate::graph::{Degrees, EdgeId, Involution, Multigraph};

/// The farthest that an edge slides in one move.
const MAX_SLIDE: usize = 32;
/// The share of the moves that gather the edges of a vertex.
const GATHERING_SHARE: f64 = 0.7;
/// The temperatures of the first and the last round, as multiples of the work of an average step.
const FIRST_TEMPERATURE: f64 = 6.0;
const LAST_TEMPERATURE: f64 = 0.03;

/// Tries up to `moves` moves, and returns the best order seen between rounds. A round has as many moves as edges.
pub fn polish(
    graph: &Multigraph,
    order: &RatedOrder,
    moves: usize,
    seed: u64,
    budget: &Budget,
) -> Result<Vec<EdgeId>, Stop> {
    let mut annealer = Annealer::new(graph, order, seed);
    let edges = annealer.placed.len();
    let mut best = Vec::new();
    let mut least_work = f64::INFINITY;
    let rounds = moves / order.edges.len();
    for round in 0..=rounds {
        budget.check()?;
        let work = annealer.total_work();
        if work < least_work {
            best = annealer.placed.iter().map(|placed| placed.edge).collect();
            least_work = work;
        }
        if round < rounds {
            let cooling = (LAST_TEMPERATURE / FIRST_TEMPERATURE).powf(round as f64 / rounds as f64);
            let temperature = work / edges as f64 * FIRST_TEMPERATURE * cooling;
            for _ in 0..edges {
                annealer.try_move(temperature);
            }
        }
    }
    if let Some(involution) = annealer.involution {
        let images = Vec::from_iter(best.iter().rev().map(|&edge| involution.edges[edge]));
        best.extend(&order.edges[edges..order.edges.len() - edges]);
        best.extend(images);
    }
    Ok(best)
}

struct Annealer<'a> {
    graph: &'a Multigraph,
    placed: Vec<PlacedEdge>,
    /// The degrees after the last edge of `placed`.
    last_degrees: Vec<Degrees>,
    /// The symmetry, if `placed` is only a half.
    involution: Option<&'a Involution>,
    forks: Option<ForkPrices>,
    /// The work of the join or of the forks.
    extra_work: f64,
    prices: Prices,
    rng: fastrand::Rng,
    /// A copy of the edges that a move passes, for undoing it.
    saved: Vec<PlacedEdge>,
}

impl<'a> Annealer<'a> {
    fn new(graph: &'a Multigraph, order: &'a RatedOrder, seed: u64) -> Self {
        let (involution, forks) = match &order.method {
            Method::Whole => (None, None),
            Method::Halves(involution) => (Some(&**involution), None),
            Method::Forks(classes) => (None, ForkPrices::new(graph, classes)),
        };
        let edges = involution.map_or(order.edges.len(), Involution::half_len);
        let mut last_degrees = Degrees::all(graph);
        let mut annealer = Self {
            graph,
            placed: place_edges(graph, &order.edges[..edges], &mut last_degrees),
            last_degrees,
            involution,
            forks,
            extra_work: 0.0,
            prices: Prices::of(graph),
            rng: fastrand::Rng::with_seed(seed),
            saved: Vec::new(),
        };
        annealer.extra_work = annealer.price_extra_work();
        annealer
    }

    fn total_work(&mut self) -> f64 {
        let steps = self
            .placed
            .iter()
            .map(|placed| placed.work(&mut self.prices));
        steps.sum::<f64>() + self.extra_work
    }

    fn price_extra_work(&mut self) -> f64 {
        if let (Some(involution), Some(last)) = (self.involution, self.placed.last()) {
            let steps = JOIN_STEPS + involution.fixed_edges.len() as f64;
            return steps * last.work(&mut self.prices);
        }
        match &mut self.forks {
            Some(forks) => forks.work(&self.placed, &mut self.prices),
            None => 0.0,
        }
    }

    fn try_move(&mut self, temperature: f64) {
        let last = self.placed.len() - 1;
        let from = self.rng.u32(..=last as u32) as usize;
        let destination = self.destination(from);
        let passes_middle = destination > last && self.involution.is_some();
        let to = if passes_middle {
            (2 * last + 1).saturating_sub(destination)
        } else {
            destination.min(last)
        };
        let window = from.min(to)..=if passes_middle { last } else { from.max(to) };
        self.saved.clear();
        self.saved.extend_from_slice(&self.placed[window.clone()]);

        let mut added_work = if passes_middle {
            slide(&mut self.placed, from, last, &mut self.prices)
                + self.replace_last_by_image()
                + slide(&mut self.placed, last, to, &mut self.prices)
        } else if self.rng.f64() < GATHERING_SHARE {
            self.gather(from, to)
        } else {
            slide(&mut self.placed, from, to, &mut self.prices)
        };
        let extra_work = self.price_extra_work();
        added_work += extra_work - self.extra_work;

        // A move for the worse is kept with the chance exp(-added_work / temperature).
        if added_work <= 0.0 || added_work <= -temperature * self.rng.f64().ln() {
            self.extra_work = extra_work;
            return;
        }
        if passes_middle {
            // This restores the degrees, and the edges are put back below.
            self.placed[last] = self.placed[to];
            self.replace_last_by_image();
        }
        self.placed[window].copy_from_slice(&self.saved);
    }

    /// Picks a vertex of the edge at `from`, and slides all its edges between there and `to` up to `to`. One at a time they
    /// would gain nothing, as the vertex stays on the frontier until the last has moved. Returns the change in work.
    fn gather(&mut self, from: usize, to: usize) -> f64 {
        let vertex = self.placed[from].ends[usize::from(self.rng.bool())];
        let back_from_to = |steps: usize| if from < to { to - steps } else { to + steps };
        let mut gathered = 0;
        let mut added_work = 0.0;
        for steps in 0..=from.abs_diff(to) {
            let position = back_from_to(steps);
            if self.placed[position].ends.contains(&vertex) {
                added_work += slide(
                    &mut self.placed,
                    position,
                    back_from_to(gathered),
                    &mut self.prices,
                );
                gathered += 1;
            }
        }
        added_work
    }

    /// It may lie past the last edge.
    fn destination(&mut self, from: usize) -> usize {
        // Squaring makes short slides the most common.
        let uniform = self.rng.u32(1..=MAX_SLIDE as u32) as usize;
        let distance = (uniform * uniform).div_ceil(MAX_SLIDE);
        if self.rng.bool() {
            from + distance
        } else {
            from.saturating_sub(distance)
        }
    }

    /// Returns the change in work.
    fn replace_last_by_image(&mut self) -> f64 {
        let (Some(involution), Some(last)) = (self.involution, self.placed.last_mut()) else {
            return 0.0;
        };
        let old_work = last.work(&mut self.prices);
        let census = last.take_back(&mut self.last_degrees);
        let image = involution.edges[last.edge];
        *last = PlacedEdge::new(self.graph, image, census, &mut self.last_degrees);
        last.work(&mut self.prices) - old_work
    }
}
