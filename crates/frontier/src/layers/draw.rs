//! Follows single cycles back through a phase, to find their edges.
//!
//! A counter of n stands for n ways to reach its state, and a draw is one of them: its rank. Where other counters were
//! added into that one, the first ranks belong to the first of them, the next to the second, and so on. So undoing the
//! additions leads each rank to the state that it came from, and a uniform rank gives a uniform cycle.

use gridsweep_base::Stop;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{
    columns::ColumnMap,
    counters::Counters,
    key::Key,
    layer::{Layer, prepare},
    log::{Keeps, LogEntry, Target, maps_of},
    phase_code::{Phase, Register},
    row::{CounterRow, bytes_of},
    schedule::EdgeStep,
    task::ClosedCycles,
    workers::PhaseWorkers,
};
use crate::graph::EdgeId;

/// One cycle, as far back as it is known.
pub struct Draw {
    /// The index of this draw among all draws.
    pub number: usize,
    pub edges: Vec<EdgeId>,
    rank: BigUint,
    /// The key of the draw's row. While `state` is `None`, the far key of the task that closes the cycle.
    key: Key,
    /// The draw's length and column. `None` until the phase that closes the cycle has been undone.
    state: Option<DrawState>,
}

#[derive(Clone, Copy)]
struct DrawState {
    length: u32,
    column: usize,
}

impl Draw {
    /// The cycle with that `rank` among all cycles that the task of `closed` closes.
    pub fn new(number: usize, closed: &ClosedCycles, rank: BigUint) -> Self {
        Self {
            number,
            edges: Vec::new(),
            rank,
            key: closed.far,
            state: None,
        }
    }
}

/// Takes `draws` back over `steps`. `before` has the ways to reach each state before those steps.
pub fn trace_back(
    draws: Vec<Draw>,
    mut before: Layer,
    steps: &[EdgeStep],
    workers: &PhaseWorkers,
) -> Result<Vec<Draw>, Stop> {
    let (phase, all_tasks) = prepare(&mut before.rows, steps);
    let mut by_task: FxHashMap<Key, Vec<Draw>> = FxHashMap::default();
    for draw in draws {
        by_task
            .entry(draw.key.at(!phase.near))
            .or_default()
            .push(draw);
    }
    let mut tasks = Vec::new();
    for rows in all_tasks {
        if let Some(draws) = by_task.remove(&rows[0].key.at(!phase.near)) {
            tasks.push(TaskDraws { rows, draws });
        }
    }

    let batches = workers.run(
        &mut tasks,
        |task| bytes_of(task.rows),
        &before.lease,
        |batch, worker, account| {
            let mut traced = Vec::new();
            for task in batch {
                let mut tracer = Tracer::new(&phase, std::mem::take(&mut task.draws));
                for entry in worker
                    .replay(&phase, task.rows, Keeps::All, account)?
                    .into_iter()
                    .rev()
                {
                    tracer.undo(&entry);
                    account.remove(entry.bytes());
                }
                tracer.collect(&mut traced);
            }
            Ok(traced)
        },
    )?;
    Ok(batches.into_iter().flatten().collect())
}

struct TaskDraws<'r> {
    rows: &'r mut [CounterRow],
    draws: Vec<Draw>,
}

/// The draws in one row, by their columns.
type RowDraws = FxHashMap<usize, Vec<Draw>>;

struct Tracer<'p> {
    phase: &'p Phase<'p>,
    far: Key,
    /// The draws in each row, keyed by the row's register and length.
    rows: FxHashMap<(Register, u32), RowDraws>,
    /// The draws that close in this phase, at a step that is still to be undone.
    closing: RowDraws,
}

impl<'p> Tracer<'p> {
    fn new(phase: &'p Phase<'p>, draws: Vec<Draw>) -> Self {
        let mut tracer = Self {
            phase,
            far: draws[0].key.at(!phase.near),
            rows: FxHashMap::default(),
            closing: RowDraws::default(),
        };
        let last_registers = &phase.code(tracer.far).last_registers;
        for draw in draws {
            match draw.state {
                Some(state) => tracer.place(last_registers[&draw.key.at(phase.near)], state, draw),
                None => tracer.closing.entry(0).or_default().push(draw),
            }
        }
        tracer
    }

    fn place(&mut self, register: Register, state: DrawState, draw: Draw) {
        let row = self.rows.entry((register, state.length)).or_default();
        row.entry(state.column).or_default().push(draw);
    }

    fn undo(&mut self, entry: &LogEntry) {
        let Target::Row {
            register,
            length,
            old_columns,
            merge,
        } = &entry.target
        else {
            let mut closing = std::mem::take(&mut self.closing);
            self.move_to_source(entry, &ColumnMap::Straight, &mut closing);
            self.closing = closing;
            return;
        };
        let Some(mut draws) = self.rows.remove(&(*register, *length)) else {
            return;
        };
        let (kept, added) = maps_of(merge);
        self.move_to_source(entry, added, &mut draws);
        draws.retain(|_, draws| !draws.is_empty());
        if draws.is_empty() {
            return;
        }
        // The remaining draws were in the row before this addition, perhaps in other columns.
        if !matches!(kept, ColumnMap::Straight) {
            let mut later = std::mem::take(&mut draws);
            kept.for_each_link(old_columns.unwrap_or(0), |from, to| {
                draws.extend(later.remove(&to).map(|moved| (from, moved)));
            });
        }
        self.rows.insert((*register, *length), draws);
    }

    /// Moves the `draws` whose ranks came from this addition to its source row, and lowers the ranks of the others.
    fn move_to_source(&mut self, entry: &LogEntry, map: &ColumnMap, draws: &mut RowDraws) {
        let source: &Counters = entry.source.as_ref().expect("the log keeps all");
        map.for_each_link(entry.from_columns, |column, to| {
            let Some(waiting) = draws.get_mut(&to) else {
                return;
            };
            let count = source.get(column);
            for mut draw in std::mem::take(waiting) {
                if draw.rank >= count {
                    draw.rank -= &count;
                    waiting.push(draw);
                    continue;
                }
                if entry.takes_edge {
                    draw.edges.push(self.phase.steps[entry.step].edge);
                }
                let length = entry.from_length;
                self.place(entry.from, DrawState { length, column }, draw);
            }
        });
    }

    /// Adds the task's draws to `all`, with their states before the phase.
    fn collect(self, all: &mut Vec<Draw>) {
        let first_registers = &self.phase.code(self.far).first_registers;
        let keys: FxHashMap<Register, Key> = first_registers
            .iter()
            .map(|(&key, &register)| (register, key))
            .collect();
        for ((register, length), row) in self.rows {
            for (column, draws) in row {
                all.extend(draws.into_iter().map(|draw| Draw {
                    key: keys[&register].joined(self.far),
                    state: Some(DrawState { length, column }),
                    ..draw
                }));
            }
        }
    }
}
