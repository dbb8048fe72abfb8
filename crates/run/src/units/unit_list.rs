//! The units of a plan. The list holds only their headers, and builds a unit's queries when its turn comes.

use std::{collections::HashMap, sync::Arc};

use gridsweep_solve::Question;

use super::{
    contents::Contents,
    instance::Instance,
    queries,
    recorded::FileId,
    unit::{Unit, UnitHeader, Unreadable, content_hash},
};

const CHANGED: &str = "it changed while the sweep ran: sweep it again";

/// The units of a plan, or of its shard, and the files that could not be read.
pub struct UnitList {
    pub(super) instances: Vec<ListedInstance>,
    /// The plan's id, which is the same for all its shards.
    pub plan_id: String,
    pub(super) plan_warnings: Vec<String>,
    /// The units' warnings, each naming the instances that it is for.
    pub(super) unit_warnings: Vec<String>,
}

pub(super) struct ListedInstance {
    pub instance: Instance,
    /// The instance's contents, if there was room to keep them.
    pub kept: Option<Arc<Contents>>,
    pub headers: Vec<UnitHeader>,
    /// The same instance as later entries have it, where they name some of the same units.
    pub repeats: Vec<Instance>,
    pub unreadable: Option<Unreadable>,
}

impl UnitList {
    /// The number of units and unreadable files.
    pub fn len(&self) -> usize {
        self.headers().count() + self.unreadable().count()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn headers(&self) -> impl Iterator<Item = &UnitHeader> {
        self.instances.iter().flat_map(|listed| &listed.headers)
    }

    pub fn headers_mut(&mut self) -> impl Iterator<Item = &mut UnitHeader> {
        self.instances
            .iter_mut()
            .flat_map(|listed| &mut listed.headers)
    }

    pub fn unreadable(&self) -> impl Iterator<Item = &Unreadable> {
        self.instances.iter().flat_map(|listed| &listed.unreadable)
    }

    /// Warnings about settings that change no answer and known answers that are set aside, each given once.
    pub fn warnings(&self) -> impl Iterator<Item = &String> {
        self.plan_warnings.iter().chain(&self.unit_warnings)
    }

    /// Renames each file that is in `names`.
    pub fn rename_files(&mut self, names: &HashMap<FileId, &str>) {
        for listed in &mut self.instances {
            if let Some(file) = listed.instance.file_id()
                && let Some(name) = names.get(&file)
            {
                listed.rename(name);
            }
        }
    }

    /// The contents of the file with this name, if they were kept.
    pub(super) fn kept(&self, name: &str) -> Option<Arc<Contents>> {
        self.instances
            .iter()
            .find(|listed| listed.instance.name == name)?
            .kept
            .clone()
    }

    /// Builds the units of each instance, from the last instance to the first.
    pub fn load_from_last(&self) -> impl Iterator<Item = Result<Unit, Unreadable>> {
        self.instances
            .iter()
            .rev()
            .flat_map(|listed| listed.load(&self.plan_warnings))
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
        self.headers.is_empty() && self.unreadable.is_none()
    }

    fn rename(&mut self, name: &str) {
        self.instance.name = name.into();
        for header in &mut self.headers {
            header.instance = name.into();
        }
        if let Some(file) = &mut self.unreadable {
            file.instance = name.into();
        }
    }

    fn load(&self, plan_warnings: &[String]) -> Vec<Result<Unit, Unreadable>> {
        if let Some(unreadable) = &self.unreadable {
            return vec![Err(unreadable.clone())];
        }
        let mut built = self.build_units();
        // A file that was read again may have changed since it was listed.
        let is_read_again = self.kept.is_none() && self.instance.file().is_some();
        let mut units = Vec::new();
        for header in &self.headers {
            units.push(match built.remove(&(header.rules.question, header.block)) {
                Some(mut unit)
                    if !is_read_again || content_hash(&unit) == header.key.content_hash() =>
                {
                    unit.header = header.clone();
                    unit.warnings.extend_from_slice(plan_warnings);
                    Ok(unit)
                }
                _ => Err(Unreadable::new(
                    header.place.position,
                    &self.instance.name,
                    CHANGED.into(),
                )),
            });
        }
        units
    }

    /// The instance's units by their question and block, which tell them apart.
    fn build_units(&self) -> HashMap<(Question, Option<usize>), Unit> {
        let mut units = HashMap::new();
        for unit in units_of(&self.instance, self.kept.clone()) {
            units.insert((unit.header.rules.question, unit.header.block), unit);
        }
        for later in self
            .repeats
            .iter()
            .flat_map(|repeat| units_of(repeat, None))
        {
            if let Some(unit) = units.get_mut(&(later.header.rules.question, later.header.block))
                && content_hash(unit) == content_hash(&later)
            {
                unit.absorb(later);
            }
        }
        units
    }
}

/// Builds the instance's units. The list is empty if the instance can no longer be read.
fn units_of(instance: &Instance, kept: Option<Arc<Contents>>) -> Vec<Unit> {
    let contents = kept.or_else(|| Contents::read(instance).ok().map(Arc::new));
    contents
        .and_then(|contents| queries::of(instance, &contents).ok())
        .unwrap_or_default()
}
