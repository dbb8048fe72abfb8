//! Solvers that look for one route, on the flat grid.
//!
//! `stack` and `bfs` search blindly. `astar`, `jps` and `junction` search best first: they expand the node with the
//! least estimate, which is its cost so far (`best_costs`) plus a lower bound on the rest (`heuristic`).
//!
//! `dijkstra`, `weighted`, `landmarks` and `distances` share `cost_search`, which takes costs and weights.
//! `plain_dijkstra` is the reference that checks them, and `plain_bfs` checks the counts of `bfs`.
//!
//! `subgoal` does so much preprocessing that a query hardly searches.
//!
//! A solver keeps its tables from one query to the next, and clears only what the last query touched.

mod astar;
mod best_costs;
mod bfs;
mod cell_set;
mod common;
mod cost_search;
mod dijkstra;
mod distances;
mod heuristic;
mod jps;
mod junction;
mod landmarks;
mod plain_bfs;
mod plain_dijkstra;
mod stack;
mod subgoal;
mod weighted;

pub use astar::AStar;
pub use bfs::Bfs;
pub use dijkstra::Dijkstra;
pub use jps::Jps;
pub use junction::Junction;
pub use landmarks::Landmarks;
pub use plain_bfs::PlainBfs;
pub use plain_dijkstra::PlainDijkstra;
pub use stack::Stack;
pub use subgoal::Subgoal;
pub use weighted::Weighted;
