//! The move graph: the open squares numbered in reading order, for solvers that think in vertices.

use super::{cells::Grid, moves::Moves, square::Square, steps::Steps};

/// The number of an open square.
pub type Vertex = usize;

/// An undirected graph with a vertex for each open square and an edge for each legal move.
pub struct MoveGraph {
    /// The square of each vertex.
    squares: Vec<Square>,
    /// Each move once, the lower vertex first.
    edges: Vec<[Vertex; 2]>,
}

impl MoveGraph {
    pub fn new(grid: &Grid, moves: Moves) -> Self {
        let steps = Steps::new(grid, moves);
        let squares: Vec<Square> = grid.open_squares().collect();
        let mut vertex_at = vec![0u32; grid.cell_count()];
        let mut edges = Vec::new();
        for (vertex, &square) in squares.iter().enumerate() {
            let cell = grid.cell(square);
            vertex_at[cell as usize] = vertex as u32;
            // An edge is added from its later end, when both ends have their numbers.
            for neighbour in steps.neighbours(cell) {
                if neighbour < cell {
                    edges.push([vertex_at[neighbour as usize] as Vertex, vertex]);
                }
            }
        }
        Self { squares, edges }
    }

    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    pub fn edges(&self) -> &[[Vertex; 2]] {
        &self.edges
    }

    /// The vertex of an open square.
    pub fn vertex(&self, square: Square) -> Vertex {
        self.squares
            .binary_search(&square)
            .expect("starts and goals are open squares")
    }
}
