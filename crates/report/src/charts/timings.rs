//! The charts of whole passes: the cactus plot, growth with size, and thread scaling.

use super::{
    axis::Axis,
    canvas::Chart,
    palette::Palette,
    plot::{MAX_SERIES, Series, chart, xs, ys},
};
use crate::{
    growth::SizeSeries,
    names::Names,
    quantity::Quantity,
    scaling::ScalingCurve,
    standings::{Standing, Standings},
    view::ProblemView,
};

/// How many cases each solver solves, if each case is allowed so much of the measure.
pub fn cactus(problem: &ProblemView, palette: &Palette) -> Chart<'static> {
    let sorted_values = |standing: &Standing| {
        let mut values = standing.measured();
        values.sort_by(f64::total_cmp);
        values
    };
    let standings = &problem.standings;
    let measure = &standings.measure;
    let allowance = format!("{} allowed", standings.noun);
    cactus_of(
        standings,
        palette,
        (measure.quantity(), &allowance),
        (problem.units.len(), &format!("{}s", problem.unit_noun())),
        sorted_values,
    )
}

/// Given the figure of its nth easiest case, a solver solves n cases.
pub(super) fn cactus_of(
    standings: &Standings,
    palette: &Palette,
    (quantity, allowance): (Quantity, &str),
    (cases, plural): (usize, &str),
    sorted_values: impl Fn(&Standing) -> Vec<f64>,
) -> Chart<'static> {
    let mut series = Vec::new();
    for standing in standings.all().take(MAX_SERIES) {
        let values = sorted_values(standing);
        let label = format!("{} ({} of {cases})", standing.solver, values.len());
        let points = values.into_iter().zip((1..).map(f64::from)).collect();
        series.push(
            Series::line(
                standing.solver.clone(),
                points,
                palette.of_trial(standing.first()),
            )
            .labelled(label),
        );
    }
    let across = Axis::log(quantity, allowance, xs(&series));
    let up = Axis::linear(&format!("{plural} solved"), cases as f64, 1.0);
    chart(&across, &up, series)
}

/// The measure against cells, with the slope of each solver.
pub fn growth(problem: &ProblemView, sizes: &SizeSeries, palette: &Palette) -> Chart<'static> {
    let mut series = Vec::new();
    for standing in problem.standings.all().take(MAX_SERIES) {
        let label = match sizes.slope(standing) {
            Some(slope) => format!("{}, slope {slope:.2}", standing.solver),
            None => standing.solver.clone(),
        };
        series.push(
            Series::line(
                standing.solver.clone(),
                sizes.points(standing),
                palette.of_trial(standing.first()),
            )
            .labelled(label),
        );
    }
    let across = Axis::log(Quantity::Plain, "cells", xs(&series));
    let measure = &problem.standings.measure;
    let up = Axis::log(measure.quantity(), &measure.noun(), ys(&series));
    chart(&across, &up, series)
}

/// Speed-up by threads, against the ideal.
pub fn scaling(curves: &[ScalingCurve], names: &Names, palette: &Palette) -> Chart<'static> {
    let threads = || {
        curves
            .iter()
            .flat_map(|curve| &curve.trials)
            .map(|trial| trial.threads as f64)
    };
    let fewest = threads().fold(f64::MAX, f64::min);
    let most = threads().fold(1.0, f64::max);
    let mut series = vec![Series::guide(
        "ideal",
        vec![(fewest, 1.0), (most, most / fewest)],
    )];
    for (index, curve) in curves.iter().enumerate() {
        let header = &curve.unit.header;
        let solver = &curve.baseline().info.name;
        let name = format!(
            "{} {}, {}",
            names.instance(header),
            header.asked(),
            curve.solver
        );
        let points = curve
            .trials
            .iter()
            .filter_map(|trial| Some((trial.threads as f64, curve.speed_up(trial)?)));
        let earlier = curves[..index]
            .iter()
            .filter(|curve| curve.baseline().info.name == *solver);
        series.push(Series::line(
            name,
            points.collect(),
            palette.of_solver(solver).varied(earlier.count()),
        ));
    }
    let across = Axis::linear("threads", most, 1.0);
    // A solver can beat the ideal.
    let up = Axis::linear("speed-up", ys(&series).fold(1.0, f64::max), 0.1);
    chart(&across, &up, series)
}
