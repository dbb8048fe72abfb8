//! A record of a task's additions, so that they can be undone in reverse order.

use std::sync::Arc;

use gridsweep_base::Stop;

use super::{
    columns::ColumnMap,
    counters::Counters,
    memory_account::MemoryAccount,
    pairing_tables::Merge,
    phase_code::{Addition, Register},
    row::CounterRow,
};

pub struct Log<'w> {
    pub keeps: Keeps<'w>,
    pub entries: Vec<LogEntry>,
}

/// Which counts a log keeps copies of.
#[derive(Clone, Copy)]
pub enum Keeps<'w> {
    /// The counts that take the edge, in the steps that are marked `true`.
    Taking(&'w [bool]),
    All,
}

pub struct LogEntry {
    /// The index of the step within its phase.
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
        /// The number of columns that the row had before, or `None` if the addition created it.
        old_columns: Option<usize>,
        /// The column maps, or `None` if each column adds into the same column.
        merge: Option<Arc<Merge>>,
    },
}

impl LogEntry {
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.source.as_ref().map_or(0, Counters::bytes)
    }
}

impl Log<'_> {
    /// The number of steps up to the last whose counts the log keeps. Later steps need only the rows, without counts.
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

/// The column maps of `merge`: for the target's old columns, and for the added ones. Both are straight for `None`.
pub fn maps_of(merge: &Option<Arc<Merge>>) -> (&ColumnMap, &ColumnMap) {
    match merge {
        Some(merge) => (&merge.kept, &merge.added),
        None => (&ColumnMap::Straight, &ColumnMap::Straight),
    }
}
