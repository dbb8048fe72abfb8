//! The known answers of a plan. They hold only for the problem that they were written for, and say so if it changed.

use super::{ends, set::QuerySet};
use crate::{
    plan::{
        choices::StartChoice,
        contents::Contents,
        error::{InstanceError, usage_error},
        instance::Instance,
    },
    solve::{Start, Value},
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
        None => apply(set, instance)?,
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
    if written.questions() != [problem.question] {
        return Some("--question");
    }
    if !contents.has_grid_of_known_answers {
        return Some("--wall");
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
fn apply(set: &mut QuerySet, instance: &Instance) -> Result<(), InstanceError> {
    let typed = &instance.settings.known;
    let mut unused = typed.clone();
    unused.remove(&StartChoice::All);
    set.known.resize(set.problem.queries.len(), None);
    for (query, known) in set.problem.queries.iter().zip(&mut set.known) {
        let start = StartChoice::One(query.start);
        unused.remove(&start);
        if let Some(text) = typed.get(&start).or(typed.get(&StartChoice::All)) {
            match Value::parse(text, set.problem.question) {
                Ok(value) => *known = Some(value),
                Err(cause) => usage_error!("{} has a bad `known`: {cause}", instance.name),
            }
        }
    }
    if let Some(start) = unused.keys().next() {
        set.warnings.push(format!(
            "the known answer from {start} (counted from 1) is not checked, as no query starts there: add it to --start"
        ));
    }
    Ok(())
}
