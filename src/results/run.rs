//! A run in memory: the journal's records, gathered by unit and lane.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, ensure};

use super::{Event, GridSketch, Lane, LaneId, Record, Session, Solved, Status, Unreadable};
use crate::{
    plan::{Head, Plan, UnitKey},
    solve::Origin,
};

#[derive(Debug, Default)]
pub struct Run {
    pub sessions: Vec<Session>,
    pub units: Vec<UnitRun>,
    pub unreadable: Vec<Unreadable>,
    pub grids: HashMap<String, GridSketch>,
    pub finished: bool,
    by_key: HashMap<UnitKey, usize>,
    unreadable_before: HashSet<String>,
}

#[derive(Debug)]
pub struct UnitRun {
    pub head: Head,
    pub lanes: Vec<Lane>,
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
            Record::Unit(head) => {
                self.reread(&head.instance);
                match self.by_key.get(&head.key) {
                    Some(&index) => self.units[index].head = *head,
                    None => {
                        self.by_key.insert(head.key.clone(), self.units.len());
                        self.units.push(UnitRun {
                            head: *head,
                            lanes: Vec::new(),
                        });
                    }
                }
            }
            Record::Unreadable(file) => {
                self.reread(&file.instance);
                self.unreadable.push(file);
            }
            Record::Grid(sketch) => _ = self.grids.insert(sketch.fingerprint.clone(), sketch),
            Record::Trial(id, Event::Begin { info, session }) => {
                ensure!(session < self.sessions.len(), "it names an unknown session");
                let unit = self.unit_mut(&id)?;
                match unit.lanes.iter_mut().find(|lane| lane.is(&id)) {
                    Some(lane) => (lane.session, lane.end) = (session, None),
                    None => unit.lanes.push(Lane::new(info, id.threads, session)),
                }
            }
            Record::Trial(
                lane,
                Event::Answers {
                    prepare_s,
                    outcomes,
                },
            ) => {
                let queries = self.unit_mut(&lane)?.head.queries.len();
                let lane = self.lane_mut(&lane)?;
                lane.prepare_s = prepare_s;
                for (query, outcome) in outcomes {
                    ensure!(query < queries, "it names an unknown start");
                    if lane.outcomes.len() <= query {
                        lane.outcomes.resize(query + 1, None);
                    }
                    lane.outcomes[query] = Some(outcome);
                }
            }
            Record::Trial(lane, Event::Fault { query, cause }) => {
                _ = self.lane_mut(&lane)?.faults.insert(query, cause)
            }
            Record::Trial(lane, Event::Route(route)) => self.lane_mut(&lane)?.route = Some(route),
            Record::Trial(lane, Event::Sample(sample)) => self
                .lane_mut(&lane)
                .map(|lane| lane.samples.push((lane.session, sample)))?,
            Record::Trial(lane, Event::End(end)) => self.lane_mut(&lane)?.end = Some(end),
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

    pub fn unit(&self, key: &UnitKey) -> Option<&UnitRun> {
        self.by_key.get(key).map(|&index| &self.units[index])
    }

    pub fn lane(&self, id: &LaneId) -> Option<&Lane> {
        self.unit(&id.unit)?.lanes.iter().find(|lane| lane.is(id))
    }

    pub fn lanes(&self) -> impl Iterator<Item = (&UnitRun, &Lane)> {
        self.units
            .iter()
            .flat_map(|unit| unit.lanes.iter().map(move |lane| (unit, lane)))
    }

    /// Whether it holds a wrong or disputed answer, a conflict, an error, or an input that could not be read.
    pub fn has_faults(&self) -> bool {
        !self.unreadable.is_empty()
            || self.units.iter().any(|unit| !unit.head.misfits.is_empty())
            || self.lanes().any(|(_, lane)| {
                !lane.remarks.is_empty() || lane.halts().any(|halt| halt.status == Status::Error)
            })
    }

    /// Puts the units in the plan's order, which side-by-side jobs do not keep.
    pub(super) fn sort(&mut self) {
        self.units.sort_by_key(|unit| unit.head.position);
        self.unreadable.sort_by_key(|file| file.position);
        self.by_key = self
            .units
            .iter()
            .enumerate()
            .map(|(index, unit)| (unit.head.key.clone(), index))
            .collect();
    }

    fn unit_mut(&mut self, id: &LaneId) -> Result<&mut UnitRun> {
        Ok(&mut self.units[*self
            .by_key
            .get(&id.unit)
            .context("it names an unknown unit")?])
    }

    fn lane_mut(&mut self, id: &LaneId) -> Result<&mut Lane> {
        self.unit_mut(id)?
            .lanes
            .iter_mut()
            .find(|lane| lane.is(id))
            .context("it names an unknown solver")
    }
}

impl UnitRun {
    /// The answer to publish for a query: a built-in solver's if there is one, and none that is in doubt.
    pub fn trusted(&self, query: usize) -> Option<&Solved> {
        let sound = self
            .lanes
            .iter()
            .filter(|lane| lane.answer(query).is_some() && !lane.checks[query].is_fault());
        let undisputed = sound.filter(|lane| !lane.remarks.contains_key(&query));
        undisputed
            .min_by_key(|lane| {
                (
                    !lane.info.finds_shortest,
                    lane.info.origin != Origin::BuiltIn,
                )
            })?
            .answer(query)
    }
}
