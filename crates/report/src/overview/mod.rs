//! The first lines of every report: what ran, where, whether the answers agreed, and what to be wary of.

mod verdict;
mod warnings;
mod winners;

use std::collections::{BTreeMap, BTreeSet};

use gridsweep_run::results::{
    Run,
    estimate::{self, ALPHA},
};

use self::{verdict::verdict, warnings::warnings, winners::winners};
use super::{
    clocks::Clocks,
    hints::never_asked_without_route,
    view::View,
    words::{counted, distinct, kind_of, listed_names, margin, printable},
};

/// All text in it is safe to print.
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
            remarks: remarks(view).into_iter().map(safe).collect(),
            warnings: warnings(view).into_iter().map(safe).collect(),
        }
    }

    pub fn lines(self) -> Vec<String> {
        let mut lines = vec![self.work];
        for machine in self.machines {
            lines.push(format!("Machine: {machine}."));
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
        let instances = counted(instances.len(), kind_of(headers.clone()));
        let questions = listed_names(headers.map(|header| header.asked()));
        let solvers = listed_names(run.trials().map(|(_, trial)| trial.info.name.clone()));
        format!("{instances} ({questions}), solved by {solvers}.")
    };
    if let Some(first) = run.sessions.first() {
        let time = first.started.replace('T', " ").replace('Z', " UTC");
        work += &format!(" Begun {time} with gridsweep {}.", first.version);
    }
    work
}

/// The machines that the run's sessions used.
pub fn machines(run: &Run) -> Vec<String> {
    let sessions = run.sessions.iter();
    distinct(sessions.map(|session| session.machine.to_string()))
}

fn remarks(view: &View) -> Vec<String> {
    let mut remarks = Vec::new();
    if !view.is_marking && view.trials().any(|(_, trial)| trial.info.parallel) {
        remarks.push("A name such as frontier/2 is a solver on 2 threads.".into());
    }
    if !view.names.shared_folder.is_empty() {
        remarks.push(format!(
            "The names of the mazes leave out {}.",
            view.names.shared_folder
        ));
    }
    remarks.extend(never_asked_without_route(view.run));
    if !view.is_marking {
        remarks.extend(clocks(view));
        remarks.extend(precision(view));
    }
    remarks
}

/// How well the ratios are known, if the sweep was asked for a precision.
fn precision(view: &View) -> Option<String> {
    let asked = view.run.sessions.last()?.plan.options.precision?;
    let mut worst: f64 = 0.0;
    for unit in &view.run.units {
        let mut trials = view.solvers.trials(unit);
        trials.retain(|trial| trial.shown_time().is_some());
        worst = worst.max(estimate::precision(&unit.header, &trials, ALPHA));
    }
    let reached = match worst {
        f64::INFINITY => "some timings have too few rounds to tell".into(),
        _ => format!("±{}", margin(worst)),
    };
    let mut remark = format!("Precision reached: {reached}");
    if worst > asked.share() {
        remark += &format!(", short of --precision {asked}: raise --timeout");
    }
    Some(remark + ".")
}

/// One sentence on each outside program's clock. Programs that were timed alike share it.
fn clocks(view: &View) -> Vec<String> {
    let mut programs_by_clock: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (name, trials) in view.programs() {
        let clocks = Clocks::of(&trials);
        if clocks.main().is_some() {
            programs_by_clock
                .entry(clocks.describe())
                .or_default()
                .push(name);
        }
    }
    let remark = |(clock, names): (&str, Vec<String>)| {
        format!("Times of {} are {clock}.", listed_names(names.into_iter()))
    };
    programs_by_clock.into_iter().map(remark).collect()
}
