//! Turns each question into counting cycles.
//!
//! | question | graph | answer for the start v |
//! |---|---|---|
//! | cycles | the move graph | half the sum over v's edges |
//! | closed tours | the same, every vertex required | the total |
//! | tours | the same, and an apex joined to every vertex | the edge from the apex to v |
//! | full routes | as for tours, with a second apex between the first and the goal | the edge from the apex to v |
//! | paths | the move graph, and an apex joined to every vertex | the edge from the apex to v |
//! | routes | the goals merged; an apex joined to the starts and, by force, to the goal | the edge from the apex to v |
//!
//! ```text
//! ordered                 finds an edge order for each part of a reduction, and counts them
//! reducer                 makes a problem's graph, and picks the reduction for its question
//! cycles, tours, routes   the reductions, with `paths`
//! walks                   the same for one query, with a cycle for each walk
//! mirrors                 finds the edges that have the same count by symmetry
//! parts                   what they give: graphs to count, and a way to read the answers from the counts
//! ```

mod cycles;
mod mirrors;
mod ordered;
mod parts;
mod paths;
mod reducer;
mod routes;
mod tours;
mod walks;

pub use ordered::OrderedReduction;
pub use parts::Reduction;
pub use reducer::Reducer;
