//! Arrays of exact counts of any size, and the innermost loops of the solver: adding one array into another.
//!
//! Most counts in the largest layers are small, so an array begins with a 32-bit word for each. When that gets too
//! full it takes a 64-bit limb for each, and then more. The top bits of a count are kept clear, so that no addition of
//! arrays can overflow.

use std::ops::BitOr;

use num_bigint::BigUint;

use super::{
    columns::{ColumnLink, ColumnLinks, ColumnMap},
    pairing::MAX_ENDS,
};

/// The number of top bits that are kept clear in each count.
pub const HEADROOM: u32 = 5;
// Joining two paths adds at most `MAX_ENDS - 2` counts to one counter.
const _: () = assert!(MAX_ENDS - 1 <= 1 << HEADROOM);

#[derive(Clone, Debug)]
pub enum Counters {
    Narrow(Box<[u32]>),
    /// `width` limbs for each count, the lowest first.
    Wide {
        limbs: Box<[u64]>,
        width: u32,
    },
}

impl Default for Counters {
    fn default() -> Self {
        Counters::Narrow(Box::default())
    }
}

impl Counters {
    /// A single count of 1.
    pub fn one() -> Self {
        Counters::Narrow([1].into())
    }

    /// `len` zeros, as wide as these counts.
    #[inline]
    pub fn zeros_like(&self, len: usize) -> Self {
        match *self {
            Counters::Narrow(_) => Counters::Narrow(vec![0; len].into()),
            Counters::Wide { width, .. } => Counters::Wide {
                limbs: vec![0; len * width as usize].into(),
                width,
            },
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Counters::Narrow(words) => words.len(),
            Counters::Wide { limbs, width } => limbs.len() / *width as usize,
        }
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        match self {
            Counters::Narrow(words) => size_of_val(&words[..]),
            Counters::Wide { limbs, .. } => size_of_val(&limbs[..]),
        }
    }

    pub fn get(&self, index: usize) -> BigUint {
        match self {
            Counters::Narrow(words) => words[index].into(),
            Counters::Wide { limbs, width } => {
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
            (Counters::Narrow(sums), Counters::Narrow(source)) => {
                add_counts::<F, u32>(sums, source, map).leading_zeros()
            }
            (Counters::Wide { limbs: sums, width }, Counters::Wide { limbs: source, .. }) => {
                add_wide::<F>(sums, source, *width as usize, map).leading_zeros()
            }
            _ => unreachable!("they were made equally wide"),
        };
        if room < HEADROOM {
            self.widen(self.width() + 1);
        }
    }

    /// The number of limbs in each count, or 0 for narrow counts.
    #[inline]
    fn width(&self) -> u32 {
        match self {
            Counters::Narrow(_) => 0,
            Counters::Wide { width, .. } => *width,
        }
    }

    #[cold]
    fn widen(&mut self, width: u32) {
        let mut widened = vec![0; self.len() * width as usize];
        let counts = widened.chunks_exact_mut(width as usize);
        match self {
            Counters::Narrow(words) => {
                for (count, &word) in counts.zip(words.iter()) {
                    count[0] = word.into();
                }
            }
            Counters::Wide { limbs, width } => {
                for (count, old) in counts.zip(limbs.chunks_exact(*width as usize)) {
                    count[..old.len()].copy_from_slice(old);
                }
            }
        }
        let limbs = widened.into();
        *self = Counters::Wide { limbs, width };
    }
}

/// The direction in which counts go through a map. It is a type, so that no loop has to branch on it.
trait Flow {
    /// The source and the target of a link.
    fn orient(from: usize, to: usize) -> (usize, usize);
}

struct Along;
struct Against;

impl Flow for Along {
    fn orient(from: usize, to: usize) -> (usize, usize) {
        (from, to)
    }
}

impl Flow for Against {
    fn orient(from: usize, to: usize) -> (usize, usize) {
        (to, from)
    }
}

/// A count whose width is known at compile time.
trait FixedCount: Copy {
    type Word: Copy + Default + BitOr<Output = Self::Word>;

    /// Returns the top word of the sum.
    fn add(&mut self, other: &Self) -> Self::Word;
}

impl FixedCount for u32 {
    type Word = u32;

    #[inline(always)]
    fn add(&mut self, other: &u32) -> u32 {
        *self += other;
        *self
    }
}

impl<const WIDTH: usize> FixedCount for [u64; WIDTH] {
    type Word = u64;

    #[inline(always)]
    fn add(&mut self, other: &Self) -> u64 {
        let mut sum = *self;
        let top = add_limbs(&mut sum, other);
        *self = sum;
        top
    }
}

/// Returns the top limb of the sum.
#[inline(always)]
fn add_limbs(sum: &mut [u64], other: &[u64]) -> u64 {
    let mut carry = false;
    let mut top = 0;
    for (limb, &other) in sum.iter_mut().zip(other) {
        (top, carry) = limb.carrying_add(other, carry);
        *limb = top;
    }
    top
}

/// Returns the bitwise OR of the top limbs that it wrote, which has as many bits as their maximum and is cheaper.
fn add_wide<F: Flow>(sums: &mut [u64], source: &[u64], width: usize, map: &ColumnMap) -> u64 {
    fn fixed<F: Flow, const WIDTH: usize>(
        sums: &mut [u64],
        source: &[u64],
        map: &ColumnMap,
    ) -> u64 {
        add_counts::<F, [u64; WIDTH]>(sums.as_chunks_mut().0, source.as_chunks().0, map)
    }
    match width {
        1 => fixed::<F, 1>(sums, source, map),
        2 => fixed::<F, 2>(sums, source, map),
        3 => fixed::<F, 3>(sums, source, map),
        4 => fixed::<F, 4>(sums, source, map),
        5 => fixed::<F, 5>(sums, source, map),
        _ => {
            let mut tops = 0;
            map.for_each_link(source.len() / width, |from, to| {
                let (from, to) = F::orient(from, to);
                tops |= add_limbs(&mut sums[to * width..][..width], &source[from * width..]);
            });
            tops
        }
    }
}

/// Returns the bitwise OR of the top words that it wrote.
#[inline(never)]
fn add_counts<F: Flow, C: FixedCount>(sums: &mut [C], source: &[C], map: &ColumnMap) -> C::Word {
    let ColumnMap::Pieces(pieces) = map else {
        return add_run(sums, source);
    };
    let mut tops = C::Word::default();
    for piece in pieces {
        let (from, to) = F::orient(piece.from, piece.to);
        let source = &source[from..];
        let sums = &mut sums[to..];
        match &piece.links {
            ColumnLinks::Run(len) => tops = tops | add_run(&mut sums[..*len], source),
            ColumnLinks::Table(links) => tops = tops | add_table::<F, C>(sums, source, links),
        }
    }
    tops
}

#[inline(always)]
fn add_table<F: Flow, C: FixedCount>(
    sums: &mut [C],
    source: &[C],
    links: &[ColumnLink],
) -> C::Word {
    let mut tops = C::Word::default();
    for link in links {
        let (from, to) = F::orient(link.from as usize, link.to as usize);
        tops = tops | sums[to].add(&source[from]);
    }
    tops
}

#[inline(always)]
fn add_run<C: FixedCount>(sums: &mut [C], source: &[C]) -> C::Word {
    let mut tops = C::Word::default();
    for (sum, count) in sums.iter_mut().zip(source) {
        tops = tops | sum.add(count);
    }
    tops
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_stay_exact_as_they_outgrow_their_words() {
        let max_into_one = MAX_ENDS - 2;
        let map = ColumnMap::of_table(vec![ColumnLink { from: 0, to: 0 }; max_into_one].into());
        let mut counters = Counters::one();
        for _ in 0..100 {
            let mut source = counters.clone();
            counters.push_from(&mut source, &map);
        }
        assert_eq!(counters.get(0), BigUint::from(max_into_one + 1).pow(100));
    }
}
