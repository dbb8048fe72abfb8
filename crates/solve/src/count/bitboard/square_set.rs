//! A set of squares in one integer: bit `v` stands for vertex `v` of the move graph.
//!
//! Union is `|`, intersection is `&`, and `a & !b` is `a` without `b`.

use num_traits::{PrimInt, WrappingSub};

use crate::grid::Vertex;

/// The most squares that the widest set, `u128`, holds.
pub const MAX_SQUARES: usize = 128;

/// The neighbours of each square. The entries past the last square are empty, and the index that [`SquareSet::first`]
/// returns for an empty set is always one of them.
pub type NeighbourSets<S> = [S; MAX_SQUARES + 1];

/// A set of squares.
pub trait SquareSet: PrimInt + WrappingSub + Send + Sync {
    fn empty() -> Self {
        Self::zero()
    }

    /// The set of `square` alone.
    fn of(square: Vertex) -> Self {
        Self::one() << square
    }

    /// The squares numbered below `count`.
    fn below(count: usize) -> Self {
        if count == 0 {
            Self::empty()
        } else {
            Self::max_value() >> (size_of::<Self>() * 8 - count)
        }
    }

    fn is_empty(self) -> bool {
        self.is_zero()
    }

    fn has(self, square: Vertex) -> bool {
        !(self & Self::of(square)).is_empty()
    }

    /// The lowest square, or the width of the integer if the set is empty.
    fn first(self) -> Vertex {
        self.trailing_zeros() as Vertex
    }

    /// The set without its lowest square. Subtracting one changes only that bit and lower ones: `110 & 101` is `100`.
    fn without_first(self) -> Self {
        self & self.wrapping_sub(&Self::one())
    }

    /// Whether the set has two squares or more.
    fn has_several(self) -> bool {
        !self.without_first().is_empty()
    }

    /// The squares, lowest first.
    fn members(mut self) -> impl Iterator<Item = Vertex> {
        std::iter::from_fn(move || {
            if self.is_empty() {
                return None;
            }
            let first = self.first();
            self = self.without_first();
            Some(first)
        })
    }
}

impl SquareSet for u64 {}
impl SquareSet for u128 {}
