//! `gridsweep compare`

use std::path::PathBuf;

use anyhow::Result;

use super::{Exit, output::conclude};
use crate::{report::Comparison, results::Run};

const EXAMPLES: &str = "\
Examples:
  gridsweep compare last-week today
  gridsweep compare main branch --fail-slower 10%

It exits with 1 if a solver that both runs have changed or lost an answer.";

/// Compare two runs: their answers, then their times
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The run to compare against
    old: PathBuf,
    /// The run to judge
    new: PathBuf,
    /// Also exit with 1 if a timing is surely slower by more than this, or has too few samples to tell
    #[arg(long, value_name = "PERCENT", value_parser = share)]
    fail_slower: Option<f64>,
}

fn share(text: &str) -> Result<f64, String> {
    let percent = text
        .strip_suffix('%')
        .and_then(|number| number.trim().parse::<f64>().ok());
    let percent = percent.filter(|percent| (0.0..f64::INFINITY).contains(percent));
    percent
        .map(|percent| percent / 100.0)
        .ok_or(format!("{text:?} is no percentage: write one such as 10%"))
}

pub fn run(args: Args) -> Result<Exit> {
    let comparison = Comparison::of(
        &Run::open(&args.old)?,
        &Run::open(&args.new)?,
        args.fail_slower,
    );
    conclude(comparison.text, Exit::unless(comparison.has_failed))
}
