//! The innermost loops of the solver: adding one array of counts into another, through a column map.

use std::ops::BitOr;

use gridsweep_base::sys::cpu::with_vectors;

use super::columns::{ColumnLinks, ColumnMap, LinkTable};

/// The number of arrays that vector instructions add at once.
pub const LANES: usize = 8;

/// The direction in which counts go through a map. It is a type, so that no loop has to branch on it.
pub trait Flow {
    /// The source and the target of a link.
    fn orient(from: usize, to: usize) -> (usize, usize);
}

pub struct Along;
pub struct Against;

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
    /// Whether vector instructions gain more than it costs to choose them.
    const USES_VECTORS: bool = true;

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
    const USES_VECTORS: bool = WIDTH == 1;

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
pub fn add_wide<F: Flow>(sums: &mut [u64], source: &[u64], width: usize, map: &ColumnMap) -> u64 {
    fn fixed<F: Flow, const WIDTH: usize>(
        sums: &mut [u64],
        source: &[u64],
        map: &ColumnMap,
    ) -> u64 {
        add_counts::<F, [u64; WIDTH]>(sums.as_chunks_mut().0, source.as_chunks().0, map)
    }
    // With a fixed width the loop is unrolled, and the carry stays in the processor's flag.
    match width {
        1 => fixed::<F, 1>(sums, source, map),
        2 => fixed::<F, 2>(sums, source, map),
        3 => fixed::<F, 3>(sums, source, map),
        4 => fixed::<F, 4>(sums, source, map),
        5 => fixed::<F, 5>(sums, source, map),
        6 => fixed::<F, 6>(sums, source, map),
        7 => fixed::<F, 7>(sums, source, map),
        8 => fixed::<F, 8>(sums, source, map),
        9 => fixed::<F, 9>(sums, source, map),
        10 => fixed::<F, 10>(sums, source, map),
        11 => fixed::<F, 11>(sums, source, map),
        12 => fixed::<F, 12>(sums, source, map),
        13 => fixed::<F, 13>(sums, source, map),
        14 => fixed::<F, 14>(sums, source, map),
        15 => fixed::<F, 15>(sums, source, map),
        16 => fixed::<F, 16>(sums, source, map),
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

/// Returns the bitwise OR of the words that it wrote.
pub fn add_narrow<F: Flow>(sums: &mut [u32], source: &[u32], map: &ColumnMap) -> u32 {
    add_counts::<F, u32>(sums, source, map)
}

/// [`add_narrow`] for counters in lanes.
pub fn add_narrow_lanes<F: Flow>(sums: &mut [u32], source: &[u32], map: &ColumnMap) -> u32 {
    let tops = add_counts::<F, Vector<u32>>(as_vectors_mut(sums), source.as_chunks().0, map);
    tops.0.into_iter().fold(0, BitOr::bitor)
}

/// [`add_wide`] for counters in lanes.
pub fn add_wide_lanes<F: Flow>(
    sums: &mut [u64],
    source: &[u64],
    width: usize,
    map: &ColumnMap,
) -> u64 {
    let (sums, source) = (as_vectors_mut(sums), source.as_chunks::<LANES>().0);
    let tops = match width {
        1 => add_counts::<F, [Vector<u64>; 1]>(sums.as_chunks_mut().0, source.as_chunks().0, map),
        2 => add_counts::<F, [Vector<u64>; 2]>(sums.as_chunks_mut().0, source.as_chunks().0, map),
        3 => add_counts::<F, [Vector<u64>; 3]>(sums.as_chunks_mut().0, source.as_chunks().0, map),
        _ => with_vectors(
            #[inline(always)]
            || {
                let mut tops = Tops::default();
                map.for_each_link(
                    source.len() / width,
                    #[inline(always)]
                    |from, to| {
                        let (from, to) = F::orient(from, to);
                        tops = tops
                            | add_vectors(
                                &mut sums[to * width..][..width],
                                &source[from * width..][..width],
                            );
                    },
                );
                tops
            },
        ),
    };
    tops.0.into_iter().fold(0, BitOr::bitor)
}

/// A word of each lane.
type Vector<W> = [W; LANES];

fn as_vectors_mut<W>(words: &mut [W]) -> &mut [Vector<W>] {
    words.as_chunks_mut().0
}

/// The top word of each lane.
#[derive(Clone, Copy, Default)]
struct Tops<W>(Vector<W>);

impl<W: Copy + BitOr<Output = W>> BitOr for Tops<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(mut self, other: Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane] | other.0[lane];
        }
        self
    }
}

impl FixedCount for Vector<u32> {
    type Word = Tops<u32>;

    #[inline(always)]
    fn add(&mut self, other: &Self) -> Tops<u32> {
        let mut sum = *other;
        for lane in 0..LANES {
            sum[lane] += self[lane];
        }
        *self = sum;
        Tops(sum)
    }
}

impl<const WIDTH: usize> FixedCount for [Vector<u64>; WIDTH] {
    type Word = Tops<u64>;

    #[inline(always)]
    fn add(&mut self, other: &Self) -> Tops<u64> {
        add_vectors(self, other)
    }
}

/// [`add_limbs`] in every lane. Vector instructions have no carry flag, so the carry comes from the top bits.
#[inline(always)]
fn add_vectors(sum: &mut [Vector<u64>], other: &[Vector<u64>]) -> Tops<u64> {
    let mut carries = [0; LANES];
    let mut top = [0; LANES];
    for (limb, &other) in sum.iter_mut().zip(other) {
        let own = *limb;
        for lane in 0..LANES {
            let (a, b) = (own[lane], other[lane]);
            top[lane] = a.wrapping_add(b).wrapping_add(carries[lane]);
            carries[lane] = (a & b | (a | b) & !top[lane]) >> 63;
        }
        *limb = top;
    }
    Tops(top)
}

/// Returns the bitwise OR of the top words that it wrote.
#[inline(never)]
fn add_counts<F: Flow, C: FixedCount>(sums: &mut [C], source: &[C], map: &ColumnMap) -> C::Word {
    if !C::USES_VECTORS {
        return add_pieces::<F, C>(sums, source, map);
    }
    with_vectors(
        #[inline(always)]
        move || add_pieces::<F, C>(sums, source, map),
    )
}

#[inline(always)]
fn add_pieces<F: Flow, C: FixedCount>(sums: &mut [C], source: &[C], map: &ColumnMap) -> C::Word {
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
            ColumnLinks::Table(table) => tops = tops | add_table::<F, C>(sums, source, table),
        }
    }
    tops
}

#[inline(always)]
#[allow(unsafe_code)]
fn add_table<F: Flow, C: FixedCount>(sums: &mut [C], source: &[C], table: &LinkTable) -> C::Word {
    let (from_len, to_len) = F::orient(table.extent().from as usize, table.extent().to as usize);
    assert!(from_len <= source.len() && to_len <= sums.len());
    let mut tops = C::Word::default();
    for link in table.links() {
        let (from, to) = F::orient(link.from as usize, link.to as usize);
        // SAFETY: each link lies within the table's extent, which was checked above. Checking each link again doubles
        // the instructions of the solver's hottest loop.
        tops = tops | unsafe { sums.get_unchecked_mut(to).add(source.get_unchecked(from)) };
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
