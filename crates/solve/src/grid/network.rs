//! A graph that the user gave. It is laid out as a grid of one row, with a square for each vertex, so that all that
//! works on squares works on it.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::square::Square;

/// A simple undirected graph whose vertices have names.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    names: Vec<String>,
    /// The neighbours of each vertex, in order.
    neighbours: Vec<Vec<Square>>,
    /// The weight of the edge to each of `neighbours`, if the graph has weights.
    weights: Option<Vec<Vec<f64>>>,
}

/// No weight is NaN.
impl Eq for Network {}

impl Network {
    /// `edges` has no loops and no repeats.
    pub fn new(names: Vec<String>, edges: &[[Vertex; 2]]) -> Self {
        let mut neighbours = vec![Vec::new(); names.len()];
        for &[one, other] in edges {
            neighbours[one].push(Self::square_of(other));
            neighbours[other].push(Self::square_of(one));
        }
        for around in &mut neighbours {
            around.sort_unstable();
        }
        Self {
            names,
            neighbours,
            weights: None,
        }
    }

    /// `weight_of` is asked about each edge, with its lower vertex first. A weight is finite, and 0 or more.
    pub fn with_weights(mut self, weight_of: impl Fn([Vertex; 2]) -> f64) -> Self {
        let mut weights = Vec::new();
        for (vertex, around) in self.neighbours.iter().enumerate() {
            let others = around.iter().map(|&other| Self::vertex_of(other));
            weights.push(Vec::from_iter(
                others.map(|other| weight_of([vertex.min(other), vertex.max(other)])),
            ));
        }
        self.weights = Some(weights);
        self
    }

    pub fn without_weights(self) -> Self {
        Self {
            weights: None,
            ..self
        }
    }

    pub fn has_weights(&self) -> bool {
        self.weights.is_some()
    }

    /// The weight of the edge between two vertices, if the graph has weights and that edge.
    pub fn weight(&self, from: Square, to: Square) -> Option<f64> {
        let place = self.neighbours(from).binary_search(&to).ok()?;
        Some(self.weights.as_ref()?[Self::vertex_of(from)][place])
    }

    pub fn square_of(vertex: Vertex) -> Square {
        Square::new(1, vertex as u32 + 1)
    }

    pub fn vertex_of(square: Square) -> Vertex {
        (square.col as Vertex).wrapping_sub(1)
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The one spelling of a name that has several: its composed form in Unicode, and `6` for `6.0`.
    pub fn normal_name(name: &str) -> Cow<'_, str> {
        if !name.is_ascii() {
            return name.nfc().collect::<String>().into();
        }
        match name.parse::<f64>() {
            Ok(number) if name.contains('.') && number.fract() == 0.0 && number.abs() < 1e15 => {
                number.to_string().into()
            }
            _ => name.into(),
        }
    }

    /// The square of the vertex with this name. A name such as `(0, 1)` may be typed as `0,1`.
    pub fn find(&self, name: &str) -> Option<Square> {
        let bare = |name: &str| name.replace([' ', '(', ')'], "");
        let exact = self.names.iter().position(|other| other == name);
        let found = exact.or_else(|| {
            let name = Self::normal_name(name);
            let is_tuple = |other: &str| other.starts_with('(') && bare(other) == bare(&name);
            (self.names.iter()).position(|other| *other == name || is_tuple(other))
        });
        found.map(Self::square_of)
    }

    pub fn neighbours(&self, square: Square) -> &[Square] {
        &self.neighbours[Self::vertex_of(square)]
    }

    pub fn edge_count(&self) -> usize {
        self.neighbours.iter().map(Vec::len).sum::<usize>() / 2
    }

    /// Each edge once, with its lower vertex first.
    pub fn edges(&self) -> impl Iterator<Item = [Vertex; 2]> {
        self.neighbours
            .iter()
            .enumerate()
            .flat_map(|(vertex, around)| {
                let edges = around
                    .iter()
                    .map(move |&other| [vertex, Self::vertex_of(other)]);
                edges.filter(|[one, other]| one < other)
            })
    }
}

/// The number of a vertex, from 0. On a board or in a maze, the open squares are numbered in reading order.
pub type Vertex = usize;
