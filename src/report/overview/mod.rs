//! The first lines of every report: what ran, where, whether the answers agreed, and what to be wary of.

mod verdict;
mod warnings;
mod winners;

use std::collections::{BTreeMap, BTreeSet};

use self::{verdict::verdict, warnings::warnings, winners::winners};
use super::{
    view::View,
    words::{counted, printable},
};
use crate::{
    results::Run,
    solve::{Clock, Origin},
};

/// A longer list of names is cut short, to [`NAMES_OF_A_CUT_LIST`].
const MAX_NAMES: usize = 12;
const NAMES_OF_A_CUT_LIST: usize = 10;

/// Its text is safe to print.
pub struct Overview {
    /// What was solved, by which solvers, and when.
    pub work: String,
    pub machines: Vec<String>,
    pub verdict: String,
    pub is_sound: bool,
    /// Who was fastest on each problem.
    pub winners: Vec<String>,
    /// How to read the tables.
    pub remarks: Vec<String>,
    pub warnings: Vec<String>,
}

impl Overview {
    pub fn of(view: &View) -> Self {
        let run = view.run;
        let safe = |text: String| printable(&text).into_owned();
        Self {
            work: safe(work(run)),
            machines: machines(run).into_iter().map(safe).collect(),
            verdict: verdict(run),
            is_sound: !run.has_faults(),
            winners: winners(view).into_iter().map(safe).collect(),
            remarks: remarks(view),
            warnings: warnings(view).into_iter().map(safe).collect(),
        }
    }

    pub fn lines(self) -> Vec<String> {
        let mut lines = vec![self.work];
        for machine in self.machines {
            lines.push(format!("Machine {machine}."));
        }
        lines.push(self.verdict);
        lines.extend(self.winners);
        for warning in self.warnings {
            lines.push(format!("Warning: {warning}."));
        }
        lines.extend(self.remarks);
        lines
    }
}

fn work(run: &Run) -> String {
    let headers = run.units.iter().map(|unit| &unit.header);
    let instances: BTreeSet<_> = headers.clone().map(|header| &header.instance).collect();
    let mut work = if instances.is_empty() {
        "Nothing was solved.".to_string()
    } else {
        let instances = counted(instances.len(), "instance");
        let questions = listed(headers.map(|header| header.asked()));
        let solvers = listed(run.trials().map(|(_, trial)| trial.info.name.clone()));
        format!("{instances} ({questions}), solved by {solvers}.")
    };
    if let Some(first) = run.sessions.first() {
        let time = first.started.replace('T', " ").replace('Z', " UTC");
        work += &format!(" Begun {time} with gridsweep {}.", first.version);
    }
    work
}

fn listed(names: impl Iterator<Item = String>) -> String {
    let names = distinct(names);
    if names.len() <= MAX_NAMES {
        return names.join(", ");
    }
    let (shown, rest) = names.split_at(NAMES_OF_A_CUT_LIST);
    format!("{} and {} more", shown.join(", "), rest.len())
}

/// Those that the run's sessions used.
pub fn machines(run: &Run) -> Vec<String> {
    let sessions = run.sessions.iter();
    distinct(sessions.map(|session| session.machine.to_string()))
}

/// Sorted, and each once.
fn distinct(names: impl Iterator<Item = String>) -> Vec<String> {
    let names: BTreeSet<String> = names.collect();
    names.into_iter().collect()
}

fn remarks(view: &View) -> Vec<String> {
    let run = view.run;
    let solvers = || run.trials().map(|(_, trial)| &trial.info);
    let mut remarks = Vec::new();
    if solvers().any(|solver| solver.parallel) {
        remarks.push("A name such as frontier/2 is a solver on 2 threads.".into());
    }
    if !view.names.shared_folder.is_empty() {
        remarks.push(format!(
            "The mazes are in {}.",
            printable(view.names.shared_folder)
        ));
    }
    remarks.extend(clocks(run));
    remarks
}

/// Whose clock the times of each outside program are from.
fn clocks(run: &Run) -> Vec<String> {
    let mut by_clock: BTreeMap<Clock, BTreeSet<&str>> = BTreeMap::new();
    for (_, trial) in run
        .trials()
        .filter(|(_, it)| it.info.origin == Origin::Program)
    {
        let answers = (0..trial.outcomes.len()).filter_map(|query| trial.answer(query));
        for clock in BTreeSet::from_iter(answers.map(|solved| solved.clock)) {
            by_clock
                .entry(clock)
                .or_default()
                .insert(&trial.info.family);
        }
    }
    let mut remarks = Vec::new();
    for (clock, programs) in by_clock {
        let programs = listed(programs.into_iter().map(String::from));
        let remark = match clock {
            Clock::Sweep => continue,
            Clock::Process => {
                format!("Times of {programs} are whole-process: each call includes starting up.")
            }
            Clock::RoundTrip => {
                format!("Times of {programs} are round trips through a pipe, by our clock.")
            }
            Clock::Own => format!(
                "Times of {programs} are by the program's own clock (ns=), and preparation by ours."
            ),
            Clock::Capped => format!(
                "Where {programs} claimed more (ns=) than the round trip took, the round trip is shown."
            ),
        };
        remarks.push(printable(&remark).into());
    }
    remarks
}
