//! The textbook search, and the reference for every other counter: try each move of the offset table, mark the
//! square, descend, unmark. It prunes nothing. The stack is explicit, so that a long corridor cannot overflow it.

use super::{
    branches::{self, OnProgress, SearchTree, WalkTally},
    total::total,
};
use crate::{
    grid::{Cell, Square, Steps, directions},
    solve::{
        Answer, Budget, Info, Lease, Prepared, Problem, Query, Question, Solver, Start, Stop,
        Unsupported,
    },
};

pub struct Backtrack;

impl Solver for Backtrack {
    fn info(&self) -> Info {
        Info::built_in("backtrack").parallel()
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        Unsupported::unless(
            problem.question.counts_walks(),
            "backtrack does not look for the shortest routes",
        )
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        let (cells, open) = (problem.grid.cell_count(), problem.grid.open_count());
        let per_worker = cells + open * size_of::<Frame>();
        let _lease =
            budget.reserve((2 * cells + rayon::current_num_threads() * per_worker) as u64)?;
        Ok(Box::new(PreparedBacktrack {
            problem,
            steps: Steps::new(&problem.grid, problem.moves),
            open,
            _lease,
        }))
    }
}

struct PreparedBacktrack<'p> {
    problem: &'p Problem,
    steps: Steps,
    open: usize,
    _lease: Lease,
}

impl Prepared for PreparedBacktrack<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let goal = self.problem.goal(query);
        let tally = match query.start {
            Start::At(start) => {
                self.count_from(start, &[], goal, budget, &|share| budget.progress(share))
            }
            Start::Any => {
                let squares: Vec<Square> = self.problem.grid.open_squares().collect();
                total(
                    self.problem.question,
                    squares.len(),
                    budget,
                    |start, barred, on_progress| {
                        self.count_from(
                            squares[start],
                            &squares[..barred],
                            goal,
                            budget,
                            on_progress,
                        )
                    },
                )
            }
        };
        tally.map(WalkTally::into_answer)
    }
}

impl PreparedBacktrack<'_> {
    fn count_from(
        &self,
        start: Square,
        barred: &[Square],
        goal: &[Square],
        budget: &Budget,
        on_progress: OnProgress,
    ) -> Result<WalkTally, Stop> {
        let (grid, question) = (&self.problem.grid, self.problem.question);
        if goal.contains(&start) || question == Question::Tours && self.open == 1 {
            return Ok(WalkTally { walks: 1, nodes: 1 });
        }
        let mut marks = vec![Mark::Free; grid.cell_count()];
        barred
            .iter()
            .for_each(|&square| marks[grid.cell(square) as usize] = Mark::Visited);
        goal.iter()
            .for_each(|&square| marks[grid.cell(square) as usize] = Mark::End);
        let home = grid.cell(start);
        let comes_back = !matches!(question, Question::Tours | Question::Routes);
        marks[home as usize] = if comes_back { Mark::End } else { Mark::Visited };

        let end_from = match question {
            Question::Cycles => 3,
            Question::ClosedTours => self.open.max(3),
            _ => 1,
        };
        let walk = WalkTree {
            steps: &self.steps,
            marks,
            end_from,
            whole_at: (question == Question::Tours).then_some(self.open),
        };
        let tally = branches::search(&walk, vec![vec![home]], budget, on_progress)?;
        let is_undirected = matches!(question, Question::Cycles | Question::ClosedTours);
        Ok(tally.map_walks(|walks| if is_undirected { walks / 2 } else { walks }))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Free,
    Visited,
    /// A goal, or the start of a walk that comes back.
    End,
}

/// A square of the path, with the directions not yet tried from it.
type Frame = (Cell, u8);

struct WalkTree<'a> {
    steps: &'a Steps,
    marks: Vec<Mark>,
    /// A step onto an end counts if the path has at least this many squares.
    end_from: usize,
    /// A path counts when it reaches this many squares.
    whole_at: Option<usize>,
}

impl SearchTree for WalkTree<'_> {
    type Branch = Vec<Cell>;

    fn split(&self, path: Vec<Cell>, children: &mut Vec<Vec<Cell>>) -> WalkTally {
        let mut walks = 0;
        for next in self.steps.neighbours(path[path.len() - 1]) {
            match self.marks[next as usize] {
                Mark::End => walks += u64::from(path.len() >= self.end_from),
                Mark::Free if !path.contains(&next) => {
                    walks += u64::from(Some(path.len() + 1) == self.whole_at);
                    children.push([&path[..], &[next]].concat());
                }
                _ => {}
            }
        }
        WalkTally { walks, nodes: 1 }
    }

    fn explore(&self, path: Vec<Cell>, budget: &Budget) -> Result<WalkTally, Stop> {
        let mut marks = self.marks.clone();
        path[1..]
            .iter()
            .for_each(|&cell| marks[cell as usize] = Mark::Visited);
        let mut tally = WalkTally { walks: 0, nodes: 1 };
        let mut stack: Vec<Frame> = Vec::new();
        let mut here = path[path.len() - 1];
        let mut untried = self.steps.exits(here);
        loop {
            while let Some(direction) = directions(untried).next() {
                untried &= untried - 1;
                let next = self.steps.target(here, direction);
                let length = path.len() + stack.len();
                let mark = &mut marks[next as usize];
                tally.walks += u64::from((*mark == Mark::End) & (length >= self.end_from));
                if *mark == Mark::Free {
                    *mark = Mark::Visited;
                    stack.push((here, untried));
                    (here, untried) = (next, self.steps.exits(next));
                    tally.walks += u64::from(Some(length + 1) == self.whole_at);
                    tally.nodes += 1;
                    budget.check_sometimes(tally.nodes)?;
                }
            }
            marks[here as usize] = Mark::Free;
            let Some(frame) = stack.pop() else {
                return Ok(tally);
            };
            (here, untried) = frame;
        }
    }
}
