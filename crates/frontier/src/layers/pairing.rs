//! Which of the path ends on the frontier belong to the same path.
//!
//! A pairing of 2k ends is stored as its rank among all (2k-1)!! of them. The first end has 2k-1 possible mates, the
//! first one left after that has 2k-3, and so on: these choices are the digits of the rank.
//!
//! ```text
//!   pairing     digits   rank
//!   ab cd ef    0 0 0    0
//!   ab ce df    0 1 0    1
//!   ad bf ce    2 2 0    2 * 3 + 2 = 8
//! ```

/// The most ends whose ranks fit 64 bits.
pub const MAX_ENDS: usize = 32;

/// The number of pairings of `ends` path ends.
pub fn count(ends: usize) -> u64 {
    (1..ends as u64).step_by(2).product()
}

/// What taking an edge does to a pairing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PairingChange {
    /// The number of path ends that are not at the edge.
    pub others: u8,
    /// How many of those other ends come before each of the edge's two vertices.
    pub end_gaps: [u8; 2],
    /// Whether each of the two vertices is a path end before the edge is taken. Afterwards it is the opposite.
    pub is_end: [bool; 2],
}

impl PairingChange {
    /// The same change, with the other ends that `far` counts added to its own.
    #[inline]
    pub fn with_others_of(self, far: PairingChange) -> Self {
        Self {
            others: self.others + far.others,
            end_gaps: [0, 1].map(|i| self.end_gaps[i] + far.end_gaps[i]),
            is_end: self.is_end,
        }
    }

    #[inline]
    pub fn closes_the_only_path(self) -> bool {
        self.others == 0 && self.is_end == [true, true]
    }

    /// A dense index over all changes, in which those with fewer other ends come first.
    #[inline]
    pub fn index(self) -> usize {
        let others = usize::from(self.others);
        let [first, second] = self.end_gaps.map(usize::from);
        // The gaps are in order, so they fill a triangle, and the triangles a pyramid.
        let gaps = others * (others + 1) * (others + 2) / 6 + second * (second + 1) / 2 + first;
        2 * gaps + usize::from(self.is_end[0])
    }

    pub fn ends_before(self) -> usize {
        usize::from(self.others) + self.is_end.iter().filter(|&&is_end| is_end).count()
    }

    pub fn ends_after(self) -> usize {
        usize::from(self.others) + self.is_end.iter().filter(|&&is_end| !is_end).count()
    }

    /// Whether the edge only extends a path, whose end passes no other end. Ranks then stay as they are.
    pub fn keeps_ranks(self) -> bool {
        self.is_end[0] != self.is_end[1] && self.end_gaps[0] == self.end_gaps[1]
    }

    /// The rank after the edge is taken, or `None` if it closes a cycle.
    pub fn apply(self, rank: u64) -> Option<u64> {
        // Positions number the other ends and both vertices, whether those are ends or not.
        let positions = [
            usize::from(self.end_gaps[0]),
            usize::from(self.end_gaps[1]) + 1,
        ];
        let all_positions = (1u64 << (self.others + 2)) - 1;
        let mut ends_before = all_positions;
        let mut ends_after = all_positions;
        for (position, is_end) in positions.into_iter().zip(self.is_end) {
            if is_end {
                ends_after ^= 1 << position;
            } else {
                ends_before ^= 1 << position;
            }
        }

        // The edge joins two paths, whose far ends become mates. A free vertex is its own far end.
        let mut mates = unrank(rank, ends_before);
        let far_end = |i: usize| {
            if self.is_end[i] {
                usize::from(mates[positions[i]])
            } else {
                positions[i]
            }
        };
        let first = far_end(0);
        let second = far_end(1);
        if first == positions[1] {
            return None;
        }
        mates[first] = second as u8;
        mates[second] = first as u8;
        Some(rank_of(&mates, ends_after))
    }
}

/// For each position that is a path end, the position of the other end of its path.
pub type Mates = [u8; 64];

/// The rank of the pairing `mates`. `ends` has a bit for each position that is a path end.
pub fn rank_of(mates: &Mates, mut ends: u64) -> u64 {
    let mut rank = 0;
    let mut unpaired = u64::from(ends.count_ones());
    while ends != 0 {
        let mate_bit = 1u64 << mates[ends.trailing_zeros() as usize];
        ends = without_lowest(ends);
        // The digit is the number of ends that the first one passes over to reach its mate.
        let digit = (ends & (mate_bit - 1)).count_ones();
        rank = rank * (unpaired - 1) + u64::from(digit);
        ends ^= mate_bit;
        unpaired -= 2;
    }
    rank
}

/// Undoes [`rank_of`].
fn unrank(mut rank: u64, mut ends: u64) -> Mates {
    let mut digits = [0; MAX_ENDS / 2 + 1];
    let digits = &mut digits[..ends.count_ones() as usize / 2];
    // The last pair has no choice, so its digit stays 0. The pair before it has 3, the one before that 5.
    let mut choices = 3;
    for digit in digits.iter_mut().rev().skip(1) {
        *digit = rank % choices;
        rank /= choices;
        choices += 2;
    }

    let mut mates = [0; 64];
    for &digit in digits.iter() {
        let first = ends.trailing_zeros();
        ends = without_lowest(ends);
        let mut candidates = ends;
        for _ in 0..digit {
            candidates = without_lowest(candidates);
        }
        let mate = candidates.trailing_zeros();
        ends ^= 1 << mate;
        mates[first as usize] = mate as u8;
        mates[mate as usize] = first as u8;
    }
    mates
}

/// Clears the lowest set bit: 10110 becomes 10100.
fn without_lowest(bits: u64) -> u64 {
    bits & (bits - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_number_every_pairing_once() {
        let positions = 0b10_1101_1111;
        assert_eq!(count(8), 105);
        assert!((0..105).all(|rank| rank_of(&unrank(rank, positions), positions) == rank));
    }

    #[test]
    fn joining_the_ends_of_one_path_closes_it() {
        let join = PairingChange {
            others: 2,
            end_gaps: [0, 0],
            is_end: [true, true],
        };
        assert_eq!(
            [0, 1, 2].map(|rank| join.apply(rank)),
            [None, Some(0), Some(0)]
        );
    }
}
