//! Holds `frontier` to its ledger: what it really allocates must stay within the memory that it was given.
//!
//! It has a binary of its own, with one test, so that the allocator sees nothing else.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::Duration,
};

use gridsweep::{Budget, Grid, Moves, Problem, Question, Square, Start, Stop};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

/// What the ledger leaves out: the cost model's tables, the search for an order, and the graphs of waiting classes.
const UNBOOKED_BYTES: usize = 12 << 20;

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

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn frontier_allocates_no_more_than_it_may(problem in problems().no_shrink(), mebibytes in 1..40_usize) {
        let limit = mebibytes << 20;
        // The time limit only keeps the test short. Up to any moment, the bound must hold.
        let budget = Budget::unlimited().with_memory(limit as u64).with_timeout(Duration::from_secs(1));
        let before = IN_USE.load(Relaxed);
        PEAK.store(before, Relaxed);
        let outcome = problem.solve(&budget);
        let used = PEAK.load(Relaxed) - before;

        let grid = problem.grid();
        let case = format!("{}x{} {} in {mebibytes} MiB", grid.rows(), grid.cols(), problem.question());
        assert!(used <= limit + limit / 4 + UNBOOKED_BYTES, "{case} took {used} bytes");
        if let Err(Stop::Memory { needs }) = outcome {
            assert!(needs > Some(limit as u64), "{case} was refused, and needs {needs:?}");
        }
    }
}
