//! The charts of time: spread, cactus and thread scaling.

use svg::{Document, node::element::Circle};

use super::{
    canvas, label,
    plot::{Axis, Series, WIDTH, colour, line, lines},
    shortened,
};
use crate::{
    report::{sheet::grouped, table::Cell, words},
    results::{Lane, UnitRun},
};

const ROW: f64 = 18.0;
pub const MOST_SERIES: usize = 12;

/// The lanes of each solver, in the order that gives each the same colour in every chart.
fn by_solver<'r>(units: &[&'r UnitRun]) -> Vec<Vec<&'r Lane>> {
    grouped(units.iter().flat_map(|unit| &unit.lanes), |lane| {
        words::solver(lane)
    })
}

/// A row for each lane, with its median and a line from its fastest sample to its slowest.
pub fn spread(units: &[&UnitRun]) -> Document {
    let solvers: Vec<String> = by_solver(units)
        .iter()
        .map(|lanes| words::solver(lanes[0]))
        .collect();
    let ranked = units
        .iter()
        .flat_map(|unit| &unit.lanes)
        .filter(|lane| lane.ranked_time().is_some());
    let axis = Axis::log_time(
        "time of a pass (log scale)",
        ranked.flat_map(Lane::pass_times),
    );
    let (left, right) = (136.0, WIDTH - 26.0);
    let bottom =
        ROW * units.iter().map(|unit| unit.lanes.len() + 1).sum::<usize>() as f64 + ROW + 4.0;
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
                &shortened(&words::instance(&unit.head), 52),
                0.0,
                y,
                "start",
            )
            .set("font-weight", "bold"),
        );
        for lane in &unit.lanes {
            y += ROW;
            let name = words::solver(lane);
            svg = svg.add(label(&shortened(&name, 18), left - 10.0, y, "end"));
            let Some(median) = lane.ranked_time() else {
                svg = svg.add(
                    label(&Cell::unranked(lane).text, left + 6.0, y, "start")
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
                        lane.pass_times().into_iter().fold(median, pick),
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
pub fn cactus(units: &[&UnitRun]) -> Document {
    let series = |lanes: &Vec<&Lane>| {
        let mut times: Vec<f64> = lanes.iter().filter_map(|lane| lane.ranked_time()).collect();
        times.sort_by(f64::total_cmp);
        let name = format!(
            "{} ({} of {})",
            words::solver(lanes[0]),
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
    lines(
        &Axis::log_time("time allowed for a case (log scale)", times),
        &Axis::linear("cases solved", units.len() as f64),
        &series,
        None,
    )
}

pub fn scaling(runs: &[(&UnitRun, Vec<&Lane>)]) -> Document {
    let series = |(unit, lanes): &(&UnitRun, Vec<&Lane>)| {
        let point = |lane: &&Lane| {
            Some((
                lane.threads as f64,
                lanes[0].ranked_time()? / lane.ranked_time()?,
            ))
        };
        let name = format!(
            "{} {}, {}",
            words::instance(&unit.head),
            unit.head.question,
            lanes[0].info.name
        );
        Series {
            name,
            points: lanes.iter().filter_map(point).collect(),
        }
    };
    let series: Vec<Series> = runs.iter().map(series).collect();
    let threads = || {
        runs.iter()
            .flat_map(|(_, lanes)| lanes)
            .map(|lane| lane.threads as f64)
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
    lines(
        &Axis::linear("threads", most),
        &Axis::linear("speed-up", highest),
        &series,
        Some(&ideal),
    )
}
