//! The sections on the measure: over all instances, with size, and with threads.

use super::section::{FigureGroup, FigureMaker, Section, left_out};
use crate::{
    charts::{
        axis::Axis,
        canvas::Chart,
        palette::Palette,
        plot::{MAX_SERIES, Series, chart, xs, ys},
    },
    growth::SizeSeries,
    names::Names,
    quantity::Quantity,
    scaling::{ScalingCurve, scaling_curves},
    standings::{Standing, Standings},
    view::ProblemView,
};

const MAX_PROBLEMS: usize = 8;
const MAX_SIZE_SERIES: usize = 8;
const MAX_SCALING_CURVES: usize = 6;

pub fn cactus(maker: &FigureMaker) -> Section {
    let mut problems = Vec::from_iter(&maker.view.problems);
    problems.retain(|problem| {
        let mut standings = problem.standings.all();
        problem.units.len() > 1 && standings.any(|standing| standing.figure.is_some())
    });
    let most = maker.limit(MAX_PROBLEMS);
    let mut groups = Vec::new();
    for problem in problems.iter().take(most) {
        let caption = format!(
            "Further up and to the left is better.{}",
            left_out(problem.standings.all().count(), MAX_SERIES, "solver")
        );
        let figure = maker.figure("cactus", &caption, cactus_chart(problem, &maker.palette));
        groups.push(FigureGroup::new(&problem.title(), vec![figure]));
    }
    Section {
        id: "timings",
        title: "Each instance",
        lead: format!(
            "How many instances each solver solves within a given limit (a cactus plot).{}",
            left_out(problems.len(), most, "chart")
        ),
        groups,
    }
}

pub fn growth(maker: &FigureMaker) -> Section {
    let FigureMaker { view, palette, .. } = maker;
    let most = maker.limit(MAX_SIZE_SERIES);
    let mut groups = Vec::new();
    let mut all = 0;
    for problem in &view.problems {
        let mut figures = Vec::new();
        for sizes in SizeSeries::all(problem, &view.names) {
            all += 1;
            if all <= most {
                let caption = format!("{}: the median of each size.", sizes.name);
                figures.push(maker.figure(
                    &sizes.name,
                    &caption,
                    growth_chart(problem, &sizes, palette),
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
            "Growth with the number of cells. A slope of 1 is in proportion to them.{}",
            left_out(all, most, "chart")
        ),
        groups,
    }
}

pub fn scaling(maker: &FigureMaker) -> Section {
    let mut curves = scaling_curves(maker.view);
    let most = maker.limit(MAX_SCALING_CURVES);
    let lead = format!(
        "The longest passes, against the ideal.{}",
        left_out(curves.len(), most, "curve")
    );
    curves.truncate(most);
    let mut groups = Vec::new();
    for curves in curves.chunks(MAX_SCALING_CURVES) {
        let chart = scaling_chart(curves, &maker.view.names, &maker.palette);
        let figure = maker.figure("speed-up", "Speed-up over the fewest threads.", chart);
        groups.push(FigureGroup::new("", vec![figure]));
    }
    Section {
        id: "threads",
        title: "Threads",
        lead,
        groups,
    }
}

/// How many cases each solver solves, if each case is allowed so much of the measure.
fn cactus_chart(problem: &ProblemView, palette: &Palette) -> Chart<'static> {
    let sorted_values = |standing: &Standing| {
        let mut values = standing.measured();
        values.sort_unstable_by(f64::total_cmp);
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
pub fn cactus_of(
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
        series.push(Series::of_solver(standing, points, palette).labelled(label));
    }
    let across = Axis::log(quantity, allowance, xs(&series));
    let up = Axis::linear(&format!("{plural} solved"), cases as f64, 1.0);
    chart(&across, &up, series)
}

/// The measure against cells, with the slope of each solver.
fn growth_chart(problem: &ProblemView, sizes: &SizeSeries, palette: &Palette) -> Chart<'static> {
    let mut series = Vec::new();
    for standing in problem.standings.all().take(MAX_SERIES) {
        let label = match sizes.slope(standing) {
            Some(slope) => format!("{}, slope {slope:.2}", standing.solver),
            None => standing.solver.clone(),
        };
        series.push(Series::of_solver(standing, sizes.points(standing), palette).labelled(label));
    }
    let across = Axis::log(Quantity::Plain, "cells", xs(&series));
    let measure = &problem.standings.measure;
    let up = Axis::log(measure.quantity(), &measure.noun(), ys(&series));
    chart(&across, &up, series)
}

/// Speed-up by threads, against the ideal.
fn scaling_chart(curves: &[ScalingCurve], names: &Names, palette: &Palette) -> Chart<'static> {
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
