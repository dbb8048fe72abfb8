//! The sections on time and on threads.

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
        units
            .iter()
            .flat_map(|unit| &unit.trials)
            .any(|trial| trial.ranked_time().is_some())
    });
    let group = |units: &Vec<&UnitResult>| {
        let widest = units
            .iter()
            .map(|unit| unit.trials.len() + 1)
            .max()
            .unwrap_or(1);
        let shown = Vec::from_iter(
            units
                .iter()
                .copied()
                .step_by(units.len().div_ceil((MOST_SPREAD_ROWS / widest).max(1))),
        );
        let caption = format!(
            "The median, and the range of the samples.{}",
            left_out(units.len(), shown.len(), "case")
        );
        let mut figures = vec![Figure::new(&caption, timings::spread(&shown))];
        let caption = format!(
            "Cactus plot: further up and to the left is better.{}",
            left_out(widest - 1, timings::MOST_SERIES, "solver")
        );
        figures.extend((units.len() > 1).then(|| Figure::new(&caption, timings::cactus(units))));
        FigureGroup::new(&words::problem(&units[0].header), figures)
    };
    let lead = format!(
        "A pass is one solver on all the starts of one instance.{}",
        left_out(problems.len(), MOST_PROBLEMS, "problem")
    );
    Section {
        id: "timings",
        title: "Timings",
        lead,
        groups: problems.iter().take(MOST_PROBLEMS).map(group).collect(),
    }
}

pub fn scaling(run: &Run) -> Section {
    let series = scaling_curves(run);
    let shown = &series[..series.len().min(MOST_SCALING_CURVES)];
    let figure = (!shown.is_empty())
        .then(|| Figure::new("Speed-up over the fewest threads.", timings::scaling(shown)));
    let lead = format!(
        "The longest passes, against the ideal.{}",
        left_out(series.len(), shown.len(), "curve")
    );
    Section {
        id: "threads",
        title: "Threads",
        lead,
        groups: figure
            .into_iter()
            .map(|figure| FigureGroup::new("", vec![figure]))
            .collect(),
    }
}
