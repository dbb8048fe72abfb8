//! The charts of whole passes: the cactus plot, growth with size, and thread scaling.

use svg::Document;

use super::{
    axis::Axis,
    palette::Palette,
    plot::{MAX_SERIES, Series, chart, xs, ys},
};
use crate::report::{
    growth::SizeSeries, names::Names, scaling::ScalingCurve, standings::Standing, view::ProblemView,
};

/// How many cases each solver solves, if each case is given so much time.
pub fn cactus(problem: &ProblemView, palette: &Palette) -> Document {
    let times_of = |standing: &Standing| {
        let mut times: Vec<f64> = standing.times.iter().flatten().copied().collect();
        times.sort_by(f64::total_cmp);
        times
    };
    cactus_of(
        problem,
        palette,
        ["a case", "cases"],
        problem.units.len(),
        times_of,
    )
}

/// Given the time of its nth fastest case, a solver solves n cases. `nouns` name one case and several.
pub(super) fn cactus_of(
    problem: &ProblemView,
    palette: &Palette,
    [one, several]: [&str; 2],
    cases: usize,
    sorted_times: impl Fn(&Standing) -> Vec<f64>,
) -> Document {
    let mut series = Vec::new();
    for standing in problem.standings.all().take(MAX_SERIES) {
        let times = sorted_times(standing);
        let name = format!("{} ({} of {cases})", standing.solver, times.len());
        let points = times.into_iter().zip((1..).map(f64::from)).collect();
        series.push(Series::line(
            name,
            points,
            palette.of_trial(standing.first()),
        ));
    }
    let across = Axis::log_time(&format!("time allowed for {one} (log scale)"), xs(&series));
    let up = Axis::linear(&format!("{several} solved"), cases as f64, 1.0);
    chart(&across, &up, &series)
}

/// Time against cells, with the slope of each solver.
pub fn growth(problem: &ProblemView, sizes: &SizeSeries, palette: &Palette) -> Document {
    let mut series = Vec::new();
    for standing in problem.standings.all().take(MAX_SERIES) {
        let name = match sizes.slope(standing) {
            Some(slope) => format!("{}, slope {slope:.2}", standing.solver),
            None => standing.solver.clone(),
        };
        series.push(Series::line(
            name,
            sizes.points(standing),
            palette.of_trial(standing.first()),
        ));
    }
    let across = Axis::log_count("cells (log scale)", xs(&series));
    let up = Axis::log_time("time of a pass (log scale)", ys(&series));
    chart(&across, &up, &series)
}

/// Speed-up by threads, against the ideal.
pub fn scaling(curves: &[ScalingCurve], names: &Names, palette: &Palette) -> Document {
    let threads = || {
        curves
            .iter()
            .flat_map(|curve| &curve.trials)
            .map(|it| it.threads as f64)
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
        let name = format!("{} {}, {solver}", names.instance(header), header.asked());
        let points = curve
            .trials
            .iter()
            .filter_map(|it| Some((it.threads as f64, curve.speed_up(it)?)));
        let earlier = curves[..index]
            .iter()
            .filter(|it| it.baseline().info.name == *solver);
        series.push(Series::line(
            name,
            points.collect(),
            palette.of_solver(solver).varied(earlier.count()),
        ));
    }
    let across = Axis::linear("threads", most, 1.0);
    // A solver can beat the ideal.
    let up = Axis::linear("speed-up", ys(&series).fold(1.0, f64::max), 0.1);
    chart(&across, &up, &series)
}
