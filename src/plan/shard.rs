//! Splits a plan over machines that cannot talk to each other: each computes the same split and takes its part.

use std::{cmp::Reverse, collections::BinaryHeap, fmt, str::FromStr};

use crate::{
    solve::{Problem, Question},
    text_form::serde_as_text,
};

/// Part `number` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    pub number: usize,
    pub count: usize,
}

impl Shard {
    /// Which of the items with these weights are ours. The heaviest goes first, each to the lightest shard so far.
    pub fn picks(self, weights: &[u64]) -> Vec<bool> {
        let mut heaviest_first: Vec<usize> = (0..weights.len()).collect();
        heaviest_first.sort_by_key(|&item| Reverse(weights[item]));
        let mut loads: BinaryHeap<_> =
            (1..=self.count.min(weights.len())).map(|shard| Reverse((0_u128, shard))).collect();
        let mut picks = vec![false; weights.len()];
        for item in heaviest_first {
            if let Some(mut lightest) = loads.peek_mut() {
                let Reverse((load, shard)) = &mut *lightest;
                *load += u128::from(weights[item].max(1));
                picks[item] = *shard == self.number;
            }
        }
        picks
    }
}

/// A rough cost, in integers so that every machine gets the same.
pub fn weight(problem: &Problem) -> u64 {
    /// Every unit is sampled for a while, however small it is.
    const SAMPLING: u64 = 1 << 20;
    /// No unit runs for longer than its timeout.
    const MOST_DOUBLINGS: u64 = 30;
    let (squares, starts) = (problem.grid.open_count() as u64, problem.queries.len() as u64);
    let per_start = match problem.question {
        Question::Route | Question::ShortestRoutes => squares,
        _ if problem.moves.is_planar() => squares << (squares / 6).min(MOST_DOUBLINGS - 10),
        _ => 1 << (squares * 2 / 3).min(MOST_DOUBLINGS),
    };
    per_start.saturating_mul(starts).saturating_add(SAMPLING)
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('/').map(|(number, count)| (number.parse(), count.parse())) {
            Some((Ok(number), Ok(count))) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err(format!("{text:?} is no shard: write K/N with K from 1 to N, such as 2/8")),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

serde_as_text!(Shard);
