//! What a trial records. Format 1 calls a trial a `lane`.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::{Deserialize, Serialize};

use crate::{
    grid::Square,
    plan::{Memory, Timeout},
    results::{
        outcome::{Failure, Outcome, Status},
        saved::SavedRoute,
        trial::{End, Limits, Sample, TrialId},
    },
    solve::{Answer, Clock, Count, LengthCounts, Metric, Question, StoredInfo, Value},
    units::UnitKey,
};

#[derive(Serialize, Deserialize)]
pub struct TrialIdV1 {
    unit: String,
    solver: String,
    threads: usize,
}

impl From<&TrialId> for TrialIdV1 {
    fn from(id: &TrialId) -> Self {
        Self {
            unit: id.unit.0.clone(),
            solver: id.solver.clone(),
            threads: id.threads,
        }
    }
}

impl From<TrialIdV1> for TrialId {
    fn from(stored: TrialIdV1) -> Self {
        Self {
            unit: UnitKey(stored.unit),
            solver: stored.solver,
            threads: stored.threads,
        }
    }
}

pub type InfoV1 = StoredInfo<f64>;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OutcomeV1 {
    Solved(SolvedV1),
    Copy(usize),
    Halted(FailureV1),
}

#[derive(Serialize, Deserialize)]
pub struct SolvedV1 {
    count: Count,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    length: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    nodes: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    line: Option<Box<str>>,
    time_s: f64,
    /// A route of no stated length.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    reached: bool,
    /// Without it, an answer that has a `line` was timed as a whole process.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clock: Option<ClockV1>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    metrics: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    by_length: Option<LengthCounts>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum ClockV1 {
    RoundTrip,
    Own,
    Capped,
}

impl From<&Answer> for SolvedV1 {
    fn from(solved: &Answer) -> Self {
        let store_metric = |it: &Metric| (it.name.clone(), it.value.clone());
        Self {
            count: solved.value.count(),
            length: solved.value.length(),
            by_length: solved.value.by_length().cloned(),
            nodes: solved.nodes,
            line: solved.line.clone(),
            time_s: solved.time_s,
            reached: solved.value == Value::Reached,
            clock: match solved.clock {
                Clock::Sweep | Clock::Process => None,
                Clock::RoundTrip => Some(ClockV1::RoundTrip),
                Clock::Own => Some(ClockV1::Own),
                Clock::Capped => Some(ClockV1::Capped),
            },
            metrics: solved.metrics.iter().map(store_metric).collect(),
        }
    }
}

impl SolvedV1 {
    fn into_solved(self, question: Question) -> Answer {
        let read_metric = |(name, value)| Metric { name, value };
        Answer {
            value: if self.reached {
                Value::Reached
            } else if let Some(counts) = self.by_length {
                Value::ByLength(counts)
            } else {
                Value::new(question, self.count, self.length)
            },
            nodes: self.nodes,
            clock: match self.clock {
                None if self.line.is_some() => Clock::Process,
                None => Clock::Sweep,
                Some(ClockV1::RoundTrip) => Clock::RoundTrip,
                Some(ClockV1::Own) => Clock::Own,
                Some(ClockV1::Capped) => Clock::Capped,
            },
            line: self.line,
            time_s: self.time_s,
            metrics: self.metrics.into_iter().map(read_metric).collect(),
            extras: None,
        }
    }
}

impl From<&Outcome> for OutcomeV1 {
    fn from(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Solved(solved) => Self::Solved(solved.into()),
            Outcome::Copy(leader) => Self::Copy(*leader),
            Outcome::Failed(failure) => Self::Halted(failure.into()),
        }
    }
}

impl OutcomeV1 {
    pub fn into_outcome(self, question: Question) -> Outcome {
        match self {
            Self::Solved(solved) => Outcome::Solved(solved.into_solved(question)),
            Self::Copy(leader) => Outcome::Copy(leader),
            Self::Halted(failure) => Outcome::Failed(failure.into()),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct FailureV1 {
    status: StatusV1,
    note: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum StatusV1 {
    Ok,
    Timeout,
    Memory,
    Skipped,
    Error,
}

impl From<&Failure> for FailureV1 {
    fn from(failure: &Failure) -> Self {
        Self {
            status: match failure.status {
                Status::Ok => StatusV1::Ok,
                Status::Timeout => StatusV1::Timeout,
                Status::Memory => StatusV1::Memory,
                Status::Skipped => StatusV1::Skipped,
                Status::Error => StatusV1::Error,
            },
            note: failure.note.clone(),
        }
    }
}

impl From<FailureV1> for Failure {
    fn from(stored: FailureV1) -> Self {
        Self {
            status: match stored.status {
                StatusV1::Ok => Status::Ok,
                StatusV1::Timeout => Status::Timeout,
                StatusV1::Memory => Status::Memory,
                StatusV1::Skipped => Status::Skipped,
                StatusV1::Error => Status::Error,
            },
            note: stored.note,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct RouteV1 {
    query: usize,
    goal: Vec<Square>,
    corners: Vec<Square>,
    /// A bit for each square in reading order, in base64.
    tried: String,
}

impl From<&SavedRoute> for RouteV1 {
    fn from(route: &SavedRoute) -> Self {
        Self {
            query: route.query,
            goal: route.goal.clone(),
            corners: route.corners.clone(),
            tried: BASE64_STANDARD.encode(&route.tried_bits),
        }
    }
}

impl From<RouteV1> for SavedRoute {
    fn from(stored: RouteV1) -> Self {
        Self {
            query: stored.query,
            goal: stored.goal,
            corners: stored.corners,
            tried_bits: BASE64_STANDARD.decode(stored.tried).unwrap_or_default(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct SampleV1 {
    time_s: f64,
    prepare_s: f64,
    cpu_s: Option<f64>,
    peak_bytes: Option<u64>,
    batch: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    starts_s: Vec<f32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    resumed: bool,
}

impl From<&Sample> for SampleV1 {
    fn from(sample: &Sample) -> Self {
        Self {
            time_s: sample.time_s,
            prepare_s: sample.prepare_s,
            cpu_s: sample.cpu_s,
            peak_bytes: sample.peak_bytes,
            batch: sample.batch,
            starts_s: sample.starts_s.clone(),
            resumed: sample.resumed,
        }
    }
}

impl From<SampleV1> for Sample {
    fn from(stored: SampleV1) -> Self {
        Self {
            time_s: stored.time_s,
            prepare_s: stored.prepare_s,
            cpu_s: stored.cpu_s,
            peak_bytes: stored.peak_bytes,
            batch: stored.batch,
            starts_s: stored.starts_s,
            resumed: stored.resumed,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct EndV1 {
    rest: Option<FailureV1>,
    limits: LimitsV1,
}

#[derive(Serialize, Deserialize)]
struct LimitsV1 {
    timeout: Timeout,
    call_timeout: Option<Timeout>,
    memory: Memory,
}

impl From<&End> for EndV1 {
    fn from(end: &End) -> Self {
        Self {
            rest: end.rest.as_ref().map(FailureV1::from),
            limits: LimitsV1 {
                timeout: end.limits.timeout,
                call_timeout: end.limits.call_timeout,
                memory: end.limits.memory,
            },
        }
    }
}

impl From<EndV1> for End {
    fn from(stored: EndV1) -> Self {
        Self {
            rest: stored.rest.map(Failure::from),
            limits: Limits {
                timeout: stored.limits.timeout,
                call_timeout: stored.limits.call_timeout,
                memory: stored.limits.memory,
            },
        }
    }
}
