//! The median time of a pass, solver by instance. A trial with a fault or a halt is named, and has no ratio.

use bytesize::ByteSize;

use super::capacity::Capacity;
use crate::{
    report::{
        answer_set::QueryResult,
        grouping::{solver_names, trial_named},
        table::{ColumnRole, Table, TableCell, Tone},
        words::{self, counted},
    },
    results::{TrialResult, UnitResult, statistics::mad},
};

/// The characters that a solver's column is expected to take.
const SOLVER_WIDTH: usize = 25;
/// An answer may take one part in so many of a table's width.
const WIDTH_PER_ANSWER: usize = 5;

/// For units that share a problem.
pub fn timings(units: &[&UnitResult], capacity: Capacity) -> Table {
    match units {
        [unit] => one_unit(unit, capacity),
        _ => several_units(units, capacity),
    }
}

/// A row for each unit, and a column for each solver.
fn several_units(units: &[&UnitResult], capacity: Capacity) -> Table {
    let mut solvers = solver_names(units);
    let most_solvers = capacity.width / SOLVER_WIDTH;
    let left_out = solvers.len().saturating_sub(most_solvers);
    solvers.truncate(most_solvers);

    let problem = words::problem(&units[0].header);
    let title = format!("{problem}: median time of a pass (ratio to the best)");
    let rows = units.iter().map(|unit| unit_row(unit, &solvers, capacity));
    let mut table = Table::new(title)
        .columns(ColumnRole::Key, ["instance"])
        .columns(ColumnRole::Number, ["answer"])
        .columns(ColumnRole::Number, &solvers)
        .rows(rows, capacity.rows);
    if left_out > 0 {
        table = table.note(format!("Left out: {}.", counted(left_out, "more solver")));
    }
    table
}

fn unit_row(unit: &UnitResult, solvers: &[String], capacity: Capacity) -> Vec<TableCell> {
    let best = best_time(unit);
    let mut row = vec![words::instance(&unit.header).into(), answer(unit, capacity)];
    for solver in solvers {
        row.push(match trial_named(unit, solver) {
            Some(trial) => time_against_best(trial, best),
            None => TableCell::default(),
        });
    }
    row
}

fn time_against_best(trial: &TrialResult, best: f64) -> TableCell {
    let Some(time) = trial.ranked_time() else {
        return TableCell::unranked(trial);
    };
    if time == best {
        return TableCell::time(Some(time)).toned(Tone::Best);
    }
    let text = format!("{} ({})", words::time(time), words::ratio(time / best));
    TableCell::number(text, time)
}

/// A row for each trial, which leaves the columns free for more of what was measured.
fn one_unit(unit: &UnitResult, capacity: Capacity) -> Table {
    let instance = words::instance(&unit.header);
    let problem = words::problem(&unit.header);
    let best = best_time(unit);
    let rows = unit.trials.iter().map(|trial| trial_row(trial, best));
    let measures = ["median", "MAD", "ratio", "samples", "peak memory"];
    let mut table = Table::new(format!("{instance}: {problem}: time of a pass"))
        .columns(ColumnRole::Key, ["solver"])
        .columns(ColumnRole::Number, measures)
        .columns(ColumnRole::Text, ["check"])
        .rows(rows, capacity.rows);
    if let [query] = &unit.queries[..] {
        let answer = answer(unit, capacity).text;
        table = table.note(format!("Answer from {}: {answer}", query.start));
    }
    table
}

fn trial_row(trial: &TrialResult, best: f64) -> Vec<TableCell> {
    let mut deviation = TableCell::default();
    let mut ratio = TableCell::default();
    if let Some(time) = trial.ranked_time() {
        deviation = TableCell::time(mad(&trial.pass_times()));
        ratio = ratio_cell(time / best);
    }
    let peak_memory = match trial.peak_bytes() {
        Some(bytes) => TableCell::number(ByteSize(bytes).to_string(), bytes as f64),
        None => TableCell::default(),
    };
    let check = trial.check();
    let check_tone = if check.is_fault() {
        Tone::Bad
    } else {
        Tone::Plain
    };
    vec![
        words::solver(trial).into(),
        median_cell(trial),
        deviation,
        ratio,
        trial.samples.len().to_string().into(),
        peak_memory,
        TableCell::from(check.to_string()).toned(check_tone),
    ]
}

/// Infinite if no trial is ranked.
fn best_time(unit: &UnitResult) -> f64 {
    let times = unit.trials.iter().filter_map(TrialResult::ranked_time);
    times.reduce(f64::min).unwrap_or(f64::INFINITY)
}

/// The answer of a unit with one start, or else how many it has.
fn answer(unit: &UnitResult, capacity: Capacity) -> TableCell {
    if unit.queries.len() != 1 {
        return format!("({})", counted(unit.queries.len(), "start")).into();
    }
    let cell = QueryResult { unit, query: 0 }.cell();
    if cell.text.len() > capacity.width / WIDTH_PER_ANSWER {
        return format!("({} digits)", cell.text.len()).into();
    }
    cell
}

/// The median pass, or why it is not ranked.
pub fn median_cell(trial: &TrialResult) -> TableCell {
    match trial.ranked_time() {
        Some(time) => TableCell::time(Some(time)),
        None => TableCell::unranked(trial),
    }
}

/// A ratio to the best time.
pub fn ratio_cell(ratio: f64) -> TableCell {
    let tone = if ratio == 1.0 {
        Tone::Best
    } else {
        Tone::Plain
    };
    TableCell::number(words::ratio(ratio), ratio).toned(tone)
}
