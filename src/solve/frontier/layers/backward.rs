//! A step back in one group. The ways to finish from a state are those from the state that skipping the edge leads
//! to, those from the state that taking it leads to, and one more if taking it completes a cycle.
//!
//! So the counters run against the flows of the forward step. On the way, each state that takes the edge adds to the
//! edge's cycles: the ways to reach it, from the tape, times the ways to finish after it.

use super::{
    columns,
    counters::{CounterArray, Planes, Word},
    group::{GroupCounters, Member, is_narrow, most_planes},
    products::ProductSum,
    row_layout::{RowLayout, closing_rows},
    rows::EdgeChoice,
    transfer::{CounterFlow, GroupTransfer},
};

/// From the ways to finish after the step, the ways to finish before it. Adds to `cycles` those that take the edge and
/// close at a later one. `taped` has the ways to reach the rows that take the edge.
pub fn rewind_group(
    transfer: &GroupTransfer,
    taped: &GroupCounters,
    later: GroupCounters,
    cycles: &mut ProductSum,
) -> GroupCounters {
    if is_narrow(&later) {
        rewind_in::<u32>(transfer, taped, later, cycles)
    } else {
        rewind_in::<u64>(transfer, taped, later, cycles)
    }
}

fn rewind_in<W: Word>(
    transfer: &GroupTransfer,
    taped: &GroupCounters,
    later: GroupCounters,
    cycles: &mut ProductSum,
) -> GroupCounters {
    let later = later.map(|counters| counters.map(W::planes));
    let mut earlier = [None, None];
    for member in Member::BOTH {
        if transfer.recipe.old_columns[member].is_none() {
            continue;
        }
        let mut sums = Planes::zeros(transfer.old_states(member), most_planes(&later));
        for choice in [EdgeChoice::Skip, EdgeChoice::Take] {
            if let Some(later) = &later[member.across(choice)]
                && let Some(flow) = transfer.flow(member, choice)
            {
                let reaching = match choice {
                    EdgeChoice::Skip => None,
                    EdgeChoice::Take => taped[member].as_ref(),
                };
                add_against(&flow, transfer.rows, &mut sums, later, reaching, cycles);
            }
        }
        if member == Member::FirstIsEnd
            && let Some(rows) = closing_rows(transfer.step, transfer.other_ends)
        {
            for row in rows {
                sums.increment(row);
            }
        }
        earlier[member] = W::settle(sums);
    }
    earlier
}

/// Adds `later` into `earlier`. Given the ways of `reaching` the flow's rows, it also adds their products to `cycles`,
/// while each row of `later` is in the cache.
fn add_against<W: Word>(
    flow: &CounterFlow,
    rows: RowLayout,
    earlier: &mut Planes<W>,
    later: &Planes<W>,
    reaching: Option<&CounterArray>,
    cycles: &mut ProductSum,
) {
    let columns = flow.old_columns;
    for (plane, (earlier, later)) in earlier.iter_mut().zip(later.iter()).enumerate() {
        for &row_map in flow.row_maps {
            // Taking has a single row map, and the tape has its rows in this order.
            for (taped_row, (from, to)) in rows.along(row_map).enumerate() {
                let earlier_row = &mut earlier[from * columns..][..columns];
                let later_row = &later[to * flow.new_columns..][..flow.new_columns];
                columns::pull(flow.column_map, earlier_row, later_row);
                if let Some(reaching) = reaching {
                    let row = taped_row * columns..(taped_row + 1) * columns;
                    cycles.add_row(reaching, row, flow.column_map, later_row, plane);
                }
            }
        }
    }
}
