//! The names by which the user knows a place: a vertex by its own name, and a square as `ROW,COL`.

use crate::{
    Goal, Problem, Start,
    grid::{Grid, Network, Square},
};

/// The names of a graph's vertices, in order. A board or a maze has none.
#[derive(Clone, Copy)]
pub struct PlaceNames<'n>(pub &'n [String]);

impl<'n> PlaceNames<'n> {
    /// The name of the vertex that `square` stands for, if it stands for one.
    pub fn of_vertex(self, square: Square) -> Option<&'n str> {
        let name = self.0.get(Network::vertex_of(square))?;
        (square.row == 1).then_some(name)
    }

    pub fn of_square(self, square: Square) -> String {
        match self.of_vertex(square) {
            Some(name) => name.into(),
            None => square.to_string(),
        }
    }

    pub fn of_start(self, start: Start) -> String {
        match start {
            Start::At(square) => self.of_square(square),
            Start::Any => start.to_string(),
        }
    }

    /// Labels a goal on a graph with the names of its vertices. Any other goal keeps its label.
    pub(crate) fn relabel(self, goal: &mut Goal) {
        if !self.0.is_empty() {
            let names = goal.squares.iter().map(|&square| self.of_square(square));
            goal.label = Vec::from_iter(names).join(" ");
        }
    }
}

impl Grid {
    pub fn names(&self) -> PlaceNames<'_> {
        PlaceNames(self.network().map_or(&[], Network::names))
    }

    pub fn name_of(&self, square: Square) -> String {
        self.names().of_square(square)
    }
}

impl Problem {
    pub fn name_of(&self, start: Start) -> String {
        self.grid.names().of_start(start)
    }
}
