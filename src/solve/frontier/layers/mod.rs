//! The states between two edges, and the step from one such layer to the next.
//!
//! The frontier's vertices sit in a line of *seats*. A layer has a *block* for each set of seats that are path ends,
//! and a block is a dense array with a counter for each state:
//!
//! ```text
//!   seats a b c d e f, of which a b d e are ends
//!
//!                         ab de   ad be   ae bd     a column for each pairing of the ends
//!   c free,   f free        .       .       .
//!   c closed, f free        .       .       .       a row for each way to close the others
//!   c free,   f closed      .       .       .
//!   c closed, f closed      .       .       .
//! ```
//!
//! A step adds rows of the old blocks into rows of the new ones. Each file uses only those below it:
//!
//! ```text
//! layer, tape          a whole step forward, and a whole step back
//! regroup              sorts a layer into groups, and works out the step's transfer
//! forward, backward    the arithmetic of one group
//! transfer             what a step does to each kind of group
//! group                blocks, and the two that a step mixes
//! row_layout           which rows a block has, and where
//! rows                 which rows add into which
//! schedule, seating    an order of the edges as steps; the order of the seats
//! catalogue            makes and keeps the column maps
//! products             sums of products of counts
//! columns              adds one row into another, through a column map
//! counters             exact counts of any size
//! shape, pairing       the pairings that a block holds; one pairing as a number
//! subsets              numbers the masks that have the same number of ones
//! bits                 puts a step's two vertices into a mask, and takes them out
//! ```

mod backward;
mod bits;
mod catalogue;
mod columns;
mod counters;
mod forward;
mod group;
mod layer;
mod pairing;
mod products;
mod regroup;
mod row_layout;
mod rows;
mod schedule;
mod seating;
mod shape;
pub mod subsets;
mod tape;
mod transfer;

pub use catalogue::Catalogue;
pub use counters::PLANE_BITS;
pub use group::BYTES_PER_BLOCK;
pub use layer::Layer;
pub use pairing::MOST_ENDS;
pub use schedule::{EdgeStep, steps};
pub use tape::{Finishes, TapeEntry};
