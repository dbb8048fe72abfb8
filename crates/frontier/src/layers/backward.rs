//! Undoes a phase. The ways to finish after it give the ways to finish before it, and the cycles on its edges.
//!
//! Each task runs forward again, with a log. Then the log is undone from its end: where a row was added into another,
//! it gains that row's ways to finish. If the addition took an edge, the ways to reach the source times the ways to
//! finish from the target are cycles on that edge.

use gridsweep_base::Stop;
use num_bigint::BigUint;
use rayon::prelude::*;

use super::{
    bundle::{self, TaskRows},
    columns::ColumnMap,
    counters::Counters,
    key::Key,
    layer::{Layer, MIN_ROWS, into_tasks, prepare},
    log::{Keeps, LogEntry, Target, maps_of},
    memory_account::MemoryAccount,
    phase_code::Phase,
    products::ProductSum,
    row::{BYTES_PER_ROW, CounterRow},
    schedule::EdgeStep,
    task::Worker,
    workers::PhaseWorkers,
};

/// Takes `finishes` back over `steps`. `before` has the ways to reach each state before those steps. Returns the cycles
/// on the edge of each step that is `wanted`, and 0 for the others.
pub fn rewind(
    finishes: &mut Layer,
    mut before: Layer,
    steps: &[EdgeStep],
    wanted: &[bool],
    workers: &PhaseWorkers,
) -> Result<Vec<BigUint>, Stop> {
    // The tasks free rows of both layers, so one lease covers both.
    before.pass_lease(before.bytes(), finishes)?;

    let (phase, earlier) = prepare(&mut before.rows, steps);
    let far_key = |rows: &[CounterRow]| rows[0].key.at(!phase.near);
    let mut later = into_tasks(&mut finishes.rows, !phase.near)
        .into_iter()
        .peekable();
    let mut tasks = Vec::new();
    for earlier in earlier {
        let later = later.next_if(|later| far_key(later) == far_key(earlier));
        let later = later.unwrap_or_default();
        tasks.push((earlier, later));
    }
    let tasks = tasks.into_par_iter().with_min_len(MIN_ROWS);
    let mut tasks: Vec<TaskRows> = tasks
        .map(|(earlier, later)| TaskRows::new(&phase, earlier, later))
        .collect();

    let batches = workers.run_bundles(&mut tasks, &finishes.lease, |batch, worker, account| {
        let mut rewinder = Rewinder {
            phase: &phase,
            wanted,
            registers: Vec::new(),
            cycles: vec![ProductSum::default(); steps.len()],
            rows: Vec::new(),
        };
        for bundle in batch {
            rewinder.rewind_bundle(bundle, worker, account)?;
        }
        Ok(rewinder)
    })?;

    let mut cycles = vec![BigUint::ZERO; steps.len()];
    let mut parts = Vec::new();
    for batch in batches {
        parts.push(batch.rows);
        for (sum, products) in cycles.iter_mut().zip(&batch.cycles) {
            *sum += products.total();
        }
    }
    finishes.replace_rows(parts);
    Ok(cycles)
}

struct Rewinder<'p> {
    phase: &'p Phase<'p>,
    wanted: &'p [bool],
    /// The ways to finish from the row in each register, unless there are none.
    registers: Vec<Option<Counters>>,
    /// The cycles on the edge of each step.
    cycles: Vec<ProductSum>,
    /// The ways to finish before the phase.
    rows: Vec<CounterRow>,
}

impl Rewinder<'_> {
    fn rewind_bundle(
        &mut self,
        bundle: &mut [TaskRows],
        worker: &mut Worker,
        account: &mut MemoryAccount,
    ) -> Result<(), Stop> {
        if let [alone] = bundle {
            return self.rewind(alone.earlier, alone.later, worker, account);
        }
        let (near, far) = (self.phase.near, bundle[0].far);
        let mut earlier = bundle::pack(
            bundle.iter_mut().map(|task| &mut *task.earlier),
            near,
            far,
            account,
        )?;
        let mut later = bundle::pack(
            bundle.iter_mut().map(|task| &mut *task.later),
            near,
            far,
            account,
        )?;
        let first = self.rows.len();
        self.rewind(&mut earlier.rows, &mut later.rows, worker, account)?;
        // A lane also gets the ways to finish from states that only other lanes reach.
        let in_lanes = self.rows.split_off(first);
        bundle::unpack(
            in_lanes,
            bundle,
            near,
            |key, lane| earlier.had(key, lane),
            &mut self.rows,
            account,
        )
    }

    fn rewind(
        &mut self,
        earlier: &mut [CounterRow],
        later: &mut [CounterRow],
        worker: &mut Worker,
        account: &mut MemoryAccount,
    ) -> Result<(), Stop> {
        let near = self.phase.near;
        let far = earlier[0].key.at(!near);
        let entries = worker.replay(self.phase, earlier, Keeps::Taking(self.wanted), account)?;

        let code = self.phase.code(far);
        self.registers.resize(code.register_count, None);
        for row in later {
            let register = code.last_registers[&row.key.at(near)];
            self.registers[register] = Some(std::mem::take(&mut row.counters));
            account.remove(BYTES_PER_ROW);
        }
        for entry in entries.into_iter().rev() {
            let old_bytes = self.bytes_at(&entry);
            self.undo(&entry);
            account.remove(old_bytes + entry.bytes());
            account.add(self.bytes_at(&entry))?;
        }
        self.collect_rows(far, account)
    }

    /// The memory that the registers of `entry` use.
    fn bytes_at(&self, entry: &LogEntry) -> usize {
        let bytes = |register: usize| self.registers[register].as_ref().map_or(0, Counters::bytes);
        match entry.target {
            Target::Closed => bytes(entry.from),
            Target::Row { register, .. } => bytes(entry.from) + bytes(register),
        }
    }

    fn undo(&mut self, entry: &LogEntry) {
        let Target::Row {
            register,
            old_columns,
            merge,
            ..
        } = &entry.target
        else {
            self.add_finishes(entry, &mut Counters::one(), &ColumnMap::Straight);
            return;
        };
        let Some(mut later) = self.registers[*register].take() else {
            return;
        };
        let (kept, added) = maps_of(merge);
        self.add_finishes(entry, &mut later, added);
        self.registers[*register] = match (old_columns, kept) {
            (None, _) => None,
            (Some(_), ColumnMap::Straight) => Some(later),
            (Some(columns), _) => {
                let mut earlier = later.zeros_like(*columns);
                earlier.pull_from(&mut later, kept);
                Some(earlier)
            }
        };
    }

    fn add_finishes(&mut self, entry: &LogEntry, later: &mut Counters, map: &ColumnMap) {
        if let Some(source) = &entry.source {
            self.cycles[entry.step].add_rows(source, map, later);
        }
        match (&mut self.registers[entry.from], map) {
            (none @ None, ColumnMap::Straight) => *none = Some(later.clone()),
            (earlier, _) => earlier
                .get_or_insert_with(|| later.zeros_like(entry.from_columns))
                .pull_from(later, map),
        }
    }

    fn collect_rows(&mut self, far: Key, account: &mut MemoryAccount) -> Result<(), Stop> {
        for (&near, &register) in &self.phase.code(far).first_registers {
            if let Some(counters) = self.registers[register].take() {
                account.add(BYTES_PER_ROW)?;
                self.rows.push(CounterRow {
                    key: near.joined(far),
                    length: 0,
                    columns: counters.len() as u32,
                    shape: None,
                    counters,
                });
            }
        }
        Ok(())
    }
}
