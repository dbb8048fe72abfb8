//! The order of the frontier.

use crate::grid::{Square, Vertex};
use crate::solve::frontier::graph::Multigraph;

/// The frontier in seat order. Any seating gives the right count; a good one lets blocks share their tables.
pub struct Seating<'a> {
    pub graph: &'a Multigraph,
    pub last_use: Vec<usize>,
    pub seats: Vec<(Vertex, Option<Square>)>,
}

impl Seating<'_> {
    pub fn position(&self, vertex: Vertex) -> usize {
        self.seats
            .iter()
            .position(|seat| seat.0 == vertex)
            .expect("both ends of an edge are seated")
    }

    pub fn seat(&mut self, vertex: Vertex, neighbour: Vertex, by_forced_edge: bool) {
        // A forced edge may come from far away, long before the frontier gets there.
        let is_far = |place: Square| {
            self.graph.vertices[neighbour]
                .place
                .is_none_or(|near| distance(place, near) > 4.0)
        };
        let place = self.graph.vertices[vertex]
            .place
            .filter(|&place| !by_forced_edge || self.seats.is_empty() || !is_far(place));
        let position = match place {
            // Steps then work on the first few seats, and need few different tables.
            _ if !self.graph.nearly_planar => self
                .seats
                .partition_point(|seat| self.last_use[seat.0] <= self.last_use[vertex]),
            Some(place) => self.along_the_line(place),
            None => self.seats.len(),
        };
        self.seats.insert(position, (vertex, place));
    }

    /// Where `place` lengthens the line through the seats least. In that order, paths nest like brackets.
    fn along_the_line(&self, place: Square) -> usize {
        let line: Vec<Square> = self.seats.iter().map_while(|seat| seat.1).collect();
        let detour = |position: usize| match (
            position.checked_sub(1).map(|before| line[before]),
            line.get(position),
        ) {
            (Some(before), Some(&after)) => {
                distance(before, place) + distance(place, after) - distance(before, after)
            }
            (Some(end), None) | (None, Some(&end)) => distance(end, place),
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
