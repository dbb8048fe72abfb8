//! Tours. A closed tour is a cycle on which every vertex is required. An open tour becomes one through an apex that
//! has a spoke to every vertex: the two spokes that the cycle uses are at the tour's ends.
//!
//! Where moves alternate between two colours, the spokes that no tour can use are left out. Then each apex has a
//! colour too, and the engine keeps only the states that balance.

use gridsweep_frontier::graph::{
    Colour, CycleCounts, EdgeId, Multigraph, balancing_colours, components,
};
use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::{
    parts::{APEX, GraphPart, Reduction},
    symmetries::Symmetries,
};
use crate::grid::Vertex;

/// Every query gets the number of closed tours.
pub fn closed(mut graph: Multigraph, queries: usize) -> Reduction {
    require_every_vertex(&mut graph);
    if !is_biconnected(&graph) {
        return Reduction::constant(0, queries);
    }
    Reduction::total(vec![graph], 1, queries)
}

/// The tours from each of `starts`. If there are no starts, every query gets the tours from anywhere.
pub fn open(
    mut graph: Multigraph,
    starts: &[Vertex],
    queries: usize,
    symmetries: &Symmetries,
) -> Reduction {
    let squares = graph.vertices.len();
    if squares < 2 {
        // A lone square is a tour, though one spoke makes no cycle.
        return Reduction::constant(squares as u8, queries);
    }
    require_every_vertex(&mut graph);
    if let &[start] = starts {
        // The total is then its count, and no backward pass is needed.
        let lasts: Vec<Vertex> = (0..squares).filter(|&last| last != start).collect();
        return to_goal(graph, starts, &lasts, symmetries);
    }

    let ends = TourEnds::of(&graph);
    let mut spokes = Vec::new();
    if let TourEnds::Opposite(colours) = &ends {
        let [black_apex, white_apex] = add_joined_apexes(&mut graph);
        for (vertex, colour) in colours.iter().enumerate() {
            let apex = match colour {
                Colour::Black => white_apex,
                Colour::White => black_apex,
            };
            spokes.push(Some(graph.add_edge([apex, vertex], false)));
        }
    } else {
        let apex = graph.add_vertex(APEX);
        for vertex in 0..squares {
            let is_possible = ends.allow(vertex, vertex);
            spokes.push(is_possible.then(|| graph.add_edge([apex, vertex], false)));
        }
    }

    if !is_biconnected(&graph) {
        Reduction::constant(0, queries)
    } else if starts.is_empty() {
        // A cycle is a tour in each direction.
        Reduction::total(vec![graph], 2, queries)
    } else {
        let asked: Vec<Option<EdgeId>> = starts.iter().map(|&start| spokes[start]).collect();
        let needed: FxHashSet<EdgeId> = asked.iter().flatten().copied().collect();
        let wanted = symmetries.wanted(&graph, spokes.into_iter().flatten(), |spoke| {
            needed.contains(&spoke)
        });
        cycles_on(GraphPart { graph, wanted }, asked)
    }
}

/// The tours from each of `starts` that end on `goal`. A cycle comes back from the goal through a second apex.
///
/// ```text
/// start ~~ every square ~~ goal
///   |                       |
///  apex ================= finish      = is forced
/// ```
pub fn to_goal(
    mut graph: Multigraph,
    starts: &[Vertex],
    goal: &[Vertex],
    symmetries: &Symmetries,
) -> Reduction {
    require_every_vertex(&mut graph);
    let ends = TourEnds::of(&graph);
    let [apex, finish] = add_joined_apexes(&mut graph);
    for &last in goal {
        if starts.iter().any(|&start| ends.allow(start, last)) {
            graph.add_edge([finish, last], false);
        }
    }
    let mut spokes = Vec::new();
    for &start in starts {
        let is_possible = goal.iter().any(|&last| ends.allow(start, last));
        spokes.push(is_possible.then(|| graph.add_edge([apex, start], false)));
    }
    if !is_biconnected(&graph) {
        Reduction::constant(0, starts.len())
    } else if starts.len() == 1 {
        Reduction::total(vec![graph], 1, 1)
    } else {
        let wanted = symmetries.wanted(&graph, spokes.iter().flatten().copied(), |_| true);
        cycles_on(GraphPart { graph, wanted }, spokes)
    }
}

/// The colours that the two ends of a tour can have, given that its moves alternate between the colours.
enum TourEnds {
    /// Moves do not alternate.
    Anywhere,
    /// Both colours have equally many vertices, so the ends differ in colour.
    Opposite(Vec<Colour>),
    /// Both ends have the colour that has one vertex more.
    Alike {
        colours: Vec<Colour>,
        both: Colour,
    },
    Nowhere,
}

impl TourEnds {
    fn of(graph: &Multigraph) -> Self {
        let Some(colours) = balancing_colours(graph) else {
            return Self::Anywhere;
        };
        match colours.iter().map(|colour| colour.sign()).sum() {
            0 => Self::Opposite(colours),
            1 => Self::Alike {
                colours,
                both: Colour::Black,
            },
            -1 => Self::Alike {
                colours,
                both: Colour::White,
            },
            _ => Self::Nowhere,
        }
    }

    fn allow(&self, first: Vertex, last: Vertex) -> bool {
        match self {
            Self::Anywhere => true,
            Self::Opposite(colours) => colours[first] != colours[last],
            Self::Alike { colours, both } => colours[first] == *both && colours[last] == *both,
            Self::Nowhere => false,
        }
    }
}

fn add_joined_apexes(graph: &mut Multigraph) -> [Vertex; 2] {
    let apexes = [graph.add_vertex(APEX), graph.add_vertex(APEX)];
    graph.add_edge(apexes, true);
    apexes
}

/// Each query gets the cycles on one of `spokes`: none, if its spoke was left out.
fn cycles_on(part: GraphPart, spokes: Vec<Option<EdgeId>>) -> Reduction {
    let assemble = move |counts: &[CycleCounts]| {
        let mut cycles = Vec::new();
        for spoke in &spokes {
            cycles.push(match spoke {
                Some(edge) => counts[0].edges[*edge].clone(),
                None => BigUint::ZERO,
            });
        }
        cycles
    };
    Reduction {
        parts: vec![part],
        assemble: Box::new(assemble),
    }
}

fn require_every_vertex(graph: &mut Multigraph) {
    for vertex in &mut graph.vertices {
        vertex.required = true;
    }
}

/// Whether one component, which is not a bridge, holds all of `graph`. Otherwise no cycle passes every vertex.
fn is_biconnected(graph: &Multigraph) -> bool {
    let incidence = graph.incidence();
    let mut vertices = 0..graph.vertices.len();
    components(graph, vertices.clone()).len() == 1
        && vertices.all(|vertex| incidence.at(vertex).len() > 1)
}
