//! Queries from the scenario files that name a map. Each has a goal of its own, and a published length.

use super::set::QuerySet;
use crate::{
    grid::{Grid, Moves, Square},
    plan::{
        choices::GoalChoice,
        instance::{Contents, Instance},
        unit::InvalidQuery,
    },
    solve::{Goal, Query, Question, Start, Value},
};

pub fn add_queries(set: &mut QuerySet, instance: &Instance, contents: &Contents) {
    let grid = &contents.maze.grid;
    let settings = &instance.settings;
    let lengths_hold = set.problem.question == Question::Route
        && set.problem.moves == Moves::Eight
        && settings.goal.is_none()
        && settings.walls.is_empty();
    let map = instance.file().and_then(|file| file.path.file_name());
    let map = map.unwrap_or_default().to_string_lossy();

    for file in &contents.scenarios {
        for listed in file.scenario.queries_on(&map) {
            let goal = match settings.goal {
                None => Goal::at(vec![listed.goal]),
                Some(GoalChoice::At(square)) => Goal::at(vec![square]),
                Some(GoalChoice::LastRow) => Goal::last_row(grid),
                Some(GoalChoice::Border) => Goal::border(grid),
            };
            if let Err(cause) = check_ends(grid, listed.start, &goal) {
                set.invalid_queries.push(InvalidQuery {
                    start: listed.start,
                    goal: goal.label,
                    cause,
                });
                continue;
            }
            let start = Start::At(listed.start);
            let goal = Some(set.problem.add_goal(goal));
            set.problem.queries.push(Query { start, goal });
            if lengths_hold {
                set.known.push(Some(Value::route(listed.length)));
            }
        }
        set.notes.push(format!("queries from {}", file.name));
    }
}

fn check_ends(grid: &Grid, start: Square, goal: &Goal) -> Result<(), String> {
    grid.check_end("start", start)?;
    for &square in &goal.squares {
        grid.check_end("goal", square)?;
    }
    Ok(())
}
