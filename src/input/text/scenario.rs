//! The `.scen` files of the Moving AI benchmark: a query a line, with the length of its shortest route.

use std::{collections::BTreeSet, fs, path::Path};

use super::{
    decode::decode,
    line::{self, Line},
};
use crate::{grid::Square, input::refusal::Refusal};

#[derive(Clone, Debug)]
pub struct Scenario(Vec<ScenarioQuery>);

#[derive(Clone, Debug)]
pub struct ScenarioQuery {
    /// The map's file name, without the path, which is often stale.
    map: String,
    pub start: Square,
    pub goal: Square,
    /// `None` where the file says that there is no route.
    pub length: Option<f64>,
}

impl Scenario {
    pub fn open(path: &Path) -> Result<Self, Refusal> {
        Self::read(&fs::read(path).map_err(|error| format!("cannot read it: {error}"))?)
    }

    pub(in crate::input) fn read(bytes: &[u8]) -> Result<Self, Refusal> {
        let text = decode(bytes)?;
        let lines = line::lines(&text);
        let queries = lines
            .iter()
            .filter(|line| !line.is_blank() && !line.text.trim_start().starts_with("version"));
        let cause =
            "a query must be: bucket, map, width, height, start x and y, goal x and y, length";
        let trips: Vec<ScenarioQuery> = queries
            .map(|line| trip(line).ok_or_else(|| line.refuse(cause)))
            .collect::<Result<_, _>>()?;
        if trips.is_empty() {
            Err("the scenario has no queries".into())
        } else {
            Ok(Self(trips))
        }
    }

    pub fn maps(&self) -> BTreeSet<&str> {
        self.0.iter().map(|trip| trip.map.as_str()).collect()
    }

    pub fn trips_on(self, map: &str) -> impl Iterator<Item = ScenarioQuery> {
        self.0.into_iter().filter(move |trip| trip.map == map)
    }
}

fn trip(line: &Line) -> Option<ScenarioQuery> {
    let words: Vec<&str> = line.text.split_whitespace().collect();
    let [
        _bucket,
        ref path @ ..,
        _width,
        _height,
        x,
        y,
        goal_x,
        goal_y,
        length,
    ] = words[..]
    else {
        return None;
    };
    let from_one = |index: &str| index.parse::<u32>().ok()?.checked_add(1);
    let (start, goal) = (
        Square::new(from_one(y)?, from_one(x)?),
        Square::new(from_one(goal_y)?, from_one(goal_x)?),
    );
    let length = length
        .parse::<f64>()
        .ok()
        .filter(|length| length.is_finite())?;
    let map = path
        .join(" ")
        .rsplit(['/', '\\'])
        .next()
        .filter(|name| !name.is_empty())?
        .into();
    Some(ScenarioQuery {
        map,
        start,
        goal,
        length: (length > 0.0 || start == goal).then_some(length),
    })
}
