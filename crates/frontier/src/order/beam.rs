//! Builds an order by beam search, a vertex at a time: finishing a vertex decides all of its remaining edges.
//!
//! The beam holds some prefixes of an order, all of one length. Each turn prices every way to extend one of them by a
//! vertex near its frontier, and keeps the cheapest few as the next prefixes. Prefixes that have finished the same
//! vertices have the same future, so only the cheapest of those is kept.

use gridsweep_base::{Budget, Stop};
use rustc_hash::FxHashSet;

use super::{census::Census, prices::CostModel};
use crate::graph::{Degrees, Incidence, Multigraph, Vertex};

/// A vertex with more edges left than this is neither finished nor followed: it would reach the whole graph.
const HUB_DEGREE: u32 = 16;
/// A prefix is also charged for this many more steps on the frontier that it leaves.
const STEPS_AHEAD: f64 = 8.0;

/// The vertices in the order in which to finish them, or `None` if every frontier grew too wide.
pub fn search(
    graph: &Multigraph,
    width: usize,
    seed: u64,
    budget: &Budget,
) -> Result<Option<Vec<Vertex>>, Stop> {
    let incidence = graph.incidence();
    let mut beam = Beam::new(graph, &incidence, width, seed);
    let mut prefixes = vec![Prefix::empty(graph.vertices.len())];
    let mut extensions = Vec::new();
    for _ in 0..graph.vertices.len() {
        budget.check()?;
        extensions.clear();
        for (index, prefix) in prefixes.iter().enumerate() {
            beam.add_extensions(index, prefix, &mut extensions);
        }
        beam.keep_cheapest(&mut extensions);
        prefixes = beam.extend_all(prefixes, &extensions);
    }
    Ok(prefixes.first().map(|best| beam.vertices_of(best)))
}

/// The beginning of an order.
#[derive(Clone, Default)]
struct Prefix {
    /// A bit for each vertex, set if it is finished.
    finished: Vec<u64>,
    /// The vertices that have a decided edge and are not finished.
    touched: Vec<TouchedVertex>,
    census: Census,
    work: f64,
    /// A Zobrist hash of the set of finished vertices: the XOR of their keys.
    hash: u64,
    /// The index of the prefix's last entry in the trail.
    last: Option<usize>,
}

impl Prefix {
    fn empty(vertices: usize) -> Self {
        Self {
            finished: vec![0; vertices.div_ceil(64)],
            ..Self::default()
        }
    }

    fn has_finished(&self, vertex: Vertex) -> bool {
        self.finished[vertex / 64] >> (vertex % 64) & 1 != 0
    }

    fn mark_finished(&mut self, vertex: Vertex) {
        self.finished[vertex / 64] |= 1 << (vertex % 64);
    }
}

#[derive(Clone, Copy)]
struct TouchedVertex {
    vertex: Vertex,
    degrees: Degrees,
}

/// A prefix and one more vertex: priced, but not yet built.
struct Extension {
    /// An index into the prefixes.
    parent: usize,
    vertex: Vertex,
    census: Census,
    work: f64,
    hash: u64,
    /// The work so far, and some of what the frontier is about to cost.
    score: f64,
}

/// Prefixes share their beginnings, so their vertices are kept as a tree of these.
struct TrailEntry {
    vertex: Vertex,
    previous: Option<usize>,
}

/// An undecided edge, seen from one of its ends.
struct OpenEdge {
    to: Vertex,
    forced: bool,
}

struct Beam<'a> {
    graph: &'a Multigraph,
    incidence: &'a Incidence,
    model: &'static CostModel,
    width: usize,
    /// A random number for each vertex.
    keys: Vec<u64>,
    /// The degrees before any edge is decided.
    untouched: Vec<Degrees>,
    /// The degrees in the prefix that is being priced. At other times they equal `untouched`.
    degrees: Vec<Degrees>,
    trail: Vec<TrailEntry>,
    /// The hashes that were kept in this turn.
    kept: FxHashSet<u64>,
}

impl<'a> Beam<'a> {
    fn new(graph: &'a Multigraph, incidence: &'a Incidence, width: usize, seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let untouched = Degrees::all(graph);
        Self {
            graph,
            incidence,
            model: CostModel::of(graph),
            width,
            keys: graph.vertices.iter().map(|_| rng.u64(..)).collect(),
            degrees: untouched.clone(),
            untouched,
            trail: Vec::new(),
            kept: FxHashSet::default(),
        }
    }

    fn add_extensions(&mut self, parent: usize, prefix: &Prefix, extensions: &mut Vec<Extension>) {
        for touched in &prefix.touched {
            self.degrees[touched.vertex] = touched.degrees;
        }
        for vertex in self.candidates(prefix) {
            let census = self.census_after_finishing(prefix, vertex);
            // Each of the vertex's edges is a step, priced at the wider of the frontiers before and after them.
            let step_before = self.model.work.at(prefix.census);
            let step_after = self.model.work.at(census);
            let steps = f64::from(self.degrees[vertex].left);
            let work = prefix.work + step_before.max(step_after) * steps;
            extensions.push(Extension {
                parent,
                vertex,
                census,
                work,
                hash: prefix.hash ^ self.keys[vertex],
                score: work + STEPS_AHEAD * step_after,
            });
        }
        for touched in &prefix.touched {
            self.degrees[touched.vertex] = self.untouched[touched.vertex];
        }
    }

    /// The vertices worth finishing next: those on the frontier, and their untouched neighbours.
    fn candidates(&self, prefix: &Prefix) -> Vec<Vertex> {
        // A vertex with no edge left costs nothing to finish.
        for touched in &prefix.touched {
            if touched.degrees.left == 0 {
                return vec![touched.vertex];
            }
        }
        let mut candidates = Vec::new();
        for touched in &prefix.touched {
            if is_hub(touched.degrees) {
                continue;
            }
            candidates.push(touched.vertex);
            for edge in self.open_edges(prefix, touched.vertex) {
                let beyond = self.degrees[edge.to];
                if beyond.decided == 0 && !is_hub(beyond) {
                    candidates.push(edge.to);
                }
            }
        }
        if candidates.is_empty() {
            // The order is just beginning, or only hubs are on the frontier.
            let vertices = 0..self.graph.vertices.len();
            candidates.extend(vertices.filter(|&vertex| !prefix.has_finished(vertex)));
        }
        candidates.sort_unstable();
        candidates.dedup();
        candidates
    }

    fn census_after_finishing(&mut self, prefix: &Prefix, vertex: Vertex) -> Census {
        let mut census = prefix.census - Census::of(self.degrees[vertex]);
        // Parallel edges reach a neighbour twice, so each edge is really decided, and undone afterwards.
        for edge in self.open_edges(prefix, vertex) {
            let degrees = &mut self.degrees[edge.to];
            census -= Census::of(*degrees);
            *degrees = degrees.decide(edge.forced);
            census += Census::of(*degrees);
        }
        for edge in self.open_edges(prefix, vertex) {
            self.degrees[edge.to] = self.degrees[edge.to].undecide(edge.forced);
        }
        census
    }

    /// Leaves at most the beam's width of `extensions`, the cheapest first, and no two with the same vertices.
    fn keep_cheapest(&mut self, extensions: &mut Vec<Extension>) {
        // The bits of positive floats order as the floats do. The hash breaks ties, differently for each seed.
        extensions.sort_unstable_by_key(|extension| (extension.score.to_bits(), extension.hash));
        self.kept.clear();
        extensions.retain(|extension| {
            extension.work.is_finite()
                && self.kept.len() < self.width
                && self.kept.insert(extension.hash)
        });
    }

    fn extend_all(&mut self, mut parents: Vec<Prefix>, extensions: &[Extension]) -> Vec<Prefix> {
        let mut children_left = vec![0; parents.len()];
        for extension in extensions {
            children_left[extension.parent] += 1;
        }
        let mut children = Vec::with_capacity(extensions.len());
        for extension in extensions {
            // A parent's last child takes it over, which saves a copy.
            children_left[extension.parent] -= 1;
            let mut child = if children_left[extension.parent] == 0 {
                std::mem::take(&mut parents[extension.parent])
            } else {
                parents[extension.parent].clone()
            };
            self.extend(&mut child, extension);
            children.push(child);
        }
        children
    }

    fn extend(&mut self, prefix: &mut Prefix, extension: &Extension) {
        let vertex = extension.vertex;
        let mut touched = std::mem::take(&mut prefix.touched);
        touched.retain(|other| other.vertex != vertex);
        for edge in self.open_edges(prefix, vertex) {
            match touched.iter_mut().find(|other| other.vertex == edge.to) {
                Some(other) => other.degrees = other.degrees.decide(edge.forced),
                None => touched.push(TouchedVertex {
                    vertex: edge.to,
                    degrees: self.untouched[edge.to].decide(edge.forced),
                }),
            }
        }
        self.trail.push(TrailEntry {
            vertex,
            previous: prefix.last,
        });
        prefix.mark_finished(vertex);
        prefix.touched = touched;
        prefix.census = extension.census;
        prefix.work = extension.work;
        prefix.hash = extension.hash;
        prefix.last = Some(self.trail.len() - 1);
    }

    /// The edges of `vertex` that `prefix` has not decided. The iterator does not borrow the beam.
    fn open_edges<'p>(
        &self,
        prefix: &'p Prefix,
        vertex: Vertex,
    ) -> impl Iterator<Item = OpenEdge> + use<'a, 'p> {
        let edges = &self.graph.edges;
        self.incidence
            .at(vertex)
            .iter()
            .map(move |&edge| OpenEdge {
                to: edges[edge].other_end(vertex),
                forced: edges[edge].forced,
            })
            .filter(|edge| !prefix.has_finished(edge.to))
    }

    fn vertices_of(&self, prefix: &Prefix) -> Vec<Vertex> {
        let mut vertices = Vec::new();
        let mut next = prefix.last;
        while let Some(index) = next {
            vertices.push(self.trail[index].vertex);
            next = self.trail[index].previous;
        }
        vertices.reverse();
        vertices
    }
}

fn is_hub(degrees: Degrees) -> bool {
    degrees.left > HUB_DEGREE
}
