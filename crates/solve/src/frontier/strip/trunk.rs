//! The count of a strip's longest board, which goes only as far as the shorter boards need it.

use std::mem;

use gridsweep_base::{Budget, Stop, sort_indices};
use gridsweep_frontier::{
    engine::{Counting, WorkProgress},
    graph::{CycleCounts, EdgeId, Multigraph, Wanted},
    layers::{CountState, Endpoint, IdleWorkers, Layer, PhaseWorkers, Schedule, SlottedVertex},
    order::{self, Estimate},
    ordered_graph::OrderedGraph,
};

use super::{
    gap::{Along, Gap},
    matching::Matcher,
};

/// A board that shares less than one in this many of its edges is better counted in an order of its own.
const MAX_EDGES_PER_SHARED: usize = 4;

pub struct Trunk {
    graph: OrderedGraph,
    matcher: Matcher,
    /// The frontier before each phase.
    lines: Vec<Vec<SlottedVertex>>,
    /// How far the count has come. It is `None` before the first board, and after a count that was stopped.
    state: Option<CountState<Layer>>,
    workers: IdleWorkers,
}

/// The rest of a shorter board, from where it leaves the trunk.
pub struct BoardBranch {
    /// The first phase of the trunk that the board does not share.
    phase: usize,
    /// Each vertex of the trunk's frontier there, as the board sees it.
    endpoints: Vec<Endpoint>,
    rest: OrderedGraph,
}

impl Trunk {
    pub fn new(graph: Multigraph, along: Along, budget: &Budget) -> Result<Self, Stop> {
        let found = order::choose_whole(&graph, budget)?.schedule;
        let order = with_late_spokes(&graph, from_the_first_square(&graph, found.edges()));
        let estimate = Estimate::of(&graph, &order, &Wanted::Total);
        if estimate.is_too_wide() {
            return Err(Stop::Memory { needs: None });
        }
        let schedule = Schedule::new(&graph, &order, found.slot_order);
        Ok(Self {
            matcher: Matcher::new(&graph, &order, along),
            lines: schedule.lines_before(
                &graph,
                estimate.phases.iter().map(|phase| phase.steps.start),
            ),
            graph: OrderedGraph::whole(graph, schedule, estimate),
            state: None,
            workers: IdleWorkers::default(),
        })
    }

    /// The branch that counts `graph` from this trunk, unless they share too little, or the trunk has gone too far.
    pub fn branch(&self, graph: &Multigraph, gap: Option<Gap>) -> Option<BoardBranch> {
        // The trunk's rows have no lengths.
        if graph.lengths.is_some() {
            return None;
        }
        let found = self.matcher.follow(graph, gap)?;
        let phases = &self.graph.order.estimate.phases;
        let phase = phases
            .partition_point(|phase| phase.steps.start < found.shared.end)
            .checked_sub(1)?;
        let cut = phases[phase].steps.start;
        if phase < self.advanced()
            || cut < found.shared.start
            || cut * MAX_EDGES_PER_SHARED < found.order.len()
        {
            return None;
        }
        let cut = cut - found.left_out;
        let estimate = Estimate::from_step(graph, &found.order, cut);
        if estimate.is_too_wide() {
            return None;
        }
        let renumbered = |old: &SlottedVertex| {
            Some(SlottedVertex {
                vertex: *found.numbers.get(&old.vertex)?,
                ..*old
            })
        };
        let line: Vec<SlottedVertex> = self.lines[phase]
            .iter()
            .map(renumbered)
            .collect::<Option<_>>()?;
        let (schedule, endpoints) =
            self.graph
                .order
                .schedule
                .branch(graph, &found.order, cut, &line)?;
        Some(BoardBranch {
            phase,
            endpoints,
            rest: OrderedGraph::whole(graph.clone(), schedule, estimate),
        })
    }

    pub fn count(&mut self, branch: &BoardBranch, budget: &Budget) -> Result<CycleCounts, Stop> {
        let estimate = &self.graph.order.estimate;
        let mut progress =
            WorkProgress::new(estimate.work_of(self.advanced()..branch.phase) + branch.rest.work());
        let workers = PhaseWorkers::with_idle(
            mem::take(&mut self.workers),
            self.graph.order.schedule.pairings,
            budget,
        );
        let state = match self.state.take() {
            Some(state) => state,
            None => CountState::new(Layer::first(&workers)?),
        };
        let mut trunk = Counting::new(&self.graph, workers, state)?;
        trunk.go_forward(branch.phase, &mut progress)?;

        let layer = trunk.state.layer.hand_over(
            &self.lines[branch.phase],
            &branch.endpoints,
            &trunk.store,
        )?;
        let state = CountState {
            total: trunk.state.total.clone(),
            ..CountState::new(layer)
        };
        self.state = Some(trunk.state);
        let mut rest = Counting::new(&branch.rest, trunk.store, state)?;
        let counts = rest.finish(&mut progress)?;
        self.workers = rest.store.into_idle();
        Ok(counts)
    }

    fn advanced(&self) -> usize {
        self.state.as_ref().map_or(0, |state| state.advanced)
    }
}

/// An order is about as good backwards, but only the end at the first square is common to all boards.
fn from_the_first_square(graph: &Multigraph, mut order: Vec<EdgeId>) -> Vec<EdgeId> {
    let distance_of = |edges: &[EdgeId]| {
        let squares = edges
            .iter()
            .flat_map(|&edge| graph.edges[edge].ends)
            .filter_map(|end| graph.vertices[end].place);
        squares
            .map(|square| u64::from(square.row) + u64::from(square.col))
            .sum::<u64>()
    };
    let (first_half, second_half) = order.split_at(order.len() / 2);
    if distance_of(first_half) > distance_of(second_half) {
        order.reverse();
    }
    order
}

/// Holds back each edge of an apex until the order reaches its square. The edge to a goal at the far end may otherwise
/// come first, as that costs nothing, and no shorter board has that edge.
fn with_late_spokes(graph: &Multigraph, mut order: Vec<EdgeId>) -> Vec<EdgeId> {
    let is_square = |vertex: &usize| graph.vertices[*vertex].place.is_some();
    let mut positions = vec![0; order.len()];
    let mut first_moves = vec![0; graph.vertices.len()];
    for (position, &edge) in order.iter().enumerate().rev() {
        positions[edge] = position;
        let ends = graph.edges[edge].ends;
        if ends.iter().all(is_square) {
            for end in ends {
                first_moves[end] = position;
            }
        }
    }
    // The sort is stable, so an edge that is held back comes just before the first move of its square.
    sort_indices(&mut order, &|edge| {
        let [one, other] = graph.edges[edge].ends;
        positions[edge]
            .max(first_moves[one])
            .max(first_moves[other])
    });
    order
}
