//! What a search found. Listing 2^64 walks would take centuries, so the counters cannot overflow.

use gridsweep_base::{LengthCounts, LengthCountsExt};

use crate::{Answer, Problem};

pub trait Tally: Default + Send {
    /// Adds what another part of the search found.
    fn merge(&mut self, other: Self);

    fn add_nodes(&mut self, nodes: u64);
}

#[derive(Clone, Copy, Default)]
pub struct WalkTally {
    pub walks: u64,
    pub nodes: u64,
}

impl Tally for WalkTally {
    fn merge(&mut self, other: Self) {
        self.walks += other.walks;
        self.nodes += other.nodes;
    }

    #[inline(always)]
    fn add_nodes(&mut self, nodes: u64) {
        self.nodes += nodes;
    }
}

impl WalkTally {
    /// The tally of a search whose only walk is its start.
    pub const START_ALONE: WalkTally = WalkTally { walks: 1, nodes: 1 };

    pub fn into_answer(self, problem: &Problem) -> Answer {
        problem.answer_of(self.walks.into()).with_nodes(self.nodes)
    }
}

#[derive(Default)]
pub struct LengthTally {
    /// The number of walks of each length, indexed by their moves.
    walks: Vec<u64>,
    nodes: u64,
}

impl Tally for LengthTally {
    fn merge(&mut self, other: Self) {
        for (moves, walks) in (0..).zip(other.walks) {
            self.add(moves, walks);
        }
        self.nodes += other.nodes;
    }

    #[inline(always)]
    fn add_nodes(&mut self, nodes: u64) {
        self.nodes += nodes;
    }
}

impl LengthTally {
    #[inline(always)]
    pub fn add(&mut self, moves: u32, walks: u64) {
        if self.walks.len() <= moves as usize {
            self.walks.resize(moves as usize + 1, 0);
        }
        self.walks[moves as usize] += walks;
    }

    /// The tally with each walk counted `factor` times.
    pub fn times(mut self, factor: u64) -> Self {
        for walks in &mut self.walks {
            *walks *= factor;
        }
        self
    }

    pub fn into_answer(self, problem: &Problem) -> Answer {
        let mut counts = LengthCounts::default();
        for (moves, walks) in (0..).zip(self.walks) {
            counts.add(moves, walks);
        }
        problem.answer_by_length(counts).with_nodes(self.nodes)
    }
}
