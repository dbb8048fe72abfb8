//! `gridsweep merge`

use std::path::PathBuf;

use super::{
    exit::Exit,
    output::{note, warn},
};
use crate::api::{Result, Results};

const EXAMPLES: &str = "\
Examples:
  gridsweep merge shard-1 shard-2 shard-3 --out whole
  gridsweep merge shard-* --out whole

If a shard is missing or unfinished, it merges the others, names it, and exits with 1.";

/// Join the shards of a plan into one run
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct MergeArgs {
    /// The shards' run folders
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    /// A new or empty folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: MergeArgs) -> Result<Exit> {
    let merged = Results::merge(&args.runs, &args.out)?;
    for warning in &merged.warnings {
        warn(warning);
    }
    for gap in &merged.gaps {
        note(format!("error: {gap}"));
    }
    let results = merged.results;
    let has_fault = results.has_faults() || !results.is_finished();
    Exit::fault_if(has_fault).after_printing(results.summary())
}
