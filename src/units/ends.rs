//! An instance's starts and goal: those that were typed, or else its own.

use std::collections::BTreeSet;

use super::{error::InstanceError, instance::Instance, unit::InstanceKind};
use crate::{
    grid::{Grid, Square},
    input::Maze,
    plan::{GoalChoice, StartChoice, usage_error},
    solve::{Goal, Question, Start},
};

/// `--start all` beyond this would fill the memory with rows.
pub const MAX_STARTS: usize = 20_000_000;

pub struct Ends {
    pub starts: Vec<Start>,
    /// If the question has one.
    pub goal: Option<Goal>,
}

impl Ends {
    /// `notes` gets what was assumed.
    pub fn of(
        instance: &Instance,
        maze: &Maze,
        question: Question,
        notes: &mut Vec<String>,
    ) -> Result<Self, InstanceError> {
        let starts = if instance.starts().is_empty() {
            let squares = maze.default_starts(notes)?;
            squares.into_iter().map(Start::At).collect()
        } else {
            chosen_starts(instance, &maze.grid, question)?
        };
        let mut goal = None;
        if question.needs_goal() {
            goal = Some(find_goal(instance, maze, &starts, notes)?);
        }
        Ok(Self { starts, goal })
    }
}

/// Each start once, in the order in which they were named.
fn chosen_starts(
    instance: &Instance,
    grid: &Grid,
    question: Question,
) -> Result<Vec<Start>, InstanceError> {
    let choices = instance.starts();
    let has_all = choices.contains(&StartChoice::All);
    let mut seen = BTreeSet::new();
    let mut starts = Vec::new();
    for &choice in choices {
        if !seen.insert(choice) {
            continue;
        }
        match choice {
            StartChoice::Far(_) => unreachable!("`pixels::in_cells` resolves it"),
            StartChoice::All => add_every_square(grid, &mut starts)?,
            StartChoice::One(Start::Any) if question.has_total() => starts.push(Start::Any),
            StartChoice::One(Start::Any) => usage_error!(
                "--start any is for cycles, paths, tours and closed-tours, not {question}: change --question"
            ),
            StartChoice::One(Start::At(square)) => {
                grid.check_end("start", square, instance.settings.start_numbering)?;
                if !has_all {
                    starts.push(Start::At(square));
                }
            }
        }
    }
    Ok(starts)
}

fn add_every_square(grid: &Grid, starts: &mut Vec<Start>) -> Result<(), String> {
    let count = grid.open_count();
    if count == 0 {
        return Err("it has no open square: check --wall".into());
    }
    if count > MAX_STARTS {
        return Err(format!(
            "{count} starts are too many to list: give --start ROW,COL"
        ));
    }
    starts.reserve(count);
    starts.extend(grid.open_squares().map(Start::At));
    Ok(())
}

pub fn find_goal(
    instance: &Instance,
    maze: &Maze,
    starts: &[Start],
    notes: &mut Vec<String>,
) -> Result<Goal, String> {
    match instance.settings.goal {
        Some(GoalChoice::At(square)) => {
            maze.grid
                .check_end("goal", square, instance.settings.goal_numbering)?;
            Ok(Goal::at(vec![square]))
        }
        Some(GoalChoice::Far(_)) => unreachable!("`pixels::in_cells` resolves it"),
        Some(GoalChoice::LastRow) => Ok(Goal::last_row(&maze.grid)),
        Some(GoalChoice::Border) => Ok(maze.exits(&entrances(instance, maze, starts))),
        None if instance.kind() == InstanceKind::Board => {
            Err("a route on a board needs a goal: give --goal ROW,COL, last-row or border".into())
        }
        None => maze.default_goal(&entrances(instance, maze, starts), notes),
    }
}

/// Where walks come into a maze. Those openings are no way out of it.
fn entrances(instance: &Instance, maze: &Maze, starts: &[Start]) -> Vec<Square> {
    if instance.kind() == InstanceKind::Board {
        return Vec::new();
    }
    if starts.len() == maze.grid.open_count() {
        // With every square a start, no opening would be left. So the maze's own entrance counts.
        return maze.default_starts(&mut Vec::new()).unwrap_or_default();
    }
    starts.iter().filter_map(|start| start.square()).collect()
}
