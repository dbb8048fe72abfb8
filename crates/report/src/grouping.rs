//! Gathers units and trials into groups. Groups keep the order of the run, so that a report follows its plan, but
//! mazes are sorted by name, with numbers as numbers.

use std::{cmp::Ordering, collections::HashMap, hash::Hash};

use gridsweep_base::ColdSort;
use gridsweep_run::{
    results::{Run, TrialResult, UnitResult},
    units::{InstanceKind, UnitHeader},
};

use super::words;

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
    let mut problems = grouped(&run.units, |unit| unit.header.problem_kind());
    for units in &mut problems {
        units.cold_sort_by(|one, other| in_reading_order(&one.header, &other.header));
    }
    problems
}

/// Boards first, as the plan has them.
pub fn in_reading_order(one: &UnitHeader, other: &UnitHeader) -> Ordering {
    match (one.kind(), other.kind()) {
        (InstanceKind::Board, InstanceKind::Board) => Ordering::Equal,
        (kind, other_kind) => kind
            .cmp(&other_kind)
            .then_with(|| alphanumeric_sort::compare_str(&one.instance, &other.instance)),
    }
}

/// With its threads or without.
pub fn is_named(trial: &TrialResult, name: &str) -> bool {
    trial.info.name == name || words::solver(trial) == name
}

/// `solver` is as [`words::solver`] spells it.
pub fn trial_named<'r>(unit: &'r UnitResult, solver: &str) -> Option<&'r TrialResult> {
    let mut trials = unit.trials.iter();
    trials.find(|trial| words::solver(trial) == solver)
}
