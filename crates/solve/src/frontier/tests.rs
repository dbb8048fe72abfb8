//! Tests of the cases that the tests shared by all solvers cannot reach.

use gridsweep_base::{Count, CountExt, Leftovers, LengthRange};
use gridsweep_frontier::{
    engine::WorkProgress,
    graph::{Multigraph, VertexInfo, Wanted},
    order::OrderVariant,
    ordered_graph::OrderedGraph,
};
use num_bigint::BigUint;
use proptest::{prelude::*, test_runner::RngSeed};

use super::reduction::{OrderedReduction, Reducer};
use crate::{
    Problem, Query, Question, Rules,
    tests::{PLENTY, budget, countable, counts},
};

fn as_tours(problem: Problem) -> Problem {
    let queries = problem
        .queries
        .iter()
        .map(|&query| Query {
            goal: None,
            ..query
        })
        .collect();
    Problem {
        rules: Rules {
            lengths: Default::default(),
            question: Question::Tours,
            ..problem.rules
        },
        queries,
        ..problem
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// A small count never spills of its own accord, so each part is sent to the disk by hand.
    #[test]
    fn layers_on_disk_give_the_counts_of_layers_in_memory(problem in countable()) {
        let mut problem = problem;
        problem.rules.lengths = Default::default();
        let folder = tempfile::tempdir().unwrap();
        let budget = budget(PLENTY).spilling(Some(folder.path().into()), Leftovers::Resume);
        let reduction = Reducer::new(&problem).reduce(&problem.queries);
        let mut parts = Vec::new();
        for part in reduction.parts {
            let graph = OrderedGraph::new(part.graph, part.wanted, OrderVariant::First, &budget).unwrap();
            parts.push(graph.count_on_disk(budget.spill().unwrap(), &mut WorkProgress::default(), &budget).unwrap());
        }
        let expected = counts("backtrack", &problem, 1).into_iter().map(Count::into_big);
        prop_assert_eq!((reduction.assemble)(&parts), Vec::from_iter(expected));
        prop_assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);
    }

    /// No count that `backtrack` can list outgrows a word. With k copies of each edge, each tour stands for k^n.
    #[test]
    fn counts_that_outgrow_their_words_still_match_backtrack(
        problem in countable().prop_map(as_tours).prop_filter(
            "it needs long tours",
            |problem| problem.queries.len() >= 8 && counts("backtrack", problem, 1).iter().any(|count| *count > 0.into()),
        ),
        copies in 10..40_u32,
    ) {
        let mut reduction = Reducer::new(&problem).reduce(&problem.queries);
        for part in &mut reduction.parts {
            for edge in part.graph.edges.clone() {
                for _ in 1..copies {
                    part.graph.add_edge(edge.ends, false);
                }
            }
        }
        let budget = budget(PLENTY);
        let ordered = OrderedReduction::new(reduction, OrderVariant::First, &budget).unwrap();
        let counted = ordered.count(&mut WorkProgress::default(), &budget).unwrap().counts;
        let factor = BigUint::from(copies).pow(problem.queries.len() as u32);
        let listed = counts("backtrack", &problem, 1);
        let expected: Vec<_> = listed.into_iter().map(|count| count.as_big() * &factor).collect();
        prop_assert_eq!(counted, expected);
    }
}

/// A quotient gives an edge thousands of moves, so a long corridor has more than a `u32` holds.
#[test]
fn a_corridor_of_very_many_moves_is_too_long() {
    let ring = [[0, 1], [1, 2], [2, 3], [3, 0]];
    let path_beside_it = [[0, 4], [4, 5], [5, 6], [6, 7], [7, 2]];
    for edges in [ring.to_vec(), [&ring[..], &path_beside_it].concat()] {
        let mut graph = Multigraph {
            lengths: Some(LengthRange { min: 0, max: 100 }),
            ..Multigraph::default()
        };
        for _ in 0..=*edges.as_flattened().iter().max().unwrap() {
            graph.add_vertex(VertexInfo {
                required: false,
                place: None,
            });
        }
        for ends in edges {
            let edge = graph.add_edge(ends, false);
            graph.edges[edge].moves = 1 << 31;
        }
        let budget = budget(PLENTY);
        let graph = OrderedGraph::new(graph, Wanted::Total, OrderVariant::First, &budget).unwrap();
        let counts = graph.count(&mut WorkProgress::default(), &budget).unwrap();
        assert_eq!(counts.total, BigUint::ZERO);
    }
}
