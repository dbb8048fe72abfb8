//! The sheet of marks: how many queries each program passed on each instance.

use std::collections::HashMap;

use crate::{
    report::{
        grouping::grouped,
        table::{ColumnRole, Table, TableCell, TableStyle, Tone},
        view::View,
        words::counted,
    },
    results::{Check, TrialResult, UnitResult},
};

/// One program's results on one instance.
#[derive(Clone, Copy, Default)]
struct Mark {
    passed: usize,
    /// The answers that nothing confirms and that were not shown to be wrong.
    undecided: usize,
}

pub fn marks(view: &View) -> Option<Table> {
    let programs = view.trials_by_program();
    if programs.is_empty() {
        return None;
    }
    let instances = grouped(view.run.units.iter(), |unit| &unit.header.instance);
    let queries_of =
        |units: &[&UnitResult]| units.iter().map(|unit| unit.queries.len()).sum::<usize>();
    let all_queries: usize = instances.iter().map(|units| queries_of(units)).sum();

    let mut rows = Vec::new();
    let mut undecided = 0;
    for trials in &programs {
        let marks = marks_by_instance(trials);
        let mut row = vec![view.solvers.without_threads(trials[0].1).into()];
        for units in &instances {
            let mark = marks
                .get(&*units[0].header.instance)
                .copied()
                .unwrap_or_default();
            row.push(cell(mark.passed, queries_of(units)));
            undecided += mark.undecided;
        }
        row.push(cell(
            marks.values().map(|mark| mark.passed).sum(),
            all_queries,
        ));
        rows.push(row);
    }

    let names = instances
        .iter()
        .map(|units| view.names.path(&units[0].header.instance));
    let mut table = Table::new(format!("Marks: queries passed, of {all_queries} in all"))
        .styled(TableStyle::Sheet)
        .columns(ColumnRole::Key, ["program"])
        .columns(ColumnRole::Number, names)
        .columns(ColumnRole::Number, ["total"])
        .rows(rows, usize::MAX);
    if undecided > 0 {
        table = table.note(format!(
            "{} got no mark, for want of a sure answer to check against.",
            counted(undecided, "answer")
        ));
    }
    for file in view.left_out() {
        table = table.note(format!("{} {}, and was left out.", file.path, file.reason));
    }
    Some(table)
}

/// A program that ran at several thread counts passes a query only if it did at each.
fn marks_by_instance<'r>(trials: &[(&'r UnitResult, &'r TrialResult)]) -> HashMap<&'r str, Mark> {
    let mut marks: HashMap<&str, Mark> = HashMap::new();
    for of_unit in trials.chunk_by(|(one, _), (next, _)| one.header.key == next.header.key) {
        let (unit, _) = of_unit[0];
        let mark = marks.entry(&unit.header.instance).or_default();
        for query in 0..unit.queries.len() {
            let mut trials = of_unit.iter().map(|&(_, trial)| trial);
            if trials
                .clone()
                .all(|trial| trial.checks[query] == Check::Agreed)
            {
                mark.passed += 1;
            } else if trials
                .all(|trial| trial.answer(query).is_some() && !trial.has_own_fault(query))
            {
                mark.undecided += 1;
            }
        }
    }
    marks
}

fn cell(passed: usize, asked: usize) -> TableCell {
    TableCell::count(passed).toned(if passed < asked {
        Tone::Bad
    } else {
        Tone::Plain
    })
}
