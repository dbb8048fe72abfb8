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
  gridsweep report my-run --format latex > tables.tex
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
    print(match &args.program {
        Some(program) => report::render_feedback(&run, program, args.format)?,
        None => report::render(&run, args.format)?,
    })?;
    Ok(Exit::Done)
}
