//! Adds one row of counters into another: the innermost loop of the solver.
//!
//! A column stands for a pairing. Where a step keeps the pairings, two rows add like vectors. Where it changes them, a
//! table says which column goes to which.

use super::counters::Word;

/// Where the columns of an old block go in a new one.
#[derive(Debug)]
pub enum ColumnMap {
    /// Each to its own index.
    Straight,
    /// Several columns may go to one. A column in which the edge closes a cycle goes nowhere.
    Table(Vec<ColumnLink>),
}

#[derive(Debug)]
pub struct ColumnLink {
    pub from: u32,
    pub to: u32,
}

/// Adds a row of counters into the row that follows from it.
#[inline]
pub fn push<W: Word>(map: &ColumnMap, from: &[W], to: &mut [W]) {
    match map {
        ColumnMap::Straight => {
            for (to, from) in to.iter_mut().zip(from) {
                *to += *from;
            }
        }
        ColumnMap::Table(links) => {
            for link in links {
                to[link.to as usize] += from[link.from as usize];
            }
        }
    }
}

/// The reverse of [`push`]: each counter of `from` gains the one that it leads to.
#[inline]
pub fn pull<W: Word>(map: &ColumnMap, from: &mut [W], to: &[W]) {
    match map {
        ColumnMap::Straight => {
            for (from, to) in from.iter_mut().zip(to) {
                *from += *to;
            }
        }
        ColumnMap::Table(links) => {
            for link in links {
                from[link.from as usize] += to[link.to as usize];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;

    use super::*;
    use crate::solve::frontier::layers::counters::{CounterArray, Planes};

    #[test]
    fn counts_stay_exact_as_they_outgrow_their_words() {
        fn step<W: Word>(counters: CounterArray) -> CounterArray {
            let from = W::planes(counters);
            let mut to = Planes::zeros(2, from.count());
            for (from, to) in from.iter().zip(to.iter_mut()) {
                for _ in 0..35 {
                    push(&ColumnMap::Straight, from, to);
                }
            }
            W::settle(to).unwrap()
        }
        let mut counters = CounterArray::Narrow(Planes::new(vec![1, 3], 2));
        for _ in 0..100 {
            counters = if counters.is_narrow() {
                step::<u32>(counters)
            } else {
                step::<u64>(counters)
            };
        }
        assert_eq!(counters.sum_at(0..2), BigUint::from(35u8).pow(100) * 4u8);
    }
}
