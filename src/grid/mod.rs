//! The model that boards and mazes share: squares, walls and moves.

mod cells;
mod cost;
pub mod generate;
mod graph;
mod moves;
mod side;
mod size;
mod square;
mod steps;
mod symmetry;

pub use cells::{Cell, Grid};
pub use cost::Cost;
pub use graph::{MoveGraph, Vertex};
pub use moves::Moves;
pub use side::Side;
pub use size::Size;
pub use square::Square;
pub use steps::{Steps, directions};
pub use symmetry::Symmetry;
