//! Routes. The goal's vertices are merged into one sink, and the graph is split into biconnected components, each with
//! its root towards the sink. A route is a chain of legs, each across one component:
//!
//! ```text
//!   start ==leg== root ==leg== root ==leg== sink
//! ```
//!
//! So the routes from a vertex are the ways across to its root, times the routes from that root. The ways across are
//! counted as cycles through an apex, which is joined to each vertex where a leg enters and, by force, to the root.

use gridsweep_frontier::graph::{
    Component, CycleCounts, EdgeId, Multigraph, Subgraph, VertexInfo, Wanted, components,
};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{
    parts::{APEX, GraphPart, Reduction},
    symmetries::Symmetries,
};
use crate::grid::Vertex;

/// The routes from each of `starts` to any vertex of `goal`.
pub fn to_goal(
    mut graph: Multigraph,
    starts: &[Vertex],
    goal: &[Vertex],
    symmetries: &Symmetries,
) -> Reduction {
    let mut starts = starts.to_vec();
    let sink = merge_goal(&mut graph, goal, &mut starts);

    // A vertex is an entry if its routes are needed: it is a start, or a leg ends there.
    let mut is_entry = vec![false; graph.vertices.len()];
    for &start in &starts {
        is_entry[start] = true;
    }
    let mut legs = Legs::default();
    for component in components(&graph, [sink]) {
        let entries = entries_of(&graph, &component, &is_entry);
        if !entries.is_empty() {
            is_entry[component.root] = true;
            legs.add_component(&graph, &component, &entries, symmetries);
        }
    }

    let assemble = move |counts: &[CycleCounts]| {
        let routes = routes_by_entry(&legs.towards_sink, sink, counts);
        // A start without a leg is cut off from the goal.
        let routes_from = |start| routes.get(start).cloned().unwrap_or_default();
        starts.iter().map(routes_from).collect()
    };
    Reduction {
        parts: legs.parts,
        assemble: Box::new(assemble),
    }
}

/// Adds the sink, and moves every edge and start that is on the goal over to it.
fn merge_goal(graph: &mut Multigraph, goal: &[Vertex], starts: &mut [Vertex]) -> Vertex {
    let place = match *goal {
        [only] => graph.vertices[only].place,
        _ => None,
    };
    let sink = graph.add_vertex(VertexInfo {
        required: false,
        place,
    });
    let mut merged: Vec<Vertex> = (0..sink).collect();
    for &vertex in goal {
        merged[vertex] = sink;
    }
    for edge in &mut graph.edges {
        edge.ends = edge.ends.map(|end| merged[end]);
    }
    graph.edges.retain(|edge| edge.ends != [sink, sink]);
    for start in starts {
        *start = merged[*start];
    }
    sink
}

fn entries_of(graph: &Multigraph, component: &Component, is_entry: &[bool]) -> Vec<Vertex> {
    let mut entries = Vec::new();
    for &edge in &component.edges {
        for end in graph.edges[edge].ends {
            if is_entry[end] && end != component.root {
                entries.push(end);
            }
        }
    }
    entries.sort_unstable();
    entries.dedup();
    entries
}

/// The part of a route that crosses one component.
struct RouteLeg {
    entry: Vertex,
    root: Vertex,
    ways: WaysAcross,
}

/// Where to read the number of ways to walk a leg.
#[derive(Clone, Copy)]
enum WaysAcross {
    /// The component is a bridge.
    One,
    /// The leg is the only one in its part.
    Total { part: usize },
    /// The cycles on the edge from the apex to the entry.
    OnEdge { part: usize, edge: EdgeId },
}

/// The legs found so far, and the graphs that count them.
#[derive(Default)]
struct Legs {
    /// Each comes before the leg that goes on from its root.
    towards_sink: Vec<RouteLeg>,
    parts: Vec<GraphPart>,
}

impl Legs {
    /// Adds a leg from each of `entries` to the root of `component`.
    fn add_component(
        &mut self,
        whole: &Multigraph,
        component: &Component,
        entries: &[Vertex],
        symmetries: &Symmetries,
    ) {
        let root = component.root;
        if component.is_bridge() {
            self.towards_sink.push(RouteLeg {
                entry: entries[0],
                root,
                ways: WaysAcross::One,
            });
            return;
        }
        let Subgraph { mut graph, numbers } = whole.subgraph(&component.edges);
        let apex = graph.add_vertex(APEX);
        graph.add_edge([apex, numbers[&root]], true);
        let part = self.parts.len();
        let mut spokes = Vec::new();
        for &entry in entries {
            // A lone spoke is forced like the root's, so that a symmetry can exchange the two.
            let edge = graph.add_edge([apex, numbers[&entry]], entries.len() == 1);
            spokes.push(edge);
            let ways = match entries {
                [_] => WaysAcross::Total { part },
                _ => WaysAcross::OnEdge { part, edge },
            };
            self.towards_sink.push(RouteLeg { entry, root, ways });
        }
        let wanted = match entries {
            [_] => Wanted::Total,
            _ => symmetries.wanted(&graph, spokes, |_| true),
        };
        self.parts.push(GraphPart { graph, wanted });
    }
}

/// Multiplies along the legs, from the sink outwards.
fn routes_by_entry(
    towards_sink: &[RouteLeg],
    sink: Vertex,
    counts: &[CycleCounts],
) -> FxHashMap<Vertex, BigUint> {
    let mut routes = FxHashMap::from_iter([(sink, BigUint::from(1u8))]);
    for leg in towards_sink.iter().rev() {
        let from_root = &routes[&leg.root];
        let from_entry = match leg.ways {
            WaysAcross::One => from_root.clone(),
            WaysAcross::Total { part } => from_root * &counts[part].total,
            WaysAcross::OnEdge { part, edge } => from_root * &counts[part].edges[edge],
        };
        routes.insert(leg.entry, from_entry);
    }
    routes
}
