//! Queries from the scenario files that name a map. Each has a goal of its own, and a published length.

use super::set::QuerySet;
use crate::{
    grid::{Grid, Moves, Numbering, Square},
    input::{MazeFormat, ScenarioQuery},
    plan::{choices::GoalChoice, contents::Contents, instance::Instance, unit::InvalidQuery},
    solve::{Goal, Query, Question, Start, Value},
};

pub fn add_queries(set: &mut QuerySet, instance: &Instance, contents: &Contents) {
    let grid = &contents.maze.grid;
    let settings = &instance.settings;
    let mut lengths_hold = set.problem.question == Question::Route;
    if lengths_hold && let Some(flag) = changed_flag(set, instance, contents) {
        lengths_hold = false;
        let warning =
            format!("the scenario's lengths are set aside, as {flag} changes the problem");
        set.warnings.push(warning);
    }
    let goal_numbering = match settings.goal {
        Some(_) => settings.goal_numbering,
        None => Numbering::FromOne,
    };
    let map = instance.file().and_then(|file| file.path.file_name());
    let map = map.unwrap_or_default().to_string_lossy();

    for file in &contents.scenarios {
        let queries = || file.scenario.queries_on(&map);
        let other_size = queries().find_map(|listed| listed.other_size(grid.size()));
        if let Some(size) = other_size {
            set.warnings.push(format!(
                "{} was made for a map of {size}, and this one is {}, so only the queries that fit are asked, and none is judged: get the map that it goes with",
                file.name,
                grid.size()
            ));
        }
        let fits = |listed: &ScenarioQuery| grid.is_open(listed.start) && grid.is_open(listed.goal);
        let leaves_out_invalid = other_size.is_some() && queries().any(fits);
        for listed in queries() {
            let goal = match settings.goal {
                None => Goal::at(vec![listed.goal]),
                Some(GoalChoice::At(square)) => Goal::at(vec![square]),
                Some(GoalChoice::LastRow) => Goal::last_row(grid),
                Some(GoalChoice::Border) => Goal::border(grid),
            };
            if let Err(cause) = check_ends(grid, listed.start, &goal, goal_numbering) {
                // With another map's queries, that is no news.
                if leaves_out_invalid {
                    continue;
                }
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
                set.known
                    .push(other_size.is_none().then(|| Value::route(listed.length)));
            }
        }
        set.notes.push(format!("queries from {}", file.name));
    }
}

/// The flag that makes the problem another than the one whose lengths were published.
fn changed_flag(set: &QuerySet, instance: &Instance, contents: &Contents) -> Option<&'static str> {
    if set.problem.moves != Moves::Eight {
        Some("--moves")
    } else if instance.settings.goal.is_some() {
        Some("--goal")
    } else if !contents.has_grid_of_scenarios {
        Some("--wall")
    } else {
        None
    }
}

/// For a map that has a scenario, and whose queries came from elsewhere.
pub fn warn_if_unused(set: &mut QuerySet, instance: &Instance, contents: &Contents) {
    let has_scenario = contents.maze.format == MazeFormat::MovingAi
        && instance
            .file()
            .is_some_and(|file| !file.scenarios.is_empty());
    let question = set.problem.question;
    if has_scenario && !question.needs_goal() {
        set.warnings.push(format!(
            "its scenario is set aside, as {question} has no goal: use --question route"
        ));
    } else if has_scenario && contents.scenarios.is_empty() {
        set.warnings
            .push("its scenario is set aside, as --start is given".into());
    }
}

fn check_ends(
    grid: &Grid,
    start: Square,
    goal: &Goal,
    goal_numbering: Numbering,
) -> Result<(), String> {
    grid.check_end("start", start, Numbering::FromOne)?;
    for &square in &goal.squares {
        grid.check_end("goal", square, goal_numbering)?;
    }
    Ok(())
}
