//! Arrays of exact counts of any size, which add like arrays of machine words.
//!
//! An array is a stack of planes, and a count is the sum of its words, each plane worth 2^48 times the one below. A
//! step only adds counts to counts, so it treats each plane alike and never carries. The words have room to spare:
//! carries wait until one of them passes 2^56, and only then does an array grow a plane. One step adds far fewer
//! than 256 words into one, so nothing wraps.

use num_bigint::BigUint;

use super::catalogue::Links;

pub const PLANE_BITS: usize = 48;
const CARRY_AT: u64 = 1 << 56;

#[derive(Debug, Default)]
pub struct Counters {
    words: Vec<u64>,
    /// The number of counts, and so of words in a plane.
    len: usize,
}

impl Counters {
    pub fn zeros(len: usize, planes: usize) -> Self {
        Self { words: vec![0; len * planes], len }
    }

    pub fn from_planes(words: Vec<u64>, len: usize) -> Self {
        Self { words, len }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    pub fn planes(&self) -> std::slice::ChunksExact<'_, u64> {
        self.words.chunks_exact(self.len)
    }

    pub fn planes_mut(&mut self) -> std::slice::ChunksExactMut<'_, u64> {
        self.words.chunks_exact_mut(self.len)
    }

    pub fn increment(&mut self, index: usize) {
        self.words[index] += 1;
    }

    pub fn sum_at(&self, indices: impl Iterator<Item = usize> + Clone) -> BigUint {
        let sum_of = |plane: &[u64]| indices.clone().map(|index| u128::from(plane[index])).sum::<u128>();
        self.planes().rev().fold(BigUint::ZERO, |sum, plane| (sum << PLANE_BITS) + sum_of(plane))
    }

    /// Makes room for the next step. Gives `None` if every count is zero.
    pub fn settled(mut self) -> Option<Self> {
        let bits = self.words.iter().fold(0, |bits, word| bits | word);
        if bits >= CARRY_AT {
            self.carry();
        }
        (bits != 0).then_some(self)
    }

    fn carry(&mut self) {
        let top = self.words.len() - self.len;
        for index in 0..top {
            self.words[index + self.len] += self.words[index] >> PLANE_BITS;
            self.words[index] &= (1 << PLANE_BITS) - 1;
        }
        if self.words[top..].iter().any(|&word| word >= CARRY_AT) {
            self.words.reserve_exact(self.len);
            self.words.resize(top + 2 * self.len, 0);
            self.carry();
        }
    }
}

/// Adds a row of counters into the row that follows from it.
#[inline]
pub fn push(links: &Links, from: &[u64], to: &mut [u64]) {
    match links {
        Links::Straight => to.iter_mut().zip(from).for_each(|(to, from)| *to += from),
        Links::Table(pairs) => pairs.iter().for_each(|&[i, j]| to[j as usize] += from[i as usize]),
    }
}

/// The reverse of [`push`]: each counter of `from` gains the one that it leads to.
#[inline]
pub fn pull(links: &Links, from: &mut [u64], to: &[u64]) {
    match links {
        Links::Straight => from.iter_mut().zip(to).for_each(|(from, to)| *from += to),
        Links::Table(pairs) => pairs.iter().for_each(|&[i, j]| from[i as usize] += to[j as usize]),
    }
}

/// A sum of products of counts, kept as 192 bits for each plane.
#[derive(Default)]
pub struct Products(Vec<(u128, u64)>);

impl Products {
    /// Adds the product of each counter of `from` with the one that it leads to, all worth as much as `plane`.
    #[inline]
    pub fn add(&mut self, plane: usize, links: &Links, from: &[u64], to: &[u64]) {
        if self.0.len() <= plane {
            self.0.resize(plane + 1, (0, 0));
        }
        let add = |(low, high): (u128, u64), (a, b): (u64, u64)| {
            let (low, carried) = low.overflowing_add(u128::from(a) * u128::from(b));
            (low, high + u64::from(carried))
        };
        self.0[plane] = match links {
            Links::Straight => from.iter().copied().zip(to.iter().copied()).fold(self.0[plane], add),
            Links::Table(pairs) => {
                pairs.iter().map(|&[i, j]| (from[i as usize], to[j as usize])).fold(self.0[plane], add)
            }
        };
    }

    pub fn total(&self) -> BigUint {
        let planes = self.0.iter().rev();
        planes.fold(BigUint::ZERO, |sum, &(low, high)| (sum << PLANE_BITS) + (BigUint::from(high) << 128) + low)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_stay_exact_as_they_outgrow_their_planes() {
        let mut counters = Counters::from_planes(vec![1, 3], 2);
        for _ in 0..100 {
            counters.words.iter_mut().for_each(|word| *word *= 200);
            counters = counters.settled().unwrap();
        }
        assert_eq!(counters.sum_at(0..2), BigUint::from(200u8).pow(100) * 4u8);
    }
}
