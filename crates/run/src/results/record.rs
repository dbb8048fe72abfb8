//! The records of a journal, in the order in which they happen. A record is a line of JSON, so its fields are the
//! format: one may be added with a default, and none may be renamed, changed or dropped.
//! Format 1 calls a trial a `lane`.

use gridsweep_solve::{Origin, StoredInfo};
use serde::{Deserialize, Serialize};

use super::{
    outcome::Outcome,
    saved::{Diagnosis, SavedGrid, SavedRoute},
    session::Session,
    trial::{End, Sample, TrialId, TrialResult},
    unit::UnitResult,
};
use crate::units::Unreadable;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Record {
    /// The format's version. It is always first, so that a newer journal is recognised before anything is misread.
    Format(u32),
    Session(Box<Session>),
    /// A unit without its trials. If the run has the unit already, this revises it and keeps its trials.
    Unit(Box<UnitResult>),
    Unreadable(Unreadable),
    Grid(SavedGrid),
    /// A trial begins, or a later session goes on with it.
    Begin {
        #[serde(rename = "lane")]
        trial: TrialId,
        info: StoredInfo,
        session: usize,
    },
    Answers {
        #[serde(rename = "lane")]
        trial: TrialId,
        prepare_s: f64,
        /// Each outcome with the index of its query.
        outcomes: Vec<(usize, Outcome)>,
    },
    /// An answer failed a check of its own: its route does not hold, or it changed between passes.
    Fault {
        #[serde(rename = "lane")]
        trial: TrialId,
        query: usize,
        cause: String,
    },
    Route {
        #[serde(rename = "lane")]
        trial: TrialId,
        route: SavedRoute,
    },
    Diagnosis {
        #[serde(rename = "lane")]
        trial: TrialId,
        diagnosis: Diagnosis,
    },
    Sample {
        #[serde(rename = "lane")]
        trial: TrialId,
        sample: Sample,
    },
    End {
        #[serde(rename = "lane")]
        trial: TrialId,
        end: End,
    },
    /// Everything in the last session's plan is done.
    Finished,
}

impl TrialResult {
    pub fn apply(&mut self, record: Record) {
        match record {
            Record::Begin { session, .. } => {
                self.session = session;
                self.end = None;
            }
            Record::Answers {
                prepare_s,
                outcomes,
                ..
            } => {
                self.prepare_s = prepare_s;
                for (query, outcome) in outcomes {
                    if self.outcomes.len() <= query {
                        self.outcomes.resize(query + 1, None);
                    }
                    let is_new =
                        self.outcomes[query].is_none() && !matches!(outcome, Outcome::Copy(_));
                    if is_new && self.info.origin == Origin::Program {
                        self.asked.push(query);
                    }
                    self.outcomes[query] = Some(outcome);
                }
            }
            Record::Fault { query, cause, .. } => {
                self.faults.insert(query, cause);
            }
            Record::Route { route, .. } => self.route = Some(route),
            Record::Diagnosis { diagnosis, .. } => self.diagnosis = Some(diagnosis),
            Record::Sample { sample, .. } => {
                self.samples.push(sample);
                self.sample_sessions.push(self.session);
            }
            Record::End { end, .. } => self.end = Some(end),
            _ => {}
        }
    }
}
