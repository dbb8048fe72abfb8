//! The `.scen` files of the Moving AI benchmark: one query per line, with the length of its shortest route.
//!
//! ```text
//! version 1
//! 0  maps/tiny.map  3  2  0  0  2  1  2.41421356
//! ```
//!
//! The fields are a bucket, the map, its width and height, the start's x and y, the goal's x and y,
//! and the length. x is the column and y the row, from 0. Version 0 has no width and height.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use gridsweep_base::Refusal;
use gridsweep_solve::grid::{Size, Square};

use crate::{
    bytes::read_file,
    limits::InputLimits,
    line,
    line::{Line, UNDECODABLE, check_decoded, decode},
};

#[derive(Clone, Debug)]
pub struct Scenario {
    queries: Vec<ScenarioQuery>,
}

#[derive(Clone, Debug)]
pub struct ScenarioQuery {
    /// The map's file name, without the path, which is often stale.
    map: String,
    /// The size that the file gives the map.
    size: Option<Size>,
    /// The query's bucket, which queries of similar length share.
    pub bucket: Option<u32>,
    pub start: Square,
    pub goal: Square,
    /// The length of the shortest route, or `None` where the file says that there is no route.
    pub length: Option<f64>,
}

impl ScenarioQuery {
    /// The map size that the query was made for, if that is not `size`. Some files give the height first.
    pub fn other_size(&self, size: Size) -> Option<Size> {
        let is_same = |own: &Size| own.covers(size) && size.covers(*own);
        self.size.filter(|own| !is_same(own))
    }
}

impl Scenario {
    pub(crate) fn read(bytes: &[u8]) -> Result<Self, Refusal> {
        let text = decode(bytes)?;
        let mut queries = Vec::new();
        for line in line::lines(&text) {
            if line.is_blank() || line.text.trim_start().starts_with("version") {
                continue;
            }
            let Some(query) = parse_query(&line) else {
                check_decoded(&[line])?;
                return Err(line.refuse(
                    "a query must be: bucket, map, width, height, start x and y, goal x and y, \
                     length",
                ));
            };
            queries.push(query);
        }
        if queries.is_empty() {
            return Err("the scenario has no queries".into());
        }
        Ok(Self { queries })
    }

    pub fn query_count(&self) -> usize {
        self.queries.len()
    }

    /// The file names of the maps that the scenario has queries on.
    pub fn maps(&self) -> BTreeSet<&str> {
        self.queries
            .iter()
            .map(|query| query.map.as_str())
            .collect()
    }

    /// The queries on the map with this file name.
    pub fn queries_on(&self, map: &str) -> impl Iterator<Item = &ScenarioQuery> {
        self.queries.iter().filter(move |query| query.map == map)
    }
}

fn parse_query(line: &Line) -> Option<ScenarioQuery> {
    let words: Vec<&str> = line.text.split_whitespace().collect();
    let [bucket, ref middle @ .., x, y, goal_x, goal_y, length] = words[..] else {
        return None;
    };
    // A path with spaces in it is several words.
    let mut path = middle;
    let mut size = None;
    if let [before @ .., width, height] = middle
        && let (Ok(cols), Ok(rows)) = (width.parse(), height.parse())
    {
        path = before;
        size = Size::new(rows, cols).ok();
    } else if middle.last()?.parse::<f64>().is_ok() {
        // A field is missing.
        return None;
    }
    let map = file_name(&path.join(" ")).to_string();
    let start = parse_square(x, y)?;
    let goal = parse_square(goal_x, goal_y)?;
    let length: f64 = length.parse().ok()?;
    // The folders of the path are not used, and may be in any encoding.
    if map.is_empty() || map.contains(UNDECODABLE) || !length.is_finite() {
        return None;
    }
    // For no route, files give a length of 0 or -1.
    let has_route = length > 0.0 || start == goal;
    Some(ScenarioQuery {
        map,
        size,
        bucket: bucket.parse().ok(),
        start,
        goal,
        length: has_route.then_some(length),
    })
}

/// The last part of a path that was written on any system.
fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn parse_square(x: &str, y: &str) -> Option<Square> {
    let from_one = |index: &str| index.parse::<u32>().ok()?.checked_add(1);
    Some(Square::new(from_one(y)?, from_one(x)?))
}

/// A `.scen` file, which is read once to pair it with its maps and again for its queries.
#[derive(Clone, Debug)]
pub struct ScenarioFile {
    pub path: PathBuf,
    /// The file names of the maps that the scenario has queries on.
    pub(crate) maps: BTreeSet<String>,
    /// The parsed scenario. It is kept because a pipe cannot be read twice, but not for a folder's many files.
    kept: Option<Arc<Scenario>>,
}

impl ScenarioFile {
    /// Reads a scenario file, and keeps its queries in memory.
    pub(crate) fn open(path: &Path, limits: &InputLimits) -> Result<Self, Refusal> {
        let scenario = Scenario::read(&read_file(path, limits)?)?;
        Ok(Self {
            path: path.into(),
            maps: scenario.maps().into_iter().map(String::from).collect(),
            kept: Some(Arc::new(scenario)),
        })
    }

    /// Drops the queries to save memory. Only for regular files, which can be read again.
    pub(crate) fn without_queries(self) -> Self {
        Self { kept: None, ..self }
    }

    pub fn read(&self, limits: &InputLimits) -> Result<Arc<Scenario>, Refusal> {
        match &self.kept {
            Some(scenario) => Ok(scenario.clone()),
            None => Ok(Arc::new(Scenario::read(&read_file(&self.path, limits)?)?)),
        }
    }

    /// The path that each of the scenario's maps would have beside it.
    pub(crate) fn map_paths(&self) -> impl Iterator<Item = PathBuf> {
        self.maps.iter().map(|name| self.path.with_file_name(name))
    }
}
