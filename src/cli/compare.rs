//! `gridsweep compare`

use std::path::PathBuf;

use gridsweep_base::{InvalidValue, invalid_value};
use gridsweep_plan::Percent;

use super::{
    exit::Exit,
    report::{format_parser, solver_names},
};
use crate::api::{CompareOptions, Format, Result, Results};

const EXAMPLES: &str = "\
Examples:
  gridsweep compare today --solvers old,new --fail-slower 2%
  gridsweep compare last-week today
  gridsweep compare main branch --fail-slower 10%
  gridsweep compare main branch --measure nodes --fail-slower 0%
  gridsweep compare main branch --format markdown > comment.md

It exits with 1 if a solver that both runs have changed or lost an answer.
If the runs have outside programs, --fail-slower judges only those.";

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
    #[arg(long, value_name = "PERCENT")]
    fail_slower: Option<Percent>,
    /// What to compare: pass, query, prepare, nodes, memory, or a piped program's metric [default: query where there are many routes, and pass]
    #[arg(long, value_name = "NAME")]
    measure: Option<String>,
    /// How to write the comparison
    #[arg(long, value_parser = format_parser(), default_value_t = Format::Text)]
    format: Format,
}

fn two_solvers(text: &str) -> Result<[String; 2], InvalidValue> {
    match solver_names(text)[..] {
        [old, new] if old != new => Ok([old.into(), new.into()]),
        _ => Err(invalid_value!(
            "{text:?} is not two different solvers: write OLD,NEW"
        )),
    }
}

pub fn run(args: CompareArgs) -> Result<Exit> {
    let results = Results::open(&args.old)?;
    let mut options = CompareOptions::new().format(args.format);
    if let Some(name) = &args.measure {
        options = options.measure(name);
    }
    if let Some(limit) = args.fail_slower {
        options = options.fail_slower(limit.share());
    }
    let comparison = match (&args.new, &args.solvers) {
        (_, Some([old, new])) => results.compare_solvers(old, new, &options)?,
        (Some(new), None) => results.compare(&Results::open(new)?, &options)?,
        (None, None) => unreachable!("clap requires one of them"),
    };
    Exit::fault_if(comparison.has_failed).after_printing(comparison.text)
}
