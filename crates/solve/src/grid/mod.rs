//! The model that boards, mazes and graphs share: squares, walls and moves.
//!
//! A [`Grid`] says where the walls are, and [`Moves`] which moves they leave legal. A solver takes the legal moves in
//! the form that suits it:
//!
//! | form | a position is | its neighbours come from |
//! |---|---|---|
//! | [`Problem::moves_from`](crate::Problem::moves_from) | a [`Square`]: a row and a column | the rules, applied on each call |
//! | [`Steps`] | a [`Cell`]: an index into the grid's flat array | a byte a cell, or a list if it can have over eight, worked out once |
//! | [`MoveGraph`] | a [`Vertex`]: the number of an open square | a list of edges |

mod cell_size;
mod cells;
mod cost;
mod flood;
pub mod generate;
mod moves;
mod network;
mod shifts;
mod size;
mod square;
mod steps;
mod symmetry;
mod terrain;
mod wrap;

pub use cell_size::CellSize;
pub use cells::Grid;
pub use cost::Cost;
pub use moves::{Moves, MovesExt, Pieces};
pub use network::{Network, Vertex};
pub use shifts::{Direction, DirectionSet, directions};
pub use size::Size;
pub use square::{Cell, Numbering, Shift, Side, Square, SquareExt};
pub use steps::{MoveGraph, Steps, TargetOf};
pub use symmetry::Symmetry;
pub use terrain::{COST_LIMIT, CellCosts, CostRule, CostRuleExt, Terrain};
pub use wrap::{Wrap, WrapExt};
