//! An exact sum of products of counts, with no big integer in the inner loop.
//!
//! Counts are stacks of planes, so they multiply like polynomials: a word of plane i times a word of plane j belongs to
//! plane i + j. Each plane's products are added up in 192 bits, and the planes are joined once, at the end.

use std::ops::Range;

use num_bigint::BigUint;

use super::{
    columns::ColumnMap,
    counters::{CounterArray, PLANE_BITS, Planes, Word},
};

#[derive(Default)]
pub struct ProductSum {
    planes: Vec<Sum192>,
}

impl ProductSum {
    /// Adds the product of each count in a `row` of `from` with the word of `to` that `map` leads it to.
    #[inline]
    pub fn add_row<W: Word>(
        &mut self,
        from: &CounterArray,
        row: Range<usize>,
        map: &ColumnMap,
        to: &[W],
        to_plane: usize,
    ) {
        match from {
            CounterArray::Narrow(from) | CounterArray::Full(from) => {
                self.add_words(to_plane, map, &from.single_plane()[row], to);
            }
            // The longer loop goes inside. A long, thin board has huge counts in tiny rows.
            CounterArray::Wide(from) if from.count() > row.len() => match map {
                ColumnMap::Straight => {
                    for (index, &word) in row.zip(to) {
                        self.add_count(from, index, word.into(), to_plane);
                    }
                }
                ColumnMap::Table(links) => {
                    for link in links {
                        let index = row.start + link.from as usize;
                        self.add_count(from, index, to[link.to as usize].into(), to_plane);
                    }
                }
            },
            CounterArray::Wide(from) => {
                for (from_plane, from) in from.iter().enumerate() {
                    self.add_words(from_plane + to_plane, map, &from[row.clone()], to);
                }
            }
        }
    }

    /// Adds the product of the count at `index`, in all its planes, with one word of `plane`.
    fn add_count(&mut self, counts: &Planes<u64>, index: usize, word: u64, plane: usize) {
        if word == 0 {
            return;
        }
        if self.planes.len() < plane + counts.count() {
            self.planes
                .resize(plane + counts.count(), Sum192::default());
        }
        for (sum, words) in self.planes[plane..].iter_mut().zip(counts.iter()) {
            sum.add_product(words[index], word);
        }
    }

    #[inline]
    fn add_words<V: Word, W: Word>(&mut self, plane: usize, map: &ColumnMap, from: &[V], to: &[W]) {
        if self.planes.len() <= plane {
            self.planes.resize(plane + 1, Sum192::default());
        }
        // A local copy can stay in registers.
        let mut sum = self.planes[plane];
        match map {
            ColumnMap::Straight => {
                for (&from, &to) in from.iter().zip(to) {
                    sum.add_product(from.into(), to.into());
                }
            }
            ColumnMap::Table(links) => {
                for link in links {
                    sum.add_product(from[link.from as usize].into(), to[link.to as usize].into());
                }
            }
        }
        self.planes[plane] = sum;
    }

    pub fn total(&self) -> BigUint {
        let mut total = BigUint::ZERO;
        for plane in self.planes.iter().rev() {
            total = (total << PLANE_BITS) + (BigUint::from(plane.high) << u128::BITS) + plane.low;
        }
        total
    }
}

#[derive(Clone, Copy, Default)]
struct Sum192 {
    low: u128,
    high: u64,
}

impl Sum192 {
    #[inline]
    fn add_product(&mut self, a: u64, b: u64) {
        let (low, carried) = self.low.overflowing_add(u128::from(a) * u128::from(b));
        self.low = low;
        self.high += u64::from(carried);
    }
}
