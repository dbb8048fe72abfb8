//! Making one problem by hand, and answering it without a sweep.

use std::{ops::RangeInclusive, sync::Arc};

use super::error::Error;
use crate::{
    grid::{CostRule, Grid, Moves, Numbering, Size, Square},
    solve::{
        self, Budget, Goal, LengthRange, Lengths, Problem, Query, Question, Solver, Start, Stop,
        Unsupported, Value,
    },
    sweep::answer_all,
};

impl Grid {
    /// A grid of that size, with a wall wherever `is_open` is false. For a board, pass `|_| true`.
    pub fn new(rows: u32, cols: u32, is_open: impl FnMut(Square) -> bool) -> Result<Self, Error> {
        let size = Size::new(rows as usize, cols as usize).map_err(Error::usage)?;
        Ok(Self::from_fn(size, is_open))
    }

    /// A grid whose squares have costs, for the question `route`. A negative or infinite cost is a wall.
    ///
    /// ```
    /// use gridsweep::{Budget, Grid, Moves, Problem, Question, Square, Start, Value};
    ///
    /// let hill = Grid::with_costs(3, 3, |square| if square.col == 2 { 5.0 } else { 1.0 })?;
    /// let mut problem = Problem::new(hill, Moves::Four, Question::Route);
    /// problem.add_query(Start::At(Square::new(1, 1)), &[Square::new(3, 3)])?;
    /// assert_eq!(problem.solve(&Budget::unlimited())?, [Value::Route(8.0)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_costs(
        rows: u32,
        cols: u32,
        mut cost_of: impl FnMut(Square) -> f64,
    ) -> Result<Self, Error> {
        let size = Size::new(rows as usize, cols as usize).map_err(Error::usage)?;
        Self::from_costs::<String>(size, |square| Ok(cost_of(square))).map_err(Error::usage)
    }
}

impl Problem {
    /// A problem that has no queries yet.
    ///
    /// ```
    /// use gridsweep::{Budget, Grid, Moves, Problem, Question, Square, Start, Value};
    ///
    /// let board = Grid::new(5, 5, |_| true)?;
    /// let mut problem = Problem::new(board, Moves::KNIGHT, Question::Tours);
    /// problem.add_query(Start::At(Square::new(1, 1)), &[])?;
    /// problem.add_query(Start::Any, &[])?;
    ///
    /// let values = problem.solve(&Budget::unlimited())?;
    /// assert_eq!(values, [Value::Count(304.into()), Value::Count(1728.into())]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(grid: Grid, moves: Moves, question: Question) -> Self {
        Self {
            grid: Arc::new(grid),
            file: None,
            moves,
            question,
            goals: Arc::default(),
            queries: Vec::new(),
            wants_routes: false,
            is_undirected: false,
            cost_rule: CostRule::default(),
            file_has_costs: false,
            all_squares: Arc::default(),
            lengths: Lengths::default(),
        }
    }

    /// Sets how the costs of a grid [that has them](Grid::with_costs) add up.
    #[must_use]
    pub fn with_cost_rule(self, cost_rule: CostRule) -> Self {
        Self { cost_rule, ..self }
    }

    /// Counts only the walks of so many moves.
    pub fn with_lengths(mut self, lengths: RangeInclusive<u32>) -> Result<Self, Error> {
        self.check_has_lengths()?;
        self.lengths.range = LengthRange::new(lengths).map_err(Error::usage)?;
        Ok(self)
    }

    /// Asks for a count for each length.
    pub fn by_length(mut self) -> Result<Self, Error> {
        self.check_has_lengths()?;
        self.lengths.by_length = true;
        Ok(self)
    }

    fn check_has_lengths(&self) -> Result<(), Error> {
        if self.question.counts_walks() {
            return Ok(());
        }
        Err(Error::usage(format!(
            "{} has only the shortest length: ask for routes",
            self.question
        )))
    }

    /// Adds a query. `goal` is the squares on which a route ends, and is empty for the other questions.
    pub fn add_query(&mut self, start: Start, goal: &[Square]) -> Result<Query, Error> {
        self.check_query(start, goal).map_err(Error::usage)?;
        let mut query = Query { start, goal: None };
        if self.question.needs_goal() {
            // Solvers share their work among queries that have one goal.
            let goal = Goal::at(goal.to_vec());
            query.goal = match self.queries.last() {
                Some(&last) if self.goal(last) == goal.squares => last.goal,
                _ => Some(self.add_goal(goal)),
            };
        }
        self.queries.push(query);
        Ok(query)
    }

    fn check_query(&self, start: Start, goal: &[Square]) -> Result<(), String> {
        let question = self.question;
        match start {
            Start::At(square) => self.grid.check_end("start", square, Numbering::FromOne)?,
            Start::Any if question.has_total() => {}
            Start::Any => return Err(format!("{question} has no total: start from a square")),
        }
        if question.needs_goal() && goal.is_empty() {
            return Err(format!("{question} needs a goal: give at least one square"));
        }
        if !question.needs_goal() && !goal.is_empty() {
            return Err(format!("{question} has no goal: leave it empty"));
        }
        for &square in goal {
            self.grid.check_end("goal", square, Numbering::FromOne)?;
        }
        Ok(())
    }

    /// The answer to each query, from the built-in solver that is expected to be fastest.
    pub fn solve(&self, budget: &Budget) -> Result<Vec<Value>, Stop> {
        self.solve_with(&*solve::auto(self), budget)
    }

    /// The answer to each query, from `solver`. With [`Problem::solve`], it makes a unit test for a solver of your own.
    pub fn solve_with(&self, solver: &dyn Solver, budget: &Budget) -> Result<Vec<Value>, Stop> {
        if let Err(Unsupported(reason)) = solver.fits(self) {
            return Err(Stop::Failed(reason));
        }
        answer_all(solver, self, budget)
    }
}
