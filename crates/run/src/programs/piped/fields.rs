//! A line of a piped program: `24.14 ns=13100 nodes=23 path=11,2;11,9;23,21 reopened=0`.

use std::time::Duration;

use gridsweep_solve::{Metric, grid::Square};

use crate::programs::{answers::squares_in, quote};

/// The number of metrics is limited, since a run keeps every metric of every query.
const MAX_METRICS: usize = 32;
const LONGEST_METRIC: usize = 100;

#[derive(Default)]
pub struct Fields {
    /// The part of the line that is not `key=value` fields.
    pub answer: String,
    pub own_time: Option<Duration>,
    pub nodes: Option<u64>,
    pub path: Option<Vec<Square>>,
    pub metrics: Vec<Metric>,
}

impl Fields {
    pub fn of(line: &str) -> Result<Self, String> {
        let mut fields = Self::default();
        for word in line.split_ascii_whitespace() {
            match word.split_once('=') {
                // The answer comes first, whatever is in it.
                Some((key, value)) if !fields.answer.is_empty() && !key.is_empty() => {
                    let added = fields.add(key, value);
                    added.map_err(|what| {
                        format!("it printed {:?}, and {what}", quote::beginning(word))
                    })?;
                }
                _ => fields.answer.extend([word, " "]),
            }
        }
        Ok(fields)
    }

    fn add(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key {
            "ns" => {
                let nanoseconds = value.parse::<f64>().ok();
                let time =
                    nanoseconds.and_then(|nanos| Duration::try_from_secs_f64(nanos / 1e9).ok());
                self.own_time = Some(time.ok_or("ns must be a number of nanoseconds")?);
            }
            "nodes" => self.nodes = Some(value.parse().or(Err("nodes must be a whole number"))?),
            "path" => {
                self.path =
                    Some(squares_in(value).ok_or("a path must be ROW,COL;ROW,COL without spaces")?)
            }
            _ if self.metrics.len() == MAX_METRICS => {
                return Err(format!("a line can have {MAX_METRICS} metrics at most"));
            }
            _ if key.len() + value.len() > LONGEST_METRIC => {
                return Err(format!("a metric can have {LONGEST_METRIC} bytes at most"));
            }
            _ => self.metrics.push((key.into(), value.into())),
        }
        Ok(())
    }
}
