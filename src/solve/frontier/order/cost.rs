//! What a frontier costs, from nothing but the number of decided edges at each of its vertices.

use std::{
    ops::{Add, Sub},
    sync::LazyLock,
};

use crate::solve::frontier::{
    graph::{Degrees, EdgeId, Multigraph, Want},
    layers::{BYTES_PER_BLOCK, PLANE_BITS},
};

/// Wider frontiers cost infinitely much.
pub const WIDEST: usize = 47;
/// The work of handling a row and a block, in units of the work of one counter.
const ROW_WORK: f64 = 4.0;
const BLOCK_WORK: f64 = 100.0;
/// How much a count grows, at most about, with each edge that closes a loop.
const BITS_PER_LOOP: f64 = 0.8;
/// After about so many loops, most counts have outgrown their narrow words.
const NARROW_LOOPS: f64 = 50.0;

impl Degrees {
    /// Its part of the frontier's census.
    #[inline]
    pub fn census(self) -> Census {
        let values = self.values();
        Census(
            i64::from(self.is_on_frontier())
                << (20 * (u8::from(values.free) + u8::from(values.closed))),
        )
    }
}

/// How many frontier vertices have no, one and two values besides being a path end: three numbers of 20 bits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Census(i64);

impl Add for Census {
    type Output = Census;

    fn add(self, other: Census) -> Census {
        Census(self.0 + other.0)
    }
}

impl Sub for Census {
    type Output = Census;

    fn sub(self, other: Census) -> Census {
        Census(self.0 - other.0)
    }
}

/// A sum over the states of a frontier, for every census.
pub struct Table(Vec<f64>);

impl Table {
    /// Each state with so many path ends weighs `weight(ends)`. A twofold vertex that is no end counts `twofold` times.
    fn new(weight: impl Fn(usize) -> f64, twofold: f64) -> Self {
        let mut sums = vec![0.0; (WIDEST + 1).pow(3)];
        for two in 0..=WIDEST {
            for one in 0..=WIDEST - two {
                for ends in 0..=WIDEST - two - one {
                    let sum = |ends, one, two| sums[Self::index(ends, one, two)];
                    sums[Self::index(ends, one, two)] = match (one, two) {
                        (0, 0) if ends % 2 == 1 => 0.0,
                        (0, 0) => weight(ends),
                        (0, _) => twofold * sum(ends, 0, two - 1) + sum(ends + 1, 0, two - 1),
                        _ => sum(ends, one - 1, two) + sum(ends + 1, one - 1, two),
                    };
                }
            }
        }
        Self(sums)
    }

    fn index(ends: usize, one: usize, two: usize) -> usize {
        (ends * (WIDEST + 1) + two) * (WIDEST + 1) + one
    }

    #[inline]
    pub fn at(&self, census: Census) -> f64 {
        let [ends, one, two] = [0, 20, 40].map(|shift| (census.0 >> shift & 0xf_ffff) as usize);
        if ends + one + two > WIDEST {
            f64::INFINITY
        } else {
            self.0[Self::index(ends, one, two)]
        }
    }
}

pub struct Model {
    states: Table,
    blocks: Table,
    pub work: Table,
}

impl Model {
    pub fn of(graph: &Multigraph) -> &'static Model {
        static CROSSING: LazyLock<Model> = LazyLock::new(|| {
            Model::new(|ends| (1..ends).step_by(2).map(|mates| mates as f64).product())
        });
        // The Catalan numbers count the pairings that nest like brackets.
        static NESTING: LazyLock<Model> = LazyLock::new(|| {
            Model::new(|ends| {
                (1..=ends / 2)
                    .map(|n| (4 * n - 2) as f64 / (n + 1) as f64)
                    .product()
            })
        });
        if graph.nearly_planar {
            &NESTING
        } else {
            &CROSSING
        }
    }

    fn new(pairings: fn(usize) -> f64) -> Self {
        let blocks = Table::new(|_| 1.0, 1.0);
        let mut work = Table::new(|ends| pairings(ends) + ROW_WORK, 2.0);
        work.0
            .iter_mut()
            .zip(&blocks.0)
            .filter(|(_, blocks)| **blocks > 0.0)
            .for_each(|(work, blocks)| *work += BLOCK_WORK * blocks);
        Self {
            states: Table::new(pairings, 2.0),
            blocks,
            work,
        }
    }
}

/// What an order will cost.
pub struct Estimate {
    /// For each step.
    pub work: Vec<f64>,
    pub total_work: f64,
    /// The most memory at one time.
    pub bytes: f64,
    pub widest: usize,
}

impl Estimate {
    pub fn of(graph: &Multigraph, order: &[EdgeId], want: Want) -> Self {
        let model = Model::of(graph);
        let mut degrees = Degrees::all(graph);
        let mut estimate = Self {
            work: Vec::new(),
            total_work: 0.0,
            bytes: 0.0,
            widest: 0,
        };
        let (mut census, mut width, mut loops, mut tape) = (Census::default(), 0, 1.0f64, 0.0);
        for edge in order.iter().map(|&edge| graph.edges[edge]) {
            let mut taking = census;
            loops += 1.0;
            for end in edge.ends {
                let (before, after) = (degrees[end], degrees[end].decide(edge.forced));
                degrees[end] = after;
                census = census - before.census() + after.census();
                // Only the states in which neither vertex is closed take the edge.
                taking = taking - before.census()
                    + Census(
                        i64::from(before.decided > 0) << (20 * u8::from(before.values().free)),
                    );
                width = width + usize::from(after.is_on_frontier())
                    - usize::from(before.is_on_frontier());
                loops -= f64::from(before.decided == 0);
            }
            let planes = (loops * BITS_PER_LOOP / PLANE_BITS as f64).round().max(1.0);
            let word = if loops < NARROW_LOOPS {
                4.0
            } else {
                8.0 * planes
            };
            let bytes = |census| {
                word * model.states.at(census) + BYTES_PER_BLOCK as f64 * model.blocks.at(census)
            };
            tape += if want == Want::EachEdge {
                bytes(taking)
            } else {
                0.0
            };
            estimate.bytes = estimate.bytes.max(tape + bytes(census));
            estimate.widest = estimate.widest.max(width);
            estimate.work.push(model.work.at(census) * planes + 1.0);
            estimate.total_work += model.work.at(census);
        }
        estimate
    }
}
