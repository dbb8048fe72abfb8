//! Solver by instance, the ranking, and speed-up by threads. A trial with a fault or a halt is named, and never averaged.

use bytesize::ByteSize;

use crate::{
    report::{
        answer_set::{QueryResult, grouped},
        table::{Capacity, ColumnRole, Table, TableCell, Tone},
        words::{self, counted},
    },
    results::{
        Run, TrialResult, UnitResult,
        statistics::{geometric_mean, mad},
    },
    solve::Query,
};

/// The units that share moves and a question, and so mostly their solvers.
pub fn by_problem(run: &Run) -> Vec<Vec<&UnitResult>> {
    grouped(&run.units, |unit| (unit.header.moves, unit.header.question))
}

fn solvers(units: &[&UnitResult]) -> Vec<String> {
    let names = units
        .iter()
        .flat_map(|unit| unit.trials.iter().map(words::solver));
    grouped(names, String::clone)
        .into_iter()
        .map(|mut alike| alike.swap_remove(0))
        .collect()
}

fn trial<'r>(unit: &'r UnitResult, solver: &str) -> Option<&'r TrialResult> {
    unit.trials
        .iter()
        .find(|trial| words::solver(trial) == solver)
}

fn best(unit: &UnitResult) -> f64 {
    unit.trials
        .iter()
        .filter_map(TrialResult::ranked_time)
        .fold(f64::INFINITY, f64::min)
}

fn ratio_cell(ratio: f64) -> TableCell {
    TableCell::number(words::ratio(ratio), ratio).toned(if ratio == 1.0 {
        Tone::Best
    } else {
        Tone::Plain
    })
}

/// The answer of a unit with one start, or else how many it has.
fn answer(unit: &UnitResult, capacity: Capacity) -> TableCell {
    match (unit.queries.len(), QueryResult { unit, query: 0 }) {
        (1, result) if result.cell().text.len() > capacity.width / 5 => {
            format!("({} digits)", result.cell().text.len()).into()
        }
        (1, result) => result.cell(),
        (starts, _) => format!("({})", counted(starts, "start")).into(),
    }
}

pub fn timings(units: &[&UnitResult], capacity: Capacity) -> Table {
    if let [unit] = units {
        return one_unit(unit, capacity);
    }
    let mut solvers = solvers(units);
    let hidden = solvers
        .split_off(solvers.len().min(capacity.width / 25))
        .len();
    let row = |unit: &&UnitResult| {
        let cell =
            |solver: &String| match trial(unit, solver).map(|trial| (trial, trial.ranked_time())) {
                Some((_, Some(time))) if time == best(unit) => {
                    TableCell::time(Some(time)).toned(Tone::Best)
                }
                Some((_, Some(time))) => TableCell::number(
                    format!(
                        "{} ({})",
                        words::time(time),
                        words::ratio(time / best(unit))
                    ),
                    time,
                ),
                Some((trial, None)) => TableCell::unranked(trial),
                None => TableCell::default(),
            };
        [words::instance(&unit.header).into(), answer(unit, capacity)]
            .into_iter()
            .chain(solvers.iter().map(cell))
            .collect()
    };
    let table = Table::new(format!(
        "{}: median time of a pass (ratio to the best)",
        words::problem(&units[0].header)
    ))
    .columns(ColumnRole::Key, ["instance"])
    .columns(ColumnRole::Number, ["answer"])
    .columns(ColumnRole::Number, &solvers)
    .rows(units.iter().map(row), capacity.rows);
    if hidden > 0 {
        table.note(format!("Left out: {}.", counted(hidden, "more solver")))
    } else {
        table
    }
}

fn one_unit(unit: &UnitResult, capacity: Capacity) -> Table {
    let row = |trial: &TrialResult| {
        let time = trial.ranked_time();
        vec![
            words::solver(trial).into(),
            time.map_or_else(
                || TableCell::unranked(trial),
                |time| TableCell::time(Some(time)),
            ),
            TableCell::time(time.and(mad(&trial.pass_times()))),
            time.map_or(TableCell::default(), |time| ratio_cell(time / best(unit))),
            trial.samples.len().to_string().into(),
            trial.peak_bytes().map_or(TableCell::default(), |bytes| {
                TableCell::number(ByteSize(bytes).to_string(), bytes as f64)
            }),
            TableCell::from(trial.check().to_string()).toned(if trial.check().is_fault() {
                Tone::Bad
            } else {
                Tone::Plain
            }),
        ]
    };
    let table = Table::new(format!(
        "{}: {}: time of a pass",
        words::instance(&unit.header),
        words::problem(&unit.header)
    ))
    .columns(ColumnRole::Key, ["solver"])
    .columns(
        ColumnRole::Number,
        ["median", "MAD", "ratio", "samples", "peak memory"],
    )
    .columns(ColumnRole::Text, ["check"])
    .rows(unit.trials.iter().map(row), capacity.rows);
    match unit.queries[..] {
        [Query { start, .. }] => table.note(format!(
            "Answer from {start}: {}",
            answer(unit, capacity).text
        )),
        _ => table,
    }
}

pub fn ranking(units: &[&UnitResult], capacity: Capacity) -> Option<Table> {
    let solvers = Some(solvers(units)).filter(|solvers| solvers.len() > 1 && units.len() > 1)?;
    let times: Vec<Vec<Option<f64>>> = solvers
        .iter()
        .map(|solver| {
            units
                .iter()
                .map(|unit| trial(unit, solver)?.ranked_time())
                .collect()
        })
        .collect();
    // A solver that solved nothing would leave no case in common.
    let contenders = || {
        times
            .iter()
            .filter(|times| times.iter().any(Option::is_some))
    };
    let common: Vec<usize> = (0..units.len())
        .filter(|&case| contenders().all(|times| times[case].is_some()))
        .collect();
    let mean = |times: &Vec<Option<f64>>| {
        geometric_mean(
            &common
                .iter()
                .filter_map(|&case| times[case])
                .collect::<Vec<_>>(),
        )
    };
    let mut ranked: Vec<_> = solvers
        .iter()
        .zip(&times)
        .map(|(solver, times)| (solver, times.iter().flatten().count(), mean(times)))
        .collect();
    ranked.sort_by(|one, other| {
        one.2
            .unwrap_or(f64::MAX)
            .total_cmp(&other.2.unwrap_or(f64::MAX))
            .then(other.1.cmp(&one.1))
    });

    let row = |&(solver, solved, mean): &(&String, usize, Option<f64>)| {
        let ratio = Option::zip(mean, ranked[0].2)
            .map_or(TableCell::default(), |(mean, best)| ratio_cell(mean / best));
        vec![
            solver.into(),
            TableCell::number(format!("{solved} of {}", units.len()), solved as f64),
            TableCell::time(mean),
            ratio,
        ]
    };
    let title = format!(
        "{}: ranking over the {} that all solved",
        words::problem(&units[0].header),
        counted(common.len(), "case")
    );
    let table = Table::new(title)
        .columns(ColumnRole::Key, ["solver"])
        .columns(ColumnRole::Number, ["solved", "geometric mean", "ratio"]);
    Some(table.rows(ranked.iter().map(row), capacity.rows))
}

/// Each solver that ran one unit at several thread counts, the fewest first. The longest runs come first.
pub fn scaling_series(run: &Run) -> Vec<(&UnitResult, Vec<&TrialResult>)> {
    let by_solver = run.units.iter().flat_map(|unit| {
        grouped(&unit.trials, |trial| &trial.info.name)
            .into_iter()
            .map(move |trials| (unit, trials))
    });
    let mut series: Vec<_> = by_solver.filter(|(_, trials)| trials.len() > 1).collect();
    series
        .iter_mut()
        .for_each(|(_, trials)| trials.sort_by_key(|trial| trial.threads));
    series.sort_by(|one, other| {
        other.1[0]
            .ranked_time()
            .unwrap_or(0.0)
            .total_cmp(&one.1[0].ranked_time().unwrap_or(0.0))
    });
    series
}

pub fn scaling(run: &Run, capacity: Capacity) -> Option<Table> {
    let series = Some(scaling_series(run)).filter(|series| !series.is_empty())?;
    let rows = series.iter().flat_map(|(unit, trials)| {
        trials.iter().map(|trial| {
            let speed_up = Option::zip(trials[0].ranked_time(), trial.ranked_time())
                .map(|(base, time)| base / time);
            let efficiency =
                speed_up.map(|speed_up| speed_up * trials[0].threads as f64 / trial.threads as f64);
            vec![
                words::instance(&unit.header).into(),
                unit.header.question.to_string().into(),
                (&trial.info.name).into(),
                trial.threads.to_string().into(),
                trial.ranked_time().map_or_else(
                    || TableCell::unranked(trial),
                    |time| TableCell::time(Some(time)),
                ),
                speed_up.map_or(TableCell::default(), |speed_up| {
                    TableCell::number(words::ratio(speed_up), speed_up)
                }),
                efficiency.map_or(TableCell::default(), |share| {
                    TableCell::number(format!("{:.0}%", share * 100.0), share)
                }),
            ]
        })
    });
    let table = Table::new("Speed-up over the fewest threads").columns(
        ColumnRole::Key,
        ["instance", "question", "solver", "threads"],
    );
    Some(
        table
            .columns(ColumnRole::Number, ["median", "speed-up", "efficiency"])
            .rows(rows, capacity.rows),
    )
}
