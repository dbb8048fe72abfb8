//! The model that boards and mazes share: squares, walls and moves.

mod cells;
pub mod generate;
mod graph;
mod moves;
mod square;
mod steps;
mod symmetry;

pub use cells::{Cell, Grid, Side};
pub use graph::{MoveGraph, Vertex};
pub use moves::Moves;
pub use square::{Size, Square};
pub use steps::{Cost, Steps, directions};
pub use symmetry::Symmetry;
