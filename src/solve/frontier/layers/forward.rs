//! A step forward in one group. Each new block is the sum of two flows: from the same member by skipping the edge, and
//! from its partner by taking it.
//!
//! Skipping often leaves every counter where it is. Then the new block takes over the old one's array, and only the
//! flow from its partner is added.

use super::{
    columns::{self, ColumnMap},
    counters::{CounterArray, Planes, Word},
    group::{BlockGroup, Member, PerMember, StateBlock, is_narrow, most_planes},
    row_layout::RowLayout,
    rows::EdgeChoice,
    schedule::When,
    transfer::{CounterFlow, GroupTransfer},
};

/// Adds the new blocks of `group` to `blocks`. If `is_taped`, the group is left with its rows that take the edge, and
/// otherwise with nothing.
pub fn advance_group(
    transfer: &GroupTransfer,
    group: &mut BlockGroup,
    is_taped: bool,
    blocks: &mut Vec<StateBlock>,
) {
    let new = if is_narrow(&group.counters) {
        advance_in::<u32>(transfer, group, is_taped)
    } else {
        advance_in::<u64>(transfer, group, is_taped)
    };
    for (member, counters) in Member::BOTH.into_iter().zip(new) {
        if let Some(counters) = counters
            && let Some(new_block) = &transfer.recipe.new_blocks[member]
        {
            blocks.push(StateBlock {
                ends: transfer.ends(member, When::After),
                shape: new_block.shape,
                counters,
            });
        }
    }
}

fn advance_in<W: Word>(
    transfer: &GroupTransfer,
    group: &mut BlockGroup,
    is_taped: bool,
) -> PerMember<Option<CounterArray>> {
    let mut old = std::mem::take(&mut group.counters).map(|counters| counters.map(W::planes));
    let planes = most_planes(&old);
    if is_taped {
        for member in Member::BOTH {
            if let Some(old) = &old[member] {
                group.counters[member] = copy_taking_rows(transfer, member, old);
            }
        }
    }

    // Only one member can take over its old array. It is made last, as its partner still has to read that.
    let in_place = Member::BOTH
        .into_iter()
        .find(|&member| can_stay_in_place(transfer, member, old[member].as_ref(), planes));
    let last = in_place.unwrap_or(Member::FirstIsEnd);

    let mut new = [None, None];
    for member in [last.partner(), last] {
        let states = transfer.new_states(member);
        if states == 0 {
            continue;
        }
        let mut sums = if in_place == Some(member) {
            // With the old array gone, the loop below adds nothing for skipping.
            old[member].take().expect("it stays in place")
        } else {
            Planes::zeros(states, planes)
        };
        for choice in [EdgeChoice::Skip, EdgeChoice::Take] {
            let from = member.across(choice);
            if let Some(old) = &old[from]
                && let Some(flow) = transfer.flow(from, choice)
            {
                add_along(&flow, transfer.rows, old, &mut sums);
            }
        }
        new[member] = W::settle(sums);
    }
    new
}

/// Whether skipping the edge moves no counter of `member`, and its old array has as many planes as the new one needs.
fn can_stay_in_place<W: Word>(
    transfer: &GroupTransfer,
    member: Member,
    old: Option<&Planes<W>>,
    planes: usize,
) -> bool {
    let (Some(old), Some(new)) = (old, &transfer.recipe.new_blocks[member]) else {
        return false;
    };
    matches!(new.merge.skipping, ColumnMap::Straight)
        && transfer.rules[member].keeps_rows()
        && old.count() == planes
}

fn add_along<W: Word>(flow: &CounterFlow, rows: RowLayout, old: &Planes<W>, new: &mut Planes<W>) {
    for (old, new) in old.iter().zip(new.iter_mut()) {
        for &row_map in flow.row_maps {
            for (from, to) in rows.along(row_map) {
                let old_row = &old[from * flow.old_columns..][..flow.old_columns];
                let new_row = &mut new[to * flow.new_columns..][..flow.new_columns];
                columns::push(flow.column_map, old_row, new_row);
            }
        }
    }
}

/// The rows of `member` that take the edge, one after another: all that the backward pass needs of it.
fn copy_taking_rows<W: Word>(
    transfer: &GroupTransfer,
    member: Member,
    old: &Planes<W>,
) -> Option<CounterArray> {
    let row_map = transfer.rules[member].taking?;
    let columns = transfer.recipe.old_columns[member]?;
    let states = transfer.taking_states(member);
    if states == 0 {
        return None;
    }
    let mut words = Vec::with_capacity(old.count() * states);
    for plane in old.iter() {
        for (row, _) in transfer.rows.along(row_map) {
            words.extend_from_slice(&plane[row * columns..][..columns]);
        }
    }
    W::settle(Planes::new(words, states))
}
