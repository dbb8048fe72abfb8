//! Where ribs end: at the next wall or subgoal in a line. The ring of wall ends every one.

use crate::grid::Cell;

const WORD: u32 = u64::BITS;

/// The cells of a grid, line after line.
#[derive(Clone)]
pub struct CellLines {
    /// A bit for each wall and subgoal, after a word of padding. There is padding at the far end too.
    stops: Vec<u64>,
    subgoals: Vec<u64>,
}

impl CellLines {
    pub fn all_wall(cells: usize) -> Self {
        let words = cells.div_ceil(WORD as usize);
        Self {
            stops: vec![u64::MAX; words + 3],
            subgoals: vec![0; words],
        }
    }

    pub fn open(&mut self, cell: Cell, is_subgoal: bool) {
        let word = (cell / WORD) as usize;
        if is_subgoal {
            self.subgoals[word] |= 1 << (cell % WORD);
        } else {
            self.stops[word + 1] &= !(1 << (cell % WORD));
        }
    }

    #[inline]
    pub fn is_subgoal(&self, cell: Cell) -> bool {
        self.subgoals[(cell / WORD) as usize] >> (cell % WORD) & 1 != 0
    }

    /// The stops among the 64 cells before `cell`, the nearest in the highest bit.
    #[inline(always)]
    fn stops_before(&self, cell: Cell) -> u64 {
        let words = &self.stops[(cell / WORD) as usize..][..2];
        ((u128::from(words[1]) << WORD | u128::from(words[0])) >> (cell % WORD)) as u64
    }

    /// How far after `cell` the next stop is, if it is within `reach`.
    #[inline(always)]
    pub fn next_stop(&self, cell: Cell, reach: u32) -> Option<u32> {
        let mut passed = 0;
        loop {
            let gap = self.stops_before(cell + passed + 1 + WORD).trailing_zeros();
            passed += gap;
            if passed >= reach {
                return None;
            } else if gap < WORD {
                return Some(passed + 1);
            }
        }
    }

    #[inline(always)]
    pub fn previous_stop(&self, cell: Cell, reach: u32) -> Option<u32> {
        let mut passed = 0;
        loop {
            let gap = self.stops_before(cell - passed).leading_zeros();
            passed += gap;
            if passed >= reach {
                return None;
            } else if gap < WORD {
                return Some(passed + 1);
            }
        }
    }
}
