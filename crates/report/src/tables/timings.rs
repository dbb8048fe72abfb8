//! One unit's table, with a row for each trial. That leaves the columns free for more of what was measured.

use gridsweep_run::results::{TrialResult, UnitResult, statistics::mad};
use gridsweep_solve::QuestionExt;

use super::{capacity::Capacity, figure_cell::FigureCells};
use crate::{
    answer_set::QueryResult,
    quantity::Quantity,
    standings::{Standing, Standings, ratio},
    table::{ColumnRole, Table, TableCell, Tone},
    view::{ProblemView, View},
};

/// An answer may take one part in so many of a table's width.
const WIDTH_PER_ANSWER: usize = 5;

/// `index` is that of the unit in the problem.
pub fn timings(
    view: &View,
    problem: &ProblemView,
    standings: &Standings,
    index: usize,
    capacity: Capacity,
) -> Table {
    let unit = problem.units[index];
    let cells = FigureCells::new(
        &standings.measure,
        standings
            .all()
            .filter_map(|standing| standing.trials[index]),
    );
    let rows = standings
        .all()
        .filter_map(|standing| row(standings, standing, index, &cells));
    let instance = view.names.instance(&unit.header);
    let table = Table::new(format!(
        "{instance}: {}: {}",
        problem.title(),
        standings.measure.noun()
    ))
    .columns(ColumnRole::Key, ["solver"])
    .columns(
        ColumnRole::Number,
        ["median", "MAD", "ratio", "samples", "peak memory"],
    )
    .columns(ColumnRole::Text, ["check"])
    .rows(rows, capacity.rows)
    .with_one_unit(1..3);
    let table = cells.add_notes(table);
    if has_one_answer(unit) {
        return table.note(format!(
            "Answer from {}: {}",
            unit.start_name(0),
            answer_cell(unit, capacity).text
        ));
    }
    table
}

fn row(
    standings: &Standings,
    standing: &Standing,
    unit: usize,
    cells: &FigureCells,
) -> Option<Vec<TableCell>> {
    let (measure, trial, value) = (
        &standings.measure,
        standing.trials[unit]?,
        standing.values[unit],
    );
    let mut ratio = TableCell::ratio(ratio(&[value], &[standings.reference(unit)]));
    if standing.winning_value(unit).is_some() && value == standings.best(unit) {
        ratio = ratio.toned(Tone::Best);
    }
    Some(vec![
        standing.solver.as_str().into(),
        cells.of(trial),
        TableCell::measured(measure.quantity(), value.and(mad(&measure.samples(trial)))),
        ratio,
        TableCell::count(trial.samples.len()),
        TableCell::measured(
            Quantity::Bytes,
            trial.peak_bytes().map(|bytes| bytes as f64),
        ),
        check_cell(trial),
    ])
}

fn check_cell(trial: &TrialResult) -> TableCell {
    if trial.is_faulty() {
        TableCell::bad(trial.check().to_string())
    } else if trial.disputed.is_empty() {
        trial.check().to_string().into()
    } else {
        "disputed".into()
    }
}

/// The answer of a unit that has just one.
pub fn answer_cell(unit: &UnitResult, capacity: Capacity) -> TableCell {
    let cell = QueryResult { unit, query: 0 }.cell();
    if cell.text.len() > capacity.width / WIDTH_PER_ANSWER {
        return format!("({} digits)", cell.text.len()).into();
    }
    cell
}

pub fn has_one_answer(unit: &UnitResult) -> bool {
    unit.queries.len() == 1
        || (!unit.queries.is_empty() && !unit.header.rules.question.depends_on_start())
}
