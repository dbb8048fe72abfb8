//! The charts of time: spread, cactus and thread scaling.

use svg::{Document, Node};

use super::{
    canvas::{Anchor, canvas, label, shortened},
    plot::{Axis, PlotArea, RIGHT_EDGE, Series, WIDTH, colour, dot, line, line_chart},
};
use crate::{
    report::{
        grouping::{by_solver, solver_names},
        scaling::ScalingCurve,
        table::TableCell,
        words,
    },
    results::{TrialResult, UnitResult},
};

/// The most solvers in a cactus plot.
pub const MOST_SERIES: usize = 12;

// The layout of the chart of spread.
const ROW_HEIGHT: f64 = 18.0;
const LEFT_EDGE: f64 = 136.0;
const BOTTOM_PADDING: f64 = 4.0;
const AXIS_HEIGHT: f64 = 44.0;
const TOP_TICKS_Y: f64 = 8.0;
const SOLVER_NAME_X: f64 = LEFT_EDGE - 10.0;
const UNRANKED_REASON_X: f64 = LEFT_EDGE + 6.0;
const INSTANCE_CHARACTERS: usize = 52;
const SOLVER_CHARACTERS: usize = 18;
const MEDIAN_RADIUS: f64 = 4.0;

/// A heading for each unit, and under it a row for each trial.
pub fn spread(units: &[&UnitResult]) -> Document {
    let trials = units.iter().flat_map(|unit| &unit.trials);
    let ranked = trials.filter(|trial| trial.ranked_time().is_some());
    let times = ranked.flat_map(TrialResult::pass_times);
    let axis = Axis::log_time("time of a pass (log scale)", times);

    let rows: usize = units.iter().map(|unit| unit.trials.len() + 1).sum();
    let area = PlotArea {
        left: LEFT_EDGE,
        right: RIGHT_EDGE,
        top: ROW_HEIGHT,
        bottom: ROW_HEIGHT + ROW_HEIGHT * rows as f64 + BOTTOM_PADDING,
    };
    let mut svg = canvas(WIDTH, area.bottom + AXIS_HEIGHT);
    axis.draw_below(&mut svg, area);
    // The chart can be taller than a screen, so the ticks are named at its top too.
    for tick in &axis.ticks {
        let x = axis.x(tick.value, area);
        svg.append(label(&tick.name, x, TOP_TICKS_Y, Anchor::Middle));
    }

    // This order gives a solver the colour that it has in the cactus plot.
    let solvers = solver_names(units);
    let mut y = ROW_HEIGHT / 2.0;
    for unit in units {
        y += ROW_HEIGHT;
        let heading = shortened(&words::instance(&unit.header), INSTANCE_CHARACTERS);
        svg.append(label(&heading, 0.0, y, Anchor::Start).set("font-weight", "bold"));
        for trial in &unit.trials {
            y += ROW_HEIGHT;
            let name = words::solver(trial);
            let series = solvers.iter().position(|solver| *solver == name);
            let name = shortened(&name, SOLVER_CHARACTERS);
            svg.append(label(&name, SOLVER_NAME_X, y, Anchor::End));
            draw_samples(&mut svg, trial, &axis, area, y, colour(series.unwrap_or(0)));
        }
    }
    svg
}

/// A dot at the median and a line from the fastest sample to the slowest, or why the trial is not ranked.
fn draw_samples(
    svg: &mut Document,
    trial: &TrialResult,
    axis: &Axis,
    area: PlotArea,
    y: f64,
    colour: &str,
) {
    let Some(median) = trial.ranked_time() else {
        let reason = TableCell::unranked(trial).text;
        svg.append(label(&reason, UNRANKED_REASON_X, y, Anchor::Start).set("font-style", "italic"));
        return;
    };
    let mut fastest = median;
    let mut slowest = median;
    for sample in &trial.samples {
        fastest = fastest.min(sample.time_s);
        slowest = slowest.max(sample.time_s);
    }
    let range = line((axis.x(fastest, area), y), (axis.x(slowest, area), y));
    svg.append(range.set("stroke", colour).set("stroke-width", 2));
    svg.append(dot(axis.x(median, area), y, MEDIAN_RADIUS, colour));
}

/// How many cases each solver solves, if each case is given so much time.
pub fn cactus(units: &[&UnitResult]) -> Document {
    let series: Vec<Series> = by_solver(units)
        .iter()
        .take(MOST_SERIES)
        .map(|trials| cactus_series(trials, units.len()))
        .collect();
    let points = series.iter().flat_map(|series| &series.points);
    let times = points.map(|&(time, _)| time);
    let across = Axis::log_time("time allowed for a case (log scale)", times);
    let up = Axis::linear("cases solved", units.len() as f64);
    line_chart(&across, &up, &series, None)
}

/// Given the time of its nth fastest case, a solver solves n cases.
fn cactus_series(trials: &[&TrialResult], cases: usize) -> Series {
    let mut times: Vec<f64> = trials
        .iter()
        .filter_map(|trial| trial.ranked_time())
        .collect();
    times.sort_by(f64::total_cmp);
    let name = format!("{} ({} of {cases})", words::solver(trials[0]), times.len());
    let solved = (1..).map(f64::from);
    let points = times.into_iter().zip(solved).collect();
    Series { name, points }
}

/// Speed-up by threads, against the ideal.
pub fn scaling(curves: &[ScalingCurve]) -> Document {
    let mut fewest_threads = f64::MAX;
    let mut most_threads = 1.0_f64;
    for trial in curves.iter().flat_map(|curve| &curve.trials) {
        fewest_threads = fewest_threads.min(trial.threads as f64);
        most_threads = most_threads.max(trial.threads as f64);
    }
    let ideal_speed_up = most_threads / fewest_threads;
    let ideal = Series {
        name: "ideal".into(),
        points: vec![(fewest_threads, 1.0), (most_threads, ideal_speed_up)],
    };

    let series: Vec<Series> = curves.iter().map(scaling_series).collect();
    // A solver can beat the ideal.
    let mut highest = ideal_speed_up;
    for &(_, speed_up) in series.iter().flat_map(|series| &series.points) {
        highest = highest.max(speed_up);
    }
    let across = Axis::linear("threads", most_threads);
    let up = Axis::linear("speed-up", highest);
    line_chart(&across, &up, &series, Some(&ideal))
}

fn scaling_series(curve: &ScalingCurve) -> Series {
    let header = &curve.unit.header;
    let solver = &curve.baseline().info.name;
    let name = format!("{} {}, {solver}", words::instance(header), header.question);
    let mut points = Vec::new();
    for trial in &curve.trials {
        if let Some(speed_up) = curve.speed_up(trial) {
            points.push((trial.threads as f64, speed_up));
        }
    }
    Series { name, points }
}
