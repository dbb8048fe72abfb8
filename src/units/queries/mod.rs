//! The queries of an instance: for each question its starts and goals, cut into blocks if the plan says so.

mod known;
mod scenario;
mod set;
mod spread;

pub use self::set::QuerySet;
use super::{
    contents::Contents,
    ends::{self, Ends},
    instance::Instance,
    pixels,
    unit::{BYTES_PER_QUERY, InstanceKind},
    warnings,
};
use crate::{
    input::Maze,
    plan::{StartChoice, UsageError},
    solve::Query,
    units::error::InstanceError,
};

/// A set of queries for each unit of the instance, in order.
pub fn of(instance: &Instance, contents: &Contents) -> Result<Vec<QuerySet>, InstanceError> {
    match sets_of(instance, contents) {
        // A doubt may be the cause, or the remedy.
        Err(InstanceError::Input(cause)) => Err([&[cause], &contents.ambiguities[..]]
            .concat()
            .join("; ")
            .into()),
        sets => sets,
    }
}

fn sets_of(instance: &Instance, contents: &Contents) -> Result<Vec<QuerySet>, InstanceError> {
    let instance = &*pixels::in_cells(instance, &contents.maze)?;
    let questions = instance.questions();
    check_memory(instance, contents, questions.len())?;
    let mut sets = Vec::new();
    for question in questions {
        let mut whole = QuerySet::empty(instance, &contents.maze, question);
        whole.warnings = warnings::of_unit(instance, contents, question);
        whole.warnings.extend_from_slice(&contents.ambiguities);
        if question.needs_goal() && !contents.scenarios.is_empty() {
            scenario::add_queries(&mut whole, instance, contents);
        } else {
            add_own_queries(&mut whole, instance, &contents.maze)
                .map_err(|error| blame(instance, error))?;
        }
        scenario::warn_if_unused(&mut whole, instance, contents);
        known::add_answers(&mut whole, instance, contents)?;
        match instance.settings.block {
            Some(length) => sets.extend(whole.into_blocks(length.get())),
            None => sets.push(whole),
        }
    }
    Ok(sets)
}

/// Those from the starts and the goal that were typed, or else from the instance's own.
fn add_own_queries(
    set: &mut QuerySet,
    instance: &Instance,
    maze: &Maze,
) -> Result<(), InstanceError> {
    let ends = Ends::of(instance, maze, set.problem.question, &mut set.notes)?;
    let goal = ends.goal.map(|goal| set.problem.add_goal(goal));
    set.problem.queries = ends
        .starts
        .iter()
        .map(|&start| Query { start, goal })
        .collect();
    Ok(())
}

/// Refuses a start from every square before the queries are made, if they would not fit.
fn check_memory(instance: &Instance, contents: &Contents, questions: usize) -> Result<(), String> {
    let grid = &contents.maze.grid;
    if !instance.starts().contains(&StartChoice::All) {
        return Ok(());
    }
    let starts = grid.open_count();
    if starts > ends::MAX_STARTS {
        // No memory would help, and `ends` says so.
        return Ok(());
    }
    // The other questions' queries wait while one's are answered.
    let per_start = BYTES_PER_QUERY + ((questions - 1) * size_of::<Query>()) as u64;
    let bytes = grid.cell_count() as u64 + starts as u64 * per_start;
    let fits = instance
        .limits
        .check_memory(format_args!("a row for each of its {starts} starts"), bytes);
    fits.map_err(|cause| cause + ", or give --start ROW,COL")
}

/// A board is no input, so whatever is wrong with it was typed.
fn blame(instance: &Instance, error: InstanceError) -> InstanceError {
    match error {
        InstanceError::Input(cause) if instance.kind() == InstanceKind::Board => {
            UsageError(cause).into()
        }
        other => other,
    }
}
