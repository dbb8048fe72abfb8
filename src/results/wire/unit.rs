//! Units, their grids, and files that could not be read.

use serde::{Deserialize, Serialize};

use crate::{
    grid::{Moves, Size, Square},
    plan::{InvalidQuery, Known, UnitHeader, UnitKey},
    results::{record::Unreadable, saved::SavedGrid},
    solve::{Count, Question, Start},
};

#[derive(Serialize, Deserialize)]
pub struct UnitV1 {
    key: String,
    position: usize,
    instance: String,
    size: Size,
    /// The grid's fingerprint.
    grid: String,
    moves: Moves,
    question: Question,
    block: Option<usize>,
    note: String,
    goals: Vec<String>,
    /// Each start, with an index into `goals`.
    queries: Vec<(Start, Option<u32>)>,
    known: Vec<Option<KnownV1>>,
    misfits: Vec<InvalidQueryV1>,
}

#[derive(Serialize, Deserialize)]
struct KnownV1 {
    count: Count,
    length: Option<f64>,
}

#[derive(Serialize, Deserialize)]
struct InvalidQueryV1 {
    start: Square,
    goal: String,
    cause: String,
}

impl From<&UnitHeader> for UnitV1 {
    fn from(head: &UnitHeader) -> Self {
        let head = head.clone();
        let known = |Known { count, length }| KnownV1 { count, length };
        Self {
            key: head.key.0,
            position: head.position,
            instance: head.instance,
            size: head.size,
            grid: head.grid,
            moves: head.moves,
            question: head.question,
            block: head.block,
            note: head.note,
            goals: head.goals,
            queries: head.queries,
            known: head.known.into_iter().map(|one| one.map(known)).collect(),
            misfits: head.invalid_queries.into_iter().map(Into::into).collect(),
        }
    }
}

impl From<UnitV1> for UnitHeader {
    fn from(stored: UnitV1) -> Self {
        let known = |KnownV1 { count, length }| Known { count, length };
        Self {
            key: UnitKey(stored.key),
            position: stored.position,
            instance: stored.instance,
            size: stored.size,
            grid: stored.grid,
            moves: stored.moves,
            question: stored.question,
            block: stored.block,
            note: stored.note,
            goals: stored.goals,
            queries: stored.queries,
            known: stored.known.into_iter().map(|one| one.map(known)).collect(),
            invalid_queries: stored.misfits.into_iter().map(Into::into).collect(),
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
