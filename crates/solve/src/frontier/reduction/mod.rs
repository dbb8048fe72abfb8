//! Turns each question into counting cycles.
//!
//! docs/frontier.md describes the graph for each question.
//!
//! ```text
//! reducer                 makes a problem's graph, and picks the reduction for its question
//! cycles, tours,          the reduction for each question
//!   routes, paths
//! walks                   reduces one query, with a cycle for each walk
//! symmetries              finds the edges that have the same count by symmetry
//! parts                   the graphs that a reduction gives; orders their edges, counts them and reads the answers
//! ```

mod cycles;
mod parts;
mod paths;
mod reducer;
mod routes;
mod symmetries;
mod tours;
mod walks;

pub use parts::{OrderedReduction, Reduction, square_at};
pub use reducer::{Reducer, graph_bytes};
