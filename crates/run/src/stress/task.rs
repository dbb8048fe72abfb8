//! The questions that a solver is tested on: those of the plan's instances, or else of its settings.

use std::{collections::HashMap, path::Path, sync::Arc};

use gridsweep_base::Result;
use gridsweep_formats::Costs;
use gridsweep_plan::{Entry, Placeholder, Plan, Purpose, Settings, Source};
use gridsweep_solve::{Question, Solver, grid::Size};

use crate::{
    sweep::Runner,
    units::{InstanceKind, Unit, instances},
};

/// One question with its settings, as the user asked it.
pub struct Task {
    pub settings: Settings,
    pub question: Question,
    pub is_board: bool,
    /// One of the user's own instances, if any was named.
    pub sample: Option<Unit>,
}

/// A task for each kind of problem among the plan's instances, with the instance that best shows their file format.
pub fn named_tasks(runner: &Runner) -> Result<Vec<Task>> {
    let instances = instances(&runner.plan)?.into_iter();
    let settings: HashMap<String, Arc<Settings>> = instances
        .map(|instance| (instance.name, instance.settings))
        .collect();
    let clarity = |unit: &Unit| {
        let (problem, size) = (&unit.problem, unit.header.size);
        let is_text =
            unit.file.is_some() && unit.placement.is_none() && !problem.grid.has_thin_walls();
        let has_walls = problem.grid.open_count() < size.area();
        (
            is_text,
            has_walls,
            problem.grid.open_count() > 4,
            size.rows != size.cols,
        )
    };
    let mut tasks: Vec<Task> = Vec::new();
    for unit in runner.units.load().flatten() {
        let Some(settings) = settings.get(&unit.header.instance) else {
            continue;
        };
        let position = tasks.iter().position(|task| is_of_task(&unit, task));
        let is_clearer =
            |index: usize| Some(clarity(&unit)) > tasks[index].sample.as_ref().map(clarity);
        if position.is_none_or(is_clearer) {
            let task = Task {
                settings: Settings::clone(settings),
                question: unit.header.rules.question,
                is_board: unit.header.kind() == InstanceKind::Board,
                sample: Some(unit),
            };
            match position {
                Some(index) => tasks[index] = task,
                None => tasks.push(task),
            }
        }
    }
    Ok(tasks)
}

pub fn is_of_task(unit: &Unit, task: &Task) -> bool {
    let kind = |unit: &Unit| (unit.header.problem_kind(), unit.header.kind());
    task.sample
        .as_ref()
        .is_some_and(|sample| kind(sample) == kind(unit))
}

/// The tasks of a plan that names no instance. A program that is given no walls gets boards, and any other gets mazes.
pub fn default_tasks(runner: &Runner, solver: &dyn Solver) -> Vec<Task> {
    let mut settings = runner.plan.settings.clone();
    let is_board = match runner.roster.program_of(&solver.info()) {
        Some(program) => {
            if program.uses(Placeholder::Costs) {
                settings.costs.get_or_insert(Costs::Numbers);
            }
            !Placeholder::OF_FILES
                .into_iter()
                .chain([Placeholder::Contents])
                .any(|file| program.uses(file))
        }
        None => false,
    };
    let source = if is_board {
        Source::Boards(Size { rows: 1, cols: 1 }.into())
    } else {
        Source::mazes(Path::new(""))
    };
    let plan = Plan {
        entries: vec![Entry::new(source, settings)],
        ..Plan::default()
    };
    let settings = &plan.with_defaults(Purpose::Sweep).entries[0].settings;
    let task = |&question| Task {
        settings: settings.clone(),
        question,
        is_board,
        sample: None,
    };
    settings.questions.iter().map(task).collect()
}
