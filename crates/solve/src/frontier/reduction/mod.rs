//! Turns each question into counting cycles.
//!
//! docs/frontier.md describes the graph for each question.
//!
//! ```text
//! reducer                 makes a problem's graph, and picks the reduction for its question
//! cycles, tours,          the reduction for each question
//!   routes, paths
//! walks                   reduces one query, with a cycle for each walk
//! via                     keeps the walks that visit the required squares
//! distinct                counts the classes of symmetric walks, from the walks that each symmetry leaves unchanged
//! quotient                the graphs for those
//! sum                     a count as a sum of the cycles of some graphs, length by length
//! symmetries              finds the edges that have the same count by symmetry
//! parts                   the graphs that a reduction gives; orders their edges, counts them and reads the answers
//! ```

mod cycles;
mod distinct;
mod parts;
mod paths;
mod quotient;
mod reducer;
mod routes;
mod sum;
mod symmetries;
mod tours;
mod via;
mod walks;

pub use parts::{OrderedReduction, Reduction, square_at};
pub use quotient::MAX_MOVES;
pub use reducer::{Reducer, graph_bytes, move_count};
pub use via::blocks_with_required;
