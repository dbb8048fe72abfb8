//! Turns each question into counting cycles.
//!
//! docs/frontier.md describes the graph for each question.
//!
//! ```text
//! ordered                 finds an edge order for each part of a reduction, and counts them
//! reducer                 makes a problem's graph, and picks the reduction for its question
//! cycles, tours,          the reduction for each question
//!   routes, paths
//! walks                   reduces one query, with a cycle for each walk
//! symmetries              finds the edges that have the same count by symmetry
//! parts                   what a reduction gives: graphs to count, and a way to read the answers from the counts
//! ```

mod cycles;
mod ordered;
mod parts;
mod paths;
mod reducer;
mod routes;
mod symmetries;
mod tours;
mod walks;

pub use ordered::OrderedReduction;
pub use parts::Reduction;
pub use reducer::{Reducer, graph_bytes};

use gridsweep_frontier::graph::Position;

use crate::grid::Square;

/// The square of a vertex that was not added by a reduction.
pub fn square_at(position: Position) -> Square {
    Square::new(position.row, position.col)
}
