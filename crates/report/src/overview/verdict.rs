//! Whether the answers agreed: the run's rows are counted by their check, or by why they have no answer.

use gridsweep_run::results::{Check, Run, Status};

use crate::words::{counted, listed_names, printable};

pub fn verdict(run: &Run) -> String {
    let counts = RowCounts::of(run);
    let silent = run.programs_without_answers();
    let mut sentences = Vec::new();
    if !silent.is_empty() {
        let names = listed_names(silent.iter().map(|name| printable(name).into_owned()));
        sentences.push(format!("{names} answered nothing."));
    }
    sentences.push(counts.agreement(!silent.is_empty()));
    let unanswered = listed(&[
        (counts.error, "error"),
        (counts.timeout, "timeout"),
        (counts.memory, "memory"),
        (counts.skipped, "skipped"),
    ]);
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
    agreed: usize,
    unchecked: usize,
    conflict: usize,
    wrong: usize,
    /// Wrong only by a known answer, against independent solvers.
    disputed: usize,
    timeout: usize,
    memory: usize,
    skipped: usize,
    error: usize,
}

impl RowCounts {
    fn of(run: &Run) -> Self {
        let mut counts = Self::default();
        for (unit, trial) in run.trials() {
            counts.error += unit.invalid_queries.len();
            for query in 0..unit.queries.len() {
                if let Some(failure) = trial.failure(query) {
                    counts.add_failure(failure.status);
                } else if trial.disputed.contains(&query) {
                    counts.disputed += 1;
                } else if trial.answer(query).is_some() {
                    counts.add_answer(trial.checks[query]);
                }
            }
        }
        counts
    }

    fn add_failure(&mut self, status: Status) {
        match status {
            Status::Ok => {}
            Status::Timeout => self.timeout += 1,
            Status::Memory => self.memory += 1,
            Status::Skipped => self.skipped += 1,
            _ => self.error += 1,
        }
    }

    fn add_answer(&mut self, check: Check) {
        match check {
            Check::Agreed => self.agreed += 1,
            Check::Unchecked => self.unchecked += 1,
            Check::Conflict => self.conflict += 1,
            _ => self.wrong += 1,
        }
    }

    /// The sentence on the rows that have an answer.
    fn agreement(&self, has_silent_program: bool) -> String {
        if self.wrong + self.conflict + self.disputed > 0 {
            let answers = listed(&[
                (self.wrong, "wrong"),
                (self.conflict, "in conflict"),
                (
                    self.disputed,
                    "disputed (solvers agree, and the known answer differs)",
                ),
                (self.agreed, "agreed"),
                (self.unchecked, "unchecked"),
            ]);
            return format!("Answers: {answers}.");
        }
        match (self.agreed, self.unchecked) {
            (0, 0) => "There are no answers.".into(),
            (agreed, 0) if self.error > 0 => {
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
fn listed(counts: &[(usize, &str)]) -> String {
    let mut parts = Vec::new();
    for &(count, what) in counts {
        if count > 0 {
            parts.push(format!("{count} {what}"));
        }
    }
    parts.join(", ")
}
