//! The queries of an instance: for each question its starts and goals, cut into blocks if the plan says so.

mod ends;
mod scenario;
mod set;

pub use self::set::QuerySet;
use super::{
    error::{InstanceError, UsageError, usage_error},
    instance::{Contents, Instance},
    unit::InstanceKind,
};

/// A set of queries for each unit of the instance, in order.
pub fn of(instance: &Instance, contents: &Contents) -> Result<Vec<QuerySet>, InstanceError> {
    let questions = instance.questions();
    if questions.len() > 1 && !instance.settings.known.is_empty() {
        usage_error!(
            "{} has a known answer, so it must have just one question",
            instance.name
        );
    }
    let mut sets = Vec::new();
    for question in questions {
        let mut whole = QuerySet::empty(instance, &contents.maze, question);
        if question.needs_goal() && !contents.scenarios.is_empty() {
            scenario::add_queries(&mut whole, instance, contents);
        } else {
            ends::add_queries(&mut whole, instance, &contents.maze)
                .map_err(|error| blame(instance, error))?;
        }
        match instance.settings.block {
            Some(length) => sets.extend(whole.into_blocks(length.get())),
            None => sets.push(whole),
        }
    }
    Ok(sets)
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
