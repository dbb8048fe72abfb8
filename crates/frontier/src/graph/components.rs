//! Splits a graph at its cut vertices into biconnected components. A cycle never leaves its component, and a route
//! crosses each component between its ends exactly once.
//!
//! This is Hopcroft and Tarjan's method. A depth-first search stacks the edges as it meets them. When it leaves a
//! subtree that has no edge to anything earlier than its parent, the parent cuts that subtree off, and the edges
//! stacked since entering it are a component. The path is a `Vec`, as a large maze would overflow the call stack.

use super::multigraph::{EdgeId, Incidence, Multigraph, Vertex};

/// A largest set of edges that no single vertex separates.
pub struct Component {
    /// The component's vertex that is nearest to where the search began.
    pub root: Vertex,
    pub edges: Vec<EdgeId>,
}

impl Component {
    /// A bridge is a component of one edge. Every other component has a cycle.
    pub fn is_bridge(&self) -> bool {
        self.edges.len() == 1
    }
}

/// The components that can be reached from `origins`. Each comes before the parent component that holds its root.
pub fn components(graph: &Multigraph, origins: impl IntoIterator<Item = Vertex>) -> Vec<Component> {
    let mut search = ComponentSearch {
        graph,
        incidence: graph.incidence(),
        arrivals: vec![None; graph.vertices.len()],
        clock: 0,
        path: Vec::new(),
        stacked_edges: Vec::new(),
        components: Vec::new(),
    };
    for origin in origins {
        if search.arrivals[origin].is_none() {
            search.explore(origin);
        }
    }
    search.components
}

struct ComponentSearch<'a> {
    graph: &'a Multigraph,
    incidence: Incidence,
    /// The clock when each vertex was first reached.
    arrivals: Vec<Option<usize>>,
    clock: usize,
    path: Vec<SearchFrame>,
    /// The edges that were met and are in no component yet.
    stacked_edges: Vec<EdgeId>,
    components: Vec<Component>,
}

/// A vertex on the path of the search.
struct SearchFrame {
    vertex: Vertex,
    arrival: usize,
    entered_by: Option<EdgeId>,
    edges_tried: usize,
    /// The earliest arrival that its subtree has an edge to.
    low: usize,
    /// The height of the stack of edges before the vertex was entered.
    edges_before: usize,
}

impl ComponentSearch<'_> {
    fn explore(&mut self, origin: Vertex) {
        self.enter(origin, None);
        while let Some(frame) = self.path.last_mut() {
            let Some(&edge) = self.incidence.at(frame.vertex).get(frame.edges_tried) else {
                self.leave();
                continue;
            };
            frame.edges_tried += 1;
            let neighbour = self.graph.edges[edge].other_end(frame.vertex);
            match self.arrivals[neighbour] {
                None => {
                    self.enter(neighbour, Some(edge));
                    self.stacked_edges.push(edge);
                }
                Some(arrival) if arrival < frame.arrival && Some(edge) != frame.entered_by => {
                    frame.low = frame.low.min(arrival);
                    self.stacked_edges.push(edge);
                }
                // The edge was stacked from its other end.
                Some(_) => {}
            }
        }
    }

    fn enter(&mut self, vertex: Vertex, entered_by: Option<EdgeId>) {
        self.clock += 1;
        self.arrivals[vertex] = Some(self.clock);
        self.path.push(SearchFrame {
            vertex,
            arrival: self.clock,
            entered_by,
            edges_tried: 0,
            low: self.clock,
            edges_before: self.stacked_edges.len(),
        });
    }

    fn leave(&mut self) {
        let child = self.path.pop().expect("a vertex was entered");
        let Some(parent) = self.path.last_mut() else {
            return;
        };
        parent.low = parent.low.min(child.low);
        if child.low >= parent.arrival {
            self.components.push(Component {
                root: parent.vertex,
                edges: self.stacked_edges.split_off(child.edges_before),
            });
        }
    }
}
