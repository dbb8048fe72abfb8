//! What a resumed sweep may change, and what it must run again.

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::sampling::Policy;
use crate::{
    plan::{Survey, wrong_call},
    results::{Halt, Lane, Limits, Run, Session, Status},
};

const REMEDY: &str = "undo that, or sweep into a new folder";

/// Refuses a plan under which the rows already there would be untrue.
pub fn check(run: &Run, new: &Session, survey: &Survey) -> Result<()> {
    if run.is_merged() {
        wrong_call!("cannot resume a merged run: resume its shards, and merge them again");
    }
    for old in &run.sessions {
        let (was, now) = (&old.plan.options, &new.plan.options);
        let changes = [
            ("--symmetry", was.symmetry != now.symmetry),
            ("--jobs", was.jobs() != now.jobs()),
            ("--shard", was.shard != now.shard),
            (
                "the plan of a shard",
                now.shard.is_some() && old.plan_id != new.plan_id,
            ),
        ];
        if let Some((what, _)) = changes.iter().find(|(_, is_changed)| *is_changed) {
            wrong_call!("cannot resume, as {what} has changed: {REMEDY}");
        }
        for program in &new.plan.programs {
            let name = &program.name;
            let is_changed = old
                .plan
                .programs
                .iter()
                .any(|was| was.name == *name && !was.is_called_like(program))
                || old
                    .program_hashes
                    .get(name)
                    .is_some_and(|hash| Some(hash) != new.program_hashes.get(name));
            if is_changed {
                wrong_call!(
                    "cannot resume, as the program {name} or its command has changed: give it a new name, or {REMEDY}"
                );
            }
        }
    }

    let mut planned: HashMap<&str, Vec<_>> = HashMap::new();
    survey.items.iter().for_each(|item| {
        planned
            .entry(&item.instance)
            .or_default()
            .push(&item.outline)
    });
    let keys: HashSet<_> = survey
        .items
        .iter()
        .filter_map(|item| Some(&item.outline.as_ref().ok()?.key))
        .collect();
    for head in run
        .units
        .iter()
        .map(|unit| &unit.head)
        .filter(|head| !keys.contains(&head.key))
    {
        for outline in planned.get(head.instance.as_str()).into_iter().flatten() {
            match outline {
                Ok(new)
                    if new.grid == head.grid
                        && (new.moves, new.question) != (head.moves, head.question) => {}
                Ok(_) => wrong_call!(
                    "cannot resume, as the grid, starts or goal of {} have changed: {REMEDY}",
                    head.instance
                ),
                Err(cause) => {
                    wrong_call!(
                        "cannot resume, as {} can no longer be read ({cause}): {REMEDY}",
                        head.instance
                    )
                }
            }
        }
    }
    Ok(())
}

/// Whether the lane has ended, and the new limits and policy ask no more of it.
pub fn is_settled(lane: &Lane, limits: Limits, policy: Policy) -> bool {
    let least = if let Policy::Exactly(samples) = policy {
        samples
    } else {
        1
    };
    let wants_samples =
        lane.samples.len() < least && lane.halts().next().is_none() && lane.faults.is_empty();
    lane.end
        .as_ref()
        .is_some_and(|end| !lane.halts().any(|halt| is_lifted(halt, end.limits, limits)))
        && !wants_samples
}

pub fn is_missing(lane: &Lane, query: usize, limits: Limits) -> bool {
    match (lane.outcome(query), lane.halt(query), &lane.end) {
        (None, ..) => true,
        (_, Some(halt), Some(end)) => is_lifted(halt, end.limits, limits),
        // The limits under which an unfinished lane ran out are not recorded, and may have been lower.
        (_, Some(halt), None) => halt.status != Status::Error,
        (Some(_), None, _) => false,
    }
}

fn is_lifted(halt: &Halt, was: Limits, now: Limits) -> bool {
    match halt.status {
        Status::Timeout | Status::Skipped => {
            now.timeout > was.timeout || now.call_timeout > was.call_timeout
        }
        Status::Memory => now.memory > was.memory,
        Status::Ok | Status::Error => false,
    }
}
