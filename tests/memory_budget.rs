//! Holds `frontier` to its memory budget: what it really allocates must stay within the memory that it was given.
//!
//! It has a binary of its own, with one test, so that the allocator sees nothing else.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::Duration,
};

use gridsweep::{Budget, Grid, Moves, Problem, Question, Square, Start, Stop};
use proptest::{
    prelude::*,
    sample::select,
    strategy::ValueTree,
    test_runner::{RngSeed, TestRunner},
};

/// What the ledger leaves out: the cost model's tables, the search for an order, and the graphs of waiting classes.
const UNRESERVED_BYTES: usize = 12 << 20;

static IN_USE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Measuring;

// SAFETY: every call goes unchanged to the system's allocator.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Measuring {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(
            IN_USE.fetch_add(layout.size(), Relaxed) + layout.size(),
            Relaxed,
        );
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        IN_USE.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Measuring = Measuring;

/// From every square of a board that is long and thin, square, or between, with holes or without.
fn problems() -> impl Strategy<Value = Problem> {
    let sides = prop_oneof![
        (1..4_u32, 100..2000_u32),
        (4..7_u32, 8..200_u32),
        (6..14_u32, 6..14_u32),
        (40..200_u32, 40..200_u32)
    ];
    let moves = select(vec![Moves::KNIGHT, Moves::King, Moves::Four]);
    let questions = [
        Question::RoundTrips,
        Question::Tours,
        Question::ClosedTours,
        Question::Routes,
    ];
    (
        sides,
        moves,
        select(questions.to_vec()),
        select(vec![0.0, 0.0, 0.1]),
        any::<u64>(),
    )
        .prop_map(|((rows, cols), moves, question, holes, seed)| {
            let mut rng = fastrand::Rng::with_seed(seed);
            let corner = Square::new(1, 1);
            let grid = Grid::new(rows, cols, |at| at == corner || rng.f64() >= holes).unwrap();
            let goal = if question == Question::Routes {
                vec![corner]
            } else {
                Vec::new()
            };
            let mut problem = Problem::new(grid.clone(), moves, question);
            for start in grid.open_squares() {
                problem.add_query(Start::At(start), &goal).unwrap();
            }
            problem
        })
}

/// Whether the problem was worked on, and not refused.
fn check_memory(problem: &Problem, mebibytes: usize) -> bool {
    let limit = mebibytes << 20;
    // The time limit only keeps the test short. Up to any moment, the bound must hold.
    let budget = Budget::unlimited()
        .with_memory(limit as u64)
        .with_timeout(Duration::from_secs(1));
    let before = IN_USE.load(Relaxed);
    PEAK.store(before, Relaxed);
    let outcome = problem.solve(&budget);
    let used = PEAK.load(Relaxed) - before;

    let grid = problem.grid();
    let case = format!(
        "{}x{} {} in {mebibytes} MiB",
        grid.rows(),
        grid.cols(),
        problem.question()
    );
    assert!(
        used <= limit + limit / 4 + UNRESERVED_BYTES,
        "{case} took {used} bytes"
    );
    if let Err(Stop::Memory { needs }) = outcome {
        assert!(
            needs > Some(limit as u64),
            "{case} was refused, and needs {needs:?}"
        );
    }
    !matches!(outcome, Err(Stop::Memory { .. }))
}

#[test]
fn frontier_allocates_no_more_than_it_may() {
    let mut runner = TestRunner::new(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        ..ProptestConfig::default()
    });
    let mut attempted = 0;
    for _ in 0..40 {
        let (problem, mebibytes) = (problems(), 1..40_usize)
            .new_tree(&mut runner)
            .unwrap()
            .current();
        attempted += usize::from(check_memory(&problem, mebibytes));
    }
    // Refusing everything would keep every limit.
    assert!(
        (10..40).contains(&attempted),
        "{attempted} of 40 were not refused"
    );
}
