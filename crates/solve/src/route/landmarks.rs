//! A* with landmarks, known as ALT (Goldberg and Harrelson, 2005).
//!
//! If a landmark is 100 from the goal and 70 from a cell, the cell is at least 30 from the goal. Preparing floods the
//! grid from landmarks all round its border. A query takes the best of their bounds, which knows the terrain far
//! better than a distance does.

use std::array;

use gridsweep_base::{Budget, Lease, Stop, sys::cpu::prefetch};

use super::{
    Dijkstra, common,
    cost_search::{self, CostSearch, Estimator, Reopening, SearchDirection, Spread},
};
use crate::{
    Engine, Info, Prepared, Problem, Query, QueryExt, Solver, Unsupported,
    grid::{Cell, CostRuleExt, Grid, Square},
};

const LANDMARKS: usize = 16;
/// Preparing takes about as long as this many searches of the whole grid.
const FLOODS_TO_PAY: f64 = 32.0;
/// This many starts are tried, to find the main part of a grid that is not connected.
const MAX_TRIED_STARTS: usize = 8;

pub struct Landmarks;

impl Landmarks {
    /// Whether the queries would search more cells without landmarks than preparing does.
    pub fn pays(problem: &Problem) -> bool {
        let area = problem.grid.size().area() as f64;
        let mut floods = 0.0;
        for &query in &problem.queries {
            let start = query.square();
            if let Some(goal) = problem.goal(query).first() {
                let distance =
                    f64::from(start.row.abs_diff(goal.row) + start.col.abs_diff(goal.col));
                floods += (distance * distance / area).min(1.0);
            }
        }
        floods > FLOODS_TO_PAY
    }
}

impl Solver for Landmarks {
    fn info(&self) -> Info {
        Info::built_in("landmarks").with_engine(Engine::CostSearch)
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        common::answers_route_on_grid(problem, "landmarks")
    }

    fn supports_costs(&self) -> bool {
        true
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        let mut search = CostSearch::new(problem, Reopening::Allowed, budget)?;
        // `auto` cannot know the memory limit, and the answers are the same without the table.
        let Ok(lease) = budget.reserve_for::<Potentials>(problem.grid.cell_count()) else {
            return Ok(cost_search::prepared(search, Dijkstra));
        };
        let table = Table::new(problem, &mut search, lease, budget)?;
        Ok(cost_search::prepared(search, table))
    }
}

/// A cell's cost from each landmark, or minus its cost to it. No move raises one of these by more than the move costs.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Potentials([f32; LANDMARKS]);

struct Table {
    by_cell: Vec<Potentials>,
    /// By how much the rounding to `f32` can overstate a bound.
    error: f32,
    _lease: Lease,
}

impl Table {
    fn new(
        problem: &Problem,
        search: &mut CostSearch,
        lease: Lease,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut by_cell = vec![Potentials::default(); problem.grid.cell_count()];
        let mut farthest = problem.terrain().map_or(0.0, |terrain| terrain.most as f32);
        for (index, landmark) in choose(problem, search, budget)?.into_iter().enumerate() {
            // A flood from a landmark serves routes that lead away from it, and a flood to it serves those that lead towards it.
            let (direction, sign) = if index % 4 < 2 || problem.has_reversible_costs() {
                (SearchDirection::Forward, 1.0)
            } else {
                (SearchDirection::Backward, -1.0)
            };
            search.restart([landmark], direction, Spread::Wide);
            search.flood(budget)?;
            for cell in search.costs.reached() {
                let cost = search.costs.of(cell) as f32;
                by_cell[cell as usize].0[index] = sign * cost;
                farthest = farthest.max(cost);
            }
        }
        Ok(Self {
            by_cell,
            error: 8.0 * f32::EPSILON * farthest + f32::MIN_POSITIVE,
            _lease: lease,
        })
    }
}

/// The cells of the grid's main part that are nearest to evenly spread points of its border.
fn choose(problem: &Problem, search: &mut CostSearch, budget: &Budget) -> Result<Vec<Cell>, Stop> {
    let grid = &problem.grid;
    let starts = problem.queries.iter().map(|query| query.square());
    let spread = grid
        .open_squares()
        .step_by(grid.open_count() / MAX_TRIED_STARTS + 1);
    for start in starts.chain(spread).take(MAX_TRIED_STARTS) {
        search.restart([grid.cell(start)], SearchDirection::Forward, Spread::Wide);
        search.flood(budget)?;
        if search.costs.reached().count() * 2 > grid.open_count() {
            break;
        }
    }
    let points = border_points(grid);
    let mut nearest = vec![(u32::MAX, None); LANDMARKS];
    for cell in search.costs.reached() {
        let square = grid.square(cell);
        for (point, best) in points.iter().zip(&mut nearest) {
            let distance = square.row.abs_diff(point.row) + square.col.abs_diff(point.col);
            if distance < best.0 {
                *best = (distance, Some(cell));
            }
        }
    }
    Ok(nearest.into_iter().filter_map(|(_, cell)| cell).collect())
}

/// Clockwise from the top left corner.
fn border_points(grid: &Grid) -> Vec<Square> {
    let per_side = LANDMARKS as u32 / 4;
    let corners = [
        (0, 0),
        (0, per_side),
        (per_side, per_side),
        (per_side, 0),
        (0, 0),
    ];
    let mut points = Vec::new();
    for [from, to] in corners.array_windows() {
        for step in 0..per_side {
            let along = |from: u32, to: u32, side: u32| {
                1 + (from * (per_side - step) + to * step) * (side - 1) / (per_side * per_side)
            };
            points.push(Square::new(
                along(from.0, to.0, grid.rows()),
                along(from.1, to.1, grid.cols()),
            ));
        }
    }
    points
}

impl Estimator for Table {
    const STARTS_FOR_FLOOD: usize = 32;
    const SPREAD: Spread = Spread::Narrow;

    fn for_query(&self, problem: &Problem, query: Query) -> impl Fn(Cell) -> f64 {
        // Where costs are reversible, a cell's cost to a landmark is its cost from there less this, give or take a constant.
        let [leaving, entering] = problem.rules.cost_rule.unwrap_or_default().shares();
        let terrain = problem.terrain();
        let own_share = move |cell| {
            terrain.map_or(0.0, |terrain| {
                ((entering - leaving) * terrain.cost(cell)) as f32
            })
        };

        let mut goal_from = [f32::MAX; LANDMARKS];
        let mut goal_to = [if problem.has_reversible_costs() {
            f32::MIN
        } else {
            f32::MAX
        }; LANDMARKS];
        for &square in problem.goal(query) {
            let cell = problem.grid.cell(square);
            for (index, potential) in self.by_cell[cell as usize].0.into_iter().enumerate() {
                goal_from[index] = goal_from[index].min(potential);
                goal_to[index] = goal_to[index].max(potential - own_share(cell));
            }
        }
        let stride = problem.grid.stride() as usize;
        move |cell| {
            // The table is far larger than the cache, and the search is likely to ask for these cells next.
            let index = cell as usize;
            for neighbour in [index - stride, index - 1, index + 1, index + stride] {
                prefetch(&self.by_cell, neighbour);
            }
            let (potentials, own) = (&self.by_cell[index].0, own_share(cell));
            let bounds = array::from_fn(|landmark| {
                larger(
                    goal_from[landmark] - potentials[landmark],
                    potentials[landmark] - own - goal_to[landmark],
                )
            });
            f64::from(larger(largest(bounds), self.error) - self.error)
        }
    }
}

/// Compares halves with each other, which the compiler makes into vector instructions.
#[inline(always)]
fn largest(bounds: [f32; LANDMARKS]) -> f32 {
    let eight: [f32; 8] = array::from_fn(|index| larger(bounds[index], bounds[index + 8]));
    let four: [f32; 4] = array::from_fn(|index| larger(eight[index], eight[index + 4]));
    larger(larger(four[0], four[2]), larger(four[1], four[3]))
}

/// One instruction, where `f32::max` needs several to handle NaN.
#[inline(always)]
fn larger(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}
