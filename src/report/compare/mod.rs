//! Two runs side by side: answers that changed or were lost, then the ratios of their times.

mod gate;
mod pairing;
mod ratio;
mod times;

use std::collections::BTreeSet;

use self::{
    gate::{gate, percent},
    pairing::TrialPair,
    ratio::{PairedSamples, ratios},
    times::{interval, times},
};
use super::{
    formats,
    table::{ColumnRole, Table, TableCell},
    words::{self, counted, printable},
};
use crate::results::{Run, TrialId};

pub struct Comparison {
    pub text: String,
    /// An answer changed or was lost, or the limit on time was passed or could not be tested.
    pub has_failed: bool,
}

impl Comparison {
    /// `slower` is the share by which a time may grow.
    pub fn of(old: &Run, new: &Run, slower: Option<f64>) -> Self {
        let (mut matches, mut only_old) = (Vec::new(), Vec::new());
        for (unit, trial) in old.trials() {
            match new.trial(&TrialId {
                unit: unit.header.key.clone(),
                solver: trial.info.name.clone(),
                threads: trial.threads,
            }) {
                Some(new) => matches.push(TrialPair {
                    unit,
                    old: trial,
                    new,
                }),
                None => only_old.push((unit, trial)),
            }
        }
        let mut changes: Vec<Vec<TableCell>> =
            matches.iter().flat_map(TrialPair::changes).collect();
        for file in new.unreadable.iter().filter(|file| {
            old.units
                .iter()
                .any(|unit| unit.header.instance == file.instance)
        }) {
            changes.push(vec![
                (&file.instance).into(),
                "".into(),
                "".into(),
                TableCell::bad("lost"),
                "".into(),
                (&file.cause).into(),
            ]);
        }
        let timed: Vec<&TrialPair> = matches
            .iter()
            .filter(|both| both.old.ranked_time().and(both.new.ranked_time()).is_some())
            .collect();
        let pairs: Vec<PairedSamples> = timed
            .iter()
            .map(|both| PairedSamples {
                solver: &both.old.info.name,
                threads: both.old.threads,
                old: both.old.pass_times(),
                new: both.new.pass_times(),
            })
            .collect();
        let (each, mean) = ratios(&pairs);

        let mut closing = Vec::from_iter(mean.map(|mean| {
            format!(
                "Geometric mean of new over old: {} ({}).",
                words::ratio(mean.value),
                interval(mean)
            )
        }));
        if let Some((unit, trial)) = only_old.first() {
            let (count, example) = (
                counted(only_old.len(), "timing"),
                format!("{} on {}", words::solver(trial), unit.header.instance),
            );
            closing.push(format!(
                "Not compared, as the new run lacks them or their grid or starts differ: {count}, such as {example}."
            ));
        }
        let only_new = new.trials().count() - matches.len();
        closing.extend(
            (only_new > 0)
                .then(|| format!("Only in the new run: {}.", counted(only_new, "timing"))),
        );
        let mut failures = Vec::from_iter(
            (!changes.is_empty()).then(|| "answers changed or were lost".to_string()),
        );
        failures.extend(
            matches
                .is_empty()
                .then(|| "the runs have no unit and solver in common".into()),
        );
        if let Some(slower) = slower {
            failures.extend(gate(&each, mean, slower));
            failures.extend((!new.finished).then(|| "the new run is unfinished".into()));
            failures.extend(
                (!only_old.is_empty())
                    .then(|| "the new run lacks timings that the old one has".into()),
            );
        }
        closing.push(match (&failures[..], slower) {
            ([], None) => "None of the answers that were compared changed.".into(),
            ([], Some(slower)) => {
                format!(
                    "Passed: no answer changed, and nothing is surely over {}% slower.",
                    percent(slower)
                )
            }
            _ => format!("Failed: {}.", failures.join("; ")),
        });

        let changes = Table::new("Changed and lost answers")
            .columns(ColumnRole::Key, ["instance", "question", "solver", "what"])
            .columns(ColumnRole::Number, ["starts"])
            .columns(ColumnRole::Text, ["the first"])
            .rows(changes, usize::MAX);
        let mut tables = vec![changes, times(&timed, &each)];
        tables.retain(|table| !table.rows.is_empty());
        let closing: String = closing
            .iter()
            .map(|line| format!("{}\n", printable(line)))
            .collect();
        Self {
            text: formats::text::render(&differences(old, new), &tables) + &closing,
            has_failed: !failures.is_empty(),
        }
    }
}

/// What differs between the runs besides their solvers.
fn differences(old: &Run, new: &Run) -> Vec<String> {
    let machines = |run: &Run| {
        Vec::from_iter(BTreeSet::from_iter(
            run.sessions
                .iter()
                .map(|session| session.machine.to_string()),
        ))
        .join(" and ")
    };
    let options = |run: &Run| {
        run.sessions
            .last()
            .map(|session| (session.plan.options.symmetry, session.plan.options.jobs()))
    };
    let (was, now) = (machines(old), machines(new));
    let machines = (was != now)
        .then(|| printable(&format!("The machines differ. Old: {was}. New: {now}.")).into_owned());
    machines
        .into_iter()
        .chain(
            (options(old) != options(new))
                .then(|| "The runs differ in --symmetry or --jobs.".into()),
        )
        .collect()
}
