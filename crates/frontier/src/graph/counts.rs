//! What can be asked about the cycles of a graph, and the answer.

use gridsweep_base::{Lease, LengthCounts, Stop};
use num_bigint::BigUint;

use rustc_hash::FxHashMap;

use super::multigraph::{EdgeId, Multigraph, Vertex};

#[derive(Clone, PartialEq)]
pub enum Wanted {
    /// The number of cycles. It needs one layer of states at a time.
    Total,
    /// Also the number of cycles on some edges, given in classes whose edges are known to have equal counts. It needs a
    /// fork for each class, or a backward pass as far as the last edge of every class.
    Edges(Vec<Vec<EdgeId>>),
    /// The same for some vertices. A backward pass counts their edges.
    Vertices {
        classes: Vec<Vec<Vertex>>,
        edge_classes: Vec<Vec<EdgeId>>,
    },
    /// Also some cycles, drawn at random. It needs a backward pass over every step.
    Draws,
}

/// An edge or a vertex whose cycles are counted.
#[derive(Clone, Copy, Hash)]
pub enum Target {
    Edge(EdgeId),
    Vertex(Vertex),
}

impl Wanted {
    /// The cycles through each of `needed`, whose edges are all in `edge_classes`. Vertices have equal counts if their
    /// edges have.
    pub fn vertices(graph: &Multigraph, needed: &[Vertex], edge_classes: Vec<Vec<EdgeId>>) -> Self {
        let class_of = class_of_each(&edge_classes, graph.edges.len());
        let incidence = graph.incidence();
        let classes_at = |vertex: Vertex| {
            let edges = incidence.at(vertex).iter();
            let mut classes: Vec<usize> =
                edges.map(|&edge| class_of[edge]).collect::<Option<_>>()?;
            classes.sort_unstable();
            Some(classes)
        };
        let mut numbers = FxHashMap::default();
        for &vertex in needed {
            let next = numbers.len();
            numbers.entry(classes_at(vertex)).or_insert(next);
        }
        let mut classes = vec![Vec::new(); numbers.len()];
        for vertex in 0..graph.vertices.len() {
            if let Some(&number) = numbers.get(&classes_at(vertex)) {
                classes[number].push(vertex);
            }
        }
        Wanted::Vertices {
            classes,
            edge_classes,
        }
    }

    /// The classes of edges that a backward pass counts.
    pub fn edge_classes(&self) -> &[Vec<EdgeId>] {
        match self {
            Wanted::Edges(edge_classes) | Wanted::Vertices { edge_classes, .. } => edge_classes,
            Wanted::Total | Wanted::Draws => &[],
        }
    }

    /// For each class, the position in `order` of the edge that is counted.
    pub fn steps_in(&self, order: &[EdgeId]) -> Vec<usize> {
        let classes = self.edge_classes();
        if classes.is_empty() {
            return Vec::new();
        }
        let mut positions = vec![0; order.len()];
        for (position, &edge) in order.iter().enumerate() {
            positions[edge] = position;
        }
        let last_of = |class: &Vec<EdgeId>| class.iter().map(|&edge| positions[edge]).max();
        classes.iter().filter_map(last_of).collect()
    }
}

pub struct CycleCounts {
    pub total: BigUint,
    /// The cycles of each length, if the graph is counted by length.
    pub by_length: LengthCounts,
    /// The cycles on each edge that was wanted. Empty unless edges were.
    pub edges: Vec<BigUint>,
    /// The same for the vertices.
    pub vertices: Vec<BigUint>,
    /// The states in all layers: what the count cost.
    pub states: u64,
    /// The memory reserved for the numbers in `edges` and `vertices`.
    pub lease: Lease,
}

impl CycleCounts {
    /// Gives each edge or vertex of `graph` that is `wanted` the count of its class.
    pub fn set_from_classes(
        &mut self,
        graph: &Multigraph,
        wanted: &Wanted,
        counts: &[BigUint],
    ) -> Result<(), Stop> {
        match wanted {
            Wanted::Edges(classes) => {
                self.edges = self.spread(counts, classes, graph.edges.len())?
            }
            Wanted::Vertices { classes, .. } => {
                self.vertices = self.spread(counts, classes, graph.vertices.len())?
            }
            Wanted::Total | Wanted::Draws => {}
        }
        Ok(())
    }

    /// The same, from the counts of [`Wanted::edge_classes`].
    pub fn set_from_edge_classes(
        &mut self,
        graph: &Multigraph,
        wanted: &Wanted,
        counts: &[BigUint],
    ) -> Result<(), Stop> {
        let Wanted::Vertices {
            classes,
            edge_classes,
        } = wanted
        else {
            return self.set_from_classes(graph, wanted, counts);
        };
        let class_of = class_of_each(edge_classes, graph.edges.len());
        let incidence = graph.incidence();
        let mut of_vertices = Vec::new();
        for class in classes {
            // A cycle through a vertex uses two of its edges.
            let at_vertex = incidence
                .at(class[0])
                .iter()
                .filter_map(|&edge| class_of[edge]);
            of_vertices.push(at_vertex.map(|class| &counts[class]).sum::<BigUint>() / 2u8);
        }
        self.set_from_classes(graph, wanted, &of_vertices)
    }

    fn spread(
        &mut self,
        counts: &[BigUint],
        classes: &[Vec<usize>],
        len: usize,
    ) -> Result<Vec<BigUint>, Stop> {
        let mut all = vec![BigUint::ZERO; len];
        for (class, count) in classes.iter().zip(counts) {
            self.lease.grow(class.len() as u64 * bytes_of(count))?;
            for &member in class {
                all[member] = count.clone();
            }
        }
        Ok(all)
    }
}

/// The number of the class that holds each of `len` edges, if one does.
fn class_of_each(classes: &[Vec<EdgeId>], len: usize) -> Vec<Option<usize>> {
    let mut class_of = vec![None; len];
    for (class, edges) in classes.iter().enumerate() {
        for &edge in edges {
            class_of[edge] = Some(class);
        }
    }
    class_of
}

/// The memory that the digits of a count use. On a long board a count has thousands of digits.
pub fn bytes_of(count: &BigUint) -> u64 {
    count.bits().div_ceil(64) * 8
}
