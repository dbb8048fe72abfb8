//! Whether the answers agreed.

use crate::{
    report::words::counted,
    results::{Check, Run, Status},
};

pub fn verdict(run: &Run) -> String {
    let (mut checks, mut statuses) = ([0; 4], [0; 5]);
    for (unit, trial) in run.trials() {
        statuses[Status::Error as usize] += unit.invalid_queries.len();
        for query in 0..unit.queries.len() {
            match trial.halt(query) {
                Some(halt) => statuses[halt.status as usize] += 1,
                None => {
                    checks[trial.checks[query] as usize] +=
                        usize::from(trial.answer(query).is_some())
                }
            }
        }
    }
    let parts = |parts: &[(usize, &str)]| {
        Vec::from_iter(
            parts
                .iter()
                .filter(|(count, _)| *count > 0)
                .map(|(count, what)| format!("{count} {what}")),
        )
        .join(", ")
    };
    let [agreed, unchecked, conflict, wrong] = [
        Check::Agreed,
        Check::Unchecked,
        Check::Conflict,
        Check::Wrong,
    ]
    .map(|check| checks[check as usize]);
    let mut sentences = vec![match checks.iter().sum() {
        0 => "There are no answers.".into(),
        answers if answers == agreed => format!("All answers agreed ({answers} checked)."),
        answers if answers == unchecked => format!(
            "{} had nothing to be checked against.",
            counted(answers, "answer")
        ),
        _ if wrong + conflict == 0 => {
            format!(
                "{} agreed; {unchecked} could not be checked.",
                counted(agreed, "answer")
            )
        }
        _ => format!(
            "Answers: {}.",
            parts(&[
                (wrong, "wrong"),
                (conflict, "in conflict"),
                (agreed, "agreed"),
                (unchecked, "unchecked")
            ])
        ),
    }];
    let [_, timeout, memory, skipped, error] = statuses;
    let unanswered = parts(&[
        (error, "error"),
        (timeout, "timeout"),
        (memory, "memory"),
        (skipped, "skipped"),
    ]);
    sentences
        .extend((!unanswered.is_empty()).then(|| format!("Rows with no answer: {unanswered}.")));
    sentences.extend((!run.unreadable.is_empty()).then(|| {
        format!(
            "{} could not be read.",
            counted(run.unreadable.len(), "file")
        )
    }));
    let is_whole = run.finished && run.trials().all(|(_, trial)| trial.end.is_some());
    sentences.extend((!is_whole).then(|| "The run is unfinished.".into()));
    sentences.join(" ")
}
