//! `gridsweep compare`

use std::path::PathBuf;

use super::{
    exit::Exit,
    report::{format_parser, solver_names},
};
use crate::api::{CompareOptions, Format, Result, Results};

const EXAMPLES: &str = "\
Examples:
  gridsweep compare last-week today
  gridsweep compare main branch --fail-slower 10%
  gridsweep compare today --solvers old,new --fail-slower 5%
  gridsweep compare main branch --measure nodes --fail-slower 0%
  gridsweep compare main branch --format markdown > comment.md

It exits with 1 if a solver that both runs have changed or lost an answer.";

/// Compare two runs, or two solvers of one: their answers, then their times
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct CompareArgs {
    /// The run to compare against
    old: PathBuf,
    /// The run to judge
    #[arg(required_unless_present = "solvers", conflicts_with = "solvers")]
    new: Option<PathBuf>,
    /// Compare these two solvers of the one run. They were timed in turns, so changes in the machine's speed affect both alike
    #[arg(long, value_name = "OLD,NEW", value_parser = two_solvers)]
    solvers: Option<[String; 2]>,
    /// Also exit with 1 if the new run is worse by more than this, beyond what noise explains, or if there are too few samples to tell
    #[arg(long, value_name = "PERCENT", value_parser = share)]
    fail_slower: Option<f64>,
    /// What to compare: pass, query, prepare, nodes, memory, or a piped program's metric [default: pass and query]
    #[arg(long, value_name = "NAME")]
    measure: Option<String>,
    /// How to write the comparison
    #[arg(long, value_parser = format_parser(), default_value_t = Format::Text)]
    format: Format,
}

fn two_solvers(text: &str) -> Result<[String; 2], String> {
    match solver_names(text)[..] {
        [old, new] if old != new => Ok([old.into(), new.into()]),
        _ => Err(format!(
            "{text:?} is not two different solvers: write OLD,NEW"
        )),
    }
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
    Err(format!(
        "{text:?} is not a percentage: write one such as 10%"
    ))
}

pub fn run(args: CompareArgs) -> Result<Exit> {
    let old = Results::open(&args.old)?;
    let options = CompareOptions {
        measure: args.measure,
        slower: args.fail_slower,
        format: args.format,
    };
    let comparison = match (&args.new, &args.solvers) {
        (_, Some(solvers)) => old.compare_solvers(solvers, &options)?,
        (Some(new), None) => old.compare(&Results::open(new)?, &options)?,
        (None, None) => unreachable!("clap requires one of them"),
    };
    Exit::fault_if(comparison.has_failed).after_printing(comparison.text)
}
