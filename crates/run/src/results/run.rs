//! A run in memory: the journal's records, gathered by unit and trial.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    mem,
};

use gridsweep_base::{ColdSort, Error, Result, input_error};
use gridsweep_plan::{Plan, overridden};
use gridsweep_solve::{Origin, ValueExt};

use super::{
    agreement,
    outcome::{Outcome, Status},
    record::Record,
    saved::SavedGrid,
    session::Session,
    trial::{End, TrialId, TrialResult},
    unit::UnitResult,
};
use crate::units::{UnitKey, Unreadable};

#[derive(Debug, Default)]
pub struct Run {
    pub sessions: Vec<Session>,
    pub units: Vec<UnitResult>,
    pub unreadable: Vec<Unreadable>,
    /// The saved grids, by fingerprint.
    pub grids: BTreeMap<String, SavedGrid>,
    pub finished: bool,
    /// The index in `units` of each unit.
    by_key: HashMap<UnitKey, usize>,
    /// The instances that earlier sessions could not read, and that this one has not tried yet.
    unreadable_before: HashSet<String>,
    /// Whether a trial of the last session claims to have answered everything, though the journal lacks some answers.
    has_lost_answers: bool,
}

impl Run {
    pub(super) fn apply(&mut self, record: Record) -> Result<()> {
        match record {
            Record::Format(_) => {}
            Record::Session(session) => self.begin_session(*session),
            Record::Unit(unit) => self.add_unit(*unit),
            Record::Unreadable(file) => {
                self.forget_earlier_error(&file.instance);
                self.unreadable.push(file);
            }
            Record::Grid(grid) => {
                self.grids.insert(grid.fingerprint.clone(), grid);
            }
            Record::Begin { ref trial, .. }
            | Record::Answers { ref trial, .. }
            | Record::Fault { ref trial, .. }
            | Record::Route { ref trial, .. }
            | Record::Diagnosis { ref trial, .. }
            | Record::Sample { ref trial, .. }
            | Record::End { ref trial, .. } => self.apply_to_trial(&trial.clone(), record)?,
            Record::Finished => self.finished = !self.has_lost_answers,
        }
        Ok(())
    }

    fn begin_session(&mut self, session: Session) {
        self.sessions.push(session);
        self.finished = false;
        self.has_lost_answers = false;
        let instances = self.unreadable.iter().map(|file| file.instance.clone());
        self.unreadable_before = instances.collect();
    }

    fn add_unit(&mut self, mut unit: UnitResult) {
        self.forget_earlier_error(&unit.header.instance);
        for known in unit.known.iter_mut().flatten() {
            known.adapt_to(unit.header.rules.question);
        }
        if let Some(&index) = self.by_key.get(&unit.header.key) {
            unit.trials = mem::take(&mut self.units[index].trials);
            self.units[index] = unit;
        } else {
            self.by_key
                .insert(unit.header.key.clone(), self.units.len());
            self.units.push(unit);
        }
    }

    /// An earlier session's error no longer stands once the file has been read again.
    fn forget_earlier_error(&mut self, instance: &str) {
        if self.unreadable_before.remove(instance) {
            self.unreadable.retain(|file| file.instance != instance);
        }
    }

    /// A journal comes from outside, so every index in it is checked.
    fn apply_to_trial(&mut self, id: &TrialId, mut record: Record) -> Result<()> {
        let sessions = self.sessions.len();
        let unit = self.unit_mut(&id.unit)?;
        match &mut record {
            Record::Begin { info, session, .. } => {
                if *session >= sessions {
                    input_error!("it names an unknown session");
                }
                if unit.trial(id).is_none() {
                    unit.trials
                        .push(TrialResult::new(info.clone().into(), id.threads));
                }
            }
            Record::Answers { outcomes, .. } => {
                for (query, outcome) in outcomes {
                    if *query >= unit.queries.len() {
                        input_error!("it names an unknown start");
                    }
                    if let Outcome::Solved(answer) = outcome {
                        answer.value.adapt_to(unit.header.rules.question);
                    }
                }
            }
            Record::Diagnosis { diagnosis, .. } if diagnosis.query >= unit.queries.len() => {
                input_error!("it names an unknown start");
            }
            _ => {}
        }
        let queries = unit.queries.len();
        let trial = unit
            .trial_mut(id)
            .ok_or_else(|| Error::input("it names an unknown solver"))?;
        if let Record::End {
            end: End { rest: None, .. },
            ..
        } = record
            && (0..queries).any(|query| trial.outcome(query).is_none())
        {
            // Left unfinished, the trial is taken up by the next resume.
            self.has_lost_answers = true;
            return Ok(());
        }
        if let Record::Answers { .. } = record {
            // Growing the list record by record would copy it many times.
            let missing = queries.saturating_sub(trial.outcomes.len());
            trial.outcomes.reserve_exact(missing);
        }
        trial.apply(record);
        Ok(())
    }

    /// Takes over the result of a trial that has run. Its records are in the journal already.
    pub fn keep_trial(&mut self, id: &TrialId, result: TrialResult) -> Result<()> {
        let unit = self.unit_mut(&id.unit)?;
        match unit.trial_mut(id) {
            Some(earlier) => *earlier = result,
            None => unit.trials.push(result),
        }
        Ok(())
    }

    fn unit_mut(&mut self, key: &UnitKey) -> Result<&mut UnitResult> {
        let index = self
            .by_key
            .get(key)
            .ok_or_else(|| Error::input("it names an unknown unit"))?;
        Ok(&mut self.units[*index])
    }

    /// Puts the units in the plan's order, which side-by-side jobs do not keep, and checks every answer.
    pub(super) fn judge(&mut self) {
        self.units.cold_sort_by_key(|unit| unit.header.place);
        self.unreadable.cold_sort_by_key(|file| file.position);
        let submissions = self.submissions();
        for (index, unit) in self.units.iter_mut().enumerate() {
            for trial in &mut unit.trials {
                trial.is_submission = submissions.contains(&trial.info.family);
            }
            self.by_key.insert(unit.header.key.clone(), index);
            agreement::judge(unit);
            unit.find_long_routes();
        }
    }

    /// Checks the answers that one unit has so far.
    pub fn judge_unit(&mut self, key: &UnitKey) -> Result<()> {
        self.unit_mut(key).map(agreement::judge)
    }

    /// The names of the programs that came from a folder.
    fn submissions(&self) -> HashSet<String> {
        let plan = self.whole_plan();
        let mut names = HashSet::new();
        for program in &plan.programs {
            // In a run of an earlier release, only a source file shows for sure that a program is a submission.
            let is_recorded = program.provenance != Default::default();
            if program.source.is_some() || is_recorded && program.own_files(&plan).is_some() {
                names.insert(program.name.clone());
            }
        }
        names
    }

    pub fn unit(&self, key: &UnitKey) -> Option<&UnitResult> {
        Some(&self.units[*self.by_key.get(key)?])
    }

    pub fn trial(&self, id: &TrialId) -> Option<&TrialResult> {
        self.unit(&id.unit)?.trial(id)
    }

    /// Every trial, with its unit.
    pub fn trials(&self) -> impl Iterator<Item = (&UnitResult, &TrialResult)> {
        self.units
            .iter()
            .flat_map(|unit| unit.trials.iter().map(move |trial| (unit, trial)))
    }

    /// The last session's plan, with the boards, mazes and programs of all sessions.
    pub fn whole_plan(&self) -> Plan {
        let mut whole = Plan::default();
        for session in &self.sessions {
            let mut options = session.plan.options.clone();
            // The settings that an earlier session gave its own solvers still hold.
            options.add_variants_of(&whole.options);
            if options.no_route.is_none() {
                options.no_route = whole.options.no_route;
            } else if options.no_route != whole.options.no_route {
                for program in &mut whole.programs {
                    program.call.no_route = program
                        .call
                        .no_route
                        .take()
                        .or(whole.options.no_route.clone());
                }
            }
            whole.options = options;
            whole.programs = overridden(&whole.programs, &session.plan.programs, |program| {
                &program.name
            });
            whole.left_out = session.plan.left_out.clone();
            // Each entry has all its settings, so the plan's own stay unset and fill in none that an entry lacks.
            for entry in &session.plan.entries {
                if !whole.entries.contains(entry) {
                    whole.entries.push(entry.clone());
                }
            }
        }
        whole
    }

    /// The hash of each outside program that any session ran.
    pub(super) fn program_hashes(&self) -> BTreeMap<&str, &str> {
        let hashes = self
            .sessions
            .iter()
            .flat_map(|session| &session.program_hashes);
        hashes.map(|(name, hash)| (&**name, &**hash)).collect()
    }

    /// How often a resumed sweep has changed the plan.
    pub fn extensions(&self) -> usize {
        let pairs = self.sessions.array_windows();
        pairs
            .filter(|[old, new]| old.plan_id != new.plan_id)
            .count()
    }

    /// A sweep never changes its shard, so only a merged run has sessions of several.
    pub fn is_merged(&self) -> bool {
        let mut pairs = self.sessions.array_windows();
        pairs.any(|[one, next]| one.plan.options.shard != next.plan.options.shard)
    }

    /// The outside programs whose trials have all ended without a single answer.
    pub fn programs_without_answers(&self) -> Vec<&str> {
        let mut is_silent = BTreeMap::new();
        for (unit, trial) in self.trials() {
            if trial.info.origin == Origin::Program && !unit.queries.is_empty() {
                let so_far = is_silent.entry(&*trial.info.name).or_insert(true);
                *so_far = *so_far && trial.end.is_some() && trial.solved() == 0;
            }
        }
        is_silent.retain(|_, is_silent| *is_silent);
        is_silent.into_keys().collect()
    }

    /// Whether the run has a wrong or disputed answer, a conflict, an error, an input that could not be read, or a
    /// program that answered nothing.
    pub fn has_faults(&self) -> bool {
        let is_faulty = |trial: &TrialResult| {
            !trial.remarks.is_empty()
                || trial
                    .failures()
                    .any(|failure| failure.status == Status::Error)
        };
        let has_fault = |unit: &UnitResult| {
            !unit.invalid_queries.is_empty() || unit.trials.iter().any(is_faulty)
        };
        !self.unreadable.is_empty()
            || self.units.iter().any(has_fault)
            || !self.programs_without_answers().is_empty()
    }
}
