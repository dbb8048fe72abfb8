//! The problem that a solver is given: a grid, a question and its queries.

use std::{fmt, slice, str::FromStr, sync::Arc};

use easy_ext::ext;
use gridsweep_base::{
    Count, CountExt, InvalidValue, LengthCounts, LengthCountsExt, LengthRange,
    text_form::serde_as_text,
};

use super::{
    answer::Answer,
    rules::{Question, QuestionExt, Rules},
};
use crate::grid::{CostRule, CostRuleExt, Grid, Moves, MovesExt, Square, Terrain};

/// The place where a walk begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Start {
    /// The walk begins on this open square.
    At(Square),
    /// The walk begins anywhere: the answer is the whole grid's total.
    Any,
}

impl Start {
    /// The square, unless the start is [`Start::Any`].
    pub fn square(self) -> Option<Square> {
        match self {
            Start::At(square) => Some(square),
            Start::Any => None,
        }
    }
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Start::At(square) => square.fmt(f),
            Start::Any => f.write_str("any"),
        }
    }
}

impl FromStr for Start {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        if text == "any" {
            Ok(Start::Any)
        } else {
            text.parse().map(Start::At)
        }
    }
}

serde_as_text!(Start);

/// One start of a [`Problem`], with its goal if the question has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Query {
    pub(crate) start: Start,
    /// An index into the problem's goals.
    pub(crate) goal: Option<u32>,
}

impl Query {
    /// The start of the walk.
    pub fn start(self) -> Start {
        self.start
    }
}

#[ext(QueryExt)]
impl Query {
    pub fn new(start: Start, goal: Option<u32>) -> Self {
        Self { start, goal }
    }

    /// The place of the query's goal among those of its problem.
    #[inline]
    pub fn goal_index(self) -> Option<u32> {
        self.goal
    }

    /// The start of a question that has no total.
    pub fn square(self) -> Square {
        self.start
            .square()
            .expect("a plan gives `any` only to questions with a total")
    }
}

/// The squares on which a route ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    /// The goal's name, as results.csv spells it.
    pub label: String,
    /// The goal's squares, in reading order. With none, there is no route.
    pub squares: Vec<Square>,
}

impl Goal {
    pub const LAST_ROW: &str = "last-row";
    pub const BORDER: &str = "border";

    pub fn at(mut squares: Vec<Square>) -> Self {
        squares.sort_unstable();
        squares.dedup();
        let names: Vec<String> = squares
            .iter()
            .map(|square| format!("r{}c{}", square.row, square.col))
            .collect();
        Self {
            label: names.join(" "),
            squares,
        }
    }

    /// The square of a label such as `r10c8`.
    pub fn square_of(label: &str) -> Option<Square> {
        let (row, col) = label.strip_prefix('r')?.split_once('c')?;
        Some(Square::new(row.parse().ok()?, col.parse().ok()?))
    }

    pub fn last_row(grid: &Grid) -> Self {
        let squares = (1..=grid.cols()).map(|col| Square::new(grid.rows(), col));
        Self {
            label: Self::LAST_ROW.into(),

            squares: squares.filter(|&square| grid.is_open(square)).collect(),
        }
    }
}

/// The goals that the queries of a problem name by their index.
#[derive(Clone, Debug)]
pub enum Goals {
    Listed(Vec<Goal>),
    /// Each of these squares is a goal by itself. A solver is prepared for them all where its queries come later.
    OneForEach(Vec<Square>),
}

impl Default for Goals {
    fn default() -> Self {
        Goals::Listed(Vec::new())
    }
}

impl Goals {
    /// The goals that are known to be asked for.
    pub fn listed(&self) -> &[Goal] {
        match self {
            Goals::Listed(goals) => goals,
            Goals::OneForEach(_) => &[],
        }
    }

    #[inline]
    fn squares_of(&self, index: usize) -> &[Square] {
        match self {
            Goals::Listed(goals) => &goals[index].squares,
            Goals::OneForEach(squares) => slice::from_ref(&squares[index]),
        }
    }
}

/// A question about a grid, with the starts that it is asked from. It never holds known answers.
#[derive(Clone, Debug)]
pub struct Problem {
    pub grid: Arc<Grid>,
    pub rules: Rules,
    /// The open squares that every walk must visit, in reading order. It is empty if the question covers the grid.
    pub via: Vec<Square>,
    pub goals: Arc<Goals>,
    pub queries: Vec<Query>,
    pub wants_routes: bool,
}

impl Problem {
    /// A problem that has no queries yet.
    pub fn new(grid: impl Into<Arc<Grid>>, moves: Moves, question: Question) -> Self {
        let grid = grid.into();
        let mut rules = Rules::new(moves, question);
        if question == Question::Route && grid.terrain().is_some() {
            rules.cost_rule = Some(CostRule::default());
        }
        Self::with_rules(grid, rules)
    }

    pub fn with_rules(grid: Arc<Grid>, rules: Rules) -> Self {
        Self {
            grid,
            rules,
            via: Vec::new(),
            goals: Arc::default(),
            queries: Vec::new(),
            wants_routes: false,
        }
    }

    /// Adds a query whose ends are open squares. `goal` is empty if the question has none.
    pub fn add_query(&mut self, start: Start, goal: &[Square]) -> Query {
        let mut query = Query { start, goal: None };
        if self.rules.question.needs_goal() {
            // Solvers share their work among queries that have one goal.
            let goal = Goal::at(goal.to_vec());
            query.goal = match self.queries.last() {
                Some(&last) if self.goal(last) == goal.squares => last.goal,
                _ => Some(self.add_goal(goal)),
            };
        }
        self.queries.push(query);
        query
    }

    /// The squares that end a route for `query`, in reading order. Empty if the question has no goal.
    #[inline]
    pub fn goal(&self, query: Query) -> &[Square] {
        match query.goal {
            Some(index) => self.goals.squares_of(index as usize),
            None => &[],
        }
    }

    /// The squares one legal move from the open square `from`.
    pub fn moves_from(&self, from: Square) -> impl Iterator<Item = Square> {
        self.rules.moves.targets(&self.grid, from)
    }

    /// The cost of a move. On a grid without costs it is √2 for a diagonal of `8` and `8-cut` in `route`, and otherwise 1.
    /// On a grid with costs, it follows the [`CostRule`], and on a graph with weights it is the edge's weight.
    pub fn cost(&self, from: Square, to: Square) -> f64 {
        if let Some(weight) = self.weight(from, to) {
            return weight;
        }
        let is_long = self.has_long_diagonals() && from.row != to.row && from.col != to.col;
        let length = if is_long {
            std::f64::consts::SQRT_2
        } else {
            1.0
        };
        let Some(rule) = self.rules.cost_rule else {
            return length;
        };
        let [left, entered] = [from, to].map(|square| self.grid.cost_of(square).unwrap_or(0.0));
        let [leaving, entering] = rule.shares();
        length * (leaving * left + entering * entered)
    }

    /// The weight of an edge, if this is a route on a graph that has weights.
    pub(super) fn weight(&self, from: Square, to: Square) -> Option<f64> {
        let network = self
            .grid
            .network()
            .filter(|_| self.rules.question == Question::Route)?;
        network.weight(from, to)
    }

    /// What a route costs before its first move: the cost of `start` under [`CostRule::Sum`], and otherwise 0.
    pub fn start_cost(&self, start: Square) -> f64 {
        match self.rules.cost_rule {
            Some(CostRule::Sum) => self.grid.cost_of(start).unwrap_or(0.0),
            _ => 0.0,
        }
    }

    /// Whether a route pays for the cells of a terrain, or for the weights of a graph.
    pub fn has_costs(&self) -> bool {
        self.rules.question == Question::Route && self.grid.has_costs()
    }

    pub fn terrain(&self) -> Option<&Arc<Terrain>> {
        self.grid
            .terrain()
            .filter(|_| self.rules.question == Question::Route)
    }

    /// Whether the costs of a route and of its reverse differ only by what its two ends cost.
    pub(super) fn has_reversible_costs(&self) -> bool {
        !self.has_long_diagonals() || self.rules.cost_rule != Some(CostRule::Enter)
    }

    /// Whether a diagonal move is √2 times as long as a straight one.
    pub fn has_long_diagonals(&self) -> bool {
        self.rules.moves.has_long_diagonals()
            && self.rules.question == Question::Route
            && self.rules.cost_rule != Some(CostRule::Sum)
    }

    /// Whether a solver has to tell walks of different lengths apart.
    pub(super) fn tells_lengths_apart(&self) -> bool {
        !self.rules.lengths.are_ignored() && !self.rules.question.covers_grid()
    }

    /// Whether `--via` or `--distinct` leaves out some of the question's walks.
    pub fn filters_walks(&self) -> bool {
        !self.via.is_empty() || self.rules.is_distinct
    }

    /// The moves of a walk that passes every square.
    pub(super) fn tour_length(&self) -> u32 {
        self.rules.question.tour_length(self.grid.open_count())
    }

    /// The lengths that are asked for, and that the question and the number of squares allow.
    pub(super) fn possible_lengths(&self) -> LengthRange {
        let least = match self.rules.question {
            Question::Paths => 1,
            Question::RoundTrips => 2,
            Question::Cycles | Question::ClosedTours => 3,
            _ => 0,
        };
        let max = self.tour_length();
        let min = if self.rules.question.covers_grid() {
            max.max(least)
        } else {
            least
        };
        self.rules.lengths.range.within(LengthRange { min, max })
    }

    /// Whether `--length` leaves no walk to count.
    pub(super) fn has_no_length(&self) -> bool {
        !self.rules.lengths.range.is_any() && self.possible_lengths().is_empty()
    }

    /// The answer, given at least the lengths that are asked for.
    pub(super) fn answer_by_length(&self, mut counts: LengthCounts) -> Answer {
        counts.keep(self.rules.lengths.range);
        if self.rules.is_undirected {
            counts = counts
                .iter()
                .map(|(moves, count)| (moves, one_way(count)))
                .collect();
        }
        if self.rules.lengths.by_length {
            Answer::by_length(counts)
        } else {
            Answer::count(counts.total())
        }
    }

    /// The answer from a solver that did not have to tell lengths apart.
    pub(super) fn answer_of(&self, count: Count) -> Answer {
        if self.rules.lengths.are_ignored() {
            return Answer::count(if self.rules.is_undirected {
                one_way(&count)
            } else {
                count
            });
        }
        self.answer_by_length([(self.tour_length(), count)].into_iter().collect())
    }

    /// Adds a goal, and returns the index by which a [`Query`] names it.
    pub fn add_goal(&mut self, mut goal: Goal) -> u32 {
        self.grid.names().relabel(&mut goal);
        let Goals::Listed(goals) = Arc::make_mut(&mut self.goals) else {
            unreachable!("a problem with a goal for each square needs no other");
        };
        goals.push(goal);
        goals.len() as u32 - 1
    }

    pub fn with_queries(&self, queries: Vec<Query>) -> Self {
        Self {
            grid: self.grid.clone(),
            via: self.via.clone(),
            goals: self.goals.clone(),
            queries,
            ..*self
        }
    }

    /// The indices of the queries, with those of one goal together, so that a solver can share their work.
    pub fn order_by_goal(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.queries.len()).collect();
        order.sort_by_key(|&index| self.queries[index].goal);
        order
    }

    /// The index of a goal that over half of the queries have.
    pub fn main_goal(&self) -> Option<u32> {
        let mut counts = vec![0; self.goals.listed().len()];
        for goal in self.queries.iter().filter_map(|query| query.goal) {
            counts[goal as usize] += 1;
        }
        let main = counts
            .iter()
            .position(|&count| 2 * count > self.queries.len())?;
        Some(main as u32)
    }

    pub fn has_one_goal(&self) -> bool {
        self.queries
            .iter()
            .all(|query| query.goal == self.queries[0].goal)
    }
}

/// Half of a count of walks from both their ends. The walk of a single square has only one, so this rounds up.
fn one_way(count: &Count) -> Count {
    Count::from_big((count.as_big() + 1u8) / 2u8)
}
