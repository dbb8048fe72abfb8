//! Holds the halves and the forks to `backtrack`, on random symmetric boards. On a board this small, a recount always
//! takes the method that the first count did not, so both are tried.

use std::collections::BTreeMap;

use gridsweep_base::{Budget, CountExt, Leftovers};
use gridsweep_frontier::{
    engine::WorkProgress,
    graph::Wanted,
    layers::Pairings,
    order::{self, Method, OrderVariant},
    ordered_graph::OrderedGraph,
};
use num_bigint::BigUint;

use super::reduction::Reducer;
use crate::{
    Problem, Query, Question, QuestionExt, Start,
    grid::{Grid, Moves, Size, Square, Symmetry},
    tests::{COUNTS, PLENTY, budget, counts, from_every_square},
};

const CASES: u64 = 800;
/// More independent cycles than this would take `backtrack` too long.
const MAX_LOOPS: usize = 12;

/// A board with holes that `symmetry` keeps, and a square of it.
struct SymmetricBoard {
    grid: Grid,
    symmetry: Symmetry,
    moves: Moves,
    square: Square,
}

fn symmetric_board(rng: &mut fastrand::Rng) -> SymmetricBoard {
    loop {
        let rows = rng.usize(2..=7);
        let size = Size::new(rows, if rng.bool() { rows } else { rng.usize(2..=8) }).unwrap();
        let symmetry = *rng
            .choice(&Symmetry::all_of(&Grid::board(size))[1..])
            .unwrap();
        let share = rng.choice([0.0, 0.05, 0.15, 0.3]).unwrap();
        let mut holes = Vec::new();
        for mut square in size.squares().filter(|_| rng.f64() < share) {
            for _ in 0..4 {
                holes.push(square);
                square = symmetry.apply(square);
            }
        }
        let grid = Grid::from_fn(size, |square| !holes.contains(&square));
        let leaper = format!("{}:{}", rng.u8(0..=2), rng.u8(1..=3));
        let name = rng
            .choice(["4", "4", "knight", "knight", "king", &leaper])
            .unwrap();
        let moves: Moves = name.parse().unwrap();
        let open = Vec::from_iter(grid.open_squares());
        let edges = open
            .iter()
            .map(|&at| moves.targets(&grid, at).count())
            .sum::<usize>()
            / 2;
        if edges > open.len() && edges < open.len() + MAX_LOOPS {
            let square = *rng.choice(&open).unwrap();
            return SymmetricBoard {
                grid,
                symmetry,
                moves,
                square,
            };
        }
    }
}

/// How often each method ran on a graph that has cycles.
#[derive(Default)]
struct Tally(BTreeMap<String, usize>);

impl Tally {
    fn add(&mut self, graph: &OrderedGraph, problem: &Problem) {
        let pairings = match graph.order.schedule.pairings {
            Pairings::All => "crossing",
            Pairings::Nested => "nested",
            Pairings::Listed => "listed",
        };
        let (method, detail) = match &graph.order.method {
            Method::Whole => return,
            Method::Halves(involution) if involution.fixed_edges.is_empty() => {
                ("halves", "no fixed edge")
            }
            Method::Halves(_) => ("halves", "fixed edges"),
            Method::Forks(_) => ("forks", "any"),
        };
        let sides = if problem.grid.rows().is_multiple_of(2) {
            "even"
        } else {
            "odd"
        };
        for feature in [pairings, detail, sides, &problem.rules.question.to_string()] {
            *self.0.entry(format!("{method}: {feature}")).or_default() += 1;
        }
    }

    fn assert_ran(&self, method: &str, features: &[&str]) {
        for feature in features {
            let times = self.0.get(&format!("{method}: {feature}"));
            assert!(times >= Some(&5), "{method} with {feature}: {:?}", self.0);
        }
    }
}

/// Counts `problem` in both variants. Each part is sent to the disk by hand if `budget` may spill.
fn check(problem: &Problem, budget: &Budget, tally: &mut Tally, seed: u64) {
    let expected = Vec::from_iter(
        counts("backtrack", problem, 1)
            .into_iter()
            .map(CountExt::into_big),
    );
    for variant in [OrderVariant::First, OrderVariant::Second] {
        let reduction = Reducer::new(problem).reduce(&problem.queries);
        let mut parts = Vec::new();
        for part in reduction.parts {
            let graph = OrderedGraph::new(part.graph, part.wanted, variant, budget).unwrap();
            let progress = &mut WorkProgress::default();
            let counted = match budget.spill() {
                Some(spill) => graph.count_on_disk(spill, progress, budget).unwrap(),
                None => graph.count(progress, budget).unwrap(),
            };
            if counted.total != BigUint::ZERO {
                tally.add(&graph, problem);
            }
            parts.push(counted);
        }
        assert_eq!((reduction.assemble)(&parts), expected, "seed {seed}");
    }
}

/// Checks the problem of each seed in memory, and some on disk too. Returns the two tallies.
fn check_all(
    problem_of: impl Fn(SymmetricBoard, Question, &mut fastrand::Rng) -> Problem,
) -> [Tally; 2] {
    let folder = tempfile::tempdir().unwrap();
    let spilling = budget(PLENTY).spilling(Some(folder.path().into()), Leftovers::Resume);
    let (mut in_memory, mut on_disk) = (Tally::default(), Tally::default());
    for seed in 0..CASES {
        let mut rng = fastrand::Rng::with_seed(seed);
        let board = symmetric_board(&mut rng);
        let problem = problem_of(board, rng.choice(COUNTS).unwrap(), &mut rng);
        check(&problem, &budget(PLENTY), &mut in_memory, seed);
        if seed % 16 == 0 {
            check(&problem, &spilling, &mut on_disk, seed);
        }
    }
    [in_memory, on_disk]
}

#[test]
fn halves_agree_with_backtrack() {
    let [in_memory, on_disk] = check_all(|board, question, rng| {
        // The ends of a route are exchanged by the symmetry, or else may both be kept by it.
        let mut goal = board.symmetry.apply(board.square);
        if goal == board.square {
            let kept = board
                .grid
                .open_squares()
                .filter(|&at| board.symmetry.apply(at) == at);
            goal = *rng.choice(&Vec::from_iter(kept)).unwrap();
        }
        let problem = from_every_square(board.grid, board.moves, question, vec![goal]);
        let start = if question.has_total() && rng.u8(..4) > 0 {
            Start::Any
        } else {
            Start::At(board.square)
        };
        let query = Query {
            start,
            ..problem.queries[0]
        };
        problem.with_queries(vec![query])
    });
    in_memory.assert_ran(
        "halves",
        &[
            "crossing",
            "nested",
            "even",
            "odd",
            "fixed edges",
            "no fixed edge",
        ],
    );
    in_memory.assert_ran(
        "halves",
        &[
            "cycles",
            "closed-tours",
            "tours",
            "routes",
            "full-routes",
            "paths",
        ],
    );
    on_disk.assert_ran("halves", &["crossing", "fixed edges"]);
}

#[test]
fn a_recount_without_room_for_the_whole_order_takes_another_symmetry() {
    let board = Grid::board("6x8".parse().unwrap());
    let problem = from_every_square(board, Moves::KNIGHT, Question::ClosedTours, Vec::new());
    let graph = Reducer::new(&problem)
        .reduce(&problem.queries)
        .parts
        .remove(0)
        .graph;
    let budget = budget(PLENTY);
    let first = order::choose(&graph, &Wanted::Total, &budget).unwrap();
    let has_room = |order: &order::ChosenOrder| order.middle.is_some();
    let second = order::choose_another(&graph, &Wanted::Total, &first, &has_room, &budget).unwrap();
    let (Method::Halves(one), Method::Halves(other)) = (first.method, second.method) else {
        panic!("both should take halves");
    };
    assert_ne!(one.vertices, other.vertices);
}

#[test]
fn forks_agree_with_backtrack() {
    let [in_memory, on_disk] = check_all(|board, question, rng| {
        let mut problem = from_every_square(board.grid, board.moves, question, vec![board.square]);
        if rng.bool() {
            problem.queries.retain(|_| rng.bool());
        }
        problem
    });
    in_memory.assert_ran("forks", &["crossing", "nested", "listed", "even", "odd"]);
    in_memory.assert_ran(
        "forks",
        &[
            "round-trips",
            "cycles",
            "tours",
            "routes",
            "full-routes",
            "paths",
        ],
    );
    on_disk.assert_ran("forks", &["crossing", "nested"]);
}
