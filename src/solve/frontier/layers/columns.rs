//! Adds one row into another.

use super::counters::Word;

/// Where the counters of one block go in another.
#[derive(Debug)]
pub enum ColumnMap {
    /// Each to its own index.
    Straight,
    /// Pairs of indices, from and to.
    Table(Vec<[u32; 2]>),
}

/// Adds a row of counters into the row that follows from it.
#[inline]
pub fn push<W: Word>(links: &ColumnMap, from: &[W], to: &mut [W]) {
    match links {
        ColumnMap::Straight => to.iter_mut().zip(from).for_each(|(to, from)| *to += *from),
        ColumnMap::Table(pairs) => pairs
            .iter()
            .for_each(|&[i, j]| to[j as usize] += from[i as usize]),
    }
}

/// The reverse of [`push`]: each counter of `from` gains the one that it leads to.
#[inline]
pub fn pull<W: Word>(links: &ColumnMap, from: &mut [W], to: &[W]) {
    match links {
        ColumnMap::Straight => from.iter_mut().zip(to).for_each(|(from, to)| *from += *to),
        ColumnMap::Table(pairs) => pairs
            .iter()
            .for_each(|&[i, j]| from[i as usize] += to[j as usize]),
    }
}
