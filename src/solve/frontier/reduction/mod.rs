//! Turns each question into counting cycles.
//!
//! | question | graph | answer for the start v |
//! |---|---|---|
//! | cycles | the move graph | half the sum over v's edges |
//! | closed tours | the same, every vertex required | the total |
//! | tours | the same, and an apex joined to every vertex | the edge from the apex to v |
//! | routes | the goals merged; an apex joined to the starts and, by force, to the goal | the edge from the apex to v |

mod cycles;
mod ordered;
mod parts;
mod reducer;
mod routes;
mod tours;

pub use ordered::OrderedReduction;
pub use reducer::Reducer;
