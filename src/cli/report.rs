//! `gridsweep report`

use std::path::PathBuf;

use anyhow::Result;

use super::{exit::Exit, output::print};
use crate::{
    report::{self, Format, GroupBy, ReportOptions},
    results::{Run, newest_run},
};

const EXAMPLES: &str = "\
Examples:
  gridsweep report
  gridsweep report results/reference/4x5 --format markdown
  gridsweep report my-run --format latex > tables.tex
  gridsweep report my-run --baseline astar --group-by folder
  gridsweep report my-run --program ann > ann.txt";

/// Print a run's tables
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ReportArgs {
    /// A run folder [default: the newest in ./results]
    run: Option<PathBuf>,
    /// How to write the tables
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Give ratios to this solver [default: the best]
    #[arg(long, value_name = "SOLVER", conflicts_with = "program")]
    baseline: Option<String>,
    /// Give a row to each family of mazes, and not to each maze
    #[arg(long, value_enum, value_name = "WHAT", conflicts_with = "program")]
    group_by: Option<GroupBy>,
    /// Print only what this program got wrong, with each input and the right answer
    #[arg(long, value_name = "NAME")]
    program: Option<String>,
}

pub fn run(args: ReportArgs) -> Result<Exit> {
    let path = match args.run {
        Some(path) => path,
        None => newest_run()?,
    };
    let run = Run::open(&path)?;
    let options = ReportOptions {
        baseline: args.baseline,
        group_by: args.group_by,
    };
    print(match &args.program {
        Some(program) => report::render_feedback(&run, program, args.format)?,
        None => report::render(&run, args.format, &options)?,
    })?;
    Ok(Exit::Done)
}
