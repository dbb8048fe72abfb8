//! A problem as the library shows it: made by hand or handed to a custom solver, and answered without a sweep.

use std::ops::RangeInclusive;

use gridsweep_base::LengthRange;
use gridsweep_solve as solve;
use gridsweep_solve::{
    ClaimedWalk, Query, Question, QuestionExt, Spacing, Start,
    grid::{CostRule, Moves, Numbering, Square},
};
use ref_cast::{RefCastCustom, ref_cast_custom};

use super::{error::Error, grid::Grid};

/// A question about a grid, with the starts that it is asked from. It never holds known answers.
#[derive(Clone, Debug, RefCastCustom)]
#[repr(transparent)]
pub struct Problem(pub(super) solve::Problem);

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
        Self(solve::Problem::new(grid.0, moves, question))
    }

    #[ref_cast_custom]
    pub(super) fn from_ref(problem: &solve::Problem) -> &Self;

    /// Sets how the costs of a grid [that has them](Grid::with_costs) add up.
    #[must_use]
    pub fn with_cost_rule(mut self, cost_rule: CostRule) -> Self {
        if let Some(rule) = &mut self.0.rules.cost_rule {
            *rule = cost_rule;
        }
        self
    }

    /// Counts only the walks of so many moves.
    pub fn with_lengths(mut self, lengths: RangeInclusive<u32>) -> Result<Self, Error> {
        self.check_has_lengths()?;
        self.0.rules.lengths.range = LengthRange::new(lengths).map_err(Error::usage)?;
        Ok(self)
    }

    /// Asks for a count for each length.
    pub fn by_length(mut self) -> Result<Self, Error> {
        self.check_has_lengths()?;
        self.0.rules.lengths.by_length = true;
        Ok(self)
    }

    fn check_has_lengths(&self) -> Result<(), Error> {
        if self.question().counts_walks() {
            return Ok(());
        }
        Err(Error::usage(format!(
            "{} has only the shortest length: ask for routes",
            self.question()
        )))
    }

    /// Adds a query. `goal` is the squares on which a route ends, and is empty for the other questions.
    pub fn add_query(&mut self, start: Start, goal: &[Square]) -> Result<Query, Error> {
        self.check_query(start, goal)?;
        Ok(self.0.add_query(start, goal))
    }

    fn check_query(&self, start: Start, goal: &[Square]) -> Result<(), Error> {
        let question = self.question();
        let check_end = |end, square| {
            self.0
                .grid
                .check_end(end, square, Numbering::FromOne)
                .map_err(Error::usage)
        };
        match start {
            Start::At(square) => check_end("start", square)?,
            Start::Any if question.has_total() => {}
            Start::Any => {
                return Err(Error::usage(format!(
                    "{question} has no total: start from a square"
                )));
            }
        }
        if question.needs_goal() && goal.is_empty() {
            return Err(Error::usage(format!(
                "{question} needs a goal: give at least one square"
            )));
        }
        if !question.needs_goal() && !goal.is_empty() {
            return Err(Error::usage(format!(
                "{question} has no goal: leave it empty"
            )));
        }
        goal.iter()
            .try_for_each(|&square| check_end("goal", square))
    }

    /// The board or maze.
    #[inline]
    pub fn grid(&self) -> &Grid {
        Grid::from_ref(&self.0.grid)
    }

    /// The question that is asked.
    pub fn question(&self) -> Question {
        self.0.rules.question
    }

    /// Every query that will be asked, for solvers that answer them all at once.
    pub fn queries(&self) -> &[Query] {
        &self.0.queries
    }

    /// Whether each answer must come with its route, as `--with-routes` asks: see
    /// [`Answer::with_route`](crate::Answer::with_route).
    pub fn wants_routes(&self) -> bool {
        self.0.wants_routes
    }

    /// The range of lengths, in moves, of the walks that count. Out and straight back is 2.
    pub fn lengths(&self) -> RangeInclusive<u32> {
        let range = self.0.rules.lengths.range;
        range.min..=range.max
    }

    /// Whether each answer must have a count for each length: see [`Answer::by_length`](crate::Answer::by_length).
    pub fn is_by_length(&self) -> bool {
        self.0.rules.lengths.by_length
    }

    /// The squares that end a route for `query`, in reading order. Empty if the question has no goal.
    #[inline]
    pub fn goal(&self, query: Query) -> &[Square] {
        self.0.goal(query)
    }

    /// The squares one legal move from the open square `from`.
    #[inline]
    pub fn moves_from(&self, from: Square) -> impl Iterator<Item = Square> {
        self.0.moves_from(from)
    }

    /// The cost of a move. On a grid without costs it is √2 for a diagonal of `8` and `8-cut` in `route`, and otherwise 1.
    /// On a grid with costs, it follows the [`CostRule`], and on a graph with weights it is the edge's weight.
    #[inline]
    pub fn cost(&self, from: Square, to: Square) -> f64 {
        self.0.cost(from, to)
    }

    /// What a route costs before its first move: the cost of `start` under [`CostRule::Sum`], and otherwise 0.
    pub fn start_cost(&self, start: Square) -> f64 {
        self.0.start_cost(start)
    }

    /// The length of a route by this problem's rules, whether or not it is legal. `route` is every square, or just the
    /// corners of its straight runs.
    pub fn length_of(&self, route: &[Square]) -> f64 {
        let walk = ClaimedWalk {
            listed: route,
            spacing: Spacing::Corners,
            problem: &self.0,
        };
        walk.length()
    }

    /// The rule by which costs add up, or `None` if the problem has no costs. Only `route` can have them.
    pub fn cost_rule(&self) -> Option<CostRule> {
        self.0.rules.cost_rule
    }
}
