//! Whether the answers agreed: the run's rows are counted by their check, or by why they have no answer.

use std::fmt::Display;

use gridsweep_run::results::{Check, Run, Status};
use rustc_hash::FxHashMap;

use crate::words::{counted, listed_names, printable};

const DISPUTED: &str = "disputed (solvers agree, and the known answer differs)";
const UNANSWERED: [Status; 4] = [
    Status::Error,
    Status::Timeout,
    Status::Memory,
    Status::Skipped,
];

pub fn verdict(run: &Run) -> String {
    let counts = RowCounts::of(run);
    let silent = run.programs_without_answers();
    let mut sentences = Vec::new();
    if !silent.is_empty() {
        let names = listed_names(silent.iter().map(|name| printable(name).into_owned()));
        sentences.push(format!("{names} answered nothing."));
    }
    sentences.push(counts.agreement(!silent.is_empty()));
    let unanswered = listed(&UNANSWERED.map(|status| (counts.failed(status), status)));
    if !unanswered.is_empty() {
        sentences.push(format!("Rows with no answer: {unanswered}."));
    }
    if !run.unreadable.is_empty() {
        let files = counted(run.unreadable.len(), "file");
        sentences.push(format!("{files} could not be read."));
    }
    if !run.finished || run.trials().any(|(_, trial)| trial.end.is_none()) {
        sentences.push("The run is unfinished.".into());
    }
    sentences.join(" ")
}

#[derive(Default)]
struct RowCounts {
    by_check: FxHashMap<Check, usize>,
    by_status: FxHashMap<Status, usize>,
    /// Wrong only by a known answer, against independent solvers.
    disputed: usize,
}

impl RowCounts {
    fn of(run: &Run) -> Self {
        let mut counts = Self::default();
        for (unit, trial) in run.trials() {
            *counts.by_status.entry(Status::Error).or_default() += unit.invalid_queries.len();
            for query in 0..unit.queries.len() {
                if let Some(failure) = trial.failure(query) {
                    *counts.by_status.entry(failure.status).or_default() += 1;
                } else if trial.disputed.contains(&query) {
                    counts.disputed += 1;
                } else if trial.answer(query).is_some() {
                    *counts.by_check.entry(trial.checks[query]).or_default() += 1;
                }
            }
        }
        counts
    }

    fn failed(&self, status: Status) -> usize {
        self.by_status.get(&status).copied().unwrap_or(0)
    }

    /// The sentence on the rows that have an answer.
    fn agreement(&self, has_silent_program: bool) -> String {
        let checks = [
            Check::Wrong,
            Check::Conflict,
            Check::Agreed,
            Check::Unchecked,
        ];
        let [wrong, conflict, agreed, unchecked] =
            checks.map(|check| self.by_check.get(&check).copied().unwrap_or(0));
        if wrong + conflict + self.disputed > 0 {
            let answers = listed(&[
                (wrong, "wrong"),
                (conflict, "in conflict"),
                (self.disputed, DISPUTED),
                (agreed, "agreed"),
                (unchecked, "unchecked"),
            ]);
            return format!("Answers: {answers}.");
        }
        match (agreed, unchecked) {
            (0, 0) => "There are no answers.".into(),
            (agreed, 0) if self.failed(Status::Error) > 0 => {
                format!("Some queries failed, and the other answers agreed ({agreed} checked).")
            }
            (agreed, 0) if has_silent_program => {
                format!("The other answers agreed ({agreed} checked).")
            }
            (agreed, 0) => format!("All answers agreed ({agreed} checked)."),
            (0, unchecked) => {
                let answers = counted(unchecked, "answer");
                format!("{answers} had nothing to be checked against.")
            }
            (agreed, unchecked) => {
                let answers = counted(agreed, "answer");
                format!("{answers} agreed; {unchecked} could not be checked.")
            }
        }
    }
}

/// `2 wrong, 5 agreed`, without the counts that are 0.
fn listed(counts: &[(usize, impl Display)]) -> String {
    let mut parts = Vec::new();
    for (count, what) in counts {
        if *count > 0 {
            parts.push(format!("{count} {what}"));
        }
    }
    parts.join(", ")
}
