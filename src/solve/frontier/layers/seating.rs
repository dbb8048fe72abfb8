//! The order in which the frontier's vertices sit. Any seating gives the right count, but a good one needs few column
//! maps, and lets many blocks share them.
//!
//! On a planar graph the seats follow the frontier across the board, so that paths nest like brackets. Elsewhere the
//! vertex that will leave first sits first, so that steps work on the first few seats.

use crate::{
    grid::{Square, Vertex},
    solve::frontier::graph::{EdgeId, Multigraph},
};

/// A forced edge that spans more squares than this may reach a vertex long before the frontier does.
const NEAR: f64 = 4.0;

pub struct Seating<'a> {
    graph: &'a Multigraph,
    /// For each vertex, the position of its last edge in the order.
    last_use: Vec<usize>,
    seats: Vec<Seat>,
}

struct Seat {
    vertex: Vertex,
    /// Where it lies on the line across the board. Seats that are not on it come last.
    place: Option<Square>,
}

impl<'a> Seating<'a> {
    /// The empty frontier before the first edge of `order`.
    pub fn new(graph: &'a Multigraph, order: &[EdgeId]) -> Self {
        let mut last_use = vec![0; graph.vertices.len()];
        for (position, &edge) in order.iter().enumerate() {
            for end in graph.edges[edge].ends {
                last_use[end] = position;
            }
        }
        Self {
            graph,
            last_use,
            seats: Vec::new(),
        }
    }

    pub fn vertices(&self) -> impl Iterator<Item = Vertex> {
        self.seats.iter().map(|seat| seat.vertex)
    }

    pub fn position(&self, vertex: Vertex) -> usize {
        self.vertices()
            .position(|seated| seated == vertex)
            .expect("both ends of an edge are seated")
    }

    /// Seats `vertex`, which the frontier reaches by `edge`.
    pub fn insert(&mut self, vertex: Vertex, edge: EdgeId) {
        let place = self.place_on_line(vertex, edge);
        let position = if !self.graph.nearly_planar {
            self.seats
                .partition_point(|seat| self.last_use[seat.vertex] <= self.last_use[vertex])
        } else if let Some(place) = place {
            self.position_on_line(place)
        } else {
            self.seats.len()
        };
        self.seats.insert(position, Seat { vertex, place });
    }

    pub fn remove(&mut self, vertex: Vertex) {
        self.seats.remove(self.position(vertex));
    }

    /// The place of `vertex`, unless it is so far from the frontier that it would only bend the line.
    fn place_on_line(&self, vertex: Vertex, edge: EdgeId) -> Option<Square> {
        let place = self.graph.vertices[vertex].place?;
        let edge = self.graph.edges[edge];
        if edge.forced && !self.seats.is_empty() {
            let neighbour = self.graph.vertices[edge.other_end(vertex)].place?;
            if distance(place, neighbour) > NEAR {
                return None;
            }
        }
        Some(place)
    }

    /// Where `place` lengthens the line through the seats least.
    fn position_on_line(&self, place: Square) -> usize {
        let line: Vec<Square> = self.seats.iter().map_while(|seat| seat.place).collect();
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
}

fn distance(a: Square, b: Square) -> f64 {
    f64::from(a.row.abs_diff(b.row).pow(2) + a.col.abs_diff(b.col).pow(2)).sqrt()
}
