//! Puts the bits of a step's two vertices into a mask, and takes them out.
//!
//! A step leaves the bits of all other vertices alone. It finds its own two by their *gaps*: how many of the others
//! are below each. Either of the two may have no bit, and the gaps are the same whether or not it has.
//!
//! ```text
//!   with gaps [1, 3], and the lowest bit on the right
//!
//!   the others            e d   c b   a
//!   with both bits        e d Y c b X a
//!   with the second       e d Y c b   a
//! ```

/// A bit for each of a step's vertices, where it has one.
pub type OwnBits = [Option<bool>; 2];

/// Inserts `bits` into `others`, each above as many of its bits as its gap says.
#[inline]
pub fn weave(others: u64, gaps: [u32; 2], bits: OwnBits) -> u64 {
    // The higher one goes first, so that it does not move the gap of the lower.
    let mask = insert(others, gaps[1], bits[1]);
    insert(mask, gaps[0], bits[0])
}

/// Undoes [`weave`]: the mask without the bits that are `present`.
#[inline]
pub fn unweave(mut mask: u64, gaps: [u32; 2], present: [bool; 2]) -> u64 {
    for (gap, is_present) in gaps.into_iter().zip(present) {
        if is_present {
            let above = mask >> gap >> 1;
            mask = above << gap | below(mask, gap);
        }
    }
    mask
}

/// The gaps, counted among the set bits of `mask` alone.
#[inline]
pub fn gaps_among(mask: u64, gaps: [u32; 2]) -> [u32; 2] {
    gaps.map(|gap| below(mask, gap).count_ones())
}

#[inline]
fn insert(mask: u64, gap: u32, bit: Option<bool>) -> u64 {
    let Some(bit) = bit else { return mask };
    let above = mask >> gap;
    (above << 1 | u64::from(bit)) << gap | below(mask, gap)
}

#[inline]
fn below(mask: u64, gap: u32) -> u64 {
    mask & ((1 << gap) - 1)
}
