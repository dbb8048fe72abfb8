//! The charts of time: spread, cactus and thread scaling.

use svg::{Document, node::element::Circle};

use super::{
    canvas::{canvas, label, shortened},
    plot::{Axis, Series, WIDTH, colour, line, line_chart},
};
use crate::{
    report::{grouping::grouped, table::TableCell, words},
    results::{TrialResult, UnitResult},
};

const ROW: f64 = 18.0;
pub const MOST_SERIES: usize = 12;

/// The trials of each solver, in the order that gives each the same colour in every chart.
fn by_solver<'r>(units: &[&'r UnitResult]) -> Vec<Vec<&'r TrialResult>> {
    grouped(units.iter().flat_map(|unit| &unit.trials), |trial| {
        words::solver(trial)
    })
}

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

pub fn scaling(runs: &[(&UnitResult, Vec<&TrialResult>)]) -> Document {
    let series = |(unit, trials): &(&UnitResult, Vec<&TrialResult>)| {
        let point = |trial: &&TrialResult| {
            Some((
                trial.threads as f64,
                trials[0].ranked_time()? / trial.ranked_time()?,
            ))
        };
        let name = format!(
            "{} {}, {}",
            words::instance(&unit.header),
            unit.header.question,
            trials[0].info.name
        );
        Series {
            name,
            points: trials.iter().filter_map(point).collect(),
        }
    };
    let series: Vec<Series> = runs.iter().map(series).collect();
    let threads = || {
        runs.iter()
            .flat_map(|(_, trials)| trials)
            .map(|trial| trial.threads as f64)
    };
    let (fewest, most) = (
        threads().fold(f64::MAX, f64::min),
        threads().fold(1.0, f64::max),
    );
    let ideal = Series {
        name: "ideal".into(),
        points: vec![(fewest, 1.0), (most, most / fewest)],
    };
    let highest = series
        .iter()
        .chain([&ideal])
        .flat_map(|series| &series.points)
        .fold(1.0, |highest, point| point.1.max(highest));
    line_chart(
        &Axis::linear("threads", most),
        &Axis::linear("speed-up", highest),
        &series,
        Some(&ideal),
    )
}
