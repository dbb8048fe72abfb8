//! The first lines of every report: what ran, where, whether the answers agreed, and what to be wary of.

mod verdict;
mod warnings;

use std::collections::BTreeSet;

use self::{verdict::verdict, warnings::warnings};
use super::words::{counted, printable};
use crate::{
    results::{Run, TrialResult},
    solve::Origin,
};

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
