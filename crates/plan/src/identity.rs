//! Decides whether two plans belong to one run, for resuming a run and for merging its shards.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    calling::CallOptions,
    defaults::Purpose,
    entries::Plan,
    options::Options,
    program::Program,
    setting::{OnResume, Table},
};

/// The values of some settings, by their keys. A plan's entries can give one setting several.
type SettingValues = BTreeMap<&'static str, BTreeSet<String>>;

impl Plan {
    /// The first setting that prevents resuming this plan's run with `other`, such as `--symmetry`.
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
                let prefix = if Options::has_key(key) {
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
            let mut values = plan.values(OnResume::Refuse);
            values.extend(plan.values(OnResume::AddUnits));
            values
        });
        changed_keys(&ours, &theirs)
            .into_iter()
            .map(|key| format!("--{key}"))
            .collect()
    }

    fn values(&self, on_resume: OnResume) -> SettingValues {
        let mut values = SettingValues::new();
        add_values(&self.options, on_resume, &mut values);
        for entry in &self.entries {
            add_values(&entry.settings, on_resume, &mut values);
        }
        values
    }

    fn fixed_values(&self) -> SettingValues {
        let mut values = self.values(OnResume::Refuse);
        // Options that programs inherit are compared per program, so a newly added program can have its own values.
        values.retain(|key, _| !CallOptions::has_key(key));
        values
    }
}

impl Program {
    fn fixed_values(&self) -> SettingValues {
        let mut values = SettingValues::new();
        add_values(&self.call, OnResume::Refuse, &mut values);
        values
    }
}

/// Adds the settings of one kind that differ from those of an empty table.
fn add_values<T: Table>(table: &T, on_resume: OnResume, values: &mut SettingValues) {
    let empty = T::default();
    for spec in T::SPECS {
        let value = table.value_of(spec.key);
        if spec.on_resume == on_resume && value != empty.value_of(spec.key) {
            values
                .entry(spec.key)
                .or_default()
                .insert(value.to_string());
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
    use crate::setting::{key, settings_table};

    settings_table! {
        pub struct Grown {
            /// It may change.
            samples: Option<u32> = key("samples").may_change(),
            /// Its line says nothing of resuming.
            brand_new: Option<u32> = key("brand-new"),
            ;
        }
    }

    #[test]
    fn a_setting_must_stay_the_same_unless_its_line_says_otherwise() {
        let values_with = |key: &str| {
            let (mut table, mut values) = (Grown::default(), SettingValues::new());
            table.field_mut(key).unwrap().read("3").unwrap();
            add_values(&table.or(&Grown::default()), OnResume::Refuse, &mut values);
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
