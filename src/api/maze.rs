//! Reading one maze file, to look at it.

use std::path::Path;

use gridsweep_plan::Purpose;
use gridsweep_run::units::{self, Contents};
use gridsweep_solve::grid::Square;

use super::{error::Error, grid::Grid, request::Request};

/// A maze as it was read from a file. See [`Maze::read`].
#[derive(Clone, Debug)]
pub struct Maze(gridsweep_formats::Maze);

impl Maze {
    /// Reads a maze in any format, with the ends that it marks or that its openings suggest.
    ///
    /// ```
    /// use gridsweep::{Maze, Purpose, Request};
    ///
    /// let path = "data/mazes/loops.txt";
    /// let maze = Maze::read(path)?;
    ///
    /// let cases = Request::new().mazes(path).load(Purpose::Solve)?;
    /// let route = &cases.only()?.routes()?[0];
    /// assert_eq!(route.squares()[0], maze.starts()[0]);
    /// assert!(route.squares().iter().all(|&square| maze.grid().is_open(square)));
    /// assert_eq!(route.length(), Some(route.squares().len() as f64 - 1.0));
    /// # Ok::<(), gridsweep::Error>(())
    /// ```
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Request::new().read_maze(path)
    }

    /// The maze's grid of walls and open squares.
    pub fn grid(&self) -> &Grid {
        Grid::from_ref(&self.0.grid)
    }

    /// The maze's own starts. The list is empty if the file neither marks nor suggests any.
    pub fn starts(&self) -> &[Square] {
        &self.0.marks.starts
    }

    /// The squares of the maze's own goal. The list is empty if the file neither marks nor suggests one.
    pub fn goals(&self) -> &[Square] {
        &self.0.marks.goals
    }

    /// The assumptions that were made in reading the file.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }
}

impl Request {
    /// As [`Maze::read`], with this request's settings for reading: `wall`, `start-mark`, `goal-mark` and `cell`.
    pub fn read_maze(self, path: impl AsRef<Path>) -> Result<Maze, Error> {
        let (plan, _) = self.mazes(path).given_plan()?;
        let instances = units::instances(&plan.with_defaults(Purpose::Solve))?;
        let [instance] = &instances[..] else {
            return Err(Error::usage(
                "this reads one maze: name one file, and add no board or other maze",
            ));
        };
        let unreadable = |refusal| Error::input(instance.phrase(refusal).within(&instance.name));
        let mut maze = Contents::read(instance).map_err(unreadable)?.maze;

        let mut notes = Vec::new();
        let starts = maze.default_starts(&mut notes).unwrap_or_default();
        let goal = maze.default_goal(&starts, &mut notes);
        maze.marks.starts = starts;
        maze.marks.goals = goal.map(|goal| goal.squares).unwrap_or_default();
        maze.notes.extend(notes);
        Ok(Maze(maze))
    }
}
