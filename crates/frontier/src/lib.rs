//! Counts the cycles of a graph without listing them. It must never know of boards, moves or questions: the solver
//! `frontier` reduces those to graphs. docs/frontier.md teaches the method.
//!
//! Each part uses only those below it, and each folder's `mod.rs` lists its files.
//!
//! ```text
//! storage        counts one graph in memory, or on disk
//! engine/        counts one graph: its phases forward, and then the join, the forks or the backward pass
//! ordered_graph  a graph with its order, ready for the engine
//! order/         finds an order of the edges that keeps the frontier narrow
//! layers/        the states between two edges, and how one such layer leads to a later one
//! graph/         the graphs, split at their cut vertices and with their corridors shrunk
//! ```

pub mod engine;
pub mod graph;
pub mod layers;
pub mod order;
pub mod ordered_graph;
mod storage;
