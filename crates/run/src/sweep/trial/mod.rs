//! A trial: one solver at one thread count on one unit.
//!
//! Its `first_pass` finds the answers and walks some `routes`, and later passes are `sample`s of its time. It keeps
//! what it finds in its own `state`, and writes each record to the journal as it happens. With `--precision`,
//! the trials of a unit take their samples together, in `precision`.

mod first_pass;
mod precision;
mod routes;
mod sample;
mod state;

pub use precision::sample_to_precision;
pub use sample::ASKED_AGAIN;
pub use state::Trial;
