//! Every solver against the others, on random grids with holes and thin walls.

use std::sync::Arc;

use gridsweep_base::{Budget, Count, CountExt, Interrupt, LengthRange, Lengths, Stop};
use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

use super::*;
use crate::grid::{Grid, Moves, Side, Size, Square, Steps, Wrap, directions};

const MOVES: [&str; 9] = [
    "knight", "king", "camel", "zebra", "0:2", "1:1", "4", "8", "8-cut",
];
pub(super) const COUNTS: [Question; 7] = [
    Question::RoundTrips,
    Question::Cycles,
    Question::Tours,
    Question::ClosedTours,
    Question::Routes,
    Question::FullRoutes,
    Question::Paths,
];
pub(super) const PLENTY: u64 = 1 << 32;

pub(super) fn budget(memory: u64) -> Budget {
    Budget::new(None, memory, Interrupt::default(), Arc::default())
}

fn solver(name: &str) -> Arc<dyn Solver> {
    built_in_solver(name).unwrap()
}

fn answers(
    solver: &dyn Solver,
    problem: &Problem,
    threads: usize,
    budget: &Budget,
) -> Result<Vec<Answer>, Stop> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .unwrap()
        .install(|| {
            let mut prepared = solver.prepare(problem, budget)?;
            problem
                .queries
                .iter()
                .map(|&query| prepared.answer(query, budget))
                .collect()
        })
}

pub(super) fn counts(name: &str, problem: &Problem, threads: usize) -> Vec<Count> {
    answers(&*solver(name), problem, threads, &budget(PLENTY))
        .unwrap()
        .into_iter()
        .map(|answer| answer.value.count())
        .collect()
}

pub(super) fn from_every_square(
    grid: Grid,
    moves: Moves,
    question: Question,
    goal: Vec<Square>,
) -> Problem {
    let goal_number = question.needs_goal().then_some(0);
    let queries = grid
        .open_squares()
        .map(|at| Query {
            start: Start::At(at),
            goal: goal_number,
        })
        .collect();
    Problem {
        goals: crate::Goals::Listed(vec![Goal::at(goal)]).into(),
        queries,
        ..Problem::with_rules(Arc::new(grid), Rules::new(moves, question))
    }
}

pub(super) fn random_problem(
    seed: u64,
    longest_side: usize,
    moves: Moves,
    question: Question,
) -> Problem {
    let mut rng = fastrand::Rng::with_seed(seed);
    let size = Size::new(rng.usize(1..=longest_side), rng.usize(1..=longest_side)).unwrap();
    let (holes, thin_walls) = (
        rng.choice([0.0, 0.1, 0.25, 0.4]).unwrap(),
        rng.choice([0.0, 0.0, 0.1]).unwrap(),
    );
    let mut grid = Grid::from_fn(size, |_| rng.f64() >= holes);
    for square in size.squares() {
        Side::ALL
            .into_iter()
            .filter(|_| rng.f64() < thin_walls)
            .for_each(|side| grid.add_thin_wall(square, side));
    }
    let wraps = [
        Wrap::None,
        Wrap::None,
        Wrap::None,
        Wrap::None,
        Wrap::Rows,
        Wrap::Cols,
        Wrap::Both,
    ];
    let grid = grid.wrapped(rng.choice(wraps).unwrap());
    let open: Vec<Square> = grid.open_squares().collect();
    let goal = (0..rng.choice([0, 1, 1, 1, 2, 4]).unwrap())
        .filter_map(|_| rng.choice(&open).copied())
        .collect();
    from_every_square(grid, moves, question, goal)
}

fn moves() -> impl Strategy<Value = Moves> {
    select(&MOVES[..]).prop_map(|name| name.parse().unwrap())
}

/// The grids are small enough for `backtrack`: the number of independent cycles bounds its work.
pub(super) fn countable() -> impl Strategy<Value = Problem> {
    (any::<u64>(), moves(), select(&COUNTS[..]))
        .prop_map(|(seed, moves, question)| random_problem(seed, 6, moves, question))
        .prop_filter("too many walks to list", |problem| {
            let degrees: usize = problem
                .grid
                .open_squares()
                .map(|at| problem.moves_from(at).count())
                .sum();
            degrees / 2 <= problem.grid.open_count() + 12
        })
}

/// A countable problem from some of its squares and `any`, in any order and with repeats.
fn with_any_mix_of_starts() -> impl Strategy<Value = Problem> {
    (
        countable(),
        prop::collection::vec(any::<Option<Index>>(), 0..6),
    )
        .prop_map(|(problem, picks)| {
            let mut queries = Vec::new();
            for pick in picks {
                match pick {
                    Some(index) if !problem.queries.is_empty() => {
                        queries.push(*index.get(&problem.queries))
                    }
                    None if problem.rules.question.has_total() => queries.push(Query {
                        start: Start::Any,
                        goal: None,
                    }),
                    _ => {}
                }
            }
            problem.with_queries(queries)
        })
}

/// With a range of lengths that often cuts some walks off.
pub(super) fn with_lengths(
    problems: impl Strategy<Value = Problem>,
) -> impl Strategy<Value = Problem> {
    let range = prop::option::weighted(0.7, (0..8_u32, 0..10_u32));
    (problems, range, any::<bool>()).prop_map(|(problem, range, by_length)| {
        let range = range.map_or(LengthRange::ANY, |(least, more)| LengthRange {
            min: least,
            max: least + more,
        });
        Problem {
            rules: Rules {
                lengths: Lengths { range, by_length },
                ..problem.rules
            },
            ..problem
        }
    })
}

pub(super) fn values(name: &str, problem: &Problem, threads: usize) -> Vec<Value> {
    let answers = answers(&*solver(name), problem, threads, &budget(PLENTY)).unwrap();
    answers.into_iter().map(|answer| answer.value).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn counters_agree_on_any_mix_of_starts(everywhere in countable(), mixed in with_any_mix_of_starts()) {
        for problem in [everywhere, mixed] {
            let expected = counts("backtrack", &problem, 1);
            for (name, threads) in [("backtrack", 3), ("bitboard", 1), ("bitboard", 3), ("frontier", 1), ("frontier-recount", 3)] {
                prop_assert_eq!(&counts(name, &problem, threads), &expected, "{} on {} threads", name, threads);
            }
        }
    }

    #[test]
    fn counters_agree_on_lengths(problem in with_lengths(prop_oneof![countable(), with_any_mix_of_starts()])) {
        let expected = values("backtrack", &problem, 2);
        for (name, threads) in [("bitboard", 2), ("frontier", 1), ("frontier-recount", 3)] {
            prop_assert_eq!(&values(name, &problem, threads), &expected, "{}", name);
        }
        if solver("memoized").supports(&problem).is_ok() {
            prop_assert_eq!(&values("memoized", &problem, 2), &expected);
        }
    }

    #[test]
    fn counts_by_length_add_up_to_the_total(problem in prop_oneof![countable(), with_any_mix_of_starts()]) {
        let mut by_length = problem.clone();
        by_length.rules.lengths = Lengths { range: LengthRange::ANY, by_length: true };
        let sums: Vec<Count> = values("frontier", &by_length, 1).iter().map(|value| value.by_length().unwrap().total()).collect();
        prop_assert_eq!(sums, counts("bitboard", &problem, 1));
    }

    #[test]
    fn starts_of_one_class_have_one_count(problem in prop_oneof![countable(), with_any_mix_of_starts()]) {
        let counts = counts("backtrack", &problem, 1);
        for (index, leader) in problem.class_leaders().into_iter().enumerate() {
            prop_assert_eq!(&counts[index], &counts[leader]);
        }
    }

    #[test]
    fn frontier_is_right_or_says_memory_at_every_limit(problem in prop_oneof![countable(), with_any_mix_of_starts()], tenths in 5..10u64) {
        let ample = budget(PLENTY);
        let expected = answers(&*solver("frontier"), &problem, 1, &ample).unwrap();
        let roomy = answers(&*solver("frontier"), &problem, 1, &budget(2 * ample.peak_bytes().unwrap_or(0)));
        prop_assert_eq!(roomy.as_ref(), Ok(&expected), "twice its peak must be enough");
        match answers(&*solver("frontier"), &problem, 1, &budget(ample.peak_bytes().unwrap_or(0) * tenths / 10)) {
            Ok(got) => prop_assert!(got.iter().map(|answer| answer.value.count()).eq(expected.iter().map(|answer| answer.value.count()))),
            Err(stop) => prop_assert!(matches!(stop, Stop::Memory { needs: Some(_) }), "{}", stop),
        }
    }

    #[test]
    fn the_table_of_steps_follows_the_rules_of_the_moves(seed in any::<u64>(), moves in moves()) {
        let grid = random_problem(seed, 9, moves, Question::Cycles).grid;
        let steps = Steps::new(&grid, moves);
        for square in grid.open_squares() {
            let cell = grid.cell(square);
            prop_assert!(steps.neighbours(cell).map(|cell| grid.square(cell)).eq(moves.targets(&grid, square)));
            prop_assert!(directions(steps.exits(cell)).all(|way| steps.target(steps.target(cell, way), Steps::reverse(way)) == cell));
        }
    }

    #[test]
    fn route_solvers_agree_and_their_routes_can_be_walked(seed in any::<u64>(), moves in prop_oneof![moves(), Just(Moves::Eight)]) {
        let shared = random_problem(seed, 14, moves, Question::Route);
        let mut goals = shared.goals.listed().to_vec();
        goals.extend(shared.grid.open_squares().step_by(7).map(|square| Goal::at(vec![square])));
        let queries = shared.queries.iter().zip((0..goals.len() as u32).cycle()).map(|(&query, goal)| Query { goal: Some(goal), ..query });
        let scenario = Problem { wants_routes: true, queries: queries.collect(), goals: crate::Goals::Listed(goals).into(), ..shared.clone() };
        for problem in [shared, scenario] {
            let budget = budget(PLENTY);
            let shortest = answers(&*solver("astar"), &problem, 1, &budget).unwrap();
            for solver in built_in().into_iter().chain([solver("weighted")]).filter(|solver| solver.supports(&problem).is_ok()) {
                let mut prepared = solver.prepare(&problem, &budget).unwrap();
                for (&query, shortest) in problem.queries.iter().zip(&shortest) {
                    let mut answer = prepared.answer(query, &budget).unwrap();
                    let length = answer.value.length();
                    if problem.wants_routes {
                        let route = answer.extras().trace.take().unwrap();
                        prop_assert_eq!(route.fault(&problem, query, length, crate::Precision::Walked), None, "{}", solver.info().name);
                    }
                    if let Some(bound) = solver.info().quality.bound() {
                        prop_assert!(length <= shortest.value.length().map(|shortest| shortest * f64::from(bound) + 1e-9));
                    }
                    let is_right = length == shortest.value.length() || !solver.info().finds_shortest() && length > shortest.value.length();
                    prop_assert!(is_right, "{}: {:?} for {:?}, not {:?}", solver.info().name, length, query, shortest.value.length());
                    let fault = prepared.trace(query, &budget).unwrap().unwrap().fault(&problem, query, length, crate::Precision::Walked);
                    prop_assert_eq!(fault, None, "{} for {:?}", solver.info().name, query);
                }
            }
        }
    }
}

/// The searches of the properties above are too small to be split into branches.
#[test]
fn short_walks_are_counted_alike_in_branches() {
    let grid = Grid::from_fn(Size::new(5, 6).unwrap(), |square| {
        square != Square::new(2, 2)
    });
    let goal = [Square::new(4, 5), Square::new(5, 5)];
    for question in [
        Question::RoundTrips,
        Question::Cycles,
        Question::Routes,
        Question::Paths,
    ] {
        let mut problem = Problem::new(grid.clone(), Moves::King, question);
        problem.add_query(Start::At(Square::new(3, 3)), &goal);
        let max = if question == Question::Paths { 7 } else { 9 };
        problem.rules.lengths = Lengths {
            range: LengthRange { min: 2, max },
            by_length: true,
        };
        if question == Question::Cycles {
            problem.add_query(Start::Any, &[]);
        }
        assert_eq!(
            values("backtrack", &problem, 2),
            values("bitboard", &problem, 1),
            "{question}"
        );
    }
}

#[test]
fn short_of_memory_frontier_counts_class_by_class() {
    let questions = [
        Question::RoundTrips,
        Question::Cycles,
        Question::Tours,
        Question::Routes,
    ];
    for (question, (size, moves)) in questions
        .into_iter()
        .flat_map(|q| [(q, ("5x10", Moves::KNIGHT)), (q, ("8x12", Moves::Four))])
    {
        let board = Grid::board(size.parse().unwrap());
        let mut problem = from_every_square(board, moves, question, vec![Square::new(1, 1)]);
        problem.queries = problem.queries.into_iter().skip(1).step_by(11).collect();
        if question.has_total() {
            problem.queries.insert(
                3,
                Query {
                    start: Start::Any,
                    goal: None,
                },
            );
        }
        let ample = budget(PLENTY);
        let at_once = answers(&*solver("frontier"), &problem, 2, &ample).unwrap();
        // The limit falls until one pass no longer fits. A class must still fit then.
        let mut memory = ample.peak_bytes().unwrap();
        let by_class = loop {
            let found = answers(&*solver("frontier"), &problem, 2, &budget(memory));
            let found = found.unwrap_or_else(|_| panic!("{question} {moves} did not fall back"));
            // One pass shares its states out evenly.
            if found[0].nodes != found[1].nodes {
                break found;
            }
            memory -= memory / 5;
        };
        assert!(
            at_once
                .iter()
                .zip(&by_class)
                .all(|(a, b)| a.value.count() == b.value.count()),
            "{question} {moves}"
        );
    }
}

#[test]
fn counts_on_each_edge_stay_exact_past_a_machine_word() {
    let problem = from_every_square(
        Grid::board(Size::new(3, 150).unwrap()),
        Moves::KNIGHT,
        Question::Cycles,
        vec![],
    );
    let all = counts("frontier", &problem, 2);
    for index in [0, 77, 225] {
        assert!(all[index].as_big().bits() > 128);
        assert_eq!(
            counts(
                "frontier",
                &problem.with_queries(vec![problem.queries[index]]),
                2
            ),
            [all[index].clone()]
        );
    }
}

#[test]
fn a_corridor_of_a_million_cells_overflows_no_stack() {
    let size = Size::new(1_999, 1_000).unwrap();
    let grid = Grid::from_fn(size, |at| {
        at.row % 2 == 1 || at.col == if at.row % 4 == 2 { 1_000 } else { 1 }
    });
    for question in [Question::Routes, Question::ShortestRoutes, Question::Route] {
        let problem = from_every_square(
            grid.clone(),
            Moves::Four,
            question,
            vec![Square::new(1_999, 1)],
        );
        let problem = problem.with_queries(problem.queries[..1].to_vec());
        for solver in built_in()
            .into_iter()
            .filter(|solver| solver.supports(&problem).is_ok())
        {
            assert_eq!(
                counts(&solver.info().name, &problem, 2),
                [1.into()],
                "{} {question}",
                solver.info().name
            );
        }
    }
}

#[test]
fn a_route_that_cheats_is_caught() {
    let grid = Grid::from_fn(Size::new(2, 3).unwrap(), |at| at != Square::new(1, 2));
    let problem = from_every_square(grid, Moves::Four, Question::Route, vec![Square::new(1, 3)]);
    let fault = |route: &[(u32, u32)], length| {
        let route = route
            .iter()
            .map(|&(row, col)| Square::new(row, col))
            .collect();
        Trace::new(route, vec![])
            .fault(
                &problem,
                problem.queries[0],
                length,
                crate::Precision::Walked,
            )
            .map(|fault| fault.to_string())
    };
    let round = [(1, 1), (2, 1), (2, 2), (2, 3), (1, 3)];
    assert_eq!(fault(&round, Some(4.0)), None);
    assert!(fault(&round, Some(2.0)).unwrap().contains("length 4"));
    assert!(
        fault(&[(1, 1), (1, 2), (1, 3)], Some(2.0))
            .unwrap()
            .contains("through the wall")
    );
    assert!(
        fault(&round[..4], Some(3.0))
            .unwrap()
            .contains("does not lead")
    );
    assert!(fault(&[], Some(4.0)).is_some());
}
