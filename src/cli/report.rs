//! `gridsweep report`

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridsweep_base::usage_error;
use strum::VariantNames;

use super::{
    exit::Exit,
    output::{note, print},
};
use crate::api::{Format, GroupBy, ReportOptions, Result, Results, counted};

const EXAMPLES: &str = "\
Examples:
  gridsweep report
  gridsweep report results/reference/4x5 --format markdown
  gridsweep report my-run --format latex > tables.tex
  gridsweep report my-run --baseline astar --group-by folder
  gridsweep report my-run --table matrix --measure query --solvers mine,jps --rename mine=Ours --format latex
  gridsweep report my-run --format json > benchmark.json
  gridsweep report my-run --figures figures
  gridsweep report my-run --table marks --format csv > marks.csv
  gridsweep report my-run --feedback feedback";

/// Print a run's tables
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ReportArgs {
    /// A run folder [default: the newest in ./results]
    run: Option<PathBuf>,
    /// How to write the tables [default: text]
    #[arg(long, value_parser = format_parser())]
    format: Option<Format>,
    /// Rank and tabulate by pass, query, prepare, nodes, memory, or a piped program's metric [default: query where there are many routes, and else pass]
    #[arg(long, value_name = "NAME", conflicts_with = "program")]
    measure: Option<String>,
    /// Print only these tables, such as matrix. `--table list` names them
    #[arg(
        long,
        value_name = "NAME,...",
        value_delimiter = ',',
        conflicts_with = "program"
    )]
    table: Vec<String>,
    /// Show only these solvers, in this order
    #[arg(long, value_name = "A,B,...", conflicts_with = "program")]
    solvers: Vec<String>,
    /// Show a solver under another name; may be repeated
    #[arg(long, value_name = "OLD=NEW", conflicts_with = "program")]
    rename: Vec<String>,
    /// Write every chart into this folder as SVG, with its numbers as CSV. Tables are then printed only if asked for
    #[arg(long, value_name = "DIR", conflicts_with = "program")]
    figures: Option<PathBuf>,
    /// Add each solver's route through each maze to the figures
    #[arg(long, requires = "figures")]
    with_mazes: bool,
    /// Give ratios to this solver [default: the best]
    #[arg(long, value_name = "SOLVER", conflicts_with = "program")]
    baseline: Option<String>,
    /// Give a row to each family of mazes, and not to each maze
    #[arg(long, value_enum, value_name = "WHAT", conflicts_with = "program")]
    group_by: Option<GroupBy>,
    /// Print only what this program got wrong, with each input and the right answer
    #[arg(long, value_name = "NAME")]
    program: Option<String>,
    /// Write a file for each program into this folder, as --program prints it
    #[arg(long, value_name = "DIR", conflicts_with_all = ["program", "measure", "solvers", "rename", "baseline", "group_by"])]
    feedback: Option<PathBuf>,
}

/// This parser lists the formats in the help and in completions.
pub fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::VARIANTS).try_map(|name| name.parse())
}

/// Splits a list of solvers at its commas, but not at those within `mine[w=1,k=2]`.
pub fn solver_names(list: &str) -> Vec<&str> {
    split_outside_brackets(list, ',')
}

fn split_outside_brackets(text: &str, separator: char) -> Vec<&str> {
    let mut depth = 0;
    let is_separator = |symbol: char| {
        depth += i32::from(symbol == '[') - i32::from(symbol == ']');
        symbol == separator && depth <= 0
    };
    text.split(is_separator).map(str::trim).collect()
}

pub fn run(args: ReportArgs) -> Result<Exit> {
    let options = options(&args)?;
    let results = match &args.run {
        Some(path) => Results::open(path)?,
        None => Results::newest()?,
    };
    let format = args.format.unwrap_or(Format::Text);
    // The format is for the files of feedback, if there are any.
    let only_writes_files =
        args.feedback.is_some() || args.figures.is_some() && args.format.is_none();
    if !only_writes_files || !args.table.is_empty() {
        print(results.report(format, &options)?)?;
    }
    if let Some(folder) = &args.feedback {
        let files = results.write_feedback(folder, format)?;
        note(format!(
            "Wrote {} in {}.",
            counted(files.len(), "file"),
            folder.display()
        ));
    }
    if let Some(folder) = &args.figures {
        let figures = results.write_figures(folder, &options)?;
        note(format!(
            "Wrote {} in {}.",
            counted(figures.len(), "figure"),
            folder.display()
        ));
    }
    Ok(Exit::Done)
}

fn options(args: &ReportArgs) -> Result<ReportOptions> {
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
    if args.with_mazes {
        options = options.with_mazes();
    }
    if let Some(name) = &args.measure {
        options = options.measure(name);
    }
    for name in &args.table {
        options = options.table(name);
    }
    for name in args.solvers.iter().flat_map(|list| solver_names(list)) {
        options = options.solver(name);
    }
    for rename in args.rename.iter().flat_map(|list| renames(list)) {
        let (old, new) = rename?;
        options = options.rename(old, new);
    }
    Ok(options)
}

/// Reads `a=Ours`, or `a=Ours,b=Theirs`. A new name may itself hold a comma or `=`, as in `a=A* (w=2, fast)`.
fn renames(text: &str) -> Vec<Result<(&str, &str)>> {
    let is_simple = |item: &&str| split_outside_brackets(item, '=').len() == 2;
    let items = solver_names(text);
    let items = if items.iter().all(is_simple) {
        items
    } else {
        vec![text.trim()]
    };
    items.into_iter().map(rename).collect()
}

fn rename(text: &str) -> Result<(&str, &str)> {
    let old = split_outside_brackets(text, '=')[0];
    match text[old.len()..]
        .trim_start()
        .strip_prefix('=')
        .map(str::trim)
    {
        Some(new) if !new.is_empty() => Ok((old, new)),
        _ => usage_error!("--rename {text:?} is not OLD=NEW, such as mine=Ours"),
    }
}
