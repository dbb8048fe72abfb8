//! A phase as a list of additions. They depend only on the near slots, so they are worked out once for all its tasks.
//!
//! A task keeps its rows in *registers*, one for each key of the near slots. A row that skips an edge mostly stays in
//! its register, which then stands for the new key. So skipping costs nothing, unless it merges two rows.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{
    key::{Key, SlotStatus, Slots},
    pairing::PairingChange,
    schedule::{EdgeStep, Endpoint},
};

pub type Register = usize;

pub struct Phase<'s> {
    pub steps: &'s [EdgeStep],
    pub near: Slots,
    /// The code for an even number of near ends, and for an odd number. Every path has two ends, so a task's far slots
    /// decide which applies.
    codes: [PhaseCode; 2],
    /// The far slots, in the runs that no near slot ever divides in the line.
    far_runs: Vec<Slots>,
}

impl<'s> Phase<'s> {
    pub fn new(steps: &'s [EdgeStep]) -> Self {
        let keys = first_keys(steps);
        let code = |parity| {
            let has_parity = |key: &Key| key.ends().count_ones() % 2 == parity;
            PhaseCode::new(steps, keys.iter().copied().filter(has_parity))
        };
        let near = near_slots(steps);
        let mut far_runs = vec![!near];
        for endpoint in steps.iter().flat_map(|step| &step.endpoints) {
            far_runs = far_runs
                .iter()
                .flat_map(|run| [run & endpoint.earlier, run & !endpoint.earlier])
                .filter(|&run| run != 0)
                .collect();
        }
        Self {
            steps,
            near,
            far_runs,
            codes: [code(0), code(1)],
        }
    }

    /// The ends of `far`, each moved to the lowest free slot of its run. That changes no addition of the task.
    pub fn pattern_of(&self, far: Key) -> Slots {
        let mut pattern = 0;
        for &run in &self.far_runs {
            let mut rest = run;
            for _ in 0..(far.ends() & run).count_ones() {
                rest &= rest - 1;
            }
            pattern |= run ^ rest;
        }
        pattern
    }

    pub fn code(&self, far: Key) -> &PhaseCode {
        &self.codes[far.ends().count_ones() as usize % 2]
    }
}

pub fn near_slots(steps: &[EdgeStep]) -> Slots {
    let mut near = 0;
    for step in steps {
        near |= step.endpoints[0].slot | step.endpoints[1].slot;
    }
    near
}

/// Every key that the near slots can have before the first step.
fn first_keys(steps: &[EdgeStep]) -> Vec<Key> {
    let mut keys = vec![Key::default()];
    let mut seen = 0;
    for endpoint in steps.iter().flat_map(|step| &step.endpoints) {
        if seen & endpoint.slot == 0 && endpoint.before.is_on_frontier() {
            for key in std::mem::take(&mut keys) {
                keys.extend(
                    statuses_before(endpoint).map(|status| key.with(endpoint.slot, status)),
                );
            }
        }
        seen |= endpoint.slot;
    }
    keys
}

fn statuses_before(endpoint: &Endpoint) -> impl Iterator<Item = SlotStatus> {
    let can_be = endpoint.before.possibilities();
    let free = can_be.free.then_some(SlotStatus::Free);
    let closed = can_be.closed.then_some(SlotStatus::Closed);
    [free, Some(SlotStatus::End), closed].into_iter().flatten()
}

pub struct PhaseCode {
    /// The register of each near key before the phase.
    pub first_registers: FxHashMap<Key, Register>,
    /// One stage for each step.
    pub stages: Vec<Stage>,
    pub last_registers: FxHashMap<Key, Register>,
    pub register_count: usize,
}

#[derive(Default)]
pub struct Stage {
    /// The registers whose rows can neither skip the edge nor take it. They are emptied before the additions.
    pub dead: Vec<Register>,
    pub additions: Vec<Addition>,
}

pub struct Addition {
    pub from: Register,
    pub to: Register,
    /// The near key of `from`.
    pub key: Key,
    /// How taking the edge changes the pairing of the near ends. `None` if the addition skips the edge.
    pub taking: Option<PairingChange>,
    /// Whether `from` is emptied after this addition.
    pub is_last_use: bool,
}

impl PhaseCode {
    fn new(steps: &[EdgeStep], keys: impl Iterator<Item = Key>) -> Self {
        let first_registers: FxHashMap<Key, Register> = keys.zip(0..).collect();
        let mut compiler = Compiler {
            registers: first_registers.clone(),
            register_count: first_registers.len(),
            emptied: Vec::new(),
        };
        let stages = steps.iter().map(|step| compiler.stage(step)).collect();
        Self {
            first_registers,
            stages,
            last_registers: compiler.registers,
            register_count: compiler.register_count,
        }
    }
}

struct Compiler {
    registers: FxHashMap<Key, Register>,
    register_count: usize,
    emptied: Vec<Register>,
}

impl Compiler {
    fn stage(&mut self, step: &EdgeStep) -> Stage {
        // Taking the edge raises degrees. Rows of higher degree go first, so that the target of an addition exists.
        let mut rows: Vec<(Key, Register)> = self.registers.drain().collect();
        rows.sort_by_cached_key(|(key, _)| {
            let [first, second] = step
                .endpoints
                .map(|endpoint| key.status(endpoint.slot) as u8);
            Reverse(first + second)
        });
        let mut stage = Stage::default();
        for (key, register) in rows {
            self.decide(step, key, register, &mut stage);
        }
        stage
    }

    fn decide(&mut self, step: &EdgeStep, key: Key, from: Register, stage: &mut Stage) {
        let taken = step.after_taking(key);
        let skipped = step.after_skipping(key);
        if let Some(taken) = taken {
            stage.additions.push(Addition {
                from,
                to: self.register_for(taken),
                key,
                taking: Some(change_among(step, key)),
                is_last_use: skipped.is_none(),
            });
        }
        if let Some(skipped) = skipped {
            let to = *self.registers.entry(skipped).or_insert(from);
            if to == from {
                return;
            }
            stage.additions.push(Addition {
                from,
                to,
                key,
                taking: None,
                is_last_use: true,
            });
        } else if taken.is_none() {
            stage.dead.push(from);
        }
        self.emptied.push(from);
    }

    fn register_for(&mut self, key: Key) -> Register {
        *self.registers.entry(key).or_insert_with(|| {
            self.emptied.pop().unwrap_or_else(|| {
                self.register_count += 1;
                self.register_count - 1
            })
        })
    }
}

/// How taking the edge of `step` changes a pairing, if the ends of `key` are the only ends.
#[inline]
pub fn change_among(step: &EdgeStep, key: Key) -> PairingChange {
    let [first, second] = &step.endpoints;
    let others = key.ends() & !(first.slot | second.slot);
    PairingChange {
        others: others.count_ones() as u8,
        end_gaps: [first, second].map(|endpoint| (others & endpoint.earlier).count_ones() as u8),
        is_end: [first, second].map(|endpoint| key.ends() & endpoint.slot != 0),
    }
}
