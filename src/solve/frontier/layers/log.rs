//! What a task did, so that it can be followed backward.

use std::sync::Arc;

use super::{
    columns::ColumnMap,
    counters::Counters,
    memory_account::MemoryAccount,
    pairing_tables::Merge,
    phase_code::{Addition, Register},
    row::CounterRow,
};
use crate::solve::Stop;

pub struct Log<'w> {
    pub keeps: Keeps<'w>,
    pub entries: Vec<LogEntry>,
}

/// The counts that a log has copies of.
#[derive(Clone, Copy)]
pub enum Keeps<'w> {
    /// Those that take the edge of these steps.
    Taking(&'w [bool]),
    All,
}

pub struct LogEntry {
    /// Within the phase.
    pub step: usize,
    pub takes_edge: bool,
    pub from: Register,
    pub from_length: u32,
    pub from_columns: usize,
    /// The counts of `from`, if the log keeps them.
    pub source: Option<Counters>,
    pub target: Target,
}

pub enum Target {
    /// The edge completed a cycle.
    Closed,
    Row {
        register: Register,
        length: u32,
        /// The columns that it had before, unless it is new.
        old_columns: Option<usize>,
        /// `None` if it is straight.
        merge: Option<Arc<Merge>>,
    },
}

impl LogEntry {
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.source.as_ref().map_or(0, Counters::bytes)
    }
}

impl Log<'_> {
    /// The steps up to the last that it keeps any counts of. In the others it needs only the rows.
    pub fn steps_needing_counts(&self) -> usize {
        match self.keeps {
            Keeps::Taking(steps) => steps
                .iter()
                .rposition(|&is_kept| is_kept)
                .map_or(0, |last| last + 1),
            Keeps::All => usize::MAX,
        }
    }

    pub fn write(
        &mut self,
        step: usize,
        addition: &Addition,
        source: &CounterRow,
        target: Target,
        account: &mut MemoryAccount,
    ) -> Result<(), Stop> {
        let takes_edge = addition.taking.is_some();
        let is_kept = match self.keeps {
            Keeps::Taking(steps) => steps[step] && takes_edge,
            Keeps::All => true,
        };
        let entry = LogEntry {
            step,
            takes_edge,
            from: addition.from,
            from_length: source.length,
            from_columns: source.columns as usize,
            source: is_kept.then(|| source.counters.clone()),
            target,
        };
        account.add(entry.bytes())?;
        self.entries.push(entry);
        Ok(())
    }
}

/// The maps of a merge that may be straight: that of the columns that were kept, and that of those that were added.
pub fn maps_of(merge: &Option<Arc<Merge>>) -> (&ColumnMap, &ColumnMap) {
    match merge {
        Some(merge) => (&merge.kept, &merge.added),
        None => (&ColumnMap::Straight, &ColumnMap::Straight),
    }
}
