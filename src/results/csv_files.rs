//! results.csv, summary.csv and samples.csv. Their columns are promised: docs/results.md describes them.

use std::{borrow::Cow, fmt::Display, io::Write};

use anyhow::Result;

use super::{
    Check, Outcome, Run, Status, TrialResult, UnitResult,
    statistics::{least, mad, median},
};
use crate::{grid::Square, plan::UnitHeader};

const UNIT: [&str; 5] = ["instance", "rows", "cols", "moves", "question"];
const RESULTS: [&str; 13] = [
    "start_row",
    "start_col",
    "goal",
    "solver",
    "threads",
    "status",
    "count",
    "length",
    "nodes",
    "time_s",
    "shared_s",
    "check",
    "note",
];
const SUMMARY: [&str; 12] = [
    "solver",
    "threads",
    "starts",
    "solved",
    "samples",
    "median_s",
    "min_s",
    "mad_s",
    "prepare_s",
    "cpu_s",
    "peak_bytes",
    "check",
];
const SAMPLES: [&str; 11] = [
    "block",
    "solver",
    "threads",
    "sample",
    "batch",
    "time_s",
    "prepare_s",
    "cpu_s",
    "peak_bytes",
    "resumed",
    "host",
];

/// Puts `'` before text that a spreadsheet would run as a formula.
pub fn spreadsheet_safe(text: &str) -> Cow<'_, str> {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

pub fn format_length(length: f64) -> String {
    trimmed(format!("{length:.6}"))
}

fn seconds(time: Option<f64>) -> String {
    // Only a share of a pass can be under a nanosecond, and it must not read as 0.
    time.map_or(String::new(), |time| {
        trimmed(if time < 1e-7 {
            format!("{time:.15}")
        } else {
            format!("{time:.9}")
        })
    })
}

fn trimmed(mut decimal: String) -> String {
    decimal.truncate(decimal.trim_end_matches('0').trim_end_matches('.').len());
    decimal
}

fn cell(value: Option<impl Display>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

struct Sheet<W: Write>(csv::Writer<W>);

impl<W: Write> Sheet<W> {
    fn new(out: W, columns: &[&str]) -> Result<Self> {
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(UNIT.iter().chain(columns))?;
        Ok(Self(writer))
    }

    fn row(&mut self, unit: &[String; 5], cells: &[String]) -> Result<()> {
        unit.iter()
            .chain(cells)
            .try_for_each(|cell| self.0.write_field(spreadsheet_safe(cell).as_bytes()))?;
        Ok(self.0.write_record(None::<&[u8]>)?)
    }
}

fn unit_cells(header: &UnitHeader) -> [String; 5] {
    [
        &header.instance as &dyn Display,
        &header.size.rows,
        &header.size.cols,
        &header.moves,
        &header.question,
    ]
    .map(ToString::to_string)
}

/// The cells of results.csv after those of the unit.
#[derive(Default)]
struct Row<'r> {
    start: Option<Square>,
    goal: &'r str,
    trial: Option<&'r TrialResult>,
    measures: [String; 5],
    notes: [&'r str; 3],
}

impl Row<'_> {
    fn cells(self, status: Status, check: Check) -> Vec<String> {
        let place = [
            cell(self.start.map(|at| at.row)),
            cell(self.start.map(|at| at.col)),
            self.goal.into(),
        ];
        let solver = [
            cell(self.trial.map(|trial| &trial.info.name)),
            cell(self.trial.map(|trial| trial.threads)),
            status.to_string(),
        ];
        let note =
            Vec::from_iter(self.notes.into_iter().filter(|note| !note.is_empty())).join("; ");
        place
            .into_iter()
            .chain(solver)
            .chain(self.measures)
            .chain([check.to_string(), note])
            .collect()
    }
}

pub fn write_results(run: &Run, out: impl Write) -> Result<()> {
    let mut sheet = Sheet::new(out, &RESULTS)?;
    for unit in &run.units {
        let (header, unit_cells) = (&unit.header, unit_cells(&unit.header));
        let shares: Vec<f64> = unit.trials.iter().map(TrialResult::shared_time).collect();
        for query in 0..header.queries.len() {
            for (trial, &share) in unit.trials.iter().zip(&shares) {
                if let Some(cells) = answer_cells(unit, trial, query, share) {
                    sheet.row(&unit_cells, &cells)?;
                }
            }
        }
        for (invalid, trial) in header
            .invalid_queries
            .iter()
            .flat_map(|invalid| unit.trials.iter().map(move |trial| (invalid, trial)))
        {
            let (start, notes) = (Some(invalid.start), [&invalid.cause, "", &header.note]);
            let row = Row {
                start,
                goal: &invalid.goal,
                trial: Some(trial),
                notes,
                ..Row::default()
            };
            sheet.row(&unit_cells, &row.cells(Status::Error, Check::Unchecked))?;
        }
    }
    for file in &run.unreadable {
        let unit = [file.instance.as_str(), "", "", "", ""].map(String::from);
        sheet.row(
            &unit,
            &Row {
                notes: [&file.cause, "", ""],
                ..Row::default()
            }
            .cells(Status::Error, Check::Unchecked),
        )?;
    }
    Ok(sheet.0.flush()?)
}

/// `None` for a query that an interrupted sweep did not reach.
fn answer_cells(
    unit: &UnitResult,
    trial: &TrialResult,
    query: usize,
    share: f64,
) -> Option<Vec<String>> {
    let header = &unit.header;
    let row = Row {
        start: header.queries[query].0.square(),
        goal: header.goal(query),
        trial: Some(trial),
        ..Row::default()
    };
    let Some(solved) = trial.answer(query) else {
        let halt = trial.halt(query)?;
        return Some(
            Row {
                notes: [&halt.note, "", &header.note],
                ..row
            }
            .cells(halt.status, Check::Unchecked),
        );
    };
    let copied = match trial.outcome(query) {
        Some(&Outcome::Copy(leader)) => {
            format!("copied by symmetry from {}", header.queries[leader].0)
        }
        _ => String::new(),
    };
    let own = trial.own_time(query);
    let measures = [
        solved.count.to_string(),
        cell(solved.length.map(format_length)),
        cell(own.and(solved.nodes)),
        seconds(own.map(|own| own + share)),
        seconds(own.map(|_| share).filter(|&share| share > 0.0)),
    ];
    let remark = match trial.remarks.get(&query) {
        Some(remark) => remark,
        None if unit.rests_on_one_engine(query) => {
            "checked only by another edge order of the same engine"
        }
        None => "",
    };
    let notes = [remark, &copied, &header.note];
    Some(
        Row {
            measures,
            notes,
            ..row
        }
        .cells(Status::Ok, trial.checks[query]),
    )
}

pub fn write_summary(run: &Run, out: impl Write) -> Result<()> {
    let mut sheet = Sheet::new(out, &SUMMARY)?;
    for (unit, trial) in run.trials() {
        let times = trial.pass_times();
        let cells = [
            trial.info.name.clone(),
            trial.threads.to_string(),
            (unit.header.queries.len() + unit.header.invalid_queries.len()).to_string(),
            trial.solved().to_string(),
            times.len().to_string(),
            seconds(median(times.clone())),
            seconds(least(&times)),
            seconds(mad(&times)),
            seconds(trial.median_of(|sample| Some(sample.prepare_s).filter(|&time| time > 0.0))),
            seconds(trial.median_of(|sample| sample.cpu_s)),
            cell(trial.peak_bytes()),
            trial.check().to_string(),
        ];
        sheet.row(&unit_cells(&unit.header), &cells)?;
    }
    Ok(sheet.0.flush()?)
}

pub fn write_samples(run: &Run, out: impl Write) -> Result<()> {
    let mut sheet = Sheet::new(out, &SAMPLES)?;
    for (unit, trial) in run.trials() {
        let unit_cells = unit_cells(&unit.header);
        for (number, (session, sample)) in (1_usize..).zip(&trial.samples) {
            let cells = [
                cell(unit.header.block),
                trial.info.name.clone(),
                trial.threads.to_string(),
                number.to_string(),
                sample.batch.to_string(),
                seconds(Some(sample.time_s)),
                seconds(Some(sample.prepare_s).filter(|&time| time > 0.0)),
                seconds(sample.cpu_s),
                cell(sample.peak_bytes),
                sample.resumed.to_string(),
                run.sessions[*session].machine.host.clone(),
            ];
            sheet.row(&unit_cells, &cells)?;
        }
    }
    Ok(sheet.0.flush()?)
}
