//! The mirrors and the half turn of a graph. The places of the vertices suggest them, and the edges must confirm them.

use gridsweep_base::{Budget, Stop, sort_indices};
use rustc_hash::FxHashMap;

use super::multigraph::{EdgeId, Multigraph, Position, Vertex};

/// A symmetry that undoes itself. It keeps the required vertices and the forced edges.
pub struct Involution {
    /// The image of each vertex.
    pub vertices: Vec<Vertex>,
    /// The image of each edge.
    pub edges: Vec<EdgeId>,
    /// The edges that are their own images.
    pub fixed_edges: Vec<EdgeId>,
}

impl Involution {
    pub fn all_of(graph: &Multigraph, budget: &Budget) -> Result<Vec<Self>, Stop> {
        let mut vertex_at = FxHashMap::default();
        let mut apexes = Vec::new();
        for (vertex, info) in graph.vertices.iter().enumerate() {
            match info.place {
                Some(place) if vertex_at.insert(place, vertex).is_some() => return Ok(Vec::new()),
                Some(_) => {}
                None => apexes.push(vertex),
            }
        }
        let Some(bounds) = Bounds::of(vertex_at.keys().copied()) else {
            return Ok(Vec::new());
        };

        let mut all = Vec::new();
        for motion in Motion::ALL {
            let image_of = |(vertex, place): (Vertex, Option<Position>)| match place {
                Some(place) => vertex_at.get(&motion.apply(place, bounds)).copied(),
                None => Some(vertex),
            };
            let places = graph.vertices.iter().map(|info| info.place).enumerate();
            let Some(mut images) = places.map(image_of).collect::<Option<Vec<_>>>() else {
                continue;
            };
            budget.check()?;
            let mut found = Self::confirm(graph, images.clone());
            // The apexes at the two ends of a path change places if the ends do.
            if let (None, &[one, other]) = (&found, &apexes[..]) {
                images.swap(one, other);
                found = Self::confirm(graph, images);
            }
            all.extend(found);
        }
        Ok(all)
    }

    /// The involution that maps each vertex to its entry in `vertices`, if there is one and it moves an edge.
    fn confirm(graph: &Multigraph, vertices: Vec<Vertex>) -> Option<Self> {
        for (info, &image) in graph.vertices.iter().zip(&vertices) {
            if info.required != graph.vertices[image].required {
                return None;
            }
        }
        let key = |edge: EdgeId, [one, other]: [Vertex; 2]| {
            let ends = one.min(other) * vertices.len() + one.max(other);
            2 * ends + usize::from(graph.edges[edge].forced)
        };
        let own_key = |edge: EdgeId| key(edge, graph.edges[edge].ends);
        let image_key = |edge: EdgeId| key(edge, graph.edges[edge].ends.map(|end| vertices[end]));
        // The sorts are stable, so parallel edges are matched in their order, both ways round.
        let mut sources = Vec::from_iter(0..graph.edges.len());
        let mut targets = sources.clone();
        sort_indices(&mut sources, &image_key);
        sort_indices(&mut targets, &own_key);

        let mut edges = vec![0; graph.edges.len()];
        for (source, target) in sources.into_iter().zip(targets) {
            if image_key(source) != own_key(target) {
                return None;
            }
            edges[source] = target;
        }
        let fixed_edges = Vec::from_iter((0..edges.len()).filter(|&edge| edges[edge] == edge));
        (fixed_edges.len() < edges.len()).then_some(Self {
            vertices,
            edges,
            fixed_edges,
        })
    }

    /// The number of edges in a half.
    pub fn half_len(&self) -> usize {
        (self.edges.len() - self.fixed_edges.len()) / 2
    }

    /// The number of vertices that have a fixed edge.
    pub fn vertices_on_fixed_edges(&self, graph: &Multigraph) -> usize {
        graph.subgraph(&self.fixed_edges).graph.vertices.len()
    }

    /// Reorders `order` into a half, the fixed edges, and the half's image backwards. Of each edge and its image, the half
    /// has the one that `order` has first.
    pub fn symmetric(&self, order: &[EdgeId]) -> Vec<EdgeId> {
        let mut is_in_half = vec![false; self.edges.len()];
        let mut half = Vec::new();
        let mut fixed = Vec::new();
        for &edge in order {
            if self.edges[edge] == edge {
                fixed.push(edge);
            } else if !is_in_half[self.edges[edge]] {
                is_in_half[edge] = true;
                half.push(edge);
            }
        }
        let images = Vec::from_iter(half.iter().rev().map(|&edge| self.edges[edge]));
        [half, fixed, images].concat()
    }
}

/// The least rectangle around some positions.
#[derive(Clone, Copy)]
struct Bounds {
    first: Position,
    last: Position,
}

impl Bounds {
    fn of(mut positions: impl Iterator<Item = Position>) -> Option<Self> {
        let mut first = positions.next()?;
        let mut last = first;
        for Position { row, col } in positions {
            (first.row, first.col) = (first.row.min(row), first.col.min(col));
            (last.row, last.col) = (last.row.max(row), last.col.max(col));
        }
        Some(Self { first, last })
    }
}

#[derive(Clone, Copy)]
enum Motion {
    HalfTurn,
    FlipRows,
    FlipColumns,
    Diagonal,
    Antidiagonal,
}

impl Motion {
    const ALL: [Motion; 5] = [
        Motion::HalfTurn,
        Motion::FlipRows,
        Motion::FlipColumns,
        Motion::Diagonal,
        Motion::Antidiagonal,
    ];

    /// The image of `position`. Unless the bounds are square, a diagonal takes some position out of them.
    fn apply(self, position: Position, Bounds { first, last }: Bounds) -> Position {
        let (from_top, from_left) = (position.row - first.row, position.col - first.col);
        let (from_bottom, from_right) = (last.row - position.row, last.col - position.col);
        let (row, col) = match self {
            Motion::HalfTurn => (from_bottom, from_right),
            Motion::FlipRows => (from_bottom, from_left),
            Motion::FlipColumns => (from_top, from_right),
            Motion::Diagonal => (from_left, from_top),
            Motion::Antidiagonal => (from_right, from_bottom),
        };
        Position {
            row: first.row + row,
            col: first.col + col,
        }
    }
}
