//! `--pairs`: queries between random squares, between all squares, or from a file.

use std::collections::HashMap;

use gridsweep_base::{Error, Refusal, Remedy, RemedyExt, Result};
use gridsweep_plan::{Field, Pairs};
use gridsweep_solve::{
    Goal, Query, QueryExt, Start,
    grid::{Grid, Moves, Numbering, Square, SquareExt},
};

use crate::units::{
    contents::Contents,
    ends::MAX_STARTS,
    instance::Instance,
    setup::Setup,
    unit::{BYTES_PER_QUERY, InvalidQuery, QueryLabel, Unit},
};

/// The memory for each cell while [`Grid::components`] runs: a byte of exits, a visited flag and a 4-byte list entry.
const COMPONENT_BYTES_PER_CELL: u64 = 6;

pub fn add_queries(
    unit: &mut Unit,
    pairs: &Pairs,
    setup: &Setup,
    contents: &Contents,
) -> Result<()> {
    let (instance, settings) = (setup.instance, &setup.settings);
    if settings.starts.is_given() || settings.goal.is_given() {
        let refusal = Refusal::from("--pairs gives every start and goal")
            .or(Remedy::new("for the pairs")
                .leave_out("start")
                .leave_out("goal"))
            .or(Remedy::new("for the typed ends").leave_out("pairs"));
        return Err(Error::Usage(refusal));
    }
    let grid = unit.problem.grid.clone();
    let open = grid.open_count();
    match pairs {
        Pairs::Random(count) => {
            check_count(
                count.get(),
                grid.cell_count() as u64 * COMPONENT_BYTES_PER_CELL,
                instance,
            )?;
            let pairs = random_pairs(&grid, *settings.moves, count.get(), *settings.seed)?;
            unit.notes
                .push(format!("random pairs from the seed {}", *settings.seed));
            add_pairs(unit, pairs, Numbering::FromOne);
        }
        Pairs::All if open < 2 => return Err(no_pairs().into()),
        Pairs::All => {
            check_count(open * (open - 1), 0, instance)?;
            let squares = Vec::from_iter(grid.open_squares());
            let all = squares
                .iter()
                .flat_map(|&start| squares.iter().map(move |&goal| [start, goal]));
            add_pairs(
                unit,
                all.filter(|[start, goal]| start != goal),
                Numbering::FromOne,
            );
        }
        Pairs::File { numbering, .. } => {
            check_count(contents.listed_pairs.len(), 0, instance)?;
            // A run that is being resumed has already accepted these pairs.
            if *numbering == Numbering::FromOne && !instance.origin.is_stored {
                check_numbering(&contents.listed_pairs, &grid)?;
            }
            add_pairs(unit, contents.listed_pairs.iter().copied(), *numbering);
        }
    }
    Ok(())
}

/// Refuses pairs that fit the grid only if they count from 0.
fn check_numbering(pairs: &[[Square; 2]], grid: &Grid) -> Result<(), Refusal> {
    let all_fit = |shift| {
        pairs
            .as_flattened()
            .iter()
            .all(|square| grid.is_open(square.shifted(shift)))
    };
    if !all_fit((0, 0)) && all_fit((1, 1)) {
        return Err(
            Refusal::from("some of its pairs are on a wall or off the grid")
                .or(Remedy::new("if they count from 0").give("zero-based", true)),
        );
    }
    Ok(())
}

/// Refuses too many pairs before any is made.
fn check_count(pairs: usize, other_bytes: u64, instance: &Instance) -> Result<(), Refusal> {
    if pairs > MAX_STARTS {
        return Err(
            Refusal::from(format!("{pairs} pairs are over the limit of {MAX_STARTS}"))
                .or(Remedy::new("for a sample").give("pairs", 1000)),
        );
    }
    let bytes = pairs as u64 * BYTES_PER_QUERY + other_bytes;
    instance
        .limits
        .check_memory(format_args!("a row for each of {pairs} pairs"), bytes)
}

fn no_pairs() -> Refusal {
    "no route joins any two of its squares, so it has no pairs: check --wall and --moves".into()
}

/// Adds a query for each pair, or an invalid query if an end is on a wall or off the grid. Pairs with the same goal
/// share one [`Goal`], so that solvers can share their work.
fn add_pairs(unit: &mut Unit, pairs: impl IntoIterator<Item = [Square; 2]>, numbering: Numbering) {
    let problem = &mut unit.problem;
    let mut goal_indices = HashMap::new();
    for (number, [start, end]) in (1..).zip(pairs) {
        let checked = problem.grid.check_end("start", start, numbering);
        if let Err(cause) = checked.and(problem.grid.check_end("goal", end, numbering)) {
            let goal = Goal::at(vec![end]).label;
            unit.invalid_queries.push(InvalidQuery {
                start,
                goal,
                cause: cause.into(),
            });
            continue;
        }
        let goal = *goal_indices
            .entry(end)
            .or_insert_with(|| problem.add_goal(Goal::at(vec![end])));
        problem
            .queries
            .push(Query::new(Start::At(start), Some(goal)));
        unit.labels.push(QueryLabel {
            number,
            bucket: None,
        });
    }
}

/// Draws with replacement from the ordered pairs of different squares that a route joins, each as likely as any other.
///
/// A seed must give the same pairs in every release, so the order of the squares and of the draws is fixed.
fn random_pairs(
    grid: &Grid,
    moves: Moves,
    count: usize,
    seed: u64,
) -> Result<Vec<[Square; 2]>, Refusal> {
    let components = grid.components(moves);
    // A component is drawn in proportion to its number of pairs, by a search in the running totals.
    let mut running_totals = Vec::new();
    let mut total = 0;
    for cells in &components {
        total += cells.len() as u64 * (cells.len() as u64 - 1);
        running_totals.push(total);
    }
    if total == 0 {
        return Err(no_pairs());
    }

    let mut rng = fastrand::Rng::with_seed(seed);
    let mut pairs = Vec::with_capacity(count);
    for _ in 0..count {
        let drawn = rng.u64(..total);
        let cells = &components[running_totals.partition_point(|&pairs| pairs <= drawn)];
        let size = cells.len() as u64;
        let start = rng.u64(..size);
        let goal = (start + rng.u64(1..size)) % size;
        pairs.push([start, goal].map(|index| grid.square(cells[index as usize])));
    }
    Ok(pairs)
}
