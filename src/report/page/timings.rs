//! The section on time, with a chart of spread and a cactus plot for each problem, and the section on threads.

use super::section::{Figure, FigureGroup, Section, left_out};
use crate::{
    report::{charts::timings, grouping::by_problem, scaling::scaling_curves, words},
    results::{Run, UnitResult},
};

const MOST_PROBLEMS: usize = 8;
const MOST_SPREAD_ROWS: usize = 60;
const MOST_SCALING_CURVES: usize = 6;

pub fn times(run: &Run) -> Section {
    let mut problems = by_problem(run);
    problems.retain(|units| {
        let mut trials = units.iter().flat_map(|unit| &unit.trials);
        trials.any(|trial| trial.ranked_time().is_some())
    });
    let lead = format!(
        "A pass is one solver on all the starts of one instance.{}",
        left_out(problems.len(), MOST_PROBLEMS, "problem")
    );
    let mut groups = Vec::new();
    for units in problems.iter().take(MOST_PROBLEMS) {
        let mut figures = vec![spread(units)];
        if units.len() > 1 {
            figures.push(cactus(units));
        }
        groups.push(FigureGroup::new(&words::problem(&units[0].header), figures));
    }
    Section {
        id: "timings",
        title: "Timings",
        lead,
        groups,
    }
}

/// If there are too many units, it shows some at even steps, so that the whole range of the plan is seen.
fn spread(units: &[&UnitResult]) -> Figure {
    let rows_per_unit = most_trials(units) + 1;
    let most_units = (MOST_SPREAD_ROWS / rows_per_unit).max(1);
    let step = units.len().div_ceil(most_units);
    let shown: Vec<&UnitResult> = units.iter().copied().step_by(step).collect();
    let caption = format!(
        "The median, and the range of the samples.{}",
        left_out(units.len(), shown.len(), "case")
    );
    Figure::new(&caption, timings::spread(&shown))
}

fn cactus(units: &[&UnitResult]) -> Figure {
    let caption = format!(
        "Cactus plot: further up and to the left is better.{}",
        left_out(most_trials(units), timings::MOST_SERIES, "solver")
    );
    Figure::new(&caption, timings::cactus(units))
}

fn most_trials(units: &[&UnitResult]) -> usize {
    let counts = units.iter().map(|unit| unit.trials.len());
    counts.max().unwrap_or(0)
}

pub fn scaling(run: &Run) -> Section {
    let mut curves = scaling_curves(run);
    let lead = format!(
        "The longest passes, against the ideal.{}",
        left_out(curves.len(), MOST_SCALING_CURVES, "curve")
    );
    curves.truncate(MOST_SCALING_CURVES);
    let mut groups = Vec::new();
    if !curves.is_empty() {
        let chart = timings::scaling(&curves);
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
