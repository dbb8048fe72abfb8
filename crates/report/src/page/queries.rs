//! The section on scenarios: all their queries together, and then each map's by length.

use super::section::{Figure, FigureGroup, FigureMaker, Section, left_out};
use crate::{
    charts::{plot::MAX_SERIES, queries},
    scenarios::scenarios_by,
    standings::Standing,
    view::ProblemView,
};

const MAX_MAPS: usize = 8;

pub fn scenarios(maker: &FigureMaker) -> Section {
    let FigureMaker { view, palette, .. } = maker;
    let mut groups = Vec::new();
    for problem in &view.problems {
        let maps = scenarios_by(problem, |unit| view.names.path(&unit.header.instance));
        if maps.is_empty() {
            continue;
        }
        let all: Vec<usize> = maps.iter().flat_map(|(_, units)| units).copied().collect();
        groups.push(FigureGroup::new(
            &problem.title(),
            of_all_maps(maker, problem, &all),
        ));

        let mut figures = Vec::new();
        for (name, units) in maps
            .iter()
            .step_by(maps.len().div_ceil(maker.limit(MAX_MAPS)))
        {
            let chart = queries::by_length(problem, units, palette);
            figures.extend(
                chart.map(|chart| {
                    maker.figure(name, &format!("{name}: the median by length."), chart)
                }),
            );
        }
        if !figures.is_empty() {
            let title = format!(
                "Time against the shortest length.{}",
                left_out(maps.len(), figures.len(), "map")
            );
            groups.push(FigureGroup::new(title.trim_end_matches('.'), figures));
        }
    }
    Section {
        id: "queries",
        title: "Queries",
        lead: "The time of each query that was answered rightly, without preparation.".into(),
        groups,
    }
}

fn of_all_maps(maker: &FigureMaker, problem: &ProblemView, units: &[usize]) -> Vec<Figure> {
    let palette = &maker.palette;
    let solvers = problem.standings.all().count();
    let caption = format!(
        "Cactus plot: further up and to the left is better.{}",
        left_out(solvers, MAX_SERIES, "solver")
    );
    let mut figures =
        vec![maker.figure("cactus", &caption, queries::cactus(problem, units, palette))];
    if let Some(pair @ [across, up]) = rivals(problem) {
        let caption = format!(
            "A dot for each query: below the line, {} is faster than {}.",
            up.solver, across.solver
        );
        figures.push(maker.figure("scatter", &caption, queries::duel(pair, units, palette)));
    }
    if let Some(chart) = queries::trade_off(problem, units, palette) {
        figures.push(maker.figure(
            "quality",
            "Time against route quality, for each value of a parameter.",
            chart,
        ));
    }
    figures
}

/// The baseline, and the best of the others.
fn rivals<'p>(problem: &'p ProblemView) -> Option<[&'p Standing<'p>; 2]> {
    let baseline = problem.standings.baseline()?;
    let other = problem
        .standings
        .all()
        .find(|standing| standing.solver != baseline.solver)?;
    Some([baseline, other])
}
