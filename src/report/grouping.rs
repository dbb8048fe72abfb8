//! Gathers what belongs together.

use std::{collections::HashMap, hash::Hash};

use super::words;
use crate::results::{Run, TrialResult, UnitResult};

/// Gathers items by a key, in the order in which the keys first come.
pub fn grouped<T, Key: Hash + Eq>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> Key,
) -> Vec<Vec<T>> {
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    for item in items {
        let place = *places.entry(key(&item)).or_insert_with(|| {
            groups.push(Vec::new());
            groups.len() - 1
        });
        groups[place].push(item);
    }
    groups
}

/// The units that share moves and a question, and so mostly their solvers.
pub fn by_problem(run: &Run) -> Vec<Vec<&UnitResult>> {
    grouped(&run.units, |unit| (unit.header.moves, unit.header.question))
}

pub fn solver_names(units: &[&UnitResult]) -> Vec<String> {
    let names = units
        .iter()
        .flat_map(|unit| unit.trials.iter().map(words::solver));
    grouped(names, String::clone)
        .into_iter()
        .map(|mut alike| alike.swap_remove(0))
        .collect()
}

pub fn trial_named<'r>(unit: &'r UnitResult, solver: &str) -> Option<&'r TrialResult> {
    unit.trials
        .iter()
        .find(|trial| words::solver(trial) == solver)
}
