//! The backward pass: what each forward step leaves for it, and how that step is undone.
//!
//! The forward pass writes a tape, with an entry for each step. The backward pass reads it from the end, and reuses
//! each step's groups and transfer, so it visits only the blocks that the forward pass reached.

use num_bigint::BigUint;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    backward::rewind_group,
    counters::CounterArray,
    group::{
        BYTES_PER_BLOCK, BlockGroup, GroupCounters, Member, bytes_per_count, chunk_len, total_bytes,
    },
    products::ProductSum,
    schedule::When,
    transfer::{GroupTransfer, Transfer},
};
use crate::solve::{Budget, Lease, Stop};

/// What the backward pass needs from a forward step.
pub struct TapeEntry<'s> {
    transfer: Transfer<'s>,
    /// With only the rows that take the edge.
    groups: Vec<BlockGroup>,
    _lease: Lease,
}

impl<'s> TapeEntry<'s> {
    pub fn new(transfer: Transfer<'s>, groups: Vec<BlockGroup>, lease: Lease) -> Self {
        Self {
            transfer,
            groups,
            _lease: lease,
        }
    }
}

/// A layer of the backward pass: the number of ways to finish from each state.
pub struct Finishes {
    /// By the block's path ends.
    blocks: FxHashMap<u64, CounterArray>,
    lease: Lease,
}

impl Finishes {
    /// With no edge left, no cycle can be finished.
    pub fn after_last_step(budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            blocks: FxHashMap::default(),
            lease: budget.reserve(0)?,
        })
    }

    /// Goes back over the step of `entry`. Gives the cycles that take its edge and close at a later one.
    pub fn rewind(&mut self, entry: TapeEntry, budget: &Budget) -> Result<BigUint, Stop> {
        let mut groups = Vec::with_capacity(entry.groups.len());
        let mut bytes = 0;
        let mut work = 0;
        for taped in entry.groups {
            let transfer = entry.transfer.of(&taped);
            let later = self.take_blocks(&transfer);
            let group_bytes = working_bytes(&transfer, &later);
            bytes += group_bytes;
            // Each word is multiplied by every plane on the tape.
            let taped_planes = bytes_per_count(&taped.counters).div_ceil(size_of::<u64>());
            work += group_bytes * taped_planes.max(1);
            groups.push(GroupToRewind { taped, later });
        }
        self.lease.resize(bytes as u64)?;

        let chunk_len = chunk_len(groups.len(), work);
        let chunks: Vec<RewoundChunk> = groups
            .into_par_iter()
            .chunks(chunk_len)
            .map(|chunk| rewind_chunk(chunk, &entry.transfer, budget))
            .collect::<Result<_, _>>()?;
        let mut cycles = BigUint::ZERO;
        for chunk in chunks {
            self.blocks.extend(chunk.blocks);
            cycles += chunk.cycles;
        }
        Ok(cycles)
    }

    /// Takes out the blocks that one group led to.
    fn take_blocks(&mut self, transfer: &GroupTransfer) -> GroupCounters {
        let mut later = [None, None];
        for member in Member::BOTH {
            if transfer.recipe.new_blocks[member].is_some() {
                later[member] = self.blocks.remove(&transfer.ends(member, When::After));
            }
        }
        later
    }
}

/// At any time a group holds its later blocks or its earlier ones.
fn working_bytes(transfer: &GroupTransfer, later: &GroupCounters) -> usize {
    let mut earlier_states = 0;
    for member in Member::BOTH {
        earlier_states += transfer.old_states(member);
    }
    total_bytes(later).max(earlier_states * bytes_per_count(later)) + 2 * BYTES_PER_BLOCK
}

struct GroupToRewind {
    taped: BlockGroup,
    /// The ways to finish after the step.
    later: GroupCounters,
}

struct RewoundChunk {
    /// The ways to finish before the step, by the block's path ends.
    blocks: Vec<(u64, CounterArray)>,
    cycles: BigUint,
}

fn rewind_chunk(
    groups: Vec<GroupToRewind>,
    transfer: &Transfer,
    budget: &Budget,
) -> Result<RewoundChunk, Stop> {
    budget.check()?;
    let mut blocks = Vec::new();
    let mut cycles = ProductSum::default();
    for GroupToRewind { taped, later } in groups {
        let transfer = transfer.of(&taped);
        let mut earlier = rewind_group(&transfer, &taped.counters, later, &mut cycles);
        for member in Member::BOTH {
            if let Some(counters) = earlier[member].take() {
                blocks.push((transfer.ends(member, When::Before), counters));
            }
        }
    }
    Ok(RewoundChunk {
        blocks,
        cycles: cycles.total(),
    })
}
