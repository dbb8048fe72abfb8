//! The section of mazes and their routes.

use anyhow::Result;

use super::section::{Figure, FigureGroup, Section, left_out};
use crate::{
    report::{maze_image::Scene, words},
    results::{Run, UnitResult},
    solve::Question,
};

const MOST_MAZES: usize = 12;
const MOST_MAZE_SHAPES: usize = 2500;

pub fn routes(run: &Run) -> Result<Section> {
    let routed: Vec<&UnitResult> = run
        .units
        .iter()
        .filter(|unit| {
            unit.header.question == Question::Route && unit.header.block.unwrap_or(1) == 1
        })
        .collect();
    let drawn = routed
        .iter()
        .filter(|unit| unit.trials.iter().any(|trial| trial.route.is_some()));
    let mut groups = Vec::new();
    for (unit, grid) in drawn
        .filter_map(|unit| Some((unit, run.grids.get(&unit.header.fingerprint)?.grid()?)))
        .take(MOST_MAZES)
    {
        let mut figures = Vec::new();
        for (trial, route) in unit
            .trials
            .iter()
            .filter_map(|trial| Some((trial, trial.route.as_ref()?)))
        {
            let start = unit
                .queries
                .get(route.query)
                .and_then(|query| query.start.square());
            let scene = Scene {
                grid: &grid,
                start,
                goal: &route.goal,
                corners: &route.corners,
                tried: &route.tried(grid.size()),
            };
            let answer = trial
                .answer(route.query)
                .map_or(String::new(), |solved| solved.value.to_string());
            figures.push(Figure::new(
                &format!("{}: {answer}", words::solver(trial)),
                scene.svg(MOST_MAZE_SHAPES)?,
            ));
        }
        groups.push(FigureGroup::new(&unit.header.instance, figures));
    }
    let key = "Each solver's route and its length. It runs from the green dot to the yellow goal; blue squares were tried.";
    Ok(Section {
        id: "mazes",
        title: "Routes",
        lead: format!("{key}{}", left_out(routed.len(), groups.len(), "maze")),
        groups,
    })
}
