//! The stored forms of the few types that the journal holds in another shape than memory does, for `#[serde(with)]`.
//!
//! The journal has a value as a count and a length. What those mean depends on the unit's question, so
//! [`Run`](super::Run) adapts each value to its question as it takes it in.

use gridsweep_base::{Count, LengthCounts};
use gridsweep_solve::{Answer, Clock, Metric, Printed, Query, QueryExt, Start, Value, ValueExt};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

fn value_of(count: Count, length: Option<f64>, by_length: Option<LengthCounts>) -> Value {
    match (by_length, length) {
        (Some(counts), _) => Value::ByLength(counts),
        (None, Some(length)) => Value::CountOfLength { count, length },
        (None, None) => Value::Count(count),
    }
}

pub mod answer {
    use super::*;

    #[derive(Serialize, Deserialize)]
    struct StoredAnswer {
        count: Count,
        #[serde(skip_serializing_if = "Option::is_none")]
        length: Option<f64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        nodes: Option<u64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        line: Option<Box<str>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        printed: Option<Box<str>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        note: Option<Box<str>>,
        time_s: f64,
        /// Whether the answer is a route of no stated length.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        reached: bool,
        /// Whether the answer is one walk of those that the question counts.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        walk: bool,
        /// Whether the length is that of the answer's own route, and so is exact.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        walked: bool,
        /// Without a clock, an answer that has a `line` was timed as a whole process.
        #[serde(skip_serializing_if = "Option::is_none")]
        clock: Option<Clock>,
        #[serde(skip_serializing_if = "Option::is_none")]
        other_clock_s: Option<f32>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        metrics: Vec<Metric>,
        #[serde(skip_serializing_if = "Option::is_none")]
        by_length: Option<LengthCounts>,
    }

    pub fn serialize<S: Serializer>(answer: &Answer, serializer: S) -> Result<S::Ok, S::Error> {
        let printed = answer.printed.as_ref();
        let stored = StoredAnswer {
            count: answer.value.count(),
            length: answer.value.length(),
            nodes: answer.nodes,
            line: printed.map(|printed| printed.line.clone()),
            printed: printed.and_then(|printed| printed.text.clone()),
            note: printed.and_then(|printed| printed.note.clone()),
            time_s: answer.time_s,
            reached: answer.value == Value::Reached,
            walk: answer.value == Value::Walk,
            walked: answer.is_walked,
            clock: Some(answer.clock)
                .filter(|clock| !matches!(clock, Clock::Sweep | Clock::Process)),
            other_clock_s: answer.other_clock_s,
            metrics: answer.metrics.to_vec(),
            by_length: answer.value.by_length().cloned(),
        };
        stored.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Answer, D::Error> {
        let stored = StoredAnswer::deserialize(deserializer)?;
        Ok(Answer {
            value: if stored.reached {
                Value::Reached
            } else if stored.walk {
                Value::Walk
            } else {
                value_of(stored.count, stored.length, stored.by_length)
            },
            is_walked: stored.walked,
            nodes: stored.nodes,
            clock: match stored.clock {
                None if stored.line.is_some() => Clock::Process,
                clock => clock.unwrap_or(Clock::Sweep),
            },
            other_clock_s: stored.other_clock_s,
            printed: stored.line.map(|line| {
                Box::new(Printed {
                    line,
                    text: stored.printed,
                    note: stored.note,
                })
            }),
            time_s: stored.time_s,
            metrics: stored.metrics.into(),
            extras: None,
        })
    }
}

/// A unit's known answers.
pub mod known {
    use super::*;

    #[derive(Serialize, Deserialize)]
    struct StoredValue {
        count: Count,
        length: Option<f64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        by_length: Option<LengthCounts>,
    }

    pub fn serialize<S: Serializer>(
        known: &[Option<Value>],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let store = |value: &Value| StoredValue {
            count: value.count(),
            length: value.length(),
            by_length: value.by_length().cloned(),
        };
        serializer.collect_seq(known.iter().map(|value| value.as_ref().map(store)))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Vec<Option<Value>>, D::Error> {
        let read = |stored: StoredValue| value_of(stored.count, stored.length, stored.by_length);
        let known = Vec::<Option<StoredValue>>::deserialize(deserializer)?;
        Ok(known.into_iter().map(|stored| stored.map(read)).collect())
    }
}

/// A unit's queries: each start, with an index into the unit's goals.
pub mod queries {
    use super::*;

    pub fn serialize<S: Serializer>(queries: &[Query], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(
            queries
                .iter()
                .map(|query| (query.start(), query.goal_index())),
        )
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Query>, D::Error> {
        let pairs = Vec::<(Start, Option<u32>)>::deserialize(deserializer)?;
        Ok(pairs
            .into_iter()
            .map(|(start, goal)| Query::new(start, goal))
            .collect())
    }
}
