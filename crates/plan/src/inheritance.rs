//! What the entries of a resumed sweep take from the run that they join.

use std::fs;

use gridsweep_base::{Error, Refusal, Remedy, RemedyExt, Result};
use serde_json::Value;

use super::{
    defaults::Purpose,
    entries::{Entry, Plan, Source},
    setting::{OnResume, Table},
    settings::Settings,
};

impl Plan {
    /// For each entry, the settings that its flags leave open, from the run's entries of the same kind.
    pub(super) fn inherited_from(&self, run: &Plan) -> Result<Vec<Settings>> {
        let entries = self.entries.iter();
        entries
            .map(|entry| inherited(entry, &self.settings, run))
            .collect()
    }

    /// Notes which settings the run already has. An earlier release may have taken some that this one would refuse.
    pub fn mark_stored(&mut self, run: &Plan) {
        for entry in &mut self.entries {
            let Entry {
                settings,
                origin,
                source,
                ..
            } = entry;
            let is_same = |old: &Entry| {
                is_same_kind(&old.source, source) && has_same_problem(&old.settings, settings)
            };
            origin.is_stored = run.entries.iter().any(is_same);
            let is_inherited = |key: &&str| {
                let has_value = |old: &Entry| old.settings.value_of(key) == settings.value_of(key);
                origin.plan_file.is_none()
                    && !origin.flag_keys.contains(key)
                    && run.entries.iter().any(has_value)
            };
            let mut keys = settings.given_keys();
            keys.retain(|key| origin.is_stored || is_inherited(key));
            origin.stored_keys = keys;
        }
    }
}

fn inherited(entry: &Entry, flags: &Settings, run: &Plan) -> Result<Settings> {
    let mut settings = Settings::default();
    let mut models = Vec::from_iter(
        run.entries
            .iter()
            .filter(|old| is_same_source(&old.source, &entry.source)),
    );
    if models
        .iter()
        .any(|old| has_same_problem(&old.settings, flags))
    {
        // The command that made the run is given again.
        return Ok(settings);
    }
    if models.is_empty() {
        let is_alike = |old: &&Entry| is_same_kind(&old.source, &entry.source);
        models.extend(run.entries.iter().filter(is_alike));
    }
    let given = flags.given_keys();
    for spec in Settings::SPECS {
        if let Some(model) = models.first()
            && spec.on_resume != OnResume::GoOn
            && !given.contains(&spec.key)
        {
            check_agreement(&models, spec.key, flags)?;
            settings.copy_from(&model.settings, spec.key);
        }
    }
    Ok(settings)
}

fn is_same_kind(one: &Source, other: &Source) -> bool {
    one.is_boards() == other.is_boards() && one.is_graphs() == other.is_graphs()
}

/// Whether the two name the same boards or the same path, however that is spelt.
fn is_same_source(one: &Source, other: &Source) -> bool {
    let place = |source: &Source| match source {
        Source::Mazes { path, base } | Source::Graphs { path, base } => {
            fs::canonicalize(base.join(path)).ok()
        }
        _ => None,
    };
    one == other
        || is_same_kind(one, other) && place(one).is_some_and(|path| Some(path) == place(other))
}

fn has_same_problem(one: &Settings, other: &Settings) -> bool {
    let mut specs = Settings::SPECS.iter();
    specs.all(|spec| {
        spec.on_resume != OnResume::AddUnits || one.value_of(spec.key) == other.value_of(spec.key)
    })
}

/// Refuses a setting on which the entries differ, with each of their values as a remedy.
fn check_agreement(entries: &[&Entry], key: &'static str, flags: &Settings) -> Result<()> {
    let mut values = Vec::new();
    for entry in entries {
        let mut settings = flags.over(&entry.settings);
        settings.fill_defaults(&entry.source, Purpose::Sweep);
        let mut value = as_typed(&settings.value_of(key));
        if key == "start" && value.is_empty() {
            value.extend(settings.default_start.map(|start| start.to_string()));
        }
        if !values.contains(&value) {
            values.push(value);
        }
    }
    if values.len() == 1 {
        return Ok(());
    }
    let mut refusal = Refusal::from(format!(
        "the run's entries differ in --{key}, so a new one needs its own, or else a --plan"
    ));
    for value in values.iter().filter(|value| !value.is_empty()) {
        refusal = refusal.or(Remedy::new("to follow one of them").give_all(key, value));
    }
    Err(Error::usage(refusal))
}

/// The values of a flag, from the form in which a journal holds them.
fn as_typed(stored: &Value) -> Vec<String> {
    match stored {
        Value::Null | Value::Bool(false) => Vec::new(),
        Value::String(text) => vec![text.clone()],
        Value::Array(items) => items.iter().flat_map(as_typed).collect(),
        // `pairs` is stored under the name of its kind, and a file of them by its path.
        Value::Object(fields) => fields
            .get("path")
            .or(fields.values().next())
            .map(as_typed)
            .unwrap_or_default(),
        Value::Bool(true) | Value::Number(_) => vec![stored.to_string()],
    }
}
