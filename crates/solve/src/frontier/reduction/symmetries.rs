//! Edges that a symmetry of the problem maps onto each other have the same count, so only one of them is counted.

use gridsweep_frontier::graph::{EdgeId, Multigraph, Wanted};
use rustc_hash::FxHashMap;

use super::parts::square_at;
use crate::grid::{Square, Symmetry};

/// The symmetries of the grid that keep its goal.
pub struct Symmetries(pub Vec<Symmetry>);

impl Symmetries {
    /// Asks for the cycles on the edges of [`Symmetries::classes`].
    pub fn wanted(
        &self,
        graph: &Multigraph,
        edges: impl IntoIterator<Item = EdgeId>,
        is_needed: impl Fn(EdgeId) -> bool,
    ) -> Wanted {
        Wanted::Edges(self.classes(graph, edges, is_needed))
    }

    /// Groups `edges` into classes of symmetric edges, and keeps the classes that hold a needed edge.
    pub fn classes(
        &self,
        graph: &Multigraph,
        edges: impl IntoIterator<Item = EdgeId>,
        is_needed: impl Fn(EdgeId) -> bool,
    ) -> Vec<Vec<EdgeId>> {
        let mut numbers = FxHashMap::default();
        let mut classes: Vec<Vec<EdgeId>> = Vec::new();
        for edge in edges {
            let places = graph.edges[edge]
                .ends
                .map(|end| graph.vertices[end].place.map(square_at));
            let number = *numbers
                .entry(self.least_image(places))
                .or_insert(classes.len());
            if number == classes.len() {
                classes.push(Vec::new());
            }
            classes[number].push(edge);
        }
        classes.retain(|class| class.iter().any(|&edge| is_needed(edge)));
        classes
    }

    fn least_image(&self, places: [Option<Square>; 2]) -> [Option<Square>; 2] {
        let images = self.0.iter().map(|symmetry| {
            let [a, b] = places.map(|place| place.map(|square| symmetry.apply(square)));
            [a.min(b), a.max(b)]
        });
        images.min().unwrap_or(places)
    }
}
