//! Numbers the masks that have the same number of ones, in increasing order.

const WORD: usize = u64::BITS as usize;
/// A table has the ranks of the masks of so many bits.
const TABLED_BITS: u32 = 12;

/// Pascal's triangle.
static BINOMIALS: [[u64; WORD + 1]; WORD + 1] = {
    let mut rows = [[0; WORD + 1]; WORD + 1];
    let mut n = 0;
    while n <= WORD {
        rows[n][0] = 1;
        let mut k = 1;
        while k <= n {
            rows[n][k] = rows[n - 1][k - 1] + rows[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    rows
};

#[derive(Clone, Copy)]
struct TabledMask {
    rank: u16,
    ones: u16,
}

static TABLED: [TabledMask; 1 << TABLED_BITS] = {
    let mut table = [TabledMask { rank: 0, ones: 0 }; 1 << TABLED_BITS];
    let mut seen = [0; TABLED_BITS as usize + 1];
    let mut mask = 0;
    while mask < table.len() {
        let ones = mask.count_ones() as usize;
        table[mask] = TabledMask {
            rank: seen[ones],
            ones: ones as u16,
        };
        seen[ones] += 1;
        mask += 1;
    }
    table
};

/// The number of masks of so many `bits` with so many `ones`: none, if that is negative or too many.
#[inline]
pub fn count(bits: u32, ones: i32) -> usize {
    if (0..=bits as i32).contains(&ones) {
        BINOMIALS[bits as usize][ones as usize] as usize
    } else {
        0
    }
}

/// The smallest mask with so many `ones`.
#[inline]
pub fn first(ones: u32) -> u64 {
    (1 << ones) - 1
}

/// The next larger mask with as many ones: the lowest run of ones carries, and the rest of it drops to the bottom.
#[inline]
pub fn next(mask: u64) -> u64 {
    let carried = mask + (mask & mask.wrapping_neg());
    carried | (mask ^ carried).unbounded_shr(mask.trailing_zeros() + 2)
}

/// The number of smaller masks with as many ones.
#[inline]
pub fn rank(mask: u64) -> usize {
    let low = mask & first(TABLED_BITS);
    let tabled = TABLED[low as usize];
    let mut rank = u64::from(tabled.rank);
    let mut ones = usize::from(tabled.ones);
    let mut high = mask - low;
    while high != 0 {
        // The masks that agree above this bit, and have all their other ones below it.
        ones += 1;
        rank += BINOMIALS[high.trailing_zeros() as usize][ones];
        high &= high - 1;
    }
    rank as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn masks_are_listed_counted_and_ranked_in_increasing_order() {
        let bits = TABLED_BITS + 3;
        for ones in 0..=bits {
            let all = (0..1_u64 << bits).filter(|mask| mask.count_ones() == ones);
            assert_eq!(count(bits, ones as i32), all.clone().count());
            let mut listed = first(ones);
            for (smaller, mask) in all.enumerate() {
                assert_eq!(listed, mask);
                assert_eq!(rank(mask), smaller);
                listed = next(listed);
            }
        }
        assert_eq!(count(bits, -1), 0);
        assert_eq!(count(bits, bits as i32 + 1), 0);
    }
}
