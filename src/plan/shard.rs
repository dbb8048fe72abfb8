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
        let mut loads: BinaryHeap<_> = (1..=self.count.min(weights.len()))
            .map(|shard| Reverse((0_u128, shard)))
            .collect();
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
    let (squares, starts) = (
        problem.grid.open_count() as u64,
        problem.queries.len() as u64,
    );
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
        match text
            .split_once('/')
            .map(|(number, count)| (number.parse(), count.parse()))
        {
            Some((Ok(number), Ok(count))) if (1..=count).contains(&number) => {
                Ok(Self { number, count })
            }
            _ => Err(format!(
                "{text:?} is no shard: write K/N with K from 1 to N, such as 2/8"
            )),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

serde_as_text!(Shard);

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::{
        plan::{Draft, Options, Plan, Settings, Source, UnitList},
        solve::Interrupt,
    };

    fn starts(boards: &str, block: usize, shard: Option<Shard>) -> Vec<String> {
        let draft = Draft {
            sources: vec![Source::Boards(boards.parse().unwrap())],
            settings: Settings {
                questions: vec![Question::Cycles, Question::Tours],
                block: block.try_into().ok(),
                ..Settings::default()
            },
            options: Options {
                shard,
                ..Options::default()
            },
            programs: Vec::new(),
        };
        let survey =
            UnitList::of(&draft.over(Plan::default()).unwrap(), &Interrupt::default()).unwrap();
        let headers = survey.items.iter().map(|item| item.load().unwrap().header);
        headers
            .flat_map(|header| {
                header.queries.into_iter().map(move |(start, _)| {
                    format!("{} {} {start}", header.instance, header.question)
                })
            })
            .collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_shards_hold_every_start_once(count in 1..30_usize, side in 1..6, block in 0..9_usize) {
            let boards = format!("1..{side}x2..4");
            let mut sharded: Vec<String> = (1..=count).flat_map(|number| starts(&boards, block, Some(Shard { number, count }))).collect();
            let mut whole = starts(&boards, 0, None);
            sharded.sort();
            whole.sort();
            prop_assert_eq!(sharded, whole);
        }

        #[test]
        fn loads_differ_by_one_item_at_most(count in 1..9_usize, weights in prop::collection::vec(1..1000_u64, 1..40)) {
            let load = |number| Shard { number, count }.picks(&weights).iter().zip(&weights).filter(|(ours, _)| **ours).map(|(_, weight)| weight).sum::<u64>();
            let loads: Vec<u64> = (1..=count).map(load).collect();
            prop_assert!(loads.iter().max().unwrap() - loads.iter().min().unwrap() <= *weights.iter().max().unwrap());
        }
    }
}
