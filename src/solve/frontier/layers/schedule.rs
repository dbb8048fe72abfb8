//! Turns an order of the edges into steps: all that a layer needs to know about one edge, worked out beforehand.
//!
//! A vertex gets a seat with its first edge and leaves it with its last, and a set of frontier vertices is a bit mask
//! over the seats. A step names no vertices. It describes its two by their gaps: how many of the other seats come
//! before each.

use super::seating::Seating;
use crate::{
    grid::Vertex,
    solve::frontier::graph::{Colour, Degrees, EdgeId, Multigraph},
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
    pub before: Degrees,
    pub after: Degrees,
}

impl Endpoint {
    #[inline]
    pub fn is_seated(self, when: When) -> bool {
        match when {
            When::Before => self.before.is_on_frontier(),
            When::After => self.after.is_on_frontier(),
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
    /// The rows in which a cycle that closes here counts, if it can.
    pub closing: Option<ClosingRows>,
    /// Only in a graph whose colours balance.
    pub balance: Option<OthersSurplus>,
}

/// Masks over the twofold seats, numbered among themselves.
#[derive(Clone, Copy, Debug)]
pub struct ClosingRows {
    pub must_be_closed: u64,
    /// The bits that they then have.
    pub closed: u64,
}

/// What all vertices but those of the step add to the balance of the colours.
#[derive(Clone, Copy, Debug)]
pub struct OthersSurplus {
    /// With no path ends, and every row bit 0.
    least: i32,
    /// The seats that add one more as path ends. The others add one less.
    raised_by_end: u64,
}

impl OthersSurplus {
    /// With these path ends, and every row bit 0.
    #[inline]
    pub fn least_with(self, ends: u64) -> i32 {
        let raised = (ends & self.raised_by_end).count_ones() as i32;
        let lowered = (ends & !self.raised_by_end).count_ones() as i32;
        self.least + raised - lowered
    }
}

/// The row bit of a twofold vertex when it is closed. A 1 always adds to the balance, so a white vertex has a 0.
pub fn closed_bit(vertex: Degrees) -> bool {
    vertex.colour != Some(Colour::White)
}

pub fn steps(graph: &Multigraph, order: &[EdgeId]) -> Vec<EdgeStep> {
    let degrees = Degrees::all(graph);
    let mut scheduler = StepScheduler {
        graph,
        seating: Seating::new(graph, order),
        required_ahead: degrees.iter().filter(|degrees| degrees.required).count(),
        forced_ahead: graph.edges.iter().filter(|edge| edge.forced).count(),
        finished_surplus: 0,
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
    /// What the vertices behind the frontier add to the balance.
    finished_surplus: i32,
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
        let balance = self.degrees[ends[0]]
            .colour
            .map(|_| self.surplus_of(&others));
        EdgeStep {
            edge: id,
            forced: edge.forced,
            endpoints: ends.map(|end| self.decide_edge_at(end, edge.forced)),
            // The first vertex is one of the seats before the second, and is not among the others.
            gaps: [first_seat, second_seat - 1],
            twofold: twofold_seats(&others),
            closing: self.closing(&others),
            balance,
        }
    }

    /// If it was the last edge of `vertex`, that leaves its seat.
    fn decide_edge_at(&mut self, vertex: Vertex, forced: bool) -> Endpoint {
        let before = self.degrees[vertex];
        let after = before.decide(forced);
        self.degrees[vertex] = after;
        if !after.is_on_frontier() {
            self.seating.remove(vertex);
            self.finished_surplus += after.surplus_with(2);
        }
        Endpoint { before, after }
    }

    fn surplus_of(&self, others: &[Degrees]) -> OthersSurplus {
        let mut all = OthersSurplus {
            least: self.finished_surplus,
            raised_by_end: 0,
        };
        for (seat, other) in others.iter().enumerate() {
            let surplus = other.surplus();
            all.least += surplus.least;
            all.raised_by_end |= u64::from(surplus.as_end > surplus.least) << seat;
        }
        all
    }

    /// See [`EdgeStep::closing`]. A cycle that closes here takes no later edge, so it must have met every demand.
    fn closing(&self, others: &[Degrees]) -> Option<ClosingRows> {
        if self.required_ahead > 0 || self.forced_ahead > 0 {
            return None;
        }
        let mut rows = ClosingRows {
            must_be_closed: 0,
            closed: 0,
        };
        let mut row_bit = 0;
        for other in others {
            let can_be = other.possibilities();
            if other.required && !can_be.closed {
                return None;
            }
            if can_be.is_twofold() {
                rows.must_be_closed |= u64::from(other.required) << row_bit;
                rows.closed |= u64::from(other.required && closed_bit(*other)) << row_bit;
                row_bit += 1;
            }
        }
        Some(rows)
    }
}

fn twofold_seats(others: &[Degrees]) -> u64 {
    let mut mask = 0;
    for (seat, other) in others.iter().enumerate() {
        mask |= u64::from(other.possibilities().is_twofold()) << seat;
    }
    mask
}
