//! The known answers of a plan. They hold only for their original problem, and a warning says if that has changed.

use std::collections::HashSet;

use crate::{
    input::Maze,
    plan::{Settings, StartChoice, usage_error},
    solve::{Start, Value},
    units::{
        contents::Contents, ends::Goals, error::InstanceError, instance::Instance, unit::Unit,
    },
};

pub fn add_answers(
    unit: &mut Unit,
    instance: &Instance,
    contents: &Contents,
) -> Result<(), InstanceError> {
    if instance.settings.known.is_empty() {
        return Ok(());
    }
    let written = as_written(instance);
    let [question] = written.settings.questions[..] else {
        if instance.settings.known_for.is_some() {
            unit.warnings
                .push("the plan's known answers are set aside, as it has several questions".into());
            return Ok(());
        }
        usage_error!(
            "{} has a known answer, so it must have just one question",
            instance.name
        );
    };
    if question != unit.problem.question && instance.settings.questions.contains(&question) {
        // The known answers belong to another question's unit.
        return Ok(());
    }
    match changed_flag(unit, instance, &written, contents) {
        Some(flag) => {
            let warning =
                format!("the plan's known answers are set aside, as {flag} changes the problem");
            unit.warnings.push(warning);
        }
        None => apply(unit, instance, &contents.maze)?,
    }
    Ok(())
}

/// The instance with the settings that its known answers were written for, and with its starts as they are now.
fn as_written(instance: &Instance) -> Instance {
    let Some(written) = &instance.settings.known_for else {
        return instance.clone();
    };
    instance.with_settings(Settings {
        starts: instance.settings.starts.clone(),
        ..*written.clone()
    })
}

/// Finds the flag that changes the problem. Problems are compared, since a flag may only spell out a default.
fn changed_flag(
    unit: &Unit,
    instance: &Instance,
    written: &Instance,
    contents: &Contents,
) -> Option<&'static str> {
    let problem = &unit.problem;
    if *written.settings.moves != problem.moves {
        return Some("--moves");
    }
    if *written.settings.wrap != problem.grid.wrap() {
        return Some("--wrap");
    }
    if *written.settings.questions != [problem.question] {
        return Some("--question");
    }
    if written.settings.lengths(problem.question).range != problem.lengths.range {
        return Some("--length");
    }
    if problem
        .cost_rule()
        .is_some_and(|rule| rule != *written.settings.cost_rule)
    {
        return Some("--cost-rule");
    }
    if instance.settings.pairs != written.settings.pairs {
        return Some("--pairs");
    }
    if contents.changes_known_maze.is_some() {
        return contents.changes_known_maze;
    }
    if problem.question.needs_goal() && written.settings.goal != instance.settings.goal {
        let old_goals = Goals::new(written, &contents.maze);
        let mut checked = HashSet::new();
        let mut one_for_each_goal = problem
            .queries
            .iter()
            .filter(|query| checked.insert(query.goal));
        let is_same = one_for_each_goal.all(|&query| {
            let old = old_goals.of_start(query.square(), &mut Vec::new());
            old.is_ok_and(|old| old.squares == problem.goal(query))
        });
        if !is_same {
            return Some("--goal");
        }
    }
    None
}

/// Gives the unit its known answers. They replace a scenario's lengths for the starts that they name.
fn apply(unit: &mut Unit, instance: &Instance, maze: &Maze) -> Result<(), InstanceError> {
    let typed = &instance.settings.known;
    let mut unused = typed.clone();
    unused.remove(&StartChoice::All);
    let written_starts = written_starts(instance, maze);
    let mut has_other_starts = false;
    unit.known.resize(unit.problem.queries.len(), None);
    for (query, known) in unit.problem.queries.iter().zip(&mut unit.known) {
        let start = StartChoice::One(query.start);
        unused.remove(&start);
        let mut text = typed.get(&start);
        if text.is_none() && typed.contains_key(&StartChoice::All) {
            if written_starts.contains(&start) || written_starts.contains(&StartChoice::All) {
                text = typed.get(&StartChoice::All);
            } else {
                has_other_starts = true;
            }
        }
        if let Some(text) = text {
            match Value::parse(text, unit.problem.question) {
                Ok(value) => *known = Some(value),
                Err(cause) => usage_error!("{} has a bad `known`: {cause}", instance.name),
            }
        }
    }
    if has_other_starts {
        let warning = "the plan's known answer is set aside, as --start changes the problem";
        unit.warnings.push(warning.into());
    }
    if let Some(start) = unused.keys().next() {
        unit.warnings.push(format!(
            "the known answer from {start} (counted from 1) is not checked, as no query starts there: add it to --start"
        ));
    }
    Ok(())
}

/// The starts that an answer with no start of its own was written for.
fn written_starts(instance: &Instance, maze: &Maze) -> Vec<StartChoice> {
    let settings = &instance.settings;
    let Some(written) = settings
        .known_for
        .as_ref()
        .filter(|written| written.starts != settings.starts)
    else {
        return vec![StartChoice::All];
    };
    if !written.starts.is_empty() {
        return written.starts.to_vec();
    }

    let own = maze.default_starts(&mut Vec::new()).unwrap_or_default();
    own.into_iter()
        .map(|square| StartChoice::One(Start::At(square)))
        .collect()
}
