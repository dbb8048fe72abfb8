//! Arrays of exact counts of any size, which add like arrays of machine words.
//!
//! Most counts in the largest layers are small, so an array begins with 32-bit words, and takes 64-bit words once a
//! count passes 2^26. Beyond that it is a stack of planes: a count is the sum of its words, each plane worth 2^48 times
//! the one below. A step only adds counts to counts, so it treats each plane alike and never carries. Carries wait
//! until a word passes 2^56, and only then does an array grow a plane.
//!
//! One step adds at most 35 words into one: 30 pairings, 4 rows and a closed cycle. So nothing wraps.

use std::{
    borrow::Cow,
    ops::{AddAssign, BitOr},
};

use num_bigint::BigUint;

use super::pairing::MOST_ENDS;

const NARROW_BITS: u32 = 26;
pub const PLANE_BITS: usize = 48;
const CARRY_AT: u64 = 1 << 56;
// A narrow word has room for all that one step adds into it.
const _: () = assert!(MOST_ENDS + 3 <= 1 << (u32::BITS - NARROW_BITS));

#[derive(Clone, Debug)]
pub enum CounterArray {
    /// One plane, with room for another step.
    Narrow(Planes<u32>),
    /// Still narrow, and too large for another step.
    Full(Planes<u32>),
    Wide(Planes<u64>),
}

impl CounterArray {
    /// A single count of 1.
    pub fn one() -> Self {
        CounterArray::Narrow(Planes::new(vec![1], 1))
    }

    pub fn len(&self) -> usize {
        match self {
            CounterArray::Narrow(planes) | CounterArray::Full(planes) => planes.len,
            CounterArray::Wide(planes) => planes.len,
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            CounterArray::Narrow(planes) | CounterArray::Full(planes) => {
                size_of_val(&planes.words[..])
            }
            CounterArray::Wide(planes) => size_of_val(&planes.words[..]),
        }
    }

    /// What each count will take in the next step.
    pub fn bytes_per_count(&self) -> usize {
        match self {
            CounterArray::Narrow(_) => size_of::<u32>(),
            CounterArray::Full(_) => size_of::<u64>(),
            CounterArray::Wide(planes) => planes.count() * size_of::<u64>(),
        }
    }

    pub fn is_narrow(&self) -> bool {
        matches!(self, CounterArray::Narrow(_))
    }

    pub fn sum_at(&self, indices: impl Iterator<Item = usize> + Clone) -> BigUint {
        let planes = match self {
            CounterArray::Narrow(planes) | CounterArray::Full(planes) => {
                Cow::Owned(planes.widened())
            }
            CounterArray::Wide(planes) => Cow::Borrowed(planes),
        };
        let mut sum = BigUint::ZERO;
        for plane in planes.iter().rev() {
            let words = indices.clone().map(|index| u128::from(plane[index]));
            sum = (sum << PLANE_BITS) + words.sum::<u128>();
        }
        sum
    }
}

/// The two widths that a step can work in.
pub trait Word: Copy + From<u8> + Into<u64> + AddAssign + BitOr<Output = Self> {
    /// The counts in words of this width.
    fn planes(counters: CounterArray) -> Planes<Self>;

    /// Makes room for the next step. Gives `None` if every count is zero.
    fn settle(planes: Planes<Self>) -> Option<CounterArray>;
}

impl Word for u32 {
    fn planes(counters: CounterArray) -> Planes<u32> {
        let CounterArray::Narrow(planes) = counters else {
            unreachable!("a group is narrow only if all its blocks are")
        };
        planes
    }

    fn settle(planes: Planes<u32>) -> Option<CounterArray> {
        match planes.used_bits() {
            0 => None,
            bits if bits >> NARROW_BITS == 0 => Some(CounterArray::Narrow(planes)),
            _ => Some(CounterArray::Full(planes)),
        }
    }
}

impl Word for u64 {
    fn planes(counters: CounterArray) -> Planes<u64> {
        match counters {
            CounterArray::Narrow(planes) | CounterArray::Full(planes) => planes.widened(),
            CounterArray::Wide(planes) => planes,
        }
    }

    fn settle(mut planes: Planes<u64>) -> Option<CounterArray> {
        let bits = planes.used_bits();
        if bits == 0 {
            return None;
        }
        if bits >= CARRY_AT {
            planes.carry();
        }
        Some(CounterArray::Wide(planes))
    }
}

/// The words of some counts: the lowest plane of all of them, then the next.
#[derive(Clone, Debug)]
pub struct Planes<W> {
    words: Vec<W>,
    /// The number of counts, and so of words in a plane.
    len: usize,
}

impl<W: Word> Planes<W> {
    pub fn new(words: Vec<W>, len: usize) -> Self {
        Self { words, len }
    }

    pub fn zeros(len: usize, planes: usize) -> Self {
        Self {
            words: vec![0.into(); len * planes],
            len,
        }
    }

    /// The number of planes.
    pub fn count(&self) -> usize {
        // Most arrays have one, and dividing is slow.
        if self.words.len() == self.len {
            1
        } else {
            self.words.len() / self.len
        }
    }

    pub fn iter(&self) -> std::slice::Chunks<'_, W> {
        self.words.chunks(self.len)
    }

    pub fn iter_mut(&mut self) -> std::slice::ChunksMut<'_, W> {
        self.words.chunks_mut(self.len)
    }

    pub fn increment(&mut self, index: usize) {
        self.words[index] += 1.into();
    }

    /// The or of all words: as long as the largest, and quicker to find.
    fn used_bits(&self) -> W {
        self.words.iter().fold(0.into(), |bits, &word| bits | word)
    }

    fn widened(&self) -> Planes<u64> {
        Planes {
            words: self.words.iter().map(|&word| word.into()).collect(),
            len: self.len,
        }
    }
}

impl Planes<u32> {
    /// Narrow counts never grow a second plane.
    pub fn single_plane(&self) -> &[u32] {
        &self.words
    }
}

impl Planes<u64> {
    /// Moves each word's excess into the plane above, and adds a plane if the top one is too full.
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
