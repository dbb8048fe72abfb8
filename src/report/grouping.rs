//! Gathers units and trials into groups. Groups keep the order of the run, so that a report follows its plan.

use std::{collections::HashMap, hash::Hash};

use super::words;
use crate::results::{Run, TrialResult, UnitResult};

/// Gathers items by a key, in the order in which the keys first come. No group is empty.
pub fn grouped<T, Key: Hash + Eq>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> Key,
) -> Vec<Vec<T>> {
    let mut groups = Vec::new();
    let mut index_by_key = HashMap::new();
    for item in items {
        let index = *index_by_key.entry(key(&item)).or_insert(groups.len());
        if index == groups.len() {
            groups.push(Vec::new());
        }
        groups[index].push(item);
    }
    groups
}

/// The units that share moves and a question, and so mostly their solvers.
pub fn by_problem(run: &Run) -> Vec<Vec<&UnitResult>> {
    grouped(&run.units, |unit| (unit.header.moves, unit.header.question))
}

/// The trials of each solver. One solver at two thread counts is two solvers.
pub fn by_solver<'r>(units: &[&'r UnitResult]) -> Vec<Vec<&'r TrialResult>> {
    let trials = units.iter().flat_map(|unit| &unit.trials);
    grouped(trials, |trial| words::solver(trial))
}

/// In the order of [`by_solver`].
pub fn solver_names(units: &[&UnitResult]) -> Vec<String> {
    let solvers = by_solver(units).into_iter();
    solvers.map(|trials| words::solver(trials[0])).collect()
}

/// `solver` is as [`words::solver`] spells it.
pub fn trial_named<'r>(unit: &'r UnitResult, solver: &str) -> Option<&'r TrialResult> {
    let mut trials = unit.trials.iter();
    trials.find(|trial| words::solver(trial) == solver)
}
