//! The length of the shortest route from every square of a grid to its goal.

use gridsweep_plan::{Field, Purpose, StartChoice};
use gridsweep_solve::{QueryExt, Question, grid::Square};

use super::{
    case::Case,
    cases::Cases,
    error::{Error, Result},
    request::Request,
};

/// The outcome of [`Request::distances`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Distances {
    /// The grid's number of columns.
    pub cols: u32,
    /// A length for each square, in reading order. It is infinite on a wall, and where no route leads to the goal.
    pub lengths: Vec<f64>,
    /// Warnings about settings that change no answer.
    pub warnings: Vec<String>,
}

impl Request {
    /// The length of the shortest route from each square of the request's one maze to its goal.
    ///
    /// ```
    /// use gridsweep::{Grid, Request, Square};
    ///
    /// let room = Grid::new(2, 2, |square| square != Square::new(1, 2))?;
    /// let distances = Request::new().grid(room).goal(Square::new(2, 2)).distances()?;
    /// assert_eq!(distances.lengths, [2.0, f64::INFINITY, 1.0, 0.0]);
    /// # Ok::<(), gridsweep::Error>(())
    /// ```
    pub fn distances(mut self) -> Result<Distances, Error> {
        let settings = &mut self.flags.plan.settings;
        if settings.starts.is_given() || settings.pairs.is_some() {
            return Err(Error::usage(
                "distances are from every square: leave out --start and --pairs",
            ));
        }
        settings.questions = vec![Question::Route].into();
        if let Some(cases) = self.load_for_flood()
            && let Ok(case) = cases.only()
        {
            return Ok(Distances::of(&case, flood(&case)?));
        }
        let every_square = StartChoice::All.to_string();
        let cases = self.set("start", every_square).load(Purpose::Count)?;
        let case = cases.only()?;
        Ok(Distances::of(&case, ask_each_start(&case)?))
    }

    /// The request with just one start, since a query for each square takes longer than the flood does.
    ///
    /// A solver that is named must be asked, and a goal such as `border` depends on the start.
    fn load_for_flood(&self) -> Option<Cases> {
        let mut request = self.clone();
        let settings = &mut request.flags.plan.settings;
        let has_fixed_goal = settings.goal.iter().all(|end| end.square().is_some());
        if !has_fixed_goal || settings.solvers.is_given() || self.plan_file.is_some() {
            return None;
        }
        settings.starts = vec![settings.goal.first()?.clone()].into();
        request.load(Purpose::Count).ok()
    }
}

impl Distances {
    fn of(case: &Case, lengths: Vec<f64>) -> Self {
        Self {
            cols: case.whole_problem().grid.cols(),
            lengths,
            warnings: [case.cases.warnings(), case.warnings()].concat(),
        }
    }
}

fn flood(case: &Case) -> Result<Vec<f64>> {
    let problem = case.whole_problem();
    let goal = problem.goal(problem.queries[0]);
    case.on_workers(case.timeout(), |budget| problem.distances(goal, budget))
}

fn ask_each_start(case: &Case) -> Result<Vec<f64>> {
    let problem = case.whole_problem();
    let size = problem.grid.size();
    let mut lengths = vec![f64::INFINITY; size.area()];
    for (query, value) in problem.queries.iter().zip(case.values()?) {
        let Square { row, col } = query.square();
        lengths[((row - 1) * size.cols + col - 1) as usize] =
            value.length().unwrap_or(f64::INFINITY);
    }
    Ok(lengths)
}
