//! A case's queries as a Moving AI scenario, with the length of each one's shortest route.

use std::{
    fs::{self, File},
    io::Write as _,
    path::Path,
};

use gridsweep_base::{Context, Refusal, Remedy, RemedyExt, usage_error};
use gridsweep_run::programs::write_map;
use gridsweep_solve::{
    QueryExt, Question,
    grid::{Moves, WrapExt},
};

use super::{case::Case, error::Result};

/// The benchmark puts routes whose lengths are this close in one bucket.
const BUCKET_LENGTH: f64 = 4.0;

impl Case<'_> {
    /// Refuses a case that a scenario cannot describe.
    pub(crate) fn check_scenario(&self) -> Result<()> {
        let (instance, problem) = (self.instance(), self.whole_problem());
        let has_squares = problem
            .queries
            .iter()
            .all(|&query| problem.goal(query).len() == 1);
        let refuse = |cause: &str, remedy| {
            Err(self.refuse(Refusal::from(cause).or(remedy).within(instance)))
        };
        if problem.rules.question != Question::Route || !has_squares {
            let remedy = Remedy::new("for random pairs").give("pairs", 100);
            return refuse("a scenario lists routes from one square to another", remedy);
        }
        if problem.grid.has_thin_walls() {
            usage_error!(
                "{instance}: a Moving AI map cannot hold thin walls: export it with --stdin"
            );
        }
        if problem.terrain().is_some() {
            let remedy = Remedy::new("for its walls alone").leave_out("costs");
            return refuse(
                "a Moving AI map cannot hold costs, though --stdin can",
                remedy,
            );
        }
        if !self.solver()?.info().finds_shortest() {
            let remedy = Remedy::new("for one that does").leave_out("solver");
            return refuse(
                "a scenario has the shortest lengths, which that solver need not find",
                remedy,
            );
        }
        if problem.rules.moves != Moves::Eight || !problem.grid.wrap().is_none() {
            let remedy = Remedy::new("for those")
                .leave_out("moves")
                .leave_out("wrap");
            return refuse(
                "whatever reads a scenario takes its lengths for 8 moves without wrapping",
                remedy,
            );
        }
        Ok(())
    }

    /// Solves the case, and returns the text of its Moving AI scenario, as `gridsweep export --scen` prints it. The case
    /// must ask for routes with [`Moves::Eight`], each to one square.
    ///
    /// ```
    /// use gridsweep::{Moves, Purpose, Question, Request};
    ///
    /// let request = Request::new().board(2, 3).moves(Moves::Eight).question(Question::Route);
    /// let cases = request.set("start", "1,1").set("goal", "1,3").load(Purpose::Count)?;
    /// assert_eq!(cases.only()?.scenario()?, "version 1\n0\t2x3.map\t3\t2\t0\t0\t2\t0\t2.00000000\n");
    /// # Ok::<(), gridsweep::Error>(())
    /// ```
    pub fn scenario(&self) -> Result<String> {
        self.check_scenario()?;
        let problem = self.whole_problem();
        let (map, cols, rows) = (self.map_name(), problem.grid.cols(), problem.grid.rows());
        let mut text = String::from("version 1\n");
        for (&query, value) in problem.queries.iter().zip(self.values()?) {
            // The benchmark's files give a length of 0 where there is no route.
            let length = value.length().unwrap_or(0.0);
            let bucket = (length / BUCKET_LENGTH) as u64;
            text += &format!("{bucket}\t{map}\t{cols}\t{rows}");
            for end in [query.square(), problem.goal(query)[0]] {
                text += &format!("\t{}\t{}", end.col - 1, end.row - 1);
            }
            text += &format!("\t{length:.8}\n");
        }
        Ok(text)
    }

    /// Writes `NAME.map.scen` and `NAME.map` into the folder. A map of that name that is already there is kept, if it
    /// is the case's own file.
    pub fn write_scenario(&self, folder: impl AsRef<Path>) -> Result<()> {
        let folder = folder.as_ref();
        let text = self.scenario()?;
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create the folder {}", folder.display()))?;
        let map = folder.join(self.map_name());
        let own_file = self
            .unit
            .file
            .as_ref()
            .and_then(|file| file.path.canonicalize().ok());
        if own_file.is_none() || own_file != map.canonicalize().ok() {
            write_map(&self.whole_problem().grid, create_new(&map)?)?;
        }
        Ok(create_new(&map.with_added_extension("scen"))?.write_all(text.as_bytes())?)
    }

    /// The instance's file name, ending in `.map`. A scenario's fields cannot hold tabs or line ends.
    fn map_name(&self) -> String {
        let name = Path::new(self.instance()).with_extension("map");
        let name = name.file_name().unwrap_or_default().to_string_lossy();
        name.replace(char::is_control, "_")
    }
}

fn create_new(path: &Path) -> Result<File> {
    if path.exists() {
        usage_error!(
            "{} is already there: give another --out, or export mazes of one name apart",
            path.display()
        );
    }
    Ok(File::create_new(path).with_context(|| format!("cannot write {}", path.display()))?)
}
