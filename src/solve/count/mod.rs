//! Solvers that count walks by listing them.

mod backtrack;
mod bitboard;
mod branches;
mod total;

pub use backtrack::Backtrack;
pub use bitboard::Bitboard;
