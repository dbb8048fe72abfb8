//! The units of an instance: for each question its queries, cut into blocks if the plan says so.

mod blocks;
mod known;
mod pairs;
mod scenario;
mod spread;

use std::{path::Path, sync::Arc};

use super::{
    contents::Contents,
    ends::{self, Goals},
    instance::Instance,
    unit::{BYTES_PER_QUERY, InstanceKind, Place, Unit, UnitHeader, UnitKey},
    warnings,
};
use crate::{
    grid::Network,
    input::{Costs, Maze},
    plan::{StartChoice, UsageError},
    solve::{Problem, Query, Question},
    units::error::InstanceError,
};

const MAX_LISTED_MOVES: usize = 20_000_000;

/// The instance's units, in order. Their keys and places are left for the listing to give.
pub fn of(instance: &Instance, contents: &Contents) -> Result<Vec<Unit>, InstanceError> {
    match units_of(instance, contents) {
        // An ambiguity warning may explain the error or give its remedy.
        Err(InstanceError::Input(cause)) => Err([&[cause], &contents.ambiguities[..]]
            .concat()
            .join("; ")
            .into()),
        units => units,
    }
}

fn units_of(instance: &Instance, contents: &Contents) -> Result<Vec<Unit>, InstanceError> {
    let instance = &instance.for_maze(&contents.maze)?;
    let questions = &instance.settings.questions;
    check_memory(instance, contents, questions.len())?;
    check_moves(instance, contents).map_err(|cause| blame(instance, cause.into()))?;
    let mut units = Vec::new();
    for &question in questions.iter() {
        let mut unit = without_queries(instance, contents, question);
        if let Some(pairs) = &instance.settings.pairs
            && question.needs_goal()
        {
            pairs::add_queries(&mut unit, pairs, instance, contents)
                .map_err(|error| blame(instance, error))?;
        } else if question.needs_goal() && !contents.scenarios.is_empty() {
            scenario::add_queries(&mut unit, instance, contents)?;
        } else {
            add_own_queries(&mut unit, instance, &contents.maze)
                .map_err(|error| blame(instance, error))?;
        }
        name_goals(&mut unit.problem);
        scenario::warn_if_unused(&mut unit, instance, contents);
        known::add_answers(&mut unit, instance, contents)?;
        match instance.settings.block {
            Some(length) => units.extend(blocks::cut(unit, length.get())),
            None => units.push(unit),
        }
    }
    Ok(units)
}

fn without_queries(instance: &Instance, contents: &Contents, question: Question) -> Unit {
    let (settings, maze) = (&instance.settings, &contents.maze);
    let mut grid = Arc::clone(&maze.grid);
    if !settings.wrap.is_none() {
        grid = Arc::new(Arc::unwrap_or_clone(grid).wrapped(*settings.wrap));
    }
    // Counts ignore costs, which would only hide the grid's symmetries.
    if question != Question::Route && grid.terrain().is_some() {
        grid = Arc::new(Arc::unwrap_or_clone(grid).without_costs());
    }
    let has_costs = grid.terrain().is_some();
    Unit {
        header: UnitHeader {
            key: UnitKey::default(),
            place: Place::default(),
            instance: instance.name.clone(),
            size: grid.size(),
            fingerprint: contents.fingerprint.clone(),
            moves: *settings.moves,
            wrap: *settings.wrap,
            question,
            lengths: settings.lengths(question),
            is_undirected: settings.is_undirected(question),
            edges: grid.network().map(Network::edge_count),
            costs: settings
                .costs
                .as_ref()
                .filter(|_| has_costs)
                .map(Costs::to_string),
            cost_rule: has_costs.then_some(*settings.cost_rule),
            block: None,
        },
        problem: Problem {
            grid,
            file: instance.path().map(Path::to_path_buf),
            is_undirected: settings.is_undirected(question),
            moves: *settings.moves,
            question,
            cost_rule: *settings.cost_rule,
            file_has_costs: settings.costs == Some(Costs::Numbers),
            goals: Arc::default(),
            all_squares: Arc::default(),
            queries: Vec::new(),
            wants_routes: settings.with_routes && question == Question::Route,
            lengths: settings.lengths(question),
        },
        known: Vec::new(),
        labels: Vec::new(),
        invalid_queries: Vec::new(),
        placement: maze.placement.clone(),
        notes: maze.notes.clone(),
        warnings: [
            warnings::of_unit(instance, contents, question),
            contents.ambiguities.clone(),
        ]
        .concat(),
        solvers: settings.solvers.to_vec(),
        range: instance.range(),
    }
}

/// Adds the queries from the starts and the goal that were typed, or else from the instance's own.
fn add_own_queries(unit: &mut Unit, instance: &Instance, maze: &Maze) -> Result<(), InstanceError> {
    let problem = &mut unit.problem;
    let starts = ends::starts(instance, maze, problem.question, &mut unit.notes)?;
    if problem.question.needs_goal() {
        Goals::new(instance, maze).add_queries(&starts, problem, &mut unit.notes)?;
    } else {
        problem.queries = starts
            .iter()
            .map(|&start| Query { start, goal: None })
            .collect();
    }
    Ok(())
}

/// A goal on a graph goes by its vertex's name.
fn name_goals(problem: &mut Problem) {
    for goal in Arc::make_mut(&mut problem.goals) {
        if let Some(name) = goal
            .squares
            .first()
            .and_then(|&square| problem.grid.vertex_name(square))
        {
            goal.label = name.into();
        }
    }
}

/// Refuses a rider on a grid so large that its moves could not be listed.
fn check_moves(instance: &Instance, contents: &Contents) -> Result<(), String> {
    let moves = *instance.settings.moves;
    if !moves.has_directions() && moves.most_moves(&contents.maze.grid) > MAX_LISTED_MOVES {
        return Err(format!(
            "--moves {moves} gives it over {MAX_LISTED_MOVES} moves, which is the limit: take a smaller grid"
        ));
    }
    Ok(())
}

/// Refuses `--start all` before the queries are made, if they would not fit in memory.
fn check_memory(instance: &Instance, contents: &Contents, questions: usize) -> Result<(), String> {
    let grid = &contents.maze.grid;
    if !instance.settings.starts.contains(&StartChoice::All) {
        return Ok(());
    }
    let starts = grid.open_count();
    if starts > ends::MAX_STARTS {
        // More memory would not help, and `ends` reports that error.
        return Ok(());
    }
    // The queries of the other questions stay in memory while one question is answered.
    let per_start = BYTES_PER_QUERY + ((questions - 1) * size_of::<Query>()) as u64;
    let bytes = grid.cell_count() as u64 + starts as u64 * per_start;
    let fits = instance
        .limits
        .check_memory(format_args!("a row for each of its {starts} starts"), bytes);
    fits.map_err(|cause| cause + ", or give --start ROW,COL")
}

/// Turns a board's input error into a usage error, since a board comes from no file.
fn blame(instance: &Instance, error: InstanceError) -> InstanceError {
    match error {
        InstanceError::Input(cause) if instance.kind() == InstanceKind::Board => {
            UsageError(cause.into()).into()
        }
        other => other,
    }
}
