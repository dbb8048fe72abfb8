//! The states between two edges, and the step forward from one such layer to the next.
//!
//! A step sorts the layer's blocks into groups, reads off the cycles that the edge completes, books the memory, and
//! makes the new blocks. Groups share nothing, so rayon runs them without locks. Each frees its old blocks as it goes,
//! so the two layers are never both in memory.

use std::sync::Arc;

use num_bigint::BigUint;
use rayon::prelude::*;

use super::{
    catalogue::Catalogue,
    counters::CounterArray,
    forward::advance_group,
    group::{
        BYTES_PER_BLOCK, BlockGroup, Member, StateBlock, bytes_per_count, chunk_len, total_bytes,
    },
    regroup::{Regrouped, regroup},
    row_layout::closing_rows,
    schedule::EdgeStep,
    shape::Shape,
    tape::TapeEntry,
    transfer::Transfer,
};
use crate::solve::{Budget, Lease, Stop};

/// The number of ways to reach each state.
pub struct Layer {
    blocks: Vec<StateBlock>,
    shapes: Vec<Arc<Shape>>,
    lease: Lease,
}

impl Layer {
    /// Before the first edge there is one state, and one way to be in it.
    pub fn first(budget: &Budget) -> Result<Self, Stop> {
        let block = StateBlock {
            ends: 0,
            shape: 0,
            counters: CounterArray::one(),
        };
        Ok(Self {
            blocks: vec![block],
            shapes: vec![Arc::new(Shape::no_ends())],
            lease: budget.reserve(0)?,
        })
    }

    pub fn copy(&self, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            lease: budget.reserve(self.bytes())?,
            blocks: self.blocks.clone(),
            shapes: self.shapes.clone(),
        })
    }

    pub fn states(&self) -> u64 {
        let blocks = self.blocks.iter();
        blocks.map(|block| block.counters.len() as u64).sum()
    }

    /// Decides the edge of `step`. Gives the cycles that it closes, and adds an entry to `tape` if there is one.
    pub fn advance<'s>(
        &mut self,
        step: &'s EdgeStep,
        catalogue: &mut Catalogue,
        tape: Option<&mut Vec<TapeEntry<'s>>>,
        budget: &Budget,
    ) -> Result<BigUint, Stop> {
        let Regrouped {
            mut groups,
            transfer,
            new_shapes,
        } = regroup(self.blocks.drain(..), &self.shapes, step, catalogue, budget)?;
        self.shapes = new_shapes;
        let closed = closed_cycles(&groups, step);

        let is_taped = tape.is_some();
        let bytes = StepBytes::of(&groups, &transfer);
        self.lease.resize(bytes.working as u64)?;
        let tape_lease = budget.reserve(if is_taped { bytes.taped as u64 } else { 0 })?;

        let chunk_len = chunk_len(groups.len(), bytes.working);
        let chunks: Vec<Vec<StateBlock>> = groups
            .par_chunks_mut(chunk_len)
            .map(|chunk| advance_chunk(chunk, &transfer, is_taped, budget))
            .collect::<Result<_, _>>()?;
        for mut blocks in chunks {
            self.blocks.append(&mut blocks);
        }
        self.lease.resize(self.bytes())?;

        if let Some(tape) = tape {
            tape.push(TapeEntry::new(transfer, groups, tape_lease));
        }
        Ok(closed)
    }

    fn bytes(&self) -> u64 {
        self.blocks
            .iter()
            .map(|block| (block.counters.bytes() + BYTES_PER_BLOCK) as u64)
            .sum()
    }
}

/// The cycles that the edge of `step` completes. They are all in one block.
fn closed_cycles(groups: &[BlockGroup], step: &EdgeStep) -> BigUint {
    for group in groups {
        if let Some(rows) = closing_rows(step, group.other_ends)
            && let Some(counters) = &group.counters[Member::FirstIsEnd]
        {
            return counters.sum_at(rows);
        }
    }
    BigUint::ZERO
}

/// The memory that a step books.
struct StepBytes {
    /// While it runs. At any time a group holds its old blocks or its new ones.
    working: usize,
    /// For its entry on the tape.
    taped: usize,
}

impl StepBytes {
    fn of(groups: &[BlockGroup], transfer: &Transfer) -> Self {
        let mut bytes = Self {
            working: 0,
            taped: transfer.bytes(),
        };
        for group in groups {
            let transfer = transfer.of(group);
            let mut new_states = 0;
            let mut taking_states = 0;
            for member in Member::BOTH {
                new_states += transfer.new_states(member);
                taking_states += transfer.taking_states(member);
            }
            let per_count = bytes_per_count(&group.counters);
            let old_bytes = total_bytes(&group.counters);
            bytes.working += old_bytes.max(new_states * per_count) + 2 * BYTES_PER_BLOCK;
            bytes.taped += taking_states * per_count + BYTES_PER_BLOCK;
        }
        bytes
    }
}

fn advance_chunk(
    groups: &mut [BlockGroup],
    transfer: &Transfer,
    is_taped: bool,
    budget: &Budget,
) -> Result<Vec<StateBlock>, Stop> {
    budget.check()?;
    let mut blocks = Vec::new();
    for group in groups {
        advance_group(&transfer.of(group), group, is_taped, &mut blocks);
    }
    Ok(blocks)
}
