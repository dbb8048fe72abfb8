//! `gridsweep compare`

use std::path::PathBuf;

use anyhow::Result;

use super::exit::Exit;
use crate::{report::Comparison, results::Run};

const EXAMPLES: &str = "\
Examples:
  gridsweep compare last-week today
  gridsweep compare main branch --fail-slower 10%

It exits with 1 if a solver that both runs have changed or lost an answer.";

/// Compare two runs: their answers, then their times
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct CompareArgs {
    /// The run to compare against
    old: PathBuf,
    /// The run to judge
    new: PathBuf,
    /// Also exit with 1 if a timing is surely slower by more than this, or has too few samples to tell
    #[arg(long, value_name = "PERCENT", value_parser = share)]
    fail_slower: Option<f64>,
}

/// Reads `10%` as 0.1.
fn share(text: &str) -> Result<f64, String> {
    if let Some(number) = text.strip_suffix('%')
        && let Ok(percent) = number.trim().parse::<f64>()
        && percent >= 0.0
        && percent.is_finite()
    {
        return Ok(percent / 100.0);
    }
    Err(format!("{text:?} is no percentage: write one such as 10%"))
}

pub fn run(args: CompareArgs) -> Result<Exit> {
    let old = Run::open(&args.old)?;
    let new = Run::open(&args.new)?;
    let comparison = Comparison::of(&old, &new, args.fail_slower);
    Exit::fault_if(comparison.has_failed).after_printing(comparison.text)
}
