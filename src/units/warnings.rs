//! Warnings about settings that have no effect. Each goes to standard error and into `note`, and the run goes on.

use std::collections::HashMap;

use super::{contents::Contents, instance::Instance, unit::InstanceKind};
use crate::{
    grid::CellSize,
    input::{DARK, DARKEST, LIGHT, Maze, MazeFormat},
    plan::{Field, Pairs, Plan, Settings, SolverChoice, placeholder_names},
    solve::Question,
};

/// The warnings that follow from the plan alone, without reading any instance.
pub fn of_plan(plan: &Plan) -> Vec<String> {
    let mut warnings = plan.warnings.clone();
    if plan.options.program_timeout.is_given() && plan.programs.is_empty() {
        warnings.push(
            "--program-timeout has no effect without a --program: --timeout limits a solver".into(),
        );
    }
    if is_for_boards(plan, |settings| settings.walls.clone()) {
        warnings.push(
            "--wall has no effect on a board: for a board with holes, give a file and --moves"
                .into(),
        );
    }
    if is_for_boards(plan, |settings| (settings.marks(), settings.cell)) {
        warnings.push("--start-mark, --goal-mark and --cell have no effect on a board".into());
    }
    let is_for_grids = |settings: &Settings| {
        settings.moves.is_given()
            || settings.wrap.is_given()
            || settings.cell.is_some()
            || !settings.walls.is_empty()
            || !settings.marks().is_empty()
    };
    let is_all_graphs = plan.entries.iter().all(|entry| entry.source.is_graphs());
    let mut graphs = plan.entries.iter().filter(|entry| entry.source.is_graphs());
    if graphs.any(|entry| {
        is_for_grids(&entry.settings) && (is_all_graphs || !is_for_grids(&plan.settings))
    }) {
        warnings
            .push("--moves, --wrap, --wall, --cell and the marks have no effect on a graph".into());
    }
    let is_mixed = |solvers: &[SolverChoice]| {
        solvers.contains(&SolverChoice::None)
            && solvers.iter().any(|solver| *solver != SolverChoice::None)
    };
    if plan
        .entries
        .iter()
        .any(|entry| is_mixed(&entry.settings.solvers))
    {
        warnings.push("--solver none has no effect beside other solvers".into());
    }
    if plan.options.spill.is_some()
        && !plan
            .entries
            .iter()
            .any(|entry| may_run_frontier(&entry.settings))
    {
        warnings.push("--spill has no effect here: it is for counts by --solver frontier".into());
    }
    for program in &plan.programs {
        for word in program.unknown_words(&plan.options.parameters) {
            let warning = format!(
                "{word} is not a placeholder, and is passed on as it is unless --param gives it values: the placeholders are {}",
                placeholder_names()
            );
            if !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
        if let Some(advice) = program.shell_advice()
            && !warnings.contains(&advice)
        {
            warnings.push(advice);
        }
        for parameter in program.call.parameters.iter() {
            if program.with_parameter(&parameter.name, "").is_none() {
                let word = parameter.placeholder();
                warnings.push(format!(
                    "`params` has no effect on {}, which does not use {word}",
                    program.name
                ));
            }
        }
    }
    if plan.options.no_route.is_some() && plan.programs.is_empty() {
        warnings.push("--no-route has no effect without a --program".into());
    }
    warnings
}

fn may_run_frontier(settings: &Settings) -> bool {
    let is_frontier = |solver: &SolverChoice| {
        matches!(solver, SolverChoice::All | SolverChoice::Auto)
            || solver.as_str().starts_with("frontier")
    };
    settings.solvers.iter().any(is_frontier)
        && settings
            .questions
            .iter()
            .any(|question| question.counts_walks())
}

/// Whether a setting for files was given for a board. A plan-wide setting is for the plan's mazes, if it has any.
fn is_for_boards<T: Default + PartialEq>(plan: &Plan, setting: impl Fn(&Settings) -> T) -> bool {
    let has_mazes = plan.entries.iter().any(|entry| !entry.source.is_boards());
    plan.entries.iter().any(|entry| {
        let own = setting(&entry.settings);
        entry.source.is_boards()
            && own != T::default()
            && (!has_mazes || own != setting(&plan.settings))
    })
}

/// The warnings for one question on one instance.
pub fn of_unit(instance: &Instance, contents: &Contents, question: Question) -> Vec<String> {
    let mut warnings = Vec::new();
    if instance.settings.goal.is_given() && !question.needs_goal() {
        warnings.push(format!(
            "--goal has no effect on {question}: --question full-routes counts the tours that end on a goal, and routes all walks to it"
        ));
    }
    if instance.settings.with_routes && !instance.settings.questions.contains(&Question::Route) {
        warnings.push(format!(
            "--with-routes has no effect on {question}: it is for --question route"
        ));
    }
    let settings = &instance.settings;
    if (settings.length.is_given() || settings.by_length) && !question.counts_walks() {
        warnings.push(format!(
            "--length and --by-length have no effect on {question}: --question routes counts the routes of any length"
        ));
    }
    if settings.undirected && !settings.is_undirected(question) {
        warnings.push(
            "--undirected has no effect here: it is for paths or tours, with --start any alone"
                .into(),
        );
    }
    warnings.extend(of_costs(instance, &contents.maze, question));
    if settings.pairs.is_some() && !question.needs_goal() {
        warnings.push(format!(
            "--pairs has no effect on {question}, which has no goal: use --question route"
        ));
    }
    if settings.seed.is_given() && !matches!(settings.pairs, Some(Pairs::Random(_))) {
        warnings.push("--seed has no effect without random pairs, such as --pairs 100".into());
    }
    let tour_length = question.tour_length(contents.maze.grid.open_count());
    if question.covers_grid() && !settings.length.contains(tour_length) {
        warnings.push(format!(
            "--length rules out all {question}, which have {tour_length} moves here: paths and cycles have any length"
        ));
    }
    if instance.kind() == InstanceKind::Maze {
        warnings.extend(of_walls(&instance.settings.walls, &contents.maze));
        warnings.extend(of_marks(&instance.settings, &contents.maze));
        warnings.extend(of_cell(instance.settings.cell, &contents.maze));
    }
    warnings
}

fn of_costs(instance: &Instance, maze: &Maze, question: Question) -> Option<String> {
    let settings = &instance.settings;
    let has_costs = maze.grid.terrain().is_some();
    if !has_costs && settings.costs.is_some() {
        Some(
            "--costs has no effect here: it is for a matrix, a picture in text or a Moving AI map"
                .into(),
        )
    } else if !has_costs && settings.cost_rule.is_given() {
        Some("--cost-rule has no effect without --costs".into())
    } else if has_costs && question != Question::Route {
        Some(format!(
            "costs have no effect on {question}, which counts walks: --question route finds the cheapest"
        ))
    } else {
        None
    }
}

fn of_walls(walls: &[String], maze: &Maze) -> Option<String> {
    let warning = if walls.is_empty() {
        return None;
    } else if maze.placement.is_some() {
        if walls == [LIGHT] || walls == [DARK] || walls == [DARKEST] {
            return None;
        }
        "--wall has no effect on an image, unless it is light, dark or darkest"
    } else if matches!(maze.format, MazeFormat::ThinWalls { .. }) {
        "--wall has no effect on thin walls"
    } else if maze.grid.open_count() == maze.grid.size().area() {
        "no cell has a symbol of --wall, so all are open"
    } else {
        return None;
    };
    Some(warning.into())
}

fn of_cell(cell: Option<CellSize>, maze: &Maze) -> Option<String> {
    let keeps_characters = cell? == CellSize::PIXEL
        && matches!(
            maze.format,
            MazeFormat::Picture {
                has_wide_cells: true,
                ..
            }
        );
    (maze.placement.is_none() && !keeps_characters)
        .then(|| "--cell has no effect on a maze that is not an image".into())
}

fn of_marks(settings: &Settings, maze: &Maze) -> Vec<String> {
    let mut warnings = Vec::new();
    if !settings.start_marks.is_empty() && maze.marks.starts.is_empty() {
        warnings.push("--start-mark has no effect, as no open cell has its symbol".into());
    }
    if !settings.goal_marks.is_empty() && maze.marks.goals.is_empty() {
        warnings.push("--goal-mark has no effect, as no open cell has its symbol".into());
    }
    if !settings.marks().is_empty() && maze.placement.is_some() {
        warnings = vec!["--start-mark and --goal-mark have no effect on an image".into()];
    }
    warnings
}

/// The warnings of all units. A folder can cause the same warning a thousand times, so each is kept once.
#[derive(Default)]
pub struct UnitWarnings {
    /// The warnings, in the order in which they first came.
    texts: Vec<String>,
    instances: HashMap<String, Vec<String>>,
}

impl UnitWarnings {
    pub fn add(&mut self, text: &str, instance: &str) {
        let instances = self.instances.entry(text.into()).or_default();
        if instances.is_empty() {
            self.texts.push(text.into());
        }
        if instances.last().is_none_or(|last| last != instance) {
            instances.push(instance.into());
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for text in &self.texts {
            lines.push(match &self.instances[text][..] {
                [only] => format!("{only}: {text}"),
                all => format!("{} and {} more: {text}", all[0], all.len() - 1),
            });
        }
        lines
    }
}
