//! Queries from the scenario files that name a map. Each has a goal of its own, and a published length.

use super::spread;
use crate::{
    grid::{Grid, Moves, Numbering, Square},
    input::{MazeFormat, ScenarioQuery},
    plan::{Field, GoalChoice},
    solve::{Goal, Query, Question, Start, Value},
    units::{
        contents::Contents,
        ends::Goals,
        instance::Instance,
        unit::{InvalidQuery, QueryLabel, Unit},
    },
};

/// A line of one of a map's scenarios.
struct ScenarioLine<'c> {
    query: &'c ScenarioQuery,
    label: QueryLabel,
    /// Whether the line's scenario was made for a map of this size.
    is_for_this_map: bool,
}

pub fn add_queries(
    unit: &mut Unit,
    instance: &Instance,
    contents: &Contents,
) -> Result<(), String> {
    let grid = &contents.maze.grid;
    let settings = &instance.settings;
    let mut lengths_hold = unit.problem.question == Question::Route;
    if lengths_hold && let Some(flag) = changed_flag(unit, instance, contents) {
        lengths_hold = false;
        let warning =
            format!("the scenario's lengths are set aside, as {flag} changes the problem");
        unit.warnings.push(warning);
    }
    let goal_numbering = match settings.goal.given() {
        Some(_) => settings.goal_numbering,
        None => Numbering::FromOne,
    };
    let goals = Goals::new(instance, &contents.maze);
    let mut lines = lines_of_scenarios(unit, instance, contents);
    if let Some(wanted) = settings.queries {
        keep_spread(&mut lines, wanted.get(), unit);
    }

    for listed in lines {
        let start = listed.query.start;
        let goal = match *settings.goal {
            GoalChoice::Own => Goal::at(vec![listed.query.goal]),
            // A typed goal that is on a wall makes each query invalid, below.
            GoalChoice::At(square) => Goal::at(vec![square]),
            _ => goals.of_start(start, &mut unit.notes)?,
        };
        if let Err(cause) = check_ends(grid, start, &goal, goal_numbering) {
            let goal = goal.label;
            unit.invalid_queries
                .push(InvalidQuery { start, goal, cause });
            continue;
        }
        let start = Start::At(start);
        let goal = Some(unit.problem.add_goal(goal));
        unit.problem.queries.push(Query { start, goal });
        unit.labels.push(listed.label);
        if lengths_hold {
            let length = Value::route(listed.query.length);
            unit.known.push(listed.is_for_this_map.then_some(length));
        }
    }
    Ok(())
}

fn lines_of_scenarios<'c>(
    unit: &mut Unit,
    instance: &Instance,
    contents: &'c Contents,
) -> Vec<ScenarioLine<'c>> {
    let grid = &contents.maze.grid;
    let map = instance.file().and_then(|file| file.path.file_name());
    let map = map.unwrap_or_default().to_string_lossy();
    let fits = |query: &ScenarioQuery| grid.is_open(query.start) && grid.is_open(query.goal);

    let mut lines = Vec::new();
    let mut number = 0;
    for file in &contents.scenarios {
        let queries: Vec<&ScenarioQuery> = file.scenario.queries_on(&map).collect();
        let other_size = queries
            .iter()
            .find_map(|query| query.other_size(grid.size()));
        if let Some(size) = other_size {
            unit.warnings.push(format!(
                "{} was made for a map of {size}, and this one is {}, so only the queries that fit are asked, and none is judged: get the map that it goes with",
                file.name,
                grid.size()
            ));
        }
        // If no query fits, the queries stay as errors, so that the map has rows.
        let leaves_out_invalid = other_size.is_some() && queries.iter().any(|query| fits(query));
        for query in queries {
            number += 1;
            if fits(query) || !leaves_out_invalid {
                let bucket = query.bucket;
                lines.push(ScenarioLine {
                    query,
                    label: QueryLabel { number, bucket },
                    is_for_this_map: other_size.is_none(),
                });
            }
        }
        unit.notes.push(format!("queries from {}", file.name));
    }
    lines
}

fn keep_spread(lines: &mut Vec<ScenarioLine>, wanted: usize, unit: &mut Unit) {
    let all = lines.len();
    if all > wanted {
        let buckets: Vec<Option<u32>> = lines.iter().map(|line| line.label.bucket).collect();
        let mut is_picked = spread::pick(&buckets, wanted).into_iter();
        lines.retain(|_| is_picked.next() == Some(true));
        unit.notes.push(format!("{wanted} of its {all} queries"));
    }
}

/// The flag, if any, that makes the problem differ from the one whose lengths were published.
fn changed_flag(unit: &Unit, instance: &Instance, contents: &Contents) -> Option<&'static str> {
    if unit.problem.moves != Moves::Eight {
        Some("--moves")
    } else if !instance.settings.wrap.is_none() {
        Some("--wrap")
    } else if instance.settings.goal.is_given() {
        Some("--goal")
    } else if instance.settings.costs.is_some() {
        Some("--costs")
    } else if !contents.has_grid_of_scenarios {
        Some("--wall")
    } else {
        None
    }
}

/// Warns if a map has a scenario but its queries came from elsewhere.
pub fn warn_if_unused(unit: &mut Unit, instance: &Instance, contents: &Contents) {
    let has_scenario = contents.maze.format == MazeFormat::MovingAi
        && instance
            .file()
            .is_some_and(|file| !file.scenarios.is_empty());
    let question = unit.problem.question;
    let has_pairs = instance.settings.pairs.is_some();
    if instance.settings.queries.is_some() && (unit.labels.is_empty() || has_pairs) {
        let warning =
            "--queries has no effect without a scenario: --start and --pairs name other queries";
        unit.warnings.push(warning.into());
    }
    if has_scenario && !question.needs_goal() {
        unit.warnings.push(format!(
            "its scenario is set aside, as {question} has no goal: use --question route"
        ));
    } else if has_scenario && contents.scenarios.is_empty() {
        let flag = if has_pairs { "--pairs" } else { "--start" };
        unit.warnings
            .push(format!("its scenario is set aside, as {flag} is given"));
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
