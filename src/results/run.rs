//! A run in memory: the journal's records, gathered by unit and trial.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, ensure};

use super::{Event, Record, SavedGrid, Session, Solved, Status, TrialId, TrialResult, Unreadable};
use crate::{
    plan::{Plan, UnitHeader, UnitKey},
    solve::Origin,
};

#[derive(Debug, Default)]
pub struct Run {
    pub sessions: Vec<Session>,
    pub units: Vec<UnitResult>,
    pub unreadable: Vec<Unreadable>,
    pub grids: HashMap<String, SavedGrid>,
    pub finished: bool,
    by_key: HashMap<UnitKey, usize>,
    unreadable_before: HashSet<String>,
}

#[derive(Debug)]
pub struct UnitResult {
    pub header: UnitHeader,
    pub trials: Vec<TrialResult>,
}

impl Run {
    pub fn apply(&mut self, record: Record) -> Result<()> {
        match record {
            Record::Session(session) => {
                self.sessions.push(*session);
                self.finished = false;
                self.unreadable_before = self
                    .unreadable
                    .iter()
                    .map(|file| file.instance.clone())
                    .collect();
            }
            Record::Unit(header) => {
                self.reread(&header.instance);
                match self.by_key.get(&header.key) {
                    Some(&index) => self.units[index].header = *header,
                    None => {
                        self.by_key.insert(header.key.clone(), self.units.len());
                        self.units.push(UnitResult {
                            header: *header,
                            trials: Vec::new(),
                        });
                    }
                }
            }
            Record::Unreadable(file) => {
                self.reread(&file.instance);
                self.unreadable.push(file);
            }
            Record::Grid(saved) => _ = self.grids.insert(saved.fingerprint.clone(), saved),
            Record::Trial(id, Event::Begin { info, session }) => {
                ensure!(session < self.sessions.len(), "it names an unknown session");
                let unit = self.unit_mut(&id)?;
                match unit.trials.iter_mut().find(|trial| trial.is(&id)) {
                    Some(trial) => (trial.session, trial.end) = (session, None),
                    None => unit
                        .trials
                        .push(TrialResult::new(info, id.threads, session)),
                }
            }
            Record::Trial(
                trial,
                Event::Answers {
                    prepare_s,
                    outcomes,
                },
            ) => {
                let queries = self.unit_mut(&trial)?.header.queries.len();
                let trial = self.trial_mut(&trial)?;
                trial.prepare_s = prepare_s;
                for (query, outcome) in outcomes {
                    ensure!(query < queries, "it names an unknown start");
                    if trial.outcomes.len() <= query {
                        trial.outcomes.resize(query + 1, None);
                    }
                    trial.outcomes[query] = Some(outcome);
                }
            }
            Record::Trial(trial, Event::Fault { query, cause }) => {
                _ = self.trial_mut(&trial)?.faults.insert(query, cause)
            }
            Record::Trial(trial, Event::Route(route)) => {
                self.trial_mut(&trial)?.route = Some(route)
            }
            Record::Trial(trial, Event::Sample(sample)) => self
                .trial_mut(&trial)
                .map(|trial| trial.samples.push((trial.session, sample)))?,
            Record::Trial(trial, Event::End(end)) => self.trial_mut(&trial)?.end = Some(end),
            Record::Finished => self.finished = true,
        }
        Ok(())
    }

    /// The last session's plan, with the boards and mazes of all sessions.
    pub fn whole_plan(&self) -> Plan {
        let mut entries = Vec::new();
        for entry in self
            .sessions
            .iter()
            .flat_map(|session| &session.plan.entries)
        {
            if !entries.contains(entry) {
                entries.push(entry.clone());
            }
        }
        Plan {
            entries,
            ..self
                .sessions
                .last()
                .map(|session| session.plan.clone())
                .unwrap_or_default()
        }
    }

    /// An earlier session's error no longer stands once the file has been read again.
    fn reread(&mut self, instance: &str) {
        if self.unreadable_before.remove(instance) {
            self.unreadable.retain(|file| file.instance != instance);
        }
    }

    pub fn unit(&self, key: &UnitKey) -> Option<&UnitResult> {
        self.by_key.get(key).map(|&index| &self.units[index])
    }

    pub fn trial(&self, id: &TrialId) -> Option<&TrialResult> {
        self.unit(&id.unit)?
            .trials
            .iter()
            .find(|trial| trial.is(id))
    }

    pub fn trials(&self) -> impl Iterator<Item = (&UnitResult, &TrialResult)> {
        self.units
            .iter()
            .flat_map(|unit| unit.trials.iter().map(move |trial| (unit, trial)))
    }

    /// Whether it holds a wrong or disputed answer, a conflict, an error, or an input that could not be read.
    pub fn has_faults(&self) -> bool {
        !self.unreadable.is_empty()
            || self
                .units
                .iter()
                .any(|unit| !unit.header.invalid_queries.is_empty())
            || self.trials().any(|(_, trial)| {
                !trial.remarks.is_empty() || trial.halts().any(|halt| halt.status == Status::Error)
            })
    }

    /// Puts the units in the plan's order, which side-by-side jobs do not keep.
    pub(super) fn sort(&mut self) {
        self.units.sort_by_key(|unit| unit.header.position);
        self.unreadable.sort_by_key(|file| file.position);
        self.by_key = self
            .units
            .iter()
            .enumerate()
            .map(|(index, unit)| (unit.header.key.clone(), index))
            .collect();
    }

    fn unit_mut(&mut self, id: &TrialId) -> Result<&mut UnitResult> {
        Ok(&mut self.units[*self
            .by_key
            .get(&id.unit)
            .context("it names an unknown unit")?])
    }

    fn trial_mut(&mut self, id: &TrialId) -> Result<&mut TrialResult> {
        self.unit_mut(id)?
            .trials
            .iter_mut()
            .find(|trial| trial.is(id))
            .context("it names an unknown solver")
    }
}

impl UnitResult {
    /// The answer to publish for a query: a built-in solver's if there is one, and none that is in doubt.
    pub fn trusted(&self, query: usize) -> Option<&Solved> {
        let sound = self
            .trials
            .iter()
            .filter(|trial| trial.answer(query).is_some() && !trial.checks[query].is_fault());
        let undisputed = sound.filter(|trial| !trial.remarks.contains_key(&query));
        undisputed
            .min_by_key(|trial| {
                (
                    !trial.info.finds_shortest,
                    trial.info.origin != Origin::BuiltIn,
                )
            })?
            .answer(query)
    }
}
