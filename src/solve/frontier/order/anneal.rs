//! Polishes an order by simulated annealing. A move slides one edge along the order, and changes the frontiers that
//! it passes only at its own two vertices, so it is priced in the time that it takes to walk past them.

use super::{
    census::{Census, CensusTable},
    model::CostModel,
};
use crate::solve::{
    Budget, Stop,
    frontier::graph::{Degrees, EdgeId, Multigraph},
};

/// The farthest that an edge slides in one move.
const REACH: usize = 32;
/// A move that adds this many times the work of an average step is often taken at first, and one that adds the
/// second number at the end.
const HEAT: [f64; 2] = [1.0, 0.01];

/// An edge in its place.
#[derive(Clone, Copy)]
struct PlacedEdge {
    edge: EdgeId,
    ends: [usize; 2],
    forced: bool,
    /// Those of its two vertices, just before its turn.
    degrees: [Degrees; 2],
    /// The frontier just after it.
    census: Census,
}

impl PlacedEdge {
    /// What deciding it changes in the frontier.
    fn effect(&self) -> Census {
        let [a, b] = self.degrees;
        a.decide(self.forced).census() + b.decide(self.forced).census() - a.census() - b.census()
    }
}

/// Lets the edge at `first + 1` go before the one at `first`. Gives the change in work.
fn swap(turns: &mut [PlacedEdge], first: usize, work: &CensusTable) -> f64 {
    let [earlier, later] = &mut turns[first..first + 2] else {
        unreachable!("the slice has two turns")
    };
    for (i, j) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        if earlier.ends[i] == later.ends[j] {
            later.degrees[j] = earlier.degrees[i];
            earlier.degrees[i] = earlier.degrees[i].decide(later.forced);
        }
    }
    let old = earlier.census;
    (earlier.census, later.census) = (later.census, later.census - earlier.effect());
    std::mem::swap(earlier, later);
    work.at(earlier.census).min(1e60) - work.at(old).min(1e60)
}

/// Tries so many `moves`, and gives the best order that it met.
pub fn polish(
    graph: &Multigraph,
    order: &[EdgeId],
    moves: usize,
    seed: u64,
    budget: &Budget,
) -> Result<Vec<EdgeId>, Stop> {
    let work = &CostModel::of(graph).work;
    let (mut degrees, mut census) = (Degrees::all(graph), Census::default());
    let turn = |&edge: &EdgeId| {
        let (ends, forced) = (graph.edges[edge].ends, graph.edges[edge].forced);
        let turn = PlacedEdge {
            edge,
            ends,
            forced,
            degrees: ends.map(|end| degrees[end]),
            census,
        };
        ends.into_iter()
            .for_each(|end| degrees[end] = degrees[end].decide(forced));
        census = census + turn.effect();
        PlacedEdge { census, ..turn }
    };
    let mut turns: Vec<PlacedEdge> = order.iter().map(turn).collect();
    let mut rng = fastrand::Rng::with_seed(seed);
    let (mut best, mut least) = (order.to_vec(), f64::INFINITY);
    let mut saved = Vec::new();
    let rounds = moves / turns.len();
    for round in 0..=rounds {
        budget.check()?;
        let total: f64 = turns.iter().map(|turn| work.at(turn.census)).sum();
        if total < least {
            (best, least) = (turns.iter().map(|turn| turn.edge).collect(), total);
        }
        let heat = total / turns.len() as f64
            * HEAT[0]
            * (HEAT[1] / HEAT[0]).powf(round as f64 / rounds as f64);
        for _ in (0..turns.len()).filter(|_| round < rounds) {
            let (from, distance) = (
                rng.u32(..turns.len() as u32) as usize,
                rng.u32(1..=REACH as u32) as usize,
            );
            let distance = (distance * distance).div_ceil(REACH);
            let to = if rng.bool() {
                (from + distance).min(turns.len() - 1)
            } else {
                from.saturating_sub(distance)
            };
            let window = &mut turns[from.min(to)..=from.max(to)];
            saved.clear();
            saved.extend_from_slice(window);
            let swaps = 0..window.len() - 1;
            let change: f64 = if from < to {
                swaps.map(|first| swap(window, first, work)).sum()
            } else {
                swaps.rev().map(|first| swap(window, first, work)).sum()
            };
            if change > 0.0 && change > -heat * rng.f64().ln() {
                window.copy_from_slice(&saved);
            }
        }
    }
    Ok(best)
}
