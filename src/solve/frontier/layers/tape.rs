//! The backward pass: what each forward step leaves for it, and how that step is undone.

use num_bigint::BigUint;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    counters::CounterArray,
    group::{BYTES_PER_BLOCK, BlockGroup, Sides, bytes_per_count, chunk_len},
    products::ProductSum,
    transfer::Transfer,
};
use crate::solve::{Budget, Lease, Stop};

/// What the backward pass needs from a forward step: the groups, with only the rows that take the edge.
pub struct TapeEntry<'s> {
    plan: Transfer<'s>,
    groups: Vec<BlockGroup>,
    _lease: Lease,
}

/// The number of ways to finish from each state, by the block's ends.
pub type Finishes = FxHashMap<u64, CounterArray>;

impl<'s> TapeEntry<'s> {
    pub fn new(plan: Transfer<'s>, groups: Vec<BlockGroup>, lease: Lease) -> Self {
        Self {
            plan,
            groups,
            _lease: lease,
        }
    }

    /// Undoes the step. Gives the cycles that take its edge and close at a later one.
    pub fn rewind(
        self,
        finishes: &mut Finishes,
        lease: &mut Lease,
        budget: &Budget,
    ) -> Result<BigUint, Stop> {
        let plan = &self.plan;
        let mut bytes = 0;
        let with_later = |group: BlockGroup| {
            let (recipe, rules, rows) = plan.parts(&group);
            let later = [0, 1].map(|side| {
                recipe.targets[side]
                    .as_ref()
                    .and_then(|_| finishes.remove(&plan.ends(&group, side, 1)))
            });
            let counts: usize = (0..2)
                .filter_map(|side| Some(recipe.lens[side]? * rows.count(rules[side].own_bits[0])))
                .sum();
            let old: usize = later.iter().flatten().map(CounterArray::bytes).sum();
            bytes += old.max(counts * bytes_per_count(&later)) + 2 * BYTES_PER_BLOCK;
            (group, later)
        };
        let groups: Vec<_> = self.groups.into_iter().map(with_later).collect();
        lease.resize(bytes as u64)?;
        let rewind_chunk = |groups: Vec<(BlockGroup, Sides)>| {
            budget.check()?;
            let mut through = ProductSum::default();
            let blocks = groups
                .into_iter()
                .flat_map(|(group, later)| plan.backward(group, later, &mut through));
            Ok((blocks.flatten().collect::<Vec<_>>(), through.total()))
        };
        let chunk = chunk_len(groups.len(), bytes);
        let chunks: Vec<_> = groups
            .into_par_iter()
            .chunks(chunk)
            .map(rewind_chunk)
            .collect::<Result<_, Stop>>()?;
        let mut through = BigUint::ZERO;
        for (blocks, part) in chunks {
            finishes.extend(blocks);
            through += part;
        }
        Ok(through)
    }
}
