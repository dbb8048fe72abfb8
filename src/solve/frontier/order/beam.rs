//! Builds an order a vertex at a time: finishing a vertex decides all of its remaining edges. Of the ways to finish
//! one more, only the cheapest few are carried on.

use rustc_hash::FxHashSet;

use super::{census::Census, model::CostModel};
use crate::{
    grid::Vertex,
    solve::{
        Budget, Stop,
        frontier::graph::{Degrees, Incidence, Multigraph},
    },
};

/// A vertex with more edges left than this is neither finished nor followed: it would reach the whole graph.
const HUB_DEGREE: u32 = 16;

#[derive(Clone, Default)]
struct Prefix {
    /// A bit for each vertex.
    finished: Vec<u64>,
    /// The vertices that are touched and not finished.
    touched: Vec<(Vertex, Degrees)>,
    census: Census,
    work: f64,
    /// Stands for the set of finished vertices.
    hash: u64,
    /// Its last entry in the trail.
    last: Option<usize>,
}

impl Prefix {
    fn has_finished(&self, vertex: Vertex) -> bool {
        self.finished[vertex / 64] >> (vertex % 64) & 1 != 0
    }
}

struct Extension {
    parent: usize,
    vertex: Vertex,
    census: Census,
    work: f64,
    /// The work so far, and some of what the frontier is about to cost.
    score: f64,
}

struct Beam<'a> {
    graph: &'a Multigraph,
    incidence: Incidence,
    model: &'static CostModel,
    untouched: Vec<Degrees>,
    /// The degrees in the partial order at hand.
    degrees: Vec<Degrees>,
    /// Each finished vertex, with the entry before it.
    trail: Vec<(Vertex, Option<usize>)>,
}

/// The vertices in the order in which to finish them, or `None` if every frontier grew too wide.
pub fn search(
    graph: &Multigraph,
    width: usize,
    seed: u64,
    budget: &Budget,
) -> Result<Option<Vec<Vertex>>, Stop> {
    let (vertices, untouched) = (graph.vertices.len(), Degrees::all(graph));
    let (incidence, model) = (graph.incidence(), CostModel::of(graph));
    let mut beam = Beam {
        graph,
        incidence,
        model,
        degrees: untouched.clone(),
        untouched,
        trail: Vec::new(),
    };
    let mut rng = fastrand::Rng::with_seed(seed);
    let keys: Vec<u64> = (0..vertices).map(|_| rng.u64(..)).collect();
    let mut partials = vec![Prefix {
        finished: vec![0; vertices.div_ceil(64)],
        ..Prefix::default()
    }];
    let (mut choices, mut seen) = (Vec::new(), FxHashSet::default());
    for _ in 0..vertices {
        budget.check()?;
        choices.clear();
        partials
            .iter()
            .enumerate()
            .for_each(|(parent, partial)| beam.add_choices(parent, partial, &mut choices));
        let hash = |choice: &Extension| partials[choice.parent].hash ^ keys[choice.vertex];
        choices.sort_unstable_by_key(|choice| (choice.score.to_bits(), hash(choice)));
        seen.clear();
        choices.retain(|choice| {
            choice.work.is_finite() && seen.len() < width && seen.insert(hash(choice))
        });

        let mut heirs = vec![0; partials.len()];
        choices.iter().for_each(|choice| heirs[choice.parent] += 1);
        let child = |choice: &Extension| {
            heirs[choice.parent] -= 1;
            let parent = &mut partials[choice.parent];
            let mut child = if heirs[choice.parent] == 0 {
                std::mem::take(parent)
            } else {
                parent.clone()
            };
            child.hash ^= keys[choice.vertex];
            beam.finish(&mut child, choice);
            child
        };
        partials = choices.iter().map(child).collect();
    }
    Ok(partials.first().map(|best| {
        let entries = std::iter::successors(best.last, |&entry| beam.trail[entry].1);
        let mut order: Vec<Vertex> = entries.map(|entry| beam.trail[entry].0).collect();
        order.reverse();
        order
    }))
}

impl Beam<'_> {
    /// The undecided edges of `vertex`: where each leads, and whether it is forced.
    fn open_edges<'a>(
        graph: &'a Multigraph,
        incidence: &'a Incidence,
        partial: &'a Prefix,
        vertex: Vertex,
    ) -> impl Iterator<Item = (Vertex, bool)> + Clone {
        let edges = incidence.at(vertex).iter().map(move |&edge| {
            (
                graph.edges[edge].other_end(vertex),
                graph.edges[edge].forced,
            )
        });
        edges.filter(|&(other, _)| !partial.has_finished(other))
    }

    fn candidates(&self, partial: &Prefix) -> Vec<Vertex> {
        if let Some(&(spent, _)) = partial
            .touched
            .iter()
            .find(|(_, degrees)| degrees.left == 0)
        {
            return vec![spent];
        }
        let mut near = Vec::new();
        for &(vertex, _) in partial
            .touched
            .iter()
            .filter(|(_, degrees)| degrees.left <= HUB_DEGREE)
        {
            near.push(vertex);
            let beyond = Self::open_edges(self.graph, &self.incidence, partial, vertex)
                .map(|(other, _)| other);
            near.extend(beyond.filter(|&other| {
                self.degrees[other].decided == 0 && self.degrees[other].left <= HUB_DEGREE
            }));
        }
        if near.is_empty() {
            near.extend((0..self.degrees.len()).filter(|&vertex| !partial.has_finished(vertex)));
        }
        near.sort_unstable();
        near.dedup();
        near
    }

    fn add_choices(&mut self, parent: usize, partial: &Prefix, choices: &mut Vec<Extension>) {
        partial
            .touched
            .iter()
            .for_each(|&(vertex, degrees)| self.degrees[vertex] = degrees);
        for vertex in self.candidates(partial) {
            let edges = Self::open_edges(self.graph, &self.incidence, partial, vertex);
            let mut census = partial.census - self.degrees[vertex].census();
            for (other, forced) in edges.clone() {
                census = census - self.degrees[other].census();
                self.degrees[other] = self.degrees[other].decide(forced);
                census = census + self.degrees[other].census();
            }
            edges.for_each(|(other, forced)| {
                self.degrees[other] = self.degrees[other].undecide(forced)
            });
            let [before, after] = [partial.census, census].map(|census| self.model.work.at(census));
            let work = partial.work + before.max(after) * f64::from(self.degrees[vertex].left);
            choices.push(Extension {
                parent,
                vertex,
                census,
                work,
                score: work + 8.0 * after,
            });
        }
        partial
            .touched
            .iter()
            .for_each(|&(vertex, _)| self.degrees[vertex] = self.untouched[vertex]);
    }

    fn finish(&mut self, partial: &mut Prefix, choice: &Extension) {
        let mut touched = std::mem::take(&mut partial.touched);
        touched.retain(|&(vertex, _)| vertex != choice.vertex);
        for (other, forced) in Self::open_edges(self.graph, &self.incidence, partial, choice.vertex)
        {
            match touched.iter_mut().find(|(vertex, _)| *vertex == other) {
                Some((_, degrees)) => *degrees = degrees.decide(forced),
                None => touched.push((other, self.untouched[other].decide(forced))),
            }
        }
        partial.finished[choice.vertex / 64] |= 1 << (choice.vertex % 64);
        self.trail.push((choice.vertex, partial.last));
        (partial.touched, partial.census, partial.work) = (touched, choice.census, choice.work);
        partial.last = Some(self.trail.len() - 1);
    }
}
