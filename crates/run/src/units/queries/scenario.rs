//! Queries from the scenario files that name a map. Each has a goal of its own, and a published length.

use std::collections::BTreeMap;

use gridsweep_base::{InvalidValue, Refusal, Remedy, RemedyExt};
use gridsweep_formats::{MazeFormat, ScenarioQuery};
use gridsweep_plan::Field;
use gridsweep_solve::{
    Goal, Query, QueryExt, Question, QuestionExt, Start, Value, ValueExt,
    grid::{Grid, Moves, Numbering, Square, WrapExt},
};

use crate::units::{
    contents::Contents,
    setup::Setup,
    unit::{InvalidQuery, QueryLabel, Unit},
};

/// A line of one of a map's scenarios.
struct ScenarioLine<'c> {
    query: &'c ScenarioQuery,
    label: QueryLabel,
    /// Whether the line's scenario was made for a map of this size.
    is_for_this_map: bool,
}

pub fn add_queries(unit: &mut Unit, setup: &Setup, contents: &Contents) -> Result<(), Refusal> {
    let (grid, settings) = (&contents.maze.grid, &setup.settings);
    let mut lengths_hold = unit.problem.rules.question == Question::Route;
    if lengths_hold && let Some(flag) = changed_flag(unit, setup, contents) {
        lengths_hold = false;
        unit.notes.push(format!(
            "the scenario's lengths are set aside, as {flag} changes the problem"
        ));
    }
    let mut lines = lines_of_scenarios(unit, setup, contents)?;
    if let Some(wanted) = settings.queries {
        keep_spread(&mut lines, wanted.get(), unit);
    }

    for listed in lines {
        let start = listed.query.start;
        let goal = match setup.goals[..] {
            [] => Goal::at(vec![listed.query.goal]),
            _ => setup.goal_of(start, &mut unit.notes)?,
        };
        if let Err(cause) = check_ends(grid, start, &goal) {
            let goal = goal.label;
            unit.invalid_queries.push(InvalidQuery {
                start,
                goal,
                cause: cause.into(),
            });
            continue;
        }
        let start = Start::At(start);
        let goal = Some(unit.problem.add_goal(goal));
        unit.problem.queries.push(Query::new(start, goal));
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
    setup: &Setup,
    contents: &'c Contents,
) -> Result<Vec<ScenarioLine<'c>>, Refusal> {
    let instance = setup.instance;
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
        // A run of an earlier release asked the queries that fit, and judged none.
        if let Some(size) = other_size.filter(|_| instance.recorded.is_none()) {
            let cause = format!(
                "{} was made for a map of {size}, and this one is {}",
                file.name,
                grid.size()
            );
            return Err(without_scenario(cause));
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
    Ok(lines)
}

fn keep_spread(lines: &mut Vec<ScenarioLine>, wanted: usize, unit: &mut Unit) {
    let all = lines.len();
    if all > wanted {
        let buckets: Vec<Option<u32>> = lines.iter().map(|line| line.label.bucket).collect();
        let mut is_picked = pick_evenly(&buckets, wanted).into_iter();
        lines.retain(|_| is_picked.next() == Some(true));
        unit.notes.push(format!("{wanted} of its {all} queries"));
    }
}

/// The flag, if any, that makes the problem differ from the one whose lengths were published.
fn changed_flag(unit: &Unit, setup: &Setup, contents: &Contents) -> Option<&'static str> {
    if unit.problem.rules.moves != Moves::Eight {
        Some("--moves")
    } else if !setup.settings.wrap.is_none() {
        Some("--wrap")
    } else if setup.settings.goal.is_given() {
        Some("--goal")
    } else if setup.settings.costs.is_some() {
        Some("--costs")
    } else if !contents.has_grid_of_scenarios {
        Some("--wall")
    } else {
        None
    }
}

fn without_scenario(cause: String) -> Refusal {
    Refusal::from(cause)
        .or(Remedy::new("for random pairs in place of its queries").give("pairs", 100))
}

fn has_scenario(setup: &Setup) -> bool {
    setup
        .instance
        .file()
        .is_some_and(|file| !file.scenarios.is_empty())
}

/// Refuses a maze whose scenario would go unchecked, though no setting asks for other queries.
pub fn check_is_not_missed(setup: &Setup) -> Result<(), Refusal> {
    let wants_scenario = setup.starts.is_empty() && setup.settings.needs_goal();
    if wants_scenario && has_scenario(setup) && setup.maze.format != MazeFormat::MovingAi {
        return Err(without_scenario(
            "a scenario names it, and it is not a Moving AI map".into(),
        ));
    }
    Ok(())
}

/// Notes that a map has a scenario, if its queries came from elsewhere.
pub fn note_if_unused(unit: &mut Unit, setup: &Setup, contents: &Contents) {
    let question = unit.problem.rules.question;
    let reason = if !has_scenario(setup) {
        return;
    } else if !question.needs_goal() {
        format!("{question} has no goal")
    } else if setup.settings.pairs.is_some() {
        "--pairs is given".into()
    } else if contents.scenarios.is_empty() {
        "--start is given".into()
    } else {
        return;
    };
    unit.notes
        .push(format!("its scenario is set aside, as {reason}"));
}

fn check_ends(grid: &Grid, start: Square, goal: &Goal) -> Result<(), InvalidValue> {
    grid.check_end("start", start, Numbering::FromOne)?;
    for &square in &goal.squares {
        grid.check_end("goal", square, Numbering::FromOne)?;
    }
    Ok(())
}

/// `--queries`: given each query's bucket, says which queries are picked, spread evenly over the buckets.
/// Every bucket gives one query before any gives two.
fn pick_evenly(buckets: &[Option<u32>], wanted: usize) -> Vec<bool> {
    let mut by_bucket: BTreeMap<Option<u32>, Vec<usize>> = BTreeMap::new();
    for (query, &bucket) in buckets.iter().enumerate() {
        by_bucket.entry(bucket).or_default().push(query);
    }
    let mut open: Vec<&Vec<usize>> = by_bucket.values().collect();
    let mut is_picked = vec![false; buckets.len()];
    let mut left = wanted;
    let mut round = 0;
    while left > 0 && !open.is_empty() {
        let count = left.min(open.len());
        for index in 0..count {
            // The picks are the middles of `count` equal parts.
            let bucket = open[(2 * index + 1) * open.len() / (2 * count)];
            is_picked[bucket[round]] = true;
        }
        left -= count;
        round += 1;
        open.retain(|bucket| bucket.len() > round);
    }
    is_picked
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picked(buckets: &[u32], wanted: usize) -> Vec<u32> {
        let is_picked = pick_evenly(&Vec::from_iter(buckets.iter().copied().map(Some)), wanted);
        let pairs = buckets.iter().zip(is_picked);
        pairs.filter(|pair| pair.1).map(|pair| *pair.0).collect()
    }

    #[test]
    fn a_large_bucket_gets_no_more_than_its_turn() {
        let buckets = [0, 0, 0, 0, 0, 0, 1, 1, 2, 3, 4, 5];
        assert_eq!(picked(&buckets, 3), [1, 3, 5]);
        assert_eq!(picked(&buckets, 8), [0, 0, 1, 1, 2, 3, 4, 5]);
        assert_eq!(picked(&buckets, 99), buckets);
    }
}
