//! What a frontier costs, from nothing but the number of decided edges at each of its vertices.

use std::ops::{Add, Sub};

use crate::solve::frontier::graph::Degrees;

/// Wider frontiers cost infinitely much.
pub const WIDEST: usize = 47;
impl Degrees {
    /// Its part of the frontier's census.
    #[inline]
    pub fn census(self) -> Census {
        let values = self.possibilities();
        Census(
            i64::from(self.is_on_frontier())
                << (20 * (u8::from(values.free) + u8::from(values.closed))),
        )
    }
}

/// How many frontier vertices have no, one and two values besides being a path end: three numbers of 20 bits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Census(pub i64);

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

/// A sum over the states of a frontier, for every census.
pub struct CensusTable(pub Vec<f64>);

impl CensusTable {
    /// Each state with so many path ends weighs `weight(ends)`. A twofold vertex that is no end counts `twofold` times.
    pub fn new(weight: impl Fn(usize) -> f64, twofold: f64) -> Self {
        let mut sums = vec![0.0; (WIDEST + 1).pow(3)];
        for two in 0..=WIDEST {
            for one in 0..=WIDEST - two {
                for ends in 0..=WIDEST - two - one {
                    let sum = |ends, one, two| sums[Self::index(ends, one, two)];
                    sums[Self::index(ends, one, two)] = match (one, two) {
                        (0, 0) if ends % 2 == 1 => 0.0,
                        (0, 0) => weight(ends),
                        (0, _) => twofold * sum(ends, 0, two - 1) + sum(ends + 1, 0, two - 1),
                        _ => sum(ends, one - 1, two) + sum(ends + 1, one - 1, two),
                    };
                }
            }
        }
        Self(sums)
    }

    fn index(ends: usize, one: usize, two: usize) -> usize {
        (ends * (WIDEST + 1) + two) * (WIDEST + 1) + one
    }

    #[inline]
    pub fn at(&self, census: Census) -> f64 {
        let [ends, one, two] = [0, 20, 40].map(|shift| (census.0 >> shift & 0xf_ffff) as usize);
        if ends + one + two > WIDEST {
            f64::INFINITY
        } else {
            self.0[Self::index(ends, one, two)]
        }
    }
}
