//! `gridsweep report`

use std::path::PathBuf;

use anyhow::Result;

use super::{exit::Exit, output::print};
use crate::{
    report::{self, Format},
    results::{Run, newest_run},
};

const EXAMPLES: &str = "\
Examples:
  gridsweep report
  gridsweep report results/reference/4x5 --format markdown
  gridsweep report my-run --format latex > tables.tex";

/// Print a run's tables
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ReportArgs {
    /// A run folder [default: the newest in ./results]
    run: Option<PathBuf>,
    /// How to write the tables
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

pub fn run(args: ReportArgs) -> Result<Exit> {
    let path = match args.run {
        Some(path) => path,
        None => newest_run()?,
    };
    print(report::render(&Run::open(&path)?, args.format)?)?;
    Ok(Exit::Done)
}
