//! Solvers that look for one route, on the flat grid.

mod astar;
mod best_costs;
mod bfs;
mod cell_set;
mod common;
mod heuristic;
mod jps;
mod junction;
mod stack;

pub use astar::AStar;
pub use bfs::Bfs;
pub use jps::Jps;
pub use junction::Junction;
pub use stack::Stack;
