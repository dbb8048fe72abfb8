//! The sections on the measure: over all instances, with size, and with threads.

use super::section::{FigureGroup, FigureMaker, Section, left_out};
use crate::{
    charts::{plot::MAX_SERIES, timings},
    growth::SizeSeries,
    scaling::scaling_curves,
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
        let figure = maker.figure("cactus", &caption, timings::cactus(problem, &maker.palette));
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
        let chart = timings::scaling(curves, &maker.view.names, &maker.palette);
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
