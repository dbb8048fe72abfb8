//! Takes the rows of one task through the code of a phase.

use std::sync::Arc;

use gridsweep_base::{Count, CountExt, Stop};
use serde::{Deserialize, Serialize};

use super::{
    columns::ColumnMap,
    counters::Counters,
    key::Key,
    log::{Keeps, Log, LogEntry, Target},
    loops::LoopTables,
    memory_account::MemoryAccount,
    pairing::PairingChange,
    pairing_tables::{Merge, PairingTables},
    phase_code::{Addition, Phase, Register, change_among},
    row::CounterRow,
};

/// What one thread keeps from task to task.
pub struct Worker {
    pub pairing_tables: PairingTables,
    pub loop_tables: LoopTables,
    /// Each register has a row for each length, the shortest first. All registers are empty between tasks.
    pub registers: Vec<Vec<CounterRow>>,
}

impl Worker {
    /// Runs the task of `rows` only for its log.
    pub fn replay(
        &mut self,
        phase: &Phase,
        rows: &mut [CounterRow],
        keeps: Keeps,
        account: &mut MemoryAccount,
    ) -> Result<Vec<LogEntry>, Stop> {
        let mut log = Log {
            keeps,
            entries: Vec::new(),
        };
        let mut output = OutputRows::default();
        let mut task = Task {
            phase,
            worker: self,
            account,
            output: &mut output,
            log: Some(&mut log),
        };
        task.run(rows)?;
        account.remove(output.rows.iter().map(CounterRow::bytes).sum());
        Ok(log.entries)
    }
}

/// The rows that a batch of tasks leaves after a phase, and the cycles that it closed.
#[derive(Default)]
pub struct OutputRows {
    pub rows: Vec<CounterRow>,
    pub closed: Vec<ClosedCycles>,
}

/// Cycles that were completed.
#[derive(Clone, Serialize, Deserialize)]
pub struct ClosedCycles {
    /// The number of the step that closed the cycles, and the key of their row before it.
    pub step: usize,
    pub key: Key,
    /// The far key of the task that closed the cycles.
    pub far: Key,
    pub length: u32,
    pub count: Count,
}

pub struct Task<'t, 'b, 'w> {
    pub phase: &'t Phase<'t>,
    pub worker: &'t mut Worker,
    pub account: &'t mut MemoryAccount<'b>,
    pub output: &'t mut OutputRows,
    pub log: Option<&'t mut Log<'w>>,
}

impl Task<'_, '_, '_> {
    /// Runs the phase on `rows`, which agree at the far slots, and leaves them empty.
    pub fn run(&mut self, rows: &mut [CounterRow]) -> Result<(), Stop> {
        let far = rows[0].key.at(!self.phase.near);
        let code = self.phase.code(far);
        if self.worker.registers.len() < code.register_count {
            self.worker
                .registers
                .resize(code.register_count, Vec::new());
        }
        for row in rows {
            let register = code.first_registers[&row.key.at(self.phase.near)];
            let register = &mut self.worker.registers[register];
            let place = register.partition_point(|other| other.length < row.length);
            register.insert(place, std::mem::take(row));
        }

        let steps_needing_counts = self
            .log
            .as_deref()
            .map_or(usize::MAX, Log::steps_needing_counts);
        for (step, stage) in code.stages.iter().enumerate() {
            for &register in &stage.dead {
                self.empty(register);
            }
            let far_change = change_among(&self.phase.steps[step], far);
            for addition in &stage.additions {
                if self.worker.registers[addition.from].is_empty() {
                    continue;
                }
                let change = addition.taking.map(|near| near.with_others_of(far_change));
                if change.is_some_and(PairingChange::closes_the_only_path) {
                    self.close(step, addition, far)?;
                } else if step < steps_needing_counts {
                    self.add::<true>(step, addition, change)?;
                } else {
                    self.add::<false>(step, addition, change)?;
                }
                if addition.is_last_use {
                    self.empty(addition.from);
                }
            }
        }

        for (&near, &register) in &code.last_registers {
            while let Some(mut row) = self.worker.registers[register].pop() {
                row.key = near.joined(far);
                // A bundle cannot tell such a row from none, and the number of states must not depend on bundling.
                if row.counters.are_all_zero() {
                    self.account.remove(row.bytes());
                } else {
                    self.output.rows.push(row);
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn empty(&mut self, register: Register) {
        while let Some(row) = self.worker.registers[register].pop() {
            self.account.remove(row.bytes());
        }
    }

    fn close(&mut self, step: usize, addition: &Addition, far: Key) -> Result<(), Stop> {
        let edge = &self.phase.steps[step];
        for source in &self.worker.registers[addition.from] {
            let length = source.length + edge.moves;
            let key = addition.key.joined(far);
            if !edge.completes(key, length) {
                continue;
            }
            if let Some(log) = &mut self.log {
                log.write(step, addition, source, Target::Closed, self.account)?;
            } else {
                self.output.closed.push(ClosedCycles {
                    step: edge.number,
                    key,
                    far,
                    length,
                    count: Count::from_big(source.counters.get(0)),
                });
            }
        }
        Ok(())
    }

    /// Performs `addition` for each length. Without `COUNTS` it only creates the target rows, and adds no counts.
    #[inline]
    fn add<const COUNTS: bool>(
        &mut self,
        step: usize,
        addition: &Addition,
        change: Option<PairingChange>,
    ) -> Result<(), Stop> {
        let Worker {
            pairing_tables,
            registers,
            ..
        } = &mut *self.worker;
        let Ok([from, to]) = registers.get_disjoint_mut([addition.from, addition.to]) else {
            unreachable!("no row adds into itself")
        };
        let edge = &self.phase.steps[step];
        for source in from {
            let mut length = source.length;
            if let Some(change) = change {
                length += edge.moves;
                if edge.is_too_long(length, change.ends_after()) {
                    break;
                }
            }
            let place = to.partition_point(|row| row.length < length);
            let sum = to.get_mut(place).filter(|row| row.length == length);
            let merge =
                pairing_tables.merge(sum.as_deref(), source, change, self.account.budget)?;
            if merge.is_some_and(|merge| merge.columns == 0) {
                continue;
            }
            if let Some(log) = &mut self.log {
                let target = Target::Row {
                    register: addition.to,
                    length,
                    old_columns: sum.as_ref().map(|sum| sum.columns as usize),
                    merge: merge.cloned(),
                };
                log.write(step, addition, source, target, self.account)?;
            }

            let merge = merge.map(Arc::as_ref);
            let mut old_bytes = source.bytes();
            if let Some(sum) = sum {
                old_bytes += sum.bytes();
                add_into::<COUNTS>(sum, source, merge);
            } else {
                let row = new_row::<COUNTS>(source, merge, addition.is_last_use);
                to.insert(place, CounterRow { length, ..row });
            }
            self.account
                .add(source.bytes() + to[place].bytes() - old_bytes)?;
        }
        Ok(())
    }
}

#[inline]
pub fn add_into<const COUNTS: bool>(
    sum: &mut CounterRow,
    source: &mut CounterRow,
    merge: Option<&Merge>,
) {
    if let Some(merge) = merge
        && !matches!(merge.kept, ColumnMap::Straight)
    {
        sum.shape.clone_from(&merge.shape);
        sum.columns = merge.columns as u32;
        if COUNTS {
            sum.counters = sum.counters.mapped(&merge.kept, merge.columns);
        }
    }
    if COUNTS {
        let map = merge.map_or(&ColumnMap::Straight, |merge| &merge.added);
        sum.counters.push_from(&mut source.counters, map);
    }
}

#[inline]
fn new_row<const COUNTS: bool>(
    source: &mut CounterRow,
    merge: Option<&Merge>,
    is_last_use: bool,
) -> CounterRow {
    let counters = match merge {
        None if is_last_use => return std::mem::take(source),
        _ if !COUNTS => Counters::default(),
        None => source.counters.clone(),
        Some(merge) => source.counters.mapped(&merge.added, merge.columns),
    };
    CounterRow {
        shape: merge.map_or(&source.shape, |merge| &merge.shape).clone(),
        columns: merge.map_or(source.columns, |merge| merge.columns as u32),
        counters,
        ..*source
    }
}
