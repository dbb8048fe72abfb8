//! Joins the shards of one plan into one run, by writing the records of each into a new journal.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, HashMap},
    mem,
    path::{Path, PathBuf},
};

use gridsweep_base::{Result, input_error, usage_error};
use gridsweep_plan::{Program, Shard};

use super::{
    folder::Folder,
    record::Record,
    run::Run,
    session::Session,
    trial::{TrialId, TrialResult},
};

/// The shard of a run that was not sharded.
const WHOLE: Shard = Shard {
    number: 1,
    count: 1,
};
const MAX_MISSING_NAMED: usize = 100;

pub struct Merged {
    pub folder: Folder,
    pub findings: Findings,
}

#[derive(Default)]
pub struct Findings {
    /// The gaps that keep the merged run from being complete.
    pub gaps: Vec<String>,
    pub warnings: Vec<String>,
}

/// One of the runs to merge.
struct ShardRun<'p> {
    path: &'p Path,
    run: Run,
}

impl ShardRun<'_> {
    fn last_session(&self) -> &Session {
        let sessions = &self.run.sessions;
        sessions.last().expect("a run that opens has a session")
    }

    fn shard(&self) -> Shard {
        self.last_session().plan.options.shard.unwrap_or(WHOLE)
    }

    /// A sort key that is greater for the run that got further.
    fn progress(&self) -> (bool, usize) {
        let solved = self.run.trials().map(|(_, trial)| trial.solved());
        (self.run.finished, solved.sum())
    }
}

pub fn merge(paths: &[PathBuf], out: &Path) -> Result<Merged> {
    let mut findings = Findings::default();
    let mut parts = Vec::new();
    for path in paths {
        match Run::open(path) {
            Ok(run) => parts.push(ShardRun { path, run }),
            Err(error) => findings.gaps.push(format!("{error:#}")),
        }
    }
    if parts.is_empty() {
        input_error!("there is nothing to merge: {}", findings.gaps.join("; "));
    }
    for part in &parts {
        check_belongs(part, &parts[0], &mut findings)?;
    }
    let shards = one_run_a_shard(parts, &mut findings);

    let folder = Folder::create(out)?;
    let mut unreadable = Vec::new();
    for mut run in shards.into_values() {
        unreadable.append(&mut run.unreadable);
        copy_run(run, &folder)?;
    }
    // These records come after all sessions, since a later session that reads a file clears its error.
    for file in unreadable {
        folder.append(Record::Unreadable(file))?;
    }
    if findings.gaps.is_empty() {
        folder.append(Record::Finished)?;
    }
    Ok(Merged { folder, findings })
}

/// Refuses a part that is not a shard of the same split as the first part.
fn check_belongs(part: &ShardRun, first: &ShardRun, findings: &mut Findings) -> Result<()> {
    let path = part.path.display();
    let first_path = first.path.display();
    if part.run.is_merged() {
        usage_error!("{path} is itself merged: name all the shards, and not it");
    }
    if part.last_session().plan_id != first.last_session().plan_id {
        usage_error!(
            "{first_path} and {path} are shards of different plans, or their mazes differ: merge one plan at a time"
        );
    }
    if let Some(what) = first
        .last_session()
        .plan
        .first_difference(&part.last_session().plan)
    {
        usage_error!(
            "{first_path} and {path} are shards of different plans, as {what} differs: merge one plan at a time"
        );
    }
    if part.shard().count != first.shard().count {
        usage_error!(
            "{first_path} is one of {} shards and {path} one of {}: merge one split at a time",
            first.shard().count,
            part.shard().count
        );
    }
    check_programs(part, first, findings)
}

/// Refuses a part whose outside programs are not those of the first part.
fn check_programs(part: &ShardRun, first: &ShardRun, findings: &mut Findings) -> Result<()> {
    let between = format!(
        "between {} and {}",
        first.path.display(),
        part.path.display()
    );
    let [ours, theirs] = [part, first].map(|shard| shard.run.program_hashes());
    let programs = first.run.whole_plan().programs;
    for name in BTreeSet::from_iter(ours.keys().chain(theirs.keys())) {
        let [our_hash, their_hash] = [&ours, &theirs].map(|hashes| hashes.get(name).copied());
        if our_hash == their_hash {
            continue;
        }
        let is_command = |program: &Program| program.name == *name && program.source.is_none();
        let scripts = our_hash.and_then(scripts_in);
        let has_same_scripts = scripts.is_some() && scripts == their_hash.and_then(scripts_in);
        if !programs.iter().any(is_command) || !has_same_scripts {
            usage_error!(
                "the file of the program {name} differs {between}: sweep the shards again with one version of it"
            );
        }
        // Nodes may have different builds of one interpreter, so this is no reason to refuse.
        let warning = format!("the interpreter of the program {name} differs {between}");
        findings.warnings.push(warning);
    }
    Ok(())
}

/// The hash of a command is that of its executable, followed by those of the scripts that it is given.
fn scripts_in(hash: &str) -> Option<&str> {
    const DIGITS_A_FILE: usize = 16;
    hash.get(DIGITS_A_FILE..).filter(|rest| !rest.is_empty())
}

/// The runs by shard number. If a shard comes twice, the copy that got further is kept.
fn one_run_a_shard(mut parts: Vec<ShardRun>, findings: &mut Findings) -> BTreeMap<usize, Run> {
    let count = parts[0].shard().count;
    parts.sort_by_cached_key(|part| Reverse(part.progress()));
    let mut shards = BTreeMap::new();
    for part in parts {
        let shard = part.shard();
        let path = part.path.display();
        if shards.contains_key(&shard.number) {
            findings.warnings.push(format!(
                "{path} repeats shard {shard}, which counts once, and is left out"
            ));
            continue;
        }
        if !part.run.finished {
            findings.gaps.push(format!(
                "shard {shard} is unfinished: --resume it in {path}"
            ));
        }
        shards.insert(shard.number, part.run);
    }
    let missing = (1..=count).filter(|number| !shards.contains_key(number));
    for number in missing.take(MAX_MISSING_NAMED) {
        let gap = format!("shard {number}/{count} is missing");
        findings.gaps.push(gap);
    }
    shards
}

fn copy_run(run: Run, folder: &Folder) -> Result<()> {
    let earlier_sessions = folder.run().sessions.len();
    for session in run.sessions {
        folder.append(Record::Session(Box::new(session)))?;
    }
    for grid in run.grids.into_values() {
        folder.append(Record::Grid(grid))?;
    }
    for mut unit in run.units {
        let trials = mem::take(&mut unit.trials);
        let key = unit.header.key.clone();
        folder.append(Record::Unit(Box::new(unit)))?;
        for trial in trials {
            let id = trial.id(&key);
            for record in records_of(trial, &id, earlier_sessions) {
                folder.append(record)?;
            }
        }
    }
    Ok(())
}

/// The records that give `trial` again, in a run that has `earlier_sessions` before its own.
fn records_of(trial: TrialResult, id: &TrialId, earlier_sessions: usize) -> Vec<Record> {
    let begin = |session: usize| Record::Begin {
        trial: id.clone(),
        info: trial.info.clone().into(),
        session: earlier_sessions + session,
    };
    let mut outcomes = Vec::new();
    for (query, outcome) in trial.outcomes.into_iter().enumerate() {
        if let Some(outcome) = outcome {
            outcomes.push((query, outcome));
        }
    }
    // The order of the outcomes is the order in which a program was asked.
    let places: HashMap<usize, usize> = trial.asked.iter().copied().zip(0..).collect();
    outcomes.sort_by_key(|(query, _)| places.get(query));
    let answers = Record::Answers {
        trial: id.clone(),
        prepare_s: trial.prepare_s,
        outcomes,
    };
    let mut records = vec![begin(trial.session), answers];
    for (query, cause) in trial.faults {
        records.push(Record::Fault {
            trial: id.clone(),
            query,
            cause,
        });
    }
    if let Some(route) = trial.route {
        records.push(Record::Route {
            trial: id.clone(),
            route,
        });
    }
    if let Some(diagnosis) = trial.diagnosis {
        records.push(Record::Diagnosis {
            trial: id.clone(),
            diagnosis,
        });
    }
    // A sample belongs to the session that last began the trial.
    let mut current_session = None;
    for (sample, session) in trial.samples.into_iter().zip(trial.sample_sessions) {
        if current_session != Some(session) {
            current_session = Some(session);
            records.push(begin(session));
        }
        records.push(Record::Sample {
            trial: id.clone(),
            sample,
        });
    }
    if let Some(end) = trial.end {
        records.push(Record::End {
            trial: id.clone(),
            end,
        });
    }
    records
}
