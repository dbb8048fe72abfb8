//! The sections on whole passes: their times, their growth with size, and threads.

use super::section::{Figure, FigureGroup, Section, left_out};
use crate::{
    report::{
        charts::{palette::Palette, plot::MAX_SERIES, spread, timings},
        growth::SizeSeries,
        scaling::scaling_curves,
        view::{ProblemView, View},
    },
    results::UnitResult,
};

const MAX_PROBLEMS: usize = 8;
const MAX_SPREAD_ROWS: usize = 45;
const MAX_SIZE_SERIES: usize = 8;
const MAX_SCALING_CURVES: usize = 6;

pub fn times(view: &View, palette: &Palette) -> Section {
    let is_timed = |problem: &&ProblemView| problem.standings.all().any(|it| it.solved() > 0);
    let problems: Vec<&ProblemView> = view.problems.iter().filter(is_timed).collect();
    let lead = format!(
        "A pass is one solver on all the starts of one instance.{}",
        left_out(problems.len(), MAX_PROBLEMS, "problem")
    );
    let mut groups = Vec::new();
    for problem in problems.iter().take(MAX_PROBLEMS) {
        let mut figures = vec![spread(&problem.units, view, palette)];
        if problem.units.len() > 1 {
            figures.push(cactus(problem, palette));
        }
        groups.push(FigureGroup::new(&problem.title(), figures));
    }
    Section {
        id: "timings",
        title: "Timings",
        lead,
        groups,
    }
}

/// If there are too many units, it shows some at even steps, so that the whole range of the plan is seen.
fn spread(units: &[&UnitResult], view: &View, palette: &Palette) -> Figure {
    let rows_per_unit = most_trials(units) + 1;
    let most_units = (MAX_SPREAD_ROWS / rows_per_unit).max(1);
    let step = units.len().div_ceil(most_units);
    let shown: Vec<&UnitResult> = units.iter().copied().step_by(step).collect();
    let caption = format!(
        "The median, and the range of the samples.{}",
        left_out(units.len(), shown.len(), "case")
    );
    Figure::new(&caption, spread::spread(&shown, &view.names, palette))
}

fn cactus(problem: &ProblemView, palette: &Palette) -> Figure {
    let caption = format!(
        "Cactus plot: further up and to the left is better.{}",
        left_out(problem.standings.all().count(), MAX_SERIES, "solver")
    );
    Figure::new(&caption, timings::cactus(problem, palette))
}

fn most_trials(units: &[&UnitResult]) -> usize {
    let counts = units.iter().map(|unit| unit.trials.len());
    counts.max().unwrap_or(0)
}

pub fn growth(view: &View, palette: &Palette) -> Section {
    let mut groups = Vec::new();
    let mut all = 0;
    for problem in &view.problems {
        let mut figures = Vec::new();
        for sizes in SizeSeries::all(problem, &view.names) {
            all += 1;
            if all <= MAX_SIZE_SERIES {
                let caption = format!("{}: the median of each size.", sizes.name);
                figures.push(Figure::new(
                    &caption,
                    timings::growth(problem, &sizes, palette),
                ));
            }
        }
        if !figures.is_empty() {
            groups.push(FigureGroup::new(&problem.title(), figures));
        }
    }
    Section {
        id: "sizes",
        title: "Sizes",
        lead: format!(
            "Time against cells. A slope of 1 is in proportion to them.{}",
            left_out(all, MAX_SIZE_SERIES, "chart")
        ),
        groups,
    }
}

pub fn scaling(view: &View, palette: &Palette) -> Section {
    let mut curves = scaling_curves(view.run);
    let lead = format!(
        "The longest passes, against the ideal.{}",
        left_out(curves.len(), MAX_SCALING_CURVES, "curve")
    );
    curves.truncate(MAX_SCALING_CURVES);
    let mut groups = Vec::new();
    if !curves.is_empty() {
        let chart = timings::scaling(&curves, &view.names, palette);
        let figure = Figure::new("Speed-up over the fewest threads.", chart);
        groups.push(FigureGroup::new("", vec![figure]));
    }
    Section {
        id: "threads",
        title: "Threads",
        lead,
        groups,
    }
}
