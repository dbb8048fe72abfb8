//! An instance's starts and goal: those that were typed, or else its own.

use std::collections::{BTreeSet, HashMap};

use rustc_hash::FxHashMap;

use super::{error::InstanceError, instance::Instance, unit::InstanceKind};
use crate::{
    grid::{Grid, Square},
    input::Maze,
    plan::{GoalChoice, StartChoice, usage_error},
    solve::{Goal, Problem, Query, Question, Start},
};

/// With more starts than this, `--start all` would fill the memory with rows.
pub const MAX_STARTS: usize = 20_000_000;

/// The starts that were typed, or else the maze's own. Assumptions are added to `notes`.
pub fn starts(
    instance: &Instance,
    maze: &Maze,
    question: Question,
    notes: &mut Vec<String>,
) -> Result<Vec<Start>, InstanceError> {
    if instance.settings.starts.is_empty() {
        let squares = maze.default_starts(notes)?;
        return Ok(squares.into_iter().map(Start::At).collect());
    }
    if instance.kind() == InstanceKind::Maze && *instance.settings.starts == [StartChoice::First] {
        notes.push("the start is the first open square".into());
    }
    chosen_starts(instance, &maze.grid, question)
}

/// Each start once, in the order in which they were named.
fn chosen_starts(
    instance: &Instance,
    grid: &Grid,
    question: Question,
) -> Result<Vec<Start>, InstanceError> {
    let choices = &*instance.settings.starts;
    let has_all = choices.contains(&StartChoice::All);
    let mut seen = BTreeSet::new();
    let mut starts = Vec::new();
    for choice in choices {
        if !seen.insert(choice) {
            continue;
        }
        match *choice {
            StartChoice::Far(_) | StartChoice::Vertex(_) => {
                unreachable!("`Instance::for_maze` resolves it")
            }
            StartChoice::All => add_every_square(grid, &mut starts)?,
            StartChoice::First => starts.push(Start::At(
                grid.open_squares().next().ok_or_else(no_open_square)?,
            )),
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

fn no_open_square() -> String {
    "it has no open square: check --wall".into()
}

fn add_every_square(grid: &Grid, starts: &mut Vec<Start>) -> Result<(), String> {
    let count = grid.open_count();
    if count == 0 {
        return Err(no_open_square());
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

/// Finds the goal of each start of one instance.
///
/// The opening by which a walk comes into a maze is no way out of it, so a goal can depend on the start. It never
/// depends on which other starts are asked.
pub struct Goals<'g> {
    instance: &'g Instance,
    maze: &'g Maze,
}

impl<'g> Goals<'g> {
    pub fn new(instance: &'g Instance, maze: &'g Maze) -> Self {
        Self { instance, maze }
    }

    /// Finds the goal for `start`. Assumptions are added to `notes`.
    pub fn of_start(&self, start: Square, notes: &mut Vec<String>) -> Result<Goal, String> {
        let Self { instance, maze } = *self;
        let settings = &instance.settings;
        let is_board = instance.kind() == InstanceKind::Board;
        match *settings.goal {
            GoalChoice::At(square) => {
                maze.grid
                    .check_end("goal", square, settings.goal_numbering)?;
                Ok(Goal::at(vec![square]))
            }
            GoalChoice::Far(_) | GoalChoice::Vertex(_) => {
                unreachable!("`Instance::for_maze` resolves it")
            }
            GoalChoice::LastRow => Ok(Goal::last_row(&maze.grid)),
            // A board has no openings to come in by.
            GoalChoice::Border if is_board => Ok(maze.exits(&[])),
            GoalChoice::Border => Ok(maze.exits(&[start])),
            GoalChoice::Own if instance.kind() == InstanceKind::Graph => {
                Err("a route on a graph needs a goal: give --goal NAME".into())
            }
            GoalChoice::Own if is_board => Err(
                "a route on a board needs a goal: give --goal ROW,COL, last-row or border".into(),
            ),
            GoalChoice::Own if self.depends_on_start() => maze.default_goal(&[start], notes),
            GoalChoice::Own => maze.default_goal(
                &maze.default_starts(&mut Vec::new()).unwrap_or_default(),
                notes,
            ),
        }
    }

    /// The maze's own starts, and a map of distances from every square, have the maze's own way out as their goal.
    fn depends_on_start(&self) -> bool {
        let settings = &self.instance.settings;
        match *settings.goal {
            GoalChoice::Border => self.instance.kind() == InstanceKind::Maze,
            GoalChoice::Own => {
                !settings.starts.is_empty() && !settings.starts.contains(&StartChoice::All)
            }
            _ => false,
        }
    }

    /// Adds a query for each start. Starts that have the same goal share it, so that solvers can share their work.
    pub fn add_queries(
        &self,
        starts: &[Start],
        problem: &mut Problem,
        notes: &mut Vec<String>,
    ) -> Result<(), String> {
        let mut openings = Vec::new();
        if self.depends_on_start() {
            openings = self.maze.exits(&[]).squares;
        }
        let mut by_goal = HashMap::new();
        let mut by_entrance: FxHashMap<Option<Square>, u32> = FxHashMap::default();
        problem.queries.reserve(starts.len());
        for square in starts.iter().filter_map(|start| start.square()) {
            let entrance = openings.binary_search(&square).is_ok().then_some(square);
            if !by_entrance.contains_key(&entrance) {
                let mut assumed = Vec::new();
                let goal = self.of_start(square, &mut assumed)?;
                assumed.retain(|note| !notes.contains(note));
                notes.append(&mut assumed);
                let index = *by_goal
                    .entry(goal)
                    .or_insert_with_key(|goal| problem.add_goal(goal.clone()));
                by_entrance.insert(entrance, index);
                // A wide opening has thousands of squares, which all have this goal.
                for square in entrance
                    .iter()
                    .flat_map(|&square| self.maze.opening_at(square))
                {
                    by_entrance.insert(Some(square), index);
                }
            }
            let goal = Some(by_entrance[&entrance]);
            problem.queries.push(Query {
                start: Start::At(square),
                goal,
            });
        }
        Ok(())
    }
}
