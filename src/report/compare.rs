//! Two runs side by side: answers that changed or were lost, then the ratios of their times.

use std::collections::BTreeSet;

use super::{
    formats,
    ratio::{LEAST_SAMPLES, PairedSamples, Ratio, ratios},
    table::{ColumnRole, Table, TableCell},
    words::{self, counted, printable},
};
use crate::{
    results::{Run, Solved, TrialId, TrialResult, UnitResult, statistics::median},
    solve::Value,
};

const MOST_ROWS: usize = 60;

pub struct Comparison {
    pub text: String,
    /// An answer changed or was lost, or the limit on time was passed or could not be tested.
    pub has_failed: bool,
}

/// A trial that both runs have.
struct TrialPair<'r> {
    unit: &'r UnitResult,
    old: &'r TrialResult,
    new: &'r TrialResult,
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

impl TrialPair<'_> {
    fn names(&self) -> [TableCell; 3] {
        [
            words::instance(&self.unit.header).into(),
            self.unit.header.question.to_string().into(),
            words::solver(self.old).into(),
        ]
    }

    fn changes(&self) -> Vec<Vec<TableCell>> {
        let unit = self.unit;
        let show = |solved: &Solved| match &solved.value {
            Value::CountOfLength { count, length } => format!("{count} of length {length}"),
            value => value.to_string(),
        };
        let (mut changed, mut lost) = (Vec::new(), Vec::new());
        for (query, was) in
            (0..unit.queries.len()).filter_map(|query| Some((query, self.old.answer(query)?)))
        {
            let change = |now: String| {
                format!(
                    "from {}: {} is now {now}",
                    unit.queries[query].start,
                    show(was)
                )
            };
            match self.new.answer(query) {
                Some(now) if show(now) != show(was) => changed.push(change(show(now))),
                Some(_)
                    if self.new.checks[query].is_fault() && !self.old.checks[query].is_fault() =>
                {
                    changed.push(change(self.new.checks[query].to_string()))
                }
                Some(_) => {}
                None => lost.push(change(
                    self.new
                        .halt(query)
                        .map_or("missing".into(), |halt| halt.status.to_string()),
                )),
            }
        }
        let row = |(what, found): (&str, Vec<String>)| {
            Some(
                self.names()
                    .into_iter()
                    .chain([
                        TableCell::bad(what),
                        found.len().to_string().into(),
                        found.first()?.into(),
                    ])
                    .collect(),
            )
        };
        [("changed", changed), ("lost", lost)]
            .into_iter()
            .filter_map(row)
            .collect()
    }
}

fn gate(each: &[Ratio], mean: Option<Ratio>, slower: f64) -> Vec<String> {
    let is_past = |ratio: &&Ratio| {
        ratio
            .interval
            .is_some_and(|(lower, _)| lower > 1.0 + slower)
    };
    let (past, unsure) = (
        each.iter().filter(is_past).count(),
        each.iter().filter(|ratio| ratio.interval.is_none()).count(),
    );
    let failures = [
        (
            past > 0,
            format!(
                "over {}% slower: {}",
                percent(slower),
                counted(past, "timing")
            ),
        ),
        (
            past == 0 && mean.iter().any(|mean| is_past(&mean)),
            format!("over {}% slower: the geometric mean", percent(slower)),
        ),
        (
            unsure > 0,
            format!(
                "too few samples to tell for {}: sweep both with --samples {LEAST_SAMPLES} or more",
                counted(unsure, "timing")
            ),
        ),
        (each.is_empty(), "there are no timings to compare".into()),
    ];
    failures
        .into_iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, failure)| failure)
        .collect()
}

fn percent(share: f64) -> f64 {
    (share * 1e6).round() / 1e4
}

fn interval(ratio: Ratio) -> String {
    ratio
        .interval
        .map_or("too few samples".into(), |(lower, upper)| {
            format!("{lower:.2} to {upper:.2}")
        })
}

/// The surest slow-downs come first.
fn times(timed: &[&TrialPair], each: &[Ratio]) -> Table {
    let mut rows: Vec<_> = timed.iter().zip(each).collect();
    let lower_end = |ratio: &Ratio| ratio.interval.map_or(f64::INFINITY, |(lower, _)| lower);
    rows.sort_by(|one, other| lower_end(other.1).total_cmp(&lower_end(one.1)));
    let row = |&(both, &ratio): &(&&TrialPair, &Ratio)| {
        let verdict = match ratio.interval {
            Some((lower, _)) if lower > 1.0 => "slower",
            Some((_, upper)) if upper < 1.0 => "faster",
            _ => "",
        };
        let times = [both.old, both.new].map(|trial| TableCell::time(median(trial.pass_times())));
        both.names()
            .into_iter()
            .chain(times)
            .chain([
                words::ratio(ratio.value).into(),
                interval(ratio).into(),
                verdict.into(),
            ])
            .collect()
    };
    let table =
        Table::new("Time of a pass").columns(ColumnRole::Key, ["instance", "question", "solver"]);
    let table = table
        .columns(
            ColumnRole::Number,
            ["old", "new", "new/old", "95% interval"],
        )
        .columns(ColumnRole::Text, [""]);
    match rows.len().saturating_sub(MOST_ROWS) {
        0 => table.rows(rows.iter().map(row), MOST_ROWS),
        more => table
            .rows(rows[..MOST_ROWS].iter().map(row), MOST_ROWS)
            .note(format!("Left out: {more} with lower ratios.")),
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
