//! Splits a plan over machines that cannot talk to each other: each computes the same split and takes its part.

use std::{cmp::Reverse, collections::BinaryHeap};

use gridsweep_plan::Shard;
use gridsweep_solve::{Problem, QuestionExt, grid::MovesExt};

/// Says which items belong to the shard. Items are assigned heaviest first, each to the lightest shard so far.
pub fn picks(shard: Shard, weights: &[u64]) -> Vec<bool> {
    let mut heaviest_first: Vec<usize> = (0..weights.len()).collect();
    heaviest_first.sort_by_key(|&item| Reverse(weights[item]));
    let mut lightest_first = BinaryHeap::new();
    for number in 1..=shard.count.min(weights.len()) {
        lightest_first.push(Reverse(Load {
            weight: 0,
            shard: number,
        }));
    }
    let mut is_ours = vec![false; weights.len()];
    for item in heaviest_first {
        let Reverse(mut load) = lightest_first.pop().expect("an item has a shard");
        is_ours[item] = load.shard == shard.number;
        load.weight += u128::from(weights[item].max(1));
        lightest_first.push(Reverse(load));
    }
    is_ours
}

/// The weight assigned to a shard so far. Ties go to the shard with the lower number.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Load {
    weight: u128,
    shard: usize,
}

/// A rough cost, in integers so that every machine gets the same.
pub fn weight(problem: &Problem) -> u64 {
    /// Every unit is sampled for a while, however small it is.
    const SAMPLING: u64 = 1 << 20;
    /// No unit runs for longer than its timeout.
    const MAX_DOUBLINGS: u64 = 30;
    let squares = problem.grid.open_count() as u64;
    // A walk sees no more squares than it has moves.
    let walked = squares.min(problem.rules.lengths.range.max.into());
    let per_start = if !problem.rules.question.counts_walks() {
        squares
    } else if problem.rules.moves.is_planar() {
        // The walks double with about every sixth square here, and with two of every three for a leaper.
        squares << (walked / 6).min(MAX_DOUBLINGS - 10)
    } else {
        1 << (walked * 2 / 3).min(MAX_DOUBLINGS)
    };
    let starts = problem.queries.len() as u64;
    per_start.saturating_mul(starts).saturating_add(SAMPLING)
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn load(shard: Shard, weights: &[u64]) -> u64 {
        let mut load = 0;
        for (is_ours, weight) in picks(shard, weights).into_iter().zip(weights) {
            if is_ours {
                load += weight;
            }
        }
        load
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn loads_differ_by_one_item_at_most(count in 1..9_usize, weights in prop::collection::vec(1..1000_u64, 1..40)) {
            let loads: Vec<u64> = (1..=count).map(|number| load(Shard { number, count }, &weights)).collect();
            prop_assert!(loads.iter().max().unwrap() - loads.iter().min().unwrap() <= *weights.iter().max().unwrap());
        }
    }
}
