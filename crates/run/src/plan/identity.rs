//! Decides whether two plans belong to one run, for resuming a run and for merging its shards.
//!
//! Every setting must be the same in both, unless it is listed here. So a new setting is safe with no edit to this file.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    calling::CallOptions, defaults::Purpose, entries::Plan, program::Program, setting::Table,
};

/// These settings may differ, as they only say how much is run and within which limits.
const MAY_GROW: [&str; 10] = [
    "solver",
    "threads",
    "samples",
    "timeout",
    "program-timeout",
    "memory",
    "spill",
    "param",
    "allow",
    "unconfined",
];
/// These settings shape a unit's problem, so another value gives another unit, with rows of its own.
pub(super) const IN_UNIT_KEY: [&str; 21] = [
    "moves",
    "wrap",
    "question",
    "start",
    "goal",
    "length",
    "by-length",
    "undirected",
    "costs",
    "cost-rule",
    "wall",
    "start-mark",
    "goal-mark",
    "cell",
    "read-as",
    "skip",
    "columns",
    "queries",
    "pairs",
    "seed",
    "block",
];
/// A run records each solver's suboptimality bound with its rows, and the shards of one run differ in `shard`.
const CHECKED_ELSEWHERE: [&str; 2] = ["suboptimal", "shard"];

/// The values of some settings, by their keys. A plan's entries can give one setting several.
type SettingValues = BTreeMap<&'static str, BTreeSet<String>>;

impl Plan {
    /// Names the first difference that would invalidate this plan's rows under `other`, as the subject of a sentence.
    pub fn first_difference(&self, other: &Plan) -> Option<String> {
        let [ours, theirs] = [self, other].map(|plan| plan.clone().with_defaults(Purpose::Sweep));
        if let Some(key) = first_changed_key(&ours.fixed_values(), &theirs.fixed_values()) {
            return Some(format!("--{key}"));
        }
        for program in &ours.programs {
            let name = &program.name;
            let Some(other) = theirs.programs.iter().find(|other| other.name == *name) else {
                continue;
            };
            if !program.has_command_of(other) {
                return Some(format!("the command of the program {name}"));
            }
            if let Some(key) = first_changed_key(&program.fixed_values(), &other.fixed_values()) {
                let prefix = if ours.options.keys().contains(&key) {
                    "--"
                } else {
                    "--program-"
                };
                return Some(format!("{prefix}{key} of the program {name}"));
            }
        }
        None
    }

    /// The flags that differ between two plans, other than those that only say how much is run.
    pub fn changed_flags(&self, other: &Plan) -> Vec<String> {
        let [ours, theirs] = [self, other].map(|plan| {
            let plan = plan.clone().with_defaults(Purpose::Sweep);
            let is_wanted =
                |key: &str| !MAY_GROW.contains(&key) && !CHECKED_ELSEWHERE.contains(&key);
            let mut values = SettingValues::new();
            add_values(&plan.options, is_wanted, &mut values);
            for entry in &plan.entries {
                add_values(&entry.settings, is_wanted, &mut values);
            }
            values
        });
        changed_keys(&ours, &theirs)
            .into_iter()
            .map(|key| format!("--{key}"))
            .collect()
    }

    fn fixed_values(&self) -> SettingValues {
        let mut values = SettingValues::new();
        add_fixed_values(&self.options, &mut values);
        for entry in &self.entries {
            add_fixed_values(&entry.settings, &mut values);
        }
        // Options that programs inherit are compared per program, so a newly added program can have its own values.
        let taken_over = CallOptions::default().keys();
        values.retain(|key, _| !taken_over.contains(key));
        values
    }
}

impl Program {
    fn fixed_values(&self) -> SettingValues {
        let mut values = SettingValues::new();
        add_fixed_values(&self.call, &mut values);
        values
    }
}

fn add_fixed_values<T: Table + Default>(table: &T, values: &mut SettingValues) {
    let may_change = |key: &str| {
        MAY_GROW.contains(&key) || IN_UNIT_KEY.contains(&key) || CHECKED_ELSEWHERE.contains(&key)
    };
    add_values(table, |key| !may_change(key), values);
}

fn add_values<T: Table + Default>(
    table: &T,
    is_wanted: impl Fn(&str) -> bool,
    values: &mut SettingValues,
) {
    let unset = T::default();
    for ((key, field), (_, unset)) in table.fields().into_iter().zip(unset.fields()) {
        if is_wanted(key) && field.to_json() != unset.to_json() {
            values
                .entry(key)
                .or_default()
                .insert(field.to_json().to_string());
        }
    }
}

fn changed_keys(ours: &SettingValues, theirs: &SettingValues) -> BTreeSet<&'static str> {
    let keys = ours.keys().chain(theirs.keys()).copied();
    keys.filter(|key| ours.get(key) != theirs.get(key))
        .collect()
}

fn first_changed_key(ours: &SettingValues, theirs: &SettingValues) -> Option<&'static str> {
    changed_keys(ours, theirs).pop_first()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::setting::settings_table;

    settings_table! {
        pub struct Grown {
            "samples" => samples: Option<u32>,
            "brand-new" => brand_new: Option<u32>,
            ;
        }
    }

    #[test]
    fn a_setting_that_no_list_names_must_stay_the_same() {
        let values_with = |key: &str| {
            let (mut table, mut values) = (Grown::default(), SettingValues::new());
            table.field_mut(key).unwrap().read("3").unwrap();
            add_fixed_values(&table.or(&Grown::default()), &mut values);
            values
        };
        let unset = SettingValues::new();
        assert_eq!(first_changed_key(&unset, &values_with("samples")), None);
        assert_eq!(
            first_changed_key(&unset, &values_with("brand-new")),
            Some("brand-new")
        );
    }
}
