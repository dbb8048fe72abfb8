//! A trial: one solver at one thread count on one unit.
//!
//! Its `first_pass` finds the answers and walks some `routes`, and later passes are `sample`s of its time. It keeps
//! what it finds in its own `state`, and writes each record to the journal as it happens.

mod first_pass;
mod routes;
mod sample;
mod state;

pub use sample::ASKED_AGAIN;
pub use state::Trial;
