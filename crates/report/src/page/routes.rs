//! The section of mazes: a picture of each solver's route, drawn from the grids and routes that the run saved.

use gridsweep_base::Result;
use gridsweep_run::results::UnitResult;
use gridsweep_solve::{Question, grid::Grid};

use super::section::{Figure, FigureGroup, FigureMaker, Section, left_out};
use crate::{charts::canvas::Chart, painter::Scene};

const MAX_MAZES: usize = 12;
const MAX_MAZE_SHAPES: usize = 2500;

pub fn routes(maker: &FigureMaker) -> Result<Section> {
    let view = maker.view;
    let run = view.run;
    let mazes: Vec<&UnitResult> = view
        .problems
        .iter()
        .flat_map(|problem| &problem.units)
        .copied()
        .filter(|unit| stands_for_maze(unit))
        .collect();
    let mut groups = Vec::new();
    for unit in &mazes {
        if groups.len() == maker.limit(MAX_MAZES) {
            break;
        }
        if view
            .solvers
            .trials(unit)
            .iter()
            .any(|trial| trial.route.is_some())
            && let Some(saved) = run.grids.get(&unit.header.fingerprint)
            && let Some(grid) = saved.grid()
        {
            groups.push(FigureGroup::new(
                &view.names.path(&unit.header.instance),
                figures(
                    maker,
                    unit,
                    &grid.wrapped(unit.header.wrap),
                    saved.shades().as_deref(),
                )?,
            ));
        }
    }
    let lead = format!(
        "Each solver's route and its length. It runs from the green dot to the yellow goal; blue squares were tried.{}",
        left_out(mazes.len(), groups.len(), "maze")
    );
    Ok(Section {
        id: "mazes",
        title: "Routes",
        lead,
        groups,
    })
}

/// A maze that was cut into blocks is drawn once, for its first.
fn stands_for_maze(unit: &UnitResult) -> bool {
    unit.header.rules.question == Question::Route && matches!(unit.header.block, None | Some(1))
}

fn figures(
    maker: &FigureMaker,
    unit: &UnitResult,
    grid: &Grid,
    shades: Option<&[u8]>,
) -> Result<Vec<Figure>> {
    let mut figures = Vec::new();
    for trial in maker.view.solvers.trials(unit) {
        let Some(route) = &trial.route else {
            continue;
        };
        let query = unit.queries.get(route.query);
        let scene = Scene {
            shades: shades.map(Vec::from),
            start: query.and_then(|query| query.start().square()),
            goal: &route.goal,
            routes: vec![&route.corners],
            tried: &route.tried(grid.size()),
            ..Scene::new(grid)
        };
        let answer = match trial.answer(route.query) {
            Some(solved) => solved.value.to_string(),
            None => String::new(),
        };
        let solver = maker.view.solvers.name(trial);
        let corners = route
            .corners
            .iter()
            .map(|corner| vec![corner.row.to_string(), corner.col.to_string()]);
        let chart = Chart::new(scene.svg(MAX_MAZE_SHAPES)?, &["row", "col"], corners);
        figures.push(maker.figure(&solver, &format!("{solver}: {answer}"), chart));
    }
    Ok(figures)
}
