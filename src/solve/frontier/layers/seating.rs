//! Gives each frontier vertex a seat, and keeps the seats in a line. A seat is only a bit in a key, while the line
//! numbers the path ends of a pairing. Any line gives the right count, but a good one needs few column maps.

use std::cmp::Reverse;

use super::key::Seats;
use crate::{
    grid::{Square, Vertex},
    solve::frontier::graph::{EdgeId, Multigraph},
};

/// A step may seat two more vertices.
pub const WIDEST_FRONTIER: usize = Seats::BITS as usize - 2;
/// A forced edge that spans more squares than this may reach a vertex long before the frontier does.
const NEAR: f64 = 4.0;

/// For each edge of `order`, the seats of its two vertices. The frontier must not pass [`WIDEST_FRONTIER`].
///
/// A vertex takes the seat that was left last, so that a run of steps touches few seats.
pub fn seats_of_edges(graph: &Multigraph, order: &[EdgeId]) -> Vec<[Seats; 2]> {
    let last_use = last_uses(graph, order);
    let mut empty: Vec<Seats> = (0..Seats::BITS).map(|seat| 1 << seat).collect();
    let mut seat_of = vec![None; graph.vertices.len()];
    let mut all = Vec::with_capacity(order.len());
    for (position, &edge) in order.iter().enumerate() {
        let ends = graph.edges[edge].ends;
        let seats = ends.map(|end| {
            *seat_of[end].get_or_insert_with(|| empty.pop().expect("the frontier is narrow enough"))
        });
        for (end, seat) in ends.into_iter().zip(seats) {
            if last_use[end] == position {
                empty.push(seat);
            }
        }
        all.push(seats);
    }
    all
}

/// For each vertex, the position of its last edge in the order.
fn last_uses(graph: &Multigraph, order: &[EdgeId]) -> Vec<usize> {
    let mut last_use = vec![0; graph.vertices.len()];
    for (position, &edge) in order.iter().enumerate() {
        for end in graph.edges[edge].ends {
            last_use[end] = position;
        }
    }
    last_use
}

/// The lines of a board that an order finishes one after another.
#[derive(Clone, Copy)]
pub enum Axis {
    Rows,
    Columns,
}

impl Axis {
    /// The line of `square`, and its place in that line.
    pub fn locate(self, square: Square) -> (u32, u32) {
        match self {
            Axis::Rows => (square.row, square.col),
            Axis::Columns => (square.col, square.row),
        }
    }
}

#[derive(Clone, Copy)]
pub enum SeatOrder {
    /// The vertex that will leave first sits first.
    ByLastUse,
    /// The seats follow the frontier across the board, so that paths tend to nest like brackets.
    AlongFrontier,
    /// The same for an order that goes line by line, where they are sure to.
    Across(Axis),
}

impl SeatOrder {
    /// For an order of any shape.
    pub fn for_graph(graph: &Multigraph) -> Self {
        if graph.nearly_planar {
            Self::AlongFrontier
        } else {
            Self::ByLastUse
        }
    }
}

pub struct Seating<'a> {
    graph: &'a Multigraph,
    seat_order: SeatOrder,
    last_use: Vec<usize>,
    line: Vec<Seated>,
}

pub struct Seated {
    pub vertex: Vertex,
    pub seat: Seats,
    /// Where it lies on the line across the board. Seats that are not on it come last.
    place: Option<Square>,
}

impl<'a> Seating<'a> {
    /// The empty frontier before the first edge of `order`.
    pub fn new(graph: &'a Multigraph, order: &[EdgeId], seat_order: SeatOrder) -> Self {
        Self {
            graph,
            seat_order,
            last_use: last_uses(graph, order),
            line: Vec::new(),
        }
    }

    pub fn line(&self) -> &[Seated] {
        &self.line
    }

    /// Seats `vertex`, which the frontier reaches by `edge`.
    pub fn insert(&mut self, vertex: Vertex, seat: Seats, edge: EdgeId) {
        let place = self.place_on_line(vertex, edge);
        let position = match (self.seat_order, place) {
            (SeatOrder::ByLastUse, _) => self
                .line
                .partition_point(|other| self.last_use[other.vertex] <= self.last_use[vertex]),
            (SeatOrder::AlongFrontier, Some(place)) => self.least_detour(place),
            (SeatOrder::Across(axis), Some(place)) => self.position_across(axis, place),
            (_, None) => self.line.len(),
        };
        let seated = Seated {
            vertex,
            seat,
            place,
        };
        self.line.insert(position, seated);
    }

    pub fn remove(&mut self, vertex: Vertex) {
        self.line.retain(|seated| seated.vertex != vertex);
    }

    /// The place of `vertex`, unless it is so far from the frontier that it would only bend the line.
    fn place_on_line(&self, vertex: Vertex, edge: EdgeId) -> Option<Square> {
        let place = self.graph.vertices[vertex].place?;
        let edge = self.graph.edges[edge];
        if matches!(self.seat_order, SeatOrder::AlongFrontier)
            && edge.forced
            && !self.line.is_empty()
        {
            let neighbour = self.graph.vertices[edge.other_end(vertex)].place?;
            if distance(place, neighbour) > NEAR {
                return None;
            }
        }
        Some(place)
    }

    /// Where `place` lengthens the line through the seats least.
    fn least_detour(&self, place: Square) -> usize {
        let line: Vec<Square> = self.line.iter().map_while(|seated| seated.place).collect();
        let detour = |position: usize| match (line[..position].last(), line.get(position)) {
            (Some(&before), Some(&after)) => {
                distance(before, place) + distance(place, after) - distance(before, after)
            }
            (Some(&end), None) | (None, Some(&end)) => distance(end, place),
            (None, None) => 0.0,
        };
        (0..=line.len())
            .min_by(|&a, &b| detour(a).total_cmp(&detour(b)))
            .unwrap_or(0)
    }

    /// The part of the frontier that is already in the next line comes first.
    fn position_across(&self, axis: Axis, place: Square) -> usize {
        let rank = |square| {
            let (line, along) = axis.locate(square);
            (along, Reverse(line))
        };
        self.line
            .partition_point(|seated| seated.place.is_some_and(|other| rank(other) < rank(place)))
    }
}

fn distance(a: Square, b: Square) -> f64 {
    f64::from(a.row.abs_diff(b.row).pow(2) + a.col.abs_diff(b.col).pow(2)).sqrt()
}
