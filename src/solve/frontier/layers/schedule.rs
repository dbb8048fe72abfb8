//! Turns an order of the edges into steps: all that the engine needs to know about one edge, worked out beforehand.
//!
//! The frontier is a row of seats, and a set of frontier vertices is a bit mask over them. A step describes its two
//! vertices by their gaps: how many of the other seats come before each.

use super::seating::Seating;
use crate::solve::frontier::graph::{Degrees, EdgeId, Multigraph, Possibilities};

/// One of the two vertices of a step.
#[derive(Clone, Copy, Debug)]
pub struct Endpoint {
    /// What it can be before the step and after it.
    pub before: Possibilities,
    pub after: Possibilities,
    /// Whether it has a seat in the layer before, and in the layer after.
    pub seated: [bool; 2],
    pub required: bool,
}

#[derive(Debug)]
pub struct EdgeStep {
    pub edge: EdgeId,
    pub forced: bool,
    pub seats: [Endpoint; 2],
    pub gaps: [u32; 2],
    /// The other seats that can be either free or closed.
    pub twofold: u64,
    /// If a cycle that closes here can count: which of the twofold seats, numbered among themselves, must be closed.
    pub closing: Option<u64>,
}

pub fn steps(graph: &Multigraph, order: &[EdgeId]) -> Vec<EdgeStep> {
    let mut degrees = Degrees::all(graph);
    let mut last_use = vec![0; graph.vertices.len()];
    for (position, &edge) in order.iter().enumerate() {
        graph.edges[edge]
            .ends
            .into_iter()
            .for_each(|end| last_use[end] = position);
    }
    let mut required_ahead = degrees.iter().filter(|degrees| degrees.required).count();
    let mut forced_ahead = graph.edges.iter().filter(|edge| edge.forced).count();
    let mut row = Seating {
        graph,
        last_use,
        seats: Vec::new(),
    };

    let step = |&id: &EdgeId| {
        let edge = graph.edges[id];
        forced_ahead -= usize::from(edge.forced);
        for end in edge
            .ends
            .into_iter()
            .filter(|&end| degrees[end].decided == 0)
        {
            required_ahead -= usize::from(degrees[end].required);
            row.seat(end, edge.other_end(end), edge.forced);
        }
        let mut ends = edge.ends.map(|end| (row.position(end), end));
        ends.sort_unstable();
        let seats = ends.map(|(_, end)| {
            let before = degrees[end];
            let after = before.decide(edge.forced);
            degrees[end] = after;
            let seated = [before.is_on_frontier(), after.is_on_frontier()];
            Endpoint {
                before: before.possibilities(),
                after: after.possibilities(),
                seated,
                required: before.required,
            }
        });
        let others = || {
            row.seats
                .iter()
                .filter(|seat| !edge.ends.contains(&seat.0))
                .map(|seat| degrees[seat.0])
        };
        let twofold = mask(others().map(|other| other.possibilities().is_twofold()));
        let can_close = required_ahead + forced_ahead == 0
            && others().all(|other| !other.required || other.possibilities().closed);
        let must_close = others()
            .filter(|other| other.possibilities().is_twofold())
            .map(|other| other.required);
        let closing = can_close.then(|| mask(must_close));
        row.seats.retain(|seat| degrees[seat.0].is_on_frontier());
        EdgeStep {
            edge: id,
            forced: edge.forced,
            seats,
            gaps: [ends[0].0 as u32, ends[1].0 as u32 - 1],
            twofold,
            closing,
        }
    };
    order.iter().map(step).collect()
}

fn mask(bits: impl Iterator<Item = bool>) -> u64 {
    bits.enumerate()
        .map(|(index, bit)| u64::from(bit) << index)
        .sum()
}
