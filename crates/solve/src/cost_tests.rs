//! Holds every solver of costs to a plain Dijkstra search, on random terrains.

use gridsweep_base::Budget;

use super::{Precision, Problem, Query, Question, Start, built_in_solver};
use crate::{
    QueryExt,
    grid::{CostRule, Grid, Moves, MovesExt, Size, Square, Wrap},
};

const MOVES: [&str; 7] = ["4", "8", "8-cut", "king", "knight", "rook", "knight+king"];

fn random_cost(kind: u64, rng: &mut fastrand::Rng) -> f64 {
    match (rng.u32(..10), kind % 5) {
        (0, _) => f64::INFINITY,
        (1..=4, 0) => 0.0,
        (_, 0 | 1) => f64::from(rng.u32(1..10)),
        (_, 2) => 1.0 + 9.0 * rng.f64(),
        (_, 3) => 10f64.powi(rng.i32(-6..9)) * rng.f64(),
        _ => (1e13 + f64::from(rng.u32(..3))) * f64::from(rng.u32(..3)),
    }
}

fn random_problem(seed: u64) -> Problem {
    let rng = &mut fastrand::Rng::with_seed(seed);
    let (rows, cols) = (rng.u32(1..12), rng.u32(1..12));
    let grid = Grid::from_costs::<gridsweep_base::InvalidValue>(Size { rows, cols }, |_| {
        Ok(random_cost(seed, rng))
    })
    .unwrap();
    let wrap = rng
        .choice([Wrap::None, Wrap::None, Wrap::Rows, Wrap::Both])
        .unwrap();
    let moves: Moves = rng.choice(MOVES).unwrap().parse().unwrap();
    let rule = rng
        .choice([CostRule::Enter, CostRule::Mean, CostRule::Sum])
        .unwrap();
    let open: Vec<Square> = grid.open_squares().collect();
    let mut problem = Problem::new(grid.wrapped(wrap), moves, Question::Route);
    problem.rules.cost_rule = Some(rule);
    for starts in [1, 3, 1].into_iter().filter(|_| !open.is_empty()) {
        let goal: Vec<Square> = (0..rng.u32(1..4))
            .map(|_| *rng.choice(&open).unwrap())
            .collect();
        for _ in 0..starts {
            problem.add_query(Start::At(*rng.choice(&open).unwrap()), &goal);
        }
    }
    problem
}

/// The rules are spelt out again here, so that a fault in the problem's own costs would show.
fn plain_dijkstra(problem: &Problem, query: Query) -> Option<f64> {
    let cost_of = |square| problem.grid.cost_of(square).unwrap();
    let first = if problem.rules.cost_rule == Some(CostRule::Sum) {
        cost_of(query.square())
    } else {
        0.0
    };
    let mut open = vec![(first, query.square())];
    let mut done = Vec::new();
    loop {
        open.sort_by(|one, other| other.0.total_cmp(&one.0));
        let (length, from) = open.pop()?;
        if problem.goal(query).contains(&from) {
            return Some(length);
        }
        if done.contains(&from) {
            continue;
        }
        done.push(from);
        for to in problem.moves_from(from) {
            let is_long = matches!(problem.rules.moves, Moves::Eight | Moves::EightCut)
                && from.row != to.row
                && from.col != to.col;
            let factor = if is_long { 2f64.sqrt() } else { 1.0 };
            let cost = match problem.rules.cost_rule.unwrap() {
                CostRule::Enter => cost_of(to) * factor,
                CostRule::Mean => (cost_of(from) + cost_of(to)) / 2.0 * factor,
                CostRule::Sum => cost_of(to),
            };
            open.push((length + cost, to));
        }
    }
}

#[test]
fn every_solver_of_costs_agrees_with_a_plain_search_and_walks_its_route() {
    let budget = Budget::unlimited();
    for seed in 0..600 {
        let problem = random_problem(seed);
        let expected: Vec<_> = problem
            .queries
            .iter()
            .map(|&query| plain_dijkstra(&problem, query))
            .collect();
        for name in ["dijkstra", "astar", "landmarks", "weighted"] {
            let solver = built_in_solver(name).unwrap();
            if !problem.rules.moves.has_directions() && name != "dijkstra" {
                assert!(solver.fits(&problem).is_err());
                continue;
            }
            let mut prepared = solver.prepare(&problem, &budget).unwrap();
            for (&query, &shortest) in problem.queries.iter().zip(&expected) {
                let length = prepared.answer(query, &budget).unwrap().value.length();
                let case = format!("{name} on seed {seed}: {length:?} for {shortest:?}");
                assert_eq!(length.is_some(), shortest.is_some(), "{case}");
                if let Some((length, shortest)) = length.zip(shortest) {
                    let slack = Precision::Computed.slack(length, shortest);
                    let longest = solver.info().quality.allows_at_most(shortest + slack);
                    assert!((shortest - slack..=longest).contains(&length), "{case}");
                }
                let trace = prepared.trace(query, &budget).unwrap().unwrap();
                assert_eq!(
                    trace.fault(&problem, query, length, Precision::Walked),
                    None,
                    "{case}"
                );
            }
        }
    }
}
