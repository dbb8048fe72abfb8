//! The classes of walks that symmetries and reversal turn into each other.
//!
//! A cycle of a graph has no direction, which takes care of reversal. By Burnside's lemma, the number of classes is then
//! the mean, over the symmetries, of the walks that each one leaves unchanged.
//!
//! The lemma needs a set of walks that the symmetries map onto itself. With `--via`, that is the walks that visit all of
//! any one image of the required squares. They are counted by inclusion and exclusion over those images.

use std::collections::{BTreeMap, BTreeSet};

use gridsweep_frontier::graph::Multigraph;

use super::{
    quotient::{Permutation, Unchanged},
    sum::CycleSum,
    via,
};
use crate::{
    Problem, Query, QueryExt, QuestionExt, Start,
    grid::{MoveGraph, Symmetry, Vertex},
};

/// The classes of the problem's total. `graph` has the vertices and edges of `moves`.
pub fn classes(problem: &Problem, moves: &MoveGraph, graph: &Multigraph) -> CycleSum {
    let group = Group::of(problem, moves);
    let via = problem.via.iter().map(|&square| moves.vertex(square));
    let question = problem.rules.question;
    let mut sum = CycleSum::over(group.0.len());
    for (term, weight) in group.terms(&via.collect()) {
        if term.symmetry == Group::IDENTITY {
            let via = Vec::from_iter(term.required.iter().map(|&vertex| moves.squares()[vertex]));
            let walks = via::walk_graphs(problem, Query::new(Start::Any, None), &via);
            sum.add_walks(walks, 1, weight);
            continue;
        }
        let mut graph = graph.clone();
        for (vertex, info) in graph.vertices.iter_mut().enumerate() {
            info.required = question.covers_grid() || term.required.contains(&vertex);
        }
        let unchanged = Unchanged {
            graph: &graph,
            symmetry: &group.0[term.symmetry],
            size: problem.grid.size(),
            is_closed: question.is_closed(),
        };
        unchanged.add_to(&mut sum, weight);
    }
    sum
}

/// The walks that a symmetry leaves unchanged, and that visit some vertices.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct FixedWalks {
    /// An index into the group.
    symmetry: usize,
    required: BTreeSet<Vertex>,
}

/// The symmetries of a grid, in ascending order. Those that move its open squares alike are one.
struct Group(Vec<Permutation>);

impl Group {
    const IDENTITY: usize = 0;

    fn of(problem: &Problem, moves: &MoveGraph) -> Self {
        let mut permutations = BTreeSet::new();
        for symmetry in Symmetry::all_of(&problem.grid) {
            let images = moves.squares().iter().map(|&square| symmetry.apply(square));
            permutations.insert(images.map(|image| moves.vertex(image)).collect());
        }
        Self(Vec::from_iter(permutations))
    }

    /// The terms of Burnside's sum with their weights. Terms that must be equal are merged.
    fn terms(&self, via: &BTreeSet<Vertex>) -> BTreeMap<FixedWalks, i32> {
        let images = BTreeSet::from_iter(self.0.iter().map(|symmetry| image(via, symmetry)));
        let mut terms = BTreeMap::new();
        for (symmetry, permutation) in self.0.iter().enumerate() {
            let conjugates = self.conjugates(permutation);
            for subset in 1..1_u32 << images.len() {
                let mut required = BTreeSet::new();
                for (index, image) in images.iter().enumerate() {
                    if subset >> index & 1 == 1 {
                        required.extend(image);
                    }
                }
                // An unchanged walk visits whole orbits, and no orbit has over four vertices.
                for _ in 1..4 {
                    required.extend(image(&required, permutation));
                }
                // Each symmetry maps the walks of a term onto those of another, so the least stands for them all.
                let equals = self.0.iter().zip(&conjugates);
                let equals = equals.map(|(by, &conjugate)| FixedWalks {
                    symmetry: conjugate,
                    required: image(&required, by),
                });
                let least = equals.min().unwrap_or(FixedWalks { symmetry, required });
                let sign = if subset.count_ones() % 2 == 1 { 1 } else { -1 };
                *terms.entry(least).or_default() += sign;
            }
        }
        terms.retain(|_, weight| *weight != 0);
        terms
    }

    /// For each symmetry h, the index of h g h⁻¹, where g is `symmetry`.
    fn conjugates(&self, symmetry: &Permutation) -> Vec<usize> {
        let mut indices = Vec::new();
        for by in &self.0 {
            let mut conjugate = vec![0; symmetry.len()];
            for (vertex, &image) in symmetry.iter().enumerate() {
                conjugate[by[vertex]] = by[image];
            }
            indices.push(self.0.binary_search(&conjugate).expect("a group is closed"));
        }
        indices
    }
}

fn image(vertices: &BTreeSet<Vertex>, symmetry: &Permutation) -> BTreeSet<Vertex> {
    vertices.iter().map(|&vertex| symmetry[vertex]).collect()
}
