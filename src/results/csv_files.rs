//! results.csv, summary.csv, samples.csv, metrics.csv and lengths.csv. The fields here are their columns, which are
//! promised: docs/results.md describes them, and a new one goes at the end.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use serde::Serialize;

use super::{
    rows::Row,
    run::Run,
    statistics::{least, mad, median},
    trial::TrialResult,
    unit::UnitResult,
};
use crate::{
    grid::{Moves, Wrap},
    solve::{Count, LengthRange, Lengths, Metric, Question, Start, Value, format_length},
    units::UnitHeader,
};

/// The columns that each file begins with.
#[derive(Default, Serialize)]
struct UnitColumns<'r> {
    instance: Cow<'r, str>,
    rows: Option<u32>,
    cols: Option<u32>,
    moves: Option<Moves>,
    question: Option<Question>,
}

/// The columns that follow each file's own. They are empty for the plain problem.
#[derive(Default, Serialize)]
struct SettingColumns {
    wrap: Option<Wrap>,
    lengths: Option<LengthRange>,
    by_length: Option<bool>,
}

/// The columns that each file ends with. Only the last is for boards too.
#[derive(Default, Serialize)]
struct GraphColumns {
    vertices: Option<u32>,
    edges: Option<usize>,
    undirected: Option<bool>,
}

/// The very last column of the files whose rows have a start.
#[derive(Default, Serialize)]
struct VertexColumn<'r> {
    start_vertex: Option<Cow<'r, str>>,
}

#[derive(Default, Serialize)]
struct ResultColumns<'r> {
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
struct AnswerColumns<'r> {
    query: u32,
    start_row: Option<u32>,
    start_col: Option<u32>,
    goal: Cow<'r, str>,
    solver: Cow<'r, str>,
    threads: usize,
}

#[derive(Default, Serialize)]
struct MetricColumns<'r> {
    metric: Cow<'r, str>,
    value: Cow<'r, str>,
}

#[derive(Default, Serialize)]
struct LengthColumns<'r> {
    length: u32,
    count: Option<&'r Count>,
    check: String,
}

#[derive(Default, Serialize)]
struct SummaryColumns<'r> {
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
struct LaterSummaryColumns {
    query_s: Option<String>,
}

#[derive(Default, Serialize)]
struct SampleColumns<'r> {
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

pub fn write_results(run: &Run, out: impl Write) -> io::Result<()> {
    let mut csv = begin::<RowWithStart<ResultColumns>, _>(out)?;
    for row in run.rows() {
        let unit = UnitColumns {
            instance: spreadsheet_safe(row.instance),
            rows: row.rows,
            cols: row.cols,
            moves: row.moves,
            question: row.question,
        };
        let range = row
            .lengths
            .clone()
            .and_then(|lengths| LengthRange::new(lengths).ok());
        let lengths = Lengths {
            range: range.unwrap_or_default(),
            by_length: row.by_length,
        };
        let settings = SettingColumns::new(row.wrap, lengths);
        let graph = GraphColumns {
            vertices: row.vertices,
            edges: row.edges,
            undirected: row.undirected.then_some(true),
        };
        csv.serialize((
            unit,
            ResultColumns::of(&row),
            settings,
            graph,
            VertexColumn::of(row.start_vertex),
        ))?;
    }
    csv.flush()
}

pub fn write_summary(run: &Run, out: impl Write) -> io::Result<()> {
    let mut csv = begin::<(WholeRow<SummaryColumns>, LaterSummaryColumns, GraphColumns), _>(out)?;
    for (unit, trial) in run.trials() {
        let summary = SummaryColumns::of(unit, trial);
        let later = LaterSummaryColumns {
            query_s: median(trial.query_times()).map(seconds),
        };
        csv.serialize((
            whole_row(&unit.header, summary),
            later,
            GraphColumns::of(&unit.header),
        ))?;
    }
    csv.flush()
}

pub fn write_samples(run: &Run, out: impl Write) -> io::Result<()> {
    let mut csv = begin::<(WholeRow<SampleColumns>, GraphColumns), _>(out)?;
    for (unit, trial) in run.trials() {
        for index in 0..trial.samples.len() {
            let sample = SampleColumns::of(run, unit, trial, index);
            csv.serialize((
                whole_row(&unit.header, sample),
                GraphColumns::of(&unit.header),
            ))?;
        }
    }
    csv.flush()
}

pub fn has_metrics(run: &Run) -> bool {
    let has_some = |trial: &TrialResult, query| {
        trial
            .answer(query)
            .is_some_and(|answer| !answer.metrics.is_empty())
    };
    run.trials()
        .any(|(_, trial)| (0..trial.outcomes.len()).any(|query| has_some(trial, query)))
}

pub fn write_metrics(run: &Run, out: impl Write) -> io::Result<()> {
    let mut csv = begin::<RowWithStart<(AnswerColumns, MetricColumns)>, _>(out)?;
    for (unit, trial) in run.trials() {
        for query in 0..unit.queries.len() {
            for metric in trial
                .answer(query)
                .into_iter()
                .flat_map(|answer| &answer.metrics)
            {
                let columns = (
                    AnswerColumns::of(unit, trial, query),
                    MetricColumns::of(metric),
                );
                csv.serialize(row_with_start(unit, query, columns))?;
            }
        }
    }
    csv.flush()
}

pub fn has_lengths(run: &Run) -> bool {
    run.units.iter().any(|unit| unit.header.lengths.by_length)
}

pub fn write_lengths(run: &Run, out: impl Write) -> io::Result<()> {
    let mut csv = begin::<RowWithStart<(AnswerColumns, LengthColumns)>, _>(out)?;
    for (unit, trial) in run.trials() {
        for query in 0..unit.queries.len() {
            let Some(counts) = trial
                .answer(query)
                .and_then(|answer| answer.value.by_length())
            else {
                continue;
            };
            for (length, count) in counts.iter() {
                let columns = LengthColumns {
                    length,
                    count: Some(count),
                    check: trial.checks[query].to_string(),
                };
                let answer = AnswerColumns::of(unit, trial, query);
                csv.serialize(row_with_start(unit, query, (answer, columns)))?;
            }
        }
    }
    csv.flush()
}

/// Writes the header line. The csv crate would write one only before a first row, and a file may have no rows.
fn begin<Columns: Default + Serialize, W: Write>(mut out: W) -> io::Result<csv::Writer<W>> {
    let mut example = csv::Writer::from_writer(Vec::new());
    example.serialize(Columns::default())?;
    example.flush()?;
    let mut lines = example.get_ref().split_inclusive(|&byte| byte == b'\n');
    out.write_all(lines.next().unwrap_or_default())?;
    Ok(csv::WriterBuilder::new()
        .has_headers(false)
        .from_writer(out))
}

/// A file's own columns, between those that all files have.
type WholeRow<'r, Columns> = (UnitColumns<'r>, Columns, SettingColumns);

fn whole_row<Columns>(header: &UnitHeader, columns: Columns) -> WholeRow<'_, Columns> {
    let settings = SettingColumns::new(header.wrap, header.lengths);
    (UnitColumns::of(header), columns, settings)
}

type RowWithStart<'r, Columns> = (WholeRow<'r, Columns>, GraphColumns, VertexColumn<'r>);

fn row_with_start<Columns>(
    unit: &UnitResult,
    query: usize,
    columns: Columns,
) -> RowWithStart<'_, Columns> {
    let vertex = VertexColumn::of(unit.vertex_at(unit.queries[query].start));
    (
        whole_row(&unit.header, columns),
        GraphColumns::of(&unit.header),
        vertex,
    )
}

impl GraphColumns {
    fn of(header: &UnitHeader) -> Self {
        Self {
            vertices: header.vertices(),
            edges: header.edges,
            undirected: header.is_undirected.then_some(true),
        }
    }
}

impl<'r> VertexColumn<'r> {
    fn of(name: Option<&'r str>) -> Self {
        Self {
            start_vertex: name.map(spreadsheet_safe),
        }
    }
}

impl SettingColumns {
    fn new(wrap: Wrap, lengths: Lengths) -> Self {
        Self {
            wrap: (!wrap.is_none()).then_some(wrap),
            lengths: lengths.limit(),
            by_length: lengths.by_length.then_some(true),
        }
    }
}

impl<'r> UnitColumns<'r> {
    fn of(header: &'r UnitHeader) -> Self {
        Self {
            instance: spreadsheet_safe(&header.instance),
            rows: header.grid_size().map(|size| size.rows),
            cols: header.grid_size().map(|size| size.cols),
            moves: Some(header.moves),
            question: Some(header.question),
        }
    }
}

impl<'r> ResultColumns<'r> {
    fn of(row: &'r Row) -> Self {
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
            count: row
                .value
                .filter(|value| {
                    row.question
                        .is_some_and(|question| value.has_count(question))
                })
                .map(Value::count),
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
    fn of(unit: &'r UnitResult, trial: &'r TrialResult, query: usize) -> Self {
        let start = unit.queries[query]
            .start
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
    fn of((name, value): &'r Metric) -> Self {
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
    fn of(unit: &UnitResult, trial: &'r TrialResult) -> Self {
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
    fn of(run: &'r Run, unit: &UnitResult, trial: &'r TrialResult, index: usize) -> Self {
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

fn seconds(time: f64) -> String {
    // Only a share of a pass can be under a nanosecond, and it must not read as 0.
    let decimals = if time < 1e-7 { 15 } else { 9 };
    let mut text = format!("{time:.decimals$}");
    text.truncate(text.trim_end_matches('0').trim_end_matches('.').len());
    text
}
