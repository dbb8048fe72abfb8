//! A unit: an instance, moves, a question and its queries.

use std::{path::PathBuf, sync::Arc};

use gridsweep_base::Refusal;
use gridsweep_formats::Placement;
use gridsweep_plan::{FREE_INPUT_BYTES, Origin, SolverChoice};
use gridsweep_solve::{
    Problem, QueryExt, Rules, Start, Value,
    grid::{CostRule, Size, Square, Wrap, WrapExt},
};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// The memory that a query takes with its answer and its row, apart from the solver's own memory.
pub(super) const BYTES_PER_QUERY: u64 = 256;

#[derive(Clone, Debug)]
pub struct Unit {
    pub header: UnitHeader,
    /// The only part of the unit that solvers see.
    pub problem: Problem,
    pub file: Option<InputFile>,
    /// The answer that the input gives for each query, or empty. Only the checks see these.
    pub known: Vec<Option<Value>>,
    /// The label of each query. The list is empty if the queries are simply numbered in order.
    pub labels: Vec<QueryLabel>,
    pub invalid_queries: Vec<InvalidQuery>,
    /// The position of the maze's cells, if it was read from an image.
    pub placement: Option<Placement>,
    /// The assumptions that were made in reading the instance.
    pub notes: Vec<String>,
    /// Warnings about settings that change no answer, and about known answers that a flag sets aside.
    pub warnings: Vec<String>,
    pub solvers: Vec<SolverChoice>,
    /// The range of boards that the unit belongs to.
    pub range: Option<usize>,
    pub origin: Arc<Origin>,
}

/// The file that holds just a unit's instance. Outside programs may be given its path or its text.
#[derive(Clone, Debug)]
pub struct InputFile {
    pub path: PathBuf,
    /// Whether a program can read the costs there as numbers, if there are any.
    pub has_costs: bool,
}

impl Unit {
    /// The unit's name in messages.
    pub fn label(&self) -> String {
        format!("{} {}", self.header.instance, self.header.asked())
    }

    /// Merges in a later plan entry's version of the same unit. Where both know an answer, the later one wins.
    pub(super) fn absorb(&mut self, later: Unit) {
        self.solvers.extend(later.solvers);
        self.problem.wants_routes |= later.problem.wants_routes;
        if self.known.len() < later.known.len() {
            self.known.resize(later.known.len(), None);
        }
        for (known, later) in self.known.iter_mut().zip(later.known) {
            *known = later.or(known.take());
        }
    }

    /// The part of `--memory` that the unit itself takes, and that its solvers therefore cannot.
    pub fn own_bytes(&self) -> u64 {
        let queries = self.problem.queries.len() as u64 * BYTES_PER_QUERY;
        (self.problem.grid.heap_bytes() as u64 + queries).saturating_sub(FREE_INPUT_BYTES)
    }
}

/// The description of a unit. It stays small, whatever the number of queries.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnitHeader {
    pub key: UnitKey,
    #[serde(rename = "position")]
    pub place: Place,
    /// The board's size or the file's path.
    pub instance: String,

    pub size: Size,
    /// A hash of the grid's content.
    #[serde(rename = "grid")]
    pub fingerprint: String,
    #[serde(flatten)]
    pub rules: Rules,
    #[serde(default, skip_serializing_if = "Wrap::is_none")]
    pub wrap: Wrap,
    /// The number of edges, if the instance is a graph. Its `size` is then one row, with a column for each vertex.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edges: Option<usize>,
    /// The value of `--costs`, if the unit has costs, or `weights` for a graph's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub costs: Option<String>,
    /// The values of `--via`, with spaces between them, if they leave out any walks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub via: Option<String>,
    /// The number of the unit's block, from 1, if the instance's starts were cut into blocks.
    pub block: Option<usize>,
}

impl UnitHeader {
    /// A board is named by its size. A file that is named like a size has `./` before its name.
    pub fn kind(&self) -> InstanceKind {
        if self.edges.is_some() {
            InstanceKind::Graph
        } else if self.instance.starts_with(char::is_numeric)
            && self.instance == self.size.to_string()
        {
            InstanceKind::Board
        } else {
            InstanceKind::Maze
        }
    }

    /// The size of a board or a maze.
    pub fn grid_size(&self) -> Option<Size> {
        self.edges.is_none().then_some(self.size)
    }

    /// The number of a graph's vertices.
    pub fn vertices(&self) -> Option<u32> {
        self.edges.map(|_| self.size.cols)
    }

    /// The part of the problem that does not depend on the instance or the starts.
    pub fn problem_kind(&self) -> (Rules, Wrap, Option<String>) {
        (self.rules, self.wrap, self.via.clone())
    }

    /// The unit's question, with the settings that narrow it: `cycles wrapping cols`.
    pub fn asked(&self) -> String {
        let mut asked = self.rules.question.to_string();
        if self.rules.is_undirected {
            asked.insert_str(0, "undirected ");
        }
        if self.rules.is_distinct {
            asked.insert_str(0, "distinct ");
        }
        if let Some(via) = &self.via {
            asked += &format!(" via {via}");
        }
        if let Some(range) = self.rules.lengths.limit() {
            asked += &format!(" of length {range}");
        }
        if self.rules.lengths.by_length {
            asked += " by length";
        }
        if !self.wrap.is_none() {
            asked += &format!(" wrapping {}", self.wrap);
        }
        match self.rules.cost_rule {
            None => {}
            Some(CostRule::Enter) => asked += " with costs",
            Some(rule) => asked += &format!(" with {rule} costs"),
        }
        asked
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum InstanceKind {
    Board,
    Maze,
    Graph,
}

/// The position of a unit's rows in a run. Units that a resumed sweep adds come after the earlier units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "usize", into = "usize")]
pub struct Place {
    /// How often the run's plan had changed when the unit was added.
    pub extension: usize,
    /// The unit's position in that plan, counted over all shards.
    pub position: usize,
}

/// The journal packs a [`Place`] into one number.
const POSITIONS_PER_EXTENSION: usize = 100_000_000;

impl From<usize> for Place {
    fn from(packed: usize) -> Self {
        Self {
            extension: packed / POSITIONS_PER_EXTENSION,
            position: packed % POSITIONS_PER_EXTENSION,
        }
    }
}

impl From<Place> for usize {
    fn from(place: Place) -> usize {
        place.extension * POSITIONS_PER_EXTENSION + place.position
    }
}

/// Names a unit by its content, whatever its file is called: `HASH-1`, and `HASH-2` for a copy in another file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct UnitKey(pub String);

impl UnitKey {
    pub fn new(content_hash: &str, copy: usize) -> Self {
        Self(format!("{content_hash}-{copy}"))
    }

    /// The part that files with the same maze share.
    pub fn content_hash(&self) -> &str {
        self.0.split_once('-').map_or(&self.0, |(hash, _)| hash)
    }
}

/// Hashes a text such as `FINGERPRINT 4 route 1,2>0 1,3>0; 9,9`. Run folders store this, so it must never change.
pub(super) fn content_hash(unit: &Unit) -> String {
    let (problem, fingerprint) = (&unit.problem, &unit.header.fingerprint);
    let mut text = format!(
        "{fingerprint} {} {}",
        problem.rules.moves, problem.rules.question
    );
    if !problem.grid.wrap().is_none() {
        text += &format!(" wrap {}", problem.grid.wrap());
    }
    if !problem.rules.lengths.are_ignored() {
        text += &format!(
            " length {} {}",
            problem.rules.lengths.range, problem.rules.lengths.by_length
        );
    }
    if problem.rules.is_undirected {
        text += " undirected";
    }
    if problem.rules.is_distinct {
        text += " distinct";
    }
    for &square in &problem.via {
        text += " via";
        push_square(&mut text, square);
    }
    if let Some(rule) = problem.rules.cost_rule {
        text += &format!(" costs {rule}");
    }
    for query in &problem.queries {
        match query.start() {
            Start::At(square) => push_square(&mut text, square),
            Start::Any => text.push_str(" any"),
        }
        text.push('>');
        push_number(&mut text, query.goal_index().unwrap_or(0));
    }
    for goal in problem.goals.listed() {
        text.push(';');
        for &square in &goal.squares {
            push_square(&mut text, square);
        }
    }
    format!("{:016x}", xxh3_64(text.as_bytes()))
}

fn push_square(text: &mut String, square: Square) {
    text.push(' ');
    push_number(text, square.row);
    text.push(',');
    push_number(text, square.col);
}

/// `write!` takes several times as long, and a range of boards has millions of starts.
fn push_number(text: &mut String, number: u32) {
    text.push_str(itoa::Buffer::new().format(number));
}

/// A query's place among all those of its instance.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct QueryLabel {
    /// The query's number, from 1.
    pub number: u32,
    /// The query's bucket, if it comes from a scenario.
    pub bucket: Option<u32>,
}

/// A label is stored as a pair, since a scenario can have millions.
impl Serialize for QueryLabel {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.number, self.bucket).serialize(serializer)
    }
}

impl QueryLabel {
    pub fn of(query: usize, labels: &[QueryLabel]) -> Self {
        labels.get(query).copied().unwrap_or(Self {
            number: query as u32 + 1,
            bucket: None,
        })
    }
}

/// A query that cannot be asked, as one of its ends is on a wall or off the grid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InvalidQuery {
    pub start: Square,
    pub goal: String,
    pub cause: String,
}

/// A file that gave no unit.
#[derive(Clone, Debug, PartialEq, thiserror::Error, Serialize, Deserialize)]
#[error("{instance}: {cause}")]
pub struct Unreadable {
    /// The file's position in the plan.
    pub position: usize,
    pub instance: String,
    pub cause: String,
    /// The cause with its remedies as data. A run folder holds only the text.
    #[serde(skip)]
    pub refusal: Box<Refusal>,
}

impl Unreadable {
    pub(super) fn new(position: usize, instance: &str, refusal: Refusal) -> Self {
        Self {
            position,
            instance: instance.into(),
            cause: refusal.to_string(),
            refusal: refusal.into(),
        }
    }
}
