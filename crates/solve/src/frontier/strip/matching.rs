//! Finds the edges that a shorter board has in common with the trunk.

use std::ops::Range;

use gridsweep_base::sort_indices;
use gridsweep_frontier::{
    graph::{Degrees, Edge, EdgeId, Multigraph, Position},
    layers::first_closing_step,
};
use rustc_hash::FxHashMap;

use super::gap::{Along, Gap};
use crate::grid::Vertex;

/// The identity of a vertex, which holds across boards of different lengths.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum VertexId {
    At(Position),
    /// The number of an added vertex among the added ones.
    Added(usize),
}

fn ids_of(graph: &Multigraph, gap: Option<Gap>) -> impl Iterator<Item = VertexId> {
    let mut added = 0;
    graph.vertices.iter().map(move |vertex| match vertex.place {
        Some(position) => VertexId::At(gap.map_or(position, |gap| gap.open(position))),
        None => {
            added += 1;
            VertexId::Added(added)
        }
    })
}

/// The trunk's graph and order, for looking things up.
pub struct Matcher {
    vertices: FxHashMap<VertexId, Vertex>,
    degrees: Vec<Degrees>,
    /// The two vertices of each step, the lower first, and whether its edge is forced.
    steps: Vec<([Vertex; 2], bool)>,
    /// The first step between two vertices.
    positions: FxHashMap<[Vertex; 2], usize>,
    /// The steps of each vertex's edges, in order.
    steps_at: Vec<Vec<usize>>,
    /// For each line, the steps that touch it or an earlier one end before this step.
    finished_by: Vec<usize>,
    /// For each step, the last line that the steps before it touch.
    reached_before: Vec<u32>,
    first_closing_step: usize,
}

/// How another graph follows the trunk.
pub struct Match {
    /// The graph's edges in the trunk's order, and then those that the trunk lacks.
    pub order: Vec<EdgeId>,
    /// The steps of the trunk before which its layers hold all of the graph's states, and have closed the same cycles.
    pub shared: Range<usize>,
    /// How many of the trunk's steps before those are in the gap, and so not in `order`.
    pub left_out: usize,
    /// The graph's number for each vertex of the trunk that it has.
    pub numbers: FxHashMap<Vertex, Vertex>,
}

impl Matcher {
    pub fn new(trunk: &Multigraph, order: &[EdgeId], along: Along) -> Self {
        let mut matcher = Self {
            vertices: ids_of(trunk, None).zip(0..).collect(),
            degrees: Degrees::all(trunk),
            steps: Vec::new(),
            positions: FxHashMap::default(),
            steps_at: vec![Vec::new(); trunk.vertices.len()],
            finished_by: Vec::new(),
            reached_before: vec![0],
            first_closing_step: first_closing_step(trunk, order),
        };
        let mut reached = 0;
        for (step, &edge) in order.iter().enumerate() {
            let edge = trunk.edges[edge];
            matcher.steps.push((sorted(edge.ends), edge.forced));
            matcher.positions.entry(sorted(edge.ends)).or_insert(step);
            for end in edge.ends {
                matcher.steps_at[end].push(step);
                if let Some(place) = trunk.vertices[end].place {
                    reached = reached.max(along.line_of(place));
                    matcher.finished_by.resize(reached as usize + 1, 0);
                    matcher.finished_by[along.line_of(place) as usize] = step + 1;
                }
            }
            matcher.reached_before.push(reached);
        }
        for line in 1..matcher.finished_by.len() {
            matcher.finished_by[line] =
                matcher.finished_by[line].max(matcher.finished_by[line - 1]);
        }
        matcher
    }

    /// Returns `None` if the graph has a gap, and is not like the trunk up to the end of that.
    pub fn follow(&self, graph: &Multigraph, gap: Option<Gap>) -> Option<Match> {
        let mut numbers = FxHashMap::default();
        let mut twins = Vec::new();
        for (vertex, id) in ids_of(graph, gap).enumerate() {
            // No two vertices may stand for the same one.
            let twin = self.vertices.get(&id).copied();
            twins.push(twin.filter(|&twin| *numbers.entry(twin).or_insert(vertex) == vertex));
        }
        let follower = Follower {
            trunk: self,
            graph,
            gap,
            twins,
            degrees: Degrees::all(graph),
        };
        let steps = Vec::from_iter((0..graph.edges.len()).map(|edge| follower.step_of(edge)));
        let mut order = Vec::from_iter(0..graph.edges.len());
        sort_indices(&mut order, &|edge| steps[edge]);

        let first = match gap {
            Some(gap) => *self.finished_by.get((gap.head + gap.lines) as usize)?,
            None => 0,
        };
        let (before, after) = order.split_at(order.partition_point(|&edge| steps[edge] < first));
        if gap.is_some_and(|gap| !follower.is_like_trunk_across(gap, before, first)) {
            return None;
        }
        let left_out = first.checked_sub(before.len())?;
        let is_shared = |&(&edge, step): &(&EdgeId, usize)| follower.is_step(edge, step);
        let mut last = first + after.iter().zip(first..).take_while(is_shared).count();

        let closing = first_closing_step(graph, &order);
        let closing = before
            .get(closing)
            .map_or(closing + left_out, |&edge| steps[edge]);
        if closing != self.first_closing_step {
            last = last.min(closing).min(self.first_closing_step);
        }
        // The rest must have an edge.
        let end = (last + 1).min(order.len() + left_out);
        Some(Match {
            order,
            shared: first..end,
            left_out,
            numbers,
        })
    }
}

/// A graph whose vertices have been looked up in the trunk.
struct Follower<'a> {
    trunk: &'a Matcher,
    graph: &'a Multigraph,
    gap: Option<Gap>,
    /// The trunk's number for each vertex.
    twins: Vec<Option<Vertex>>,
    degrees: Vec<Degrees>,
}

impl Follower<'_> {
    fn ends_in_trunk(&self, edge: EdgeId) -> Option<[Vertex; 2]> {
        let [one, other] = self.graph.edges[edge].ends;
        Some(sorted([self.twins[one]?, self.twins[other]?]))
    }

    /// The end in the tail, if the edge joins the tail to the head. It stands for the trunk's edges into the gap.
    fn end_after_gap(&self, edge: EdgeId) -> Option<Vertex> {
        let [one, other] = self.graph.edges[edge].ends;
        let is_in_tail = |end: Vertex| Some(self.gap?.is_in_tail(self.graph.vertices[end].place?));
        match (is_in_tail(one)?, is_in_tail(other)?) {
            (true, false) => Some(one),
            (false, true) => Some(other),
            _ => None,
        }
    }

    /// The step at which the trunk has the edge, or `usize::MAX`.
    fn step_of(&self, edge: EdgeId) -> usize {
        let step = match self.end_after_gap(edge) {
            Some(end) => self.twins[end].and_then(|twin| self.trunk.steps_at[twin].first()),
            None => self
                .ends_in_trunk(edge)
                .and_then(|ends| self.trunk.positions.get(&ends)),
        };
        step.copied().unwrap_or(usize::MAX)
    }

    /// Whether the trunk decides the edge at `step`, and rules out no state that the graph can have there.
    fn is_step(&self, edge: EdgeId, step: usize) -> bool {
        let Edge { ends, forced, .. } = self.graph.edges[edge];
        let is_covered = |end: Vertex| {
            self.twins[end].is_some_and(|twin| self.trunk.degrees[twin].extends(self.degrees[end]))
        };
        let in_trunk = self.ends_in_trunk(edge).map(|ends| (ends, forced));
        in_trunk.is_some()
            && in_trunk.as_ref() == self.trunk.steps.get(step)
            && ends.into_iter().all(is_covered)
    }

    /// Whether `edges` are the trunk's steps before `first`, apart from those of the gap.
    fn is_like_trunk_across(&self, gap: Gap, edges: &[EdgeId], first: usize) -> bool {
        let mut decided = vec![0; self.twins.len()];
        for &edge in edges {
            if self.end_after_gap(edge).is_none() && !self.is_step(edge, self.step_of(edge)) {
                return false;
            }
            for end in self.graph.edges[edge].ends {
                decided[end] += 1;
            }
        }
        let is_as_far = |vertex: Vertex| {
            let steps = self.twins[vertex].map_or(&[][..], |twin| &self.trunk.steps_at[twin]);
            let decided_in_trunk = steps.partition_point(|&step| step < first);
            let left = self.degrees[vertex].left as usize - decided[vertex];
            match self.graph.vertices[vertex].place {
                Some(place) => {
                    decided[vertex] == decided_in_trunk && (left == 0 || gap.is_in_tail(place))
                }
                // An apex may have edges into the gap.
                None => steps.len() - decided_in_trunk >= left,
            }
        };
        self.trunk.reached_before[first] <= gap.length && (0..decided.len()).all(is_as_far)
    }
}

fn sorted([one, other]: [Vertex; 2]) -> [Vertex; 2] {
    [one.min(other), one.max(other)]
}
