//! What a resumed sweep may change, and what it must run again.

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::sampling::Policy;
use crate::{
    plan::{UnitList, usage_error},
    results::{Halt, Limits, Run, Session, Status, TrialResult},
};

const REMEDY: &str = "undo that, or sweep into a new folder";

/// Refuses a plan under which the rows already there would be untrue.
pub fn check(run: &Run, new: &Session, survey: &UnitList) -> Result<()> {
    if run.is_merged() {
        usage_error!("cannot resume a merged run: resume its shards, and merge them again");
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
            usage_error!("cannot resume, as {what} has changed: {REMEDY}");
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
                usage_error!(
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
    for header in run
        .units
        .iter()
        .map(|unit| &unit.header)
        .filter(|header| !keys.contains(&header.key))
    {
        for outline in planned.get(header.instance.as_str()).into_iter().flatten() {
            match outline {
                Ok(new)
                    if new.grid == header.grid
                        && (new.moves, new.question) != (header.moves, header.question) => {}
                Ok(_) => usage_error!(
                    "cannot resume, as the grid, starts or goal of {} have changed: {REMEDY}",
                    header.instance
                ),
                Err(cause) => {
                    usage_error!(
                        "cannot resume, as {} can no longer be read ({cause}): {REMEDY}",
                        header.instance
                    )
                }
            }
        }
    }
    Ok(())
}

/// Whether the trial has ended, and the new limits and policy ask no more of it.
pub fn is_settled(trial: &TrialResult, limits: Limits, policy: Policy) -> bool {
    let least = if let Policy::Exactly(samples) = policy {
        samples
    } else {
        1
    };
    let wants_samples =
        trial.samples.len() < least && trial.halts().next().is_none() && trial.faults.is_empty();
    trial.end.as_ref().is_some_and(|end| {
        !trial
            .halts()
            .any(|halt| is_lifted(halt, end.limits, limits))
    }) && !wants_samples
}

pub fn is_missing(trial: &TrialResult, query: usize, limits: Limits) -> bool {
    match (trial.outcome(query), trial.halt(query), &trial.end) {
        (None, ..) => true,
        (_, Some(halt), Some(end)) => is_lifted(halt, end.limits, limits),
        // The limits under which an unfinished trial ran out are not recorded, and may have been lower.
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
