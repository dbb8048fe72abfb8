//! Solvers that count walks by listing them.
//!
//! `backtrack` is the plain reference and `bitboard` the fast one. Each describes its search from one start as a tree,
//! which `branches` spreads over the threads, each with a `tally`. It also adds up such searches for `--start any`.
//! `by_length` is `backtrack` for walks of given lengths, which leaves `short_walks` to a faster loop. `memoized` caches
//! the count from each state of the search. `estimate` says how long listing would take.

mod backtrack;
mod bitboard;
mod branches;
mod by_length;
mod estimate;
mod memoized;
mod short_walks;
mod tally;

pub use backtrack::Backtrack;
pub use bitboard::Bitboard;
pub use estimate::SearchEstimate;
pub use memoized::Memoized;
pub use short_walks::are_short;
