//! The textbook search, and the reference for every other counter: try each move, mark the
//! square, descend, unmark. The stack is explicit, so that a long corridor cannot overflow it.
//!
//! The search in this file prunes nothing. Some problems go to `by_length` instead, which turns back where the walk
//! can no longer end: see [`goes_by_length`].

use gridsweep_base::{Budget, Lease, Stop};

use super::{
    branches::{self, OnProgress, SearchTree, total},
    by_length::PreparedByLength,
    estimate,
    tally::WalkTally,
};
use crate::{
    Answer, Info, Prepared, Problem, Query, Question, Solver, Start, Unsupported,
    grid::{Cell, DirectionSet, MovesExt, Square, Steps, TargetOf, directions},
    solver::{NoWalks, counts_walks},
};

/// The time of a step on a fast processor.
const SECONDS_PER_STEP: f64 = 20e-9;

pub struct Backtrack;

impl Solver for Backtrack {
    fn info(&self) -> Info {
        Info::built_in("backtrack").parallel()
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        counts_walks(problem, "backtrack")
    }

    fn estimated_seconds(&self, problem: &Problem) -> Option<f64> {
        let steps = if goes_by_length(problem) {
            estimate::pruned_steps(problem)
        } else {
            estimate::plain_steps(problem)
        };
        Some(steps? * SECONDS_PER_STEP)
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        if problem.has_no_length() {
            return Ok(Box::new(NoWalks(problem)));
        }
        if goes_by_length(problem) {
            return Ok(Box::new(PreparedByLength(problem)));
        }
        let cell_count = problem.grid.cell_count();
        let open_count = problem.grid.open_count();
        // Workers share two bytes a cell: its exits and its initial mark. Each has a copy of the marks, and a stack.
        let shared_bytes = 2 * cell_count;
        let worker_bytes = cell_count + open_count * size_of::<PathFrame>();
        let lease =
            budget.reserve((shared_bytes + rayon::current_num_threads() * worker_bytes) as u64)?;
        Ok(Box::new(PreparedBacktrack {
            problem,
            steps: Steps::new(&problem.grid, problem.rules.moves),
            open_count,
            _lease: lease,
        }))
    }
}

/// Whether `by_length` counts the problem. The search in this file keeps no lengths, never looks at a whole walk, does
/// not count `paths`, and needs the same few directions from every square, which a graph or a rook does not have.
fn goes_by_length(problem: &Problem) -> bool {
    problem.tells_lengths_apart()
        || problem.filters_walks()
        || problem.rules.question == Question::Paths
        || !problem.rules.moves.has_directions()
}

struct PreparedBacktrack<'p> {
    problem: &'p Problem,
    steps: Steps,
    open_count: usize,
    _lease: Lease,
}

impl Prepared for PreparedBacktrack<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let goal = self.problem.goal(query);
        let tally = match query.start {
            Start::At(start) => {
                self.count_from(start, &[], goal, budget, &|share| budget.progress(share))?
            }
            Start::Any => {
                let squares: Vec<Square> = self.problem.grid.open_squares().collect();
                let question = self.problem.rules.question;
                total(question, squares.len(), budget, |term, on_progress| {
                    let barred = &squares[..term.barred];
                    self.count_from(squares[term.start], barred, goal, budget, on_progress)
                })?
            }
        };
        Ok(tally.into_answer(self.problem))
    }
}

impl PreparedBacktrack<'_> {
    /// Counts the walks from `start` that use no square of `barred`.
    fn count_from(
        &self,
        start: Square,
        barred: &[Square],
        goal: &[Square],
        budget: &Budget,
        on_progress: OnProgress,
    ) -> Result<WalkTally, Stop> {
        let question = self.problem.rules.question;
        let cell = |&square: &Square| self.problem.grid.cell(square);
        // A route ends on the first square of the goal that it reaches. A full route may pass over such squares, so it
        // is counted as a tour whose last square must be one of them.
        let (ends, tour_ends) = match question {
            Question::FullRoutes => (&[][..], Some(goal.iter().map(cell).collect())),
            _ => (goal, None),
        };
        let is_tour = matches!(question, Question::Tours | Question::FullRoutes);
        let tree = WalkTree {
            steps: &self.steps,
            marks: self.initial_marks(start, barred, ends),
            min_length: match question {
                Question::Cycles => 3,
                Question::ClosedTours => self.open_count.max(3),
                _ => 1,
            },
            tour_length: is_tour.then_some(self.open_count),
            tour_ends,
        };
        if ends.contains(&start) || tree.is_tour(1, cell(&start)) {
            return Ok(WalkTally::START_ALONE);
        }
        let root = vec![cell(&start)];
        let mut tally = branches::search(&tree, vec![root], budget, on_progress)?;
        if matches!(question, Question::Cycles | Question::ClosedTours) {
            // Each cycle was walked in both directions.
            tally.walks /= 2;
        }
        Ok(tally)
    }

    /// The mark of each cell before the first step.
    fn initial_marks(&self, start: Square, barred: &[Square], ends: &[Square]) -> Vec<Mark> {
        let grid = &self.problem.grid;
        let mut marks = vec![Mark::Free; grid.cell_count()];
        for &square in barred {
            marks[grid.cell(square) as usize] = Mark::Visited;
        }
        for &square in ends {
            marks[grid.cell(square) as usize] = Mark::End;
        }
        marks[grid.cell(start) as usize] = match self.problem.rules.question {
            Question::Tours | Question::Routes | Question::FullRoutes => Mark::Visited,
            _ => Mark::End,
        };
        marks
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Free,
    Visited,
    /// A goal, or the start of a walk that comes back.
    End,
}

/// A cell of the path, with the directions not yet tried from it.
#[derive(Clone, Copy)]
struct PathFrame {
    cell: Cell,
    untried: DirectionSet,
}

/// Every path from one start, and which of them count. A path's length is the number of its squares.
struct WalkTree<'a> {
    steps: &'a Steps,
    marks: Vec<Mark>,
    /// A step onto an end counts if the path before it is at least this long.
    min_length: usize,
    /// A tour has no end to step onto: it counts when it is this long.
    tour_length: Option<usize>,
    /// The cells on which a tour may end, or `None` if it may end anywhere.
    tour_ends: Option<Vec<Cell>>,
}

impl WalkTree<'_> {
    fn frame(&self, cell: Cell) -> PathFrame {
        let untried = self.steps.exits(cell);
        PathFrame { cell, untried }
    }

    fn is_tour(&self, length: usize, last: Cell) -> bool {
        self.tour_length == Some(length)
            && self
                .tour_ends
                .as_ref()
                .is_none_or(|ends| ends.contains(&last))
    }
}

impl SearchTree for WalkTree<'_> {
    /// The path so far, from the start.
    type Branch = Vec<Cell>;
    type Tally = WalkTally;

    fn split(&self, path: Vec<Cell>, children: &mut Vec<Vec<Cell>>) -> WalkTally {
        let mut walks = 0;
        for next in self.steps.neighbours(path[path.len() - 1]) {
            match self.marks[next as usize] {
                Mark::End => walks += u64::from(path.len() >= self.min_length),
                Mark::Free if !path.contains(&next) => {
                    walks += u64::from(self.is_tour(path.len() + 1, next));
                    children.push([&path[..], &[next]].concat());
                }
                _ => {}
            }
        }
        WalkTally { walks, nodes: 1 }
    }

    fn explore(&self, path: Vec<Cell>, budget: &Budget) -> Result<WalkTally, Stop> {
        if self.steps.wraps() {
            self.descend(path, Steps::target, budget)
        } else {
            self.descend(path, Steps::flat_target, budget)
        }
    }
}

impl WalkTree<'_> {
    /// Counts the walks that continue `path`. `target` gives the cell that a step leads to. It is a parameter so that
    /// the loop for a grid that does not wrap is compiled without the test for wrapping.
    fn descend(
        &self,
        path: Vec<Cell>,
        target: impl TargetOf,
        budget: &Budget,
    ) -> Result<WalkTally, Stop> {
        let mut marks = self.marks.clone();
        // The start keeps its mark, which may be `End`.
        for &cell in &path[1..] {
            marks[cell as usize] = Mark::Visited;
        }
        let mut tally = WalkTally { walks: 0, nodes: 1 };
        // The top frame is kept out of the stack, so that it can stay in registers.
        let mut top = self.frame(path[path.len() - 1]);
        let mut stack: Vec<PathFrame> = Vec::new();
        loop {
            while let Some(direction) = directions(top.untried).next() {
                top.untried &= top.untried - 1; // Clears the lowest bit, which is `direction`.
                let next = target(self.steps, top.cell, direction);
                let length = path.len() + stack.len();
                let mark = &mut marks[next as usize];
                // `&`, not `&&`: a branch here would be hard to predict.
                tally.walks += u64::from((*mark == Mark::End) & (length >= self.min_length));
                if *mark == Mark::Free {
                    *mark = Mark::Visited;
                    stack.push(top);
                    top = self.frame(next);
                    tally.walks += u64::from(self.is_tour(length + 1, next));
                    tally.nodes += 1;
                    budget.check_sometimes(tally.nodes)?;
                }
            }
            marks[top.cell as usize] = Mark::Free;
            let Some(previous) = stack.pop() else {
                return Ok(tally);
            };
            top = previous;
        }
    }
}
