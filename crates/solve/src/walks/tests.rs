//! The walks that are listed, drawn and found, against the counts and against each other.

use std::collections::HashMap;

use gridsweep_base::{Budget, LengthRange};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::*;
use crate::{
    ClaimedWalk, Problem, Query, QueryExt, Question, QuestionExt, Spacing, frontier,
    grid::{Grid, Moves, Size, Square, Wrap},
    tests::{countable, counts, from_every_square, with_lengths},
};

fn all_walks(problem: &Problem, query: Query) -> Vec<Vec<Square>> {
    let mut walks = Vec::new();
    let budget = Budget::unlimited();
    let mut list = WalkList::new(problem, query, &budget).unwrap();
    while let Some(listed) = list.advance(&budget).unwrap() {
        if let Listed::Walk(walk) = listed {
            walks.push(walk.to_vec());
        }
    }
    walks
}

/// As `list` draws them, which on small boards is from the list, and then by way of the frontier.
fn drawn_both_ways(problem: &Problem, query: Query, count: usize) -> Vec<Vec<Vec<Square>>> {
    let mut rng = fastrand::Rng::with_seed(1);
    let budget = Budget::unlimited();
    let mut ways = vec![random_walks(problem, query, count, &mut rng, &budget).unwrap()];
    if problem.rules.question.counts_walks() {
        ways.push(
            frontier::random_walks(problem, query, count, f64::INFINITY, &mut rng, &budget)
                .unwrap()
                .unwrap(),
        );
    }
    ways
}

fn with_one_start() -> impl Strategy<Value = Problem> {
    let problems = prop_oneof![countable(), with_lengths(countable())];
    let problems = problems.prop_filter("it needs a start", |problem| !problem.queries.is_empty());
    (problems, any::<Index>())
        .prop_map(|(problem, index)| problem.with_queries(vec![*index.get(&problem.queries)]))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_list_is_in_order_and_as_long_as_the_count(problem in with_one_start()) {
        let walks = all_walks(&problem, problem.queries[0]);
        prop_assert_eq!(counts("bitboard", &problem, 1), [(walks.len() as u64).into()]);
        prop_assert!(walks.is_sorted_by(|one, next| one < next));
        for &[from, to] in walks.iter().flat_map(|walk| walk.array_windows()) {
            prop_assert!(problem.moves_from(from).any(|square| square == to));
        }
    }

    #[test]
    fn a_claimed_walk_holds_exactly_if_it_is_in_the_list(problem in with_one_start(), seed in any::<u64>()) {
        let query = problem.queries[0];
        let walks = all_walks(&problem, query);
        let holds = |listed: &[Square]| ClaimedWalk { listed, spacing: Spacing::EverySquare, problem: &problem }.fault(query).is_none();
        prop_assert!(walks.iter().all(|walk| holds(walk)));

        let mut rng = fastrand::Rng::with_seed(seed);
        let mut walk = vec![query.square()];
        while walk.len() < 20 && let Some(next) = rng.choice(Vec::from_iter(problem.moves_from(walk[walk.len() - 1]))) {
            walk.push(next);
            let mut closed = walk.clone();
            if problem.rules.question.is_closed() && next != walk[0] {
                closed.push(walk[0]);
            }
            let reversed = Vec::from_iter(closed.iter().rev().copied());
            let is_listed = walks.contains(&closed) || problem.rules.question.is_closed() && walks.contains(&reversed);
            prop_assert_eq!(holds(&walk), is_listed, "{:?}", walk);
        }
    }

    #[test]
    fn what_is_drawn_or_found_is_in_the_list(problem in with_one_start()) {
        let query = problem.queries[0];
        let walks = all_walks(&problem, query);
        for drawn in drawn_both_ways(&problem, query, 20) {
            prop_assert_eq!(drawn.len(), if walks.is_empty() { 0 } else { 20 });
            prop_assert!(drawn.iter().all(|walk| walks.binary_search(walk).is_ok()));
        }
        match any_walk(&problem, query, &Budget::unlimited()).unwrap() {
            Some(mut walk) => {
                if walks.binary_search(&walk).is_err() && problem.rules.question.is_closed() {
                    walk.reverse();
                }
                prop_assert!(walks.binary_search(&walk).is_ok());
            }
            None => prop_assert!(walks.is_empty()),
        }
    }
}

#[test]
fn random_walks_pass_a_chi_squared_test_against_the_list() {
    const DRAWS_PER_WALK: usize = 20;
    let short = LengthRange { min: 3, max: 5 };
    for (size, moves, wrap, question, range) in [
        (
            "4x5",
            Moves::KNIGHT,
            Wrap::None,
            Question::RoundTrips,
            LengthRange::ANY,
        ),
        (
            "5x5",
            Moves::KNIGHT,
            Wrap::None,
            Question::Tours,
            LengthRange::ANY,
        ),
        (
            "6x6",
            Moves::Four,
            Wrap::None,
            Question::ClosedTours,
            LengthRange::ANY,
        ),
        (
            "4x5",
            Moves::Four,
            Wrap::None,
            Question::Routes,
            LengthRange::ANY,
        ),
        (
            "3x4",
            Moves::King,
            Wrap::None,
            Question::FullRoutes,
            LengthRange::ANY,
        ),
        (
            "3x4",
            Moves::Four,
            Wrap::Both,
            Question::Cycles,
            LengthRange::ANY,
        ),
        ("5x5", Moves::KNIGHT, Wrap::None, Question::Paths, short),
        (
            "5x6",
            Moves::Four,
            Wrap::None,
            Question::ShortestRoutes,
            LengthRange::ANY,
        ),
    ] {
        let size: Size = size.parse().unwrap();
        let grid = Grid::board(size).wrapped(wrap);
        let mut problem = from_every_square(grid, moves, question, vec![size.far_corner()]);
        problem.rules.lengths.range = range;
        let query = problem.queries[0];
        let walks = all_walks(&problem, query);
        assert!(walks.len() > 100, "{size} {question}");

        for drawn in drawn_both_ways(&problem, query, DRAWS_PER_WALK * walks.len()) {
            let mut times: HashMap<&[Square], f64> =
                walks.iter().map(|walk| (&walk[..], 0.0)).collect();
            for walk in drawn {
                *times.get_mut(&walk[..]).expect("it is in the list") += 1.0;
            }
            let expected = DRAWS_PER_WALK as f64;
            let statistic: f64 = times
                .values()
                .map(|times| (times - expected).powi(2) / expected)
                .sum();
            let share_below = ChiSquared::new(walks.len() as f64 - 1.0)
                .unwrap()
                .cdf(statistic);
            assert!(
                (0.001..0.999).contains(&share_below),
                "{size} {question}: {share_below}"
            );
        }
    }
}

#[test]
fn every_square_of_the_chessboard_has_its_tours() {
    for (question, squares) in [(Question::Tours, 64), (Question::ClosedTours, 65)] {
        let board = Grid::board(Size::new(8, 8).unwrap());
        let problem = from_every_square(board, Moves::KNIGHT, question, Vec::new());
        for &query in &problem.queries {
            let mut tour = any_walk(&problem, query, &Budget::unlimited())
                .unwrap()
                .unwrap();
            assert_eq!((tour[0], tour.len()), (query.square(), squares));
            assert!(
                tour.array_windows()
                    .all(|&[from, to]| problem.moves_from(from).any(|next| next == to))
            );
            tour.sort();
            tour.dedup();
            assert_eq!(tour.len(), 64);
        }
    }
}

/// Backtracking alone would not finish on any of these.
#[test]
fn walks_that_leave_out_few_squares_are_found() {
    for (size, moves, question, length) in [
        ("10x10", Moves::KNIGHT, Question::Paths, 97),
        ("12x12", Moves::KNIGHT, Question::Paths, 140),
        ("10x10", Moves::KNIGHT, Question::Cycles, 96),
        ("10x10", Moves::KNIGHT, Question::Routes, 96),
        ("12x12", Moves::Four, Question::Routes, 140),
    ] {
        let size: Size = size.parse().unwrap();
        let mut problem =
            from_every_square(Grid::board(size), moves, question, vec![size.far_corner()]);
        problem.rules.lengths.range = LengthRange {
            min: length,
            max: length,
        };
        let query = problem.queries[0];
        let walk = any_walk(&problem, query, &Budget::unlimited())
            .unwrap()
            .unwrap();
        let walk = ClaimedWalk {
            listed: &walk,
            spacing: Spacing::EverySquare,
            problem: &problem,
        };
        assert_eq!(walk.fault(query), None, "{size} {question}");
    }
}

#[test]
fn a_cylinder_of_four_rows_has_a_closed_tour_only_if_it_is_odd() {
    for (cols, has_tour) in [(20, false), (21, true)] {
        let board = Grid::board(Size::new(4, cols).unwrap()).wrapped(Wrap::Cols);
        let problem = from_every_square(board, Moves::KNIGHT, Question::ClosedTours, Vec::new());
        let tour = any_walk(&problem, problem.queries[0], &Budget::unlimited()).unwrap();
        assert_eq!(tour.is_some(), has_tour);
    }
}
