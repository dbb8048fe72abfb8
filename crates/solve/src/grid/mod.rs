//! The model that boards, mazes and graphs share: squares, walls and moves.
//!
//! A [`Grid`] says where the walls are, and [`Moves`] which moves they leave legal. A solver takes the legal moves in
//! the form that suits it:
//!
//! | form | a position is | its neighbours come from |
//! |---|---|---|
//! | [`Moves::targets`] | a [`Square`]: a row and a column | the rules, applied on each call |
//! | [`Steps`] | a [`Cell`]: an index into the grid's flat array | a byte a cell, or a list if it can have over eight, worked out once |
//! | [`MoveGraph`] | a [`Vertex`]: the number of an open square | a list of edges |

mod cell_size;
mod cells;
mod cost;
mod direction;
mod flood;
pub mod generate;
mod graph;
mod moves;
mod network;
mod pieces;
mod shifts;
mod side;
mod size;
mod square;
mod steps;
mod symmetry;
mod terrain;
mod wrap;

pub use cell_size::CellSize;
pub use cells::{Cell, Grid};
pub use cost::Cost;
pub use direction::{Direction, DirectionSet, directions};
pub use graph::{MoveGraph, Vertex};
pub use moves::{Moves, MovesExt};
pub use network::Network;
pub use pieces::Pieces;
pub use side::Side;
pub use size::Size;
pub use square::{Numbering, Shift, Square, SquareExt};
pub use steps::{Steps, TargetOf};
pub use symmetry::Symmetry;
pub use terrain::{COST_LIMIT, CellCosts, CostRule, CostRuleExt, Terrain};
pub use wrap::{Wrap, WrapExt};
