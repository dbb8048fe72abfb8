//! Sums of products of counts.

use std::ops::Range;

use num_bigint::BigUint;

use super::{
    columns::ColumnMap,
    counters::{CounterArray, PLANE_BITS, Word},
};

/// A sum of products of counts, kept as 192 bits for each plane.
#[derive(Default)]
pub struct ProductSum(Vec<(u128, u64)>);

impl ProductSum {
    /// Adds the product of each count in a row of `from` with the word of `to` that it leads to, which is in `plane`.
    #[inline]
    pub fn add_row<W: Word>(
        &mut self,
        from: &CounterArray,
        row: Range<usize>,
        links: &ColumnMap,
        to: &[W],
        plane: usize,
    ) {
        match from {
            CounterArray::Narrow(from) | CounterArray::Full(from) => {
                self.add(plane, links, &from.words[row], to)
            }
            CounterArray::Wide(from) => (plane..)
                .zip(from.iter())
                .for_each(|(plane, from)| self.add(plane, links, &from[row.clone()], to)),
        }
    }

    #[inline]
    fn add<V: Word, W: Word>(&mut self, plane: usize, links: &ColumnMap, from: &[V], to: &[W]) {
        if self.0.len() <= plane {
            self.0.resize(plane + 1, (0, 0));
        }
        let add = |(low, high): (u128, u64), (a, b): (V, W)| {
            let (low, carried) = low.overflowing_add(u128::from(a.into()) * u128::from(b.into()));
            (low, high + u64::from(carried))
        };
        self.0[plane] = match links {
            ColumnMap::Straight => from
                .iter()
                .copied()
                .zip(to.iter().copied())
                .fold(self.0[plane], add),
            ColumnMap::Table(pairs) => pairs
                .iter()
                .map(|&[i, j]| (from[i as usize], to[j as usize]))
                .fold(self.0[plane], add),
        };
    }

    pub fn total(&self) -> BigUint {
        let planes = self.0.iter().rev();
        planes.fold(BigUint::ZERO, |sum, &(low, high)| {
            (sum << PLANE_BITS) + (BigUint::from(high) << 128) + low
        })
    }
}
