//! The columns of the CSV files. They are promised: docs/results.md describes them, and a new one goes at the end.

use std::borrow::Cow;

use gridsweep_base::{Count, LengthRange, Lengths};
use gridsweep_solve::{
    Metric, Question, Start, Value, format_length,
    grid::{CostRule, Moves, Wrap, WrapExt},
};
use serde::Serialize;

use super::{
    rows::Row,
    run::Run,
    statistics::{least, mad, median},
    trial::TrialResult,
    unit::UnitResult,
};
use crate::units::UnitHeader;

/// The columns that each file begins with.
#[derive(Default, Serialize)]
pub struct UnitColumns<'r> {
    pub instance: Cow<'r, str>,
    pub rows: Option<u32>,
    pub cols: Option<u32>,
    pub moves: Option<Moves>,
    pub question: Option<Question>,
}

/// The columns that follow each file's own. They are empty for the plain problem.
#[derive(Default, Serialize)]
pub struct SettingColumns {
    wrap: Option<Wrap>,
    lengths: Option<LengthRange>,
    by_length: Option<bool>,
}

/// The columns for graphs and costs, which each file has.
#[derive(Default, Serialize)]
pub struct LateColumns {
    pub vertices: Option<u32>,
    pub edges: Option<usize>,
    pub undirected: Option<bool>,
    pub costs: Option<String>,
    pub cost_rule: Option<CostRule>,
}

/// The column that follows them in the files whose rows have a start.
#[derive(Default, Serialize)]
pub struct VertexColumn<'r> {
    start_vertex: Option<Cow<'r, str>>,
}

/// The columns that each file ends with.
#[derive(Default, Serialize)]
pub struct FilterColumns<'r> {
    distinct: Option<bool>,
    via: Option<Cow<'r, str>>,
}

#[derive(Default, Serialize)]
pub struct ResultColumns<'r> {
    start_row: Option<u32>,
    start_col: Option<u32>,
    goal: Cow<'r, str>,
    solver: Cow<'r, str>,
    threads: Option<usize>,
    status: String,
    count: Option<Count>,
    length: Option<String>,
    nodes: Option<u64>,
    time_s: Option<String>,
    shared_s: Option<String>,
    check: String,
    note: Cow<'r, str>,
    query: Option<u32>,
    bucket: Option<u32>,
    optimal: Option<String>,
}

/// The columns that identify one answer, in the files that have several rows for it.
#[derive(Default, Serialize)]
pub struct AnswerColumns<'r> {
    query: u32,
    start_row: Option<u32>,
    start_col: Option<u32>,
    goal: Cow<'r, str>,
    solver: Cow<'r, str>,
    threads: usize,
}

#[derive(Default, Serialize)]
pub struct MetricColumns<'r> {
    metric: Cow<'r, str>,
    value: Cow<'r, str>,
}

#[derive(Default, Serialize)]
pub struct LengthColumns<'r> {
    pub length: u32,
    pub count: Option<&'r Count>,
    pub check: String,
}

#[derive(Default, Serialize)]
pub struct SummaryColumns<'r> {
    solver: Cow<'r, str>,
    threads: usize,
    starts: usize,
    solved: usize,
    samples: usize,
    median_s: Option<String>,
    min_s: Option<String>,
    mad_s: Option<String>,
    prepare_s: Option<String>,
    cpu_s: Option<String>,
    peak_bytes: Option<u64>,
    check: String,
}

/// The columns of summary.csv that follow the [`SettingColumns`].
#[derive(Default, Serialize)]
pub struct LaterSummaryColumns {
    pub query_s: Option<String>,
}

#[derive(Default, Serialize)]
pub struct SampleColumns<'r> {
    block: Option<usize>,
    solver: Cow<'r, str>,
    threads: usize,
    sample: usize,
    batch: u32,
    time_s: String,
    prepare_s: Option<String>,
    cpu_s: Option<String>,
    peak_bytes: Option<u64>,
    resumed: bool,
    host: Cow<'r, str>,
}

impl LateColumns {
    pub fn of(header: &UnitHeader) -> Self {
        Self {
            vertices: header.vertices(),
            edges: header.edges,
            undirected: header.rules.is_undirected.then_some(true),
            costs: header
                .costs
                .as_deref()
                .map(|costs| spreadsheet_safe(costs).into()),
            cost_rule: header.rules.cost_rule,
        }
    }
}

impl<'r> VertexColumn<'r> {
    pub fn of(name: Option<&'r str>) -> Self {
        Self {
            start_vertex: name.map(spreadsheet_safe),
        }
    }
}

impl<'r> FilterColumns<'r> {
    pub fn new(is_distinct: bool, via: Option<&'r str>) -> Self {
        Self {
            distinct: is_distinct.then_some(true),
            via: via.map(spreadsheet_safe),
        }
    }

    pub fn of(header: &'r UnitHeader) -> Self {
        Self::new(header.rules.is_distinct, header.via.as_deref())
    }
}

impl SettingColumns {
    pub fn new(wrap: Wrap, lengths: Lengths) -> Self {
        Self {
            wrap: (!wrap.is_none()).then_some(wrap),
            lengths: lengths.limit(),
            by_length: lengths.by_length.then_some(true),
        }
    }
}

impl<'r> UnitColumns<'r> {
    pub fn of(header: &'r UnitHeader) -> Self {
        Self {
            instance: spreadsheet_safe(&header.instance),
            rows: header.grid_size().map(|size| size.rows),
            cols: header.grid_size().map(|size| size.cols),
            moves: Some(header.rules.moves),
            question: Some(header.rules.question),
        }
    }
}

impl<'r> ResultColumns<'r> {
    pub fn of(row: &'r Row) -> Self {
        let start = row
            .start
            .and_then(Start::square)
            .filter(|_| row.edges.is_none());
        // A custom solver can give a negative length.
        let length = row.value.and_then(Value::length).map(format_length);
        Self {
            start_row: start.map(|square| square.row),
            start_col: start.map(|square| square.col),
            goal: spreadsheet_safe(row.goal),
            solver: spreadsheet_safe(row.solver),
            threads: row.threads,
            status: row.status.to_string(),
            count: row.count(),
            length: length.map(|text| spreadsheet_safe(&text).into()),
            nodes: row.nodes,
            time_s: row.time_s.map(seconds),
            shared_s: row.shared_s.map(seconds),
            check: row.check.to_string(),
            note: spreadsheet_safe(&row.note),
            query: row.query,
            bucket: row.bucket,
            optimal: row.optimal.map(format_length),
        }
    }
}

impl<'r> AnswerColumns<'r> {
    pub fn of(unit: &'r UnitResult, trial: &'r TrialResult, query: usize) -> Self {
        let start = unit.queries[query]
            .start()
            .square()
            .filter(|_| unit.header.edges.is_none());
        Self {
            query: unit.label(query).number,
            start_row: start.map(|square| square.row),
            start_col: start.map(|square| square.col),
            goal: spreadsheet_safe(unit.goal(query)),
            solver: spreadsheet_safe(&trial.info.name),
            threads: trial.threads,
        }
    }
}

impl<'r> MetricColumns<'r> {
    pub fn of((name, value): &'r Metric) -> Self {
        let is_number = value.parse::<f64>().is_ok_and(f64::is_finite);
        Self {
            metric: spreadsheet_safe(name),
            value: if is_number {
                value.as_str().into()
            } else {
                spreadsheet_safe(value)
            },
        }
    }
}

impl<'r> SummaryColumns<'r> {
    pub fn of(unit: &UnitResult, trial: &'r TrialResult) -> Self {
        let times = trial.pass_times();
        let prepare_s = trial.median_of(|sample| measured(sample.prepare_s));
        Self {
            solver: spreadsheet_safe(&trial.info.name),
            threads: trial.threads,
            starts: unit.queries.len() + unit.invalid_queries.len(),
            solved: trial.solved(),
            samples: times.len(),
            median_s: median(times.clone()).map(seconds),
            min_s: least(&times).map(seconds),
            mad_s: mad(&times).map(seconds),
            prepare_s: prepare_s.map(seconds),
            cpu_s: trial.median_of(|sample| sample.cpu_s).map(seconds),
            peak_bytes: trial.peak_bytes(),
            check: trial.check().to_string(),
        }
    }
}

impl<'r> SampleColumns<'r> {
    pub fn of(run: &'r Run, unit: &UnitResult, trial: &'r TrialResult, index: usize) -> Self {
        let sample = &trial.samples[index];
        let session = &run.sessions[trial.sample_sessions[index]];
        Self {
            block: unit.header.block,
            solver: spreadsheet_safe(&trial.info.name),
            threads: trial.threads,
            sample: index + 1,
            batch: sample.batch,
            time_s: seconds(sample.time_s),
            prepare_s: measured(sample.prepare_s).map(seconds),
            cpu_s: sample.cpu_s.map(seconds),
            peak_bytes: sample.peak_bytes,
            resumed: sample.resumed,
            host: spreadsheet_safe(&session.machine.host),
        }
    }
}

/// Puts `'` before text that a spreadsheet would run as a formula.
pub fn spreadsheet_safe(text: &str) -> Cow<'_, str> {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// A solver that has no time to prepare records 0, and the cell stays empty.
fn measured(prepare_s: f64) -> Option<f64> {
    (prepare_s > 0.0).then_some(prepare_s)
}

pub fn seconds(time: f64) -> String {
    // Only a share of a pass can be under a nanosecond, and it must not read as 0.
    let decimals = if time < 1e-7 { 15 } else { 9 };
    let mut text = format!("{time:.decimals$}");
    text.truncate(text.trim_end_matches('0').trim_end_matches('.').len());
    text
}
