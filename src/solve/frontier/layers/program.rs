//! A phase as a list of additions. They depend only on the near seats, so they are worked out once for all its tasks.
//!
//! A task keeps its rows in *slots*, one for each key of the near seats. A row that skips an edge mostly stays in its
//! slot, which then stands for the new key. So skipping costs nothing, unless it makes two rows into one.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{
    key::{Key, Seats, Status},
    pairing::PairingChange,
    schedule::{EdgeStep, Endpoint},
};

pub type Slot = usize;

pub struct Phase<'s> {
    pub steps: &'s [EdgeStep],
    pub near: Seats,
    /// Every path has two ends, so the far seats say whether an even number of near ones are ends, or an odd number.
    programs: [Program; 2],
}

impl<'s> Phase<'s> {
    pub fn new(steps: &'s [EdgeStep]) -> Self {
        let keys = first_keys(steps);
        let program = |parity| {
            let has_parity = |key: &Key| key.ends().count_ones() % 2 == parity;
            Program::new(steps, keys.iter().copied().filter(has_parity))
        };
        Self {
            steps,
            near: near_seats(steps),
            programs: [program(0), program(1)],
        }
    }

    pub fn program(&self, far: Key) -> &Program {
        &self.programs[far.ends().count_ones() as usize % 2]
    }
}

pub fn near_seats(steps: &[EdgeStep]) -> Seats {
    let mut near = 0;
    for step in steps {
        near |= step.endpoints[0].seat | step.endpoints[1].seat;
    }
    near
}

/// All that the near seats can be before the first step.
fn first_keys(steps: &[EdgeStep]) -> Vec<Key> {
    let mut keys = vec![Key::default()];
    let mut seen = 0;
    for endpoint in steps.iter().flat_map(|step| &step.endpoints) {
        if seen & endpoint.seat == 0 && endpoint.before.is_on_frontier() {
            for key in std::mem::take(&mut keys) {
                keys.extend(
                    statuses_before(endpoint).map(|status| key.with(endpoint.seat, status)),
                );
            }
        }
        seen |= endpoint.seat;
    }
    keys
}

fn statuses_before(endpoint: &Endpoint) -> impl Iterator<Item = Status> {
    let can_be = endpoint.before.possibilities();
    let free = can_be.free.then_some(Status::Free);
    let closed = can_be.closed.then_some(Status::Closed);
    [free, Some(Status::End), closed].into_iter().flatten()
}

pub struct Program {
    /// The slot of each near key before the phase.
    pub first_slots: FxHashMap<Key, Slot>,
    /// One for each step.
    pub stages: Vec<Stage>,
    pub last_slots: FxHashMap<Key, Slot>,
    pub slot_count: usize,
}

#[derive(Default)]
pub struct Stage {
    /// The rows that can neither skip the edge nor take it. They go first.
    pub dead: Vec<Slot>,
    pub additions: Vec<Addition>,
}

pub struct Addition {
    pub from: Slot,
    pub to: Slot,
    /// The near key of `from`.
    pub key: Key,
    /// If it takes the edge: what that does to the near ends.
    pub taking: Option<PairingChange>,
    /// Whether `from` is emptied.
    pub is_last_use: bool,
}

impl Program {
    fn new(steps: &[EdgeStep], keys: impl Iterator<Item = Key>) -> Self {
        let first_slots: FxHashMap<Key, Slot> = keys.zip(0..).collect();
        let mut compiler = Compiler {
            slots: first_slots.clone(),
            slot_count: first_slots.len(),
            emptied: Vec::new(),
        };
        let stages = steps.iter().map(|step| compiler.stage(step)).collect();
        Self {
            first_slots,
            stages,
            last_slots: compiler.slots,
            slot_count: compiler.slot_count,
        }
    }
}

struct Compiler {
    slots: FxHashMap<Key, Slot>,
    slot_count: usize,
    emptied: Vec<Slot>,
}

impl Compiler {
    fn stage(&mut self, step: &EdgeStep) -> Stage {
        // Taking leads to higher degrees. With those done first, a row takes the edge into a row that already exists.
        let mut rows: Vec<(Key, Slot)> = self.slots.drain().collect();
        rows.sort_by_cached_key(|(key, _)| {
            let [first, second] = step.endpoints.map(|it| key.status(it.seat) as u8);
            Reverse(first + second)
        });
        let mut stage = Stage::default();
        for (key, slot) in rows {
            self.decide(step, key, slot, &mut stage);
        }
        stage
    }

    fn decide(&mut self, step: &EdgeStep, key: Key, from: Slot, stage: &mut Stage) {
        let taken = step.after_taking(key);
        let skipped = step.after_skipping(key);
        if let Some(taken) = taken {
            stage.additions.push(Addition {
                from,
                to: self.slot_for(taken),
                key,
                taking: Some(change_among(step, key)),
                is_last_use: skipped.is_none(),
            });
        }
        if let Some(skipped) = skipped {
            let to = *self.slots.entry(skipped).or_insert(from);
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

    fn slot_for(&mut self, key: Key) -> Slot {
        *self.slots.entry(key).or_insert_with(|| {
            self.emptied.pop().unwrap_or_else(|| {
                self.slot_count += 1;
                self.slot_count - 1
            })
        })
    }
}

/// What taking the edge of `step` does, if the ends of `key` are the only ones.
#[inline]
pub fn change_among(step: &EdgeStep, key: Key) -> PairingChange {
    let [first, second] = &step.endpoints;
    let others = key.ends() & !(first.seat | second.seat);
    PairingChange {
        others: others.count_ones() as u8,
        end_gaps: [first, second].map(|it| (others & it.earlier).count_ones() as u8),
        is_end: [first, second].map(|it| key.ends() & it.seat != 0),
    }
}
