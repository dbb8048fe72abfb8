//! Two runs, or two solvers of one run, side by side: answers that changed or were lost, then the ratios of their times.
//!
//! `pairing` finds the trials that both runs have. `changes` compares their answers, and `ratio` their samples, which
//! `times` lays out. `gate` says whether that is a pass.

mod changes;
mod gate;
mod pairing;
mod times;

use anyhow::Result;

use self::pairing::Pairing;
use super::{
    formats,
    names::Names,
    overview::machines,
    ratio::{Ratio, ratios},
    view::check_solver,
    words::{self, counted, printable},
};
use crate::results::Run;

pub struct Comparison {
    pub text: String,
    /// An answer changed or was lost, or the limit on time was passed or could not be tested.
    pub has_failed: bool,
}

impl Comparison {
    /// `slower` is the share by which a time may grow.
    pub fn of(old: &Run, new: &Run, slower: Option<f64>) -> Self {
        Self::of_pairing(old, new, Pairing::of(old, new), slower)
    }

    pub fn of_solvers(run: &Run, old: &str, new: &str, slower: Option<f64>) -> Result<Self> {
        check_solver("--solvers", old, run)?;
        check_solver("--solvers", new, run)?;
        Ok(Self::of_pairing(
            run,
            run,
            Pairing::of_solvers(run, old, new),
            slower,
        ))
    }

    fn of_pairing(old: &Run, new: &Run, pairing: Pairing, slower: Option<f64>) -> Self {
        let names = Names::of(old);
        let changes = changes::changes(old, new, &pairing, &names);
        let timed = pairing.timed();
        let samples: Vec<_> = timed.iter().map(|pair| pair.samples()).collect();
        let ratios = ratios(&samples);

        let mut failures = gate::answer_failures(&pairing, &changes);
        if let Some(slower) = slower {
            failures.extend(gate::time_failures(new, &pairing, &ratios, slower));
        }

        let mut tables = vec![
            changes,
            times::unjudged(&pairing.unjudged(), &names),
            times::times(&timed, &ratios.each, &names),
        ];
        tables.retain(|table| !table.rows.is_empty());
        let mut closing = remarks(&pairing, ratios.mean);
        closing.push(gate::verdict(&failures, slower));

        let mut text = formats::text::render(&differences(old, new), &tables);
        for line in closing {
            text += &printable(&line);
            text += "\n";
        }
        Self {
            text,
            has_failed: !failures.is_empty(),
        }
    }
}

/// What differs between the runs besides their solvers.
fn differences(old: &Run, new: &Run) -> Vec<String> {
    let mut differences = Vec::new();
    let old_machines = machines(old).join(" and ");
    let new_machines = machines(new).join(" and ");
    if old_machines != new_machines {
        let line = format!("The machines differ. Old: {old_machines}. New: {new_machines}.");
        differences.push(printable(&line).into_owned());
    }
    let symmetry_and_jobs = |run: &Run| {
        let options = &run.sessions.last()?.plan.options;
        Some((options.symmetry, options.jobs.get()))
    };
    if symmetry_and_jobs(old) != symmetry_and_jobs(new) {
        differences.push("The runs differ in --symmetry or --jobs.".into());
    }
    differences
}

/// The lines under the tables: the mean, and what was not compared.
fn remarks(pairing: &Pairing, mean: Option<Ratio>) -> Vec<String> {
    let mut remarks = Vec::new();
    if let Some(mean) = mean {
        remarks.push(format!(
            "Geometric mean of new over old: {} ({}).",
            words::ratio(mean.value),
            times::interval(mean)
        ));
    }
    if let Some((unit, trial)) = pairing.only_old.first() {
        let count = counted(pairing.only_old.len(), "timing");
        let example = format!("{} on {}", words::solver(trial), unit.header.instance);
        remarks.push(format!(
            "Not timed against each other, as the new run lacks them or their grid, starts, lengths or threads differ: {count}, such as {example}."
        ));
    }
    if pairing.only_new > 0 {
        let count = counted(pairing.only_new, "timing");
        remarks.push(format!("Only in the new run: {count}."));
    }
    remarks
}
