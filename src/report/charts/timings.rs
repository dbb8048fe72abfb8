//! The charts of time: spread, cactus and thread scaling.

use svg::{Document, node::element::Circle};

use super::{
    canvas::{canvas, label, shortened},
    plot::{Axis, Series, WIDTH, colour, line, line_chart},
};
use crate::{
    report::{grouping::by_solver, scaling::ScalingCurve, table::TableCell, words},
    results::{TrialResult, UnitResult},
};

const ROW: f64 = 18.0;
pub const MOST_SERIES: usize = 12;

/// A row for each trial, with its median and a line from its fastest sample to its slowest.
pub fn spread(units: &[&UnitResult]) -> Document {
    let solvers: Vec<String> = by_solver(units)
        .iter()
        .map(|trials| words::solver(trials[0]))
        .collect();
    let ranked = units
        .iter()
        .flat_map(|unit| &unit.trials)
        .filter(|trial| trial.ranked_time().is_some());
    let axis = Axis::log_time(
        "time of a pass (log scale)",
        ranked.flat_map(TrialResult::pass_times),
    );
    let (left, right) = (136.0, WIDTH - 26.0);
    let bottom = ROW
        * units
            .iter()
            .map(|unit| unit.trials.len() + 1)
            .sum::<usize>() as f64
        + ROW
        + 4.0;
    let mut svg = axis.draw_below(canvas(WIDTH, bottom + 44.0), (left, right), (ROW, bottom));
    // The chart can be taller than a screen.
    svg = axis.ticks.iter().fold(svg, |svg, (time, name)| {
        svg.add(label(name, axis.place(*time, left, right), 8.0, "middle"))
    });
    let mut y = ROW / 2.0;
    for unit in units {
        y += ROW;
        svg = svg.add(
            label(
                &shortened(&words::instance(&unit.header), 52),
                0.0,
                y,
                "start",
            )
            .set("font-weight", "bold"),
        );
        for trial in &unit.trials {
            y += ROW;
            let name = words::solver(trial);
            svg = svg.add(label(&shortened(&name, 18), left - 10.0, y, "end"));
            let Some(median) = trial.ranked_time() else {
                svg = svg.add(
                    label(&TableCell::unranked(trial).text, left + 6.0, y, "start")
                        .set("font-style", "italic"),
                );
                continue;
            };
            let colour = colour(
                solvers
                    .iter()
                    .position(|solver| *solver == name)
                    .unwrap_or(0),
            );
            let at = |pick: fn(f64, f64) -> f64| {
                (
                    axis.place(
                        trial.pass_times().into_iter().fold(median, pick),
                        left,
                        right,
                    ),
                    y,
                )
            };
            svg = svg.add(
                line(at(f64::min), at(f64::max))
                    .set("stroke", colour)
                    .set("stroke-width", 2),
            );
            svg = svg.add(
                Circle::new()
                    .set("cx", axis.place(median, left, right))
                    .set("cy", y)
                    .set("r", 4)
                    .set("fill", colour),
            );
        }
    }
    svg
}

/// How many cases each solver solves, if each case is given so much time.
pub fn cactus(units: &[&UnitResult]) -> Document {
    let series = |trials: &Vec<&TrialResult>| {
        let mut times: Vec<f64> = trials
            .iter()
            .filter_map(|trial| trial.ranked_time())
            .collect();
        times.sort_by(f64::total_cmp);
        let name = format!(
            "{} ({} of {})",
            words::solver(trials[0]),
            times.len(),
            units.len()
        );
        Series {
            name,
            points: times.into_iter().zip((1..).map(f64::from)).collect(),
        }
    };
    let series: Vec<Series> = by_solver(units)
        .iter()
        .take(MOST_SERIES)
        .map(series)
        .collect();
    let times = series
        .iter()
        .flat_map(|series| series.points.iter().map(|point| point.0));
    line_chart(
        &Axis::log_time("time allowed for a case (log scale)", times),
        &Axis::linear("cases solved", units.len() as f64),
        &series,
        None,
    )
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
