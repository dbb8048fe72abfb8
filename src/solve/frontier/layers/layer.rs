//! The states between two edges, and the step from one such layer to the next.
//!
//! A layer is a list of blocks, one for each set of path ends. A step sorts them into groups (see `group`), finds the
//! recipe of each, and books the memory. Groups share nothing, so rayon runs them without locks, and each frees its old
//! blocks as it goes.

use std::sync::Arc;

use num_bigint::BigUint;
use rayon::prelude::*;

use super::{
    catalogue::Catalogue,
    counters::CounterArray,
    group::{BYTES_PER_BLOCK, BlockGroup, StateBlock, chunk_len},
    schedule::EdgeStep,
    shape::Shape,
    tape::TapeEntry,
};
use crate::solve::{Budget, Lease, Stop};

pub struct Layer {
    pub blocks: Vec<StateBlock>,
    pub shapes: Vec<Arc<Shape>>,
    lease: Lease,
}

impl Layer {
    /// Before the first edge there is one state, and one way to be in it.
    pub fn first(budget: &Budget) -> Result<Self, Stop> {
        let blocks = vec![StateBlock {
            ends: 0,
            shape: 0,
            counters: CounterArray::one(),
        }];
        Ok(Self {
            blocks,
            shapes: vec![Arc::new(Shape::empty())],
            lease: budget.reserve(0)?,
        })
    }

    pub fn states(&self) -> u64 {
        self.blocks
            .iter()
            .map(|block| block.counters.len() as u64)
            .sum()
    }

    /// Decides the edge of `step`. Gives the cycles that it closes, and adds a record to `tape` if there is one.
    pub fn advance<'s>(
        &mut self,
        step: &'s EdgeStep,
        catalogue: &mut Catalogue,
        tape: Option<&mut Vec<TapeEntry<'s>>>,
        budget: &Budget,
    ) -> Result<BigUint, Stop> {
        let (plan, mut groups) = self.regroup(step, catalogue, budget)?;
        let closed = groups
            .iter()
            .find_map(|group| Some(group.sides[1].as_ref()?.sum_at(plan.closing_rows(group)?)));
        let keeps_record = tape.is_some();
        let (mut during, mut kept) = (0, 0);
        for group in &groups {
            let (before, after, taking) = plan.bytes(group);
            during += before.max(after) + 2 * BYTES_PER_BLOCK;
            kept += taking + BYTES_PER_BLOCK;
        }
        self.lease.resize(during as u64)?;
        let record_lease = budget.reserve(if keeps_record { kept as u64 } else { 0 })?;

        let advance_chunk = |groups: &mut [BlockGroup]| {
            budget.check()?;
            let blocks = groups
                .iter_mut()
                .flat_map(|group| plan.forward(group, keeps_record));
            Ok(blocks.flatten().collect())
        };
        let chunk = chunk_len(groups.len(), during);
        let chunks: Vec<Vec<StateBlock>> = groups
            .par_chunks_mut(chunk)
            .map(advance_chunk)
            .collect::<Result<_, _>>()?;
        self.blocks.extend(chunks.into_iter().flatten());
        self.lease.resize(
            self.blocks
                .iter()
                .map(|block| (block.counters.bytes() + BYTES_PER_BLOCK) as u64)
                .sum(),
        )?;
        if let Some(tape) = tape {
            tape.push(TapeEntry::new(plan, groups, record_lease));
        }
        Ok(closed.unwrap_or_default())
    }
}
