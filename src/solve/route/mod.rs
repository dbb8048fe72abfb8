//! Solvers that look for one route, on the flat grid.
//!
//! `stack` and `bfs` search blindly. `astar`, `weighted`, `jps` and `junction` search best first: they expand the node with the
//! least estimate, which is its cost so far (`best_costs`) plus a lower bound on the rest (`heuristic`).
//!
//! `subgoal` does so much preprocessing that a query hardly searches.
//!
//! A solver keeps its tables from one query to the next, and clears only what the last query touched.

mod astar;
mod best_costs;
mod bfs;
mod cell_set;
mod common;
mod heuristic;
mod jps;
mod junction;
mod stack;
mod subgoal;
mod weighted;

pub use astar::AStar;
pub use bfs::Bfs;
pub use jps::Jps;
pub use junction::Junction;
pub use stack::Stack;
pub use subgoal::Subgoal;
pub use weighted::Weighted;
