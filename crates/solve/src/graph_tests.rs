//! Every solver that takes graphs against `backtrack`, on random graphs and with riders.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use super::{
    Problem, Query, Question, Solver, Start,
    tests::{COUNTS, countable, from_every_square, random_problem, values, with_lengths},
};
use crate::{
    QuestionExt,
    grid::{Grid, Moves, Network, Square, Vertex},
};

fn graph(vertex_count: usize, edges: &[[Vertex; 2]]) -> Grid {
    let names = (0..vertex_count).map(|vertex| vertex.to_string());
    Grid::of_network(Network::new(names.collect(), edges)).unwrap()
}

/// Sparse graphs are often disconnected, and dense ones have twins.
fn random_graph(seed: u64, question: Question) -> Problem {
    let mut rng = fastrand::Rng::with_seed(seed);
    let (most_vertices, density) = rng.choice([(14, 0.15), (10, 0.35), (7, 0.8)]).unwrap();
    let vertex_count = rng.usize(1..=most_vertices);
    let mut edges = Vec::new();
    for other in 0..vertex_count {
        for one in 0..other {
            if rng.f64() < density {
                edges.push([one, other]);
            }
        }
    }
    let goal = vec![Network::square_of(rng.usize(..vertex_count))];
    from_every_square(graph(vertex_count, &edges), Moves::Edges, question, goal)
}

fn with_total(mut problem: Problem) -> Problem {
    if problem.rules.question.has_total() {
        problem.queries.push(Query {
            start: Start::Any,
            goal: None,
        });
    }
    problem
}

fn on_graphs() -> impl Strategy<Value = Problem> {
    (any::<u64>(), select(&COUNTS[..]))
        .prop_map(|(seed, question)| with_total(random_graph(seed, question)))
}

fn with_riders() -> impl Strategy<Value = Problem> {
    let pieces = select(&["rook", "bishop", "bishop+knight", "0:1+1:2"][..]);
    (any::<u64>(), pieces, select(&COUNTS[..])).prop_map(|(seed, pieces, question)| {
        with_total(random_problem(seed, 3, pieces.parse().unwrap(), question))
    })
}

/// The same problem, on the list of its moves.
fn as_graph(board: &Problem) -> Problem {
    let squares = Vec::from_iter(board.grid.open_squares());
    let vertex = |square: Square| squares.binary_search(&square).unwrap();
    let mut edges = Vec::new();
    for &from in &squares {
        let later = board.moves_from(from).filter(|&to| to > from);
        edges.extend(later.map(|to| [vertex(from), vertex(to)]));
    }
    let goal = board.goal(board.queries[0]).iter();
    let goal = goal
        .map(|&square| Network::square_of(vertex(square)))
        .collect();
    from_every_square(
        graph(squares.len(), &edges),
        Moves::Edges,
        board.rules.question,
        goal,
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn counters_agree_on_graphs_and_with_riders(problem in with_lengths(prop_oneof![3 => on_graphs(), 1 => with_riders()])) {
        let expected = values("backtrack", &problem, 1);
        for name in ["bitboard", "frontier", "frontier-recount", "memoized"] {
            if name == "memoized" && crate::count::Memoized.supports(&problem).is_err() {
                continue;
            }
            prop_assert_eq!(&values(name, &problem, 2), &expected, "{}", name);
        }
    }

    #[test]
    fn a_board_and_its_edge_list_have_the_same_counts(board in countable().prop_filter("it has no square", |board| !board.queries.is_empty())) {
        prop_assert_eq!(values("frontier", &as_graph(&board), 1), values("bitboard", &board, 1));
    }
}
