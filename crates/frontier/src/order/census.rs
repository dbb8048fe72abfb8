//! Sums up a frontier in a few numbers, from which its cost follows.
//!
//! Any frontier vertex can be a path end. Besides that it may be able to be free, or closed, or both. The number of
//! states depends only on how many vertices have none, one and two of those possibilities. Where the colours balance it
//! also depends on whether a single possibility lowers the balance or raises it, and on the *surplus*: the balance when
//! all are ends. The numbers share a word, so that the searches add and subtract a whole census in one instruction:
//!
//! ```text
//!   bits   63 .. 48   47 .. 36   35 .. 24   23 .. 12   11 .. 0
//!           surplus     two       raises     lowers      none
//! ```
//!
//! A difference of two censuses may have negative fields. They borrow from their neighbours, and pay back when the
//! difference is added to a census.

use std::ops::{Add, AddAssign, Sub, SubAssign};

use crate::graph::{Colour, Degrees};

/// Wider frontiers cost infinitely much.
pub const MAX_PRICED_WIDTH: usize = 47;
const FIELD_BITS: u8 = 12;
const SURPLUS_SHIFT: u8 = 4 * FIELD_BITS;

/// What a frontier vertex can be besides a path end.
#[derive(Clone, Copy)]
pub enum Leeway {
    None,
    /// One other status, which adds one less to the colour balance than a path end does.
    Lowers,
    Raises,
    Two,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Census(i64);

impl Census {
    /// One vertex's part of the census.
    #[inline]
    pub fn of(degrees: Degrees) -> Self {
        let can_be = degrees.possibilities();
        // The leeways are numbered so that their bits add up. The searches are far slower with a branch here.
        let is_white = u8::from(degrees.colour == Some(Colour::White));
        let leeway = u8::from(can_be.free) << is_white | u8::from(can_be.closed) << (1 - is_white);
        let field = i64::from(degrees.is_on_frontier()) << (FIELD_BITS * leeway);
        // A vertex counts as having taken no edge ahead of the frontier, one on it, and two behind it.
        let taken = i32::from(degrees.decided > 0) + i32::from(degrees.left == 0);
        Self(field + (i64::from(degrees.surplus_with(taken)) << SURPLUS_SHIFT))
    }

    #[inline]
    pub fn vertices_with(self, leeway: Leeway) -> usize {
        (self.0 >> (FIELD_BITS * leeway as u8) & ((1 << FIELD_BITS) - 1)) as usize
    }

    pub fn width(self) -> usize {
        let all = [Leeway::None, Leeway::Lowers, Leeway::Raises, Leeway::Two];
        all.into_iter()
            .map(|leeway| self.vertices_with(leeway))
            .sum()
    }

    /// The balance of the colours, if every frontier vertex were a path end.
    pub fn surplus(self) -> i32 {
        (self.0 >> SURPLUS_SHIFT) as i32
    }
}

// The fields overflow only on a frontier far too wide to count, which is refused whatever its price.
impl Add for Census {
    type Output = Census;

    fn add(self, other: Census) -> Census {
        Census(self.0.wrapping_add(other.0))
    }
}

impl Sub for Census {
    type Output = Census;

    fn sub(self, other: Census) -> Census {
        Census(self.0.wrapping_sub(other.0))
    }
}

impl AddAssign for Census {
    fn add_assign(&mut self, other: Census) {
        *self = *self + other;
    }
}

impl SubAssign for Census {
    fn sub_assign(&mut self, other: Census) {
        *self = *self - other;
    }
}

/// For every census, a sum over the ways to choose which of its vertices are path ends.
pub struct CensusTable(Vec<f64>);

impl CensusTable {
    /// Each choice adds `weight(ends)`, doubled for each vertex that is not an end and can be either free or closed.
    pub fn new(weight: impl Fn(usize) -> f64) -> Self {
        let mut sums = vec![0.0; (MAX_PRICED_WIDTH + 1).pow(3)];
        for two in 0..=MAX_PRICED_WIDTH {
            for one in 0..=MAX_PRICED_WIDTH - two {
                for ends in 0..=MAX_PRICED_WIDTH - two - one {
                    // Take one vertex that has a choice. Either it is not an end, or it joins those that must be.
                    let sum = |ends, one, two| sums[Self::index(ends, one, two)];
                    sums[Self::index(ends, one, two)] = if one > 0 {
                        sum(ends, one - 1, two) + sum(ends + 1, one - 1, two)
                    } else if two > 0 {
                        2.0 * sum(ends, 0, two - 1) + sum(ends + 1, 0, two - 1)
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

    #[inline]
    pub fn at(&self, census: Census) -> f64 {
        let ends = census.vertices_with(Leeway::None);
        let one = census.vertices_with(Leeway::Lowers) + census.vertices_with(Leeway::Raises);
        let two = census.vertices_with(Leeway::Two);
        if ends + one + two > MAX_PRICED_WIDTH {
            f64::INFINITY
        } else {
            self.0[Self::index(ends, one, two)]
        }
    }

    fn index(ends: usize, one: usize, two: usize) -> usize {
        (ends * (MAX_PRICED_WIDTH + 1) + two) * (MAX_PRICED_WIDTH + 1) + one
    }
}
