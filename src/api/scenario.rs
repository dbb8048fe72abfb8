//! A case's queries as a Moving AI scenario, with the length of each one's shortest route.

use std::{
    fmt::Write as _,
    fs::{self, File},
    io::Write as _,
    path::Path,
};

use anyhow::{Context, Result};

use super::case::Case;
use crate::{grid::Moves, plan::usage_error, programs::write_map, solve::Question};

/// The benchmark puts routes whose lengths are this close in one bucket.
const BUCKET_LENGTH: f64 = 4.0;

impl Case<'_> {
    /// Refuses a case that a scenario cannot describe, and returns the warning for one that it describes badly.
    pub(crate) fn check_scenario(&self) -> Result<Option<String>> {
        let (instance, problem) = (self.instance(), self.problem());
        let has_squares = problem
            .queries
            .iter()
            .all(|&query| problem.goal(query).len() == 1);
        if problem.question != Question::Route || !has_squares {
            usage_error!(
                "{instance}: a scenario lists routes from one square to another: give --pairs, such as --pairs 100"
            );
        }
        if problem.grid.has_thin_walls() {
            usage_error!(
                "{instance}: a Moving AI map cannot hold thin walls: export it with --stdin"
            );
        }
        if problem.terrain().is_some() {
            usage_error!(
                "{instance}: a Moving AI map cannot hold costs: leave out --costs, or export it with --stdin"
            );
        }
        if !self.solver()?.info().finds_shortest() {
            usage_error!(
                "a scenario has the shortest lengths, which that solver need not find: leave out --solver"
            );
        }
        let is_usual = problem.moves == Moves::Eight && problem.grid.wrap().is_none();
        Ok((!is_usual).then(|| {
            "other programs take a scenario's lengths to be for --moves 8 without --wrap".into()
        }))
    }

    /// Solves the case, and returns the text of its scenario.
    pub(crate) fn scenario(&self) -> Result<String> {
        let problem = self.problem();
        let (map, cols, rows) = (self.map_name(), problem.grid.cols(), problem.grid.rows());
        let mut text = String::from("version 1\n");
        for (&query, value) in problem.queries.iter().zip(self.values()?) {
            // The benchmark's files give a length of 0 where there is no route.
            let length = value.length().unwrap_or(0.0);
            let bucket = (length / BUCKET_LENGTH) as u64;
            write!(text, "{bucket}\t{map}\t{cols}\t{rows}")?;
            for end in [query.square(), problem.goal(query)[0]] {
                write!(text, "\t{}\t{}", end.col - 1, end.row - 1)?;
            }
            writeln!(text, "\t{length:.8}")?;
        }
        Ok(text)
    }

    /// Writes `NAME.map.scen` and `NAME.map` into the folder. A map of that name that is already there is kept, if it
    /// is the case's own file.
    pub(crate) fn write_scenario(&self, folder: &Path) -> Result<()> {
        let text = self.scenario()?;
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create the folder {}", folder.display()))?;
        let map = folder.join(self.map_name());
        let own_file = self
            .problem()
            .file
            .as_ref()
            .and_then(|file| file.canonicalize().ok());
        if own_file.is_none() || own_file != map.canonicalize().ok() {
            write_map(&self.problem().grid, create_new(&map)?)?;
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
    File::create_new(path).with_context(|| format!("cannot write {}", path.display()))
}
