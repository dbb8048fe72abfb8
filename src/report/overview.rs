//! The first lines of every report: what ran, where, whether the answers agreed, and what to be wary of.

use std::collections::BTreeSet;

use super::words::{self, counted, printable};
use crate::{
    results::{Check, Run, Status, TrialResult, statistics::mad},
    solve::Origin,
};

/// A median deviation above this share of the median is too noisy to trust.
const NOISY: f64 = 0.1;
/// Shorter passes are always noisy, and seldom matter.
const LEAST_NOISY_PASS_S: f64 = 1e-3;

pub struct Overview {
    pub work: String,
    pub machines: Vec<String>,
    pub verdict: String,
    pub is_sound: bool,
    /// How to read the tables.
    pub remarks: Vec<String>,
    pub warnings: Vec<String>,
}

impl Overview {
    pub fn of(run: &Run) -> Self {
        let instances =
            BTreeSet::from_iter(run.units.iter().map(|unit| &unit.header.instance)).len();
        let questions = listed(
            run.units
                .iter()
                .map(|unit| unit.header.question.to_string()),
        );
        let solvers = listed(run.trials().map(|(_, trial)| trial.info.name.clone()));
        let began = run.sessions.first().map_or(String::new(), |first| {
            format!(
                " Begun {} with gridsweep {}.",
                first.started.replace('T', " ").replace('Z', " UTC"),
                first.version
            )
        });
        let work = match instances {
            0 => format!("Nothing was solved.{began}"),
            _ => format!(
                "{} ({questions}), solved by {solvers}.{began}",
                counted(instances, "instance")
            ),
        };
        let machines = BTreeSet::from_iter(
            run.sessions
                .iter()
                .map(|session| session.machine.to_string()),
        );

        let has = |test: fn(&TrialResult) -> bool| run.trials().any(|(_, trial)| test(trial));
        let remarks = [
            (
                has(|trial| trial.info.parallel),
                "A name such as frontier/2 is a solver on 2 threads.",
            ),
            (
                has(|trial| trial.info.origin == Origin::Program),
                "Times of outside programs are whole-process: each call includes starting up.",
            ),
        ];
        let safe = |text: String| printable(&text).into_owned();
        Self {
            work: safe(work),
            machines: machines.into_iter().map(safe).collect(),
            verdict: verdict(run),
            is_sound: !run.has_faults(),
            remarks: remarks
                .into_iter()
                .filter(|(applies, _)| *applies)
                .map(|(_, remark)| remark.into())
                .collect(),
            warnings: warnings(run).into_iter().map(safe).collect(),
        }
    }

    pub fn lines(self) -> Vec<String> {
        let machines = self
            .machines
            .into_iter()
            .map(|machine| format!("Machine {machine}."));
        let warnings = self
            .warnings
            .into_iter()
            .map(|warning| format!("Warning: {warning}."));
        [self.work]
            .into_iter()
            .chain(machines)
            .chain([self.verdict])
            .chain(warnings)
            .chain(self.remarks)
            .collect()
    }
}

fn listed(names: impl Iterator<Item = String>) -> String {
    let names = Vec::from_iter(BTreeSet::from_iter(names));
    if names.len() > 12 {
        format!("{} and {} more", names[..10].join(", "), names.len() - 10)
    } else {
        names.join(", ")
    }
}

fn verdict(run: &Run) -> String {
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

fn warnings(run: &Run) -> Vec<String> {
    let mut warnings = Vec::new();
    if run
        .sessions
        .iter()
        .any(|session| session.machine.is_debug())
    {
        warnings
            .push("this is a debug build, whose timings mean little: build with --release".into());
    }
    let crowded = run.trials().find_map(|(_, trial)| {
        let session = &run.sessions[trial.session];
        Some((
            trial.threads * session.plan.options.jobs(),
            session.machine.cores,
        ))
        .filter(|(threads, cores)| threads > cores)
    });
    warnings.extend(crowded.map(|(threads, cores)| {
        format!(
            "{threads} threads ran on {}, so their timings mean little",
            counted(cores, "core")
        )
    }));
    if run
        .sessions
        .iter()
        .any(|session| session.plan.options.jobs() > 1)
    {
        warnings.push("units ran side by side (--jobs), and disturbed each other's timings".into());
    }
    if BTreeSet::from_iter(run.sessions.iter().map(|session| &session.machine.cpu)).len() > 1 {
        warnings.push("the timings come from different kinds of processor: samples.csv names the host of each".into());
    }
    let is_noisy = |trial: &TrialResult| {
        let spread = Option::zip(mad(&trial.pass_times()), trial.ranked_time());
        spread.is_some_and(|(mad, median)| median > LEAST_NOISY_PASS_S && mad > NOISY * median)
    };
    if let noisy @ [(unit, trial), ..] =
        &Vec::from_iter(run.trials().filter(|(_, trial)| is_noisy(trial)))[..]
    {
        warnings.push(format!(
            "too noisy to trust: {}, such as {} on {}; close other programs, or raise --samples",
            counted(noisy.len(), "timing"),
            words::solver(trial),
            words::instance(&unit.header)
        ));
    }
    warnings
}
