//! The section of mazes: a picture of each solver's route, drawn from the grids and routes that the run saved.

use gridsweep_base::{ColdSort, Result};
use gridsweep_run::results::{Diagnosis, TrialResult, UnitResult};
use gridsweep_solve::{Question, grid::Grid};

use super::section::{Figure, FigureGroup, FigureMaker, Section, left_out};
use crate::{charts::canvas::Chart, feedback::describe_query, hints::expected, painter::Scene};

const MAX_MAZES: usize = 12;
const MAX_MAZE_SHAPES: usize = 2500;

pub fn routes(maker: &FigureMaker) -> Result<Section> {
    let view = maker.view;
    let run = view.run;
    let mut mazes: Vec<&UnitResult> = view
        .problems
        .iter()
        .flat_map(|problem| &problem.units)
        .copied()
        .filter(|unit| stands_for_maze(unit) || has_failure(unit))
        .collect();
    mazes.cold_sort_by_key(|unit| !has_failure(unit));
    let mut groups = Vec::new();
    for unit in &mazes {
        if groups.len() == maker.limit(MAX_MAZES) {
            break;
        }
        if view
            .solvers
            .trials(unit)
            .iter()
            .any(|trial| trial.route.is_some() || diagnosis_of(trial).is_some())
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

fn has_failure(unit: &UnitResult) -> bool {
    unit.trials
        .iter()
        .any(|trial| diagnosis_of(trial).is_some())
}

/// A resumed sweep may have answered the query since.
fn diagnosis_of(trial: &TrialResult) -> Option<&Diagnosis> {
    trial
        .diagnosis
        .as_ref()
        .filter(|diagnosis| trial.has_failed(diagnosis.query))
}

fn figures(
    maker: &FigureMaker,
    unit: &UnitResult,
    grid: &Grid,
    shades: Option<&[u8]>,
) -> Result<Vec<Figure>> {
    let mut figures = Vec::new();
    for trial in maker.view.solvers.trials(unit) {
        let solver = maker.view.solvers.name(trial);
        let answer = |query| match (trial.answer(query), trial.failure(query)) {
            (Some(answer), _) => answer.value.to_string(),
            (_, failure) => failure
                .map(|failure| failure.status.to_string())
                .unwrap_or_default(),
        };
        let mut scene = Scene {
            shades: shades.map(Vec::from),
            ..Scene::new(grid)
        };
        let tried;
        let (query, own_route, title) = match (diagnosis_of(trial), &trial.route) {
            (
                Some(Diagnosis {
                    query,
                    goal,
                    route,
                    right_route,
                    ..
                }),
                _,
            ) => {
                (scene.goal, scene.routes) = (goal, vec![&right_route[..], route]);
                let right =
                    expected(unit, *query).map_or(String::new(), |value| format!(", not {value}"));
                let own = if route.is_empty() {
                    ""
                } else {
                    ", and its own blue"
                };
                let title = format!(
                    "{solver} fails {}: {}{right}. The right route is orange{own}",
                    describe_query(unit, *query),
                    answer(*query)
                );
                (*query, route, title)
            }
            (None, Some(route)) => {
                tried = route.tried(grid.size());
                (scene.goal, scene.routes, scene.tried) =
                    (&route.goal, vec![&route.corners[..]], &tried);
                (
                    route.query,
                    &route.corners,
                    format!("{solver}: {}", answer(route.query)),
                )
            }
            (None, None) => continue,
        };
        scene.start = unit
            .queries
            .get(query)
            .and_then(|query| query.start().square());
        let corners = own_route
            .iter()
            .map(|corner| vec![corner.row.to_string(), corner.col.to_string()]);
        let chart = Chart::new(scene.svg(MAX_MAZE_SHAPES)?, &["row", "col"], corners);
        figures.push(maker.figure(&solver, &title, chart));
    }
    Ok(figures)
}
