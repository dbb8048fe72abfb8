//! Shortest routes between any squares of one grid, from a solver that is prepared once.

use std::sync::Arc;

use gridsweep_base::Budget;
use gridsweep_plan::{Field, Purpose, SolverChoice, StartChoice};
use gridsweep_solve::{
    self as solve, Goal, Goals, Prepared, Problem, Query, QueryExt, Question, Solver, Start,
    grid::{Numbering, Square},
};
use self_cell::self_cell;

use super::{
    case::{Route, explain},
    error::Error,
    grid::Grid,
    request::Request,
};

/// Finds shortest routes between squares that need not be known in advance.
///
/// ```
/// use gridsweep::{Grid, Moves, Request, Square};
///
/// let room = Grid::new(3, 3, |square| square != Square::new(2, 2))?;
/// let mut router = Request::new().grid(room).moves(Moves::Four).router()?;
/// let route = router.route(Square::new(1, 2), Square::new(3, 2))?;
/// assert_eq!((route.length(), route.squares().len()), (Some(4.0), 5));
/// # Ok::<(), gridsweep::Error>(())
/// ```
pub struct Router {
    search: Search,
    budget: Budget,
    /// How messages name a square.
    numbering: Numbering,
    label: String,
    warnings: Vec<String>,
}

type PreparedSolver<'p> = Box<dyn Prepared + 'p>;

self_cell! {
    struct Search {
        owner: (Problem, Arc<dyn Solver>),
        #[not_covariant]
        dependent: PreparedSolver,
    }
}

impl Request {
    /// Prepares the request's one maze for many routes. The timeout holds for the preparation alone.
    ///
    /// With `zero-based`, messages name squares from 0. A [`Square`] itself always counts from 1.
    pub fn router(mut self) -> Result<Router, Error> {
        let numbering = self.flags.take_numbering();
        let settings = &mut self.flags.plan.settings;
        if settings.starts.is_given()
            || settings.goal.is_given()
            || settings.pairs.is_some()
            || settings.questions.is_given()
        {
            return Err(Error::usage(
                "a router is given the ends of each route later: leave out --start, --goal, --pairs and --question",
            ));
        }
        if !self.custom_solvers.is_empty() {
            return Err(Error::usage(
                "a solver of your own is told its queries in advance, so it cannot be a router: leave it out",
            ));
        }
        // A case needs a query, and every grid has this one.
        settings.questions = vec![Question::Route].into();
        settings.default_start = Some(StartChoice::First);
        settings.goal = vec![Goal::LAST_ROW.into()].into();

        let cases = self.load(Purpose::Solve)?;
        let case = cases.only()?;
        let every_square = case.whole_problem().grid.size().squares().collect();
        let problem = Problem {
            goals: Arc::new(Goals::OneForEach(every_square)),
            wants_routes: true,
            ..case.whole_problem().with_queries(Vec::new())
        };
        let solver = match case.unit.solvers[..] {
            [SolverChoice::Auto] => solve::auto_for_any_query(&problem),
            _ => case.solver()?,
        };
        let (search, budget) = case.on_workers(case.timeout(), |budget| {
            let search = Search::try_new((problem, solver), |(problem, solver)| {
                solver.prepare(problem, budget)
            })?;
            Ok((search, case.budget(None).with_memory_of(budget)))
        })?;
        Ok(Router {
            search,
            budget,
            numbering,
            label: case.label(),
            warnings: cases.warnings(),
        })
    }
}

impl Router {
    /// A shortest route. Its [`Route::tried`] is empty.
    pub fn route(&mut self, start: Square, goal: Square) -> Result<Route, Error> {
        for (end, square) in [("start", start), ("goal", goal)] {
            self.grid()
                .0
                .check_end(end, square, self.numbering)
                .map_err(Error::usage)?;
        }
        let answer = self.search.with_dependent_mut(|(problem, _), prepared| {
            // The goals are the squares in reading order.
            let index = (goal.row - 1) * problem.grid.cols() + goal.col - 1;
            prepared.answer(Query::new(Start::At(start), Some(index)), &self.budget)
        });
        answer
            .map(Route::of)
            .map_err(|stop| explain(&stop, &self.label, &self.budget))
    }

    /// The grid that the routes run on.
    pub fn grid(&self) -> &Grid {
        Grid::from_ref(&self.search.borrow_owner().0.grid)
    }

    /// Warnings about settings that change no answer.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}
