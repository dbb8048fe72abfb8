//! One line of the journal.

use std::collections::HashMap;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{
    session::SessionV1,
    trial::{EndV1, InfoV1, OutcomeV1, RouteV1, SampleV1, TrialIdV1},
    unit::{GridV1, UnitV1, UnreadableV1},
};
use crate::{
    results::{
        record::Record,
        trial::{Event, TrialId},
        unit::UnitResult,
    },
    solve::Question,
    units::UnitKey,
};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RecordV1 {
    /// Always the first, so that a newer journal is recognised before anything in it is misread.
    Format(u32),
    Session(Box<SessionV1>),
    Unit(Box<UnitV1>),
    Unreadable(UnreadableV1),
    Grid(GridV1),
    Begin {
        lane: TrialIdV1,
        info: InfoV1,
        session: usize,
    },
    Answers {
        lane: TrialIdV1,
        prepare_s: f64,
        /// Each with the index of its query.
        outcomes: Vec<(usize, OutcomeV1)>,
    },
    Fault {
        lane: TrialIdV1,
        query: usize,
        cause: String,
    },
    Route {
        lane: TrialIdV1,
        route: RouteV1,
    },
    Sample {
        lane: TrialIdV1,
        sample: SampleV1,
    },
    End {
        lane: TrialIdV1,
        end: EndV1,
    },
    Finished,
}

impl From<&Record> for RecordV1 {
    fn from(record: &Record) -> Self {
        match record {
            Record::Session(session) => Self::Session(Box::new(session.as_ref().into())),
            Record::Unit(unit) => Self::Unit(Box::new(unit.as_ref().into())),
            Record::Unreadable(file) => Self::Unreadable(file.into()),
            Record::Grid(grid) => Self::Grid(grid.into()),
            Record::Trial(trial, event) => Self::of_trial(trial.into(), event),
            Record::Finished => Self::Finished,
        }
    }
}

impl RecordV1 {
    pub fn of_trial(lane: TrialIdV1, event: &Event) -> Self {
        match event {
            Event::Begin { info, session } => Self::Begin {
                lane,
                info: info.clone().into(),
                session: *session,
            },
            Event::Answers {
                prepare_s,
                outcomes,
            } => {
                let mut stored = Vec::with_capacity(outcomes.len());
                for (query, outcome) in outcomes {
                    stored.push((*query, outcome.into()));
                }
                Self::Answers {
                    lane,
                    prepare_s: *prepare_s,
                    outcomes: stored,
                }
            }
            Event::Fault { query, cause } => Self::Fault {
                lane,
                query: *query,
                cause: cause.clone(),
            },
            Event::Route(route) => Self::Route {
                lane,
                route: route.into(),
            },
            Event::Sample(sample) => Self::Sample {
                lane,
                sample: sample.into(),
            },
            Event::End(end) => Self::End {
                lane,
                end: end.into(),
            },
        }
    }

    /// `None` for the line that only names the format.
    ///
    /// What a count and a length mean depends on the question, so that of each unit is kept in `questions`.
    pub fn into_record(self, questions: &mut HashMap<UnitKey, Question>) -> Result<Option<Record>> {
        let record = match self {
            Self::Format(_) => return Ok(None),
            Self::Session(session) => Record::Session(Box::new((*session).into())),
            Self::Unit(stored) => {
                let unit = UnitResult::from(*stored);
                questions.insert(unit.header.key.clone(), unit.header.question);
                Record::Unit(Box::new(unit))
            }
            Self::Unreadable(file) => Record::Unreadable(file.into()),
            Self::Grid(grid) => Record::Grid(grid.into()),
            Self::Begin {
                lane,
                info,
                session,
            } => {
                let info = info.into();
                Record::Trial(lane.into(), Event::Begin { info, session })
            }
            Self::Answers {
                lane,
                prepare_s,
                outcomes: stored,
            } => {
                let trial = TrialId::from(lane);
                let question = questions
                    .get(&trial.unit)
                    .context("it names an unknown unit")?;
                let mut outcomes = Vec::with_capacity(stored.len());
                for (query, outcome) in stored {
                    outcomes.push((query, outcome.into_outcome(*question)));
                }
                let answers = Event::Answers {
                    prepare_s,
                    outcomes,
                };
                Record::Trial(trial, answers)
            }
            Self::Fault { lane, query, cause } => {
                Record::Trial(lane.into(), Event::Fault { query, cause })
            }
            Self::Route { lane, route } => Record::Trial(lane.into(), Event::Route(route.into())),
            Self::Sample { lane, sample } => {
                Record::Trial(lane.into(), Event::Sample(sample.into()))
            }
            Self::End { lane, end } => Record::Trial(lane.into(), Event::End(end.into())),
            Self::Finished => Record::Finished,
        };
        Ok(Some(record))
    }
}
