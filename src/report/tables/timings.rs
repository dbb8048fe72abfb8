//! The median time of a pass, solver by instance. A trial with a fault or a failure is named, and has no ratio.

use bytesize::ByteSize;

use super::capacity::Capacity;
use crate::{
    report::{
        answer_set::QueryResult,
        grouping::grouped,
        standings::{Standing, ratio},
        table::{ColumnRole, Table, TableCell, Tone},
        view::{GroupBy, ProblemView, View},
        words::{self, counted},
    },
    results::{TrialResult, UnitResult, statistics::mad},
};

/// The characters that a solver's column is expected to take.
const SOLVER_WIDTH: usize = 25;
/// An answer may take one part in so many of a table's width.
const WIDTH_PER_ANSWER: usize = 5;
const DISPUTED: &str = "*";
const WHAT_IS_DISPUTED: &str =
    "* Disputed: independent solvers agree, and the scenario or the plan has another answer.";

struct Timings<'v> {
    view: &'v View<'v>,
    problem: &'v ProblemView<'v>,
    capacity: Capacity,
}

pub fn timings(view: &View, problem: &ProblemView, capacity: Capacity) -> Table {
    let timings = Timings {
        view,
        problem,
        capacity,
    };
    let table = match view.group_by {
        Some(GroupBy::Folder) => timings.by_folder(),
        None if problem.units.len() == 1 => timings.of_one_unit(),
        None => timings.by_unit(),
    };
    let mut trials = problem.units.iter().flat_map(|unit| &unit.trials);
    if trials.any(|it| !it.disputed.is_empty() && it.ranked_time().is_some()) {
        return table.note(WHAT_IS_DISPUTED);
    }
    table
}

impl Timings<'_> {
    /// Gives the table a column for each solver that there is room for, with a cell from `cell_of` in each row.
    fn with_solvers<Row>(
        &self,
        table: Table,
        rows: impl Iterator<Item = (Vec<TableCell>, Row)>,
        cell_of: impl Fn(&Row, &Standing) -> TableCell,
    ) -> Table {
        let standings = &self.problem.standings;
        let shown: Vec<&Standing> = standings
            .all()
            .take(self.capacity.width / SOLVER_WIDTH)
            .collect();
        let rows = rows.map(|(mut cells, row)| {
            cells.extend(shown.iter().map(|standing| cell_of(&row, standing)));
            cells
        });
        let table = table
            .columns(ColumnRole::Number, shown.iter().map(|it| &it.solver))
            .rows(rows, self.capacity.rows);
        match standings.all().count() - shown.len() {
            0 => table,
            more => table.note(format!("Left out: {}.", counted(more, "more solver"))),
        }
    }

    fn by_unit(&self) -> Table {
        let standings = &self.problem.standings;
        let reference = if standings.is_baseline_named {
            &standings.baseline
        } else {
            "the best"
        };
        let table = Table::new(format!(
            "{}: median time of a pass (ratio to {reference})",
            self.problem.title()
        ))
        .columns(ColumnRole::Key, ["instance"])
        .columns(ColumnRole::Number, ["answer"]);
        let rows = self.problem.units.iter().enumerate().map(|(index, unit)| {
            (
                vec![
                    self.view.names.instance(&unit.header).into(),
                    self.answer(unit),
                ],
                index,
            )
        });
        self.with_solvers(table, rows, |&unit, standing| {
            self.time_with_ratio(standing, unit)
        })
    }

    fn time_with_ratio(&self, standing: &Standing, unit: usize) -> TableCell {
        let Some(trial) = standing.trials[unit] else {
            return TableCell::default();
        };
        let mut cell = median_cell(trial);
        let time = standing.times[unit];
        if let Some((time, reference)) = time.zip(self.reference_time(unit))
            && time != reference
        {
            cell = cell.and(&format!(" ({})", words::ratio(time / reference)));
        }
        if time.is_some() && time == self.best_time(unit) {
            cell = cell.toned(Tone::Best);
        }
        cell
    }

    fn by_folder(&self) -> Table {
        let units = &self.problem.units;
        let standings = &self.problem.standings;
        let title = format!(
            "{}: total time by folder (geometric mean over {})",
            self.problem.title(),
            standings.baseline
        );
        let table = Table::new(title)
            .columns(ColumnRole::Key, ["folder"])
            .columns(ColumnRole::Number, ["cases"]);
        let family = |&index: &usize| self.view.names.family(&units[index].header);
        let rows = grouped(0..units.len(), family).into_iter().map(|group| {
            (
                vec![family(&group[0]).into(), TableCell::count(group.len())],
                group,
            )
        });
        self.with_solvers(table, rows, |group, standing| {
            self.total_with_ratio(standing, group)
        })
    }

    fn total_with_ratio(&self, standing: &Standing, group: &[usize]) -> TableCell {
        let times_of =
            |standing: &Standing| Vec::from_iter(group.iter().map(|&unit| standing.times[unit]));
        let times = times_of(standing);
        let solved = times.iter().flatten().count();
        // A total over fewer cases would look like a better one.
        let mut cell = match times.iter().copied().sum() {
            Some(total) => TableCell::time(Some(total)),
            None => TableCell::bad(format!("{solved} of {}", group.len())),
        };
        if group
            .iter()
            .filter_map(|&unit| standing.trials[unit])
            .any(|it| !it.disputed.is_empty())
        {
            cell = cell.and(DISPUTED);
        }
        let baseline = self
            .problem
            .standings
            .baseline()
            .filter(|it| it.solver != standing.solver);
        match baseline.and_then(|baseline| ratio(&times, &times_of(baseline))) {
            Some(ratio) => cell.and(&format!(" ({})", words::ratio(ratio))),
            None => cell,
        }
    }

    /// A row for each trial, which leaves the columns free for more of what was measured.
    fn of_one_unit(&self) -> Table {
        let unit = self.problem.units[0];
        let instance = self.view.names.instance(&unit.header);
        let rows = self
            .problem
            .standings
            .all()
            .map(|standing| self.trial_row(standing));
        let table = Table::new(format!(
            "{instance}: {}: time of a pass",
            self.problem.title()
        ))
        .columns(ColumnRole::Key, ["solver"])
        .columns(
            ColumnRole::Number,
            ["median", "MAD", "ratio", "samples", "peak memory"],
        )
        .columns(ColumnRole::Text, ["check"])
        .rows(rows, self.capacity.rows);
        if has_one_answer(unit) {
            return table.note(format!(
                "Answer from {}: {}",
                unit.queries[0].start,
                self.answer(unit).text
            ));
        }
        table
    }

    fn trial_row(&self, standing: &Standing) -> Vec<TableCell> {
        let trial = standing.first();
        let time = standing.times[0];
        let mut ratio = TableCell::ratio(
            time.zip(self.reference_time(0))
                .map(|(time, reference)| time / reference),
        );
        if time.is_some() && time == self.best_time(0) {
            ratio = ratio.toned(Tone::Best);
        }
        let peak_memory = trial
            .peak_bytes()
            .map(|it| TableCell::number(ByteSize(it).to_string(), it as f64));
        let check = if trial.is_faulty() {
            TableCell::bad(trial.check().to_string())
        } else if trial.disputed.is_empty() {
            trial.check().to_string().into()
        } else {
            "disputed".into()
        };
        vec![
            standing.solver.as_str().into(),
            median_cell(trial),
            TableCell::time(time.and(mad(&trial.pass_times()))),
            ratio,
            TableCell::count(trial.samples.len()),
            peak_memory.unwrap_or_default(),
            check,
        ]
    }

    /// A route that may be too long is no best, unless there is no other.
    fn best_time(&self, unit: usize) -> Option<f64> {
        let standings = &self.problem.standings;
        let rivals = if standings.exact.is_empty() {
            &standings.suboptimal
        } else {
            &standings.exact
        };
        rivals
            .iter()
            .filter_map(|it| it.times[unit])
            .reduce(f64::min)
    }

    /// What ratios on this unit are to.
    fn reference_time(&self, unit: usize) -> Option<f64> {
        let standings = &self.problem.standings;
        if standings.is_baseline_named {
            standings.baseline()?.times[unit]
        } else {
            self.best_time(unit)
        }
    }

    /// The answer of a unit that has just one, or else how many starts it has.
    fn answer(&self, unit: &UnitResult) -> TableCell {
        if !has_one_answer(unit) {
            return format!("({})", counted(unit.queries.len(), "start")).into();
        }
        let cell = QueryResult { unit, query: 0 }.cell();
        if cell.text.len() > self.capacity.width / WIDTH_PER_ANSWER {
            return format!("({} digits)", cell.text.len()).into();
        }
        cell
    }
}

fn has_one_answer(unit: &UnitResult) -> bool {
    unit.queries.len() == 1
        || (!unit.queries.is_empty() && !unit.header.question.depends_on_start())
}

/// The median pass, or why it is not ranked.
pub fn median_cell(trial: &TrialResult) -> TableCell {
    match trial.ranked_time() {
        Some(time) if trial.disputed.is_empty() => TableCell::time(Some(time)),
        Some(time) => TableCell::time(Some(time)).and(DISPUTED),
        None => TableCell::unranked(trial),
    }
}
