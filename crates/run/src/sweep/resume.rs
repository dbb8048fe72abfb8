//! Decides what a resumed sweep may change, and what it must run again.

use std::collections::{HashMap, HashSet};

use gridsweep_base::{Result, usage_error};
use gridsweep_solve::Quality;

use super::{roster::Roster, sampling::Policy};
use crate::{
    results::{Failure, Limits, Run, Session, Status, TrialResult},
    units::{InstanceKind, UnitHeader, UnitList},
};

pub const REMEDY: &str = "undo that, or sweep into a new folder";

/// Refuses a session under which the rows already there would be untrue.
pub fn check(run: &Run, new: &Session, units: &UnitList) -> Result<()> {
    if run.is_merged() {
        usage_error!("cannot resume a merged run: resume its shards, and merge them again");
    }
    for old in &run.sessions {
        if let Some(what) = first_change(old, new) {
            usage_error!("cannot resume, as {what} has changed: {REMEDY}");
        }
    }
    check_instances(run, units)
}

/// Refuses a change in what a solver promises, since its recorded rows were judged by the earlier promise.
pub fn check_promises(run: &Run, roster: &Roster) -> Result<()> {
    let mut planned = HashMap::new();
    for solver in roster.everyone() {
        planned.insert(solver.info().name, solver.info());
    }
    for (_, trial) in run.trials() {
        let old = &trial.info;
        if let Some(new) = planned.get(&old.name)
            && new.quality != old.quality
        {
            let name = &old.name;
            if old.quality == Quality::AnyRoute {
                usage_error!(
                    "cannot resume, as the run allowed {name} any route: give --suboptimal {}, or sweep into a new folder",
                    old.family
                );
            }
            usage_error!("cannot resume, as --suboptimal has changed for {name}: {REMEDY}");
        }
    }
    Ok(())
}

fn first_change(old: &Session, new: &Session) -> Option<String> {
    let shard = new.plan.options.shard;
    if old.plan.options.shard != shard {
        return Some("--shard".into());
    }
    if let Some(setting) = old.plan.first_difference(&new.plan) {
        return Some(setting);
    }
    if shard.is_some() && old.plan_id != new.plan_id {
        return Some("the plan of a shard".into());
    }
    let has_changed = |(name, hash): &(&String, &String)| {
        old.program_hashes
            .get(*name)
            .is_some_and(|old| old != *hash)
    };
    let (name, _) = new.program_hashes.iter().find(has_changed)?;
    Some(format!("the file of the program {name}"))
}

/// A recorded unit that is no longer planned is fine, unless its instance is planned and has changed.
fn check_instances(run: &Run, units: &UnitList) -> Result<()> {
    let mut keys = HashSet::new();
    let mut planned: HashMap<&str, Vec<&UnitHeader>> = HashMap::new();
    for header in units.headers() {
        keys.insert(&header.key);
        planned.entry(&header.instance).or_default().push(header);
    }
    let mut unreadable = HashMap::new();
    for file in units.unreadable() {
        unreadable.insert(&file.instance, &file.cause);
    }

    for unit in &run.units {
        let old = &unit.header;
        let instance = &old.instance;
        if keys.contains(&old.key) {
            continue;
        }
        if let Some(cause) = unreadable.get(instance) {
            usage_error!("cannot resume, as {instance} can no longer be read ({cause}): {REMEDY}");
        }
        for new in planned.get(instance.as_str()).into_iter().flatten() {
            // With the same kind of problem, only other queries can have given another key.
            let has_other_queries = new.problem_kind() == old.problem_kind();
            if new.kind() == InstanceKind::Maze && new.size.area() * 2 <= old.size.area() {
                usage_error!(
                    "cannot resume, as {instance} was read as {} and is now {}: if an earlier release took each pixel or character for a cell, add --cell 1, or else {REMEDY}",
                    old.size,
                    new.size
                );
            }
            if new.fingerprint != old.fingerprint || has_other_queries {
                usage_error!(
                    "cannot resume, as the grid, starts or goal of {instance} have changed, or its --block or --queries: {REMEDY}"
                );
            }
        }
    }
    Ok(())
}

/// Whether the trial has ended, and the new limits and policy ask no more of it.
pub fn is_settled(trial: &TrialResult, limits: Limits, policy: Policy) -> bool {
    let Some(end) = &trial.end else {
        return false;
    };
    if trial
        .failures()
        .any(|failure| is_lifted(failure, end.limits, limits))
    {
        return false;
    }
    let can_be_sampled = trial.failures().next().is_none() && trial.faults.is_empty();
    !can_be_sampled || policy.is_met_by(trial.samples.len())
}

/// Whether a query is to be asked: it never was, or it ran into a limit that may be higher now.
pub fn is_missing(trial: &TrialResult, query: usize, limits: Limits) -> bool {
    if trial.outcome(query).is_none() {
        return true;
    }
    let Some(failure) = trial.failure(query) else {
        return false;
    };
    match &trial.end {
        Some(end) => is_lifted(failure, end.limits, limits),
        // The limits under which an unfinished trial ran out are not recorded, and may have been lower.
        None => failure.status != Status::Error,
    }
}

/// Whether the limit that caused `failure` has been raised.
fn is_lifted(failure: &Failure, was: Limits, now: Limits) -> bool {
    match failure.status {
        Status::Timeout | Status::Skipped => {
            now.timeout > was.timeout || now.call_timeout > was.call_timeout
        }
        // The disk may have more room by now.
        Status::Memory => now.memory > was.memory || now.spills,
        // A program may have failed for want of a file that it can now read.
        Status::Error => now.access.is_some() && now.access != was.access,
        Status::Ok => false,
    }
}
