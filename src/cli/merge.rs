//! `gridsweep merge`

use std::path::PathBuf;

use anyhow::Result;

use super::{
    Exit,
    output::{conclude, note},
    sweep::publish,
};
use crate::{report, results};

const EXAMPLES: &str = "\
Examples:
  gridsweep merge shard-1 shard-2 shard-3 --out whole
  gridsweep merge shard-* --out whole

If a shard is missing or unfinished, it merges the others, names it, and exits with 1.";

/// Join the shards of a plan into one run
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shards' run folders
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    /// A new or empty folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut merged = results::merge(&args.runs, &args.out)?;
    publish(&mut merged.folder)?;
    merged
        .warnings
        .iter()
        .for_each(|warning| note(format!("warning: {warning}")));
    merged
        .gaps
        .iter()
        .for_each(|gap| note(format!("error: {gap}")));
    let run = merged.folder.run();
    conclude(
        report::summary(run),
        Exit::unless(run.has_faults() || !merged.gaps.is_empty()),
    )
}
