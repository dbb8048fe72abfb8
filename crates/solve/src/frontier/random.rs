//! Draws walks at random, each as likely as any other, from far more than could be listed.
//!
//! The walks are numbered: the short ones first, and then the cycles of each graph. A draw is a random number, which
//! the engine turns into the edges of its cycle.

use gridsweep_base::{Budget, Count, CountExt, Stop};
use gridsweep_frontier::{
    engine::{Counting, WorkProgress},
    graph::{EdgeId, Multigraph, Wanted},
    order::{LISTED_SLACK, OrderVariant},
    ordered_graph::OrderedGraph,
};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::reduction::{Reducer, graph_bytes, square_at};
use crate::{
    Problem, Query, QueryExt, QuestionExt,
    grid::{Square, Vertex},
};

/// Draws `count` walks of `query`, with replacement, or none if it has no walks. `query` must start on a square.
///
/// Returns `None` if counting is expected to take over `max_bytes`. Neither that nor the walks depend on the budget.
pub fn random_walks(
    problem: &Problem,
    query: Query,
    count: usize,
    max_bytes: f64,
    rng: &mut fastrand::Rng,
    budget: &Budget,
) -> Result<Option<Vec<Vec<Square>>>, Stop> {
    let _lease = budget.reserve(graph_bytes(problem) as u64)?;
    let range = problem.rules.lengths.range;
    if problem.rules.question.covers_grid() && !range.contains(problem.tour_length()) {
        return Ok(Some(Vec::new()));
    }
    let reducer = Reducer::new(problem);
    reducer.check_time(budget)?;
    let mut walks = reducer.walk_graphs(query);
    walks
        .short_walks
        .retain(|walk| range.contains(walk.len() as u32 - 1));
    let Some(graphs) = ordered(walks.graphs, max_bytes, budget)? else {
        return Ok(None);
    };
    let mut progress = WorkProgress::new(graphs.iter().map(OrderedGraph::work).sum());
    let mut countings = Vec::new();
    for graph in &graphs {
        let mut counting = Counting::in_memory(graph, budget)?;
        counting
            .go_forward(graph.phase_count(), &mut progress)
            .map_err(|stop| graph.with_estimated_need(stop))?;
        countings.push(counting);
    }

    let directions = 1 + u8::from(walks.both_ways);
    let cycles: BigUint = countings
        .iter()
        .map(|counting| counting.state.total.as_big())
        .sum();
    let total = Count::from_big(cycles * directions + walks.short_walks.len());
    if total.is(0) {
        return Ok(Some(Vec::new()));
    }
    let mut drawn = vec![Vec::new(); count];
    let mut picks = Vec::new();
    for (number, walk) in drawn.iter_mut().enumerate() {
        let rank = total.random_below(rng);
        match usize::try_from(&rank)
            .ok()
            .and_then(|index| walks.short_walks.get(index))
        {
            Some(short) => walk.clone_from(short),
            None => picks.push(Pick::new(
                number,
                rank - walks.short_walks.len(),
                directions,
            )),
        }
    }

    for (graph, counting) in graphs.iter().zip(countings) {
        let total = counting.state.total.as_big();
        let here: Vec<Pick> = picks.extract_if(.., |pick| pick.rank < *total).collect();
        for later in &mut picks {
            later.rank -= total;
        }
        let ranks = here.iter().map(|pick| pick.rank.clone()).collect();
        for (pick, edges) in here.iter().zip(counting.cycles(ranks, &mut progress)?) {
            drawn[pick.number] = walk_along(&graph.component, &edges, query.square());
            if pick.is_reversed {
                drawn[pick.number].reverse();
            }
        }
    }
    Ok(Some(drawn))
}

/// Finds each graph's order. Returns `None` if one is expected to take over `max_bytes`.
fn ordered(
    graphs: Vec<Multigraph>,
    max_bytes: f64,
    budget: &Budget,
) -> Result<Option<Vec<OrderedGraph>>, Stop> {
    let graphs = match OrderedGraph::all(graphs, &Wanted::Draws, OrderVariant::First, budget) {
        Err(Stop::Memory { .. }) if max_bytes.is_finite() => return Ok(None),
        graphs => graphs?,
    };
    let estimates = graphs
        .iter()
        .map(|graph| graph.order.estimate.least_bytes());
    let bytes = estimates.fold(0.0, f64::max);
    if bytes > max_bytes {
        return Ok(None);
    }
    if bytes > LISTED_SLACK * budget.free_bytes() as f64 {
        return Err(budget.out_of_memory_for(bytes as u64));
    }
    Ok(Some(graphs))
}

/// A draw that is a cycle.
struct Pick {
    number: usize,
    rank: BigUint,
    is_reversed: bool,
}

impl Pick {
    fn new(number: usize, rank: BigUint, directions: u8) -> Self {
        Self {
            number,
            is_reversed: directions == 2 && rank.bit(0),
            rank: rank / directions,
        }
    }
}

/// The squares of a cycle, from `start`. A cycle without an apex leaves by the lesser of the start's two neighbours,
/// and ends on `start` again.
fn walk_along(graph: &Multigraph, edges: &[EdgeId], start: Square) -> Vec<Square> {
    let mut neighbours: FxHashMap<Vertex, Vec<Vertex>> = FxHashMap::default();
    for &edge in edges {
        let [a, b] = graph.edges[edge].ends;
        neighbours.entry(a).or_default().push(b);
        neighbours.entry(b).or_default().push(a);
    }
    let place = |vertex: Vertex| graph.vertices[vertex].place.map(square_at);
    let is_start = |&vertex: &Vertex| place(vertex) == Some(start);
    let first = neighbours
        .keys()
        .copied()
        .find(is_start)
        .expect("a walk passes its start");
    let onward = neighbours[&first]
        .iter()
        .filter(|&&next| place(next).is_some());
    let mut here = *onward
        .min_by_key(|&&next| place(next))
        .expect("a cycle has a move");

    let mut walk = vec![start];
    let mut previous = first;
    while let Some(square) = place(here) {
        walk.push(square);
        if here == first {
            break;
        }
        // `previous` cancels itself, and leaves the other neighbour.
        let next = neighbours[&here][0] ^ neighbours[&here][1] ^ previous;
        previous = here;
        here = next;
    }
    walk
}
