//! Matches a plan's units with those that a run has already, though paths are spelt anew and files are renamed.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    path::Path,
};

use gridsweep_plan::Source;

use crate::{
    results::Run,
    units::{FileId, InstanceKind, Recorded, UnitHeader, UnitKey, UnitList},
};

/// Gives the units the names and keys that the run has for them.
pub fn match_units(units: &mut UnitList, run: &Run) {
    let names = recorded_names(run);
    if !names.is_empty() {
        units.rename_files(&names);
    }
    adopt_keys(units, run);
}

/// The run's units, if an earlier release began it. This release would read its own runs' files alike again.
pub fn recorded_by(run: &Run) -> Recorded {
    let mut recorded = Recorded::default();
    if run
        .sessions
        .iter()
        .all(|session| session.version == env!("CARGO_PKG_VERSION"))
    {
        return recorded;
    }
    for unit in &run.units {
        recorded.add(&unit.header, &unit.note, &unit.queries, &unit.goals);
    }
    let names = recorded_names(run).into_iter();
    recorded.names = names.map(|(file, name)| (file, name.into())).collect();
    recorded
}

/// The name that the run has for each of its files.
fn recorded_names(run: &Run) -> HashMap<FileId, &str> {
    // A name is a path from the folder of the plan that it came from.
    let mut bases: BTreeSet<&Path> = BTreeSet::new();
    for session in &run.sessions {
        for entry in &session.plan.entries {
            if let Source::Mazes { base, .. } | Source::Graphs { base, .. } = &entry.source {
                bases.insert(base);
            }
        }
    }
    let mut instances = BTreeSet::from_iter(run.unreadable.iter().map(|file| &file.instance));
    for unit in &run.units {
        if unit.header.kind() != InstanceKind::Board {
            instances.insert(&unit.header.instance);
        }
    }

    let mut names = HashMap::new();
    for instance in instances {
        for base in &bases {
            if let Some(file) = FileId::of(&base.join(instance)) {
                names.entry(file).or_insert(instance.as_str());
            }
        }
    }
    names
}

/// Files that hold the same maze have keys that differ only in a number, which must not depend on their order now.
fn adopt_keys(units: &mut UnitList, run: &Run) {
    let mut planned: HashSet<String> = units
        .headers()
        .map(|header| header.instance.clone())
        .collect();
    planned.extend(units.unreadable().map(|file| file.instance.clone()));
    let mut recorded: HashMap<&str, Vec<&UnitHeader>> = HashMap::new();
    // An instance that is still planned keeps its key, and no other may take it.
    let mut taken = HashSet::new();
    for unit in &run.units {
        let old = &unit.header;
        recorded
            .entry(old.key.content_hash())
            .or_default()
            .push(old);
        if planned.contains(&old.instance) {
            taken.insert(old.key.clone());
        }
    }

    for header in units.headers_mut() {
        let Some(copies) = recorded.get_mut(header.key.content_hash()) else {
            continue;
        };
        header.key = match copies
            .iter()
            .position(|copy| copy.instance == header.instance)
        {
            Some(index) => copies.remove(index).key.clone(),
            // An unmatched file with a recorded grid is a rename if a recorded key is free, and else a new copy.
            None => first_free_key(header.key.content_hash(), &taken),
        };
        taken.insert(header.key.clone());
    }
}

fn first_free_key(content_hash: &str, taken: &HashSet<UnitKey>) -> UnitKey {
    let mut copy = 1;
    while taken.contains(&UnitKey::new(content_hash, copy)) {
        copy += 1;
    }
    UnitKey::new(content_hash, copy)
}
