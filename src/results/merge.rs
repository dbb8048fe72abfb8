//! Joins the shards of one plan into one run.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};

use super::{Event, Folder, Record, Run, Session, TrialId, UnitResult};
use crate::plan::{Shard, usage_error};

const WHOLE: Shard = Shard {
    number: 1,
    count: 1,
};

pub struct Merged {
    pub folder: Folder,
    /// What keeps the run from being whole.
    pub gaps: Vec<String>,
    pub warnings: Vec<String>,
}

pub fn merge(paths: &[PathBuf], out: &Path) -> Result<Merged> {
    let (mut runs, mut gaps, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    for path in paths {
        match Run::open(path) {
            Ok(run) => runs.push((path, run)),
            Err(error) => gaps.push(format!("{error:#}")),
        }
    }
    let Some((first_path, first)) = runs.first() else {
        bail!("there is nothing to merge: {}", gaps.join("; "))
    };
    let (plan_id, count) = (&latest(first).plan_id, shard(first).count);
    for (path, run) in &runs {
        let (first_path, path) = (first_path.display(), path.display());
        // Nodes may have different builds of one interpreter, so this is no reason to refuse.
        if latest(run).program_hashes != latest(first).program_hashes {
            warnings.push(format!(
                "the files of the programs differ between {first_path} and {path}"
            ));
        }
        if run.is_merged() {
            usage_error!("{path} is itself merged: name all the shards, and not it");
        } else if latest(run).plan_id != *plan_id {
            usage_error!(
                "{first_path} and {path} are shards of different plans, or their mazes differ: merge one plan at a time"
            );
        } else if shard(run).count != count {
            usage_error!(
                "{first_path} is one of {count} shards and {path} one of {}: merge one split at a time",
                shard(run).count
            );
        }
    }

    // Of a shard that comes twice, the copy that got further counts.
    runs.sort_by_key(|(_, run)| {
        Reverse((
            run.finished,
            run.trials().map(|(_, trial)| trial.solved()).sum::<usize>(),
        ))
    });
    let mut shards = BTreeMap::new();
    for (path, run) in runs {
        let shard = shard(&run);
        if shards.contains_key(&shard.number) {
            warnings.push(format!(
                "{} repeats shard {shard}, which counts once, and is left out",
                path.display()
            ));
            continue;
        }
        gaps.extend((!run.finished).then(|| {
            format!(
                "shard {shard} is unfinished: --resume it in {}",
                path.display()
            )
        }));
        shards.insert(shard.number, run);
    }
    let missing = (1..=count).filter(|number| !shards.contains_key(number));
    gaps.extend(
        missing
            .take(100)
            .map(|number| format!("shard {number}/{count} is missing")),
    );

    let (mut folder, mut unreadable) = (Folder::create(out)?, Vec::new());
    for run in shards.into_values() {
        let first_session = folder.run().sessions.len();
        folder.append(
            run.sessions
                .into_iter()
                .map(|session| Record::Session(session.into())),
        )?;
        unreadable.extend(run.unreadable);
        let grids = BTreeMap::from_iter(run.grids);
        folder.append(grids.into_values().map(Record::Grid))?;
        run.units
            .into_iter()
            .try_for_each(|unit| folder.append(records(unit, first_session)))?;
    }
    folder.append(unreadable.into_iter().map(Record::Unreadable))?;
    folder.append(gaps.is_empty().then_some(Record::Finished))?;
    Ok(Merged {
        folder,
        gaps,
        warnings,
    })
}

fn latest(run: &Run) -> &Session {
    &run.sessions[run.sessions.len() - 1]
}

fn shard(run: &Run) -> Shard {
    latest(run).plan.options.shard.unwrap_or(WHOLE)
}

impl Run {
    pub fn is_merged(&self) -> bool {
        self.sessions
            .windows(2)
            .any(|pair| pair[0].plan.options.shard != pair[1].plan.options.shard)
    }
}

fn records(unit: UnitResult, first_session: usize) -> Vec<Record> {
    let key = unit.header.key.clone();
    let mut records = vec![Record::Unit(unit.header.into())];
    for trial in unit.trials {
        let id = || TrialId {
            unit: key.clone(),
            solver: trial.info.name.clone(),
            threads: trial.threads,
        };
        let begin = |session| {
            Record::Trial(
                id(),
                Event::Begin {
                    info: trial.info.clone(),
                    session: first_session + session,
                },
            )
        };
        let outcomes = trial
            .outcomes
            .into_iter()
            .enumerate()
            .filter_map(|(query, outcome)| Some((query, outcome?)));
        records.extend([
            begin(trial.session),
            Record::Trial(
                id(),
                Event::Answers {
                    prepare_s: trial.prepare_s,
                    outcomes: outcomes.collect(),
                },
            ),
        ]);
        records.extend(
            trial
                .faults
                .into_iter()
                .map(|(query, cause)| Record::Trial(id(), Event::Fault { query, cause })),
        );
        records.extend(
            trial
                .route
                .map(|route| Record::Trial(id(), Event::Route(route))),
        );
        for samples in trial.samples.chunk_by(|one, next| one.0 == next.0) {
            records.push(begin(samples[0].0));
            records.extend(
                samples
                    .iter()
                    .map(|(_, sample)| Record::Trial(id(), Event::Sample(sample.clone()))),
            );
        }
        records.extend(trial.end.map(|end| Record::Trial(id(), Event::End(end))));
    }
    records
}
