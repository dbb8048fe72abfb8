//! Arrays of exact counts of any size.
//!
//! Most counts in the largest layers are small, so an array begins with a 32-bit word for each. When that gets too
//! full it takes a 64-bit limb for each, and then more. The top bits of a count are kept clear, so that no addition of
//! arrays can overflow.
//!
//! An array can also hold [`LANES`](adding::LANES) arrays at once, for vector instructions. Each word of a count is then followed by
//! the same word of the other lanes.

use num_bigint::BigUint;

use super::{
    adding::{self, Against, Along, Flow},
    columns::ColumnMap,
    pairing::MAX_ENDS,
};

/// The number of top bits that are kept clear in each count.
pub const HEADROOM: u32 = 5;
// Joining two paths adds at most `MAX_ENDS - 2` counts to one counter.
const _: () = assert!(MAX_ENDS - 1 <= 1 << HEADROOM);

/// `lanes` is 1 or [`LANES`](adding::LANES).
#[derive(Clone, Debug)]
pub enum Counters {
    Narrow {
        words: Box<[u32]>,
        lanes: u8,
    },
    /// `width` limbs for each count, the lowest first.
    Wide {
        limbs: Box<[u64]>,
        width: u32,
        lanes: u8,
    },
}

impl Default for Counters {
    fn default() -> Self {
        Counters::narrow(Box::default())
    }
}

impl Counters {
    /// A single count of 1.
    pub fn one() -> Self {
        Counters::narrow([1].into())
    }

    pub fn narrow(words: Box<[u32]>) -> Self {
        Counters::Narrow { words, lanes: 1 }
    }

    /// `len` zeros, as wide as these counts and in as many lanes.
    #[inline]
    pub fn zeros_like(&self, len: usize) -> Self {
        let len = len * self.lanes();
        match *self {
            Counters::Narrow { lanes, .. } => Counters::Narrow {
                words: vec![0; len].into(),
                lanes,
            },
            Counters::Wide { width, lanes, .. } => Counters::Wide {
                limbs: vec![0; len * width as usize].into(),
                width,
                lanes,
            },
        }
    }

    /// The number of columns.
    pub fn len(&self) -> usize {
        match self {
            Counters::Narrow { words, .. } => words.len() / self.lanes(),
            Counters::Wide { limbs, width, .. } => limbs.len() / (*width as usize * self.lanes()),
        }
    }

    #[inline]
    pub fn lanes(&self) -> usize {
        let (Counters::Narrow { lanes, .. } | Counters::Wide { lanes, .. }) = self;
        usize::from(*lanes)
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        match self {
            Counters::Narrow { words, .. } => size_of_val(&words[..]),
            Counters::Wide { limbs, .. } => size_of_val(&limbs[..]),
        }
    }

    pub fn are_all_zero(&self) -> bool {
        match self {
            Counters::Narrow { words, .. } => words.iter().all(|&word| word == 0),
            Counters::Wide { limbs, .. } => limbs.iter().all(|&limb| limb == 0),
        }
    }

    /// A count of an array that has one lane.
    pub fn get(&self, index: usize) -> BigUint {
        match self {
            Counters::Narrow { words, .. } => words[index].into(),
            Counters::Wide { limbs, width, .. } => {
                let limbs = &limbs[index * *width as usize..][..*width as usize];
                let halves = limbs
                    .iter()
                    .flat_map(|&limb| [limb as u32, (limb >> 32) as u32]);
                BigUint::new(halves.collect())
            }
        }
    }

    /// Adds each count of `source` to the count that `map` links it to. Either array may be widened.
    #[inline]
    pub fn push_from(&mut self, source: &mut Counters, map: &ColumnMap) {
        self.add::<Along>(source, map);
    }

    /// A new array of `columns` counts, into which these are added through `map`.
    #[inline]
    pub fn mapped(&mut self, map: &ColumnMap, columns: usize) -> Counters {
        let mut sums = self.zeros_like(columns);
        sums.push_from(self, map);
        sums
    }

    /// The reverse of `push_from`: each count gains the count of `source` that `map` links it to.
    pub fn pull_from(&mut self, source: &mut Counters, map: &ColumnMap) {
        self.add::<Against>(source, map);
    }

    #[inline]
    fn add<F: Flow>(&mut self, source: &mut Counters, map: &ColumnMap) {
        if self.width() < source.width() {
            self.widen(source.width());
        } else if source.width() < self.width() {
            source.widen(self.width());
        }
        let room = match (&mut *self, &*source) {
            (Counters::Narrow { words: sums, lanes }, Counters::Narrow { words: source, .. }) => {
                match lanes {
                    1 => adding::add_narrow::<F>(sums, source, map).leading_zeros(),
                    _ => adding::add_narrow_lanes::<F>(sums, source, map).leading_zeros(),
                }
            }
            (
                Counters::Wide {
                    limbs: sums,
                    width,
                    lanes,
                },
                Counters::Wide { limbs: source, .. },
            ) => match lanes {
                1 => adding::add_wide::<F>(sums, source, *width as usize, map).leading_zeros(),
                _ => {
                    adding::add_wide_lanes::<F>(sums, source, *width as usize, map).leading_zeros()
                }
            },
            _ => unreachable!("they were made equally wide"),
        };
        if room < HEADROOM {
            self.widen(self.width() + 1);
        }
    }

    /// The number of limbs in each count, or 0 for narrow counts.
    #[inline]
    pub fn width(&self) -> u32 {
        match self {
            Counters::Narrow { .. } => 0,
            Counters::Wide { width, .. } => *width,
        }
    }

    #[cold]
    pub fn widen(&mut self, width: u32) {
        let lanes = self.lanes();
        let mut widened = vec![0; self.len() * lanes * width as usize];
        let columns = widened.chunks_exact_mut(lanes * width as usize);
        match self {
            Counters::Narrow { words, .. } if width == 1 => {
                for (limb, &word) in widened.iter_mut().zip(words.iter()) {
                    *limb = word.into();
                }
            }
            Counters::Narrow { words, .. } => {
                for (column, old) in columns.zip(words.chunks_exact(lanes)) {
                    for (limb, &word) in column.iter_mut().zip(old) {
                        *limb = word.into();
                    }
                }
            }
            Counters::Wide { limbs, width, .. } => {
                for (column, old) in columns.zip(limbs.chunks_exact(lanes * *width as usize)) {
                    column[..old.len()].copy_from_slice(old);
                }
            }
        }
        *self = Counters::Wide {
            limbs: widened.into(),
            width,
            lanes: lanes as u8,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::{super::columns::ColumnLink, *};

    #[test]
    fn counts_stay_exact_as_they_outgrow_their_words() {
        let max_into_one = MAX_ENDS - 2;
        let map = ColumnMap::of_table(vec![ColumnLink { from: 0, to: 0 }; max_into_one]);
        let mut counters = Counters::one();
        for _ in 0..100 {
            let mut source = counters.clone();
            counters.push_from(&mut source, &map);
        }
        assert_eq!(counters.get(0), BigUint::from(max_into_one + 1).pow(100));
    }
}
