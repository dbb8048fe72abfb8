//! The journal and run.json as they are on disk. No other code knows their keys.
//!
//! The types whose names end in `V1` are format 1. A field may be added with a default, and none may be renamed,
//! changed or dropped. Squares, moves, limits and the like are stored as users type them. Each type converts to and
//! from its counterpart in memory, which is then free to change.

pub mod lines;
mod plan;
mod program;
mod record;
mod session;
mod trial;
mod unit;

pub use session::describe;
