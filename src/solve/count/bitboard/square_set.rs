//! A set of squares in one machine word.

use num_traits::{PrimInt, WrappingSub};

pub const MOST_SQUARES: usize = 128;

/// A set of squares.
pub trait SquareSet: PrimInt + WrappingSub + Send + Sync {
    fn of(square: usize) -> Self {
        Self::one() << square
    }

    /// The squares numbered below `count`.
    fn below(count: usize) -> Self {
        if count == 0 {
            Self::zero()
        } else {
            Self::max_value() >> (size_of::<Self>() * 8 - count)
        }
    }

    fn has(self, square: usize) -> bool {
        !(self & Self::of(square)).is_zero()
    }

    fn first(self) -> usize {
        self.trailing_zeros() as usize
    }

    fn without_first(self) -> Self {
        self & self.wrapping_sub(&Self::one())
    }

    fn has_several(self) -> bool {
        !self.without_first().is_zero()
    }

    fn members(self) -> impl Iterator<Item = usize> {
        let nonempty = |set: Self| (!set.is_zero()).then_some(set);
        std::iter::successors(nonempty(self), move |set| nonempty(set.without_first()))
            .map(Self::first)
    }
}

impl SquareSet for u64 {}
impl SquareSet for u128 {}
