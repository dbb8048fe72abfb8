//! A count of walks as a weighted sum of the cycles of some graphs. Unlike a product, a sum holds length by length.

use std::collections::BTreeMap;

use gridsweep_base::{CountExt, LengthCounts, LengthCountsExt, LengthRange};
use gridsweep_frontier::graph::{CycleCounts, Multigraph, Wanted};
use num_bigint::{BigInt, BigUint};

use super::{
    parts::{GraphPart, Reduction},
    walks::WalkGraphs,
};

pub struct CycleSum {
    pub graphs: Vec<Multigraph>,
    pub formula: Formula,
}

pub struct Formula {
    /// One term for each graph.
    terms: Vec<Term>,
    /// The weighted number of walks of each length that are no cycle of a graph.
    constants: BTreeMap<u32, BigInt>,
    divisor: usize,
}

struct Term {
    weight: i32,
    has_lengths: bool,
    encoding: Encoding,
}

/// What the length of a cycle says of its walk. The engine keeps one number for a cycle, so a graph that needs two
/// packs both into its edges' moves.
#[derive(Clone, Copy)]
pub enum Encoding {
    /// The length is the walk's moves, plus this.
    Offset(u32),
    /// The length is `base` times the cycle's moves, plus how often it crosses a cut. It is a walk only if that is odd,
    /// and the walk has `copies` times as many moves.
    OddCrossings { base: u32, copies: u32 },
}

impl Encoding {
    pub const PLAIN: Self = Self::Offset(0);

    fn moves_of_walk(self, length: u32) -> Option<u32> {
        match self {
            Self::Offset(offset) => Some(length - offset),
            Self::OddCrossings { base, copies } => {
                (length % base % 2 == 1).then_some(length / base * copies)
            }
        }
    }
}

impl CycleSum {
    /// An empty sum. It will be divided by `divisor`, which must leave no remainder.
    pub fn over(divisor: usize) -> Self {
        Self {
            graphs: Vec::new(),
            formula: Formula {
                terms: Vec::new(),
                constants: BTreeMap::new(),
                divisor,
            },
        }
    }

    pub fn add_graphs(&mut self, graphs: Vec<Multigraph>, encoding: Encoding, weight: i32) {
        for graph in graphs {
            self.formula.terms.push(Term {
                weight,
                has_lengths: graph.lengths.is_some(),
                encoding,
            });
            self.graphs.push(graph);
        }
    }

    pub fn add_walk(&mut self, moves: u32, weight: i32) {
        *self.formula.constants.entry(moves).or_default() += weight;
    }

    /// Adds `walks`, where each cycle stands for this many of them.
    pub fn add_walks(&mut self, walks: WalkGraphs, per_cycle: i32, weight: i32) {
        self.add_graphs(walks.graphs, Encoding::PLAIN, per_cycle * weight);
        for walk in walks.short_walks {
            self.add_walk(walk.len() as u32 - 1, weight);
        }
    }

    /// Every query gets the walks of all lengths.
    pub fn into_total(self, queries: usize) -> Reduction {
        let parts = self.graphs.into_iter().map(|graph| GraphPart {
            graph,
            wanted: Wanted::Total,
        });
        let assemble = move |counts: &[CycleCounts]| {
            let sum = self.formula.sums(counts).into_values().sum();
            vec![self.formula.divided(sum); queries]
        };
        Reduction {
            parts: parts.collect(),
            assemble: Box::new(assemble),
        }
    }
}

impl From<WalkGraphs> for CycleSum {
    fn from(walks: WalkGraphs) -> Self {
        let mut sum = Self::over(1);
        let directions = 1 + i32::from(walks.both_ways);
        sum.add_walks(walks, directions, 1);
        sum
    }
}

impl Formula {
    /// The walks of each length in `range`, given the counts of graphs that tell lengths apart. Outside it, only some of
    /// the terms are counted.
    pub fn evaluate(&self, counts: &[CycleCounts], range: LengthRange) -> LengthCounts {
        let mut walks = LengthCounts::default();
        for (moves, sum) in self.sums(counts) {
            if range.contains(moves) {
                walks.add(moves, self.divided(sum));
            }
        }
        walks
    }

    /// The sum for each length. Graphs that do not tell the lengths of walks apart add to that for 0 moves.
    fn sums(&self, counts: &[CycleCounts]) -> BTreeMap<u32, BigInt> {
        let mut sums = self.constants.clone();
        for (term, counts) in self.terms.iter().zip(counts) {
            let mut add = |length, cycles: &BigUint| {
                if let Some(moves) = term.encoding.moves_of_walk(length) {
                    *sums.entry(moves).or_default() += BigInt::from(cycles.clone()) * term.weight;
                }
            };
            if !term.has_lengths {
                add(0, &counts.total);
            }
            for (length, cycles) in counts.by_length.iter() {
                add(length, cycles.as_big());
            }
        }
        sums
    }

    fn divided(&self, sum: BigInt) -> BigUint {
        let sum = BigUint::try_from(sum).expect("no count is negative");
        assert_eq!(&sum % self.divisor, BigUint::ZERO, "a count is whole");
        sum / self.divisor
    }
}
