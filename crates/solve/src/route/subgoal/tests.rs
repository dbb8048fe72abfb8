//! `subgoal` against `astar`, on grids that are large enough to have a hierarchy below their core.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use super::*;
use crate::{
    Goal, Query, Question, Start,
    grid::{Grid, Size, Square},
    route::AStar,
    tests::from_every_square,
};

/// A random problem on a grid with single walls, and blocks of them.
fn scenario(seed: u64, moves: Moves) -> Problem {
    let mut rng = fastrand::Rng::with_seed(seed);
    let size = Size::new(rng.usize(1..50), rng.usize(1..150)).unwrap();
    let block = rng.u32(1..5);
    let share = rng.choice([0.0, 0.02, 0.1, 0.2, 0.35]).unwrap();
    let grid = Grid::from_fn(size, |at| {
        let of_block = u64::from(at.row / block) << 32 | u64::from(at.col / block);
        fastrand::Rng::with_seed(seed ^ of_block).f64() >= share && rng.f64() >= share / 4.0
    });
    let open: Vec<Square> = grid.open_squares().collect();
    let mut problem = from_every_square(grid, moves, Question::Route, Vec::new());
    problem.wants_routes = true;
    problem.queries.clear();
    for _ in 0..open.len().min(40) {
        let mut pick = |_| open[rng.usize(..open.len())];
        let start = Start::At(pick(0));
        let squares = if problem.queries.len().is_multiple_of(5) {
            3
        } else {
            1
        };
        let goal = Some(problem.add_goal(Goal::at((0..squares).map(pick).collect())));
        problem.queries.push(Query { start, goal });
    }
    problem
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// With little memory the core is small, or preparing stops at the memory limit.
    #[test]
    fn its_routes_are_as_short_as_those_of_astar(
        seed in any::<u64>(),
        moves in select(&[Moves::Four, Moves::Eight][..]),
        memory in select(&[1 << 19, 1 << 21, u64::MAX][..]),
    ) {
        let problem = scenario(seed, moves);
        let budget = Budget::unlimited();
        let mut astar = AStar.prepare(&problem, &budget).unwrap();
        let mut subgoal = match Subgoal.prepare(&problem, &Budget::unlimited().with_memory(memory)) {
            Ok(prepared) => prepared,
            Err(stop) => {
                let is_honest = matches!(stop, Stop::Memory { needs } if needs > Some(memory));
                prop_assert!(is_honest, "{}", stop);
                return Ok(());
            }
        };
        for &query in &problem.queries {
            let mut answer = subgoal.answer(query, &budget).unwrap();
            let length = answer.value.length();
            prop_assert_eq!(length, astar.answer(query, &budget).unwrap().value.length());
            let route = answer.extras().trace.take().unwrap();
            prop_assert_eq!(route.fault(&problem, query, length, crate::Precision::Walked), None);
        }
    }
}
