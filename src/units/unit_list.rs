//! The units of a plan. The list holds what names and weighs each, and builds its queries only when its turn comes.

use std::{collections::HashMap, sync::Arc};

use super::{
    contents::Contents,
    instance::{FileId, Instance},
    queries::{self, QuerySet},
    unit::{Unit, UnitHeader, Unreadable, content_hash},
};
use crate::{plan::SolverChoice, solve::Value};

const CHANGED: &str = "it changed while the sweep ran: sweep it again";

/// The units of a plan, or of its shard, and the files that could not be read.
pub struct UnitList {
    pub(super) instances: Vec<ListedInstance>,
    /// The same for all shards of one plan.
    pub plan_id: String,
    pub(super) plan_warnings: Vec<String>,
    /// Each with the instances that it is for.
    pub(super) unit_warnings: Vec<String>,
}

pub(super) struct ListedInstance {
    pub instance: Instance,
    /// What was read, if there was room to keep it.
    pub kept: Option<Arc<Contents>>,
    pub units: Vec<ListedUnit>,
    pub unreadable: Option<Unreadable>,
}

pub(super) struct ListedUnit {
    pub header: UnitHeader,
    /// Which of its instance's query sets it has.
    pub index: usize,
    pub solvers: Vec<SolverChoice>,
    /// The known answers of later entries that name the same unit.
    pub later_known: Vec<Option<Value>>,
}

impl UnitList {
    /// The number of units and unreadable files.
    pub fn len(&self) -> usize {
        self.headers().count() + self.unreadable().count()
    }

    pub fn headers(&self) -> impl Iterator<Item = &UnitHeader> {
        let units = self.instances.iter().flat_map(|listed| &listed.units);
        units.map(|unit| &unit.header)
    }

    pub fn headers_mut(&mut self) -> impl Iterator<Item = &mut UnitHeader> {
        let units = self.instances.iter_mut().flat_map(|it| &mut it.units);
        units.map(|unit| &mut unit.header)
    }

    pub fn unreadable(&self) -> impl Iterator<Item = &Unreadable> {
        self.instances.iter().flat_map(|listed| &listed.unreadable)
    }

    /// The settings that have no effect, and the known answers that are set aside, each once.
    pub fn warnings(&self) -> impl Iterator<Item = &String> {
        self.plan_warnings.iter().chain(&self.unit_warnings)
    }

    /// Gives each of these files its name here in place of its own.
    pub fn rename_files(&mut self, names: &HashMap<FileId, &str>) {
        for listed in &mut self.instances {
            if let Some(file) = listed.instance.file_id()
                && let Some(name) = names.get(&file)
            {
                listed.rename(name);
            }
        }
    }

    /// Builds the units in order, an instance at a time.
    pub fn load(&self) -> impl Iterator<Item = Result<Unit, Unreadable>> + Send {
        self.instances
            .iter()
            .flat_map(|listed| listed.load(&self.plan_warnings))
    }
}

impl ListedInstance {
    pub fn is_empty(&self) -> bool {
        self.units.is_empty() && self.unreadable.is_none()
    }

    fn rename(&mut self, name: &str) {
        self.instance.name = name.into();
        for unit in &mut self.units {
            unit.header.instance = name.into();
        }
        if let Some(file) = &mut self.unreadable {
            file.instance = name.into();
        }
    }

    fn load(&self, plan_warnings: &[String]) -> Vec<Result<Unit, Unreadable>> {
        if let Some(unreadable) = &self.unreadable {
            return vec![Err(unreadable.clone())];
        }
        let mut sets: Vec<Option<QuerySet>> = match self.query_sets() {
            Some(sets) => sets.into_iter().map(Some).collect(),
            None => Vec::new(),
        };
        let mut units = Vec::new();
        for listed in &self.units {
            units.push(match sets.get_mut(listed.index).and_then(Option::take) {
                Some(mut set) => {
                    set.warnings.extend_from_slice(plan_warnings);
                    Ok(listed.with_queries(set, &self.instance))
                }
                None => Err(Unreadable {
                    position: listed.header.place.position,
                    instance: self.instance.name.clone(),
                    cause: CHANGED.into(),
                }),
            });
        }
        units
    }

    /// `None` if its file no longer gives the units that were listed.
    fn query_sets(&self) -> Option<Vec<QuerySet>> {
        if let Some(contents) = &self.kept {
            return queries::of(&self.instance, contents).ok();
        }
        let contents = Contents::read(&self.instance).ok()?;
        let sets = queries::of(&self.instance, &contents).ok()?;
        if self.instance.file().is_some() {
            for listed in &self.units {
                let hash = content_hash(&sets.get(listed.index)?.problem, &contents.fingerprint);
                if hash != listed.header.key.content_hash() {
                    return None;
                }
            }
        }
        Some(sets)
    }
}

impl ListedUnit {
    fn with_queries(&self, set: QuerySet, instance: &Instance) -> Unit {
        let mut known = set.known;
        override_known(&mut known, &self.later_known);
        Unit {
            header: self.header.clone(),
            problem: set.problem,
            known,
            labels: set.labels,
            invalid_queries: set.invalid_queries,
            placement: set.placement,
            notes: set.notes,
            warnings: set.warnings,
            solvers: self.solvers.clone(),
            range: instance.range(),
        }
    }
}

/// Where two entries know the answer to one query, the later one wins.
pub(super) fn override_known(known: &mut Vec<Option<Value>>, later: &[Option<Value>]) {
    if known.len() < later.len() {
        known.resize(later.len(), None);
    }
    for (answer, later) in known.iter_mut().zip(later) {
        if later.is_some() {
            answer.clone_from(later);
        }
    }
}
