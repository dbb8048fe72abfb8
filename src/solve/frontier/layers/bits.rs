//! Bit masks over the seats.

/// A bit for each of a step's vertices, where it has one.
pub type Bits = [Option<bool>; 2];

/// Inserts `bits` into `others`, each above as many of its bits as its gap says.
#[inline]
pub fn weave(others: u64, gaps: [u32; 2], bits: Bits) -> u64 {
    let insert = |mask: u64, gap: u32, bit: Option<bool>| match bit {
        Some(bit) => (mask >> gap << 1 | u64::from(bit)) << gap | mask & ((1 << gap) - 1),
        None => mask,
    };
    insert(insert(others, gaps[1], bits[1]), gaps[0], bits[0])
}

/// Undoes [`weave`]. A bit that is not `present` reads as false.
#[inline]
pub fn unweave(mask: u64, gaps: [u32; 2], present: [bool; 2]) -> (u64, [bool; 2]) {
    let remove = |mask: u64, gap: u32, present: bool| match present {
        true => (
            mask >> gap >> 1 << gap | mask & ((1 << gap) - 1),
            mask >> gap & 1 != 0,
        ),
        false => (mask, false),
    };
    let (mask, first) = remove(mask, gaps[0], present[0]);
    let (mask, second) = remove(mask, gaps[1], present[1]);
    (mask, [first, second])
}

/// The gaps, counted among the seats of `mask` alone.
#[inline]
pub fn gaps_among(mask: u64, gaps: [u32; 2]) -> [u32; 2] {
    gaps.map(|gap| (mask & ((1 << gap) - 1)).count_ones())
}
