//! Sums up a frontier in three numbers, from which a table gives its cost at once.
//!
//! Any frontier vertex can be a path end. Besides that it may be able to be free, or closed, or both. The number of
//! states depends only on how many vertices have none, one and two of those possibilities. The three numbers share a
//! word, so that the searches add and subtract a whole census in one instruction:
//!
//! ```text
//!   bits   59 .. 40   39 .. 20   19 .. 0
//!            two        one       none
//! ```
//!
//! A difference of two censuses may have negative fields. They borrow from their neighbours, and pay back when the
//! difference is added to a census.

use std::ops::{Add, AddAssign, Sub, SubAssign};

use crate::solve::frontier::graph::Degrees;

/// Wider frontiers cost infinitely much.
const WIDEST: usize = 47;
const FIELD_BITS: u8 = 20;

#[derive(Clone, Copy, Debug, Default)]
pub struct Census(i64);

impl Census {
    /// One vertex's part of the census: nothing, unless it is on the frontier.
    #[inline]
    pub fn of(degrees: Degrees) -> Self {
        let can_be = degrees.possibilities();
        let field = u8::from(can_be.free) + u8::from(can_be.closed);
        Self(i64::from(degrees.is_on_frontier()) << (FIELD_BITS * field))
    }

    /// The same for a vertex with an edge left, among only the states in which it is not closed.
    pub fn of_unclosed(degrees: Degrees) -> Self {
        let field = u8::from(degrees.possibilities().free);
        Self(i64::from(degrees.is_on_frontier()) << (FIELD_BITS * field))
    }

    /// The number of vertices with so many possibilities besides being a path end.
    #[inline]
    fn vertices_with(self, possibilities: u8) -> usize {
        (self.0 >> (FIELD_BITS * possibilities) & ((1 << FIELD_BITS) - 1)) as usize
    }
}

impl Add for Census {
    type Output = Census;

    fn add(self, other: Census) -> Census {
        Census(self.0 + other.0)
    }
}

impl Sub for Census {
    type Output = Census;

    fn sub(self, other: Census) -> Census {
        Census(self.0 - other.0)
    }
}

impl AddAssign for Census {
    fn add_assign(&mut self, other: Census) {
        self.0 += other.0;
    }
}

impl SubAssign for Census {
    fn sub_assign(&mut self, other: Census) {
        self.0 -= other.0;
    }
}

/// For every census, a sum over the ways to choose which of its vertices are path ends.
pub struct CensusTable(Vec<f64>);

impl CensusTable {
    /// A choice with so many ends adds `weight(ends)`, multiplied by `twofold` for each vertex that is no end and has
    /// two possibilities.
    pub fn new(weight: impl Fn(usize) -> f64, twofold: f64) -> Self {
        let mut sums = vec![0.0; (WIDEST + 1).pow(3)];
        for two in 0..=WIDEST {
            for one in 0..=WIDEST - two {
                for ends in 0..=WIDEST - two - one {
                    // Take one vertex that has a choice. Either it is no end, or it joins those that must be ends.
                    let sum = |ends, one, two| sums[Self::index(ends, one, two)];
                    sums[Self::index(ends, one, two)] = if one > 0 {
                        sum(ends, one - 1, two) + sum(ends + 1, one - 1, two)
                    } else if two > 0 {
                        twofold * sum(ends, 0, two - 1) + sum(ends + 1, 0, two - 1)
                    } else if ends % 2 == 0 {
                        weight(ends)
                    } else {
                        // Every path has two ends.
                        0.0
                    };
                }
            }
        }
        Self(sums)
    }

    /// Adds `factor` times each entry of `other`.
    pub fn add_multiple(&mut self, factor: f64, other: &CensusTable) {
        for (sum, &other) in self.0.iter_mut().zip(&other.0) {
            // Most of a table is unused, and need not be written.
            if other > 0.0 {
                *sum += factor * other;
            }
        }
    }

    #[inline]
    pub fn at(&self, census: Census) -> f64 {
        let ends = census.vertices_with(0);
        let one = census.vertices_with(1);
        let two = census.vertices_with(2);
        if ends + one + two > WIDEST {
            f64::INFINITY
        } else {
            self.0[Self::index(ends, one, two)]
        }
    }

    fn index(ends: usize, one: usize, two: usize) -> usize {
        (ends * (WIDEST + 1) + two) * (WIDEST + 1) + one
    }
}
