//! Turns an order of the edges into steps: all that a layer needs to know about one edge, worked out beforehand.
//!
//! A vertex gets a seat with its first edge and leaves it with its last, and a set of frontier vertices is a bit mask
//! over the seats. A step names no vertices. It describes its two by their gaps: how many of the other seats come
//! before each.

use super::seating::Seating;
use crate::{
    grid::Vertex,
    solve::frontier::graph::{Degrees, EdgeId, Multigraph, Possibilities},
};

/// The layer before a step, or the layer after it.
#[derive(Clone, Copy)]
pub enum When {
    Before,
    After,
}

/// One of the two vertices of a step.
#[derive(Clone, Copy, Debug)]
pub struct Endpoint {
    pub before: Possibilities,
    pub after: Possibilities,
    pub seated_before: bool,
    pub seated_after: bool,
    pub required: bool,
}

impl Endpoint {
    #[inline]
    pub fn is_seated(self, when: When) -> bool {
        match when {
            When::Before => self.seated_before,
            When::After => self.seated_after,
        }
    }
}

#[derive(Debug)]
pub struct EdgeStep {
    pub edge: EdgeId,
    pub forced: bool,
    /// In seat order, as are the gaps.
    pub endpoints: [Endpoint; 2],
    pub gaps: [u32; 2],
    /// The other seats that can be either free or closed.
    pub twofold: u64,
    /// If a cycle that closes here can count: which of the twofold seats, numbered among themselves, must be closed.
    pub closing: Option<u64>,
}

pub fn steps(graph: &Multigraph, order: &[EdgeId]) -> Vec<EdgeStep> {
    let degrees = Degrees::all(graph);
    let mut scheduler = StepScheduler {
        graph,
        seating: Seating::new(graph, order),
        required_ahead: degrees.iter().filter(|degrees| degrees.required).count(),
        forced_ahead: graph.edges.iter().filter(|edge| edge.forced).count(),
        degrees,
    };
    order.iter().map(|&edge| scheduler.step(edge)).collect()
}

/// The frontier, as it moves through the order.
struct StepScheduler<'a> {
    graph: &'a Multigraph,
    seating: Seating<'a>,
    degrees: Vec<Degrees>,
    /// The required vertices that the frontier has not reached.
    required_ahead: usize,
    /// The forced edges that are not decided.
    forced_ahead: usize,
}

impl StepScheduler<'_> {
    fn step(&mut self, id: EdgeId) -> EdgeStep {
        let edge = self.graph.edges[id];
        self.forced_ahead -= usize::from(edge.forced);
        for end in edge.ends {
            if self.degrees[end].decided == 0 {
                self.required_ahead -= usize::from(self.degrees[end].required);
                self.seating.insert(end, id);
            }
        }

        let mut ends = edge.ends;
        ends.sort_unstable_by_key(|&end| self.seating.position(end));
        let [first_seat, second_seat] = ends.map(|end| self.seating.position(end) as u32);
        let others: Vec<Degrees> = self
            .seating
            .vertices()
            .filter(|vertex| !ends.contains(vertex))
            .map(|vertex| self.degrees[vertex])
            .collect();
        EdgeStep {
            edge: id,
            forced: edge.forced,
            endpoints: ends.map(|end| self.decide_edge_at(end, edge.forced)),
            // The first vertex is one of the seats before the second, and is not among the others.
            gaps: [first_seat, second_seat - 1],
            twofold: twofold_seats(&others),
            closing: self.closing(&others),
        }
    }

    /// If it was the last edge of `vertex`, that leaves its seat.
    fn decide_edge_at(&mut self, vertex: Vertex, forced: bool) -> Endpoint {
        let before = self.degrees[vertex];
        let after = before.decide(forced);
        self.degrees[vertex] = after;
        if !after.is_on_frontier() {
            self.seating.remove(vertex);
        }
        Endpoint {
            before: before.possibilities(),
            after: after.possibilities(),
            seated_before: before.is_on_frontier(),
            seated_after: after.is_on_frontier(),
            required: before.required,
        }
    }

    /// See [`EdgeStep::closing`]. A cycle that closes here takes no later edge, so it must have met every demand.
    fn closing(&self, others: &[Degrees]) -> Option<u64> {
        if self.required_ahead > 0 || self.forced_ahead > 0 {
            return None;
        }
        let mut must_be_closed = 0;
        let mut row_bit = 0;
        for other in others {
            let can_be = other.possibilities();
            if other.required && !can_be.closed {
                return None;
            }
            if can_be.is_twofold() {
                must_be_closed |= u64::from(other.required) << row_bit;
                row_bit += 1;
            }
        }
        Some(must_be_closed)
    }
}

fn twofold_seats(others: &[Degrees]) -> u64 {
    let mut mask = 0;
    for (seat, other) in others.iter().enumerate() {
        mask |= u64::from(other.possibilities().is_twofold()) << seat;
    }
    mask
}
