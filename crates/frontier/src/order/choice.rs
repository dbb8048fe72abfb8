//! Chooses how a component is counted: by the best order that a search finds, or line by line.
//!
//! On a planar graph, going line by line with no corridor shrunk keeps all paths nested. Rows then need no lists of
//! their pairings, which is so much faster that a searched order has to beat it by far.

use gridsweep_base::{Budget, Stop};

use super::{
    by_vertex,
    estimate::Estimate,
    search::{OrderVariant, RatedOrder, search},
};
use crate::{
    graph::{Multigraph, ShrunkGraph, Wanted, shrink},
    layers::{Pairings, Schedule, SlotOrder, SweepDirection},
};

/// What the same estimated work costs in listed pairings, as a multiple of its cost in nested ones.
const LISTED_COST: f64 = 6.0;
/// Estimates for listed pairings can be too high by this factor, so a count is attempted up to it.
pub const LISTED_SLACK: f64 = 2.0;
/// The memory that an order for random draws is chosen for, on every machine.
const MAX_BYTES_FOR_DRAWS: f64 = 256e9;
/// The same for a count that may spill. Its order must not depend on the free memory, or it could not use its old files.
const MAX_BYTES_ON_DISK: f64 = 1e14;

pub struct ChosenOrder {
    pub shrunk: ShrunkGraph,
    /// What to count, in the edges of `shrunk`.
    pub wanted: Wanted,
    pub schedule: Schedule,
    pub estimate: Estimate,
}

impl ChosenOrder {
    /// Whether the count is worth trying in this much memory.
    pub fn fits(&self, bytes: f64) -> bool {
        let slack = if self.schedule.pairings == Pairings::Listed {
            LISTED_SLACK
        } else {
            1.0
        };
        self.estimate.least_bytes() <= bytes * slack
    }
}

/// `component` has no cut vertex. Returns [`Stop::Memory`] if no order is expected to fit.
pub fn choose(
    component: &Multigraph,
    wanted: &Wanted,
    variant: OrderVariant,
    budget: &Budget,
) -> Result<ChosenOrder, Stop> {
    // The order decides which cycle a random number stands for, so for draws it must not depend on the memory.
    let allowed_bytes = match wanted {
        Wanted::Draws => MAX_BYTES_FOR_DRAWS,
        _ if budget.spill().is_some() => MAX_BYTES_ON_DISK,
        _ => budget.free_bytes() as f64,
    };
    choose_within(
        component,
        shrink(component),
        wanted,
        variant,
        allowed_bytes,
        budget,
    )
}

/// An order for the total of `component` that shrinks no corridor, whatever memory it needs.
pub fn choose_whole(component: &Multigraph, budget: &Budget) -> Result<ChosenOrder, Stop> {
    choose_within(
        component,
        ShrunkGraph::whole(component),
        &Wanted::Total,
        OrderVariant::First,
        MAX_BYTES_ON_DISK,
        budget,
    )
}

fn choose_within(
    component: &Multigraph,
    shrunk: ShrunkGraph,
    wanted: &Wanted,
    variant: OrderVariant,
    mut allowed_bytes: f64,
    budget: &Budget,
) -> Result<ChosenOrder, Stop> {
    let mut by_lines = None;
    if component.nearly_planar {
        by_lines = nested_lines(component, wanted, variant, allowed_bytes);
        allowed_bytes *= LISTED_SLACK;
    }
    let to_beat = match &by_lines {
        Some(lines) => lines.estimate.total_work / LISTED_COST,
        None => f64::INFINITY,
    };

    let wanted = shrunk.translate(wanted);
    let found = search(
        &shrunk.graph,
        &wanted,
        variant,
        to_beat,
        allowed_bytes,
        budget,
    )?;
    let fits = found.fits(allowed_bytes);
    if let Some(lines) = by_lines
        && (!fits || found.estimate.total_work > to_beat)
    {
        return Ok(lines);
    }
    if !fits {
        if wanted != Wanted::Draws && !found.estimate.is_too_wide() {
            budget
                .meter()
                .note_disk_needed(found.estimate.disk_bytes() as u64);
        }
        return Err(budget.out_of_memory_for(found.estimate.least_bytes() as u64));
    }
    let slot_order = SlotOrder::for_graph(&shrunk.graph);
    Ok(ChosenOrder {
        schedule: Schedule::new(&shrunk.graph, &found.edges, slot_order),
        estimate: found.estimate,
        shrunk,
        wanted,
    })
}

/// The work of counting the total of `component`, in listed pairings. The search for an order is as long as a count of
/// `to_beat` work would justify.
pub fn least_work(component: &Multigraph, to_beat: f64, budget: &Budget) -> Result<f64, Stop> {
    let (wanted, variant) = (&Wanted::Total, OrderVariant::First);
    let mut by_lines = f64::INFINITY;
    if component.nearly_planar
        && let Some(lines) = nested_lines(component, wanted, variant, f64::INFINITY)
    {
        by_lines = lines.estimate.total_work / LISTED_COST;
    }
    let graph = shrink(component).graph;
    let to_beat = to_beat.min(by_lines);
    let found = search(&graph, wanted, variant, to_beat, f64::INFINITY, budget)?;
    Ok(found.estimate.total_work.min(by_lines))
}

/// The cheaper way to go line by line, of those that keep the paths nested and fit.
fn nested_lines(
    component: &Multigraph,
    wanted: &Wanted,
    variant: OrderVariant,
    allowed_bytes: f64,
) -> Option<ChosenOrder> {
    let mut orders = [SweepDirection::Rows, SweepDirection::Columns].map(|direction| {
        let edges = variant.turn(by_vertex::line_by_line(component, direction));
        (direction, RatedOrder::new(component, edges, wanted))
    });
    let [(_, by_rows), (_, by_columns)] = &orders;
    if by_columns.estimate.total_work < by_rows.estimate.total_work {
        orders.reverse();
    }
    for (direction, order) in orders {
        if !order.fits(allowed_bytes) {
            continue;
        }
        let schedule = Schedule::new(component, &order.edges, SlotOrder::Across(direction));
        if schedule.pairings == Pairings::Nested {
            return Some(ChosenOrder {
                shrunk: ShrunkGraph::whole(component),
                wanted: wanted.clone(),
                schedule,
                estimate: order.estimate,
            });
        }
    }
    None
}
