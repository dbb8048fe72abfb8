//! `gridsweep report`

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

use super::{exit::Exit, output::print};
use crate::api::{Format, GroupBy, ReportOptions, Results};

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
    #[arg(long, value_parser = format_parser(), default_value_t = Format::Text)]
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

/// This parser lists the formats in the help and in completions.
pub fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::VARIANTS).try_map(|name| name.parse())
}

pub fn run(args: ReportArgs) -> Result<Exit> {
    let results = match args.run {
        Some(path) => Results::open(path)?,
        None => Results::newest()?,
    };
    let mut options = ReportOptions::new();
    if let Some(solver) = &args.baseline {
        options = options.baseline(solver);
    }
    if let Some(GroupBy::Folder) = args.group_by {
        options = options.group_by_folder();
    }
    if let Some(name) = &args.program {
        options = options.program(name);
    }
    print(results.report(args.format, &options)?)?;
    Ok(Exit::Done)
}
