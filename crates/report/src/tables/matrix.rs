//! Instances by solvers: each one's figure, or its ratio. A trial with a fault or a failure is named in its cell.

use gridsweep_run::results::TrialResult;

use super::{capacity::Capacity, figure_cell::FigureCells};
use crate::{
    grouping::grouped,
    measure::Measure,
    options::GroupBy,
    quantity::DisplayUnit,
    standings::{Standing, Standings, ratio},
    table::{ColumnRole, Table, TableCell, Tone},
    view::{ProblemView, View},
    words::counted,
};

/// The characters that a solver's column is expected to take.
const SOLVER_WIDTH: usize = 14;

struct Matrix<'v> {
    view: &'v View<'v>,
    problem: &'v ProblemView<'v>,
    standings: &'v Standings<'v>,
    cells: FigureCells<'v>,
    capacity: Capacity,
}

pub fn figures(view: &View, problem: &ProblemView, capacity: Capacity) -> Table {
    let Standings { measure, noun, .. } = &problem.standings;
    let what = match view.group_by {
        Some(GroupBy::Folder) => format!("{noun}, as the {} of each folder", measure.combination()),
        None => noun.clone(),
    };
    let matrix = Matrix::new(view, problem, capacity);
    let table = matrix.table(&what, |standing, units| matrix.figure(standing, units));
    // Papers on pathfinding give microseconds per query.
    match measure {
        Measure::Query => table.in_unit(DisplayUnit::MICROSECONDS),
        _ => table,
    }
}

pub fn ratios(view: &View, problem: &ProblemView, capacity: Capacity) -> Table {
    let standings = &problem.standings;
    let reference = if standings.is_baseline_named {
        &standings.baseline
    } else {
        "the best"
    };
    let mut what = format!("ratio of {} to {reference}", standings.noun);
    if view.group_by.is_some() {
        what += ", as a geometric mean by folder";
    }
    let matrix = Matrix::new(view, problem, capacity);
    matrix.table(&what, |standing, units| matrix.ratio(standing, units))
}

impl<'v> Matrix<'v> {
    fn new(view: &'v View, problem: &'v ProblemView, capacity: Capacity) -> Self {
        let standings = &problem.standings;
        let trials = standings.all().flat_map(|standing| standing.all_trials());
        Self {
            view,
            problem,
            standings,
            cells: FigureCells::new(&standings.measure, trials),
            capacity,
        }
    }

    /// `cell_of` gets the indices of a row's units.
    fn table(&self, what: &str, cell_of: impl Fn(&Standing, &[usize]) -> TableCell) -> Table {
        let (units, names) = (&self.problem.units, &self.view.names);
        let family = |&index: &usize| names.family(&units[index].header);
        let ([key, size], row_units) = match self.view.group_by {
            Some(GroupBy::Folder) => (["folder", "cases"], grouped(0..units.len(), family)),
            None => (
                ["instance", "queries"],
                grouped(0..units.len(), |&index| index),
            ),
        };
        let shown = Vec::from_iter(
            self.standings
                .all()
                .take(self.capacity.width / SOLVER_WIDTH),
        );
        let rows = row_units.iter().map(|indices| {
            let first = units[indices[0]];
            let (name, size) = match self.view.group_by {
                Some(GroupBy::Folder) => (family(&indices[0]), indices.len()),
                None => (names.instance(&first.header), first.queries.len()),
            };
            let mut cells = Vec::from_iter(shown.iter().map(|standing| cell_of(standing, indices)));
            self.mark_best(&mut cells, &shown, indices);
            [vec![name.into(), TableCell::count(size)], cells].concat()
        });
        let table = Table::new(format!("{}: {what}", self.problem.title()))
            .columns(ColumnRole::Key, [key])
            .columns(ColumnRole::Number, [size])
            .columns(
                ColumnRole::Number,
                shown.iter().map(|standing| &standing.solver),
            )
            .rows(rows, self.capacity.rows)
            .with_one_unit(2..2 + shown.len());
        let table = self.cells.add_notes(table);
        match self.standings.all().count() - shown.len() {
            0 => table,
            more => table.note(format!("Left out: {}.", counted(more, "more solver"))),
        }
    }

    /// There is a cell for each of the `solvers`, with its figure on `units`.
    fn mark_best(&self, cells: &mut [TableCell], solvers: &[&Standing], units: &[usize]) {
        let contenders = self.standings.contenders();
        let mut rivals = Vec::new();
        for (cell, standing) in cells.iter_mut().zip(solvers) {
            if cell.value.is_some()
                && units
                    .iter()
                    .all(|&unit| standing.winning_value(unit).is_some())
                && contenders
                    .iter()
                    .any(|other| other.solver == standing.solver)
            {
                rivals.push(cell);
            }
        }
        let best = rivals.iter().filter_map(|cell| cell.value).reduce(f64::min);
        for cell in rivals.into_iter().filter(|cell| cell.value == best) {
            cell.tone = Tone::Best;
        }
    }

    fn figure(&self, standing: &Standing, units: &[usize]) -> TableCell {
        let measure = &self.standings.measure;
        let trials = trials_on(standing, units);
        // A total over fewer cases would look like a better one.
        match measure
            .of_all(&trials)
            .filter(|_| trials.len() == units.len())
        {
            Some(figure) => self.cells.marked(
                TableCell::measured(measure.quantity(), Some(figure)),
                &trials,
            ),
            None => self.why_none(standing, units),
        }
    }

    fn ratio(&self, standing: &Standing, units: &[usize]) -> TableCell {
        let values = Vec::from_iter(units.iter().map(|&unit| standing.values[unit]));
        let references = Vec::from_iter(units.iter().map(|&unit| self.standings.reference(unit)));
        if values.contains(&None) {
            return self.why_none(standing, units);
        }
        match ratio(&values, &references) {
            Some(ratio) => self
                .cells
                .marked(TableCell::ratio(Some(ratio)), &trials_on(standing, units)),
            None => "-".into(),
        }
    }

    fn why_none(&self, standing: &Standing, units: &[usize]) -> TableCell {
        let trials = trials_on(standing, units);
        let solved = trials
            .iter()
            .filter(|trial| trial.shown_time().is_some())
            .count();
        match (self.view.group_by, trials.first()) {
            (_, None) => TableCell::default(),
            (None, Some(trial)) => self.cells.of(trial),
            (Some(_), _) if solved == units.len() => "-".into(),
            (Some(_), _) => TableCell::bad(format!("{solved} of {}", units.len())),
        }
    }
}

fn trials_on<'r>(standing: &Standing<'r>, units: &[usize]) -> Vec<&'r TrialResult> {
    units
        .iter()
        .filter_map(|&unit| standing.trials[unit])
        .collect()
}
