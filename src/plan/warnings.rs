//! Settings that have no effect. Each is named on standard error and in `note`, and the run goes on.

use std::collections::HashMap;

use super::{
    choices::SolverChoice,
    contents::Contents,
    entries::{Plan, Source},
    instance::Instance,
    template::placeholder_names,
    unit::InstanceKind,
};
use crate::{input::MazeFormat, solve::Question};

/// Those that the plan shows without reading any instance.
pub fn of_plan(plan: &Plan) -> Vec<String> {
    let mut warnings = plan.warnings.clone();
    if plan.options.program_timeout.is_some() && plan.programs.is_empty() {
        warnings.push(
            "--program-timeout has no effect without a --program: --timeout limits a solver".into(),
        );
    }
    if has_walls_for_boards(plan) {
        warnings.push(
            "--wall has no effect on a board: for a board with holes, give a file and --moves"
                .into(),
        );
    }
    let is_mixed = |solvers: &[SolverChoice]| {
        solvers.contains(&SolverChoice::None) && solvers.iter().any(|it| *it != SolverChoice::None)
    };
    if plan.entries.iter().any(|it| is_mixed(&it.settings.solvers)) {
        warnings.push("--solver none has no effect beside other solvers".into());
    }
    for program in &plan.programs {
        for template in program.templates() {
            for word in template.unknown_placeholders() {
                let warning = format!(
                    "{word} is no placeholder, and is passed on as it is: the placeholders are {}",
                    placeholder_names()
                );
                if !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
        }
    }
    warnings
}

/// Walls that the whole plan names are for its mazes, if it has any.
fn has_walls_for_boards(plan: &Plan) -> bool {
    let is_board = |source: &Source| matches!(source, Source::Boards(_));
    let has_mazes = plan.entries.iter().any(|entry| !is_board(&entry.source));
    plan.entries.iter().any(|entry| {
        let walls = &entry.settings.walls;
        is_board(&entry.source)
            && !walls.is_empty()
            && (!has_mazes || *walls != plan.settings.walls)
    })
}

/// Those of one question on one instance.
pub fn of_unit(instance: &Instance, contents: &Contents, question: Question) -> Vec<String> {
    let mut warnings = Vec::new();
    if instance.settings.goal.is_some() && !question.needs_goal() {
        warnings.push(format!(
            "--goal has no effect on {question}: --question full-routes counts the tours that end on a goal, and routes all walks to it"
        ));
    }
    if !instance.settings.walls.is_empty() && instance.kind() == InstanceKind::Maze {
        let grid = &contents.maze.grid;
        match contents.maze.format {
            MazeFormat::Image | MazeFormat::ThinWalls { .. } => {
                warnings.push("--wall has no effect on an image or on thin walls".into());
            }
            _ if grid.open_count() == grid.size().area() => {
                warnings.push("no cell has a symbol of --wall, so all are open".into());
            }
            _ => {}
        }
    }
    warnings
}

/// The warnings of all units. A folder can give one a thousand times, so each is said once.
#[derive(Default)]
pub struct UnitWarnings {
    /// In the order in which they came.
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
