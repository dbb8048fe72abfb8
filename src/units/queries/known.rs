//! The known answers of a plan. They hold only for the problem that they were written for, and say so if it changed.

use super::set::QuerySet;
use crate::{
    input::Maze,
    plan::{StartChoice, usage_error},
    solve::{Start, Value},
    units::{contents::Contents, ends, error::InstanceError, instance::Instance},
};

pub fn add_answers(
    set: &mut QuerySet,
    instance: &Instance,
    contents: &Contents,
) -> Result<(), InstanceError> {
    if instance.settings.known.is_empty() {
        return Ok(());
    }
    let written = instance.as_known_answers_have_it();
    let [question] = written.questions()[..] else {
        if instance.settings.known_for.is_some() {
            set.warnings
                .push("the plan's known answers are set aside, as it has several questions".into());
            return Ok(());
        }
        usage_error!(
            "{} has a known answer, so it must have just one question",
            instance.name
        );
    };
    if question != set.problem.question && instance.questions().contains(&question) {
        // Another unit has them.
        return Ok(());
    }
    match changed_flag(set, instance, &written, contents) {
        Some(flag) => {
            let warning =
                format!("the plan's known answers are set aside, as {flag} changes the problem");
            set.warnings.push(warning);
        }
        None => apply(set, instance, &contents.maze)?,
    }
    Ok(())
}

/// A flag that only spells out a default changes nothing, so it is the problems that are compared.
fn changed_flag(
    set: &QuerySet,
    instance: &Instance,
    written: &Instance,
    contents: &Contents,
) -> Option<&'static str> {
    let problem = &set.problem;
    if written.moves(&contents.maze) != problem.moves {
        return Some("--moves");
    }
    if written.wrap() != problem.grid.wrap() {
        return Some("--wrap");
    }
    if written.questions() != [problem.question] {
        return Some("--question");
    }
    if written.lengths(problem.question).range != problem.lengths.range {
        return Some("--length");
    }
    if contents.changes_known_maze.is_some() {
        return contents.changes_known_maze;
    }
    if problem.question.needs_goal() && written.settings.goal != instance.settings.goal {
        let starts: Vec<Start> = problem.queries.iter().map(|query| query.start).collect();
        let old_goal = ends::find_goal(written, &contents.maze, &starts, &mut Vec::new());
        let is_same =
            old_goal.is_ok_and(|old| problem.goals.iter().all(|it| it.squares == old.squares));
        if !is_same {
            return Some("--goal");
        }
    }
    None
}

/// They replace a scenario's lengths, for the starts that they name.
fn apply(set: &mut QuerySet, instance: &Instance, maze: &Maze) -> Result<(), InstanceError> {
    let typed = &instance.settings.known;
    let mut unused = typed.clone();
    unused.remove(&StartChoice::All);
    let written_starts = written_starts(instance, maze);
    let mut has_other_starts = false;
    set.known.resize(set.problem.queries.len(), None);
    for (query, known) in set.problem.queries.iter().zip(&mut set.known) {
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
            match Value::parse(text, set.problem.question) {
                Ok(value) => *known = Some(value),
                Err(cause) => usage_error!("{} has a bad `known`: {cause}", instance.name),
            }
        }
    }
    if has_other_starts {
        let warning = "the plan's known answer is set aside, as --start changes the problem";
        set.warnings.push(warning.into());
    }
    if let Some(start) = unused.keys().next() {
        set.warnings.push(format!(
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
        .filter(|it| it.starts != settings.starts)
    else {
        return vec![StartChoice::All];
    };
    if !written.starts.is_empty() {
        return written.starts.clone();
    }
    if instance.takes_board_defaults() {
        return vec![StartChoice::All];
    }
    let own = maze.default_starts(&mut Vec::new()).unwrap_or_default();
    own.into_iter()
        .map(|square| StartChoice::One(Start::At(square)))
        .collect()
}
