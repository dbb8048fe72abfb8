//! The rounds of the search.

use rayon::prelude::*;

use super::{
    anneal, beam,
    by_vertex::{edges_of, sweep},
    estimate::Estimate,
};
use crate::solve::{
    Budget, Stop,
    frontier::{
        graph::{EdgeId, Multigraph, Wanted},
        layers::MOST_ENDS,
    },
};

/// The counters that could be added in the time of a round, for each vertex and each unit of the beam's width.
const ROUND_WORK: f64 = 20_000.0;
const MOVES_PER_EDGE_AND_WIDTH: usize = 4;
/// The vertices of the graph times the width of the beam, at most: a round of a few seconds.
const LARGEST_ROUND: usize = 300_000;
/// An order that needs many times the memory after a round of this size will not be brought within it.
const FAIR_TRY: usize = 10_000;
const HOPELESS: f64 = 16.0;
/// Estimates for planar graphs can be this much too high, so they get a try.
const PLANAR_SLACK: f64 = 2.0;

/// Two searches that give different orders.
#[derive(Clone, Copy, PartialEq)]
pub enum OrderVariant {
    First,
    Second,
}

/// The best order found, or [`Stop::Memory`] if it would not fit.
pub fn search(
    graph: &Multigraph,
    wanted: Wanted,
    variant: OrderVariant,
    budget: &Budget,
) -> Result<(Vec<EdgeId>, Estimate), Stop> {
    let rated = |order: Vec<EdgeId>| {
        let estimate = Estimate::of(graph, &order, wanted);
        (order, estimate)
    };
    let cheaper = |a: (Vec<EdgeId>, Estimate), b: (Vec<EdgeId>, Estimate)| {
        if b.1.total_work < a.1.total_work {
            b
        } else {
            a
        }
    };
    let mut best = cheaper(
        rated(sweep(graph, |row, col| (row, col))),
        rated(sweep(graph, |row, col| (col, row))),
    );
    let room = budget.free_bytes() as f64
        * if graph.nearly_planar {
            PLANAR_SLACK
        } else {
            1.0
        };
    let vertices = graph.vertices.len();

    for width in (0..).map(|round| 1 << (2 * round)) {
        let size = vertices * width;
        let is_worth_it =
            size as f64 * ROUND_WORK < best.1.total_work || best.1.bytes > room && size <= FAIR_TRY;
        let is_hopeless = size > FAIR_TRY && best.1.bytes > HOPELESS * room;
        if vertices == 0
            || !is_worth_it
            || width > 1 && (is_hopeless || size > LARGEST_ROUND || width > vertices << 6)
        {
            break;
        }
        let moves = MOVES_PER_EDGE_AND_WIDTH * width * graph.edges.len();
        let chain = |chain: u64| {
            let seed = (width as u64) << 2 | (variant as u64) << 1 | chain;
            // One chain starts afresh. The other works on the best so far, which may be a sweep that no beam finds.
            let fresh = if chain == 0 {
                beam::search(graph, width, seed, budget)?
            } else {
                None
            };
            let start = fresh.map(|vertices| rated(edges_of(graph, &vertices)));
            let (order, estimate) = start.as_ref().unwrap_or(&best);
            let moves = if estimate.total_work.is_finite() {
                moves << chain
            } else {
                0
            };
            anneal::polish(graph, order, moves, seed, budget).map(rated)
        };
        let chains: Vec<_> = [0, 1]
            .into_par_iter()
            .map(chain)
            .collect::<Result<_, _>>()?;
        best = chains.into_iter().fold(best, cheaper);
    }
    if variant == OrderVariant::Second {
        best = rated(best.0.into_iter().rev().collect());
    }
    if best.1.bytes > room || best.1.widest > MOST_ENDS {
        return Err(Stop::Memory {
            needs: Some(best.1.bytes as u64),
        });
    }
    Ok(best)
}
