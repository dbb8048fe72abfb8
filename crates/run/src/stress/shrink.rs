//! Makes a failing case smaller, for as long as it fails in the same way.
//!
//! This is delta debugging over several lists at once: the queries, the rows, the columns, the walls, the costs and
//! the squares of the route. Each is cut into two parts, then four, and so on, and each part is tried in turn. It ends
//! when no single item of any list can go.

use std::{collections::HashSet, ops::Range};

use gridsweep_base::{Budget, Meter, Result};
use gridsweep_solve::grid::{Square, SquareExt};

use super::{
    case::{Ends, TestCase},
    harness::{Counterexample, Harness, Verdict},
};
use crate::sweep::{self, PassLimit};

/// Up to this area, each row is also dropped together with each column. Only that shortens a diagonal.
const MAX_AREA_FOR_CROSSES: usize = 400;

/// An edit of some of the items of one list.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    DropQueries,
    /// Moves the start of the failing query along the right route.
    AdvanceStart,
    /// Moves its goal back along that route.
    RetreatGoal,
    DropRows,
    DropCols,
    /// Drops the rows and the columns with the same numbers, which keeps a square grid square.
    DropRowsAndCols,
    OpenWalls,
    FlattenCosts,
}

const STEPS: [Step; 8] = [
    Step::DropQueries,
    Step::AdvanceStart,
    Step::RetreatGoal,
    Step::DropRows,
    Step::DropCols,
    Step::DropRowsAndCols,
    Step::OpenWalls,
    Step::FlattenCosts,
];

/// Cases are compared by these fields in turn. Each accepted edit lowers it, so shrinking ends.
#[derive(PartialEq, PartialOrd)]
struct Complexity {
    queries: usize,
    area: usize,
    walls: usize,
    total_cost: f64,
    distinct_queries: usize,
    route_squares: usize,
    /// The sum of the rows and columns of all ends.
    coordinates: u64,
}

pub struct Shrinker<'s> {
    harness: &'s Harness<'s>,
    limit: PassLimit,
    meter: &'s Meter,
    pub smallest: Box<Counterexample>,
    /// The right route of the query that fails on `smallest`.
    route: Vec<Square>,
    /// The fingerprints of the cases that have been tried.
    tried: HashSet<u64>,
    /// How many edits have been accepted.
    edits: usize,
}

impl<'s> Shrinker<'s> {
    pub fn new(
        harness: &'s Harness,
        failure: Box<Counterexample>,
        limit: PassLimit,
        meter: &'s Meter,
    ) -> Self {
        Self {
            harness,
            limit,
            meter,
            route: right_route(&failure),
            tried: HashSet::from([failure.case.fingerprint()]),
            smallest: failure,
            edits: 0,
        }
    }

    /// If this is interrupted, `smallest` is the smallest failure so far.
    pub fn run(&mut self) -> Result<()> {
        let mut parts = 2;
        loop {
            let edits = self.edits;
            self.simplify_queries()?;
            for step in STEPS {
                self.try_parts(step, parts)?;
            }
            if self.edits > edits {
                continue;
            }
            if STEPS.iter().any(|&step| self.items(step).len() > parts) {
                parts *= 2;
                continue;
            }
            self.try_small_edits()?;
            if self.edits == edits {
                return Ok(());
            }
        }
    }

    fn case(&self) -> &TestCase {
        &self.smallest.case
    }

    /// The place of the failing query among those of the case.
    fn failing(&self) -> usize {
        self.smallest.position()
    }

    fn lowest_cost(&self) -> f64 {
        self.harness.kind.costs[0]
    }

    /// Tests `candidate`, and keeps it if it fails in the same way and is simpler.
    fn attempt(&mut self, candidate: Option<TestCase>) -> Result<bool> {
        let Some(candidate) = candidate.filter(|case| self.tried.insert(case.fingerprint())) else {
            return Ok(false);
        };
        let (size, tried) = (self.case().size, self.tried.len());
        self.meter
            .set_stage(format!("shrinking, {size} after {tried} tries"));
        let Verdict::Failed(failure) = self.harness.test(&candidate, self.limit)? else {
            return Ok(false);
        };
        let route = right_route(&failure);
        let is_better = failure.kind == self.smallest.kind
            && failure.starts_on_goal() == self.smallest.starts_on_goal()
            && complexity(&failure.case, &route) < complexity(self.case(), &self.route);
        if is_better {
            (self.smallest, self.route) = (failure, route);
            self.edits += 1;
        }
        Ok(is_better)
    }

    /// Most failures need no other query, and those that need many seldom need different ones.
    fn simplify_queries(&mut self) -> Result<()> {
        let (queries, failing) = (self.case().queries.clone(), self.failing());
        let repeating = |earlier: Ends| [vec![earlier; failing], vec![queries[failing]]].concat();
        for simpler in [
            vec![queries[failing]],
            repeating(queries[failing]),
            repeating(queries[0]),
            queries[..=failing].to_vec(),
        ] {
            if self.attempt(Some(self.case().with_queries(simpler)))? {
                break;
            }
        }
        Ok(())
    }

    /// The items that a step can edit: the indices of queries, lines or squares.
    fn items(&self, step: Step) -> Vec<usize> {
        let case = self.case();
        let (rows, cols) = (case.size.rows as usize, case.size.cols as usize);
        let squares = 0..case.squares.len();
        match step {
            Step::DropQueries => (0..case.queries.len()).collect(),
            Step::AdvanceStart | Step::RetreatGoal => (1..self.route.len()).collect(),
            Step::DropRows => (0..rows).collect(),
            Step::DropCols => (0..cols).collect(),
            Step::DropRowsAndCols if self.harness.kind.needs_square => (0..rows).collect(),
            Step::DropRowsAndCols => Vec::new(),
            Step::OpenWalls => squares
                .filter(|&index| case.squares[index].is_none())
                .collect(),
            Step::FlattenCosts => squares
                .filter(|&index| case.squares[index] > Some(self.lowest_cost()))
                .collect(),
        }
    }

    /// Tries a step on each of `parts` parts of its items. It goes from the last, so an edit moves no untried part.
    fn try_parts(&mut self, step: Step, parts: usize) -> Result<()> {
        let mut items = self.items(step);
        let length = items.len().div_ceil(parts);
        let mut end = items.len();
        while end > 0 {
            let start = end.saturating_sub(length);
            if self.attempt(self.edited(step, &items[start..end]))? {
                items = self.items(step);
            }
            end = start.min(items.len());
        }
        Ok(())
    }

    fn edited(&self, step: Step, items: &[usize]) -> Option<TestCase> {
        let (case, floor) = (self.case(), self.lowest_cost());
        let span: Range<usize> = items[0]..items[0] + items.len();
        let ends = case.queries[self.failing()];
        match step {
            Step::DropQueries => {
                let rest = [&case.queries[..span.start], &case.queries[span.end..]].concat();
                (!rest.is_empty()).then(|| case.with_queries(rest))
            }
            Step::AdvanceStart => self.with_ends(
                ends,
                Ends {
                    start: self.route[span.end - 1],
                    ..ends
                },
            ),
            Step::RetreatGoal => self.with_ends(
                ends,
                Ends {
                    goal: self.route[self.route.len() - span.end],
                    ..ends
                },
            ),
            Step::DropRows => case.without(span, 0..0, floor),
            Step::DropCols => case.without(0..0, span, floor),
            Step::DropRowsAndCols => case.without(span.clone(), span, floor),
            Step::OpenWalls | Step::FlattenCosts => Some(self.with_cost(items, floor)),
        }
    }

    fn with_cost(&self, squares: &[usize], cost: f64) -> TestCase {
        let mut case = self.case().clone();
        for &index in squares {
            case.squares[index] = Some(cost);
        }
        case
    }

    /// The case with `new` in place of each query that has the ends `old`. `None` if an end is not open.
    fn with_ends(&self, old: Ends, new: Ends) -> Option<TestCase> {
        let case = self.case();
        let is_open = |end: Square| case.size.contains(end) && case.cost_of(end).is_some();
        let queries = case
            .queries
            .iter()
            .map(|&ends| if ends == old { new } else { ends });
        (is_open(new.start) && is_open(new.goal)).then(|| case.with_queries(queries.collect()))
    }

    /// The edits that pay only on a small case. It returns after the first that is accepted.
    fn try_small_edits(&mut self) -> Result<()> {
        let case = self.case().clone();
        let mut seen = HashSet::new();
        for &ends in case.queries.iter().filter(|&&ends| seen.insert(ends)) {
            for shift in [
                (-1, -1),
                (-1, 0),
                (0, -1),
                (-1, 1),
                (1, -1),
                (0, 1),
                (1, 0),
                (1, 1),
            ] {
                let (start, goal) = (ends.start.shifted(shift), ends.goal.shifted(shift));
                for moved in [
                    Ends { start, goal },
                    Ends { start, ..ends },
                    Ends { goal, ..ends },
                ] {
                    if self.attempt(self.with_ends(ends, moved))? {
                        return Ok(());
                    }
                }
            }
        }
        for index in self.items(Step::FlattenCosts) {
            let costs = self.harness.kind.costs.iter();
            for &lower in costs.filter(|&&lower| Some(lower) < case.squares[index]) {
                if self.attempt(Some(self.with_cost(&[index], lower)))? {
                    return Ok(());
                }
            }
        }
        if case.size.area() <= MAX_AREA_FOR_CROSSES {
            for square in case.size.squares() {
                let [row, col] =
                    [square.row, square.col].map(|line| line as usize - 1..line as usize);
                if self.attempt(case.without(row, col, self.lowest_cost()))? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}

fn right_route(failure: &Counterexample) -> Vec<Square> {
    let problem = &failure.unit.problem;
    let route = sweep::right_route(
        problem,
        problem.queries[failure.query],
        &Budget::unlimited(),
    );
    route.unwrap_or_default()
}

fn complexity(case: &TestCase, route: &[Square]) -> Complexity {
    let coordinates =
        |Ends { start, goal }: &Ends| u64::from(start.row + start.col + goal.row + goal.col);
    Complexity {
        queries: case.queries.len(),
        area: case.size.area(),
        walls: case.squares.iter().filter(|cost| cost.is_none()).count(),
        total_cost: case.squares.iter().flatten().sum(),
        distinct_queries: HashSet::<&Ends>::from_iter(&case.queries).len(),
        route_squares: route.len(),
        coordinates: case.queries.iter().map(coordinates).sum(),
    }
}
