//! Which of the path ends on the frontier belong to the same path.
//!
//! A pairing of 2k ends is stored as its rank among all (2k-1)!! of them. The first end has 2k-1 possible mates, the
//! first one left after that has 2k-3, and so on: these choices are the digits of the rank.

/// The most ends whose ranks fit 64 bits.
pub const MOST_ENDS: usize = 32;

/// The number of pairings of so many ends.
pub fn count(ends: usize) -> u64 {
    (1..ends as u64).step_by(2).product()
}

/// What taking an edge does to a pairing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PairingChange {
    /// The number of path ends that are not at the edge.
    pub others: u8,
    /// How many of those come before each of the edge's two vertices.
    pub gaps: [u8; 2],
    /// Whether each of the two is a path end before the edge is taken. Afterwards it is the opposite.
    pub is_end: [bool; 2],
}

impl PairingChange {
    pub fn ends_after(self) -> usize {
        usize::from(self.others) + self.is_end.iter().filter(|&&is_end| !is_end).count()
    }

    /// A path grows by the edge and its end passes no other, so ranks stay as they are.
    pub fn keeps_ranks(self) -> bool {
        self.is_end[0] != self.is_end[1] && self.gaps[0] == self.gaps[1]
    }

    /// The rank after the edge is taken, or `None` if it closes a cycle.
    pub fn apply(self, rank: u64) -> Option<u64> {
        // The seats hold the other ends and both vertices, whether those are ends or not.
        let seats = [usize::from(self.gaps[0]), usize::from(self.gaps[1]) + 1];
        let all = (1u64 << (self.others + 2)) - 1;
        let without = |drop: bool| {
            (0..2)
                .filter(|&i| self.is_end[i] == drop)
                .fold(all, |set, i| set ^ 1 << seats[i])
        };
        let mut mates = unrank(rank, without(false));
        let [a, b] = [0, 1].map(|i| {
            if self.is_end[i] {
                usize::from(mates[seats[i]])
            } else {
                seats[i]
            }
        });
        if a == seats[1] {
            return None;
        }
        (mates[a], mates[b]) = (b as u8, a as u8);
        Some(rank_of(&mates, without(true)))
    }
}

type Mates = [u8; 64];

fn rank_of(mates: &Mates, mut seats: u64) -> u64 {
    let (mut rank, mut choices) = (0, u64::from(seats.count_ones()));
    while seats != 0 {
        let mate = 1u64 << mates[seats.trailing_zeros() as usize];
        seats &= seats - 1;
        rank = rank * (choices - 1) + u64::from((seats & (mate - 1)).count_ones());
        seats ^= mate;
        choices -= 2;
    }
    rank
}

fn unrank(mut rank: u64, mut seats: u64) -> Mates {
    let mut digits = [0; MOST_ENDS / 2 + 1];
    let digits = &mut digits[..seats.count_ones() as usize / 2];
    for (digit, choices) in digits.iter_mut().rev().zip((1..).step_by(2)).skip(1) {
        (*digit, rank) = (rank % choices, rank / choices);
    }
    let mut mates = [0; 64];
    for &mut digit in digits {
        let first = seats.trailing_zeros();
        seats &= seats - 1;
        let mate = (0..digit)
            .fold(seats, |rest, _| rest & (rest - 1))
            .trailing_zeros();
        seats ^= 1 << mate;
        (mates[first as usize], mates[mate as usize]) = (mate as u8, first as u8);
    }
    mates
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_number_every_pairing_once() {
        let seats = 0b10_1101_1111;
        assert_eq!(count(8), 105);
        assert!((0..105).all(|rank| rank_of(&unrank(rank, seats), seats) == rank));
    }

    #[test]
    fn joining_the_ends_of_one_path_closes_it() {
        let join = PairingChange {
            others: 2,
            gaps: [0, 0],
            is_end: [true, true],
        };
        assert_eq!(
            [0, 1, 2].map(|rank| join.apply(rank)),
            [None, Some(0), Some(0)]
        );
    }
}
