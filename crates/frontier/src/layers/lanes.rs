//! Puts up to [`LANES`] arrays of counts side by side in one, and takes them apart again.

use std::ops::BitOr;

use gridsweep_base::sys::cpu::with_vectors;

use super::{
    adding::LANES,
    counters::{Counters, HEADROOM},
};

/// The arrays have one lane and equally many columns, and there is at least one. A missing one is all zeros.
pub fn interleave(mut arrays: [Option<Counters>; LANES]) -> Counters {
    let width = arrays
        .iter()
        .flatten()
        .map(Counters::width)
        .max()
        .unwrap_or(0);
    let mut words: [&[u32]; LANES] = [&[]; LANES];
    let mut limbs: [&[u64]; LANES] = [&[]; LANES];
    for (lane, array) in arrays.iter_mut().enumerate() {
        let Some(array) = array else { continue };
        if array.width() < width {
            array.widen(width);
        }
        match array {
            Counters::Narrow { words: own, .. } => words[lane] = own,
            Counters::Wide { limbs: own, .. } => limbs[lane] = own,
        }
    }
    let lanes = LANES as u8;
    match width {
        0 => Counters::Narrow {
            words: interleaved(words),
            lanes,
        },
        _ => Counters::Wide {
            limbs: interleaved(limbs),
            width,
            lanes,
        },
    }
}

fn interleaved<W: Copy + Default>(arrays: [&[W]; LANES]) -> Box<[W]> {
    let len = arrays.iter().map(|array| array.len()).max().unwrap_or(0);
    let zeros = if arrays.iter().any(|array| array.is_empty()) {
        vec![W::default(); len]
    } else {
        Vec::new()
    };
    let mut vectors = vec![[W::default(); LANES]; len];
    with_vectors(
        #[inline(always)]
        || {
            let arrays = arrays.map(|array| {
                if array.is_empty() {
                    &zeros[..len]
                } else {
                    &array[..len]
                }
            });
            // The compiler turns these plain loops into shuffles, which it does not do for `collect`.
            for (column, vector) in vectors[..len].iter_mut().enumerate() {
                for lane in 0..LANES {
                    vector[lane] = arrays[lane][column];
                }
            }
        },
    );
    vectors.into_flattened().into()
}

/// Calls `take` with each lane of `counters` that is not all zeros. Each is only as wide as its own counts need.
pub fn separate(counters: &Counters, mut take: impl FnMut(usize, Counters)) {
    match counters {
        Counters::Narrow { words, .. } => {
            let vectors = words.as_chunks::<LANES>().0;
            for (lane, bits) in or_of(vectors.iter()).into_iter().enumerate() {
                if bits != 0 {
                    take(
                        lane,
                        Counters::narrow(vectors.iter().map(|vector| vector[lane]).collect()),
                    );
                }
            }
        }
        Counters::Wide { limbs, width, .. } => {
            let (vectors, width) = (limbs.as_chunks::<LANES>().0, *width as usize);
            let mut bits = [0; LANES];
            // Goes down from the top limb, until the counts of every lane have begun.
            for limb in (0..width).rev() {
                let of_limb = or_of(vectors[limb..].iter().step_by(width));
                for (bits, top) in bits.iter_mut().zip(of_limb) {
                    if *bits == 0 && top != 0 {
                        *bits = limb as u32 * u64::BITS + top.ilog2() + 1;
                    }
                }
                if !bits.contains(&0) {
                    break;
                }
            }
            for (lane, bits) in bits.into_iter().enumerate() {
                if bits != 0 {
                    take(lane, wide_lane(vectors, width, lane, bits + HEADROOM));
                }
            }
        }
    }
}

/// One lane of wide counters, in the narrowest form that has `bits` bits.
fn wide_lane(vectors: &[[u64; LANES]], old_width: usize, lane: usize, bits: u32) -> Counters {
    let columns = vectors.chunks_exact(old_width);
    if bits <= u32::BITS {
        return Counters::narrow(columns.map(|column| column[0][lane] as u32).collect());
    }
    let width = bits.div_ceil(u64::BITS);
    let limbs = if width as usize == old_width {
        vectors.iter().map(|vector| vector[lane]).collect()
    } else {
        let mut limbs = vec![0; columns.len() * width as usize];
        for (count, column) in limbs.chunks_exact_mut(width as usize).zip(columns) {
            for (limb, vector) in count.iter_mut().zip(column) {
                *limb = vector[lane];
            }
        }
        limbs.into()
    };
    Counters::Wide {
        limbs,
        width,
        lanes: 1,
    }
}

fn or_of<'v, W: Copy + Default + BitOr<Output = W> + 'v>(
    vectors: impl Iterator<Item = &'v [W; LANES]>,
) -> [W; LANES] {
    let mut all = [W::default(); LANES];
    for vector in vectors {
        for lane in 0..LANES {
            all[lane] = all[lane] | vector[lane];
        }
    }
    all
}
