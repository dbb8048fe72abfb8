//! Writes results.csv, summary.csv, samples.csv, metrics.csv and lengths.csv.

use std::io::{self, Write};

use gridsweep_base::{LengthRange, Lengths};
use gridsweep_solve::ValueExt;
use serde::Serialize;

use super::{
    csv_columns::{
        AnswerColumns, FilterColumns, LateColumns, LaterSummaryColumns, LengthColumns,
        MetricColumns, ResultColumns, SampleColumns, SettingColumns, SummaryColumns, UnitColumns,
        VertexColumn, seconds, spreadsheet_safe,
    },
    run::Run,
    statistics::median,
    trial::TrialResult,
    unit::UnitResult,
};
use crate::units::UnitHeader;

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
        let graph = LateColumns {
            vertices: row.vertices,
            edges: row.edges,
            undirected: row.undirected.then_some(true),
            costs: row.costs.map(|costs| spreadsheet_safe(costs).into()),
            cost_rule: row.cost_rule,
        };
        csv.serialize((
            unit,
            ResultColumns::of(&row),
            settings,
            graph,
            VertexColumn::of(row.start_vertex),
            FilterColumns::new(row.distinct, row.via),
        ))?;
    }
    csv.flush()
}

pub fn write_summary(run: &Run, out: impl Write) -> io::Result<()> {
    let mut csv = begin::<
        (
            WholeRow<SummaryColumns>,
            LaterSummaryColumns,
            LateColumns,
            FilterColumns,
        ),
        _,
    >(out)?;
    for (unit, trial) in run.trials() {
        let summary = SummaryColumns::of(unit, trial);
        let later = LaterSummaryColumns {
            query_s: median(trial.query_times()).map(seconds),
        };
        csv.serialize((
            whole_row(&unit.header, summary),
            later,
            LateColumns::of(&unit.header),
            FilterColumns::of(&unit.header),
        ))?;
    }
    csv.flush()
}

pub fn write_samples(run: &Run, out: impl Write) -> io::Result<()> {
    let mut csv = begin::<(WholeRow<SampleColumns>, LateColumns, FilterColumns), _>(out)?;
    for (unit, trial) in run.trials() {
        for index in 0..trial.samples.len() {
            let sample = SampleColumns::of(run, unit, trial, index);
            csv.serialize((
                whole_row(&unit.header, sample),
                LateColumns::of(&unit.header),
                FilterColumns::of(&unit.header),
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
    run.units
        .iter()
        .any(|unit| unit.header.rules.lengths.by_length)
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
    let settings = SettingColumns::new(header.wrap, header.rules.lengths);
    (UnitColumns::of(header), columns, settings)
}

type RowWithStart<'r, Columns> = (
    WholeRow<'r, Columns>,
    LateColumns,
    VertexColumn<'r>,
    FilterColumns<'r>,
);

fn row_with_start<Columns>(
    unit: &UnitResult,
    query: usize,
    columns: Columns,
) -> RowWithStart<'_, Columns> {
    let vertex = VertexColumn::of(unit.vertex_at(unit.queries[query].start()));
    (
        whole_row(&unit.header, columns),
        LateColumns::of(&unit.header),
        vertex,
        FilterColumns::of(&unit.header),
    )
}
