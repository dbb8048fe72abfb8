//! Units, their grids, and files that could not be read.

use serde::{Deserialize, Serialize};

use crate::{
    grid::{Moves, Size, Square, Wrap},
    results::{saved::SavedGrid, unit::UnitResult},
    solve::{Count, LengthCounts, LengthRange, Lengths, Query, Question, Start, Value},
    units::{InstanceKind, InvalidQuery, Place, QueryLabel, UnitHeader, UnitKey, Unreadable},
};

/// Format 1 packs a unit's [`Place`] into one number.
const POSITIONS_AN_EXTENSION: usize = 100_000_000;

#[derive(Serialize, Deserialize)]
pub struct UnitV1 {
    key: String,
    position: usize,
    instance: String,
    size: Size,
    /// The grid's fingerprint.
    grid: String,
    moves: Moves,
    #[serde(default, skip_serializing_if = "Wrap::is_none")]
    wrap: Wrap,
    question: Question,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    length: Option<LengthRange>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    by_length: bool,
    block: Option<usize>,
    note: String,
    goals: Vec<String>,
    /// Each start, with an index into `goals`.
    queries: Vec<(Start, Option<u32>)>,
    known: Vec<Option<KnownV1>>,
    misfits: Vec<InvalidQueryV1>,
    /// Each query's number and bucket.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    labels: Vec<(u32, Option<u32>)>,
}

#[derive(Serialize, Deserialize)]
struct KnownV1 {
    count: Count,
    length: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    by_length: Option<LengthCounts>,
}

#[derive(Serialize, Deserialize)]
struct InvalidQueryV1 {
    start: Square,
    goal: String,
    cause: String,
}

impl From<&UnitResult> for UnitV1 {
    fn from(unit: &UnitResult) -> Self {
        let header = &unit.header;
        let store_known = |known: &Option<Value>| {
            known.as_ref().map(|value| KnownV1 {
                count: value.count(),
                length: value.length(),
                by_length: value.by_length().cloned(),
            })
        };
        let store_query = |query: &Query| (query.start, query.goal);
        Self {
            key: header.key.0.clone(),
            position: header.place.extension * POSITIONS_AN_EXTENSION + header.place.position,
            instance: header.instance.clone(),
            size: header.size,
            grid: header.fingerprint.clone(),
            moves: header.moves,
            wrap: header.wrap,
            question: header.question,
            length: header.lengths.limit(),
            by_length: header.lengths.by_length,
            block: header.block,
            note: unit.note.clone(),
            goals: unit.goals.clone(),
            queries: unit.queries.iter().map(store_query).collect(),
            known: unit.known.iter().map(store_known).collect(),
            labels: unit
                .labels
                .iter()
                .map(|it| (it.number, it.bucket))
                .collect(),
            misfits: Vec::from_iter(unit.invalid_queries.iter().cloned().map(Into::into)),
        }
    }
}

impl From<UnitV1> for UnitResult {
    fn from(stored: UnitV1) -> Self {
        let question = stored.question;
        let read_known = |known: Option<KnownV1>| {
            known.map(|known| match known.by_length {
                Some(counts) => Value::ByLength(counts),
                None => Value::new(question, known.count, known.length),
            })
        };
        let read_label = |(number, bucket)| QueryLabel { number, bucket };
        let read_query = |(start, goal)| Query { start, goal };
        Self {
            header: stored.header(),
            note: stored.note,
            goals: stored.goals,
            queries: stored.queries.into_iter().map(read_query).collect(),
            known: stored.known.into_iter().map(read_known).collect(),
            labels: stored.labels.into_iter().map(read_label).collect(),
            invalid_queries: stored.misfits.into_iter().map(Into::into).collect(),
            trials: Vec::new(),
        }
    }
}

impl UnitV1 {
    fn header(&self) -> UnitHeader {
        // The kind is not stored. A file that is named like a size has `./` before its name.
        let kind = if self.instance == self.size.to_string() {
            InstanceKind::Board
        } else {
            InstanceKind::Maze
        };
        UnitHeader {
            key: UnitKey(self.key.clone()),
            place: Place {
                extension: self.position / POSITIONS_AN_EXTENSION,
                position: self.position % POSITIONS_AN_EXTENSION,
            },
            instance: self.instance.clone(),
            kind,
            size: self.size,
            fingerprint: self.grid.clone(),
            moves: self.moves,
            wrap: self.wrap,
            question: self.question,
            lengths: Lengths {
                range: self.length.unwrap_or_default(),
                by_length: self.by_length,
            },
            block: self.block,
        }
    }
}

impl From<InvalidQuery> for InvalidQueryV1 {
    fn from(InvalidQuery { start, goal, cause }: InvalidQuery) -> Self {
        Self { start, goal, cause }
    }
}

impl From<InvalidQueryV1> for InvalidQuery {
    fn from(InvalidQueryV1 { start, goal, cause }: InvalidQueryV1) -> Self {
        Self { start, goal, cause }
    }
}

#[derive(Serialize, Deserialize)]
pub struct UnreadableV1 {
    position: usize,
    instance: String,
    cause: String,
}

impl From<&Unreadable> for UnreadableV1 {
    fn from(file: &Unreadable) -> Self {
        Self {
            position: file.position,
            instance: file.instance.clone(),
            cause: file.cause.clone(),
        }
    }
}

impl From<UnreadableV1> for Unreadable {
    fn from(stored: UnreadableV1) -> Self {
        Self {
            position: stored.position,
            instance: stored.instance,
            cause: stored.cause,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct GridV1 {
    fingerprint: String,
    size: Size,
    /// A character for each byte of the grid, counted from `0`.
    cells: String,
}

impl From<&SavedGrid> for GridV1 {
    fn from(grid: &SavedGrid) -> Self {
        let symbol = |byte: &u8| char::from(byte.wrapping_add(b'0'));
        Self {
            fingerprint: grid.fingerprint.clone(),
            size: grid.size,
            cells: grid.cells.iter().map(symbol).collect(),
        }
    }
}

impl From<GridV1> for SavedGrid {
    fn from(stored: GridV1) -> Self {
        let byte = |symbol: u8| symbol.wrapping_sub(b'0');
        Self {
            fingerprint: stored.fingerprint,
            size: stored.size,
            cells: stored.cells.bytes().map(byte).collect(),
        }
    }
}
