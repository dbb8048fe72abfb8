//! What sets the two sides apart besides their solvers, and so could explain a ratio.

use std::collections::BTreeSet;

use gridsweep_run::results::Run;

use super::pairing::Pairing;
use crate::{clocks::Clocks, overview::machines};

pub fn differences(old: &Run, new: &Run, pairing: &Pairing) -> Vec<String> {
    let mut differences = Vec::new();
    let [old_machines, new_machines] = [old, new].map(|run| machines(run).join(" and "));
    if old_machines != new_machines {
        differences.push(format!(
            "The machines differ. Old: {old_machines}. New: {new_machines}."
        ));
    }
    let flags = old.whole_plan().changed_flags(&new.whole_plan());
    if !flags.is_empty() {
        differences.push(format!("The runs differ in {}.", flags.join(", ")));
    }

    let mut of_clocks = BTreeSet::new();
    for pair in pairing.timed() {
        let [old, new] = [pair.old, pair.new].map(|trial| Clocks::of(&[trial]));
        if old.main() != new.main() {
            of_clocks.insert(format!(
                "The clocks differ for {}. Old times are {}. New times are {}.",
                pair.solver(),
                old.describe(),
                new.describe()
            ));
        }
    }
    differences.extend(of_clocks);
    differences
}
