//! `--via` and `--distinct`: the counters against each other, and against all walks filtered afterwards.

use std::collections::BTreeSet;

use gridsweep_base::LengthRange;
use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

use crate::{
    Listed, Problem, Query, QueryExt, Question, QuestionExt, Start, WalkList, any_walk, frontier,
    grid::{Grid, Size, Square, Symmetry},
    tests::{PLENTY, budget, countable, counts, values, with_lengths},
};

const MOVES: [&str; 8] = ["knight", "king", "4", "4", "8", "rook", "1:1", "knight+0:1"];
const TOTALS: [Question; 4] = [
    Question::Cycles,
    Question::ClosedTours,
    Question::Paths,
    Question::Tours,
];
/// Generators of each group of symmetries that a board can have, as indices into [`Symmetry::all_of`] a square: none,
/// each straight mirror, the half turn, each diagonal mirror, the quarter turn, two straight mirrors, two diagonal ones,
/// and all.
const GROUPS: [&[usize]; 10] = [
    &[],
    &[1],
    &[2],
    &[3],
    &[4],
    &[7],
    &[5],
    &[1, 2],
    &[4, 7],
    &[1, 4],
];

/// A random board whose holes are kept by the symmetries of `generators`.
fn symmetric_board(seed: u64, generators: &[usize]) -> Grid {
    let mut rng = fastrand::Rng::with_seed(seed);
    let rows = rng.usize(1..=6);
    let is_square = generators.iter().any(|&index| index >= 4);
    let size = Size::new(rows, if is_square { rows } else { rng.usize(1..=6) }).unwrap();
    let symmetries = Symmetry::all_of(&Grid::board(size));
    let share = rng.choice([0.0, 0.05, 0.15, 0.3]).unwrap();
    let mut pending = Vec::from_iter(size.squares().filter(|_| rng.f64() < share));
    let mut holes = BTreeSet::new();
    while let Some(hole) = pending.pop() {
        if holes.insert(hole) {
            pending.extend(
                generators
                    .iter()
                    .map(|&index| symmetries[index].apply(hole)),
            );
        }
    }
    Grid::from_fn(size, |square| !holes.contains(&square))
}

/// A total of distinct walks, on a board where no more than `most_loops` cycles are independent.
fn distinct_total(most_loops: usize) -> impl Strategy<Value = Problem> {
    let choices = (select(&GROUPS[..]), select(&MOVES[..]), select(&TOTALS[..]));
    (any::<u64>(), choices).prop_map(move |(seed, (generators, moves, question))| {
        let problems = (seed..).map(|seed| {
            Problem::new(
                symmetric_board(seed, generators),
                moves.parse().unwrap(),
                question,
            )
        });
        let mut small = problems.filter(|problem| {
            let squares = problem.grid.open_squares();
            let degrees: usize = squares.map(|at| problem.moves_from(at).count()).sum();
            let open = problem.grid.open_count();
            open > 0 && degrees / 2 <= open + most_loops
        });
        let mut problem = small.next().unwrap();
        problem.rules.is_distinct = true;
        problem.add_query(Start::Any, &[]);
        problem
    })
}

fn with_via(problems: impl Strategy<Value = Problem>) -> impl Strategy<Value = Problem> {
    let picks = prop::collection::vec(any::<Index>(), 1..4);
    (problems, picks).prop_map(|(mut problem, picks)| {
        let open = Vec::from_iter(problem.grid.open_squares());
        if !open.is_empty() && !problem.rules.question.covers_grid() {
            let via = BTreeSet::from_iter(picks.iter().map(|pick| *pick.get(&open)));
            problem.via = Vec::from_iter(via);
        }
        problem
    })
}

fn listed(problem: &Problem, query: Query) -> Vec<Vec<Square>> {
    let budget = budget(PLENTY);
    let mut list = WalkList::new(problem, query, &budget).unwrap();
    let mut walks = Vec::new();
    while let Some(listed) = list.advance(&budget).unwrap() {
        if let Listed::Walk(walk) = listed {
            walks.push(walk.to_vec());
        }
    }
    walks
}

/// All walks of the question, less those that miss a required square.
fn filtered_afterwards(problem: &Problem, query: Query) -> Vec<Vec<Square>> {
    let mut unfiltered = problem.clone();
    unfiltered.via.clear();
    unfiltered.rules.is_distinct = false;
    let mut walks = listed(&unfiltered, query);
    walks.retain(|walk| problem.via.iter().all(|square| walk.contains(square)));
    walks
}

/// The least image of the walk's set of moves, which its whole class shares.
fn class_of(walk: &[Square], symmetries: &[Symmetry]) -> Option<BTreeSet<[Square; 2]>> {
    let image = |symmetry: &Symmetry| {
        let moves = walk.array_windows().map(|&[from, to]| {
            let [from, to] = [symmetry.apply(from), symmetry.apply(to)];
            [from.min(to), from.max(to)]
        });
        moves.collect()
    };
    symmetries.iter().map(image).min()
}

#[test]
fn a_least_length_leaves_out_the_short_symmetric_cycles_too() {
    for (size, moves) in [("2x2", "king"), ("4x4", "4"), ("3x4", "knight+0:1")] {
        for min in 0..=14 {
            let board = Grid::board(size.parse().unwrap());
            let mut problem = Problem::new(board, moves.parse().unwrap(), Question::Cycles);
            problem.rules.is_distinct = true;
            problem.rules.lengths.range = LengthRange { min, max: min + 1 };
            problem.add_query(Start::Any, &[]);
            let expected = counts("backtrack", &problem, 1);
            assert_eq!(
                counts("frontier", &problem, 1),
                expected,
                "{size} from {min}"
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn frontier_counts_the_distinct_walks_of_backtrack(
        problem in prop_oneof![
            2 => distinct_total(10),
            1 => with_lengths(distinct_total(10)),
            1 => with_via(distinct_total(8)),
            1 => with_lengths(with_via(distinct_total(8))),
        ],
    ) {
        let expected = values("backtrack", &problem, 2);
        for name in ["frontier", "frontier-recount"] {
            prop_assert_eq!(&values(name, &problem, 1), &expected, "{}", name);
        }
    }

    #[test]
    fn frontier_counts_the_walks_of_backtrack_through_required_squares(
        mut problem in with_via(prop_oneof![countable(), with_lengths(countable())]),
    ) {
        if problem.rules.question.has_total() {
            problem.add_query(Start::Any, &[]);
        }
        prop_assert_eq!(values("frontier", &problem, 1), values("backtrack", &problem, 2));
    }

    #[test]
    fn a_list_has_one_walk_of_each_class(
        problem in prop_oneof![distinct_total(5), with_lengths(with_via(distinct_total(5)))],
    ) {
        let (query, symmetries) = (problem.queries[0], Symmetry::all_of(&problem.grid));
        let classes = |walks: &[Vec<Square>]| BTreeSet::from_iter(walks.iter().map(|walk| class_of(walk, &symmetries)));
        let walks = listed(&problem, query);
        prop_assert_eq!(classes(&walks).len(), walks.len());
        prop_assert_eq!(classes(&walks), classes(&filtered_afterwards(&problem, query)));
        prop_assert_eq!(counts("backtrack", &problem, 1), [(walks.len() as u64).into()]);
    }

    #[test]
    fn listed_drawn_and_found_walks_visit_the_required_squares(
        problem in with_via(prop_oneof![countable(), with_lengths(countable())]),
        pick in any::<Index>(),
    ) {
        prop_assume!(!problem.queries.is_empty());
        let (query, budget) = (*pick.get(&problem.queries), budget(PLENTY));
        let expected = filtered_afterwards(&problem, query);
        prop_assert_eq!(&listed(&problem, query), &expected);

        let mut rng = fastrand::Rng::with_seed(0);
        let drawn = frontier::random_walks(&problem, query, 3, f64::INFINITY, &mut rng, &budget).unwrap().unwrap();
        let found = any_walk(&problem, query, &budget).unwrap();
        prop_assert_eq!((drawn.is_empty(), found.is_none()), (expected.is_empty(), expected.is_empty()));
        for walk in drawn.iter().chain(&found) {
            prop_assert!(problem.via.iter().all(|square| walk.contains(square)), "{:?}", walk);
            prop_assert_eq!(walk[0], query.square());
        }
    }
}
