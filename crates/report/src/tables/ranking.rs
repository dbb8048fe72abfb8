//! The standings of one problem's solvers, from the best. Those whose routes may be too long come last.

use gridsweep_run::results::statistics::mean;

use super::{capacity::Capacity, figure_cell::FigureCells};
use crate::{
    measure::Measure,
    quantity::three_digits,
    standings::Standing,
    table::{ColumnRole, Table, TableCell, Tone},
    view::{ProblemView, View},
};

pub fn ranking(view: &View, problem: &ProblemView, capacity: Capacity) -> Option<Table> {
    let standings = &problem.standings;
    let title = format!(
        "{}: ranking by {}",
        problem.subject(&view.names),
        standings.noun
    );
    let ranked = standings.exact.iter().chain(&standings.suboptimal);
    table(title, problem, ranked.collect(), capacity)
}

/// The rows of the ranking that are for solvers whose routes may be too long.
pub fn suboptimal(problem: &ProblemView, capacity: Capacity) -> Option<Table> {
    let title = format!("{}: solvers with longer routes", problem.title());
    table(
        title,
        problem,
        problem.standings.suboptimal.iter().collect(),
        capacity,
    )
}

fn table(
    title: String,
    problem: &ProblemView,
    ranked: Vec<&Standing>,
    capacity: Capacity,
) -> Option<Table> {
    ranked.first()?;
    let standings = &problem.standings;
    let trials = ranked.iter().flat_map(|standing| standing.all_trials());
    let cells = FigureCells::new(&standings.measure, trials);
    let (figure, wins) = if standings.measure.is_time() {
        ("time", "fastest on")
    } else {
        (standings.noun.as_str(), "best on")
    };
    let mut table = Table::new(title)
        .columns(ColumnRole::Key, ["solver"])
        .columns(
            ColumnRole::Number,
            [
                "solved",
                figure,
                "ratio",
                "95% interval",
                "preparation",
                wins,
            ],
        )
        .columns(
            ColumnRole::Number,
            ["shortest", "mean length", "worst length"],
        )
        .rows(
            ranked.iter().map(|standing| row(problem, standing, &cells)),
            capacity.rows,
        )
        .without_empty_columns();
    if problem.units.len() > 1 {
        table = table.note(format!(
            "A ratio is a geometric mean over the {}s that both that solver and {} solved.",
            problem.unit_noun(),
            standings.baseline
        ));
    }
    let is_scaled = |standing: &&Standing| {
        standing.ratio.is_some() && standing.measured().len() < problem.units.len()
    };
    if ranked.iter().any(is_scaled) {
        table = table.note(format!(
            "Where a solver missed some {}s, its {figure} is scaled from its ratio to the best.",
            problem.unit_noun()
        ));
    }
    Some(cells.add_notes(table))
}

fn row(problem: &ProblemView, standing: &Standing, cells: &FigureCells) -> Vec<TableCell> {
    let standings = &problem.standings;
    let measure = &standings.measure;
    let trials = Vec::from_iter(standing.all_trials());
    let mut name = TableCell::from(&standing.solver);
    if standings.contenders()[0].solver == standing.solver && standing.contested() > 0 {
        name.tone = Tone::Best;
    }
    let figure = match standing.figure {
        Some(_) => cells.marked(
            TableCell::measured(measure.quantity(), standing.figure),
            &trials,
        ),
        None => cells.of(standing.first()),
    };
    let interval = standing.ratio.and_then(|ratio| ratio.interval);
    let interval = interval.map(|ends| [ends.lower, ends.upper].map(three_digits).join(" to "));
    let preparation = mean(&Vec::from_iter(
        trials.iter().map(|trial| trial.preparation()),
    ));
    let [mut solved, mut wins] = Default::default();
    if problem.units.len() > 1 && !standing.has_long_routes() {
        solved = TableCell::part(standing.solved, problem.units.len());
    }
    if problem.units.len() > 1 && standing.quality.is_none() {
        wins = TableCell::count(standing.wins);
    }
    let mut row = vec![
        name,
        solved,
        figure,
        TableCell::ratio(
            standing
                .ratio
                .filter(|_| problem.has_rivals())
                .map(|ratio| ratio.value),
        ),
        interval.unwrap_or_default().into(),
        TableCell::time(preparation.filter(|&time| *measure == Measure::Query && time > 0.0)),
        wins,
    ];
    let length = |ratio: f64| TableCell::number(format!("{ratio:.3}×"), ratio);
    row.extend(match standing.quality {
        Some(quality) => [
            TableCell::part(quality.shortest, quality.routes),
            length(quality.mean),
            length(quality.worst),
        ],
        None => Default::default(),
    });
    row
}
