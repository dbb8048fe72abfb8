//! Chooses how a component is counted: by which method, and in the best order that a search finds or line by line.
//!
//! On a planar graph, going line by line with no corridor shrunk keeps all paths nested. Rows then need no lists of
//! their pairings, which is so much faster that a searched order has to beat it by far.

use std::time::Duration;

use gridsweep_base::{Budget, Stop};

use super::{
    by_vertex,
    disk_estimate::DiskEstimate,
    estimate::Estimate,
    method::{Method, RatedOrder, Rater},
    search::{OrderVariant, search},
};
use crate::{
    graph::{EdgeId, Involution, Multigraph, ShrunkGraph, Wanted, shrink},
    layers::{Middle, Pairings, Schedule, SlotOrder, SweepDirection},
};

/// What the same estimated work costs in listed pairings, as a multiple of its cost in nested ones.
const LISTED_COST: f64 = 6.0;
/// Estimates for listed pairings can be too high by this factor, so a count is attempted up to it.
pub const LISTED_SLACK: f64 = 2.0;
/// The memory that an order for random draws is chosen for, on every machine.
const MAX_BYTES_FOR_DRAWS: f64 = 256e9;
/// The same for a count that may spill. Its order must not depend on the free memory, or it could not use its old files.
const MAX_BYTES_ON_DISK: f64 = 1e14;

/// A graph with fewer edges is counted in less time than it takes to price the methods.
const MIN_EDGES_FOR_METHODS: usize = 40;
/// A recount takes the other method if it costs at most this many times as much as the first, or next to nothing.
const MAX_RECOUNT_COST: f64 = 4.0;
const NEGLIGIBLE_WORK: f64 = 1e7;

/// A pass over all edges, which cannot be interrupted, takes less than this for each independent loop of the graph. The count
/// takes more, so a search that has less time left is stopped.
const PASS_TIME_PER_LOOP: Duration = Duration::from_nanos(500);

#[derive(Clone)]
pub struct ChosenOrder {
    pub shrunk: ShrunkGraph,
    /// What to count, in the edges of `shrunk`.
    pub wanted: Wanted,
    pub edges: Vec<EdgeId>,
    pub method: Method,
    /// The steps of the forward pass.
    pub schedule: Schedule,
    /// Where the forward pass ends, if it takes only half of the edges.
    pub middle: Option<Middle>,
    pub estimate: Estimate,
}

impl ChosenOrder {
    fn new(shrunk: ShrunkGraph, wanted: Wanted, order: RatedOrder, slot_order: SlotOrder) -> Self {
        let (middle, schedule) = match &order.method {
            Method::Halves(involution) => {
                let (middle, schedule) =
                    Middle::with_schedule(&shrunk.graph, &order.edges, slot_order, involution);
                (Some(middle), schedule)
            }
            _ => (None, Schedule::new(&shrunk.graph, &order.edges, slot_order)),
        };
        Self {
            shrunk,
            wanted,
            edges: order.edges,
            method: order.method,
            schedule,
            middle,
            estimate: order.estimate,
        }
    }

    /// Whether the count is worth trying in this much memory.
    pub fn fits(&self, bytes: f64) -> bool {
        let slack = if self.schedule.pairings == Pairings::Listed {
            LISTED_SLACK
        } else {
            1.0
        };
        self.estimate.least_bytes() <= bytes * slack
    }

    fn cost(&self) -> f64 {
        match self.schedule.pairings {
            Pairings::Listed => self.estimate.cost() * LISTED_COST,
            Pairings::All | Pairings::Nested => self.estimate.cost(),
        }
    }
}

/// `component` has no cut vertex. Returns [`Stop::Memory`] if no order is expected to fit.
pub fn choose(
    component: &Multigraph,
    wanted: &Wanted,
    budget: &Budget,
) -> Result<ChosenOrder, Stop> {
    let chooser = Chooser::new(component, wanted, budget);
    chooser.budget.check()?;
    chooser.choose(shrink(component))
}

/// A way to count the same that shares as little with `first` as it can. If no other method is cheap enough and
/// passes the test `suits`, it is another order by the same method.
pub fn choose_another(
    component: &Multigraph,
    wanted: &Wanted,
    first: &ChosenOrder,
    suits: &dyn Fn(&ChosenOrder) -> bool,
    budget: &Budget,
) -> Result<ChosenOrder, Stop> {
    let choose_among = |methods| {
        let chooser = Chooser {
            variant: OrderVariant::Second,
            methods,
            ..Chooser::new(component, wanted, budget)
        };
        chooser.choose(shrink(component))
    };
    let (others, same) = match &first.method {
        Method::Whole => (vec![Methods::AllButWhole], Methods::Whole),
        Method::Halves(involution) => (
            vec![Methods::Whole, Methods::HalvesNotBy(involution)],
            Methods::AllButWhole,
        ),
        Method::Forks(_) => (vec![Methods::Whole], Methods::AllButWhole),
    };
    let max_cost = NEGLIGIBLE_WORK.max(MAX_RECOUNT_COST * first.cost());
    for methods in others {
        match choose_among(methods) {
            Ok(order) if order.cost() <= max_cost && suits(&order) => return Ok(order),
            Ok(_) | Err(Stop::Memory { .. }) => {}
            Err(stop) => return Err(stop),
        }
    }
    choose_among(same)
}

/// An order for the total of `component` that takes every edge and shrinks no corridor, whatever memory it needs.
pub fn choose_whole(component: &Multigraph, budget: &Budget) -> Result<ChosenOrder, Stop> {
    let chooser = Chooser {
        methods: Methods::Whole,
        allowed_bytes: MAX_BYTES_ON_DISK,
        ..Chooser::new(component, &Wanted::Total, budget)
    };
    chooser.choose(ShrunkGraph::whole(component))
}

/// The work of counting the total of `component`, in listed pairings. The search for an order is as long as a count of
/// `to_beat` work would justify.
pub fn least_work(component: &Multigraph, to_beat: f64, budget: &Budget) -> Result<f64, Stop> {
    let chooser = Chooser {
        allowed_bytes: f64::INFINITY,
        ..Chooser::new(component, &Wanted::Total, budget)
    };
    let by_lines = work_to_beat(chooser.nested_lines()?.as_ref());
    let shrunk = shrink(component);
    let rater = chooser.rater_for_search(&shrunk, &Wanted::Total)?;
    let found = search(
        &rater,
        chooser.variant,
        to_beat.min(by_lines),
        &chooser.budget,
    )?;
    Ok(found.estimate.total_work.min(by_lines))
}

/// The work that a searched order must stay under, to be better than going line by line.
fn work_to_beat(by_lines: Option<&ChosenOrder>) -> f64 {
    by_lines.map_or(f64::INFINITY, |lines| lines.cost() / LISTED_COST)
}

#[derive(Clone, Copy)]
enum Methods<'m> {
    All,
    Whole,
    AllButWhole,
    HalvesNotBy(&'m Involution),
}

impl Methods<'_> {
    fn include(self, method: &Method) -> bool {
        match (self, method) {
            (Methods::All, _) | (Methods::Whole, Method::Whole) => true,
            (Methods::AllButWhole, Method::Halves(_) | Method::Forks(_)) => true,
            (Methods::HalvesNotBy(avoided), Method::Halves(involution)) => {
                involution.vertices != avoided.vertices
            }
            _ => false,
        }
    }
}

struct Chooser<'c> {
    component: &'c Multigraph,
    wanted: &'c Wanted,
    variant: OrderVariant,
    methods: Methods<'c>,
    allowed_bytes: f64,
    budget: Budget,
}

impl<'c> Chooser<'c> {
    fn new(component: &'c Multigraph, wanted: &'c Wanted, budget: &Budget) -> Self {
        // The order decides which cycle a random number stands for, so for draws it must not depend on the memory.
        let allowed_bytes = match wanted {
            Wanted::Draws => MAX_BYTES_FOR_DRAWS,
            _ if budget.spill().is_some() => MAX_BYTES_ON_DISK,
            _ => budget.free_bytes() as f64,
        };
        // Corridors take little time, and each adds as many vertices as edges.
        let loops = component
            .edges
            .len()
            .saturating_sub(component.vertices.len());
        let is_small = component.edges.len() < MIN_EDGES_FOR_METHODS;
        Self {
            component,
            wanted,
            variant: OrderVariant::First,
            methods: if is_small {
                Methods::Whole
            } else {
                Methods::All
            },
            allowed_bytes,
            budget: budget.with_margin(PASS_TIME_PER_LOOP.mul_f64(loops as f64)),
        }
    }

    fn choose(&self, shrunk: ShrunkGraph) -> Result<ChosenOrder, Stop> {
        let by_lines = self.nested_lines()?;
        let wanted = shrunk.translate(self.wanted);
        let rater = self.rater_for_search(&shrunk, &wanted)?;
        if rater.methods.is_empty() {
            return by_lines.ok_or(Stop::Memory { needs: None });
        }
        let to_beat = work_to_beat(by_lines.as_ref());
        let found = search(&rater, self.variant, to_beat, &self.budget)?;
        let fits = rater.fits(&found);
        if let Some(lines) = by_lines
            && (!fits || found.estimate.cost() > to_beat)
        {
            return Ok(lines);
        }
        if !fits {
            if wanted != Wanted::Draws && !found.estimate.is_too_wide() {
                let disk_bytes = DiskEstimate::of(&found.estimate).disk_bytes;
                self.budget.meter().note_disk_needed(disk_bytes as u64);
            }
            let bytes = found.estimate.least_bytes();
            return Err(self.budget.out_of_memory_for(bytes as u64));
        }
        let slot_order = SlotOrder::for_graph(&shrunk.graph);
        Ok(ChosenOrder::new(shrunk, wanted, found, slot_order))
    }

    /// `wanted` is in the edges of `shrunk`.
    fn rater<'r>(&self, shrunk: &'r ShrunkGraph, wanted: &'r Wanted) -> Result<Rater<'r>, Stop> {
        let mut methods = vec![Method::Whole];
        if !matches!(self.methods, Methods::Whole) {
            methods.extend(Method::others(shrunk, self.wanted, &self.budget)?);
        }
        methods.retain(|method| self.methods.include(method));
        Ok(Rater {
            graph: &shrunk.graph,
            wanted,
            methods,
            allowed_bytes: self.allowed_bytes,
        })
    }

    fn rater_for_search<'r>(
        &self,
        shrunk: &'r ShrunkGraph,
        wanted: &'r Wanted,
    ) -> Result<Rater<'r>, Stop> {
        let mut rater = self.rater(shrunk, wanted)?;
        if self.component.nearly_planar {
            rater.allowed_bytes *= LISTED_SLACK;
            // The rows will list their pairings. Each two would need a tree of their own to be joined.
            rater
                .methods
                .retain(|method| !matches!(method, Method::Halves(_)));
        }
        Ok(rater)
    }

    /// The cheapest way to go line by line, of those that keep the paths nested and fit.
    fn nested_lines(&self) -> Result<Option<ChosenOrder>, Stop> {
        self.budget.check()?;
        if !self.component.nearly_planar {
            return Ok(None);
        }
        let whole = ShrunkGraph::whole(self.component);
        let wanted = whole.translate(self.wanted);
        let rater = self.rater(&whole, &wanted)?;
        let mut orders = Vec::new();
        for direction in [SweepDirection::Rows, SweepDirection::Columns] {
            self.budget.check()?;
            for order in rater.rate_all(&by_vertex::line_by_line(self.component, direction)) {
                orders.push((order, direction));
            }
        }
        orders
            .sort_by(|(one, _), (other, _)| one.estimate.cost().total_cmp(&other.estimate.cost()));
        for (order, direction) in orders {
            self.budget.check()?;
            let order = self.variant.turn(order, &rater);
            if !rater.fits(&order) {
                continue;
            }
            let slot_order = SlotOrder::Across(direction);
            let chosen = ChosenOrder::new(whole.clone(), wanted.clone(), order, slot_order);
            if chosen.schedule.pairings == Pairings::Nested {
                return Ok(Some(chosen));
            }
        }
        Ok(None)
    }
}
